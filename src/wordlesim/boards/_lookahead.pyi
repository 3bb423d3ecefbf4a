import numpy as np
from numpy.typing import NDArray

MOST_CANDIDATES: int

def wasted_guesses(
    guesses: NDArray[np.uint8],
    candidates: NDArray[np.uint8],
    weights: NDArray[np.float64],
    sizes: list[int],
) -> NDArray[np.float64] | None: ...
