"""Shares as arrays of codes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordlesim.shares._grids import MOST_ROWS, Share
from wordlesim.shares._play import BREAKS_HARD_MODE
from wordlesim.shares._steps import START, Array


class Grids(NamedTuple):
    """By share and turn, with equal beginnings together. Past a grid's end, its code is -1."""

    codes: Array
    before: Array
    hard: Array
    reached: Array  # the earlier shares with the same rows before this one
    matched: Array  # those of them with this row too

    @classmethod
    def of(cls, shares: Sequence[Share]) -> "Grids":
        codes = codes_of(shares)
        hard = np.array([share.hard for share in shares], np.intp)
        # Hard mode gives such a step no chance at all, so the grid's star cannot be true.
        is_broken = BREAKS_HARD_MODE[codes[:, :-1], codes[:, 1:]] & (codes[:, 1:] >= 0)
        hard[is_broken.any(axis=1)] = 0
        order = np.lexsort([hard, *codes.T[::-1]])
        codes, places = codes[order], np.arange(len(codes))[:, None]
        is_new = np.logical_or.accumulate(np.diff(codes, axis=0, prepend=-2) != 0, axis=1)
        matched = places - np.maximum.accumulate(places * is_new, axis=0)
        before = np.column_stack([np.full(len(codes), START), codes[:, :-1]])
        return cls(codes, before, hard[order, None], np.hstack([places, matched[:, :-1]]), matched)

    @property
    def earlier(self) -> Array:
        """The row before the row before."""
        return np.column_stack([np.full(len(self.codes), START), self.before[:, :-1]])


def spread(size: int, count: int) -> Array:
    """A fixed sample of places. An even stride could fall in step with the order of an export."""
    return np.sort(np.random.default_rng(0).choice(size, min(size, count), replace=False))


def codes_of(shares: Sequence[Share]) -> Array:
    """A row of codes for each share, padded with -1."""
    sizes = np.array([len(share.rows) for share in shares], np.intp)
    codes = np.full((len(shares), sizes.max(initial=MOST_ROWS)), -1)
    codes[np.arange(codes.shape[1]) < sizes[:, None]] = [
        row.code for share in shares for row in share.rows
    ]
    return codes
