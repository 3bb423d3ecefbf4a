"""A run's games, numbered answer by answer, cut into chunks and handed to a player."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import takewhile
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_int
from wordlesim._base.tasks import Runner, StopFlag, Workload, spans
from wordlesim._rules.codes import MAX_MATRIX_BYTES
from wordlesim._solver.play.chunk import Chunk, Columns, Counts
from wordlesim._simulation.players.kinds import AnyPlayer, games_of
from wordlesim._words.encoding import Letters

Attempts: TypeAlias = int | Sequence[int] | NDArray[np.integer]
Result = TypeVar("Result")

MAX_GAMES = 2**53
MAX_GUESSES = 10**6
_THREAD_GAMES = 1 << 18
_EXECUTOR_GAMES = 1 << 20  # enough to hide what a task costs on a cluster
_RECORDED_GAMES = 1 << 14
_GAMES_A_SECOND = 5e6  # of cost 1
_FORESEEABLE_COST = 32  # on a larger pool, even a few games may take long


def check_attempts(attempts: Attempts, answers: int) -> int | NDArray[np.int64]:
    if isinstance(attempts, str | bytes) or not hasattr(attempts, "__len__"):
        return check_int("attempts", attempts)
    counts = np.array([check_int("each of attempts", count, 1, MAX_GAMES) for count in attempts])  # type: ignore[union-attr]
    if len(counts) != answers:
        raise WordleSimError(f"{answers:,} answers need as many attempts, not {len(counts):,}")
    return counts.astype(np.int64)


def check_limit(max_guesses: int | None) -> int | None:
    return None if max_guesses is None else check_int("max_guesses", max_guesses, 1, MAX_GUESSES)


class Run:
    """`attempts` games on each of some answers, checked and ready to play."""

    def __init__(
        self,
        player: AnyPlayer,
        answers: Letters,
        alphabet: str,
        attempts: int | NDArray[np.int64],
        max_guesses: int | None,
        key: int,
        runner: Runner,
        stop_at_yellow: bool = False,
    ) -> None:
        self.attempts, self.max_guesses = attempts, check_limit(max_guesses)
        self.games = (
            len(answers) * attempts if isinstance(attempts, int) else sum(attempts.tolist())
        )
        if self.games > MAX_GAMES:
            raise WordleSimError(f"{self.games:,} games are over the limit of 2**53 a run")
        if 8 * len(answers) * (self.max_guesses or 0) > MAX_MATRIX_BYTES:
            raise WordleSimError(
                f"histograms of {max_guesses:,} guesses for {len(answers):,} answers "
                "are over the limit of 8 GiB an array"
            )
        self._player = games_of(player, answers, alphabet, may_lose=max_guesses is not None)
        self.is_exact = self._player.is_deterministic
        self._cost = self._player.cost * (len(answers) / max(1, self.games) if self.is_exact else 1)
        self._answers, self._alphabet = answers, alphabet
        self._ends = np.cumsum(np.broadcast_to(attempts, len(answers)), dtype=np.int64)
        self.key, self._runner, self._stop_at_yellow = key, runner, stop_at_yellow

    @property
    def workload(self) -> Workload:
        """Of all its games, as one task."""
        is_foreseeable = self._player.cost <= _FORESEEABLE_COST
        seconds = self.games * self._cost / _GAMES_A_SECOND if is_foreseeable else math.inf
        return Workload(seconds, is_local=self._player.is_local)

    def tally(self, advance: Callable[[int], object]) -> Counts:
        size = _THREAD_GAMES if self._runner.executor is None else _EXECUTOR_GAMES
        with self._results(self._player.tally, self._chunk_size(size)) as results:
            return self._add_up(results, advance)

    def tally_here(self, stop: StopFlag) -> Counts:
        """On this thread, for a caller that is a task itself."""
        chunks = self._chunks(self._chunk_size(_EXECUTOR_GAMES))
        unstopped = takewhile(lambda _: not stop.is_set(), chunks)
        results = ((chunk, self._player.tally(chunk, stop)) for chunk in unstopped)
        return self._add_up(results, lambda _: None)

    def _add_up(
        self, results: Iterable[tuple[Chunk, Counts]], advance: Callable[[int], object]
    ) -> Counts:
        answers, limit = len(self._answers), self.max_guesses
        histograms = np.zeros((answers, limit + 1) if limit else (1, 1), np.int64)
        sums = np.zeros((answers, 3), np.int64)
        for chunk, counts in results:
            rows = slice(chunk.first_answer, chunk.first_answer + len(counts.sums))
            width = counts.histograms.shape[1]
            if width > histograms.shape[1]:
                histograms = np.pad(histograms, [(0, 0), (0, width - histograms.shape[1])])
            histograms[rows if limit else slice(None), :width] += counts.histograms
            sums[rows] += counts.sums
            advance(len(chunk.games))
        return Counts(histograms if limit else np.trim_zeros(histograms[0], "b")[None], sums)

    def record(self) -> Iterator[Columns]:
        # The window is kept short on an executor too, since each chunk holds megabytes.
        window = max(2 * self._runner.workers, 16 if self._runner.executor else 0)
        size = min(_RECORDED_GAMES, self._chunk_size(_THREAD_GAMES))
        with (
            self._runner.meter(self.games, "games") as meter,
            self._results(self._player.record, size, window) as results,
        ):
            for chunk, columns in results:
                meter.advance(len(chunk.games))
                yield columns

    def _chunk_size(self, games_of_cost_one: int) -> int:
        return int(games_of_cost_one / (self._cost or 1))

    def _results(
        self, play: Callable[[Chunk, StopFlag], Result], size: int, window: int | None = None
    ) -> AbstractContextManager[Iterator[tuple[Chunk, Result]]]:
        ordered = window is not None
        if not (ordered or self._player.is_local):  # a small run is still spread over the workers
            size = min(size, max(size // 16, self.games // (8 * self._runner.workers)))
        workload = self.workload._replace(tasks=-(-self.games // max(1, size)))
        return self._runner.results(
            play, self._chunks(size), workload, ordered=ordered, window=window
        )

    def _chunks(self, size: int) -> Iterator[Chunk]:
        for games in spans(self.games, size + -size % self._player.alignment):
            first, last = self._ends.searchsorted([games[0], games[-1]], "right").tolist()
            yield Chunk(
                games=games,
                key=self.key,
                first_answer=first,
                answers=self._answers[first : last + 1],
                alphabet=self._alphabet,
                ends=self._ends[first : last + 1],
                max_guesses=self.max_guesses,
                stop_at_yellow=self._stop_at_yellow,
            )
