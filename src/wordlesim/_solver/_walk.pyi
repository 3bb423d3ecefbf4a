from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import StopFlag
from wordlesim._solver._chooser import Chooser

def play(
    chooser: Chooser, answers: NDArray[np.uint8], openers: Sequence[int], limit: int, stop: StopFlag
) -> NDArray[np.uint32]: ...
def best_after(
    chooser: Chooser, histories: NDArray[np.int64], stop: StopFlag
) -> NDArray[np.int64]: ...
