"""A task's function on its way to other processes."""

import os
from collections.abc import Callable
from typing import Any


class CachedCallable:
    """Each process keeps the first copy that reaches it, and so whatever the function has built
    there, such as an index or a search's cache, serves its later tasks too."""

    def __init__(self, function: Callable[..., Any], token: bytes | None = None) -> None:
        self.function, self._token = function, token or os.urandom(16)

    def run(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _receive, (self.function, self._token)


_latest: dict[bytes, CachedCallable] = {}


def _receive(function: Callable[..., Any], token: bytes) -> CachedCallable:
    if token not in _latest:
        _latest.clear()
    return _latest.setdefault(token, CachedCallable(function, token))
