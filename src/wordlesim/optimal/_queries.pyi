from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._solver.position import Rows
from wordlesim.optimal._root import Limits
from wordlesim.optimal._search import Search
from wordlesim.optimal._views import Views

_Position: TypeAlias = tuple[Rows, Rows | None, int]

@final
class Queries:
    def __new__(cls, search: Search) -> Self: ...
    @property
    def views(self) -> Views: ...
    def rank(
        self,
        position: _Position,
        limits: Limits,
        top: int,
        ties: NDArray[np.int64],
        known: dict[int, int],
        limit: int,
    ) -> tuple[list[tuple[int, int, int]], bool]: ...
    def evaluate(
        self, position: _Position, limits: Limits, guess: NDArray[np.uint8], breadth: int
    ) -> list[tuple[int, int, int, bool]]: ...
