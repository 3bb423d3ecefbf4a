"""Cells of text tables: splitting them, and reading numbers."""

import csv
import math
import re
from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief

WEIGHT_LIMIT = 1e300
TOO_HEAVY = "the weights are too large: their sum could overflow, so scale them all below 1e300"
_GROUPING = re.compile(r"(?<=\d)[ '’_\u00a0\u202f](?=\d{3}(?!\d))")
_SPACED_NUMBER = re.compile(r"\s*[^\s,]+\s+[\d.,]+(?:[eE][-+]?\d+)?%?\s*")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
# How a number reads if the point is the decimal mark, and if the comma is.
_NUMBER = {
    mark: re.compile(
        rf"\+?(?:(?:\d+|[1-9]\d{{0,2}}(?:\{group}\d{{3}})+)(?:\{mark}\d*)?|\{mark}\d+){_EXPONENT}",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}
FAILED_FORMULA = re.compile(r"#(?:N/A\b|[A-Z/0]+[!?])")
_COMMENT_LINE = re.compile(
    rf'(?m)^[ \t]*(?:"?(?!{FAILED_FORMULA.pattern}|#\d*[,;]\w)#|```|// |sep=.$).*'
)
_WORD = re.compile(
    r".*=|(?!.*\d[-/.:]\w+[-/.:]\d).*[^\W\d_]"
)  # an equation, or letters but no date


def without_comment_lines(text: str) -> str:
    """Blank comments, Excel's sep= line and a chat's fences, but not `#N/A` or `#,word`."""
    has_any = any(mark in text for mark in ("#", "```", "//", "sep="))
    return _COMMENT_LINE.sub("", text) if has_any else text


def delimiter_of(lines: list[str]) -> str | None:
    """The mark between columns in the most lines, if that is half of them."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    counts = Counter({mark: sum(mark in line for line in bare) for mark in "\t;|,"})
    ((mark, count),) = counts.most_common(1)
    is_decimal = mark == "," and all(map(_SPACED_NUMBER.fullmatch, bare[-3:]))
    return mark if 2 * count >= len(bare) > 0 and not is_decimal else None


def split_csv(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    if line.count('"') % 2:
        raise WordleSimError("a quote is not closed")
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise WordleSimError(str(error)) from None


def reading(cell: str, mark: str) -> float:
    """The number, if `mark` is the decimal mark, or else NaN."""
    bare = _GROUPING.sub("", cell).removesuffix("%").rstrip()
    if not _NUMBER[mark].fullmatch(bare):
        return math.nan
    value = float(bare.replace("," if mark == "." else ".", "").replace(",", "."))
    return value / 100 if cell.endswith("%") else value


def is_number(cell: str) -> bool:
    return any(reading(cell.lstrip("-"), mark) >= 0 for mark in _NUMBER)


def is_word(cell: str, phrases: bool = False) -> bool:
    is_whole = phrases or len(cell.split()) == 1
    return is_whole and bool(_WORD.match(cell[:100])) and not is_number(cell)


def filled(row: list[str]) -> int:
    """The width of a row, less its empty cells at the end."""
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def read_weights(
    column: list[str], error: Callable[[int, str], WordleSimError]
) -> NDArray[np.float64]:
    """Read a column in the one convention, decimal point or decimal comma, that fits all of it."""
    if all(map(str.isdecimal, column)) and max(map(len, column)) < 300:
        return np.fromiter(map(float, column), float)
    points, commas = (np.fromiter((reading(cell, mark) for cell in column), float) for mark in ".,")
    is_weight = (points < WEIGHT_LIMIT) | (commas < WEIGHT_LIMIT)
    if not is_weight.all():
        row = int(is_weight.argmin())
        if np.isfinite(points[row]) or np.isfinite(commas[row]):
            raise error(row, TOO_HEAVY)
        cell = column[row]
        found = f"{brief(cell)} is not a weight" if cell else "this word has no weight"
        raise error(
            row,
            f"{found}; each line must have one word, and either every line or no line must "
            "have a weight",
        )
    fitting = [values for values in (points, commas) if not np.isnan(values).any()]
    if not fitting:
        row = int(max(np.isnan(points).argmax(), np.isnan(commas).argmax()))
        raise error(row, f"{column[row]!r} has another decimal mark than the weights above it")
    # 1.234 and 1,234 are ambiguous unless the column rules one reading out. Where every number has
    # the mark, both readings give the same proportions.
    for mark, name in (",", "comma"), (".", "point"):
        has_mark = [mark in cell for cell in column]
        if any(has_mark) and not all(has_mark) and (fitting[0] != fitting[-1]).any():
            row = has_mark.index(True)
            raise error(
                row,
                f"the {name} in {column[row]!r} may mark decimals or thousands; write the weights "
                "with no thousands mark, or all with a decimal point, as in 1.500 and 950.0",
            )
    return fitting[-1 if any("," in cell for cell in column) else 0]
