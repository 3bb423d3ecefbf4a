from collections.abc import Iterable
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag

TURN: np.dtype[np.void]

def tiers() -> list[str]: ...
def tier() -> str: ...
def use_tier(name: str) -> None: ...
def score_words(guess: str, answer: str) -> int: ...
def split(
    codes: NDArray[Any], members: NDArray[np.uint32]
) -> tuple[NDArray[np.uint32], list[tuple[int, int, int]]]: ...
def part_sizes(codes: NDArray[Any]) -> NDArray[np.int64]: ...
def score_pairs(
    guesses: NDArray[np.uint8], answers: NDArray[np.uint8], codes: NDArray[Any]
) -> None: ...

@final
class WordTable:
    def __new__(cls, words: NDArray[np.uint8], symbols: int) -> Self: ...
    def score(self, guesses: NDArray[np.uint8], codes: NDArray[Any]) -> None: ...

@final
class Index:
    def __new__(cls, words: NDArray[np.uint8], symbols: int, most_bytes: int = ...) -> Self: ...
    def filter(self, guesses: NDArray[np.uint8], codes: Iterable[int]) -> NDArray[np.uint32]: ...

@final
class Sampler:
    def __new__(cls, index: Index, weights: NDArray[np.float64] | None = None) -> Self: ...

@final
class Scratch: ...

@final
class Tally: ...

@final
class Player:
    def __new__(cls, sampler: Sampler, openers: NDArray[np.uint8]) -> Self: ...
    def solve(self, answer: int, key: int) -> list[tuple[int, int]]: ...
    def tally(
        self,
        answers: NDArray[np.uint32],
        attempts: int,
        first: int,
        last: int,
        key: int,
        stop_at_yellow: bool,
        stop: StopFlag,
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
    def record(
        self,
        answers: NDArray[np.uint32],
        attempts: int,
        first: int,
        last: int,
        key: int,
        stop: StopFlag,
    ) -> NDArray[np.void]: ...
