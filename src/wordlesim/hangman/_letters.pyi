from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag

STRATEGIES: tuple[str, ...]
MAX_LENGTH: int
BLANK_SYMBOL: int

@final
class SpotIndex:
    def __new__(cls, words: NDArray[np.uint8], is_letter: NDArray[np.uint8]) -> Self: ...
    def matches(self, pattern: bytes, missed: bytes) -> bytearray: ...

@final
class LetterSearch:
    @property
    def nodes(self) -> int: ...
    def __new__(cls, index: SpotIndex) -> Self: ...
    def rank(self, rows: bytearray, strategy: int, penalty: float) -> list[tuple[int, float]]: ...
    def rank_exactly(
        self, rows: bytearray, stop: StopFlag, deadline: float
    ) -> list[tuple[int, int, bool]]: ...
    def play_all(
        self,
        is_secret: NDArray[np.uint8],
        strategy: int,
        penalty: float,
        stop: StopFlag,
        deadline: float,
    ) -> NDArray[np.uint8]: ...
