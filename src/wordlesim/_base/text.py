"""Reading text as people save it."""

import codecs
import re
from typing import IO

from wordlesim._base.errors import WordleSimError
from wordlesim._base.files import FilePath, check_path

MAX_FILE_BYTES = 256 << 20
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_limited(stream: IO[bytes], source: str) -> bytes:
    pieces, size = [], 0
    while size <= MAX_FILE_BYTES and (piece := stream.read(1 << 22)):
        pieces.append(piece)
        size += len(piece)
    if size > MAX_FILE_BYTES:
        raise WordleSimError(f"{source} is over the limit of 256 MiB an input file")
    return b"".join(pieces)


def read_text(path: FilePath, errors: str = "strict") -> str:
    """A file's text, whatever its encoding, with every line end made a newline."""
    name = check_path(path)
    with open(name, "rb") as stream:
        return decode(read_limited(stream, name), name, errors)


def decode(data: bytes, source: str, errors: str = "strict") -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise WordleSimError(f"{source} is a workbook or an archive; save it as text or CSV")
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise WordleSimError(
            f"{source}, line {line}: these bytes are not text in the file's encoding "
            f"({error.encoding}); save it as UTF-8"
        ) from None
    if "\0" in text:
        raise WordleSimError(f"{source} is not a text file: it holds NUL bytes")
    # Files joined by `cat` have marks in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return re.sub(r"\r+\n?", _line_ends, text) if "\r" in text else text


def _line_ends(match: re.Match[str]) -> str:
    return "\n" if match[0].endswith("\n") else "\n" * len(match[0])


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4096]
    if b"\0" in start:
        return "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        # Damaged UTF-8 still has its longer sequences, and must not pass for Windows-1252.
        if not re.search(rb"[\xc3\xd0\xd1][\x80-\xbf]|[\xe0-\xf0][\x80-\xbf]{2}", data):
            return "cp1252"
    return "utf-8"
