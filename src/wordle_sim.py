"""wordlesim's puzzle, robot and scores, under WordleSim's module name."""

from wordlesim import LetterScore, Puzzle, Robot, WordScore

__all__ = ["LetterScore", "Puzzle", "Robot", "WordScore"]
