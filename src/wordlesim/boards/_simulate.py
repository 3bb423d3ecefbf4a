"""Many games on several boards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from wordlesim._base.errors import MAX_GUESSES, WordleSimError, check_int, check_max_guesses
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Executor, Progress, Runner, Scratch, StopFlag, spans
from wordlesim._play.engine import MAX_GAMES
from wordlesim._simulation.results.figures import Result, Sums
from wordlesim._solver.game import Game
from wordlesim._solver.position import Position
from wordlesim._solver.state import state_of
from wordlesim._words.pool import effective_weights
from wordlesim._words.randomness import Randomness, Rng
from wordlesim.boards._boards import Boards, check_boards, engine_for
from wordlesim.boards._engine import BoardsEngine

SPARE_GUESSES = 5
_THREAD_GAMES, _EXECUTOR_GAMES = 50, 1000


@dataclass(frozen=True, eq=False, kw_only=True)
class BoardsResult(Result):
    """What a simulation on several boards found. A lost game counts the guesses that it made.

    Attributes
    ----------
    histogram : ndarray
        `histogram[k]` games had all their boards solved in k guesses, and `histogram[0]` were lost.
    max_guesses : int or None
        The most guesses that a whole game could take, or None if there was no limit.
    rows_played : int
        The number of guesses that were played before the simulation's start. They count toward the
        limit, but not as guesses made.
    """

    def _sums(self, statistic: str) -> Sums:
        values = np.zeros_like(self.histogram)
        values[0] = 1
        if statistic == "mean_guesses":
            values = np.array([len(values) - 1 - self.rows_played, *range(1, len(values))])
        row = self.histogram[None]
        return Sums(None, self.games, row @ values, row @ values**2)

    def _repr_html_(self) -> str:
        return self._html(f"{self.games:,} games")


@dataclass
class _Player(DropsCaches):
    position: Position
    count: int
    openers: list[int]
    limit: int
    key: int

    @cached_property
    def _engines(self) -> Scratch[BoardsEngine]:
        return Scratch(partial(engine_for, self.position))

    def play(self, games: range, stop: StopFlag) -> list[int]:
        """Each game's guesses, or 0 for a loss."""
        start, weights = self.position.candidates, self.position.weights
        total = 0 if weights is None else weights[start].sum()
        chances = weights[start] / total if weights is not None and total else None
        openers, lengths = np.array(self.openers, np.uint32), []
        with self._engines.borrow() as engine:
            for game in games:
                rng = np.random.default_rng([self.key, game])
                answers = rng.choice(start, self.count, False, chances)
                lengths.append(engine.play(answers, openers, self.limit, stop))
        return lengths


def simulate(
    game: Game,
    count: int,
    games: int,
    *,
    opener: str | Iterable[str] | None = None,
    max_guesses: int | Literal["usual"] | None = "usual",
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> BoardsResult:
    """Play games on several boards as `Boards.rank` advises, on answers drawn by weight.

    Parameters
    ----------
    game, count
        As in `Boards`.
    games : int
        The number of games.
    opener : str or iterable of str, optional
        Guesses to play first, in order.
    max_guesses : int or None, default `count` + 5
        The most guesses that a game may take, including any that `game` already has. None means
        that there is no limit.
    rng, workers, executor, progress
        As in `wordlesim.simulate`. With no `rng`, the seed is drawn from the pool of the game's
        answers.

    Examples
    --------
    >>> round(ws.boards.simulate(ws.Game.wordle(), 2, 200, opener="salet", rng=1).mean_guesses)
    5
    """
    runner = Runner(workers, executor, progress)
    count = check_boards(game, count)
    state = state_of(game)
    games = check_int("games", games, 1, MAX_GAMES)
    rows = count + SPARE_GUESSES if max_guesses == "usual" else max_guesses
    limit = check_max_guesses(rows, len(game.history))
    left = (limit or MAX_GUESSES) - len(game.history)
    weights = effective_weights(game.candidates)
    if weights is not None and np.count_nonzero(weights) < count:
        raise WordleSimError(f"{count} boards need as many answers with a weight above zero")
    openers = state.opener_rows(
        Boards(game, count).rank(top=1)[0].word if opener is None else opener
    )
    if len(openers) > left:
        raise WordleSimError(f"{len(openers)} openers are more than the {left} guesses left")
    key = Randomness(state.answers._randomness.unless_given(rng)).key()
    player = _Player(state.position, count, openers, left, key)
    counts = Counter[int]()
    tasks = spans(games, runner.task_size(_THREAD_GAMES, _EXECUTOR_GAMES))
    with runner.meter(games, "games") as meter, runner.results(player.play, tasks) as results:
        for _, lengths in results:
            counts.update(lengths)
            meter.advance(len(lengths))
    histogram = np.array([counts[length] for length in range((limit or max(counts)) + 1)], np.int64)
    return BoardsResult(
        histogram=histogram, max_guesses=limit, rows_played=len(game.history), _exact=False
    )
