"""Cells of text tables: splitting lines, reading numbers, and keeping words text in a sheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from wordlesim._base.errors import WordleSimError, brief

_QUOTES = {"'": "'", '"': '"', "‘": "’", "“": "”"}
_GROUPING = re.compile(r"(?<=\d)[ '’_\u00a0\u202f](?=\d{3}(?!\d))")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
# How a number reads if the point is the decimal mark, and if the comma is.
_NUMBER = {
    mark: re.compile(
        rf"\+?(?:(?:\d+|[1-9]\d{{0,2}}(?:\{group}\d{{3}})+)(?:\{mark}\d*)?|\{mark}\d+){_EXPONENT}",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}
# A spreadsheet runs these as formulas, or turns them into numbers and dates.
_NOT_TEXT = re.compile(r"'*(?:[-=+@#].*|[\d.,/:%e()+-]*\d[\d.,/:%e()+-]*)")


def without_comment_lines(text: str) -> str:
    """Blank the comment lines, Excel's sep= line, and the fences of text pasted from a chat."""
    if any(mark in text for mark in ("#", "```", "//", "sep=")):
        return re.sub(r'(?m)^[ \t]*(?:"?#|```|// |sep=.$).*', "", text)
    return text


def without_comment(line: str) -> str:
    if "#" in line:
        line = re.split(r"\s#", line, maxsplit=1)[0]
    return line if line.strip() else ""


def find_delimiter(lines: Sequence[str]) -> str | None:
    """The mark between columns in most lines, or None for spaces or a single column."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    spaced_number = re.compile(r"\s*[^\s,]+\s+[\d.,]+(?:[eE][-+]?\d+)?%?\s*")
    for mark in "\t;|,":
        found = [line for line in bare if mark in line]
        if 2 * len(found) >= len(bare) > 0 and not (
            mark == "," and all(map(spaced_number.fullmatch, found[-3:]))
        ):
            return mark
    return None


def split(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        line = line.strip()
        if line.isalnum():
            return [line]
        # In a file that is mostly bare words, a row such as ",," or "crane,3" still has columns.
        delimiter = next((mark for mark in "\t;" if mark in line), None)
        if delimiter is None:
            delimiter = "," if re.match(r"[^\s,]*\s*,", line) else " "
            line = re.sub(r"\s+", " ", _GROUPING.sub("", line))
    return [_unquote(cell.strip()) for cell in split_csv(line, delimiter)]


def split_csv(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    if line.count('"') % 2:
        raise WordleSimError("a quote is not closed")
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise WordleSimError(str(error)) from None


def _unquote(cell: str) -> str:
    if len(cell) > 3 and cell.startswith('="') and cell.endswith('"'):  # Excel's way to force text
        return cell[2:-1]
    return cell[1:-1] if len(cell) > 2 and _QUOTES.get(cell[0]) == cell[-1] else cell


def _reading(cell: str, mark: str) -> float | None:
    bare = _GROUPING.sub("", cell).removesuffix("%").rstrip()
    if not _NUMBER[mark].fullmatch(bare):
        return None
    value = float(bare.replace("," if mark == "." else ".", "").replace(",", "."))
    return value / 100 if cell.endswith("%") else value


def is_number(cell: str) -> bool:
    return any(_reading(cell.lstrip("-"), mark) is not None for mark in _NUMBER)


def read_weights(column: Sequence[str], error: Callable[[int, str], WordleSimError]) -> list[float]:
    """Read a column in the one convention, decimal point or decimal comma, that fits all of it."""
    readings = []
    for mark in _NUMBER:
        values = [_reading(cell, mark) for cell in column]
        readings.append(values)
        # 1.234 is a decimal unless the column rules that out; 1,234 could be either.
        if None not in values and not any("," in cell for cell in column):
            break
    for index, cell in enumerate(column):
        values = [reading[index] for reading in readings]
        if all(value is None or value >= 1e300 for value in values):
            found = f"{brief(cell)} is not a weight" if cell else "this word has no weight"
            raise error(index, f"{found}; a line has one word and, in all lines or none, a number")
    whole = [[value for value in values if value is not None] for values in readings]
    fitting = [values for values in whole if len(values) == len(column)]
    if not fitting:
        index = max(reading.index(None) for reading in readings)
        raise error(index, f"{column[index]!r} has another decimal mark than the weights above it")
    # Where every number has a comma, both readings give the same proportions.
    if fitting[0] != fitting[-1] and not all("," in cell for cell in column):
        index = next(index for index, cell in enumerate(column) if "," in cell)
        raise error(
            index,
            f"the comma in {column[index]!r} may mark decimals or thousands; "
            "write the weights with a decimal point and no thousands mark",
        )
    return fitting[-1]


def guard(word: str) -> str:
    """Put an apostrophe before a word that a spreadsheet would not keep as text."""
    return f"'{word}" if _NOT_TEXT.fullmatch(word) else word


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without a byte-order mark, Excel reads UTF-8 as a legacy code page.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()
