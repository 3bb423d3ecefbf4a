from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import WordTable
from wordlesim.waffle._swaps import Swapper

UNKNOWN: int

class TooOpen(Exception): ...

def lines(size: int) -> list[list[int]]: ...
def colors(letters: bytes, solution: bytes) -> bytes: ...
def scramble(
    solution: bytes,
    movable: bytes,
    par: int,
    yellows: tuple[int, int],
    swapper: Swapper,
    stream: int,
    tries: int,
) -> bytes | None: ...

@final
class Filler:
    @property
    def steps(self) -> int: ...
    def __new__(cls, words: NDArray[np.uint8], table: WordTable) -> Self: ...
    def solve(
        self, letters: bytes, colors: bytes, most_found: int, most_steps: int
    ) -> list[bytes]: ...
    def agreement(
        self, letters: bytes, colors: bytes, unlisted: int, most_steps: int
    ) -> bytes | None: ...
    def pick(self, key: int) -> bytes | None: ...
