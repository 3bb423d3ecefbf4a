"""Subclasses of WordleSim's classes, whose overridden methods are called in Python."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeAlias, overload

import numpy as np

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.tasks import StopFlag
from wordlesim._play.engine import MAX_GAMES, Chunk, Played, PlayedEngine
from wordlesim._play.puzzle import (
    APPLY_FILTER,
    KnowledgeBase,
    Puzzle,
    Turn,
    is_stock,
    reply,
)
from wordlesim._rules.scores import WordScore, check_score
from wordlesim._words.encoding import Letters, check_word, decode, fold_of
from wordlesim._words.pool import WordPool, as_rows, pick_rows
from wordlesim._words.randomness import Randomness

Solve: TypeAlias = Callable[[Puzzle], tuple[bool, Sequence[Turn]]]

# The library's own methods, to tell them from overrides.
GUESS = Puzzle.guess
PICK = WordPool.pick
_PICK_N = WordPool.pick_n


class OutOfWords(WordleSimError):
    """A player knows no word that could be the answer, after `turns`."""

    def __init__(self, message: str, turns: Sequence[Turn] = ()) -> None:
        super().__init__(message)
        self.turns = turns


class WordsUnlessSet:
    """Like `property`, but a subclass may also set an attribute of the same name."""

    def __init__(self, getter: Callable[[Any], WordPool]) -> None:
        self._getter = getter
        self.__doc__ = getter.__doc__

    @overload
    def __get__(self, player: None, kind: type) -> Self: ...
    @overload
    def __get__(self, player: object, kind: type) -> WordPool: ...
    def __get__(self, player: object, kind: type) -> Self | WordPool:
        return self if player is None else self._getter(player)


def is_stock_pool(pool: WordPool) -> bool:
    return is_stock(pool.pick, PICK) and is_stock(pool.apply_filter, APPLY_FILTER)


def ask(puzzle: Puzzle, guess: str, pool: WordPool) -> tuple[bool, WordScore]:
    """`puzzle.guess`, but by the pool's fold unless the puzzle has a way of its own."""
    if is_stock(puzzle.guess, GUESS) and (fold := fold_of(pool.alphabet)):
        return reply(check_word(guess, len(puzzle.solution), "guess"), puzzle.solution, fold)
    return puzzle.guess(guess)


def name_of(code: object) -> str:
    """What a user's function or object is known by: its `name`, or else its qualified name."""
    while isinstance(code, partial):
        code = code.func
    name = getattr(code, "name", None)
    if isinstance(name, str):
        return name
    return str(getattr(code, "__qualname__", type(code).__qualname__))


def check_opening(solve: Solve, words: WordPool, openers: tuple[str, ...]) -> None:
    """Play one game, to see that an overridden `solve` heeds the openers."""
    answer = next((word for word in words if word not in openers), None)
    if answer is not None:
        with words._randomness.lend(0, 0):
            _check_opened_with(_checked_game(solve(Puzzle(answer)))[1], openers)


def _checked_game(returned: Any) -> tuple[bool, list[Turn]]:
    """What an overridden `solve` returned, if it has the form of a game."""
    try:
        won, turns = returned
        played = [(guess, hit, colors) for guess, hit, colors in turns]
    except (TypeError, ValueError) as error:
        raise _not_a_game(returned) from error
    if any(isinstance(hit, str) for _, hit, _ in played):
        raise _not_a_game(returned)
    return won, played


def _not_a_game(returned: object) -> TypeError:
    return TypeError(
        "solve must return (won, turns), where turns is a list with a (guess, won, score) for each "
        f"guess, but it returned {brief(returned)}"
    )


def _check_opened_with(turns: Sequence[Turn], openers: tuple[str, ...]) -> None:
    for (guess, *_), opener in zip(turns, openers, strict=False):
        if guess != opener and guess.lower() != opener:
            raise WordleSimError(
                f"the player's own solve played {guess!r} in place of the opener {opener!r}; "
                "to take an opener it must call super().solve, or be written as a Policy"
            )


def robot_guesses(candidates: WordPool, openers: Sequence[str], turns: list[Turn]) -> Iterator[str]:
    while len(turns) < len(openers) or candidates.size():
        yield openers[len(turns)] if len(turns) < len(openers) else candidates.pick()
        if candidates.size():
            guess, _, colors = turns[-1]
            knowledge = KnowledgeBase(len(colors))  # the candidates already fit the earlier rows
            knowledge.add(guess, colors)
            candidates = knowledge.filter(candidates)


def pick_answers(words: WordPool, count: int, key: int) -> tuple[Letters, str]:
    if is_stock(words.pick, PICK) and is_stock(words.pick_n, _PICK_N):
        return words.array[pick_rows(words, count, np.random.default_rng(key))], words.alphabet
    with words._randomness.lend(key, MAX_GAMES):  # a stream that no game has
        if is_stock(words.pick, PICK):
            return as_rows(words.pick_n(count), words.word_length())
        return as_rows([words.pick() for _ in range(count)], words.word_length())


@dataclass
class ScriptedEngine(PlayedEngine):
    """One game at a time, through a player's `solve`."""

    solve: Solve
    words: WordPool | None
    randomness: Randomness
    openers: tuple[str, ...]
    runs_user_code = True
    cost = 1024.0
    is_local = True

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        games = []
        answers = decode(chunk.answers[chunk.game_rows()], chunk.alphabet)
        for game, answer in zip(chunk.games, answers, strict=True):
            won, turns = self._play(chunk, game, answer)
            codes = [turn[2].code for turn in turns]
            guesses = [turn[0] for turn in turns]
            counts = self._count_candidates(turns) if in_detail else []
            games.append(Played([len(turns)], [won], codes, guesses, counts))
        return Played.joined(games)

    def _count_candidates(self, turns: list[Turn]) -> list[int]:
        """Among the player's words, or -1 if it does not tell those."""
        counts = []
        candidates = None if self.words is None else WordPool(self.words)
        for guess, _, colors in turns:
            counts.append(-1 if candidates is None else len(candidates))
            knowledge = KnowledgeBase(len(colors))
            knowledge.add(guess, colors)
            candidates = candidates and knowledge.filter(candidates)
        return counts

    def _play(self, chunk: Chunk, game: int, answer: str) -> tuple[bool, list[Turn]]:
        limit = chunk.guesses_left
        try:
            with self.randomness.lend(chunk.key, game):
                won, turns = _checked_game(self.solve(Puzzle(answer)))
        except OutOfWords as error:
            if limit is None:
                raise
            won = error.turns[-1][1]
            turns = list(error.turns)
        _check_opened_with(turns, self.openers)
        if not won and limit is None:
            raise WordleSimError(
                f"the player gave up on {answer!r}; "
                "a simulation with max_guesses counts that as a loss"
            )
        played = [(guess, hit, check_score(colors, len(answer))) for guess, hit, colors in turns]
        return bool(won) and len(played[:limit]) == len(played), played[:limit]
