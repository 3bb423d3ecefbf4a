"""What a simulation found."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.display import html_summary
from wordlesim._base.errors import check_choice
from wordlesim._base.files import FilePath
from wordlesim._simulation import intervals

STATISTICS = ("all_greens_rate", "mean_guesses", "loss_rate")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SimulationResult:
    """What a simulation found, as counts for each answer.

    Rates, means and intervals weigh the answers by `weights`, and a lost game counts the guesses
    that it made.

    Attributes
    ----------
    words : tuple of str
        The answers, in the order of the arrays.
    weights : ndarray or None
        Their weights.
    attempts : int or ndarray
        The games on each.
    all_greens : ndarray
        The games won with no yellow.
    total_guesses : ndarray
        The guesses made.
    histogram : ndarray
        `histogram[k]` games were won in k guesses, and `histogram[0]` were lost.
    histograms : ndarray or None
        Given `max_guesses`, such a row for each answer.
    """

    words: tuple[str, ...]
    weights: NDArray[np.float64] | None
    attempts: int | NDArray[np.int64]
    all_greens: NDArray[np.int64]
    total_guesses: NDArray[np.int64]
    histogram: NDArray[np.int64]
    histograms: NDArray[np.int64] | None = None
    _squared_guesses: NDArray[np.int64]
    _exact: bool = False  # the player leaves nothing to chance

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def games(self) -> int:
        """The number of games played."""
        return int(self.histogram.sum())

    @property
    def max_guesses(self) -> int | None:
        """The limit on guesses, if there was one."""
        return None if self.histograms is None else int(self.histograms.shape[1]) - 1

    @property
    def losses(self) -> NDArray[np.int64]:
        """The games lost on each answer."""
        return np.zeros_like(self.all_greens) if self.histograms is None else self.histograms[:, 0]

    @property
    def mean_guesses(self) -> float:
        """The guesses made in a game."""
        return average(self, self.total_guesses)

    @property
    def all_greens_rate(self) -> float:
        """The share of games won with no yellow."""
        return average(self, self.all_greens)

    @property
    def loss_rate(self) -> float:
        """The share of games lost."""
        return average(self, self.losses)

    def interval(self, statistic: str, level: float = 0.95) -> tuple[float, float]:
        """A confidence interval for the value on these very answers, over the luck of the games.

        Parameters
        ----------
        statistic : {"all_greens_rate", "mean_guesses", "loss_rate"}
            The value.
        level : float, default 0.95
            The share of such intervals that hold the true value.

        Returns
        -------
        tuple of float
            The two ends, which are equal where the value is exact.

        Raises
        ------
        WordleSimError
            If the statistic is unknown, or the level is not between 0 and 1.
        """
        check_choice("statistic", statistic, STATISTICS)
        intervals.check_level(level)
        value = getattr(self, statistic)
        if self._exact or (statistic == "loss_rate" and self.histograms is None):
            return value, value
        sample = sample_of(self, statistic)
        if statistic != "mean_guesses":
            return intervals.for_rate(value, sample, level)
        margin = intervals.margin_of_mean(sample, level)
        low, high = value - margin, value + margin
        return max(low, min(1.0, value)), min(high, self.max_guesses or math.inf)

    def columns(self) -> dict[str, NDArray[Any]]:
        """A row for each answer, as `pandas.DataFrame` takes it.

        Returns
        -------
        dict of str to ndarray
            The word, its counts and its rates.
        """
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
        return columns

    def save(self, path: FilePath) -> None:
        """Write the result to a file.

        Parameters
        ----------
        path : str or path
            A .json file, which `load` reads back whole, or a .csv of `columns`.

        Raises
        ------
        WordleSimError
            If the path has another suffix.
        OSError
            If the file cannot be written.
        """
        from wordlesim._simulation import result_files

        summary = {name: getattr(self, name) for name in ("games", "max_guesses", *STATISTICS)}
        result_files.save(path, summary | fields_of(self), self.columns())

    @classmethod
    def load(cls, path: FilePath) -> SimulationResult:
        """Read a .json file that `save` wrote.

        Parameters
        ----------
        path : str or path
            The file.

        Returns
        -------
        SimulationResult
            Equal to the one saved.

        Raises
        ------
        WordleSimError
            If the file is damaged, or of another format.
        OSError
            If it cannot be read.
        """
        from wordlesim._simulation import result_files

        return cls(**result_files.load(path))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SimulationResult):
            return NotImplemented
        ours, theirs = (fields_of(result) | result.columns() for result in (self, other))
        return ours.keys() == theirs.keys() and all(
            np.array_equal(value, theirs[name]) for name, value in ours.items()
        )

    def _repr_html_(self) -> str:
        forms = {"mean_guesses": ".4f", "all_greens_rate": ".2%", "loss_rate": ".2%"}
        figures = {}
        for name in STATISTICS if self.max_guesses else STATISTICS[:-1]:
            value, low, high = (
                format(number, forms[name])
                for number in (getattr(self, name), *self.interval(name))
            )
            figures[name] = value if low == high else f"{value} (95% interval {low} to {high})"
        title = f"{self.games:,} games on {len(self.words):,} answers"
        return html_summary(title, figures, self.histogram.tolist(), "games")

    def __repr__(self) -> str:
        lost = "" if self.histograms is None else f", {self.loss_rate:.2%} lost"
        return (
            f"<SimulationResult of {self.games:,} games: {self.mean_guesses:.3f} guesses, "
            f"{self.all_greens_rate:.2%} all greens{lost}>"
        )


def fields_of(result: SimulationResult) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(SimulationResult)}


def is_exact(result: SimulationResult) -> bool:
    return result._exact  # noqa: SLF001


def average(result: SimulationResult, sums: NDArray[Any]) -> float:
    """For one game, from a sum over each answer's games."""
    if result.weights is None and isinstance(result.attempts, int):
        return float(sums.sum().item() / result.games)
    scaled = np.ones(len(sums)) if result.weights is None else result.weights / result.weights.max()
    return math.fsum((scaled * (sums / result.attempts)).tolist()) / math.fsum(scaled.tolist())


def sample_of(result: SimulationResult, statistic: str) -> intervals.Sample:
    sums = squares = result.losses if statistic == "loss_rate" else result.all_greens
    if statistic == "mean_guesses":
        sums, squares = result.total_guesses, result._squared_guesses  # noqa: SLF001
    games = np.full(len(result.words), result.attempts, float)
    return intervals.Sample(proportions(result), games, sums.astype(float), squares.astype(float))


def difficulty(result: SimulationResult) -> NDArray[Any]:
    """Each answer's mean guesses, where a loss counts as one more than the limit."""
    if result.histograms is None:
        return result.total_guesses / result.attempts
    costs = np.roll(np.arange(1, len(result.histogram) + 1), 1)
    return np.asarray(result.histograms @ costs / result.attempts)


def proportions(result: SimulationResult) -> NDArray[np.float64]:
    """How much each answer counts, out of 1."""
    if result.weights is None:
        return np.full(len(result.words), 1 / len(result.words))
    return result.weights / math.fsum(result.weights.tolist())
