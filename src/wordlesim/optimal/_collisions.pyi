from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim.optimal._bounds import Bounds

@final
class Collisions:
    def __new__(cls, bounds: Bounds, weights: NDArray[np.int64]) -> Self: ...
