"""The words that fit known letters, as people type those into word finders."""

import re
from collections import Counter
from collections.abc import Iterable

from wordlesim._base.errors import WordleSimError, brief, check_text
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import Words, as_pool
from wordlesim._words.suitable import commonest_first

_BLANKS = "?_.-"


def find(
    words: Words,
    green: str = "",
    yellow: str | Iterable[str] = (),
    gray: str | Iterable[str] = "",
) -> list[str]:
    """The words that fit known letters, commonest first.

    Parameters
    ----------
    words : WordPool, path, list name or iterable of str
        The words to look in.
    green : str, optional
        The letters whose places are known, as a pattern such as "s?a??".
    yellow : str or iterable of str, optional
        Letters that are in the word. A pattern such as "?a???" says that the word has an a, but not
        in that place.
    gray : str or iterable of str, optional
        Letters that are not in the word, apart from any copies that are given as green or yellow.

    Examples
    --------
    >>> ws.assistant.find("answers", "cra?e", gray="nt")
    ['crave', 'craze']
    """
    pool = as_pool(words, len(check_text("green", green)) or None)
    fold, length = fold_of(pool.alphabet), pool.word_length()
    yellows, gray = _texts("yellow", yellow), "".join(_texts("gray", gray))
    green, gray, *yellows = (
        re.sub(r"[\s,]", "", fold.key(fold.lower(x))) for x in (green, gray, *yellows)
    )
    placed = [pattern for pattern in yellows if set(pattern) & set(_BLANKS)]
    for pattern in filter(None, [green, *placed]):
        if len(pattern) != length:
            raise WordleSimError(
                f"the pattern {brief(pattern)} has {len(pattern)} places, not {length}"
            )
    # A yellow letter may since have turned green, so the two counts are not added.
    least = Counter(green)
    for letters in yellows:
        least |= Counter(letters)
    for blank in _BLANKS:
        del least[blank]
    greens = [(place, letter) for place, letter in enumerate(green) if letter not in _BLANKS]
    misplaced = [
        (place, letter)
        for pattern in placed
        for place, letter in enumerate(pattern)
        if letter not in _BLANKS
    ]

    def fits(word: str) -> bool:
        return (
            all(word[place] == letter for place, letter in greens)
            and all(word[place] != letter for place, letter in misplaced)
            and all(word.count(letter) >= copies for letter, copies in least.items())
            and all(word.count(letter) <= least[letter] for letter in gray)
        )

    found = pool.apply_filter(lambda word: fits(fold.key(word)))
    return list(found[commonest_first(found)])


def _texts(name: str, given: str | Iterable[str]) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [check_text(name, given)]
    return [check_text(name, text) for text in given]
