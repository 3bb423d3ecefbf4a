"""wordlesim positions."""

import json
import sys
from contextlib import nullcontext
from dataclasses import replace

import click

from wordlesim import text
from wordlesim._base.files import writing
from wordlesim._cli import games, options, players
from wordlesim._cli.options import NamedList


@click.command()
@games.rows
@games.game_options()
@click.option(
    "--count",
    type=click.IntRange(0),
    default=100,
    metavar="N",
    help="The number of positions to write.",
)
@click.option(
    "--player",
    metavar="NAME",
    help=f"The player whose games supply the positions: {players.KINDS}, or a tree's file.  "
    "[default: human on lists like Wordle's, and otherwise robot]",
    type=players.name_or_tree,
)
@options.max_guesses("6")
@options.seed
@options.output("--out", "Write to this file instead of standard output.")
@options.long_work
def positions(
    lists: games.Lists,
    rows: tuple[str, ...],
    count: int,
    player: str | None,
    max_guesses: int | None,
    seed: int | None,
    out: str | None,
    run: options.RunKeywords,
) -> None:
    """Write positions with their best guesses as JSON lines, to train or test a language model.

    \b
    Example:
      wordlesim positions --count 5 --seed 1 --out positions.jsonl
    """
    game, chosen = lists.game(rows), None
    if player:
        legal = None if player in ("robot", "human") else NamedList("legal", game.legal_guesses)
        left = replace(lists, answers=NamedList("candidates", game.candidates), guesses=legal)
        chosen = players.choose(player, left).player
    found = text.positions(game, count, player=chosen, max_guesses=max_guesses, rng=seed, **run)
    with writing(out) if out else nullcontext(sys.stdout.buffer) as stream:
        for position in found:
            stream.write(f"{json.dumps(position, ensure_ascii=False)}\n".encode())
