import numpy as np
from numpy.typing import NDArray

from wordlesim._core import WordTable

def tally(
    answers: NDArray[np.uint8], guesses: WordTable, weights: NDArray[np.float32]
) -> NDArray[np.float32]: ...
def codes_against(answer: NDArray[np.uint8], guesses: WordTable) -> NDArray[np.uint8]: ...
