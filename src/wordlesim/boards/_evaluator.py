"""The value of each guess on several boards.

Every answer takes one guess, so what counts is the guesses that win nothing. A board's *cost* is a
heuristic for
how far it is expected to be from a known answer. The best guess leaves the least cost, less a
bonus for its chance of winning a board.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._solver.position import Position, Rows
from wordlesim.boards._collisions import price_collisions
from wordlesim.boards._lookahead import MOST_CANDIDATES, wasted_guesses

_MOST_CANDIDATES = 256  # of more, an even sample stands for all
_KEPT_BYTES = 64 << 20
_SHORTLIST, _MOST_OUTCOMES = 16, 30_000
_NEGLIGIBLE = 1e-30
_UNIT = 1 << 12
# Tuned by simulation on Wordle's lists: the cost of a part of n is log2(n) + _CHANCE * (1 - 1/n).
_CHANCE, _BONUS, _BONUS_PER_BOARD = 5.0, 1.0, 3.5


class Evaluator:
    """One thread's values of boards, of which it keeps the latest."""

    def __init__(self, position: Position) -> None:
        self.words, self._weights = position.words, position.weights
        self._table = _core.WordTable(position.words, position.symbols)
        sizes = np.arange(1, _MOST_CANDIDATES + 1)
        part_costs = np.rint(_UNIT * (sizes * np.log2(sizes) + _CHANCE * (sizes - 1)))
        self._prices = np.diff(part_costs, prepend=0).astype(np.uint32)
        self._board_costs = lru_cache(1 + _KEPT_BYTES // (4 * len(self.words)))(self._work_out)

    def _work_out(self, board: bytes) -> NDArray[np.float32]:
        rows = np.frombuffer(board, np.uint32)
        rows = rows[:: -(-len(rows) // _MOST_CANDIDATES)]
        sums = price_collisions(self._table, self.words[rows], self._prices)
        return sums.astype(np.float32) / np.float32(_UNIT * len(rows))

    def costs(self, boards: Sequence[Rows]) -> NDArray[np.float32]:
        """For each guess, given the candidates of each unsolved board. Lower is better."""
        costs = np.zeros(len(self.words), np.float32)
        for rows in boards:
            if len(rows) > 1:
                costs += self._board_costs(rows.tobytes())
            costs[rows] -= (_BONUS + _BONUS_PER_BOARD * len(boards)) * self._chances(rows)
        return costs

    def best(
        self, boards: Sequence[Rows], top: int, barred: Rows | None = None
    ) -> dict[int, float]:
        """The first guesses, with their costs. Known answers lead, as each must be played some
        time. Near the end, the cheapest guesses are played out, and cost the guesses they waste."""
        costs, sizes = self.costs(boards), [len(rows) for rows in boards]
        known = [rows.item(0) for rows in boards if len(rows) == 1]
        count = min(len(costs), max(top, _SHORTLIST))
        if barred is not None:
            costs[barred], count = np.inf, min(count, len(costs) - len(barred))
        rows = np.flatnonzero(costs <= np.partition(costs, count - 1)[count - 1])
        rows = rows[np.argsort(costs[rows], kind="stable")[:count]]
        if not known and sum(sizes) <= MOST_CANDIDATES and math.prod(sizes) <= _MOST_OUTCOMES:
            words = self.words[rows], self.words[np.concatenate(boards)]
            chances = np.concatenate([self._chances(board) for board in boards]).clip(_NEGLIGIBLE)
            if (wastes := wasted_guesses(*words, chances, sizes)) is not None:
                costs[rows] = wastes
                rows = rows[np.argsort(costs[rows], kind="stable")]
        return {row: costs.item(row) for row in [*dict.fromkeys(known + rows.tolist())][:top]}

    def choose(self, boards: Sequence[Rows]) -> int:
        known = [rows.item(0) for rows in boards if len(rows) == 1]
        return next(iter(known or self.best(boards, 1)))

    def _chances(self, board: Rows) -> NDArray[np.float64]:
        weights = None if self._weights is None else self._weights[board]
        if weights is None or not weights.any():
            return np.full(len(board), 1 / len(board))
        return weights / math.fsum(weights)
