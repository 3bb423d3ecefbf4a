from typing import Self, final

import numpy as np
from numpy.typing import NDArray

BUCKET: np.dtype[np.void]

@final
class AliasTable:
    def __new__(cls, weights: NDArray[np.float64]) -> Self: ...
    def rows(self, count: int, stream: int) -> NDArray[np.intp]: ...
