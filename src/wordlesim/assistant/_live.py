"""A game that is being played elsewhere, as its rows are reported."""

from collections.abc import Sequence
from functools import reduce

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._rules.scores import WordScore
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._solver.tree import Tree
from wordlesim._words.pool import WordPool
from wordlesim._words.suitable import commonest_first, suitable
from wordlesim.assistant._lists import widened
from wordlesim.boards._boards import Boards, with_games


def _widened_if_empty(game: Game) -> Game:
    """Where no listed answer fits, any listed guess may be the answer."""
    is_settled = len(game.candidates) or state_of(game).is_won
    return game if is_settled else widened(game)


def likeliest_first(words: WordPool) -> list[str]:
    """The candidates as they are shown, with any unsuitable ones last."""
    is_suitable = suitable(words)
    return [
        words[row]
        for row in sorted(commonest_first(words).tolist(), key=lambda row: not is_suitable[row])
    ]


class LiveGame:
    """The rows so far on one board or several, any of which can be taken back."""

    def __init__(self, start: Game, count: int = 1) -> None:
        self._boards = None if count == 1 else Boards(start, count)
        self.start, self._history = start, [(start,) * count]

    @property
    def game(self) -> Game:
        """The first board, or the only one."""
        return self._history[-1][0]

    @property
    def boards(self) -> Boards:
        assert self._boards is not None
        return with_games(self._boards, self._history[-1])

    @property
    def turns(self) -> int:
        return len(self._history) - 1

    def is_widened(self, game: Game) -> bool:
        return len(game.answers) > len(self.start.answers)

    def check_guess(self, typed: str) -> str:
        """The real game may accept words that ours does not list, but not just any symbols."""
        word = state_of(self.start).encode(typed)[0]
        for symbol in word:
            if not symbol.isalpha() and symbol not in self.start.guesses.alphabet:
                raise WordleSimError(
                    f"{brief(word)} holds {symbol!r}, which no word in the list has"
                )
        return word

    def play(self, guess: str, scores: Sequence[WordScore | str]) -> None:
        """Add a row, with a score for each unsolved board. It may leave one with no candidate."""
        if self._boards is None:
            self._history.append((_widened_if_empty(self.game.after(guess, *scores)),))
        else:
            self._history.append(
                tuple(map(_widened_if_empty, self.boards.after(guess, scores).games))
            )

    def undo(self) -> None:
        self._history.pop()

    def is_stuck(self) -> bool:
        """Whether no word fits the only board. On several, such a row is taken back."""
        return self._boards is None and not len(self.game.candidates)

    def slips(self) -> list[tuple[int, int]]:
        """Where no listed answer fits the only board, the row and place of each tile that would
        leave one if its color alone were changed."""
        if self.is_won() or not self.is_widened(self.game):
            return []
        start, found = state_of(self.start), set[tuple[int, int]]()
        rows = self.game.history[len(start.history) :]
        for index, (guess, colors) in enumerate(rows):
            others = reduce(
                lambda state, row: state.after(*row), rows[:index] + rows[index + 1 :], start
            )
            for branch in others.branches(guess) if len(others.position.candidates) else []:
                pairs = zip(str(colors), str(branch.history[-1][1]), strict=True)
                places = [place for place, (given, other) in enumerate(pairs) if given != other]
                if len(places) == 1 and (index == len(rows) - 1 or not branch.is_won):
                    found.add((len(start.history) + index, places[0]))
        return sorted(found)

    def is_won(self, reorderings_win: bool = False) -> bool:
        """Whether the last row is green, and can be believed."""
        state = state_of(self.game)
        return state.is_won and (reorderings_win or not state.contradiction())

    def follow(self, tree: Tree) -> str | None:
        """What a tree plays now, or None if the rows have left it."""
        # A tree that was built mid-game starts after the rows that all of its answers fit.
        rows, fold = self.game.history, state_of(self.start).fold
        while rows and all(fold.code(rows[0][0], path[-1]) == rows[0][1].code for path in tree):
            rows = rows[1:]
        return tree._folded(fold).next_guess(rows)
