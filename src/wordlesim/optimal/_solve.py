"""The public calls of the exact search, and their results."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordlesim._base.errors import WordleSimError, check_amount, check_int, warn
from wordlesim._base.files import FilePath
from wordlesim._base.tasks import Progress, Runner
from wordlesim._rules.scores import winning_code
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._solver.tree import Tree, tree_of
from wordlesim._words.pool import Words
from wordlesim.optimal._driver import Driver
from wordlesim.optimal._ledger import Checkpoint, Ledger, known_total
from wordlesim.optimal._problem import NO_LIMIT, Best, Problem, promise_of
from wordlesim.optimal._search import UNSOLVABLE

if TYPE_CHECKING:
    from concurrent.futures import Executor


_QUICK_BREADTHS = (1, 6)  # tried first under a time limit, so that there is a strategy to return


class Unsolvable(WordleSimError):
    """It is proven that no strategy always wins within the limit on guesses."""

    __module__ = "wordlesim.optimal"


@dataclass(frozen=True)
class Solution:
    """The best strategy found, and a total that none can go below.

    With a fixed opener, both speak of the strategies that start with it. `total`, `mean` and
    `tree` are None if a cut search found nothing.
    """

    total: int | None
    mean: float | None
    tree: Tree | None
    proven: bool
    lower_bound: int


def solve(
    game: Game,
    *,
    opener: str | None = None,
    max_guesses: int | None = 6,
    breadth: int | None = None,
    time_limit: float | None = None,
    checkpoint: FilePath | None = None,
    cache_mib: float = 1024,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Solution:
    """The strategy with the least total from here on, with every answer counted equally.

    `max_guesses` counts the guesses already played. `breadth` looks only at that many of the
    most promising guesses in each position, and `time_limit` is in seconds.
    """
    seconds = math.inf if time_limit is None else check_amount("time_limit", time_limit)
    deadline = time.time() + seconds
    fixed = None if opener is None else state_of(game).legal_rows([opener])[0]
    width = 0 if breadth is None else check_int("breadth", breadth)
    setup = _Setup(game, max_guesses, cache_mib, Runner(workers, executor, progress), seconds)
    if width >= len(setup.order):
        width = 0
    rows = setup.order if fixed is None else [fixed]
    driver = setup.driver(width, setup.ledger(checkpoint, width, fixed), deadline)
    quick = Ledger()
    for narrow in _QUICK_BREADTHS if time_limit is not None and not driver.ledger.paths else ():
        if narrow < (width or math.inf):
            scout = setup.driver(narrow, Ledger(), deadline, quiet=True)
            scout.find_best(rows[:narrow])
            quick = min(scout.ledger, quick, key=lambda ledger: ledger.best)
            driver.ceiling = Best(quick.best.total, len(game.guesses))
    driver.find_best(rows[: width or None])

    # What a narrow search finds bounds only itself.
    lower_bound = int(setup.floors[rows].min()) if width else min(map(driver.at_least, rows))
    if known_total(lower_bound) is None:
        start = "" if fixed is None else f" that opens with {game.guesses[fixed]!r}"
        raise Unsolvable(f"no strategy{start} always wins within {max_guesses} guesses")
    found = min(driver.ledger, quick, key=lambda ledger: ledger.best.total)
    if not found.paths:
        return Solution(None, None, None, False, lower_bound)
    tree = tree_of(state_of(game), found.paths)
    return Solution(tree.total, tree.mean, tree, tree.total == lower_bound, lower_bound)


def openers(
    game: Game,
    words: Words | None = None,
    *,
    max_guesses: int | None = 6,
    checkpoint: FilePath | None = None,
    cache_mib: float = 1024,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, int | None]:
    """The exact least total of each legal opener, or of each of `words`, best first.

    The total is None where an opener cannot always win.
    """
    wanted = None if words is None else state_of(game).legal_rows(words)
    setup = _Setup(game, max_guesses, cache_mib, Runner(workers, executor, progress))
    rows = setup.order if wanted is None else list(dict.fromkeys(wanted))
    driver = setup.driver(0, setup.ledger(checkpoint, 0, None), math.inf)
    driver.find_totals(rows)
    ranked = sorted((driver.ledger.totals[row], row) for row in rows)
    return {game.guesses[row]: known_total(total) for total, row in ranked}


class _Setup:
    """The checked arguments that both functions share, and the order of the openers."""

    def __init__(
        self,
        game: Game,
        max_guesses: int | None,
        cache_mib: float,
        runner: Runner,
        seconds: float = math.inf,
    ) -> None:
        self._position = state_of(game).playable()
        if game.history and game.history[-1][1].code == winning_code(len(game.history[-1][0])):
            raise WordleSimError("the game is already won")
        self._game, self._runner, self._left = game, runner, NO_LIMIT
        if max_guesses is not None:
            max_guesses = check_int("max_guesses", max_guesses)
            self._left = min(NO_LIMIT, max(0, max_guesses - len(game.history)))
        self._max_guesses = max_guesses
        threads = 1 if runner.executor else runner.workers
        self._cache_bytes = int(min(check_amount("cache_mib", cache_mib), 2**40) * 2**20 / threads)
        if game.answers.weights is not None:
            warn("the answers have weights, but count equally here")
        self._order, self.floors = promise_of(self._position, runner, seconds)
        self.order: list[int] = self._order.tolist()
        if not self._left:
            self.floors[:] = UNSOLVABLE

    def ledger(self, checkpoint: FilePath | None, breadth: int, opener: int | None) -> Ledger:
        if checkpoint is None:
            return Ledger()
        limits: dict[str, object] = {
            "max_guesses": self._max_guesses,
            "breadth": breadth or None,
            "opener": None if opener is None else self._game.guesses[opener],
        }
        return Checkpoint(checkpoint, self._game, limits)

    def driver(self, breadth: int, ledger: Ledger, deadline: float, quiet: bool = False) -> Driver:
        problem = Problem.of(self._position, self._order, self._left, breadth, self._cache_bytes)
        runner = Runner(self._runner.workers) if quiet else self._runner
        return Driver(problem, self.floors, ledger, runner, deadline)
