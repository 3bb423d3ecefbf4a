"""The plan for a fixed opener, whose parts are independent: closing the gap between each one's
tree and its lower bound, with the most rewarding step first."""

import heapq
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from wordlesim._base.tasks import Runner
from wordlesim._solver.state import RowPath
from wordlesim.optimal._results import Best, Checkpoint, Part, Results
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._steps import Found, Problem, SearchStep

# A part of so many candidates has its next guesses dealt into slices; a smaller one if it is saved.
_SLICED_SIZE, _KEPT_SLICED_SIZE = 400, 128
_SIZE_A_SLICE, _MOST_SLICES = 16, 256
_SMALL_SIZE = 40  # candidates, which are proven outright
_FIRST_GUESSES = 4  # which are searched exactly, so that the slices have a good total to beat
_LAST_GAP = 0.04  # of a total; a smaller gap is closed in one step
_GROWTH = 4  # in time, from one stage of a part to the next
_LEAST_PATIENCE, _PATIENCE = 0.5, 10  # the seconds, and the multiple of its estimate, for a step
_TASK_SECONDS = 0.002, 0.05  # on threads, and on an executor
# The stages that are tried only once, as `Part.tried` numbers them.
_SCAN, _GREEDY, _NARROW, _WIDER, _FIRST_FEW = 1, 2, 3, 4, 5
_BREADTHS = {_GREEDY: 1, _NARROW: 4, _WIDER: 12}


class _Stage(NamedTuple):
    steps: list[SearchStep]
    gain: float  # about how much they will narrow the gap
    number: int = 0


def _next_stage(part: Part, whole: SearchStep, is_timed: bool) -> _Stage | None:
    """What to do on a part, given the step that would prove it outright."""
    if part.is_final:
        return None
    if is_timed and (stage := _quick_stage(part, whole)):
        return stage
    if len(part.bounds) > 1 and part.gap:
        if part.tried < _FIRST_FEW:
            return _Stage([whole._replace(tries=_FIRST_GUESSES)], part.gap, _FIRST_FEW)
        return _Stage(_slices(part, whole, part.upper), part.gap)
    return _Stage([whole._replace(is_known=not part.gap)], part.gap + 1)


def _quick_stage(part: Part, whole: SearchStep) -> _Stage | None:
    """Under a time limit: a scan, narrow searches, and lower bounds that halve the gap."""
    if part.tried < _SCAN:
        return _Stage([whole._replace(limit=part.lower + 1)], part.lower, _SCAN)
    share = _LAST_GAP if part.tried >= _WIDER else 2 * _LAST_GAP
    if part.tried >= _NARROW and part.paths and part.gap > max(1, share * part.upper):
        rise = min(part.gap // 2, math.ceil(share * part.upper))
        return _Stage(_slices(part, whole, part.lower + rise), rise)
    if part.gap and (breadth := _BREADTHS.get(part.tried + 1)):
        gain = part.gap / (4 * breadth if part.paths else 1)
        return _Stage([whole._replace(limit=part.upper, breadth=breadth)], gain, part.tried + 1)
    return None


def _slices(part: Part, whole: SearchStep, target: int) -> list[SearchStep]:
    return [
        whole._replace(limit=target, slice=(number, len(part.bounds)))
        for number, bound in enumerate(part.bounds)
        if bound < target
    ]


@dataclass
class _Work:
    """How far one part's present stage has come."""

    part: Part
    size: int
    seconds: float  # that each step is expected to take
    stage: _Stage = field(default_factory=lambda: _Stage([], 0))  # with the steps that wait
    running: int = 0
    spent: float = 0


class FixedOpenerPlan:
    unit = "answers"

    def __init__(self, problem: Problem, opener: int, results: Results) -> None:
        self._problem, self._opener, self._results = problem, opener, results
        self._is_timed, self._work = problem.deadline < math.inf, list[_Work]()
        self._part_of: dict[int, int] = {}
        least = _KEPT_SLICED_SIZE if isinstance(results, Checkpoint) else _SLICED_SIZE
        for number, (rows, bound) in enumerate(problem.parts(opener)):
            is_sliced = len(rows) >= least and not problem.breadth
            slices = min(len(rows) // _SIZE_A_SLICE, _MOST_SLICES) if is_sliced else 1
            part = results.parts.setdefault(number, Part([bound] * slices))
            self._work.append(_Work(part, len(rows), len(rows) * len(problem.root.rows) / 1e9))
            self._part_of |= dict.fromkeys(rows.tolist(), number)
        self.offer(results.proven_paths, is_proven=True)
        self.offer(results.paths)
        self.size = problem.root.size
        self.done = sum(work.size for work in self._work if work.part.is_final)
        self.is_hopeless = any(work.part.lower == UNSOLVABLE for work in self._work)
        self._idle = [] if self.is_hopeless else list(range(len(self._work)))  # between stages
        self._queue: list[tuple[float, int]] = []  # of the parts that have steps waiting

    @property
    def has_tree(self) -> bool:
        return all(work.part.paths for work in self._work)

    def offer(self, paths: Iterable[RowPath], is_proven: bool = False) -> None:
        """The paths of whole parts, each of which keeps the better tree."""
        by_part: dict[int, list[RowPath]] = {}
        for path in paths:
            by_part.setdefault(self._part_of[path[-1]], []).append(path)
        for number, some in by_part.items():
            total = self._problem.root.prices.total_of(some)
            self._work[number].part.offer(total, some, is_proven)

    def next_steps(self, runner: Runner) -> list[SearchStep]:
        while self._idle:
            self._begin_stage(self._idle.pop())
        steps, room = [], runner.task_size(*_TASK_SECONDS)
        while self._queue and room > 0:
            _, number = heapq.heappop(self._queue)
            work = self._work[number]
            step, work.running, room = work.stage.steps.pop(), work.running + 1, room - work.seconds
            if step.slice[1] > 1:
                step = step._replace(limit=min(step.limit, work.part.upper))
            if self._is_timed:
                step = step._replace(seconds=max(_LEAST_PATIENCE, _PATIENCE * work.seconds))
            steps.append(step)
            if work.stage.steps:
                self._enqueue(number)
        return steps

    def _begin_stage(self, number: int) -> None:
        work = self._work[number]
        is_timed = self._is_timed and work.size > _SMALL_SIZE and not self._problem.breadth
        whole = SearchStep(self._opener, work.part.limit, number)
        if stage := _next_stage(work.part, whole, is_timed):
            work.stage = stage
            if work.spent:
                work.seconds, work.spent = _GROWTH * work.spent / len(stage.steps), 0
            self._enqueue(number)

    def _enqueue(self, number: int) -> None:
        """With no deadline the longest steps go first, so that the workers end together."""
        work = self._work[number]
        seconds = work.seconds * len(work.stage.steps)
        rank = seconds / (work.stage.gain + 1e-9) if self._is_timed else -seconds
        heapq.heappush(self._queue, (rank, number))

    def learn(self, step: SearchStep, found: Found) -> None:
        assert step.part is not None
        work = self._work[step.part]
        part, waiting, is_whole = work.part, work.stage.steps, not (step.tries or step.breadth)
        work.running, work.spent = work.running - 1, work.spent + found.seconds
        work.seconds = found.seconds
        if found.paths:
            total = self._problem.root.prices.total_of(found.paths)
            part.offer(total, found.paths, is_whole and step.slice[1] == 1)
            self.done += work.size if part.is_final else 0
        if found.is_done and is_whole:
            part.raise_bound(found.total, *step.slice)
            self.is_hopeless |= part.lower == UNSOLVABLE
        elif not found.is_done and (is_whole or not part.paths):
            waiting.append(step)
            if len(waiting) == 1:
                self._enqueue(step.part)
        if not (waiting or work.running):
            part.tried = max(part.tried, work.stage.number)
            self._idle.append(step.part)

    def finish(self) -> None:
        parts = [work.part for work in self._work]
        lower = min(sum(part.lower for part in parts), UNSOLVABLE)
        upper = min(sum(part.upper for part in parts), UNSOLVABLE)
        self._results.add(self._opener, lower, lower == upper)
        if self.has_tree:
            self._results.best = Best(upper, self._opener)
            self._results.paths = [path for part in parts for path in part.paths]
        if lower == upper:
            self._results.parts.clear()
