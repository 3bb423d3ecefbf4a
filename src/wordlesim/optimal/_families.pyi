from typing import Self, final

import numpy as np
from numpy.typing import NDArray

@final
class Families:
    def __new__(cls, words: NDArray[np.uint8], size: int) -> Self: ...

def families_for(words: NDArray[np.uint8], size: int, left: int) -> Families | None: ...
