"""wordlesim optimal."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from wordlesim import optimal as search
from wordlesim._base.checkpoint import Unsaved
from wordlesim._base.errors import WordleSimError
from wordlesim._cli import games, options, output, trees
from wordlesim._words.pool import effective_weights
from wordlesim.optimal._prices import OBJECTIVES


@contextmanager
def _unsaved_told_last() -> Iterator[None]:
    """Turn the warning of an unsaved checkpoint into an error that follows the result."""
    show, unsaved = warnings.showwarning, list[str]()
    with warnings.catch_warnings():
        warnings.showwarning = lambda text, kind, *more, **named: (
            unsaved.append(str(text)) if kind is Unsaved else show(text, kind, *more, **named)
        )
        warnings.simplefilter("always", Unsaved)
        try:
            yield
        except BaseException:
            for text in unsaved:
                output.note(text)
            raise
    if unsaved:
        raise WordleSimError(unsaved[0])


@click.command()
@games.rows
@games.game_options()
@options.opener
@click.option(
    "--objective",
    type=click.Choice(OBJECTIVES),
    default="total",
    help="What to optimize: the fewest guesses in total, or the most wins within --max-guesses.",
)
@games.weighted
@click.option(
    "--loss-cost",
    type=float,
    metavar="GUESSES",
    help="Allow games to be lost, and count each lost game as this many guesses.",
)
@click.option(
    "--table",
    is_flag=True,
    help="Print the exact result of every first guess. If you give --opener, the table has a "
    "row for each use of that option instead.",
)
@options.max_guesses("6")
@click.option(
    "--breadth",
    type=int,
    metavar="N",
    help="Try only the N most promising guesses in each position. This is faster, but may "
    "miss the best strategy.",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Stop after about this many seconds, and give the best strategy found so far.",
)
@options.checkpoint
@click.option(
    "--cache-mib", default=1024.0, metavar="N", help="The most memory for the cache, in MiB."
)
@trees.tree_outputs
@options.json
@options.long_work
@_unsaved_told_last()
def optimal(
    lists: games.Lists,
    rows: tuple[str, ...],
    opener: tuple[str, ...],
    table: bool,
    breadth: int | None,
    time_limit: float | None,
    save_tree: trees.TreeSaver,
    as_json: bool,
    run: options.RunKeywords,
    **shared: Any,
) -> None:
    """Find and prove the strategy with the fewest guesses in total.

    Each GUESS:SCORE is a guess already played and its colors, such as salet:BYBBG. If the answers
    have weights, the search uses them, unless --weight-column is none.

    \b
    Examples:
      wordlesim optimal --opener salet --out salet.txt
      wordlesim optimal --answers answers --mode strict --max-guesses none
    """
    if table:
        flags = "--breadth", "--time-limit", "--out", "--plot"
        options.refuse(
            *flags,
            because="cannot be used with --table, which always searches to the end and builds "
            "no tree",
        )
    game, objective = lists.game(rows), shared["objective"]
    shared |= run
    weighted = effective_weights(game.candidates) is not None
    if table:
        openers = [options.opening_words(each) for each in opener]
        totals = search.openers(game, openers or None, **shared)
        _print_table(totals, len(game.candidates), objective, weighted, as_json)
        return
    words = options.opening_words(*opener)
    try:
        solution = search.solve(
            game, opener=words, breadth=breadth, time_limit=time_limit, **shared
        )
    except search.Unsolvable as proof:
        raise click.ClickException(str(proof)) from None
    bound = _bound_in_words(solution, objective, weighted)
    if solution.tree is None:
        raise click.ClickException(
            f"the search found no strategy within its --breadth or --time-limit; {bound}"
        )
    more: dict[str, object] = {}
    if as_json:
        names = "proven", "lower_bound", "upper_bound", "value", "wins"
        more = {name: getattr(solution, name) for name in names}
    else:
        if objective == "wins" or shared["loss_cost"] is not None:
            more = {"wins": solution.wins, "value": f"{solution.value:.4f}"}
        more["proven"] = "yes" if solution.proven else f"no; {bound}"
    trees.print_tree(solution.tree, game, as_json, **more)
    save_tree(solution.tree)


def _bound_in_words(solution: search.Solution, objective: str, weighted: bool) -> str:
    """What is proven of every strategy."""
    if objective != "wins":
        unit = "per game" if weighted else "in total"
        return f"the lower bound is {solution.lower_bound} guesses {unit}"
    if weighted:
        return f"no strategy wins more than {solution.upper_bound:.2%} of games"
    return f"no strategy wins more than {solution.upper_bound} answers"


def _print_table(
    totals: dict[str, float | None], answers: int, objective: str, weighted: bool, as_json: bool
) -> None:
    if as_json:
        output.print_json(totals)
        return
    rows: list[list[object]] = []
    for word, total in totals.items():
        if total is None:
            rows.append([word, "none", ""])
        elif weighted:
            rows.append([word, "", f"{total:.4f}"])
        else:
            rows.append([word, total, f"{total / answers:.4f}"])
    average = ">share" if objective == "wins" else ">mean"
    output.print_table(["opener", f">{objective}", average], rows)
