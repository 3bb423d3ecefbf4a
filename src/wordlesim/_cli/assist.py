"""wordlesim assist, and its dialogs on one board and on several."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import click

from wordlesim._base.errors import WordleSimError
from wordlesim._cli import games, options, output
from wordlesim._cli.dialog import Dialog
from wordlesim._rules.scores import WordScore, check_score, with_squares
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import MetricName, RankedGuess
from wordlesim._solver.state import state_of
from wordlesim._solver.tree import Tree
from wordlesim._words.pool import WordPool
from wordlesim.assistant import Advice, advise
from wordlesim.assistant._live import LiveGame, likeliest_first
from wordlesim.assistant._report import guesses_text, wins_text

_LISTED_ON_ONE_BOARD, _LISTED_ON_SEVERAL = 12, 8
_NAMED_ON_SEVERAL = 3


@dataclass
class OneBoard(Dialog):
    by: MetricName | None  # a metric, in place of the advice
    max_guesses: int | None
    time_limit: float
    run: options.RunKeywords
    tree: Tree | None = None
    owes_caveat: bool = False  # the real game has had answers outside the list

    def check_guess(self, text: str) -> str:
        word = self.live.check_guess(text)
        if why := state_of(self.live.game).why_illegal(word):
            output.note(f"note: {word!r} {why}")
        return word

    def check_colors(self, text: str) -> WordScore:
        return check_score(text, self.live.start.answers.word_length())

    def split(self, line: str) -> tuple[str, str]:
        guess, *colors = re.split(r"\s*[:,](?!\w+_square:)\s*|\s+", line, maxsplit=1)
        return guess, "".join(colors)

    def rank(self, game: Game, by: MetricName) -> list[RankedGuess]:
        return game.rank(by, top=self.top, **self.run)

    def conclude(self) -> bool:
        """If the game is over, say how."""
        if not self.live.is_won():
            return False
        self.say_solved()
        return True

    def say_solved(self) -> None:
        answer = self.live.game.history[-1][0]
        count = output.counted(self.live.turns, "guess", "guesses")
        self.say({"answer": answer}, f"Solved in {count}: {answer}")

    def score_prompt(self, row: list[str]) -> str:
        return "colors (g, y, b)"

    def play_argument(self, text: str) -> None:
        guess, colors = games.parse_row(text)
        self.live.play(self.check_guess(guess), [self.check_colors(colors)])

    def take(self, line: str, row: list[str]) -> None:
        guess, colors = self.split(line)
        if not row or (colors and len(guess) == len(row[0])):  # a whole row may be typed again
            row[:] = [self.check_guess(guess)]
            line = colors
        if line:
            self.live.play(row[0], [self.check_colors(line)])

    def list_candidates(self) -> None:
        words = likeliest_first(self.live.game.candidates)
        self.say({"answers": words}, " ".join(words))

    def show(self) -> bool:
        game = self.live.game
        if slips := self.live.slips():
            tiles = ", ".join(
                f"letter {place + 1} of {game.history[row][0]}" for row, place in slips
            )
            output.note(f"An answer would fit with another color at one of: {tiles}.")
        if len(game.candidates) and self.live.is_widened(game) and not self.live.is_won():
            output.note("No answer fits, so check the colors. For now, widening to the guess list.")
        if self.conclude():
            return False
        if len(game.candidates):
            self._show_guesses(game)
        elif conflict := games.contradiction_text(game):
            output.note(f"No candidate is left: {conflict}. Type undo to take the last row back.")
        else:
            output.note("No candidate is left, even in the guess list. Check the rows; undo works.")
        return True

    def _show_guesses(self, game: Game) -> None:
        shown = 1 if len(game.candidates) == 1 else self.top
        ranking = self.rank(game, self.by)[:shown] if self.by else []
        advice = [] if self.by else self._advise(game)[:shown]
        planned = None if self.tree is None else self.live.follow(self.tree)
        if self.tree is not None and planned is None:
            output.note("These guesses are not in the tree, so only the ranking is shown.")
        if self.as_json:
            guesses = [*map(asdict, ranking), *map(asdict, advice)]
            document = {"candidates": len(game.candidates), "guesses": guesses}
            output.print_json(document if self.tree is None else document | {"tree": planned})
            return
        click.echo(_candidates_text(game.candidates, _LISTED_ON_ONE_BOARD))
        if self.by:
            games.print_ranking(ranking, self.by)
        else:
            _print_advice(advice)
        if self.owes_caveat and any(each.win_chance == 1 for each in advice):
            output.note(
                "These chances assume that the answer is on the list. A few real answers were not."
            )
            self.owes_caveat = False
        if planned:
            click.echo(f"The tree plays {planned}.")

    def _advise(self, game: Game) -> list[Advice]:
        limit = self.max_guesses
        if limit is not None and len(game.history) >= limit:
            output.note(
                "No row is left, so this advice assumes that there is no limit; see --max-guesses."
            )
            limit = None
        return advise(game, max_guesses=limit, top=self.top, time_limit=self.time_limit)


class SeveralBoards(Dialog):
    def score_prompt(self, row: list[str]) -> str:
        return f"board {self.live.boards.unsolved[len(row) - 1] + 1}"

    def play_argument(self, text: str) -> None:
        self._play(*_pieces(text))

    def take(self, line: str, row: list[str]) -> None:
        row.extend(_pieces(line))
        if len(row) > len(self.live.boards.unsolved):
            whole = row.copy()
            row.clear()
            self._play(*whole)

    def _play(self, guess: str, *scores: str) -> None:
        """A row that leaves some board with no word at all is refused."""
        live, before = self.live, self.live.boards
        live.play(guess, scores)
        for place in before.unsolved:
            game = live.boards.games[place]
            cause = games.contradiction_text(game)
            if not cause and place in live.boards.unsolved and not len(game.candidates):
                cause = "no word fits, even in the guess list"
            if cause:
                live.undo()
                raise WordleSimError(f"board {place + 1}: {cause}")
            if live.is_widened(game) and not live.is_widened(before.games[place]):
                output.note(f"No answer fits board {place + 1}, so widening to the guess list.")

    def _candidates(self) -> dict[int, WordPool]:
        """By the number of each unsolved board, from 1."""
        boards = self.live.boards
        return {place + 1: boards.games[place].candidates for place in boards.unsolved}

    def list_candidates(self) -> None:
        for board, words in self._candidates().items():
            output.note(f"board {board}: {' '.join(likeliest_first(words))}")

    def show(self) -> bool:
        boards, left = self.live.boards, self._candidates()
        if not left:
            answers = [game.history[-1][0] for game in boards.games]
            text = f"Solved in {self.live.turns} guesses: {' '.join(answers)}"
            self.say({"answers": answers}, text)
            return False
        ranking = boards.rank(top=self.top)
        counts = {board: len(words) for board, words in left.items()}
        lines = [
            f"board {board}, {_candidates_text(words, _LISTED_ON_SEVERAL)}"
            for board, words in left.items()
        ]
        lines.append(f"Play {', or '.join(guess.word for guess in ranking)}.")
        self.say({"candidates": counts, "guesses": [*map(asdict, ranking)]}, "\n".join(lines))
        return True


def _pieces(line: str) -> list[str]:
    """A slash may part two scores, but in a guess with an equals sign it divides."""
    return re.findall(r"[^\s:,=]*=[^\s:,]*|[^\s:,/]+", with_squares(line)) or [line]


def _candidates_text(words: WordPool, most_listed: int) -> str:
    count = output.counted(len(words), "candidate")
    return f"{count}: {' '.join(likeliest_first(words))}" if len(words) <= most_listed else count


def _print_advice(ranking: Sequence[Advice]) -> None:
    output.print_table(
        ["guess", ">wins", ">guesses", ""],
        (
            [each.word, wins_text(each), guesses_text(each), games.could_win(each.is_candidate)]
            for each in ranking
        ),
    )
    if not all(advice.exact for advice in ranking):
        output.note("Marked figures are the best found, not proven; see --time-limit.")


def chosen_metric(by: MetricName | None) -> MetricName | None:
    """The metric if --by was given. Rankings and advice each have flags of their own."""
    if by is None:
        options.refuse(*options.LONG_WORK, because="can be used only with --by")
        return None
    options.refuse(
        "--max-guesses",
        "--time-limit",
        because="applies only to the default advice, so it cannot be used with --by",
    )
    return by


@click.command()
@games.rows
@games.game_options(games.DAILY)
@games.odds_options
@games.by_in_place_of_advice
@games.top
@options.max_guesses("6")
@options.time_limit(1.0, "each turn")
@click.option(
    "--boards",
    "count",
    default=1,
    metavar="N",
    help="The number of boards to play at once, such as 4 for Quordle.",
)
@options.file(
    "--tree", "tree_file", purpose="Also show the guess that this saved decision tree plays."
)
@options.json
@options.long_work
def assist(
    lists: games.Lists,
    rows: tuple[str, ...],
    by: MetricName | None,
    top: int,
    count: int,
    tree_file: str | None,
    as_json: bool,
    **advice: Any,
) -> None:
    """Get advice during a live game.

    Type each guess and then its colors, on one line or two, with G for green, Y for yellow and B
    for black. On several boards, give the colors of each unsolved board. Type list to see the
    possible answers, undo to take a guess back, help for a reminder, and quit or Ctrl-D to stop.

    Without --by, guesses are ranked by the chance of winning, and then by the expected number of
    guesses. For today's game in the New York Times, give its past answers to --past.

    \b
    Example:
      echo salet BYBBG | wordlesim assist
    """
    if count != 1:
        flags = "--tree", "--by", "--max-guesses", "--time-limit", *options.LONG_WORK
        options.refuse(*flags, because="can be used only with one board")
        if not (as_json or options.is_given("--top")):
            top = _NAMED_ON_SEVERAL
        SeveralBoards(LiveGame(lists.game(), count), top, as_json).play(rows)
        return
    metric, tree = chosen_metric(by), Tree.load(tree_file) if tree_file else None
    game = lists.game()
    if tree is not None and len(opener := tree.opener) != game.answers.word_length():
        raise WordleSimError(
            f"{tree_file} is for words of {len(opener)} symbols, but this game's words have "
            "another length"
        )
    live = LiveGame(game)
    OneBoard(live, top, as_json, metric, tree=tree, owes_caveat=lists.is_nyt, **advice).play(rows)
