"""Advice in a live game: ranking among very many equations, and knowing when it is over."""

from dataclasses import replace
from typing import Any

import numpy as np

from wordlesim._solver.game import Game
from wordlesim._solver.ranking import MetricName, RankedGuess
from wordlesim._solver.state import state_of
from wordlesim._words.randomness import Randomness, Rng
from wordlesim.nerdle import _equation
from wordlesim.nerdle._lists import CLASSIC, commutes, is_valid

EXACT_SCORES = 3_000_000_000  # a few seconds' work, and enough for classic's first guess
_SAMPLED_GUESSES = 10_000
_SAMPLED_ANSWERS = 100_000
_MOST_REORDERINGS = 200  # no equation has nearly so many, so a larger set needs no closer look


def rank(game: Game, by: MetricName, top: int, rng: Rng, **run: Any) -> list[RankedGuess]:
    """The exact ranking if it is quick, and else that of a sample of guesses, as estimates."""
    position = state_of(game).position
    if len(position.legal) * len(position.candidates) <= EXACT_SCORES:
        return game.rank(by, top=top, **run)
    generator = Randomness(rng).generator()
    rows = [
        generator.choice(rows, min(len(rows), _SAMPLED_GUESSES // 2), replace=False)
        for rows in (position.candidates, position.legal)
    ]
    words = game.guesses._subset(np.union1d(*rows))
    ranking = game.rank(by, words=words, top=top, sample=_SAMPLED_ANSWERS, rng=generator, **run)
    return [replace(guess, exact=False) for guess in ranking]


def check_guess(game: Game, typed: str) -> str:
    """Any true equation that the game would take, in the lists' own symbols."""
    length = game.answers.word_length()
    has_brackets = "(" in game.guesses.alphabet or length > CLASSIC
    alphabet = _equation.MAXI_ALPHABET if has_brackets else _equation.CLASSIC_ALPHABET
    _equation.check(typed, length, alphabet)
    return _equation.spell(typed)


def is_settled(game: Game, commutative: bool) -> bool:
    """Whether any candidate would win: there is one, or all are reorderings that count."""
    left = game.candidates
    return len(left) == 1 or (
        commutative
        and len(left) <= _MOST_REORDERINGS
        and all(is_valid(other) and commutes(left[0], other) for other in left)
    )
