"""Exports of chats and bots, read by their format, as messages."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from wordlesim._base.errors import FormatError, WordleSimError
from wordlesim._base.text import MAX_FILE_BYTES, MOJIBAKE, decode, read_limited
from wordlesim.shares._messages import HAS_ROW, HEADER, Message, messages_of, role_of
from wordlesim.shares._pages import HTML, Page

_TEXT_FILE = re.compile(r"(?i)(?!__MACOSX).*\.(txt|jsonl?|js|csv|tsv|html?|xml|ya?ml)")
_JSON_START = re.compile(r'\s*+(?:[\w.]+ = )?(?=[\[{][\[{\s\d,]*+")')
_XML_START = re.compile(r"(?i)\s*+<(\?xml|[!a-z][^<>]*+>\s*+(<[!a-z]|\Z))")
_YAML_START = re.compile(r"(?:(?:#.*|---|\w+:.*)?\n){0,20} *- \w+:")
_HEADING = re.compile(r"(?=.*[,;\t])[\w .#?!()/'\",;\t-]++\n")
_SURROGATES = re.compile(r"(?:&#5[5-7]\d{3};)+")


def texts_in(data: bytes, source: str) -> Iterator[tuple[str, str]]:
    """The name and the text of a file, or of each text file in a zip."""
    if not data.startswith(b"PK\3\4"):
        yield source, decode(data, source, lenient=True)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "[Content_Types].xml" in archive.namelist():
                raise WordleSimError(f"{source} is a workbook or document; save it as CSV or text")
            members = [each for each in archive.infolist() if _TEXT_FILE.fullmatch(each.filename)]
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                raise WordleSimError(
                    f"{source} unpacks to over the limit of 256 MiB for an input file"
                )
            for member in members:
                name = f"{member.filename} in {source}"
                with archive.open(member) as stream:
                    yield name, decode(read_limited(stream, name), name, lenient=True)
    except WordleSimError:
        raise
    except Exception as error:  # zipfile lets each decompressor's own errors through
        raise WordleSimError(f"{source} is a zip that cannot be read: {error}") from None


def messages_in(text: str) -> list[Message]:
    """Text in no format is one message."""
    text, form = text.replace("\r\n", "\n").removeprefix("\ufeff"), "CSV"
    try:
        if start := _JSON_START.match(text):
            form = "JSON"
            return messages_of(list(_json_values(text, start.end())))
        may_be_xml = _XML_START.match(text) and "<html" not in text
        if may_be_xml and ("<?xml" in text or not HTML.search(text)):
            form = "XML"
            root = ElementTree.fromstring(_SURROGATES.sub(_joined, text.strip()))
            return messages_of(_record_of(root))
        if re.match(r"\s*<[?!a-zA-Z]", text) and re.search(r"</|/>", text):
            form = "HTML"
            page = Page(text)
            return [Message(page.text), Message(page.quotes, is_quoted=True)]
        if _YAML_START.match(text):
            return messages_of([*map(_yaml_record, re.split(r"(?m)^ *- (?=\w+:)", text))])
        return messages_of(_table(text)) or [Message(text)]
    except (ValueError, ElementTree.ParseError, RecursionError, AssertionError) as error:
        raise FormatError(f"the text looks like {form} but does not parse: {error}") from None


def _json_values(text: str, start: int) -> Iterator[Any]:
    """One value, or many in a row, as in JSON Lines."""
    decoder, more = json.JSONDecoder(strict=False), re.compile(r"[^\s,;]")
    while value_start := more.search(text, start):
        value, start = decoder.raw_decode(text, value_start.start())
        yield value


def _yaml_record(item: str) -> dict[str, str]:
    """An item of a list: its short fields, and all of it as its text."""
    fields = re.findall(r"(?m)^ *+(\w++):[^\S\n]++(.{1,60})$", item)
    return {key: value.partition(" #")[0].strip(" \"'") for key, value in fields} | {"text": item}


def _table(text: str) -> list[dict[str, str]]:
    """A CSV's records. Its heading may follow a few titles, if it names a text or a number."""
    headings = []
    for place, line in enumerate(islice(io.StringIO(text[:4096]), 10)):
        if _may_have_row(line) or HEADER.search(line):
            break
        roles = {role_of(name.strip(' "\n')) for name in re.split("[,;\t]", line)}
        is_unknown = roles.isdisjoint(["text", "puzzle", "number"])
        if _HEADING.fullmatch(line) and not (is_unknown and place):
            headings.append((is_unknown, place, line))
    if not headings:
        return []
    _, titles, heading = min(headings)
    lines, delimiter = islice(io.StringIO(text), titles, None), max(",;\t", key=heading.count)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        names = next(rows)
        wanted = (row for row in rows if _may_have_row("".join(row)))
        return [dict(zip(names, row, strict=True)) for row in wanted]
    except (csv.Error, ValueError) as error:
        # A chat's first line may have a comma too, but a chat has no grid in a quoted field.
        if not any(map(_may_have_row, re.findall(rf'(?m)(?:^|{delimiter})"([^"]*)', text))):
            return []
        cause = error if isinstance(error, csv.Error) else "its fields do not match the heading's"
        raise ValueError(f"line {titles + rows.line_num}: {cause}") from None


def _may_have_row(text: str) -> bool:
    return bool(HAS_ROW.search(text) or MOJIBAKE.search(text))


def _joined(references: re.Match[str]) -> str:
    """Backups of text messages write an emoji as two references, which XML forbids."""
    halves = "".join(chr(int(half)) for half in re.findall(r"\d+", references[0]))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _record_of(element: ElementTree.Element) -> Any:
    """An element of XML as JSON would hold it."""
    if any((text or "").strip() for text in [element.text, *(x.tail for x in element)]):
        text = "\n".join(element.itertext()).strip()
        return {**element.attrib, "text": text} if element.attrib else text
    children = defaultdict(list)
    for child in element:
        children[child.tag.rpartition("}")[2]].append(_record_of(child))
    return element.attrib | {tag: x[0] if len(x) == 1 else x for tag, x in children.items()}
