"""The answers' weights as the whole numbers that the search adds up."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._solver.proportions import TOLERANCE, Level, levels_of, whole_ratios
from wordlesim._words.pool import Weights

_MOST_SETS = 1 << 16  # of answers, whose order is checked after rounding
_MOST_RETRIED = 1 << 11  # sets of answers, up to which a rounding that disorders them is redone
_ROUNDINGS = 64  # that are tried, each at a scale of its own


class Rounding(NamedTuple):
    """The distinct weights, rising, with the whole number for each and the answers that have it."""

    weights: Weights
    values: NDArray[np.int64]
    counts: NDArray[np.intp]

    def keeps_order(self, low: int, high: int) -> bool:
        """Whether the sets of answers whose values sum to within this range compare, and tie, as
        their true weights do. It is False where they are too many to check."""
        sums = np.zeros(1, np.int64)
        true_sums = np.zeros(1)
        lighter = int(self.values @ self.counts)
        for i in reversed(range(len(self.values))):
            # Extend each set by every number of these answers that can still end in the range.
            value = self.values.item(i)
            lighter -= value * self.counts.item(i)
            fewest = np.maximum(0, -((sums + lighter - low) // value))
            most = np.minimum(self.counts[i], (high - sums) // value)
            choices = np.maximum(0, most - fewest + 1)
            if choices.sum() > _MOST_SETS:
                return False
            sets = np.repeat(np.arange(len(sums)), choices)
            taken = fewest[sets] + np.arange(len(sets)) - (np.cumsum(choices) - choices)[sets]
            sums = sums[sets] + taken * value
            true_sums = true_sums[sets] + taken * self.weights[i]
        order = np.argsort(true_sums)
        rises = np.diff(true_sums[order]) > TOLERANCE * true_sums[order[1:]]
        return bool((np.sign(np.diff(sums[order])) == rises).all())


class WholeWeights(NamedTuple):
    """Whole numbers that stand for weights."""

    values: NDArray[np.int64]
    # For each level of the weights, heaviest first: its unit in `values`, and its true unit.
    units: tuple[tuple[int, Fraction], ...] = ((1, Fraction(1)),)
    rounding: Rounding | None = None  # if it may have changed how two sets of answers compare

    def keeps_order_near(self, total: int) -> bool:
        """Whether a set of answers with this sum compares with all others as its true weight does.

        Each value is off by at most 1, so only a set whose sum is near can change places with it.
        """
        if self.rounding is None:
            return True
        error = 2 * int(self.rounding.counts.sum())
        return self.rounding.keeps_order(total - error, total + error)

    def true_total(self, total: int) -> Fraction:
        """A sum of multiples of the values, as the same sum of the true weights."""
        found = Fraction(0)
        for unit, true_unit in self.units:
            count, total = divmod(total, unit)
            found += count * true_unit
        return found


def whole_weights(weights: Weights, bits: int, most_cost: int) -> WholeWeights:
    """With a sum below 2**bits, and exact where that can be. Only a weight of zero becomes 0.

    `most_cost` is the most that any total multiplies one weight by.
    """
    limit = 1 << bits
    whole = whole_ratios(weights, limit)
    if whole is not None and whole.sum() < limit:
        return WholeWeights(whole)
    levels = levels_of(weights, most_cost, limit)
    return (levels and _closer_together(levels, most_cost, limit)) or _rounded(weights, limit)


def weights_of_release_0_3(weights: Weights, bits: int) -> WholeWeights:
    """As the checkpoints of release 0.3 count them: scaled by a power of two, and rounded."""
    scaled = np.ldexp(weights, bits - math.frexp(math.fsum(weights))[1])
    return WholeWeights(np.maximum(np.rint(scaled), weights > 0).astype(np.int64))


def _closer_together(levels: list[Level], most_cost: int, limit: int) -> WholeWeights | None:
    """Each level's unit shrinks until it just exceeds all that the lighter levels can cost.

    Totals then compare as before, level by level, and division recovers each level's share.
    """
    values = np.zeros_like(levels[0].multiples)
    units = []
    for true_unit, multiples in reversed(levels):
        lighter = int(values.sum())
        unit = most_cost * lighter + 1
        if lighter + unit * int(multiples.sum()) >= limit:
            return None
        values += unit * multiples
        units.append((unit, true_unit))
    return WholeWeights(values, tuple(reversed(units)))


def _rounded(weights: Weights, limit: int) -> WholeWeights:
    """At a scale that keeps the order of all sets of answers, if one is found."""
    distinct, counts = np.unique(weights[weights > 0], return_counts=True)
    total = math.fsum(weights)

    def rounding(some: Weights, attempt: int) -> NDArray[np.int64]:
        scale = (limit - len(weights)) / (1 + math.sqrt(attempt) / _ROUNDINGS)
        return np.maximum(np.rint(some / total * scale), some > 0).astype(np.int64)

    if np.log2(counts + 1).sum() <= math.log2(_MOST_RETRIED):
        for attempt in range(_ROUNDINGS):
            if Rounding(distinct, rounding(distinct, attempt), counts).keeps_order(0, limit):
                return WholeWeights(rounding(weights, attempt))
    doubtful = Rounding(distinct, rounding(distinct, 0), counts)
    return WholeWeights(rounding(weights, 0), rounding=doubtful)
