"""Ranking every pair of guesses, where the second is played whatever the first scores."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Runner, Scratch, StopFlag, Workload, aligned
from wordlesim._solver._pairs import PairSearch
from wordlesim._solver._parts import SKIPPED
from wordlesim._solver.ranking import SCORES_A_SECOND, Ranker
from wordlesim._words.encoding import MAX_WORDS, Letters

Pairs: TypeAlias = NDArray[Any]  # a row of (cost, tie, first, second) for each
Limit: TypeAlias = tuple[int, int]  # the cost and tie that a pair must beat

_TASK_SCORES = 1 << 30, 1 << 33  # if no pair were skipped
_PYTHON_SCORES = 1 << 21
_LEADING = 16  # first guesses, whose pairs set a limit before the others start


class _Firsts(NamedTuple):
    """A task: each of these guesses with all that rank lower alone."""

    ranks: range
    limit: Limit


class PairRanker(DropsCaches):
    """Finds the `top` pairs of some guesses, which come in the order that breaks ties."""

    def __init__(self, ranker: Ranker, guesses: Letters, top: int, runner: Runner) -> None:
        self._count = len(guesses) * (len(guesses) - 1) // 2
        if min(top, self._count) > MAX_WORDS:
            raise WordleSimError(
                f"there are {self._count:,} pairs, and top may be at most {MAX_WORDS:,} of them"
            )
        costs = ranker.costs(guesses, len(guesses), Runner(runner.workers))
        self._ranker, self._top, self._places = ranker, top, np.argsort(costs, kind="stable")
        self._guesses, self._costs = guesses[self._places], costs[self._places]

    @cached_property
    def _searches(self) -> Scratch[PairSearch]:
        arrays = map(aligned, (self._guesses, self._costs, self._places))
        return Scratch(partial(PairSearch, self._ranker.splitter, *arrays))

    def best(self, runner: Runner) -> list[tuple[tuple[int, ...], float]]:
        """The places and value of each, with the guess that is better alone first."""
        size, compiled = len(self._guesses), self._ranker.is_compiled
        per_task = runner.task_size(*_TASK_SCORES) if compiled else _PYTHON_SCORES
        leaders = _Leaders(self._top)

        def tasks(ranks: range, count: int) -> Iterator[_Firsts]:
            return (_Firsts(ranks[start::count], leaders.limit) for start in range(count))

        with runner.meter(self._count, "pairs") as meter:
            for ranks in filter(None, [range(size - 1)[:_LEADING], range(_LEADING, size - 1)]):
                scores = self._pairs_of(ranks) * self._ranker.scores_a_guess
                count = min(len(ranks), 1 + scores // per_task)
                workload = Workload(scores / SCORES_A_SECOND, count, holds_gil=not compiled)
                with runner.results(self._search, tasks(ranks, count), workload) as results:
                    for task, pairs in results:
                        leaders.add(pairs)
                        meter.advance(self._pairs_of(task.ranks))
        pairs = leaders.best()
        places = self._places[pairs[:, 2:].astype(np.intp)].tolist()
        values = map(self._ranker.value, pairs[:, 0].tolist())
        return list(zip(map(tuple, places), values, strict=True))

    def _pairs_of(self, ranks: range) -> int:
        return len(ranks) * (len(self._guesses) - 1) - sum(ranks)

    def _search(self, task: _Firsts, stop: StopFlag) -> Pairs:
        leaders = _Leaders(self._top, task.limit)
        if self._ranker.is_compiled:
            with self._searches.borrow() as search:
                for first in task.ranks:
                    leaders.add(search.better(first, *leaders.limit, stop))
        else:
            for first in task.ranks:
                leaders.add(self._all_with(first))
        return leaders.best()

    def _all_with(self, first: int) -> Pairs:
        """Nothing bounds a user's function."""
        size = len(self._guesses)
        ranks = np.stack(np.broadcast_arrays(first, np.arange(first + 1, size)), axis=1)
        ties = np.sort(self._places[ranks]) @ [size, 1]
        return np.column_stack([self._ranker.all_costs(self._guesses[ranks]), ties, ranks])


class _Leaders:
    """The best pairs so far. Others pile up for a while, so that a long list is seldom sorted."""

    def __init__(self, top: int, limit: Limit = (SKIPPED, SKIPPED)) -> None:
        self.limit, self._top = limit, top
        self._piles, self._unsorted = [np.empty((0, 4), np.int64)], 0

    def add(self, pairs: Pairs) -> None:
        if len(pairs):
            self._piles.append(pairs.copy())
            self._unsorted += len(pairs)
            if 4 * self._unsorted >= self._top:
                self.best()

    def best(self) -> Pairs:
        pairs = np.concatenate(self._piles)
        pairs = pairs[np.lexsort((pairs[:, 1], pairs[:, 0]))[: self._top]]
        self._piles, self._unsorted = [pairs], 0
        if len(pairs) == self._top:
            self.limit = min(self.limit, (pairs[-1, 0].item(), pairs[-1, 1].item()))
        return pairs
