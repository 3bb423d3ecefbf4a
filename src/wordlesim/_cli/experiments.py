"""wordlesim sweep, and wordlesim compare."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

import wordlesim
from wordlesim import plots
from wordlesim._cli import games, options, output, players
from wordlesim._cli.options import NamedList
from wordlesim._simulation.results.comparison import Comparison, caption, table
from wordlesim._simulation.results.comparison_files import json_cells
from wordlesim._simulation.results.result_files import check_result_path


def _experiment(run_it: Callable[..., Comparison]) -> options.Command:
    """Add the options that both commands share, and show the comparison that is returned."""

    @players.lists
    @players.attempts(10)
    @options.max_guesses("6")
    @click.option(
        "--loss-cost",
        type=float,
        metavar="GUESSES",
        help="The number of guesses that a lost game counts as.  [default: one more than "
        "--max-guesses]",
    )
    @click.option(
        "--top",
        type=click.IntRange(1),
        default=20,
        metavar="N",
        help="The number of rows to show, best first.",
    )
    @options.seed
    @options.output("--out", "Save every row to a .csv or .json file.", check_result_path)
    @options.plot
    @options.json
    @options.long_work
    @functools.wraps(run_it)
    def command(
        top: int,
        seed: int | None,
        out: str | None,
        plot: str | None,
        as_json: bool,
        run: options.RunKeywords,
        **arguments: Any,
    ) -> None:
        found = run_it(rng=seed, **run, **arguments)
        if as_json:
            output.print_json(_document(found)[: top if options.is_given("--top") else None])
        else:
            heading, rows = table(found, top)
            output.print_table([heading[0], *(f">{name}" for name in heading[1:-1]), ""], rows)
            click.echo(caption(found, top))
        if out:
            found.save(out)
        if plot:
            plots.comparison(found, plot)

    return command


def _document(found: Comparison) -> list[dict[str, Any]]:
    cells = json_cells(found.columns())
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]


@click.command()
@players.player
@options.word_list("--openers", "The first guesses to try, by default each of the player's words")
@click.option(
    "--opener",
    multiple=True,
    metavar="WORD[,WORD]",
    help="Try this first guess, or several words joined by commas to play in order. May be "
    "repeated.",
)
@options.checkpoint
@_experiment
def sweep(
    player: str, lists: games.Lists, openers: str | None, opener: tuple[str, ...], **given: Any
) -> Comparison:
    """Find the best first guess for a player.

    The player plays the same answers once with each opener, which is a fixed first guess. The
    openers are ranked by mean cost: the mean number of guesses, with a lost game counted as
    --loss-cost. By default the answers are Wordle's.

    \b
    Example:
      wordlesim sweep --player entropy --opener salet --opener adieu --opener crane,spilt
    """
    choice = players.choose(player, _on_wordle(lists, player))
    if isinstance(choice.player, wordlesim.Tree):
        raise click.UsageError(
            "a tree has its own opener, so sweep cannot try other openers with it"
        )
    starts: list[Any] = [_words(each) for each in opener]
    if player == "robot":
        for start in starts:
            players.check_robot_opener(lists, start)
    if openers:
        starts.extend(options.load_pool(openers, choice.answers.words.word_length()))
    players.announce(lists.mode, choice.answers, {player: choice})
    return wordlesim.sweep(choice.player, choice.answers.words, starts or None, **given)


@click.command()
@click.argument("names", nargs=-1, metavar="[PLAYER]...", type=players.name_or_tree)
@_experiment
def compare(names: tuple[str, ...], lists: games.Lists, **given: Any) -> Comparison:
    """Compare several players on the same answers, by default Wordle's.

    A PLAYER is robot, human, a metric such as entropy, or the file of a saved decision tree. To fix
    a player's first guess, add it after a colon, as in human:crane. A tree's first guess cannot be
    changed.

    The players are ranked by mean cost: the mean number of guesses, with a lost game counted as
    --loss-cost. The table gives the 95% confidence interval of that mean.

    \b
    Example:
      wordlesim compare robot human human:crane entropy:salet --seed 1
    """
    if not names:
        raise click.UsageError("name the players to compare, such as: robot human entropy")
    choices = {}
    for name in names:
        kind, _, opener = name.partition(":")
        if kind not in players.NAMES:
            kind, opener = name, ""
        choices[name] = players.choose(kind, _on_wordle(lists, kind), _words(opener))
    answers = lists.answers or lists.guesses or NamedList.load("answers")
    players.announce(lists.mode, answers, choices)
    chosen = {name: choice.player for name, choice in choices.items()}
    return wordlesim.compare(chosen, answers.words, **given)


def _words(openers: str) -> tuple[str, ...]:
    return tuple(openers.replace(",", " ").split())


def _on_wordle(lists: games.Lists, player: str) -> games.Lists:
    """With no list, the robot too plays only Wordle's answers, with all its words."""
    if player == "robot" and not (lists.answers or lists.guesses):
        return replace(lists, answers=NamedList.load("answers"), guesses=NamedList.load("guesses"))
    return lists
