from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim._solver.ranking import MetricName

METRICS: tuple[MetricName, ...]
SKIPPED: int

@final
class Splitter:
    def __new__(
        cls,
        words: NDArray[np.uint8],
        symbols: int,
        metric: str,
        weights: NDArray[np.float64] | None = None,
    ) -> Self: ...
    def value(self, cost: int) -> float: ...
    def cost_of_parts(self, part_of: NDArray[np.int64]) -> int: ...
    def costs(
        self,
        guesses: NDArray[np.uint8],
        rows: NDArray[np.uint32],
        top: int,
        limit: int,
        stop: StopFlag,
    ) -> NDArray[np.int64]: ...

@final
class Histogram:
    def __new__(cls, splitter: Splitter) -> Self: ...
