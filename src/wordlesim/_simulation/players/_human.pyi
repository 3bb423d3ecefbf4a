from typing import final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import RobotLoop, Sampler
from wordlesim._simulation.players.habits import Habits

@final
class Person(RobotLoop):
    def __init__(
        self,
        samplers: tuple[Sampler, Sampler, Sampler],
        openers: NDArray[np.uint8],
        told: int,
        habits: Habits,
        skills: NDArray[np.float64],
        hard: bool,
    ) -> None: ...
