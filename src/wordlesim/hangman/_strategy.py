"""A strategy's checked arguments."""

import math
import time
from typing import Literal, NamedTuple, TypeAlias

from wordlesim._base.errors import WordleSimError, check_amount, check_choice, seconds_of
from wordlesim.hangman._letters import STRATEGIES

StrategyName: TypeAlias = Literal["entropy", "hits-only", "occurrences", "most-words", "optimal"]

ADVICE_SECONDS, EVALUATION_SECONDS = 10.0, 120.0


class TooLarge(WordleSimError):
    """The exact search ran out of time."""


class Strategy(NamedTuple):
    number: int
    penalty: float
    time_limit: float | None
    deadline: float

    @classmethod
    def of(cls, by: str, miss_penalty: float, time_limit: float | None) -> "Strategy":
        strategy = STRATEGIES.index(check_choice("by", by, STRATEGIES))
        penalty = check_amount("miss_penalty", miss_penalty)
        if penalty and by != "entropy":
            raise WordleSimError(
                f"a miss penalty can be used only with the strategy entropy, not with {by}"
            )
        if penalty > 1e6:
            raise WordleSimError(f"miss_penalty must be at most a million bits, not {penalty}")
        seconds = seconds_of(time_limit)
        deadline = time.time() + seconds if by == "optimal" else math.inf
        return cls(strategy, penalty, time_limit, deadline)

    def check_time_limit(self, default: float) -> None:
        """Only the exact search can stop at a time limit."""
        by = STRATEGIES[self.number]
        if self.time_limit not in (None, default) and by != "optimal":
            raise WordleSimError(
                f"a time limit can be used only with the strategy optimal, not with {by}"
            )

    def too_large(self, what: str) -> TooLarge:
        return TooLarge(
            f"the exact search on {what} is too large for the time limit of "
            f"{self.time_limit:g} s; allow more time, or use the strategy most-words, which is "
            "nearly as good"
        )
