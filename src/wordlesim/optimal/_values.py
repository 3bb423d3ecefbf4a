"""The values that reviews and regret rest on, kept for the whole process.

Each comes from a search that starts empty and counts its work. So it depends on its key alone, and
keeping it changes nothing but the time that it takes.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim._solver.state import State
from wordlesim._words.digest import digest_of_bytes, digest_of_words
from wordlesim.optimal._analysis import Analysis, Value

_LOSS_GUESSES = 3  # what regret takes a loss to cost, beyond the rows played
_STORE_BYTES, _ENTRY_BYTES, _ROW_BYTES = 64 << 20, 800, 150
_PART = np.dtype([("code", "u4"), ("chance", "f8"), ("loss_chance", "f8"), ("guesses", "f8")])


class BestGuess(NamedTuple):
    row: int  # of the guess list
    value: Value
    seconds: float  # of work that it took


class PlayedGuess(NamedTuple):
    value: Value
    parts: NDArray[np.void]  # each one's chance, and its value after the guess
    seconds: float


Stored = TypeVar("Stored", BestGuess, PlayedGuess)


class Store:
    """Keeps what was last used, in two generations of half the memory each. It needs no lock:
    threads that race only work a value out twice."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.clear()

    def clear(self) -> None:
        self._recent, self._older, self._bytes = dict[Hashable, Any](), dict[Hashable, Any](), 0

    def get(self, key: Hashable, rows: int, find: Callable[[], Stored]) -> Stored:
        """`rows` is how many the key holds."""
        found: Stored | None = self._recent.get(key)
        if found is None:
            found = self._recent[key] = self._older.get(key) or find()
            self._bytes += _ENTRY_BYTES + _ROW_BYTES * rows
            self._bytes += found.parts.nbytes if isinstance(found, PlayedGuess) else 0
            if 2 * self._bytes > self.most_bytes:
                self._recent, self._older, self._bytes = {}, self._recent, 0
        return found


STORE = Store(_STORE_BYTES)


@dataclass(frozen=True)
class Values:
    """Of one position. The arguments are as in `Analysis`, and with no `stop`, Ctrl-C serves."""

    state: State
    max_guesses: int | None
    stop: StopFlag | None = None
    any_word: bool = False

    def best(self, seconds: float) -> BestGuess:
        def ask(analysis: Analysis) -> BestGuess:
            ((row, value),) = analysis.rank(self.state, 1, seconds)
            return BestGuess(row, value, analysis.seconds)

        return self._kept(ask, (self.any_word, seconds))

    def played(self, guess: str, seconds: float) -> PlayedGuess:
        def ask(analysis: Analysis) -> PlayedGuess:
            value, totals = analysis.evaluate(self.state, guess, seconds)
            whole = sum(part.weight for part in totals)
            mean = analysis.prices.mean
            parts = [
                (code, mean(weight, whole), *analysis.value(total, weight, False)[:2])
                for code, weight, total, _ in totals
            ]
            return PlayedGuess(value, np.array(parts, _PART), analysis.seconds)

        return self._kept(ask, (guess, seconds))

    @cached_property
    def _analysis(self) -> Analysis:
        return Analysis(self.state, self.max_guesses, any_word=self.any_word)

    @cached_property
    def _key(self) -> Hashable:
        lists = digest_of_words(self.state.answers), digest_of_words(self.state.guesses)
        weights = self.state.answers.weights
        odds = None if weights is None else digest_of_bytes(weights.tobytes())
        game = lists, odds, self.state.position.mode
        return game, self.max_guesses, *((word, score.code) for word, score in self.state.history)

    def _kept(self, ask: Callable[[Analysis], Stored], question: Hashable) -> Stored:
        def find() -> Stored:
            analysis = self._analysis
            analysis.forget()
            if self.stop is None:
                return analysis.interruptibly(lambda: ask(analysis))
            analysis.stop = self.stop
            return ask(analysis)

        return STORE.get((self._key, question), len(self.state.history), find)


def regret(played: Value, best: Value) -> float:
    """The guesses added, if any, and three for each added loss: so a gamble never gains."""
    if played[:2] <= best[:2]:
        return 0.0
    added = max(0.0, played.guesses - best.guesses)
    return added + _LOSS_GUESSES * (played.loss_chance - best.loss_chance)
