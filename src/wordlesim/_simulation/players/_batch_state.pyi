from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from wordlesim._core import Sampler

@final
class BatchState:
    streams: memoryview
    def __new__(
        cls, sampler: Sampler, guesses: NDArray[np.uint8], answers: NDArray[np.uint8]
    ) -> Self: ...
    def seed(self, key: int, first_game: int) -> None: ...
    def restart(self, games: NDArray[np.int64]) -> None: ...
    def check(
        self, given: NDArray[np.int64], done: NDArray[np.bool_], chosen: NDArray[np.uint32]
    ) -> int | None: ...
    def step(
        self,
        chosen: NDArray[np.uint32],
        limit: int,
        won_and_done: NDArray[np.bool_],
        guesses: NDArray[np.int32],
        codes: NDArray[Any],
        last_codes: NDArray[Any],
        turns: NDArray[np.int64],
        counts: NDArray[np.int64],
    ) -> None: ...
    def pick(
        self,
        guess_of_slot: NDArray[np.int64],
        won: NDArray[np.bool_],
        guesses: NDArray[np.int32],
        turns: NDArray[np.int64],
    ) -> NDArray[np.int64]: ...
    def mark(
        self, places: NDArray[np.uint32], whole: NDArray[Any], out: NDArray[np.uint8], packed: bool
    ) -> None: ...

@final
class LegalMask:
    def __new__(
        cls, words: NDArray[np.uint8], symbols: int, mode: str, legal: NDArray[np.bool_]
    ) -> Self: ...
    def allows(
        self,
        chosen: NDArray[np.uint32],
        guesses: NDArray[np.int32],
        codes: NDArray[Any],
        turns: NDArray[np.int64],
    ) -> NDArray[np.bool_]: ...
    def mark(
        self,
        guesses: NDArray[np.int32],
        codes: NDArray[Any],
        turns: NDArray[np.int64],
        out: NDArray[np.uint8],
        packed: bool,
    ) -> None: ...
