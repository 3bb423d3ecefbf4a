from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import Player, Sampler

@final
class Person(Player):
    def __init__(
        self,
        words: Sampler,
        favorites: Sampler,
        early: Sampler,
        chances: NDArray[np.float64],
        hard: bool,
    ) -> None: ...
