"""Reading text as people save it."""

import codecs
import re
from typing import IO

from wordlesim._base.errors import FormatError, WordleSimError, warn
from wordlesim._base.files import FilePath, check_path
from wordlesim._base.interrupts import deferred_interrupt

MAX_FILE_BYTES = 256 << 20
# The start of a letter or a square of UTF-8, in text that was read as Windows-1252 or Latin-1.
MOJIBAKE = re.compile("[ÃÐÑ][\xa1-\xbf]|\xf0\x9f|\xe2\xac")
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# chardet takes common Windows encodings for these. Windows-1252 has all of ISO-8859-1's letters.
_LOOKALIKES = (
    *("iso8859-1", "iso8859-4", "iso8859-10", "iso8859-14", "iso8859-16"),
    *("mac-iceland", "mac-latin2", "mac-turkish"),
)
_NOT_TEXT = (
    "these bytes are not text; if this is a spreadsheet or an archive, save its contents as "
    "CSV or as UTF-8 text"
)


def read_limited(stream: IO[bytes], source: str) -> bytes:
    pieces, size = [], 0
    while size <= MAX_FILE_BYTES and (piece := stream.read(1 << 22)):
        pieces.append(piece)
        size += len(piece)
    if size > MAX_FILE_BYTES:
        raise WordleSimError(f"{source} is over the limit of 256 MiB for an input file")
    return b"".join(pieces)


def read_text(path: FilePath, *, lenient: bool = False) -> str:
    name = check_path(path)
    with open(name, "rb") as stream:
        return decode(read_limited(stream, name), name, lenient=lenient)


def decode(data: bytes, source: str, *, lenient: bool = False) -> str:
    """Text in the encoding that chardet finds, with every line end made a newline.

    `lenient` is for chats: only Unicode has their squares, and a damaged byte becomes U+FFFD.
    """
    with deferred_interrupt():
        import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB
        | chardet.EncodingEra.LEGACY_ISO
        | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=_LOOKALIKES,
        include_encodings=_UNICODE if lenient else None,
        no_match_encoding="utf-8",
        max_bytes=MAX_FILE_BYTES,
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    try:
        text = data.decode(encoding, "replace" if lenient else "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError(f"{source}, line {line}: {_NOT_TEXT}") from None
    if "\0" in text:
        raise FormatError(f"{source}: {_NOT_TEXT}")
    if encoding not in (*_UNICODE, "cp1252"):
        warn(
            f"{source} was read as {found['encoding']}; if its letters are wrong, save it as UTF-8"
        )
    # Files joined by `cat` have marks in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
