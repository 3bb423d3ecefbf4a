"""Exports of chats and bots, read by their format, as messages."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any, TypeAlias

from wordlesim._base.errors import WordleSimError
from wordlesim._base.text import MAX_FILE_BYTES, decode, read_limited

Message: TypeAlias = tuple[str, int | None]  # its text, and the puzzle's number from a field

_TEXT_KEY = re.compile(r"(?i)text|content|body|entit|html|raw|render|block|preview|^message$")
_QUOTED_KEY = re.compile(r"(?i)quote|reply|referenc|retweet")
_NUMBER_KEYS = (
    r"(?i)(puzzle|wordle).?(id|n[ou]\w*|day|#)?",
    r"(?i)(game|day).?(n[ou]\w*|#)?|num\w*|no",
)
_ROW = re.compile("[⬛⬜🟨🟦🟩🟧BYG\ufe0f]{5,10}")
_HAS_ROW = re.compile("[⬛⬜🟨🟦🟩🟧]|_square:|\\b[BYG]{5}\\b|\xf0\x9f|\xe2\xac")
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
    with suppress(ValueError, RecursionError, csv.Error, AssertionError):
        if start := re.match(r"\s*+(?:[\w.]+ = )?(?=[\[{])", text):
            lines = text[start.end() :].strip().split("\n")
            is_lines = lines[0].endswith("}") and len(lines) > 1
            whole = [*map(json.loads, lines)] if is_lines else json.loads("\n".join(lines))
            return _walk(whole, None)
        if re.match(r"\s*<[?!a-zA-Z]", text) and re.search(r"</|/>", text):
            return _Markup(text).messages()
        if heading := re.match(r'[\w .#"-]*([,;\t])[\w .#",;\t-]+\n', text):
            names, *rows = filter(None, csv.reader(io.StringIO(text), delimiter=heading[1]))
            if not _HAS_ROW.search(heading[0]):
                return _walk([dict(zip(names, row, strict=True)) for row in rows], None)
    return [(text, None)]


def _walk(value: Any, number: int | None) -> list[Message]:
    if isinstance(value, str):
        with suppress(UnicodeError):  # Messenger writes the bytes of UTF-8 as if they were letters
            value = value.encode("latin-1").decode()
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
    found = {
        k: _walk(v, number) for k, v in value.items() if not (k in rows or _QUOTED_KEY.search(k))
    }
    # An export may hold one text in several forms, of which the longest piece is the whole.
    forms = [found.pop(key) for key in list(found) if _TEXT_KEY.search(key)]
    text = max(forms, key=lambda form: max((len(text) for text, _ in form), default=0), default=[])
    others = [message for field in found.values() for message in field]
    return [*text, *others, *_walk("\n".join(rows.values()), number)]


def _number_in(record: dict[str, Any], outer: int | None) -> int | None:
    for pattern in _NUMBER_KEYS:
        for key, value in record.items():
            is_number = type(value) in (int, str) and re.fullmatch(pattern, key)
            if is_number and re.fullmatch(r"#?\d,?\d{0,3}", str(value)):
                return int(re.sub(r"\D", "", str(value)))
    return outer


class _Markup(HTMLParser):
    """HTML and XML. Backups keep a message in an attribute, and pages show emoji as images."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.bodies: list[str] = []
        self.feed(_SURROGATES.sub(self._joined, text))
        self.close()

    @staticmethod
    def _joined(pair: re.Match[str]) -> str:
        return (
            "".join(map(chr, map(int, pair.groups())))
            .encode("utf-16", "surrogatepass")
            .decode("utf-16", "replace")
        )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        self.bodies.append(named.get("body") or named.get("text") or "")
        is_inline = tag in ("img", "span", "a", "b", "i", "em", "strong")
        self.pieces.append(named.get("alt") or ("" if is_inline else "\n"))

    def handle_data(self, data: str) -> None:
        self.pieces.append("" if data.isspace() and "\n" in data else data)

    def messages(self) -> list[Message]:
        return [(text, None) for text in ["".join(self.pieces), *self.bodies] if text]
