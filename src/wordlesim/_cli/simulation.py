"""wordlesim simulate, and wordlesim study."""

import os
from dataclasses import replace
from itertools import chain
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import wordlesim
from wordlesim import optimal, plots
from wordlesim._base.errors import check_int
from wordlesim._cli import games, options, output
from wordlesim._simulation import people_study
from wordlesim._simulation.players.kinds import AnyPlayer
from wordlesim._simulation.result import STATISTICS, SimulationResult
from wordlesim._simulation.result_files import check_result_path
from wordlesim._simulation.simulate import STUDY_ATTEMPTS, STUDY_POOLS
from wordlesim._words.pool import WordPool

_TOP_WORDS = 5


def _attempts(default: int) -> options.Decorator:
    return click.option(
        "--attempts", default=default, show_default=True, metavar="N", help="Games on each answer."
    )


@click.command()
@click.option(
    "--player",
    default="robot",
    show_default=True,
    metavar="robot|human|TREE",
    help="Who plays: the robot, the model of people, or the tree in a file.",
)
@click.option(
    "--pool",
    type=click.Choice(list(STUDY_POOLS)),
    help="One of the study's pools, in place of --guesses.  [default: simple, for the robot]",
)
@options.word_list("--guesses", "The player's words, for the robot by default the answers")
@options.word_list("--answers", "The answers to play, by default the player's words")
@options.length
@games.mode
@click.option("--opener", multiple=True, metavar="WORD", help="Play this first; may be repeated.")
@_attempts(100)
@options.max_guesses("none")
@options.seed
@options.output("--out", "Save the counts to a .csv or .json file.", check_result_path)
@options.plot
@options.json
@options.long_work
def simulate(
    player: str,
    pool: str | None,
    guesses: str | None,
    answers: str | None,
    length: int | None,
    mode: str,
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

    With no list, the human plays Wordle's answers, and a tree its own.

    \b
    Example:
      wordlesim simulate --answers answers --opener crane --attempts 50 --seed 1
      wordlesim simulate --player human --max-guesses 6 --attempts 20
    """
    if pool and guesses:
        raise click.UsageError("give --pool or --guesses, not both")
    targets = options.load_pool(answers, length) if answers else None
    words = options.load_pool(guesses, length) if guesses else None
    if pool or (player == "robot" and not (words or targets)):
        words = STUDY_POOLS[pool or "simple"](rng=seed)
    if not (answers or guesses) and length not in (None, 5):
        raise click.UsageError("--length goes with --answers or --guesses")
    chosen, targets = _player(player, words, targets, mode, opener)
    result = wordlesim.simulate(chosen, targets, attempts, max_guesses=max_guesses, rng=seed, **run)
    if as_json:
        output.print_json(_summary(result))
    else:
        _print_result(result)
    if out:
        result.save(out)
    if plot:
        plots.simulation(result, plot)


def _player(
    name: str, words: WordPool | None, targets: WordPool | None, mode: str, opener: tuple[str, ...]
) -> tuple[AnyPlayer, WordPool]:
    """The player and its answers."""
    if name == "robot":
        if mode != "normal" and len(opener) > 1:
            raise click.UsageError(f"a second fixed opener may break {mode} mode")
        robot = wordlesim.Robot(words or targets or "guesses", opener=opener)
        return robot, targets or robot.pool
    if name == "human":
        if len(opener) > 1:
            raise click.UsageError("the human takes one --opener")
        if words is None and targets and not set(targets) <= set(WordPool("nyt-guesses")):
            output.note(
                "note: these are not all Wordle's words, so the human knows just the answers"
            )
            words = targets
        human = wordlesim.Human(words, mode=mode, openers=opener or None)
        return human, targets or words or WordPool("answers")
    if not os.path.exists(name):
        raise click.UsageError(f"--player {name!r} is neither robot, human nor a tree's file")
    if opener:
        raise click.UsageError("a tree has its own opener")
    tree = wordlesim.Tree.load(name)
    own = WordPool(path[-1] for path in tree)
    if words or mode != "normal":
        tree.verify(wordlesim.Game(own, words or chain.from_iterable(tree), mode=mode))
    return tree, targets or own


def _print_result(result: SimulationResult) -> None:
    low, high = result.interval("mean_guesses")
    fields = {
        "games": f"{result.games:,}",
        "mean guesses": f"{result.mean_guesses:.3f}  ({low:.3f} to {high:.3f})",
        "all greens": f"{result.all_greens_rate:.2%}  ({_interval(result, 'all_greens_rate')})",
    }
    if result.max_guesses:
        fields["lost"] = f"{result.loss_rate:.2%}  ({_interval(result, 'loss_rate')})"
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
@_attempts(STUDY_ATTEMPTS)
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
    pools = people_study.pool_rows(check_int("attempts", attempts, 1, 10**9), seed, **run)
    best = optimal.solve(wordlesim.Game.wordle(), opener="salet", **run).tree
    assert best is not None
    players = people_study.player_rows(best, attempts, seed, **run)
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
                for answer, count, seen, model in people_study.real_rows(seed)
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


def _top(result: SimulationResult, sums: NDArray[np.int64]) -> dict[str, float]:
    means = sums / result.attempts
    return {result.words[row]: means[row] for row in np.argsort(-means, kind="stable")[:_TOP_WORDS]}


def _hardest(result: SimulationResult) -> dict[str, float]:
    """By mean guesses, where a loss counts as one more than the limit."""
    if result.histograms is None:
        return _top(result, result.total_guesses)
    return _top(result, result.histograms @ np.roll(np.arange(1, len(result.histogram) + 1), 1))


def _greenest_text(result: SimulationResult) -> str:
    return ", ".join(f"{word} {rate:.0%}" for word, rate in _top(result, result.all_greens).items())


def _summary(result: SimulationResult) -> dict[str, Any]:
    summary: dict[str, Any] = {"games": result.games, "weighted": result.weights is not None}
    for name in STATISTICS:
        ends = [end if np.isfinite(end) else None for end in result.interval(name)]
        summary |= {name: getattr(result, name), f"{name}_interval": ends}
    return summary | {
        "max_guesses": result.max_guesses,
        "histogram": result.histogram.tolist(),
        "most_often_all_green": _top(result, result.all_greens),
        "hardest": _hardest(result),
    }
