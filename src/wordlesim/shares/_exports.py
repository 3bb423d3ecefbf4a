"""Exports of chats and bots, read by their format, as messages."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser
from itertools import islice
from typing import Any, TypeAlias
from xml.etree import ElementTree

from wordlesim._base.errors import WordleSimError
from wordlesim._base.text import MAX_FILE_BYTES, decode, read_limited

Message: TypeAlias = tuple[str, int | None]  # its text, and the puzzle's number from a field

_TEXT_KEY = re.compile(
    r"(?i)text|content|body|entit|html|(?<![a-z])raw|render|block|preview"
    r"|^(message|tweet|summary|description|embeds)$"
)
_QUOTED_KEY = re.compile(r"(?i)quote|reply.|replied|referenc|retweet|^root$")
_NUMBER_KEYS = (
    r"(?i)(puzzle|wordle).?(id|n[ou]\w*|day|index|#)?",
    r"(?i)(game|day).?(id|no|num(ber)?|offset|index|#)?|num(ber)?|no|edition",
)
_ROW = re.compile("[⬛⬜🟨🟦🟩🟧BYG\ufe0f]{5,10}")
_HAS_ROW = re.compile("[⬛⬜🟨🟦🟩🟧]|_square:|\\b[BYG]{5}\\b|\xf0\x9f|\xe2\xac")
_NAME = r"[\w .#?!()/'\"-]"  # a character of a column's name
_HTML = re.compile(r"(?i)<(html|div|p|br|span|img|td|li)\b")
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
            is_text = re.compile(r"(?i)(?!__MACOSX).*\.(txt|jsonl?|js|csv|tsv|html?|xml)").fullmatch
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
            return _walk(whole, None)
        if re.match(r"\s*<[?!a-zA-Z]", text) and re.search(r"</|/>", text):
            return _in_markup(_SURROGATES.sub(_joined, text))
        if records := _table(text):
            return _walk(records, None)
    return [(text, None)]


def _table(text: str) -> list[dict[str, str]]:
    """A CSV's records. Its heading may follow a few titles, if it names a text or a number."""
    records = list[dict[str, str]]()
    for line in islice(re.finditer(r".+\n", text[:4096]), 10):
        if _HAS_ROW.search(line[0]):
            break
        if heading := re.fullmatch(rf"{_NAME}*([,;\t])(?:{_NAME}|[,;\t])++\n", line[0]):
            lines = io.StringIO(text[line.start() :])
            rows = csv.reader(lines, delimiter=heading[1], skipinitialspace=True)
            names = next(rows)
            is_known = any(map(_TEXT_KEY.search, names)) or _number_in(dict.fromkeys(names, 1), 0)
            if is_known or not line.start():
                wanted = (row for row in rows if _HAS_ROW.search("".join(row)))
                with suppress(ValueError):  # rows of another width
                    records = [dict(zip(names, row, strict=True)) for row in wanted]
            if is_known:
                break
    return records


def _walk(value: Any, number: int | None) -> list[Message]:
    if isinstance(value, str):
        with suppress(UnicodeError):  # Messenger writes the bytes of UTF-8 as if they were letters
            value = value.encode("latin-1").decode()
        if value.startswith("<p>"):  # as Mastodon keeps a post
            value = _Page(value).text()
        return [(value, number)] if _HAS_ROW.search(value) else []
    if isinstance(value, list):
        if any(isinstance(item, str) for item in value):
            pieces = [item.get("text") if isinstance(item, dict) else item for item in value]
            texts = [piece for piece in pieces if isinstance(piece, str)]
            if all(map(_ROW.fullmatch, texts)):
                return _walk("\n".join(texts), number)
            if texts != value and texts == pieces:  # Telegram cuts a text at each change of style
                return _walk("".join(texts), number)
        return [message for item in value for message in _walk(item, number)]
    if not isinstance(value, dict):
        return []
    number = _number_in(value, number)
    rows = {k: v for k, v in value.items() if isinstance(v, str) and _ROW.fullmatch(v)}
    found = {k: _walk(v, number) for k, v in value.items() if not (k in rows or _is_quote(k, v))}
    # An export may hold one text in several forms, of which the longest piece is the whole.
    forms = [found.pop(key) for key in list(found) if _TEXT_KEY.search(key)]
    text = max(forms, key=lambda form: max((len(text) for text, _ in form), default=0), default=[])
    others = [message for field in found.values() for message in field]
    return [*text, *others, *_walk("\n".join(rows.values()), number)]


def _is_quote(key: str, value: Any) -> bool:
    return bool(_QUOTED_KEY.search(key)) or (key == "reply" and isinstance(value, dict))


def _number_in(record: dict[str, Any], outer: int | None) -> int | None:
    for pattern in _NUMBER_KEYS:
        for key, value in record.items():
            is_number = type(value) in (int, float, str) and re.fullmatch(pattern, key)
            if is_number and re.fullmatch(r"#?\d,?\d{0,3}(\.0)?", str(value)):
                return int(re.sub(r"\.0$|\D", "", str(value)))
    return outer


def _joined(pair: re.Match[str]) -> str:
    """Backups of text messages write an emoji as two references, which XML forbids."""
    halves = "".join(map(chr, map(int, pair.groups())))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _in_markup(text: str) -> list[Message]:
    is_xml = text.lstrip().startswith("<?xml") and "<html" not in text
    if (is_xml or not _HTML.search(text)) and "<!ENTITY" not in text:
        with suppress(ElementTree.ParseError):
            return _walk(_record_of(ElementTree.fromstring(text.strip())), None)
    page = _Page(text)
    return [(text, None) for text in [page.text(), *page.bodies] if text]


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


class _Page(HTMLParser):
    """HTML, which shows emoji as images, or faulty XML, which may keep messages in attributes."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.bodies: list[str] = []
        self.feed(text)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        self.bodies.append(named.get("body") or named.get("text") or named.get("content") or "")
        is_inline = tag in ("img", "span", "a", "b", "i", "em", "strong")
        self.pieces.append(named.get("alt") or ("" if is_inline else "\n"))

    def handle_data(self, data: str) -> None:
        """A line's end between tags is only layout, unless it ends a row of images."""
        is_layout = data.isspace() and "\n" in data
        ends_row = is_layout and all(self.pieces[-5:]) and _ROW.fullmatch("".join(self.pieces[-5:]))
        self.pieces.append("" if is_layout and not ends_row else data)

    def text(self) -> str:
        return "".join(self.pieces)
