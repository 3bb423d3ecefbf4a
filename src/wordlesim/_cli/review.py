"""wordlesim review."""

import click

from wordlesim import assistant
from wordlesim._cli import games, options, output
from wordlesim.assistant._report import LEGEND, marked, verdict


@click.command()
@click.argument("answer")
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@games.game_options(games.DAILY)
@games.weighted
@games.exclude
@options.max_guesses("6")
@options.time_limit(3.0, "the whole game")
@options.json
def review(
    answer: str,
    played: tuple[str, ...],
    lists: games.Lists,
    max_guesses: int | None,
    time_limit: float,
    as_json: bool,
) -> None:
    """Go over a finished game: the best guess of each turn, and the skill and luck of yours.

    \b
    Example:
      wordlesim review abbey crane beads abbey
    """
    game = lists.game(answer=answer)
    result = assistant.review(game, answer, played, max_guesses=max_guesses, time_limit=time_limit)
    if as_json:
        output.print_json([vars(turn) | {"score": str(turn.score)} for turn in result.turns])
        return
    output.print_table(
        ["guess", "score", ">candidates", ">left", "best", ">cost", ">skill", ">luck"],
        (
            [
                output.tiles(turn.guess, str(turn.score)),
                *(turn.score, turn.candidates, turn.left, turn.best),
                marked(turn.cost, turn.exact, 2),
                *(marked(figure, turn.exact) for figure in (turn.skill, turn.luck)),
            ]
            for turn in result.turns
        ),
    )
    skill, luck = (marked(figure, result.exact) for figure in (result.skill, result.luck))
    click.echo(f"Skill {skill}, luck {luck}.")
    click.echo(verdict(result, max_guesses is not None and len(played) >= max_guesses))
    click.echo(LEGEND + ("" if result.exact else "; ~: an estimate"))
