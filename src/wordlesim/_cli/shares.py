"""wordlesim shares."""

import os
import sys
from collections import Counter, defaultdict
from contextlib import nullcontext

import click

from wordlesim._base.errors import FormatError
from wordlesim._base.files import check_path
from wordlesim._base.tasks import Runner
from wordlesim._base.text import read_limited
from wordlesim._cli import games, options, output
from wordlesim._cli.options import NamedList
from wordlesim._cli.paths import File
from wordlesim._simulation.players.word_weights import is_learned_language
from wordlesim._words import bundled
from wordlesim._words.pool import WordPool
from wordlesim.shares import Share, infer
from wordlesim.shares._exports import texts_in
from wordlesim.shares._grids import WIDTH
from wordlesim.shares._infer import any_word
from wordlesim.shares._text import other_game, parse_and_count

_END_OF_INPUT = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
_SURE = 0.95


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=File("-"))
@click.option(
    "--number", type=int, metavar="N", help="Use only the grids of the puzzle with this number."
)
@click.option(
    "--strict",
    is_flag=True,
    help="Keep only the words that could have given every row. By default, a few wrong or "
    "stray grids are tolerated.",
)
@options.word_list(
    "--answers",
    "The possible answers, by default nyt-guesses, with the words of nyt-likely counted as "
    "likelier",
)
@options.word_list("--guesses", "The words that people guess, by default nyt-guesses")
@options.word_files
@games.top
@options.json
@options.workers_option
def shares(
    files: tuple[str, ...],
    number: int | None,
    strict: bool,
    answers: str | None,
    guesses: str | None,
    top: int,
    as_json: bool,
    workers: int | None,
) -> None:
    """Find the day's answer from shared grids, in files or on standard input.

    \b
    Example:
      echo 🟨🟩🟨🟨🟩 🟩🟨🟩🟨🟨 | wordlesim shares --strict --answers answers
    """
    if not (answers or guesses):
        options.refuse("--fold", because="can be used only with --answers or --guesses")
    targets = NamedList.load(answers, WIDTH) if answers else None
    words = NamedList.load(guesses, WIDTH) if guesses else None
    _announce(targets, words)
    answer_pool, guess_pool = (given.words if given else None for given in (targets, words))
    own_list = None if answers in bundled.NAMES else answer_pool
    days = _by_puzzle(_read(files or ("-",), own_list), number)
    reports: list[dict[str, object]] = []
    with Runner(progress=sys.stderr.isatty()).meter(len(days), "days") as meter:
        for puzzle, found in days.items():
            ranking = infer(
                found, answers=answer_pool, guesses=guess_pool, strict=strict, workers=workers
            )[:top]
            title = "No number" if puzzle is None else f"Wordle {puzzle}"
            with meter.hidden():
                if not as_json:
                    _print_day(title, len(found), ranking, is_first=not reports)
                _note_doubts(title, ranking)
            reports.append({"number": puzzle, "shares": len(found), "words": ranking})
            meter.advance(1)
    if as_json:
        output.print_json(reports)
    if not any(report["words"] for report in reports):
        raise click.exceptions.Exit(1)


def _print_day(title: str, count: int, ranking: list[tuple[str, float]], is_first: bool) -> None:
    if not is_first:
        click.echo()
    click.echo(f"{title}, {output.counted(count, 'share')}")
    if ranking:
        output.print_table(["word", ">probability"], ([word, _percent(p)] for word, p in ranking))


def _note_doubts(title: str, ranking: list[tuple[str, float]]) -> None:
    if not ranking:
        output.note(
            f"{title}: no word makes every row possible. One lie or stray grid is enough for "
            "that; without --strict they are tolerated."
        )
    elif ranking[0][1] < _SURE:
        output.note(f"{title}: the evidence is too thin to be sure; more shares would help.")


def _announce(answers: NamedList | None, guesses: NamedList | None) -> None:
    answers = answers or NamedList("nyt-guesses, likely ones first", any_word())
    if guesses is None:
        guesses = NamedList.load("nyt-guesses") if is_learned_language(answers.words) else answers
    output.note(
        f"Playing with {answers.describe('answer')} and {guesses.describe('guess', 'guesses')}."
    )


def _read(files: tuple[str, ...], own_list: WordPool | None) -> list[Share]:
    """A user's own list of answers may be that of another edition, whose shares are then read."""
    found, skipped = list[Share](), Counter[str]()
    for file in files:
        if file == "-" and sys.stdin.isatty():
            output.note(f"Paste the shares, and then press {_END_OF_INPUT}.")
        source = "stdin" if file == "-" else check_path(file)
        with nullcontext(sys.stdin.buffer) if file == "-" else open(source, "rb") as stream:
            data = read_limited(stream, source)
        for name, text in texts_in(data, source):
            try:
                more, reasons = parse_and_count(text)
            except FormatError as error:
                raise FormatError(f"{name}: {error}") from None
            has_wordle = any(share.number is not None for share in more)
            if own_list is not None and not (has_wordle and is_learned_language(own_list)):
                more, reasons = parse_and_count(text, other_game(text))
            found += more
            skipped += reasons
    for reason, count in skipped.most_common():
        output.note(f"Skipped {output.counted(count, 'grid')} {reason}.")
    if not found:
        raise click.ClickException("no Wordle share was found in the input")
    return found


def _by_puzzle(found: list[Share], wanted: int | None) -> dict[int | None, list[Share]]:
    """Shares with no number join the others if those agree, and else stand apart."""
    groups = defaultdict(list)
    numbers = sorted({share.number for share in found if share.number is not None})
    assumed = None if len(numbers) > 1 else next(iter(numbers), wanted)
    for share in found:
        groups[assumed if share.number is None else share.number].append(share)
    if wanted is None:
        return {number: groups[number] for number in [*numbers, None] if number in groups}
    if wanted not in groups:
        present = ", ".join(map(str, numbers[:10])) + (", ..." if numbers[10:] else "")
        raise click.ClickException(f"no share is of puzzle {wanted}; they are of {present}")
    return {wanted: groups[wanted]}


def _percent(probability: float) -> str:
    if 0.001 <= probability <= 0.999:
        return f"{probability:.1%}"
    return ">99.9%" if probability > 0.5 else "<0.1%"
