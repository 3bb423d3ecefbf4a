"""Several players on the same answers: any that are given, or one with each of many openers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wordlesim._base.errors import (
    WordleSimError,
    check_amount,
    check_max_guesses,
    check_text,
    wrong_type,
)
from wordlesim._base.files import FilePath
from wordlesim._base.tasks import Executor, Meter, Progress, Runner, StopFlag, spans
from wordlesim._play.engine import Counts
from wordlesim._play.player import Player, Start
from wordlesim._simulation.checkpoint import Swept, resumed
from wordlesim._simulation.finished import Finished, OpenedSample, OpenedValueSample
from wordlesim._simulation.own_statistics import Statistics, check_statistics
from wordlesim._simulation.results.comparison import Comparison, Figures, comparison_of, figures_of
from wordlesim._simulation.run import Attempts, Run, check_attempts
from wordlesim._simulation.simulate import answers_for, draw_key, prepare, result_of
from wordlesim._simulation.start import check_openers, start_of, told
from wordlesim._solver.game import Game
from wordlesim._solver.state import State
from wordlesim._words.openers import Openers, listed_openers
from wordlesim._words.pool import WordPool, Words
from wordlesim._words.randomness import Rng

_THREAD_SECONDS = 0.05  # of a task
_EXECUTOR_SECONDS = 0.25
_LONG_SECONDS = 2.0  # of one opener's games, which are then shared out


def compare(
    players: Mapping[str, Player],
    answers: Words | Game,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = 6,
    loss_cost: float | None = None,
    statistics: Statistics | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Comparison:
    """Simulate several players on the same answers, and rank them.

    Parameters
    ----------
    players : dict of str to Player
        The players, each under the name that its row is to have.
    max_guesses : int or None, default 6
        The limit on guesses, including any that were already played. If the answers' Game or any
        player starts from the middle of a game, all the players are told those guesses, and so have
        the same number left.
    loss_cost : float, optional
        The number of guesses that a lost game counts as in `mean_cost`, including any that were
        already played. It must be at least `max_guesses`, and by default it is one more.
    answers, attempts, statistics, rng, workers, executor, progress
        As in `simulate`.

    Returns
    -------
    Comparison
        A row for each player. A row's result is the one that `simulate` gives for the same `rng`
        and the same `max_guesses`. Note that the default limit is 6 here, but None in `simulate`.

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
    start = start_of(answers, players.values())
    leader = next(iter(players.values()))
    words = answers_for(leader, answers)
    shared_key = None if rng is None else draw_key(leader, rng)
    counts = check_attempts(attempts, len(words))
    played = len(start.history)
    cost = checked_cost(loss_cost, check_max_guesses(max_guesses, played))
    runs = {}
    for name, given in players.items():
        player = told(given, answers, words, start)
        own = check_statistics(statistics, given)
        key = draw_key(given, None) if shared_key is None else shared_key
        run = Run(
            player, words.array, words.alphabet, counts, max_guesses, played, key, statistics=own
        )
        runs[check_text("a player's name", name)] = run
    with runner.meter(sum(run.games for run in runs.values()), "games") as meter:
        results = {
            name: result_of(words, run, run.tally(runner, meter.advance))
            for name, run in runs.items()
        }
    figures = {name: figures_of(result, cost) for name, result in results.items()}
    return comparison_of(figures, results, cost)


def sweep(
    player: Player,
    answers: Words | Game,
    openers: Openers | None = None,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = 6,
    loss_cost: float | None = None,
    statistics: Statistics | None = None,
    rng: Rng = None,
    checkpoint: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Comparison:
    """Simulate one player with each opener (first guess) in turn, and rank the openers.

    Parameters
    ----------
    player : Player
        Any player except a Tree. If it has an opener of its own, that is replaced.
    openers : word, WordPool, path, list name or iterable, optional
        The openers to try, by default every word that the player may guess. An opener may also be a
        tuple of words to play in order, and its row is then named by those words joined by spaces.
        All openers are checked against the player's mode before any game is played.
    checkpoint : str or path, optional
        As in `simulate`.
    answers, attempts, max_guesses, loss_cost, statistics, rng, workers, executor, progress
        As in `compare`.

    Returns
    -------
    Comparison
        A row for each opener. The full SimulationResult is kept for the best 100.

    Examples
    --------
    >>> ws.sweep(ws.Greedy(ws.Game.wordle()), "answers", ["adieu", "salet", "crane"]).names
    ('salet', 'crane', 'adieu')
    """
    runner = Runner(workers, executor, progress)
    start = start_of(answers, [player])
    words = answers_for(player, answers)
    without_openers = told(player._with_openers(()), answers, words, start)
    tried = _checked_openers(without_openers, openers, start)
    check_openers(start, tried, words)
    first = player._with_openers(tried[0])
    _, run = prepare(first, answers, attempts, max_guesses, rng, statistics=statistics)
    cost = checked_cost(loss_cost, run.max_guesses)
    names = [" ".join(each) for each in tried]
    work = _Sweep(WordPool(words), run, cost)
    with (
        resumed(checkpoint, run, words, rng, Swept(names, cost)) as finished,
        runner.meter(len(tried), "openers", len(finished.figures)) as meter,
    ):
        work.carry_out(tried, finished, runner, meter)
    kept = {
        names[-number]: result_of(words, run.with_openers(tried[-number]), counts, finished.release)
        for _, number, counts in finished.best
    }
    return comparison_of(dict(zip(names, finished.figures, strict=True)), kept, cost)


class _Task(NamedTuple):
    openers: list[tuple[str, ...]]
    bar: float  # the greatest cost whose counts may still be wanted


@dataclass(frozen=True, eq=False)
class _Sweep:
    """What all tasks share, so that a worker receives it once."""

    words: WordPool
    games: Run
    loss_cost: float | None

    def carry_out(
        self, starts: list[tuple[str, ...]], finished: Finished, runner: Runner, meter: Meter
    ) -> None:
        """A task is several openers, unless each one's games are too many for a task."""
        starts = starts[len(finished.figures) :]
        each = self.games.workload
        if each.seconds > _LONG_SECONDS and not self.games.is_exact:
            for run in map(self.games.with_openers, starts):
                counts = run.tally(runner, lambda _: None, finished)
                finished.add_opener(self._figures(run, counts), counts)
                meter.advance(1)
            return
        seconds = runner.task_size(_THREAD_SECONDS, _EXECUTOR_SECONDS)
        size = min(seconds / each.seconds, len(starts) / (4 * runner.workers))
        pieces = list(spans(len(starts), int(size)))
        tasks = (_Task(starts[piece.start : piece.stop], finished.bar) for piece in pieces)
        workload = each._replace(seconds=each.seconds * len(starts), tasks=len(pieces))
        with runner.results(self._play, tasks, workload, ordered=True) as results:
            for _, (rows, samples, value_samples) in results:
                finished.add_samples(samples)
                finished.add_value_samples(value_samples)
                for row in rows:
                    finished.add_opener(*row)
                finished.save()
                meter.advance(len(rows))

    def _play(
        self, task: _Task, stop: StopFlag
    ) -> tuple[list[tuple[Figures, Counts | None]], list[OpenedSample], list[OpenedValueSample]]:
        rows = []
        here = Finished(self.games.key)
        for run in map(self.games.with_openers, task.openers):
            here.counts = None
            counts = run.tally_here(stop, here)
            if stop.is_set():
                break
            found = self._figures(run, counts)
            rows.append((found, counts if found.mean_cost <= task.bar else None))
        return rows, here.samples, here.value_samples

    def _figures(self, run: Run, counts: Counts) -> Figures:
        return figures_of(result_of(self.words, run, counts), self.loss_cost)


def checked_cost(loss_cost: float | None, max_guesses: int | None) -> float | None:
    if loss_cost is None:
        return None if max_guesses is None else max_guesses + 1.0
    if max_guesses is None:
        raise WordleSimError(
            "loss_cost needs max_guesses, because no game is lost without a limit on guesses"
        )
    if not max_guesses <= check_amount("loss_cost", loss_cost) <= 1e100:
        raise WordleSimError(
            f"loss_cost must be at least max_guesses, {max_guesses}, so that a loss never costs "
            f"less than a win, and at most 1e100, not {loss_cost}"
        )
    return float(loss_cost)


def _checked_openers(player: Player, given: Openers | None, start: Start) -> list[tuple[str, ...]]:
    own = player._usual_openers()
    if given is None and start.history and start.mode != "normal":
        own = own[State.at(start, own, own).position.legal]
    listed = own if given is None else listed_openers(given, own)
    starts = list(dict.fromkeys(player._checked_openers(each) for each in listed))
    if not starts or () in starts:
        raise WordleSimError("a sweep needs at least one opener, and no opener may be empty")
    return starts
