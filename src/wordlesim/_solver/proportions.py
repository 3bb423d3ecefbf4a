"""The whole-number proportions of weights, which are the same however the weights were scaled.

In floats, 0.1 + 0.2 is not 0.3. Read as 1, 2 and 3, these weights tie where they should.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._words.pool import Weights

TOLERANCE = 2.0**-49  # relative; what a few roundings of each weight can do to a ratio
_UNIT_BITS = 30  # that are kept of a level's unit, so that scaling does not reach them
_MOST_RANKED = 1 << 40  # the largest whole weight in a ranking
_RANKED_GAP = 1 << 20
_DECIMALS = 11  # after the first digit of the greatest weight, that a decimal unit holds


class Level(NamedTuple):
    """Some of the weights, as whole multiples of one unit."""

    unit: Fraction  # in units of the heaviest level
    multiples: NDArray[np.int64]  # for each weight, and 0 for those of other levels


def whole_ratios(weights: Weights, most: int) -> NDArray[np.int64] | None:
    """The least whole numbers in the same proportions, or None if one would be over `most`."""
    if weights.max() < 2**53 and (weights == np.rint(weights)).all():
        whole = weights.astype(np.int64)
        whole //= np.gcd.reduce(whole)
        if whole.max() <= most:
            return whole
    ratios = weights / weights.max()
    if ratios[weights > 0].min() * most < 1:
        return None
    denominator = 1
    while denominator <= most:
        scaled = ratios * denominator
        misfits = scaled[np.abs(scaled - np.rint(scaled)) > TOLERANCE * scaled]
        if not len(misfits):
            return np.array(np.rint(scaled), np.int64)
        denominator *= _least_denominator(misfits.max())
    return None


def levels_of(weights: Weights, gap: int, most: int) -> list[Level] | None:
    """Weights of very different sizes, in levels from the heaviest down.

    A level's unit is over `gap` times the sum of all lighter weights, and no multiple is over
    `most`. The result is None if there are no such levels.
    """
    rising = np.sort(weights[weights > 0])
    lighter = np.append(0, np.cumsum(rising[:-1]))
    levels: list[Level] = []
    ceiling = math.inf
    first_unit = None
    for place in np.flatnonzero(rising / gap > lighter)[::-1]:
        members = np.where((rising[place] <= weights) & (weights < ceiling), weights, 0)
        multiples = whole_ratios(members, most)
        if multiples is None:
            return None
        unit = Fraction(members.max()) / int(multiples.max())
        if float(unit) / (gap + 1) > lighter[place] or not place:
            first_unit = first_unit or unit
            levels.append(Level(_shortened(unit / first_unit), multiples))
            ceiling = rising[place]
    return levels or None


def for_ranking(weights: Weights) -> Weights:
    """In whole proportions where they have any, and otherwise in a decimal unit."""
    if (whole := whole_ratios(weights, _MOST_RANKED)) is not None:
        return whole.astype(np.float64)
    levels = levels_of(weights, _RANKED_GAP, _MOST_RANKED)
    if levels is None or float(levels[-1].unit) < np.finfo(np.float64).tiny:
        return _in_decimal_unit(weights)
    ranked = np.zeros(len(weights))
    for unit, multiples in levels:
        ranked += float(unit) * multiples
    return ranked


def _in_decimal_unit(weights: Weights) -> Weights:
    """Scaled by a power of ten, so that those of few digits are whole and add up exactly."""
    leading_place = 10.0 ** math.floor(math.log10(weights.max()))
    scaled = weights / leading_place * 10.0**_DECIMALS
    if scaled[weights > 0].min() < 10.0**_DECIMALS * np.finfo(np.float64).tiny:
        return weights  # the division has lost the lightest
    whole = np.rint(scaled)
    return np.where(np.abs(scaled - whole) <= TOLERANCE * scaled, whole, scaled)


def _least_denominator(number: float) -> int:
    """Of the first convergent of its continued fraction that is within the tolerance, but not 1."""
    exact = Fraction(number)
    rest = exact % 1
    previous = 0
    denominator = 1
    while rest:
        term, rest = divmod(1 / rest, 1)
        previous, denominator = denominator, term * denominator + previous
        multiple = exact * denominator
        if denominator > 1 and abs(multiple - round(multiple)) <= TOLERANCE * multiple:
            break
    return denominator


def _shortened(number: Fraction) -> Fraction:
    """Rounded to its leading bits."""
    exponent = math.ceil(math.log2(number.numerator) - math.log2(number.denominator))
    step = Fraction(2) ** (exponent - _UNIT_BITS)
    return round(number / step) * step
