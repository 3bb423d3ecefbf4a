"""Handing out openers, and gathering what comes back."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import Meter, Runner
from wordlesim.optimal._fixed import FixedOpener
from wordlesim.optimal._problem import NO_BEST, Best, Problem, Task
from wordlesim.optimal._results import Results
from wordlesim.optimal._search import UNSOLVABLE

_WARM_START = 8  # the most promising openers, which set the total for the others to beat
_THREAD_BATCH, _EXECUTOR_BATCH = 4, 16


@dataclass
class Driver:
    problem: Problem
    lower_bounds: NDArray[np.int64]
    results: Results
    runner: Runner
    deadline: float = math.inf
    ceiling: Best = NO_BEST  # a total that the best opener is known to reach

    def at_least(self, openers: Sequence[int]) -> NDArray[np.int64]:
        """As an array, since there may be millions."""
        bounds = self.lower_bounds.copy()
        for opener in self.results.totals | self.results.bounds:
            bounds[opener] = max(bounds[opener], self.results.at_least(opener))
        return bounds[openers]

    def find_best(self, openers: Sequence[int]) -> None:
        """Leave the best of these openers, and its tree, in the results."""
        totals = self.results.totals
        for opener in totals.keys() & openers:  # a checkpoint of a table has totals without trees
            self.ceiling = min(self.ceiling, Best(totals[opener], opener + 1))
        if len(openers) > 1:
            self._search(openers, compete=True)
        elif self._is_open(openers[0], compete=True):
            self.fixed(openers[0]).search()

    def fixed(self, opener: int) -> FixedOpener:
        return FixedOpener(self.problem, opener, self.results, self.runner, self.deadline)

    def find_totals(self, openers: Sequence[int]) -> None:
        self._search(openers, compete=False)

    def _to_beat(self) -> Best:
        return min(self.results.best, self.ceiling)

    def _is_open(self, opener: int, compete: bool) -> bool:
        if compete:
            bound = max(self.results.at_least(opener), self.lower_bounds.item(opener))
            return bound < self._to_beat().limit_for(opener)
        return opener not in self.results.totals

    def _search(self, openers: Sequence[int], compete: bool) -> None:
        rows, best = np.asarray(openers, np.int64), self._to_beat()
        if compete:
            limits = np.minimum(best.total + (rows < best.opener), UNSOLVABLE)
            waiting = rows[self.at_least(openers) < limits].tolist()
        else:
            waiting = [opener for opener in openers if opener not in self.results.totals]
        batch = _EXECUTOR_BATCH if self.runner.executor else _THREAD_BATCH
        with self.runner.meter(len(openers), "openers", len(openers) - len(waiting)) as meter:
            try:
                self._run(waiting[:_WARM_START], 1, compete, meter)
                self._run(waiting[_WARM_START:], batch if compete else 1, compete, meter)
            finally:
                self.results.save()

    def _run(self, openers: Sequence[int], batch: int, compete: bool, meter: Meter) -> None:
        unreported = 0

        def still_open() -> Iterator[int]:
            nonlocal unreported
            for opener in openers:
                if self._is_open(opener, compete):
                    yield opener
                else:
                    unreported += 1

        def tasks(waiting: Iterator[int]) -> Iterator[Task]:
            while time.time() < self.deadline and (some := list(islice(waiting, batch))):
                yield Task(some, self._to_beat() if compete else None, self.deadline)

        def report(only_if_due: bool) -> None:
            """An opener is reported done only once a kill can no longer lose it."""
            nonlocal unreported
            if unreported and self.results.save(only_if_due=only_if_due):
                best = self.problem.prices.score(self.results.least)
                meter.advance(
                    unreported, f"best {best:g}" if self.results.least < UNSOLVABLE else None
                )
                unreported = 0

        window = None if self.runner.executor else self.runner.workers + 1
        with self.runner.results(self.problem.run, tasks(still_open()), window=window) as results:
            for _, outcomes in results:
                self.results.add(outcomes)
                unreported += sum(not self._is_open(found.opener, compete) for found in outcomes)
                report(only_if_due=True)
        report(only_if_due=False)
