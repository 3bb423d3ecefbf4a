"""An objective as whole numbers: each answer's weight, and the price of a guess and of a loss."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, Self, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount, check_choice, wrong_type
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.state import RowPath
from wordlesim._words.pool import Weights
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._weights import WholeWeights, weights_of_release_0_3, whole_weights

Objective: TypeAlias = Literal["total", "wins"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
NO_LIMIT = 1 << 24  # guesses left; more than any pool has words
_WEIGHT_BITS, _MOST_LOSS_COST, _PRICE_STEPS = 32, 10_000, 1000


@dataclass(frozen=True)
class Prices:
    whole: WholeWeights  # by row of the guess list, and 0 for all but the candidates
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
        openers: int,
    ) -> Self:
        """As the arguments of `solve` ask, with so many fixed openers."""
        if weighted is None:
            weighted = position.weights is not None
        elif not isinstance(weighted, bool | np.bool_):
            raise wrong_type("weighted", "True, False or None", weighted)
        elif weighted and position.weights is None:
            raise WordleSimError(
                "weighted=True needs answers that have weights, and these have none"
            )
        step, loss = _step_and_loss(objective, loss_cost, max_guesses)
        most_cost = step * _horizon(position, left, max(1, openers))
        if loss != UNSOLVABLE:
            most_cost += loss
        weights = _candidate_weights(position) if weighted else np.ones(len(position.candidates))
        whole = whole_weights(weights, _WEIGHT_BITS, most_cost)
        return cls(_by_row(position, whole), left, step, loss, weighted)

    @classmethod
    def safest(cls, position: Position, left: int) -> Self:
        """As advice asks: the best chance of winning, and then the fewest guesses."""
        horizon = _horizon(position, left, 1)
        bits = _WEIGHT_BITS if left == NO_LIMIT else (58 - horizon.bit_length()) // 2
        whole = whole_weights(_candidate_weights(position), bits, horizon)
        weighted = bool(whole.values.max() > 1)
        loss = UNSOLVABLE if left == NO_LIMIT else int(whole.values.sum()) * horizon + 1
        return cls(_by_row(position, whole), left, 1, loss, weighted, is_safest=True)

    def as_in_release_0_3(self, position: Position) -> Self:
        """The weighted objective in the units of a checkpoint that release 0.3 began."""
        if position.weights is None or not position.weights[position.candidates].any():
            return self
        whole = weights_of_release_0_3(position.weights[position.candidates], _WEIGHT_BITS)
        return replace(self, whole=_by_row(position, whole))

    @property
    def weights(self) -> NDArray[np.int64]:
        return self.whole.values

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

    def mean(self, total: int, weight: int, step: int = 1) -> float:
        """A total in steps for each unit of a weight, by the true weights that both stand for."""
        if len(self.whole.units) == 1:
            return total / (step * weight)
        return float(self.whole.true_total(total) / (step * self.whole.true_total(weight)))

    def shown(self, total: int) -> Any:
        """In guesses or in answers lost: their sum, or by weight their mean."""
        unit = max(1, self.step)
        if self.weighted:
            return self.mean(total, int(self.weights.sum()), unit)
        return total // unit if total % unit == 0 else total / unit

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


def _step_and_loss(
    objective: str, loss_cost: float | None, max_guesses: int | None
) -> tuple[int, int]:
    """The price of a guess, and that of a loss."""
    if check_choice("objective", objective, OBJECTIVES) == "total" and loss_cost is None:
        return 1, UNSOLVABLE
    if max_guesses is None:
        raise WordleSimError("to count wins or losses, max_guesses must be a number")
    if loss_cost is None:
        return 0, 1
    if objective == "wins":
        raise WordleSimError(
            'loss_cost can be used only with the objective "total", not with "wins"'
        )
    if not max_guesses <= check_amount("loss_cost", loss_cost) <= _MOST_LOSS_COST:
        raise WordleSimError(
            f"loss_cost must be from max_guesses to {_MOST_LOSS_COST:,}, not {loss_cost}, "
            "because a lost game has used all its guesses"
        )
    extra = Fraction(float(loss_cost)).limit_denominator(_PRICE_STEPS) - max_guesses
    return extra.denominator, extra.numerator


def _by_row(position: Position, whole: WholeWeights) -> WholeWeights:
    """From the candidates' weights to those of the guess list."""
    values = np.zeros(len(position.words), np.int64)
    values[position.candidates] = whole.values
    return whole._replace(values=values)


def _horizon(position: Position, left: int, openers: int) -> int:
    """The most guesses that a game takes, where the first few may be any."""
    # Each wrong candidate rules out itself, and a symbol at some position.
    lasts = 1 + min(len(position.candidates), position.symbols * position.words.shape[1])
    return min(left, lasts + openers)


def _candidate_weights(position: Position) -> Weights:
    """Where all are zero, the candidates count equally."""
    if position.weights is None or not position.weights[position.candidates].any():
        return np.ones(len(position.candidates))
    return position.weights[position.candidates]
