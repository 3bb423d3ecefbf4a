from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim._solver._parts import Splitter

@final
class PairSearch:
    def __new__(
        cls,
        splitter: Splitter,
        guesses: NDArray[np.uint8],
        costs: NDArray[np.int64],
        places: NDArray[np.int64],
    ) -> Self: ...
    def better(
        self, first: int, limit: int, limit_tie: int, stop: StopFlag
    ) -> NDArray[np.int64]: ...
