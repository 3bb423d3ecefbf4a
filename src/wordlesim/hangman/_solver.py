"""Advice on one position, and the evaluation of a strategy."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount, check_choice
from wordlesim._base.tasks import Progress, Runner, StopFlag, Stopped
from wordlesim._words import encoding
from wordlesim._words.pool import Words
from wordlesim.hangman import _pattern
from wordlesim.hangman._dictionary import Candidates, Dictionary, Shelf
from wordlesim.hangman._letters import STRATEGIES, Analyst

if TYPE_CHECKING:
    from concurrent.futures import Executor


_LIVES = 6
_ADVICE_SECONDS, _EVALUATION_SECONDS = 10.0, 120.0


class _TooLarge(WordleSimError):
    """The exact search ran out of time."""


@dataclass(frozen=True)
class Advice:
    """The unguessed letters with their values, best first, and the words that still fit."""

    letters: list[tuple[str, float]]
    candidates: Sequence[str]


@dataclass(frozen=True)
class Evaluation:
    """Totals over games that end when one candidate is left. A win has fewer than six misses."""

    games: int
    total_guesses: int
    total_misses: int
    wins: int
    by_length: dict[int, Evaluation] = field(default_factory=dict, repr=False)

    @property
    def mean_guesses(self) -> float:
        return self.total_guesses / self.games

    @property
    def mean_misses(self) -> float:
        return self.total_misses / self.games

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


class Solver:
    """Plays Hangman on words of any lengths, each as likely as any other."""

    def __init__(self, words: Words = "english") -> None:
        self._dictionary = Dictionary(words)
        self._letters = frozenset(filter(_pattern.is_letter, self._dictionary.alphabet))

    def advise(
        self,
        pattern: str,
        incorrect: str | Iterable[str] = "",
        *,
        by: str = "entropy",
        miss_penalty: float = 0,
        time_limit: float | None = _ADVICE_SECONDS,
    ) -> Advice:
        """Rank the letters for a pattern such as "?la???g", given the letters that missed.

        `by` is "entropy", "hits-only", "occurrences", "most-words" or "optimal". The last raises
        if it cannot prove the best letter in `time_limit` seconds, and leaves out any other
        letter that it had no time to finish.
        """
        strategy, penalty = _check_strategy(by, miss_penalty)
        deadline = _deadline(by, time_limit)
        shown, missed = _pattern.parse(pattern, incorrect)
        shelf = self._dictionary.shelf(len(shown))
        if shelf is None or not (rows := shelf.matches(shown, missed)):
            return Advice([], [])
        if by == "optimal":
            ranked = _rank_exactly(shelf, rows, deadline, time_limit)
        else:
            analyst = shelf.take_analyst()
            ranked = analyst.rank(rows, strategy, penalty)
            shelf.idle.append(analyst)
        unguessed, alphabet = self._letters.difference(shown, missed), shelf.alphabet
        letters = [(alphabet[i], value) for i, value in ranked if alphabet[i] in unguessed]
        return Advice(letters, Candidates(shelf, rows))

    def evaluate(
        self,
        by: str = "entropy",
        *,
        secrets: Words | None = None,
        miss_penalty: float = 0,
        time_limit: float | None = _EVALUATION_SECONDS,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> Evaluation:
        """Play every word, or each of `secrets` once. `time_limit` bounds "optimal" alone."""
        runner = Runner(workers, executor, progress)
        return self._evaluate(by, self._secrets(secrets), miss_penalty, time_limit, runner)

    def _secrets(
        self, secrets: Words | None, lengths: Sequence[int] = ()
    ) -> list[tuple[Shelf, NDArray[np.bool_]]]:
        """Each shelf that has secrets, with a flag for each of its words."""
        listed, found = self._dictionary if secrets is None else Dictionary(secrets), []
        for length in sorted(set(lengths)) or listed.lengths:
            wanted, shelf = listed.shelf(length), self._dictionary.shelf(length)
            if wanted is None:
                raise WordleSimError(f"there are no secrets of length {length}")
            rows = np.arange(len(wanted.letters)) if shelf else np.array([-1])
            if shelf is not None and shelf is not wanted:
                ours = encoding.recode(wanted.letters, wanted.alphabet, shelf.alphabet)
                rows = encoding.find_rows(shelf.letters, ours)
            if shelf is None or rows.min() < 0:
                (word,) = encoding.decode(wanted.letters[[rows.argmin()]], wanted.alphabet)
                raise WordleSimError(f"the secret {word!r} is not among the solver's words")
            found.append((shelf, np.bincount(rows, minlength=len(shelf.letters)) > 0))
        return found

    def _evaluate(
        self,
        by: str,
        secrets: list[tuple[Shelf, NDArray[np.bool_]]],
        miss_penalty: float,
        time_limit: float | None,
        runner: Runner,
    ) -> Evaluation:
        play = partial(_play, *_check_strategy(by, miss_penalty), _deadline(by, time_limit))
        by_length = {}
        with (
            runner.meter(sum(int(flags.sum()) for _, flags in secrets), "games") as meter,
            runner.results(play, secrets) as results,
        ):
            for (shelf, _), evaluation in results:
                length = shelf.letters.shape[1]
                if evaluation is None:
                    raise _too_large(f"{len(shelf.letters):,} words of length {length}", time_limit)
                by_length[length] = evaluation
                meter.advance(evaluation.games)
        parts = by_length.values()
        return Evaluation(
            sum(part.games for part in parts),
            sum(part.total_guesses for part in parts),
            sum(part.total_misses for part in parts),
            sum(part.wins for part in parts),
            dict(sorted(by_length.items())),
        )


def _check_strategy(by: str, miss_penalty: float) -> tuple[int, float]:
    strategy = STRATEGIES.index(check_choice("by", by, STRATEGIES))
    penalty = check_amount("miss_penalty", miss_penalty)
    if penalty and by != "entropy":
        raise WordleSimError(f"a miss penalty goes with entropy, not with {by}")
    if penalty > 1e6:
        raise WordleSimError(f"miss_penalty must be at most a million bits, not {penalty}")
    return strategy, penalty


def _deadline(by: str, time_limit: float | None) -> float:
    seconds = math.inf if time_limit is None else check_amount("time_limit", time_limit)
    return time.time() + seconds if by == "optimal" else math.inf


def _too_large(what: str, time_limit: float | None) -> _TooLarge:
    return _TooLarge(
        f"the exact search on {what} is too large for the time limit of {time_limit:g} s; "
        "allow more time, or use most-words, which comes close"
    )


def _rank_exactly(
    shelf: Shelf, rows: bytearray, deadline: float, time_limit: float | None
) -> list[tuple[int, float]]:
    size = len(Candidates(shelf, rows))
    try:  # on a thread, so that Ctrl-C can stop it
        with Runner(1).results(
            lambda analyst, stop: analyst.rank_exactly(rows, stop, deadline), [Analyst(shelf.index)]
        ) as results:
            ((_, found),) = results
    except Stopped:
        raise _too_large(f"{size:,} candidates", time_limit) from None
    found.sort(key=lambda letter: (not letter[2], letter[1], letter[0]))
    return [(symbol, total / size) for symbol, total, _ in found]


def _play(
    strategy: int,
    penalty: float,
    deadline: float,
    task: tuple[Shelf, NDArray[np.bool_]],
    stop: StopFlag,
) -> Evaluation | None:
    shelf, is_secret = task
    try:
        analyst = Analyst(shelf.index)
        played = analyst.play_all(is_secret.view(np.uint8), strategy, penalty, stop, deadline)
    except Stopped:
        return None
    guesses, misses = played[is_secret].T.astype(np.int64)
    return Evaluation(
        len(misses), int(guesses.sum()), int(misses.sum()), int(np.sum(misses < _LIVES))
    )
