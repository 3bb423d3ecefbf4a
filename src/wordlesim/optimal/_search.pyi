from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import StopFlag

UNSOLVABLE: int

class Stopped(Exception): ...

@final
class Search:
    @property
    def reached(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def __init__(
        self,
        words: NDArray[np.uint8],
        size: int,
        symbols: int,
        mode: str,
        left: int,
        breadth: int,
        cache_bytes: int,
        matrix_bytes: int,
    ) -> None: ...
    def play(
        self, opener: int, limit: int, share: int, shares: int, stop: StopFlag, deadline: float
    ) -> int: ...
    def paths(self, opener: int, share: int, shares: int) -> list[tuple[int, ...]]: ...
