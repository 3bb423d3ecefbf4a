"""wordlesim review, and wordlesim find."""

import math
from typing import Any

import click

from wordlesim import assistant
from wordlesim._cli import games, options, output
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim.assistant._review import mass, with_answer


@click.command()
@click.argument("answer")
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@games.game_options()
@options.max_guesses("6")
@options.json
def review(
    answer: str, played: tuple[str, ...], game: Game, max_guesses: int | None, as_json: bool
) -> None:
    """Go over a finished game: the best guess of each turn, and the skill and luck of yours.

    \b
    Example:
      wordlesim review abbey crane beads abbey
    """
    game = with_answer(game, state_of(game).encode(answer)[0])
    result = assistant.review(game, answer, played, max_guesses=max_guesses)
    if as_json:
        documents = []
        for turn in result.turns:
            before, game = game, game.after(turn.guess, turn.score)
            documents.append(
                vars(turn) | {"score": str(turn.score)} | _bits(before, game, turn.best)
            )
        output.print_json(documents)
        return
    output.print_table(
        ["guess", "score", ">candidates", ">left", "best", ">cost", ">skill", ">luck"],
        (
            [
                output.tiles(turn.guess, str(turn.score)),
                *(turn.score, turn.candidates, turn.left, turn.best),
                f"{'' if turn.exact else '~'}{turn.cost:.2f}",
                *(round(turn.skill), round(turn.luck)),
            ]
            for turn in result.turns
        ),
    )
    click.echo(f"Skill {result.skill:.0f}, luck {result.luck:.0f}.")


def _bits(before: Game, after: Game, best: str) -> dict[str, Any]:
    return {
        "bits_expected": before.rank(words=[after.history[-1][0]])[0].value,
        "bits_gained": math.log2(mass(before.candidates) / mass(after.candidates)),
        "best_bits": before.rank(words=[best])[0].value,
    }


@click.command()
@click.argument("green", default="")
@click.option(
    "-y", "--yellow", multiple=True, metavar="LETTERS", help="In the word; or ?a??? for not there."
)
@click.option("-g", "--gray", "--grey", default="", metavar="LETTERS", help="Not in the word.")
@options.word_list("--words", "The words to look in, by default nyt-guesses")
@options.length
@options.json
def find(
    green: str,
    yellow: tuple[str, ...],
    gray: str,
    words: str | None,
    length: int | None,
    as_json: bool,
) -> None:
    """List the words that fit known letters, commonest first. In GREEN, ? is a blank.

    \b
    Example:
      wordlesim find "s?a??" --yellow "???e?" --gray trlcp
    """
    length = length or len(green) or None
    pool = options.load_pool(words or ("nyt-guesses" if length in (None, 5) else "english"), length)
    found = assistant.find(pool, green, yellow, gray)
    if not found:
        raise click.ClickException("no word fits those letters")
    if as_json:
        output.print_json(found)
    else:
        click.echo("\n".join(found))
