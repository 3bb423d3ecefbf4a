"""wordlesim simulate, and wordlesim study."""

from typing import Any

import click
import numpy as np

import wordlesim
from wordlesim._cli import options, output
from wordlesim._simulation.result import SimulationResult, check_result_path
from wordlesim._simulation.simulate import STUDY_ATTEMPTS, STUDY_POOLS

_TOP_WORDS = 5


def _attempts(default: int) -> options.Decorator:
    return click.option(
        "--attempts", default=default, show_default=True, metavar="N", help="Games on each answer."
    )


@click.command()
@click.option(
    "--pool",
    type=click.Choice(list(STUDY_POOLS)),
    help="One of the study's pools, in place of --guesses.  [default: simple]",
)
@options.word_list("--guesses", "The robot's pool, by default the answers")
@options.word_list("--answers", "The answers to play, by default the robot's pool")
@options.length
@click.option("--opener", multiple=True, metavar="WORD", help="Play this first; may be repeated.")
@_attempts(100)
@options.seed
@options.output("--out", "Save the counts to a .csv or .json file.", check_result_path)
@options.json
@options.long_work
def simulate(
    pool: str | None,
    guesses: str | None,
    answers: str | None,
    length: int | None,
    opener: tuple[str, ...],
    attempts: int,
    seed: int | None,
    out: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Let the robot play every answer of one pool.

    \b
    Example:
      wordlesim simulate --answers answers --opener crane --attempts 50 --seed 1
    """
    if pool and guesses:
        raise click.UsageError("give --pool or --guesses, not both")
    targets = options.load_pool(answers, length) if answers else None
    if guesses:
        words = options.load_pool(guesses, length)
    elif targets is None or pool:
        words = STUDY_POOLS[pool or "simple"](rng=seed)
        if length not in (None, words.word_length()):
            raise click.UsageError("--length goes with --answers or --guesses")
    else:
        words = targets
    robot = wordlesim.Robot(words, opener=opener)
    result = wordlesim.simulate(robot, targets or words, attempts, rng=seed, **run)
    if out:
        result.save(out)
    if as_json:
        output.print_json(_summary(result))
        return
    low, high = result.interval("mean_guesses")
    output.print_fields(
        {
            "games": f"{result.games:,}",
            "mean guesses": f"{result.mean_guesses:.3f}  ({low:.3f} to {high:.3f})",
            "all greens": f"{result.all_greens_rate:.2%}  ({_rate_interval(result)})",
            "greenest": _greenest_text(result),
        }
    )
    click.echo()
    output.print_histogram(result.histogram.tolist(), "games")


@click.command()
@_attempts(STUDY_ATTEMPTS)
@options.seed
@options.plot
@options.json
@options.long_work
def study(
    attempts: int, seed: int | None, plot: str | None, as_json: bool, run: options.RunKeywords
) -> None:
    """Measure how often a game has no yellow, in five pools.

    The row weighted-equal has the weighted pool's games, with every answer counted equally.

    \b
    Example:
      wordlesim study --attempts 10 --seed 1
    """
    results = wordlesim.study(attempts=attempts, rng=seed, **run)
    if plot:
        from wordlesim import plots

        plots.study(results, plot)
    if as_json:
        output.print_json({name: _summary(result) for name, result in results.items()})
        return
    output.print_table(
        ["pool", ">all greens", ">95% interval", ">mean guesses", "most often all green"],
        (
            [
                name,
                f"{result.all_greens_rate:.2%}",
                _rate_interval(result),
                f"{result.mean_guesses:.3f}",
                _greenest_text(result),
            ]
            for name, result in results.items()
        ),
    )


def _rate_interval(result: SimulationResult) -> str:
    return "{:.2%} to {:.2%}".format(*result.interval("all_greens_rate"))


def _greenest(result: SimulationResult) -> dict[str, float]:
    rows = np.argsort(-result.all_greens, kind="stable")[:_TOP_WORDS]
    return {result.words[row]: int(result.all_greens[row]) / result.attempts for row in rows}


def _greenest_text(result: SimulationResult) -> str:
    return ", ".join(f"{word} {rate:.0%}" for word, rate in _greenest(result).items())


def _summary(result: SimulationResult) -> dict[str, Any]:
    low, high = result.interval("mean_guesses")
    return {
        "games": result.games,
        "mean_guesses": result.mean_guesses,
        "mean_guesses_interval": [low, high if np.isfinite(high) else None],
        "all_greens_rate": result.all_greens_rate,
        "all_greens_rate_interval": result.interval("all_greens_rate"),
        "histogram": result.histogram.tolist(),
        "most_often_all_green": _greenest(result),
    }
