"""The value of each guess on several boards.

Every answer takes one guess, so what counts is the guesses that win nothing. A board's *doubt* is
how far it is expected to be from a known answer. The best guess leaves the least doubt, less a
bonus for its chance of winning a board.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._solver.position import Position, Rows
from wordlesim.boards._clashes import price_clashes

_MOST_CANDIDATES = 256  # of more, an even sample stands for all
_KEPT_BYTES = 64 << 20
_UNIT = 1 << 12
# Tuned by simulation on Wordle's lists: the doubt in a part of n is log2(n) + _CHANCE * (1 - 1/n).
_CHANCE, _BONUS, _BONUS_PER_BOARD = 5.0, 5.0, 1.0


class Judge:
    """One thread's values of boards, of which it keeps the latest."""

    def __init__(self, position: Position) -> None:
        self.words, self._weights = position.words, position.weights
        self._table = _core.WordTable(position.words, position.symbols)
        sizes = np.arange(1, _MOST_CANDIDATES + 1)
        doubts = np.rint(_UNIT * (sizes * np.log2(sizes) + _CHANCE * (sizes - 1)))
        self._prices = np.diff(doubts, prepend=0).astype(np.uint32)
        self._doubts = lru_cache(1 + _KEPT_BYTES // (4 * len(self.words)))(self._work_out)

    def _work_out(self, board: bytes) -> NDArray[np.float32]:
        rows = np.frombuffer(board, np.uint32)
        rows = rows[:: -(-len(rows) // _MOST_CANDIDATES)]
        sums = price_clashes(self._table, self.words[rows], self._prices)
        return sums.astype(np.float32) / np.float32(_UNIT * len(rows))

    def costs(self, boards: Sequence[Rows]) -> NDArray[np.float32]:
        """For each guess, given the candidates of each unsolved board. Lower is better."""
        costs, bonus = (
            np.zeros(len(self.words), np.float32),
            _BONUS + _BONUS_PER_BOARD * len(boards),
        )
        for rows in boards:
            if len(rows) > 1:
                costs += self._doubts(rows.tobytes())
            weights = None if self._weights is None else self._weights[rows]
            is_weighted = weights is not None and weights.any()
            costs[rows] -= bonus * weights / weights.sum() if is_weighted else bonus / len(rows)  # type: ignore[operator, union-attr]
        return costs

    def choose(self, boards: Sequence[Rows]) -> int:
        """A known answer must be played some time, so it is played at once."""
        known = [rows.item(0) for rows in boards if len(rows) == 1]
        return known[0] if known else int(self.costs(boards).argmin())
