from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._search import Search

@final
class SafestSearch(PricedSearch):
    def __init__(self, lossless: Search, weights: NDArray[np.int64], loss: int) -> None: ...
