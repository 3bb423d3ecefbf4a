from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag

SYMBOL_BITS: int

@final
class Generator:
    def __init__(
        self, length: int, left: int, alphabet: str, loose: bool, stop: StopFlag
    ) -> None: ...
    def run(self) -> NDArray[np.uint64]: ...
