from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import RobotLoop, Sampler
from wordlesim._simulation.players._draws import AliasTable
from wordlesim._simulation.players.habits import Chances

MOST_IMAGINED: int

@final
class Imagination:
    def __init__(self, sampler: Sampler, is_likely: NDArray[np.uint8]) -> None: ...

@final
class HumanLoop(RobotLoop):
    def __init__(
        self,
        later: Imagination,
        early: Imagination,
        favorites: AliasTable,
        probes: AliasTable,
        openers: NDArray[np.uint8],
        told: int,
        chances: Chances,
        elusiveness: NDArray[np.float32],
        hard: bool,
    ) -> None: ...
