"""The generator that a pool owns and shares with the pools filtered from it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from wordlesim._base.errors import check_int, wrong_type

Rng: TypeAlias = "int | np.random.Generator | None"

_KEYS = 2.0**53


class Randomness:
    """An `rng` argument, made a generator on first use so that numpy.random loads only then.

    Each draw is one call of a Generator method, which holds the bit generator's lock.
    """

    def __init__(self, rng: Rng) -> None:
        self._seed = None
        self._lent: dict[int, np.random.Generator] = {}
        self._own: list[np.random.Generator] = []
        if hasattr(rng, "__index__"):
            self._seed = check_int("rng", rng, 0, 2**256)
        elif rng is not None:
            if not isinstance(rng, np.random.Generator):
                raise wrong_type("rng", "an int seed, a numpy.random.Generator or None", rng)
            self._own.append(rng)

    def generator(self) -> np.random.Generator:
        if self._lent and (lent := self._lent.get(threading.get_ident())):
            return lent
        if not self._own:  # racing threads may both append, and then all use the first
            self._own.append(np.random.default_rng(self._seed))
        return self._own[0]

    def key(self) -> int:
        """53 random bits, from which the core derives each game's stream."""
        return int(self.generator().random() * _KEYS)

    @contextmanager
    def lend(self, key: int, game: int) -> Iterator[None]:
        """Make this thread draw from one game's stream, for games that are played in Python."""
        thread = threading.get_ident()
        outer = self._lent.get(thread)
        self._lent[thread] = np.random.default_rng([key, game])
        try:
            yield
        finally:
            if outer is None:
                del self._lent[thread]
            else:
                self._lent[thread] = outer

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_lent": {}}
