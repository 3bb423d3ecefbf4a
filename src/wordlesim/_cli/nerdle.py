"""wordlesim nerdle."""

import re
from dataclasses import dataclass, replace
from typing import Any

import click

from wordlesim import nerdle as rules
from wordlesim._base.tasks import spans
from wordlesim._cli import games, options, output
from wordlesim._cli.assist import OneBoard, chosen_metric
from wordlesim._cli.options import NamedList
from wordlesim._rules.scores import WordScore, parse_colors
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import MetricName, RankedGuess
from wordlesim._words.encoding import decode
from wordlesim.assistant._live import LiveGame
from wordlesim.nerdle import _advice, _equation
from wordlesim.nerdle._lists import CLASSIC, MAXI


@dataclass
class NerdleBoard(OneBoard):
    commutative: bool = True
    seed: int | None = None

    def score_prompt(self, row: list[str]) -> str:
        return "hints (g, p, b)"

    def split(self, line: str) -> tuple[str, str]:
        """An equation may have spaces in it, so its hints are known by their look."""
        digits = f"[012]{{{self.live.start.answers.word_length()}}}"
        match = re.fullmatch(rf"(.*=[-+\s\d]*\d)[\s:,]+([^\d\s].*|{digits})", line)
        return (_equation.spell(match[1]), match[2]) if match else (line, "")

    def check_guess(self, text: str) -> str:
        return _advice.check_guess(self.live.game, text)

    def check_colors(self, text: str) -> WordScore:
        parse_colors(text, "hint", "g, p and b")
        return super().check_colors(text)

    def rank(self, game: Game, by: MetricName) -> list[RankedGuess]:
        return _advice.rank(game, by, self.top, self.seed or 0, **self.run)

    def conclude(self) -> bool:
        """The dialog also stops before the winning row, once that is known."""
        game = self.live.game
        if self.live.is_won(reorderings_win=self.commutative):
            self.say_solved()
            return True
        if not len(game.candidates) or not _advice.is_settled(game, self.commutative):
            return False
        answer, *others = game.candidates
        text = f"The answer is {answer}"
        if others:
            text += f", or a reordering of it, which wins as well: {' '.join(others)}"
        self.say({"answer": answer, "answers": list(game.candidates)}, text)
        return True


@click.command()
@click.argument("rows", nargs=-1, metavar="[GUESS:SCORE]... | list [answers|guesses]")
@games.game_options(
    None,
    "The possible answers, by default all equations",
    "The other equations that may be guessed, by default Nerdle's guess list, or none if "
    "--answers is given",
)
@games.by_in_place_of_advice
@games.top
@options.max_guesses("6")
@options.time_limit(1.0, "each turn")
@click.option(
    "--commutative/--no-commutative",
    default=True,
    help="Whether a reordering of the answer, such as 2+1=3 for 1+2=3, also wins.",
)
@options.seed
@options.json
@options.long_work
def nerdle(
    lists: games.Lists, rows: tuple[str, ...], by: MetricName, as_json: bool, **dialog: Any
) -> None:
    """Solve a live game of Nerdle.

    Type each guess and then its hints: g for green, p for purple and b for black. Type undo to
    take a row back, and quit or Ctrl-D to stop.

    The length is 5, 6, 7, 8 or 10 symbols, and by default 8. With list, print every answer or
    every guess of that length instead, one a line.

    \b
    Examples:
      echo 4*7=28 bbbgpb | wordlesim nerdle --length 6
      wordlesim nerdle 48-32=16:bbbbbgpb
      wordlesim nerdle list guesses --length 5
    """
    if rows[:1] == ("list",):
        _print_equations(rows[1:], CLASSIC if lists.length is None else lists.length, as_json)
        return
    metric = chosen_metric(by)
    if metric is None:
        options.refuse("--seed", because="can be used only with --by")
    live = LiveGame(_with_equations(lists, rows).game())
    NerdleBoard(live, by=metric, as_json=as_json, **dialog).play(rows)


def _with_equations(lists: games.Lists, rows: tuple[str, ...]) -> games.Lists:
    """The generated lists stand in for those not given."""
    if lists.answers:
        return lists
    if lists.guesses:
        length = lists.guesses.words.word_length()
    elif lists.length is not None:
        length = lists.length
    else:
        length = len(_equation.spell(games.parse_row(rows[0])[0])) if rows else CLASSIC
    name, guesses = "generated", lists.guesses
    if guesses is None and length != MAXI:
        guesses = NamedList(name, rules.guesses(length))
    return replace(lists, answers=NamedList(name, rules.answers(length)), guesses=guesses)


def _print_equations(which: tuple[str, ...], length: int, as_json: bool) -> None:
    options.refuse_all_but("--length", "--json", because="cannot be used with list")
    if which not in [(), ("answers",), ("guesses",)]:
        raise click.UsageError(f"list takes answers or guesses, not {' '.join(which)!r}")
    pool = rules.guesses(length) if which == ("guesses",) else rules.answers(length)
    if as_json:
        output.print_json(list(pool))
        return
    for span in spans(len(pool), 1 << 16):
        click.echo("\n".join(decode(pool.array[span.start : span.stop], pool.alphabet)))
