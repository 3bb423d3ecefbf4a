"""Players by name, and the lists that they play on."""

import functools
import os
from dataclasses import dataclass
from itertools import chain
from typing import Any

import click

import wordlesim
from wordlesim._cli import games, options, output
from wordlesim._simulation.players.kinds import AnyPlayer
from wordlesim._simulation.simulate import STUDY_POOLS
from wordlesim._solver._parts import METRICS
from wordlesim._words.pool import WordPool

KINDS = f"robot, human, a metric to play greedily by ({', '.join(METRICS)})"
NAMES = "robot", "human", *METRICS

complete = options.complete_names(*NAMES)
player = click.option(
    "--player",
    default="robot",
    show_default=True,
    metavar="NAME",
    help=f"Who plays: {KINDS}, or a tree's file.",
    shell_complete=complete,
)


def attempts(default: int) -> options.Decorator:
    return click.option(
        "--attempts", default=default, show_default=True, metavar="N", help="Games on each answer."
    )


@dataclass(frozen=True)
class Lists:
    words: WordPool | None
    answers: WordPool | None
    mode: str

    def player(self, name: str, opener: tuple[str, ...] = ()) -> tuple[AnyPlayer, WordPool]:
        """The player and its answers."""
        words, answers = self.words, self.answers
        if name == "robot":
            if self.mode != "normal" and len(opener) > 1:
                raise click.UsageError(f"a second fixed opener may break {self.mode} mode")
            robot = wordlesim.Robot(words or answers or "guesses", opener=opener)
            return robot, answers or robot.pool
        if name == "human":
            if words is None and answers and not set(answers) <= set(WordPool("nyt-guesses")):
                output.note(
                    "note: these are not all Wordle's words, so the human knows just the answers"
                )
                words = answers
            human = wordlesim.Human(words, mode=self.mode, opener=opener or None)
            return human, answers or words or WordPool("answers")
        if name in METRICS:
            lists = (answers or words or "answers"), words or (None if answers else "guesses")
            game = wordlesim.Game(*lists, mode=self.mode)
            return wordlesim.Greedy(game, name, opener=opener), game.answers
        if not os.path.exists(name):
            raise click.UsageError(f"--player {name!r} is neither {KINDS}, nor a tree's file")
        if opener:
            raise click.UsageError("a tree has its own opener")
        tree = wordlesim.Tree.load(name)
        own = WordPool(path[-1] for path in tree)
        if words or self.mode != "normal":
            tree.verify(wordlesim.Game(own, words or chain.from_iterable(tree), mode=self.mode))
        return tree, answers or own


def lists(command: options.Command) -> options.Command:
    """Add the lists and the mode, and pass them on as `lists`."""

    @click.option(
        "--pool",
        type=click.Choice(list(STUDY_POOLS)),
        help="One of the study's pools, in place of --guesses.  [default: simple, for the robot]",
    )
    @options.word_list("--guesses", "The player's words, by default the answers")
    @options.word_list("--answers", "The answers to play, by default the player's words")
    @options.length
    @games.mode
    @functools.wraps(command)
    def with_lists(
        pool: str | None,
        guesses: str | None,
        answers: str | None,
        length: int | None,
        mode: str,
        **arguments: Any,
    ) -> None:
        if pool and guesses:
            raise click.UsageError("give --pool or --guesses, not both")
        if not (answers or guesses) and length not in (None, 5):
            raise click.UsageError("--length goes with --answers or --guesses")
        targets = options.load_pool(answers, length) if answers else None
        words = options.load_pool(guesses, length) if guesses else None
        if pool:
            words = STUDY_POOLS[pool](rng=arguments["seed"])
        command(lists=Lists(words, targets, mode), **arguments)

    return with_lists
