"""The five pools of the all-greens study."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from wordlesim._words import bundled
from wordlesim._words.encoding import Letters, as_keys
from wordlesim._words.pool import Encoded, WordPool
from wordlesim._words.randomness import Randomness, Rng

COMMON_SIZE = 2000


class SimpleWordPool(WordPool):
    """The 12,972 words of the `guesses` list, picked uniformly."""

    def __init__(self, *, rng: Rng = None) -> None:
        super().__init__("guesses", rng=rng)


class WeightedWordPool(WordPool):
    """The simple pool's words, picked in proportion to their frequency."""

    def __init__(self, *, rng: Rng = None) -> None:
        super().__init__("guesses", bundled.weights("guesses"), rng=rng)


class CommonWordPool(WordPool):
    """The simple pool's 2,000 most frequent words, picked uniformly."""

    def __init__(self, *, rng: Rng = None) -> None:
        most_frequent = np.argsort(-bundled.weights("guesses"), kind="stable")[:COMMON_SIZE]
        letters = bundled.letters("guesses")[np.sort(most_frequent)]
        super().__init__(Encoded(letters, bundled.ALPHABET), rng=rng)


class ScrambledWordPool(WordPool):
    """Each of the simple pool's words with its letters shuffled, and no two alike."""

    def __init__(self, *, rng: Rng = None) -> None:
        generator = Randomness(rng).generator()
        letters = _draw_distinct(lambda words: generator.permuted(words, axis=1))
        super().__init__(Encoded(letters, bundled.ALPHABET), rng=generator)


class SyntheticWordPool(WordPool):
    """As many distinct strings of five random letters as the simple pool has words."""

    def __init__(self, *, rng: Rng = None) -> None:
        generator = Randomness(rng).generator()
        symbols = len(bundled.ALPHABET)
        letters = _draw_distinct(
            lambda words: generator.integers(0, symbols, words.shape, np.uint8)
        )
        super().__init__(Encoded(letters, bundled.ALPHABET), rng=generator)


def _draw_distinct(draw: Callable[[Letters], Letters]) -> Letters:
    """Replace each of the simple pool's words by a draw, again wherever one is a duplicate."""
    letters = np.ascontiguousarray(draw(bundled.letters("guesses")))
    while True:
        repeated = np.ones(len(letters), bool)
        repeated[np.unique(as_keys(letters), return_index=True)[1]] = False
        if not repeated.any():
            return letters
        letters[repeated] = draw(letters[repeated])
