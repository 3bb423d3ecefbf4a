"""The dialog that helps with a live game, and wordlesim assist."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import click

from wordlesim._base.errors import WordleSimError
from wordlesim._cli import games, options, output
from wordlesim._cli.boards import assist_boards
from wordlesim._cli.prompt import Undo, ask
from wordlesim._rules.scores import Row, check_score
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._solver.tree import Tree
from wordlesim.assistant import advise
from wordlesim.assistant._find import likeliest_first
from wordlesim.assistant._live import LiveGame
from wordlesim.assistant._report import guesses_text, wins_text

_LISTED_CANDIDATES = 12


@dataclass
class Dialog:
    """Shows the best guesses, reads the guess played and its colors, and repeats."""

    live: LiveGame
    by: str | None  # a metric, in place of the advice
    top: int
    max_guesses: int | None
    as_json: bool
    run: options.RunKeywords
    tree: Tree | None = None
    time_limit: float = 1.0

    colors_prompt = "colors (g, y, b)"

    def check_guess(self, text: str) -> str:
        word = self.live.check_guess(text)
        games.remark_if_illegal(self.live.game, word)
        return word

    def rank(self, game: Game, by: str) -> list[RankedGuess]:
        return game.rank(by, top=self.top, **self.run)

    def is_won(self) -> bool:
        return self.live.is_won()

    def conclusion(self, game: Game) -> str | None:
        """What to say if the dialog can stop here, before a winning row."""
        return None

    def play(self, rows: Sequence[str] = ()) -> None:
        """Return when the game or the input ends, and exit 1 if no word fits by then."""
        for guess, colors in map(games.parse_row, rows):
            self.live.play(self.check_guess(guess), [colors])
        while not self.is_won():
            game = self._with_candidates()
            if game is not None and self._show(game):
                return
            try:
                row = self._read_row()
            except EOFError:
                if game is None:
                    raise click.exceptions.Exit(1) from None
                return
            if row is not None:
                self.live.play(row[0], row[1:])
        history = self.live.game.history
        count = output.counted(len(history), "guess", "guesses")
        self._say({"answer": history[-1][0]}, f"Solved in {count}: {history[-1][0]}")

    def _with_candidates(self) -> Game | None:
        game = self.live.game
        if len(game.candidates):
            if self.live.is_widened(game):
                output.note(
                    "No candidate is left among the answers, so widening to the guess list."
                )
            return game
        if conflict := games.contradiction_text(game):
            output.note(f"No candidate is left: {conflict}. Type undo to take the last row back.")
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
        ranking = (self.rank(game, self.by) if self.by else self._advise(game))[
            : 1 if len(candidates) == 1 else None
        ]
        planned = self._planned()
        text = output.counted(len(candidates), "candidate")
        if len(candidates) <= _LISTED_CANDIDATES:
            text += f": {' '.join(likeliest_first(candidates))}"
        document = {"candidates": len(candidates), "guesses": [*map(asdict, ranking)]}
        self._say(document | ({"tree": planned} if self.tree else {}), text)
        if not self.as_json:
            if self.by:
                games.print_ranking(ranking, self.by)
            else:
                _print_advice(ranking)
            if planned:
                click.echo(f"The tree plays {planned}.")
        return False

    def _advise(self, game: Game) -> list[Any]:
        in_time = self.max_guesses is None or len(game.history) < self.max_guesses
        if not in_time:
            output.note("No row is left, so this is for a game with no limit; see --max-guesses.")
        limit = self.max_guesses if in_time else None
        return advise(game, max_guesses=limit, top=self.top, time_limit=self.time_limit)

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
            except Undo:
                if guess is None and self.live.undo():
                    return None
                output.note("Nothing to undo." if guess is None else f"{guess!r} is taken back.")
                guess = None

    def split(self, line: str) -> tuple[str, str]:
        guess, *colors = re.split(r"\s*[:,](?!\w+_square:)\s*|\s+", line, maxsplit=1)
        return guess, "".join(colors)

    def _ask(self, prompt: str) -> str:
        return ask(prompt, self.live.start.answers.word_length(), self._list)

    def _list(self) -> None:
        words = likeliest_first(self.live.game.candidates)
        self._say({"answers": words}, " ".join(words))


def _print_advice(ranking: Sequence[Any]) -> None:
    output.print_table(
        ["guess", ">wins", ">guesses", ""],
        ([a.word, wins_text(a), guesses_text(a), "could win" * a.is_candidate] for a in ranking),
    )
    if not all(advice.exact for advice in ranking):
        output.note("Marked figures are the best found, not proven; see --time-limit.")


def _is_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def metric_if_given(by: str) -> str | None:
    return by if _is_given("by") else None


@click.command()
@click.argument("played", nargs=-1, metavar="[GUESS:SCORE]...")
@games.daily_options
@games.by
@games.top
@options.max_guesses("6")
@options.time_limit(1.0, "each turn")
@click.option(
    "--boards", "count", default=1, metavar="N", help="Play so many boards, as 4 in Quordle."
)
@click.option(
    "--tree",
    "tree_file",
    metavar="FILE",
    shell_complete=options.complete_file,
    help="Follow this saved strategy.",
)
@options.json
@options.long_work
def assist(
    game: Game,
    played: tuple[str, ...],
    by: str,
    top: int,
    max_guesses: int | None,
    time_limit: float,
    count: int,
    tree_file: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Get advice during a live game.

    Type each guess and then its colors, on one line or two. On several boards, give the
    colors of each unsolved one. Type list to see the candidates, undo to take a row back, help for
    a reminder, and quit or Ctrl-D to stop.

    Without --by, guesses rank by the chance of winning, and then by their number.

    \b
    Example:
      echo salet BYBBG | wordlesim assist
    """
    if count != 1:
        if tree_file or _is_given("by") or _is_given("max_guesses"):
            raise click.UsageError("--tree, --by and --max-guesses are for one board")
        assist_boards(LiveGame(game, count), played, top, as_json)
        return
    tree = Tree.load(tree_file) if tree_file else None
    if tree is not None and len(opener := tree.opener) != game.answers.word_length():
        raise WordleSimError(f"{tree_file} is for words of {len(opener)} symbols, unlike this game")
    shown = metric_if_given(by), top, max_guesses, as_json, run
    Dialog(LiveGame(game), *shown, tree, time_limit).play(played)
