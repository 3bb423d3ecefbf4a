"""wordlesim study."""

import click

import wordlesim
from wordlesim import optimal, plots
from wordlesim._cli import options, output, players
from wordlesim._cli.simulation import greenest_text, interval_text, summary_of
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.study import STUDY_ATTEMPTS, player_rows, real_rows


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
        output.print_json({name: summary_of(result) for name, result in (pools | players).items()})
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
                interval_text(result, "all_greens_rate"),
                f"{result.mean_guesses:.3f}",
                greenest_text(result),
            ]
            for name, result in results.items()
        ),
    )
