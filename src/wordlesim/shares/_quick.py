"""A quick account of how people play, for every answer at once. For a player on their own,

    P(row | row before, answer) = mass[row, answer] * favor[row before, row] / norm

where `mass` is the chance that a guess gives the row, whether or not that guess fits the earlier
rows. Both come from the model of people, by `_play`.
"""

from typing import NamedTuple

import numpy as np

from wordlesim._base.tasks import Runner, StopFlag, Workload, spans
from wordlesim._words.encoding import Letters
from wordlesim.shares import _play
from wordlesim.shares._people import SimulatedPeople
from wordlesim.shares._play import AGREED, STAGE_AFTER, STAGES
from wordlesim.shares._steps import CODES, START, Array, Steps
from wordlesim.shares._table import Grids
from wordlesim.shares._tally import tally

_ANY_ROW = 1e-6  # a lie may have any row, even one that no answer allows
_ANSWERS_A_TASK = 256
_SCORES_A_SECOND = 5e8
# The games that show how one row follows another: on so many answers, and so many on each.
_TYPICAL_ANSWERS = 1024
_GAMES_AN_ANSWER = 160


class QuickSteps(NamedTuple):
    """By grid and turn. Past a grid's end, the rows are -1."""

    usual: Array  # the step's chance for the average answer
    mass_rows: Array
    norm_rows: Array


class QuickAccount:
    """The tables hold ratios to the average answer, which stands for lies and for grids from other
    days. Their last rows are ones, for steps past a grid's end."""

    def __init__(
        self, people: SimulatedPeople, answers: Letters, prior: Array, runner: Runner
    ) -> None:
        mass = _mass(people, answers, runner)
        self.possible = mass[0, :, :-1] > 0  # by code and answer
        mass[:, :, -1] = mass[:, :, :-1] @ prior.astype(np.float32) + _ANY_ROW
        mass += _play.FLOOR
        levels = (np.arange(_TYPICAL_ANSWERS) + 0.5) / _TYPICAL_ANSWERS
        typical = np.cumsum(prior)[:-1].searchsorted(levels)
        favor = _play.favor_of(_steps_on(people, typical, runner), mass[:, :, typical])
        self._favor = np.stack([favor, _play.in_hard_mode(favor)])
        norms = np.empty((2, CODES + 1, len(answers) + 1), np.float32)
        for stage in np.unique(STAGE_AFTER):
            rows = stage == STAGE_AFTER
            norms[:, rows] = self._favor[:, rows] @ mass[stage]
        self._usual_mass = mass[:, :, -1].copy()
        self._usual_norms = norms[:, :, -1].copy()
        self._mass = _ratios(mass)
        self._norms = _ratios(norms)

    def steps(self, grids: Grids, has_agreed: bool) -> QuickSteps:
        """`has_agreed` says that the players share their opener."""
        codes, before, hard, *_ = grids
        stages = np.where((before == START) & has_agreed, AGREED, STAGE_AFTER[before])
        usual = self._usual_mass[stages, codes] * self._favor[hard, before, codes]
        return QuickSteps(
            usual=usual / self._usual_norms[hard, before] + _play.FLOOR,
            mass_rows=np.where(codes >= 0, stages * CODES + codes, -1),
            norm_rows=np.where(codes >= 0, hard * (CODES + 1) + before, -1),
        )

    def tables(self, answers: Array | None) -> tuple[Array, Array]:
        """Those that `mass_rows` and `norm_rows` index, for some answers or all. A step is
        mass / norm times as likely on an answer as on the average one."""
        if answers is None:
            return self._mass, self._norms
        return self._mass.take(answers, axis=1), self._norms.take(answers, axis=1)


def _mass(people: SimulatedPeople, answers: Letters, runner: Runner) -> Array:
    """By stage, code and answer, with room for the average answer."""
    mass = np.empty((len(STAGES), CODES, len(answers) + 1), np.float32)

    def fill(span: range, stop: StopFlag) -> None:
        some = slice(span.start, span.stop)
        found = tally(answers[some], people.guess_table, people.guess_chances)
        mass[:, :, some] = found[:, :CODES].T

    tasks = list(spans(len(answers), _ANSWERS_A_TASK))
    seconds = len(answers) * len(people.guess_chances) / _SCORES_A_SECOND
    with runner.results(fill, tasks, Workload(seconds, len(tasks))) as results:
        for _ in results:
            pass
    return mass


def _steps_on(people: SimulatedPeople, answers: Array, runner: Runner) -> Steps:
    def play(span: range, stop: StopFlag) -> Steps:
        steps = people.steps(answers[span.start : span.stop], _GAMES_AN_ANSWER, stop)
        return steps._replace(answer=steps.answer + span.start)

    tasks = list(spans(len(answers), 64))
    with runner.results(play, tasks, Workload(0.2, len(tasks)), ordered=True) as results:
        pieces = [steps for _, steps in results]
    return Steps(*map(np.concatenate, zip(*pieces, strict=True)))


def _ratios(table: Array) -> Array:
    flat = table.reshape(-1, table.shape[-1])
    ratios = np.ones((len(flat) + 1, flat.shape[1] - 1), np.float32)
    np.divide(flat[:, :-1], flat[:, -1:], out=ratios[:-1])
    return ratios
