"""wordlesim simulate and merge."""

from dataclasses import replace
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import wordlesim
from wordlesim import plots
from wordlesim._cli import games, options, output, players
from wordlesim._cli.paths import File
from wordlesim._simulation.results import merging
from wordlesim._simulation.results.result import STATISTICS, SimulationResult, difficulty
from wordlesim._simulation.results.result_files import check_result_path

_TOP_WORDS = 5

_out = options.output(
    "--out", "Save the counts for each answer to a .csv or .json file.", check_result_path
)


@click.command()
@players.player
@players.lists
@options.opener
@players.attempts(100)
@options.max_guesses("none")
@options.checkpoint
@options.seed
@_out
@options.plot
@options.json
@options.long_work
def simulate(
    player: str,
    lists: games.Lists,
    opener: tuple[str, ...],
    attempts: int,
    max_guesses: int | None,
    checkpoint: str | None,
    seed: int | None,
    out: str | None,
    plot: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Simulate a player on every answer of a word list.

    The robot guesses a random word that fits the clues, human is a model of how people play, and a
    metric such as entropy always plays its best-ranked guess.

    If you give no list, the human and the metrics play Wordle's answers, and a saved tree plays the
    answers that it was built for.

    \b
    Example:
      wordlesim simulate --answers answers --opener crane --attempts 50 --seed 1
      wordlesim simulate --player human --max-guesses 6 --attempts 20
    """
    choice = players.choose(player, lists, options.opening_words(*opener))
    players.announce(lists.mode, choice.answers, {player: choice})
    given = {"max_guesses": max_guesses, "rng": seed, "checkpoint": checkpoint, **run}
    result = wordlesim.simulate(choice.player, choice.answers.words, attempts, **given)
    _report(result, out, plot, as_json)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=File())
@_out
@options.plot
@options.json
def merge(files: tuple[str, ...], out: str | None, plot: str | None, as_json: bool) -> None:
    """Combine the .json results of several simulations.

    The runs may have different answers, but each needs a seed of its own. They must have the same
    player, so if you split a list of answers among jobs, give the robot the same --guesses in every
    job. A metric such as entropy depends on --answers itself, so split its list in Python.

    \b
    Example:
      wordlesim simulate --answers answers --attempts 20 --seed 1 --out job1.json
      wordlesim simulate --answers answers --attempts 20 --seed 2 --out job2.json
      wordlesim merge job1.json job2.json --out all.json
    """
    named = ((file, SimulationResult.load(file)) for file in files)
    _report(merging.merge(named, SimulationResult), out, plot, as_json)


def _report(result: SimulationResult, out: str | None, plot: str | None, as_json: bool) -> None:
    if as_json:
        output.print_json(summary_of(result))
    else:
        _print_result(result)
    if out:
        result.save(out)
    if plot:
        plots.simulation(result, plot)


def _print_result(result: SimulationResult) -> None:
    low, high = result.interval("mean_guesses")
    fields = {
        "games": f"{result.games:,}",
        "mean guesses": f"{result.mean_guesses:.3f}  ({low:.3f} to {high:.3f})",
        "all greens": f"{result.all_greens_rate:.2%}  ({interval_text(result, 'all_greens_rate')})",
    }
    if result.max_guesses:
        fields["lost"] = f"{result.loss_rate:.2%}  ({interval_text(result, 'loss_rate')})"
    if result.unknown_answers:
        count = output.counted(result.unknown_answers, "answer")
        fields["lost by play"] = f"{result.loss_rate - result.unknown_rate:.2%}"
        fields["unknown"] = f"{result.unknown_rate:.2%}  (lost on {count} that the player lacks)"
    fields["greenest"] = greenest_text(result)
    fields["hardest"] = ", ".join(f"{word} {mean:.2f}" for word, mean in _hardest(result).items())
    if result.max_guesses and result.loss_rate:
        fields["hardest"] += f"  (a loss counts as {result.max_guesses + 1})"
    output.print_fields(fields)
    if few := _few_games(result):
        click.echo(
            f"The greenest and hardest answers are picked from as few as {few} each, so partly "
            "by luck."
        )
    click.echo()
    if np.ptp(result.attempts):
        click.echo("Some answers have more games than others, and the histogram counts games.")
    if result.weights is not None:
        plain = replace(result, weights=None).mean_guesses
        click.echo(f"Those figures are weighted. Counted equally, the mean is {plain:.3f}:")
    output.print_histogram(result.histogram.tolist(), "games")


def _few_games(result: SimulationResult) -> str:
    """The fewest games on an answer, if chance may have put the named answers above others."""
    for statistic, named in ("all_greens_rate", _greenest), ("mean_guesses", _hardest):
        low, high = result.intervals(statistic)
        is_named = np.isin(result.words, list(named(result)))
        is_rival = ~is_named if result.unknown is None else ~is_named & ~result.unknown
        is_in_doubt = low < high[is_rival].max(initial=-np.inf)
        if (is_named & is_in_doubt & (low < high)).any():
            return output.counted(int(np.min(result.attempts)), "game")
    return ""


def interval_text(result: SimulationResult, statistic: str) -> str:
    low, high = result.interval(statistic)
    return "exact" if low == high else f"{low:.2%} to {high:.2%}"


def _top(result: SimulationResult, means: NDArray[Any]) -> dict[str, float]:
    """Among the answers that the player knows."""
    rows = np.argsort(-means, kind="stable")
    if result.unknown is not None:
        rows = rows[~result.unknown[rows]]
    return {result.words[row]: means[row] for row in rows[:_TOP_WORDS]}


def _hardest(result: SimulationResult) -> dict[str, float]:
    return _top(result, difficulty(result))


def _greenest(result: SimulationResult) -> dict[str, float]:
    return _top(result, result.all_greens / result.attempts)


def greenest_text(result: SimulationResult) -> str:
    return ", ".join(f"{word} {rate:.0%}" for word, rate in _greenest(result).items())


def summary_of(result: SimulationResult) -> dict[str, Any]:
    summary: dict[str, Any] = {"games": result.games, "weighted": result.weights is not None}
    for name in STATISTICS:
        ends = [end if np.isfinite(end) else None for end in result.interval(name)]
        summary |= {name: getattr(result, name), f"{name}_interval": ends}
    return summary | {
        "max_guesses": result.max_guesses,
        "histogram": result.histogram.tolist(),
        "most_often_all_green": _greenest(result),
        "hardest": _hardest(result),
        "unknown_answers": result.unknown_answers,
        "unknown_rate": result.unknown_rate,
    }
