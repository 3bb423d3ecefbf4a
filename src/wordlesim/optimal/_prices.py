"""An objective as whole numbers: each answer's weight, and the price of a guess and of a loss."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount, check_choice, wrong_type
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.state import RowPath
from wordlesim.optimal._search import UNSOLVABLE

OBJECTIVES = ("total", "wins")
NO_LIMIT = 1 << 24  # guesses left; more than any pool has words
_WEIGHT_BITS, _MOST_LOSS_COST, _PRICE_STEPS = 32, 10_000, 1000


@dataclass(frozen=True)
class Prices:
    weights: NDArray[np.int64]  # by row of the guess list, and 0 for all but the candidates
    left: int
    step: int = 1
    loss: int = UNSOLVABLE
    weighted: bool = False
    is_safest: bool = False  # a loss costs more than all guesses, so the fewest losses come first

    @classmethod
    def of(
        cls,
        position: Position,
        left: int,
        max_guesses: int | None,
        objective: str,
        weighted: bool | None,
        loss_cost: float | None,
    ) -> Self:
        """As the arguments of `solve` ask."""
        if weighted is None:
            weighted = position.weights is not None
        elif not isinstance(weighted, bool | np.bool_):
            raise wrong_type("weighted", "True, False or None", weighted)
        elif weighted and position.weights is None:
            raise WordleSimError("weighted needs answers that have weights")
        weights = _whole_weights(position, _WEIGHT_BITS if weighted else 0)
        if check_choice("objective", objective, OBJECTIVES) == "total" and loss_cost is None:
            return cls(weights, left, weighted=weighted)
        if max_guesses is None:
            raise WordleSimError("to count wins or losses, max_guesses must be a number")
        if loss_cost is None:
            return cls(weights, left, 0, 1, weighted)
        if objective == "wins":
            raise WordleSimError('loss_cost goes with the objective "total"')
        if not max_guesses <= check_amount("loss_cost", loss_cost) <= _MOST_LOSS_COST:
            raise WordleSimError(
                f"loss_cost must be from max_guesses to {_MOST_LOSS_COST:,}, not {loss_cost}: "
                "a lost game has made all its guesses"
            )
        extra = Fraction(float(loss_cost)).limit_denominator(_PRICE_STEPS) - max_guesses
        return cls(weights, left, extra.denominator, extra.numerator, weighted)

    @classmethod
    def safest(cls, position: Position, left: int) -> Self:
        """As advice asks: the best chance of winning, and then the fewest guesses."""
        # Each wrong candidate rules out itself, and a symbol at some position. So after any one
        # guess, a game lasts at most so long.
        lasts = 1 + min(len(position.candidates), position.symbols * position.words.shape[1])
        horizon = min(left, lasts + 1)
        bits = _WEIGHT_BITS if left == NO_LIMIT else (58 - horizon.bit_length()) // 2
        weights = _whole_weights(position, bits)
        weighted = bool(np.ptp(weights[weights > 0]))
        if not weighted:
            weights = np.sign(weights)
        loss = UNSOLVABLE if left == NO_LIMIT else int(weights.sum()) * horizon + 1
        return cls(weights, left, 1, loss, weighted, is_safest=True)

    @property
    def is_plain(self) -> bool:
        return not self.weighted and self.loss == UNSOLVABLE

    def possible(self, position: Position) -> Position:
        """Less the candidates of weight zero, which cannot be the answer."""
        rows = position.candidates
        return replace(position, candidates=rows[self.weights[rows] > 0])

    def weigh(self, position: Position) -> int:
        return int(self.weights[position.candidates].sum())

    def heaviest_first(self, rows: Rows) -> Rows:
        return rows[np.argsort(-self.weights[rows], kind="stable")]

    def total_of(self, paths: Iterable[RowPath]) -> int:
        total = sum(
            self.weights.item(path[-1])
            * (self.step * min(len(path), self.left) + self.loss * (len(path) > self.left))
            for path in paths
        )
        return min(total, UNSOLVABLE)

    def shown(self, total: int) -> Any:
        """In guesses or in answers lost: their sum, or by weight their mean."""
        unit = max(1, self.step) * (int(self.weights.sum()) if self.weighted else 1)
        return total // unit if total % unit == 0 and not self.weighted else total / unit

    def score(self, total: int) -> Any:
        """The same, but with the answers won in place of those lost."""
        return self.shown(total if self.step else int(self.weights.sum()) - total)

    def identity(self) -> dict[str, Any]:
        """What a checkpoint's fingerprint adds, which is nothing for the plain total."""
        if self.is_plain:
            return {}
        return {"prices": [self.step, self.loss, *self.weights[self.weights > 0].tolist()]}


def guesses_left(max_guesses: int | None, played: int) -> int:
    return NO_LIMIT if max_guesses is None else max_guesses - played


def _whole_weights(position: Position, bits: int) -> NDArray[np.int64]:
    """Scaled by a power of two to a sum of just under 2**bits. Only a weight of zero becomes 0,
    and where all are zero the candidates count equally."""
    whole = np.zeros(len(position.words), np.int64)
    whole[position.candidates] = 1
    if bits and position.weights is not None:
        weights = position.weights[position.candidates]
        if weights.any():
            scaled = np.ldexp(weights, bits - math.frexp(math.fsum(weights))[1])
            whole[position.candidates] = np.maximum(np.rint(scaled), weights > 0)
    return whole
