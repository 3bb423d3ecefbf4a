"""wordlesim find."""

import click

from wordlesim import assistant
from wordlesim._cli import games, options, output
from wordlesim._solver.game import Game


@click.command()
@click.argument("known", nargs=-1, metavar="[GREEN] [GUESS:SCORE]...")
@click.option(
    "-y",
    "--yellow",
    multiple=True,
    metavar="LETTERS",
    help="Letters that are in the word. A pattern such as ?a??? says that the word has an A, "
    "but not in the second place.",
)
@click.option(
    "-g",
    "--gray",
    "--grey",
    multiple=True,
    metavar="LETTERS",
    help="Letters that are not in the word.",
)
@options.word_list("--words", "The words to search, by default nyt-guesses")
@options.length
@options.word_files
@options.json
def find(
    known: tuple[str, ...],
    yellow: tuple[str, ...],
    gray: tuple[str, ...],
    words: str | None,
    length: int | None,
    as_json: bool,
) -> None:
    """List the words that fit your clues, most common first.

    GREEN is a pattern of the letters whose places you know, with ? for each unknown letter. Each
    GUESS:SCORE is a guess already played and its colors, such as salet:BYBBG, where G is green, Y
    is yellow and B is black.

    \b
    Example:
      wordlesim find "s?a??" --yellow "???e?" --gray trlcp
      wordlesim find crane:BYBBY tiger:BYBYG
    """
    rows = [text for text in known if ":" in text]
    green, *extra = [text for text in known if ":" not in text] or [""]
    if extra:
        raise click.UsageError(f"give one pattern of greens; {extra[0]!r} should be GUESS:SCORE")
    if length is None and green:
        length = len(green)
    elif length is None and rows:
        length = len(games.parse_row(rows[0])[0])
    if words is None:
        words = "nyt-guesses" if length in (None, 5) else "english"
    listed = options.NamedList.load(words, length)
    output.note(f"Looking in {listed.describe('word')}.")
    pool = games.play(Game(listed.words), rows).candidates if rows else listed.words
    found = assistant.find(pool, green, yellow, gray)
    if not found:
        raise click.ClickException("no word fits those letters")
    if as_json:
        output.print_json(found)
    else:
        click.echo("\n".join(found))
