"""Telling when a typed board is doubtful, and finding the one tile that would mend it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from wordlesim._words.pool import WordPool, Words, derived
from wordlesim.waffle._board import SHAPES, Shape, color_names, read_colors, swaps
from wordlesim.waffle._generate import common_words
from wordlesim.waffle._grid import TooOpen
from wordlesim.waffle._solve import Lexicon, decode, pool_for

_MOST_CORRECTIONS, _MOST_FOUND, _MOST_STEPS = 3, 20, 300_000
_FAR_LIKELIER = math.log(20)
_COLORS = {"B": "gray", "Y": "yellow", "G": "green"}


class Correction(NamedTuple):
    """The board with one tile changed, and its solution."""

    change: str
    letters: str
    colors: str
    solution: str


class TypoReport(NamedTuple):
    warning: str | None
    corrections: list[Correction]


class _Implausibility(NamedTuple):
    off_par: bool
    uncommon: int
    rarity: float


def find_typos(
    letters: str, colors: str, solution: str | None, words: Words | None = None, fresh: bool = True
) -> TypoReport:
    """`solution` is the likeliest for the board as typed. A `fresh` board has had no swap yet."""
    shape = SHAPES[len(letters)]
    pool = pool_for(shape, words)
    common = common_words(shape.size) if words is None else pool

    def implausibility(board: str, grid: str) -> _Implausibility:
        lines = shape.words(grid)
        weights = [] if pool.weights is None else [pool.weights[pool.index(word)] for word in lines]
        return _Implausibility(
            fresh and len(swaps(board, grid)) != shape.par,
            sum(word not in common for word in lines),
            -sum(math.log(weight or 1e-300) for weight in weights),
        )

    now = None if solution is None else implausibility(letters, solution)
    if now and not now.off_par and not now.uncommon:
        return TypoReport(None, [])

    def is_better(odd: _Implausibility) -> bool:
        if now is None or odd.off_par or now.off_par:
            return now is None or not odd.off_par
        return odd.rarity < now.rarity - _FAR_LIKELIER or odd.uncommon < now.uncommon

    near = _near_boards(shape, letters, read_colors(colors, len(letters)), pool)
    judged = ((implausibility(board.letters, board.solution), board) for board in near)
    found = sorted(pair for pair in judged if is_better(pair[0]))
    corrections = [
        correction for odd, correction in found[:_MOST_CORRECTIONS] if odd[:2] == found[0][0][:2]
    ]
    if solution is not None and now and now.off_par:
        count = len(swaps(letters, solution))
        return TypoReport(
            f"This solution is {count} swaps away, and a new board's is {shape.par}. "
            "Unless the game is under way, there is a typo.",
            corrections,
        )
    if solution is not None and corrections:
        rare = ", ".join(word for word in shape.words(solution) if word not in common)
        return TypoReport(
            f"This solution has an unusual word ({rare}), so there may be a typo.", corrections
        )
    return TypoReport(None, corrections)


def _near_boards(shape: Shape, letters: str, digits: bytes, pool: WordPool) -> Iterator[Correction]:
    """Each solution of each board that differs in one letter or one color."""
    lexicon = derived(pool, Lexicon)
    (board, alphabet), filler = lexicon.encode(letters), lexicon.take_filler()
    for tile, (row, column) in enumerate(shape.cells):
        place = f"row {row + 1}, column {column + 1}"
        changes = [(_with(board, tile, code), digits) for code in range(len(pool.alphabet))]
        changes += [(board, _with(digits, tile, color)) for color in range(3)]
        for near, tints in changes:
            if (near, tints) == (board, digits):
                continue
            names, letter = color_names(tints), alphabet[near[tile]].upper()
            now = _COLORS[names[tile]] if near == board else f"the letter {letter}"
            change = f"the {letters[tile].upper()} in {place} is {now}"
            with suppress(TooOpen):
                for grid in filler.solve(near, tints, _MOST_FOUND, _MOST_STEPS):
                    yield Correction(change, decode(near, alphabet), names, decode(grid, alphabet))
    lexicon.idle.append(filler)


def _with(values: bytes, place: int, value: int) -> bytes:
    return values[:place] + bytes([value]) + values[place + 1 :]


def leftovers(letters: str, deduced: str) -> str:
    """The letters that belong in the gaps."""
    return "".join(sorted((Counter(letters) - Counter(deduced)).elements()))
