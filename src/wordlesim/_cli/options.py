"""The options that mean the same in every subcommand."""

import functools
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import click

from wordlesim._base.errors import WordleSimError, brief, import_extra
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._cli.output import counted
from wordlesim._cli.paths import File, Output
from wordlesim._words import bundled
from wordlesim._words.folding import FOLDS, as_fold
from wordlesim._words.pool import WordPool, as_pool

Command: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Command], Command]
RunKeywords: TypeAlias = dict[str, Any]

LONG_WORK = "--workers", "--scheduler"
_CONNECT_SECONDS = 10

json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed = click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    help="Seed the random choices, so that the same command gives the same result.",
)
length = click.option(
    "--length",
    type=int,
    metavar="N",
    help="Keep only the words of this length. The english list requires it.",
)
opener = click.option(
    "--opener",
    multiple=True,
    metavar="WORD[,WORD]",
    help="Play this word first. To fix several guesses in order, join them by commas or repeat "
    "the option.",
)
workers_option = click.option(
    "--workers", type=int, metavar="N", help="The number of threads.  [default: all CPUs]"
)
_scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run the work on the Dask cluster whose scheduler has this address.",
)


def opening_words(*openers: str) -> tuple[str, ...]:
    """The words of these values of --opener, each of which may join several by commas."""
    return tuple(word for opener in openers for word in opener.split(","))


def is_given(flag: str) -> bool:
    """Whether the user typed this flag of the current command."""
    context = click.get_current_context()
    (name,) = (str(option.name) for option in context.command.params if flag in option.opts)
    return context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE


def refuse(*flags: str, because: str) -> None:
    """Make an error of any of these flags, which the command would have to ignore."""
    for flag in flags:
        if is_given(flag):
            raise click.UsageError(f"{flag} {because}")


def refuse_all_but(*flags: str, because: str) -> None:
    for option in click.get_current_context().command.params:
        if isinstance(option, click.Option) and option.opts[-1] not in flags:
            refuse(option.opts[-1], because=because)


def word_list(flag: str, purpose: str) -> Decorator:
    text = f"{purpose}. Give a file or the name of a bundled list."
    return click.option(flag, metavar="LIST", help=text, type=File(*bundled.NAMES))


column = click.option(
    "--column",
    metavar="NAME|N",
    help="If the file is a table, the column that has the words: its header, or its number "
    "counted from 1.",
)


def word_files(command: Command) -> Command:
    """Add the flags that say how to read lists. `reading` has their values."""

    @click.option(
        "--fold",
        type=click.Choice(FOLDS),
        help="Accent folding: treat accented letters as plain ones. The spanish rule keeps n "
        "with a tilde distinct, and the turkish rule only applies Turkish upper and "
        "lower case.",
    )
    @column
    @click.option(
        "--weight-column",
        metavar="NAME|N|none",
        help="If the file is a table, the column that has the weights. Give none to ignore them.",
    )
    @functools.wraps(command)
    def checked(fold: str, column: str, weight_column: str, **arguments: Any) -> None:
        context = click.get_current_context()
        lists = [context.params[str(o.name)] for o in context.command.params if o.metavar == "LIST"]
        if all(name is None or name in bundled.NAMES for name in lists):
            refuse("--column", "--weight-column", because="can be used only with a word file")
        command(**arguments)

    return checked


def reading() -> dict[str, Any]:
    flags = click.get_current_context().params
    return {
        "fold": as_fold(flags.get("fold")),
        "column": flags.get("column"),
        "weight_column": flags.get("weight_column"),
    }


def word_source(value: str) -> str | Path:
    """A bundled list's name as it is, and anything else as a path."""
    if value in bundled.NAMES:
        return value
    if not os.path.exists(value):
        raise WordleSimError(
            f"{brief(value)} is neither a file nor a bundled list ({', '.join(bundled.NAMES)})"
        )
    return Path(value)


def load_pool(value: str, word_length: int | None, weighted: bool = False) -> WordPool:
    source = word_source(value)
    if isinstance(source, Path):
        return WordPool.from_file(source, length=word_length, **reading())
    if source == "english" and word_length is None:
        raise WordleSimError("the english list needs --length")
    return as_pool(
        WordPool.named(source, length=word_length, weighted=weighted), fold=reading()["fold"]
    )


class NamedList(NamedTuple):
    """Words, and what the user calls them."""

    name: str
    words: WordPool

    @classmethod
    def load(cls, name: str, word_length: int | None = None, weighted: bool = False) -> Self:
        return cls(name, load_pool(name, word_length, weighted))

    def describe(self, one: str, several: str | None = None) -> str:
        return f"{counted(len(self.words), one, several)} ({self.name})"


def max_guesses(default: str | None, in_words: str | None = None) -> Decorator:
    """A default that depends on other flags is None here, and is told `in_words`."""

    def parse(context: click.Context, option: click.Parameter, value: str | None) -> int | None:
        if value is None or value.lower() == "none":
            return None
        if not re.fullmatch("[1-9][0-9]{0,8}", value):
            raise click.BadParameter(
                f"{brief(value)} is neither a positive number of guesses nor the word none"
            )
        return int(value)

    return click.option(
        "--max-guesses",
        default=default,
        show_default=in_words,
        metavar="N|none",
        callback=parse,
        help="The most guesses that a game may take, including any already played. Give none "
        "for no limit.",
    )


def time_limit(default: float, scope: str) -> Decorator:
    return click.option(
        "--time-limit",
        default=default,
        type=click.FloatRange(0, 1e9),
        metavar="SECONDS",
        help=f"About how many seconds to spend on {scope}. Work is counted in place of time, "
        "so every machine gives the same answer.",
    )


def file(*names: str, purpose: str) -> Decorator:
    """A file to read, other than a word list."""
    return click.option(*names, metavar="FILE", help=purpose, type=File())


checkpoint = click.option(
    "--checkpoint",
    metavar="FILE",
    type=Output(beside=".lock"),
    help="Save finished work in this file, and resume from it if it exists.",
)


def output(flag: str, purpose: str, check: Callable[[str], object] | None = None) -> Decorator:
    def checked(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
        if check and path is not None and not context.resilient_parsing:
            check(path)
        return path

    return click.option(flag, metavar="FILE", type=Output(), callback=checked, help=purpose)


def _check_plot(path: str) -> None:
    with deferred_interrupt():
        from wordlesim import plots

    plots.check_plot_path(path)


plot = output("--plot", "Save a plot of the result to a .png, .svg or .pdf file.", _check_plot)


def long_work(command: Command) -> Command:
    """Add --workers and --scheduler, and pass them on as `run`, the library's keywords."""

    @functools.wraps(command)
    def with_run(workers: int | None, scheduler: str | None, **arguments: Any) -> None:
        if workers is not None and scheduler is not None:
            raise click.UsageError("give --workers or --scheduler, not both")
        with _cluster(scheduler) as executor:
            run = {"workers": workers, "executor": executor, "progress": sys.stderr.isatty()}
            command(run=run, **arguments)

    return workers_option(_scheduler(with_run))


@contextmanager
def _cluster(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    with deferred_interrupt():
        import logging
        from concurrent.futures import CancelledError

    distributed = import_extra("distributed", "cluster")
    logging.disable()  # Dask logs pages of tracebacks, where we tell the cause in one line
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordleSimError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield client
        except Exception as error:
            if client.status != "running":
                raise WordleSimError(f"lost the Dask scheduler at {address}") from None
            if isinstance(error, distributed.KilledWorker | CancelledError):
                raise WordleSimError(f"the cluster at {address} dropped work: {error}") from None
            raise
