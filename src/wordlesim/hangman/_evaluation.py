"""Playing a strategy on every word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import Runner, StopFlag, Stopped
from wordlesim._words import encoding
from wordlesim.hangman._dictionary import Dictionary, LengthGroup
from wordlesim.hangman._letters import LetterSearch
from wordlesim.hangman._strategy import Strategy

# A group, with a flag for each of its words.
Secrets: TypeAlias = tuple[LengthGroup, NDArray[np.bool_]]

_LIVES = 6


@dataclass(frozen=True)
class Evaluation:
    """Totals over games of Hangman, which end when one candidate is left.

    Attributes
    ----------
    games : int
        The number of games played.
    total_guesses : int
        The number of letters guessed in all the games, right or wrong.
    total_misses : int
        The number of wrong letters in all the games.
    wins : int
        The number of games with fewer than six misses.
    by_length : dict of int to Evaluation
        The same totals for each length of word.
    """

    games: int
    total_guesses: int
    total_misses: int
    wins: int
    by_length: dict[int, Evaluation] = field(default_factory=dict, repr=False)

    @property
    def mean_guesses(self) -> float:
        """The mean number of letters guessed per game."""
        return self.total_guesses / self.games

    @property
    def mean_misses(self) -> float:
        """The mean number of wrong letters per game."""
        return self.total_misses / self.games

    @property
    def win_rate(self) -> float:
        """The share of games with fewer than six misses."""
        return self.wins / self.games


def find_secrets(
    dictionary: Dictionary, listed: Dictionary, lengths: Sequence[int] = ()
) -> list[Secrets]:
    """The `listed` words of these lengths, or of all, among the dictionary's."""
    found = []
    for length in sorted(set(lengths)) or listed.lengths:
        wanted, group = listed.of_length(length), dictionary.of_length(length)
        if wanted is None:
            raise WordleSimError(f"there are no secrets of length {length}")
        rows = np.arange(len(wanted.letters)) if group else np.array([-1])
        if group is not None and group is not wanted:
            ours = encoding.recode(wanted.letters, wanted.alphabet, group.alphabet)
            rows = encoding.find_rows(group.letters, ours)
        if group is None or rows.min() < 0:
            (word,) = encoding.decode(wanted.letters[[rows.argmin()]], wanted.alphabet)
            raise WordleSimError(f"the secret {word!r} is not among the solver's words")
        found.append((group, np.bincount(rows, minlength=len(group.letters)) > 0))
    return found


def evaluate(strategy: Strategy, secrets: list[Secrets], runner: Runner) -> Evaluation:
    by_length = {}
    with (
        runner.meter(sum(int(flags.sum()) for _, flags in secrets), "games") as meter,
        runner.results(partial(_play, strategy), secrets) as results,
    ):
        for (group, _), evaluation in results:
            length = group.letters.shape[1]
            if evaluation is None:
                raise strategy.too_large(f"{len(group.letters):,} words of length {length}")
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


def _play(strategy: Strategy, task: Secrets, stop: StopFlag) -> Evaluation | None:
    group, is_secret = task
    try:
        search = LetterSearch(group.index)
        played = search.play_all(
            is_secret.view(np.uint8), strategy.number, strategy.penalty, stop, strategy.deadline
        )
    except Stopped:
        return None
    guesses, misses = played[is_secret].T.astype(np.int64)
    return Evaluation(
        len(misses), int(guesses.sum()), int(misses.sum()), int(np.sum(misses < _LIVES))
    )
