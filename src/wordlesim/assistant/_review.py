"""Going over a finished game."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from wordlesim._base.errors import WordleSimError
from wordlesim._rules.scores import SCORES
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.pool import WordPool


def review_bits(
    game: Game, answer: str, played: Iterable[str], remark: Callable[[str], object]
) -> list[dict[str, Any]]:
    """For each turn, the bits that its guess could be expected to give, and those it gave."""
    answer, *guesses = (state_of(game).encode(word)[0] for word in (answer, *played))
    if answer in guesses[:-1]:
        raise WordleSimError(
            f"the game is over once {answer!r} is guessed, but more guesses follow"
        )
    weights = game.answers.weights
    if answer not in game.answers:
        remark(f"{answer!r} is not among the answers, so it is added to them")
        more = None if weights is None else [*weights, weights[weights > 0].min()]
        game = Game(
            WordPool([*game.answers, answer], more, fold=state_of(game).fold),
            game.guesses,
            mode=game.mode,
        )
    elif weights is not None and not weights[game.answers.index(answer)]:
        raise WordleSimError(f"{answer!r} has weight zero, so its bits cannot be counted")
    turns = []
    for guess in guesses:
        if why := state_of(game).objection(guess):
            remark(f"note: {guess!r} {why}")
        before, game = (
            game,
            game.after(guess, SCORES[len(guess)][state_of(game).fold.code(guess, answer)]),
        )
        turns.append(_review_turn(before, game))
    return turns


def _review_turn(before: Game, after: Game) -> dict[str, Any]:
    guess, colors = after.history[-1]
    (best,), (played,) = before.rank(top=1), before.rank(words=[guess])
    return {
        "guess": guess,
        "score": str(colors),
        "candidates": len(before.candidates),
        "left": len(after.candidates),
        "bits_expected": played.value,
        "bits_gained": math.log2(_mass(before.candidates) / _mass(after.candidates)),
        "best": best.word,
        "best_bits": best.value,
    }


def _mass(pool: WordPool) -> float:
    return len(pool) if pool.weights is None else math.fsum(pool.weights)
