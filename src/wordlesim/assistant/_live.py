"""A game that is being played elsewhere, as its rows are reported."""

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._rules.scores import WordScore
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._solver.tree import Tree, with_fold


def with_any_answer(game: Game) -> Game:
    """The same rows with any listed guess as the answer, for when no listed answer fits."""
    wide = Game(game.guesses, mode=game.mode)
    for row in game.history:
        wide = wide.after(*row)
    return wide


class LiveGame:
    """The rows so far, any of which can be taken back."""

    def __init__(self, start: Game) -> None:
        self.start, self._games = start, [start]

    @property
    def game(self) -> Game:
        return self._games[-1]

    def check_guess(self, typed: str) -> str:
        """The real game may accept words that ours does not list, but not just any symbols."""
        word = state_of(self.start).encode(typed)[0]
        for symbol in word:
            if not symbol.isalpha() and symbol not in self.start.guesses.alphabet:
                raise WordleSimError(f"{brief(word)} holds {symbol!r}, which no word has")
        return word

    def play(self, guess: str, colors: WordScore | str) -> None:
        self._games.append(self.game.after(guess, colors))

    def undo(self) -> bool:
        """Take the last row back, if there is one."""
        return len(self._games) > 1 and bool(self._games.pop())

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
        return with_fold(tree, fold).next_guess(rows)
