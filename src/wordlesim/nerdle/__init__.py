"""Nerdle: its equations, generated on first use, and games on them."""

from wordlesim.nerdle._lists import answers, commutes, game, guesses, is_valid

__all__ = ["answers", "commutes", "game", "guesses", "is_valid"]
