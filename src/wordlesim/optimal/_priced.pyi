from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim.optimal._search import Search

@final
class PricedSearch(Search):
    def set_prices(self, weights: NDArray[np.int64], step: int, loss: int) -> None: ...
    def rank(
        self, top: int, stop: StopFlag, deadline: float
    ) -> tuple[list[tuple[int, int]], bool]: ...
