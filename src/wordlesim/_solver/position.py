"""A position as arrays: what ranking, tree building and the exact search all start from."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import aligned
from wordlesim._rules._rows import allowed
from wordlesim._rules.codes import Codes, score_rows, split_by_code
from wordlesim._rules.modes import Mode
from wordlesim._words.encoding import Letters
from wordlesim._words.pool import Weights

Rows: TypeAlias = NDArray[np.uint32]


@dataclass(frozen=True)
class Position:
    """The candidates and the legal guesses, as rising rows of the guess list."""

    words: Letters
    symbols: int  # one more than the alphabet has, for the symbols of an unlisted guess
    weights: Weights | None  # by row of the guess list
    mode: Mode
    candidates: Rows
    legal: Rows

    @property
    def possible(self) -> Rows:
        """The candidates that could be the answer: none of weight zero, unless all are."""
        if self.weights is None or not (weights := self.weights[self.candidates]).any():
            return self.candidates
        return self.candidates[weights > 0]

    def codes(self, guess: Letters) -> Codes:
        return score_rows(guess[None], self.words[self.candidates])

    def parts(self, guess: Letters) -> list[tuple[int, Rows]]:
        """Each code that the guess can get, rising, with the candidates that give it."""
        return split_by_code(self.codes(guess), self.candidates)

    def after(self, guess: Letters, code: int, part: Rows | None = None) -> "Position":
        """The next position. `part` spares finding its candidates again."""
        if part is None:
            part = self.candidates[self.codes(guess) == code]
        legal = self.legal
        if self.mode != "normal":
            legal = legal[allowed(self.mode, guess, code, self.words, aligned(legal))]
        return replace(self, candidates=part, legal=legal)

    def in_tie_order(self) -> Rows:
        """The legal guesses with the possible answers first, which are legal in every mode."""
        possible = self.possible
        others = np.delete(self.legal, self.legal.searchsorted(possible))
        return np.concatenate([possible, others])


def has_row(rising: Rows, row: int) -> bool:
    place = int(rising.searchsorted(np.uint32(row)))
    return place < len(rising) and rising[place] == row
