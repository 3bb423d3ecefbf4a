"""The figures that every result of many games has."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.display import html_summary
from wordlesim._base.errors import check_choice
from wordlesim._play.totals import Totals
from wordlesim._simulation.results import intervals


class Sums(NamedTuple):
    """For each answer: its weight, its games, and their sum and sum of squares of one figure."""

    weights: NDArray[np.float64] | None
    attempts: int | NDArray[np.int64]
    sums: NDArray[Any]
    squares: NDArray[Any]
    origin: int = 0  # that a sample measures from, so that large values keep their spread as floats

    def mean(self) -> float:
        weights, attempts, sums, *_ = self
        if weights is None and isinstance(attempts, int):
            return float(sums.sum(keepdims=True).item() / (attempts * len(sums)))
        scaled = np.ones(len(sums)) if weights is None else weights / weights.max()
        return math.fsum((scaled * (sums / attempts)).tolist()) / math.fsum(scaled.tolist())

    def sample(self) -> intervals.Sample:
        weights = np.ones(len(self.sums)) if self.weights is None else self.weights
        total = len(weights) if self.weights is None else math.fsum(weights.tolist())
        games = np.full(len(weights), self.attempts, float)
        sums = self.sums
        squares = self.squares
        if self.origin:
            sums = self.sums - games.astype(np.int64).astype(object) * self.origin
            squares = squares - (self.sums + sums) * self.origin
        return intervals.Sample(weights / total, games, sums.astype(float), squares.astype(float))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(ABC):
    """The base of SimulationResult and BoardsResult."""

    _statistics: ClassVar[tuple[str, ...]] = "mean_guesses", "loss_rate"

    histogram: NDArray[np.int64]
    max_guesses: int | None
    rows_played: int
    _exact: bool = field(repr=False)  # the player leaves nothing to chance

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @abstractmethod
    def _sums(self, statistic: str) -> Sums: ...

    def _own(self) -> Mapping[str, Totals]:
        """The statistics of the user's own."""
        return {}

    def _checked(self, statistic: str) -> str:
        return check_choice("statistic", statistic, (*self._statistics, *self._own()))

    @property
    def games(self) -> int:
        """The number of games played."""
        return int(self.histogram.sum())

    @property
    def mean_guesses(self) -> float:
        """The mean number of guesses that the player made per game."""
        return self._sums("mean_guesses").mean()

    @property
    def loss_rate(self) -> float:
        """The share of games lost."""
        return self._sums("loss_rate").mean()

    def interval(self, statistic: str = "mean_guesses", level: float = 0.95) -> tuple[float, float]:
        """A confidence interval for a statistic's mean. Its ends are equal if the mean is exact.

        `statistic` is "mean_guesses", "loss_rate" or, on one board, "all_greens_rate" or the name
        of one of the run's `statistics`. `level` is the share of such intervals that hold the true
        value.
        """
        sums = self._sums(self._checked(statistic))
        intervals.check_level(level)
        value = sums.mean()
        if self._is_exact(statistic):
            return value, value
        totals = self._own().get(statistic)
        if totals is not None and not totals.is_bool:
            noise = intervals.noise_of(sums.sample())
            return range_of(totals).interval(value, noise, level)
        if statistic != "mean_guesses":
            return intervals.for_rate(value, sums.sample(), level)
        return scale_of(self).interval(value, intervals.noise_of(sums.sample()), level)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        names = (each.name for each in fields(self) if each.compare)
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)

    def _is_exact(self, statistic: str) -> bool:
        """Whether chance has no part in it. Without a limit, no game is lost."""
        return self._exact or (statistic == "loss_rate" and self.max_guesses is None)

    def _is_rate(self, statistic: str) -> bool:
        totals = self._own().get(statistic)
        return statistic.endswith("_rate") if totals is None else totals.is_bool

    def _html(self, title: str) -> str:
        figures = {}
        for name in (*self._statistics, *self._own()):
            if name == "loss_rate" and self.max_guesses is None:
                continue
            form = ".2%" if self._is_rate(name) else ".4f"
            mean = self._sums(name).mean()
            value, low, high = (format(x, form) for x in (mean, *self.interval(name)))
            figures[name] = value if low == high else f"{value} (95% interval {low} to {high})"
        return html_summary(title, figures, self.histogram.tolist(), "games")


def range_of(totals: Totals) -> intervals.Range:
    return intervals.Range(totals.least, totals.greatest)


def scale_of(result: Result, loss_cost: float | None = None) -> intervals.Scale:
    limit = result.max_guesses or math.inf
    return intervals.Scale(limit - result.rows_played, (loss_cost or limit) - result.rows_played)
