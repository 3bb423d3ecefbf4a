import numpy as np
from numpy.typing import NDArray

from wordlesim._simulation.players._batch_state import BatchState

def group_games(
    state: BatchState, done: NDArray[np.bool_], counts: NDArray[np.int64], hash_mask: int = ...
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
def list_candidates(
    state: BatchState,
    games: NDArray[np.int64],
    starts: NDArray[np.int64],
    guess_of_slot: NDArray[np.int64],
) -> NDArray[np.int64]: ...
