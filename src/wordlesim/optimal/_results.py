"""What is known of each opener so far, and the checkpoint file that keeps it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.checkpoint import (
    CheckpointFile,
    Document,
    checkpoint_file,
    digest,
    read_document,
)
from wordlesim._base.files import FilePath, check_path
from wordlesim._solver.game import Game
from wordlesim._solver.state import RowPath, state_of
from wordlesim.optimal._prices import Prices
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._trees import whole_tree

FORMAT, VERSION = "wordlesim-checkpoint", 1


class Best(NamedTuple):
    """Openers compete on their total, and then on their row in the guess list."""

    total: int
    opener: int

    def limit_for(self, opener: int) -> int:
        return min(self.total + (opener < self.opener), UNSOLVABLE)


NO_BEST = Best(UNSOLVABLE, -1)


@dataclass
class Part:
    """What is known of one part of a fixed opener."""

    bounds: list[int]  # a lower bound for each slice of its next guesses
    tried: int = 0  # the last of the stages that are tried only once
    is_final: bool = False  # its tree is proven, and the first such in the search's fixed order
    upper: int = UNSOLVABLE  # the total of its tree
    paths: list[RowPath] = field(default_factory=list)

    @property
    def lower(self) -> int:
        return min(*self.bounds, self.upper)

    @property
    def gap(self) -> int:
        return self.upper - self.lower

    @property
    def limit(self) -> int:
        """Under which a search finds a tree that is at least as good."""
        return min(self.upper + 1, UNSOLVABLE)

    def offer(self, total: int, paths: list[RowPath], is_final: bool) -> None:
        if total < self.limit and not self.is_final:
            self.upper, self.paths, self.is_final = total, paths, is_final
            if is_final:
                self.bounds = [total]

    def raise_bound(self, bound: int, number: int, slices: int) -> None:
        """Of one slice, or of the only one and so of all."""
        self.bounds = [
            max(known, bound) if slices == 1 or i == number else known
            for i, known in enumerate(self.bounds)
        ]


class Results:
    """Exact totals and lower bounds by opener, and the tree of the best opener that has one."""

    def __init__(self) -> None:
        self.totals: dict[int, int] = {}
        self.bounds: dict[int, int] = {}
        self.paths: list[RowPath] = []
        self.best = NO_BEST  # of the tree
        self.least = UNSOLVABLE  # of the totals
        self.parts: dict[int, Part] = {}  # of a fixed opener that is unfinished
        self.proven_paths: list[RowPath] = []  # of some of those, as a checkpoint may have them

    def add(self, opener: int, total: int, is_exact: bool) -> None:
        if is_exact:
            self.totals[opener] = total
            self.bounds.pop(opener, None)
            self.least = min(self.least, total)
        elif opener not in self.totals:
            self.bounds[opener] = max(total, self.bounds.get(opener, 0))

    def offer(self, total: int, paths: list[RowPath] | None) -> None:
        if paths and Best(total, paths[0][0]) < self.best:
            self.best, self.paths = Best(total, paths[0][0]), paths

    def at_least(self, bounds: NDArray[np.int64]) -> NDArray[np.int64]:
        """Lower bounds by row of the guess list, raised to what is known."""
        bounds = bounds.copy()
        for opener, total in (self.bounds | self.totals).items():
            bounds[opener] = max(bounds[opener], total)
        return bounds

    def save(self, *, only_if_due: bool = False) -> bool:
        """Keep what is known, and tell whether all of it is now safe."""
        return True


class Checkpoint(Results):
    """Results that start from their file, and are saved to it."""

    def __init__(self, file: CheckpointFile, game: Game, limits: Document, prices: Prices) -> None:
        super().__init__()
        self._file, self._game, self._limits, self._prices = file, game, limits, prices
        other = "another problem: its lists, weights, mode, position, opener or limits differ"
        file.resume(self._load, self._state(), other)

    def save(self, *, only_if_due: bool = False) -> bool:
        return self._file.save(self._state, only_if_due)

    def _state(self) -> Document:
        words = list(self._game.guesses)

        def spelled(paths: list[RowPath]) -> list[list[str]]:
            return [[words[row] for row in path] for path in paths]

        state = self._limits | {
            "totals": {words[row]: known_total(total) for row, total in self.totals.items()},
            "bounds": {words[row]: bound for row, bound in self.bounds.items()},
            "paths": spelled(self.paths),
        }
        if self.parts:
            state["parts"] = {
                str(number): [part.bounds, part.tried, part.is_final, spelled(part.paths)]
                for number, part in self.parts.items()
            }
        return state

    def _load(self, document: Document) -> None:
        row = self._game.guesses.index
        self.totals = {
            row(word): UNSOLVABLE if total is None else int(total)
            for word, total in document["totals"].items()
        }
        self.bounds = {row(word): int(bound) for word, bound in document["bounds"].items()}
        self.paths = [tuple(map(row, path)) for path in document["paths"]]
        self.least = min(self.totals.values(), default=UNSOLVABLE)
        for _, paths in document.get("portions", {}).values():
            self.proven_paths += [tuple(map(row, path)) for path in paths]
        for number, (bounds, tried, is_final, paths) in document.get("parts", {}).items():
            part = self.parts[int(number)] = Part([*map(int, bounds)], int(tried))
            if rows := [tuple(map(row, path)) for path in paths]:
                part.offer(self._prices.total_of(rows), rows, bool(is_final))
        figures = [*self.totals.values(), *self.bounds.values()]
        if not all(0 <= figure < 1 << 63 for figure in figures):
            raise ValueError
        if self.paths:
            whole_tree(state_of(self._game), self._prices, self.paths, []).verify(self._game)
            self.best = Best(self._prices.total_of(self.paths), self.paths[0][0])


@contextmanager
def results_in(
    path: FilePath | None, game: Game, limits: Document, prices: Prices
) -> Iterator[Results]:
    """Those of a checkpoint, or with no path new ones."""
    if path is None:
        yield Results()
        return
    with checkpoint_file(path, FORMAT, VERSION, _identity(game, limits, prices)) as file:
        yield Checkpoint(file, game, limits, prices)


def is_checkpoint_of(path: FilePath, game: Game, limits: Document, prices: Prices) -> bool:
    """Whether the file exists, and counts this problem in these prices."""
    if not os.path.isfile(name := check_path(path)):
        return False
    document = read_document(name, FORMAT, VERSION)
    return document.get("fingerprint") == digest(_identity(game, limits, prices))


def _identity(game: Game, limits: Document, prices: Prices) -> Document:
    fold = state_of(game).fold
    return {
        "answers": sorted(game.answers),
        "guesses": list(game.guesses),
        "mode": game.mode,
        "history": [[guess, str(colors)] for guess, colors in game.history],
        **limits,
        **prices.identity(),
        **({"fold": fold.rule} if fold else {}),
    }


def known_total(total: int) -> int | None:
    return None if total >= UNSOLVABLE else total
