"""The parameters that name files. No output may be one of the command's other files."""

import glob
import os
import stat
from contextlib import suppress
from typing import Any

import click

from wordlesim._base.files import check_path, check_writable, target_of
from wordlesim._base.interrupts import deferred_interrupt

_STDIN = 0


class File(click.Path):
    """A file that a command reads, unless it is one of some `names`."""

    def __init__(self, *names: str) -> None:
        super().__init__()
        self._names = names

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if param and ctx and not ctx.resilient_parsing and value not in self._names:
            self.claim(check_path(value), param, ctx)
        return value

    def claim(self, path: str, param: click.Parameter, ctx: click.Context) -> None:
        _claim(path, param, ctx)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        with deferred_interrupt():
            from click.shell_completion import CompletionItem

        names = [name for name in self._names if name.startswith(incomplete)]
        if not names:
            return super().shell_complete(ctx, param, incomplete)
        # Bash drops the names if it is also asked to complete files, so we list the files.
        for path in sorted(glob.glob(glob.escape(incomplete) + "*")):
            names.append(path + os.sep if os.path.isdir(path) else path)
        return [CompletionItem(name) for name in dict.fromkeys(names)]


class Output(File):
    """A file that it writes, which is checked before any long work starts. One with the `beside`
    suffix is written too."""

    def __init__(self, beside: str | None = None) -> None:
        super().__init__()
        self._beside = beside

    def claim(self, path: str, param: click.Parameter, ctx: click.Context) -> None:
        flag = param.opts[0]
        if path == "-":
            raise click.UsageError(
                f"{flag} takes a file, and - does not mean standard output; "
                "for a file of that name, write ./-"
            )
        target = target_of(path)  # which refuses a path that could be read in two ways
        written = [path, target + self._beside] if self._beside else [path]
        for name in written:
            _claim(name, param, ctx)
            if _identity(name) and _identity(name) == _identity(_STDIN):
                raise click.UsageError(f"{flag} would overwrite {name}, which is the input")
        check_writable(path)


def _claim(path: str, param: click.Parameter, context: click.Context) -> None:
    if not (identity := _identity(path)):
        return
    first = context.meta.setdefault(__name__, {}).setdefault(identity, param)
    writer, other = (param, first) if isinstance(param.type, Output) else (first, param)
    if first is not param and isinstance(writer.type, Output):
        name = other.opts[0] if isinstance(other, click.Option) else "an argument"
        raise click.UsageError(f"{writer.opts[0]} would overwrite {path}, the file of {name}")


def _identity(file: str | int) -> object:
    """The same for any spelling or link. A device or a pipe has none, since it cannot be lost."""
    with suppress(OSError):
        status = os.stat(file)
        return stat.S_ISREG(status.st_mode) and (status.st_dev, status.st_ino)
    return isinstance(file, str) and os.path.normcase(os.path.realpath(file))
