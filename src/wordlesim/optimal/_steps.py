"""The steps that a proof is made of, and the task of taking some."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Scratch, StopFlag, Stopped
from wordlesim._solver.position import Rows
from wordlesim._solver.state import RowPath
from wordlesim.optimal._opening import Opening
from wordlesim.optimal._root import Limits, Root
from wordlesim.optimal._search import UNSOLVABLE, Search

_RELAXED_SIZE = 200  # the most candidates for which normal mode is tried first
_NARROW_SHARES = 16  # of the cache's size, of which a narrow search on the side gets one


class SearchStep(NamedTuple):
    """A search for a total below a limit: an opener's, or that of one of its parts."""

    opener: int
    limit: int
    part: int | None = None
    slice: tuple[int, int] = (0, 1)  # which of how many slices of the part's next guesses
    tries: int = 0  # only so many of those guesses
    breadth: int = 0  # only so many guesses everywhere
    is_known: bool = False  # the total is one below the limit, and only its tree is wanted
    wants_tree: bool = True
    seconds: float = math.inf


class Found(NamedTuple):
    total: int  # exact if the step is done and it is below the limit, and else a lower bound
    is_done: bool
    paths: list[RowPath] | None
    seconds: float


@dataclass
class _Searcher:
    search: Search
    opening: Opening | None = None


@dataclass
class Problem(DropsCaches):
    """What a task needs. Guesses are rows of the game's guess list."""

    root: Root
    later_openers: tuple[int, ...]
    breadth: int
    cache_bytes: int
    deadline: float

    def parts(self, opener: int) -> list[tuple[Rows, int]]:
        """The candidates of each part that an opener leaves, and a lower bound."""
        with self._opening(self.root.mode, SearchStep(opener, UNSOLVABLE)) as opening:
            return [(self.root.rows[members], bound) for members, bound in opening.describe()]

    def take_steps(self, steps: list[SearchStep], stop: StopFlag) -> list[Found]:
        return [self._take(step, stop) for step in steps]

    def _take(self, step: SearchStep, stop: StopFlag) -> Found:
        start, paths = time.time(), None
        limits = Limits(stop, min(self.deadline, start + step.seconds))
        is_contest = step.part is None and step.limit < UNSOLVABLE
        for mode in self._modes if is_contest else [self.root.mode]:
            with self._opening(mode, step) as opening:
                try:
                    opening.watch(limits)
                    total = _total(opening, step)
                    if total < step.limit and mode == self.root.mode and step.wants_tree:
                        paths = self._paths(opening, step, total)
                except Stopped:
                    return Found(opening.reached, False, None, time.time() - start)
            if total >= step.limit:
                break
        return Found(total, True, paths, time.time() - start)

    def _paths(self, opening: Opening, step: SearchStep, total: int) -> list[RowPath]:
        paths = opening.paths() if step.part is None else opening.part_paths(step.part, total)
        return [tuple(map(self.root.rows.item, path)) for path in paths]

    @property
    def _modes(self) -> tuple[str, ...]:
        """The modes in which to try an opener that has a total to beat.

        One that fails in normal mode fails in any. That is worth trying first where the guesses
        far outnumber the candidates, as normal mode drops most of them as dominated.
        """
        root = self.root
        is_trap = root.size <= _RELAXED_SIZE and 4 * root.size < len(root.rows)
        if is_trap and root.mode != "normal" and not self.breadth:
            return "normal", root.mode
        return (root.mode,)

    @contextmanager
    def _opening(self, mode: str, step: SearchStep) -> Iterator[Opening]:
        """Steps on parts go on with the opening of the step before."""
        breadth = step.breadth or self.breadth
        shares = len(self._modes) * (_NARROW_SHARES if step.breadth else 1)
        make = partial(self.root.new_search, mode, breadth, self.cache_bytes, shares)
        scratch = Scratch(lambda: _Searcher(make()))
        openers = tuple(map(self.root.places.item, (step.opener, *self.later_openers)))
        with self._searchers.setdefault((mode, breadth), scratch).borrow() as searcher:
            if step.part is None or not searcher.opening or searcher.opening.openers != openers:
                searcher.opening = Opening(searcher.search, openers)
            yield searcher.opening

    @cached_property
    def _searchers(self) -> dict[tuple[str, int], Scratch[_Searcher]]:
        """By mode and breadth."""
        return {}


def _total(opening: Opening, step: SearchStep) -> int:
    if step.part is None:
        return opening.total(step.limit)
    if step.is_known:
        return step.limit - 1
    return opening.part_total(step.part, step.limit, *step.slice, step.tries)
