"""The generator that a pool owns and shares with the pools filtered from it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from wordlesim._base.errors import WordleSimError, brief, check_int, wrong_type
from wordlesim._base.interrupts import deferred_interrupt

if TYPE_CHECKING:
    from numpy.random import BitGenerator, Generator, SeedSequence
    from numpy.typing import ArrayLike

Rng: TypeAlias = "ArrayLike | SeedSequence | BitGenerator | Generator | None"

_KEYS = 2.0**53


class Randomness:
    """An `rng` argument, made a generator on first use so that numpy.random loads only then.

    Each draw is one call of a Generator method, which holds the bit generator's lock.
    """

    def __init__(self, rng: Rng) -> None:
        self.is_seeded = rng is not None
        self._seed = None
        self._lent: dict[int, np.random.Generator] = {}
        self._own: list[np.random.Generator] = []
        if type(rng) is int and rng >= 0:
            self._seed = rng
        elif rng is not None:
            self._own.append(_generator_from(rng))

    def generator(self) -> np.random.Generator:
        if self._lent and (lent := self._lent.get(threading.get_ident())):
            return lent
        if not self._own:  # racing threads may both append, and then all use the first
            self._own.append(_default_rng(self._seed))
        return self._own[0]

    def key(self) -> int:
        """53 random bits, from which the core derives each game's stream."""
        return int(self.generator().random() * _KEYS)

    def origin(self) -> int | None:
        """A number that stands for the seed, however much has been drawn. None if there is none."""
        seeds = self.generator().bit_generator.seed_seq if self.is_seeded else None
        return None if seeds is None else int(seeds.generate_state(1)[0])

    def unless_given(self, rng: Rng) -> Rng:
        """An `rng` argument or, in place of None, a seed drawn from this one if it has a seed."""
        return self.key() if rng is None and self.is_seeded else rng

    @contextmanager
    def lend(self, key: int, game: int) -> Iterator[None]:
        """Make this thread draw from one game's stream, for games that are played in Python."""
        thread = threading.get_ident()
        outer = self._lent.get(thread)
        self._lent[thread] = _default_rng([key, game])
        try:
            yield
        finally:
            if outer is None:
                del self._lent[thread]
            else:
                self._lent[thread] = outer

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_lent": {}}


@cache
def _numpy_random() -> ModuleType:
    with deferred_interrupt():
        return np.random


def _default_rng(seed: Rng) -> np.random.Generator:
    generator: np.random.Generator = _numpy_random().default_rng(seed)
    return generator


def _generator_from(rng: Any) -> np.random.Generator:
    if isinstance(rng, int):  # a bool, which is a slip, or a negative number
        check_int("rng", rng, 0, abs(rng))
    try:
        return _default_rng(rng)
    except TypeError:
        raise wrong_type("rng", "a seed or a generator that numpy takes", rng) from None
    except ValueError as error:
        raise WordleSimError(f"rng cannot be {brief(rng)}: {error}") from None
