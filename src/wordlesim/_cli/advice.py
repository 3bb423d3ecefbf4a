"""wordlesim review, and wordlesim find."""

import click

from wordlesim import assistant
from wordlesim._cli import games, options, output
from wordlesim._solver.game import Game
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


@click.command()
@click.argument("known", nargs=-1, metavar="[GREEN] [GUESS:SCORE]...")
@click.option(
    "-y", "--yellow", multiple=True, metavar="LETTERS", help="In the word; or ?a??? for not there."
)
@click.option("-g", "--gray", "--grey", multiple=True, metavar="LETTERS", help="Not in the word.")
@options.word_list("--words", "The words to look in, by default nyt-guesses")
@options.length
@options.word_files
@options.json
def find(
    known: tuple[str, ...],
    yellow: tuple[str, ...],
    gray: tuple[str, ...],
    words: str | None,
    length: int | None,
    as_json: bool,
) -> None:
    """List the words that fit known letters or rows, commonest first. In GREEN, ? is a blank.

    \b
    Example:
      wordlesim find "s?a??" --yellow "???e?" --gray trlcp
      wordlesim find crane:BYBBY tiger:BYBYG
    """
    rows = [text for text in known if ":" in text]
    green, *extra = [text for text in known if ":" not in text] or [""]
    if extra:
        raise click.UsageError(f"give one pattern of greens; {extra[0]!r} should be GUESS:SCORE")
    if length is None and green:
        length = len(green)
    elif length is None and rows:
        length = len(games.parse_row(rows[0])[0])
    if words is None:
        words = "nyt-guesses" if length in (None, 5) else "english"
    listed = options.NamedList.load(words, length)
    output.note(f"Looking in {listed.describe('word')}.")
    pool = games.play(Game(listed.words), rows).candidates if rows else listed.words
    found = assistant.find(pool, green, yellow, gray)
    if not found:
        raise click.ClickException("no word fits those letters")
    if as_json:
        output.print_json(found)
    else:
        click.echo("\n".join(found))
