"""Building a Game from the command line, and showing its rows and rankings."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click
import numpy as np

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._cli import options, output
from wordlesim._rules._rows import MODES
from wordlesim._solver._parts import METRICS
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._solver.state import state_of
from wordlesim._solver.tree import Tree
from wordlesim._words.pool import effective_weights
from wordlesim.assistant._lists import by_frequency, without

_UNITS = {
    "entropy": "bits",
    "expected-size": "expected",
    "worst-case": "worst",
    "most-parts": "parts",
}

by = click.option(
    "--by",
    type=click.Choice(METRICS),
    default="entropy",
    show_default=True,
    help="What to rank by.",
)
top = click.option(
    "--top",
    type=click.IntRange(1),
    default=10,
    show_default=True,
    metavar="N",
    help="Guesses to show.",
)
mode = click.option(
    "--mode",
    type=click.Choice(MODES),
    default="normal",
    show_default=True,
    help="What may be guessed.",
)
rows = click.argument("rows", nargs=-1, metavar="[GUESS:SCORE]...")


def game_options(answers: str = "answers", guesses: str = "guesses") -> options.Decorator:
    """Add the lists and the mode, and pass them on as `game`, played through any `rows`."""
    defaults = {"answers": answers, "guesses": guesses}

    def decorate(command: options.Command) -> options.Command:
        @options.word_list("--answers", f"The possible answers, by default {answers}")
        @options.word_list(
            "--guesses",
            f"What else may be guessed, by default {guesses}, or nothing with --answers",
        )
        @options.length
        @mode
        @functools.wraps(command)
        def with_game(
            answers: str | None,
            guesses: str | None,
            length: int | None,
            mode: str,
            rows: Sequence[str] = (),
            **arguments: Any,
        ) -> None:
            if answers is None:
                answers, guesses = defaults["answers"], guesses or defaults["guesses"]
            game = load_game(answers, guesses, length, mode, arguments.get("weighted", False))
            command(game=play(game, rows), **arguments)

        return with_game

    return decorate


def daily_options(command: options.Command) -> options.Command:
    """Add the options of `game_options` for today's Wordle, with --weighted and --exclude.

    A command's `answer` is never excluded.
    """

    @game_options("nyt-likely", "nyt-guesses")
    @click.option("--weighted", "by_use", is_flag=True, help="Take common words to be likelier.")
    @options.word_list("--exclude", "Words that cannot be the answer, such as past ones")
    @functools.wraps(command)
    def with_lists(game: Game, by_use: bool, exclude: str | None, **arguments: Any) -> None:
        given, notes = click.get_current_context().params, []
        if by_use:
            is_english = given["answers"] == "english"
            lists = given["answers"], given["guesses"], given["length"], game.mode
            game = load_game(*lists, weighted=True) if is_english else by_frequency(game)
        if exclude:
            past = options.load_pool(exclude, game.answers.word_length())
            answer, before = arguments.get("answer", ""), len(game.answers)
            game = without(game, past.apply_filter(lambda word: word != answer.lower()))
            notes.append(f", less {before - len(game.answers):,} excluded")
        answers = given["answers"] or "nyt-likely"
        guesses = given["guesses"] or given["answers"] or "nyt-guesses"
        weighted = "" if game.answers.weights is None else " weighted"
        output.note(
            f"Playing {game.mode} mode with {len(game.answers):,}{weighted} answers "
            f"({answers}{''.join(notes)}) and {len(game.guesses):,} guesses ({guesses})."
        )
        command(game=game, **arguments)

    return with_lists


def load_game(
    answers: str, guesses: str | None, length: int | None, mode: str, weighted: bool = False
) -> Game:
    pool = options.load_pool(answers, length, weighted)
    if guesses == "english":
        length = pool.word_length()
    return Game(pool, options.load_pool(guesses, length) if guesses else None, mode=mode)


def parse_row(row: str) -> tuple[str, str]:
    guess, colon, colors = row.partition(":")
    if not colon:
        raise WordleSimError(f"the row {brief(row)} should be GUESS:SCORE, like salet:BYBBG")
    return guess, colors


def remark_if_illegal(game: Game, guess: str) -> None:
    if why := state_of(game).why_illegal(guess):
        output.note(f"note: {guess!r} {why}")


def play(game: Game, rows: Sequence[str]) -> Game:
    for row in rows:
        game = game.after(*parse_row(row))
    if not len(game.candidates):
        raise click.ClickException(contradiction_text(game) or "no listed answer fits these rows")
    return game


def contradiction_text(game: Game) -> str | None:
    named = [
        "row {} ({}:{})".format(index + 1, *game.history[index])
        for index in state_of(game).contradiction()
    ]
    if len(named) == 1:
        return f"{named[0]} is a score that no word can give"
    return f"{' and '.join(named)} contradict each other" if named else None


def print_ranking(ranking: Sequence[RankedGuess], metric: str) -> None:
    unit = _UNITS[metric] + ("" if ranking[0].exact else " (estimate)")
    output.print_table(
        ["guess", f">{unit}", ""],
        (
            [
                guess.word,
                guess.value if isinstance(guess.value, int) else f"{guess.value:.3f}",
                "could win" if guess.is_candidate else "",
            ]
            for guess in ranking
        ),
    )


def tree_summary(tree: Tree, game: Game) -> dict[str, Any]:
    return {
        "opener": tree.opener,
        "answers": len(tree),
        "total": tree.total,
        "mean": tree.mean,
        "weighted_mean": weighted_mean(tree, game),
        "depth": tree.depth,
        "histogram": tree.histogram.tolist(),
    }


def weighted_mean(tree: Tree, game: Game) -> float | None:
    answers = game.candidates
    if (weights := effective_weights(answers)) is None:
        return None
    return float(np.average([len(tree.path(word)) for word in answers], weights=weights))


def print_tree(tree: Tree, game: Game, **more: object) -> None:
    fields = {"opener": tree.opener, "total": tree.total, "mean": f"{tree.mean:.4f}"}
    if (by_weight := weighted_mean(tree, game)) is not None:
        fields["mean"] = f"{tree.mean:.4f}  (with the answers counted equally, as in the table)"
        fields["weighted mean"] = f"{by_weight:.4f}"
    output.print_fields(fields | {"worst case": tree.depth} | more)
    click.echo()
    output.print_histogram(tree.histogram.tolist(), "answers")


@dataclass(frozen=True)
class TreeSaver:
    out: str | None
    format: str | None
    plot: str | None

    def is_wanted(self) -> bool:
        return bool(self.out or self.plot)

    def __call__(self, tree: Tree) -> None:
        if self.out:
            tree.save(self.out, self.format)
        if self.plot:
            from wordlesim import plots

            plots.tree(tree, self.plot)


def tree_outputs(command: options.Command) -> options.Command:
    """Add --out, --format and --plot, and pass them on as `save_tree`."""

    @options.output("--out", "Save the tree.")
    @click.option(
        "--format",
        type=click.Choice(["selby", "paths", "json", "dot"]),
        help="The format for --out.  [default: .json, .csv for paths, .dot, or else selby]",
    )
    @options.plot
    @functools.wraps(command)
    def with_saver(out: str | None, format: str | None, plot: str | None, **arguments: Any) -> None:
        if format and not out:
            raise click.UsageError("--format goes with --out")
        command(save_tree=TreeSaver(out, format, plot), **arguments)

    return with_saver
