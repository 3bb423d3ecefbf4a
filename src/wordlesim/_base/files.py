"""Paths, and writing files whole or not at all."""

import errno
import io
import os
import stat
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import IO, TypeAlias

from wordlesim._base.errors import WordleSimError, brief, wrong_type

FilePath: TypeAlias = str | os.PathLike[str]

# A file may be writable and yet not replaceable: in a read-only or a sticky folder, as a
# container's mount, or on Windows while a reader has it open.
_NOT_REPLACEABLE = errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY
_REPLACE_PAUSES = 0, 0.01, 0.05, 0.2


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
        with _errors_named(name):
            if temporary := _make_temporary(name):
                os.unlink(temporary)


@contextmanager
def writing(path: FilePath) -> Iterator[IO[bytes]]:
    """A stream whose bytes reach the file only once they are complete."""
    name = check_path(path)
    with _errors_named(name), _stream_to(name) as stream:
        yield stream


def write_text(path: FilePath, text: str) -> None:
    with writing(path) as stream:
        stream.write(text.encode())


@contextmanager
def _errors_named(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not error.errno:
            raise
        raise OSError(error.errno, error.strerror, name) from None


def _stream_to(name: str) -> AbstractContextManager[IO[bytes]]:
    if _is_special(name):
        shared = _standard_descriptor(name)
        return open(name if shared is None else os.dup(shared), "wb")
    temporary = _make_temporary(name)
    return (
        _through_temporary(temporary, os.path.realpath(name))
        if temporary
        else _through_memory(name)
    )


def _is_special(name: str) -> bool:
    """Devices and pipes are written in place: renaming over one would destroy it."""
    if not os.path.exists(name) or os.path.isdir(name):
        return False
    return not os.path.isfile(name) or _standard_descriptor(name) is not None


def _standard_descriptor(name: str) -> int | None:
    """1 or 2 if this is where stdout or stderr already goes, as /dev/stdout is."""
    for descriptor in (1, 2):
        with suppress(OSError):
            status = os.stat(name)  # on Windows, every device and pipe is number 0
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _make_temporary(name: str) -> str | None:
    """An empty file beside the target, or None if only the target itself may be written."""
    target = os.path.realpath(name)
    if os.path.isdir(target) or name.endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    exists = False
    with suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))  # refuse what `open` would, such as too long a name
        exists = True
    temporary = os.path.join(os.path.dirname(target), f".wordlesim-{os.urandom(6).hex()}.tmp")
    try:
        os.close(
            os.open(temporary, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600 if exists else 0o666)
        )
    except OSError as error:
        if exists and error.errno in _NOT_REPLACEABLE:
            return None
        raise
    return temporary


@contextmanager
def _through_temporary(temporary: str, target: str) -> Iterator[IO[bytes]]:
    try:
        with open(temporary, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        if not _replace(temporary, target):
            with open(temporary, "rb") as finished:
                _overwrite(target, finished.read())
    finally:
        with suppress(OSError):
            os.unlink(temporary)


@contextmanager
def _through_memory(target: str) -> Iterator[IO[bytes]]:
    stream = io.BytesIO()
    yield stream
    _overwrite(target, stream.getvalue())


def _replace(temporary: str, target: str) -> bool:
    for pause in _REPLACE_PAUSES:
        time.sleep(pause)
        try:
            os.replace(temporary, target)
            return True
        except OSError as error:
            if error.errno not in _NOT_REPLACEABLE or not os.path.exists(target):
                raise
    return False


def _overwrite(target: str, data: bytes) -> None:
    """The file grows before any old byte changes, so that a full disk leaves it as it was."""
    size = os.path.getsize(target)
    try:
        with open(target, "ab") as stream:
            stream.write(data[size:])
    except BaseException:
        os.truncate(target, size)
        raise
    with open(target, "r+b") as stream:
        stream.write(data[:size])
        stream.truncate(len(data))
        os.fsync(stream.fileno())
