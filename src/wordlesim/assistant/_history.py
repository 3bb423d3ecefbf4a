"""Going over many games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from statistics import fmean
from typing import Any, TypeAlias

from wordlesim._base.errors import WordleSimError, check_max_guesses, seconds_of, warn, wrong_type
from wordlesim._base.tasks import EXECUTOR_WINDOW, Executor, Progress, Runner, StopFlag
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim.assistant._review import Review, remarks, replay, review_of

PlayedGame: TypeAlias = tuple[Game, str, list[str]]  # the start, the answer and the guesses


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
    """What `review` gives for each game, in order. What the games share is searched once.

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
    return reviews_of(checked, limit, seconds, runner)


def _checked(game: Game, number: int, pair: tuple[str, Iterable[str]]) -> PlayedGame:
    if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
        raise wrong_type(f"game {number}", "a pair of an answer and its guesses", pair)
    try:
        states = replay(game, *pair)
    except WordleSimError as error:
        raise WordleSimError(f"game {number}: {error}") from None
    for remark in remarks(game, pair[0], states):
        warn(f"game {number}: {remark}")
    return game, pair[0], [state.history[-1][0] for state in states[1:]]


def reviews_of(
    games: list[PlayedGame], limit: int | None, seconds: float, runner: Runner
) -> Iterator[Review]:
    work = partial(_review, limit, seconds)
    with (
        runner.meter(len(games), "games") as meter,
        # The window is wide, so that one long search does not leave the other workers idle.
        runner.results(work, games, ordered=True, window=EXECUTOR_WINDOW) as results,
    ):
        for _, found in results:
            meter.advance(1)
            yield found


def _review(limit: int | None, seconds: float, game: PlayedGame, stop: StopFlag) -> Review:
    return review_of(replay(*game), limit, seconds, stop)


def cost_by_turn(reviews: Iterable[Review]) -> list[dict[str, Any]]:
    """Over the games that reached each turn."""
    costs = []
    for number, column in enumerate(zip_longest(*(found.turns for found in reviews)), 1):
        turns = [turn for turn in column if turn]
        mean, exact = fmean(turn.cost for turn in turns), all(turn.exact for turn in turns)
        costs.append({"turn": number, "games": len(turns), "mean_cost": mean, "exact": exact})
    return costs
