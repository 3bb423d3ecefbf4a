"""Paths, and writing files whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TypeAlias

from wordlesim._base.errors import WordleSimError, brief, wrong_type

FilePath: TypeAlias = str | os.PathLike[str]


def check_path(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a str or an os.PathLike", path)
    name = os.fsdecode(path)
    if "\0" in name:
        raise WordleSimError(f"the path {brief(name)} holds a NUL character")
    return name


def suffix_of(path: FilePath) -> str:
    return os.path.splitext(check_path(path))[1].lower()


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
