"""The all-greens study: the robot in several pools made from one list."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._play.player import Player
from wordlesim._play.robot import Robot
from wordlesim._simulation.results.result import SimulationResult
from wordlesim._simulation.run import Attempts, Run
from wordlesim._simulation.simulate import prepare, result_of
from wordlesim._solver.game import Game
from wordlesim._words import study_pools
from wordlesim._words.pool import Encoded, WordPool, Words, as_pool, effective_weights
from wordlesim._words.randomness import Randomness, Rng

STUDY_ATTEMPTS = 200
STUDY_POOLS: dict[str, Callable[..., WordPool]] = {
    "simple": study_pools.SimpleWordPool,
    "positional": study_pools.PositionalWordPool,
    "scrambled": study_pools.ScrambledWordPool,
    "synthetic": study_pools.SyntheticWordPool,
    "common": study_pools.CommonWordPool,
    "weighted": study_pools.WeightedWordPool,
}
DRAWN_POOLS = "positional", "scrambled", "synthetic"


def study(
    pools: Mapping[str, Words | Game | tuple[Player, Words | Game]] | None = None,
    *,
    words: Words | None = None,
    attempts: int = STUDY_ATTEMPTS,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, SimulationResult]:
    """Simulate a robot on each named pool, by default those of the all-greens study.

    `full_study` runs the whole study, as the command does.

    Parameters
    ----------
    pools : dict, optional
        The simulations to run, by name. Each is a pool, on which a robot plays that same pool, or a
        pair (player, answers).
    words : WordPool, path, list name or iterable of str, optional
        The words from which the study's pools are made, if `pools` is not given. The default is the
        list `guesses` with its frequencies. The `common` and `weighted` pools need weights, and are
        left out if the words have none. A random pool is drawn only once.
    attempts : int, default 200
        The number of games on each answer. The study's `weighted` pool gets about three times as
        many games in all, and the extra ones are shared out by weight.
    max_guesses, rng, workers, executor, progress
        As in `simulate`.

    Returns
    -------
    dict of str to SimulationResult
        The result of each simulation, by name. A pool with weights also gives a result named
        NAME-equal, which has the same games but counts every answer equally.

    Examples
    --------
    >>> list(ws.study(attempts=1))
    ['simple', 'positional', 'scrambled', 'synthetic', 'common', 'weighted', 'weighted-equal']
    >>> list(ws.study(words=["año", "oso", "sol", "mar"]))
    ['simple', 'positional', 'scrambled', 'synthetic']
    """
    runner = Runner(workers, executor, progress)
    randomness = Randomness(rng)
    if pools is None:
        made = pools_of(words_or_default(words), randomness)
        return play_pools(made, attempts, max_guesses, runner)
    if words is not None:
        raise WordleSimError("give pools or words, not both")
    if not isinstance(pools, Mapping):
        raise wrong_type("pools", "a dict from name to pool", pools)
    runs = {}
    for name, row in pools.items():
        seed = None if rng is None else randomness.key()
        runs[name] = prepare(*_player_and_answers(row), attempts, max_guesses, seed)
    return _play(runs, runner)


def play_pools(
    pools: Mapping[str, WordPool], attempts: int, max_guesses: int | None, runner: Runner
) -> dict[str, SimulationResult]:
    """A robot plays each pool, with that pool's seed."""
    runs = {
        name: prepare(Robot(pool), pool, _by_weight(attempts, pool), max_guesses, None)
        for name, pool in pools.items()
    }
    return _play(runs, runner)


def _play(runs: Mapping[str, tuple[WordPool, Run]], runner: Runner) -> dict[str, SimulationResult]:
    results = {}
    with runner.meter(sum(run.games for _, run in runs.values()), "games") as meter:
        for name, (answers, run) in runs.items():
            results[name] = result_of(answers, run, run.tally(runner, meter.advance))
            if answers.weights is not None and f"{name}-equal" not in runs:
                results[f"{name}-equal"] = replace(results[name], weights=None)
    return results


def words_or_default(words: Words | None) -> WordPool:
    return study_pools.WeightedWordPool() if words is None else as_pool(words)


def pools_of(words: WordPool, randomness: Randomness) -> dict[str, WordPool]:
    pools = {"simple": WordPool(Encoded(words.array, words.alphabet), rng=randomness.key())}
    for name in DRAWN_POOLS:
        pools[name] = STUDY_POOLS[name](words, rng=randomness.key())
    if effective_weights(words) is not None:
        pools["common"] = study_pools.CommonWordPool(words, rng=randomness.key())
        pools["weighted"] = WordPool(words, rng=randomness.key())
    return pools


def _by_weight(attempts: int, pool: WordPool) -> Attempts:
    """Equal attempts would go nearly all to words that hardly count."""
    if pool.weights is None:
        return attempts
    ratios = pool.weights / pool.weights.sum() * len(pool)
    counts = check_int("attempts", attempts, 1, 10**9) * (1 + 2 * ratios)
    return np.array(np.round(counts), np.int64)


def _player_and_answers(row: object) -> tuple[Player, Words | Game]:
    if isinstance(row, tuple) and len(row) == 2 and isinstance(row[0], Player):
        return row
    if isinstance(row, Game):
        return Robot(row.candidates), row
    pool = as_pool(cast("Words", row))
    return Robot(pool), pool
