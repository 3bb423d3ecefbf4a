"""The `wordlesim` command. Each subcommand's module loads only when it is used."""

import errno
import importlib
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

import click

import wordlesim
from wordlesim._base.errors import WordleSimError
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._cli.groups import Group

NO_SOLUTION, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
_PIPE_ERROR = errno.EINVAL if os.name == "nt" else errno.EPIPE
_COMPLETION = "_WORDLESIM_COMPLETE"
_SETTINGS = {"help_option_names": ["-h", "--help"], "show_default": True}
_MODULES = {
    "simulate": "simulation",
    "merge": "simulation",
    "study": "study",
    "sweep": "experiments",
    "compare": "experiments",
    "assist": "assist",
    "review": "review",
    "find": "find",
    "rank": "strategies",
    "strategy": "strategies",
    "optimal": "optimal",
    "verify": "strategies",
    "positions": "positions",
    "boards": "boards",
    "nerdle": "nerdle",
    "hangman": "hangman",
    "waffle": "waffle",
    "shares": "shares",
    "serve": "site",
}


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        with deferred_interrupt():
            module = importlib.import_module(f"wordlesim._cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings=_SETTINGS)
@click.version_option(wordlesim.__version__, prog_name="wordlesim")
def command_line() -> None:
    """Simulate and solve Wordle and its relatives.

    \b
    Example:
      wordlesim study --attempts 10
    """


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status, with any failure told in one line."""
    try:
        if instruction := os.environ.get(_COMPLETION):
            with deferred_interrupt():
                from click.shell_completion import shell_complete

            return shell_complete(command_line, {}, "wordlesim", _COMPLETION, instruction)
        _invoke(arguments)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except click.UsageError as error:
        return _fail(error.format_message(), BAD_INPUT)
    except click.ClickException as error:
        return _fail(error.format_message(), NO_SOLUTION)
    except (WordleSimError, ImportError) as error:
        return _fail(str(error), BAD_INPUT)
    except OSError as error:
        if error.errno == errno.EPIPE or (error.errno == _PIPE_ERROR and not error.filename):
            return PIPE_CLOSED
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error, BAD_INPUT)
    except MemoryError:
        return _fail("there is not enough memory for this command", BAD_INPUT)
    return 0


def _invoke(arguments: Sequence[str]) -> None:
    with warnings.catch_warnings(action="default", category=UserWarning):
        warnings.showwarning = lambda text, *_, **__: click.echo(f"note: {text}", err=True)
        try:
            with command_line.make_context("wordlesim", list(arguments)) as context:
                command_line.invoke(context)
        except click.exceptions.NoArgsIsHelpError as bare:
            click.echo(bare.format_message())


def _fail(cause: object, status: int) -> int:
    with suppress(OSError):
        click.echo(f"wordlesim: {' '.join(str(cause).splitlines())}", err=True)
    return status
