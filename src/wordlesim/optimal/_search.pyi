from typing import Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from wordlesim._base.tasks import StopFlag

UNSOLVABLE: int

@disjoint_base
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
        self,
        openers: tuple[int, ...],
        limit: int,
        shard: int,
        shards: int,
        stop: StopFlag,
        deadline: float,
    ) -> int: ...
    def paths(self, openers: tuple[int, ...], shard: int, shards: int) -> list[tuple[int, ...]]: ...
