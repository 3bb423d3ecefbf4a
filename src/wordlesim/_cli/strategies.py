"""wordlesim rank, strategy and verify."""

from dataclasses import asdict

import click

from wordlesim._base.errors import WordleSimError, check_max_guesses
from wordlesim._cli import games, options, output, trees
from wordlesim._cli.paths import File
from wordlesim._solver.ranking import MetricName
from wordlesim._solver.tree import Tree


@click.command()
@games.rows
@games.game_options()
@games.by
@click.option(
    "--together",
    type=click.IntRange(1, 2),
    default=1,
    metavar="N",
    help="With 2, rank all pairs of guesses, where the second is played whatever colors the "
    "first gets.",
)
@games.top
@options.json
@options.long_work
def rank(
    lists: games.Lists,
    rows: tuple[str, ...],
    by: MetricName,
    together: int,
    top: int,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Rank the possible next guesses by a metric.

    Each GUESS:SCORE is a guess already played and its colors, such as salet:BYBBG, where G is
    green, Y is yellow and B is black.

    \b
    Example:
      wordlesim rank salet:BYBBG --by worst-case
    """
    game = lists.game(rows)
    ranking = game.rank(by, together=together, top=top, **run)
    if not ranking:
        raise WordleSimError("a pair needs two guesses, and the lists have only one")
    if as_json:
        output.print_json(
            {"candidates": len(game.candidates), "guesses": list(map(asdict, ranking))}
        )
    else:
        output.note(output.counted(len(game.candidates), "candidate"))
        games.print_ranking(ranking, by)


@click.command()
@games.rows
@games.game_options()
@games.by
@options.opener
@trees.tree_outputs
@options.json
@options.long_work
def strategy(
    lists: games.Lists,
    rows: tuple[str, ...],
    by: MetricName,
    opener: tuple[str, ...],
    save_tree: trees.TreeSaver,
    as_json: bool,
    run: options.RunKeywords,
) -> None:
    """Build a decision tree that always plays the best-ranked guess.

    A decision tree says which word to guess after every possible sequence of colors.

    \b
    Example:
      wordlesim strategy --opener salet --out salet.txt
    """
    game = lists.game(rows)
    tree = game.strategy(by, opener=options.opening_words(*opener) or None, **run)
    trees.print_tree(tree, game, as_json)
    save_tree(tree)


@click.command()
@click.argument("tree_file", metavar="TREE", type=File())
@games.rows
@games.game_options()
@options.max_guesses("none")
@options.json
def verify(
    tree_file: str,
    lists: games.Lists,
    rows: tuple[str, ...],
    max_guesses: int | None,
    as_json: bool,
) -> None:
    """Check that a saved decision tree wins on every answer.

    If the tree has a fault, the command names it and exits with status 1.

    \b
    Example:
      wordlesim strategy --out tree.json
      wordlesim verify tree.json --max-guesses 6
    """
    tree = Tree.load(tree_file)
    game = lists.game(rows)
    check_max_guesses(max_guesses, len(rows))  # bad input, and no fault of the tree
    try:
        tree.verify(game, max_guesses=max_guesses)
    except WordleSimError as fault:
        raise click.ClickException(f"{tree_file}: {fault}") from None
    if not as_json:
        output.note(f"{tree_file} wins on all {output.counted(len(tree), 'answer')}")
    trees.print_tree(tree, game, as_json)
