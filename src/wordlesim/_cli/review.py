"""wordlesim review."""

import click

from wordlesim import assistant, plots
from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.files import suffix_of
from wordlesim._base.tasks import Runner
from wordlesim._cli import games, history, options, output
from wordlesim._solver.game import Game
from wordlesim.assistant._report import legend, marked, verdict


def _check_csv(path: str) -> None:
    if suffix_of(path) != ".csv":
        raise WordleSimError(f"{brief(path)} must end in .csv")


@click.command()
@click.argument("answer", required=False)
@click.argument("played", nargs=-1, metavar="[GUESS]...")
@options.file("--games", "path", purpose="Review all the games of a text, CSV or JSON file.")
@games.game_options(games.DAILY)
@games.odds_options
@options.max_guesses("6")
@options.time_limit(3.0, "a whole game")
@options.output("--out", "With --games, save a .csv file with one row for each game.", _check_csv)
@options.plot
@options.json
@options.long_work
def review(
    answer: str | None,
    played: tuple[str, ...],
    path: str | None,
    lists: games.Lists,
    max_guesses: int | None,
    time_limit: float,
    out: str | None,
    plot: str | None,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Review a finished game, or a file of games.

    Give the answer and then your guesses. The review shows the best guess for each turn, and rates
    the skill and the luck of yours.

    With --games, it reviews every game in a file and sums up where guesses are lost. Each line of
    the file has the answer and then the guesses, or only the guesses. The file may also be JSON, or
    a table whose header names the answer and the guesses, and optionally a date and a mode.

    \b
    Example:
      wordlesim review abbey crane beads abbey
    """
    if path is None:
        options.refuse(
            "--out", "--plot", *options.LONG_WORK, because="can be used only with --games"
        )
        if answer is None or not played:
            raise click.UsageError("give the answer and then the guesses, or --games FILE")
        _review_one(lists.game(answer=answer), answer, played, max_guesses, time_limit, as_json)
        return
    if answer is not None:
        raise click.UsageError("give one game or --games, not both")
    options.refuse("--exclude", because="is for a single game, so it cannot be used with --games")
    found = history.read_file(path, lists, max_guesses)
    history.review_all(found, time_limit, Runner(**run), out, as_json)
    if plot:
        plots.reviews(found.reviews, plot)


def _review_one(
    game: Game,
    answer: str,
    played: tuple[str, ...],
    max_guesses: int | None,
    time_limit: float,
    as_json: bool,
) -> None:
    result = assistant.review(game, answer, played, max_guesses=max_guesses, time_limit=time_limit)
    is_over = max_guesses is not None and len(played) >= max_guesses
    if not result.won and not is_over:
        output.note(
            f"note: the game is unfinished, since no guess is the answer {brief(answer)}; "
            "give the answer first, and then every guess, including the winning one"
        )
    if as_json:
        output.print_json(history.turn_records(result))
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
    click.echo(verdict(result, is_over))
    click.echo(legend(result.exact))
