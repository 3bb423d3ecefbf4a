"""Counting statistics of the user's own, which are functions of a chunk with a row a game."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, brief, wrong_type
from wordlesim._base.tasks import StopFlag
from wordlesim._play.engine import Chunk, Counts, Engine, ValueSample, columns_for
from wordlesim._play.player import Player
from wordlesim._play.totals import Totals
from wordlesim._simulation.records import Columns, GameTable, listed_words
from wordlesim._simulation.results.names import check_names

Statistic: TypeAlias = Callable[[Columns], ArrayLike]
Statistics: TypeAlias = Mapping[str, Statistic]

# In a longer run of a deterministic player, one game on each answer stands for all of them.
MOST_REPEATED_GAMES = 1 << 22


@dataclass(frozen=True, eq=False)
class OwnStatistics:
    """The checked functions, and the maker of the tables that they are given."""

    functions: dict[str, Statistic]
    table: GameTable

    def values(self, chunk: Chunk, columns: Columns) -> dict[str, NDArray[Any]]:
        """A function may change its columns, so all but the last are given a copy."""
        games = len(columns["game"])
        values = {}
        for number, (name, function) in enumerate(self.functions.items(), 1):
            try:
                returned = function(columns if number == len(self.functions) else _copy(columns))
            except Exception as error:
                error.add_note(f"This is from the statistic {brief(name)}.")
                if isinstance(error, IndexError) and not columns_for(chunk.guesses_left):
                    error.add_note(_NARROW_TABLE)
                raise
            values[name] = _checked_values(name, returned, games)
        return values


def _copy(columns: Columns) -> Columns:
    return {name: column.copy() for name, column in columns.items()}


_FRACTIONS = "; count in a smaller unit, as in np.rint(1000 * values).astype(int)"
_NARROW_TABLE = (
    "Without a max_guesses of at most 100, `guesses` and `codes` have only as many columns as the "
    "chunk's longest game has turns."
)


def check_statistics(statistics: Statistics | None, player: Player) -> OwnStatistics | None:
    if statistics is None:
        return None
    if not isinstance(statistics, Mapping):
        raise wrong_type("statistics", "a dict from name to function", statistics)
    check_names(statistics)
    for name, function in statistics.items():
        if not callable(function):
            raise wrong_type(f"the statistic {brief(name)}", "a function", function)
    if not statistics:
        return None
    return OwnStatistics(dict(statistics), GameTable(listed_words(player, "statistics=")))


def _checked_values(name: str, returned: object, games: int) -> NDArray[Any]:
    wanted = f"the statistic {brief(name)} must return one bool or integer for each game"
    try:
        values = np.array(returned)
    except ValueError:
        raise WordleSimError(f"{wanted}, not sequences of different lengths") from None
    if values.dtype.kind not in "biu":
        kind = values.dtype if values.ndim else type(returned).__name__
        hint = _FRACTIONS if values.dtype.kind == "f" and values.ndim else ""
        raise TypeError(f"{wanted}, of at most 64 bits, not {kind}{hint}")
    if values.shape != (games,):
        raise WordleSimError(f"{wanted}, so the shape {(games,)}, not {values.shape}")
    if np.ma.is_masked(returned):
        raise WordleSimError(f"{wanted}, but it returned a masked array with some values masked")
    return values


@dataclass(eq=False)
class StatisticsTally:
    """A call gives a chunk's counts with the totals of the statistics.

    The functions see the chunk in pieces of `piece_size` games, and a chunk is whole pieces. So the
    tables, whose width may depend on the games in them, are the same for any workers.
    """

    engine: Engine
    statistics: OwnStatistics
    piece_size: int
    once_an_answer: bool  # one game stands for all that a piece has on its answer
    is_sampled: bool

    def __call__(self, chunk: Chunk, stop: StopFlag) -> Counts:
        counts = Counts.zeros(len(chunk.answers), chunk.guesses_left)
        pieces = self.engine.split(chunk, self.piece_size, chunk.games.start)
        for piece in takewhile(lambda each: each.games.start < chunk.games.stop, pieces):
            if stop.is_set():
                break
            more = self.of_piece(piece, stop)
            counts = counts.plus(more, piece.first_answer - chunk.first_answer)
            counts = counts._replace(
                samples=[*counts.samples, *more.samples],
                value_samples=[*counts.value_samples, *more.value_samples],
            )
        return counts

    def of_piece(self, piece: Chunk, stop: StopFlag) -> Counts:
        counts, recorded = self.engine.tally_and_record(piece, stop, self.once_an_answer)
        if stop.is_set() or not len(recorded.numbers):
            return counts
        columns, rows = self.statistics.table.of(piece, recorded)
        values = self.statistics.values(piece, _copy(columns) if self.once_an_answer else columns)
        totals = {name: Totals.of(each, rows, len(piece.answers)) for name, each in values.items()}
        if self.once_an_answer:
            self._check_repeats(piece, columns, values)
            totals = {name: each.repeated(piece.attempts()) for name, each in totals.items()}
        samples = [_sample(piece, values)] if self.is_sampled else []
        return counts._replace(totals=totals, value_samples=samples)

    def _check_repeats(
        self, piece: Chunk, columns: Columns, values: dict[str, NDArray[Any]]
    ) -> None:
        """The second and the last game on each answer must give what the first did."""
        lasts = columns["game"] + piece.attempts() - 1
        for numbers in (np.minimum(columns["game"] + 1, lasts), lasts):
            renumbered = _copy(columns | {"game": numbers})
            for name, again in self.statistics.values(piece, renumbered).items():
                if not np.array_equal(again, values[name]):
                    raise WordleSimError(
                        f"the statistic {brief(name)} differs between games that this player plays "
                        f"alike, so it can be counted for at most {MOST_REPEATED_GAMES:,} games"
                    )


def _sample(piece: Chunk, values: dict[str, NDArray[Any]]) -> ValueSample:
    start = piece.games.start
    checksums = [
        zlib.crc32(values[name].astype("<i8").data, start % 2**32) for name in sorted(values)
    ]
    return ValueSample(checksums, start)
