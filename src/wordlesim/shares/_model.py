"""The likelihood of grids under each answer.

    P(row | row before, answer) = mass[row, answer] * favor[row before, row] / norm

`mass` is the chance that a guess gives the row, and `favor` is from `_play`.
"""

from collections.abc import Sequence

import numpy as np

from wordlesim._base.tasks import spans
from wordlesim._core import WordTable
from wordlesim._solver.game import Game
from wordlesim._words import encoding
from wordlesim.shares import _play
from wordlesim.shares._play import CODES, STAGE_AFTER, STAGES, START, Array, Coefficients
from wordlesim.shares._tally import tally
from wordlesim.shares._text import MOST_ROWS, Share

_LIES = 0.05  # the chance that a grid has nothing to do with the day's answer
_ANY_ROW = 1e-6  # such a grid may have any row, even one that no answer allows
_TRUST = 0.85  # the power to which the evidence is raised, as the model is not the truth
_MISFIT = -3.0  # the log of a likelihood ratio
_FIRST_LOOK, _FINALISTS = 200, 256
_CELLS_AT_ONCE = 1 << 16


class Model:
    """The tables for one pair of lists. They have a column for each answer, and one more for the
    average answer, which stands for lies and for grids from other days."""

    def __init__(self, game: Game, prior: Array, coefficients: Coefficients) -> None:
        guesses, answers = game.guesses, game.answers
        weights = _play.guess_weights(_play.word_features(guesses), coefficients)
        weights = np.column_stack([weights, np.ones(len(guesses))]).astype(np.float32)
        letters = encoding.recode(answers.array, answers.alphabet, guesses.alphabet)
        table = WordTable(guesses.array, 0)
        sums = np.empty((len(STAGES) + 1, CODES, len(answers) + 1), np.float32)
        for span in spans(len(answers), 128):
            found = tally(letters[span.start : span.stop], table, weights)
            sums[:, :, span.start : span.stop] = found[:, :CODES].T
        self.prior, self.possible = prior / prior.sum(), sums[-1, :, :-1] > 0
        mass = sums[:-1]
        mass[:, :, -1] = mass[:, :, :-1] @ self.prior.astype(np.float32) + _ANY_ROW
        mass += _play.FLOOR
        norms = np.empty((2, CODES + 1, len(answers) + 1), np.float32)
        for hard in (0, 1):
            favor = _play.transitions(coefficients, bool(hard)).astype(np.float32)
            for stage in range(len(STAGES)):
                norms[hard, stage == STAGE_AFTER] = favor[stage == STAGE_AFTER] @ mass[stage]
        # As logs of ratios to the average answer, in which `favor` itself cancels. The last row
        # of each table is zeros, for the steps past a grid's end.
        self._mass, self._norms = _log_ratios(mass), _log_ratios(norms)

    def posterior(self, shares: Sequence[Share], allowed: Array | None = None) -> Array:
        """The probability of each answer, or of each of the `allowed` ones."""
        steps, columns = _steps(shares), np.flatnonzero(self.prior > 0)
        if allowed is not None:
            columns = columns[allowed[columns]]
        with np.errstate(divide="ignore"):
            log_prior = np.log(self.prior)
        if len(shares) > 2 * _FIRST_LOOK and len(columns) > _FINALISTS:
            # Many shares leave all but a few answers hopeless, and a sample tells which.
            sample = steps[:, spread(len(shares), _FIRST_LOOK)]
            rough = (self._evidence(sample, None) + log_prior)[columns]
            columns = columns[np.argsort(-rough, kind="stable")[:_FINALISTS]]
            evidence = self._evidence(steps, columns)
        else:
            evidence = self._evidence(steps, None)[columns]
        logs = evidence + log_prior[columns]
        probabilities = np.zeros(len(self.prior))
        probabilities[columns] = np.exp(logs - logs.max(initial=-np.inf))
        return probabilities / (probabilities.sum() or 1)

    def misfits(self, shares: Sequence[Share], answer: int) -> Array:
        """Which grids are impossible for an answer, or far likelier for the average one."""
        (mass_rows, norm_rows), codes = _steps(shares), codes_of(shares)
        logs = (self._mass[mass_rows, answer] - self._norms[norm_rows, answer]).sum(axis=1)
        found: Array = (logs < _MISFIT) | ((codes >= 0) & ~self.possible[codes, answer]).any(axis=1)
        return found

    def rival(self, shares: Sequence[Share], answer: int) -> tuple[int, float]:
        """The word that best explains some shares as the answer of half of them, and how much
        likelier that makes them than `answer` alone does, as a log."""
        mass_rows, norm_rows = _steps(shares)
        gains = np.zeros(len(self.prior))
        for masses, norms in zip(mass_rows, norm_rows, strict=True):
            logs = self._mass[masses].sum(axis=0) - self._norms[norms].sum(axis=0)
            ratios = np.exp(logs.clip(-40, 40)) + _LIES
            gains += np.log((1 + ratios / ratios[answer]) / 2)
        gains += np.log((self.prior / self.prior.max()).clip(1e-300))
        return int(gains.argmax()), float(gains.max())

    def _evidence(self, steps: Array, columns: Array | None) -> Array:
        mass, norms = self._mass, self._norms
        if columns is not None:
            mass, norms = mass[:, columns].copy(), norms[:, columns].copy()
        total = np.zeros(mass.shape[1])
        for span in spans(steps.shape[1], _CELLS_AT_ONCE // mass.shape[1]):
            logs = np.zeros((len(span), mass.shape[1]), np.float32)
            for mass_rows, norm_rows in steps[:, span.start : span.stop].transpose(2, 0, 1):
                if mass_rows.max() >= 0:
                    logs += mass[mass_rows]
                    logs -= norms[norm_rows]
            total += np.log(np.exp(logs.clip(-40, 40)) + _LIES / (1 - _LIES)).sum(axis=0)
        return _TRUST * total


def _log_ratios(table: Array) -> Array:
    flat = table.reshape(-1, table.shape[-1])
    logs = np.zeros((len(flat) + 1, flat.shape[1] - 1), np.float32)
    np.log(np.divide(flat[:, :-1], flat[:, -1:], out=logs[:-1]), out=logs[:-1])
    return logs


def spread(size: int, count: int) -> Array:
    """A fixed sample of places. An even stride could fall in step with the order of an export."""
    return np.sort(np.random.default_rng(0).choice(size, min(size, count), replace=False))


def codes_of(shares: Sequence[Share]) -> Array:
    """A row of codes for each share, padded with -1."""
    sizes = np.array([len(share.rows) for share in shares], np.intp)
    codes = np.full((len(shares), sizes.max(initial=MOST_ROWS)), -1)
    codes[np.arange(codes.shape[1]) < sizes[:, None]] = [
        row.code for share in shares for row in share.rows
    ]
    return codes


def _steps(shares: Sequence[Share]) -> Array:
    """For each share and turn, its row of the mass table and of the norms table."""
    codes, hard = codes_of(shares), np.array([share.hard for share in shares], bool)[:, None]
    before = np.column_stack([np.full(len(codes), START), codes[:, :-1]])
    rows = np.stack([STAGE_AFTER[before] * CODES + codes, hard * (CODES + 1) + before])
    return np.where(codes < 0, -1, rows)
