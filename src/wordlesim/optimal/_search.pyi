from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag

UNSOLVABLE: int

@final
class Search:
    @property
    def reached(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def __new__(
        cls,
        words: NDArray[np.uint8],
        size: int,
        symbols: int,
        mode: str,
        left: int,
        breadth: int,
        cache_bytes: int,
        matrix_bytes: int,
    ) -> Self: ...
    def play(
        self, opener: int, limit: int, portion: int, portions: int, stop: StopFlag, deadline: float
    ) -> int: ...
    def paths(self, opener: int, portion: int, portions: int) -> list[tuple[int, ...]]: ...
