"""The file in which long work is kept, so that it can go on after a kill."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

from wordlesim._base.errors import WordleSimError, WordleSimWarning, warn
from wordlesim._base.files import FilePath, check_path, check_writable, target_of, write_text
from wordlesim._base.formats import check_format, parse_json
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.text import read_text

Document: TypeAlias = dict[str, Any]

_WORK_PER_SAVE = 50  # so that saving takes at most 2% of the time


class Unsaved(WordleSimWarning):
    """The checkpoint could not be written. That is no reason to lose the result as well."""


class CheckpointFile:
    """A JSON document with a checksum, which is replaced whole. Get one from `checkpoint_file`."""

    def __init__(self, path: str, format: str, version: int, identity: Mapping[str, Any]) -> None:
        self.path, self._format, self._version = path, format, version
        self._fingerprint, self._due = digest(identity), 0.0
        self.failure: OSError | None = None  # of the latest save

    def resume(self, load: Callable[[Document], None], state: Document, other: str) -> None:
        """Load the file, or start it with this state. `other` says whose file is refused."""
        document = self.saved_or_started(state)
        if document is None:
            return
        if document.get("fingerprint") != self._fingerprint:
            raise WordleSimError(f"the checkpoint {self.path} is from {other}")
        with making_sense_of(self.path):
            load(document)

    def saved_or_started(self, state: Document) -> Document | None:
        """What the file holds. If there is no file, it is started with this state."""
        if os.path.exists(self.path):
            return read_document(self.path, self._format, self._version)
        self._write(state)
        return None

    def save(self, state: Callable[[], Document], only_if_due: bool = False) -> bool:
        """Returns whether all of the state is now safe."""
        start = time.monotonic()
        if only_if_due and start < self._due:
            return False
        try:
            self._write(state())
            self.failure = None
        except OSError as error:
            self.failure = error
        self._due = start + _WORK_PER_SAVE * (time.monotonic() - start)
        return self.failure is None

    def _write(self, state: Document) -> None:
        heading = {"format": self._format, "version": self._version}
        document = heading | {"fingerprint": self._fingerprint} | state
        write_text(self.path, json.dumps(document | {"checksum": digest(document)}) + "\n")


@contextmanager
def checkpoint_file(
    path: FilePath, format: str, version: int, identity: Mapping[str, Any]
) -> Iterator[CheckpointFile]:
    """For the work that `identity` describes. It is locked, since two users would overwrite each
    other's work."""
    with deferred_interrupt():
        import filelock

    check_writable(path)
    file = CheckpointFile(check_path(path), format, version, identity)
    lock = filelock.FileLock(target_of(path) + ".lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise WordleSimError(f"another run is using the checkpoint {file.path}") from None
    try:
        yield file
    finally:
        lock.release()
        if file.failure:
            warn(f"the checkpoint {file.path} is not saved: {file.failure.strerror}", Unsaved)


def read_document(path: str, format: str, version: int) -> Document:
    document = parse_json(read_text(path), f"the checkpoint {path}")
    document = check_format(document, format, version, path)
    if document.pop("checksum", None) != digest(document):
        raise WordleSimError(f"the checkpoint {path} is damaged: its checksum is wrong")
    return document


@contextmanager
def making_sense_of(path: str) -> Iterator[None]:
    """For code that takes a checkpoint's document apart."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
        cause = "its contents are not valid"
        raise WordleSimError(f"the checkpoint {path} is damaged: {cause}") from None


def digest(document: Mapping[str, Any]) -> str:
    text = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
