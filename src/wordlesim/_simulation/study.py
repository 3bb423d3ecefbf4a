"""The all-greens study: the robot in several pools, and people beside it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from wordlesim._base.errors import check_int, wrong_type
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._simulation.players.habits import people
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.players.robot import Robot
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.runs import Attempts
from wordlesim._simulation.simulate import prepare, result_of, simulate
from wordlesim._solver.game import Game
from wordlesim._solver.play.player import Player
from wordlesim._solver.tree import Tree
from wordlesim._words import study_pools
from wordlesim._words.pool import WordPool, Words, as_pool
from wordlesim._words.randomness import Randomness, Rng

STUDY_ATTEMPTS = 200
STUDY_POOLS: dict[str, Callable[..., WordPool]] = {
    "simple": study_pools.SimpleWordPool,
    "scrambled": study_pools.ScrambledWordPool,
    "synthetic": study_pools.SyntheticWordPool,
    "common": study_pools.CommonWordPool,
    "weighted": study_pools.WeightedWordPool,
}
WORDLE_GUESSES = 6
_GAMES = 100_000


def study(
    pools: Mapping[str, Words | Game | tuple[Player, Words | Game]] | None = None,
    *,
    attempts: int = STUDY_ATTEMPTS,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, SimulationResult]:
    """Simulate a robot on each named pool, by default the five of the all-greens study.

    Parameters
    ----------
    pools : dict, optional
        By name, a pool for a robot to play, or a pair (player, answers).
    attempts : int, default 200
        The games on each answer. Of the default pools, the weighted one gets twice as many again,
        shared out by weight.
    max_guesses, rng, workers, executor, progress
        As in `simulate`.

    Returns
    -------
    dict of str to SimulationResult
        By name. A pool with weights gives a second result, NAME-equal: the same games, with every
        answer counted equally.

    Examples
    --------
    >>> list(ws.study(attempts=1))
    ['simple', 'scrambled', 'synthetic', 'common', 'weighted', 'weighted-equal']
    """
    runner, randomness, runs = Runner(workers, executor, progress), Randomness(rng), {}
    if pools is None:
        for name, make in STUDY_POOLS.items():
            pool = make(rng=randomness.key())
            runs[name] = prepare(Robot(pool), pool, _by_weight(attempts, pool), max_guesses, None)
    elif isinstance(pools, Mapping):
        for name, row in pools.items():
            seed = None if rng is None else randomness.key()
            runs[name] = prepare(*_player_and_answers(row), attempts, max_guesses, seed)
    else:
        raise wrong_type("pools", "a dict from name to pool", pools)
    results = {}
    with runner.meter(sum(run.games for _, run in runs.values()), "games") as meter:
        for name, (words, run) in runs.items():
            results[name] = result_of(words, run, run.tally(runner, meter.advance))
            if words.weights is not None and f"{name}-equal" not in runs:
                results[f"{name}-equal"] = replace(results[name], weights=None)
    return results


def _by_weight(attempts: int, pool: WordPool) -> Attempts:
    """Equal attempts would go nearly all to words that hardly count."""
    if pool.weights is None:
        return attempts
    counts = check_int("attempts", attempts, 1, 10**9) * (
        1 + 2 * pool.weights / pool.weights.mean()
    )
    return np.array(np.round(counts), np.int64)


def _player_and_answers(row: object) -> tuple[Player, Words | Game]:
    if isinstance(row, tuple) and len(row) == 2 and isinstance(row[0], Player):
        return row
    if isinstance(row, Game):
        return Robot(row.candidates), row
    pool = as_pool(cast("Words", row))
    return Robot(pool), pool


def player_rows(
    optimal: Tree, attempts: int, seed: int | None, **run: Any
) -> dict[str, SimulationResult]:
    """Each kind of player on Wordle's own answers, within six guesses."""
    answers = WordPool("answers")
    players = {
        "robot": Robot("guesses"),
        "human": Human(),
        "human-hard": Human(mode="hard"),
        "optimal": optimal,
    }
    pairs: dict[str, Any] = {name: (player, answers) for name, player in players.items()}
    return study(pairs, attempts=attempts, max_guesses=WORDLE_GUESSES, rng=seed, **run)


def real_rows(seed: int | None) -> list[tuple[str, int, float, float]]:
    """People's games on one answer, or in a chat on any: their number, their all-greens rate, and
    the model's rate."""
    human, rows = Human(rng=seed), []
    for name, seen in people()["all_greens"].items():
        answers = WordPool("answers" if name == "chat" else [name])
        model = simulate(human, answers, _GAMES // len(answers), max_guesses=WORDLE_GUESSES)
        label = "any" if name == "chat" else name
        rows.append((label, seen["games"], seen["rate"], model.all_greens_rate))
    return rows
