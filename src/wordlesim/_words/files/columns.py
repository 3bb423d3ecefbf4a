"""The one place that tells a table's titles and heading from its rows, and chooses its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wordlesim._base.errors import WordleSimError, check_int
from wordlesim._words.files.cells import is_number, reading
from wordlesim._words.files.rows import Cells, Sheet

_WORD = re.compile(r"(?i)(word|answer|guess|solution|secret|equation|term|opener|wordlist)(e?s)?:?")
_WEIGHT = re.compile(
    r"(?i)weight|(?<!ac)(?<!dis)count(?![ry])|fr[eé][qck]|prob(?!lem)|prior|occurr|määrä|anzahl"
    r"|häufig|antal|частот|^n$"
)
_NEVER_WEIGHT = re.compile(r"(?i)ran[kg]|ind(ex|ice)|len(?!c)|letter|vowel|char|syllab|cumul")
_NO_WEIGHT = re.compile(
    r"(?i)\bid|_id|^(no|nr|num|number|#)\.?$|da(y|te)|year|game|puzzle|problem|wordle|order"
    r"|unnamed|attempts|all_greens|_guesses|loss|won_in|version|histogram"
)
_PHRASE_TITLE = re.compile(r"(?i):$|\b(words|phrases|word ?list|hangman)\b")
_TITLE = re.compile(r"(?i):$|\b(word|list|answer|dictionar)\w* | (word|list|answer|dictionar)")


class ReadOptions(NamedTuple):
    length: int | None = None
    column: str | int | None = None
    weight_column: str | int | None = None
    phrases: bool = False  # as Hangman takes them, with words of any lengths


class Layout(NamedTuple):
    start: int  # the rows before this are titles and a heading
    width: int
    word: int
    weight: int | None
    is_guess: bool  # no heading or argument says that this column is the weight
    warnings: list[str]  # about columns that could have been the words or the weights


def is_word(cell: str, phrases: bool = False) -> bool:
    is_whole = phrases or len(cell.split()) == 1
    return is_whole and bool(re.search(r"[^\W\d_]|=", cell)) and not is_number(cell)


def filled(row: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def choose(sample: list[Cells], sheet: Sheet, options: ReadOptions) -> Layout:
    """Judge by the first rows."""
    body = [row for _, row in sample[min((len(sample) - 1) // 2, 10) :]]
    width = max(Counter(map(filled, body)).items(), key=lambda pair: pair[::-1])[0]
    start, names = 0, sheet.names or []
    while sheet.names is None and start < min(len(sample) - 1, 10):
        below = [row for _, row in sample[start + 1 :] if filled(row) >= width]
        if not below or not _is_preamble(sample[start], below, width, options, bool(names)):
            break
        row, start = sample[start][1], start + 1
        if 1 < filled(row) < width and not sheet.spaced and any(map(_WORD.fullmatch, row)):
            numbered = filled(row) == width - 1 and is_number(below[-1][0])  # as R writes a table
            row, width = (["", *row], width) if numbered else (row, filled(row))
        is_heading = filled(row) >= width > 1 and not (sheet.spaced and len(row) > width)
        if is_heading and not any(map(is_number, row)) and not _TITLE.search(" ".join(row[:1])):
            names = [] if sheet.spaced and _TITLE.search(" ".join(row)[1:]) else row
    width = max(width, filled(names))
    rows = [row + [""] * width for _, row in sample[start:]]
    columns = [[row[place] for row in rows if row[place]] for place in range(width)]
    names = [*names, *[""] * width][:width]
    word = _word_column(columns, names, options)
    weight, warnings = _weight_column(columns, names, word, options)
    if sheet.lists and options.column is None:
        warnings += _other_lists(columns, names, word)
    is_guess = weight is not None and not names[weight] and options.weight_column is None
    return Layout(start, width, word, weight, is_guess, warnings)


def _is_preamble(
    first: Cells, below: list[list[str]], width: int, options: ReadOptions, headed: bool
) -> bool:
    row = first[1][: filled(first[1])]
    text, usual = " ".join(row), below[len(below) // 2 :]
    lengths = {len(cell) for other in usual for cell in other if is_word(cell)}
    if text.split() == [*map(str, range(len(text.split())))] or text.isdecimal():
        return bool(lengths)  # as pandas heads unnamed columns, or a count of the words
    if width > 1:
        if any(map(is_number, row)) and len(row) >= width:
            return bool(_TITLE.search(text)) and len(row) > width
        if any(_WORD.fullmatch(cell) or cell in options for cell in row):
            return len(row) > 1 or not headed
        unlike = len(row[0]) not in lengths or len(lengths) > 1 or len(row) > width
        may_be_word = len(lengths) != 1 and text.islower() and re.fullmatch(r"[^\W\d]+", text)
        is_title = unlike and not may_be_word and any(map(is_number, usual[-1]))
        return not headed and (_WEIGHT.search(row[-1]) is not None or is_title)
    if _WORD.fullmatch(text) or text == options.column:
        return lengths != {len(text)} or text == options.column or _heads(first, below)
    if options.phrases and any(" " in other[0] for other in below):
        return bool(_PHRASE_TITLE.search(text))
    if options.phrases or _TITLE.search(text):
        return bool(_TITLE.search(text))
    if " " in text:
        return text[0].isupper() and (len(row[0]) not in lengths or len(text.split()) > 2)
    is_long = len(lengths) == 1 and len(text) > max(lengths) + 1
    return is_long and text.istitle() != usual[-1][0].istitle()


def _heads(first: Cells, below: list[list[str]]) -> bool:
    """`words` and `guess` head a column, but they are five-letter words as well."""
    name, words = first[1][0], [row[0] for row in below]
    if [name, *words] == sorted([name, *words]) and name.islower() == words[0].islower():
        return False
    if name.lower() == "words" and (name.istitle() or words == sorted(words)):
        return True
    raise WordleSimError(
        f"line {first[0]}: {name!r} may be a heading or a word; "
        "put # before a heading, or move a word further down"
    )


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
    # Weekdays and parts of speech are words too, but there are few of them.
    found = [{cell for cell in column if is_word(cell, options.phrases)} for column in columns]
    sized = [{word for word in words if len(word) == options.length} for words in found]
    sizes = [*map(len, sized if any(sized) else found)]
    places = [i for i, name in enumerate(names) if _WORD.fullmatch(name)]
    places = [i for i in places if found[i] or not any(found)]
    places = places or [i for i, size in enumerate(sizes) if size >= 0.7 * max(sizes) > 0]
    if len(places) > 1:
        offer = f"give column= (--column) as one of {_offer(names, places)}"
        raise WordleSimError(f"several columns hold words; {offer}")
    return places[0] if places else 0


def _other_lists(columns: list[list[str]], names: list[str], word: int) -> list[str]:
    lengths = set(map(len, columns[word]))
    alike = [sum(is_word(cell) and len(cell) in lengths for cell in cells) for cells in columns]
    others = [i for i, count in enumerate(alike) if i != word and 2 * count > len(columns[i])]
    left_out = f"read the list {names[word]!r} and left out {_offer(names, others)}"
    return [f"{left_out}; give column= (--column) to choose"] if others else []


def _is_serial_or_date(column: list[str], least: int) -> bool:
    values = [reading(cell.rstrip(".)"), ".") for cell in column]
    return len(values) >= least and (
        sum(abs(b - a) in (1, 86400) for a, b in pairwise(values)) >= 0.8 * (len(values) - 1)
        or sorted(values) == list(range(1, len(values) + 1))
        or all(re.fullmatch(r"(19[89]|20\d)\d([01]\d[0-3]\d)?", cell) for cell in column)
    )


def _weight_column(
    columns: list[list[str]], names: list[str], word: int, options: ReadOptions
) -> tuple[int | None, list[str]]:
    if (wanted := options.weight_column) == "none":
        return None, []
    if wanted is not None and len(columns) == 1:
        return None, ["no weights were read, as it has one column"]
    if wanted is not None:
        return _find(wanted, names, "weight_column"), []
    places = [i for i, name in enumerate(names) if i != word and not _NEVER_WEIGHT.search(name)]
    named = [i for i in places if _WEIGHT.search(names[i]) and columns[i]]
    exact = [i for i in named if re.fullmatch(r"(?i)weights?|counts?|freq(uency)?", names[i])]
    if len(named) == 1 or len(exact) == 1:
        return (exact or named)[0], []
    places = [i for i in places if not _NO_WEIGHT.search(names[i])]
    numbers = [i for i in places if 2 * sum(map(is_number, columns[i])) >= len(columns[i]) > 0]
    possible = named or [i for i in numbers if i > word or not _is_serial_or_date(columns[i], 1)]
    amounts = [i for i in possible if not _is_serial_or_date(columns[i], 5)]
    if len(amounts) == 1 and amounts[0] > word and not names[amounts[0]]:
        return amounts[0], []
    return None, [no_weights(_offer(names, possible))] if possible else []


def no_weights(offer: object) -> str:
    return f"no weights were read; give weight_column= (--weight-column) as one of {offer}, 'none'"
