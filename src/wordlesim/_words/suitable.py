"""Which words may be put forward as advice."""

import numpy as np
from numpy.typing import NDArray

from wordlesim._words import bundled, encoding
from wordlesim._words.pool import WordPool


def suitable(words: WordPool) -> NDArray[np.bool_]:
    unsuitable = [word for word in bundled.unsuitable() if len(word) == words.word_length()]
    letters = encoding.encode(unsuitable, words.alphabet, words.word_length())
    return ~np.isin(np.arange(len(words)), encoding.find_rows(words.array, letters))
