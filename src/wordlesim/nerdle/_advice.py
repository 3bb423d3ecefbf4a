"""Ranking where there may be too many equations to rank in full."""

from dataclasses import replace
from typing import Any

import numpy as np

from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._words.randomness import Randomness, Rng

EXACT_SCORES = 3_000_000_000  # a few seconds' work, and enough for classic's first guess
_SAMPLED_GUESSES = 10_000
_SAMPLED_ANSWERS = 100_000


def rank(game: Game, by: str, top: int, rng: Rng, **run: Any) -> list[RankedGuess]:
    """The exact ranking if it is quick, and else that of a sample of guesses, as estimates."""
    position = game._position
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
