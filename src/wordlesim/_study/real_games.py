"""The model of people beside real games, on the very answers that people played.

tools/count_real_games.py writes the counts of the real games.
"""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._play.player import Player
from wordlesim._rules.codes import colors
from wordlesim._rules.scores import LetterScore
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.records import Columns
from wordlesim._simulation.results import intervals
from wordlesim._simulation.results.result import SimulationResult
from wordlesim._study.rows import LEVEL, Estimate
from wordlesim._words.bundled import WORDLE_LENGTH

COUNTS = os.path.join(os.path.dirname(__file__), "data", "real_games.json")
WORDLE_GUESSES = 6


@dataclass(frozen=True, kw_only=True)
class RealGames:
    """A group of people's all-greens rate, beside that of two players on the same answers.

    Each answer counts as often as the group played it. A triple is a figure and the ends of its
    95% confidence interval, which allows for games on one answer being alike.

    Attributes
    ----------
    games, answers : int
        The number of real games, and of their distinct answers.
    people : (float, float, float)
        The share of the real games that were all greens.
    model, robot : float
        The all-greens rates of `Human` in the group's mode, and of the robot that knows only
        likely words.
    model_lead, robot_lead : (float, float, float)
        Each of those two rates minus the rate of the real games.
    """

    games: int
    answers: int
    people: Estimate
    model: float
    robot: float
    model_lead: Estimate
    robot_lead: Estimate


@dataclass(frozen=True, kw_only=True)
class RealRound:
    """The share of one round's wrong guesses that have no yellow, over many days.

    Attributes
    ----------
    people : float
        The share in the New York Times's sample of games.
    model : float
        The share in the games of `Human` on the same days' answers.
    """

    people: float
    model: float


def counts() -> dict[str, Any]:
    with open(COUNTS, encoding="utf-8") as file:
        document: dict[str, Any] = json.load(file)
    return document


def real_games(
    robot: Player, attempts: int, play: Callable[..., SimulationResult]
) -> dict[str, RealGames]:
    """Both players play each real game's answer `attempts` times."""
    return {
        name: _beside(group["answers"], Human(mode=group["mode"]), robot, attempts, play)
        for name, group in counts()["groups"].items()
    }


def _beside(
    answers: dict[str, list[int]],
    model: Player,
    robot: Player,
    attempts: int,
    play: Callable[..., SimulationResult],
) -> RealGames:
    games, seen = np.array(list(answers.values())).T

    def expected(player: Player) -> NDArray[np.float64]:
        result = play(player, list(answers), attempts * games, max_guesses=WORDLE_GUESSES)
        return result.all_greens / attempts

    of_model = expected(model)
    of_robot = expected(robot)
    return RealGames(
        games=int(games.sum()),
        answers=len(answers),
        people=per_game(seen, games),
        model=float(of_model.sum() / games.sum()),
        robot=float(of_robot.sum() / games.sum()),
        model_lead=per_game(of_model - seen, games),
        robot_lead=per_game(of_robot - seen, games),
    )


def per_game(sums: NDArray[Any], games: NDArray[Any]) -> Estimate:
    """The mean over all games, from each answer's sum, with a cluster-robust interval."""
    answers = len(games)
    mean = float(sums.sum() / games.sum())
    residuals = sums - mean * games
    error = math.sqrt(residuals @ residuals * answers / (answers - 1)) / int(games.sum())
    margin = intervals.student(LEVEL, answers - 1) * error
    return mean, mean - margin, mean + margin


def real_rounds(
    attempts: int, record: Callable[..., Iterator[Columns]]
) -> dict[str, tuple[RealRound, ...]]:
    """The model plays each day's answer `attempts` times, in each mode."""
    sample = counts()["sample"]
    rounds = {}
    for mode, seen in sample["no_yellow"].items():
        player = Human(mode=mode)
        chunks = record(player, sample["answers"], attempts, by="game", max_guesses=WORDLE_GUESSES)
        shares = zip(seen, no_yellow_shares(chunks).tolist(), strict=True)
        rounds[mode] = tuple(RealRound(people=people, model=model) for people, model in shares)
    return rounds


def no_yellow_shares(chunks: Iterator[Columns]) -> NDArray[np.float64]:
    """By round, among the wrong guesses of recorded games. A round with none gives NaN."""
    wrong = np.zeros(WORDLE_GUESSES)
    no_yellow = np.zeros(WORDLE_GUESSES)
    for games in chunks:
        wrong_guesses = games["turns"] - games["won"]
        is_wrong = np.arange(WORDLE_GUESSES) < wrong_guesses[:, None]
        tiles = colors(games["codes"], WORDLE_LENGTH)
        has_yellow = (tiles == LetterScore.YELLOW.value).any(axis=-1)
        wrong += is_wrong.sum(axis=0)
        no_yellow += (is_wrong & ~has_yellow).sum(axis=0)
    with np.errstate(invalid="ignore"):
        return no_yellow / wrong
