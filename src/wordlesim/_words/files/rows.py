"""A word file as rows of cells, whatever its format."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeAlias

from wordlesim._base.errors import FormatError
from wordlesim._base.text import MOJIBAKE
from wordlesim._words.files.cells import (
    FAILED_FORMULA,
    delimiter_of,
    is_word,
    without_comment_lines,
)
from wordlesim._words.files.documents import SOURCE, Column, json_columns, source_columns

Cells: TypeAlias = tuple[int, list[str]]  # after the number of their line or item

_JSON = re.compile(r"\s*(?!\[[\w ]+\]\n)[\[{]")
_XML = re.compile(r"\s*<(?:\?xml|!|\w[^<>]*>)")
_REMARK = re.compile(rf"(?m)^(?=.*[-=]{{3}})[-|:+= ]+$|[ \t](?!{FAILED_FORMULA.pattern})#(?!\d).*")
_STEM = re.compile(r"[^\W\d]+/\S")
_MARKED_NUMBER = re.compile(r"(?m)(?<=[^\W\d])(?: ?[:=] ?| ?\(| - )(\d[\d.,]*+%?)\)?$")
_GROUPED = re.compile(r"(?<=\s)\d{1,3}(?:[ \u00a0\u202f]\d{3}(?!\d))+")
_MARK = re.compile(r"[^\w%]+")
_OPENS_REMARK = re.compile(r"\[|\([^\W\d]")  # `(12)` may be a count
# A letter of UTF-8, in text that was read as Windows-1252, ISO-8859-2 or Mac Roman.
_GARBLED = re.compile(f"{MOJIBAKE.pattern}|Ă[śą¤ŠźĄł]|√[∂±§©º°≥]")
_MARKED_ANSWER = re.compile(r"\W*+([^\W\d_]{2,}+)\s*+(?:[^\w:]*+|[(\[].*)")


class ReadOptions(NamedTuple):
    length: int | None = None
    column: str | int | None = None
    weight_column: str | int | None = None
    phrases: bool = False  # as Hangman takes them, with words of any lengths
    past: bool = False  # past answers, which have only letters, and of which there may be none


class Sheet(NamedTuple):
    rows: Iterable[Cells]
    names: list[str] | None = None  # where the format has them; else a row may be a heading
    sizes: Sequence[int] = ()  # where each column is a list of its own
    unit: str = "line"
    spaced: bool = False  # the cells were cut at spaces, which may also stand within a phrase


def sheet_of(text: str, source: str) -> Sheet:
    text = without_comment_lines(text)
    if garbled := _GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        cause = f"{garbled[0]!r} is a garbled letter; save the whole file as UTF-8"
        raise FormatError(f"{source}, line {line}: {cause}")
    if _XML.match(text):
        raise FormatError(f"{source} is XML or HTML; save its words as text, CSV or JSON")
    if SOURCE.search(text[:4096]) and not re.match(r'\s*[\[{]\s*["\[{]', text):
        return _side_by_side(source_columns(text), "string")
    if _JSON.match(text):
        return _side_by_side(json_columns(text, source), "item")
    first = _first_lines(text)
    is_counted = first and first[0].strip().isdecimal() and re.search(f"(?m)^{_STEM.pattern}", text)
    if is_counted or sum(bool(_STEM.match(line)) for line in first) > max(1, len(first) // 4):
        text = re.sub(r"(?:/|\t| \w\w:).*", "", text)  # Hunspell's flags
    elif 2 * sum(bool(_MARKED_NUMBER.search(line)) for line in first) > len(first):
        text = _MARKED_NUMBER.sub(r"\t\1", text)
    if delimiter := delimiter_of(_first_lines(text)):
        return Sheet(delimited(text, delimiter, source))
    split = re.compile(r"(?:[^\s,;]|(?<=\d),(?=\d))+").findall
    rows = ([x] if x.isalnum() else split(_GROUPED.sub(_ungrouped, x)) for x in text_lines(text))
    return Sheet(((number, row) for number, row in enumerate(rows, 1) if row), spaced=True)


def _ungrouped(number: re.Match[str]) -> str:
    return "".join(number[0].split())


def text_lines(text: str) -> Iterator[str]:
    """Without their comments and rules, and with no list of them all."""
    for piece in re.finditer(r"(?s).{1,65536}[^\n]*\n?", text):
        yield from _REMARK.sub("", piece[0]).removesuffix("\n").split("\n")


def _first_lines(text: str) -> list[str]:
    return [line for line in islice(text_lines(text), 200) if line.strip()]


def delimited(text: str, delimiter: str, source: str) -> Iterator[Cells]:
    if '"' in text:
        text = re.sub(f'"[ \xa0]+(?=[{delimiter}\n])', '"', text)
    lines, number = (line + "\n" for line in text_lines(text)), 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            if any(row := [cell.strip() for cell in row]):
                yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        cause = f"a quote is not closed where its cell ends (bad CSV: {error})"
        raise FormatError(f"{source}, line {number}: {cause}") from None


def _side_by_side(columns: list[Column], unit: str) -> Sheet:
    rows = enumerate(map(list, zip_longest(*(cells for _, cells in columns), fillvalue="")), 1)
    return Sheet(rows, [name for name, _ in columns], [len(cells) for _, cells in columns], unit)


def _without_marks(row: list[str], options: ReadOptions) -> list[str]:
    """Less a bullet at the start, and a mark such as `*` or `(repeat)` at the end."""
    places = [place for place, cell in enumerate(row) if not _MARK.fullmatch(cell)]
    if not places:
        return row
    row = row[places[0] if options.column is None else 0 : places[-1] + 1]
    if row[-1].endswith((")", "]")):
        remarks = (i for i in range(1, len(row)) if _OPENS_REMARK.match(row[i]))
        return row[: next(remarks, None)]
    return row


def _bare_answer(cell: str) -> str:
    """`deity*` and `deity (repeat)` are `deity`."""
    marked = _MARKED_ANSWER.fullmatch(cell)
    return marked[1] if marked and not FAILED_FORMULA.match(cell) else cell


def one_entry_a_row(sheet: Sheet, options: ReadOptions) -> Iterator[Cells]:
    """Mend lines that hold a phrase, or many words of one length, or a mark beside the entry."""
    rest = iter(sheet.rows)
    if sheet.spaced and not options.phrases:
        rest = ((number, _without_marks(row, options) if row[1:] else row) for number, row in rest)
    if options.past:
        rest = ((number, [*map(_bare_answer, row)]) for number, row in rest)
    opening = list(islice(rest, 20))
    seen, rows = [cell for _, row in opening for cell in row if cell], chain(opening, rest)
    if options.phrases and sheet.spaced and options.column is None:
        # A number is a column only where nearly every line has one, unlike that of "Catch 22".
        lines = [" ".join(row) for _, row in opening[len(opening) // 4 :]]
        ends = [r"^(\d+[.)]?) ", r" ([\d.,]+(?:[eE][-+]?\d+)?%?)$"]
        ends = [end for end in ends if all(re.search(end, line) for line in lines)]
        split = re.compile("|".join(ends) or "\n").split
        return ((number, [*filter(None, split(" ".join(row)))]) for number, row in rows)
    is_grid = sheet.names is None and options.column is None and len(seen) > 2 * len(opening)
    if is_grid and len(set(map(len, seen))) == 1 and all(map(is_word, seen)):
        return ((number, [cell]) for number, row in rows for cell in row if cell)
    return rows
