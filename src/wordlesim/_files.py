"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeAlias

from wordlesim._errors import WordleSimError, brief, wrong_type

FilePath: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 256 << 20
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def check_path(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a str or an os.PathLike", path)
    name = os.fsdecode(path)
    if "\0" in name:
        raise WordleSimError(f"the path {brief(name)} holds a NUL character")
    return name


def suffix_of(path: FilePath) -> str:
    return os.path.splitext(check_path(path))[1].lower()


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


def parse_json(text: str, source: str) -> Any:
    import json

    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise WordleSimError(f"{source}, line {error.lineno}: bad JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise WordleSimError(f"{source}: the JSON is nested too deep or has huge numbers") from None


def check_format(document: Any, name: str, newest: int, source: str) -> dict[str, Any]:
    """Check the `format` and `version` fields that each JSON format of ours starts with."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise WordleSimError(f'{source} is not a {name} file: it lacks "format": "{name}"')
    version = document.get("version")
    if type(version) is not int or not 1 <= version <= newest:
        raise WordleSimError(
            f"{source} has format version {brief(version)}, not a whole number from 1 to {newest}; "
            "a later wordlesim may read it"
        )
    return document


def check_writable(path: FilePath) -> None:
    """Raise now the error that `writing` would raise after the long work."""
    name = check_path(path)
    if not _is_special(name):
        os.unlink(_make_draft(name))


@contextmanager
def writing(path: FilePath) -> Iterator[IO[bytes]]:
    """A stream to a draft that replaces the file only once it is complete and on disk."""
    name = check_path(path)
    if _is_special(name):
        shared = _standard_descriptor(name)
        with open(name if shared is None else os.dup(shared), "wb") as stream:
            yield stream
        return
    draft, target = _make_draft(name), os.path.realpath(name)
    try:
        with open(draft, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, name) from None
        raise


def write_text(path: FilePath, text: str) -> None:
    with writing(path) as stream:
        stream.write(text.encode())


def _is_special(name: str) -> bool:
    """Devices and pipes are written in place: renaming over one would destroy it."""
    if not os.path.exists(name) or os.path.isdir(name):
        return False
    return not os.path.isfile(name) or _standard_descriptor(name) is not None


def _standard_descriptor(name: str) -> int | None:
    """1 or 2 if this is where stdout or stderr already goes, as /dev/stdout is."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(os.stat(name), os.fstat(descriptor)):
                return descriptor
    return None


def _make_draft(name: str) -> str:
    target = os.path.realpath(name)
    if os.path.isdir(target) or name.endswith(os.sep):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    draft = os.path.join(os.path.dirname(target), f".wordlesim-{os.urandom(6).hex()}.tmp")
    try:
        open(draft, "xb").close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    return draft
