"""Pictures of results. Each function returns a matplotlib Figure, and saves it if given a path.

The path ends in .png, .svg or .pdf.
"""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from wordlesim._base.errors import WordleSimError, brief, import_extra, wrong_type
from wordlesim._base.files import FilePath, check_path, suffix_of, writing
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._simulation.results.comparison import Comparison, best_intervals, caption
from wordlesim._simulation.results.result import SimulationResult, difficulty
from wordlesim._solver.tree import Tree
from wordlesim._study.full import Study
from wordlesim._study.rows import StudyRow, steps_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from wordlesim.assistant import Review
    from wordlesim.hangman import Evaluation

__all__ = ["comparison", "hangman", "reviews", "simulation", "study", "tree"]

_GREEN = "#538d4e"
_NAMED_ANSWERS, _DRAWN_ROWS, _RUNNING_GAMES = 5, 20, 30
_LABEL_PLACES = (
    ((5, 0), "left", "center"),
    ((-5, 0), "right", "center"),
    ((0, 4), "center", "bottom"),
    ((0, -4), "center", "top"),
)
_SUFFIXES = (".png", ".svg", ".pdf")


def study(
    results: Study | Mapping[str, SimulationResult | Sequence[SimulationResult]],
    path: FilePath | None = None,
    *,
    steps: Comparison | None = None,
) -> Figure:
    """Plot each pool's all-greens rate with its interval, and how the rate varies by answer.

    Parameters
    ----------
    results : Study or dict
        What `wordlesim.full_study` or `wordlesim.study` returns. The players of a Study get panels
        of their own, which show each player's change from the row before it. In a dict, a name may
        have a list of results, one for each time that a random pool was drawn.
    path : str or path, optional
        A .png, .svg or .pdf file in which to save the picture.
    steps : Comparison, optional
        A comparison of some of the results in the dict. Those results are then drawn as the
        players of a Study are.

    Returns
    -------
    matplotlib.figure.Figure
    """
    pools, players = _study_rows(results, steps)
    if players:
        figure, (upper, lower) = _figure(2, [len(pools), len(players)], sharey="row")
        _draw_rates(lower[0], players, "Games with no yellow, by simulated player")
        _draw_changes(lower[1], players)
    else:
        figure, upper = _figure(2, sharey=True)
    _draw_rates(upper[0], pools, "Games with no yellow")
    for row, result in enumerate(pool.result for pool in pools.values()):
        low, first, median, third, high = 100 * _quantiles(result, [0.01, 0.25, 0.5, 0.75, 0.99])
        upper[1].plot([low, high], [row, row], color=_GREEN, linewidth=1)
        upper[1].barh(row, third - first, 0.5, first, color=_GREEN)
        upper[1].plot([median, median], [row - 0.25, row + 0.25], color="black")
    upper[1].set(
        title="The same, answer by answer",
        xlabel="% of an answer's games: median, quartiles, 1st to 99th percentile",
    )
    return _finish(figure, path)


def _study_rows(
    results: Study | Mapping[str, SimulationResult | Sequence[SimulationResult]],
    steps: Comparison | None,
) -> tuple[dict[str, StudyRow], dict[str, StudyRow]]:
    """The pools, and the players."""
    if isinstance(results, Study):
        if steps is not None:
            raise WordleSimError("a Study has its own steps, so give steps only with a dict")
        return results.pools, results.players
    players = {} if steps is None else steps_of(steps, [name for name in results if name in steps])
    pools = {
        name: StudyRow(draws=(row,) if isinstance(row, SimulationResult) else tuple(row))
        for name, row in results.items()
        if name not in players
    }
    if not pools or not all(row.draws for row in pools.values()):
        raise WordleSimError("there are no results to draw")
    return pools, players


def _draw_rates(axes: Any, rows: Mapping[str, StudyRow], title: str) -> None:
    _draw_bars(axes, 0, [row.estimate() for row in rows.values()], "{:.1f}%")
    axes.set_yticks(range(len(rows)), list(rows), parse_math=False)
    axes.invert_yaxis()
    axes.set(title=title, xlabel="% of games, with 95% interval")


def _draw_changes(axes: Any, players: Mapping[str, StudyRow]) -> None:
    changes = [row.change for row in players.values() if row.change is not None]
    axes.use_sticky_edges = False
    _draw_bars(axes, 1, changes, "{:+.1f}")
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set(title="The change from the row above", xlabel="points, with paired 95% interval")


def _draw_bars(axes: Any, first_row: int, estimates: Sequence[Sequence[float]], form: str) -> None:
    values, *ends = 100 * np.reshape(estimates, (-1, 3)).T
    rows, colors = first_row + np.arange(len(values)), np.where(values < 0, "gray", _GREEN)
    bars = axes.barh(rows, values, xerr=np.abs(ends - values), color=colors, capsize=3)
    axes.bar_label(bars, [form.format(value) for value in values], padding=4)
    axes.margins(x=0.15)


def simulation(result: SimulationResult, path: FilePath | None = None) -> Figure:
    """Plot a histogram of the guesses per game, and each answer's mean and all-greens rate.

    The hardest answers are named.

    Parameters
    ----------
    result : SimulationResult
        What `wordlesim.simulate` returns.
    path : str or path, optional
        A .png, .svg or .pdf file in which to save the picture.

    Returns
    -------
    matplotlib.figure.Figure
    """
    if not isinstance(result, SimulationResult):
        raise wrong_type("result", "a SimulationResult, as `simulate` returns", result)
    figure, (lengths, answers) = _figure(2)
    shares = 100 * result.histogram / result.games
    lengths.bar_label(lengths.bar(range(1, len(shares)), shares[1:], color=_GREEN), fmt="%.1f")
    if result.max_guesses:
        lengths.bar_label(lengths.bar(len(shares), shares[0], color="gray"), fmt="%.1f lost")
    lengths.locator_params("x", integer=True)
    lengths.set(title="Games, all counted equally", xlabel="guesses", ylabel="% of games")
    columns = result.columns()
    answers.scatter(columns["mean_guesses"], 100 * columns["all_greens_rate"], 6, _GREEN, alpha=0.4)
    rows = np.argsort(-difficulty(result), kind="stable")[:_NAMED_ANSWERS]
    means, rates = columns["mean_guesses"][rows], 100 * columns["all_greens_rate"][rows]
    answers.scatter(means, rates, 12, "black")
    text = "\n".join(["hardest:", *(result.words[row] for row in rows)])
    answers.text(1.02, 1, text, transform=answers.transAxes, va="top", parse_math=False)
    answers.set(title="Answer by answer", xlabel="mean guesses", ylabel="% all greens")
    return _finish(figure, path)


def comparison(comparison: Comparison, path: FilePath | None = None) -> Figure:
    """Plot the best rows' mean cost with its interval, and every row's cost and all-greens rate.

    Rows that are tied with the best are green. The right panel labels as many points as it has
    room for. It starts with the best row, the worst row and those with the highest and lowest
    all-greens rates, and then takes the others from best to worst.

    Parameters
    ----------
    comparison : Comparison
        What `wordlesim.compare` or `wordlesim.sweep` returns.
    path : str or path, optional
        A .png, .svg or .pdf file in which to save the picture.

    Returns
    -------
    matplotlib.figure.Figure
    """
    if not isinstance(comparison, Comparison):
        raise wrong_type("comparison", "a Comparison, as `compare` returns", comparison)
    figure, (best, every) = _figure(2)
    columns, names = comparison.columns(), comparison.names[:_DRAWN_ROWS]
    colors = np.where(columns["tied_with_best"], _GREEN, "gray")
    lows, highs = best_intervals(comparison, _DRAWN_ROWS)
    best.scatter(columns["mean_cost"][: len(names)], range(len(names)), 16, colors[: len(names)])
    bounded = np.isfinite(highs)
    best.hlines(
        np.flatnonzero(bounded), lows[bounded], highs[bounded], colors[: len(lows)][bounded]
    )
    best.set_yticks(range(len(names)), names, parse_math=False, fontsize="small")
    best.set(ylim=(len(names) - 0.5, -0.5), xlabel="mean cost in guesses, with 95% interval")
    costs, rates = columns["mean_cost"][::-1], 100 * columns["all_greens_rate"][::-1]
    every.scatter(costs, rates, 20 if len(names) == len(costs) else 5, colors[::-1], linewidths=0)
    every.set(xlabel="mean cost in guesses", ylabel="% all greens")
    figure.suptitle(caption(comparison, _DRAWN_ROWS), fontsize="medium")
    every.margins(0.12)
    _name_points(every, comparison.names, columns["mean_cost"], 100 * columns["all_greens_rate"])
    return _finish(figure, path)


def _name_points(axes: Any, names: tuple[str, ...], x: Any, y: Any) -> None:
    """Each name goes on a side of its point where it covers no other name or point."""
    axes.figure.draw_without_rendering()
    points = axes.transData.transform(np.column_stack([x, y]))
    taken: list[Any] = []
    extremes = 0, len(names) - 1, int(y.argmax()), int(y.argmin())
    for row in dict.fromkeys([*extremes, *range(min(len(names), _DRAWN_ROWS))]):
        label = axes.annotate(names[row], (x[row], y[row]), (0, 0), textcoords="offset points")
        label.set(fontsize="small", parse_math=False, in_layout=False)
        for offset, across, upright in _LABEL_PLACES:
            label.set(position=offset, ha=across, va=upright)
            box = label.get_window_extent().padded(1)
            inside = axes.bbox.x0 <= box.x0 and box.x1 <= axes.bbox.x1
            if inside and not box.count_overlaps(taken) and not box.count_contains(points):
                taken.append(box)
                break
        else:
            label.remove()


def tree(tree: Tree, path: FilePath | None = None) -> Figure:
    """Plot how many answers take each number of guesses.

    Parameters
    ----------
    tree : Tree
        The strategy.
    path : str or path, optional
        A .png, .svg or .pdf file in which to save the picture.

    Returns
    -------
    matplotlib.figure.Figure
    """
    if not isinstance(tree, Tree):
        raise wrong_type("tree", "a Tree", tree)
    figure, axes = _figure(1)
    guesses = np.arange(1, tree.depth + 1)
    axes.bar_label(axes.bar(guesses, tree.histogram[1:], color=_GREEN))
    title = f"{tree.opener}: total {tree.total}, mean {tree.mean:.4f}"
    axes.set(xticks=guesses, xlabel="guesses", ylabel="answers")
    axes.set_title(title, parse_math=False)
    return _finish(figure, path)


def hangman(evaluations: Mapping[str, Evaluation], path: FilePath | None = None) -> Figure:
    """Plot each Hangman strategy's guesses against its misses, and its wins by word length.

    Parameters
    ----------
    evaluations : dict of str to Evaluation
        What `wordlesim.hangman.Solver.evaluate` returns for each strategy, by its name.
    path : str or path, optional
        A .png, .svg or .pdf file in which to save the picture.

    Returns
    -------
    matplotlib.figure.Figure
    """
    if not evaluations:
        raise WordleSimError("there are no evaluations to draw")
    figure, (trade, wins) = _figure(2)
    for evaluation in evaluations.values():
        trade.plot(evaluation.mean_guesses, evaluation.mean_misses, "o", markersize=8)
        rates = [100 * part.win_rate for part in evaluation.by_length.values()]
        wins.plot(list(evaluation.by_length), rates, ".-", linewidth=1)
    trade.set(title="Fast or safe", xlabel="mean guesses", ylabel="mean misses")
    # Outside the panels, where its markers cannot pass for data.
    legend = figure.legend(wins.lines, list(evaluations), loc="outside right center", frameon=False)
    for label in legend.get_texts():
        label.set_parse_math(False)
    wins.set(title="Wins within six lives", xlabel="word length", ylabel="% of words")
    wins.locator_params("x", integer=True)
    return _finish(figure, path)


def reviews(reviews: Iterable[Review], path: FilePath | None = None) -> Figure:
    """Plot the mean cost of each turn, and the skill and the luck from game to game.

    Parameters
    ----------
    reviews : iterable of Review
        The reviews in the order of their games, as from `wordlesim.assistant.review_games`.
    path : str or path, optional
        A .png, .svg or .pdf file in which to save the picture.

    Returns
    -------
    matplotlib.figure.Figure
    """
    with deferred_interrupt():
        from wordlesim.assistant._history import cost_by_turn
        from wordlesim.assistant._report import marked

    if not (games := list(reviews)):
        raise WordleSimError("there are no reviews to draw")
    figure, (by_turn, by_game) = _figure(2)
    turns, counts, costs, exact = zip(*map(dict.values, cost_by_turn(games)), strict=True)
    labels = [marked(*cost, 2) for cost in zip(costs, exact, strict=True)]
    by_turn.bar_label(by_turn.bar(turns, costs, color=_GREEN), labels)
    by_turn.set_xticks(turns, [f"{turn}\n{n:,}" for turn, n in zip(turns, counts, strict=True)])
    by_turn.set(title="Where guesses are lost", xlabel="turn, and the games that reached it")
    by_turn.set(ylabel="mean cost in guesses" + ("" if all(exact) else " (~: an estimate)"))
    span, numbers = min(_RUNNING_GAMES, 1 + len(games) // 5), np.arange(1, len(games) + 1)
    for name, color in ("skill", _GREEN), ("luck", "gray"):
        values = [getattr(game, name) for game in games]
        by_game.scatter(numbers, values, 6, color, alpha=0.3, linewidths=0)
        means = np.convolve(values, np.ones(span) / span, "valid")
        by_game.plot(numbers[span - 1 :], means, color=color, label=name)
    title = "Game by game" + (f", with the mean of the last {span}" if span > 1 else "")
    by_game.set(title=title, xlabel="game", ylim=(-2, 102))
    by_game.locator_params("x", integer=True)
    figure.legend(loc="outside right center", frameon=False)
    return _finish(figure, path)


def _quantiles(result: SimulationResult, levels: list[float]) -> Any:
    rates = result.all_greens / result.attempts
    order = np.argsort(rates)
    shares = result._sums("all_greens_rate").sample().shares
    rows = order[np.cumsum(shares[order])[:-1].searchsorted(levels)]
    return rates[rows]


def check_plot_path(path: FilePath) -> str:
    suffix = suffix_of(path)
    if suffix not in _SUFFIXES:
        raise WordleSimError(f"{brief(check_path(path))} must end in {', '.join(_SUFFIXES)}")
    import_extra("matplotlib", "plot")
    return suffix


def _figure(
    panels: int, heights: Sequence[int] = (1,), **sharing: bool | str
) -> tuple[Figure, Any]:
    figure = import_extra("matplotlib.figure", "plot").Figure(
        (5.5 * panels, 3.8 * len(heights)), layout="constrained"
    )
    axes = figure.subplots(len(heights), panels, height_ratios=heights, **sharing)
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _finish(figure: Figure, path: FilePath | None) -> Figure:
    # A notebook knows how to show a Figure only after pyplot has run, unless it has this method.
    vars(figure)["_repr_png_"] = partial(_as_png, figure)
    if path is not None:
        suffix = check_plot_path(path)
        with writing(path) as stream, deferred_interrupt():  # savefig imports its backend
            figure.savefig(stream, format=suffix[1:], dpi=120)
    return figure


def _as_png(figure: Figure) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="png")
    return stream.getvalue()
