from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import RobotLoop
from wordlesim._simulation.players._imagination import Imagination
from wordlesim._simulation.players.habits import Chances

@final
class WordDraw:
    def __init__(self, words: NDArray[np.uint8], weights: NDArray[np.float64]) -> None: ...

@final
class HumanLoop(RobotLoop):
    def __init__(
        self,
        later: Imagination,
        early: Imagination,
        favorites: WordDraw,
        probes: WordDraw,
        openers: NDArray[np.uint8],
        told: int,
        chances: Chances,
        elusiveness: NDArray[np.float32],
        hard: bool,
    ) -> None: ...
