"""An objective as whole numbers: each answer's weight, and the price of a guess and of a loss."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount, check_choice, warn
from wordlesim._solver.position import Position
from wordlesim._solver.state import RowPath
from wordlesim.optimal._search import UNSOLVABLE

OBJECTIVES = ("total", "wins")
_WEIGHT_BITS, _MOST_LOSS_COST, _PRICE_STEPS = 32, 10_000, 1000


@dataclass(frozen=True)
class Prices:
    weights: NDArray[np.int64]  # by row of the guess list, and 0 for all but the candidates
    left: int
    step: int = 1
    loss: int = UNSOLVABLE
    weighted: bool = False

    @classmethod
    def of(
        cls,
        position: Position,
        left: int,
        max_guesses: int | None,
        objective: str,
        weighted: bool,
        loss_cost: float | None,
    ) -> "Prices":
        if weighted and position.weights is None:
            raise WordleSimError("weighted needs answers that have weights")
        if not weighted and position.weights is not None:
            warn("the answers have weights, but count equally here; weighted=True would use them")
        weights = whole_weights(position, _WEIGHT_BITS if weighted else 0)
        if check_choice("objective", objective, OBJECTIVES) == "total" and loss_cost is None:
            return cls(weights, left, weighted=weighted)
        if max_guesses is None or not left:
            raise WordleSimError("to count wins or losses, max_guesses must leave a guess to play")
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

    @property
    def is_plain(self) -> bool:
        return not self.weighted and self.loss == UNSOLVABLE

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


def whole_weights(position: Position, bits: int) -> NDArray[np.int64]:
    """Scaled by a power of two to a sum of just under 2**bits, and at least 1 each."""
    whole = np.zeros(len(position.words), np.int64)
    whole[position.candidates] = 1
    if bits and position.weights is not None:
        weights = position.weights[position.candidates]
        scaled = np.ldexp(weights, bits - math.frexp(math.fsum(weights))[1])
        whole[position.candidates] = np.maximum(np.rint(scaled), 1)
    return whole
