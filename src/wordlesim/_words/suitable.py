"""Which words may be put forward as advice, and which first."""

import numpy as np
from numpy.typing import NDArray

from wordlesim._words import bundled, encoding
from wordlesim._words.pool import WordPool


def suitable(words: WordPool) -> NDArray[np.bool_]:
    unsuitable = [word for word in bundled.unsuitable() if len(word) == words.word_length()]
    letters = encoding.encode(unsuitable, words.alphabet, words.word_length())
    return ~np.isin(np.arange(len(words)), encoding.find_rows(words.array, letters))


def commonness(words: WordPool) -> NDArray[np.float64]:
    """The words' own weights, or else their counts in English."""
    return _counts(words) if words.weights is None else words.weights


def _counts(words: WordPool) -> NDArray[np.float64]:
    if words.word_length() != bundled.WORDLE_LENGTH:
        return np.zeros(len(words))
    letters = encoding.recode(words.array, words.alphabet, bundled.ALPHABET)
    rows = encoding.find_rows(bundled.letters("nyt-guesses"), letters)
    return np.where(rows < 0, 0, bundled.weights("nyt-guesses")[rows])


def commonest_first(words: WordPool) -> NDArray[np.uint32]:
    return np.lexsort((-_counts(words), -commonness(words))).astype(np.uint32)
