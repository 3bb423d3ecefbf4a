"""wordlesim's pools, under WordleSim's module name."""

from wordlesim import (
    CommonWordPool,
    ScrambledWordPool,
    SimpleWordPool,
    SyntheticWordPool,
    WeightedWordPool,
    WordPool,
)

__all__ = [
    "CommonWordPool",
    "ScrambledWordPool",
    "SimpleWordPool",
    "SyntheticWordPool",
    "WeightedWordPool",
    "WordPool",
]
