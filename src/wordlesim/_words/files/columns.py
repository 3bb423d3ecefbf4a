"""Choosing a table's heading and its columns of words and weights."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordlesim._base.errors import WordleSimError, check_int
from wordlesim._words.files.cells import filled, is_number, is_word, reading
from wordlesim._words.files.heading import TITLE, WORD_HEADING, is_heading
from wordlesim._words.files.rows import Cells, ReadOptions, Sheet

_MOST_TITLES = 10  # rows
_SAMPLED = 2000  # first rows, and distinct words and numbers of each column
_ROWS_BELOW_HEADING = 200  # that it is compared with
_WEIGHT = re.compile(
    r"(?i)weight|(?<!ac)(?<!dis)count(?![ry])|fr[eé][qck]|prob(?!lem)|prior|occurr|määrä|anzahl"
    r"|häufig|antal|частот|^n$"
)
_PLAIN_WEIGHT = re.compile(r"(?i)weights?|counts?|freq(uency)?")
# The first rules a column out even beside a weight's name, as in `letter_count`.
_NEVER_WEIGHT = re.compile(r"(?i)ran[kg]|ind(ex|ice)|len(?!c)|letter|vowel|char|syllab|cumul")
_NO_WEIGHT = re.compile(
    r"(?i)\bid|_id|^(no|nr|num|number|#)\.?$|da(y|te)|year|game|puzzle|problem|wordle|order"
    r"|unnamed|attempts|all_greens|_guesses|loss|won_in|version|histogram"
)
_RESULT_COLUMNS = {"word", "attempts", "all_greens", "total_guesses", "version"}


class Layout(NamedTuple):
    start: int  # the rows before this are titles and a heading
    names: list[str]  # of the columns, which are empty if there is no heading
    word: int
    weight: int | None
    is_guess: bool  # no heading or argument says that this column is the weight
    is_result: bool  # a simulation's CSV, in which every row is a word's
    notes: list[str]  # about columns that could have been the words or the weights

    @property
    def width(self) -> int:
        return len(self.names)


def survey(rows: Iterator[Cells]) -> list[Cells]:
    """The rows that stand for the whole file, in bounded memory.

    They are the first rows, the last, and any that add to what is known of a column.
    """
    sample = list(islice(rows, _SAMPLED))
    if not any(row[1:] for _, row in sample):  # a plain list has no columns to choose from
        return sample
    seen = defaultdict[tuple[int, bool], set[str]](set)

    def adds_cell(row: list[str]) -> bool:
        is_new = False
        for place, cell in enumerate(row):
            known = seen[place, cell[:1].isalpha()]
            if len(known) < _SAMPLED and cell not in known:
                known.add(cell)
                is_new = True
        return is_new

    for _, row in sample:
        adds_cell(row)
    last = sample[-1]
    for last in rows:
        if adds_cell(last[1]):
            sample.append(last)
    return sample if last is sample[-1] else [*sample, last]


def choose(rows: list[Cells], sheet: Sheet, options: ReadOptions) -> Layout:
    start, names = (0, sheet.names) if sheet.names else _heading(rows, sheet, options)
    body = [row for _, row in rows[start:]]
    columns = [_column(body, place) for place in range(len(names))]
    if is_result := _RESULT_COLUMNS.issubset(names):  # its statistics can have any names
        options = _for_result(names, options)
    word = _word_column(columns, names, options)
    notes = _other_lists(columns, names, word) if sheet.sizes and options.column is None else []
    for place, size in enumerate(sheet.sizes):
        if size != sheet.sizes[word]:  # so its numbers do not pair with the words
            columns[place] = []
    weight, doubts = _weight_column(columns, names, word, options.weight_column)
    is_guess = weight is not None and not names[weight] and options.weight_column is None
    return Layout(start, names, word, weight, is_guess, is_result, doubts + notes)


def _column(body: list[list[str]], place: int) -> list[str]:
    return [row[place] for row in body if place < len(row) and row[place]]


def _width_with_words(body: list[list[str]], width: int) -> int:
    """The usual width of a row, unless the words are in a later column that most rows lack."""
    if all(len(row) <= width for row in body):
        return width
    distinct = {entry for row in body for entry in enumerate(row)}
    counts = Counter(place for place, cell in distinct if is_word(cell))
    fullest = max(sorted(counts), key=counts.__getitem__, default=0)
    return max(width, fullest + 1)


def _for_result(names: list[str], options: ReadOptions) -> ReadOptions:
    if options.column is None:
        options = options._replace(column="word")
    if options.weight_column is None:
        options = options._replace(weight_column="weight" if "weight" in names else "none")
    return options


def _heading(rows: list[Cells], sheet: Sheet, options: ReadOptions) -> tuple[int, list[str]]:
    """Where the data starts, and a name for each column, which may be empty."""
    widths = Counter(filled(row) for _, row in rows[min((len(rows) - 1) // 2, _MOST_TITLES) :])
    usual = max(widths, key=lambda width: (widths[width], width))
    width = _width_with_words([row for _, row in rows], usual)
    start, names = 0, [""] * width
    for number, row in rows[:_MOST_TITLES]:
        row = row[: filled(row)]
        full = (cells[:width] for _, cells in rows[start + 1 :] if filled(cells) == width)
        below = list(islice(full, _ROWS_BELOW_HEADING))
        names_words = len(row) > 1 and any(map(WORD_HEADING.fullmatch, row))
        if any(map(WORD_HEADING.fullmatch, names)) and not names_words:
            break
        if not below or not is_heading((number, row), below, options):
            break
        start += 1
        is_title = sheet.spaced and (len(row) != width or TITLE.match(row[-1]))
        if width == 1 or is_title or any(map(is_number, row)):
            continue
        if len(row) >= width or names_words:
            is_numbered = len(row) == width - 1 and is_number(below[-1][0])  # as R writes rows
            names = ["", *row] if is_numbered else row
    return start, names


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
    words = [_distinct_words(column, options.phrases) for column in columns]
    # In `Mon,crane,noun`, weekdays and parts of speech are words too, but few.
    sized = [{word for word in column if len(word) == options.length} for column in words]
    counts = [*map(len, sized if any(sized) else words)]
    fullest = [i for i, count in enumerate(counts) if count >= 0.7 * max(counts) > 0]
    named = [i for i, name in enumerate(names) if WORD_HEADING.fullmatch(name)]
    places = [i for i in named if sized[i]] or [i for i in named if words[i]]
    places = places or fullest or [i for i in named if not columns[i]] or named or [0]
    if len(places) > 1:
        offer = f"give column= (--column) as one of {_offer(names, places)}"
        raise WordleSimError(f"several columns hold words; {offer}")
    return places[0]


def _distinct_words(column: list[str], phrases: bool) -> set[str]:
    """A column of numbers has none, although a lost game in it may be written as X."""
    if 2 * sum(map(str.isdecimal, column)) > len(column):
        return set()
    return {cell for cell in set(column) if is_word(cell, phrases)}


def _other_lists(columns: list[list[str]], names: list[str], word: int) -> list[str]:
    """In `{"answers": [...], "allowed": [...]}`, the list that is not read gets a warning."""
    lengths = set(map(len, columns[word]))
    alike = [len({x for x in cells if is_word(x) and len(x) in lengths}) for cells in columns]
    others = [i for i, count in enumerate(alike) if i != word and 2 * count > len(columns[i])]
    left_out = f"read the list {names[word]!r} and left out {_offer(names, others)}"
    return [f"{left_out}; give column= (--column) to choose"] if others else []


def _weight_column(
    columns: list[list[str]], names: list[str], word: int, wanted: str | int | None
) -> tuple[int | None, list[str]]:
    if wanted == "none":
        return None, []
    if wanted is not None and len(columns) == 1:
        return None, ["no weights were read, because the file has only one column"]
    if wanted is not None:
        return _find(wanted, names, "weight_column"), []
    places = [i for i, name in enumerate(names) if i != word and not _NEVER_WEIGHT.search(name)]
    named = [i for i in places if _WEIGHT.search(names[i]) and columns[i]]
    for found in named, [i for i in named if _PLAIN_WEIGHT.fullmatch(names[i])]:
        if len(found) == 1:
            return found[0], []
    possible = named or [i for i in places if _may_be_weights(columns[i], names[i], i > word)]
    amounts = [i for i in possible if not _is_serial_or_date(columns[i], least_rows=5)]
    if len(amounts) == 1 and amounts[0] > word and not names[amounts[0]]:  # `crane 12`
        return amounts[0], []
    return None, [no_weights(_offer(names, possible))] if possible else []


def _may_be_weights(column: list[str], name: str, follows_word: bool) -> bool:
    """Mostly numbers, unless headed `id` or `date`, or counting the rows as in `1,crane`."""
    if _NO_WEIGHT.search(name) or not 2 * sum(map(is_number, column)) >= len(column) > 0:
        return False
    return follows_word or not _is_serial_or_date(column, least_rows=1)


def _is_serial_or_date(column: list[str], least_rows: int) -> bool:
    are_dates = all(re.fullmatch(r"(19[89]|20\d)\d([01]\d[0-3]\d)?", cell) for cell in column)
    values = [reading(cell.rstrip(".)"), ".") for cell in column]
    return (are_dates and len(column) >= least_rows) or is_serial(values, least_rows)


def is_serial(values: ArrayLike, least_rows: int = 5) -> bool:
    """`1 2 3` in any order, or timestamps a day apart."""
    are_steps = np.isin(np.diff(np.sort(values)), (1, 86400))
    return bool(len(are_steps) + 1 >= least_rows and are_steps.sum() >= 0.8 * len(are_steps))


def no_weights(offer: object) -> str:
    return f"no weights were read; give weight_column= (--weight-column) as one of {offer}, 'none'"
