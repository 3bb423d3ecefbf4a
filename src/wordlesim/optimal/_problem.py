"""A position made ready for the search, and the task of searching some of its openers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Runner, StopFlag, Stopped, take_idle
from wordlesim._native.cache import Cache
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.ranking import Ranker
from wordlesim._solver.state import RowPath
from wordlesim._words.encoding import Letters
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._families import families_for
from wordlesim.optimal._losses import LossSearch
from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._prices import Prices
from wordlesim.optimal._search import UNSOLVABLE, Search
from wordlesim.optimal._views import Views

NO_LIMIT = 1 << 24  # guesses left; more than any pool has words
_ORDERING_SCORES = 1 << 29  # the work of ordering the openers
_ORDERING_SECONDS = 5  # the least time limit that affords it
_RELAXED_SIZE = 200  # the most candidates for which normal mode is tried first
_LEAST_MATRIX_BYTES = 64 << 20


class Best(NamedTuple):
    """Openers compete on their total, and then on their row in the guess list."""

    total: int
    opener: int

    def limit_for(self, opener: int) -> int:
        return min(self.total + (opener < self.opener), UNSOLVABLE)


NO_BEST = Best(UNSOLVABLE, -1)


class Task(NamedTuple):
    openers: list[int]
    best: Best | None  # the one to beat, with a tree for any that does; None for bare exact totals
    deadline: float
    shard: tuple[int, int] = (0, 1)  # which of how many equal shards of the opener's parts


class Outcome(NamedTuple):
    opener: int
    total: int
    exact: bool  # else the total is a lower bound
    paths: list[RowPath] | None = None


class MoveOrder(NamedTuple):
    """The legal openers, most parts first, and by row of the guess list a lower bound for each."""

    order: Rows
    lower_bounds: NDArray[np.int64]


def order_moves(position: Position, runner: Runner, seconds: float) -> MoveOrder:
    """Where scoring every candidate would take too much of the time, a sample sets the order."""
    rows, size = position.in_tie_order(), len(position.candidates)
    scores = int(_ORDERING_SCORES * min(1, seconds / _ORDERING_SECONDS))
    step = -(-size // max(16, scores // len(rows)))
    ranker = Ranker(position, "most-parts", position.candidates[::step])
    parts = -ranker.costs(position.words[rows], len(rows), Runner(runner.workers))
    most_parts = parts if step == 1 else min(size, 3 ** position.words.shape[1])
    lower_bounds = np.zeros(len(position.words), np.int64)
    lower_bounds[rows] = 3 * size - most_parts
    lower_bounds[position.candidates] -= 1
    return MoveOrder(rows[np.argsort(-parts, kind="stable")], lower_bounds)


@dataclass
class Problem(DropsCaches):
    """What a task needs. Guesses are rows of the game's guess list, outside the compiled search."""

    rows: Rows  # of the search's words: the candidates, then the other guesses in move order
    words: Letters
    size: int
    symbols: int
    mode: str
    breadth: int
    cache_bytes: int
    prices: Prices
    then: tuple[int, ...] = ()  # the fixed openers after the first

    @classmethod
    def of(
        cls, position: Position, order: Rows, prices: Prices, breadth: int, cache_bytes: int
    ) -> "Problem":
        # Good guesses come early, so that scans end soon, and bad ones fill whole vectors.
        others = order[~np.isin(order, position.candidates, kind="table")]
        by_weight = np.argsort(-prices.weights[position.candidates], kind="stable")
        heaviest_first = position.candidates[by_weight]
        rows = np.concatenate([heaviest_first, others])
        size, words = len(position.candidates), position.words[rows]
        return cls(rows, words, size, position.symbols, position.mode, breadth, cache_bytes, prices)

    def run(self, task: Task, stop: StopFlag) -> list[Outcome]:
        """The outcome of each opener, as far as the time allowed."""
        best, outcomes = task.best, []
        for opener in task.openers:
            limit = UNSOLVABLE if best is None else best.limit_for(opener)
            for mode in self._modes if limit < UNSOLVABLE else [self.mode]:
                outcome = self._play(mode, opener, limit, task, stop)
                if outcome.total >= limit:
                    break
            outcomes.append(outcome)
            if outcome.paths:
                best = Best(outcome.total, opener)
            elif outcome.total < limit and not outcome.exact:
                break
        return outcomes

    @property
    def _modes(self) -> tuple[str, ...]:
        """The modes in which to try an opener that has a total to beat.

        One that fails in normal mode fails in any. That is worth trying first where the guesses
        far outnumber the candidates, as normal mode drops most of them as dominated.
        """
        is_trap = self.size <= _RELAXED_SIZE and 4 * self.size < len(self.rows)
        if is_trap and self.mode != "normal" and not self.breadth:
            return "normal", self.mode
        return (self.mode,)

    def _play(self, mode: str, opener: int, limit: int, task: Task, stop: StopFlag) -> Outcome:
        idle = self._idle.setdefault(mode, [])
        search = take_idle(idle, lambda: self.new_search(mode))
        guess, paths = tuple(int((self.rows == row).argmax()) for row in (opener, *self.then)), None
        try:
            total = search.play(guess, limit, *task.shard, stop, task.deadline)
            exact = total == UNSOLVABLE or (total < limit and mode == self.mode)
            if exact and total < limit and task.best is not None:
                paths = [tuple(map(self.rows.item, p)) for p in search.paths(guess, *task.shard)]
        except Stopped:
            total, exact = search.reached, False
        idle.append(search)
        return Outcome(opener, total, exact, paths)

    def new_search(self, mode: str) -> Search:
        matrix_bytes, prices = max(_LEAST_MATRIX_BYTES, self.cache_bytes), self.prices
        views = Views(self.words, self.size, self.symbols, mode, self.breadth > 0, matrix_bytes)
        bounds, cache = Bounds(views), Cache(self.cache_bytes // len(self._modes))
        basis = bounds, cache, prices.left, self.breadth
        if not prices.is_plain:
            weights = prices.weights[self.rows[: self.size]]
            return PricedSearch(*basis, weights, prices.step, prices.loss)
        families = families_for(self.words, self.size, prices.left)
        is_asked = families is not None and not self.breadth
        return Search(*basis, families, LossSearch(bounds, cache) if is_asked else None)

    @cached_property
    def _idle(self) -> dict[str, list[Search]]:
        """By mode."""
        return {}
