"""Scores: one at a time as WordScore, or many at a time as arrays of codes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import total_ordering
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._errors import WordleSimError, brief, check_int, wrong_type
from wordlesim._tasks import Runner, spans
from wordlesim._words import encoding
from wordlesim._words.encoding import MAX_LENGTH, Letters
from wordlesim._words.pool import WordPool, Words, as_rows, length_mismatch

Codes: TypeAlias = NDArray[np.unsignedinteger[Any]]

MAX_MATRIX_BYTES = 8 << 30
_TILE_ANSWERS = 1 << 15  # so that the answers' table stays small, and in cache
_TASK_SCORES = 1 << 23
_PAIRS_BETWEEN_SIGNALS = 1 << 20
_SHARED_SCORES = 1 << 13


class LetterScore(IntEnum):
    """The color of one letter."""

    BLACK = 0
    YELLOW = 1
    GREEN = 2


SQUARES = {"⬛": 0, "⬜": 0, "🟨": 1, "🟦": 1, "🟩": 2, "🟧": 2}
SQUARE_NAMES = {
    ":black_large_square:": "⬛",
    ":white_large_square:": "⬜",
    ":large_yellow_square:": "🟨",
    ":yellow_square:": "🟨",
    ":large_green_square:": "🟩",
    ":green_square:": "🟩",
    ":large_orange_square:": "🟧",
    ":orange_square:": "🟧",
    ":large_blue_square:": "🟦",
    ":blue_square:": "🟦",
}
_COLORS = {"b": 0, "0": 0, "y": 1, "p": 1, "1": 1, "🟪": 1, "g": 2, "2": 2, **SQUARES}


@total_ordering
class WordScore:
    """The colors that a guess gets, such as BYBGG. Immutable and hashable.

    `colors` is letters in either case (B, Y or P, G), digits (0, 1, 2), squares as in a shared
    grid, or an iterable of LetterScore.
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
        length = check_int("length", length, 1, MAX_LENGTH)
        return _make(cls, check_int("code", code, 0, winning_code(length)), length)

    @property
    def code(self) -> int:
        """The score in base 3, with the first letter least significant."""
        return self._code

    def get(self, i: int) -> LetterScore:
        return LetterScore(self._code // 3 ** range(self._length)[i] % 3)

    def get_all(self) -> list[LetterScore]:
        return [LetterScore(digit) for digit in self._digits()]

    def emoji(self) -> str:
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


def parse_colors(text: str) -> list[int]:
    typed = text.lower()
    if ":" in typed:
        for name, square in SQUARE_NAMES.items():
            typed = typed.replace(name, square)
    try:
        return [_COLORS[mark] for mark in typed if not mark.isspace() and mark != "\ufe0f"]
    except KeyError as error:
        raise WordleSimError(
            f"the score {brief(text)} holds {error.args[0]!r}; use G, Y and B, or 2, 1 and 0"
        ) from None


def check_score(colors: WordScore | str, length: int) -> WordScore:
    checked = colors if isinstance(colors, WordScore) else WordScore(colors)
    if len(checked) != length:
        raise WordleSimError(f"the score {checked} has {len(checked)} colors, not {length}")
    return checked


def winning_code(length: int) -> int:
    return int(3**length - 1)


def code_type(length: int) -> np.dtype[np.unsignedinteger[Any]]:
    return np.dtype(np.uint8 if length <= 5 else np.uint16 if length <= 10 else np.uint32)


def score(guess: str, answer: str) -> WordScore:
    """The colors that `guess` gets when the answer is `answer`."""
    answer = encoding.check_word(answer, name="answer")
    guess = encoding.check_word(guess, len(answer), "guess")
    return SCORES[len(answer)][_core.score_words(guess, answer)]


def score_rows(guesses: Letters, answers: Letters) -> Codes:
    """Score row against row, where a side with one row meets every row of the other."""
    size = len(answers) if len(guesses) == 1 else len(guesses)
    codes = np.empty(size, code_type(answers.shape[1]))
    _core.score_pairs(guesses, answers, codes)
    return codes


def score_pool(guess: str, pool: WordPool) -> Codes:
    """The codes of a checked guess against each word of a pool."""
    return score_rows(encoding.encode([guess], pool.alphabet, len(guess)), pool.array)


def score_matrix(
    guesses: Words | Letters, answers: Words | Letters, *, workers: int | None = None
) -> Codes:
    """The code of every guess against every answer, a row a guess, keeping order and repeats."""
    runner = Runner(workers)
    rows, columns = _over_one_alphabet(guesses, answers)
    dtype = code_type(columns.shape[1])
    if (size := len(rows) * len(columns) * dtype.itemsize) > MAX_MATRIX_BYTES:
        raise WordleSimError(
            f"{len(rows):,} guesses by {len(columns):,} answers take {size / 2**30:.1f} GiB, "
            "over the limit of 8 GiB a score matrix"
        )
    matrix = np.empty((len(rows), len(columns)), dtype)
    symbols = int(rows.max(initial=0)) + 1

    def tiles() -> Iterator[tuple[_core.WordTable, Letters, Codes]]:
        for across in spans(len(columns), _TILE_ANSWERS):
            table = _core.WordTable(columns[across.start : across.stop], symbols)
            for down in spans(len(rows), _TASK_SCORES // max(len(across), 64)):
                codes = matrix[down.start : down.stop, across.start : across.stop]
                yield table, rows[down.start : down.stop], codes

    inline = runner.workers == 1 or matrix.size <= _TASK_SCORES // 8
    with runner.results(
        lambda tile, _: tile[0].score(*tile[1:]), tiles(), inline=inline
    ) as results:
        for _ in results:
            pass
    return matrix


def score_pairs(
    guesses: Words | Letters, answers: Words | Letters, *, out: Codes | None = None
) -> Codes:
    """The code of each guess against the answer beside it, written to `out` if that is given."""
    rows, columns = _over_one_alphabet(guesses, answers)
    if len(rows) != len(columns):
        raise WordleSimError(f"{len(rows):,} guesses do not pair up with {len(columns):,} answers")
    dtype = code_type(columns.shape[1])
    if out is None:
        out = np.empty(len(rows), dtype)
    elif not isinstance(out, np.ndarray):
        raise wrong_type("out", "a numpy array", out)
    elif out.shape != (len(rows),) or out.dtype != dtype or not out.flags.writeable:
        raise WordleSimError(f"out must be a writable {dtype} array of shape ({len(rows)},)")
    for span in spans(len(rows), _PAIRS_BETWEEN_SIGNALS):
        part = slice(span.start, span.stop)
        out[part] = score_rows(rows[part], columns[part])
    return out


def _over_one_alphabet(
    guesses: Words | Letters, answers: Words | Letters
) -> tuple[Letters, Letters]:
    if _is_encoded(guesses) or _is_encoded(answers):
        rows, columns = _check_array("guesses", guesses), _check_array("answers", answers)
    else:
        rows, guess_alphabet = as_rows(guesses)
        columns, alphabet = as_rows(answers, rows.shape[1])
        if not len(rows):
            return np.empty((0, columns.shape[1]), np.uint8), columns
        rows = encoding.recode(rows, guess_alphabet, alphabet)
    if rows.shape[1] != columns.shape[1]:
        raise length_mismatch("guesses", rows.shape[1], "answers", columns.shape[1])
    return rows, columns


def _is_encoded(words: object) -> bool:
    return isinstance(words, np.ndarray) and words.dtype.kind not in "UOT"


def _check_array(name: str, words: object) -> Letters:
    if isinstance(words, WordPool):
        return words.array
    if not isinstance(words, np.ndarray) or words.dtype != np.uint8:
        found = f"{words.dtype} array" if isinstance(words, np.ndarray) else type(words).__name__
        raise TypeError(f"{name} must be a uint8 array, not {found}; WordPool.encode makes one")
    if words.ndim != 2 or not 1 <= words.shape[1] <= MAX_LENGTH:
        raise WordleSimError(
            f"{name} must have a row of 1 to {MAX_LENGTH} symbols a word, not shape {words.shape}"
        )
    return np.ascontiguousarray(words)
