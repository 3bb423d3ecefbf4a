"""The tree of a search, which also finishes the answers of weight zero that the search left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wordlesim._solver.position import Position
from wordlesim._solver.state import RowPath, State
from wordlesim._solver.tree import Tree, tree_of
from wordlesim.optimal._prices import Prices


def whole_tree(state: State, prices: Prices, paths: list[RowPath], fixed: Sequence[int]) -> Tree:
    rows = state.position.candidates
    left_out = replace(state.position, candidates=rows[prices.weights[rows] == 0])
    if len(left_out.candidates):
        paths = [*paths, *_finished(left_out, paths, (), fixed)]
    return tree_of(state, paths)


def _finished(
    position: Position, paths: list[RowPath], played: RowPath, fixed: Sequence[int]
) -> Iterator[RowPath]:
    """Follow the paths for as long as any fits, then the fixed openers, and then the candidates."""
    turn = len(played)
    guess = paths[0][turn] if paths else [*fixed[turn:], position.candidates.item(0)][0]
    answers = replace(position, candidates=np.array([path[-1] for path in paths], np.uint32))
    codes = answers.codes(position.words[guess]).tolist() if paths else []
    for code, part in position.parts(position.words[guess]):
        if guess in part:
            yield (*played, guess)
        else:
            alike = [path for path, other in zip(paths, codes, strict=True) if other == code]
            yield from _finished(replace(position, candidates=part), alike, (*played, guess), fixed)
