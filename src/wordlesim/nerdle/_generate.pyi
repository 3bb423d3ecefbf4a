from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag

SYMBOL_BITS: int

@final
class Generator:
    def __new__(
        cls, length: int, left: int, alphabet: str, loose: bool, stop: StopFlag
    ) -> Self: ...
    def run(self) -> NDArray[np.uint64]: ...
