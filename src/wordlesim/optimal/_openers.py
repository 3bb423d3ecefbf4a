"""The plan for many openers: each is searched whole, for its total or to beat the best so far."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import Runner
from wordlesim.optimal._results import Best, Results
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._steps import Found, SearchStep

_WARM_START = 8  # the most promising openers, which set the total for the others to beat


class TablePlan:
    """The exact total of each opener."""

    unit, is_hopeless = "openers", False

    def __init__(self, openers: Sequence[int], results: Results) -> None:
        self._results = results
        self._waiting = deque(opener for opener in openers if opener not in results.totals)
        self.size, self.done = len(openers), len(openers) - len(self._waiting)

    def next_steps(self, runner: Runner) -> list[SearchStep]:
        if not self._waiting:
            return []
        return [SearchStep(self._waiting.popleft(), UNSOLVABLE, wants_tree=False)]

    def learn(self, step: SearchStep, found: Found) -> None:
        is_exact = found.is_done and (found.total < step.limit or found.total == UNSOLVABLE)
        self._results.add(step.opener, found.total, is_exact)
        self._results.offer(found.total, found.paths)
        self.done += found.is_done

    def finish(self) -> None:
        pass


class BestOpenerPlan(TablePlan):
    """The best opener and its tree. One is known to reach the `ceiling`, or to do better."""

    def __init__(
        self, openers: Sequence[int], results: Results, bounds: NDArray[np.int64], ceiling: Best
    ) -> None:
        self._results, self._bounds = results, results.at_least(bounds)
        # A checkpoint of a table has totals without trees.
        known = [Best(results.totals[row], row + 1) for row in results.totals.keys() & openers]
        self._ceiling = min([ceiling, *known])
        rows, best = np.asarray(openers, np.int64), min(results.best, self._ceiling)
        limits = np.minimum(best.total + (rows < best.opener), UNSOLVABLE)
        self._waiting = deque(rows[self._bounds[rows] < limits].tolist())
        self.size, self.done = len(openers), len(openers) - len(self._waiting)
        self._started, self._warm = self.done, self.done + _WARM_START

    def next_steps(self, runner: Runner) -> list[SearchStep]:
        steps, best = list[SearchStep](), min(self._results.best, self._ceiling)
        batch = runner.task_size(4, 16)
        while self._waiting and len(steps) < (1 if self.done < self._warm else batch):
            if self._started == self._warm and self.done < self._warm:
                break  # the others wait for the total that the first few set
            opener, self._started = self._waiting.popleft(), self._started + 1
            if self._bounds[opener] < best.limit_for(opener):
                steps.append(SearchStep(opener, best.limit_for(opener)))
            else:
                self.done += 1
        return steps
