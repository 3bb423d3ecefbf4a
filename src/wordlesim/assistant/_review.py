"""Going over a finished game."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from wordlesim._base.errors import WordleSimError, warn
from wordlesim._rules.scores import SCORES, WordScore, winning_code
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.pool import WordPool, effective_weights
from wordlesim.assistant._advice import advise, rows_left
from wordlesim.assistant._live import with_answers

_SECONDS = 5  # for each position
_LOSS_GUESSES = 3  # what skill takes a loss to cost, beyond the rows played
_USUAL_TURNS = 3


@dataclass(frozen=True)
class ReviewedTurn:
    """One guess beside the best. docs/advice.md defines the figures.

    Attributes
    ----------
    guess : str
        The word played.
    score : WordScore
        Its colors.
    candidates : int
        The answers that fitted before it.
    left : int
        Those that fit after it.
    best : str
        The best guess.
    cost : float
        The expected guesses that it adds beside the best.
    skill : float
        From 0 to 100.
    luck : float
        From 0 to 100.
    exact : bool
        False where the best guess and the figures are estimates.
    """

    guess: str
    score: WordScore
    candidates: int
    left: int
    best: str
    cost: float
    skill: float
    luck: float
    exact: bool


@dataclass(frozen=True)
class Review:
    """A finished game, turn by turn.

    Attributes
    ----------
    turns : list of ReviewedTurn
        One for each guess.
    skill : float
        From 0 to 100: the mean over the turns but the opener.
    luck : float
        From 0 to 100, and 50 on average.
    """

    turns: list[ReviewedTurn]
    skill: float
    luck: float


class _Prospect(NamedTuple):
    """The chance of a loss and the guesses to come. Lower is better."""

    loss: float
    guesses: float


def review(
    game: Game, answer: str, guesses: Iterable[str], *, max_guesses: int | None = 6
) -> Review:
    """Judge the guesses that were played from this position on.

    Parameters
    ----------
    game : Game
        The position that they start from.
    answer : str
        The hidden word.
    guesses : iterable of str
        The words played, in order.
    max_guesses : int or None, default 6
        The limit on guesses, which counts the rows that `game` has already had.

    Returns
    -------
    Review
        Each turn's cost, skill and luck.

    Raises
    ------
    WordleSimError
        If there is no guess, the answer does not fit the rows, or guesses follow the win.
    """
    words = [guesses] if isinstance(guesses, str) else guesses
    answer, *played = (state_of(game).encode(word)[0] for word in (answer, *words))
    game, turns = with_answer(game, answer), []
    if answer in played[:-1]:
        raise WordleSimError(
            f"the game is over once {answer!r} is guessed, but more guesses follow"
        )
    if not played or answer not in game.candidates:
        raise WordleSimError(f"a review needs a guess, and rows that {answer!r} fits")
    opened = not game.history
    for guess in played:
        if why := state_of(game).why_illegal(guess):
            warn(f"{guess!r} {why}")
        colors = SCORES[len(guess)][state_of(game).fold.code(guess, answer)]
        in_time = max_guesses is None or len(game.history) < max_guesses
        turns.append(_review_turn(game, guess, colors, max_guesses if in_time else None))
        game = game.after(guess, colors)
    luck = 50 + sum(turn.luck - 50 for turn in turns) / _USUAL_TURNS
    return Review(
        turns, fmean([turn.skill for turn in turns[opened:]] or [100]), min(max(luck, 0), 100)
    )


def with_answer(game: Game, answer: str) -> Game:
    weights = game.answers.weights
    if answer in game.answers:
        if weights is not None and not weights[game.answers.index(answer)]:
            raise WordleSimError(f"{answer!r} has weight zero, so it cannot be the answer")
        return game
    warn(f"{answer!r} is not among the answers, so it is added to them")
    more = None if weights is None else [*weights, weights[weights > 0].min()]
    return with_answers(game, WordPool([*game.answers, answer], more, fold=state_of(game).fold))


def mass(pool: WordPool) -> float:
    return len(pool) if pool.weights is None else math.fsum(pool.weights)


def _review_turn(game: Game, guess: str, colors: WordScore, limit: int | None) -> ReviewedTurn:
    best, ideal, exact = _best(game, limit)
    if not exact:
        ideal = _mean(_outcomes(game, best, limit))
    outcomes = _outcomes(game, guess, limit)
    played, got = _mean(outcomes), outcomes[colors][1]
    cost, risk = round(played.guesses - ideal.guesses, 6), round(played.loss - ideal.loss, 6)
    if guess == best or (risk, cost) <= (0, 0):
        best, cost, risk = best if exact else guess, 0.0, 0.0
    luck = sum(share * ((other > got) + (other == got) / 2) for share, other in outcomes.values())
    skill = 100 * min(max(1 - max(cost, 0) - _LOSS_GUESSES * risk, 0), 1)
    sizes = len(game.candidates), len(game.after(guess, colors).candidates)
    return ReviewedTurn(guess, colors, *sizes, best, cost, skill, 100 * luck, exact)


@lru_cache(maxsize=1024)
def _best(game: Game, limit: int | None) -> tuple[str, _Prospect, bool]:
    seconds = _SECONDS if game.history else 1
    (best,) = advise(game, max_guesses=limit, top=1, time_limit=seconds)
    return best.word, _Prospect(1 - best.win_chance, best.expected_guesses), best.exact


@lru_cache(maxsize=64)
def _outcomes(
    game: Game, guess: str, limit: int | None
) -> dict[WordScore, tuple[float, _Prospect]]:
    """Each score that a guess can get, with its chance and the prospect after it."""
    size = len if effective_weights(game.candidates) is None else mass
    found = {}
    for colors, part in game.split(guess).items():
        if colors.code == winning_code(len(guess)):
            after = _Prospect(0, 0)
        elif rows_left(game, limit) == 1:
            after = _Prospect(1, 0)
        else:
            after = (
                _Prospect(0, 1) if len(part) == 1 else _best(game.after(guess, colors), limit)[1]
            )
        found[colors] = size(part) / size(game.candidates), after
    return found


def _mean(outcomes: dict[WordScore, tuple[float, _Prospect]]) -> _Prospect:
    loss = sum(share * after.loss for share, after in outcomes.values())
    return _Prospect(loss, 1 + sum(share * after.guesses for share, after in outcomes.values()))
