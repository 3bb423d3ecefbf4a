"""The dialog that follows a live game: show the position, read a row, and repeat."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import click

from wordlesim._base.errors import WordleSimError
from wordlesim._cli import output
from wordlesim.assistant._live import LiveGame

_HELP = """Type a guess and its colors, on one line or two.
The colors are G for green, Y or P for yellow or purple, and B or X for black.
  {0}list  show the candidates
  {0}undo  take the last row back
  {0}quit  stop, as Ctrl-D does"""


class _Undo(Exception):
    pass


@dataclass
class Dialog(ABC):
    """A `row` is a list of a guess and then a score for each unsolved board, as far as typed."""

    live: LiveGame
    top: int
    as_json: bool

    @abstractmethod
    def show(self) -> bool:
        """Show the position, or how the game ended, and tell whether the dialog goes on."""

    @abstractmethod
    def list_candidates(self) -> None: ...

    @abstractmethod
    def score_prompt(self, row: list[str]) -> str: ...

    @abstractmethod
    def play_argument(self, text: str) -> None:
        """Play a row from the command line."""

    @abstractmethod
    def take(self, line: str, row: list[str]) -> None:
        """Add a line to the row, and play that if it is whole. An error leaves what still holds."""

    def play(self, rows: Sequence[str]) -> None:
        """Return when the game or the input ends, and exit 1 if no word fits by then."""
        for text in rows:
            self.play_argument(text)
        try:
            while self.show():
                self._read_row()
        except EOFError:
            if self.live.is_stuck():
                raise click.exceptions.Exit(1) from None

    def say(self, document: dict[str, object], text: str) -> None:
        if self.as_json:
            output.print_json(document)
        else:
            click.echo(text)

    def _read_row(self) -> None:
        """Read lines until a row is played or taken back."""
        turns, row = self.live.turns, list[str]()
        while self.live.turns == turns:
            try:
                self.take(self._ask(self.score_prompt(row) if row else f"guess {turns + 1}"), row)
            except WordleSimError as error:
                output.note(f"{error}; try again")
            except _Undo:
                if row:
                    output.note(f"{row[0]!r} is taken back.")
                    row.clear()
                elif turns:
                    self.live.undo()
                else:
                    output.note("Nothing to undo.")

    def _ask(self, prompt: str) -> str:
        """The next line that is neither empty nor a command. Quitting raises EOFError."""
        length = self.live.start.answers.word_length()
        while True:
            line = _read_line(prompt)
            # In a game of four letters the commands are guesses too, so there they need a slash.
            if len(line) == length and line.isalpha():
                return line
            match line.lower().removeprefix("/"):
                case "undo":
                    raise _Undo
                case "quit":
                    raise EOFError
                case "list":
                    self.list_candidates()
                case "help" | "?":
                    output.note(_HELP.format("/" if length == len("help") else ""))
                case _ if line:
                    return line


def _read_line(prompt: str) -> str:
    if sys.stdin.isatty():
        click.echo(f"{prompt}> ", err=True, nl=False)
    raw = sys.stdin.buffer.readline(4096)
    if not raw:
        if sys.stdin.isatty():
            output.note()
        raise EOFError
    return raw.decode(sys.stdin.encoding, "replace").strip().lstrip("\ufeff")
