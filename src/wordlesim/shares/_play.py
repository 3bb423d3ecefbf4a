"""How people play: which words they guess, and how one row follows another.

Both are log-linear in a few named features. tools/fit_shares.py fits the coefficients.
"""

import os
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._words import bundled, encoding
from wordlesim._words.pool import WordPool
from wordlesim.shares._grids import WIDTH

Array: TypeAlias = NDArray[Any]
Coefficients: TypeAlias = Mapping[str, Mapping[str, float]]

CODES = 3**WIDTH
START = CODES  # stands for the row before the first
STAGES = ("opener", "searching", "closing", "agreed")  # the last is an opener that a group shares
AGREED = STAGES.index("agreed")
RANDOM_GUESSES = 0.02  # the fraction of guesses that are any listed word at all
FLOOR = 5e-8  # the fraction of guesses given to each score, for words that the list lacks
COEFFICIENTS_FILE = os.path.join(os.path.dirname(__file__), "data", "play.json")

# Openers that are widely recommended or talked about. Model-labelled: a language model chose them.
_WELL_KNOWN_OPENERS = (
    "about adieu alien alone arise arose audio beast crane crate dream earth great heart house "
    "irate later learn least media mouse ocean ouija raise rates ratio roast roate salet share "
    "slate soare stare steak steam store tares teams tears trace train weary"
)

_COLORS = np.arange(CODES)[:, None] // 3 ** np.arange(WIDTH) % 3
_GREENS, _YELLOWS = _COLORS == 2, _COLORS == 1
_HITS = (_COLORS > 0).sum(axis=1)
# After a row with two hits or more, people stop trying new letters and start trying answers.
STAGE_AFTER = np.append(np.where(_HITS < 2, 1, 2), 0)


@cache
def fitted() -> Coefficients:
    with deferred_interrupt():
        import json

    with open(COEFFICIENTS_FILE) as file:
        coefficients: Coefficients = json.load(file)
    return coefficients


def word_features(guesses: WordPool) -> dict[str, Array]:
    letters = guesses.array
    english = encoding.recode(letters, guesses.alphabet, bundled.ALPHABET)
    rows = encoding.find_rows(bundled.letters("nyt-guesses"), english)
    counts = np.where(rows < 0, 1, bundled.weights("nyt-guesses")[rows])
    holds = np.zeros((len(letters), len(guesses.alphabet)), bool)
    np.put_along_axis(holds, letters.astype(np.intp), True, axis=1)
    vowels = np.array([symbol in "aeiou" for symbol in guesses.alphabet])
    openers = encoding.encode(_WELL_KNOWN_OPENERS.split(), bundled.ALPHABET, WIDTH)
    frequency = np.log10(counts) - 4
    return {
        "frequency": frequency,
        "high frequency": np.maximum(frequency, 0),
        "likely answer": encoding.find_rows(bundled.letters("nyt-likely"), english) >= 0,
        "well-known opener": encoding.find_rows(openers, english) >= 0,
        "letter coverage": (holds * holds.mean(axis=0)).sum(axis=1),
        "repeats": WIDTH - holds.sum(axis=1),
        "vowels": (holds & vowels).sum(axis=1),
    }


@cache
def row_features() -> dict[str, Array]:
    """By the row before and the row itself."""

    def count(before: Array, now: Array) -> Array:
        both: Array = (before[:, None] & now).sum(axis=2)
        return both

    lost_greens, gained_hits = count(_GREENS, ~_GREENS), _HITS - _HITS[:, None]
    gained_greens, won = count(~_GREENS, _GREENS), _GREENS.all(axis=1)
    return {
        "lost greens": lost_greens,
        "any lost green": lost_greens > 0,
        "lost hits": np.maximum(-gained_hits, 0),
        "any lost hit": gained_hits < 0,
        "gained hits": np.maximum(gained_hits, 0),
        "gained greens": gained_greens,
        "kept greens": count(_GREENS, _GREENS),
        "yellows in the same place": count(_YELLOWS, _YELLOWS),
        "greens where yellows were": count(_YELLOWS, _GREENS),
        "greens, by yellows before": gained_greens * _YELLOWS.sum(axis=1)[:, None],
        "greens, by hits before": gained_greens * _HITS[:, None],
        "same row": np.eye(CODES, dtype=bool),
        "fresh letters": np.broadcast_to(_HITS <= 1, (CODES, CODES)),
        "win": np.broadcast_to(won, (CODES, CODES)),
        "win, by hits before": won * _HITS[:, None],
    }


def guess_weights(features: Mapping[str, Array], coefficients: Coefficients) -> Array:
    """By word and stage, the chance that a guess is that word, before the rows have their say."""
    weights = np.stack([_weigh(features, coefficients[stage]) for stage in STAGES], axis=1)
    chosen = (1 - RANDOM_GUESSES) * weights / weights.sum(axis=0)
    chances: Array = chosen + RANDOM_GUESSES / len(weights)
    return chances


def transitions(coefficients: Coefficients, hard: bool) -> Array:
    """By the row before (or START) and the row itself, how far people favor that step."""
    features = row_features()
    favor = _weigh(features, coefficients["rows"])
    if hard:  # the game forbids losing a green or a letter
        favor = np.where(features["any lost green"] | features["any lost hit"], 0, favor)
    return np.vstack([favor / favor.max(axis=1, keepdims=True), np.ones(CODES)])


def _weigh(features: Mapping[str, Array], coefficients: Mapping[str, float]) -> Array:
    weights: Array = np.exp(sum(coefficients[name] * values for name, values in features.items()))
    return weights
