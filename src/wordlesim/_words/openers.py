"""Arguments that list words to try: one word, a list of words, or several words together."""

import os
from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

from wordlesim._base.errors import WordleSimError, brief, wrong_type
from wordlesim._words import bundled
from wordlesim._words.encoding import fold_of, normalize
from wordlesim._words.pool import WordPool, Words, as_pool

Openers: TypeAlias = "Words | Iterable[str | Sequence[str]]"
Given = TypeVar("Given")


def word_as_list(given: Given, like: WordPool) -> Given | list[str]:
    """A str that names no bundled list is one word, of the length and the fold of `like`."""
    if not isinstance(given, str) or given in bundled.NAMES:
        return given
    length = len(normalize(given, fold=fold_of(like.alphabet)))
    if length != like.word_length():
        raise WordleSimError(
            f"{brief(given)} has {length} symbols, not {like.word_length()}, and it is not the "
            f"name of a bundled list ({', '.join(bundled.NAMES)}); for a file, pass a pathlib.Path"
        )
    return [given]


def listed_openers(given: Openers, like: WordPool) -> Iterable[str | Sequence[str]]:
    """Each entry is a word, or several words to play in order."""
    given = word_as_list(given, like)
    if isinstance(given, str | os.PathLike):
        return as_pool(given, like.word_length(), fold_of(like.alphabet))
    if isinstance(given, bytes | bytearray) or not isinstance(given, Iterable):
        raise wrong_type("openers", "words", given)
    return given
