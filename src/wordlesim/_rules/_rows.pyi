import numpy as np
from numpy.typing import NDArray

from wordlesim._rules.modes import Mode

MODES: tuple[Mode, ...]

def allowed(
    mode: str,
    guess: NDArray[np.uint8],
    code: int,
    words: NDArray[np.uint8],
    rows: NDArray[np.uint32],
) -> NDArray[np.bool_]: ...
def clues_of(guess: str, code: int) -> list[tuple[bool, int, bool]] | None: ...
