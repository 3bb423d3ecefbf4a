"""wordlesim study."""

from itertools import pairwise
from typing import Any

import click

import wordlesim
from wordlesim import optimal, plots
from wordlesim._cli import options, output, players
from wordlesim._cli.options import NamedList
from wordlesim._cli.simulation import greenest_text, summary_of
from wordlesim._simulation.results.comparison import Comparison
from wordlesim._simulation.results.result import STATISTICS, SimulationResult
from wordlesim._simulation.study import DRAWS, STUDY_ATTEMPTS, over_draws, study_with_draws
from wordlesim._simulation.study_players import robot_to_human
from wordlesim._study.real_games import WORDLE_GUESSES, real_rows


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
    rows = pools | {name: [steps[name]] for name in notes if steps}
    summaries = {name: _summary_of_draws(draws) for name, draws in rows.items()}
    for name, note in notes.items():
        summaries[name]["what_is_new"] = note
    for before, name in pairwise(notes):
        assert steps
        change, *ends = steps.difference(name, before, "all_greens_rate")
        summaries[name] |= {"change": change, "change_interval": ends}
    if as_json:
        output.print_json(summaries)
    else:
        output.print_table(
            ["pool", ">all greens", ">95% interval", ">guesses", "most often all green"],
            ([name, *_cells(summaries[name]), greenest_text(pools[name][0])] for name in pools),
        )
        if steps:
            _print_players({name: summaries[name] for name in notes}, seed)
    if plot:
        plots.study(rows, plot, steps=steps)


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


def _summary_of_draws(draws: list[SimulationResult]) -> dict[str, Any]:
    """The statistics are over all draws, and the rest is the first draw's."""
    summary = summary_of(draws[0]) | {"draws": len(draws)}
    for name in STATISTICS:
        value, *ends = over_draws(draws, name)
        finite = [end if end < float("inf") else None for end in ends]
        summary |= {name: value, f"{name}_interval": finite}
    return summary


def _cells(summary: dict[str, Any]) -> list[str]:
    low, high = summary["all_greens_rate_interval"]
    interval = "exact" if low == high else f"{low:.2%} to {high:.2%}"
    return [f"{summary['all_greens_rate']:.2%}", interval, f"{summary['mean_guesses']:.3f}"]


def _print_players(summaries: dict[str, dict[str, Any]], seed: int | None) -> None:
    rows = []
    for name, summary in summaries.items():
        (rate, interval, guesses), text = _cells(summary), ""
        if "change" in summary:
            change, (low, high) = summary["change"], summary["change_interval"]
            text = f"{100 * change:+.2f} ± {100 * max(high - change, change - low):.2f}"
        rows.append([name, rate, interval, text, guesses, summary["what_is_new"]])
    click.echo("\nOn Wordle's 2,315 answers within six guesses, each player beside the one above:")
    output.print_table(
        ["player", ">all greens", ">95% interval", ">change", ">guesses", "what is new"], rows
    )
    click.echo("\nIn real games (on other single answers the model can be several points off):")
    output.print_table(
        ["answer", ">games", ">people", ">model"],
        (
            [answer, f"{count:,}", f"{seen:.1%}", f"{model:.1%}"]
            for answer, count, seen, model in real_rows(seed)
        ),
    )
