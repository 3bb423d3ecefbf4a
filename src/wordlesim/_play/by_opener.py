"""Drawing each game's opener in such a way that an opener's games can be listed.

A run's games are cut into strips of equal length. Each strip has a random place on a circle, and
each offset within a strip has a random shift. A game stands at its strip's place plus its offset's
shift, and each opener owns an arc in proportion to its weight. Two games differ in their strip or
their offset, so they are independent: means and variances are those of games that draw their own
openers. A *cell* is one opener's games at one offset. With the strips sorted by place those are a
range of strips, so nothing is kept for each game.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_CIRCLE = 1 << 63
_STRIPS_AN_OPENER = 16
_MOST_STRIPS = 1 << 20
_STRIP = np.dtype([("place", "u8"), ("first_game", "i8"), ("first_row", "u4"), ("last_row", "u4")])


def strips_for(openers: int) -> int:
    """A power of two."""
    exponent = (_STRIPS_AN_OPENER * openers).bit_length() - 1
    return min(1 << exponent, _MOST_STRIPS)


class Strips:
    """`ends` has the number after each answer's last game, and `weights` are the openers'."""

    def __init__(
        self, count: int, ends: NDArray[np.int64], key: int, weights: NDArray[np.float64]
    ) -> None:
        self.ends = ends
        self.key = key
        self.count = count
        self.length = -(-ends.item(-1) // self.count)
        running = np.cumsum(np.append(0, weights))
        self._shares = running / running[-1]
        self.bounds = (self._shares * float(_CIRCLE)).astype(np.uint64)  # of the arcs

    def cells(self, games: int, start: int) -> Iterator[range]:
        """Ranges of about so many games. Cells are numbered opener by opener."""
        starts = np.arange(len(self._shares), dtype=float) * self.length
        step = games / (self.count * self.length)
        last = (len(starts) - 1) * self.length
        while start < last:
            share = np.interp(start, starts, self._shares) + step
            stop = last if share >= 1 else int(np.interp(share, self._shares, starts))
            stop = max(stop, start + 1)
            yield range(start, stop)
            start = stop

    @cached_property
    def by_place(self) -> NDArray[np.void]:
        rng = np.random.default_rng(self.key)
        strips = np.empty(self.count, _STRIP)
        strips["place"] = np.sort(rng.integers(_CIRCLE, size=self.count, dtype=np.uint64))
        firsts = np.arange(self.count) * self.length
        order = rng.permutation(self.count)
        strips["first_game"] = firsts[order]
        strips["first_row"] = self.ends[:-1].searchsorted(firsts, "right")[order]
        strips["last_row"] = self.ends[:-1].searchsorted(firsts + self.length - 1, "right")[order]
        return strips

    @cached_property
    def guide(self) -> NDArray[np.uint32]:
        """The first strip in each of `count` equal arcs, or after it."""
        starts = np.arange(self.count, dtype=np.uint64) * np.uint64(_CIRCLE // self.count)
        return self.by_place["place"].searchsorted(starts).astype(np.uint32)
