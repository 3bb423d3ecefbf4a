"""Confidence intervals for a weighted average over answers, each played some number of times.

Every answer is played, so chance enters only within each answer's games: the sample is stratified.
An interval reaches as far as the greatest of some margins. One is Student's, from the spread that
was seen. The others are for spread that was not seen, since a few games can agree by luck, and a
few heavy answers can decide the average. Their constants are about the least that cover the exact
values of small games, which tests/simulation/test_intervals.py samples.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount
from wordlesim._base.interrupts import deferred_interrupt

_GRID = np.linspace(0, math.pi / 2, 1 << 15)
_MOST_FREEDOM = 1e4
_FEW_GAMES = 5  # with fewer than these deciding a mean, unseen games are taken to be farther off
_USUAL = 2.9  # guesses


class Sample(NamedTuple):
    """For each answer: its share of the average, its games, and their sum and sum of squares."""

    shares: NDArray[np.float64]
    games: NDArray[np.float64]
    sums: NDArray[np.float64]
    squares: NDArray[np.float64]

    def spread(self) -> NDArray[np.float64]:
        """Each answer's sum of squared deviations."""
        return np.maximum(self.squares - self.sums**2 / self.games, 0)


def check_level(level: float) -> None:
    if not 0 < check_amount("level", level) < 1:
        raise WordleSimError(f"level must be between 0 and 1, not {level}")


def paired(a: Sample, b: Sample) -> Sample:
    """The differences between two players' games on the same answers. Within an answer their
    spreads add, and what makes an answer hard for both drops out."""
    sums = a.sums - b.sums
    return a._replace(sums=sums, squares=a.spread() + b.spread() + sums**2 / a.games)


class Noise(NamedTuple):
    """All that a mean's margin needs from the games, at any level."""

    error: float  # the standard error
    freedom: float
    variance: float  # of the mean, with no correction for the number of games
    heaviest: float  # the greatest share that one game has in the mean
    heaviest_alike: float  # the same, among the answers whose games all agreed

    def margin(self, level: float, step: float, span: float) -> float:
        """Unseen games would be about `step` away, and `span` at the most."""
        # Student's t falls short on a few whole numbers.
        seen = student(level, self.freedom) * (1 + 0.1 / self.freedom) * self.error
        step *= max(1, _FEW_GAMES * self.heaviest)
        unseen = _unseen(self.variance, min(step, span) * self.heaviest, 0, normal(level))
        # Games that agree bound the chance of another outcome, but give no hint of its distance.
        return max(seen, unseen, self.missed(level) * min(3 * step, span))

    def missed(self, level: float) -> float:
        """The share of the mean that an outcome can have which games that agreed did not show."""
        return 1 - math.pow(1 - level, self.heaviest_alike)


def noise_of(sample: Sample) -> Noise:
    total = sample.games.sum()
    spread = sample.spread()
    if total == 1:
        return Noise(math.inf, 1.0, 0.0, 1.0, 1.0)
    per_game = sample.shares / sample.games
    several = sample.games > 1
    factors = sample.shares * per_game
    heaviest = float(per_game.max()), float(per_game[spread == 0].max(initial=0))
    # Answers with one game have no spread of their own. They are one group, with that of all games.
    group = factors[~several].sum()
    overall = 0.0
    if group:
        unweighted = (sample.squares.sum() - sample.sums.sum() ** 2 / total) / (total - 1)
        overall = max(unweighted, _weighted_variance(sample))
    factors = factors * several
    freedoms = np.maximum(sample.games - 1, 1)
    terms = factors * spread / freedoms
    variance = (terms * freedoms / (freedoms + 1)).sum() + group * overall

    def satterthwaite(own: NDArray[np.float64], pooled: float) -> float:
        """The degrees of freedom of a sum of variances."""
        if not (whole := own.sum() + pooled):
            return math.inf
        return float(
            1 / (((own / whole) ** 2 / freedoms).sum() + (pooled / whole) ** 2 / (total - 1))
        )

    # The first holds if all answers have one spread, which a few games cannot rule out.
    freedom = min(satterthwaite(factors, group), satterthwaite(terms, group * overall))
    return Noise(math.sqrt(terms.sum() + group * overall), freedom, float(variance), *heaviest)


def _weighted_variance(sample: Sample) -> float:
    """Of all games, where each answer counts as it does in the variance of the mean."""
    mean = (sample.shares * sample.sums / sample.games).sum()
    factors = sample.shares**2 / sample.games
    deviations = (sample.squares - 2 * mean * sample.sums) / sample.games + mean**2
    return max(0.0, float((factors * deviations).sum() / factors.sum()))


def for_rate(rate: float, sample: Sample, level: float) -> tuple[float, float]:
    """On one answer, this spans both Wilson's interval and the usual normal one."""
    pooled = max(rate * (1 - rate), _weighted_variance(sample))
    # With few games, an answer's own spread is made up to that of one more with the overall rate.
    within = (sample.spread() + pooled) / sample.games
    variance = math.fsum(sample.shares**2 / sample.games * np.minimum(within, 0.25))
    noise = noise_of(sample)
    z = normal(level)
    step = noise.heaviest
    least = max(z * math.sqrt(variance), noise.missed(level))
    lumps = 0.7 * step * step  # one or two games are too coarse for either
    below, above = (
        max(least, _unseen(variance, step * slope, step, z)) + lumps
        for slope in (2 * rate - 1, 1 - 2 * rate)
    )
    return max(0.0, rate - below), min(1.0, rate + above)


class Scale(NamedTuple):
    """What one game can count for: from 1 guess to `limit`, or `loss` if it is lost."""

    limit: float
    loss: float

    def steps(self, mean: float) -> tuple[float, float]:
        """How far below and above the mean to expect unseen games. The guesses of a long game
        have their tail below, and those of a short one above."""
        below = min(max(0.5, mean - _USUAL), 1.2)
        above = min(max(0.5, _USUAL - mean), 0.8)
        penalty = self.loss - self.limit if self.loss > self.limit else 0
        return max(below, penalty), max(above, penalty)

    def interval(self, mean: float, noise: Noise, level: float) -> tuple[float, float]:
        below, above = (noise.margin(level, step, self.loss - 1) for step in self.steps(mean))
        return max(mean - below, min(1.0, mean)), min(mean + above, max(self.loss, mean))


class Range(NamedTuple):
    """The least and the greatest value seen of an integer that has no known bounds."""

    least: int
    greatest: int

    def steps(self, mean: float | NDArray[np.float64]) -> tuple[Any, Any]:
        """How far below and above the mean to expect unseen games: as far as any that was seen.
        If all games agreed, then the size of their value is the only hint."""
        width = float(self.greatest - self.least)
        if not width:
            return (max(1.0, abs(float(self.least))),) * 2
        below = np.clip(mean - float(self.least), 0, width)
        return np.maximum(1, below), np.maximum(1, width - below)

    def interval(self, mean: float, noise: Noise, level: float) -> tuple[float, float]:
        below, above = (noise.margin(level, float(step), math.inf) for step in self.steps(mean))
        return float(mean - below - rounding(mean)), float(mean + above + rounding(mean))


def rounding(mean: float | NDArray[np.float64]) -> Any:
    """A bound on a mean's rounding error, which for huge values can exceed its margin."""
    return 4 * np.spacing(np.abs(mean))


def _unseen(variance: float, slope: float, bend: float, z: float) -> float:
    """The margin m that is z deviations, where the variance would be greater by slope * m less
    bend * m * m if the truth were that far off."""
    a = 1 + z * z * bend
    b = z * z * slope
    return (b + math.sqrt(b * b + 4 * a * z * z * variance)) / (2 * a)


@lru_cache(maxsize=8)
def normal(level: float) -> float:
    with deferred_interrupt():
        from statistics import NormalDist

    return -NormalDist().inv_cdf((1 - level) / 2)


def student(level: float, freedom: float) -> float:
    """Student's two-sided t."""
    return _student(level, float(f"{min(max(freedom, 1), _MOST_FREEDOM):.2g}"))


@lru_cache(maxsize=1024)  # a sweep's rows ask for much the same, once it is rounded
def _student(level: float, freedom: float) -> float:
    """With t = sqrt(freedom) * tan(x), x has a power of cos as density."""
    density = np.cos(_GRID) ** (freedom - 1)
    area = np.cumsum(np.append(0, density[1:] + density[:-1]))
    return math.sqrt(freedom) * math.tan(np.interp(level * area[-1], area, _GRID))
