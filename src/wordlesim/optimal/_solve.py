"""The public calls of the exact search, and their results."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from wordlesim._base.errors import WordleSimError, check_amount, check_int, warn
from wordlesim._base.files import FilePath
from wordlesim._base.tasks import Executor, Progress, Runner, Stopped
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.state import RowPath, state_of
from wordlesim._solver.tree import Tree, tree_html, tree_of
from wordlesim._words.pool import Words
from wordlesim.optimal._driver import Driver
from wordlesim.optimal._prices import Prices
from wordlesim.optimal._problem import NO_LIMIT, Best, Problem, order_moves
from wordlesim.optimal._results import Checkpoint, Results, Unsaved, known_total, locked
from wordlesim.optimal._search import UNSOLVABLE

_QUICK_BREADTHS = (1, 6)  # tried first under a time limit, so that there is a strategy to return


class Unsolvable(WordleSimError):
    """It is proven that no strategy always wins within the limit on guesses."""

    __module__ = "wordlesim.optimal"


@dataclass(frozen=True)
class Solution:
    """The best strategy found. With fixed openers, it is the best of those that start so.

    All but `proven` and `lower_bound` is None if a search that was cut short found nothing.

    Attributes
    ----------
    total : int
        The tree's guesses, with every answer counted equally and played to its end.
    mean : float
        The same for one answer.
    tree : Tree
        The strategy.
    proven : bool
        Whether it is proven that none is better.
    lower_bound : float
        What no strategy can go below, in guesses or in answers lost: their sum, or if weighted
        their mean.
    value : float
        What was sought: the mean, or the share won, by weight if weighted.
    wins : int
        The answers that the tree wins within the limit.
    """

    total: int | None
    mean: float | None
    tree: Tree | None
    proven: bool
    lower_bound: float
    value: float | None = None
    wins: int | None = None

    def _repr_html_(self) -> str | None:
        if self.tree is None:
            return None
        verdict = "proven the best" if self.proven else "not proven the best"
        return tree_html(self.tree, {"value": f"{self.value:.4f}, {verdict}"})


def solve(
    game: Game,
    *,
    objective: str = "total",
    weighted: bool = False,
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
    """Find and prove the best strategy from a position on.

    Parameters
    ----------
    game : Game
        The position.
    objective : {"total", "wins"}
        The fewest guesses in total, or the most wins within `max_guesses`.
    weighted : bool, default False
        Count the answers by their weights.
    loss_cost : float, optional
        Allow losing, and count a lost game as so many guesses, those already played included.
    opener : str or iterable of str, optional
        Guesses to play first, in order, whatever they score.
    max_guesses : int or None, default 6
        The limit on guesses, which counts the rows already played.
    breadth : int, optional
        Try only so many of the most promising guesses in each position.
    time_limit : float, optional
        Return the best strategy so far after so many seconds.
    checkpoint : str or path, optional
        A file that keeps finished work, and is resumed from if it exists.
    cache_mib : float, default 1024
        The most memory that the cache may take.
    workers : int, optional
        Threads; by default one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Runs the work in place of `workers`, and is never shut down. A Dask client does too.
    progress : bool or callable, default False
        True for a bar, or a function of (done, total).

    Returns
    -------
    Solution
        The strategy, and whether it is proven the best.

    Raises
    ------
    Unsolvable
        If it is proven that no strategy always wins within the limit.
    WordleSimError
        If the game is over, an opener could be illegal, or the checkpoint is of another problem.

    Examples
    --------
    >>> solution = ws.optimal.solve(ws.Game.wordle(), opener="salet")
    >>> solution.total, solution.proven
    (7920, True)
    """
    seconds = math.inf if time_limit is None else check_amount("time_limit", time_limit)
    deadline = time.time() + seconds
    fixed = [] if opener is None else state_of(game).opener_rows(opener)
    width = 0 if breadth is None else check_int("breadth", breadth)
    runner, goal = Runner(workers, executor, progress), (objective, weighted, loss_cost)
    setup = _Setup(game, max_guesses, goal, fixed, cache_mib, runner, seconds)
    width, rows, prices = width * (width < len(setup.order)), fixed[:1] or setup.order, setup.prices
    with setup.results(checkpoint, width) as results:
        driver, quick = setup.driver(width, results, deadline), Results()
        if time_limit is not None and not results.paths:
            if fixed and not width:
                opening = driver.fixed(fixed[0])
                for paths in setup.greedy_trees(rows, deadline, lambda: opening.has_tree):
                    opening.offer(paths)
            else:
                quick = setup.warm_start(rows, width, deadline)
                driver.ceiling = Best(quick.best.total, len(game.guesses))
        driver.find_best(rows[: width or None])

    # What a narrow search finds bounds only itself.
    bound = int(setup.lower_bounds[rows].min()) if width else driver.at_least(rows).min().item()
    if known_total(bound) is None:
        start = " that opens with " * bool(fixed) + ", ".join(repr(game.guesses[i]) for i in fixed)
        raise Unsolvable(f"no strategy{start} always wins within {max_guesses} guesses")
    found = min(results, quick, key=lambda results: results.best.total)
    if not found.paths:
        return Solution(None, None, None, False, prices.shown(bound))
    tree, total = tree_of(state_of(game), found.paths), found.best.total
    value = prices.score(total) / (1 if weighted else len(tree))
    wins = sum(len(path) <= prices.left for path in found.paths)
    return Solution(tree.total, tree.mean, tree, total == bound, prices.shown(bound), value, wins)


def openers(
    game: Game,
    words: Words | None = None,
    *,
    objective: str = "total",
    weighted: bool = False,
    loss_cost: float | None = None,
    max_guesses: int | None = 6,
    checkpoint: FilePath | None = None,
    cache_mib: float = 1024,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, Any]:
    """The exact value of each opener, with best play after it.

    Parameters
    ----------
    game : Game
        The position.
    words : WordPool, path, list name or iterable of str, optional
        The openers. By default, every legal guess.
    objective : {"total", "wins"}
        As in `solve`.
    weighted : bool, default False
        As in `solve`.
    loss_cost : float, optional
        As in `solve`.
    max_guesses : int or None, default 6
        As in `solve`.
    checkpoint : str or path, optional
        As in `solve`, with which it can be shared.
    cache_mib : float, default 1024
        The most memory that the cache may take.
    workers : int, optional
        Threads; by default one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Runs the work in place of `workers`, and is never shut down. A Dask client does too.
    progress : bool or callable, default False
        True for a bar, or a function of (done, total).

    Returns
    -------
    dict
        By opener, best first, the least total or the most wins; if `weighted`, the mean or the
        share won. It is None where an opener cannot always win.

    Raises
    ------
    WordleSimError
        If the game is over, an opener is illegal, or the checkpoint is of another problem.

    Examples
    --------
    >>> ws.optimal.openers(ws.Game("answers", mode="strict"), ["slate"], max_guesses=None)
    {'slate': 8145}
    """
    wanted = None if words is None else state_of(game).legal_rows(words)
    runner, goal = Runner(workers, executor, progress), (objective, weighted, loss_cost)
    setup = _Setup(game, max_guesses, goal, [], cache_mib, runner)
    rows = setup.order if wanted is None else list(dict.fromkeys(wanted))
    with setup.results(checkpoint, 0) as results:
        setup.driver(0, results, math.inf).find_totals(rows)
    return {
        game.guesses[row]: None if known_total(total) is None else setup.prices.score(total)
        for total, row in sorted((results.totals[row], row) for row in rows)
    }


class _Setup:
    """The checked arguments that both functions share, and the order of the openers."""

    def __init__(
        self,
        game: Game,
        max_guesses: int | None,
        goal: tuple[str, bool, float | None],
        fixed: list[int],
        cache_mib: float,
        runner: Runner,
        seconds: float = math.inf,
    ) -> None:
        self._position = state_of(game).unfinished()
        self._game, self._runner, self._fixed, left = game, runner, fixed, NO_LIMIT
        if max_guesses is not None:
            max_guesses = check_int("max_guesses", max_guesses)
            left = min(NO_LIMIT, max(0, max_guesses - len(game.history)))
        if len(fixed) > max(1, left):
            raise WordleSimError(f"{len(fixed)} openers are more than the {left} guesses left")
        self._max_guesses = max_guesses
        self.prices = Prices.of(self._position, left, max_guesses, *goal)
        threads = 1 if runner.executor else runner.workers
        self._cache_bytes = int(min(check_amount("cache_mib", cache_mib), 2**40) * 2**20 / threads)
        self._order, self.lower_bounds = order_moves(self._position, runner, seconds)
        self.order: list[int] = self._order.tolist()
        if not (left and self.prices.is_plain):
            self.lower_bounds[:] = 0 if left else UNSOLVABLE

    @contextmanager
    def results(self, checkpoint: FilePath | None, breadth: int) -> Iterator[Results]:
        if checkpoint is None:
            yield Results()
            return
        limits: dict[str, object] = {
            "max_guesses": self._max_guesses,
            "breadth": breadth or None,
            "opener": " ".join(self._game.guesses[row] for row in self._fixed) or None,
        }
        with locked(checkpoint):
            results = Checkpoint(checkpoint, self._game, limits, self.prices)
            try:
                yield results
            finally:
                if error := results.failure:
                    warn(f"the checkpoint {error.filename} is not saved: {error.strerror}", Unsaved)

    def driver(
        self, breadth: int, results: Results, deadline: float, quiet: bool = False
    ) -> Driver:
        problem = Problem.of(self._position, self._order, self.prices, breadth, self._cache_bytes)
        problem.then = tuple(self._fixed[1:])
        runner = Runner(self._runner.workers) if quiet else self._runner
        return Driver(problem, self.lower_bounds, results, runner, deadline)

    def greedy_trees(
        self, rows: list[int], deadline: float, is_enough: Callable[[], object]
    ) -> Iterator[list[RowPath]]:
        """By guessing only candidates, and if that is not enough, any word."""

        def keep_time(done: int, total: int) -> None:
            if done < total and time.time() > deadline:
                raise Stopped

        whole, runner = self._position, Runner(self._runner.workers, progress=keep_time)
        for position in replace(whole, legal=whole.candidates), whole:
            if not is_enough() and time.time() < deadline:
                with suppress(Stopped):
                    yield GreedyPlay(position, "entropy").paths(self._fixed or rows[:1], runner)

    def warm_start(self, rows: list[int], breadth: int, deadline: float) -> Results:
        """The best that greedy and narrow searches find, so that there is a tree to return."""
        quick = Results()
        for paths in self.greedy_trees(rows, deadline, lambda: quick.paths):
            quick.offer(self.prices.total_of(paths), paths)
        for narrow in _QUICK_BREADTHS:
            if narrow < (breadth or math.inf) and time.time() < deadline:
                driver = self.driver(narrow, Results(), deadline, quiet=True)
                driver.find_best(rows[:narrow])
                quick.offer(driver.results.best.total, driver.results.paths)
        return quick
