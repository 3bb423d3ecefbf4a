"""Showing and saving a tree."""

import functools
from dataclasses import dataclass
from typing import Any

import click
import numpy as np

from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._cli import options, output
from wordlesim._solver.game import Game
from wordlesim._solver.tree import Tree, TreeFormat
from wordlesim._words.pool import effective_weights


def _summary(tree: Tree, game: Game) -> dict[str, Any]:
    return {
        "opener": tree.opener,
        "answers": len(tree),
        "total": tree.total,
        "mean": tree.mean,
        "weighted_mean": _weighted_mean(tree, game),
        "depth": tree.depth,
        "histogram": tree.histogram.tolist(),
    }


def _weighted_mean(tree: Tree, game: Game) -> float | None:
    answers = game.candidates
    if (weights := effective_weights(answers)) is None:
        return None
    return float(np.average([len(tree.path(word)) for word in answers], weights=weights))


def print_tree(tree: Tree, game: Game, as_json: bool, **more: object) -> None:
    if as_json:
        output.print_json(_summary(tree, game) | more)
        return
    fields = {"opener": tree.opener, "total": tree.total, "mean": f"{tree.mean:.4f}"}
    if (by_weight := _weighted_mean(tree, game)) is not None:
        fields["mean"] = f"{tree.mean:.4f}  (with the answers counted equally, as in the table)"
        fields["weighted mean"] = f"{by_weight:.4f}"
    output.print_fields(fields | {"worst case": tree.depth} | more)
    click.echo()
    output.print_histogram(tree.histogram.tolist(), "answers")


@dataclass(frozen=True)
class TreeSaver:
    out: str | None
    format: TreeFormat | None
    plot: str | None

    def __call__(self, tree: Tree) -> None:
        if self.out:
            tree.save(self.out, self.format)
        if self.plot:
            with deferred_interrupt():
                from wordlesim import plots

            plots.tree(tree, self.plot)


def tree_outputs(command: options.Command) -> options.Command:
    """Add --out, --format and --plot, and pass them on as `save_tree`."""

    @options.output("--out", "Save the decision tree to this file.")
    @click.option(
        "--format",
        type=click.Choice(["selby", "paths", "json", "dot"]),
        help="The file format for --out.  [default: json for a .json file, paths for .csv, "
        "dot for .dot, and otherwise selby]",
    )
    @options.plot
    @functools.wraps(command)
    def with_saver(
        out: str | None, format: TreeFormat | None, plot: str | None, **arguments: Any
    ) -> None:
        if format and not out:
            raise click.UsageError("--format can be used only with --out")
        command(save_tree=TreeSaver(out, format, plot), **arguments)

    return with_saver
