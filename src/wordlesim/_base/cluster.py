"""What a Dask cluster needs beyond any other executor."""

import copy
import pkgutil
import time
import warnings
from concurrent.futures import wait
from contextlib import suppress
from typing import Any

from wordlesim._base import RELEASE
from wordlesim._base.cached_callable import CachedCallable
from wordlesim._base.errors import WordleSimError, warn

# A worker shuts down on a task that it cannot unpickle, so this call is from the standard library.
_ASK_RELEASE = pkgutil.resolve_name, "wordlesim:__version__"
_WATCH_SECONDS = 1.0


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self.executor = client, client.get_executor(pure=False)
        self._is_checked, self._had_workers, self._next_watch = False, True, 0.0

    def send(self, cached: CachedCallable) -> Any:
        """A stand-in for the callable in tasks. Each worker fetches it once, and being a task's
        result, it is made again if they all die."""
        if not self._is_checked:
            self._check()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(copy.copy, cached, pure=False)

    def watch(self) -> None:
        """Call while waiting. Workers may be on their way, so having none is no error."""
        if time.monotonic() >= self._next_watch:
            self._next_watch = time.monotonic() + _WATCH_SECONDS
            with suppress(OSError):  # a lost scheduler cancels the tasks, which tells more
                had_workers, self._had_workers = self._had_workers, bool(self._client.nthreads())
                if had_workers and not self._had_workers:
                    warn("the Dask cluster has no workers; waiting for one")

    def _check(self) -> None:
        try:
            release = self._client.run_on_scheduler(*_ASK_RELEASE)
        except (ImportError, AttributeError) as error:
            release = error
        _check_release("the Dask scheduler", release)
        # An adaptive cluster starts its workers only once there is a task.
        first = self.executor.submit(*_ASK_RELEASE)
        try:
            self.watch()
            while wait([first], _WATCH_SECONDS / 10).not_done:
                self.watch()
        finally:
            first.cancel()
        for address, release in self._client.run(*_ASK_RELEASE, on_error="return").items():
            if not isinstance(release, OSError):  # that worker has just left
                _check_release(f"the Dask worker at {address}", release)
        _check_release("a Dask worker", first.exception() or first.result())
        self._is_checked = True


def _check_release(who: str, release: object) -> None:
    remedy = f"install wordlesim {RELEASE} there"
    if not isinstance(release, str):
        raise WordleSimError(f"{who} cannot import wordlesim ({release}); {remedy}")
    if release != RELEASE:
        raise WordleSimError(f"{who} has wordlesim {release}; {remedy}")
