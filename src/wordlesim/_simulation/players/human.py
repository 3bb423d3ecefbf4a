"""A model of how people play."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, check_amount, check_choice, wrong_type
from wordlesim._rules.scores import check_score
from wordlesim._simulation.chunk import not_in_pool
from wordlesim._simulation.players import _human, habits
from wordlesim._simulation.players.compiled import CompiledGames, IndexedPool, widened
from wordlesim._simulation.players.habits import Habits
from wordlesim._simulation.puzzle import (
    KnowledgeBase,
    OutOfWords,
    Puzzle,
    Solved,
    Turn,
    ask,
    is_stock,
)
from wordlesim._words import bundled
from wordlesim._words.encoding import find_rows, fold_of, recode
from wordlesim._words.pool import Encoded, WordPool, Words, as_pool, length_mismatch, randomness_of
from wordlesim._words.randomness import Rng

HUMAN_MODES = ("normal", "hard")


class Human:
    """A player that guesses as people do, fitted to their results at Wordle.

    Parameters
    ----------
    words : WordPool, path, list name or iterable of str, optional
        Its vocabulary, weighted by frequency. By default, nyt-guesses.
    mode : {"normal", "hard"}
        The rule that it plays by.
    openers : WordPool, path, list name or iterable of str, optional
        A weighted pool of first guesses. By default, people's favorites.
    probing : float, optional
        The chance that its second guess looks for letters and not for a win.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.

    Raises
    ------
    WordleSimError
        If there is no word, or the openers have another length.

    Examples
    --------
    >>> result = ws.simulate(ws.Human(), "answers", 20, max_guesses=6, rng=1)
    >>> round(result.mean_guesses, 1)
    4.0
    """

    def __init__(
        self,
        words: Words | None = None,
        *,
        mode: str = "normal",
        openers: Words | None = None,
        probing: float | None = None,
        rng: Rng = None,
    ) -> None:
        fitted = Habits(**habits.people()[check_choice("mode", mode, HUMAN_MODES)]["habits"])
        if probing is not None:
            if check_amount("probing", probing) > 1:
                raise WordleSimError(f"probing is a chance from 0 to 1, not {probing}")
            fitted = fitted._replace(probing=probing)
        pool = WordPool.named("nyt-guesses", weighted=True) if words is None else as_pool(words)
        if not len(pool):
            raise WordleSimError("a human needs at least one word")
        self._words, self._mode = WordPool(pool, rng=rng), mode
        traits = habits.traits(pool, likely_words() if words is None else None)
        if isinstance(openers, str) and openers not in bundled.NAMES:
            openers = [openers]
        length, fold = pool.word_length(), fold_of(pool.alphabet)
        favorites = None if openers is None else as_pool(openers, length, fold)
        self._games = HumanGames(pool, traits, fitted, mode, favorites)

    @property
    def words(self) -> WordPool:
        """Its vocabulary."""
        return self._words

    def solve(self, puzzle: Puzzle) -> Solved:
        """Play until the puzzle is won, with no limit on guesses.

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
            If the answer is not among its words.
        """
        if not hasattr(puzzle, "guess"):
            raise wrong_type("puzzle", "a Puzzle", puzzle)
        games, key = self._games, randomness_of(self._words).key()
        candidates, knowledge = self._words, KnowledgeBase(games.length)
        turns: list[Turn] = []
        plan: list[Turn] = []
        # Its guesses depend only on the key and the scores. So it plays on any word that fits the
        # scores so far, and again on another when the puzzle scores otherwise.
        while not (turns and turns[-1][1]):
            if not plan or plan[len(turns) - 1] != turns[-1]:
                candidates = knowledge.filter(candidates)
                if not len(candidates):
                    raise OutOfWords(not_in_pool(getattr(puzzle, "solution", "?"), "human"), turns)
                answer = games.pool.slots.get(getattr(puzzle, "solution", ""))
                if answer is None or plan:
                    answer = games.pool.slots[candidates[0]]
                plan = games.player.solve(answer, key, games.words, games.scores)
            guess = plan[len(turns)][0]
            won, colors = ask(puzzle, guess, self._words)
            turns.append((guess, bool(won), check_score(colors, games.length)))
            knowledge.add(guess, colors)
            if turns[-1][2].code == plan[-1][2].code and not won:
                raise WordleSimError(f"the puzzle scored {guess!r} all green, but it did not win")
        return Solved((True, turns))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self._words):,} words, {self._mode} mode>"


class HumanGames(CompiledGames):
    """The model in the core, with any habits."""

    def __init__(
        self,
        words: WordPool,
        traits: NDArray[np.float64],
        fitted: Habits,
        mode: str,
        openers: WordPool | None = None,
    ) -> None:
        weighted = Encoded(words.array, words.alphabet, habits.appeal(fitted, traits))
        super().__init__(IndexedPool(WordPool(weighted)), ())
        early_words = habits.early_pool(words, fitted, traits)
        if openers is None:
            openers = habits.opener_pool(words, early_words, habits.people()[mode]["openers"])
        if not len(openers):
            raise WordleSimError("openers needs at least one word")
        if openers.word_length() != self.length:
            raise length_mismatch("openers", openers.word_length(), "words", self.length)
        self.alphabet = widened(words.alphabet, openers.alphabet)
        letters = recode(openers.array, openers.alphabet, self.alphabet)
        if letters.max() == len(self.alphabet):
            raise WordleSimError("the words and the openers use over 255 distinct symbols")
        self.favorites = IndexedPool(WordPool(Encoded(letters, self.alphabet, openers.weights)))
        self.early_words, self.hard = IndexedPool(early_words), mode == "hard"
        self.chances = habits.probing_chances(fitted).tolist()

    @cached_property
    def player(self) -> _core.Player:
        samplers = self.pool.sampler, self.favorites.sampler, self.early_words.sampler
        return _human.Person(*samplers, np.array(self.chances, float), self.hard)

    @property
    def others(self) -> Sequence[str]:
        return [*self.favorites.words, *self.early_words.words]


def likely_words() -> Any:
    """For each of nyt-guesses, whether it is the kind of word that is chosen as an answer."""
    return find_rows(bundled.letters("nyt-likely"), bundled.letters("nyt-guesses")) >= 0


_SOLVE = Human.solve


def has_stock_solve(human: Human) -> bool:
    return is_stock(human.solve, _SOLVE)


def compiled_games(human: Human) -> CompiledGames | None:
    return human._games if has_stock_solve(human) else None  # noqa: SLF001
