"""The error for a game that cannot always be won, and the words that are the cause."""

import math
from collections.abc import Sequence
from typing import Self

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import Runner, StopFlag, Workload
from wordlesim._play.puzzle import reply
from wordlesim._rules.scores import Row
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._steps import Problem, SearchStep

_WORDS_SHOWN = 12


class Unsolvable(WordleSimError):
    """It is proven that no strategy always wins within the limit on guesses.

    With a fixed opener, the error names a score after which the game cannot always be won.

    Attributes
    ----------
    rows : tuple of (str, WordScore)
        Each fixed opener with that score.
    words : tuple of str
        The answers that fit those rows. No strategy wins all of them in the guesses that are left.
        Both tuples are empty if no opener was fixed, or if `time_limit` ran out first.
    """

    __module__ = "wordlesim.optimal"
    rows: tuple[Row, ...] = ()
    words: tuple[str, ...] = ()

    @classmethod
    def _proven(
        cls, game: Game, max_guesses: int | None, openers: Sequence[int], part: Sequence[int]
    ) -> Self:
        """The openers and the part are rows of the guess list."""
        played = [game.guesses[row] for row in openers]
        start = f" that opens with {', '.join(map(repr, played))}" if played else ""
        limit = "1 guess" if max_guesses == 1 else f"{max_guesses} guesses"
        message = f"no strategy{start} always wins within {limit}"
        if not part:
            return cls(message)
        words = tuple(game.guesses[row] for row in sorted(part))
        rows = tuple((guess, reply(guess, words[0], state_of(game).fold)[1]) for guess in played)
        scores = " ".join(f"{guess}:{colors}" for guess, colors in rows)
        shown = ", ".join(words[:_WORDS_SHOWN])
        if len(words) > _WORDS_SHOWN:
            shown += f" and {len(words) - _WORDS_SHOWN:,} more"
        cause = "the guesses that are left cannot win all of these words"
        error = cls(f"{message}: after {scores}, {cause}: {shown}")
        error.rows = rows
        error.words = words
        return error


def unwinnable_part(problem: Problem, opener: int) -> list[int]:
    """The candidates of a part that cannot always be won, or none if the time runs out.

    The smallest parts are tried first, on one thread, so the workers have no say in the choice.
    """

    def is_lost(number: int, breadth: int, stop: StopFlag) -> bool:
        step = SearchStep(opener, UNSOLVABLE, number, breadth=breadth, wants_tree=False)
        (found,) = problem.take_steps([step], stop)
        return found.is_done and found.total >= UNSOLVABLE

    def search(stop: StopFlag) -> list[int]:
        parts = list(enumerate(problem.parts(opener)))[::-1]
        for _, (rows, bound) in parts:
            if bound >= UNSOLVABLE:
                return list(rows.tolist())
        for number, (rows, _) in parts:
            # Greedy play wins most parts, and shows that far sooner than the full search does.
            if is_lost(number, 1, stop) and is_lost(number, 0, stop):
                return list(rows.tolist())
        return []

    return Runner(1).run(search, Workload(math.inf))
