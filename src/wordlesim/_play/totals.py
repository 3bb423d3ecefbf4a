"""What the games on each answer add up to, for a statistic of the user's own."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


@dataclass(eq=False)
class Totals:
    """The arrays have an entry for each answer. They hold Python's integers, which cannot overflow
    and give the same sum in any order."""

    sums: NDArray[np.object_]
    squares: NDArray[np.object_]
    least: int  # of any one game
    greatest: int
    is_bool: bool

    @classmethod
    def of(cls, values: NDArray[Any], rows: NDArray[np.intp], answers: int) -> Self:
        """Of some games, each with a value and the row of its answer."""
        least = int(values.min())
        greatest = int(values.max())
        fits = max(least**2, greatest**2) * len(values) <= np.iinfo(np.int64).max
        numbers = values.astype(np.int64 if fits else object)
        sums, squares = np.zeros((2, answers), numbers.dtype)
        np.add.at(sums, rows, numbers)
        np.add.at(squares, rows, numbers * numbers)
        is_bool = values.dtype == bool
        return cls(sums.astype(object), squares.astype(object), least, greatest, is_bool)

    def blank(self, answers: int) -> Self:
        """Zeros for so many answers, to which these totals are about to be added."""
        return replace(self, sums=np.zeros(answers, object), squares=np.zeros(answers, object))

    def add(self, rows: slice | NDArray[np.intp], other: "Totals") -> None:
        """Add the totals of more games, on the answers in these distinct rows."""
        self.sums[rows] += other.sums
        self.squares[rows] += other.squares
        self.least = min(self.least, other.least)
        self.greatest = max(self.greatest, other.greatest)
        self.is_bool = self.is_bool and other.is_bool

    def first(self, answers: int) -> Self:
        return replace(self, sums=self.sums[:answers], squares=self.squares[:answers])

    def repeated(self, times: NDArray[np.int64]) -> Self:
        """With each answer's games played so many times."""
        return replace(self, sums=self.sums * times, squares=self.squares * times)

    def as_document(self) -> dict[str, Any]:
        return vars(self) | {"sums": self.sums.tolist(), "squares": self.squares.tolist()}

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> Self:
        sums, squares = (np.array(document[name], object) for name in ("sums", "squares"))
        return cls(sums, squares, document["least"], document["greatest"], document["is_bool"])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Totals):
            return NotImplemented
        return self.as_document() == other.as_document()
