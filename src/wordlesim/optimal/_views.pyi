from typing import Self, final

import numpy as np
from numpy.typing import NDArray

@final
class Views:
    @property
    def work(self) -> int: ...
    def __new__(
        cls,
        words: NDArray[np.uint8],
        size: int,
        symbols: int,
        mode: str,
        keeps_dominated: bool,
        matrix_bytes: int,
    ) -> Self: ...
