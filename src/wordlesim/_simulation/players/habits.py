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
_SKILL_LEVELS = 16
_VOWELS = "aeiouy"
TRAITS = 11


class Habits(NamedTuple):
    """The first TRAITS multiply a word's traits to give its log weight as a candidate."""

    frequency: float
    likely: float
    repeats: float
    letters: float
    places: float
    pairs: float
    rarest_letter: float
    rarest_pair: float
    doubles: float
    consonants_first: float
    vowel_last: float
    early_likely: float  # these three take the place of their namesakes in the second guess
    early_repeats: float
    early_letters: float
    planning: float  # the chance to plan a guess, at a skill of 1
    slipping: float  # the chance that a later guess heeds only the last row, at a skill of 0
    probing: float  # the chance that the second guess is a probe
    probing_again: float  # the chance that a probe follows a probe


@cache
def people() -> dict[str, Any]:
    with open(PEOPLE, encoding="utf-8") as file:
        document: dict[str, Any] = json.load(file)
    return document


def traits(words: WordPool, likely: NDArray[np.float64] | None) -> NDArray[np.float64]:
    """A row for each trait, and a column for each word."""
    letters = words.array
    weights = effective_weights(words)
    if weights is None:
        weights = np.ones(len(words))
    # A word of no weight is known, but is half as frequent as the rarest of the others.
    frequency = np.log(np.maximum(weights, max(weights[weights > 0].min() / 2, 5e-324)))
    repeats = (np.diff(np.sort(letters, axis=1), axis=1) == 0).sum(axis=1)
    places = letters + 256 * np.arange(letters.shape[1])
    pairs = places[:, :-1] * 256 + letters[:, 1:]
    liked = np.ones(len(words)) if likely is None else likely
    neighbors = letters[:, :-1].astype(int) * 256 + letters[:, 1:]
    logs = [_log_counts(pieces, liked > 0) for pieces in (letters, places, pairs, neighbors)]
    means = [found.sum(axis=1) / max(1, found.shape[1]) for found in logs[:3]]
    rarest = [found.min(axis=1, initial=found.max(initial=0)) for found in (logs[0], logs[3])]
    doubles = (letters[:, :-1] == letters[:, 1:]).any(axis=1)
    is_vowel = np.array([symbol in _VOWELS for symbol in words.alphabet])[letters]
    is_usual_end = np.array([symbol in "ey" for symbol in words.alphabet])[letters[:, -1]]
    ends = ~is_vowel[:, :2].any(axis=1), is_vowel[:, -1] & ~is_usual_end
    return np.stack([frequency, liked, repeats, *means, *rarest, doubles, *ends])


def _log_counts(pieces: NDArray[np.integer], liked: NDArray[np.bool_]) -> Any:
    """For each piece of each word, the log of how often it occurs in likely words."""
    logs = np.log1p(np.bincount(pieces[liked].ravel(), minlength=int(pieces.max(initial=0)) + 1))
    return logs[pieces]


def appeal(habits: Habits, traits: NDArray[np.float64]) -> Weights:
    # Rounded, so that the last bits of a CPU's logarithms do not change what a seed gives.
    logs = (np.array(habits[:TRAITS])[:, None] * traits).sum(axis=0)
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


def skill_levels(mean: float) -> NDArray[np.float64]:
    """Equally common skills with about that mean, most of them near 0 or 1."""
    return np.clip(np.linspace(-1, 1, _SKILL_LEVELS) + 2 * mean - 0.5, 0, 1)
