"""The whole study, in one call."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim import optimal
from wordlesim._base.errors import check_int
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._play.player import Player
from wordlesim._play.robot import Robot
from wordlesim._simulation.experiments import compare
from wordlesim._simulation.results.comparison import Comparison
from wordlesim._simulation.results.result import SimulationResult
from wordlesim._simulation.simulate import record_games, simulate
from wordlesim._simulation.study import (
    DRAWN_POOLS,
    STUDY_ATTEMPTS,
    STUDY_POOLS,
    play_pools,
    pools_of,
    words_or_default,
)
from wordlesim._simulation.study_players import robot_to_human
from wordlesim._solver.game import Game
from wordlesim._study.real_games import (
    WORDLE_GUESSES,
    RealGames,
    RealRound,
    real_games,
    real_rounds,
)
from wordlesim._study.rows import StudyRow, steps_of
from wordlesim._words.pool import WordPool, Words
from wordlesim._words.randomness import Randomness, Rng

DRAWS = 20
_GAMES_A_DRAW = 50_000
_ONE_TREE = "is one of the trees that take the fewest guesses"
# Each replay of the greenest answers: how many of them it plays, and the least games on each.
_REPLAYS = (50, 2_000), (5, 10_000)

Simulate: TypeAlias = Callable[..., SimulationResult]


@dataclass(frozen=True, repr=False, kw_only=True)
class Study:
    """Everything that `wordlesim study` prints, from `full_study`.

    A study of your own words has only `pools`.

    Attributes
    ----------
    pools : dict of str to StudyRow
        The robot's games in each pool.
    players : dict of str to StudyRow
        The steps from the robot to the model of people, and then one optimal tree. All play
        Wordle's answers within six guesses.
    comparison : Comparison or None
        Those players' games, for the difference between any two of them.
    real_games : dict of str to RealGames
        For each group of real people, their all-greens rate beside the model's and the robot's.
    real_rounds : dict of str to tuple of RealRound
        For each mode and round, the share of wrong guesses with no yellow, real and simulated.
    """

    pools: dict[str, StudyRow]
    players: dict[str, StudyRow] = field(default_factory=dict)
    comparison: Comparison | None = None
    real_games: dict[str, RealGames] = field(default_factory=dict)
    real_rounds: dict[str, tuple[RealRound, ...]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Study of {len(self.pools)} pools and {len(self.players)} players>"


def full_study(
    words: Words | None = None,
    *,
    attempts: int = STUDY_ATTEMPTS,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Study:
    """Run the whole all-greens study, as `wordlesim study` does.

    The robot plays the pools of `study`, and each random pool is drawn 20 times. On Wordle's words
    the robot then turns into the model of people, one change at a time, and the model is compared
    with real games.

    Parameters
    ----------
    words : WordPool, path, list name or iterable of str, optional
        Other words to make the pools from. The study then has no players and no real games.
    attempts : int, default 200
        The number of games on each answer. On a long list, the later draws of a random pool get
        fewer.
    rng, workers, executor, progress
        As in `simulate`. `progress` follows the pools, the search for the optimal tree and the
        players in turn.

    Returns
    -------
    Study
        The rows of each table. `wordlesim.plots.study` draws it.

    Examples
    --------
    >>> found = ws.full_study(["año", "oso", "sol", "mar"], rng=1)
    >>> {name: len(row.draws) for name, row in found.pools.items()}
    {'simple': 1, 'positional': 20, 'scrambled': 20, 'synthetic': 20}
    """
    runner = Runner(workers, executor, progress)
    attempts = check_int("attempts", attempts)
    generator = Randomness(rng).generator()
    play = partial(simulate, rng=generator, workers=workers, executor=executor)
    pools = _pool_rows(words_or_default(words), attempts, Randomness(generator), runner, play)
    if words is not None:
        return Study(pools=pools)

    run: dict[str, Any] = {"workers": workers, "executor": executor, "progress": progress}
    steps = robot_to_human() | {"optimal": (_optimal_tree(**run), _ONE_TREE)}
    players = {name: player for name, (player, _) in steps.items()}
    answers = WordPool("answers")
    played = compare(players, answers, attempts, max_guesses=WORDLE_GUESSES, rng=generator, **run)
    rows = steps_of(played, list(steps))
    for name, (player, what_is_new) in steps.items():
        greenest = _greenest(player, answers, played[name], attempts, play)
        rows[name] = replace(rows[name], greenest=greenest, what_is_new=what_is_new)
    record = partial(record_games, rng=generator, workers=workers, executor=executor)
    return Study(
        pools=pools,
        players=rows,
        comparison=played,
        real_games=real_games(players["vocabulary"], attempts, play),
        real_rounds=real_rounds(attempts, record),
    )


def _optimal_tree(**run: Any) -> Player:
    tree = optimal.solve(Game.wordle(), opener="salet", **run).tree
    assert tree is not None
    return tree


def _pool_rows(
    words: WordPool, attempts: int, randomness: Randomness, runner: Runner, play: Simulate
) -> dict[str, StudyRow]:
    pools = pools_of(words, randomness)
    results = play_pools(pools, attempts, None, runner)
    # On a long list the draw matters little, so the later draws share as many games again.
    fewer = max(math.ceil(attempts / DRAWS), min(attempts, _GAMES_A_DRAW // len(words)))
    rows = {}
    for name, pool in pools.items():
        draws = [results[name]]
        while name in DRAWN_POOLS and len(draws) < DRAWS:
            drawn = STUDY_POOLS[name](words, rng=randomness.key())
            draws.append(play(Robot(drawn), drawn, fewer))
        greenest = _greenest(Robot(pool), pool, results[name], attempts, play)
        rows[name] = StudyRow(draws=tuple(draws), greenest=greenest)
        if (equal := f"{name}-equal") in results:
            rows[equal] = StudyRow(draws=(results[equal],), greenest=greenest)
    return rows


def _greenest(
    player: Player, answers: WordPool, result: SimulationResult, attempts: int, play: Simulate
) -> dict[str, float]:
    """The leaders of one run owe part of their lead to luck, so they play again.

    The last replay drops no answer, which keeps its rates free of that bias.
    """
    limit = result.max_guesses
    for count, games in _REPLAYS:
        # By rows, since the spelling of a drawn word may compose into fewer symbols.
        answers = answers._subset(_ranked(result)[:count])
        result = play(player, answers, max(attempts, games), max_guesses=limit)
    rates = result.all_greens / result.attempts
    return {result.words[row]: float(rates[row]) for row in _ranked(result)}


def _ranked(result: SimulationResult) -> NDArray[np.intp]:
    """The answers' rows, from the highest all-greens rate to the lowest."""
    return np.argsort(-(result.all_greens / result.attempts), kind="stable")
