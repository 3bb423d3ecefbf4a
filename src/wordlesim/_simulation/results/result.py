"""What a simulation found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.files import FilePath
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._play.engine import Counts
from wordlesim._play.totals import Totals
from wordlesim._simulation.results import answer_intervals, merging
from wordlesim._simulation.results.figures import Result, Sums, range_of, scale_of
from wordlesim._simulation.results.intervals import check_level
from wordlesim._words.encoding import decode
from wordlesim._words.pool import WordPool, derived, effective_weights

STATISTICS = ("all_greens_rate", "mean_guesses", "loss_rate")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SimulationResult(Result):
    """What a simulation found, as counts for each answer.

    Rates, means and intervals weigh the answers by `weights`, and a lost game counts the guesses
    that it made.

    Attributes
    ----------
    words : tuple of str
        The answers, in the order of the arrays.
    weights : ndarray or None
        The answers' weights, or None if they count equally.
    attempts : int or ndarray
        The number of games on each answer.
    all_greens : ndarray
        For each answer, the number of games won with no yellow.
    total_guesses : ndarray
        For each answer, the number of guesses in all its games.
    histogram : ndarray
        `histogram[k]` games were won in k guesses, and `histogram[0]` were lost. It ends at
        `max_guesses`, or at the longest game if that is None or over 100.
    histograms : ndarray or None
        A histogram like `histogram` for each answer, or None if the run had no `max_guesses`.
    max_guesses : int or None
        The limit on guesses, or None if there was none.
    rows_played : int
        The number of guesses that had been played before the simulation's start. They count toward
        `max_guesses`, but not in the means or the histograms.
    unknown : ndarray or None
        For each answer, whether the player does not know that word. It is None if the result was
        loaded from an old file that does not say.
    player : str or None
        A description of the player: its name, a digest of its words and settings, and its openers.
    keys : tuple of int
        The random number that the run drew from its seed, by which `merge` detects a repeated seed.
        A merged result has one for each run.
    release : str or None
        The version of wordlesim that played the games. `player`, `keys` and `release` are ignored
        when results are compared with `==`, and files before version 3 lack them.
    """

    _statistics = STATISTICS

    words: tuple[str, ...]
    weights: NDArray[np.float64] | None
    attempts: int | NDArray[np.int64]
    all_greens: NDArray[np.int64]
    total_guesses: NDArray[np.int64]
    histograms: NDArray[np.int64] | None
    unknown: NDArray[np.bool_] | None
    player: str | None = field(compare=False)
    keys: tuple[int, ...] = field(compare=False)
    release: str | None = field(compare=False)
    _squared_guesses: NDArray[np.int64]
    _zero_weights: bool = field(default=False, compare=False)  # so `weights` is None
    _own_statistics: dict[str, Totals] = field(default_factory=dict)

    @classmethod
    def merge(cls, results: Iterable[SimulationResult]) -> SimulationResult:
        """Combine several runs of one player, on the same or different answers, into one result.

        Parameters
        ----------
        results : iterable of SimulationResult
            The runs may have different answers and different attempts. Each must have its own seed,
            even if their answers differ, unless the player makes no random choices. If the answers
            have weights, those must be taken from one list, or be proportional on the answers that
            the runs share. All runs must have the same `statistics`.

        Returns
        -------
        SimulationResult
            The sum of the runs. Its answers are in the order of their first appearance.

        Examples
        --------
        >>> runs = (ws.simulate(ws.Robot("answers"), "answers", 5, rng=seed) for seed in (1, 2))
        >>> ws.SimulationResult.merge(runs).attempts
        10
        """
        named = ((f"result {number}", result) for number, result in enumerate(results, 1))
        merged: SimulationResult = merging.merge(named, cls)
        return merged

    def intervals(
        self, statistic: str = "mean_guesses", level: float = 0.95
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """A confidence interval for each answer, with equal ends if the value is exact.

        Parameters
        ----------
        statistic : str, default "mean_guesses"
            Any name that `interval` takes.
        level : float, default 0.95
            The confidence level, which is the share of such intervals that contain the true value.

        Returns
        -------
        low, high : ndarray
            The ends of the intervals, in the order of `words`. A single game does not bound a mean,
            so an end may be infinite.

        Examples
        --------
        >>> result = ws.simulate(ws.Robot(["ab", "ba"], opener="ab"), ["ab", "ba"], 100)
        >>> low, high = result.intervals("all_greens_rate")
        >>> low.round(2).tolist(), high.round(2).tolist()
        ([0.96, 0.0], [1.0, 0.04])
        """
        sums = self._sums(self._checked(statistic))
        check_level(level)
        means = (sums.sums / sums.attempts).astype(float)
        if self._is_exact(statistic):
            return means, means.copy()
        sample = sums._replace(weights=None).sample()
        if statistic == "mean_guesses":
            return answer_intervals.for_guesses(sample, scale_of(self), level)
        if self._is_rate(statistic):
            return answer_intervals.for_rates(sample, level)
        seen = range_of(self._own_statistics[statistic])
        return answer_intervals.for_integers(means, sample, seen, level)

    @property
    def losses(self) -> NDArray[np.int64]:
        """The number of games lost on each answer."""
        return np.zeros_like(self.all_greens) if self.histograms is None else self.histograms[:, 0]

    @property
    def all_greens_rate(self) -> float:
        """The share of games won with no yellow."""
        return self._sums("all_greens_rate").mean()

    @property
    def unknown_answers(self) -> int:
        """The number of answers that are not among the player's words."""
        return 0 if self.unknown is None else int(self.unknown.sum())

    @property
    def unknown_rate(self) -> float:
        """The share of games lost because the player did not know the answer."""
        return self._sums("unknown_rate").mean() if self.unknown_answers else 0.0

    def mean(self, statistic: str) -> float:
        """The mean of a statistic per game, with the answers counted by their weights.

        `statistic` is "mean_guesses", "all_greens_rate", "loss_rate" or the name of one of the
        run's `statistics`. The mean of a bool is the share of games in which it is true.
        """
        return self._sums(self._checked(statistic)).mean()

    def _own(self) -> dict[str, Totals]:
        return self._own_statistics

    def _sums(self, statistic: str) -> Sums:
        if totals := self._own_statistics.get(statistic):
            origin = 0 if totals.is_bool else totals.least
            return Sums(self.weights, self.attempts, totals.sums, totals.squares, origin)
        if statistic == "mean_guesses":
            return Sums(self.weights, self.attempts, self.total_guesses, self._squared_guesses)
        games = self.all_greens if statistic == "all_greens_rate" else self.losses
        if statistic == "unknown_rate":
            games = games * np.asarray(self.unknown)
        return Sums(self.weights, self.attempts, games, games)

    def columns(self) -> dict[str, NDArray[Any]]:
        """The counts as a dict of arrays, with a row for each answer, for `pandas.DataFrame`."""
        columns: dict[str, NDArray[Any]] = {"word": np.array(self.words)}
        if self.weights is not None:
            columns["weight"] = self.weights
        columns |= {
            "attempts": np.full(len(self.words), self.attempts),
            "all_greens": self.all_greens,
            "total_guesses": self.total_guesses,
            "squared_guesses": self._squared_guesses,
            "losses": self.losses,
            "all_greens_rate": self.all_greens / self.attempts,
            "mean_guesses": self.total_guesses / self.attempts,
            "loss_rate": self.losses / self.attempts,
        }
        if self.histograms is not None:
            columns |= {f"won_in_{k}": wins for k, wins in enumerate(self.histograms.T) if k}
            if self.unknown is not None:
                columns["unknown"] = self.unknown
        for name in self._statistics:
            columns[f"{name}_low"], columns[f"{name}_high"] = self.intervals(name)
        for name, totals in self._own_statistics.items():
            columns[name] = (totals.sums / self.attempts).astype(float)
            columns[f"{name}_total"] = _narrowed(totals.sums)
            columns[f"{name}_low"], columns[f"{name}_high"] = self.intervals(name)
        return columns

    def save(self, path: FilePath) -> None:
        """Write a .json file, which `load` reads back whole, or a .csv of `columns`."""
        with deferred_interrupt():
            from wordlesim._simulation.results import result_files

        summary = {name: getattr(self, name) for name in ("games", *STATISTICS)}
        result_files.save(path, summary | vars(self), self.columns)

    @classmethod
    def load(cls, path: FilePath) -> SimulationResult:
        """Read a .json file that `save` wrote."""
        with deferred_interrupt():
            from wordlesim._simulation.results import result_files

        return cls(**result_files.load(path))

    def _repr_html_(self) -> str:
        return self._html(f"{self.games:,} games on {len(self.words):,} answers{self._unknowns()}")

    def __repr__(self) -> str:
        lost = "" if self.max_guesses is None else f", {self.loss_rate:.2%} lost"
        return (
            f"<SimulationResult of {self.games:,} games: {self.mean_guesses:.3f} guesses, "
            f"{self.all_greens_rate:.2%} all greens{lost}{self._unknowns()}>"
        )

    def _unknowns(self) -> str:
        if not self.unknown_answers:
            return ""
        return f" ({self.unknown_rate:.2%} lost on {self.unknown_answers:,} unknown answers)"


def counted_result(answers: WordPool, counts: Counts, **fields: Any) -> SimulationResult:
    """The result that has these counts on these answers. `fields` are its other ones."""
    all_greens, total_guesses, squared_guesses = np.ascontiguousarray(counts.sums.T)
    return SimulationResult(
        words=derived(answers, _spelled),
        weights=effective_weights(answers),
        _zero_weights=answers.weights is not None and not answers.weights.any(),
        all_greens=all_greens,
        total_guesses=total_guesses,
        histogram=np.einsum("ij->j", counts.histograms),  # far quicker than sum, on so few columns
        histograms=None if fields["max_guesses"] is None else counts.histograms,
        _squared_guesses=squared_guesses,
        _own_statistics=dict(counts.totals),
        **fields,
    )


def _narrowed(integers: NDArray[np.object_]) -> NDArray[Any]:
    """As int64 if they all fit."""
    try:
        return integers.astype(np.int64)
    except OverflowError:
        return integers.copy()


def _spelled(words: WordPool) -> tuple[str, ...]:
    return tuple(decode(words.array, words.alphabet))


def difficulty(result: SimulationResult) -> NDArray[Any]:
    """Each answer's mean guesses, where a loss counts as one more than the limit."""
    if result.histograms is None or result.max_guesses is None:
        return result.total_guesses / result.attempts
    costs = np.arange(len(result.histogram))
    costs[0] = result.max_guesses + 1 - result.rows_played
    return np.asarray(result.histograms @ costs / result.attempts)
