"""The player that always takes the best-ranked guess."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.tasks import StopFlag
from wordlesim._rules.scores import check_score, winning_code
from wordlesim._solver.play.chunk import Chunk, not_in_pool
from wordlesim._solver.play.played import Played, PlayedGames
from wordlesim._solver.play.puzzle import OutOfWords, Puzzle, Solved, Turn, ask, is_stock
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.ranking import Metric, check_metric
from wordlesim._solver.state import state_of
from wordlesim._words.encoding import as_strings, recode

_LEAST_COST, _COST_A_SECOND = 15, 500  # of a game, and by the time of a whole tree


class Greedy:
    """A player that plays what `game.strategy` does, but works out only the positions it meets.

    Parameters
    ----------
    game : Game
        The position that it plays from, with its lists, weights and mode.
    by : str or callable, default "entropy"
        A metric, as in `Game.rank`.
    opener : str or iterable of str, optional
        Guesses to play first, in order, whatever they score.

    Raises
    ------
    WordleSimError
        If no candidate is left, the metric is unknown, or an opener could be illegal.

    Examples
    --------
    >>> player = ws.Greedy(ws.Game.wordle(), opener="salet")
    >>> int(ws.simulate(player, "answers").total_guesses.sum())
    7946
    """

    def __init__(
        self, game: Game, by: Metric = "entropy", *, opener: str | Iterable[str] | None = None
    ) -> None:
        check_metric(by)
        self._game, self._play = game, GreedyPlay(state_of(game).playable(), by)
        self._openers = [] if opener is None else state_of(game).opener_rows(opener)

    @property
    def game(self) -> Game:
        """The position that it plays from."""
        return self._game

    def solve(self, puzzle: Puzzle) -> Solved:
        """Play until the puzzle is won, with no limit on guesses.

        Parameters
        ----------
        puzzle : Puzzle
            The hidden word.

        Returns
        -------
        tuple
            True, and a (guess, won, score) for each turn. Its `solution` is the last guess.

        Raises
        ------
        WordleSimError
            If the answer is not among the game's candidates.
        """
        if not hasattr(puzzle, "guess"):
            raise wrong_type("puzzle", "a Puzzle", puzzle)
        words, turns, rows = self._game.guesses, list[Turn](), list[tuple[int, int]]()
        while not (turns and turns[-1][1]):
            if len(turns) < len(self._openers):
                row = self._openers[len(turns)]
            else:
                row = self._play.best_after(np.array(rows, np.int64).reshape(1, -1, 2)).item()
            if row < 0:
                raise OutOfWords(not_in_pool(getattr(puzzle, "solution", "?"), "player"), turns)
            won, colors = ask(puzzle, words[row], words)
            turns.append((words[row], bool(won), check_score(colors, words.word_length())))
            rows.append((row, turns[-1][2].code))
            if rows[-1][1] == winning_code(words.word_length()) and not won:
                raise WordleSimError(f"the puzzle scored {words[row]!r} all green, but did not win")
        return Solved((True, turns))

    def __repr__(self) -> str:
        by = getattr(self._play.by, "__name__", self._play.by)
        return f"<{type(self).__name__} by {by}, on {repr(self._game)[1:-1]}>"


@dataclass
class GreedyGames(PlayedGames):
    game: Game
    greedy: GreedyPlay
    openers: list[int]
    is_deterministic = True

    def __post_init__(self) -> None:
        self.cost = max(_LEAST_COST, _COST_A_SECOND * self.greedy.seconds)

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        pool = self.game.guesses
        answers = recode(chunk.answers, chunk.alphabet, pool.alphabet)
        turns = self.greedy.play(answers, self.openers, chunk.max_guesses, stop)
        games, guesses, codes, candidates = turns.T
        lengths = np.bincount(games)
        won = codes[np.cumsum(lengths) - 1] == winning_code(pool.word_length())
        words = as_strings(pool.array[guesses], pool.alphabet) if in_detail else ()
        return Played(lengths, won, codes, words, candidates)


_SOLVE = Greedy.solve


def has_stock_solve(player: Greedy) -> bool:
    return is_stock(player.solve, _SOLVE)


def checked_openers(player: Greedy, opener: str | Iterable[str]) -> tuple[str, ...]:
    state = state_of(player.game)
    if isinstance(opener, str) and not state.why_illegal(opener):  # far quicker
        return (state.guesses[state.guesses.index(opener)],)
    return tuple(state.guesses[row] for row in state.opener_rows(opener))


def with_openers(player: Greedy, openers: tuple[str, ...]) -> Greedy:
    other = copy.copy(player)
    other._openers = [*map(player.game.guesses.index, openers)]  # noqa: SLF001
    return other


def compiled_games(player: Greedy) -> GreedyGames | None:
    if not has_stock_solve(player):
        return None
    return GreedyGames(player.game, player._play, player._openers)  # noqa: SLF001
