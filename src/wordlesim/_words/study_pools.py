"""The pools of the all-greens study."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._words import bundled
from wordlesim._words.encoding import Letters, as_keys
from wordlesim._words.pool import Encoded, WordPool, Words, as_pool, effective_weights
from wordlesim._words.randomness import Randomness, Rng

_COMMON_SHARE = 2000 / 12972
_RESHUFFLES = 30
_SWEEPS = 8


class StudyPool(WordPool):
    """A pool that is derived from some words, by its constructor, `named` or `from_file` alike."""

    _NEEDS_WEIGHTS = False

    @classmethod
    def _reads_weights(cls, asked: bool | None) -> bool:
        if asked is not None and bool(asked) != cls._NEEDS_WEIGHTS:
            need = "needs weights" if cls._NEEDS_WEIGHTS else "picks uniformly, with no weights"
            raise WordleSimError(
                f"{cls.__name__} {need}; leave out weighted= or weight_column=, or use WordPool"
            )
        return cls._NEEDS_WEIGHTS


class SimpleWordPool(StudyPool):
    """The 12,972 words of the `guesses` list, picked uniformly."""

    def __init__(self, *, rng: Rng = None) -> None:
        super().__init__("guesses", rng=rng)

    def _make_from(self, words: WordPool, rng: Rng) -> None:
        WordPool.__init__(self, Encoded(words.array, words.alphabet), rng=rng)


class WeightedWordPool(StudyPool):
    """The simple pool's words, picked in proportion to their frequency."""

    _NEEDS_WEIGHTS = True

    def __init__(self, *, rng: Rng = None) -> None:
        super().__init__("guesses", bundled.weights("guesses"), rng=rng)

    def _make_from(self, words: WordPool, rng: Rng) -> None:
        if effective_weights(words) is None:
            raise WordleSimError("the weighted pool needs weights, and these words have none")
        WordPool.__init__(self, words, rng=rng)


class CommonWordPool(StudyPool):
    """The most frequent 15.4% of weighted words, picked uniformly: 2,000 of the simple pool's."""

    _NEEDS_WEIGHTS = True

    def __init__(self, words: Words | None = None, *, rng: Rng = None) -> None:
        self._make_from(WeightedWordPool() if words is None else as_pool(words), rng)

    def _make_from(self, words: WordPool, rng: Rng) -> None:
        weights = effective_weights(words)
        if weights is None:
            raise WordleSimError("the common pool needs weights, and these words have none")
        size = max(1, round(_COMMON_SHARE * len(words)))
        rows = np.sort(np.argsort(-weights, kind="stable")[:size])
        WordPool.__init__(self, Encoded(words.array[rows], words.alphabet), rng=rng)


class DrawnWordPool(StudyPool):
    """As many distinct strings as there are words, drawn at random and picked uniformly."""

    def __init__(self, words: Words = "guesses", *, rng: Rng = None) -> None:
        self._make_from(as_pool(words), rng)

    def _make_from(self, words: WordPool, rng: Rng) -> None:
        generator = Randomness(rng).generator()
        letters = np.array(words.array)
        if len(words):
            letters = np.ascontiguousarray(self._draw(letters, generator))
        WordPool.__init__(self, Encoded(letters, words.alphabet), rng=generator)

    @staticmethod
    def _draw(words: Letters, generator: np.random.Generator) -> Letters:
        raise NotImplementedError


class ScrambledWordPool(DrawnWordPool):
    """A pool of distinct strings, made by shuffling the letters within each word."""

    @staticmethod
    def _draw(words: Letters, generator: np.random.Generator) -> Letters:
        letters = generator.permuted(words, axis=1)
        for _ in range(_RESHUFFLES):
            repeats = _repeats(letters)
            if not repeats.any():
                return letters
            letters[repeats] = generator.permuted(letters[repeats], axis=1)
        # Anagrams that use up nearly every order share one shuffle, which keeps them distinct.
        _, groups = np.unique(as_keys(np.sort(words, axis=1)), return_inverse=True)
        orders = generator.random((groups.max() + 1, words.shape[1])).argsort(axis=1)
        crowded = np.isin(groups, groups[_repeats(letters)])
        letters[crowded] = np.take_along_axis(words[crowded], orders[groups[crowded]], axis=1)
        return letters


class PositionalWordPool(DrawnWordPool):
    """A pool of distinct strings, made by shuffling each position's letters among the words."""

    @staticmethod
    def _draw(words: Letters, generator: np.random.Generator) -> Letters:
        size, length = words.shape
        for position in list(range(length)) * _SWEEPS:
            # Pairs of words swap a letter, unless that repeats a word. A few sit out, or else two
            # words would only swap back and forth.
            pairs = generator.permutation(size)[: 2 * generator.binomial(size // 2, 0.8)]
            swapped = words[pairs]
            swapped[:, position] = swapped[::-1, position]
            repeats = _repeats(np.concatenate([words, swapped]))[size:]
            allowed = ~(repeats | repeats[::-1])
            words[pairs[allowed], position] = swapped[allowed, position]
        return words


class SyntheticWordPool(DrawnWordPool):
    """A pool of distinct random strings, with the size, length and letters of a word list."""

    @staticmethod
    def _draw(words: Letters, generator: np.random.Generator) -> Letters:
        symbols = np.unique(words)
        base, (size, length) = len(symbols), words.shape
        # Distinct numbers give the first letters, as many as an int64 has room for.
        places = min(length, int(62 / math.log2(max(base, 2))))
        numbers = generator.choice(base**places, size, replace=False)
        letters: Letters = symbols[generator.integers(0, base, words.shape, np.uint8)]
        for place in range(places):
            numbers, digits = np.divmod(numbers, base)
            letters[:, place] = symbols[digits]
        return letters


def _repeats(letters: Letters) -> NDArray[np.bool_]:
    """Whether each row equals an earlier one."""
    keys = as_keys(letters)
    order = np.argsort(keys)
    keys = keys[order]
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    repeats = np.ones(len(letters), bool)
    repeats[np.minimum.reduceat(order, starts)] = False  # np.unique's stable sort is far slower
    return repeats
