"""The robot: it picks any word that fits what it knows, until it has the answer."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from wordlesim._base.errors import WordleSimError, brief, wrong_type
from wordlesim._rules.scores import WordScore, check_score
from wordlesim._simulation.players.compiled import CompiledRobot
from wordlesim._simulation.puzzle import APPLY_FILTER, KnowledgeBase, Puzzle, is_stock
from wordlesim._words.encoding import check_word, normalize_all
from wordlesim._words.pool import WordPool, Words, as_pool, randomness_of

Turn: TypeAlias = tuple[str, bool, WordScore]

_PICK, _GUESS = WordPool.pick, Puzzle.guess
_MAX_IDLE_GUESSES = 1000


class Solved(tuple[bool, list[Turn]]):
    """The pair that `Robot.solve` returns: True, and a (guess, won, score) for each turn."""

    __slots__ = ()

    @property
    def solution(self) -> str:
        return self[1][-1][0]


class Robot:
    """A player with no strategy and no memory between puzzles.

    `opener` is a word, or several, to play first whatever they score. They need not be in the pool.
    """

    _openers: tuple[str, ...] = ()
    _compiled_for: tuple[WordPool, CompiledRobot] | None = None

    def __init__(self, pool: Words, *, opener: str | Iterable[str] | None = None) -> None:
        self.pool = as_pool(pool)
        if not len(self.pool):
            raise WordleSimError("a robot needs a pool with at least one word")
        if opener is not None:
            words = normalize_all([opener] if isinstance(opener, str) else opener)
            self._openers = tuple(check_word(word, self.pool.word_length()) for word in words)

    def solve(self, puzzle: Puzzle) -> Solved:
        """Pick, learn, filter and pick again, with no limit on guesses."""
        pool = self.pool
        try:  # is_stock, spelled out: a whole compiled game costs as much as a few calls
            stock = (
                puzzle.guess.__func__ is _GUESS  # type: ignore[attr-defined]
                and pool.pick.__func__ is _PICK  # type: ignore[attr-defined]
                and pool.apply_filter.__func__ is APPLY_FILTER  # type: ignore[attr-defined]
            )
        except AttributeError:
            stock = False
        if not stock:
            return Solved((True, list(self._play_in_python(puzzle))))
        compiled = self._compiled()
        answer = compiled.pool.slots.get(puzzle.solution)
        if answer is None:
            raise not_in_pool(puzzle.solution)
        key = randomness_of(pool).key()
        return Solved((True, compiled.player.solve(answer, key, compiled.words, compiled.scores)))

    def _compiled(self) -> CompiledRobot:
        known = self._compiled_for
        if known is None or known[0] is not self.pool:
            known = self._compiled_for = self.pool, CompiledRobot(self.pool, self._openers)
        return known[1]

    def _play_in_python(self, puzzle: Puzzle) -> Iterator[Turn]:
        """Play through methods that may be overridden."""
        if not hasattr(puzzle, "guess"):
            raise wrong_type("puzzle", "a Puzzle", puzzle)
        if is_stock(puzzle.guess, _GUESS) and puzzle.solution not in self.pool:
            raise not_in_pool(puzzle.solution)
        candidates, length = self.pool, self.pool.word_length()
        openers, idle = iter(self._openers), 0
        while idle < _MAX_IDLE_GUESSES:
            guess = next(openers, None) or candidates.pick()
            won, colors = puzzle.guess(guess)
            before = len(candidates)
            yield guess, bool(won), check_score(colors, length)
            if won:
                return
            knowledge = KnowledgeBase(length)  # the candidates already fit the earlier scores
            knowledge.add(guess, colors)
            candidates = knowledge.filter(candidates)
            if not len(candidates):
                raise WordleSimError(
                    f"no word is left after {guess!r} scored {colors}: "
                    "the answer is not in the robot's pool, or the scores contradict each other"
                )
            idle = idle + 1 if len(candidates) >= before else 0
        raise WordleSimError(f"the pool's last {idle:,} picks neither won nor ruled out a word")

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_compiled_for": None}


_SOLVE = Robot.solve


def compiled_for(robot: Robot) -> CompiledRobot:
    return robot._compiled()  # noqa: SLF001


def has_stock_methods(pool: WordPool) -> bool:
    return is_stock(pool.pick, _PICK) and is_stock(pool.apply_filter, APPLY_FILTER)


def has_stock_solve(robot: Robot) -> bool:
    return is_stock(robot.solve, _SOLVE)


def not_in_pool(answer: str) -> WordleSimError:
    return WordleSimError(f"the answer {brief(answer)} is not in the robot's pool")
