"""The one way to run long work: independent tasks, on threads or on the caller's executor."""

from __future__ import annotations

import math
import os
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from wordlesim._base.cached_callable import CachedCallable
from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._base.interrupts import deferred_interrupt

if TYPE_CHECKING:
    from concurrent import futures
    from concurrent.futures import Future

    from numpy.typing import NDArray

Task = TypeVar("Task")
Returned = TypeVar("Returned")
Size = TypeVar("Size", int, float)
Executor: TypeAlias = "futures.Executor"  # whose module is slow to import
Progress: TypeAlias = bool | Callable[[int, int], object]

MAX_WORKERS = 1024
# An executor does not tell its size, so this many tasks is also the most cores that we can fill.
EXECUTOR_WINDOW = 256
# Waits are cut into slices, because on some systems Ctrl-C cannot interrupt one.
WAIT_SECONDS = 0.1
_BRIEF_SECONDS = 0.002  # of work, which starting threads would not speed up
_PATIENT_SECONDS = 0.5  # that a task in the calling thread may keep Ctrl-C waiting


class StopFlag(bytearray):
    """One byte, which a thread sets to make the kernels on other threads return early."""

    def __init__(self) -> None:
        super().__init__(1)

    def set(self) -> None:
        self[0] = 1

    def is_set(self) -> bool:
        return bool(self[0])

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return StopFlag, ()  # another process cannot be reached, so there it stays unset


class Stopped(Exception):
    """An exact search saw its stop flag set, or its deadline pass."""


class Workload(NamedTuple):
    """What a caller knows of its tasks, from which a Runner decides where they run."""

    seconds: float = math.inf  # roughly, for all of them on one thread
    tasks: int = 1
    holds_gil: bool = False  # so threads would gain nothing, and Ctrl-C gets through
    is_local: bool = False  # they cannot leave the calling thread
    watches_stop: bool = True  # or else Ctrl-C leaves it running, as it must a sort


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spans(total: int, step: int, start: int = 0) -> Iterator[range]:
    """Cut range(start, total) into pieces of at most `step`."""
    step = max(1, step)
    return (range(first, min(first + step, total)) for first in range(start, total, step))


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """For handing wider types than bytes to compiled code: Dask delivers arrays at any address."""
    return array if array.flags.aligned else array.copy()


class Scratch(Generic[Returned]):
    """Working memory that is kept between calls, and that one thread has at a time."""

    def __init__(self, make: Callable[[], Returned]) -> None:
        self._make, self._idle = make, list[Returned]()

    @contextmanager
    def borrow(self) -> Iterator[Returned]:
        """After an error it is dropped, as its state is then unknown."""
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = self._make()
        yield memory
        self._idle.append(memory)


class Meter:
    """Reports progress to a bar, to the caller's function, or to nobody."""

    def __init__(self, progress: Progress, total: int, unit: str, done: int) -> None:
        self.done, self.total = done, total
        self._report = progress if callable(progress) else None
        self._bar: Any = None
        if done and self._report is not None:
            self._report(done, total)
        if progress is True:
            # Without ipywidgets, tqdm warns that the bar is text.
            with warnings.catch_warnings(action="ignore"), deferred_interrupt():
                from tqdm.auto import tqdm

            self._bar = tqdm(
                total=total, initial=done, unit=f" {unit}", unit_scale=total > 99_999, leave=False
            )

    def advance(self, amount: int, note: str | None = None) -> None:
        self.done += amount
        if self._report is not None:
            self._report(self.done, self.total)
        elif self._bar is not None:
            if note is not None:
                self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(amount)

    def hidden(self) -> AbstractContextManager[object]:
        """For printing, which would otherwise run into the bar."""
        return nullcontext() if self._bar is None else self._bar.external_write_mode()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def check_run(workers: int | None, executor: Executor | None, progress: Progress) -> int:
    """Check the keywords of a public function, and return the number of threads."""
    if executor is not None and workers is not None:
        raise WordleSimError("give workers or executor, not both")
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if not isinstance(progress, bool) and not callable(progress):
        raise wrong_type("progress", "a bool or a function of (done, total)", progress)
    return usable_cpus() if workers is None else check_int("workers", workers, 1, MAX_WORKERS)


class Runner:
    """Runs tasks as the `workers`, `executor` and `progress` keywords of a public function ask."""

    def __init__(
        self,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> None:
        self.workers = check_run(workers, executor, progress)
        self.executor, self.progress = executor, progress
        self._cluster, self._packed = None, dict[object, Any]()
        if hasattr(executor, "get_executor"):  # a Dask client
            with deferred_interrupt():
                from wordlesim._base.cluster import Cluster

            self._cluster = Cluster(executor)
            self.executor = self._cluster.executor

    def meter(self, total: int, unit: str, done: int = 0) -> closing[Meter]:
        return closing(Meter(self.progress, total, unit, done))

    @contextmanager
    def results(
        self,
        function: Callable[[Task, StopFlag], Returned],
        tasks: Iterable[Task],
        workload: Workload = Workload(),  # noqa: B008
        *,
        ordered: bool = False,
        window: int | None = None,
    ) -> Iterator[Iterator[tuple[Task, Returned]]]:
        """Give an iterator of (task, function(task, stop)), in the order of finishing or of tasks.

        Tasks are drawn only as room appears, at most `window` ahead. Leaving the block, as
        Ctrl-C does, cancels those not yet running and sets `stop` for those in this process.
        """
        if self._runs_inline(workload):
            yield ((task, function(task, StopFlag())) for task in tasks)
            return
        with deferred_interrupt():
            from concurrent.futures import ThreadPoolExecutor

        stop = StopFlag()
        executor = self.executor or ThreadPoolExecutor(self.workers, "wordlesim")
        ours = self.executor is None
        window = window or (2 * self.workers if ours else EXECUTOR_WINDOW)
        cached = self._pack(function)
        finished = _drive(
            lambda task: executor.submit(CachedCallable.run, cached, task, stop),
            iter(tasks),
            window,
            ordered,
            self._cluster.watch if self._cluster else lambda: None,
        )
        try:
            yield finished
        finally:
            stop.set()
            finished.close()
            if ours:
                executor.shutdown()

    def run(self, function: Callable[[StopFlag], Returned], workload: Workload) -> Returned:
        """One call in this process. A long one runs on a thread, so that Ctrl-C can be heard."""
        stop = StopFlag()
        if workload.holds_gil or workload.seconds <= _PATIENT_SECONDS:
            return function(stop)
        with deferred_interrupt():
            from concurrent.futures import Future, wait

        future = Future[Returned]()

        def call() -> None:
            try:
                future.set_result(function(stop))
            except BaseException as error:
                future.set_exception(error)

        thread = threading.Thread(target=call, name="wordlesim", daemon=True)
        try:
            thread.start()
            while not future.done():
                wait([future], WAIT_SECONDS)
        finally:
            stop.set()
            if workload.watches_stop and thread.is_alive():
                thread.join()
        return future.result()

    def task_size(self, on_threads: Size, on_executor: Size) -> Size:
        """An executor's tasks must be larger, to hide what sending one costs."""
        return on_threads if self.executor is None else on_executor

    def _runs_inline(self, workload: Workload) -> bool:
        """Threads are for sharing out work, and for hearing Ctrl-C during a long task."""
        if workload.is_local:
            return True
        if self.executor is not None:
            return False
        is_shared = min(self.workers, workload.tasks) > 1 and workload.seconds > _BRIEF_SECONDS
        is_long = workload.seconds > _PATIENT_SECONDS * workload.tasks
        return workload.holds_gil or not (is_shared or is_long)

    def _pack(self, function: Callable[..., Any]) -> Any:
        """The same cached callable for as long as the function stays the same."""
        if function not in self._packed:
            cached = CachedCallable(function)
            self._packed = {function: self._cluster.send(cached) if self._cluster else cached}
        return self._packed[function]


def _drive(
    submit: Callable[[Task], Future[Returned]],
    tasks: Iterator[Task],
    window: int,
    ordered: bool,
    on_idle: Callable[[], None],
) -> Generator[tuple[Task, Returned], None, None]:
    with deferred_interrupt():
        from concurrent.futures import FIRST_COMPLETED, wait

    in_flight: dict[Future[Returned], Task] = {}
    try:
        while True:
            for task in islice(tasks, window - len(in_flight)):
                in_flight[submit(task)] = task
            if not in_flight:
                return
            watched = list(islice(in_flight, 1 if ordered else None))
            if not (done := wait(watched, WAIT_SECONDS, FIRST_COMPLETED).done):
                on_idle()
            for future in done:
                yield in_flight.pop(future), future.result()
    finally:
        for future in in_flight:
            future.cancel()
