"""A word file as rows of cells, whatever its format."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple, TypeAlias

from wordlesim._base.errors import WordleSimError
from wordlesim._base.formats import parse_json
from wordlesim._words.files.cells import delimiter_of

Cells: TypeAlias = tuple[int, list[str]]  # after the number of their line or item

_COMMENT = r"//.*|\#.*|/\*(?s:.*?)(?:\*/|\Z)"
_SOURCE = re.compile(
    r"(?m)\A\s*\[\s*'|^(?:export\b|[\w .:;<>\[\],$&?*]{1,80}=)[\w .:=<>(\[\]&!]{0,80}[\[({]"
    rf"(?:[\s\[({{]|\w+ ?:[ \d,]*|{_COMMENT})*+['\"`]"
)
_TOKENS = re.compile(
    rf"(?m){_COMMENT}|(['\"`])(?P<string>(?:\\.|(?!\1).)*+)(?:\1|$)(?P<key> ?: ?(?=['\"]))?"
    r"|(?<=[:,]) ?(?P<number>\d[\d.e-]*+)|(?P<name>\w++)(?= ?[:=])|\w++"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}")
_STEM = re.compile(r"[^\W\d]+/\S")
_MARKED_NUMBER = re.compile(r"(?m)(?<=[^\W\d])(?: ?[:=] ?| ?\(| - )(\d[\d.,]*+%?)\)?$")
_GROUPED = re.compile(r"(?<=\s)\d{1,3}(?:[ \u00a0\u202f]\d{3}(?!\d))+")


class Sheet(NamedTuple):
    rows: Iterable[Cells]
    names: list[str] | None = None  # where the format has them; else a row may be a heading
    unit: str = "line"
    spaced: bool = False  # the cells were cut at spaces, which may also stand within a phrase
    lists: bool = False  # each column is a list of its own


def sheet_of(text: str, source: str) -> Sheet:
    if re.match(r'\s*(\[\s*["\[\]{]|\{\s*["}])', text):
        if re.match(r"\s*\{.*\}\n\s*\{", text):  # a record a line
            text = "[" + ",\n".join(text.strip().split("\n")) + "]"
        return _json(parse_json(text, source))
    if _SOURCE.search(text[:4096]):
        return _source(text)
    first = _first_lines(text)
    is_counted = first and first[0].strip().isdecimal() and re.search(f"(?m)^{_STEM.pattern}", text)
    if is_counted or sum(bool(_STEM.match(line)) for line in first) > max(1, len(first) // 4):
        text = re.sub(r"(?:/|\t| \w\w:).*", "", text)  # Hunspell's flags
    elif 2 * sum(bool(_MARKED_NUMBER.search(line)) for line in first) > len(first):
        text = _MARKED_NUMBER.sub(r"\t\1", text)
    if delimiter := delimiter_of(_first_lines(text)):
        return Sheet(_delimited(text, delimiter, source))
    split = re.compile(r"(?:[^\s,;]|(?<=\d),(?=\d))+").findall
    rows = ([x] if x.isalnum() else split(_GROUPED.sub(_ungrouped, x)) for x in _lines(text))
    return Sheet(((number, row) for number, row in enumerate(rows, 1) if row), spaced=True)


def _ungrouped(number: re.Match[str]) -> str:
    return "".join(number[0].split())


def _lines(text: str) -> Iterator[str]:
    """Without their comments and rules, and with no list of them all."""
    for piece in re.finditer(r"(?s).{1,65536}[^\n]*\n?", text):
        lines = re.sub(r"(?m)^(?=.*[-=]{3})[-|:+= ]+$|[ \t]#(?!\d).*", "", piece[0])
        yield from lines.removesuffix("\n").split("\n")


def _first_lines(text: str) -> list[str]:
    return [line for line in islice(_lines(text), 200) if line.strip()]


def _delimited(text: str, delimiter: str, source: str) -> Iterator[Cells]:
    lines, number = (line + "\n" for line in _lines(text)), 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if row and row[-1].endswith("\n"):
                raise csv.Error("a quote is not closed")
            if any(row := [cell.strip() for cell in row]):
                yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise WordleSimError(f"{source}, line {number}: {error}") from None


def _json(document: Any) -> Sheet:
    """A list of words, rows or records; named lists; or an object from word to weight or record."""
    if isinstance(document, dict):
        inner = {key: value for key, value in document.items() if isinstance(value, list | dict)}
        if inner and all(map(_are_dates, inner.values())) and any(inner.values()):
            return _json(list(document))
        if len(inner) == 1:
            return _json(*inner.values())
        if lists := {key: value for key, value in inner.items() if isinstance(value, list)}:
            if all(len(key) == 1 or key.isdecimal() for key in lists):  # by initial or by length
                return _json([item for items in lists.values() for item in items])
            return _named_lists(_with_fields_apart(lists), "item")
        document = [{"": k, **v} if isinstance(v, dict) else [k, v] for k, v in document.items()]
    names = list({key: 0 for item in document if isinstance(item, dict) for key in item})[:100]
    items = ([*map(item.get, names)] if isinstance(item, dict) else item for item in document)
    rows = ([*map(_text, item if isinstance(item, list) else [item])] for item in items)
    return Sheet(((number, row) for number, row in enumerate(rows, 1) if any(row)), names, "item")


def _are_dates(items: object) -> bool:
    """As in an archive of answers, from each word to its days."""
    return isinstance(items, list) and all(_DATE.match(_text(item)) for item in items)


def _with_fields_apart(lists: dict[str, list[Any]]) -> dict[str, list[Any]]:
    apart: dict[str, list[Any]] = {}
    for name, items in islice(lists.items(), 100):
        if not items or not all(isinstance(item, dict) for item in items):
            apart[name] = items
            continue
        for field in islice(items[0], 100):
            apart[f"{name}.{field}" if field in apart else field] = [x.get(field) for x in items]
    return apart


def _named_lists(lists: dict[str, list[Any]], unit: str) -> Sheet:
    rows = zip_longest(*islice(lists.values(), 100))
    cells = enumerate(([*map(_text, row)] for row in rows), 1)
    return Sheet(cells, list(lists)[:100], unit, lists=True)


def _text(value: object) -> str:
    return str(value).strip() if type(value) in (str, int, float) else ""


def _source(text: str) -> Sheet:
    """A program's strings and numbers, in a column for each name that they are assigned to."""
    strings, numbers = defaultdict[str, list[Any]](list), defaultdict[str, list[Any]](list)
    name, has_quoted_names = "words", False
    for token in _TOKENS.finditer(text):
        if token["key"] or (has_quoted_names and text.startswith(":", token.end())):
            name, has_quoted_names = token["string"] or token["name"] or name, True
        elif token["string"] and not text.endswith(("from ", "require("), 0, token.start()):
            strings[name].append(token["string"].replace("\\", ""))
        elif token["number"]:
            numbers[name].append(token["number"])
        name = token["name"] or name
    longest = max(map(len, strings.values()), default=0)
    for name, column in numbers.items():
        if len(column) == longest > 1:
            strings["" if name in strings else name] = column
    return _named_lists(strings, "string")
