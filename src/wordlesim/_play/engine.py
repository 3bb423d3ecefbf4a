"""What every kind of player is asked to play, and what it gives back."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.errors import brief, check_max_guesses
from wordlesim._base.tasks import StopFlag, spans
from wordlesim._play.totals import Totals
from wordlesim._rules.codes import colors
from wordlesim._rules.scores import LetterScore
from wordlesim._words.encoding import Letters, as_strings
from wordlesim._words.pool import WordPool, derived

MAX_GAMES = 2**53
_MOST_COLUMNS = 100


class Schedule(NamedTuple):
    """How a run is played. It decides which games a seed gives and what a position in the run
    means, so a checkpoint stores it."""

    is_sorted: bool = False  # the pool is sorted by each opener's scores
    strips: int = 0  # with any, the games go opener by opener, as by_opener.py explains


@dataclass(frozen=True)
class Chunk:
    """Consecutive games of a run, and their answers: the run's from number `first_answer` on."""

    games: range  # or cells, if the schedule has strips
    run_games: int
    key: int
    first_answer: int
    answers: Letters
    alphabet: str
    ends: NDArray[np.int64]  # the number after each answer's last game
    known: NDArray[np.intp] | None  # their rows among the player's, if it knows all of the run's
    guesses_left: int | None  # in each game
    stop_at_yellow: bool  # only the all-greens counts are wanted, so a game may end there
    schedule: Schedule
    is_sampled: bool  # the counts are to come with samples

    def part(self, games: range) -> "Chunk":
        """Some of its games, or of its cells."""
        if self.schedule.strips:
            return replace(self, games=games)
        first, last = self.ends.searchsorted([games[0], games[-1]], "right").tolist()
        rows = slice(first, last + 1)
        return replace(
            self,
            games=games,
            first_answer=self.first_answer + first,
            answers=self.answers[rows],
            ends=self.ends[rows],
            known=None if self.known is None else self.known[rows],
        )

    def game_rows(self) -> NDArray[np.intp]:
        """The row of `answers` that each game is played on."""
        return np.repeat(np.arange(len(self.answers)), self.attempts())

    def attempts(self) -> NDArray[np.int64]:
        """The games on each answer that fall in this chunk."""
        return np.diff(self.ends.clip(max=self.games.stop), prepend=self.games.start)


class GameSample(NamedTuple):
    """A checksum of the scores in some consecutive games, to compare with a replay of them."""

    checksum: int
    start: int
    stop: int


class ValueSample(NamedTuple):
    """The same for the values that the user's statistics have in one piece of a run."""

    checksums: list[int]  # by the alphabetical order of the names
    start: int


class Counts(NamedTuple):
    # Games by their length, with losses first: a row an answer under a limit, and else one row.
    histograms: NDArray[np.int64]
    sums: NDArray[np.int64]  # a row an answer: all-greens games, guesses, squared game lengths
    totals: Mapping[str, Totals] = {}  # of the user's own statistics
    samples: Sequence[GameSample] = ()
    value_samples: Sequence[ValueSample] = ()

    @staticmethod
    def zeros(answers: int, limit: int | None) -> "Counts":
        height = answers if limit else 1
        width = (columns_for(limit) or 0) + 1
        return Counts(np.zeros((height, width), np.int64), np.zeros((answers, 3), np.int64))

    def plus(self, other: "Counts", first_answer: int) -> "Counts":
        """With the games of `other`, whose answers start at this row. It reuses these arrays."""
        rows = slice(first_answer, first_answer + len(other.sums))
        histograms = self.histograms
        width = other.histograms.shape[1]
        if width > histograms.shape[1]:
            histograms = np.pad(histograms, [(0, 0), (0, width - histograms.shape[1])])
        histograms[rows if len(histograms) > 1 else slice(None), :width] += other.histograms
        self.sums[rows] += other.sums
        totals = dict(self.totals)
        for name, more in other.totals.items():
            if name not in totals:
                totals[name] = more.blank(len(self.sums))
            totals[name].add(rows, more)
        return self._replace(histograms=histograms, totals=totals)


class Recorded(NamedTuple):
    numbers: NDArray[np.int64]  # of the games, in the run
    rows: NDArray[Any]  # of their answers, in the chunk
    turns: NDArray[np.void]  # as _core.TURN, whose games are places in those two
    words: NDArray[np.str_]  # that the turns' guesses are indices into


class Engine(ABC):
    """A player, ready for chunks. It pickles, for executors."""

    cost = 1.0  # roughly, the time of one game, where the robot's on Wordle is 1
    is_local = False  # it plays in the calling thread only
    is_deterministic = False  # all games on one answer go alike
    runs_user_code = False  # so only its games can show that it is the same player
    alignment = 1  # chunks must start at multiples of this

    def schedule(self, whole: Chunk) -> Schedule:
        """The quickest way to play a whole run."""
        return Schedule()

    def split(self, whole: Chunk, size: int, start: int) -> Iterator[Chunk]:
        """A run, or a chunk of it, in chunks of about so many games from `start` on."""
        aligned_size = size + -size % self.alignment  # rounded up
        return map(whole.part, spans(whole.games.stop, aligned_size, start))

    @abstractmethod
    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts: ...
    @abstractmethod
    def record(self, chunk: Chunk, stop: StopFlag) -> Recorded: ...
    @abstractmethod
    def tally_and_record(
        self, chunk: Chunk, stop: StopFlag, once_an_answer: bool
    ) -> tuple[Counts, Recorded]:
        """Both, from one play. A deterministic player can record just each answer's first game."""


class Played(NamedTuple):
    """Finished games. The first two have an entry for each game, and the rest for each turn."""

    lengths: Any
    won: Any
    codes: Any
    guesses: Any = ()
    candidates: Any = ()  # before the guess

    @classmethod
    def joined(cls, pieces: Sequence["Played"]) -> "Played":
        fields = []
        for field in zip(*pieces, strict=True):
            filled = [values for values in field if len(values)]
            fields.append(np.concatenate(filled) if filled else np.empty(0, int))
        return cls(*fields)


class PlayedEngine(Engine):
    guess_list: WordPool | None = None  # if guesses are indices into one, and not strings

    @abstractmethod
    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        """Each game, or one on each answer if `is_deterministic`. Only `in_detail` are the guesses
        and the candidates needed."""

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        return self._counts(chunk, self.play(chunk, stop, in_detail=False))

    def record(self, chunk: Chunk, stop: StopFlag) -> Recorded:
        return self._recorded(chunk, self.play(chunk, stop, in_detail=True))

    def tally_and_record(
        self, chunk: Chunk, stop: StopFlag, once_an_answer: bool
    ) -> tuple[Counts, Recorded]:
        played = self.play(chunk, stop, in_detail=True)
        return self._counts(chunk, played), self._recorded(chunk, played, once_an_answer)

    def _counts(self, chunk: Chunk, played: Played) -> Counts:
        lengths, won, codes, *_ = played
        word_length = chunk.answers.shape[1]
        is_yellow = colors(codes, word_length) == LetterScore.YELLOW.value
        first_turns = np.cumsum(lengths) - lengths
        has_yellow = np.logical_or.reduceat(is_yellow.ravel(), first_turns * word_length)
        all_green = won & ~has_yellow
        repeats = chunk.attempts()
        sums = np.array([all_green, lengths, lengths**2], np.int64)
        if self.is_deterministic:
            rows = np.arange(len(lengths))
            sums = sums * repeats
        else:
            rows = chunk.game_rows()
            sums = np.add.reduceat(sums, np.cumsum(repeats) - repeats, 1)
        limited = chunk.guesses_left is not None
        height = len(chunk.answers) if limited else 1
        width = lengths.max() + 1
        histograms = np.zeros((height, width), np.int64)
        columns = lengths * won  # a loss goes in column 0
        cells = rows * width + columns if limited else columns
        np.add.at(histograms.ravel(), cells, repeats if self.is_deterministic else 1)
        samples = self._samples(chunk, lengths, codes) if chunk.is_sampled else ()
        return Counts(histograms, sums.T, samples=samples)

    def _samples(self, chunk: Chunk, lengths: Any, codes: Any) -> list[GameSample]:
        """One for each least group of games that can be played by itself."""
        turns = np.append(0, np.cumsum(lengths))
        if self.is_deterministic:
            starts = np.append(chunk.games.start, chunk.ends[:-1]).tolist()
        else:
            starts = list(chunk.games[:: self.alignment])
            turns = np.append(turns[: -1 : self.alignment], turns[-1])
        scores = np.asarray(codes, "<u4")
        return [
            GameSample(
                checksum=zlib.crc32(scores[first:last].tobytes(), start % 2**32),
                start=start,
                stop=min(start + self.alignment, chunk.games.stop),
            )
            for start, (first, last) in zip(starts, pairwise(turns.tolist()), strict=True)
        ]

    def _recorded(self, chunk: Chunk, played: Played, once_an_answer: bool = False) -> Recorded:
        lengths, _, codes, guesses, candidates = played
        if self.guess_list is None:
            words, guesses = np.unique(guesses, return_inverse=True)
        else:
            words = derived(self.guess_list, _as_strings)
        if once_an_answer:
            numbers = np.append(chunk.games.start, chunk.ends[:-1])
            rows = np.arange(len(chunk.answers))
        else:
            numbers = np.arange(chunk.games.start, chunk.games.stop)
            rows = chunk.game_rows()
        places = rows if self.is_deterministic else np.arange(len(lengths))
        game, turn = np.nonzero(np.arange(lengths.max()) < lengths[places, None])
        first_turns = np.cumsum(lengths) - lengths
        at = first_turns[places[game]] + turn
        turns = np.rec.fromarrays(
            [game, turn + 1, guesses[at], codes[at], candidates[at]], _core.TURN
        )
        return Recorded(numbers, rows, np.asarray(turns), words)


def _as_strings(words: WordPool) -> NDArray[np.str_]:
    return as_strings(words.array, words.alphabet)


def columns_for(limit: int | None) -> int | None:
    """The turns that a table of games has room for, or None for those of its longest game."""
    return limit if limit and limit <= _MOST_COLUMNS else None


def guesses_left(max_guesses: int | None, played: int) -> int | None:
    limit = check_max_guesses(max_guesses, played)
    return None if limit is None else limit - played


def not_in_pool(answer: str, name: str) -> str:
    return (
        f"the answer {brief(answer)} is not in the {name}'s pool; "
        "a simulation with max_guesses counts that as a loss"
    )
