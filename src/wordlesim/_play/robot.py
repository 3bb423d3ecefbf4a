"""The robot: it picks any word that fits what it knows, until it has the answer."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from wordlesim._base.errors import WordleSimError
from wordlesim._play import subclasses
from wordlesim._play.player import Player, Start
from wordlesim._play.puzzle import APPLY_FILTER, Puzzle, Solved, Turn
from wordlesim._play.robot_engine import IndexedPool, RobotEngine
from wordlesim._play.subclasses import GUESS, PICK
from wordlesim._words.pool import WordPool, Words, as_pool, extended


class Robot(Player):
    """A player that picks any word that fits what it knows, by weight if its pool has weights.

    Parameters
    ----------
    pool : WordPool, path, list name or iterable of str
        The words that it knows.
    opener : str or iterable of str, optional
        Guesses to play first, in order, whatever they score. They need not be in the pool.

    Examples
    --------
    >>> won, turns = ws.Robot("answers", opener="crane").solve(ws.Puzzle("abbey"))
    >>> turns[0], turns[-1]
    (('crane', False, BBYBY), ('abbey', True, GGGGG))
    """

    _noun = "robot"

    def __init__(self, pool: Words, *, opener: str | Iterable[str] | None = None) -> None:
        self.pool = as_pool(pool)
        if not self.pool.size():
            raise WordleSimError("a robot needs a pool with at least one word")
        if opener is not None:
            self._openers = self._checked_openers(opener)

    @subclasses.WordsUnlessSet
    def words(self) -> WordPool:
        """Every word that the robot may guess: its pool, and then any openers not in the pool."""
        return extended(self.pool, self._openers)

    if TYPE_CHECKING:  # WordleSim's programs read `solution` from what a robot returns

        def solve(self, puzzle: Puzzle) -> Solved: ...

    def _play(self, puzzle: Puzzle) -> list[Turn]:
        try:  # is_stock, spelled out: a whole compiled game costs as much as a few calls
            pool = self.pool
            stock = (
                puzzle.guess.__func__ is GUESS  # type: ignore[attr-defined]
                and pool.pick.__func__ is PICK  # type: ignore[attr-defined]
                and pool.apply_filter.__func__ is APPLY_FILTER  # type: ignore[attr-defined]
            )
        except AttributeError:
            stock = False
        if stock:
            indexed, compiled = self._compiled_for
            if indexed is not pool:
                compiled = self._compiled()
            answer = compiled.pool.slots.get(puzzle.solution)
            if answer is not None:
                key = pool._randomness.key()
                return compiled.loop.solve(answer, key, compiled.words, compiled.scores)
        return super()._play(puzzle)

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        return subclasses.robot_guesses(self.pool, self._openers, turns)

    def _fast_engine(self) -> RobotEngine | None:
        if self._known() is None:
            raise TypeError(
                f"{type(self).__name__} must set self.pool to a WordPool, or define solve"
            )
        return self._compiled() if subclasses.is_stock_pool(self.pool) else None

    def _settings(self) -> dict[str, object]:
        pool = self._known()
        if pool is None or subclasses.is_stock_pool(pool):
            return super()._settings()
        return super()._settings() | {"pool": subclasses.name_of(pool)}

    def _told(self, start: Start) -> Player:
        """Its own guesses fit every row, so they are legal in every mode."""
        fitting = start.fitting(self.pool)
        if not fitting.size():
            raise WordleSimError(f"none of the robot's words is possible {start}")
        return self if fitting.size() == self.pool.size() else self._changed(pool=fitting)

    def _known(self) -> WordPool | None:
        pool = getattr(self, "pool", None)
        return pool if isinstance(pool, WordPool) else None

    @cached_property
    def _compiled_for(self) -> tuple[WordPool, RobotEngine]:
        return self.pool, RobotEngine(IndexedPool.of(self.pool), self._openers)

    def _compiled(self) -> RobotEngine:
        if self._compiled_for[0] is not self.pool:
            del self._compiled_for
        return self._compiled_for[1]
