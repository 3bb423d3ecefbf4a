import numpy as np
from numpy.typing import NDArray

MODES: tuple[str, ...]

def allowed(
    mode: str,
    guess: NDArray[np.uint8],
    code: int,
    words: NDArray[np.uint8],
    rows: NDArray[np.uint32],
) -> NDArray[np.bool_]: ...
def clues_of(guess: str, code: int) -> list[tuple[bool, int, bool]] | None: ...
