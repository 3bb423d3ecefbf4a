"""Reading text as people save it."""

import codecs
import re
from typing import IO

from wordlesim._base.errors import FormatError, WordleSimError, warn
from wordlesim._base.files import FilePath, check_path

MAX_FILE_BYTES = 256 << 20
UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_LATIN = "cp1252", "cp1250", "cp1254", "cp1257"  # the others only so as to tell them from the first
_LEAST_CONFIDENCE = 0.002  # chardet's in those; lists in other scripts get under half of it
_TELLING_BYTES = 2000  # in fewer, chardet often takes Western words for others
_OTHER_SCRIPT = re.compile("[^\0-\x7f]{3}")
_NOT_TEXT = "these bytes are not text; save a workbook, an archive or other text as UTF-8 or CSV"


def read_limited(stream: IO[bytes], source: str) -> bytes:
    pieces, size = [], 0
    while size <= MAX_FILE_BYTES and (piece := stream.read(1 << 22)):
        pieces.append(piece)
        size += len(piece)
    if size > MAX_FILE_BYTES:
        raise WordleSimError(f"{source} is over the limit of 256 MiB an input file")
    return b"".join(pieces)


def read_text(path: FilePath, *, lenient: bool = False) -> str:
    name = check_path(path)
    with open(name, "rb") as stream:
        return decode(read_limited(stream, name), name, lenient=lenient)


def decode(data: bytes, source: str, *, lenient: bool = False) -> str:
    """Text in Unicode or Windows-1252, with every line end made a newline.

    `lenient` is for chats: only Unicode has their squares, and a damaged byte becomes U+FFFD.
    """
    import chardet

    encodings = UNICODE if lenient else UNICODE + _LATIN
    found = chardet.detect(
        data, include_encodings=encodings, no_match_encoding="utf-8", max_bytes=MAX_FILE_BYTES
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    try:
        text = data.decode(encoding, "replace" if lenient else "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError(f"{source}, line {line}: {_NOT_TEXT}") from None
    if "\0" in text:
        raise FormatError(f"{source}: {_NOT_TEXT}")
    if encoding in _LATIN:
        text = _as_western(data, text, found["confidence"], source)
    # Files joined by `cat` have marks in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _as_western(data: bytes, likeliest: str, confidence: float, source: str) -> str:
    text = data.decode("cp1252", "replace")
    is_other_script = confidence < _LEAST_CONFIDENCE and _OTHER_SCRIPT.search(text)
    if is_other_script or (text != likeliest and len(data) > _TELLING_BYTES):
        raise FormatError(f"{source} does not seem to be Unicode or Western; save it as UTF-8")
    if text != likeliest:
        warn(f"{source} was read as Windows-1252; if its letters are others, save it as UTF-8")
    return text
