"""Players by name, and the lists that they play on."""

import functools
import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import click

import wordlesim
from wordlesim._base.errors import check_choice
from wordlesim._cli import games, options
from wordlesim._cli.games import Lists
from wordlesim._cli.options import NamedList
from wordlesim._cli.paths import File
from wordlesim._play.player import Player
from wordlesim._simulation.checkpoint import saved_seed
from wordlesim._simulation.players.human import HUMAN_MODES
from wordlesim._simulation.study import STUDY_POOLS
from wordlesim._solver._parts import METRICS
from wordlesim._words import bundled
from wordlesim._words.pool import WordPool
from wordlesim._words.randomness import Randomness

KINDS = f"robot, human, a metric to play greedily by ({', '.join(METRICS)})"
NAMES = "robot", "human", *METRICS

name_or_tree = File(*NAMES)
player = click.option(
    "--player",
    default="robot",
    metavar="NAME",
    help=f"Who plays: {KINDS}, or a tree's file.",
    type=name_or_tree,
)


def attempts(default: int) -> options.Decorator:
    return click.option(
        "--attempts",
        type=click.IntRange(1),
        default=default,
        metavar="N",
        help="The number of games to play on each answer.",
    )


class Choice(NamedTuple):
    """A player, the answers that it is to play, and the words that it guesses from."""

    player: Player
    answers: NamedList
    guesses: NamedList


def choose(name: str, lists: Lists, opener: tuple[str, ...] = ()) -> Choice:
    """A kind's name wins over a file of the same name."""
    if name == "robot":
        check_robot_opener(lists, opener)
        words = lists.guesses or lists.answers or NamedList.load("guesses")
        return Choice(wordlesim.Robot(words.words, opener=opener), lists.answers or words, words)
    if name == "human":
        return _human(lists, opener)
    if name in METRICS:
        answers = lists.answers or lists.guesses or NamedList.load("answers")
        words = lists.guesses or lists.answers or NamedList.load("guesses")
        game = wordlesim.Game(answers.words, words.words, mode=lists.mode)
        greedy = wordlesim.Greedy(game, name, opener=opener)
        return Choice(greedy, answers, NamedList(words.name, game.guesses))
    if not os.path.exists(name):
        raise click.UsageError(f"the player {name!r} is neither {KINDS}, nor a tree's file")
    if opener:
        raise click.UsageError("a tree has its own opener, so it cannot be given another")
    tree = wordlesim.Tree.load(name)
    own = NamedList(name, wordlesim.WordPool(tree._known() or ()))
    words = lists.guesses or NamedList(name, WordPool(dict.fromkeys(chain.from_iterable(tree))))
    if lists.guesses or lists.mode != "normal":
        tree.verify(wordlesim.Game(own.words, words.words, mode=lists.mode))
    return Choice(tree, lists.answers or own, words)


def check_robot_opener(lists: Lists, opener: tuple[str, ...]) -> None:
    """The robot has no mode, since the guesses that it chooses are legal in all."""
    if lists.mode != "normal" and len(opener) > 1:
        raise click.UsageError(
            f"a second fixed opener may break {lists.mode} mode, depending on the colors of "
            "the first; give only one"
        )


def _human(lists: Lists, opener: tuple[str, ...]) -> Choice:
    """It knows Wordle's words, unless the answers are others. On other words than a bundled
    list's, it takes the answers to be the likely ones."""
    answers = lists.answers or lists.guesses or NamedList.load("answers")
    words = lists.guesses or NamedList.load("nyt-guesses")
    if lists.guesses is None and not set(answers.words) <= set(words.words):
        words = answers
    mode = check_choice("mode", lists.mode, HUMAN_MODES)
    make = functools.partial(wordlesim.Human, mode=mode, opener=opener or None)
    likely = None if answers is words else answers.words  # their weights would count twice
    if words.name == "english":
        frequent = options.load_pool(words.name, words.words.word_length(), weighted=True)
        human = make(frequent, likely=likely)
    elif words.name in bundled.NAMES:
        human = make(words.name)
    else:
        human = make(words.words, likely=likely)
    return Choice(human, answers, words)


def announce(mode: str, answers: NamedList, choices: Mapping[str, Choice]) -> None:
    """Players are named only if they guess from different lists."""
    names_by_list: dict[str, list[str]] = {}
    for name, choice in choices.items():
        names_by_list.setdefault(choice.guesses.describe("guess", "guesses"), []).append(name)
    parts = list(names_by_list)
    if len(parts) > 1:
        parts = [f"{words} for {' and '.join(names)}" for words, names in names_by_list.items()]
    games.announce(mode, answers, "; ".join(parts))


def _seed_to_keep(checkpoint: str) -> int | None:
    """A random pool must be drawn alike on resuming, so the checkpoint keeps the run's seed."""
    return saved_seed(checkpoint) if os.path.exists(checkpoint) else Randomness(None).key()


def lists(command: options.Command) -> options.Command:
    """Add `games.game_options` with no defaults, which depend on the player, and --pool."""

    @click.option(
        "--pool",
        type=click.Choice(list(STUDY_POOLS)),
        help="One of the word pools of wordlesim study, to use in place of --guesses.  "
        "[default: simple, for the robot]",
    )
    @games.game_options(
        None,
        "The answers to play, by default the player's words",
        "The words that the player may guess, by default the answers",
    )
    @functools.wraps(command)
    def with_pool(pool: str | None, lists: Lists, **arguments: Any) -> None:
        if not (lists.answers or lists.guesses):
            options.refuse("--length", because="can be used only with --answers or --guesses")
        if pool:
            options.refuse(
                "--guesses", because="cannot be used with --pool, since both set the player's words"
            )
            if arguments["seed"] is None and arguments.get("checkpoint"):
                arguments["seed"] = _seed_to_keep(arguments["checkpoint"])
            words = STUDY_POOLS[pool](rng=arguments["seed"])
            lists = replace(lists, guesses=NamedList(f"the {pool} pool", words))
        command(lists=lists, **arguments)

    return with_pool
