"""Provably optimal play: the strategy with the fewest guesses in total, by exhaustive search."""

from wordlesim.optimal._solve import Solution, openers, solve
from wordlesim.optimal._unsolvable import Unsolvable

__all__ = ["Solution", "Unsolvable", "openers", "solve"]
