"""The dialog that helps with a live game, and wordlesim assist."""

import re
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import click

from wordlesim._base.errors import WordleSimError
from wordlesim._cli import games, options, output
from wordlesim._rules.scores import Row, check_score
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._solver.tree import Tree
from wordlesim.assistant._live import LiveGame

_LISTED_CANDIDATES = 12


class _Undo(Exception):
    pass


@dataclass
class Dialog:
    """Shows the best guesses, reads the guess played and its colors, and repeats."""

    live: LiveGame
    by: str
    top: int
    as_json: bool
    run: options.RunKeywords
    tree: Tree | None = None

    colors_prompt = "colors (g, y, b)"

    def check_guess(self, text: str) -> str:
        word = self.live.check_guess(text)
        games.remark_if_illegal(self.live.game, word)
        return word

    def rank(self, game: Game) -> list[RankedGuess]:
        return game.rank(self.by, top=self.top, **self.run)

    def is_won(self) -> bool:
        return self.live.is_won()

    def conclusion(self, game: Game) -> str | None:
        """What to say if the dialog can stop here, before a winning row."""
        return None

    def play(self, rows: Sequence[str] = ()) -> None:
        """Return when the game or the input ends, and exit 1 if no word fits by then."""
        for guess, colors in map(games.parse_row, rows):
            self.live.play(self.check_guess(guess), colors)
        while True:
            game = self._with_candidates()
            if game is not None and self._show(game):
                return
            try:
                row = self._read_row()
            except EOFError:
                if game is None:
                    raise click.exceptions.Exit(1) from None
                return
            if row is None:
                continue
            self.live.play(*row)
            if self.is_won():
                count = output.counted(len(self.live.game.history), "guess", "guesses")
                self._say({"answer": row[0]}, f"Solved in {count}: {row[0]}")
                return

    def _with_candidates(self) -> Game | None:
        if len(self.live.game.candidates):
            return self.live.game
        if clash := games.contradiction_text(self.live.game):
            output.note(f"No candidate is left: {clash}. Type undo to take the last row back.")
        elif len((wide := self.live.widened()).candidates):
            output.note("No candidate is left among the answers, so widening to the guess list.")
            return wide
        else:
            output.note("No candidate is left, even in the guess list. Check the rows; undo works.")
        return None

    def _say(self, document: dict[str, object], text: str) -> None:
        if self.as_json:
            output.print_json(document)
        else:
            click.echo(text)

    def _show(self, game: Game) -> bool:
        """Show a position, and tell whether the dialog is over."""
        candidates = game.candidates
        if conclusion := self.conclusion(game):
            self._say({"answer": candidates[0], "answers": list(candidates)}, conclusion)
            return True
        ranking = self.rank(game)[: 1 if len(candidates) == 1 else None]
        planned = self._planned()
        text = output.counted(len(candidates), "candidate")
        if len(candidates) <= _LISTED_CANDIDATES:
            text += f": {' '.join(candidates)}"
        document = {"candidates": len(candidates), "guesses": list(map(asdict, ranking))}
        self._say(document | ({"tree": planned} if self.tree else {}), text)
        if not self.as_json:
            games.print_ranking(ranking, self.by)
            if planned:
                click.echo(f"The tree plays {planned}.")
        return False

    def _planned(self) -> str | None:
        if self.tree is None:
            return None
        planned = self.live.follow(self.tree)
        if planned is None:
            output.note("These rows have left the tree, so only the ranking is shown.")
        return planned

    def _read_row(self) -> Row | None:
        """A guess and its colors, on one line or two; or None once a row is taken back."""
        guess = None
        while True:
            try:
                number = len(self.live.game.history) + 1
                line = self._ask(self.colors_prompt if guess else f"guess {number}")
                text, colors = self.split(line)
                if guess is None or (colors and len(text) == len(guess)):  # a row, typed again
                    guess = self.check_guess(text)
                    line = colors
                if line:
                    return guess, check_score(line, len(guess))
            except WordleSimError as error:
                output.note(f"{error}; try again")
            except _Undo:
                if guess is None and self.live.undo():
                    return None
                output.note("Nothing to undo." if guess is None else f"{guess!r} is taken back.")
                guess = None

    def split(self, line: str) -> tuple[str, str]:
        guess, *colors = re.split(r"\s*[:,](?!\w+_square:)\s*|\s+", line, maxsplit=1)
        return guess, "".join(colors)

    def _ask(self, prompt: str) -> str:
        while True:
            if sys.stdin is None:
                raise EOFError
            if sys.stdin.isatty():
                click.echo(f"{prompt}> ", err=True, nl=False)
            raw = sys.stdin.buffer.readline(4096)
            if not raw:
                if sys.stdin.isatty():
                    output.note()
                raise EOFError
            line = raw.decode(sys.stdin.encoding, "replace").strip().lstrip("\ufeff")
            # In a game of four letters, undo and quit are guesses, and the commands need a slash.
            is_guess = len(line) == self.live.start.answers.word_length() and line.isalpha()
            command = "" if is_guess else line.lower().removeprefix("/")
            if command in ("undo", "quit"):
                raise _Undo if command == "undo" else EOFError
            if line:
                return line


@click.command()
@click.argument("played", nargs=-1, metavar="[GUESS:SCORE]...")
@games.game_options("nyt-likely", "nyt-guesses")
@games.by
@games.top
@click.option("--tree", "tree_file", metavar="FILE", help="Follow this saved strategy.")
@options.json
@options.long_work
def assist(
    game: Game,
    played: tuple[str, ...],
    by: str,
    top: int,
    tree_file: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Get advice during a live game.

    Type each guess and then its colors, on one line or two. Type undo to take a row back, and
    quit or Ctrl-D to stop.

    \b
    Example:
      echo salet BYBBG | wordlesim assist
    """
    tree = Tree.load(tree_file) if tree_file else None
    if tree is not None and len(opener := tree.opener) != game.answers.word_length():
        raise WordleSimError(f"{tree_file} is for words of {len(opener)} symbols, unlike this game")
    Dialog(LiveGame(game), by, top, as_json, run, tree).play(played)
