"""The dialog that helps with a live game, and wordlesim assist."""

import re
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

import click

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._cli import games, options, output
from wordlesim._rules.scores import WordScore, check_score, score, winning_code
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._solver.tree import Tree
from wordlesim._words.encoding import check_word

_LISTED_CANDIDATES = 12


class _Undo(Exception):
    pass


@dataclass
class Dialog:
    """Shows the best guesses, reads the guess played and its colors, and repeats."""

    start: Game
    by: str
    top: int
    as_json: bool
    run: options.RunKeywords
    tree: Tree | None = None

    colors_prompt = "colors (g, y, b)"

    def check_guess(self, game: Game, text: str) -> str:
        word = check_word(text, self.start.answers.word_length(), "the guess")
        for symbol in word:
            if not symbol.isalpha() and symbol not in self.start.guesses.alphabet:
                raise WordleSimError(f"{brief(word)} holds {symbol!r}, which no word has")
        games.remark_if_illegal(game, word)
        return word

    def rank(self, game: Game) -> list[RankedGuess]:
        return game.rank(self.by, top=self.top, **self.run)

    def is_real_win(self, game: Game) -> bool:
        """Whether to believe a row of greens."""
        return games.contradiction_text(game) is None

    def conclusion(self, game: Game) -> str | None:
        """What to say if the dialog can stop here, before a winning row."""
        return None

    def play(self, rows: Sequence[str] = ()) -> None:
        """Return when the game or the input ends, and exit 1 if no word fits by then."""
        played = [self.start]
        for guess, colors in map(games.parse_row, rows):
            played.append(played[-1].after(self.check_guess(played[-1], guess), colors))
        while True:
            game = self._widened_if_empty(played[-1])
            if game is not None and self._show(game):
                return
            try:
                row = self._read_row(played)
            except EOFError:
                if game is None:
                    raise click.exceptions.Exit(1) from None
                return
            if row is None:
                played.pop()
                continue
            played.append(played[-1].after(*row))
            won = row[1].code == winning_code(len(row[1]))
            if won and self.is_real_win(played[-1]):
                count = output.counted(len(played[-1].history), "guess", "guesses")
                self._say({"answer": row[0]}, f"Solved in {count}: {row[0]}")
                return

    @cached_property
    def _wide_start(self) -> Game:
        return Game(self.start.guesses, mode=self.start.mode)

    def _widened_if_empty(self, game: Game) -> Game | None:
        if len(game.candidates):
            return game
        if clash := games.contradiction_text(game):
            output.note(f"No candidate is left: {clash}. Type undo to take the last row back.")
            return None
        wide = self._wide_start
        for row in game.history:
            wide = wide.after(*row)
        if not len(wide.candidates):
            output.note("No candidate is left, even in the guess list. Check the rows; undo works.")
            return None
        output.note("No candidate is left among the answers, so widening to the guess list.")
        return wide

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
        planned = self._planned(game)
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

    def _planned(self, game: Game) -> str | None:
        if self.tree is None:
            return None
        # A tree that was built mid-game starts after the rows that all of its answers fit.
        start, answers = 0, self.tree._by_answer
        for guess, colors in game.history:
            if any(score(guess, answer) != colors for answer in answers):
                break
            start += 1
        planned = self.tree._next_guess(game.history[start:])
        if planned is None:
            output.note("These rows have left the tree, so only the ranking is shown.")
        return planned

    def _read_row(self, played: list[Game]) -> tuple[str, WordScore] | None:
        """A guess and its colors, on one line or two; or None to take the last row back."""
        guess = None
        while True:
            try:
                line = self._ask(self.colors_prompt if guess else f"guess {len(played)}")
                text, colors = self.split(line)
                if guess is None or (colors and len(text) == len(guess)):  # a row, typed again
                    guess = self.check_guess(played[-1], text)
                    line = colors
                if line:
                    return guess, check_score(line, len(guess))
            except WordleSimError as error:
                output.note(f"{error}; try again")
            except _Undo:
                if guess is None and len(played) > 1:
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
            is_guess = len(line) == self.start.answers.word_length() and line.isalpha()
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
    if tree is not None and len(opener := tree._next_guess(()) or "") != game.answers.word_length():
        raise WordleSimError(f"{tree_file} is for words of {len(opener)} symbols, unlike this game")
    Dialog(game, by, top, as_json, run, tree).play(played)
