"""Many games on several boards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.display import html_summary
from wordlesim._base.errors import WordleSimError, check_choice, check_int
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Executor, Progress, Runner, StopFlag, spans, take_idle
from wordlesim._simulation import intervals
from wordlesim._simulation.runs import MAX_GAMES, check_limit
from wordlesim._solver.game import Game
from wordlesim._solver.position import Position
from wordlesim._solver.state import state_of
from wordlesim._words.randomness import Randomness, Rng
from wordlesim.boards._boards import Boards, check_boards, engine_for
from wordlesim.boards._engine import Engine

SPARE_GUESSES = 5
_THREAD_GAMES, _EXECUTOR_GAMES = 50, 1000


@dataclass(frozen=True, eq=False)
class BoardsResult:
    """What a simulation on several boards found. A lost game counts the guesses that it made.

    Attributes
    ----------
    histogram : ndarray
        `histogram[k]` games were won in k guesses, and `histogram[0]` were lost.
    """

    histogram: NDArray[np.int64]

    @property
    def games(self) -> int:
        """The number of games played."""
        return int(self.histogram.sum())

    @property
    def mean_guesses(self) -> float:
        """The guesses made in a game."""
        return int(self.histogram @ self._lengths) / self.games

    @property
    def loss_rate(self) -> float:
        """The share of games lost."""
        return int(self.histogram[0]) / self.games

    def interval(self, statistic: str = "mean_guesses", level: float = 0.95) -> tuple[float, float]:
        """A confidence interval.

        Parameters
        ----------
        statistic : {"mean_guesses", "loss_rate"}
            The value.
        level : float, default 0.95
            The share of such intervals that hold the true value.

        Returns
        -------
        tuple of float
            The two ends.

        Raises
        ------
        WordleSimError
            If the statistic is unknown, or the level is not between 0 and 1.
        """
        is_mean = check_choice("statistic", statistic, ("mean_guesses", "loss_rate")) != "loss_rate"
        intervals.check_level(level)
        values = self._lengths if is_mean else np.arange(len(self.histogram)) == 0
        sums = [[1], [self.games], [self.histogram @ values], [self.histogram @ (values * values)]]
        sample = intervals.Sample(*np.array(sums, float))
        if not is_mean:
            return intervals.for_rate(self.loss_rate, sample, level)
        margin = intervals.margin_of_mean(sample, level)
        return max(0.0, self.mean_guesses - margin), self.mean_guesses + margin

    @property
    def _lengths(self) -> NDArray[np.int64]:
        return np.array([len(self.histogram) - 1, *range(1, len(self.histogram))])

    def _repr_html_(self) -> str:
        figures = {"mean_guesses": f"{self.mean_guesses:.4f}", "loss_rate": f"{self.loss_rate:.2%}"}
        return html_summary(f"{self.games:,} games", figures, self.histogram.tolist(), "games")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoardsResult) and np.array_equal(self.histogram, other.histogram)


@dataclass
class _Player(DropsCaches):
    position: Position
    count: int
    openers: list[int]
    limit: int
    key: int

    @cached_property
    def _idle(self) -> list[Engine]:
        return []

    def play(self, games: range, stop: StopFlag) -> list[int]:
        """Each game's guesses, or 0 for a loss."""
        engine = take_idle(self._idle, lambda: engine_for(self.position))
        start, weights = self.position.candidates, self.position.weights
        chances = None if weights is None else weights[start] / weights[start].sum()
        openers, lengths = np.array(self.openers, np.uint32), []
        for game in games:
            rng = np.random.default_rng([self.key, game])
            answers = rng.choice(start, self.count, False, chances)
            lengths.append(engine.play(answers, openers, self.limit, stop))
        self._idle.append(engine)
        return lengths


def simulate(
    game: Game,
    count: int,
    games: int,
    *,
    opener: str | Iterable[str] | None = None,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> BoardsResult:
    """Play games on several boards as `Boards.rank` advises, on answers drawn by weight.

    Parameters
    ----------
    game : Game
        What each board starts from, in normal mode.
    count : int
        The number of boards, up to 64.
    games : int
        The number of games.
    opener : str or iterable of str, optional
        Guesses to play first, in order.
    max_guesses : int, optional
        The limit on guesses; by default `count` + 5.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.
    workers : int, optional
        Threads; by default one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Runs the work in place of `workers`, and is never shut down. A Dask client does too.
    progress : bool or callable, default False
        True for a bar, or a function of (done, total).

    Returns
    -------
    BoardsResult
        The games by their length.

    Raises
    ------
    WordleSimError
        If the mode is another, or there are fewer answers than boards.

    Examples
    --------
    >>> round(ws.boards.simulate(ws.Game.wordle(), 2, 200, opener="salet", rng=1).mean_guesses)
    5
    """
    runner = Runner(workers, executor, progress)
    count = check_boards(game, count)
    state = state_of(game)
    games = check_int("games", games, 1, MAX_GAMES)
    limit = check_limit(max_guesses) or count + SPARE_GUESSES
    if game.candidates.weights is not None and np.count_nonzero(game.candidates.weights) < count:
        raise WordleSimError(f"{count} boards need as many answers with a weight above zero")
    openers = state.opener_rows(
        Boards(game, count).rank(top=1)[0].word if opener is None else opener
    )
    player = _Player(state.position, count, openers, limit, Randomness(rng).key())
    histogram = np.zeros(limit + 1, np.int64)
    tasks = spans(games, _THREAD_GAMES if executor is None else _EXECUTOR_GAMES)
    with runner.meter(games, "games") as meter, runner.results(player.play, tasks) as results:
        for _, lengths in results:
            np.add.at(histogram, lengths, 1)
            meter.advance(len(lengths))
    histogram.flags.writeable = False
    return BoardsResult(histogram)
