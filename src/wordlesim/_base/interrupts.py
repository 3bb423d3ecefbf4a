"""Keeping Ctrl-C from being lost in an import."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType


@contextmanager
def deferred_interrupt() -> Iterator[None]:
    """Delay Ctrl-C until the block ends. Every lazy import goes in such a block.

    A KeyboardInterrupt may not survive an import. The code that Cython generates for memoryviews,
    as in numpy.random, registers a class inside a bare `except`. The import system frees its locks
    in weakref callbacks, whose exceptions are ignored. Python 3.11 turns an exception in
    `__set_name__` into a RuntimeError.

    A second Ctrl-C is not delayed, so that an import which hangs can be stopped.
    """
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler):  # the signal is ignored, or is not Python's to handle
        yield
        return
    pending: list[FrameType | None] = []

    def defer(number: int, frame: FrameType | None) -> None:
        if pending:
            handler(number, frame)
        else:
            pending.append(frame)

    try:
        with suppress(ValueError):  # in any thread but the main one, which alone gets signals
            signal.signal(signal.SIGINT, defer)
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is defer:  # else the module has set a handler
            signal.signal(signal.SIGINT, handler)
        if pending:
            handler(signal.SIGINT, pending[0])
