"""Tallying and recording the games of every player whose loop is not in the core."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordlesim._base.tasks import StopFlag
from wordlesim._rules.codes import colors
from wordlesim._rules.scores import LetterScore
from wordlesim._solver.play.chunk import Chunk, Columns, Counts, Games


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
        shape = len(chunk.answers) if limited else 1, (chunk.guesses_left or lengths.max()) + 1
        histograms = np.zeros(shape, np.int64)
        cells = rows * limited * shape[1] + lengths * won
        np.add.at(histograms.ravel(), cells, repeats if self.is_deterministic else 1)
        return Counts(histograms, sums.T)

    def record(self, chunk: Chunk, stop: StopFlag) -> Columns:
        lengths, _, codes, guesses, candidates = self.play(chunk, stop, in_detail=True)
        rows = chunk.game_rows() if self.is_deterministic else np.arange(len(lengths))
        game, turn = np.nonzero(np.arange(lengths.max()) < lengths[rows, None])
        at = (np.cumsum(lengths) - lengths)[rows[game]] + turn
        return chunk.columns(
            chunk.games.start + game, turn + 1, guesses[at], codes[at], candidates[at]
        )
