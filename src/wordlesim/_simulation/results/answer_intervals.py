"""A confidence interval for each answer, from that answer's games."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._simulation.results.intervals import Range, Sample, Scale, normal, rounding, student

Floats: TypeAlias = NDArray[np.float64]
Ends: TypeAlias = tuple[Floats, Floats]

_UNSEEN_GUESSES = 2.5  # how far from the mean to expect the games that did not occur


def for_rates(sample: Sample, level: float) -> Ends:
    """Clopper and Pearson's interval, which holds for any rate and any number of games."""
    low = _least_rate(sample.sums, sample.games, level)
    high = 1 - _least_rate(sample.games - sample.sums, sample.games, level)
    return low, high


def _least_rate(counts: Floats, games: Floats, level: float) -> Floats:
    """The lower end is a quantile of Beta(a, b), and so of a ratio of two gamma variables.
    Paulson's approximation takes the cube root of each to be normal."""
    z = normal(level)
    a = np.maximum(counts, 1)
    b = games - a + 1
    variance_a = 1 / (9 * a)
    variance_b = 1 / (9 * b)
    mean_a = 1 - variance_a
    mean_b = 1 - variance_b
    excess = np.maximum(mean_a**2 - z * z * variance_a, 0)
    root = excess / (mean_a * mean_b + z * np.sqrt(excess * variance_b + mean_b**2 * variance_a))
    odds = a / b * root * root * root
    least = np.where(counts == games, ((1 - level) / 2) ** (1 / games), odds / (1 + odds))
    return np.where(counts == 0, 0.0, least)


def for_guesses(sample: Sample, scale: Scale, level: float) -> Ends:
    means = sample.sums / sample.games
    margins = _margins(sample, min(_UNSEEN_GUESSES, scale.limit - 1), level)
    low = np.maximum(means - margins, np.minimum(1, means))
    high = np.minimum(means + margins, np.maximum(scale.limit, means))
    return low, high


def for_integers(means: Floats, sample: Sample, seen: Range, level: float) -> Ends:
    """A game on any answer is taken to be able to have any value that the run has `seen`."""
    below, above = (_margins(sample, step, level) + rounding(means) for step in seen.steps(means))
    return means - below, means + above


def _margins(sample: Sample, step: float | Floats, level: float) -> Floats:
    """Student's margin, with room for an outcome about `step` away that did not occur."""
    games = sample.games
    freedoms = np.maximum(games - 1, 1)
    distinct, places = np.unique(freedoms, return_inverse=True)
    factors = np.array([student(level, freedom) for freedom in distinct.tolist()])[places]
    seen = factors * np.sqrt(sample.spread() / (games * freedoms))
    missed = -np.expm1(math.log((1 - level) / 2) / games)  # the greatest chance of such an outcome
    return np.where(games > 1, np.hypot(seen, step * missed), np.inf)
