from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim._solver.position import Rows

MOST_BOARDS: int

def prices() -> NDArray[np.uint16]: ...

@final
class BoardsEngine:
    def __new__(
        cls,
        words: NDArray[np.uint8],
        symbols: int,
        weights: NDArray[np.float64] | None,
        start: Rows,
    ) -> Self: ...
    def rank(
        self, boards: list[Rows], top: int, barred: Rows, stop: StopFlag
    ) -> dict[int, float]: ...
    def play(self, answers: Rows, openers: Rows, limit: int, stop: StopFlag) -> int: ...
