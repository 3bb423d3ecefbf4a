"""A run's games, numbered answer by answer, cut into chunks and handed to a player."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_int, check_max_guesses
from wordlesim._base.tasks import Runner, StopFlag, Workload
from wordlesim._play.engine import (
    MAX_GAMES,
    Chunk,
    Counts,
    GameSample,
    Schedule,
    ValueSample,
    columns_for,
    guesses_left,
    not_in_pool,
)
from wordlesim._play.player import Player
from wordlesim._simulation.finished import Finished
from wordlesim._simulation.own_statistics import (
    MOST_REPEATED_GAMES,
    OwnStatistics,
    StatisticsTally,
)
from wordlesim._simulation.records import Columns, GameRows, GameTable, TurnRows
from wordlesim._words.encoding import Letters, decode, find_rows, fold_of, recode
from wordlesim._words.pool import WordPool, length_mismatch

Attempts: TypeAlias = int | Sequence[int] | NDArray[np.integer]

_THREAD_GAMES = 1 << 20
_EXECUTOR_GAMES = 1 << 21  # enough to hide what a task costs on a cluster
_RECORDED_GAMES = 1 << 14
_RECORDING_COST = 1.0  # of a game, on top of playing it
_GAMES_A_SECOND = 5e6  # of cost 1
_FORESEEABLE_COST = 32  # on a larger pool, even a few games may take long


def check_attempts(attempts: Attempts, answers: int) -> int | NDArray[np.int64]:
    if not answers:
        raise WordleSimError("there are no answers to play")
    if isinstance(attempts, str | bytes) or not hasattr(attempts, "__len__"):
        return check_int("attempts", attempts)
    counts = np.array([check_int("each of attempts", count, 1, MAX_GAMES) for count in attempts])  # type: ignore[union-attr]
    if len(counts) != answers:
        raise WordleSimError(f"{answers:,} answers need as many attempts, not {len(counts):,}")
    return counts.astype(np.int64)


def _known_rows(player: Player, answers: Letters, alphabet: str) -> NDArray[np.intp]:
    """Each answer's row among those that the player knows, or -1. It need not tell those."""
    known = player._known()
    if known is None or answers is known.array:
        return np.arange(len(answers))
    if answers.shape[1] != known.word_length():
        raise length_mismatch("answers", answers.shape[1], "player's words", known.word_length())
    return find_rows(known.array, recode(answers, alphabet, known.alphabet))


class Run:
    """`attempts` games on each of some answers, checked and ready to play.

    The games start after `played` rows, which `max_guesses` counts.
    """

    def __init__(
        self,
        player: Player,
        answers: Letters,
        alphabet: str,
        attempts: int | NDArray[np.int64],
        max_guesses: int | None,
        played: int,
        key: int,
        stop_at_yellow: bool = False,
        statistics: OwnStatistics | None = None,
    ) -> None:
        self.attempts = attempts
        self.max_guesses = check_max_guesses(max_guesses, played)
        self.played = played
        self.games = (
            len(answers) * attempts if isinstance(attempts, int) else sum(attempts.tolist())
        )
        if self.games > MAX_GAMES:
            raise WordleSimError(f"{self.games:,} games are over the limit of 2**53 for one run")
        player = player._folded(fold_of(alphabet))
        self._known = _known_rows(player, answers, alphabet)
        self.unknown = self._known < 0
        if max_guesses is None and self.unknown.any() and not player._has_own_solve():
            (answer,) = decode(answers[self.unknown][:1], alphabet)
            raise WordleSimError(not_in_pool(answer, player._noun))
        self.player = player
        self.engine = player._engine()
        self.description = player._description()
        self.is_exact = self.engine.is_deterministic
        self._cost = self.engine.cost
        if self.is_exact:  # it plays each answer only once
            self._cost *= len(answers) / max(1, self.games)
        self._answers = answers
        self._alphabet = alphabet
        self.ends = np.cumsum(np.broadcast_to(attempts, len(answers)), dtype=np.int64)
        self._stop_at_yellow = stop_at_yellow
        self._statistics = statistics
        self.statistic_names = list(statistics.functions) if statistics else []
        self._once_an_answer = self.is_exact and self.games > MOST_REPEATED_GAMES
        # A checkpoint sets these three.
        self.key = key
        self.is_sampled = False
        self.schedule = Schedule()
        self.schedule = self.engine.schedule(self._whole())

    def with_openers(self, openers: tuple[str, ...]) -> Self:
        """The same games by the same schedule, with other fixed openers."""
        run = copy.copy(self)
        run.player = self.player._with_openers(openers)
        run.engine = run.player._engine()
        return run

    def replays_alike(self, sample: GameSample) -> bool:
        """Whether the player plays these games as it did when the sample was taken."""
        chunk = self._whole().part(range(sample.start, sample.stop))
        return sample in self.engine.tally(chunk, StopFlag()).samples

    def changed_statistic(self, sample: ValueSample) -> str | None:
        """The name of one whose values are not what they were when the sample was taken."""
        assert self._statistics is not None
        piece = next(self._chunks(self._piece_size, sample.start))
        (again,) = self._own_tally(self._statistics).of_piece(piece, StopFlag()).value_samples
        checksums = zip(
            sorted(self.statistic_names), sample.checksums, again.checksums, strict=True
        )
        return next((name for name, before, now in checksums if before != now), None)

    def counts_alike(self, finished: Finished) -> bool:
        """Whether all the finished games, played again, give each answer the same counts."""
        assert finished.counts is not None
        chunk = self._whole().part(range(finished.position))
        sums = Runner(1).run(lambda stop: self.engine.tally(chunk, stop), self.workload).sums
        return np.array_equal(sums, finished.counts.sums[: len(sums)])

    @property
    def workload(self) -> Workload:
        """Of all its games, as one task."""
        is_foreseeable = self.engine.cost <= _FORESEEABLE_COST
        seconds = self.games * self._tally_cost / _GAMES_A_SECOND if is_foreseeable else math.inf
        return Workload(seconds, is_local=self.engine.is_local)

    def tally(
        self, runner: Runner, advance: Callable[[int], object], finished: Finished | None = None
    ) -> Counts:
        """It goes on from the games that are `finished`, and adds to those."""
        finished = finished or Finished(self.key)
        size = self._tally_size(runner.task_size(_THREAD_GAMES, _EXECUTOR_GAMES))
        if not self.engine.is_local:  # a small run is still spread over the workers
            size = min(size, max(size // 64, self.games // (8 * runner.workers)))
        tally, chunks = self._tasks(size, finished.position)
        workload = self._workload_in(size)
        in_order = finished.file is not None
        with runner.results(tally, chunks, workload, ordered=in_order) as results:
            counts = self._add_up(results, advance, finished)
        if (counted := int(counts.histograms.sum())) != self.games:
            raise WordleSimError(
                f"the run counted {counted:,} games in place of {self.games:,}, so its checkpoint "
                "does not belong to it"
            )
        return counts

    def tally_here(self, stop: StopFlag, finished: Finished) -> Counts:
        """On this thread, for a caller that is a task itself."""
        tally, chunks = self._tasks(self._tally_size(_EXECUTOR_GAMES), 0)
        unstopped = takewhile(lambda _: not stop.is_set(), chunks)
        results = ((chunk, tally(chunk, stop)) for chunk in unstopped)
        return self._add_up(results, lambda _: None, finished)

    def _tasks(
        self, size: int, start: int
    ) -> tuple[Callable[[Chunk, StopFlag], Counts], Iterator[Chunk]]:
        """The function that counts a chunk, and chunks of about so many games."""
        if self._statistics is None:
            return self.engine.tally, self._chunks(size, start)
        return self._own_tally(self._statistics), self._whole_pieces(size, start)

    def _own_tally(self, statistics: OwnStatistics) -> StatisticsTally:
        return StatisticsTally(
            self.engine, statistics, self._piece_size, self._once_an_answer, self.is_sampled
        )

    def _whole_pieces(self, size: int, start: int) -> Iterator[Chunk]:
        whole = self._whole()
        pieces = self._chunks(self._piece_size, start)
        count = max(1, size // max(self._piece_size, self.engine.alignment))
        while some := list(islice(pieces, count)):
            yield whole.part(range(some[0].games.start, some[-1].games.stop))

    def _add_up(
        self,
        results: Iterable[tuple[Chunk, Counts]],
        advance: Callable[[int], object],
        finished: Finished,
    ) -> Counts:
        limit = self.max_guesses
        openers = self.player._openers
        total = finished.counts or Counts.zeros(len(self._answers), limit)
        for chunk, counts in results:
            total = total.plus(counts, chunk.first_answer)
            finished.position = chunk.games.stop
            finished.counts = total
            finished.add_samples((sample, openers) for sample in counts.samples)
            finished.add_value_samples((sample, openers) for sample in counts.value_samples)
            finished.save()
            advance(int(counts.histograms.sum()))
        return trimmed(total, limit)

    def record(self, runner: Runner, listed: WordPool | None = None) -> Iterator[Columns]:
        """A row a turn, or with the words to number its guesses by, a row a game."""
        size = self._recorded_size
        rows = TurnRows(self.engine) if listed is None else GameRows(self.engine, GameTable(listed))
        # The window is kept short on an executor too, since each chunk holds megabytes.
        window = runner.task_size(2 * runner.workers, max(2 * runner.workers, 16))
        chunks = self._chunks(size)
        workload = self._workload_in(size)
        with (
            runner.meter(self.games, "games") as meter,
            runner.results(rows, chunks, workload, ordered=True, window=window) as results,
        ):
            for _, (games, columns) in results:
                meter.advance(games)
                if games:
                    yield columns

    @property
    def _recorded_size(self) -> int:
        return max(1, min(_RECORDED_GAMES, self._chunk_size(_THREAD_GAMES // 4)))

    @property
    def _piece_size(self) -> int:
        """The games that one call of a statistic accounts for. Checkpoints depend on it."""
        if not self._once_an_answer:
            return self._recorded_size
        games_an_answer = self.games // len(self._answers)
        return max(1, min(_RECORDED_GAMES * games_an_answer, self._chunk_size(_THREAD_GAMES // 4)))

    @property
    def _tally_cost(self) -> float:
        is_recorded = self._statistics is not None and not self._once_an_answer
        return self._cost + (_RECORDING_COST if is_recorded else 0)

    def _tally_size(self, games_of_cost_one: int) -> int:
        return int(games_of_cost_one / (self._tally_cost or 1))

    def _chunk_size(self, games_of_cost_one: int) -> int:
        return int(games_of_cost_one / (self._cost or 1))

    def _workload_in(self, size: int) -> Workload:
        return self.workload._replace(tasks=-(-self.games // max(1, size)))

    def _chunks(self, size: int, start: int = 0) -> Iterator[Chunk]:
        return self.engine.split(self._whole(), max(1, size), start)

    def _whole(self) -> Chunk:
        return Chunk(
            games=range(self.games),
            run_games=self.games,
            key=self.key,
            first_answer=0,
            answers=self._answers,
            alphabet=self._alphabet,
            ends=self.ends,
            known=None if self.unknown.any() else self._known,
            guesses_left=guesses_left(self.max_guesses, self.played),
            stop_at_yellow=self._stop_at_yellow,
            schedule=self.schedule,
            is_sampled=self.is_sampled and self.engine.runs_user_code,
        )


def trimmed(counts: Counts, max_guesses: int | None) -> Counts:
    """With histograms that end at the limit, or else at the longest game."""
    histograms = counts.histograms
    longest = columns_for(max_guesses) or np.flatnonzero(histograms.any(axis=0)).max(initial=0)
    return counts._replace(histograms=histograms[:, : longest + 1])
