"""Tallying and recording the games of every player whose loop is not in the core."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.tasks import StopFlag
from wordlesim._rules.codes import colors
from wordlesim._rules.scores import LetterScore
from wordlesim._solver.play.chunk import Chunk, Counts, Games, Recorded
from wordlesim._words.encoding import as_strings
from wordlesim._words.pool import WordPool, derived


class Played(NamedTuple):
    """Finished games. The first two have an entry for each game, and the rest for each turn."""

    lengths: Any
    won: Any
    codes: Any
    guesses: Any = ()
    candidates: Any = ()  # before the guess

    @classmethod
    def joined(cls, pieces: Sequence["Played"]) -> "Played":
        filled = ([x for x in field if len(x)] for field in zip(*pieces, strict=True))
        return cls(*(np.concatenate(field or [np.empty(0, int)]) for field in filled))


class PlayedGames(Games):
    guess_list: WordPool | None = None  # if guesses are indices into one, and not strings

    @abstractmethod
    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        """Each game, or one on each answer if `is_deterministic`. Only `in_detail` are the guesses
        and the candidates needed."""

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        lengths, won, codes, *_ = self.play(chunk, stop, in_detail=False)
        has_yellow = (colors(codes, chunk.answers.shape[1]) == LetterScore.YELLOW.value).ravel()
        starts = np.cumsum(lengths) - lengths
        all_green = won & ~np.logical_or.reduceat(has_yellow, starts * chunk.answers.shape[1])
        repeats = chunk.attempts()
        sums = np.array([all_green, lengths, lengths**2], np.int64)
        if self.is_deterministic:
            rows, sums = np.arange(len(lengths)), sums * repeats
        else:
            rows, sums = chunk.game_rows(), np.add.reduceat(sums, np.cumsum(repeats) - repeats, 1)
        limited = chunk.guesses_left is not None
        shape = len(chunk.answers) if limited else 1, lengths.max() + 1
        histograms = np.zeros(shape, np.int64)
        cells = rows * limited * shape[1] + lengths * won
        np.add.at(histograms.ravel(), cells, repeats if self.is_deterministic else 1)
        return Counts(histograms, sums.T)

    def record(self, chunk: Chunk, stop: StopFlag) -> Recorded:
        lengths, _, codes, guesses, candidates = self.play(chunk, stop, in_detail=True)
        if self.guess_list is None:
            words, guesses = np.unique(guesses, return_inverse=True)
        else:
            words = derived(self.guess_list, _as_strings)
        played = chunk.game_rows() if self.is_deterministic else np.arange(len(lengths))
        game, turn = np.nonzero(np.arange(lengths.max()) < lengths[played, None])
        at = (np.cumsum(lengths) - lengths)[played[game]] + turn
        turns = np.rec.fromarrays(
            [game, turn + 1, guesses[at], codes[at], candidates[at]], _core.TURN
        )
        numbers = np.arange(chunk.games.start, chunk.games.stop)
        return Recorded(numbers, chunk.game_rows(), np.asarray(turns), words)


def _as_strings(words: WordPool) -> NDArray[np.str_]:
    return as_strings(words.array, words.alphabet)
