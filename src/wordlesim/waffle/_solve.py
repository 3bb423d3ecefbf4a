"""Finding a board's solutions from its letters and colors."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import cache, partial

import numpy as np

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import Scratch
from wordlesim._core import WordTable
from wordlesim._words import bundled
from wordlesim._words.encoding import make_alphabet
from wordlesim._words.pool import Encoded, WordPool, Words, as_pool, derived, length_mismatch
from wordlesim.waffle._board import DELUXE, SHAPES, Shape, read_colors, read_letters, swaps
from wordlesim.waffle._grid import UNKNOWN, Filler, TooOpen

_MOST_SOLUTIONS = 100_000
_ANY_STEPS = 2**62
_GUESSING_STEPS = 30_000_000  # for each number of unlisted words; a fraction of a second
_GREEN = 2


class Lexicon:
    """A pool laid out for the compiled search."""

    def __init__(self, pool: WordPool) -> None:
        self.alphabet = pool.alphabet
        self._codes = {ord(symbol): code for code, symbol in enumerate(pool.alphabet)}
        self.fillers = Scratch(partial(Filler, pool.array, WordTable(pool.array, 0)))

    def encode(self, letters: str) -> tuple[bytes, str]:
        """The board's bytes, and their alphabet: ours, and then any letters that ours lacks."""
        if not letters.strip(self.alphabet):
            return letters.translate(self._codes).encode("latin-1"), self.alphabet
        alphabet = self.alphabet + "".join(sorted(set(letters) - set(self.alphabet)))
        make_alphabet(alphabet)
        return bytes(map(alphabet.index, letters)), alphabet


def decode(board: bytes, alphabet: str) -> str:
    return "".join(["?" if code == UNKNOWN else alphabet[code] for code in board])


@cache
def default_pool(name: str, size: int) -> WordPool:
    return WordPool.named(name, length=size, weighted=True)


@cache
def _deluxe_pool() -> WordPool:
    """Official boards also use British and variant spellings, and accented words made plain."""
    english, (letters, weights) = default_pool("english", DELUXE.size), bundled.deluxe_extras()
    assert english.weights is not None
    both = np.concatenate([english.array, letters]), np.concatenate([english.weights, weights])
    return WordPool(Encoded(both[0], bundled.ALPHABET, both[1]))


def pool_for(shape: Shape, words: Words | None) -> WordPool:
    if words is None:
        return _deluxe_pool() if shape is DELUXE else default_pool(shape.word_list, shape.size)
    pool = default_pool(words, shape.size) if isinstance(words, str) else as_pool(words)
    if pool.word_length() != shape.size:
        raise length_mismatch("words", pool.word_length(), "board's lines", shape.size)
    return pool


def solve(letters: str, colors: str, *, words: Words | None = None) -> list[str]:
    """Every solution that fits a board. Over 100,000 are an error.

    Parameters
    ----------
    letters : str
        The tiles, in reading order.
    colors : str
        G, Y or B for each.
    words : WordPool, path, list name or iterable of str, optional
        By default the guess list for a daily, and for a Deluxe english with its variants.

    Returns
    -------
    list of str
        Likeliest first: exactly par swaps away, and then of common words.

    Examples
    --------
    >>> ws.waffle.solve("fbouegiulsoomgeloemna", "GBBGGBBBGYGYYBYBGYYBG")
    ['fugueolnlooseibmomega']
    """
    return solve_within(letters, colors, words, _MOST_SOLUTIONS, _ANY_STEPS)


def solve_within(
    letters: str, colors: str, words: Words | None, most_found: int, most_steps: int
) -> list[str]:
    letters = read_letters(letters)
    shape, digits = SHAPES[len(letters)], read_colors(colors, len(letters))
    pool = pool_for(shape, words)
    lexicon = derived(pool, Lexicon)
    board, alphabet = lexicon.encode(letters)
    try:
        with lexicon.fillers.borrow() as filler:
            grids = filler.solve(board, digits, most_found, most_steps)
            found = [decode(grid, alphabet) for grid in grids]
    except TooOpen:
        raise WordleSimError(
            f"these colors fit too many solutions to list; the limit is {most_found:,} solutions"
        ) from None

    def unlikeliness(solution: str) -> tuple[bool, bool, float, str]:
        lines, rarity = shape.words(solution), 0.0
        if pool.weights is not None:
            weights = (pool.weights[pool.index(word)] for word in lines)
            rarity = -math.fsum(math.log(weight) if weight else -math.inf for weight in weights)
        off_par = len(swaps(letters, solution)) != shape.par
        return off_par, len(set(lines)) < len(lines), rarity, solution

    return sorted(found, key=unlikeliness) if len(found) > 1 else found


def deduce(letters: str, colors: str, *, words: Words | None = None) -> str:
    """The letters that all solutions share, with ? elsewhere. The arguments are those of `solve`.

    With no solution in the list, it assumes as few unlisted words as will do. Where that leaves too
    much open to search, only the greens are given.
    """
    return deduce_within(letters, colors, words, _ANY_STEPS)


def deduce_within(letters: str, colors: str, words: Words | None, most_steps: int) -> str:
    letters = read_letters(letters)
    shape, digits = SHAPES[len(letters)], read_colors(colors, len(letters))
    lexicon = derived(pool_for(shape, words), Lexicon)
    board, alphabet = lexicon.encode(letters)
    with lexicon.fillers.borrow() as filler, suppress(TooOpen):
        for unlisted in range(len(shape.lines) + 1):
            steps = min(most_steps, _GUESSING_STEPS) if unlisted else most_steps
            if agreed := filler.agreement(board, digits, unlisted, steps):
                return decode(agreed, alphabet)
    return "".join(
        letter if color == _GREEN else "?" for letter, color in zip(letters, digits, strict=True)
    )
