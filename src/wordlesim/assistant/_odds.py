"""Each word's chance of being the New York Times's next answer. tools/fit_odds.py fits them."""

import json
import os
from collections import Counter
from collections.abc import Set
from datetime import date
from pathlib import Path
from typing import NamedTuple

from wordlesim._base.errors import brief, warn
from wordlesim._words import bundled, encoding
from wordlesim._words.files.rows import ReadOptions
from wordlesim._words.files.word_file import read_word_file
from wordlesim._words.folding import PLAIN
from wordlesim._words.pool import WordPool, Words
from wordlesim.assistant._past import Past

FIT_FILE = Path(__file__).parent / "data" / "odds.json"
NYT_LISTS = ("nyt-answers", "nyt-likely", "nyt-guesses")
# The editor passes some words over for good, so the last of a class do not inherit all its share.
_FEWEST_SHARING = 100


class Fit(NamedTuple):
    shares: dict[str, float]  # of the days, by the class of their answer
    used: int  # the words that had been answers by the last day


def answer_odds(past: Words = ()) -> WordPool:
    """`nyt-likely`, weighted by each word's chance of being the New York Times's next answer.

    Unused words of the original list, other unused words and past answers each have a fitted
    share, which is spread evenly over them. The weights sum to 1, and none is zero.

    Parameters
    ----------
    past : WordPool, path, list name or iterable of str, optional
        Any or all of the answers so far. A word that `nyt-likely` lacks is skipped, with a warning.

    Examples
    --------
    >>> odds = ws.assistant.answer_odds(["cigar", "rebut"])
    >>> round(odds.weights[odds.index("vicar")] / odds.weights[odds.index("cigar")])
    7
    >>> game = ws.Game(odds, "nyt-guesses")
    """
    return by_odds(WordPool("nyt-likely"), read_past(past))


def read_past(past: Words, column: str | None = None) -> Past:
    """The past answers that `nyt-likely` has."""
    if isinstance(past, Past):
        return past
    days: list[date | None]
    if not isinstance(past, os.PathLike):
        words = encoding.normalize_all(WordPool(past) if isinstance(past, str) else past)
        days = [None] * len(words)
    else:
        options = ReadOptions(bundled.WORDLE_LENGTH, column, "none", past=True)
        file = read_word_file(past, PLAIN, options)
        words = list(file.words())
        days = file.days
    likely = frozenset(WordPool("nyt-likely"))
    if unknown := [word for word in dict.fromkeys(words) if word not in likely]:
        named = ", ".join(map(brief, unknown[:5])) + (", ..." if len(unknown) > 5 else "")
        warn(
            f"skipped {len(unknown):,} of the past answers, because they are not in "
            f"nyt-likely: {named}"
        )
    return Past.of((word, day) for word, day in zip(words, days, strict=True) if word in likely)


def classes(past: Set[str]) -> dict[str, str]:
    """The class of each word of `nyt-guesses`."""
    likely = WordPool("nyt-likely")
    return (
        dict.fromkeys(WordPool("nyt-guesses"), "unlisted")
        | dict.fromkeys(likely, "other")
        | dict.fromkeys(set(WordPool("answers")).intersection(likely), "original")
        | dict.fromkeys(past, "repeat")
    )


def by_odds(words: WordPool, past: Set[str], fit: Fit | None = None) -> WordPool:
    """One of the `NYT_LISTS`, weighted by the chances that hold if it has the answer."""
    shares, used = fit or Fit(**json.loads(FIT_FILE.read_bytes()))
    class_of = classes(past)
    sizes = Counter(class_of.values())
    # A short list lacks some used words. They keep their share, and pass for unused originals.
    unnamed = shares["repeat"] * max(0, 1 - len(past) / used)
    shares = shares | {"original": shares["original"] + unnamed}
    sizes["repeat"] = max(len(past), used)
    chance = {name: share / max(sizes[name], _FEWEST_SHARING) for name, share in shares.items()}
    weights = [chance[class_of[word]] for word in words]
    total = sum(weights)
    return WordPool(words, [weight / total for weight in weights])
