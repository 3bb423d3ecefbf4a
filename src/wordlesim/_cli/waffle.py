"""wordlesim waffle."""

from collections.abc import Sequence
from dataclasses import asdict

import click

from wordlesim import waffle as game
from wordlesim._cli import options, output
from wordlesim._cli.groups import Group
from wordlesim._cli.paths import File
from wordlesim._words import bundled
from wordlesim._words.pool import WordPool
from wordlesim.waffle import _typos
from wordlesim.waffle._board import (
    SEPARATORS,
    SHAPES,
    color_names,
    read_colors,
    read_letters,
    read_pair,
)

_SHOWN_SOLUTIONS = 10
_size = click.option(
    "--size",
    default=5,
    metavar="N",
    help="The width of the board: 5 for a daily Waffle, or 7 for a Deluxe.",
)


@click.group(cls=Group)
def waffle() -> None:
    """Solve and make Waffle boards. To play one, see wordlesim serve.

    A board is its letters or colors in reading order, as one string or as rows.

    \b
    Example:
      wordlesim waffle solve fbouegiulsoomgeloemna GBBGGBBBGYGYYBYBGYYBG
    """


def _halves(pieces: Sequence[str]) -> tuple[str, str]:
    """Cut the arguments after a whole board of letters, where the rest is about as long."""
    if len(pieces) < 2:
        raise click.UsageError("give two boards, each as one string or as rows")
    sizes = [sum(not SEPARATORS.match(symbol) for symbol in piece) for piece in pieces]
    cuts = [cut for cut in range(1, len(pieces)) if sum(sizes[:cut]) in SHAPES]
    cut = min(
        cuts, key=lambda cut: abs(sum(sizes) - 2 * sum(sizes[:cut])), default=len(pieces) // 2
    )
    return " ".join(pieces[:cut]), " ".join(pieces[cut:])


def _rows(board: str) -> list[list[str]]:
    shape = SHAPES[len(board)]
    by_cell = dict(zip(shape.cells, board, strict=True))
    return [[by_cell.get((i, j), " ") for j in range(shape.size)] for i in range(shape.size)]


def _print_board(letters: str, colors: str | None = None) -> None:
    """A colored grid, or where color is not wanted, the letters with the colors beside them."""
    for row, tints in zip(_rows(letters), _rows(colors or " " * len(letters)), strict=True):
        if output.wants_color():
            click.echo(output.tiles((f" {letter.upper()} " for letter in row), tints))
        else:
            click.echo(f"{' '.join(row).upper()}    {' '.join(tints)}".rstrip())
    click.echo()


def _print_swaps(letters: str, solution: str) -> None:
    board, cells = list(letters.upper()), SHAPES[len(letters)].cells
    moves = game.swaps(letters, solution)
    click.echo(f"{output.counted(len(moves), 'swap')}, by (row, column) from 1")
    for i, j in moves:
        one, other = (f"{board[k]} ({cells[k][0] + 1}, {cells[k][1] + 1})" for k in (i, j))
        click.echo(f"{one} with {other}")
        board[i], board[j] = board[j], board[i]


def _print_waffle(board: game.Waffle, as_json: bool) -> None:
    colors = game.colors(board.letters, board.solution)
    if as_json:
        output.print_json(asdict(board) | {"puzzle": board.letters, "colors": colors})
        return
    _print_board(board.letters, colors)
    numbered = {} if board.number is None else {"number": board.number}
    output.print_fields(
        numbered | {"letters": board.letters, "colors": colors, "solution": board.solution}
    )


@waffle.command()
@click.argument("boards", nargs=-1, required=True, metavar="LETTERS COLORS")
@options.word_list("--words", "The dictionary, by default guesses, or english for a Deluxe")
@options.json
def solve(boards: tuple[str, ...], words: str | None, as_json: bool) -> None:
    """Solve a board from its letters and colors.

    \b
    Example:
      wordlesim waffle solve fboue giu lsoom gel oemna GBBGG BBB GYGYY BYB GYYBG
    """
    typed, tints = _halves(boards)
    letters = read_letters(typed)
    colors, shape = color_names(read_colors(tints, len(letters))), SHAPES[len(letters)]
    pool: str | WordPool | None = words
    if words and words not in bundled.NAMES:
        pool = options.load_pool(words, shape.size)
    output.note(f"Playing with the words of {words or shape.word_list}.")
    found, known = game.solve(letters, colors, words=pool), game.deduce(letters, colors, words=pool)
    typos = _typos.find_typos(letters, colors, next(iter(found), None), pool)
    if as_json:
        moves = game.swaps(letters, found[0]) if found else None
        output.print_json(
            {
                "solutions": found,
                "deduced": known,
                "swaps": moves,
                "warning": typos.warning,
                "mends": [correction._asdict() for correction in typos.corrections],
            }
        )
    else:
        _print_board(letters, colors)
        if len(found) > 1 or not (found or typos.corrections):
            click.echo(f"{output.counted(len(found), 'solution')}; this much can be told:")
            _print_board(known)
            click.echo(f"Letters left over: {' '.join(_typos.leftovers(letters, known).upper())}")
            for solution in found[:_SHOWN_SOLUTIONS]:
                click.echo(" ".join(shape.words(solution)))
        if found:
            click.echo("The solution:" if len(found) == 1 else "\nThe likeliest:")
            _print_board(found[0])
            _print_swaps(letters, found[0])
    if typos.warning:
        output.note(typos.warning)
    for correction in typos.corrections:
        output.note(f"If {correction.change}: {' '.join(shape.words(correction.solution))}")
    if not found:
        raise click.ClickException("no solution: a word is not in the list, or there is a typo")


@waffle.command()
@click.argument("boards", nargs=-1, required=True, metavar="LETTERS SOLUTION")
@options.json
def swaps(boards: tuple[str, ...], as_json: bool) -> None:
    """Show a board's colors, and a shortest way to its solution.

    \b
    Example:
      wordlesim waffle swaps fbouegiulsoomgeloemna fugueolnlooseibmomega
    """
    pair = read_pair(*_halves(boards))
    if as_json:
        output.print_json({"colors": game.colors(*pair), "swaps": game.swaps(*pair)})
    else:
        _print_board(pair[0], game.colors(*pair))
        _print_swaps(*pair)


@waffle.command()
@_size
@options.seed
@options.json
def generate(size: int, seed: int | None, as_json: bool) -> None:
    """Make a new board.

    \b
    Example:
      wordlesim waffle generate --size 7 --seed 1
    """
    board = game.generate(size, rng=seed)
    output.note(f"Playing with the common words of {'answers' if size == 5 else 'english'}.")
    _print_waffle(board, as_json)


@waffle.command("import")
@click.argument("file", required=False, type=File())
@click.option(
    "--number",
    type=int,
    metavar="N",
    help="If FILE is an archive of boards, the number of the board to read.",
)
@_size
@click.option(
    "--url", metavar="URL", help="Fetch the board from this address instead of wafflegame.net."
)
@options.json
def import_board(
    file: str | None, number: int | None, size: int, url: str | None, as_json: bool
) -> None:
    """Read an official board from FILE, or with no FILE fetch today's.

    \b
    Example:
      wordlesim waffle generate --json > board.json
      wordlesim waffle import board.json
    """
    if file:
        options.refuse(
            "--url", "--size", because="is for fetching a board, so it cannot be used with a file"
        )
    else:
        options.refuse("--number", because="can be used only with a file")
    _print_waffle(game.load(file, number=number) if file else game.download(size, url=url), as_json)
