"""Telling a table's closing total from its last word, which may be `total` too."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from wordlesim._words.files.cells import reading
from wordlesim._words.files.columns import Layout, is_serial
from wordlesim._words.files.rows import Cells

_LABEL = re.compile(r"(?i)(totals?|sum):?")
_ROUNDING = 0.01  # of a sum of fractions, relative to it


def closing_total(
    ending: Cells, entries: Callable[[], Iterator[Cells]], layout: Layout, unit: str
) -> tuple[bool, list[str]]:
    """Whether the last row is a total, with a note if no sum confirms that."""
    number, last = ending
    label = _cell(last, layout.word)
    if layout.width == 1 or not _LABEL.fullmatch(label) or layout.is_result:
        return False, []
    above = [row for (_, row), _ in pairwise(entries())]
    if len(above) < 2:
        return False, []
    columns = [[_cell(row, place) for row in above] for place in range(layout.width)]
    summed = range(layout.width) if layout.weight is None else [layout.weight]
    if any(_is_sum(_cell(last, place), columns[place]) for place in summed):
        return True, []
    is_styled_alike = any(_style(word) == _style(label) for word in columns[layout.word])
    lacks_first_cell = not last[0] and all(columns[0])  # where the others have a date or a rank
    lacks_weight = layout.weight is not None and not _cell(last, layout.weight)
    if is_styled_alike and not (lacks_first_cell or lacks_weight):
        return False, []
    return True, [f"took {unit} {number}, {label!r}, for a total"]


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _style(word: str) -> tuple[bool, bool, bool]:
    return word.islower(), word.isupper(), word.endswith(":")


def _is_sum(total: str, column: list[str]) -> bool:
    """With either decimal mark. Rows that are numbered 1, 2 and 3 have no sum."""
    for mark in ".,":
        values = [reading(cell, mark) for cell in column if cell]
        value = reading(total, mark)
        are_whole = all(number.is_integer() for number in values)
        is_close = math.isclose(sum(values), value, rel_tol=0 if are_whole else _ROUNDING)
        if value > 0 and is_close and not is_serial([*values, value], least_rows=3):
            return True
    return False
