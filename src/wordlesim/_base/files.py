"""Paths, and writing files whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import IO, TypeAlias

from wordlesim._base.errors import WordleSimError, brief, wrong_type

FilePath: TypeAlias = str | os.PathLike[str]

# A file may be writable and yet not replaceable: in a read-only or a sticky folder, as a
# container's mount, or on Windows while a reader has it open.
_NOT_REPLACEABLE = errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV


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
        with _errors_named(name), _private_folder(name):
            pass


@contextmanager
def writing(path: FilePath) -> Iterator[IO[bytes]]:
    """A stream whose bytes reach the file only once they are complete."""
    name = check_path(path)
    if _is_special(name):
        shared = _standard_descriptor(name)
        with _errors_named(name), open(name if shared is None else os.dup(shared), "wb") as stream:
            yield stream
        return
    with _errors_named(name), _private_folder(name) as folder:
        with open(os.path.join(folder, "new"), "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(os.path.join(folder, "new"), os.path.realpath(name))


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


def _private_folder(name: str) -> AbstractContextManager[str]:
    """Beside the file if possible. A new file in it gets the usual permissions, yet is private."""
    import tempfile

    target = os.path.realpath(name)
    if os.path.isdir(target) or name.endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    with suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))  # refuse what `open` would, such as a read-only file
    try:
        return tempfile.TemporaryDirectory(prefix=".wordlesim-", dir=os.path.dirname(target))
    except OSError as error:
        if error.errno not in _NOT_REPLACEABLE or not os.path.exists(target):
            raise
        return tempfile.TemporaryDirectory()


def _replace(temporary: str, target: str) -> None:
    with suppress(FileNotFoundError):
        os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
    try:
        os.replace(temporary, target)
    except OSError as error:
        if error.errno not in _NOT_REPLACEABLE or not os.path.exists(target):
            raise
        with open(temporary, "rb") as finished:
            _overwrite(target, finished.read())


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
