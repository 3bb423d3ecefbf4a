"""The rows of the all-greens study as the command prints it, with people beside the robot."""

from dataclasses import replace
from typing import Any

import numpy as np

from wordlesim._simulation.players.habits import people
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.players.robot import Robot
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.simulate import STUDY_POOLS, simulate, study
from wordlesim._solver.tree import Tree
from wordlesim._words.pool import WordPool
from wordlesim._words.randomness import Randomness

WORDLE_GUESSES = 6
_GAMES = 100_000


def pool_rows(attempts: int, seed: int | None, **run: Any) -> dict[str, SimulationResult]:
    """The five pools. A weighted one plays more games, shared out by weight, since equal attempts
    go nearly all to words that hardly count."""
    randomness, rows = Randomness(seed), {}
    for name, make in STUDY_POOLS.items():
        pool = make(rng=randomness.key())
        if pool.weights is None:
            rows[name] = simulate(Robot(pool), pool, attempts, **run)
        else:
            counts = attempts * (1 + 2 * pool.weights / pool.weights.mean())
            rows[name] = simulate(Robot(pool), pool, np.round(counts).astype(np.int64), **run)
            rows[f"{name}-equal"] = replace(rows[name], weights=None)
    return rows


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
        rows.append(
            ("any" if name == "chat" else name, seen["games"], seen["rate"], model.all_greens_rate)
        )
    return rows
