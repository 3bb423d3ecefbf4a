"""New boards in the style of the official ones."""

from functools import cache
from random import Random

from wordlesim._words import bundled
from wordlesim._words.pool import WordPool, derived
from wordlesim._words.randomness import Randomness, Rng
from wordlesim.waffle import _grid
from wordlesim.waffle._board import DAILY, Shape, Waffle, shape_of_size, swappers
from wordlesim.waffle._solve import Lexicon, decode, pool_for

_COMMON_LEVEL = 20
_TRIES_PER_GRID = 200
_YELLOWS = {5: (5, 7), 7: (8, 12)}
_EXTRA_GREENS = (0, 0, 1, 1, 1, 2, 2, 2, 2)  # on a daily, about as often as on the official ones


def generate(size: int = 5, *, rng: Rng = None) -> Waffle:
    """Make a board of common, distinct words, whose only solution takes exactly par swaps.

    `size` is 5 for a daily or 7 for a Deluxe, and `rng` is as in `simulate`.
    """
    shape, key = shape_of_size(size), Randomness(rng).key()
    common = derived(common_words(shape.size), Lexicon)
    full = derived(pool_for(shape, None), Lexicon)
    stream = Random(key)
    rules = _movable_tiles(shape, stream), shape.par, _YELLOWS[shape.size]
    with (
        common.fillers.borrow() as maker,
        full.fillers.borrow() as checker,
        swappers.borrow() as swapper,
    ):
        while True:
            solution, seed = maker.pick(stream.getrandbits(64)), stream.getrandbits(64)
            assert solution is not None
            if board := _grid.scramble(solution, *rules, swapper, seed, _TRIES_PER_GRID):
                colors = _grid.colors(board, solution)
                if checker.agreement(board, colors, 0, 2**62) == solution:
                    break
    return Waffle(decode(board, common.alphabet), decode(solution, common.alphabet))


@cache
def common_words(size: int) -> WordPool:
    """Wordle's answers, or SCOWL's commonest words without plurals; less any unsuitable ones."""
    unsuitable = bundled.unsuitable()
    if size == DAILY.size:
        pool = WordPool.named("answers")
    else:
        pool = WordPool.named("english", length=size)
        pool = pool._subset(bundled.english_levels(size) <= _COMMON_LEVEL)
        pool = pool.apply_filter(lambda word: word[-1] != "s" or word[-2] in "su")
    return pool.apply_filter(lambda word: word not in unsuitable)


def _movable_tiles(shape: Shape, stream: Random) -> bytes:
    edge = shape.size - 1
    corners = {(row, column) for row in (0, edge) for column in (0, edge)}
    if shape is DAILY:
        greens = corners | {(2, 2)}
        others = [cell for cell in shape.cells if cell not in greens]
        greens.update(stream.sample(others, stream.choice(_EXTRA_GREENS)))
    else:
        greens = {(row, column) for row, column in shape.cells if row % 2 == column % 2} - corners
        greens.update(stream.choice([[(2, 3), (4, 3)], [(3, 2), (3, 4)]]))
    return bytes(tile for tile, cell in enumerate(shape.cells) if cell not in greens)
