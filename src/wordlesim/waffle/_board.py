"""Boards: their two shapes, reading them as people type them, their colors and their swaps."""

import re
from collections import Counter
from dataclasses import dataclass

from wordlesim._base.errors import WordleSimError, brief, check_int, check_text
from wordlesim._base.tasks import Scratch
from wordlesim._rules.scores import parse_colors
from wordlesim._words.folding import PLAIN
from wordlesim.waffle import _grid
from wordlesim.waffle._swaps import Swapper

SPARE_SWAPS = 5
SEPARATORS = re.compile(r"[\s.,/|_#*·-]")
_COLOR_NAMES = bytes.maketrans(b"\0\1\2", b"BYG")
_COLOR_DIGITS = bytes.maketrans(b"BYG", b"\0\1\2")

swappers = Scratch(Swapper)


@dataclass(frozen=True)
class Shape:
    size: int
    par: int
    word_list: str
    cells: list[tuple[int, int]]  # each tile's row and column
    lines: list[list[int]]

    @classmethod
    def of(cls, size: int, par: int, word_list: str) -> "Shape":
        cells = [(row, column) for row in range(size) for column in range(0, size, 1 + row % 2)]
        return cls(size, par, word_list, cells, _grid.lines(size))

    def words(self, board: str) -> list[str]:
        return ["".join([board[tile] for tile in line]) for line in self.lines]


DAILY, DELUXE = Shape.of(5, 10, "guesses"), Shape.of(7, 20, "english")
SHAPES = {21: DAILY, 40: DELUXE}


@dataclass(frozen=True)
class Waffle:
    """A Waffle board and its solution.

    Attributes
    ----------
    letters : str
        The letters at the start, row by row and without the holes. A daily board has 21, and a
        deluxe board has 40.
    solution : str
        The letters of the solved board, in the same order of tiles.
    number : int or None
        The puzzle's number if it is an official one, and otherwise None.
    """

    letters: str
    solution: str
    number: int | None = None


def shape_of_size(size: int) -> Shape:
    if check_int("size", size) not in (DAILY.size, DELUXE.size):
        raise WordleSimError(f"size must be 5 for a daily or 7 for a Deluxe, not {size}")
    return DAILY if size == DAILY.size else DELUXE


def read_letters(text: str, name: str = "letters") -> str:
    letters = PLAIN.key(PLAIN.lower(check_text(name, text)))
    if not letters.isalpha():
        letters = SEPARATORS.sub("", letters)
        for symbol in letters:
            if not symbol.isalpha():
                raise WordleSimError(
                    f"{name}: {brief(text)} holds {symbol!r}, which is not a letter"
                )
    if len(letters) not in SHAPES:
        raise WordleSimError(
            f"{name}: {brief(text)} has {len(letters)} letters; a daily has 21 and a Deluxe 40"
        )
    return letters


def read_colors(text: str, tiles: int, name: str = "score", *, partial: bool = False) -> bytes:
    """One byte a tile, or fewer if `partial`. A full square of colors has its holes dropped."""
    if len(check_text("colors", text)) == tiles and not text.strip("BYG"):
        return text.encode().translate(_COLOR_DIGITS)
    shape = SHAPES[tiles]
    digits = parse_colors(text if ":" in text else SEPARATORS.sub("", text), name)
    if len(digits) == shape.size**2:
        digits = [digits[row * shape.size + column] for row, column in shape.cells]
    if len(digits) > tiles or (len(digits) < tiles and not partial):
        raise WordleSimError(f"there are {len(digits)} colors for {tiles} tiles")
    return bytes(digits)


def color_names(digits: bytes) -> str:
    return digits.translate(_COLOR_NAMES).decode()


def read_pair(letters: str, solution: str) -> tuple[str, str]:
    letters, solution = read_letters(letters), read_letters(solution, "solution")
    if sorted(letters) != sorted(solution):
        extra, missing = (
            "".join(sorted((Counter(one) - Counter(other)).elements()))
            for one, other in ((letters, solution), (solution, letters))
        )
        raise WordleSimError(
            f"the board and its solution have different tiles: only the board has {extra!r}, "
            f"and only the solution has {missing!r}"
        )
    return letters, solution


def _encode_pair(letters: str, solution: str) -> tuple[bytes, bytes]:
    letters, solution = read_pair(letters, solution)
    if letters.isascii():
        return letters.encode(), solution.encode()
    return bytes(map(letters.index, letters)), bytes(map(letters.index, solution))


def colors(letters: str, solution: str) -> str:
    """G, Y or B for each tile of `letters`, where `solution` has the same tiles solved.

    Every row and column is scored on its own as a Wordle guess, and a crossing is yellow if either
    of its lines makes it so.
    """
    return color_names(_grid.colors(*_encode_pair(letters, solution)))


def swaps(letters: str, solution: str) -> list[tuple[int, int]]:
    """A shortest way from `letters` to `solution`, as pairs of tiles from 0. No green moves.

    Examples
    --------
    >>> len(ws.waffle.swaps("fbouegiulsoomgeloemna", "fugueolnlooseibmomega"))
    10
    """
    with swappers.borrow() as swapper:
        return swapper.shortest(*_encode_pair(letters, solution))
