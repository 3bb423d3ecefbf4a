"""A row of the study: one pool or one player."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from wordlesim._simulation.results import intervals
from wordlesim._simulation.results.comparison import Comparison
from wordlesim._simulation.results.result import SimulationResult

Estimate: TypeAlias = tuple[float, float, float]  # a figure, and the ends of its 95% interval
LEVEL = 0.95


@dataclass(frozen=True, repr=False, kw_only=True)
class StudyRow:
    """One pool or one player of a `Study`.

    Attributes
    ----------
    draws : tuple of SimulationResult
        A random pool is drawn several times, and has a result for each draw. Any other row has
        one result.
    greenest : dict of str to float
        The first draw's five answers that are most often all green, with their rates. The rates
        come from games that had no part in choosing those answers.
    what_is_new : str or None
        What sets a player apart from the one before it.
    change : (float, float, float) or None
        A player's all-greens rate minus that of the player before it, followed by the ends of a
        95% confidence interval that is paired answer by answer.
    """

    draws: tuple[SimulationResult, ...]
    greenest: dict[str, float] = field(default_factory=dict)
    what_is_new: str | None = None
    change: Estimate | None = None

    @property
    def result(self) -> SimulationResult:
        """The simulation's result. If the pool is random, it is that of the first pool drawn."""
        return self.draws[0]

    def estimate(self, statistic: str = "all_greens_rate") -> Estimate:
        """A statistic's mean over all pools drawn, and the ends of its 95% confidence interval.

        The interval allows for the luck of both the draws and the games. `statistic` is as in
        `SimulationResult.interval`.
        """
        ends = np.array([result.interval(statistic) for result in self.draws])
        values = np.array([result.mean(statistic) for result in self.draws])
        mean = float(values.mean())
        count = len(self.draws)
        if count == 1:
            low, high = ends[0].tolist()
            return mean, low, high
        of_draws = intervals.student(LEVEL, count - 1) * values.std(ddof=1) / math.sqrt(count)
        of_games = np.linalg.norm(np.ptp(ends, axis=1) / 2) / count
        # Draws can agree by luck, so the margin is never less than that of the games alone.
        margin = float(max(of_draws, of_games))
        most = math.inf if statistic == "mean_guesses" else 1.0
        return mean, max(0.0, mean - margin), min(most, mean + margin)

    def __repr__(self) -> str:
        rate, low, high = self.estimate()
        return f"<StudyRow: {rate:.2%} all greens ({low:.2%} to {high:.2%})>"


def steps_of(comparison: Comparison, names: Sequence[str]) -> dict[str, StudyRow]:
    """The named players' rows, each with its change from the one before."""
    changes = {
        name: comparison.difference(name, before, "all_greens_rate")
        for before, name in pairwise(names)
    }
    return {name: StudyRow(draws=(comparison[name],), change=changes.get(name)) for name in names}
