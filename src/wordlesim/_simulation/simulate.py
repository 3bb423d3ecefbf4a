"""Many games of any player."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np

from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._base.tasks import Progress, Runner
from wordlesim._simulation.chunk import Columns
from wordlesim._simulation.players.kinds import AnyPlayer, randomness_for, words_of
from wordlesim._simulation.players.robot import Robot
from wordlesim._simulation.puzzle import PICK, is_stock
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.runs import MAX_GAMES, Attempts, Run, check_attempts
from wordlesim._words import study_pools
from wordlesim._words.encoding import MAX_WORDS, Letters, decode, fold_of
from wordlesim._words.pool import (
    WordPool,
    Words,
    as_pool,
    as_rows,
    derived,
    effective_weights,
    pick_rows,
    randomness_of,
)
from wordlesim._words.randomness import Randomness, Rng

if TYPE_CHECKING:
    from concurrent.futures import Executor

_PICK_N = WordPool.pick_n
STUDY_ATTEMPTS = 200
STUDY_POOLS: dict[str, Callable[..., WordPool]] = {
    "simple": study_pools.SimpleWordPool,
    "scrambled": study_pools.ScrambledWordPool,
    "synthetic": study_pools.SyntheticWordPool,
    "common": study_pools.CommonWordPool,
    "weighted": study_pools.WeightedWordPool,
}


def run_simulation(
    robot: AnyPlayer,
    pool: Words,
    num_puzzles: int,
    num_attempts: int,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> list[tuple[str, int]]:
    """Pick words from `pool`, and count how many of `num_attempts` games on each have no yellow.

    Words are picked by the pool's weights, without repeats while it has enough.
    """
    runner, key = Runner(workers, executor, progress), _draw_key(robot, rng)
    words = _answers_for(robot, pool)
    count = check_int("num_puzzles", num_puzzles, 0, MAX_WORDS)
    attempts = check_int("num_attempts", num_attempts, 0)
    answers, alphabet = _pick_answers(words, count, key)
    run = Run(robot, answers, alphabet, attempts, max_guesses, key, runner, stop_at_yellow=True)
    with runner.meter(run.games, "games") as meter:
        counts = run.tally(meter.advance).sums[:, 0]
    return list(zip(decode(answers, alphabet), counts.tolist(), strict=True))


def simulate(
    robot: AnyPlayer,
    answers: Words,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> SimulationResult:
    """Play every answer `attempts` times, in memory that does not grow with the games.

    `robot` is any player, and `attempts` one number or one for each answer. With `max_guesses`, a
    game that is not won by then is lost, as is one whose answer the player does not know.
    """
    runner = Runner(workers, executor, progress)
    words, run = _prepare(robot, answers, attempts, max_guesses, rng, runner)
    with runner.meter(run.games, "games") as meter:
        return _result(words, run, meter.advance)


def record_games(
    robot: AnyPlayer,
    answers: Words,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Iterator[Columns]:
    """Stream the games that `simulate` plays with the same arguments, a row a turn.

    Each chunk is a dict of arrays that holds whole games, in order: `game` (from 0), `answer`,
    `turn` (from 1), `guess`, `code`, and `candidates`, the words possible before the guess.
    """
    runner = Runner(workers, executor, progress)
    return _prepare(robot, answers, attempts, max_guesses, rng, runner)[1].record()


def study(
    pools: Mapping[str, Words | tuple[AnyPlayer, Words]] | None = None,
    *,
    attempts: int = STUDY_ATTEMPTS,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, SimulationResult]:
    """Simulate a robot on each named pool, by default the five of the all-greens study.

    A value may also be (player, answers).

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
        if isinstance(pool, tuple) and len(pool) == 2 and isinstance(pool[0], AnyPlayer):
            player, answers = pool
        else:
            answers = as_pool(cast("Words", pool))
            player = Robot(answers)
        seed = None if rng is None else randomness.key()
        runs[name] = _prepare(player, answers, attempts, max_guesses, seed, runner)
    results = {}
    with runner.meter(sum(run.games for _, run in runs.values()), "games") as meter:
        for name, (words, run) in runs.items():
            results[name] = _result(words, run, meter.advance)
            if words.weights is not None and f"{name}-equal" not in pools:
                results[f"{name}-equal"] = replace(results[name], weights=None)
    return results


def _draw_key(player: AnyPlayer, rng: Rng) -> int:
    return (randomness_for(player) if rng is None else Randomness(rng)).key()


def _answers_for(player: AnyPlayer, answers: Words) -> WordPool:
    words = words_of(player)
    if words is None or isinstance(answers, WordPool):
        return as_pool(answers)
    return as_pool(answers, words.word_length(), fold_of(words.alphabet))


def _pick_answers(words: WordPool, count: int, key: int) -> tuple[Letters, str]:
    if is_stock(words.pick, PICK) and is_stock(words.pick_n, _PICK_N):
        return words.array[pick_rows(words, count, np.random.default_rng(key))], words.alphabet
    with randomness_of(words).lend(key, MAX_GAMES):  # a stream that no game has
        if is_stock(words.pick, PICK):
            return as_rows(words.pick_n(count), words.word_length())
        return as_rows([words.pick() for _ in range(count)], words.word_length())


def _prepare(
    player: AnyPlayer,
    answers: Words,
    attempts: Attempts,
    max_guesses: int | None,
    rng: Rng,
    runner: Runner,
) -> tuple[WordPool, Run]:
    words, key = _answers_for(player, answers), _draw_key(player, rng)
    if not len(words):
        raise WordleSimError("there are no answers to play")
    counts = check_attempts(attempts, len(words))
    return words, Run(player, words.array, words.alphabet, counts, max_guesses, key, runner)


def _spelled(words: WordPool) -> tuple[str, ...]:
    return tuple(decode(words.array, words.alphabet))


def _result(words: WordPool, run: Run, advance: Callable[[int], object]) -> SimulationResult:
    histograms, sums = run.tally(advance)
    all_greens, total_guesses, squared_guesses = np.ascontiguousarray(sums.T)
    return SimulationResult(
        words=derived(words, _spelled),
        weights=effective_weights(words),
        attempts=run.attempts,
        all_greens=all_greens,
        total_guesses=total_guesses,
        histogram=histograms.sum(axis=0),
        histograms=None if run.max_guesses is None else histograms,
        _squared_guesses=squared_guesses,
        _exact=run.is_exact,
    )
