"""Hangman: the most informative letter, the safest letter, and exact play."""

from wordlesim.hangman._solver import Advice, Evaluation, Solver

__all__ = ["Advice", "Evaluation", "Solver"]
