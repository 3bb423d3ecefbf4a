from collections.abc import Iterable
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

@final
class Lookahead:
    def __new__(cls, words: NDArray[np.uint8], symbols: int) -> Self: ...
    def wasted_guesses(
        self, boards: list[NDArray[np.uint32]], chances: NDArray[np.float64], guesses: Iterable[int]
    ) -> NDArray[np.float64] | None: ...
