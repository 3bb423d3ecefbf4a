"""Many games of the robot."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._base.tasks import Progress, Runner
from wordlesim._simulation.players.robot import Robot
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.runs import Columns, Run, check_robot
from wordlesim._words import study_pools
from wordlesim._words.encoding import MAX_WORDS, decode
from wordlesim._words.pool import (
    WordPool,
    Words,
    as_pool,
    derived,
    effective_weights,
    pick_rows,
    randomness_of,
)
from wordlesim._words.randomness import Randomness, Rng

if TYPE_CHECKING:
    from concurrent.futures import Executor

STUDY_ATTEMPTS = 200
STUDY_POOLS: dict[str, Callable[..., WordPool]] = {
    "simple": study_pools.SimpleWordPool,
    "scrambled": study_pools.ScrambledWordPool,
    "synthetic": study_pools.SyntheticWordPool,
    "common": study_pools.CommonWordPool,
    "weighted": study_pools.WeightedWordPool,
}


def run_simulation(
    robot: Robot,
    pool: Words,
    num_puzzles: int,
    num_attempts: int,
    *,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> list[tuple[str, int]]:
    """Pick words from `pool`, and count how many of `num_attempts` games on each have no yellow.

    Words are picked by the pool's weights, without repeats while it has enough.
    """
    runner, key = Runner(workers, executor, progress), _draw_key(robot, rng)
    words = as_pool(pool, robot.pool.word_length())
    count = check_int("num_puzzles", num_puzzles, 0, MAX_WORDS)
    attempts = check_int("num_attempts", num_attempts, 0)
    answers = words.array[pick_rows(words, count, np.random.default_rng(key))]
    run = Run(robot, answers, words.alphabet, attempts, key, runner, stop_at_yellow=True)
    with runner.meter(run.games, "games") as meter:
        counts = run.tally(meter.advance).sums[:, 0]
    return list(zip(decode(answers, words.alphabet), counts.tolist(), strict=True))


def simulate(
    robot: Robot,
    answers: Words,
    attempts: int = 1,
    *,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> SimulationResult:
    """Play every answer `attempts` times, in memory that does not grow with the games."""
    runner = Runner(workers, executor, progress)
    words, run = _prepare(robot, answers, attempts, rng, runner)
    with runner.meter(run.games, "games") as meter:
        return _result(words, run, meter.advance)


def record_games(
    robot: Robot,
    answers: Words,
    attempts: int = 1,
    *,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Iterator[Columns]:
    """Stream the games that `simulate` plays with the same arguments, a row a turn.

    Each chunk is a dict of arrays that holds whole games, in order: `game` (from 0), `answer`,
    `turn` (from 1), `guess`, `code`, and `candidates`, the words possible before the guess.
    """
    return _prepare(robot, answers, attempts, rng, Runner(workers, executor, progress))[1].record()


def study(
    pools: Mapping[str, Words] | None = None,
    *,
    attempts: int = STUDY_ATTEMPTS,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, SimulationResult]:
    """Simulate a robot on each named pool, by default the five of the all-greens study.

    A pool with weights gives a second result, NAME-equal: the same games, with every answer
    counted equally.
    """
    runner, randomness = Runner(workers, executor, progress), Randomness(rng)
    if pools is None:
        pools = {name: make(rng=randomness.key()) for name, make in STUDY_POOLS.items()}
    if not isinstance(pools, Mapping):
        raise wrong_type("pools", "a dict from name to pool", pools)
    runs = {}
    for name, pool in pools.items():
        robot = Robot(pool)
        seed = None if rng is None else randomness.key()
        runs[name] = _prepare(robot, robot.pool, attempts, seed, runner)
    results = {}
    with runner.meter(sum(run.games for _, run in runs.values()), "games") as meter:
        for name, (words, run) in runs.items():
            results[name] = _result(words, run, meter.advance)
            if words.weights is not None and f"{name}-equal" not in pools:
                results[f"{name}-equal"] = replace(results[name], weights=None)
    return results


def _draw_key(robot: Robot, rng: Rng) -> int:
    check_robot(robot)
    return (randomness_of(robot.pool) if rng is None else Randomness(rng)).key()


def _prepare(
    robot: Robot, answers: Words, attempts: int, rng: Rng, runner: Runner
) -> tuple[WordPool, Run]:
    key = _draw_key(robot, rng)
    words = as_pool(answers, robot.pool.word_length())
    if not len(words):
        raise WordleSimError("there are no answers to play")
    return words, Run(
        robot, words.array, words.alphabet, check_int("attempts", attempts), key, runner
    )


def _spelled(words: WordPool) -> tuple[str, ...]:
    return tuple(decode(words.array, words.alphabet))


def _result(words: WordPool, run: Run, advance: Callable[[int], object]) -> SimulationResult:
    histogram, sums = run.tally(advance)
    all_greens, total_guesses, squared_guesses = np.ascontiguousarray(sums.T)
    return SimulationResult(
        words=derived(words, _spelled),
        weights=effective_weights(words),
        attempts=run.games // len(words),
        all_greens=all_greens,
        total_guesses=total_guesses,
        histogram=histogram,
        _squared_guesses=squared_guesses,
    )
