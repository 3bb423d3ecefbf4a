"""The rules of one game of text, and what a turn of it is worth."""

import math
from bisect import bisect
from functools import cached_property, lru_cache, partial, reduce
from typing import Any, Self, TypeAlias

import numpy as np

from wordlesim._base.errors import brief, check_max_guesses
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool, derived, effective_weights
from wordlesim.optimal._analysis import Value
from wordlesim.optimal._values import Values, regret
from wordlesim.text import _wording
from wordlesim.text._replies import guess_in

SECONDS = 1.0  # of work, for the best guess and again for the one played
_REMEMBERED_WORDS = 4096


CodedRows: TypeAlias = tuple[tuple[str, int], ...]  # the guesses since the start, and their codes
# The rows before a turn, the turns left, and its legal guess.
TextTurn: TypeAlias = tuple[CodedRows, float, str | None]


class Rules:
    """What all episodes from one position share. It never changes, so copies share it too."""

    def __init__(self, game: Game, max_guesses: int | None) -> None:
        self.game, self.start = game, state_of(game)
        self.start.unfinished()
        self.max_guesses = check_max_guesses(max_guesses, len(game.history))
        self.left = (self.max_guesses or math.inf) - len(game.history)
        self.fold, self.mode = self.start.fold, game.mode
        self.length, self._words = game.guesses.word_length(), derived(game.guesses, _by_key)
        self._answers = derived(self.start.candidates, tuple)
        self.spelled = lru_cache(_REMEMBERED_WORDS)(partial(_wording.spelled, fold=self.fold))

    @cached_property
    def prompt(self) -> str:
        return _wording.prompt(self.start, self.left)

    @cached_property
    def _running_weights(self) -> list[float] | None:
        weights = effective_weights(self.start.candidates)
        return None if weights is None else np.cumsum(weights / weights.max()).tolist()

    def answer_at(self, fraction: float) -> str:
        """A uniform fraction gives each candidate by its weight."""
        if (sums := self._running_weights) is None:
            return self._answers[int(fraction * len(self._answers))]
        return self._answers[bisect(sums, fraction * sums[-1])]

    def listed(self, typed: str) -> str | None:
        """A word as the guess list spells it."""
        return self._words.get(typed) or self._words.get(self.fold.key(self.fold.lower(typed)))

    def read(self, reply: str, rows: CodedRows) -> tuple[str | None, str | None]:
        """A reply's guess, and why it cannot be played."""
        if (typed := guess_in(reply, self.listed)) is None:
            return None, f"No guess was found. {_wording.HOW_TO_REPLY}"
        if (word := self.listed(typed)) is None:
            word = self.fold.lower(typed)
            if len(word) != self.length:
                return word, f"{brief(word)} has {len(word)} symbols, not {self.length}."
            return word, f"{brief(word)} is not in the game's list."
        if self.mode != "normal" and not self.allows(word, rows):
            return word, f"{word!r} is not allowed. {_wording.MODE_RULES[self.mode]}"
        return word, None

    def allows(self, word: str, rows: CodedRows) -> bool:
        """Whether the mode allows a listed word."""
        return self.mode == "normal" or not self.after(rows).why_illegal(word)

    def after(self, rows: CodedRows) -> State:
        return reduce(lambda state, row: state.after(*row), rows, self.start)

    def judge(self, turn: TextTurn) -> tuple[float, bool]:
        """Its regret, and whether that is proven."""
        rows, left, guess = turn
        state = self.after(rows)
        values = Values(state, limit_of(state, left), any_word=True)
        row, best, _ = values.best(SECONDS)
        if guess == state.guesses[row]:
            played = best
        elif guess is not None:
            played = values.played(guess, SECONDS).value
        elif left > 1:
            later = Values(state, limit_of(state, left - 1), any_word=True).best(SECONDS).value
            played = Value(max(later.loss_chance, best.loss_chance), 1 + later.guesses, later.exact)
        else:
            played = Value(1, 1, True)
        return regret(played, best), played.exact and best.exact

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.game, self.max_guesses)


def limit_of(state: State, left: float) -> int | None:
    """As `max_guesses`, which wasted turns lower."""
    return None if left == math.inf else len(state.history) + int(left)


def _by_key(words: WordPool) -> dict[str, str]:
    return {fold_of(words.alphabet).key(word): word for word in words}
