"""Building a Game from the command line, and showing its rows and rankings."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._cli import options, output
from wordlesim._cli.options import NamedList
from wordlesim._rules._rows import MODES
from wordlesim._rules.modes import Mode
from wordlesim._solver._parts import METRICS
from wordlesim._solver.game import Game
from wordlesim._solver.ranking import RankedGuess
from wordlesim._solver.state import state_of
from wordlesim._words.pool import WordPool
from wordlesim.assistant._lists import by_frequency, by_past, without
from wordlesim.assistant._odds import NYT_LISTS, read_past
from wordlesim.assistant._past import Past

_UNITS = {
    "entropy": "bits",
    "expected-size": "expected",
    "worst-case": "worst",
    "most-parts": "parts",
}

_METRICS_HELP = (
    "Each metric measures how well a guess splits the remaining answers by the colors that it "
    "would get."
)
by = click.option(
    "--by",
    type=click.Choice(METRICS),
    default="entropy",
    help=f"The metric that ranks guesses. {_METRICS_HELP}",
)
by_in_place_of_advice = click.option(
    "--by",
    type=click.Choice(METRICS),
    help=f"Rank the guesses by this metric, in place of the usual advice. {_METRICS_HELP}",
)
top = click.option(
    "--top", type=click.IntRange(1), default=10, metavar="N", help="The number of guesses to show."
)
rows = click.argument("rows", nargs=-1, metavar="[GUESS:SCORE]...")
weighted = click.option(
    "--weighted",
    is_flag=True,
    help="Make some answers likelier than others. The New York Times's lists are weighted by "
    "how its editor picks answers, and other lists without weights by word frequency.",
)
past = options.word_list(
    "--past", "The New York Times's answers so far, which are unlikely to come up again"
)
_exclude = options.word_list(
    "--exclude",
    "Words that cannot be the answer (past answers can be repeated, so give those to --past)",
)

ORIGINAL, DAILY = ("answers", "guesses"), ("nyt-likely", "nyt-guesses")


@dataclass(frozen=True)
class Lists:
    """What the flags say of a game. A list is None if neither they nor a default name it."""

    answers: NamedList | None
    guesses: NamedList | None
    length: int | None
    mode: Mode
    weighted: bool = False
    excluded: WordPool | None = None
    past: Past | None = None

    @property
    def is_nyt(self) -> bool:
        return self.answers is not None and self.answers.name in NYT_LISTS

    def game(self, rows: Sequence[str] = (), answer: str = "") -> Game:
        """Say which lists are played, and play any rows. A known `answer` is never excluded."""
        assert self.answers is not None
        guesses = self.guesses or self.answers
        game = Game(self.answers.words, guesses.words if self.guesses else None, mode=self.mode)
        name = self.answers.name
        if self.past is not None:
            game = by_past(game, self.past.before(answer.lower()))
            if remark := self.past.remark(answer.lower()):
                output.note(f"note: {remark}")
            name += f", {output.counted(len(self.past), 'past answer')}"
        elif self.weighted:
            game = by_past(game, set()) if self.is_nyt else by_frequency(game)
        if self.excluded is not None:
            game = without(game, self.excluded.apply_filter(lambda word: word != answer.lower()))
            name += f", less {len(self.answers.words) - len(game.answers):,} excluded"
        legal = NamedList(guesses.name, game.guesses).describe("guess", "guesses")
        announce(self.mode, NamedList(name, game.answers), legal)
        return play(game, rows) if rows else game


def odds_options(command: options.Command) -> options.Command:
    """Add the flags that say how likely each answer is, for `game_options` to read."""
    return weighted(past(_exclude(command)))


def load_past(value: str) -> Past:
    return read_past(options.word_source(value), options.reading()["column"])


def game_options(
    defaults: tuple[str, str] | None = ORIGINAL,
    answers_help: str = "The possible answers, by default {}",
    guesses_help: str = "Other legal guesses, by default {}, or none if --answers is given",
) -> options.Decorator:
    """Add the lists and the mode, and pass them on as `lists`, with any `odds_options`.

    The `defaults` name the answers and the guesses for a command that is given no --answers.
    """
    default_answers, default_guesses = defaults or (None, None)

    def decorate(command: options.Command) -> options.Command:
        @options.word_list("--answers", answers_help.format(default_answers))
        @options.word_list("--guesses", guesses_help.format(default_guesses))
        @options.length
        @options.word_files
        @click.option(
            "--mode",
            type=click.Choice(MODES),
            default="normal",
            help="Which guesses are legal. Hard mode must keep the greens and reuse the "
            "yellows. Strict mode allows only words that fit every clue so far.",
        )
        @functools.wraps(command)
        def with_lists(
            answers: str | None,
            guesses: str | None,
            length: int | None,
            mode: Mode,
            weighted: bool = False,
            past: str | None = None,
            exclude: str | None = None,
            **arguments: Any,
        ) -> None:
            if answers is None:
                answers, guesses = default_answers, guesses or default_guesses
            if not (answers or guesses):
                options.refuse("--fold", because="can be used only with --answers or --guesses")
            if past is not None and answers not in NYT_LISTS:
                raise click.UsageError(
                    f"--past can be used only when the answers are one of {', '.join(NYT_LISTS)}"
                )
            # The other lists get their frequencies in `Lists.game`, for their guesses too.
            is_weighted = weighted and answers == "english"
            targets = NamedList.load(answers, length, is_weighted) if answers else None
            size = targets.words.word_length() if targets else length
            words = None
            if guesses:
                words = NamedList.load(guesses, size if guesses == "english" else length)
            excluded = options.load_pool(exclude, size) if exclude else None
            used = None if past is None else load_past(past)
            lists = Lists(targets, words, length, mode, weighted, excluded, used)
            command(lists=lists, **arguments)

        return with_lists

    return decorate


def announce(mode: str, answers: NamedList, guesses: str) -> None:
    kind = "answer" if answers.words.weights is None else "weighted answer"
    output.note(f"Playing {mode} mode with {answers.describe(kind)} and {guesses}.")


def parse_row(row: str) -> tuple[str, str]:
    guess, colon, colors = row.partition(":")
    if not colon:
        raise WordleSimError(f"the row {brief(row)} should be GUESS:SCORE, like salet:BYBBG")
    return guess, colors


def play(game: Game, rows: Sequence[str]) -> Game:
    for row in rows:
        game = game.after(*parse_row(row))
    if not len(game.candidates):
        raise click.ClickException(contradiction_text(game) or "no listed answer fits these rows")
    return game


def contradiction_text(game: Game) -> str | None:
    named = [
        "row {} ({}:{})".format(index + 1, *game.history[index])
        for index in state_of(game).contradiction()
    ]
    if len(named) == 1:
        return f"{named[0]} is a score that no word can give"
    return f"{' and '.join(named)} contradict each other" if named else None


def could_win(is_candidate: bool) -> str:
    return "could win" if is_candidate else ""


def print_ranking(ranking: Sequence[RankedGuess], metric: str) -> None:
    unit = _UNITS[metric] + ("" if ranking[0].exact else " (estimate)")
    output.print_table(
        ["guess", f">{unit}", ""],
        (
            [
                guess.word,
                guess.value if isinstance(guess.value, int) else f"{guess.value:.3f}",
                could_win(guess.is_candidate),
            ]
            for guess in ranking
        ),
    )
