"""Recorded games as columns, with a row for each turn or for each game."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import StopFlag
from wordlesim._play._waves import tabulate
from wordlesim._play.engine import Chunk, Engine, Recorded, columns_for
from wordlesim._play.player import Player
from wordlesim._rules.codes import code_type
from wordlesim._rules.scores import winning_code
from wordlesim._words.encoding import as_strings
from wordlesim._words.pool import WordPool, derived

Columns: TypeAlias = dict[str, NDArray[Any]]


@dataclass(eq=False)
class TurnRows:
    """A call gives the number of a chunk's games, and their rows."""

    games: Engine

    def __call__(self, chunk: Chunk, stop: StopFlag) -> tuple[int, Columns]:
        numbers, rows, turns, words = self.games.record(chunk, stop)
        turns = turns[np.argsort(numbers[turns["game"]], kind="stable")]
        return len(numbers), {
            "game": numbers[turns["game"]],
            "answer": _answers(chunk, rows[turns["game"]]),
            "turn": turns["turn"].astype(np.int64),
            "guess": words[turns["guess"]],
            "code": turns["code"].astype(code_type(chunk.answers.shape[1])),
            "candidates": turns["candidates"].astype(np.int64),
        }


@dataclass(eq=False)
class GameTable:
    """Makes columns with a row a game, in the order of their numbers.

    Guesses are indices into `listed`. One that is not listed has the index after the last.
    """

    listed: WordPool
    _known: tuple[NDArray[np.str_], NDArray[np.int32]] | None = None

    def of(self, chunk: Chunk, recorded: Recorded) -> tuple[Columns, NDArray[np.intp]]:
        """The columns, and the row of the chunk's answers that each game is on."""
        length = chunk.answers.shape[1]
        count = len(recorded.numbers)
        width = columns_for(chunk.guesses_left) or recorded.turns["turn"].max(initial=0)
        guesses = np.full((count, width), -1, np.int32)
        codes = np.zeros((count, width), code_type(length))
        turns = tabulate(recorded.turns, self._indices(recorded.words), guesses, codes)
        last_codes = codes.ravel()[np.arange(count) * width + turns - 1]
        rows = recorded.rows.astype(np.intp)
        columns = {
            "game": recorded.numbers,
            "answer": _answers(chunk, rows),
            "turns": turns,
            "won": last_codes == winning_code(length),
            "guesses": guesses,
            "codes": codes,
        }
        if (np.diff(recorded.numbers) < 0).any():  # they were played part by part
            order = np.argsort(recorded.numbers)
            columns = {name: column.take(order, axis=0) for name, column in columns.items()}
            rows = rows.take(order)
        return columns, rows

    def _indices(self, words: NDArray[np.str_]) -> NDArray[np.int32]:
        """Most players have the same words in every chunk, and in a sweep all but the openers."""
        known = self._known
        if known is not None and known[0] is words:
            return known[1]
        if known is not None and len(known[0]) == len(words):
            indices = known[1].copy()
            is_new = words != known[0]
            indices[is_new] = self._look_up(words[is_new].tolist())
        else:
            indices = self._look_up(words.tolist())
        self._known = words, indices
        return indices

    def _look_up(self, words: list[str]) -> NDArray[np.int32]:
        rows = derived(self.listed, _rows_by_word)
        others = {  # which may be spelled otherwise
            word: self.listed.index(word) if word in self.listed else len(self.listed)
            for word in set(words).difference(rows)
        }
        return np.array([rows[word] if word in rows else others[word] for word in words], np.int32)


@dataclass(eq=False)
class GameRows:
    """As TurnRows, with a row a game."""

    games: Engine
    table: GameTable

    def __call__(self, chunk: Chunk, stop: StopFlag) -> tuple[int, Columns]:
        columns, rows = self.table.of(chunk, self.games.record(chunk, stop))
        if columns["guesses"].max(initial=0) == len(self.table.listed):
            raise WordleSimError('a guess is not among the player\'s words; use by="turn"')
        return len(rows), columns


def listed_words(player: Player, argument: str) -> WordPool:
    """The words that a table's guesses are indices into, for the argument that asks for one."""
    listed = getattr(player, "words", None)
    if not isinstance(listed, WordPool):
        raise WordleSimError(f"{argument} needs a player whose `words` are a WordPool")
    return listed


def _rows_by_word(words: WordPool) -> dict[str, int]:
    return {word: row for row, word in enumerate(words)}


def _answers(chunk: Chunk, rows: NDArray[Any]) -> NDArray[np.str_]:
    return as_strings(chunk.answers, chunk.alphabet).take(rows)
