"""Many games of any player."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._solver.play.chunk import Columns, Counts
from wordlesim._simulation.players.kinds import AnyPlayer, randomness_for, words_of
from wordlesim._simulation.players.robot import Robot
from wordlesim._solver.play.puzzle import PICK, is_stock
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.runs import MAX_GAMES, Attempts, Run, check_attempts
from wordlesim._words import study_pools
from wordlesim._words.encoding import MAX_WORDS, Letters, decode, fold_of
from wordlesim._words.pool import (
    WordPool,
    Words,
    as_pool,
    as_rows,
    derived,
    effective_weights,
    pick_rows,
    randomness_of,
)
from wordlesim._words.randomness import Randomness, Rng

_PICK_N = WordPool.pick_n
STUDY_ATTEMPTS = 200
STUDY_POOLS: dict[str, Callable[..., WordPool]] = {
    "simple": study_pools.SimpleWordPool,
    "scrambled": study_pools.ScrambledWordPool,
    "synthetic": study_pools.SyntheticWordPool,
    "common": study_pools.CommonWordPool,
    "weighted": study_pools.WeightedWordPool,
}


def run_simulation(
    robot: AnyPlayer,
    pool: Words,
    num_puzzles: int,
    num_attempts: int,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> list[tuple[str, int]]:
    """Pick answers, and count the games on each that have no yellow.

    Parameters
    ----------
    robot : Robot or any other player
        Who plays.
    pool : WordPool, path, list name or iterable of str
        The answers are picked by its weights, without repeats while it has enough.
    num_puzzles : int
        The number of answers.
    num_attempts : int
        The games on each.
    max_guesses : int, optional
        A game that is not won by then is lost.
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
    list of (str, int)
        Each answer, and its all-greens games.

    Raises
    ------
    WordleSimError
        If there is no limit on guesses, and the player does not know an answer.

    Examples
    --------
    >>> ws.run_simulation(ws.Robot(["aa", "bb"]), ["aa"], 1, 100)
    [('aa', 100)]
    """
    runner, key = Runner(workers, executor, progress), draw_key(robot, rng)
    words = answers_for(robot, pool)
    count = check_int("num_puzzles", num_puzzles, 0, MAX_WORDS)
    attempts = check_int("num_attempts", num_attempts, 0)
    answers, alphabet = _pick_answers(words, count, key)
    run = Run(robot, answers, alphabet, attempts, max_guesses, key, runner, stop_at_yellow=True)
    with runner.meter(run.games, "games") as meter:
        counts = run.tally(meter.advance).sums[:, 0]
    return list(zip(decode(answers, alphabet), counts.tolist(), strict=True))


def simulate(
    robot: AnyPlayer,
    answers: Words,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> SimulationResult:
    """Play every answer `attempts` times, in memory that does not grow with the games.

    Parameters
    ----------
    robot : Robot, Human, Greedy, Tree or Policy
        Who plays.
    answers : WordPool, path, list name or iterable of str
        The answers, whose weights the result uses.
    attempts : int or sequence of int, default 1
        The games on every answer, or on each.
    max_guesses : int, optional
        A game that is not won in so many of the player's guesses is lost, as is one whose answer
        the player does not know. Rows that its position already had are not counted.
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
    SimulationResult
        Counts for each answer, with means, rates and their intervals.

    Raises
    ------
    WordleSimError
        If there is no limit on guesses, and the player does not know an answer.

    Examples
    --------
    >>> result = ws.simulate(ws.Robot("answers"), "answers", attempts=100, rng=1)
    >>> round(result.mean_guesses, 1), round(result.all_greens_rate, 2)
    (4.1, 0.12)
    """
    runner = Runner(workers, executor, progress)
    words, run = prepare(robot, answers, attempts, max_guesses, rng, runner)
    with runner.meter(run.games, "games") as meter:
        return result_of(words, run, run.tally(meter.advance))


def record_games(
    robot: AnyPlayer,
    answers: Words,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Iterator[Columns]:
    """Stream the games that `simulate` plays with the same arguments, a row a turn.

    Parameters
    ----------
    robot : Robot, Human, Greedy, Tree or Policy
        Who plays.
    answers : WordPool, path, list name or iterable of str
        The answers.
    attempts : int or sequence of int, default 1
        The games on every answer, or on each.
    max_guesses : int, optional
        As in `simulate`.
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
    iterator of dict of str to ndarray
        Chunks of whole games, in order: `game` (from 0), `answer`, `turn` (from 1), `guess`,
        `code`, and `candidates`, the player's own words that fit before the guess.

    Raises
    ------
    WordleSimError
        If there is no limit on guesses, and the player does not know an answer.

    Examples
    --------
    >>> next(ws.record_games(ws.Robot(["aa", "bb"], opener="aa"), ["bb"]))["guess"].tolist()
    ['aa', 'bb']
    """
    runner = Runner(workers, executor, progress)
    return prepare(robot, answers, attempts, max_guesses, rng, runner)[1].record()


def study(
    pools: Mapping[str, Words | tuple[AnyPlayer, Words]] | None = None,
    *,
    attempts: int = STUDY_ATTEMPTS,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, SimulationResult]:
    """Simulate a robot on each named pool, by default the five of the all-greens study.

    Parameters
    ----------
    pools : dict, optional
        By name, a pool for a robot to play, or a pair (player, answers).
    attempts : int, default 200
        The games on each answer.
    max_guesses : int, optional
        As in `simulate`.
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
    dict of str to SimulationResult
        By name. A pool with weights gives a second result, NAME-equal: the same games, with every
        answer counted equally.

    Raises
    ------
    WordleSimError
        If there is no limit on guesses, and a player does not know an answer.

    Examples
    --------
    >>> list(ws.study(attempts=1))
    ['simple', 'scrambled', 'synthetic', 'common', 'weighted', 'weighted-equal']
    """
    runner, randomness = Runner(workers, executor, progress), Randomness(rng)
    if pools is None:
        pools = {name: make(rng=randomness.key()) for name, make in STUDY_POOLS.items()}
    if not isinstance(pools, Mapping):
        raise wrong_type("pools", "a dict from name to pool", pools)
    runs = {}
    for name, pool in pools.items():
        if isinstance(pool, tuple) and len(pool) == 2 and isinstance(pool[0], AnyPlayer):
            player, answers = pool
        else:
            answers = as_pool(cast("Words", pool))
            player = Robot(answers)
        seed = None if rng is None else randomness.key()
        runs[name] = prepare(player, answers, attempts, max_guesses, seed, runner)
    results = {}
    with runner.meter(sum(run.games for _, run in runs.values()), "games") as meter:
        for name, (words, run) in runs.items():
            results[name] = result_of(words, run, run.tally(meter.advance))
            if words.weights is not None and f"{name}-equal" not in pools:
                results[f"{name}-equal"] = replace(results[name], weights=None)
    return results


def draw_key(player: AnyPlayer, rng: Rng) -> int:
    return (randomness_for(player) if rng is None else Randomness(rng)).key()


def answers_for(player: AnyPlayer, answers: Words) -> WordPool:
    words = words_of(player)
    if words is None or isinstance(answers, WordPool):
        return as_pool(answers)
    return as_pool(answers, words.word_length(), fold_of(words.alphabet))


def _pick_answers(words: WordPool, count: int, key: int) -> tuple[Letters, str]:
    if is_stock(words.pick, PICK) and is_stock(words.pick_n, _PICK_N):
        return words.array[pick_rows(words, count, np.random.default_rng(key))], words.alphabet
    with randomness_of(words).lend(key, MAX_GAMES):  # a stream that no game has
        if is_stock(words.pick, PICK):
            return as_rows(words.pick_n(count), words.word_length())
        return as_rows([words.pick() for _ in range(count)], words.word_length())


def prepare(
    player: AnyPlayer,
    answers: Words,
    attempts: Attempts,
    max_guesses: int | None,
    rng: Rng,
    runner: Runner,
) -> tuple[WordPool, Run]:
    words, key = answers_for(player, answers), draw_key(player, rng)
    if not len(words):
        raise WordleSimError("there are no answers to play")
    counts = check_attempts(attempts, len(words))
    return words, Run(player, words.array, words.alphabet, counts, max_guesses, key, runner)


def _spelled(words: WordPool) -> tuple[str, ...]:
    return tuple(decode(words.array, words.alphabet))


def result_of(words: WordPool, run: Run, counts: Counts) -> SimulationResult:
    histograms, sums = counts
    all_greens, total_guesses, squared_guesses = np.ascontiguousarray(sums.T)
    return SimulationResult(
        words=derived(words, _spelled),
        weights=effective_weights(words),
        attempts=run.attempts,
        all_greens=all_greens,
        total_guesses=total_guesses,
        histogram=histograms.sum(axis=0),
        histograms=None if run.max_guesses is None else histograms,
        _squared_guesses=squared_guesses,
        _exact=run.is_exact,
    )
