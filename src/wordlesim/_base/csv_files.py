"""Writing CSV in which words stay text, in a spreadsheet too."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_NOT_TEXT = re.compile(
    r"'*+(?:[-=+@#].*|(?=\D*+\d)[\d.,/:%e()+-]+|true|false"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)-?\d+)"
)


def guard(word: str) -> str:
    """Put an apostrophe before a word that a spreadsheet would not keep as text."""
    return f"'{word}" if _NOT_TEXT.fullmatch(word) else word


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    plain = csv.writer(stream, lineterminator="\n")
    quoting = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = [guard(cell) if isinstance(cell, str) else cell for cell in row]
        # A reader, a spreadsheet among them, may take these too for the mark between columns.
        has_mark = any(isinstance(cell, str) and (";" in cell or "|" in cell) for cell in cells)
        (quoting if has_mark else plain).writerow(cells)
    text = stream.getvalue()
    # Without a byte-order mark, Excel reads UTF-8 as a legacy code page.
    return text if text.isascii() else "\ufeff" + text


def table_csv(heading: Iterable[str], rows: Iterable[Sequence[object]], version: int) -> str:
    """A table in a format of ours, whose last column is its version."""
    return to_csv([[*heading, "version"], *([*row, version] for row in rows)])
