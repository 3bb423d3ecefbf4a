"""The public calls of the exact search, and their results."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from wordlesim._base.errors import (
    WordleSimError,
    check_amount,
    check_int,
    check_max_guesses,
    seconds_of,
)
from wordlesim._base.files import FilePath
from wordlesim._base.tasks import Executor, Progress, Runner, Stopped
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.state import RowPath, state_of
from wordlesim._solver.tree import Tree, tree_html
from wordlesim._words.openers import Openers, listed_openers
from wordlesim.optimal._fixed import FixedOpenerPlan
from wordlesim.optimal._openers import BestOpenerPlan, TablePlan
from wordlesim.optimal._prices import Objective, Prices, guesses_left
from wordlesim.optimal._results import (
    NO_BEST,
    Best,
    Results,
    is_checkpoint_of,
    known_total,
    results_in,
)
from wordlesim.optimal._root import Root, order_moves
from wordlesim.optimal._schedule import carry_out
from wordlesim.optimal._steps import Problem
from wordlesim.optimal._trees import whole_tree
from wordlesim.optimal._unsolvable import Unsolvable, unwinnable_part

_QUICK_BREADTHS = (1, 6)  # tried first under a time limit, so that there is a strategy to return
_ORDERING_SCORES = 1 << 29  # the work of ordering the openers
_ORDERING_SECONDS = 5  # the least time limit that affords it


@dataclass(frozen=True)
class Solution:
    """The best strategy that `solve` found, among those that start with its `opener`, if any.

    If a search that was cut short found no strategy, `tree` and the figures about it are None.

    Attributes
    ----------
    total : int
        The tree's number of guesses, summed over all answers. Every answer counts equally, and a
        lost game is played to its end.
    mean : float
        `total` divided by the number of answers.
    tree : Tree
        The strategy.
    proven : bool
        Whether it is proven that none is better.
    lower_bound : float
        The best possible result is at least this. It counts what the objective counts: the total
        of guesses, or with ``objective="wins"`` the answers won. With a `loss_cost`, the total
        includes the cost of the lost games. If the answers are weighted, the bound is the mean
        guesses or the share won.
    value : float
        What the search optimized: the mean guesses, or the share of answers won. Weighted answers
        count by their weights.
    wins : int
        The number of answers that the tree wins within the limit.
    upper_bound : float
        The best possible result is at most this, in the unit of `lower_bound`. The two are equal
        once the strategy is proven the best. For guesses, it is None if no strategy was found.
    """

    total: int | None
    mean: float | None
    tree: Tree | None
    proven: bool
    lower_bound: float
    value: float | None
    wins: int | None
    upper_bound: float | None

    def _repr_html_(self) -> str | None:
        if self.tree is None:
            return None
        verdict = "proven the best" if self.proven else "not proven the best"
        return tree_html(self.tree, {"value": f"{self.value:.4f}, {verdict}"})


def solve(
    game: Game,
    *,
    objective: Objective = "total",
    weighted: bool | None = None,
    loss_cost: float | None = None,
    opener: str | Iterable[str] | None = None,
    max_guesses: int | None = 6,
    breadth: int | None = None,
    time_limit: float | None = None,
    checkpoint: FilePath | None = None,
    cache_mib: float = 1024,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Solution:
    """Find the best strategy for a game, and prove that none is better.

    Parameters
    ----------
    game : Game
        The word lists, the mode and the position to start from.
    objective : {"total", "wins"}, default "total"
        What to optimize. "total" minimizes the number of guesses, summed over all answers. "wins"
        maximizes the number of answers that are won within `max_guesses`.
    weighted : bool, optional
        If the answers have weights, each counts by its weight. Pass False to count them equally.
    loss_cost : float, optional
        Allow games to be lost, and count each lost game as this many guesses, including any that
        were already played. It must be at least `max_guesses`.
    opener : str or iterable of str, optional
        A guess to play first, or several to play in order whatever scores they get. By default,
        the search finds the best first guess too.
    max_guesses : int or None, default 6
        The most guesses that a game may take, including any that were already played. None means
        that there is no limit.
    breadth : int, optional
        Try only this many of the most promising guesses in each position. That is faster, but
        may miss the best strategy.
    time_limit : float, optional
        Stop after about this many seconds, and return the best strategy found so far.
    checkpoint : str or path, optional
        A file in which to save finished work. If the file exists, the search resumes from it.
    cache_mib : float, default 1024
        The most memory that the cache of solved positions may take, in MiB.
    workers, executor, progress
        As in `wordlesim.simulate`.

    Returns
    -------
    Solution
        The strategy as a tree, its figures, and whether it is proven to be the best.

    Raises
    ------
    Unsolvable
        If it is proven that no strategy always wins within the limit.

    Examples
    --------
    >>> solution = ws.optimal.solve(ws.Game.wordle(), opener="salet")
    >>> solution.total, solution.proven
    (7920, True)
    """
    deadline = time.time() + seconds_of(time_limit)
    fixed = [] if opener is None else state_of(game).opener_rows(opener)
    width = 0 if breadth is None else check_int("breadth", breadth)
    runner, goal = Runner(workers, executor, progress), (objective, weighted, loss_cost)
    proof = _Proof(game, max_guesses, goal, fixed, cache_mib, runner, deadline)
    if width >= len(proof.order):
        width = 0
    with proof.results(checkpoint, width) as results:
        found, bound = proof.find_best(width, results)
    if known_total(bound) is None:
        part = unwinnable_part(proof.problem(0), fixed[0]) if fixed else []
        raise Unsolvable._proven(game, max_guesses, fixed, part)
    prices = proof.prices
    total = found.best.total
    reached = prices.score(total) if found.paths else None
    if objective == "wins":
        lower_bound = reached or 0
        upper_bound = prices.score(bound)
    else:
        lower_bound = prices.score(bound)
        upper_bound = reached
    if reached is None:
        return Solution(None, None, None, False, lower_bound, None, None, upper_bound)
    tree = whole_tree(state_of(game), prices, found.paths, fixed)
    value = reached / (1 if prices.weighted else len(tree))
    wins = sum(len(path) <= prices.left for path in tree)
    proven = total == bound
    return Solution(tree.total, tree.mean, tree, proven, lower_bound, value, wins, upper_bound)


def openers(
    game: Game,
    words: Openers | None = None,
    *,
    objective: Objective = "total",
    weighted: bool | None = None,
    loss_cost: float | None = None,
    max_guesses: int | None = 6,
    checkpoint: FilePath | None = None,
    cache_mib: float = 1024,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, Any]:
    """Find the exact result of each opener, or first guess, with the best play after it.

    Parameters
    ----------
    game : Game
        The word lists, the mode and the position to start from.
    words : word, WordPool, path, list name or iterable of str or of tuples, optional
        The openers. By default, every legal guess. A tuple is several words to play in order,
        and its key in the result is those words joined by spaces. Tuples cannot be used with
        `checkpoint`.
    objective, weighted, loss_cost, max_guesses, checkpoint, cache_mib, workers, executor, progress
        As in `solve`. The two functions can share a checkpoint.

    Returns
    -------
    dict
        For each opener, best first, the least total of guesses or the most wins. If the answers
        are weighted, it is the mean guesses or the share won. The value is None for an opener
        that cannot always win.

    Examples
    --------
    >>> ws.optimal.openers(ws.Game("answers", mode="strict"), ["slate"], max_guesses=None)
    {'slate': 8145}
    """
    singles, sequences = (None, []) if words is None else _opener_rows(game, words)
    if sequences and checkpoint is not None:
        raise WordleSimError(
            "a checkpoint can keep only single openers, but words has a tuple; "
            "give each tuple to solve(opener=...) with a checkpoint of its own"
        )
    runner, goal = Runner(workers, executor, progress), (objective, weighted, loss_cost)
    proof = _Proof(game, max_guesses, goal, [], cache_mib, runner, math.inf)
    rows = proof.order if singles is None else singles
    with proof.results(checkpoint, 0) as results:
        carry_out(TablePlan(rows, results), proof.problem(0), results, runner)
    table = [_TableRow.of(proof.prices, results.totals[row], (row,)) for row in rows]
    for sequence in sequences:
        proof = _Proof(game, max_guesses, goal, list(sequence), cache_mib, runner, math.inf)
        _, total = proof.find_best(0, Results())
        table.append(_TableRow.of(proof.prices, total, sequence))
    return {" ".join(game.guesses[row] for row in each.rows): each.value for each in sorted(table)}


class _TableRow(NamedTuple):
    """One opener's result. The best sorts first."""

    cost: float
    total: int
    rows: RowPath
    value: float | None

    @classmethod
    def of(cls, prices: Prices, total: int, rows: RowPath) -> _TableRow:
        if known_total(total) is None:
            return cls(math.inf, total, rows, None)
        return cls(prices.shown(total), total, rows, prices.score(total))


def _opener_rows(game: Game, words: Openers) -> tuple[list[int], list[RowPath]]:
    """As rows of the guess list, the distinct single openers and those of several words."""
    state = state_of(game)
    entries = list(listed_openers(words, state.guesses))
    singles = state.legal_rows([entry for entry in entries if isinstance(entry, str)])
    others = [tuple(state.opener_rows(entry)) for entry in entries if not isinstance(entry, str)]
    if () in others:
        raise WordleSimError("a tuple of guesses is empty")
    singles += [rows[0] for rows in others if len(rows) == 1]
    sequences = [rows for rows in others if len(rows) > 1]
    return list(dict.fromkeys(singles)), list(dict.fromkeys(sequences))


class _Proof:
    """The checked arguments that both functions share, and the order of the openers."""

    def __init__(
        self,
        game: Game,
        max_guesses: int | None,
        goal: tuple[str, bool | None, float | None],
        fixed: list[int],
        cache_mib: float,
        runner: Runner,
        deadline: float,
    ) -> None:
        position = state_of(game).unfinished()
        self._game, self._runner, self._fixed, self._deadline = game, runner, fixed, deadline
        self._max_guesses = check_max_guesses(max_guesses, len(game.history))
        left = guesses_left(self._max_guesses, len(game.history))
        if len(fixed) > left:
            raise WordleSimError(f"{len(fixed)} openers are more than the {left} guesses left")
        self.prices = Prices.of(position, left, self._max_guesses, *goal, len(fixed))
        self._position = self.prices.possible(position)
        threads = 1 if runner.executor else runner.workers
        self._cache_bytes = int(min(check_amount("cache_mib", cache_mib), 2**40) * 2**20 / threads)
        scores = int(_ORDERING_SCORES * min(1, (deadline - time.time()) / _ORDERING_SECONDS))
        order, self._bounds = order_moves(self._position, scores, Runner(runner.workers))
        self._root = Root.of(self._position, self.prices, order)
        self.order: list[int] = order.tolist()
        if not self.prices.is_plain:
            self._bounds[:] = 0

    def results(self, checkpoint: FilePath | None, breadth: int) -> AbstractContextManager[Results]:
        limits = {
            "max_guesses": self._max_guesses,
            "breadth": breadth or None,
            "opener": " ".join(self._game.guesses[row] for row in self._fixed) or None,
        }
        if checkpoint is not None and self.prices.weighted:
            earlier = self.prices.as_in_release_0_3(self._position)
            if is_checkpoint_of(checkpoint, self._game, limits, earlier):
                self.prices = earlier
                self._root = Root.of(self._position, earlier, np.array(self.order, np.uint32))
        return results_in(checkpoint, self._game, limits, self.prices)

    def problem(self, breadth: int) -> Problem:
        later = tuple(self._fixed[1:])
        return Problem(self._root, later, breadth, self._cache_bytes, self._deadline)

    def find_best(self, breadth: int, results: Results) -> tuple[Results, int]:
        """The results that have the best tree, and a lower bound."""
        quick, rows = Results(), self._fixed[:1] or self.order
        if self._deadline < math.inf and not results.paths:
            quick = self._warm_start(breadth)
        self._search(breadth, results, self._runner, quick)
        # What a narrow search finds bounds only itself.
        bounds = self._bounds if breadth else results.at_least(self._bounds)
        return min(results, quick, key=lambda found: found.best.total), int(bounds[rows].min())

    def _search(self, breadth: int, results: Results, runner: Runner, quick: Results) -> None:
        """Leave the best opener and its tree in the results. `quick` may have a tree to beat."""
        problem, rows = self.problem(breadth), self._fixed[:1] or self.order[: breadth or None]
        if len(rows) > 1:
            ceiling = Best(quick.best.total, len(self._bounds)) if quick.paths else NO_BEST
            carry_out(
                BestOpenerPlan(rows, results, self._bounds, ceiling), problem, results, runner
            )
        elif results.at_least(self._bounds)[rows[0]] < results.best.limit_for(rows[0]):
            plan = FixedOpenerPlan(problem, rows[0], results)
            if self._deadline < math.inf and not (breadth or results.paths):
                for paths in self._greedy_trees(lambda: plan.has_tree):
                    plan.offer(paths)
            carry_out(plan, problem, results, runner)

    def _warm_start(self, breadth: int) -> Results:
        """The best that greedy and narrow searches find, so that there is a tree to return. A
        fixed opener has its own, part by part."""
        quick = Results()
        if self._fixed and not breadth:
            return quick
        for paths in self._greedy_trees(lambda: quick.paths):
            quick.offer(self.prices.total_of(paths), paths)
        for narrow in _QUICK_BREADTHS:
            if narrow < (breadth or math.inf) and time.time() < self._deadline:
                self._search(narrow, found := Results(), Runner(self._runner.workers), Results())
                quick.offer(found.best.total, found.paths)
        return quick

    def _greedy_trees(self, is_enough: Callable[[], object]) -> Iterator[list[RowPath]]:
        """By guessing only candidates, and if that is not enough, any word."""

        def keep_time(done: int, total: int) -> None:
            if done < total and time.time() > self._deadline:
                raise Stopped

        whole, runner = self._position, Runner(self._runner.workers, progress=keep_time)
        openers = self._fixed or self.order[:1]
        for position in replace(whole, legal=whole.candidates), whole:
            if not is_enough() and time.time() < self._deadline:
                with suppress(Stopped):
                    yield GreedyPlay(position, "entropy").paths(openers, runner)
