"""Word files as people save them: parsed into rows, and read by the columns chosen for those."""

import re
from array import array
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.csv_files import unguard
from wordlesim._base.errors import WordleSimError, brief, warn
from wordlesim._base.files import FilePath, check_path
from wordlesim._base.text import read_text
from wordlesim._words import encoding
from wordlesim._words.files import cells, columns
from wordlesim._words.files.columns import Layout
from wordlesim._words.files.dates import read_dates, with_iso_dates, without_serial
from wordlesim._words.files.heading import is_heading_alone, possible_word
from wordlesim._words.files.rows import Cells, ReadOptions, Sheet, one_entry_a_row, sheet_of
from wordlesim._words.files.totals import closing_total
from wordlesim._words.folding import Fold

_NUMBER_SIGN = re.compile(r"(?m)^#(?=\d+[ \t])")  # as in `#0 CIGAR`, which is no comment
_DATE_HEADING = re.compile(r"(?i)(?:(?:print|game|puzzle|wordle)[ _]?)?date")
_QUOTED = re.compile("=?\"(.+)\"|'(.+)'|‘(.+)’|“(.+)”")


@dataclass
class WordFile:
    """A file's normalized words, of any lengths and with any repeats, held as one text."""

    source: str
    unit: str
    text: str
    sizes: MutableSequence[int]
    places: MutableSequence[int]  # the number of each word's line or item
    weights: NDArray[np.float64] | None = None
    days: list[date | None] = field(default_factory=list)  # of past answers

    def error(self, index: int, cause: object) -> WordleSimError:
        return WordleSimError(f"{self.source}, {self.unit} {self.places[index]}: {cause}")

    def words(self) -> Iterator[str]:
        end = 0
        for size in self.sizes:
            end += size
            yield self.text[end - size : end]

    def of_length(self, length: int) -> tuple[str, NDArray[np.float64] | None]:
        """The words of one length, run together, and their weights."""
        keep = np.asarray(self.sizes) == length
        if not keep.any():
            raise WordleSimError(f"{self.source} has no word of length {length}")
        if keep.all():
            return self.text, self.weights
        points = np.frombuffer(self.text.encode("utf-32-le"), "<u4")[np.repeat(keep, self.sizes)]
        return str(points.data, "utf-32-le"), None if self.weights is None else self.weights[keep]

    def only_length(self) -> int:
        lengths, counts = np.unique(self.sizes, return_counts=True)
        usual = self.sizes[int(np.isin(self.sizes, lengths[counts == counts.max()]).argmax())]
        index = int((np.asarray(self.sizes) != usual).argmax())
        word = next(islice(self.words(), index, None))
        if len(word) != usual:
            cause = f"{brief(word)} has {len(word)} symbols where others have {usual}"
            raise self.error(index, f"{cause}; give a length to keep only the words of that length")
        if usual > encoding.MAX_LENGTH:
            raise self.error(0, f"{brief(word)} is over the limit of {encoding.MAX_LENGTH} symbols")
        return usual


def read_word_file(path: FilePath, fold: Fold, options: ReadOptions) -> WordFile:
    source = check_path(path)
    text = read_text(path)
    if options.past:
        text = with_iso_dates(_NUMBER_SIGN.sub("", text))
    sheet = sheet_of(text, source)
    sample = columns.survey(one_entry_a_row(sheet, options))
    if options.past and _has_no_answers_yet(sample, sheet, options):
        return WordFile(source, sheet.unit, "", [], [])
    if not sample:
        raise WordleSimError(f"{source} has no words")
    if all(_is_table_header(row, sheet, options) for _, row in sample):
        raise WordleSimError(f"{source} has a header, but no words below it")
    try:
        layout = columns.choose(sample, sheet, options)
    except WordleSimError as error:
        raise WordleSimError(f"{source}, {error}") from None
    body = sample[layout.start :]

    def entries() -> Iterator[Cells]:
        return islice(one_entry_a_row(sheet_of(text, source), options), layout.start, None)

    has_total, total_notes = closing_total(body[-1], entries, layout, sheet.unit)
    rows = (entry for entry, _ in pairwise(entries())) if has_total else entries()
    body = body[:-1] if has_total else body
    if options.past and not any(cell for _, x in body for cell in x[layout.word :][:1]):
        return WordFile(source, sheet.unit, "", [], [])  # dates that await their answers
    quoted = all(any(map(_QUOTED.fullmatch, row)) for _, row in body)
    word_in = _word_reader(fold, options.phrases, quoted, sheet.spaced)
    file, notes = _read_rows(source, sheet._replace(rows=rows), layout, word_in)
    notes += total_notes
    if options.past:
        file.days = _days(file, sheet_of(text, source), layout)
    for number, row in sample[: layout.start]:
        if word := possible_word(row, layout.word, layout.width, file.sizes[0], options):
            notes.append(
                f"took line {number}, {brief(word)}, for a heading; if it is a word, move it "
                "further down"
            )
    first, *others = (row[0] for _, row in body)
    stands_out = first.istitle() and len(others) > 2 and "".join(others).islower()
    if stands_out and layout.width == 1 and not (layout.start or options.phrases or sheet.names):
        notes.append(f"took {brief(first)} for a word; if it is a heading, put # before it")
    if notes:
        warn(f"{source}: {'; '.join(notes)}")
    return file


def _has_no_answers_yet(sample: list[Cells], sheet: Sheet, options: ReadOptions) -> bool:
    """Whether an archive has only titles and a header, whose names need not be known ones."""
    rows = [row for _, row in sample]
    names = rows[0] if len(rows) == 1 else []
    if len(names) > 1 and all(name.isalpha() and len(name) != options.length for name in names):
        return True
    return all(is_heading_alone(row, sheet.spaced, options.length) for row in rows)


def _is_table_header(row: list[str], sheet: Sheet, options: ReadOptions) -> bool:
    """A row of one cell may be a list of one word, and `guess,12` is a word with its weight."""
    if sheet.names or (options.phrases and sheet.spaced) or any(map(cells.is_number, row)):
        return False
    return len(row) > 1 and is_heading_alone(row, sheet.spaced, options.length)


def _days(file: WordFile, sheet: Sheet, layout: Layout) -> list[date | None]:
    """The date in each word's row, from the column that is named for it if there is one."""
    named = [place for place, name in enumerate(layout.names) if _DATE_HEADING.fullmatch(name)]
    # A list of another size does not pair with the words.
    unpaired = {place for place, size in enumerate(sheet.sizes) if size != sheet.sizes[layout.word]}

    def text_of(row: list[str]) -> str:
        paired = {place: cell for place, cell in enumerate(row) if place not in unpaired}
        if named and not sheet.spaced:
            return without_serial(paired.get(named[0], ""))
        return " ".join(paired.values())

    texts = {number: text_of(row) for number, row in sheet.rows}
    return read_dates([texts[number] for number in file.places])


def _word_reader(fold: Fold, phrases: bool, quoted: bool, spaced: bool) -> Callable[[str], str]:
    """From a cell to its word, or to nothing if it cannot be one."""
    is_plain = not fold

    def word_in(cell: str) -> str:
        if is_plain and cell.isascii() and cell.isalnum():
            return cell.lower()
        if (quoted or cell[:1] in '"=') and (inside := _QUOTED.fullmatch(cell)):
            cell = inside[inside.lastindex or 0]
        if not (cells.FAILED_FORMULA.match(cell) or (spaced and cell.count('"') % 2)):
            with suppress(WordleSimError):
                return encoding.normalize(unguard(cell), "a word", fold, phrases)
        return ""

    return word_in


def _read_rows(
    source: str, sheet: Sheet, layout: Layout, word_in: Callable[[str], str]
) -> tuple[WordFile, list[str]]:
    """The words, and notes on what was left out."""
    file = WordFile(source, sheet.unit, "", array("I"), array("I"))
    text, amounts, strays, notes = bytearray(), list[str](), 0, list[str]()
    width = layout.width
    for number, row in sheet.rows:
        is_full = len(row) == width
        if not is_full:
            row = _fitted(row, layout, sheet.spaced, f"{source}, line {number}")
        if word := word_in(cell := row[layout.word]):
            text += word.encode()
            file.sizes.append(len(word))
            file.places.append(number)
            if layout.weight is not None:
                amounts.append(row[layout.weight])
        elif cell or not (sheet.names or (is_full and layout.weight is None)):
            strays += 1
            notes = notes or [f"first at {sheet.unit} {number}: {brief(cell)}"]
    if not text:
        raise WordleSimError(f"{source} has no words")
    encoding.check_size(len(file.sizes))
    file.text = text.decode()
    notes = [f"left out {strays:,} that cannot be words, {first}" for first in notes]
    if amounts:
        file.weights = cells.read_weights(amounts, file.error)
        if layout.is_guess and layout.weight and columns.is_serial(file.weights):
            file.weights = None  # shuffled ranks show only in the whole column
            notes.append(columns.no_weights(layout.weight + 1))
    return file, notes + layout.notes


def _fitted(row: list[str], layout: Layout, spaced: bool, place: str) -> list[str]:
    after_word = row[layout.word + 1 : layout.width]
    if spaced and layout.weight is None and after_word and re.search(r"\d", after_word[0]):
        row = row[: layout.width]  # the number ends the word, so any more is a remark
    if any(row[layout.width :]) and (spaced or layout.width == 1):
        return [" ".join(row)] * layout.width
    if any(row[layout.width :]) and layout.weight is not None:
        cause = (
            "too many columns; if a weight has a decimal comma, put it in quotes or separate "
            "the columns by semicolons"
        )
        raise WordleSimError(f"{place}: {cause}")
    return row + [""] * (layout.width - len(row))
