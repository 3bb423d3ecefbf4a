"""Rounding away the last bits of numbers that games are drawn by."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def rounded(values: ArrayLike) -> NDArray[np.float64]:
    """To single precision, so that the last bits of a CPU's `exp` or of a ratio change no game."""
    return np.asarray(values, np.float32).astype(np.float64)
