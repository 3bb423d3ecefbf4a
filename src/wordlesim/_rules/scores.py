"""One score at a time: WordScore, and reading colors as people type them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import total_ordering
from typing import Any, TypeAlias

from wordlesim._base.errors import WordleSimError, brief, check_int, wrong_type
from wordlesim._words import encoding
from wordlesim._words.encoding import MAX_LENGTH
from wordlesim._words.folding import PLAIN

_SHARED_SCORES = 1 << 13


class LetterScore(IntEnum):
    """The color of one letter."""

    BLACK = 0
    YELLOW = 1
    GREEN = 2


SQUARES = {"⬛": 0, "⬜": 0, "🟨": 1, "🟦": 1, "🟩": 2, "🟧": 2}
_SQUARE_NAMES = {
    ":black_large_square:": "⬛",
    ":white_large_square:": "⬜",
    ":black_square:": "⬛",
    ":white_square:": "⬜",
    ":black_medium_square:": "⬛",
    ":white_medium_square:": "⬜",
    ":large_yellow_square:": "🟨",
    ":yellow_square:": "🟨",
    ":large_green_square:": "🟩",
    ":green_square:": "🟩",
    ":large_orange_square:": "🟧",
    ":orange_square:": "🟧",
    ":large_blue_square:": "🟦",
    ":blue_square:": "🟦",
}
_COLORS = {
    **dict.fromkeys("bx0-.", 0),
    **dict.fromkeys("yp1🟪", 1),
    **dict.fromkeys("g2", 2),
    **SQUARES,
}


@total_ordering
class WordScore:
    """The colors that a guess gets, such as BYBGG. Immutable and hashable.

    Parameters
    ----------
    colors : str or iterable of LetterScore
        A color for each letter. In a string, black is B, X, 0, a hyphen or a full stop, yellow is
        Y, P or 1, and green is G or 2. Letters may be in either case. The colored squares of a
        shared grid are understood too.

    Examples
    --------
    >>> score = ws.WordScore("bybgg")
    >>> score, score.code, score.emoji()
    (BYBGG, 219, '⬛🟨⬛🟩🟩')
    """

    __slots__ = ("_code", "_length")
    _code: int
    _length: int

    def __new__(cls, colors: str | Iterable[int]) -> WordScore:
        if isinstance(colors, str):
            digits = parse_colors(colors)
        elif isinstance(colors, Iterable):
            digits = [check_int("a color", color, 0, 2) for color in colors]
        else:
            raise wrong_type("a score", "a str such as 'BYBGG'", colors)
        if not 1 <= len(digits) <= MAX_LENGTH:
            raise WordleSimError(f"a score has 1 to {MAX_LENGTH} colors, not {len(digits)}")
        return _make(cls, sum(digit * 3**i for i, digit in enumerate(digits)), len(digits))

    @classmethod
    def from_code(cls, code: int, length: int) -> WordScore:
        """The score of `length` colors that has this `code`."""
        length = check_int("length", length, 1, MAX_LENGTH)
        return _make(cls, check_int("code", code, 0, winning_code(length)), length)

    @property
    def code(self) -> int:
        """The score as an integer in base 3, whose least significant digit is the first letter."""
        return self._code

    def get(self, i: int) -> LetterScore:
        """The color of the letter at place `i`, from 0."""
        return LetterScore(self._code // 3 ** range(self._length)[i] % 3)

    def get_all(self) -> list[LetterScore]:
        """Every letter's color."""
        return [LetterScore(digit) for digit in self._digits()]

    def emoji(self) -> str:
        """The score as colored squares, as in the grids that people share."""
        return "".join(["⬛🟨🟩"[digit] for digit in self._digits()])

    def _digits(self) -> list[int]:
        return [self._code // 3**i % 3 for i in range(self._length)]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[LetterScore]:
        return iter(self.get_all())

    def __repr__(self) -> str:
        return "".join(["BYG"[digit] for digit in self._digits()])

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WordScore):
            return NotImplemented
        return self._code == other._code and self._length == other._length

    def __lt__(self, other: WordScore) -> bool:
        if not isinstance(other, WordScore):
            return NotImplemented
        return (self._length, self._code) < (other._length, other._code)

    def __hash__(self) -> int:
        return self._code * 32 + self._length

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a WordScore is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a WordScore is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (repr(self),)


Row: TypeAlias = tuple[str, WordScore]  # a guess and its score


def _make(cls: type[WordScore], code: int, length: int) -> WordScore:
    made = object.__new__(cls)
    object.__setattr__(made, "_code", code)
    object.__setattr__(made, "_length", length)
    return made


class Scores(dict[int, WordScore]):
    """The scores of one length by code, for codes that come from the core: unchecked, shared."""

    def __init__(self, length: int) -> None:
        self.length = length

    def __missing__(self, code: int) -> WordScore:
        made = _make(WordScore, code, self.length)
        if len(self) < _SHARED_SCORES:
            self[code] = made
        return made


SCORES = [Scores(length) for length in range(MAX_LENGTH + 1)]


def parse_colors(text: str, name: str = "score", letters: str = "G, Y and B") -> list[int]:
    typed = text.lower()
    if ":" in typed:
        typed = with_squares(typed)
    try:
        return [_COLORS[mark] for mark in typed if not mark.isspace() and mark != "\ufe0f"]
    except KeyError as error:
        raise WordleSimError(
            f"the {name} {brief(text)} holds {error.args[0]!r}; use {letters}, or 2, 1 and 0"
        ) from None


def check_score(colors: WordScore | str, length: int) -> WordScore:
    checked = colors if isinstance(colors, WordScore) else WordScore(colors)
    if len(checked) != length:
        raise WordleSimError(f"the score {colors} has {len(checked)} colors, not {length}")
    return checked


def winning_code(length: int) -> int:
    return int(3**length - 1)


def score(guess: str, answer: str) -> WordScore:
    """Return the colors that `guess` gets when the answer is `answer`.

    First, each letter that is in the right place is marked green. Then, from left to right, a
    letter is marked yellow if the answer still has a copy of it that has not been matched. All
    other letters are black.

    Parameters
    ----------
    guess, answer : str
        Two words of the same length, in any alphabet. Case is ignored.

    Returns
    -------
    WordScore
        A color for each letter of the guess.

    Examples
    --------
    >>> ws.score("speed", "abide")
    BBYBY
    """
    answer = encoding.check_word(answer, name="answer")
    guess = encoding.check_word(guess, len(answer), "guess")
    return SCORES[len(answer)][PLAIN.code(guess, answer)]


def with_squares(text: str) -> str:
    """Spell as themselves the squares that a chat has written by name."""
    for name, square in _SQUARE_NAMES.items():
        text = text.replace(name, square)
    return text
