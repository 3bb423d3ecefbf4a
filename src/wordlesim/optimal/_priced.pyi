import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from wordlesim._native.cache import Cache
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._search import Search

@disjoint_base
class PricedSearch(Search):
    def __init__(
        self,
        bounds: Bounds,
        cache: Cache,
        left: int,
        breadth: int,
        weights: NDArray[np.int64],
        step: int,
        loss: int,
    ) -> None: ...
