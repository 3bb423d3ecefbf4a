"""A pool and a player in the form that the core plays on.

Both pickle without their compiled parts, which each process builds on first use.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.tasks import aligned
from wordlesim._rules.scores import SCORES, Scores
from wordlesim._words import encoding
from wordlesim._words.encoding import MAX_SYMBOLS
from wordlesim._words.pool import WordPool, derived, effective_weights

_NEGLIGIBLE = 1e-280
# The heaviest words get lines of their own, where they leave a weighted pick little to refuse.
_HEAVY_WORDS = 512


class Rebuilt:
    """Leaves its cached properties out of a pickle."""

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }


class IndexedPool(Rebuilt):
    """A pool's words, heaviest first, with their index and their sampler."""

    def __init__(self, pool: WordPool) -> None:
        self.alphabet, self.letters = pool.alphabet, pool.array
        self.weights = effective_weights(pool)
        if self.weights is not None:
            order = np.argsort(-self.weights, kind="stable")
            self.letters, ratios = self.letters[order], self.weights[order] / self.weights.max()
            # Arithmetic on subnormal numbers is too coarse to pick by.
            self.weights = np.where(ratios > 0, np.maximum(ratios, _NEGLIGIBLE), 0)

    @staticmethod
    def of(pool: WordPool) -> "IndexedPool":
        """The pool keeps it, so that a new player on that pool costs nothing."""
        return derived(pool, IndexedPool)

    @cached_property
    def index(self) -> _core.Index:
        banded = self.weights is not None and len(self.letters) > 2 * _HEAVY_WORDS
        return _core.Index(self.letters, [_HEAVY_WORDS] if banded else [])

    @cached_property
    def sampler(self) -> _core.Sampler:
        return _core.Sampler(self.index, None if self.weights is None else aligned(self.weights))

    @cached_property
    def words(self) -> list[str]:
        """By slot."""
        return encoding.decode(self.index.words, self.alphabet)

    @cached_property
    def slots(self) -> dict[str, int]:
        return {self.words[slot]: slot for slot in self.index.slots.tolist()}


class CompiledRobot(Rebuilt):
    """The core's Player, and the words that its numbers for guesses stand for."""

    def __init__(self, pool: WordPool, openers: tuple[str, ...]) -> None:
        self.pool, self.length = IndexedPool.of(pool), pool.word_length()
        others = sorted(set("".join(openers)) - set(pool.alphabet))
        self.alphabet = (pool.alphabet + "".join(others))[:MAX_SYMBOLS]
        self.openers = openers

    @cached_property
    def player(self) -> _core.Player:
        openers = encoding.encode(self.openers, self.alphabet, self.length)
        return _core.Player(self.pool.sampler, openers)

    @cached_property
    def words(self) -> list[str]:
        return [*self.pool.words, *self.openers]

    @cached_property
    def scores(self) -> Scores:
        return SCORES[self.length]

    def spell(self, guesses: NDArray[np.uint32]) -> NDArray[np.str_]:
        """The guesses with these numbers, as an array of strings."""
        slots = self.pool.index.words
        words = encoding.as_strings(slots[guesses.clip(max=len(slots) - 1)], self.alphabet)
        opened = guesses >= len(slots)
        words[opened] = np.array(self.openers, str)[guesses[opened] - len(slots)]
        return words
