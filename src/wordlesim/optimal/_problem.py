"""A position made ready for the search, and the task of searching some of its openers."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
from wordlesim.optimal._opening import Opening
from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._prices import Prices
from wordlesim.optimal._search import UNSOLVABLE, Search
from wordlesim.optimal._views import Views

NO_LIMIT = 1 << 24  # guesses left; more than any pool has words
_ORDERING_SCORES = 1 << 29  # the work of ordering the openers
_ORDERING_SECONDS = 5  # the least time limit that affords it
_RELAXED_SIZE = 200  # the most candidates for which normal mode is tried first
_NARROW_SHARES = 16  # of the cache's size, of which a narrow search on the side gets one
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


class Outcome(NamedTuple):
    opener: int
    total: int
    exact: bool  # else the total is a lower bound
    paths: list[RowPath] | None = None


class Step(NamedTuple):
    """A piece of work on one part of a fixed opener."""

    part: int
    limit: int
    slice: tuple[int, int] = (0, 1)  # which of how many slices of the next guesses
    tries: int = 0  # only so many of the next guesses
    breadth: int = 0  # only so many guesses everywhere
    is_known: bool = False  # the total is one below the limit, and only its tree is wanted
    seconds: float = math.inf


class Found(NamedTuple):
    total: int | None  # None if the time ran out
    paths: list[RowPath] | None  # for a total below the limit
    seconds: float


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
        with self._opening(mode, self.breadth, opener, anew=True) as opening:
            try:
                opening.watch(stop, task.deadline)
                total = opening.total(limit)
                exact = total == UNSOLVABLE or (total < limit and mode == self.mode)
                wants_tree = exact and total < limit and task.best is not None
                paths = self._as_rows(opening.paths()) if wants_tree else None
            except Stopped:
                return Outcome(opener, opening.reached, False)
        return Outcome(opener, total, exact, paths)

    def parts(self, opener: int) -> list[tuple[Rows, int]]:
        """The candidates of each part that a fixed opener leaves, and a lower bound."""
        with self._opening(self.mode, self.breadth, opener) as opening:
            return [(self.rows[members], bound) for members, bound in opening.describe()]

    def take_steps(self, task: tuple[int, list[Step], float], stop: StopFlag) -> list[Found]:
        """For an opener, some steps and a deadline."""
        (opener, steps, deadline), found = task, []
        for step in steps:
            start, total, paths = time.time(), None, None
            breadth = step.breadth or self.breadth
            with self._opening(self.mode, breadth, opener) as opening, suppress(Stopped):
                opening.watch(stop, min(deadline, start + step.seconds))
                reached = step.limit - 1
                if not step.is_known:
                    reached = opening.part_total(step.part, step.limit, *step.slice, step.tries)
                if reached < step.limit:
                    paths = self._as_rows(opening.part_paths(step.part, reached))
                total = reached
            found.append(Found(total, paths, time.time() - start))
        return found

    def _as_rows(self, paths: list[tuple[int, ...]]) -> list[RowPath]:
        return [tuple(map(self.rows.item, path)) for path in paths]

    @contextmanager
    def _opening(
        self, mode: str, breadth: int, opener: int, anew: bool = False
    ) -> Iterator[Opening]:
        idle = self._idle.setdefault((mode, breadth), [])
        search, opening = take_idle(idle, lambda: (self.new_search(mode, breadth), None))
        openers = tuple(int((self.rows == row).argmax()) for row in (opener, *self.then))
        if anew or opening is None or opening.openers != openers:
            opening = Opening(search, openers)
        yield opening
        idle.append((search, opening))

    def new_search(self, mode: str, breadth: int) -> Search:
        matrix_bytes, prices = max(_LEAST_MATRIX_BYTES, self.cache_bytes), self.prices
        views = Views(self.words, self.size, self.symbols, mode, breadth > 0, matrix_bytes)
        shares = len(self._modes) * (_NARROW_SHARES if breadth != self.breadth else 1)
        bounds, cache = Bounds(views), Cache(self.cache_bytes // shares)
        if not prices.is_plain:
            weights = prices.weights[self.rows[: self.size]]
            return PricedSearch(
                bounds, cache, prices.left, breadth, weights, prices.step, prices.loss
            )
        families = families_for(self.words, self.size, prices.left)
        losses = None if families is None or breadth else LossSearch(bounds, cache)
        return Search(bounds, cache, prices.left, breadth, families, losses)

    @cached_property
    def _idle(self) -> dict[tuple[str, int], list[tuple[Search, Opening | None]]]:
        """By mode and breadth."""
        return {}
