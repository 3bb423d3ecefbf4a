from typing import Any, final

import numpy as np
from numpy.typing import NDArray

TURN: np.dtype[np.void]

def tiers() -> list[str]: ...
def tier() -> str: ...
def use_tier(name: str) -> None: ...
def score_words(guess: str, answer: str) -> int: ...
def score_pairs(
    guesses: NDArray[np.uint8], answers: NDArray[np.uint8], codes: NDArray[Any]
) -> None: ...

@final
class StopFlag:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

@final
class WordTable:
    def __init__(self, words: NDArray[np.uint8], symbols: int) -> None: ...
    def score(self, guesses: NDArray[np.uint8], codes: NDArray[Any]) -> None: ...

@final
class Player:
    def __init__(
        self,
        words: NDArray[np.uint8],
        size: int,
        weights: NDArray[np.float64] | None = None,
        index_bytes: int = ...,
    ) -> None: ...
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
