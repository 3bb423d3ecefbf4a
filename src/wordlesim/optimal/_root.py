"""The position at the top of a search, made ready for it. Proofs and advice both start here."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Runner, StopFlag
from wordlesim._native.cache import Cache
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.ranking import Ranker
from wordlesim._words.encoding import Letters
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._collisions import Collisions
from wordlesim.optimal._families import families_for
from wordlesim.optimal._losses import LossSearch
from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._prices import Prices
from wordlesim.optimal._safest import SafestSearch
from wordlesim.optimal._search import UNSOLVABLE, Search
from wordlesim.optimal._views import Views

NO_WORK_LIMIT = 1 << 62
_LEAST_MATRIX_BYTES = 64 << 20


class Limits(NamedTuple):
    """When a search must stop."""

    stop: StopFlag
    deadline: float = math.inf  # by time.time()
    work: int = NO_WORK_LIMIT  # from now on, as the search counts it


class MoveOrder(NamedTuple):
    """The legal guesses, most parts first, and by row of the guess list a lower bound for each."""

    order: Rows
    lower_bounds: NDArray[np.int64]


def order_moves(position: Position, scores: int, runner: Runner) -> MoveOrder:
    """Where that would take more than so many scores, a sample of the candidates sets the order."""
    position = replace(position, weights=None)  # every candidate counts here
    rows = position.in_tie_order()
    size = len(position.candidates)
    step = -(-size // max(16, scores // len(rows)))
    ranker = Ranker(position, "most-parts", position.candidates[::step])
    parts = -ranker.costs(position.words[rows], len(rows), runner)
    most_parts = parts if step == 1 else min(size, 3 ** position.words.shape[1])
    lower_bounds = np.zeros(len(position.words), np.int64)
    lower_bounds[rows] = 3 * size - most_parts
    lower_bounds[position.candidates] -= 1
    return MoveOrder(rows[np.argsort(-parts, kind="stable")], lower_bounds)


@dataclass
class Root(DropsCaches):
    """The search's words are the candidates, heaviest first, and then the other legal guesses."""

    rows: Rows  # of the guess list, for each of those words
    words: Letters
    size: int
    symbols: int
    mode: str
    prices: Prices

    @classmethod
    def of(cls, position: Position, prices: Prices, order: Rows) -> Self:
        """Good guesses should come early in `order`, so that scans end soon."""
        others = order[~np.isin(order, position.candidates, kind="table")]
        rows = np.concatenate([prices.heaviest_first(position.candidates), others])
        size, words = len(position.candidates), position.words.take(rows, axis=0)
        return cls(rows, words, size, position.symbols, position.mode, prices)

    @cached_property
    def places(self) -> Rows:
        """Among the search's words, for each row of the guess list."""
        places = np.zeros(len(self.prices.weights), np.uint32)
        places[self.rows] = np.arange(len(self.rows))
        return places

    def new_search(self, mode: str, breadth: int, cache_bytes: int, shares: int = 1) -> Search:
        """For one thread. Its cache gets one of so many shares of the memory."""
        matrix_bytes, prices = max(_LEAST_MATRIX_BYTES, cache_bytes), self.prices
        views = Views(self.words, self.size, self.symbols, mode, breadth > 0, matrix_bytes)
        bounds, cache = Bounds(views), Cache(cache_bytes // shares)
        collisions = Collisions(bounds, prices.weights[self.rows[: self.size]])
        must_win = prices.is_safest or prices.loss == UNSOLVABLE
        families = families_for(self.words, self.size, prices.left) if must_win else None
        needs_losses = prices.is_safest or not (families is None or breadth)
        losses = LossSearch(collisions, cache) if needs_losses else None
        if prices.weighted or not must_win:
            return PricedSearch(
                collisions, cache, prices.left, breadth, families, losses, prices.step, prices.loss
            )
        plain = Search(bounds, cache, prices.left, breadth, families, losses)
        return SafestSearch(plain, collisions, prices.loss) if prices.is_safest else plain
