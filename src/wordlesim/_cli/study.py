"""wordlesim study."""

import math
from typing import Any

import click

from wordlesim import plots
from wordlesim._cli import options, output, players
from wordlesim._cli.options import NamedList
from wordlesim._cli.simulation import summary_of
from wordlesim._simulation.results.result import STATISTICS
from wordlesim._simulation.study import STUDY_ATTEMPTS
from wordlesim._study.full import DRAWS, Study, full_study
from wordlesim._study.rows import Estimate, StudyRow


@click.command()
@options.word_list("--answers", "The words to make the study's pools from, in place of Wordle's")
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
    """Measure how often a game is won without any yellow letter.

    First the robot, which guesses a random word that fits the clues, plays the word list and
    several pools of words made from it. If the words have weights, these include a pool of the
    common words and a weighted pool. The row weighted-equal shows the weighted pool's games with
    every answer counted equally.

    Without --answers, the study then changes the robot into the model of people, one habit at a
    time, and compares that model with real games.

    \b
    Example:
      wordlesim study --attempts 10 --seed 1
      wordlesim study --answers english --length 4 --attempts 10
    """
    if answers is None:
        options.refuse("--length", "--fold", because="can be used only with --answers")
    words = (
        NamedList.load("guesses", weighted=True)
        if answers is None
        else NamedList.load(answers, length)
    )
    output.note(f"Playing pools made from {words.describe('word')}, the random ones {DRAWS} times.")
    given = None if answers is None else words.words
    found = full_study(given, attempts=attempts, rng=seed, **run)
    if as_json:
        rows = found.pools | found.players
        output.print_json({name: _summary(row) for name, row in rows.items()})
    else:
        _print_pools(found)
        if found.players:
            _print_players(found)
            _print_real_games(found)
            _print_real_rounds(found)
    if plot:
        plots.study(found, plot)


def _summary(row: StudyRow) -> dict[str, Any]:
    """The statistics are over all draws, and the rest is the first draw's."""
    summary = summary_of(row.result)
    summary |= {"draws": len(row.draws), "most_often_all_green": row.greenest}
    for name in STATISTICS:
        value, *ends = row.estimate(name)
        finite = [end if math.isfinite(end) else None for end in ends]
        summary |= {name: value, f"{name}_interval": finite}
    if row.what_is_new is not None:
        summary["what_is_new"] = row.what_is_new
    if row.change is not None:
        change, *ends = row.change
        summary |= {"change": change, "change_interval": ends}
    return summary


def _print_pools(found: Study) -> None:
    rows = []
    for name, row in found.pools.items():
        greenest = ", ".join(f"{word} {rate:.0%}" for word, rate in row.greenest.items())
        rows.append([name, *_rate_cells(row), _guesses_cell(row), greenest])
    output.print_table(
        ["pool", ">all greens", ">95% interval", ">guesses", "most often all green"], rows
    )


def _print_players(found: Study) -> None:
    rows = []
    for name, row in found.players.items():
        change = "" if row.change is None else _points(row.change, 2)
        rows.append([name, *_rate_cells(row), change, _guesses_cell(row), row.what_is_new])
    click.echo("\nOn Wordle's 2,315 answers within six guesses, each player against the one above:")
    output.print_table(
        ["player", ">all greens", ">95% interval", ">change", ">guesses", "what is new"], rows
    )


def _print_real_games(found: Study) -> None:
    rows = []
    for name, real in found.real_games.items():
        rate, low, high = real.people
        people = f"{rate:.1%}", f"{low:.1%} to {high:.1%}"
        model = f"{real.model:.1%}", _points(real.model_lead, 1)
        robot = f"{real.robot:.1%}", _points(real.robot_lead, 1)
        rows.append([name, f"{real.games:,}", *people, *model, *robot])
    click.echo("\nAll greens in real games, and each player's lead over people on those answers:")
    output.print_table(
        ["group", ">games", ">people", ">95% interval", ">human", ">lead", ">vocabulary", ">lead"],
        rows,
    )


def _print_real_rounds(found: Study) -> None:
    rows = []
    for mode, rounds in found.real_rounds.items():
        rows.append([mode, "people", *(f"{shares.people:.1%}" for shares in rounds)])
        rows.append([mode, "model", *(f"{shares.model:.1%}" for shares in rounds)])
    click.echo("\nWrong guesses with no yellow in the New York Times's sample, by round:")
    output.print_table(["mode", "player", ">1", ">2", ">3", ">4", ">5", ">6"], rows)


def _rate_cells(row: StudyRow) -> tuple[str, str]:
    rate, low, high = row.estimate()
    return f"{rate:.2%}", "exact" if low == high else f"{low:.2%} to {high:.2%}"


def _guesses_cell(row: StudyRow) -> str:
    mean, _, _ = row.estimate("mean_guesses")
    return f"{mean:.3f}"


def _points(difference: Estimate, digits: int) -> str:
    value, low, high = difference
    margin = max(high - value, value - low)
    return f"{100 * value:+.{digits}f} ± {100 * margin:.{digits}f}"
