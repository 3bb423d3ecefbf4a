"""Whether two runs can, on the answers that they share, have come from one player."""

import math

import numpy as np
from numpy.typing import NDArray

from wordlesim._simulation.results.intervals import Sample

_SURPRISE = 16.0  # one player's runs pass for two players' less often than about exp(-16)


def log_choices(rows: NDArray[np.intp], answers: int) -> float:
    """The logarithm of the number of ways to choose rows like these from a run's answers.

    Answers that were chosen for looking hard were partly unlucky, so they look easier when they
    are played again. A bound on chance must therefore hold for every choice that could have been
    made. Slices of a list are far fewer than its subsets.
    """
    chosen = len(rows)
    subsets = math.lgamma(answers + 1) - math.lgamma(chosen + 1) - math.lgamma(answers - chosen + 1)
    slices = 1 + int(np.count_nonzero(np.diff(np.sort(rows), 2)))
    return min(subsets, 2 * slices * math.log(answers))


def disagree(
    a: Sample, b: Sample, span: float, is_exact: bool, answers: int, choices: float
) -> bool:
    """Whether one figure differs by far more than chance, on one answer or over all of them.

    If one player made both, then an answer's games are split between them at random. Bernstein's
    inequality bounds how far that takes a's sum from its share of the total, and unlike the normal
    approximation it holds for rare events. Two games differ by `span` at the most. The samples
    were chosen from so many `answers`, and `choices` is the `log_choices` of that.
    """
    games = a.games + b.games
    pooled = Sample(a.shares, games, a.sums + b.sums, a.squares + b.squares)
    deviations = a.sums - a.games * (pooled.sums / games)
    if is_exact:
        return not np.allclose(a.sums / a.games, b.sums / b.games, rtol=1e-12, atol=0)
    spread = pooled.spread()
    variances = a.games * b.games / (games * (games - 1)) * spread
    steps = np.minimum(span, np.sqrt(2 * spread)) * np.maximum(a.games, b.games) / games
    on_one = _surprise(deviations, variances, steps).max() - math.log(answers)
    on_all = _surprise(deviations.sum(), variances.sum(), steps.max()) - choices
    return bool(max(on_one, on_all) > _SURPRISE)


def _surprise(
    deviation: NDArray[np.float64], variance: NDArray[np.float64], step: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The negative logarithm of the bound, or 0 where all games agree."""
    scale = 2 * (variance + step * np.abs(deviation) / 3)
    return np.asarray(deviation**2 / np.where(variance > 0, scale, np.inf))
