"""A pool and its openers in the form that the core plays on."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.tasks import aligned
from wordlesim._rules.scores import SCORES, Scores
from wordlesim._words import encoding
from wordlesim._words.pool import WordPool, derived, effective_weights

_NEGLIGIBLE = 1e-280


class CompiledPool:
    """The core's Player, and the words that its row numbers stand for.

    It pickles without the Player, which each process builds on first use.
    """

    def __init__(self, pool: WordPool, openers: tuple[str, ...]) -> None:
        self.openers, self.alphabet = openers, pool.alphabet
        self.size, self.length = len(pool), pool.word_length()
        self.letters, self.weights = pool.array, effective_weights(pool)
        if self.weights is not None:
            order = np.argsort(-self.weights, kind="stable")
            self.letters, ratios = self.letters[order], self.weights[order] / self.weights.max()
            # Arithmetic on subnormal numbers is too coarse to pick by.
            self.weights = np.where(ratios > 0, np.maximum(ratios, _NEGLIGIBLE), 0)

    @staticmethod
    def of(pool: WordPool, openers: tuple[str, ...]) -> "CompiledPool":
        """The pool remembers its last one, so that a new Robot on it costs nothing."""
        latest = derived(pool, _latest)
        if not latest or latest[0].openers != openers:
            latest[:] = [CompiledPool(pool, openers)]
        return latest[0]

    @cached_property
    def player(self) -> _core.Player:
        openers = encoding.encode(self.openers, self.alphabet, self.length)
        weights = None if self.weights is None else aligned(self.weights)
        index = _core.Index(self.letters, len(self.alphabet) + 1)
        return _core.Player(_core.Sampler(index, weights), openers)

    @cached_property
    def words(self) -> list[str]:
        return [*encoding.decode(self.letters, self.alphabet), *self.openers]

    @cached_property
    def scores(self) -> Scores:
        return SCORES[self.length]

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(self.size), strict=False))

    def rows_of(self, answers: encoding.Letters, alphabet: str) -> NDArray[np.intp]:
        """Each answer's row, or -1 if it is not in the pool."""
        return encoding.find_rows(self.letters, encoding.recode(answers, alphabet, self.alphabet))

    def __getstate__(self) -> dict[str, Any]:
        state = self.__dict__.copy()
        return {name: state[name] for name in state.keys() - {"player", "words", "scores", "rows"}}


def _latest(pool: WordPool) -> list[CompiledPool]:
    return []
