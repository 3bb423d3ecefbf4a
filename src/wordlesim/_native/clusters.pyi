from collections.abc import Iterable
from typing import final

import numpy as np
from numpy.typing import NDArray

def slots_of(
    words: NDArray[np.uint8], symbols: int, bands: Iterable[int]
) -> NDArray[np.uint32]: ...

@final
class Splitting: ...
