"""Confidence intervals for a weighted average over answers, each played some number of times.

Every answer is played, so chance enters only within each answer's games: the sample is stratified.
An interval reaches as far as the greater of two margins. One is Student's, from the spread that was
seen. The other is for spread that was not seen, since a few games can agree by luck, and a few
heavy answers can decide the average.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount

_GRID = np.linspace(0, math.pi / 2, 1 << 15)
_MOST_FREEDOM = 1e4


class Sample(NamedTuple):
    """For each answer: its share of the average, its games, and their sum and sum of squares."""

    shares: NDArray[np.float64]
    games: NDArray[np.float64]
    sums: NDArray[np.float64]
    squares: NDArray[np.float64]

    def spread(self) -> NDArray[np.float64]:
        """Each answer's sum of squared deviations."""
        return np.maximum(self.squares - self.sums**2 / self.games, 0)

    def heaviest_game(self) -> float:
        return float(np.max(self.shares / self.games))


def check_level(level: float) -> None:
    if not 0 < check_amount("level", level) < 1:
        raise WordleSimError(f"level must be between 0 and 1, not {level}")


def paired(a: Sample, b: Sample) -> Sample:
    """The differences between two players' games on the same answers. Within an answer their
    spreads add, and what makes an answer hard for both drops out."""
    sums = a.sums - b.sums
    return a._replace(sums=sums, squares=a.spread() + b.spread() + sums**2 / a.games)


def standard_error(sample: Sample) -> float:
    if sample.games.sum() == 1:
        return math.inf
    variances = _variances(sample, np.maximum(sample.games - 1, 1))
    return math.sqrt((sample.shares**2 / sample.games * variances).sum())


def _variances(sample: Sample, divisors: NDArray[np.float64]) -> NDArray[np.float64]:
    """An answer with one game has no spread of its own, and takes that of all games."""
    total = sample.games.sum()
    overall = max(0, sample.squares.sum() - sample.sums.sum() ** 2 / total) / (total - 1)
    return np.where(sample.games == 1, overall, sample.spread() / divisors)


def margin_of_mean(sample: Sample, level: float, step: float = 1) -> float:
    """Unseen games would be about `step` away."""
    total = sample.games.sum()
    if total == 1:
        return math.inf
    single, others = sample.games == 1, np.maximum(sample.games - 1, 1)
    factors = sample.shares**2 / sample.games
    # Welch and Satterthwaite's degrees of freedom, as if all answers had one spread.
    squares = (factors**2 / others)[~single].sum() + factors[single].sum() ** 2 / (total - 1)
    seen = student(level, factors.sum() ** 2 / squares) * standard_error(sample)
    plain = (factors * _variances(sample, sample.games)).sum()
    return max(seen, _unseen(plain, 0.6 * step * sample.heaviest_game(), 0, normal(level)))


def for_rate(rate: float, sample: Sample, level: float) -> tuple[float, float]:
    """On one answer, this spans both Wilson's interval and the usual normal one."""
    pooled = max(rate * (1 - rate), 0)
    # With few games, an answer's own spread is made up to that of one more with the overall rate.
    within = (sample.spread() + pooled) / sample.games
    variance = math.fsum(sample.shares**2 / sample.games * np.minimum(within, 0.25))
    step, z = sample.heaviest_game(), normal(level)
    lumps = step * step / 2  # one or two games are too coarse for either
    below, above = (
        max(z * math.sqrt(variance), _unseen(variance, step * slope, step, z)) + lumps
        for slope in (2 * rate - 1, 1 - 2 * rate)
    )
    return max(0.0, rate - below), min(1.0, rate + above)


def _unseen(variance: float, slope: float, bend: float, z: float) -> float:
    """The margin m that is z deviations, where the variance would be greater by slope * m less
    bend * m * m if the truth were that far off."""
    a, b = 1 + z * z * bend, z * z * slope
    return (b + math.sqrt(b * b + 4 * a * z * z * variance)) / (2 * a)


def normal(level: float) -> float:
    from statistics import NormalDist

    return -NormalDist().inv_cdf((1 - level) / 2)


def student(level: float, freedom: float) -> float:
    """Student's two-sided t."""
    return _student(level, min(max(float(freedom), 1), _MOST_FREEDOM))


@lru_cache(maxsize=8)  # a sweep asks the same for each row
def _student(level: float, freedom: float) -> float:
    """With t = sqrt(freedom) * tan(x), x has a power of cos as density."""
    density = np.cos(_GRID) ** (freedom - 1)
    area = np.cumsum(np.append(0, density[1:] + density[:-1]))
    return math.sqrt(freedom) * math.tan(np.interp(level * area[-1], area, _GRID))
