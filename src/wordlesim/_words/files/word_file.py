"""Word files as people save them: a word a line, a table with weights, or JSON."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.files import FilePath, check_path
from wordlesim._base.formats import parse_json
from wordlesim._base.text import read_text
from wordlesim._words import encoding
from wordlesim._words.files import cells

_WORD_HEADINGS = frozenset(
    {"word", "answer", "guess", "solution", "secret", "equation", "term", "opener", "wordlist"}
    | {"words", "answers", "guesses", "solutions", "secrets", "equations", "terms", "openers"}
)
_WEIGHT_HEADINGS = frozenset(
    {"weight", "count", "freq", "frequency", "probability", "prob", "prior", "occurrences"}
    | {"weights", "counts", "frequencies"}
)
_ORDER_HEADINGS = frozenset({"rank", "id", "index", "number", "no", "#", "day", "length", "year"})
_MAX_TITLE_ROWS = 10
# A letter of UTF-8 in a file that also holds Windows-1252, or that was once read as that.
_GARBLED = re.compile("[ÃÐÑ][\xa1-\xbf]")
# Anything in a file that takes more than splitting at line ends.
_NOT_PLAIN = re.compile("[^\\S\n]|[,;|\"'#\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\ufffd‘’“”]")


@dataclass(frozen=True)
class WordFile:
    """A file's normalized words, of any lengths and with any repeats."""

    source: str
    words: list[str]
    weights: list[float] | None
    place: Callable[[int], str]  # where the word of that index stands, such as "line 3"

    def error(self, index: int, cause: object) -> WordleSimError:
        return WordleSimError(f"{self.source}, {self.place(index)}: {cause}")

    def of_length(self, length: int | None) -> "WordFile":
        """Keep the words of one length, or with None, insist that there is only one."""
        if length is None:
            self._check_one_length()
            return self
        keep = [len(word) == length for word in self.words]
        if not any(keep):
            raise WordleSimError(f"{self.source} has no word of length {length}")
        weights = None if self.weights is None else list(compress(self.weights, keep))
        return WordFile(self.source, list(compress(self.words, keep)), weights, self.place)

    def _check_one_length(self) -> None:
        lengths = Counter(map(len, self.words))
        usual = lengths.most_common(1)[0][0]
        if len(lengths) > 1:
            index, word = next(pair for pair in enumerate(self.words) if len(pair[1]) != usual)
            raise self.error(
                index,
                f"{brief(word)} has {len(word)} symbols where others have {usual}; "
                "give a length to keep only the words of that length",
            )
        try:
            encoding.check_word(self.words[0])
        except WordleSimError as error:
            raise self.error(0, error) from None


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_word_file(path: FilePath) -> WordFile:
    source, text = check_path(path), cells.without_comment_lines(read_text(path))
    if garbled := _GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        raise WordleSimError(
            f"{source}, line {line}: {garbled[0]!r} is a garbled letter; save all of it as UTF-8"
        )
    if re.match(r'\s*(\[\s*["\[\]{]|\{\s*["}])', text):
        file = _read_json(text, source)
    else:
        file = _read_plain(text, source) or _read_table(text, source)
    if not file.words:
        raise WordleSimError(f"{source} has no words")
    encoding.check_size(len(file.words))
    return file


def _read_json(text: str, source: str) -> WordFile:
    """A list of words or of [word, weight] pairs, or an object from word to weight."""
    document = parse_json(text, source)
    if isinstance(document, dict) and isinstance(document.get("words"), list):
        words, weights = document["words"], document.get("weights")
    elif isinstance(document, dict):
        words, weights = list(document), list(document.values())
    elif document and all(isinstance(item, list) and len(item) == 2 for item in document):
        words, weights = map(list, zip(*document, strict=True))
    else:
        words, weights = document, None
    if weights is not None and (not isinstance(weights, list) or len(weights) != len(words)):
        raise WordleSimError(f'{source}: "weights" must be a list with a number for each word')
    file = WordFile(source, [], weights, lambda index: f"item {index + 1}")
    for index, word in enumerate(words):
        try:
            file.words.append(encoding.normalize(word))
        except (TypeError, WordleSimError) as error:
            raise file.error(index, error) from None
        weight = weights[index] if weights else 0
        if type(weight) not in (int, float) or not 0 <= weight < 1e300:
            raise file.error(index, f"{brief(weight)} is not a weight")
    return file


def _read_plain(text: str, source: str) -> WordFile | None:
    """The quick way through a large file of bare words, with no heading."""
    if _NOT_PLAIN.search(text):
        return None
    opening = [_Row(0, [word]) for word in text[:4096].split()[: 2 * _MAX_TITLE_ROWS]]
    if any(_WORD_HEADINGS & _folded(row) or _looks_like_title(row, opening) for row in opening[:1]):
        return None

    def place(index: int) -> str:
        lines = [number for number, line in enumerate(text.split("\n"), 1) if line]
        return f"line {lines[index]}"

    return WordFile(source, encoding.fold(text).split(), None, place)


def _read_table(text: str, source: str) -> WordFile:
    rows = list(_rows(text, source))
    start = _first_data_row(rows, source)
    heading, rows = rows[:start][-1:], rows[start:]
    file = WordFile(source, [], None, lambda index: f"line {rows[index].line}")
    named = _named_columns(heading[0].cells, rows[0].cells) if heading and rows else None
    weight_cells = []
    for index, row in enumerate(rows):
        try:
            word, weight = _word_and_weight(row.cells, named)
            file.words.append(encoding.normalize(cells.unguard(word)))
        except WordleSimError as error:
            raise file.error(index, error) from None
        weight_cells.append(weight)
    if not any(weight_cells):
        return file
    return WordFile(source, file.words, cells.read_weights(weight_cells, file.error), file.place)


def _rows(text: str, source: str) -> Iterator[_Row]:
    lines = [
        (number, line)
        for number, raw in enumerate(text.split("\n"), 1)
        if (line := cells.without_comment(raw))
    ]
    delimiter = cells.find_delimiter([line for _, line in lines[:50] + lines[-50:]])
    for number, line in lines:
        try:
            row = cells.split(line, delimiter)
        except WordleSimError as error:
            raise WordleSimError(f"{source}, line {number}: {error}") from None
        if any(row):
            yield _Row(number, row)


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell]


def _folded(row: _Row) -> set[str]:
    return {cell.lower().rstrip(":") for cell in row.cells}


def _first_data_row(rows: list[_Row], source: str) -> int:
    """Skip titles and a heading, and refuse to guess at a row that may be a word."""
    headed = False
    for index, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        after = rows[index + 1 : index + 1 + 2 * _MAX_TITLE_ROWS]
        filled = _filled(row.cells)
        if _WORD_HEADINGS & _folded(row) and not any(map(cells.is_number, filled)):
            if len(filled) == 1 and not _is_heading(row, after, source):
                return index
            headed = bool(after) and len(row.cells) == len(after[-1].cells) > 1
        elif headed or not after or not _looks_like_title(row, after):
            return index
    return len(rows) if len(rows) <= _MAX_TITLE_ROWS else 0


def _is_heading(row: _Row, after: list[_Row], source: str) -> bool:
    """`words` and `guess` head a column, but they are five-letter words as well."""
    (name,) = _filled(row.cells)
    words = [_filled(below.cells)[0] for below in after]
    if not words:
        return False
    if all(len(word) != len(name) for word in words) or len(_filled(after[-1].cells)) > 1:
        return True
    if all(_case(word) == _case(name) for word in words) and [name, *words] == sorted(
        [name, *words]
    ):
        return False
    if name.lower() == "words" and (name.istitle() or words == sorted(words)):
        return True
    raise WordleSimError(
        f"{source}, line {row.line}: {name!r} may be a heading or a word; "
        "put # before a heading, or move a word further down"
    )


def _case(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()


def _looks_like_title(row: _Row, after: list[_Row]) -> bool:
    """Unlike the words below it in length, and in case or shape too; or plainly prose."""
    filled = _filled(row.cells)
    if len(filled) > 1 and filled[-1].lower() in _WEIGHT_HEADINGS:
        return True
    below = [_filled(other.cells) for other in after[len(after) // 2 :]]
    lengths = {len(other[0]) for other in below}
    pieces = " ".join(filled).split()
    if all(len(piece) in lengths and _case(piece) == _case(below[-1][0]) for piece in pieces[:2]):
        return False  # one word, or several that the error for this row should point out
    if len(filled) == 2 and cells.is_number(filled[1]) and len(filled[0]) in lengths:
        return False
    if len(filled) == len(below[-1]) > 1 and any(map(cells.is_number, filled)):
        return " " in filled[0] or filled[0].endswith(":")
    if len(pieces) > 1 or pieces[0].endswith(":"):
        return len(pieces) > 2 or len(pieces[0]) not in lengths or pieces[0].istitle()
    unlike_case = all(_case(other[0]) != _case(pieces[0]) for other in below)
    return len(lengths) == 1 and len(pieces[0]) not in lengths and unlike_case


class _Columns(NamedTuple):
    word: int
    weight: int | None
    width: int


def _named_columns(heading: list[str], first: list[str]) -> _Columns | None:
    """The columns of a table, if the row above it names them and is not just a title."""
    names = [cell.lower() for cell in heading]
    word = next((column for column, name in enumerate(names) if name in _WORD_HEADINGS), None)
    weight = next((column for column, name in enumerate(names) if name in _WEIGHT_HEADINGS), None)
    width = len(_filled(names))
    if word is None or word >= len(first) or len(_filled(first)) < 2 or width < 2:
        return None
    if len(names) > len(first) or (cells.is_number(first[word]) and not cells.is_number(first[0])):
        return None
    # Of two columns, numbers after the words are weights under any name but that of an order.
    if weight is None and (word, width) == (0, 2) and names[1] not in _ORDER_HEADINGS:
        weight = 1 if cells.is_number(first[1]) else None
    return _Columns(word, weight, len(names))


def _word_and_weight(row: list[str], named: _Columns | None) -> tuple[str, str]:
    if named is not None:
        if any(row[named.width :]):
            raise WordleSimError(
                "more columns than the heading has; a decimal comma needs quotes or semicolons"
            )
        word, weight = ("" if at is None or at >= len(row) else row[at] for at in named[:2])
        return word, weight
    word, *rest = _filled(row)
    if len(rest) > 1:
        raise WordleSimError(
            f"{len(rest) + 1} columns, where a word and at most a weight should be; "
            "put one word on a line, or name the columns word and weight in a heading"
        )
    return word, rest[0] if rest else ""
