"""Wordle and its relatives as text, for language models, with the exact regret of each reply."""

from wordlesim.text._game import Step, TextGame, grade
from wordlesim.text._positions import positions

__all__ = ["Step", "TextGame", "grade", "positions"]
