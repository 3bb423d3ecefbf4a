"""Provably optimal play: the strategy with the fewest guesses in total, by exhaustive search."""

from wordlesim.optimal._solve import Solution, Unsolvable, openers, solve

__all__ = ["Solution", "Unsolvable", "openers", "solve"]
