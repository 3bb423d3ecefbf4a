"""The parts of the quick account of play, each worked out from the model of people."""

import numpy as np

from wordlesim._rules.codes import colors
from wordlesim._rules.scores import LetterScore
from wordlesim._simulation.players.word_weights import KINDS
from wordlesim.shares._grids import WIDTH
from wordlesim.shares._steps import CODES, START, Array, Steps

# The kinds of guess, each with its own weights. The last is an opener that a group has agreed on.
STAGES = ("opener", "searching", "closing", "agreed")
AGREED = STAGES.index("agreed")
_RANDOM_GUESSES = 0.02  # the fraction of guesses that are any listed word at all
FLOOR = 5e-8  # the fraction of guesses given to each score, for words that the list lacks
_UNGUIDED = 0.02  # the fraction of guesses that ignore the row before
_UNGUIDED_STEPS = 5  # such steps that are added to those seen after each row
_SCALING_PASSES = 12

_COLORS = colors(np.arange(CODES), WIDTH)
_HITS = (_COLORS > 0).sum(axis=1)
# After a row with two hits or more, people stop trying new letters and start trying answers.
STAGE_AFTER = np.append(np.where(_HITS < 2, 1, 2), 0)
_GREENS = np.equal(_COLORS, LetterScore.GREEN.value)
# By the row before and the row itself. Hard mode forbids losing a green or a letter.
BREAKS_HARD_MODE = (_GREENS[:, None] & ~_GREENS).any(axis=2) | (_HITS[:, None] > _HITS)


def guess_chances(log_weights: Array) -> Array:
    """By word and stage, the chance that a guess is that word, before the rows have their say.

    `log_weights` are the model's own. A group's opener may be any word that is fit to start with.
    """
    weights = np.exp(log_weights - log_weights.max(axis=1, keepdims=True))
    # A later guess is chosen among few candidates, so a light word is played far more often than
    # its share of all the weight suggests.
    weights[KINDS.index("later")] **= 0.5
    shares = dict(zip(KINDS, weights / weights.sum(axis=1, keepdims=True), strict=True))
    agreed = (shares["opener"] + shares["probe"] + shares["early"]) / 3
    by_stage = np.column_stack([shares["opener"], shares["early"], shares["later"], agreed])
    chances = (1 - _RANDOM_GUESSES) * by_stage + _RANDOM_GUESSES / len(by_stage)
    return np.ascontiguousarray(chances, np.float32)


def favor_of(steps: Steps, mass: Array) -> Array:
    """By the row before (or START) and the row itself, how far people favor that step.

    `steps` are from simulated games, and `mass` is by stage, code and their answer. Iterative
    scaling makes each step as common in the quick account as it is in those games.
    """
    answers = mass.shape[2]
    seen = _table(steps.before, steps.code, CODES)
    reached = _table(steps.before, steps.answer, answers) + 1 / answers
    favor = np.ones((CODES + 1, CODES), np.float32)
    for stage in np.unique(STAGE_AFTER[:CODES]):
        rows = stage == STAGE_AFTER
        totals = reached[rows].sum(axis=1, keepdims=True)
        unguided = reached[rows] @ mass[stage].T / totals
        wanted = seen[rows] + (_UNGUIDED * totals + _UNGUIDED_STEPS) * unguided
        scaled = favor[rows]
        for _ in range(_SCALING_PASSES):
            expected = scaled * ((reached[rows] / (scaled @ mass[stage])) @ mass[stage].T)
            scaled *= wanted / expected
            scaled /= scaled.max(axis=1, keepdims=True)
        favor[rows] = scaled
    return favor


def in_hard_mode(favor: Array) -> Array:
    return np.vstack([np.where(BREAKS_HARD_MODE, 0, favor[:START]), favor[START:]])


def _table(before: Array, column: Array, columns: int) -> Array:
    counts = np.bincount(before * columns + column, minlength=(CODES + 1) * columns)
    return counts.reshape(CODES + 1, columns).astype(np.float32)
