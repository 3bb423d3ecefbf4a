"""wordlesim simulate, and wordlesim study."""

from dataclasses import replace
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import wordlesim
from wordlesim import optimal, plots
from wordlesim._cli import games, options, output, players
from wordlesim._simulation.result import STATISTICS, SimulationResult, difficulty
from wordlesim._simulation.result_files import check_result_path
from wordlesim._simulation.study import STUDY_ATTEMPTS, player_rows, real_rows

_TOP_WORDS = 5


@click.command()
@players.player
@players.lists
@options.opener
@players.attempts(100)
@options.max_guesses("none")
@options.seed
@options.output("--out", "Save the counts to a .csv or .json file.", check_result_path)
@options.plot
@options.json
@options.long_work
def simulate(
    player: str,
    lists: games.Lists,
    opener: tuple[str, ...],
    attempts: int,
    max_guesses: int | None,
    seed: int | None,
    out: str | None,
    plot: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Let a player play every answer of one list.

    With no list, the human and a metric play Wordle's answers, and a tree its own.

    \b
    Example:
      wordlesim simulate --answers answers --opener crane --attempts 50 --seed 1
      wordlesim simulate --player human --max-guesses 6 --attempts 20
    """
    choice = players.choose(player, lists, opener)
    players.announce(lists.mode, choice.answers, {player: choice})
    result = wordlesim.simulate(
        choice.player, choice.answers.words, attempts, max_guesses=max_guesses, rng=seed, **run
    )
    if as_json:
        output.print_json(_summary(result))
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
        "all greens": f"{result.all_greens_rate:.2%}  ({_interval(result, 'all_greens_rate')})",
    }
    if result.max_guesses:
        fields["lost"] = f"{result.loss_rate:.2%}  ({_interval(result, 'loss_rate')})"
    if result.unknown_answers:
        count = output.counted(result.unknown_answers, "answer")
        fields["lost by play"] = f"{result.loss_rate - result.unknown_rate:.2%}"
        fields["unknown"] = f"{result.unknown_rate:.2%}  (lost on {count} that the player lacks)"
    fields["greenest"] = _greenest_text(result)
    fields["hardest"] = ", ".join(f"{word} {mean:.2f}" for word, mean in _hardest(result).items())
    if result.max_guesses and result.loss_rate:
        fields["hardest"] += f"  (a loss counts as {result.max_guesses + 1})"
    output.print_fields(fields)
    click.echo()
    if result.weights is not None:
        plain = replace(result, weights=None).mean_guesses
        click.echo(f"Those figures are weighted. Counted equally, the mean is {plain:.3f}:")
    output.print_histogram(result.histogram.tolist(), "games")


@click.command()
@players.attempts(STUDY_ATTEMPTS)
@options.seed
@options.plot
@options.json
@options.long_work
def study(
    attempts: int, seed: int | None, plot: str | None, as_json: bool, run: options.RunKeywords
) -> None:
    """Measure how often a game has no yellow: the robot in five pools, and then four players.

    The weighted pool plays its frequent answers more often. The row weighted-equal has the same
    games, with every answer counted equally.

    \b
    Example:
      wordlesim study --attempts 10 --seed 1
    """
    output.note("Playing the study's five pools, and then Wordle's 2,315 answers (answers).")
    pools = wordlesim.study(attempts=attempts, rng=seed, **run)
    best = optimal.solve(wordlesim.Game.wordle(), opener="salet", **run).tree
    assert best is not None
    players = player_rows(best, attempts, seed, **run)
    if as_json:
        output.print_json({name: _summary(result) for name, result in (pools | players).items()})
    else:
        _print_rows("pool", pools)
        click.echo("\nOn Wordle's 2,315 answers, within six guesses:")
        _print_rows("player", players)
        click.echo("\nIn real games:")
        output.print_table(
            ["answer", ">games", ">all greens", ">human"],
            (
                [answer, f"{count:,}", f"{seen:.1%}", f"{model:.1%}"]
                for answer, count, seen, model in real_rows(seed)
            ),
        )
    if plot:
        plots.study(pools | players, plot)


def _print_rows(title: str, results: dict[str, SimulationResult]) -> None:
    output.print_table(
        [title, ">all greens", ">95% interval", ">mean guesses", "most often all green"],
        (
            [
                name,
                f"{result.all_greens_rate:.2%}",
                _interval(result, "all_greens_rate"),
                f"{result.mean_guesses:.3f}",
                _greenest_text(result),
            ]
            for name, result in results.items()
        ),
    )


def _interval(result: SimulationResult, statistic: str) -> str:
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


def _greenest_text(result: SimulationResult) -> str:
    return ", ".join(f"{word} {rate:.0%}" for word, rate in _greenest(result).items())


def _summary(result: SimulationResult) -> dict[str, Any]:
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
