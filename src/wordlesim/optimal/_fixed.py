"""A fixed opener, whose parts are independent: closing the gap between each one's tree and its
lower bound, with the most rewarding step first."""

import heapq
import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Self

from wordlesim._base.tasks import Runner
from wordlesim._solver.state import RowPath
from wordlesim.optimal._problem import Best, Found, Outcome, Problem, Step
from wordlesim.optimal._results import Checkpoint, Part, Results
from wordlesim.optimal._search import UNSOLVABLE

_SLICED_SIZE, _KEPT_SLICED_SIZE, _SIZE_A_SLICE, _MOST_SLICES = 400, 128, 16, 256
_SMALL_SIZE = 40  # candidates, which are proven outright
_BREADTHS = (1, 4, 12)  # of the narrow searches; the last comes after the first rise of the bound
_FIRST_GUESSES = 4  # which are searched exactly, so that the slices have a good total to beat
_LAST_GAP = 0.04  # of a total; a smaller gap is closed in one step
_GROWTH = 4  # in time, from one stage of a part to the next
_LEAST_PATIENCE, _PATIENCE = 0.5, 10  # the seconds, and the multiple of its estimate, for a step
_THREAD_SECONDS, _EXECUTOR_SECONDS = 0.002, 0.05  # of a task


@dataclass
class _Work:
    """The steps of one part's present stage."""

    stages: Iterator[tuple[float, list[Step]]]
    seconds: float  # that each step is expected to take
    gain: float = 0
    waiting: list[Step] = field(default_factory=list)
    running: int = 0
    spent: float = 0


class FixedOpener:
    """It is the iterator of its own tasks, which has more whenever results have come in."""

    def __init__(
        self, problem: Problem, opener: int, results: Results, runner: Runner, deadline: float
    ) -> None:
        self._problem, self._opener, self._results = problem, opener, results
        self._runner, self._deadline, self._order = runner, deadline, count()
        described = problem.parts(opener)
        self._part_of = {row: i for i, (rows, _) in enumerate(described) for row in rows.tolist()}
        self._sizes = [len(rows) for rows, _ in described]
        least = _KEPT_SLICED_SIZE if isinstance(results, Checkpoint) else _SLICED_SIZE
        for number, (rows, bound) in enumerate(described):
            is_sliced = len(rows) >= least and not problem.breadth
            slices = min(len(rows) // _SIZE_A_SLICE, _MOST_SLICES) if is_sliced else 1
            results.parts.setdefault(number, Part([bound] * slices))
        self._parts = [results.parts[number] for number in range(len(described))]
        self.offer(results.proven_paths, is_proven=True)
        self.offer(results.paths)
        self._queue: list[tuple[float, int, _Work]] = []
        self._work: dict[int, _Work] = {}

    @property
    def has_tree(self) -> bool:
        return all(part.paths for part in self._parts)

    def offer(self, paths: Iterable[RowPath], is_proven: bool = False) -> None:
        """The paths of whole parts, each of which keeps the better tree."""
        by_part: dict[int, list[RowPath]] = {}
        for path in paths:
            by_part.setdefault(self._part_of[path[-1]], []).append(path)
        for number, some in by_part.items():
            self._parts[number].offer(self._problem.prices.total_of(some), some, is_proven)

    def search(self) -> None:
        """Until all is proven or the time is up. The results get what was found."""
        for number, size in enumerate(self._sizes):
            seconds = size * len(self._problem.rows) / 1e9
            self._work[number] = _Work(self._stages(number), seconds)
        if all(part.lower < UNSOLVABLE for part in self._parts):
            for work in self._work.values():
                self._advance(work)
        closed = sum(
            size for size, part in zip(self._sizes, self._parts, strict=True) if part.is_final
        )
        window = None if self._runner.executor else self._runner.workers
        try:
            with (
                self._runner.meter(sum(self._sizes), "answers", closed) as meter,
                self._runner.results(self._problem.take_steps, self, window=window) as results,
            ):
                for (_, steps, _), found in results:
                    closed = sum(map(self._learn, steps, found))
                    if any(self._parts[step.part].lower == UNSOLVABLE for step in steps):
                        break
                    self._results.save(only_if_due=True)
                    meter.advance(closed)
        finally:
            self._report()

    def _report(self) -> None:
        lower = min(sum(part.lower for part in self._parts), UNSOLVABLE)
        upper = min(sum(part.upper for part in self._parts), UNSOLVABLE)
        self._results.add([Outcome(self._opener, lower, lower == upper)])
        if self.has_tree:
            self._results.best = Best(upper, self._opener)
            self._results.paths = [path for part in self._parts for path in part.paths]
        if lower == upper:
            self._results.parts.clear()
        self._results.save()

    # ---- What to do on one part ----

    def _stages(self, number: int) -> Iterator[tuple[float, list[Step]]]:
        """Each stage's steps, and about how much they will narrow the gap."""
        part, size = self._parts[number], self._sizes[number]
        if self._deadline < math.inf and size > _SMALL_SIZE and not self._problem.breadth:
            yield from self._early_stages(number)
        if len(part.bounds) > 1:
            if part.tried < len(_BREADTHS) + 2 and part.gap:
                yield part.gap, [Step(number, part.limit, tries=_FIRST_GUESSES)]
                part.tried = len(_BREADTHS) + 2
            yield part.gap, self._slices(number, UNSOLVABLE)
        if not part.is_final:
            yield part.gap + 1, [Step(number, part.limit, is_known=not part.gap)]

    def _early_stages(self, number: int) -> Iterator[tuple[float, list[Step]]]:
        """Under a time limit: a scan, narrow searches, and a lower bound that halves the gap."""
        part = self._parts[number]
        if not part.tried:
            yield part.lower, [Step(number, part.lower + 1)]
            part.tried = 1
        for tried, breadth in enumerate(_BREADTHS, 2):
            if breadth == _BREADTHS[-1]:
                yield from self._halving(number, 2 * _LAST_GAP)
            if part.tried < tried and part.gap:
                gain = part.gap / (4 * breadth if part.paths else 1)
                yield gain, [Step(number, part.upper, breadth=breadth)]
                part.tried = tried
        yield from self._halving(number, _LAST_GAP)

    def _halving(self, number: int, share: float) -> Iterator[tuple[float, list[Step]]]:
        part = self._parts[number]
        while part.paths and part.gap > max(1, share * part.upper):
            rise = min(part.gap // 2, math.ceil(share * part.upper))
            yield rise, self._slices(number, part.lower + rise)

    def _slices(self, number: int, target: int) -> list[Step]:
        bounds, target = self._parts[number].bounds, min(target, self._parts[number].upper)
        return [
            Step(number, target, (i, len(bounds)))
            for i, bound in enumerate(bounds)
            if bound < target
        ]

    # ---- Handing out the steps ----

    def _advance(self, work: _Work) -> None:
        while not (work.waiting or work.running):
            if (stage := next(work.stages, None)) is None:
                return
            work.gain, work.waiting = stage
            if work.spent and work.waiting:
                work.seconds, work.spent = _GROWTH * work.spent / len(work.waiting), 0
        if work.waiting:
            self._enqueue(work)

    def _enqueue(self, work: _Work) -> None:
        """With no deadline the longest steps go first, so that the workers end together."""
        seconds = work.seconds * len(work.waiting)
        rank = -seconds if self._deadline == math.inf else seconds / (work.gain + 1e-9)
        heapq.heappush(self._queue, (rank, next(self._order), work))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[int, list[Step], float]:
        steps, room = [], _EXECUTOR_SECONDS if self._runner.executor else _THREAD_SECONDS
        while self._queue and room > 0 and time.time() < self._deadline:
            *_, work = heapq.heappop(self._queue)
            step, work.running, room = work.waiting.pop(), work.running + 1, room - work.seconds
            if step.slice[1] > 1:
                step = step._replace(limit=min(step.limit, self._parts[step.part].upper))
            if self._deadline < math.inf:
                step = step._replace(seconds=max(_LEAST_PATIENCE, _PATIENCE * work.seconds))
            steps.append(step)
            if work.waiting:
                self._enqueue(work)
        if not steps:
            raise StopIteration
        return self._opener, steps, self._deadline

    def _learn(self, step: Step, found: Found) -> int:
        """Returns the answers that this has proven."""
        part, work = self._parts[step.part], self._work[step.part]
        was_final, was_queued = part.is_final, bool(work.waiting)
        work.running, work.spent = work.running - 1, work.spent + found.seconds
        work.seconds = found.seconds
        is_whole = not (step.tries or step.breadth)
        if found.paths:
            total = self._problem.prices.total_of(found.paths)
            part.offer(total, found.paths, is_whole and step.slice[1] == 1)
        if found.total is not None and is_whole:
            part.raise_bound(found.total, *step.slice)
        elif found.total is None and (is_whole or not part.paths):
            work.waiting.append(step)
        if not was_queued:
            self._advance(work)
        return self._sizes[step.part] * (part.is_final and not was_final)
