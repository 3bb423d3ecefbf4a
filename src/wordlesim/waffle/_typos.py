"""Telling when a typed board is doubtful, and finding the one slip that would explain it.

A reading of the board is a solution, with or without a slip. Its cost is minus the log of its
chance, which is low for rare words and for a new board that is not par away.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wordlesim._words.pool import WordPool, Words, derived
from wordlesim.waffle._board import SHAPES, Shape, swaps
from wordlesim.waffle._generate import common_words
from wordlesim.waffle._grid import TooOpen
from wordlesim.waffle._solve import Lexicon, decode, pool_for

_MOST_CORRECTIONS, _MOST_FOUND, _MOST_STEPS = 3, 20, 300_000
# Beside a common word, as official boards have them. A rare word is in the list's lighter half.
_UNCOMMON_WORD, _RARE_WORD, _OFF_PAR = math.log(20), math.log(2000), math.log(1e12)
_WRONG_LETTER = math.log(10)  # beside another slip, as there are so many letters to choose from
_ANY_SLIP = math.log(50)  # what a correction must gain before a board that solves is doubted
_COLORS = {"B": "gray", "Y": "yellow", "G": "green"}


class Correction(NamedTuple):
    """The board with one slip mended, and its solution."""

    change: str
    letters: str
    colors: str
    solution: str


class TypoReport(NamedTuple):
    warning: str | None
    corrections: list[Correction]


class _Mended(NamedTuple):
    letters: str
    colors: str
    change: str
    cost: float = 0


def find_typos(
    letters: str, colors: str, solution: str | None, words: Words | None = None, fresh: bool = True
) -> TypoReport:
    """`solution` is the likeliest for the board as typed. A `fresh` board has had no swap yet."""
    shape = SHAPES[len(letters)]
    pool = pool_for(shape, words)
    common = common_words(shape.size) if words is None else pool

    def cost_of(board: str, grid: str) -> float:
        odd = [word for word in shape.words(grid) if word not in common]
        rare = derived(pool, _rare_words) if odd else ()
        cost = sum(_RARE_WORD if word in rare else _UNCOMMON_WORD for word in odd)
        return cost + _OFF_PAR if fresh and len(swaps(board, grid)) != shape.par else cost

    as_typed = math.inf if solution is None else cost_of(letters, solution)
    if as_typed <= _ANY_SLIP:
        return TypoReport(None, [])
    readings = sorted(
        (slip + cost_of(found.letters, found.solution), found)
        for slip, found in _solved(_mended(shape, letters, colors, pool.alphabet), pool)
    )
    corrections = [
        found
        for cost, found in readings[:_MOST_CORRECTIONS]
        if cost + _ANY_SLIP < as_typed and cost < readings[0][0] + _ANY_SLIP
    ]
    warning = None
    if solution and as_typed >= _OFF_PAR and (count := len(swaps(letters, solution))) != shape.par:
        warning = (
            f"This solution is {count} swaps away, and a new board's is {shape.par}. "
            "Unless the game is under way, there is a typo."
        )
    elif solution and corrections:
        odd = ", ".join(word for word in shape.words(solution) if word not in common)
        warning = f"This solution has an unusual word ({odd}), so there may be a typo."
    return TypoReport(warning, corrections)


def _rare_words(pool: WordPool) -> set[str]:
    return set() if pool.weights is None else set(pool[pool.weights <= np.median(pool.weights)])


def _mended(shape: Shape, letters: str, colors: str, alphabet: str) -> Iterator[_Mended]:
    """Each board that differs in one letter, one color, or the order of two neighbors."""
    for tile, (row, column) in enumerate(shape.cells):
        this = f"the {letters[tile].upper()} in row {row + 1}, column {column + 1}"
        for letter in alphabet.replace(letters[tile], ""):
            change = f"{this} is the letter {letter.upper()}"
            yield _Mended(_with(letters, tile, letter), colors, change, _WRONG_LETTER)
        for color in "BYG".replace(colors[tile], ""):
            yield _Mended(letters, _with(colors, tile, color), f"{this} is {_COLORS[color]}")
        turned, tints = (
            _with(text, tile, text[tile : tile + 2][::-1]) for text in (letters, colors)
        )
        both = f"{this} and the {turned[tile].upper()} after it"
        if turned != letters:
            yield _Mended(turned, colors, f"{both} trade letters")
        if tints != colors:
            yield _Mended(letters, tints, f"{both} trade colors")
        if turned != letters and tints != colors:
            yield _Mended(turned, tints, f"{both} trade places")


def _with(text: str, place: int, piece: str) -> str:
    return text[:place] + piece + text[place + len(piece) :]


def _solved(boards: Iterator[_Mended], pool: WordPool) -> Iterator[tuple[float, Correction]]:
    lexicon = derived(pool, Lexicon)
    for letters, colors, change, cost in boards:
        (board, alphabet), digits = lexicon.encode(letters), bytes(map("BYG".index, colors))
        with lexicon.fillers.borrow() as filler, suppress(TooOpen):
            for grid in filler.solve(board, digits, _MOST_FOUND, _MOST_STEPS):
                yield cost, Correction(change, letters, colors, decode(grid, alphabet))


def leftovers(letters: str, deduced: str) -> str:
    """The letters that belong in the gaps."""
    return "".join(sorted((Counter(letters) - Counter(deduced)).elements()))
