"""What is known of each opener so far, and the checkpoint file that keeps it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, WordleSimWarning
from wordlesim._base.files import FilePath, check_path, check_writable, write_text
from wordlesim._base.formats import check_format, parse_json
from wordlesim._base.text import read_text
from wordlesim._solver.game import Game
from wordlesim._solver.state import RowPath, state_of
from wordlesim.optimal._prices import Prices
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._trees import whole_tree

FORMAT, VERSION = "wordlesim-checkpoint", 1
_WORK_PER_SAVE = 30  # so that saving takes at most a thirtieth of the time


class Unsaved(WordleSimWarning):
    """The checkpoint could not be written. That is no reason to lose the result as well."""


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
    """Results that start from their file, and replace that whole each time they are saved."""

    def __init__(
        self, path: FilePath, game: Game, limits: dict[str, object], prices: Prices
    ) -> None:
        super().__init__()
        self._path, self._guesses, self._due = check_path(path), game.guesses, 0.0
        self._limits, self._prices = limits, prices
        fold = state_of(game).fold
        self._fingerprint = _digest(
            {
                "answers": sorted(game.answers),
                "guesses": list(game.guesses),
                "mode": game.mode,
                "history": [[guess, str(colors)] for guess, colors in game.history],
                **limits,
                **prices.identity(),
                **({"fold": fold.rule} if fold else {}),
            }
        )
        self.failure: OSError | None = None  # of the latest save
        if os.path.exists(self._path):
            self._load(game)
        else:
            self._write()

    def save(self, *, only_if_due: bool = False) -> bool:
        start = time.monotonic()
        if only_if_due and start < self._due:
            return False
        try:
            self._write()
            self.failure = None
        except OSError as error:
            self.failure = error
        self._due = start + _WORK_PER_SAVE * (time.monotonic() - start)
        return self.failure is None

    def _write(self) -> None:
        import json

        words = list(self._guesses)

        def spelled(paths: list[RowPath]) -> list[list[str]]:
            return [[words[row] for row in path] for path in paths]

        document = {
            "format": FORMAT,
            "version": VERSION,
            "fingerprint": self._fingerprint,
            **self._limits,
            "totals": {words[row]: known_total(total) for row, total in self.totals.items()},
            "bounds": {words[row]: bound for row, bound in self.bounds.items()},
            "paths": spelled(self.paths),
        }
        if self.parts:
            document["parts"] = {
                str(number): [part.bounds, part.tried, part.is_final, spelled(part.paths)]
                for number, part in self.parts.items()
            }
        write_text(self._path, json.dumps(document | {"checksum": _digest(document)}) + "\n")

    def _load(self, game: Game) -> None:
        document = parse_json(read_text(self._path), f"the checkpoint {self._path}")
        check_format(document, FORMAT, VERSION, self._path)
        damaged = f"the checkpoint {self._path} is damaged"
        if document.pop("checksum", None) != _digest(document):
            raise WordleSimError(f"{damaged}: its checksum is wrong")
        if document.get("fingerprint") != self._fingerprint:
            raise WordleSimError(
                f"the checkpoint {self._path} is from another problem: "
                "its lists, mode, position, opener or limits differ"
            )
        row = self._guesses.index
        try:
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
            if min([*self.totals.values(), *self.bounds.values()], default=0) < 0:
                raise ValueError
            if self.paths:
                whole_tree(state_of(game), self._prices, self.paths, []).verify(game)
                self.best = Best(self._prices.total_of(self.paths), self.paths[0][0])
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
            raise WordleSimError(f"{damaged}: its totals or its tree make no sense") from None


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Two searches on one checkpoint would overwrite each other's work."""
    import filelock

    check_writable(path)
    lock = filelock.FileLock(os.path.realpath(path) + ".lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise WordleSimError(f"another search is using the checkpoint {check_path(path)}") from None
    try:
        yield
    finally:
        lock.release()


def known_total(total: int) -> int | None:
    return None if total >= UNSOLVABLE else total


def _digest(document: dict[str, Any]) -> str:
    import hashlib
    import json

    text = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
