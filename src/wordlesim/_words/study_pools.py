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


class SimpleWordPool(WordPool):
    """The 12,972 words of the `guesses` list, picked uniformly."""

    def __init__(self, *, rng: Rng = None) -> None:
        super().__init__("guesses", rng=rng)


class WeightedWordPool(WordPool):
    """The simple pool's words, picked in proportion to their frequency."""

    def __init__(self, *, rng: Rng = None) -> None:
        super().__init__("guesses", bundled.weights("guesses"), rng=rng)


class CommonWordPool(WordPool):
    """The most frequent 15.4% of weighted words, picked uniformly: 2,000 of the simple pool's."""

    def __init__(self, words: Words | None = None, *, rng: Rng = None) -> None:
        pool = WeightedWordPool() if words is None else as_pool(words)
        weights = effective_weights(pool)
        if weights is None:
            raise WordleSimError("the common pool needs weights, and these words have none")
        size = max(1, round(_COMMON_SHARE * len(pool)))
        rows = np.sort(np.argsort(-weights, kind="stable")[:size])
        super().__init__(Encoded(pool.array[rows], pool.alphabet), rng=rng)


class DrawnWordPool(WordPool):
    """As many distinct strings as there are words, drawn at random and picked uniformly."""

    def __init__(self, words: Words = "guesses", *, rng: Rng = None) -> None:
        pool, generator = as_pool(words), Randomness(rng).generator()
        letters = np.array(pool.array)
        if len(pool):
            letters = np.ascontiguousarray(self._draw(letters, generator))
        super().__init__(Encoded(letters, pool.alphabet), rng=generator)

    @staticmethod
    def _draw(words: Letters, generator: np.random.Generator) -> Letters:
        raise NotImplementedError


class ScrambledWordPool(DrawnWordPool):
    """Each word with its letters shuffled, and no two alike."""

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
    """The words with each position's letters shuffled among them, and no two alike."""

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
    """As many distinct random strings as there are words, of their length and their letters."""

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
