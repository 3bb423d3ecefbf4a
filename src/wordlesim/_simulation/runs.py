"""A run's games, numbered answer by answer, and the playing of a stretch of them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.tasks import Runner, StopFlag, aligned, spans
from wordlesim._rules.codes import code_type
from wordlesim._rules.scores import LetterScore
from wordlesim._simulation.players.compiled import CompiledRobot
from wordlesim._simulation.players.robot import (
    Robot,
    Turn,
    compiled_for,
    has_stock_methods,
    has_stock_solve,
    not_in_pool,
)
from wordlesim._simulation.puzzle import KnowledgeBase, Puzzle
from wordlesim._words.encoding import Letters, as_strings, decode, find_rows, recode
from wordlesim._words.pool import length_mismatch, randomness_of

Columns: TypeAlias = dict[str, NDArray[Any]]
Result = TypeVar("Result")

MAX_GAMES = 2**53
_THREAD_GAMES = 1 << 18
_EXECUTOR_GAMES = 1 << 20  # enough to hide what a task costs on a cluster
_RECORDED_GAMES = 1 << 14
_PYTHON_GAMES = 1 << 8
_USUAL_POOL = 1 << 14  # above this size, a game takes time in proportion to the pool


class Counts(NamedTuple):
    histogram: NDArray[np.int64]
    sums: NDArray[np.int64]  # a row an answer: all-greens games, guesses, squared game lengths


@dataclass(frozen=True)
class Stretch:
    """Consecutive games, and their answers: the run's from number `first_answer` on."""

    games: range
    key: int
    first_answer: int
    answers: Letters
    ends: NDArray[np.int64]  # the number after each answer's last game

    def rows(self, games: Any) -> Any:
        """The row of `answers` that each of some games is played on."""
        return self.ends.searchsorted(games, "right")


@dataclass(frozen=True)
class CompiledGames:
    """Plays stretches in the core. It travels to an executor with each task."""

    robot: CompiledRobot
    alphabet: str  # of the answers
    stop_at_yellow: bool

    def tally(self, stretch: Stretch, stop: StopFlag) -> Counts:
        schedule = self._schedule(stretch)
        histograms, sums = self.robot.player.tally(schedule, 0, self.stop_at_yellow, stop)
        return Counts(np.trim_zeros(histograms[0], "b"), sums)

    def record(self, stretch: Stretch, stop: StopFlag) -> Columns:
        turns = self.robot.player.record(self._schedule(stretch), 0, stop)
        return _columns(
            self.robot.length,
            game=turns["game"],
            answer=as_strings(stretch.answers, self.alphabet)[stretch.rows(turns["game"])],
            turn=turns["turn"],
            guess=self.robot.spell(turns["guess"]),
            code=turns["code"],
            candidates=turns["candidates"],
        )

    def _schedule(self, stretch: Stretch) -> _core.Schedule:
        answers = recode(stretch.answers, self.alphabet, self.robot.alphabet)
        return _core.Schedule(answers, aligned(stretch.ends), stretch.games, stretch.key)


@dataclass(frozen=True)
class PythonGames:
    """Plays the same stretches through a robot or pool with overridden methods."""

    robot: Robot
    answers: list[str]

    def tally(self, stretch: Stretch, stop: StopFlag) -> Counts:
        sums = np.zeros((len(stretch.answers), 3), np.int64)
        lengths = []
        for game in stretch.games:
            _, turns = self._play(stretch, game)
            all_greens = not any(LetterScore.YELLOW in colors for _, _, colors in turns)
            sums[stretch.rows(game)] += all_greens, len(turns), len(turns) ** 2
            lengths.append(len(turns))
        return Counts(np.bincount(lengths), sums)

    def record(self, stretch: Stretch, stop: StopFlag) -> Columns:
        rows, length = [], self.robot.pool.word_length()
        for game in stretch.games:
            answer, turns = self._play(stretch, game)
            candidates, knowledge = self.robot.pool, KnowledgeBase(length)
            for number, (guess, _, colors) in enumerate(turns, 1):
                rows.append((game, answer, number, guess, colors.code, len(candidates)))
                knowledge.add(guess, colors)
                candidates = knowledge.filter(candidates)
        return _columns(length, *zip(*rows, strict=True))

    def _play(self, stretch: Stretch, game: int) -> tuple[str, list[Turn]]:
        answer = self.answers[stretch.first_answer + stretch.rows(game)]
        with randomness_of(self.robot.pool).lend(stretch.key, game):
            won, turns = self.robot.solve(Puzzle(answer))
        if not won:
            raise WordleSimError(f"the robot gave up on {answer!r}; a simulation needs every win")
        return answer, turns


def _columns(
    length: int, game: Any, answer: Any, turn: Any, guess: Any, code: Any, candidates: Any
) -> Columns:
    return {
        "game": np.array(game, np.int64),
        "answer": np.asarray(answer),
        "turn": np.array(turn, np.int64),
        "guess": np.asarray(guess),
        "code": np.array(code, code_type(length)),
        "candidates": np.array(candidates, np.int64),
    }


class Run:
    """`attempts` games on each of some answers, checked and ready to play."""

    def __init__(
        self,
        robot: Robot,
        answers: Letters,
        alphabet: str,
        attempts: int,
        key: int,
        runner: Runner,
        stop_at_yellow: bool = False,
    ) -> None:
        self.games = len(answers) * attempts
        if self.games > MAX_GAMES:
            raise WordleSimError(f"{self.games:,} games are over the limit of 2**53 a run")
        if answers.shape[1] != robot.pool.word_length():
            raise length_mismatch(
                "answers", answers.shape[1], "robot's words", robot.pool.word_length()
            )
        if has_stock_solve(robot) and answers is not robot.pool.array:
            rows = find_rows(robot.pool.array, recode(answers, alphabet, robot.pool.alphabet))
            if (rows < 0).any():
                raise not_in_pool(decode(answers[rows < 0][:1], alphabet)[0])
        self._answers, self._ends = answers, np.arange(1, len(answers) + 1) * attempts
        self._key, self._runner, self._pool_size = key, runner, len(robot.pool)
        self._player: CompiledGames | PythonGames = (
            CompiledGames(compiled_for(robot), alphabet, stop_at_yellow)
            if has_stock_solve(robot) and has_stock_methods(robot.pool)
            else PythonGames(robot, decode(answers, alphabet))
        )

    def tally(self, advance: Callable[[int], object]) -> Counts:
        histogram, sums = np.zeros(1, np.int64), np.zeros((len(self._ends), 3), np.int64)
        size = _THREAD_GAMES if self._runner.executor is None else _EXECUTOR_GAMES
        with self._results(self._player.tally, size) as results:
            for stretch, tally in results:
                if len(tally.histogram) > len(histogram):
                    histogram = np.pad(histogram, (0, len(tally.histogram) - len(histogram)))
                histogram[: len(tally.histogram)] += tally.histogram
                sums[stretch.first_answer : stretch.first_answer + len(tally.sums)] += tally.sums
                advance(len(stretch.games))
        return Counts(histogram, sums)

    def record(self) -> Iterator[Columns]:
        # The window is kept short on an executor too, since each chunk holds megabytes.
        window = max(2 * self._runner.workers, 16 if self._runner.executor else 0)
        with (
            self._runner.meter(self.games, "games") as meter,
            self._results(self._player.record, _RECORDED_GAMES, window) as results,
        ):
            for stretch, columns in results:
                meter.advance(len(stretch.games))
                yield columns

    def _results(
        self, play: Callable[[Stretch, StopFlag], Result], size: int, window: int | None = None
    ) -> AbstractContextManager[Iterator[tuple[Stretch, Result]]]:
        if isinstance(self._player, PythonGames):
            return self._runner.results(play, self._stretches(_PYTHON_GAMES), inline=True)
        size //= max(1, self._pool_size // _USUAL_POOL)
        ordered = window is not None
        if not ordered:  # a small run is still spread over the workers
            size = min(size, max(size // 16, self.games // (8 * self._runner.workers)))
        if self._runner.executor is None and self.games <= size:  # not worth starting a thread
            return self._runner.results(play, self._stretches(size), inline=True)
        return self._runner.results(play, self._stretches(size), ordered=ordered, window=window)

    def _stretches(self, size: int) -> Iterator[Stretch]:
        for games in spans(self.games, size):
            first, last = self._ends.searchsorted([games[0], games[-1]], "right").tolist()
            rows = slice(first, last + 1)
            yield Stretch(games, self._key, first, self._answers[rows], self._ends[rows])


def check_robot(robot: object) -> None:
    if not isinstance(robot, Robot):
        raise wrong_type("robot", "a Robot", robot)
