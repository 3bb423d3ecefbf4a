"""wordlesim hangman."""

from typing import Any

import click

from wordlesim._base.csv_files import table_csv
from wordlesim._base.files import write_text
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.tasks import Runner
from wordlesim._cli import options, output
from wordlesim.hangman import _evaluation
from wordlesim.hangman._dictionary import Dictionary
from wordlesim.hangman._letters import STRATEGIES
from wordlesim.hangman._pattern import parse
from wordlesim.hangman._solver import Advice, advise
from wordlesim.hangman._strategy import ADVICE_SECONDS, EVALUATION_SECONDS, Strategy, TooLarge

_UNITS = {
    "entropy": "{:.3f} bits",
    "hits-only": "{:.3f} bits",
    "occurrences": "{:.0f} occurrences",
    "most-words": "{:.0f} words",
    "optimal": "{:.3f} expected misses",
}
_COLUMNS = ("games", "mean_guesses", "mean_misses", "win_rate", "total_guesses", "total_misses")
_CSV_VERSION = 1


@click.command()
@click.argument("pattern", required=False)
@click.option(
    "-i",
    "--incorrect",
    multiple=True,
    metavar="LETTERS",
    help="The letters that you guessed and that are not in the word.",
)
@click.option(
    "-l",
    "--list",
    "list_words",
    is_flag=True,
    help="List the matching words instead of ranking letters.",
)
@options.word_list("--words", "The dictionary, by default english")
@options.word_files
@click.option(
    "--by",
    type=click.Choice(STRATEGIES),
    multiple=True,
    help="The strategy that chooses letters.  [default: entropy]",
)
@click.option(
    "--miss-penalty",
    type=float,
    multiple=True,
    metavar="BITS",
    help="With --by entropy, the penalty for a wrong letter, in bits of information.",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="The time allowed for --by optimal.  [default: 10, or 120 with --evaluate]",
)
@click.option(
    "--evaluate",
    is_flag=True,
    help="Play a game on every word and compare strategies. --by and --miss-penalty may then "
    "be repeated.",
)
@options.word_list("--secrets", "With --evaluate, the secret words to play")
@click.option(
    "--length",
    type=int,
    multiple=True,
    metavar="N",
    help="With --evaluate, play only the words of this length.",
)
@options.output("--out", "Save the evaluation as CSV.")
@options.plot
@options.json
@options.long_work
def hangman(
    pattern: str | None,
    incorrect: tuple[str, ...],
    list_words: bool,
    words: str | None,
    by: tuple[str, ...],
    miss_penalty: tuple[float, ...],
    time_limit: float | None,
    evaluate: bool,
    as_json: bool,
    run: options.RunKeywords,
    **evaluation: Any,
) -> None:
    """Find the best letter to guess. In PATTERN, a blank is ?, _ or a full stop.

    \b
    Examples:
      wordlesim hangman "?la???g" -i es
      wordlesim hangman --evaluate --length 12
    """
    _check_flags(pattern, list_words, by, miss_penalty, evaluate)
    name = words or "english"
    dictionary = Dictionary(options.word_source(name), **options.reading())
    secrets = f", on the secrets of {evaluation['secrets']}" if evaluation["secrets"] else ""
    output.note(f"Playing with the words of {name}{secrets}.")
    strategies = _strategies(by or (STRATEGIES[:-1] if evaluate else ("entropy",)), miss_penalty)
    if time_limit is None:
        time_limit = EVALUATION_SECONDS if evaluate else ADVICE_SECONDS
    try:
        if pattern is None:
            _evaluate(dictionary, strategies, time_limit, as_json, run, **evaluation)
            return
        ((strategy, penalty),), missed = strategies.values(), "".join(incorrect)
        advice = advise(dictionary, pattern, missed, Strategy.of(strategy, penalty, time_limit))
    except TooLarge as error:
        raise click.ClickException(str(error)) from None
    if not advice.candidates:
        raise click.ClickException("no word matches that pattern and those misses")
    if as_json:
        letters = {} if list_words else {"letters": advice.letters}
        output.print_json({**letters, "candidates": list(advice.candidates)})
    elif list_words:
        click.echo("\n".join(advice.candidates))
        output.note(f"{len(advice.candidates)} possible words remaining")
    else:
        unguessed = dictionary.letters.difference(*parse(pattern, missed, dictionary.alphabet))
        _print_advice(advice, strategy, len(unguessed))


def _check_flags(
    pattern: str | None,
    list_words: bool,
    by: tuple[str, ...],
    penalties: tuple[float, ...],
    evaluate: bool,
) -> None:
    if evaluate:
        if pattern is not None:
            raise click.UsageError("--evaluate takes no pattern")
        options.refuse("--incorrect", "--list", because="can be used only with a pattern")
    else:
        if pattern is None:
            raise click.UsageError('give a pattern such as "?la???g", or --evaluate')
        if len(by) > 1 or len(penalties) > 1:
            raise click.UsageError("several strategies can be given only with --evaluate")
        options.refuse(
            "--secrets", "--length", "--out", "--plot", because="can be used only with --evaluate"
        )
        options.refuse(*options.LONG_WORK, because="can be used only with --evaluate")
    if list_words:
        options.refuse(
            "--by",
            "--miss-penalty",
            because="is for ranking letters, so it cannot be used with --list",
        )
    if "optimal" not in by:
        options.refuse("--time-limit", because="can be used only with --by optimal")
    if by and "entropy" not in by:
        options.refuse("--miss-penalty", because="can be used only with --by entropy")


def _print_advice(advice: Advice, strategy: str, unguessed: int) -> None:
    if len(advice.candidates) == 1:
        click.echo(f"The mystery word must be '{advice.candidates[0]}'.")
        return
    output.note("Best letters to guess:")
    click.echo("\n".join(f"{s}: {_UNITS[strategy].format(value)}" for s, value in advice.letters))
    if unfinished := unguessed - len(advice.letters):
        output.note(
            f"The first letter is proven best. Time ran out on {unfinished} others, but none "
            "of them is better."
        )
    output.note(f"{len(advice.candidates)} possible words remaining")


def _strategies(by: tuple[str, ...], penalties: tuple[float, ...]) -> dict[str, tuple[str, float]]:
    """By its name in a table, each strategy and its penalty."""
    strategies: dict[str, tuple[str, float]] = {}
    for name in by:
        for penalty in penalties if name == "entropy" and penalties else [0]:
            strategies[f"{name}, penalty {penalty:g}" if penalty else name] = name, penalty
    return strategies


def _evaluate(
    dictionary: Dictionary,
    strategies: dict[str, tuple[str, float]],
    time_limit: float,
    as_json: bool,
    run: options.RunKeywords,
    secrets: str | None,
    length: tuple[int, ...],
    out: str | None,
    plot: str | None,
) -> None:
    listed = (
        Dictionary(options.word_source(secrets), **options.reading()) if secrets else dictionary
    )
    played = _evaluation.find_secrets(dictionary, listed, length)
    results = {
        name: _evaluation.evaluate(Strategy.of(by, penalty, time_limit), played, Runner(**run))
        for name, (by, penalty) in strategies.items()
    }
    parts = [
        (name, size, result.by_length[size])
        for size in next(iter(results.values())).by_length
        for name, result in results.items()
    ]
    totals = [(name, "all", result) for name, result in results.items()]
    heading = ["strategy", "length", *_COLUMNS]
    rows = [
        [name, size, *(getattr(part, column) for column in _COLUMNS)]
        for name, size, part in [*parts, *totals]
    ]
    if as_json:
        output.print_json([dict(zip(heading, row, strict=True)) for row in rows])
    else:
        output.print_table(
            [">length", "strategy", ">games", ">guesses", ">misses", ">wins"],
            (
                [size, name, f"{games:,}", f"{guesses:.3f}", f"{misses:.3f}", f"{wins:.1%}"]
                for name, size, games, guesses, misses, wins, *_ in rows
            ),
        )
    if out:
        write_text(out, table_csv(heading, rows, _CSV_VERSION))
    if plot:
        with deferred_interrupt():
            from wordlesim import plots

        plots.hangman(results, plot)
