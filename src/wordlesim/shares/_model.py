"""The probability of each answer, given some grids.

The quick account ranks all answers. The model of people then plays the leaders, and the steps
that it took replace the quick account's chances as far as there are enough of them.

People who have had the same rows tend to make the same guess. If N others got there, and n went on
to the row,

    P(row | those rows, answer) = (n + a * P(row | own rows, answer)) / (N + a)

as in Pólya's urn. Each kind of crowd has its own *independence* a, and the grids tell which it is.
"""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from wordlesim._base.tasks import Meter, Runner, spans
from wordlesim._solver.game import Game
from wordlesim.shares._grids import Share
from wordlesim.shares._people import SimulatedPeople, Trial
from wordlesim.shares._play import AGREED
from wordlesim.shares._quick import QuickAccount, QuickSteps
from wordlesim.shares._steps import START, Array, ranges_of
from wordlesim.shares._table import Grids, spread

Coefficients: TypeAlias = Mapping[str, Mapping[str, float]]  # by crowd

CROWDS = ("strangers", "group")
LIES = 0.05  # the chance that a grid has nothing to do with the day's answer
COEFFICIENTS_FILE = os.path.join(os.path.dirname(__file__), "data", "play.json")

_FIRST_LOOK = 200  # shares
_LEADERS = 256  # words, each of which is played from any opener
_GAMES_A_LEADER = 2000
_FINALISTS = 32  # of those, each is played again from the first rows of the grids
_GAMES_A_FINALIST = 8192
_MOST_FIRST_ROWS = 8  # with more, the games from each would be too few to matter
MOST_GAMES = _LEADERS * _GAMES_A_LEADER + _FINALISTS * _GAMES_A_FINALIST
_HOPELESS = 1e-4  # the least likely words are not played, as far as they add up to this
_SMOOTHING = 80  # games' worth of weight that a coarser estimate of a step has beside a finer one
_QUICK_SHARE = 0.15  # of a step's chance, for guesses that the model would never make
_CELLS_AT_ONCE = 1 << 16
_GREATEST_RATIO = 1e17


@cache
def fitted() -> Coefficients:
    """tools/fit_shares.py writes them."""
    with open(COEFFICIENTS_FILE, encoding="utf-8") as file:
        coefficients: Coefficients = json.load(file)
    return coefficients


class Look(NamedTuple):
    """Some answers that are weighed against each other, with what simulated games say of them."""

    answers: Array | None  # or all
    # By context (from coarse to fine), by taken or reached, and by grid, turn and answer.
    counts: Array | None = None


class Evidence(NamedTuple):
    """The log likelihood of some grids, for one crowd."""

    usual: float  # for the average answer
    gains: Array  # over that, for each answer of a look


class Model:
    """For one pair of lists."""

    def __init__(
        self, game: Game, prior: Array, coefficients: Coefficients, runner: Runner
    ) -> None:
        self.prior = prior / prior.sum()
        self.people = SimulatedPeople(game)
        self.quick = QuickAccount(self.people, game.answers.array, self.prior, runner)
        self.coefficients = coefficients

    def posterior(
        self, shares: Sequence[Share], allowed: Array | None, runner: Runner, meter: Meter
    ) -> tuple[Array, str]:
        """The probability of each answer, or of each `allowed` one; and the likeliest crowd."""
        prior = self.prior if allowed is None else self.prior * allowed
        if allowed is not None and not prior.any():  # words that all weigh nothing count equally
            prior = allowed.astype(float)
        if len(shares) > 2 * _FIRST_LOOK:
            return self._from_many(shares, prior)
        *_, (_, probabilities, crowd) = self.looks(Grids.of(shares), prior, runner, meter)
        return probabilities, crowd

    def looks(
        self, grids: Grids, prior: Array, runner: Runner, meter: Meter
    ) -> Iterator[tuple[Look, Array, str]]:
        """Ever closer looks at ever fewer answers, each with the probabilities and the crowd that
        it leads to. An answer keeps the evidence of the closest look at it."""
        evidence: dict[str, Evidence] = {}

        def weighed(look: Look) -> tuple[Look, Array, str]:
            self.add_evidence(evidence, grids, look)
            logs, crowd = self.log_odds(evidence, grids, prior)
            return look, normalized(logs), crowd

        _, probabilities, crowd = first = weighed(Look(None))
        yield first
        leaders = _leading(probabilities, _LEADERS)
        if len(leaders) < 2 or (grids.codes[:, 1] < 0).all():
            return
        look, probabilities, crowd = second = weighed(self.played(grids, leaders, runner, meter))
        yield second
        kept = _leading(probabilities[leaders], _FINALISTS)
        if len(kept) < 2 or len(np.unique(grids.codes[:, 0])) > _MOST_FIRST_ROWS:
            return
        assert look.counts is not None
        look = Look(leaders[kept], look.counts[..., kept])
        yield weighed(self.played_from_first_rows(grids, look, crowd, runner, meter))

    def add_evidence(self, evidence: dict[str, Evidence], grids: Grids, look: Look) -> None:
        """For each crowd. The first look must be at all answers."""
        for crowd in CROWDS:
            found = self.evidence(grids, crowd, look)
            evidence.setdefault(crowd, found).gains[look.answers] = found.gains

    def played(self, grids: Grids, answers: Array, runner: Runner, meter: Meter) -> Look:
        trials = [Trial(answer, _GAMES_A_LEADER) for answer in answers.tolist()]
        return Look(answers, self._count(grids, _later_steps(grids), trials, runner, meter))

    def played_from_first_rows(
        self, grids: Grids, look: Look, crowd: str, runner: Runner, meter: Meter
    ) -> Look:
        """The same look, with two finer contexts: games that began with a grid's own first row."""
        assert look.answers is not None
        assert look.counts is not None
        first_rows = np.unique(grids.codes[:, 0]).tolist()
        games = _GAMES_A_FINALIST >> (len(first_rows) - 1).bit_length()
        stage = AGREED if crowd == "group" else 0
        counts = np.zeros_like(look.counts)
        for code in first_rows:
            steps = _later_steps(grids) & (grids.codes[:, :1] == code)
            if steps.any():
                trials = [Trial(answer, games, code, stage) for answer in look.answers.tolist()]
                counts += self._count(grids, steps, trials, runner, meter)
        return Look(look.answers, np.concatenate([look.counts, counts]))

    def _count(
        self, grids: Grids, steps: Array, trials: list[Trial], runner: Runner, meter: Meter
    ) -> Array:
        ranges = ranges_of(grids.earlier[steps], grids.before[steps], grids.codes[steps])
        found = [each.within(ranges) for each in self.people.counts(trials, runner, meter)]
        counts = np.zeros((2, 2, *steps.shape, len(trials)), np.float32)
        counts[:, :, steps] = np.stack(found, axis=-1)
        return counts

    def _from_many(self, shares: Sequence[Share], prior: Array) -> tuple[Array, str]:
        """Many shares leave all but a few answers hopeless, as a sample tells. The quick account
        is enough to tell those apart."""
        sample = Grids.of([shares[place] for place in spread(len(shares), _FIRST_LOOK)])
        evidence = {crowd: self.evidence(sample, crowd, Look(None)) for crowd in CROWDS}
        logs, crowd = self.log_odds(evidence, sample, prior)
        leaders = np.argsort(-logs, kind="stable")[:_LEADERS]
        grids = Grids.of(shares)
        evidence = {crowd: self.evidence(grids, crowd, Look(leaders))}
        probabilities = np.zeros(len(prior))
        probabilities[leaders] = normalized(self.log_odds(evidence, grids, prior[leaders])[0])
        return probabilities, crowd

    def log_odds(
        self, evidence: Mapping[str, Evidence], grids: Grids, prior: Array
    ) -> tuple[Array, str]:
        """Over the crowds, which are equally likely; and the likeliest of them.

        The evidence is raised to a power that falls with the number of distinct rows, since the
        model is not the truth, and its faults for one answer are the same in every grid. With few
        rows the power is over 1, since the smoothing makes each row say less than it could.
        """
        with np.errstate(divide="ignore"):
            log_prior = np.log(prior)
        rows = int(np.count_nonzero((grids.codes >= 0) & (grids.matched == 0)))
        by_crowd = {}
        for crowd, (usual, gains) in evidence.items():
            habits = self.coefficients[crowd]
            power = (max(rows, 1) / habits["trusted_rows"]) ** -habits["decline"]
            power = min(power, habits["most_power"])
            by_crowd[crowd] = log_prior + usual + power * gains
        likeliest = max(by_crowd, key=lambda crowd: by_crowd[crowd].max())
        return np.logaddexp.reduce(list(by_crowd.values())), likeliest

    def evidence(self, grids: Grids, crowd: str, look: Look) -> Evidence:
        usual, ratios = self.grid_ratios(grids, crowd, look)
        gains = np.zeros(len(self.prior if look.answers is None else look.answers))
        for some in ratios:
            gains += np.log(some * (1 - LIES) + LIES).sum(axis=0)
        return Evidence(usual, gains)

    def grid_ratios(self, grids: Grids, crowd: str, look: Look) -> tuple[float, Iterator[Array]]:
        """The grids' log likelihood for the average answer; and piece by piece, how much likelier
        each grid is for each answer, given the grids before it."""
        steps = self.quick.steps(grids, has_agreed=crowd == "group")
        habits = self.coefficients[crowd]
        independence = np.where(grids.before == START, habits["opener"], habits["later"])
        fresh = independence * steps.usual
        chances = (grids.matched + fresh) / (grids.reached + independence)
        is_step = grids.codes >= 0
        # So much of a step's chance comes from a guess of the player's own.
        own = np.where(is_step, fresh / (grids.matched + fresh), 1).astype(np.float32)
        return float(np.log(chances[is_step]).sum()), self._multiply(steps, own, look)

    def _multiply(self, steps: QuickSteps, own: Array, look: Look) -> Iterator[Array]:
        mass, norms = self.quick.tables(look.answers)
        for span in spans(len(own), _CELLS_AT_ONCE // max(1, mass.shape[1])):
            some = slice(span.start, span.stop)
            ratios = np.ones((len(span), mass.shape[1]), np.float32)
            for turn in range(np.count_nonzero(steps.mass_rows[some].max(axis=0) >= 0)):
                step = mass[steps.mass_rows[some, turn]]
                step /= norms[steps.norm_rows[some, turn]]
                if look.counts is not None:
                    usual = steps.usual[some, turn, None]
                    step = _refined(step * usual, look.counts[:, :, some, turn]) / usual
                if (share := own[some, turn, None]).min() < 1:
                    step *= share
                    step += 1 - share
                with np.errstate(over="ignore"):
                    ratios *= step
            yield np.minimum(ratios, _GREATEST_RATIO, out=ratios)


def _refined(quick: Array, counts: Array) -> Array:
    """A step's chance. Each context's share of games is smoothed toward the one before."""
    chance = quick
    for taken, reached in counts:
        chance = (taken + _SMOOTHING * chance) / (reached + _SMOOTHING)
    return np.asarray((1 - _QUICK_SHARE) * chance + _QUICK_SHARE * quick)


def _later_steps(grids: Grids) -> Array:
    """The quick account of a first row is already exact."""
    return np.asarray((grids.codes >= 0) & (grids.before != START))


def _leading(probabilities: Array, most: int) -> Array:
    """The places of the answers that could still win, likeliest first."""
    order = np.argsort(-probabilities, kind="stable")
    from_here_on = np.cumsum(probabilities[order][::-1])[::-1]
    return order[: min(most, np.count_nonzero(from_here_on > _HOPELESS))]


def normalized(logs: Array) -> Array:
    """As probabilities, or all zero if nothing is possible."""
    if np.isneginf(logs).all():
        return np.zeros(len(logs))
    odds = np.exp(logs - logs.max())
    return np.asarray(odds / odds.sum())
