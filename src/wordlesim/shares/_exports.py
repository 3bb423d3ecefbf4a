"""Exports of chats and bots, read by their format, as messages."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from wordlesim._base.errors import WordleSimError
from wordlesim._base.text import MAX_FILE_BYTES, MOJIBAKE, decode, read_limited
from wordlesim._words.files.cells import delimiter_of
from wordlesim.shares._messages import HAS_ROW, Message, is_heading, messages_of
from wordlesim.shares._pages import HTML, Page

_HEADING = re.compile(r"[\w .#?!()/'\",;\t-]++\n")
_YAML_START = re.compile(r"(?:(?:#.*|---|\w+:.*)?\n){0,20} *- \w+:")
_SURROGATES = re.compile(r"&#(5[56]\d{3});&#(5[67]\d{3});")


def texts_in(data: bytes, source: str) -> Iterator[str]:
    """The text of a file, or of each text file in a zip."""
    if not data.startswith(b"PK\3\4"):
        yield decode(data, source, lenient=True)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "[Content_Types].xml" in archive.namelist():
                raise WordleSimError(f"{source} is a workbook or document; save it as CSV or text")
            is_text = re.compile(
                r"(?i)(?!__MACOSX).*\.(txt|jsonl?|js|csv|tsv|html?|xml|ya?ml)"
            ).fullmatch
            members = [member for member in archive.infolist() if is_text(member.filename)]
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                raise WordleSimError(f"{source} unpacks to over the limit of 256 MiB an input file")
            for member in members:
                with archive.open(member) as stream:
                    yield decode(read_limited(stream, source), source, lenient=True)
    except WordleSimError:
        raise
    except Exception as error:  # zipfile lets each decompressor's own errors through
        raise WordleSimError(f"{source} is a zip that cannot be read: {error}") from None


def messages_in(text: str) -> list[Message]:
    """Text that is not quite in any format is one message."""
    text = text.replace("\r\n", "\n")
    with suppress(ValueError, RecursionError, csv.Error, AssertionError):
        if start := re.match(r"\s*+(?:[\w.]+ = )?(?=[\[{])", text):
            lines = text[start.end() :].strip().split("\n")
            is_lines = lines[0].endswith("}") and len(lines) > 1
            whole = [*map(json.loads, lines)] if is_lines else json.loads("\n".join(lines))
            return messages_of(whole)
        if re.match(r"\s*<[?!a-zA-Z]", text) and re.search(r"</|/>", text):
            return _in_markup(_SURROGATES.sub(_joined, text))
        if records := _table(text):
            return messages_of(records)
        if _YAML_START.match(text):
            return messages_of([*map(_yaml_record, re.split(r"(?m)^ *- (?=\w+:)", text))])
    return [Message(text)]


def _yaml_record(item: str) -> dict[str, str]:
    """An item of a list: its short fields, and all of it as its text."""
    fields = re.findall(r"(?m)^ *+(\w++):[^\S\n]++(.{1,60})$", item)
    return {key: value.partition(" #")[0].strip(" \"'") for key, value in fields} | {"text": item}


def _table(text: str) -> list[dict[str, str]]:
    """A CSV's records. Its heading may follow a few titles, if it names a text or a number."""
    records = list[dict[str, str]]()
    for line in islice(re.finditer(r".+\n", text[:4096]), 10):
        if _may_have_row(line[0]):
            break
        if _HEADING.fullmatch(line[0]) and (delimiter := delimiter_of([line[0]])):
            lines = io.StringIO(text[line.start() :])
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            names = next(rows)
            is_known = any(map(is_heading, names))
            if is_known or not line.start():
                wanted = (row for row in rows if _may_have_row("".join(row)))
                with suppress(ValueError):  # rows of another width
                    records = [dict(zip(names, row, strict=True)) for row in wanted]
            if is_known:
                break
    return records


def _may_have_row(text: str) -> bool:
    return bool(HAS_ROW.search(text) or MOJIBAKE.search(text))


def _joined(pair: re.Match[str]) -> str:
    """Backups of text messages write an emoji as two references, which XML forbids."""
    halves = "".join(map(chr, map(int, pair.groups())))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _in_markup(text: str) -> list[Message]:
    is_xml = text.lstrip().startswith("<?xml") and "<html" not in text
    if (is_xml or not HTML.search(text)) and "<!ENTITY" not in text:
        with suppress(ElementTree.ParseError):
            return messages_of(_record_of(ElementTree.fromstring(text.strip())))
    page = Page(text)
    return [Message(page.text), Message(page.quotes, is_quoted=True), *map(Message, page.bodies)]


def _record_of(element: ElementTree.Element) -> Any:
    """An element of XML as JSON would hold it."""
    has_text = any((text or "").strip() for text in [element.text, *(x.tail for x in element)])
    if has_text:
        text = "\n".join(element.itertext()).strip()
        return {**element.attrib, "text": text} if element.attrib else text
    children = defaultdict(list)
    for child in element:
        children[child.tag.rpartition("}")[2]].append(_record_of(child))
    return element.attrib | {tag: x[0] if len(x) == 1 else x for tag, x in children.items()}
