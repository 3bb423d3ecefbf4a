"""One game of a history, whatever the file's layout."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from wordlesim._base.errors import WordleSimError

_PUZZLE = re.compile(r"(?i)(?:wordle #?|#|^\s*)(\d[,.]\d{3}|\d{1,4})(?![\d/.-]\d)\b")


class GameLine(NamedTuple):
    """The date and the mode are empty if the file has none."""

    date: str
    mode: str
    answer: str
    guesses: list[str]
    puzzle: int | None = None  # a number that may be the NYT's


class NoGame(WordleSimError):
    """A row that is left out, but casts no doubt on the file's layout."""


# For each row's number, a call that gives its game. Then whether the file names the answers.
Readers: TypeAlias = tuple[dict[int, Callable[[], GameLine]], bool]


def ending_in_answer(words: list[str], is_not_won: bool, limit: int) -> tuple[str, list[str]]:
    """The answer and the guesses. A word after the last row is the answer of a lost game."""
    if len(words) == limit + 1:
        return words[-1], words[:-1]
    if is_not_won:
        raise NoGame("the game was not won, and its answer is not given")
    return words[-1], words


def likeness(word: str, other: str) -> int:
    """Two points for each green that one word would get against the other, and one for a yellow."""
    greens = sum(ours == theirs for ours, theirs in zip(word, other, strict=False))
    return greens + (Counter(word) & Counter(other)).total()


def puzzle_in(text: str) -> int | None:
    found = _PUZZLE.search(text)
    return int(re.sub(r"\D", "", found[1])) if found else None
