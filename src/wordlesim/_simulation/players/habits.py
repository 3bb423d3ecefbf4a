"""The fitted habits of people, and the chances that they give in each position.

tools/fit_human.py writes data/people.json. docs/guides/people.md has the rules of play, and
docs/methods/people-model.md says how the numbers are fitted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.precision import rounded
from wordlesim._simulation.players._imagination import MOST_IMAGINED

_SKILL_LEVELS = 16
_FITTED_LENGTH = 5
_ROWS = 6
_LARGEST_SIZE = 255  # of the candidates; more make a slip no rarer
_CERTAIN_ODDS = 1e30


class Habits(NamedTuple):
    """A name that starts with `probe` or `slip` is a term in the log odds of doing that."""

    probe: float  # in the second row, at a skill of 0, after two hits
    probe_again: float  # after a probe, and two hits
    probe_hits: float  # for each further hit in the last row
    slip: float  # in the fourth row, at a skill of 0, with two greens and four candidates
    slip_row: float  # for each later row
    slip_greens: float  # for each further green in the last row
    slip_first_green: float  # if its first letter is green
    slip_size: float  # times the log of the number of candidates
    slip_weight: float  # times the log weight of the candidate that would have come to mind
    slip_pairs: float  # times that word's trait `pairs`
    slip_vowel_first: float  # if that word starts with a vowel
    fewest_imagined: int  # candidates that come to mind in planning, at a skill of 0
    most_imagined: int  # and at a skill of 1
    likely_bonus: float  # at a skill of 1, in letters that split those candidates in half
    normal_skill: float  # the mean skill of the people who play each mode
    hard_skill: float


class Chances(NamedTuple):
    """Tables for the compiled loop. Each game draws one of some equally common levels of skill."""

    probing: NDArray[np.float64]  # by level, and by the hits of the first row
    probing_again: NDArray[np.float64]  # by the hits of the last row
    planning: NDArray[np.float64]  # these four are by level
    imagined: NDArray[np.float64]
    likely_bonus: NDArray[np.float64]
    slip_odds: NDArray[np.float64]
    slip_by_turn: NDArray[np.float64]  # these three are factors of those odds
    slip_by_greens: NDArray[np.float64]  # by whether the first letter is green, and by the greens
    slip_by_size: NDArray[np.float64]


class Settings(NamedTuple):
    """What a user may set. A chance that is given holds in every position, whatever the skill."""

    skill: float | None
    probing: float | None
    planning: float | None
    slipping: float | None


def chances_of(habits: Habits, settings: Settings, mode: str, length: int) -> Chances:
    if settings.skill is None:
        skills = skill_levels(habits.hard_skill if mode == "hard" else habits.normal_skill)
    else:
        skills = np.array([settings.skill])
    # A word of another length counts its colors as shares of five.
    colored = np.arange(length + 1) * _FITTED_LENGTH / length - 2
    probe_odds = np.outer(1 - skills, np.exp(habits.probe + habits.probe_hits * colored))
    if settings.probing is not None:
        probing = np.full(probe_odds.shape, settings.probing)
    else:
        probing = _chance(probe_odds) * (mode == "normal")
    imagined = habits.fewest_imagined + (habits.most_imagined - habits.fewest_imagined) * skills**3
    tables = Chances(
        probing=probing,
        probing_again=_chance(np.exp(habits.probe_again + habits.probe_hits * colored)),
        planning=skills if settings.planning is None else np.full(len(skills), settings.planning),
        imagined=np.round(imagined).clip(1, MOST_IMAGINED),
        likely_bonus=habits.likely_bonus * skills**3,
        **_slip_tables(habits, settings.slipping, skills, colored),
    )
    return Chances(*map(rounded, tables))


def _slip_tables(
    habits: Habits, given: float | None, skills: NDArray[np.float64], colored: NDArray[np.float64]
) -> dict[str, NDArray[np.float64]]:
    sizes = np.arange(_LARGEST_SIZE + 1).clip(min=1)
    logs = {
        "slip_by_turn": habits.slip_row * (np.arange(_ROWS) - 3),
        "slip_by_greens": np.add.outer([0, habits.slip_first_green], habits.slip_greens * colored),
        "slip_by_size": habits.slip_size * np.log(sizes / 4),
    }
    if given is None:
        tables = {name: np.exp(terms) for name, terms in logs.items()}
        return tables | {"slip_odds": np.exp(habits.slip) * (1 - skills) ** 2}
    odds = given / (1 - given) if given < 1 else _CERTAIN_ODDS
    tables = {name: np.ones_like(terms) for name, terms in logs.items()}
    return tables | {"slip_odds": np.full(len(skills), odds)}


def skill_levels(mean: float) -> NDArray[np.float64]:
    """Equally common skills with about that mean: a power of a uniform number from 0 to 1."""
    return ((np.arange(_SKILL_LEVELS) + 0.5) / _SKILL_LEVELS) ** (1 / mean - 1)


def _chance(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return odds / (1 + odds)
