"""Recorded games as columns, with a row for each turn or for each game."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import StopFlag
from wordlesim._play._waves import tabulate
from wordlesim._play.engine import Chunk, Engine, Recorded, columns_for
from wordlesim._rules.codes import code_type
from wordlesim._rules.scores import winning_code
from wordlesim._words.encoding import as_strings
from wordlesim._words.pool import WordPool, derived

Columns: TypeAlias = dict[str, NDArray[Any]]

_UNLISTED = -2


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
class GameRows:
    """The same with a row a game, whose guesses are indices into `listed`."""

    games: Engine
    listed: WordPool
    _known: tuple[NDArray[np.str_], NDArray[np.int32]] | None = None

    def __call__(self, chunk: Chunk, stop: StopFlag) -> tuple[int, Columns]:
        recorded = self.games.record(chunk, stop)
        length = chunk.answers.shape[1]
        count = len(recorded.numbers)
        width = columns_for(chunk.guesses_left) or recorded.turns["turn"].max(initial=0)
        guesses = np.full((count, width), -1, np.int32)
        codes = np.zeros((count, width), code_type(length))
        turns = tabulate(recorded.turns, self._indices(recorded), guesses, codes)
        if guesses.min(initial=0) == _UNLISTED:
            raise WordleSimError('a guess is not among the player\'s words; use by="turn"')
        last_codes = codes.ravel()[np.arange(count) * width + turns - 1]
        columns = {
            "game": recorded.numbers,
            "answer": _answers(chunk, recorded.rows),
            "turns": turns,
            "won": last_codes == winning_code(length),
            "guesses": guesses,
            "codes": codes,
        }
        if (np.diff(recorded.numbers) < 0).any():  # they were played part by part
            order = np.argsort(recorded.numbers)
            columns = {name: column.take(order, axis=0) for name, column in columns.items()}
        return count, columns

    def _indices(self, recorded: Recorded) -> NDArray[np.int32]:
        """For each of the record's words. Most players have the same words in every chunk."""
        known = self._known
        if known is None or known[0] is not recorded.words:
            words = recorded.words.tolist()
            rows = derived(self.listed, _rows_by_word)
            others = [word for word in set(words) - rows.keys() if word in self.listed]
            rows = rows | {word: self.listed.index(word) for word in others}  # spelled otherwise
            indices = np.array([rows.get(word, _UNLISTED) for word in words], np.int32)
            known = recorded.words, indices
            self._known = known
        return known[1]


def _rows_by_word(words: WordPool) -> dict[str, int]:
    return {word: row for row, word in enumerate(words)}


def _answers(chunk: Chunk, rows: NDArray[Any]) -> NDArray[np.str_]:
    return as_strings(chunk.answers, chunk.alphabet).take(rows)
