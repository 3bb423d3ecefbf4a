"""The results of several players on the same answers, and the differences between them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.display import html_table
from wordlesim._base.errors import WordleSimError, brief, check_choice
from wordlesim._base.files import FilePath
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._simulation.results import intervals
from wordlesim._simulation.results.figures import Sums, range_of, scale_of
from wordlesim._simulation.results.result import STATISTICS, SimulationResult

_LEVEL = 0.95  # of `cost_low`, `cost_high` and `tied_with_best`
_SHOWN_ROWS = 20


class Figures(NamedTuple):
    """What is left of a row that keeps no result."""

    mean_cost: float
    mean_guesses: float
    loss_rate: float
    all_greens_rate: float
    unknown_answers: int
    unknown_rate: float
    noise: Sequence[float]  # the fields of the cost's Noise, or none if it is exact
    own_means: Mapping[str, float] = {}  # of the user's statistics


_COLUMNS: dict[str, type] = {
    "mean_cost": float,
    "mean_guesses": float,
    "loss_rate": float,
    "all_greens_rate": float,
    "standard_error": float,
    "tied_with_best": bool,
    "unknown_answers": int,
    "unknown_rate": float,
    "cost_low": float,
    "cost_high": float,
}


class NoSuchResult(WordleSimError, KeyError):
    __str__ = WordleSimError.__str__


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison:
    """The result of `compare` or `sweep`: a table with a row for each player or opener.

    The rows are ranked by `mean_cost`, which is the mean number of guesses when a lost game counts
    as `loss_cost`. `comparison[name]` is a row's SimulationResult. A sweep keeps those only for its
    best 100 rows.

    Attributes
    ----------
    names : tuple of str
        The names of the rows, from the lowest `mean_cost` to the highest.
    loss_cost : float or None
        The number of guesses that a lost game counts as, including any that were played before the
        start. It is None if the games had no limit.
    """

    names: tuple[str, ...]
    loss_cost: float | None
    _columns: dict[str, NDArray[Any]]
    _results: dict[str, SimulationResult]

    def columns(self) -> dict[str, NDArray[Any]]:
        """The table as a dict of arrays, with a row for each name, ready for `pandas.DataFrame`.

        The main columns are `name`, `mean_cost`, `mean_guesses`, `loss_rate` and `all_greens_rate`.
        `standard_error` is that of the mean cost, and `cost_low` and `cost_high` are the ends of
        its 95% confidence interval. `tied_with_best` is true if the games cannot tell the row from
        the best one; the truly best row has this mark at least 95% of the time.

        `unknown_answers` is the number of answers that the player does not know, and `unknown_rate`
        is the part of `loss_rate` that is due to them. The last columns have the mean of each of
        the run's `statistics`, under its name.
        """
        copies = {name: column.copy() for name, column in self._columns.items()}
        return {"name": np.array(self.names), **copies}

    def difference(
        self, a: str, b: str, statistic: str = "mean_cost", level: float = 0.95
    ) -> tuple[float, float, float]:
        """The difference in a statistic, row `a` minus row `b`, with a confidence interval.

        The rows are paired answer by answer. The result is (estimate, low, high), and all three are
        equal if the difference is exact. `statistic` is "mean_cost" or any name that
        `SimulationResult.interval` takes, and `level` is the confidence level.
        """
        check_choice("statistic", statistic, ("mean_cost", *STATISTICS, *self._own_names()))
        intervals.check_level(level)
        pair = (self[a], self[b])
        figures = self._columns[statistic]
        gap = float(figures[self.names.index(a)] - figures[self.names.index(b)])
        if a == b or all(result._is_exact(statistic) for result in pair):
            return gap, gap, gap
        sums = [_sums(result, statistic, self.loss_cost) for result in pair]
        step = 1.0
        span = 1.0
        is_rate = all(result._is_rate(statistic) for result in pair)
        rounding = 0.0
        if not is_rate and statistic in self._own_names():
            span = math.inf
            for result, each in zip(pair, sums, strict=True):
                step = float(max(step, *range_of(result._own()[statistic]).steps(each.mean())))
                rounding += float(intervals.rounding(each.mean()))
        elif not is_rate:
            scale = scale_of(pair[0], self.loss_cost if statistic == "mean_cost" else None)
            step = max(step, *scale.steps(sums[0].mean()), *scale.steps(sums[1].mean()))
            span = scale.loss - 1
        noise = intervals.noise_of(intervals.paired(*(each.sample() for each in sums)))
        margin = noise.margin(level, step, span) + rounding
        return gap, min(gap, max(gap - margin, -span)), max(gap, min(gap + margin, span))

    def _own_names(self) -> list[str]:
        return [name for name in self._columns if name not in _COLUMNS]

    def save(self, path: FilePath) -> None:
        """Write a .json file, which `load` reads back whole, or a .csv of `columns`."""
        with deferred_interrupt():
            from wordlesim._simulation.results import comparison_files

        comparison_files.save(path, self.loss_cost, self.columns(), self._results)

    @classmethod
    def load(cls, path: FilePath) -> Comparison:
        """Read a .json file that `save` wrote."""
        with deferred_interrupt():
            from wordlesim._simulation.results import comparison_files

        return cls(**comparison_files.load(path, _COLUMNS))

    def __getitem__(self, name: str) -> SimulationResult:
        if name in self._results:
            return self._results[name]
        if name in self.names:
            raise NoSuchResult(
                f"only the best {len(self._results)} rows keep their results, and {name!r} is "
                "not among them; to get its result, sweep it with fewer other openers"
            )
        raise NoSuchResult(f"no row is named {brief(name)}; the names are {brief(self.names)}")

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Comparison):
            return NotImplemented
        ours = self.columns()
        theirs = other.columns()
        return (self.loss_cost, self._results) == (other.loss_cost, other._results) and all(
            np.array_equal(column, theirs.get(name, ())) for name, column in ours.items()
        )

    def __repr__(self) -> str:
        best = self.names[0]
        cost = self._columns["mean_cost"][0]
        note = ", with unknown answers counted as lost" if _has_unknown_answers(self) else ""
        return f"<Comparison of {len(self):,}: {best!r} leads, at a mean cost of {cost:.4f}{note}>"

    def _repr_html_(self) -> str:
        return html_table(caption(self, _SHOWN_ROWS), *table(self, _SHOWN_ROWS))


def figures_of(result: SimulationResult, loss_cost: float | None) -> Figures:
    costs = _sums(result, "mean_cost", loss_cost)
    noise = () if result._exact else intervals.noise_of(costs.sample())
    rates = result.mean_guesses, result.loss_rate, result.all_greens_rate
    own = {name: result.mean(name) for name in result._own()}
    return Figures(costs.mean(), *rates, result.unknown_answers, result.unknown_rate, noise, own)


def comparison_of(
    figures: Mapping[str, Figures], results: Mapping[str, SimulationResult], loss_cost: float | None
) -> Comparison:
    """Equal rows keep their order."""
    names = tuple(sorted(figures, key=lambda name: figures[name].mean_cost))
    rows = [figures[name] for name in names]
    columns = {
        name: np.array([getattr(row, name) for row in rows]) for name in Figures._fields[:-2]
    }
    kept = {name: results[name] for name in names if name in results}
    found = Comparison(names=names, loss_cost=loss_cost, _columns=columns, _results=kept)
    scale = scale_of(kept[names[0]], loss_cost)
    columns["cost_low"], columns["cost_high"] = _cost_intervals(rows, scale, _LEVEL)
    # A few games that happen to agree say nothing of the spread.
    errors = [(intervals.Noise(*row.noise).error or np.inf) if row.noise else 0.0 for row in rows]
    columns["standard_error"] = np.array(errors)
    # The truly best row is left out only if some other beats it by luck, so each of those others
    # gets a share of the chance of error. Rows that keep no result are compared without pairing.
    level = 1 - (1 - _LEVEL) / max(1, len(names) - 1)
    costs = columns["mean_cost"]
    lows, highs = _cost_intervals(rows, scale, level)
    tied = costs - costs[0] <= np.hypot(costs - lows, highs[0] - costs[0])
    tied[: len(kept)] = [found.difference(name, names[0], level=level)[1] <= 0 for name in kept]
    columns["tied_with_best"] = tied
    own = {name: np.array([row.own_means[name] for row in rows]) for name in kept[names[0]]._own()}
    return replace(found, _columns={name: columns[name] for name in _COLUMNS} | own)


def _cost_intervals(rows: list[Figures], scale: intervals.Scale, level: float) -> NDArray[Any]:
    ends = [
        scale.interval(cost, intervals.Noise(*noise), level) if noise else (cost, cost)
        for cost, *_, noise, _ in rows
    ]
    return np.array(ends).T


def best_intervals(comparison: Comparison, top: int) -> NDArray[Any]:
    """The best rows' `cost_low` and `cost_high`, which an older file lacks."""
    kept = list(comparison._results.values())[:top]
    cost = comparison.loss_cost
    rows = [figures_of(result, cost) for result in kept]
    return _cost_intervals(rows, scale_of(kept[0], cost), _LEVEL)


def _sums(result: SimulationResult, statistic: str, loss_cost: float | None) -> Sums:
    if statistic != "mean_cost":
        return result._sums(statistic)
    if result.histograms is None or loss_cost is None:
        return result._sums("mean_guesses")
    loss_cost -= result.rows_played  # which are not counted for a win either
    lengths = np.arange(result.histograms.shape[1])
    lost = result.losses * loss_cost
    sums, squares = np.array([lengths, lengths**2], float) @ result.histograms.T
    return Sums(result.weights, result.attempts, sums + lost, squares + lost * loss_cost)


def table(comparison: Comparison, top: int) -> tuple[list[str], list[list[str]]]:
    """The heading and the best rows, as text."""
    columns = {name: column[:top] for name, column in comparison.columns().items()}
    cells = {
        "name": columns["name"].tolist(),
        "mean cost": [f"{cost:.4f}" for cost in columns["mean_cost"]],
        "95% interval": _interval_texts(comparison, top),
        "mean guesses": [f"{mean:.4f}" for mean in columns["mean_guesses"]],
    }
    if _has_unknown_answers(comparison):
        unknown = zip(columns["unknown_answers"], columns["unknown_rate"], strict=True)
        cells["lost by play"] = _percents(columns["loss_rate"] - columns["unknown_rate"])
        cells["unknown answers"] = [f"{count:,} ({rate:.2%})" for count, rate in unknown]
    else:
        cells["lost"] = _percents(columns["loss_rate"])
    cells["all greens"] = _percents(columns["all_greens_rate"])
    ties = ["tied with the best" if tied else "" for tied in columns["tied_with_best"][1:]]
    shown = list(cells.items())  # since a statistic may be named as one of these is
    for name in comparison._own_names():
        is_rate = comparison[comparison.names[0]]._is_rate(name)
        shown.append((name, [format(mean, ".2%" if is_rate else ".4f") for mean in columns[name]]))
    heading, texts = zip(*shown, ("", ["", *ties]), strict=True)
    return list(heading), [list(row) for row in zip(*texts, strict=True)]


def _interval_texts(comparison: Comparison, top: int) -> list[str]:
    columns = comparison.columns()
    if "cost_low" in columns:
        lows = columns["cost_low"]
        highs = columns["cost_high"]
    else:
        lows, highs = best_intervals(comparison, top)
    rows = zip(lows, highs, columns["standard_error"][:top], strict=False)
    return [f"{low:.4f} to {high:.4f}" if error else "exact" for low, high, error in rows]


def caption(comparison: Comparison, top: int) -> str:
    count = len(comparison)
    tied = int(comparison.columns()["tied_with_best"].sum())
    rows = "1 row" if count == 1 else f"{count:,} rows"
    text = f"The best {top:,} of {rows}." if top < count else f"{rows}."
    if tied > 1:
        text += f" {tied - 1:,} cannot be told apart from the best."
    if comparison.loss_cost is not None:
        text += f" A lost game costs {comparison.loss_cost:g} guesses."
    if _has_unknown_answers(comparison):
        text += " That includes games on answers that the player does not know."
    return text


def _has_unknown_answers(comparison: Comparison) -> bool:
    return bool(np.any(comparison.columns().get("unknown_answers", 0)))


def _percents(rates: NDArray[np.float64]) -> list[str]:
    return [f"{rate:.2%}" for rate in rates]
