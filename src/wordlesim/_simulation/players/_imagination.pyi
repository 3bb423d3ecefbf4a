from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import Sampler

MOST_IMAGINED: int

def letter_sets(words: NDArray[np.uint8]) -> NDArray[np.uint64]: ...

@final
class Imagination:
    def __init__(self, sampler: Sampler, is_likely: NDArray[np.uint8]) -> None: ...
