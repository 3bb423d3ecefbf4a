from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim._native.cache import Cache
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._search import Search

@final
class QuerySearch(PricedSearch):
    def __init__(
        self,
        bounds: Bounds,
        cache: Cache,
        weights: NDArray[np.int64],
        loss: int,
        lossless: Search | None,
    ) -> None: ...
    def visit(
        self,
        candidates: NDArray[np.uint32],
        legal: NDArray[np.uint32] | None,
        left: int,
        stop: StopFlag,
    ) -> None: ...
    def rank(
        self, top: int, ties: NDArray[np.int64], known: dict[int, int], limit: int, work: int
    ) -> tuple[list[tuple[int, int, int]], bool]: ...
    def evaluate(
        self, guess: NDArray[np.uint8], work: int, breadth: int
    ) -> list[tuple[int, int, int, bool]]: ...
