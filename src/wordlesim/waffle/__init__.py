"""Waffle: its colors, solutions and fewest swaps, new boards, and the official ones.

Boards are strings in reading order with the holes skipped: 21 tiles for a daily and 40 for a
Deluxe, letters in lower case and colors as G, Y and B.
"""

from wordlesim.waffle._board import Waffle, colors, swaps
from wordlesim.waffle._delivery import download, load
from wordlesim.waffle._generate import generate
from wordlesim.waffle._solve import deduce, solve

__all__ = ["Waffle", "colors", "deduce", "download", "generate", "load", "solve", "swaps"]
