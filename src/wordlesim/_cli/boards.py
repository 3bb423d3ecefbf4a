"""wordlesim boards."""

from typing import Any

import click

from wordlesim._cli import games, options, output
from wordlesim.boards import simulate


@click.command()
@click.argument("count", type=int, default=4)
@games.game_options()
@click.option("--games", "played", default=1000, metavar="N", help="The number of games to play.")
@options.opener
@options.max_guesses(None, "COUNT + 5")
@options.seed
@options.json
@options.long_work
def boards(
    count: int,
    lists: games.Lists,
    played: int,
    opener: tuple[str, ...],
    seed: int | None,
    as_json: bool,
    run: options.RunKeywords,
    **limit: Any,
) -> None:
    """Simulate games on COUNT boards at once: 2 is Dordle, 4 Quordle and 8 Octordle.

    \b
    Example:
      wordlesim boards 4 --opener salet --games 200 --seed 1
    """
    if not options.is_given("--max-guesses"):
        del limit["max_guesses"]
    words = options.opening_words(*opener) or None
    result = simulate(lists.game(), count, played, opener=words, rng=seed, **limit, **run)
    low, high = result.interval()
    if as_json:
        output.print_json(
            {
                "games": result.games,
                "mean_guesses": result.mean_guesses,
                "loss_rate": result.loss_rate,
                "mean_guesses_interval": [low, high if played > 1 else None],
                "histogram": result.histogram.tolist(),
            }
        )
        return
    mean = f"{result.mean_guesses:.3f}  ({low:.3f} to {high:.3f})"
    output.print_fields(
        {"games": f"{played:,}", "mean guesses": mean, "lost": f"{result.loss_rate:.2%}"}
    )
    click.echo()
    output.print_histogram(result.histogram.tolist(), "games")
