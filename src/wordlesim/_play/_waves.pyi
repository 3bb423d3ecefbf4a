from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from wordlesim._base.tasks import StopFlag
from wordlesim._core import RobotLoop, Sampler
from wordlesim._play.by_opener import Strips
from wordlesim._play.engine import Chunk
from wordlesim._solver.position import Rows
from wordlesim._words.encoding import Letters

@final
class SortedPool:
    def __new__(cls, sampler: Sampler) -> Self: ...

@disjoint_base
class GameList:
    def __init__(self, chunk: Chunk, answers: Letters, slots: Rows | None) -> None: ...

@final
class OpenerGameList(GameList):
    def __init__(
        self, chunk: Chunk, answers: Letters, slots: Rows | None, strips: Strips, openers: Rows
    ) -> None: ...

@disjoint_base
class Dealer:
    def play(
        self, loop: RobotLoop, game_list: GameList, pool: SortedPool | None, stop: StopFlag
    ) -> Self: ...

@disjoint_base
class Tally(Dealer):
    def __init__(self, answers: int, by_answer: bool) -> None: ...
    def counts(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...

@final
class Recorder(Tally):
    def games(self) -> tuple[NDArray[np.int64], Rows, NDArray[np.void]]: ...

def tabulate(
    turns: NDArray[np.void],
    indices: NDArray[np.int32],
    guesses: NDArray[np.int32],
    codes: NDArray[Any],
) -> NDArray[np.int64]: ...
