"""The likelihood of grids under each answer. For a player on their own,

    P(row | row before, answer) = mass[row, answer] * favor[row before, row] / norm

where `mass` is the chance that a guess gives the row, and `favor` is from `_play`. But people who
have had the same rows tend to make the same guess. If N others got there, and n went on to the row,

    P(row | those rows, answer) = (n + a * P(row | row before, answer)) / (N + a)

as in Pólya's urn. Each kind of crowd has its own *independence* a, and the grids tell which it is.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordlesim._base.tasks import spans
from wordlesim._core import WordTable
from wordlesim._solver.game import Game
from wordlesim._words import encoding
from wordlesim.shares import _play
from wordlesim.shares._grids import MOST_ROWS, Share
from wordlesim.shares._play import AGREED, CODES, STAGE_AFTER, STAGES, START, Array, Coefficients
from wordlesim.shares._tally import tally

CROWDS = ("strangers", "group")
LIES = 0.05  # the chance that a grid has nothing to do with the day's answer
_ANY_ROW = 1e-6  # such a grid may have any row, even one that no answer allows
_FIRST_LOOK, _FINALISTS = 200, 256
_CELLS_AT_ONCE, _GREATEST_RATIO = 1 << 16, 1e17


class Grids(NamedTuple):
    """By share and turn, with equal beginnings together. Past a grid's end, its code is -1."""

    codes: Array
    before: Array
    hard: Array
    reached: Array  # the earlier shares with the same rows before this one
    matched: Array  # those of them with this row too

    @classmethod
    def of(cls, shares: Sequence[Share]) -> "Grids":
        codes, hard = codes_of(shares), np.array([share.hard for share in shares], np.intp)
        order = np.lexsort([hard, *codes.T[::-1]])
        codes, places = codes[order], np.arange(len(codes))[:, None]
        is_new = np.logical_or.accumulate(np.diff(codes, axis=0, prepend=-2) != 0, axis=1)
        matched = places - np.maximum.accumulate(places * is_new, axis=0)
        before = np.column_stack([np.full(len(codes), START), codes[:, :-1]])
        return cls(codes, before, hard[order, None], np.hstack([places, matched[:, :-1]]), matched)


class Model:
    """The tables for one pair of lists. They hold ratios to the average answer, which stands for
    lies and for grids from other days. Their last rows are ones, for steps past a grid's end."""

    def __init__(self, game: Game, prior: Array, coefficients: Coefficients) -> None:
        guesses, answers = game.guesses, game.answers
        weights = _play.guess_weights(_play.word_features(guesses), coefficients).astype(np.float32)
        letters = encoding.recode(answers.array, answers.alphabet, guesses.alphabet)
        table = WordTable(guesses.array, 0)
        mass = np.empty((len(STAGES), CODES, len(answers) + 1), np.float32)
        for span in spans(len(answers), 128):
            found = tally(letters[span.start : span.stop], table, weights)
            mass[:, :, span.start : span.stop] = found[:, :CODES].T
        self.prior, self.possible = prior / prior.sum(), mass[0, :, :-1] > 0
        mass[:, :, -1] = mass[:, :, :-1] @ self.prior.astype(np.float32) + _ANY_ROW
        mass += _play.FLOOR
        self._favor = np.stack([_play.transitions(coefficients, hard) for hard in (False, True)])
        norms = np.empty((2, CODES + 1, len(answers) + 1), np.float32)
        for stage in np.unique(STAGE_AFTER):
            rows = stage == STAGE_AFTER
            norms[:, rows] = self._favor[:, rows].astype(np.float32) @ mass[stage]
        self._usual_mass, self._usual_norms = mass[:, :, -1].copy(), norms[:, :, -1].copy()
        self._mass, self._norms = _ratios(mass), _ratios(norms)
        self.coefficients = coefficients

    def posterior(self, shares: Sequence[Share], allowed: Array | None = None) -> tuple[Array, str]:
        """The probability of each answer, or of each `allowed` one; and the likeliest crowd."""
        columns = np.flatnonzero((self.prior > 0) & (True if allowed is None else allowed))
        if len(shares) > 2 * _FIRST_LOOK and len(columns) > _FINALISTS:
            # Many shares leave all but a few answers and one crowd hopeless, as a sample tells.
            sample = [shares[place] for place in spread(len(shares), _FIRST_LOOK)]
            rough, crowd = self._logs(sample, CROWDS, None)
            columns = columns[np.argsort(-rough[columns], kind="stable")[:_FINALISTS]]
            logs, _ = self._logs(shares, [crowd], columns)
        else:
            logs, crowd = self._logs(shares, CROWDS, None)
            logs = logs[columns]
        probabilities = np.zeros(len(self.prior))
        probabilities[columns] = np.exp(logs - logs.max(initial=-np.inf))
        return probabilities / (probabilities.sum() or 1), crowd

    def _logs(
        self, shares: Sequence[Share], crowds: Sequence[str], columns: Array | None
    ) -> tuple[Array, str]:
        grids = Grids.of(shares)
        evidence = np.array([self.evidence(grids, crowd, columns) for crowd in crowds])
        with np.errstate(divide="ignore"):
            log_prior = np.log(self.prior if columns is None else self.prior[columns])
        logs = log_prior + tempered(evidence, len(shares), self.coefficients["trust"])
        return logs, crowds[int((evidence + log_prior).max(axis=1).argmax())]

    def evidence(self, grids: Grids, crowd: str, columns: Array | None) -> Array:
        """The log likelihood of the grids, for each answer or for some."""
        total, ratios = self.grid_ratios(grids, crowd, columns)
        for some in ratios:
            total = total + np.log(some * (1 - LIES) + LIES).sum(axis=0)
        found: Array = total + np.zeros(len(self.prior if columns is None else columns))
        return found

    def grid_ratios(
        self, grids: Grids, crowd: str, columns: Array | None
    ) -> tuple[Array, Iterator[Array]]:
        """The grids' log likelihood for the average answer; and piece by piece, how much likelier
        each grid is for each answer, given the grids before it."""
        codes, before, hard, reached, matched = grids
        is_first, is_step, habits = before == START, codes >= 0, self.coefficients[crowd]
        stages = np.where(is_first & (crowd == "group"), AGREED, STAGE_AFTER[before])
        usual = self._usual_mass[stages, codes] * self._favor[hard, before, codes]
        independence = np.where(is_first, habits["opener"], habits["later"])
        fresh = independence * (usual / self._usual_norms[hard, before] + _play.FLOOR)
        chances = (matched + fresh) / (reached + independence)
        # So much of a step's chance comes from a guess of the player's own.
        own = np.where(is_step, fresh / (matched + fresh), 1).astype(np.float32)
        mass_rows = np.where(is_step, stages * CODES + codes, -1)
        norm_rows = np.where(is_step, hard * (CODES + 1) + before, -1)
        steps = mass_rows, norm_rows, own
        return np.log(chances[is_step]).sum(), self._multiply(*steps, columns)

    def _multiply(
        self, mass_rows: Array, norm_rows: Array, own: Array, columns: Array | None
    ) -> Iterator[Array]:
        mass, norms = self._mass, self._norms
        if columns is not None:
            mass, norms = mass.take(columns, axis=1), norms.take(columns, axis=1)
        for span in spans(len(own), _CELLS_AT_ONCE // max(1, mass.shape[1])):
            some = slice(span.start, span.stop)
            ratios = np.ones((len(span), mass.shape[1]), np.float32)
            for turn in range(np.count_nonzero(mass_rows[some].max(axis=0) >= 0)):
                step, share = mass[mass_rows[some, turn]], own[some, turn, None]
                step /= norms[norm_rows[some, turn]]
                if share.min() < 1:
                    step *= share
                    step += 1 - share
                with np.errstate(over="ignore"):
                    ratios *= step
            yield np.minimum(ratios, _GREATEST_RATIO, out=ratios)


def tempered(evidence: Array, shares: int | Array, trust: Mapping[str, float]) -> Array:
    """Over the crowds, which are equally likely. The evidence is raised to a power below 1, as the
    model is not the truth, and its faults for one answer are the same in every grid."""
    power = trust["one share"] * np.maximum(shares, 1) ** -trust["decline"]
    logs: Array = np.logaddexp.reduce(power * evidence, axis=0)
    return logs


def _ratios(table: Array) -> Array:
    flat = table.reshape(-1, table.shape[-1])
    ratios = np.ones((len(flat) + 1, flat.shape[1] - 1), np.float32)
    np.divide(flat[:, :-1], flat[:, -1:], out=ratios[:-1])
    return ratios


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
