"""A run's games, numbered answer by answer, cut into chunks and handed to a player."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.checkpoint import checkpoint_file
from wordlesim._base.errors import WordleSimError, check_int, check_max_guesses
from wordlesim._base.files import FilePath
from wordlesim._base.tasks import Runner, StopFlag, Workload
from wordlesim._play.engine import MAX_GAMES, Chunk, Counts, columns_for, guesses_left, not_in_pool
from wordlesim._play.player import (
    Player,
)
from wordlesim._simulation.checkpoint import FORMAT, VERSION, Finished
from wordlesim._simulation.identity import digest_of, name_of
from wordlesim._simulation.records import Columns, GameRows, TurnRows
from wordlesim._words.encoding import Letters, decode, find_rows, fold_of, recode
from wordlesim._words.pool import WordPool, length_mismatch

Attempts: TypeAlias = int | Sequence[int] | NDArray[np.integer]

_THREAD_GAMES = 1 << 20
_EXECUTOR_GAMES = 1 << 21  # enough to hide what a task costs on a cluster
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
    ) -> None:
        self.attempts = attempts
        self.max_guesses = check_max_guesses(max_guesses, played)
        self.played = played
        self.games = (
            len(answers) * attempts if isinstance(attempts, int) else sum(attempts.tolist())
        )
        if self.games > MAX_GAMES:
            raise WordleSimError(f"{self.games:,} games are over the limit of 2**53 a run")
        player = player._folded(fold_of(alphabet))
        self._known = _known_rows(player, answers, alphabet)
        self.unknown = self._known < 0
        if max_guesses is None and self.unknown.any() and not player._has_own_solve():
            (answer,) = decode(answers[self.unknown][:1], alphabet)
            raise WordleSimError(not_in_pool(answer, player._noun))
        self._player = player._engine()
        self.openers = player._openers
        self.name = name_of(player)
        self.is_exact = self._player.is_deterministic
        self._cost = self._player.cost * (len(answers) / max(1, self.games) if self.is_exact else 1)
        self._answers = answers
        self._alphabet = alphabet
        self._ends = np.cumsum(np.broadcast_to(attempts, len(answers)), dtype=np.int64)
        self.key = key
        self._stop_at_yellow = stop_at_yellow

    def played_by(self, player: Player) -> Self:
        """The same games, for a player that differs only in its opener."""
        run = copy.copy(self)
        vars(run).update(_player=player._engine(), openers=player._openers)
        return run

    @contextmanager
    def resumed(self, path: FilePath | None, is_seeded: bool, **more: object) -> Iterator[Finished]:
        """What a checkpoint has of it. Unless the key is from a seed, the saved one replaces it.

        `more` tells runs apart where they have the same player, answers and limits.
        """
        finished = Finished(self.key)
        if path is None:
            yield finished
            return
        answers = digest_of((self._answers.tobytes(), self._alphabet, self._ends.tobytes()))
        ours = {"player": self.name, "answers": answers, "rows": [self.max_guesses, self.played]}
        with checkpoint_file(path, FORMAT, VERSION, ours | more) as file:
            other = "another run: its player, answers, games or limits differ"
            file.resume(finished.load, finished.state(), other)
            if is_seeded and finished.key != self.key:
                raise WordleSimError(f"the checkpoint {file.path} is from a run with another seed")
            self.key = finished.key
            finished.file = file
            yield finished
            file.save(finished.state)

    @property
    def workload(self) -> Workload:
        """Of all its games, as one task."""
        is_foreseeable = self._player.cost <= _FORESEEABLE_COST
        seconds = self.games * self._cost / _GAMES_A_SECOND if is_foreseeable else math.inf
        return Workload(seconds, is_local=self._player.is_local)

    def tally(
        self, runner: Runner, advance: Callable[[int], object], finished: Finished | None = None
    ) -> Counts:
        """It goes on from the games that are `finished`, and adds to those."""
        finished = finished or Finished(self.key)
        size = self._chunk_size(runner.task_size(_THREAD_GAMES, _EXECUTOR_GAMES))
        if not self._player.is_local:  # a small run is still spread over the workers
            size = min(size, max(size // 64, self.games // (8 * runner.workers)))
        chunks = self._chunks(size, finished.position)
        workload = self._workload_in(size)
        in_order = finished.file is not None
        with runner.results(self._player.tally, chunks, workload, ordered=in_order) as results:
            return self._add_up(results, advance, finished)

    def tally_here(self, stop: StopFlag) -> Counts:
        """On this thread, for a caller that is a task itself."""
        chunks = self._chunks(self._chunk_size(_EXECUTOR_GAMES))
        unstopped = takewhile(lambda _: not stop.is_set(), chunks)
        results = ((chunk, self._player.tally(chunk, stop)) for chunk in unstopped)
        return self._add_up(results, lambda _: None, Finished(self.key))

    def _add_up(
        self,
        results: Iterable[tuple[Chunk, Counts]],
        advance: Callable[[int], object],
        finished: Finished,
    ) -> Counts:
        answers = len(self._answers)
        limit = self.max_guesses
        histograms, sums = finished.counts or Counts(
            np.zeros((answers if limit else 1, (columns_for(limit) or 0) + 1), np.int64),
            np.zeros((answers, 3), np.int64),
        )
        for chunk, counts in results:
            rows = slice(chunk.first_answer, chunk.first_answer + len(counts.sums))
            width = counts.histograms.shape[1]
            if width > histograms.shape[1]:
                histograms = np.pad(histograms, [(0, 0), (0, width - histograms.shape[1])])
            histograms[rows if limit else slice(None), :width] += counts.histograms
            sums[rows] += counts.sums
            finished.position = chunk.games.stop
            finished.counts = Counts(histograms, sums)
            finished.save()
            advance(int(counts.histograms.sum()))
        longest = columns_for(limit) or np.flatnonzero(histograms.any(axis=0)).max(initial=0)
        return Counts(histograms[:, : longest + 1], sums)

    def record(self, runner: Runner, listed: WordPool | None = None) -> Iterator[Columns]:
        """A row a turn, or with the words to number its guesses by, a row a game."""
        size = min(_RECORDED_GAMES, self._chunk_size(_THREAD_GAMES // 4))
        rows = TurnRows(self._player) if listed is None else GameRows(self._player, listed)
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

    def _chunk_size(self, games_of_cost_one: int) -> int:
        return int(games_of_cost_one / (self._cost or 1))

    def _workload_in(self, size: int) -> Workload:
        return self.workload._replace(tasks=-(-self.games // max(1, size)))

    def _chunks(self, size: int, start: int = 0) -> Iterator[Chunk]:
        whole = Chunk(
            games=range(self.games),
            run_games=self.games,
            key=self.key,
            first_answer=0,
            answers=self._answers,
            alphabet=self._alphabet,
            ends=self._ends,
            known=None if self.unknown.any() else self._known,
            guesses_left=guesses_left(self.max_guesses, self.played),
            stop_at_yellow=self._stop_at_yellow,
        )
        return self._player.split(whole, max(1, size), start)
