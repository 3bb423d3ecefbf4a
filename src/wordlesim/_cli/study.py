"""wordlesim study."""

from itertools import pairwise
from typing import Any

import click

import wordlesim
from wordlesim import optimal, plots
from wordlesim._cli import options, output, players
from wordlesim._cli.options import NamedList
from wordlesim._cli.simulation import greenest_text, interval_text, summary_of
from wordlesim._simulation.comparison import Comparison
from wordlesim._simulation.result import STATISTICS, SimulationResult
from wordlesim._simulation.study import DRAWS, STUDY_ATTEMPTS, over_draws, study_with_draws
from wordlesim._simulation.study_players import WORDLE_GUESSES, real_rows, robot_to_human


@click.command()
@options.word_list("--answers", "The words to make the pools from, in place of Wordle's")
@options.length
@options.word_files
@players.attempts(STUDY_ATTEMPTS)
@options.seed
@options.plot
@options.json
@options.long_work
def study(
    answers: str | None,
    length: int | None,
    attempts: int,
    seed: int | None,
    plot: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Measure how often a game has no yellow, by pool and by player.

    The robot plays the words, and pools that are made from them. Those of words with weights
    include the common and the weighted pool, and weighted-equal has the latter's games with every
    answer counted equally. Without --answers, it then turns into the model of people, one change
    at a time.

    \b
    Example:
      wordlesim study --attempts 10 --seed 1
      wordlesim study --answers english --length 4 --attempts 10
    """
    if answers is None:
        options.refuse("--length", "--fold", because="goes with --answers")
    words = (
        NamedList.load("guesses", weighted=True)
        if answers is None
        else NamedList.load(answers, length)
    )
    output.note(f"Playing pools made from {words.describe('word')}, the random ones {DRAWS} times.")
    pools = study_with_draws(words.words, attempts, seed, **run)
    steps, notes = _play_steps(attempts, seed, run) if answers is None else (None, {})
    results = {name: steps[name] for name in notes} if steps else {}
    if as_json:
        summaries = {name: _summary_of_draws(draws) for name, draws in pools.items()}
        output.print_json(summaries | (_summaries_of_steps(steps, notes) if steps else {}))
    else:
        _print_pools(pools)
        if steps:
            _print_steps(steps, notes)
            _print_real_games(seed)
    if plot:
        plots.study({**pools, **results}, plot, steps=steps)


def _play_steps(
    attempts: int, seed: int | None, run: options.RunKeywords
) -> tuple[Comparison, dict[str, str]]:
    best = optimal.solve(wordlesim.Game.wordle(), opener="salet", **run).tree
    assert best is not None
    steps = robot_to_human() | {"optimal": (best, "takes the fewest guesses")}
    named = {name: player for name, (player, _) in steps.items()}
    played = wordlesim.compare(
        named, "answers", attempts, max_guesses=WORDLE_GUESSES, rng=seed, **run
    )
    return played, {name: note for name, (_, note) in steps.items()}


def _changes(steps: Comparison, notes: dict[str, str]) -> dict[str, tuple[float, float, float]]:
    return {b: steps.difference(b, a, "all_greens_rate") for a, b in pairwise(notes)}


def _print_pools(pools: dict[str, list[SimulationResult]]) -> None:
    rows = []
    for name, draws in pools.items():
        rate, low, high = over_draws(draws, "all_greens_rate")
        interval = "exact" if low == high else f"{low:.2%} to {high:.2%}"
        guesses = over_draws(draws, "mean_guesses").value
        rows.append([name, f"{rate:.2%}", interval, f"{guesses:.3f}", greenest_text(draws[0])])
    output.print_table(
        ["pool", ">all greens", ">95% interval", ">guesses", "most often all green"], rows
    )


def _print_steps(steps: Comparison, notes: dict[str, str]) -> None:
    changes = {
        name: f"{100 * change:+.2f} ± {100 * max(high - change, change - low):.2f}"
        for name, (change, low, high) in _changes(steps, notes).items()
    }
    click.echo("\nOn Wordle's 2,315 answers within six guesses, each player beside the one above:")
    output.print_table(
        ["player", ">all greens", ">95% interval", ">change", ">guesses", "what is new"],
        (
            [
                name,
                f"{steps[name].all_greens_rate:.2%}",
                interval_text(steps[name], "all_greens_rate"),
                changes.get(name, ""),
                f"{steps[name].mean_guesses:.3f}",
                note,
            ]
            for name, note in notes.items()
        ),
    )


def _print_real_games(seed: int | None) -> None:
    click.echo("\nIn real games (on other single answers the model can be several points off):")
    output.print_table(
        ["answer", ">games", ">people", ">model"],
        (
            [answer, f"{count:,}", f"{seen:.1%}", f"{model:.1%}"]
            for answer, count, seen, model in real_rows(seed)
        ),
    )


def _summary_of_draws(draws: list[SimulationResult]) -> dict[str, Any]:
    """The statistics are over all draws, and the rest is the first draw's."""
    summary = summary_of(draws[0]) | {"draws": len(draws)}
    if len(draws) > 1:
        for name in STATISTICS:
            value, *ends = over_draws(draws, name)
            finite = [end if end < float("inf") else None for end in ends]
            summary |= {name: value, f"{name}_interval": finite}
    return summary


def _summaries_of_steps(steps: Comparison, notes: dict[str, str]) -> dict[str, dict[str, Any]]:
    summaries = {name: summary_of(steps[name]) | {"what_is_new": notes[name]} for name in notes}
    for name, (change, *ends) in _changes(steps, notes).items():
        summaries[name] |= {"change": change, "change_interval": ends}
    return summaries
