"""Paths, and writing files whole or not at all."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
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


def target_of(path: FilePath) -> str:
    """The real path of the file that writing to `path` would make or replace.

    A path that `open` would refuse is an error. `realpath` alone reads `missing/../a` as `a`.
    """
    name = check_path(path)
    target = os.path.realpath(name)
    with _errors_named(name):
        if os.path.isdir(target) or name.endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        try:
            os.stat(name)
        except FileNotFoundError:
            folder = os.path.dirname(name) or os.curdir
            # The target exists here if a link leads to it through a missing folder.
            if not os.path.isdir(folder) or os.path.lexists(target):
                raise
    return target


def check_writable(path: FilePath) -> None:
    """Raise now the error that `writing` would raise after the long work."""
    name = check_path(path)
    if not is_special(name):
        with _errors_named(name), _temporary_beside(target_of(name)):
            pass


@contextmanager
def writing(path: FilePath) -> Iterator[IO[bytes]]:
    """A stream whose bytes reach the file only once they are complete."""
    name = check_path(path)
    if is_special(name):
        shared = _standard_descriptor(name)
        with _errors_named(name), open(name if shared is None else os.dup(shared), "wb") as stream:
            yield stream
        return
    target = target_of(name)
    with _errors_named(name), _temporary_beside(target) as temporary:
        if temporary is None:
            in_memory = io.BytesIO()
            yield in_memory
            _overwrite(target, in_memory.getvalue())
        else:
            yield temporary
            temporary.flush()
            os.fsync(temporary.fileno())
            temporary.close()
            _replace(temporary.name, target)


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


def is_special(name: str) -> bool:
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


@contextmanager
def _temporary_beside(target: str) -> Iterator[IO[bytes] | None]:
    """A new file in the target's folder, or None if only the target itself may be written."""
    exists = os.path.exists(target)
    if exists:
        os.close(os.open(target, os.O_WRONLY))  # refuse what `open` would, such as a read-only file
    # The old file may be private. A new one gets what `open` gives, which `mkstemp` would not.
    mode = 0o600 if exists else 0o666
    name = os.path.join(os.path.dirname(target), f".wordlesim-{os.urandom(8).hex()}")
    with ExitStack() as cleanup:
        cleanup.callback(_remove_if_there, name)
        try:
            stream = cleanup.enter_context(open(name, "xb", opener=partial(os.open, mode=mode)))
        except OSError as error:
            if error.errno not in _NOT_REPLACEABLE or not exists:
                raise
            stream = None
        yield stream


def _remove_if_there(name: str) -> None:
    with suppress(OSError):
        os.remove(name)


def _copy_permissions(source: str, destination: str) -> None:
    """The mode, and the group and owner that it applies to as far as this user may set them."""
    status = os.stat(source)
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(destination, -1, status.st_gid)
            os.chown(destination, status.st_uid, -1)
    os.chmod(destination, stat.S_IMODE(status.st_mode))


def _replace(temporary: str, target: str) -> None:
    with suppress(FileNotFoundError):
        _copy_permissions(target, temporary)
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
