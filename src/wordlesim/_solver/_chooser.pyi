from collections.abc import Callable
from typing import Self, final

from wordlesim._solver.position import Position, Rows

@final
class Chooser:
    def __new__(cls, root: Position, by: str | Callable[[Rows, Rows], int]) -> Self: ...
