"""The fitted habits of people, and the weights that they give to words.

tools/fit_human.py writes data/people.json, and docs/people.md explains each number.
"""

import json
import os
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._words.encoding import decode
from wordlesim._words.pool import Encoded, Weights, WordPool, effective_weights

PEOPLE = os.path.join(os.path.dirname(__file__), "data", "people.json")
_EARLY_WORDS = 4096
_PROBING_TURNS = 4


class Habits(NamedTuple):
    """The first six multiply a word's traits to give its log weight as a candidate."""

    frequency: float
    likely: float
    repeats: float
    letters: float
    places: float
    pairs: float
    early_likely: float  # these three take the place of their namesakes in the second guess
    early_repeats: float
    early_letters: float
    probing: float  # the chance that the second guess is a probe
    probing_again: float  # the chance that a probe follows a probe


@cache
def people() -> dict[str, Any]:
    with open(PEOPLE, encoding="utf-8") as file:
        document: dict[str, Any] = json.load(file)
    return document


def traits(words: WordPool, likely: NDArray[np.bool_] | None) -> NDArray[np.float64]:
    """A row for each of the first six habits, and a column for each word."""
    letters, weights = words.array, effective_weights(words)
    if weights is None:
        weights = np.ones(len(words))
    # A word of no weight is known, but is half as frequent as the rarest of the others.
    frequency = np.log(np.maximum(weights, max(weights[weights > 0].min() / 2, 5e-324)))
    repeats = (np.diff(np.sort(letters, axis=1), axis=1) == 0).sum(axis=1)
    places = letters + 256 * np.arange(letters.shape[1])
    pairs = places[:, :-1] * 256 + letters[:, 1:]
    liked = np.ones(len(words), bool) if likely is None else likely
    common = [_commonness(pieces, liked) for pieces in (letters, places, pairs)]
    return np.stack([frequency, liked, repeats, *common])


def _commonness(pieces: NDArray[np.integer], liked: NDArray[np.bool_]) -> Any:
    """The mean over each word's pieces of the log of how often each occurs in likely words."""
    logs = np.log1p(np.bincount(pieces[liked].ravel(), minlength=int(pieces.max(initial=0)) + 1))
    return logs[pieces].sum(axis=1) / max(1, pieces.shape[1])


def appeal(habits: Habits, traits: NDArray[np.float64]) -> Weights:
    # Rounded, so that the last bits of a CPU's logarithms do not change what a seed gives.
    logs = (np.array(habits[:6])[:, None] * traits).sum(axis=0)
    weights: Weights = np.exp(np.round(logs - logs.max(), 3)).astype(np.float32).astype(np.float64)
    return weights


def early_pool(words: WordPool, habits: Habits, traits: NDArray[np.float64]) -> WordPool:
    """The words that appeal most early in a game, when people look for common letters."""
    early = habits._replace(
        likely=habits.early_likely, repeats=habits.early_repeats, letters=habits.early_letters
    )
    weights = appeal(early, traits)
    rows = np.argsort(-weights, kind="stable")[:_EARLY_WORDS]
    return WordPool(Encoded(words.array[rows], words.alphabet, weights[rows]))


def opener_pool(words: WordPool, early_words: WordPool, favorites: dict[str, float]) -> WordPool:
    """People's favorites that are among the words get their shares, and early words the rest."""
    known = {word: share for word, share in favorites.items() if word in words}
    assert early_words.weights is not None
    rest = early_words.weights * (1 - sum(known.values())) / early_words.weights.sum()
    return WordPool(
        [*known, *decode(early_words.array, early_words.alphabet)], [*known.values(), *rest]
    )


def probing_chances(habits: Habits) -> NDArray[np.float64]:
    return np.array([habits.probing] + [habits.probing_again] * (_PROBING_TURNS - 1))
