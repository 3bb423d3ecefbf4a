"""Reading the lines of a dialog, and the commands that may stand in for one."""

import sys
from collections.abc import Callable

import click

from wordlesim._cli import output

_HELP = """Type a guess and its colors, on one line or two.
The colors are G for green, Y or P for yellow or purple, and B or X for black.
  {0}list  show the candidates
  {0}undo  take the last row back
  {0}quit  stop, as Ctrl-D does"""


class Undo(Exception):
    pass


def ask(prompt: str, word_length: int, list_candidates: Callable[[], object]) -> str:
    """The next line that is neither empty nor a command. Quitting raises EOFError."""
    while True:
        if sys.stdin.isatty():
            click.echo(f"{prompt}> ", err=True, nl=False)
        raw = sys.stdin.buffer.readline(4096)
        if not raw:
            if sys.stdin.isatty():
                output.note()
            raise EOFError
        line = raw.decode(sys.stdin.encoding, "replace").strip().lstrip("\ufeff")
        # In a game of four letters the commands are guesses too, so there they need a slash.
        command = (
            "" if len(line) == word_length and line.isalpha() else line.lower().removeprefix("/")
        )
        if command in ("undo", "quit"):
            raise Undo if command == "undo" else EOFError
        if command == "list":
            list_candidates()
        elif command in ("help", "?"):
            output.note(_HELP.format("/" * (word_length == len("help"))))
        elif line:
            return line
