"""The study's players: from the robot to the model of people, one change at a time."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from wordlesim._play.player import Player
from wordlesim._play.robot import Robot
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.players.people import PeopleFit, bundled_fit
from wordlesim._simulation.players.word_weights import KINDS, LEARNED_LIST, LIKELY_LIST, rows_in
from wordlesim._words.pool import WordPool

_EARLY = KINDS.index("early")
_LATER = KINDS.index("later")


def robot_to_human() -> dict[str, tuple[Player, str]]:
    """By name, each player and what sets it apart from the one before."""
    words = WordPool.named(LEARNED_LIST, weighted=True)
    few = words[(rows_in(LIKELY_LIST, words) >= 0) | (rows_in("answers", words) >= 0)]
    human = Human()
    fit = bundled_fit()

    def plain(vocabulary: WordPool, weights: PeopleFit) -> Human:
        """It opens as people do, and then only picks words that fit."""
        return Human(
            vocabulary,
            openers=human._model.favorites,
            probing=0,
            planning=0,
            slipping=0,
            _fit=weights,
        )

    indifferent = _with_weights(fit, np.zeros(len(words)))
    familiar = _with_weights(fit, fit.weights.learned[_LATER])
    return {
        "robot": (Robot("guesses"), "plays any of 12,972 words that fits"),
        "vocabulary": (Robot(list(few)), f"knows only {len(few):,} likely words"),
        "openers": (plain(few, indifferent), "opens as people do"),
        "familiar": (plain(few, familiar), "prefers familiar words"),
        "letters": (plain(few, fit), "seeks common letters in its second guess"),
        "rare-words": (plain(words, fit), "sometimes thinks of an unlikely word"),
        "probes": (Human(planning=0, slipping=0), "sometimes plays new letters that cannot win"),
        "planning": (Human(slipping=0), "sometimes plans a guess"),
        "human": (human, "sometimes overlooks a clue"),
        "human-hard": (Human(mode="hard"), "is one of those who choose hard mode"),
    }


def _with_weights(fit: PeopleFit, logs: NDArray[np.float64]) -> PeopleFit:
    """With one set of log weights for every guess after the opener."""
    learned = fit.weights.learned.copy()
    learned[[_EARLY, _LATER]] = logs
    return fit._replace(weights=fit.weights._replace(learned=learned))
