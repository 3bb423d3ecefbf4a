import numpy as np
from numpy.typing import NDArray

from wordlesim._core import WordTable

def price_collisions(
    guesses: WordTable, candidates: NDArray[np.uint8], prices: NDArray[np.uint32]
) -> NDArray[np.uint32]: ...
