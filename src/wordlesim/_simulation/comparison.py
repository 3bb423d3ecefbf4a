"""The results of several players on the same answers, and the differences between them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.display import html_table
from wordlesim._base.errors import WordleSimError, brief, check_choice
from wordlesim._base.files import FilePath
from wordlesim._simulation import intervals
from wordlesim._simulation.result import STATISTICS, SimulationResult, average, is_exact, sample_of

_LEVEL = 0.95  # of `tied_with_best`
_SHOWN_ROWS = 20


class Figures(NamedTuple):
    mean_cost: float
    mean_guesses: float
    loss_rate: float
    all_greens_rate: float
    standard_error: float  # of mean_cost


class NoSuchResult(WordleSimError, KeyError):
    __str__ = WordleSimError.__str__


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison:
    """A row for each player or opener, from `compare` or `sweep`.

    `comparison[name]` is that row's SimulationResult. A sweep keeps those of its best 100 rows.

    Attributes
    ----------
    names : tuple of str
        The least `mean_cost` first.
    loss_cost : float or None
        The guesses that `mean_cost` counts for a lost game, if games have a limit.
    """

    names: tuple[str, ...]
    loss_cost: float | None
    _columns: dict[str, NDArray[Any]]
    _results: dict[str, SimulationResult]

    def columns(self) -> dict[str, NDArray[Any]]:
        """A row for each name, as `pandas.DataFrame` takes it.

        Returns
        -------
        dict of str to ndarray
            `name`, `mean_cost`, `mean_guesses`, `loss_rate`, `all_greens_rate`, the
            `standard_error` of the cost, and `tied_with_best`: whether the games cannot tell the
            row from the best. The truly best row is marked so 95% of the time or more.
        """
        copies = {name: column.copy() for name, column in self._columns.items()}
        return {"name": np.array(self.names), **copies}

    def difference(
        self, a: str, b: str, statistic: str = "mean_cost", level: float = 0.95
    ) -> tuple[float, float, float]:
        """One row's figure less another's on these very answers, paired answer by answer.

        Parameters
        ----------
        a : str
            A name.
        b : str
            The name whose figure is taken off.
        statistic : {"mean_cost", "mean_guesses", "loss_rate", "all_greens_rate"}
            The figure.
        level : float, default 0.95
            The share of such intervals that hold the true difference.

        Returns
        -------
        tuple of float
            The estimate and the interval's two ends. All are equal where it is exact.

        Raises
        ------
        WordleSimError
            If a name's result is not kept, or the statistic or the level is not one of those.
        """
        check_choice("statistic", statistic, ("mean_cost", *STATISTICS))
        intervals.check_level(level)
        pair, figures = (self[a], self[b]), self._columns[statistic]
        gap = float(figures[self.names.index(a)] - figures[self.names.index(b)])
        cannot_lose = statistic == "loss_rate" and self.loss_cost is None
        if a == b or cannot_lose or all(map(is_exact, pair)):
            return gap, gap, gap
        samples = [_sample(result, statistic, self.loss_cost) for result in pair]
        step = 1.0
        if statistic == "mean_cost" and self.loss_cost is not None:
            step = max(step, abs(self.loss_cost - (pair[0].max_guesses or 0)))
        margin = intervals.margin_of_mean(intervals.paired(*samples), level, step)
        return gap, gap - margin, gap + margin

    def save(self, path: FilePath) -> None:
        """Write the comparison to a file.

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
        from wordlesim._simulation import comparison_files

        comparison_files.save(path, self.loss_cost, self.columns(), self._results)

    @classmethod
    def load(cls, path: FilePath) -> Comparison:
        """Read a .json file that `save` wrote.

        Parameters
        ----------
        path : str or path
            The file.

        Returns
        -------
        Comparison
            Equal to the one saved.

        Raises
        ------
        WordleSimError
            If the file is damaged, or of another format.
        OSError
            If it cannot be read.
        """
        from wordlesim._simulation import comparison_files

        return cls(**comparison_files.load(path, Figures._fields))

    def __getitem__(self, name: str) -> SimulationResult:
        if name in self._results:
            return self._results[name]
        if name in self.names:
            raise NoSuchResult(
                f"only the best {len(self._results)} rows keep their results, and {name!r} is not "
                "among them; sweep it with fewer others"
            )
        raise NoSuchResult(f"no row is named {brief(name)}")

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Comparison):
            return NotImplemented
        ours, theirs = self.columns(), other.columns()
        return (self.loss_cost, self._results) == (other.loss_cost, other._results) and all(
            np.array_equal(column, theirs[name]) for name, column in ours.items()
        )

    def __repr__(self) -> str:
        best, cost = self.names[0], self._columns["mean_cost"][0]
        return f"<Comparison of {len(self):,}: {best!r} leads, at a mean cost of {cost:.4f}>"

    def _repr_html_(self) -> str:
        return html_table(caption(self, _SHOWN_ROWS), *table(self, _SHOWN_ROWS))


def figures_of(result: SimulationResult, loss_cost: float | None) -> Figures:
    sample = _sample(result, "mean_cost", loss_cost)
    # A few games that happen to agree say nothing of the spread.
    error = 0.0 if is_exact(result) else intervals.standard_error(sample) or np.inf
    rates = result.mean_guesses, result.loss_rate, result.all_greens_rate
    return Figures(average(result, sample.sums), *rates, error)


def comparison_of(
    figures: Mapping[str, Figures], results: Mapping[str, SimulationResult], loss_cost: float | None
) -> Comparison:
    """Equal rows keep their order."""
    names = tuple(sorted(figures, key=lambda name: figures[name].mean_cost))
    columns = dict(zip(Figures._fields, np.array([figures[name] for name in names]).T, strict=True))
    kept = {name: results[name] for name in names if name in results}
    found = Comparison(names=names, loss_cost=loss_cost, _columns=columns, _results=kept)
    # The truly best row is left out only if some other beats it by luck, so each of those others
    # gets a share of the chance of error. Rows that keep no result are compared without pairing.
    level = 1 - 2 * (1 - _LEVEL) / max(1, len(names) - 1)
    costs, errors = columns["mean_cost"], columns["standard_error"]
    tied = costs - costs[0] <= intervals.normal(level) * np.hypot(errors, errors[0])
    tied[: len(kept)] = [found.difference(name, names[0], level=level)[1] <= 0 for name in kept]
    return replace(found, _columns=columns | {"tied_with_best": tied})


def _sample(result: SimulationResult, statistic: str, loss_cost: float | None) -> intervals.Sample:
    if statistic != "mean_cost" or result.histograms is None:
        return sample_of(result, "mean_guesses" if statistic == "mean_cost" else statistic)
    lengths, losses = np.arange(result.histograms.shape[1]), result.losses * (loss_cost or 0)
    sums, squares = (result.histograms @ lengths**power for power in (1, 2))
    sample = sample_of(result, "loss_rate")
    return sample._replace(sums=sums + losses, squares=squares + losses * (loss_cost or 0))


def table(comparison: Comparison, top: int) -> tuple[list[str], list[list[str]]]:
    """The heading and the best rows, as text."""
    rows = zip(*(column[:top].tolist() for column in comparison.columns().values()), strict=True)
    return ["name", "mean cost", "standard error", "mean guesses", "lost", "all greens", ""], [
        [
            *(
                name,
                f"{cost:.4f}",
                {0: "exact", np.inf: "unknown"}.get(error, f"{error:.4f}"),
                f"{guesses:.4f}",
            ),
            *(
                f"{lost:.2%}",
                f"{green:.2%}",
                "tied with the best" * (tied and name != comparison.names[0]),
            ),
        ]
        for name, cost, guesses, lost, green, error, tied in rows
    ]


def caption(comparison: Comparison, top: int) -> str:
    count, tied = len(comparison), int(comparison.columns()["tied_with_best"].sum())
    text = f"The best {top:,} of {count:,} rows." if top < count else f"{count:,} rows."
    text += f" {tied - 1:,} cannot be told from the best." * (tied > 1)
    if comparison.loss_cost is not None:
        text += f" A lost game costs {comparison.loss_cost:g} guesses."
    return text
