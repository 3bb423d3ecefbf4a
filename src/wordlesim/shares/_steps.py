"""How often one row follows others in simulated games."""

from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim.shares._grids import WIDTH

Array: TypeAlias = NDArray[Any]

CODES = 3**WIDTH
START = CODES  # stands for a row before the first
_ANY = CODES + 1  # stands for whatever row came two before
_BASE = 256


class Steps(NamedTuple):
    """Rows of some games, each with the codes of the two rows before it."""

    earlier: Array
    before: Array
    code: Array
    answer: Array  # its number among the answers that were played


class StepCounts(NamedTuple):
    """For one answer. A key has the row before, the row before that or _ANY, and the row."""

    keys: NDArray[np.uint32]  # rising
    below: NDArray[np.uint32]  # the steps with a lesser key, and at the end all steps

    @classmethod
    def of(cls, steps: Steps) -> Self:
        keys = [_keys(steps.before, earlier, steps.code) for earlier in (steps.earlier, _ANY)]
        distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
        return cls(distinct, np.append(0, np.cumsum(counts)).astype(np.uint32))

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.below.nbytes

    def within(self, ranges: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """The steps in each of `ranges_of`."""
        first, last = self.below[self.keys.searchsorted(ranges)]
        return np.asarray(last - first)


def ranges_of(earlier: Array, before: Array, code: Array) -> NDArray[np.uint32]:
    """Where some steps' keys begin and end, by context and then by what is counted.

    The contexts are the row before, and both rows before. What is counted is the games that took
    the step, and those that reached its context.
    """
    contexts = np.array([_keys(before, _ANY, 0), _keys(before, earlier, 0)])
    starts = np.stack([contexts + code, contexts], axis=1)
    stops = np.stack([contexts + code + 1, contexts + _BASE], axis=1)
    return np.array([starts, stops], np.uint32)


def _keys(before: Array, earlier: Array | int, code: Array | int) -> NDArray[np.uint32]:
    return np.asarray((before * _BASE + earlier) * _BASE + code, np.uint32)
