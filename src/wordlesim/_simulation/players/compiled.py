"""A pool and a player in the form that the core plays on.

Both pickle without their compiled parts, which each process builds on first use.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Runner, StopFlag, aligned
from wordlesim._rules.scores import SCORES, Scores
from wordlesim._solver.play.chunk import Chunk, Counts, Games, Recorded
from wordlesim._words import encoding
from wordlesim._words.encoding import MAX_SYMBOLS, sorting_workload
from wordlesim._words.pool import WordPool, derived, effective_weights

_NEGLIGIBLE = 1e-280
_USUAL_POOL = 1 << 14  # above this size, a game takes time in proportion to the pool
# The heaviest words get lines of their own, where they leave a weighted pick little to refuse.
_HEAVY_WORDS = 512


class IndexedPool(DropsCaches):
    """A pool's words, heaviest first, with their index and their sampler."""

    def __init__(self, pool: WordPool) -> None:
        self.alphabet, self.letters = pool.alphabet, pool.array
        self.weights = effective_weights(pool)
        self.rows = np.arange(len(pool.array))  # of the pool
        if self.weights is not None:
            self.rows = order = encoding.order_of(-self.weights)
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
        bands = [_HEAVY_WORDS] if banded else []
        workload = sorting_workload(len(self.letters))
        return Runner(1).run(lambda _: _core.Index(self.letters, bands), workload)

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


class CompiledGames(Games, DropsCaches):
    """The robot in the core. Its numbers for guesses are the pool's slots, and then `others`."""

    def __init__(self, pool: IndexedPool, openers: Sequence[str]) -> None:
        self.pool, self.openers, self.length = pool, openers, pool.letters.shape[1]
        self.alphabet = widened(pool.alphabet, "".join(openers))
        self.cost = max(1.0, len(pool.letters) / _USUAL_POOL)

    @cached_property
    def player(self) -> _core.Player:
        openers = encoding.encode(self.openers, self.alphabet, self.length)
        return _core.Player(self.pool.sampler, openers)

    @property
    def others(self) -> Sequence[str]:
        return self.openers

    @cached_property
    def words(self) -> list[str]:
        return [*self.pool.words, *self.others]

    @cached_property
    def scores(self) -> Scores:
        return SCORES[self.length]

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        schedule, limit = self._schedule(chunk), chunk.guesses_left or 0
        return Counts(*self.player.tally(schedule, limit, chunk.stop_at_yellow, stop))

    def record(self, chunk: Chunk, stop: StopFlag) -> Recorded:
        turns = self.player.record(self._schedule(chunk), chunk.guesses_left or 0, stop)
        numbers = np.arange(chunk.games.start, chunk.games.stop)
        return Recorded(numbers, chunk.game_rows(), turns, self._strings)

    @cached_property
    def _strings(self) -> NDArray[np.str_]:
        slots = encoding.as_strings(self.pool.index.words, self.alphabet)
        return np.append(slots, np.array(self.others, str))

    def _schedule(self, chunk: Chunk) -> _core.Schedule:
        answers = encoding.recode(chunk.answers, chunk.alphabet, self.alphabet)
        return _core.Schedule(answers, aligned(chunk.ends), chunk.games, chunk.key)


def widened(alphabet: str, symbols: str) -> str:
    """An alphabet in which the same rows spell the same words, with more symbols after them."""
    fold = encoding.fold_of(alphabet)
    wider = alphabet + "".join(sorted(set(fold.key(symbols)) - set(alphabet)))
    return encoding.alphabet_with(wider[:MAX_SYMBOLS], fold, encoding.spellings_of(alphabet))
