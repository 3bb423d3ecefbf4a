"""Going over many games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import zip_longest
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from wordlesim._base.errors import WordleSimError, brief, check_max_guesses, seconds_of, warn
from wordlesim._base.tasks import EXECUTOR_WINDOW, Executor, Meter, Progress, Runner, StopFlag
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim.assistant._review import Review, best_play, remarks, replay, review_of
from wordlesim.optimal._analysis import Value

PlayedGame: TypeAlias = tuple[Game, str, list[str]]  # the start, the answer and the guesses


class Reviewed(NamedTuple):
    review: Review
    best_play: Value  # from the game's start


def review_games(
    game: Game,
    games: Iterable[tuple[str, Iterable[str]]],
    *,
    max_guesses: int | None = 6,
    time_limit: float | None = 3.0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Iterator[Review]:
    """Review many games, in order. Positions that the games share are searched only once.

    Parameters
    ----------
    game : Game
        The position that they all start from.
    games : iterable of (str, iterable of str)
        Each one's answer and guesses. All are checked before the first is reviewed.
    max_guesses, time_limit
        As in `review`, for each game.
    workers, executor, progress
        As in `wordlesim.simulate`.

    Examples
    --------
    >>> games = [("abbey", ["crane", "beads", "abbey"]), ("crate", ["crane", "crate"])]
    >>> [round(found.skill) for found in ws.assistant.review_games(ws.Game.wordle(), games)]
    [80, 100]
    """
    limit = check_max_guesses(max_guesses, len(state_of(game).history))
    seconds, runner = seconds_of(time_limit), Runner(workers, executor, progress)
    checked = [_checked(game, number, pair) for number, pair in enumerate(games, 1)]
    return _reviews(checked, limit, seconds, runner)


def _checked(game: Game, number: int, pair: tuple[str, Iterable[str]]) -> PlayedGame:
    if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
        raise TypeError(
            f"game {number} must be a pair of an answer and its guesses, such as "
            f"('crate', ['crane', 'crate']), not {brief(pair)}"
        )
    try:
        states = replay(game, *pair)
    except WordleSimError as error:
        raise WordleSimError(f"game {number}: {error}") from None
    for remark in remarks(game, pair[0], states):
        warn(f"game {number}: {remark}")
    return game, pair[0], [state.history[-1][0] for state in states[1:]]


def _reviews(
    games: list[PlayedGame], limit: int | None, seconds: float, runner: Runner
) -> Iterator[Review]:
    with reviewing(games, limit, seconds, runner) as (_, results):
        for found in results:
            yield found.review


@contextmanager
def reviewing(
    games: list[PlayedGame], limit: int | None, seconds: float, runner: Runner
) -> Iterator[tuple[Meter, Iterator[Reviewed]]]:
    """Give the progress meter, and the games' reviews in order."""

    def counted(results: Iterable[tuple[PlayedGame, Reviewed]]) -> Iterator[Reviewed]:
        for _, found in results:
            meter.advance(1)
            yield found

    work = partial(_review, limit, seconds)
    with (
        runner.meter(len(games), "games") as meter,
        # The window is wide, so that one long search does not leave the other workers idle.
        runner.results(work, games, ordered=True, window=EXECUTOR_WINDOW) as results,
    ):
        yield meter, counted(results)


def _review(limit: int | None, seconds: float, game: PlayedGame, stop: StopFlag) -> Reviewed:
    states = replay(*game)
    review = review_of(states, limit, seconds, stop)
    return Reviewed(review, best_play(states[0], limit, seconds, stop))


def streaks(results: list[tuple[date | None, bool]]) -> tuple[int, int]:
    """The current and the longest run of wins, from each game's day and whether it was won.

    If every game has a day, they are taken in order of time, and a missed day ends a run too.
    """
    days = [day.toordinal() for day, _ in results if day]
    if len(days) < len(results):
        days = [0] * len(results)
    current = longest = 0
    previous = min(days, default=0)
    for place in sorted(range(len(results)), key=days.__getitem__):
        if days[place] - previous > 1:
            current = 0
        current = current + 1 if results[place][1] else 0
        longest = max(longest, current)
        previous = days[place]
    return current, longest


def cost_by_turn(reviews: Iterable[Review]) -> list[dict[str, Any]]:
    """Over the games that reached each turn."""
    costs = []
    for number, column in enumerate(zip_longest(*(found.turns for found in reviews)), 1):
        turns = [turn for turn in column if turn]
        mean, exact = fmean(turn.cost for turn in turns), all(turn.exact for turn in turns)
        costs.append({"turn": number, "games": len(turns), "mean_cost": mean, "exact": exact})
    return costs
