"""wordlesim boards, and the dialog of assist on several boards."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

import click

from wordlesim._base.errors import WordleSimError
from wordlesim._cli import games, options, output
from wordlesim._cli.prompt import Undo, ask
from wordlesim._rules.scores import with_squares
from wordlesim._solver.game import Game
from wordlesim.assistant._find import likeliest_first
from wordlesim.assistant._live import LiveGame
from wordlesim.boards import Boards, simulate

_LISTED = 8


@click.command()
@click.argument("count", type=int, default=4)
@games.game_options()
@click.option(
    "--games", "played", default=1000, show_default=True, metavar="N", help="Games to play."
)
@click.option("--opener", multiple=True, metavar="WORD", help="Play this first; may be repeated.")
@click.option("--max-guesses", type=int, metavar="N", help="The limit.  [default: COUNT + 5]")
@options.seed
@options.json
@options.long_work
def boards(
    count: int,
    game: Game,
    played: int,
    opener: tuple[str, ...],
    max_guesses: int | None,
    seed: int | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Simulate games on COUNT boards at once: 2 is Dordle, 4 Quordle and 8 Octordle.

    \b
    Example:
      wordlesim boards 4 --opener salet --games 200 --seed 1
    """
    result = simulate(
        game, count, played, opener=opener or None, max_guesses=max_guesses, rng=seed, **run
    )
    low, high = result.interval()
    if as_json:
        names = "games", "mean_guesses", "loss_rate"
        interval = [low, high if played > 1 else None]
        more = {"mean_guesses_interval": interval, "histogram": result.histogram.tolist()}
        output.print_json({name: getattr(result, name) for name in names} | more)
        return
    mean = f"{result.mean_guesses:.3f}  ({low:.3f} to {high:.3f})"
    output.print_fields(
        {"games": f"{played:,}", "mean guesses": mean, "lost": f"{result.loss_rate:.2%}"}
    )
    click.echo()
    output.print_histogram(result.histogram.tolist(), "games")


def assist_boards(live: LiveGame, rows: Sequence[str], top: int, as_json: bool) -> None:
    """Read a guess and a score for each unsolved board, on one line or several, and repeat."""
    length = live.start.answers.word_length()
    for row in rows:
        _play(live, *_pieces(row))
    while live.boards.unsolved:
        position, turns, pieces = live.boards, live.turns, list[str]()
        _show(position, top, as_json)
        while live.turns == turns:
            try:
                board = f"board {position.unsolved[len(pieces) - 1] + 1}"
                prompt = board if pieces else f"guess {turns + 1}"
                pieces += _pieces(ask(prompt, length, partial(_list, position)))
                if len(pieces) > len(position.unsolved):
                    _play(live, *pieces)
            except WordleSimError as error:
                output.note(f"{error}; try the row again")
                pieces = []
            except Undo:
                if not pieces:
                    live.undo()
                pieces = []
            except EOFError:
                return
    answers = [game.history[-1][0] for game in live.boards.games]
    if as_json:
        output.print_json({"answers": answers})
    else:
        click.echo(f"Solved in {live.turns} guesses: {' '.join(answers)}")


def _pieces(line: str) -> list[str]:
    """A slash may part two scores, but in a guess with an equals sign it divides."""
    return re.findall(r"[^\s:,=]*=[^\s:,]*|[^\s:,/]+", with_squares(line)) or [line]


def _play(live: LiveGame, guess: str, *scores: str) -> None:
    """A row that leaves some board with no word at all is refused."""
    before = live.boards
    live.play(guess, scores)
    for place in before.unsolved:
        game, cause = live.boards.games[place], None
        if place in live.boards.unsolved and not len(game.candidates):
            cause = "no word fits, even in the guess list"
        if cause := games.contradiction_text(game) or cause:
            live.undo()
            raise WordleSimError(f"board {place + 1}: {cause}")
        if live.is_widened(game) and not live.is_widened(before.games[place]):
            output.note(f"No answer fits board {place + 1}, so widening to the guess list.")


def _list(position: Boards) -> None:
    for place in position.unsolved:
        output.note(
            f"board {place + 1}: {' '.join(likeliest_first(position.games[place].candidates))}"
        )


def _show(position: Boards, top: int, as_json: bool) -> None:
    left = {place + 1: position.games[place].candidates for place in position.unsolved}
    ranking = position.rank(top=top)
    if as_json:
        counts = {board: len(words) for board, words in left.items()}
        output.print_json({"candidates": counts, "guesses": list(map(asdict, ranking))})
        return
    for board, words in left.items():
        listed = f": {' '.join(likeliest_first(words))}" if len(words) <= _LISTED else ""
        click.echo(f"board {board}, {output.counted(len(words), 'candidate')}{listed}")
    click.echo(f"Play {', or '.join(guess.word for guess in ranking[:3])}.")
