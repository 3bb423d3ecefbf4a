"""Hangman: the most informative letter, the safest letter, and exact play."""

from wordlesim.hangman._evaluation import Evaluation
from wordlesim.hangman._solver import Advice, Solver

__all__ = ["Advice", "Evaluation", "Solver"]
