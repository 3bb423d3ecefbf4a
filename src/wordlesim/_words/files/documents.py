"""The lists that JSON or a program holds, each under its name."""

import json
import re
from calendar import month_abbr, month_name
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any, TypeAlias

from wordlesim._base.errors import FormatError
from wordlesim._base.formats import parse_json
from wordlesim._words.files.cells import is_word
from wordlesim._words.files.dates import DATE

Column: TypeAlias = tuple[str, list[str]]

_MOST_COLUMNS = 100
_MONTHS = {form for name in [*month_name, *month_abbr] for form in (name, name.lower())}
_COMMENT = r"//.*|\#.*|/\*(?s:.*?)(?:\*/|\Z)"
SOURCE = re.compile(
    r"(?m)\A\s*[\[{]\s*'"
    r"|^(?:export\b|[\w .:;<>\[\],$&?*]{1,80}=)[\w .:=<>(\[\]&!]{0,80}[\[({]"
    rf"(?:[\s\[({{]|\w+ ?:[ \d,]*|{_COMMENT})*+['\"`]"
)
_TOKENS = re.compile(
    rf"(?m){_COMMENT}|(['\"`])(?P<string>(?:\\.|(?!\1).)*+)(?:\1|$)(?P<key> ?: ?(?=['\"]))?"
    r"|(?<=[:,]) ?(?P<number>\d[\d.e-]*+)|(?P<name>\w++)(?= ?[:=])|\w++"
)


def json_document(text: str, source: str) -> Any:
    if re.match(r"\s*\{.*\}\n\s*\{", text):  # a record a line
        text = "[" + ",\n".join(text.strip().split("\n")) + "]"
    return parse_json(text, source)


def json_columns(text: str, source: str) -> list[Column]:
    try:
        return list(islice(_columns([json_document(text, source)], ""), _MOST_COLUMNS))
    except RecursionError:
        raise FormatError(f"{source}: the JSON is nested too deep") from None


def _columns(values: Sequence[Any], name: str) -> Iterator[Column]:
    """Values that have the same place in the document are a column, and so are keys of data."""
    cells = [_cell(value) for value in values]
    if any(cells):
        yield name, cells
    objects = [value for value in values if isinstance(value, dict)]
    if objects and _have_fields(objects):
        for field in dict.fromkeys(key for record in objects for key in record):
            yield from _columns([record.get(field) for record in objects], field)
    elif keys := [key.strip() for mapping in objects for key in mapping]:
        inner = [value for mapping in objects for value in mapping.values()]
        if (
            len(keys[0]) > 1
            and keys[0] not in _MONTHS
            and (is_word(keys[0], phrases=True) or not _words_in(inner))
        ):
            yield name, keys
            name = ""
        elif DATE.fullmatch(keys[0]):
            yield "date", keys
        yield from _columns(inner, name)
    items = [item for value in values if isinstance(value, list) for item in value]
    if items and all(isinstance(item, list) for item in items) and _is_row(items[0]):
        for column in zip_longest(*items):
            yield from _columns(column, "")
    elif items:
        yield from _columns(items, name or "items")


def _cell(value: object) -> str:
    if type(value) is str:
        return value.strip()
    return _decimal(str(value)) if type(value) in (int, float) else ""


def _decimal(number: str) -> str:
    """A point in a number of JSON or a program never marks thousands, and 1.1250 shows that."""
    return number + "0" if number[-4:-3] == "." and number[-3:].isdecimal() else number


def _is_row(items: list[Any]) -> bool:
    """`["crane", 12]`, and not a group of words."""
    return len({(type(item), len(str(item))) for item in items}) > 1


def _have_fields(objects: list[dict[str, Any]]) -> bool:
    """Whether the keys are names. If not they are data: words, dates, lengths or initials."""
    keys = Counter(key for mapping in objects for key in mapping)
    if len(keys) > _MOST_COLUMNS or not any(map(is_word, keys)) or keys.keys() <= _MONTHS:
        return False
    if len(objects) > 1:  # names repeat
        return keys.total() >= 1.5 * len(keys)
    values, lengths = list(objects[0].values()), set(map(len, keys))
    kinds = set(map(type, values))
    if (
        lengths == {1}
        or kinds == {str}
        or (kinds == {dict} and values[1:] and _have_fields(values))
    ):
        return False
    words = _words_in(values)
    if len(keys) > 2 and len(lengths) == 1:  # words, unless they lead to more words like them
        return sum(len(word) in lengths for word in words) > len(keys)
    return bool(words)


def _words_in(values: list[Any]) -> list[str]:
    """A sample, at any depth, less the names of fields, which repeat."""
    text = json.dumps(values[:_MOST_COLUMNS], ensure_ascii=False)[:10_000]
    strings = Counter(re.findall(r'"([^"]*)"(:?)', text))
    return [word for (word, key), n in strings.items() if is_word(word) and not (key and n > 1)]


def source_columns(text: str) -> list[Column]:
    """A program's strings and numbers, in a column for each name that they are assigned to."""
    strings, numbers = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    name, has_quoted_names = "words", False
    for token in _TOKENS.finditer(text):
        if token["key"] or (has_quoted_names and text.startswith(":", token.end())):
            name, has_quoted_names = token["string"] or token["name"] or name, True
        elif token["string"] and not text.endswith(("from ", "require("), 0, token.start()):
            strings[name].append(token["string"].replace("\\", "").strip())
        elif token["number"]:
            numbers[name].append(_decimal(token["number"]))
        name = token["name"] or name
    amounts = [("" if name in strings else name, cells) for name, cells in numbers.items()]
    return [*strings.items(), *amounts][:_MOST_COLUMNS]
