"""Waffle in plain Python: the reference for the compiled searches, and the benchmarks' baseline."""

import base64
import json
from collections import Counter, defaultdict
from functools import cache

from tests import plain

# The first official daily, by James Robinson.
LETTERS, SOLUTION, COLORS = (
    "fbouegiulsoomgeloemna",
    "fugueolnlooseibmomega",
    "GBBGGBBBGYGYYBYBGYYBG",
)


def daily_file(letters=LETTERS, solution=SOLUTION, encoding="utf-16-le", **fields):
    document = {"puzzle": letters.upper(), "solution": solution.upper(), "number": 1, **fields}
    return base64.b64encode(json.dumps(document).encode(encoding))


@cache
def lines(tiles):
    """Rows and columns in turn, so that each crosses those before it."""
    size = 5 if tiles == 21 else 7
    cells = [(i, j) for i in range(size) for j in range(size) if i % 2 == 0 or j % 2 == 0]
    return [
        [tile for tile, cell in enumerate(cells) if cell[axis] == place]
        for place in range(0, size, 2)
        for axis in (0, 1)
    ]


def words_of(board):
    return ["".join(board[tile] for tile in line) for line in lines(len(board))]


def colors(letters, solution):
    seen = ["B"] * len(letters)
    for line, guess, answer in zip(
        lines(len(seen)), words_of(letters), words_of(solution), strict=True
    ):
        for tile, color in zip(line, plain.colors(guess, answer), strict=True):
            seen[tile] = max(seen[tile], color, key="BYG".index)
    return "".join(seen)


def fewest_swaps(letters, solution):
    @cache
    def fewest(edges):
        if not edges:
            return 0
        (has, needs), *rest = edges
        after = (
            [*rest[:i], *rest[i + 1 :], (has, other[1])]
            for i, other in enumerate(rest)
            if other[0] == needs
        )
        return 1 + min(fewest(tuple(sorted(e for e in left if e[0] != e[1]))) for left in after)

    return fewest(tuple(sorted(e for e in zip(letters, solution, strict=True) if e[0] != e[1])))


class Solver:
    """Indexes words by position, and fills the lines in turn."""

    def __init__(self, words):
        self.words, self.index = set(words), defaultdict(set)
        for word in words:
            for place, letter in enumerate(word):
                self.index[place, letter].add(word)

    def solve(self, letters, seen):
        options, loose = [], {letter for letter, c in zip(letters, seen, strict=True) if c != "G"}
        for line in lines(len(letters)):
            greens = [self.index[i, letters[t]] for i, t in enumerate(line) if seen[t] == "G"]
            fitting = set.intersection(*greens) if greens else self.words
            others = [(i, letters[t]) for i, t in enumerate(line) if seen[t] != "G"]
            guess, plain_tiles = "".join(letters[t] for t in line), [seen[t] for t in line[1::2]]
            options.append(
                [
                    word
                    for word in fitting
                    if all(word[i] != letter and word[i] in loose for i, letter in others)
                    and list(plain.colors(guess, word)[1::2]) == plain_tiles
                ]
            )
        grids = self.fill(
            {}, Counter(letters), list(zip(lines(len(letters)), options, strict=True))
        )
        return sorted(grid for grid in grids if colors(letters, grid) == seen)

    def fill(self, grid, spare, open_lines):
        if not open_lines:
            yield "".join(grid[tile] for tile in sorted(grid))
            return
        (line, words), *rest = open_lines
        placed = [(i, grid[tile]) for i, tile in enumerate(line) if tile in grid]
        for word in words:
            if all(word[i] == letter for i, letter in placed):
                added = {tile: word[i] for i, tile in enumerate(line) if tile not in grid}
                if (used := Counter(added.values())) <= spare:
                    yield from self.fill(grid | added, spare - used, rest)
