"""Tallying and recording the games of every player whose loop is not in the core."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordlesim._base.tasks import StopFlag
from wordlesim._rules.codes import colors
from wordlesim._rules.scores import LetterScore
from wordlesim._simulation.chunk import Chunk, Columns, Counts, Games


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
        rows, repeats = np.arange(len(lengths)), chunk.attempts()
        if not self.is_deterministic:
            rows, repeats = chunk.rows(chunk.games), np.ones_like(lengths)
        length, all_green = chunk.answers.shape[1], won.copy()
        yellow_turns = np.flatnonzero(colors(codes, length) == LetterScore.YELLOW.value) // length
        all_green[np.repeat(np.arange(len(lengths)), lengths)[yellow_turns]] = False
        sums = np.zeros((3, len(chunk.answers)), np.int64)
        for row, values in zip(sums, (all_green, lengths, lengths**2), strict=True):
            np.add.at(row, rows, values * repeats)
        limited = chunk.max_guesses is not None
        shape = len(chunk.answers) if limited else 1, (chunk.max_guesses or lengths.max()) + 1
        histograms = np.zeros(shape, np.int64)
        np.add.at(histograms, (rows * limited, lengths * won), repeats)
        return Counts(histograms, sums.T)

    def record(self, chunk: Chunk, stop: StopFlag) -> Columns:
        lengths, _, codes, guesses, candidates = self.play(chunk, stop, in_detail=True)
        rows = chunk.rows(chunk.games) if self.is_deterministic else np.arange(len(lengths))
        game, turn = np.nonzero(np.arange(lengths.max()) < lengths[rows, None])
        at = (np.cumsum(lengths) - lengths)[rows[game]] + turn
        return chunk.columns(
            chunk.games.start + game, turn + 1, guesses[at], codes[at], candidates[at]
        )
