"""Several players on the same answers: any that are given, or one with each of many openers."""

from __future__ import annotations

import heapq
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount, check_text, wrong_type
from wordlesim._base.tasks import Executor, Progress, Runner, StopFlag, spans
from wordlesim._simulation.comparison import Comparison, Figures, comparison_of, figures_of
from wordlesim._simulation.players.greedy import Greedy
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.players.kinds import AnyPlayer, kind_of, words_of
from wordlesim._simulation.players.robot import Robot
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.runs import Attempts, Run
from wordlesim._simulation.simulate import prepare, result_of
from wordlesim._words import bundled
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool, Words, as_pool
from wordlesim._words.randomness import Rng

KEPT_RESULTS = 100
_THREAD_SECONDS, _EXECUTOR_SECONDS = 0.05, 0.25  # of a task


def compare(
    players: Mapping[str, AnyPlayer],
    answers: Words,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = 6,
    loss_cost: float | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Comparison:
    """Let several players play the same answers.

    Parameters
    ----------
    players : dict of str to player
        Any that `simulate` takes, by name.
    answers : WordPool, path, list name or iterable of str
        The answers, whose weights the figures use.
    attempts : int or sequence of int, default 1
        Each player's games on every answer, or on each.
    max_guesses : int or None, default 6
        As in `simulate`, so rows that a player's position already had are not counted.
    loss_cost : float, optional
        The guesses that `mean_cost` counts for a lost game. By default, `max_guesses` + 1.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.
    workers : int, optional
        Threads; by default one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Runs the work in place of `workers`, and is never shut down. A Dask client does too.
    progress : bool or callable, default False
        True for a bar, or a function of (done, total).

    Returns
    -------
    Comparison
        A row for each player, with the result that `simulate` gives for the same seed.

    Raises
    ------
    WordleSimError
        If there is no player, or there is no limit on guesses and one does not know an answer.

    Examples
    --------
    >>> players = {"robot": ws.Robot("answers"), "entropy": ws.Greedy(ws.Game.wordle())}
    >>> ws.compare(players, "answers", rng=1).names
    ('entropy', 'robot')
    """
    runner = Runner(workers, executor, progress)
    if not isinstance(players, Mapping):
        raise wrong_type("players", "a dict from name to player", players)
    if not players:
        raise WordleSimError("there are no players to compare")
    words, first = prepare(
        next(iter(players.values())), answers, attempts, max_guesses, rng, runner
    )
    cost = _checked_cost(loss_cost, first.max_guesses)
    runs = {
        check_text("a player's name", name): Run(
            player, words.array, words.alphabet, first.attempts, max_guesses, first.key, runner
        )
        for name, player in players.items()
    }
    with runner.meter(first.games * len(runs), "games") as meter:
        results = {
            name: result_of(words, run, run.tally(meter.advance)) for name, run in runs.items()
        }
    figures = {name: figures_of(result, cost) for name, result in results.items()}
    return comparison_of(figures, results, cost)


def sweep(
    player: Robot | Human | Greedy,
    answers: Words,
    openers: Words | Iterable[str | Sequence[str]] | None = None,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = 6,
    loss_cost: float | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Comparison:
    """Let one player play the same answers with each opener in turn.

    Parameters
    ----------
    player : Robot, Human or Greedy
        Who plays. Any opener of its own is replaced.
    answers : WordPool, path, list name or iterable of str
        The answers, whose weights the figures use.
    openers : WordPool, path, list name or iterable, optional
        By default, each of the player's guesses. One may be a tuple of words to play in order,
        whose name is those words joined by spaces.
    attempts : int or sequence of int, default 1
        Each opener's games on every answer, or on each.
    max_guesses : int or None, default 6
        As in `compare`.
    loss_cost : float, optional
        As in `compare`.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.
    workers : int, optional
        Threads; by default one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Runs the work in place of `workers`, and is never shut down. A Dask client does too.
    progress : bool or callable, default False
        True for a bar, or a function of (done, total).

    Returns
    -------
    Comparison
        A row for each opener. It keeps the whole results of the best 100.

    Raises
    ------
    WordleSimError
        Before any game, if there is no opener, or the player's mode could forbid one.

    Examples
    --------
    >>> ws.sweep(ws.Greedy(ws.Game.wordle()), "answers", ["adieu", "salet", "crane"]).names
    ('salet', 'crane', 'adieu')
    """
    runner = Runner(workers, executor, progress)
    if not isinstance(player, Robot | Human | Greedy):
        raise wrong_type("player", "a Robot, a Human or a Greedy", player)
    words, run = prepare(player, answers, attempts, max_guesses, rng, runner)
    cost, starts = _checked_cost(loss_cost, run.max_guesses), _checked_openers(player, openers)
    work = _Sweep(player, WordPool(words), run.attempts, run.max_guesses, run.key, cost)
    seconds = _EXECUTOR_SECONDS if executor else _THREAD_SECONDS
    size = min(seconds / run.workload.seconds, len(starts) / (4 * runner.workers))
    pieces = list(spans(len(starts), int(size)))
    workload = run.workload._replace(seconds=run.workload.seconds * len(starts), tasks=len(pieces))
    figures: dict[int, Figures] = {}
    best: list[tuple[float, int, SimulationResult]] = []  # a heap, with the worst on top

    def tasks() -> Iterator[_Task]:
        for piece in pieces:
            bar = -best[0][0] if len(best) == KEPT_RESULTS else math.inf
            yield _Task(piece, starts[piece.start : piece.stop], bar)

    with (
        runner.meter(len(starts), "openers") as meter,
        runner.results(work.run, tasks(), workload) as results,
    ):
        for task, rows in results:
            for number, (found, result) in zip(task.numbers, rows, strict=True):
                figures[number] = found
                if result is not None:
                    push = heapq.heappush if len(best) < KEPT_RESULTS else heapq.heappushpop
                    push(best, (-found.mean_cost, -number, result))
            meter.advance(len(rows))
    names = [" ".join(start) for start in starts]
    kept = {names[-number]: result for _, number, result in best}
    return comparison_of({name: figures[i] for i, name in enumerate(names)}, kept, cost)


class _Task(NamedTuple):
    numbers: range
    openers: list[tuple[str, ...]]
    bar: float  # the greatest cost whose whole result may still be wanted


@dataclass(frozen=True, eq=False)
class _Sweep:
    """What all tasks share, so that a worker receives it once."""

    player: Robot | Human | Greedy
    words: WordPool
    attempts: int | NDArray[np.int64]
    max_guesses: int | None
    key: int
    loss_cost: float | None

    def run(self, task: _Task, stop: StopFlag) -> list[tuple[Figures, SimulationResult | None]]:
        rows, words, here = [], self.words, Runner(1)
        for openers in task.openers:
            player = kind_of(self.player).with_openers(self.player, openers)
            run = Run(
                player, words.array, words.alphabet, self.attempts, self.max_guesses, self.key, here
            )
            result = result_of(words, run, run.tally_here(stop))
            if stop.is_set():
                break
            found = figures_of(result, self.loss_cost)
            rows.append((found, result if found.mean_cost <= task.bar else None))
        return rows


def _checked_cost(loss_cost: float | None, max_guesses: int | None) -> float | None:
    if loss_cost is None:
        return max_guesses and max_guesses + 1.0
    if max_guesses is None:
        raise WordleSimError("loss_cost needs max_guesses, without which no game is lost")
    if check_amount("loss_cost", loss_cost) > 1e100:
        raise WordleSimError(f"loss_cost must be at most 1e100, not {loss_cost}")
    return float(loss_cost)


def _checked_openers(
    player: Robot | Human | Greedy, given: Words | Iterable[str | Sequence[str]] | None
) -> list[tuple[str, ...]]:
    own = player.game.legal_guesses if isinstance(player, Greedy) else words_of(player)
    if own is None:
        raise TypeError(f"{type(player).__name__} must have its words in a WordPool to be swept")
    if isinstance(given, str) and given not in bundled.NAMES:
        given = [given]
    if isinstance(given, str | os.PathLike):
        given = as_pool(given, own.word_length(), fold_of(own.alphabet))
    if not isinstance(given, Iterable | None):
        raise wrong_type("openers", "words", given)
    check = kind_of(player).checked_openers
    starts = list(dict.fromkeys(check(player, each) for each in (own if given is None else given)))
    if not starts or () in starts:
        raise WordleSimError("a sweep needs at least one opener, and each needs a word")
    return starts
