"""wordlesim nerdle."""

import re
from dataclasses import dataclass

import click

from wordlesim import nerdle as rules
from wordlesim._base.tasks import spans
from wordlesim._cli import games, options, output
from wordlesim._cli.dialog import Dialog, metric_if_given
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._words.encoding import decode
from wordlesim.assistant._live import LiveGame
from wordlesim.nerdle import _advice, _equation
from wordlesim.nerdle._lists import CLASSIC

_ROW = r"(?!--)[^=:]*\d[^=:]*=[^=:]+:"
_length = click.option(
    "--length", type=int, metavar="N", help="5, 6, 7, 8 or 10 symbols.  [default: 8]"
)


@dataclass
class NerdleDialog(Dialog):
    commutative: bool = True
    seed: int = 0

    colors_prompt = "hints (g, p, b)"

    def split(self, line: str) -> tuple[str, str]:
        """An equation may have spaces in it, so its hints are known by their look."""
        digits = f"[012]{{{self.live.start.answers.word_length()}}}"
        match = re.fullmatch(rf"(.*=[-+\s\d]*\d)[\s:,]+([^\d\s].*|{digits})", line)
        return (_equation.spell(match[1]), match[2]) if match else (line, "")

    def check_guess(self, text: str) -> str:
        return _advice.check_guess(self.live.game, text)

    def rank(self, game: Game, by: str) -> list[RankedGuess]:
        return _advice.rank(game, by, self.top, self.seed, **self.run)

    def is_won(self) -> bool:
        return self.live.is_won(reorderings_win=self.commutative)

    def conclusion(self, game: Game) -> str | None:
        if not _advice.is_settled(game, self.commutative):
            return None
        answer, *others = game.candidates
        also = f", or a reordering of it, which wins as well: {' '.join(others)}" if others else ""
        return f"The answer is {answer}{also}"


class _GroupWithRows(click.Group):
    """A group would take a row for the name of a subcommand, so the rows are set aside."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        rows = ctx.meta["wordlesim.rows"] = [arg for arg in args if re.match(_ROW, arg)]
        return super().parse_args(ctx, [arg for arg in args if arg not in rows])


@click.group(
    cls=_GroupWithRows, invoke_without_command=True, subcommand_metavar="[GUESS:SCORE]... | list"
)
@_length
@options.word_list("--answers", "The possible answers, by default all equations")
@options.word_list("--guesses", "What else to rank, by default the guess list unless --answers")
@games.mode
@games.by
@games.top
@options.max_guesses("6")
@click.option(
    "--commutative/--no-commutative",
    default=True,
    show_default=True,
    help="Whether the answer's reorderings win too.",
)
@options.seed
@options.json
@options.long_work
def nerdle(
    length: int | None,
    answers: str | None,
    guesses: str | None,
    mode: str,
    by: str,
    top: int,
    max_guesses: int | None,
    commutative: bool,
    seed: int | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Solve a live game of Nerdle.

    Type each guess and then its hints: g for green, p for purple and b for black. Type undo to
    take a row back, and quit or Ctrl-D to stop.

    \b
    Example:
      echo 4*7=28 bbbgpb | wordlesim nerdle --length 6
      wordlesim nerdle 48-32=16:bbbbbgpb
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        return
    rows = context.meta["wordlesim.rows"]
    if rows and length is None and not (answers or guesses):
        length = len(_equation.spell(games.parse_row(rows[0])[0]))
    if answers:
        game = games.load_game(answers, guesses, length, mode)
    elif guesses:
        listed = options.load_pool(guesses, length)
        game = Game(rules.answers(listed.word_length()), listed, mode=mode)
    else:
        game = rules.game(CLASSIC if length is None else length, mode=mode)
    say = output.note if as_json else click.echo
    say(f"{len(game.guesses):,} guesses, {len(game.answers):,} answers")
    shown = metric_if_given(by), top, max_guesses, as_json, run
    dialog = NerdleDialog(LiveGame(game), *shown, commutative=commutative, seed=seed or 0)
    dialog.play(rows)


@nerdle.command("list")
@click.argument("which", type=click.Choice(["answers", "guesses"]), default="answers")
@_length
@options.json
@click.pass_context
def list_equations(context: click.Context, which: str, length: int | None, as_json: bool) -> None:
    """Print every answer, or every guess, one a line.

    \b
    Example:
      wordlesim nerdle list guesses --length 5
    """
    outer = context.parent.params if context.parent else {}
    if outer.get("answers") or outer.get("guesses"):
        raise click.UsageError("list prints the generated equations, so it takes no files")
    length = next(n for n in (length, outer.get("length"), CLASSIC) if n is not None)
    pool = rules.answers(length) if which == "answers" else rules.guesses(length)
    if as_json or outer.get("as_json"):
        output.print_json(list(pool))
        return
    for span in spans(len(pool), 1 << 16):
        click.echo("\n".join(decode(pool.array[span.start : span.stop], pool.alphabet)))
