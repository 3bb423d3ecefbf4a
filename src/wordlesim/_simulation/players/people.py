"""The bundled fit of the model of people, which tools/fit_human.py writes."""

import json
import os
from functools import cache
from typing import NamedTuple

import numpy as np

from wordlesim._simulation.players.habits import Habits
from wordlesim._simulation.players.word_weights import KINDS, TRAITS, WordWeights

HABITS_FILE = os.path.join(os.path.dirname(__file__), "data", "people.json")
WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "data", "word-weights.csv")


class PeopleFit(NamedTuple):
    """All the numbers of the model."""

    habits: Habits
    weights: WordWeights
    # Only so many of the heaviest words serve as openers, probes and early guesses. The rest have
    # little weight, and would slow the games down.
    shortlist: int = 4096


@cache
def bundled_fit() -> PeopleFit:
    with open(HABITS_FILE, encoding="utf-8") as file:
        document = json.load(file)
    columns = range(1, 1 + len(KINDS))
    learned = np.loadtxt(WEIGHTS_FILE, delimiter=",", skiprows=1, usecols=columns).T
    coefficients = np.array([[document[kind][name] for name in TRAITS] for kind in KINDS])
    return PeopleFit(Habits(**document["habits"]), WordWeights(learned, coefficients))
