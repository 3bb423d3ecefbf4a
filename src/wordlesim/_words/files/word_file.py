"""Word files as people save them: parsed into rows, and read by the columns chosen for those."""

import re
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.csv_files import unguard
from wordlesim._base.errors import WordleSimError, brief, warn
from wordlesim._base.files import FilePath, check_path
from wordlesim._base.text import MOJIBAKE, read_text
from wordlesim._words import encoding
from wordlesim._words.files import cells, columns
from wordlesim._words.files.columns import Layout
from wordlesim._words.files.heading import TITLE, WORD_HEADING
from wordlesim._words.files.rows import Cells, ReadOptions, Sheet, sheet_of
from wordlesim._words.folding import Fold

_QUOTED = re.compile("=?\"(.+)\"|'(.+)'|‘(.+)’|“(.+)”")


class WordFile:
    """A file's normalized words, of any lengths and with any repeats, held as one text."""

    def __init__(self, source: str, sheet: Sheet, fold: Fold, phrases: bool) -> None:
        self.source, self.sheet, self.fold, self.phrases = source, sheet, fold, phrases
        self.text, self.places, self.sizes = "", array("I"), array("I")
        self.weights: NDArray[np.float64] | None = None
        self.strays, self.first_stray = 0, ""

    def error(self, index: int, cause: object) -> WordleSimError:
        return WordleSimError(f"{self.source}, {self.sheet.unit} {self.places[index]}: {cause}")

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

    def fill(self, rows: Iterable[Cells], layout: Layout, quoted: bool) -> None:
        text, amounts, row, width = bytearray(), list[str](), list[str](), layout.width
        plain, weight = not self.fold, layout.weight
        for number, row in rows:
            if len(row) != width:
                row = self._fitted(number, row, layout)
            word = row[layout.word]
            if plain and word.isascii() and word.isalnum():
                word = word.lower()
            elif not (word := self._word_in(number, word, quoted)):
                continue
            text += word.encode()
            self.places.append(number)
            self.sizes.append(len(word))
            if weight is not None:
                amounts.append(row[weight])
        encoding.check_size(len(self.sizes))
        self.text = text.decode()
        if width > 1 and len(self.sizes) > 2 and self._is_total(row, layout, amounts):
            self.text, amounts = self.text[: -self.sizes.pop()], amounts[:-1]
        self.weights = cells.read_weights(amounts, self.error) if amounts else None
        if cells.may_mark_thousands(amounts):
            layout.notes.append("points in the weights were read as decimal marks, not thousands")

    def _fitted(self, number: int, row: list[str], layout: Layout) -> list[str]:
        if cells.filled(row) > layout.width and (self.sheet.spaced or layout.width == 1):
            return [" ".join(row)] * layout.width
        if cells.filled(row) > layout.width and layout.weight is not None:
            self.places.append(number)
            raise self.error(-1, "too many columns; a decimal comma needs quotes or semicolons")
        return row + [""] * (layout.width - len(row))

    def _word_in(self, number: int, cell: str, quoted: bool) -> str:
        if (quoted or cell[:1] in '"=') and (inside := _QUOTED.fullmatch(cell)):
            cell = inside[inside.lastindex or 0]
        if not (cells.FAILED_FORMULA.match(cell) or (self.sheet.spaced and cell.count('"') % 2)):
            with suppress(WordleSimError):
                return encoding.normalize(unguard(cell), "a word", self.fold, self.phrases)
        if cell or self.sheet.names is None:
            self._leave_out(number, cell)
        return ""

    def _leave_out(self, number: int, cell: str) -> None:
        self.strays += 1
        self.first_stray = self.first_stray or f"{self.sheet.unit} {number}: {brief(cell)}"

    def _is_total(self, row: list[str], layout: Layout, amounts: list[str]) -> bool:
        """`total` is a word too, where its row is like the others."""
        name = row[layout.word]
        if not re.fullmatch(r"(?i)(totals?|sum):?", name):
            return False
        if name.islower() and layout.width > 4 and all(row):  # as in our own results
            return False
        values = [cells.reading(cell, "," if "," in cell else ".") for cell in amounts]
        if values and abs(2 * values[-1] - sum(values)) <= 0.01 * values[-1]:
            return True
        is_largest = bool(values) and values[-1] > max(values[:-1], default=0)
        if all(row[: layout.width]) and not name.istitle() and not is_largest:
            return False
        self._leave_out(self.places[-1], name)
        return True


def read_word_file(path: FilePath, fold: Fold, options: ReadOptions) -> WordFile:
    source, text = check_path(path), cells.without_comment_lines(read_text(path))
    if garbled := MOJIBAKE.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        raise WordleSimError(
            f"{source}, line {line}: {garbled[0]!r} is a garbled letter; save all of it as UTF-8"
        )
    sheet = sheet_of(text, source)
    rows, file = _one_a_row(sheet, options), WordFile(source, sheet, fold, options.phrases)
    if not (sample := list(islice(rows, 200))):
        raise WordleSimError(f"{source} has no words")
    try:
        layout = columns.choose(sample, sheet, options)
    except WordleSimError as error:
        raise WordleSimError(f"{source}, {error}") from None
    titles, body = sample[: layout.start], sample[layout.start :]
    quoted = all(any(map(_QUOTED.fullmatch, row)) for _, row in body)
    file.fill(chain(body, rows), layout, quoted)
    if not file.sizes:
        raise WordleSimError(f"{source} has no words")
    notes = layout.notes + [
        f"took line {number}, {brief(text)}, for a heading; if a word, move it down"
        for number, row in titles
        if (text := _lost_word(row, layout, options.length or file.sizes[0], options))
    ]
    if file.strays:
        notes.insert(
            0, f"left out {file.strays:,} that cannot be words, first at {file.first_stray}"
        )
    if layout.is_guess and layout.weight and _are_ranks(file.weights):
        file.weights = None
        notes.append(columns.no_weights(layout.weight + 1))
    if notes:
        warn(f"{source}: {'; '.join(notes)}")
    return file


def _lost_word(row: list[str], layout: Layout, length: int, options: ReadOptions) -> str:
    """What was taken for a heading, if it could have been one of the words."""
    text = " ".join(row).strip() if layout.width == 1 else "".join(row[layout.word :][:1])
    if options.column or len(text.split()) > 2 or not cells.is_word(text, phrases=True):
        return ""
    if layout.width > 1:
        return text if len(text) == length and not WORD_HEADING.fullmatch(text) else ""
    is_plain = WORD_HEADING.fullmatch(text) or TITLE.match(text)
    return text if options.phrases or len(text) == length or not is_plain else ""


def _are_ranks(numbers: NDArray[np.float64] | None) -> bool:
    """Ranks in another order than their own show only in the whole column."""
    if numbers is None or len(numbers) < 5:
        return False
    return bool(np.mean(np.diff(np.sort(numbers)) == 1) >= 0.8)


def _one_a_row(sheet: Sheet, options: ReadOptions) -> Iterator[Cells]:
    """Mend lines that hold a phrase, or many words of one length."""
    rest = iter(sheet.rows)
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
    if is_grid and len(set(map(len, seen))) == 1 and all(map(cells.is_word, seen)):
        return ((number, [cell]) for number, row in rows for cell in row if cell)
    return rows
