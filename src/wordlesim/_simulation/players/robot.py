"""The robot: it picks any word that fits what it knows, until it has the answer."""

import copy
from collections.abc import Iterable
from functools import cached_property

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.pickling import DropsCaches
from wordlesim._rules.scores import check_score
from wordlesim._solver.play.chunk import not_in_pool
from wordlesim._simulation.players.compiled import CompiledGames, IndexedPool, opener_words
from wordlesim._solver.play.puzzle import (
    APPLY_FILTER,
    GUESS,
    PICK,
    KnowledgeBase,
    OutOfWords,
    Puzzle,
    Solved,
    Turn,
    ask,
    is_stock,
)
from wordlesim._words.pool import WordPool, Words, as_pool, randomness_of

_MAX_IDLE_GUESSES = 1000


class Robot(DropsCaches):
    """A player that picks any word that fits what it knows, by weight if its pool has weights.

    Parameters
    ----------
    pool : WordPool, path, list name or iterable of str
        The words that it knows.
    opener : str or iterable of str, optional
        Guesses to play first, in order, whatever they score. They need not be in the pool.

    Raises
    ------
    WordleSimError
        If the pool is empty, or an opener has another length.

    Examples
    --------
    >>> won, turns = ws.Robot("answers", opener="crane").solve(ws.Puzzle("abbey"))
    >>> turns[0], turns[-1]
    (('crane', False, BBYBY), ('abbey', True, GGGGG))
    """

    _openers: tuple[str, ...] = ()

    def __init__(self, pool: Words, *, opener: str | Iterable[str] | None = None) -> None:
        self.pool = as_pool(pool)
        if not self.pool.size():
            raise WordleSimError("a robot needs a pool with at least one word")
        if opener is not None:
            self._openers = opener_words(opener, self.pool)

    def solve(self, puzzle: Puzzle) -> Solved:
        """Pick, learn, filter and pick again, with no limit on guesses.

        Parameters
        ----------
        puzzle : Puzzle
            The hidden word.

        Returns
        -------
        tuple
            True, and a (guess, won, score) for each turn. Its `solution` is the last guess.

        Raises
        ------
        WordleSimError
            If the answer is not in the pool, or the puzzle's scores contradict each other.
        """
        pool = self.pool
        try:  # is_stock, spelled out: a whole compiled game costs as much as a few calls
            stock = (
                puzzle.guess.__func__ is GUESS  # type: ignore[attr-defined]
                and pool.pick.__func__ is PICK  # type: ignore[attr-defined]
                and pool.apply_filter.__func__ is APPLY_FILTER  # type: ignore[attr-defined]
            )
        except AttributeError:
            stock = False
        if stock:
            compiled = self._compiled()
            answer = compiled.pool.slots.get(puzzle.solution)
            if answer is not None:
                key = randomness_of(pool).key()
                turns = compiled.player.solve(answer, key, compiled.words, compiled.scores)
                return Solved((True, turns))
        if not hasattr(puzzle, "guess"):
            raise wrong_type("puzzle", "a Puzzle", puzzle)
        if is_stock(puzzle.guess, GUESS) and puzzle.solution not in pool:
            fits = len(puzzle.solution) == pool.word_length()
            turns = self._play_in_python(puzzle) if fits else []
            raise OutOfWords(not_in_pool(puzzle.solution, "robot"), turns)
        turns = self._play_in_python(puzzle)
        guess, won, colors = turns[-1]
        if not won:
            raise WordleSimError(
                f"no word is left after {guess!r} scored {colors}: "
                "the answer is not in the robot's pool, or the scores contradict each other"
            )
        return Solved((True, turns))

    @cached_property
    def _compiled_for(self) -> tuple[WordPool, CompiledGames]:
        return self.pool, CompiledGames(IndexedPool.of(self.pool), self._openers)

    def _compiled(self) -> CompiledGames:
        if self._compiled_for[0] is not self.pool:
            vars(self).pop("_compiled_for", None)
        return self._compiled_for[1]

    def _play_in_python(self, puzzle: Puzzle) -> list[Turn]:
        """Play through methods that may be overridden, until a win or until no word is left."""
        candidates, length = self.pool, self.pool.word_length()
        turns: list[Turn] = []
        openers, idle = iter(self._openers), 0
        while idle < _MAX_IDLE_GUESSES:
            guess = next(openers, None) or candidates.pick()
            won, colors = ask(puzzle, guess, self.pool)
            turns.append((guess, bool(won), check_score(colors, length)))
            if won:
                return turns
            before = candidates.size()
            knowledge = KnowledgeBase(length)  # the candidates already fit the earlier scores
            knowledge.add(guess, colors)
            candidates = knowledge.filter(candidates) if before else candidates
            if not candidates.size() and len(turns) >= len(self._openers):
                return turns
            idle = idle + 1 if candidates.size() >= before else 0
        raise WordleSimError(f"the pool's last {idle:,} picks neither won nor ruled out a word")


_SOLVE = Robot.solve


def has_stock_solve(robot: Robot) -> bool:
    return is_stock(robot.solve, _SOLVE)


def checked_openers(robot: Robot, opener: str | Iterable[str]) -> tuple[str, ...]:
    return opener_words(opener, robot.pool)


def with_openers(robot: Robot, openers: tuple[str, ...]) -> Robot:
    other = copy.copy(robot)
    other._openers = openers  # noqa: SLF001
    return other


def compiled_games(robot: Robot) -> CompiledGames | None:
    """None where a method is overridden."""
    if not has_stock_solve(robot):
        return None
    if not isinstance(getattr(robot, "pool", None), WordPool):
        raise TypeError(f"{type(robot).__name__} must set self.pool to a WordPool, or define solve")
    stock = is_stock(robot.pool.pick, PICK) and is_stock(robot.pool.apply_filter, APPLY_FILTER)
    return robot._compiled() if stock else None  # noqa: SLF001
