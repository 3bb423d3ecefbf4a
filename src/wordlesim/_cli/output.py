"""What commands print: data to stdout, and everything else to stderr."""

import math
import os
import sys
from collections.abc import Iterable, Mapping, Sequence

import click

from wordlesim._base.display import histogram_rows
from wordlesim._base.interrupts import deferred_interrupt

_BAR_WIDTH = 40
_TILES = {"G": ("black", "green"), "Y": ("black", "yellow"), "B": ("bright_white", "bright_black")}


def note(text: str = "") -> None:
    click.echo(text, err=True)


def print_json(document: object) -> None:
    with deferred_interrupt():
        import json

    click.echo(json.dumps(document))


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with > makes its column right-aligned."""
    lines = [[name.lstrip(">") for name in heading], *([str(cell) for cell in row] for row in rows)]
    widths = [
        max(len(click.unstyle(cell)) for cell in column) for column in zip(*lines, strict=True)
    ]
    text = []
    for line in lines:
        cells = []
        for name, width, cell in zip(heading, widths, line, strict=True):
            padding = " " * (width - len(click.unstyle(cell)))
            cells.append(padding + cell if name.startswith(">") else cell + padding)
        text.append("  ".join(cells).rstrip())
    click.echo("\n".join(text))


def print_fields(fields: Mapping[str, object]) -> None:
    width = max(map(len, fields))
    click.echo("\n".join(f"{name:{width}}  {value}" for name, value in fields.items()))


def counted(count: int, one: str, several: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def print_histogram(histogram: Sequence[int], unit: str) -> None:
    most, bars = max(histogram), histogram_rows(histogram)
    rows = ([*cells, "#" * math.ceil(_BAR_WIDTH * count / most)] for cells, count in bars)
    print_table([">guesses", f">{unit}", ">share", ""], rows)


def tiles(letters: Iterable[str], colors: Iterable[str]) -> str:
    """Letters on their colors, or bare where color is not wanted or a color is not G, Y or B."""
    styles = _TILES if wants_color() else {}
    return "".join(
        click.style(letter, *styles[color]) if color in styles else letter
        for letter, color in zip(letters, colors, strict=True)
    )


def wants_color() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")
