"""Choosing a table's heading and its columns of words and weights, from its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wordlesim._base.errors import WordleSimError, check_int
from wordlesim._words.files.cells import filled, is_number, is_word, reading
from wordlesim._words.files.preamble import (
    TITLE,
    WEIGHT_HEADING,
    WORD_HEADING,
    ReadOptions,
    TopRow,
    is_preamble,
)
from wordlesim._words.files.rows import Cells, Sheet

_MOST_PREAMBLE = 10  # rows
_PLAIN_WEIGHT = re.compile(r"(?i)weights?|counts?|freq(uency)?")
# The first rules a column out even beside a weight's name, as in `letter_count`.
_NEVER_WEIGHT = re.compile(r"(?i)ran[kg]|ind(ex|ice)|len(?!c)|letter|vowel|char|syllab|cumul")
_NO_WEIGHT = re.compile(
    r"(?i)\bid|_id|^(no|nr|num|number|#)\.?$|da(y|te)|year|game|puzzle|problem|wordle|order"
    r"|unnamed|attempts|all_greens|_guesses|loss|won_in|version|histogram"
)


class Layout(NamedTuple):
    start: int  # the rows before this are titles and a heading
    width: int
    word: int
    weight: int | None
    is_guess: bool  # no heading or argument says that this column is the weight
    warnings: list[str]  # about columns that could have been the words or the weights


def choose(sample: list[Cells], sheet: Sheet, options: ReadOptions) -> Layout:
    start, width, names = _heading(sample, sheet, options)
    width = max(width, filled(names))
    rows = [row + [""] * width for _, row in sample[start:]]
    columns = [[row[place] for row in rows if row[place]] for place in range(width)]
    names = [*names, *[""] * width][:width]
    word = _word_column(columns, names, options)
    weight, warnings = _weight_column(columns, names, word, options.weight_column)
    if sheet.lists and options.column is None:
        warnings += _other_lists(columns, names, word)
    is_guess = weight is not None and not names[weight] and options.weight_column is None
    return Layout(start, width, word, weight, is_guess, warnings)


def _heading(sample: list[Cells], sheet: Sheet, options: ReadOptions) -> tuple[int, int, list[str]]:
    """Where the data starts, its width, and the names of its columns."""
    body = sample[min((len(sample) - 1) // 2, _MOST_PREAMBLE) :]
    widths = Counter(filled(row) for _, row in body)
    width = max(widths, key=lambda width: (widths[width], width))
    start, names = 0, sheet.names or []
    while sheet.names is None and start < min(len(sample) - 1, _MOST_PREAMBLE):
        number, row = sample[start]
        below = [cells for _, cells in sample[start + 1 :] if filled(cells) >= width]
        top = TopRow(number, row[: filled(row)], below, options)
        if not below or not is_preamble(top, width, bool(names)):
            break
        start += 1
        if 1 < filled(row) < width and not sheet.spaced and any(map(WORD_HEADING.fullmatch, row)):
            row, width = _short_heading(row, width, below[-1])
        if _is_heading(row, width, sheet.spaced):
            names = [] if sheet.spaced and TITLE.search(" ".join(row)[1:]) else row
    return start, width, names


def _short_heading(row: list[str], width: int, data: list[str]) -> tuple[list[str], int]:
    """`word,n` above `1,crane,12`, as R writes a table; or else the rows have cells to spare."""
    is_numbered = filled(row) == width - 1 and is_number(data[0])
    return (["", *row], width) if is_numbered else (row, filled(row))


def _is_heading(row: list[str], width: int, spaced: bool) -> bool:
    """`word,count` has a name for each column, where `Word list,2024` is a title."""
    fits = filled(row) >= width > 1 and not (spaced and len(row) > width)
    return fits and not any(map(is_number, row)) and not TITLE.search(row[0])


def _find(wanted: str | int, names: list[str], argument: str) -> int:
    lower = [name.lower() for name in names]
    if isinstance(wanted, str) and wanted.lower() in lower:
        return lower.index(wanted.lower())
    if isinstance(wanted, str) and not wanted.isdecimal():
        raise WordleSimError(f"{argument} {wanted!r} is none of {_offer(names, range(len(names)))}")
    number = int(wanted[:9]) if isinstance(wanted, str) else wanted
    return check_int(argument, number, 1, len(names)) - 1


def _offer(names: list[str], places: Sequence[int]) -> str:
    return ", ".join(repr(names[place] or place + 1) for place in places[:9])


def _word_column(columns: list[list[str]], names: list[str], options: ReadOptions) -> int:
    if options.column is not None and len(columns) > 1:
        return _find(options.column, names, "column")
    words = [{cell for cell in column if is_word(cell, options.phrases)} for column in columns]
    places = _named_as_words(words, names) or _with_most_words(words, options.length)
    if len(places) > 1:
        offer = f"give column= (--column) as one of {_offer(names, places)}"
        raise WordleSimError(f"several columns hold words; {offer}")
    return places[0] if places else 0


def _named_as_words(words: list[set[str]], names: list[str]) -> list[int]:
    """`answer`, but not a `guesses` that holds numbers."""
    named = [i for i, name in enumerate(names) if WORD_HEADING.fullmatch(name)]
    return [i for i in named if words[i] or not any(words)]


def _with_most_words(words: list[set[str]], length: int | None) -> list[int]:
    """In `Mon,crane,noun`, weekdays and parts of speech are words too, but few."""
    sized = [{word for word in column if len(word) == length} for column in words]
    counts = [*map(len, sized if any(sized) else words)]
    return [i for i, count in enumerate(counts) if count >= 0.7 * max(counts) > 0]


def _other_lists(columns: list[list[str]], names: list[str], word: int) -> list[str]:
    """In `{"answers": [...], "allowed": [...]}`, the list that is not read gets a warning."""
    lengths = set(map(len, columns[word]))
    alike = [sum(is_word(cell) and len(cell) in lengths for cell in cells) for cells in columns]
    others = [i for i, count in enumerate(alike) if i != word and 2 * count > len(columns[i])]
    left_out = f"read the list {names[word]!r} and left out {_offer(names, others)}"
    return [f"{left_out}; give column= (--column) to choose"] if others else []


def _weight_column(
    columns: list[list[str]], names: list[str], word: int, wanted: str | int | None
) -> tuple[int | None, list[str]]:
    if wanted == "none":
        return None, []
    if wanted is not None and len(columns) == 1:
        return None, ["no weights were read, as it has one column"]
    if wanted is not None:
        return _find(wanted, names, "weight_column"), []
    places = [i for i, name in enumerate(names) if i != word and not _NEVER_WEIGHT.search(name)]
    named = _named_as_weights(columns, names, places)
    if len(named) == 1:
        return named[0], []
    possible = named or _with_numbers(columns, names, places, word)
    amounts = [i for i in possible if not _is_serial_or_date(columns[i], least_rows=5)]
    if len(amounts) == 1 and amounts[0] > word and not names[amounts[0]]:  # `crane 12`
        return amounts[0], []
    return None, [no_weights(_offer(names, possible))] if possible else []


def _named_as_weights(columns: list[list[str]], names: list[str], places: list[int]) -> list[int]:
    """`frequency` or `anzahl`. Of `count` and `doc_count`, the plain name wins."""
    named = [i for i in places if WEIGHT_HEADING.search(names[i]) and columns[i]]
    plain = [i for i in named if _PLAIN_WEIGHT.fullmatch(names[i])]
    return plain if len(plain) == 1 else named


def _with_numbers(
    columns: list[list[str]], names: list[str], places: list[int], word: int
) -> list[int]:
    """Mostly numbers, unless headed `id` or `date`, or counting the rows as in `1,crane`."""
    places = [i for i in places if not _NO_WEIGHT.search(names[i])]
    places = [i for i in places if 2 * sum(map(is_number, columns[i])) >= len(columns[i]) > 0]
    return [i for i in places if i > word or not _is_serial_or_date(columns[i], least_rows=1)]


def _is_serial_or_date(column: list[str], least_rows: int) -> bool:
    """`1 2 3` in any order, timestamps a day apart, or `2021` and `20210619`."""
    values = [reading(cell.rstrip(".)"), ".") for cell in column]
    return len(values) >= least_rows and (
        sum(abs(b - a) in (1, 86400) for a, b in pairwise(values)) >= 0.8 * (len(values) - 1)
        or sorted(values) == list(range(1, len(values) + 1))
        or all(re.fullmatch(r"(19[89]|20\d)\d([01]\d[0-3]\d)?", cell) for cell in column)
    )


def no_weights(offer: object) -> str:
    return f"no weights were read; give weight_column= (--weight-column) as one of {offer}, 'none'"
