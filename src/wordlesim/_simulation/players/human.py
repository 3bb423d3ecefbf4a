"""A model of how people play."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, check_amount, check_choice
from wordlesim._play.player import Player, Start
from wordlesim._play.puzzle import KnowledgeBase, Puzzle, Turn, is_stock
from wordlesim._play.robot_engine import IndexedPool, RobotEngine, widened
from wordlesim._play.subclasses import GUESS
from wordlesim._rules.scores import Row
from wordlesim._simulation.players import _human, habits
from wordlesim._simulation.players.habits import Habits
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words import bundled
from wordlesim._words.digest import digest_of_pool
from wordlesim._words.encoding import decode, encode, find_rows, fold_of, recode
from wordlesim._words.pool import (
    Encoded,
    WordPool,
    Words,
    as_pool,
    effective_weights,
    extended,
    length_mismatch,
)
from wordlesim._words.randomness import Rng

HUMAN_MODES = ("normal", "hard")


class Human(Player):
    """A player that guesses as people do, fitted to their results at Wordle.

    Parameters
    ----------
    words : WordPool, path, list name or iterable of str, optional
        Its vocabulary, weighted by frequency. A bundled list's name brings its frequencies. By
        default, nyt-guesses.
    mode : {"normal", "hard"}
        The rule that it plays by.
    openers : WordPool, path, list name or iterable of str, optional
        A weighted pool to draw its first guess from. By default, people's favorites.
    probing : float, optional
        The chance that its second guess looks for letters and not for a win.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.
    opener : str or iterable of str, optional
        Guesses to play first, in order, whatever they score, in place of `openers`.
    likely : WordPool, path, list name or iterable of str, optional
        The words that it expects as answers, the more so the more weight they have. By default,
        nyt-likely if its vocabulary is given by name, and else all of its words.
    skill : float, optional
        From 0 to 1: better players plan more and slip less. By default, each game draws one from
        the mix of people who play that mode.

    Examples
    --------
    >>> result = ws.simulate(ws.Human(), "answers", 20, max_guesses=6, rng=1)
    >>> round(result.mean_guesses, 1)
    4.0
    """

    _noun = "human"

    def __init__(
        self,
        words: Words | None = None,
        *,
        mode: str | None = None,
        openers: Words | None = None,
        probing: float | None = None,
        rng: Rng = None,
        opener: str | Iterable[str] | None = None,
        likely: Words | None = None,
        skill: float | None = None,
    ) -> None:
        self._in_hard_mode = None
        if mode is None:
            given: dict[str, Any] = {
                "openers": openers,
                "probing": probing,
                "likely": likely,
                "skill": skill,
            }
            self._in_hard_mode = partial(Human, words, mode="hard", **given)
        mode = check_choice("mode", "normal" if mode is None else mode, HUMAN_MODES)
        if opener is not None and openers is not None:
            raise WordleSimError("give opener or openers, not both")
        # With a skill given, only the rule tells the modes apart.
        crowd = habits.people()[mode if skill is None else "normal"]
        fitted = Habits(**habits.people()["habits"])
        skills = habits.skill_levels(crowd["skill"])
        if probing is not None:
            fitted = fitted._replace(probing=_check_share("probing", probing))
        if skill is not None:
            skills = np.array([_check_share("skill", skill)])
        if words is None or isinstance(words, str):
            words = WordPool.named("nyt-guesses" if words is None else words, weighted=True)
            likely = "nyt-likely" if likely is None else likely
        pool = as_pool(words)
        if not len(pool):
            raise WordleSimError("a human needs at least one word")
        self._words = WordPool(pool, rng=rng)
        if rng is None:
            self._words._randomness = pool._randomness
        self._mode = mode
        traits = habits.traits(pool, None if likely is None else likeliness(pool, likely))
        if isinstance(openers, str) and openers not in bundled.NAMES:
            openers = [openers]
        length = pool.word_length()
        fold = fold_of(pool.alphabet)
        favorites = crowd["openers"] if openers is None else as_pool(openers, length, fold)
        self._model = HumanEngine(pool, traits, fitted, skills, mode, favorites)
        if opener is not None:
            self._openers = self._checked_openers(opener)
        if probing is not None and len(self._openers) > 1:
            raise WordleSimError("probing is for the second guess, which these openers fix")

    @property
    def words(self) -> WordPool:
        """Its vocabulary, and then any openers that are not in it."""
        favorites = self._model.favorites
        return extended(self._words, self._openers or decode(favorites.letters, favorites.alphabet))

    def _known(self) -> WordPool:
        return self._words

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        # Its guesses depend only on the key and the scores. So it plays on any word that fits the
        # scores so far, and again on another when the puzzle scores otherwise.
        games = self._compiled
        key = self._words._randomness.key()
        candidates = self._words
        while len(candidates):
            plan = games.loop.solve(games.pool.slots[candidates[0]], key, games.words, games.scores)
            for planned in plan[len(turns) :]:
                yield planned[0]
                if turns[-1] != planned:
                    break
            knowledge = KnowledgeBase(games.length)
            for guess, _, colors in turns:
                knowledge.add(guess, colors)
            candidates = knowledge.filter(candidates)

    def _play(self, puzzle: Puzzle) -> list[Turn]:
        games = self._compiled
        if is_stock(getattr(puzzle, "guess", None), GUESS) and puzzle.solution in games.pool.slots:
            answer = games.pool.slots[puzzle.solution]
            key = self._words._randomness.key()
            return games.loop.solve(answer, key, games.words, games.scores)
        return super()._play(puzzle)

    def _fast_engine(self) -> HumanEngine:
        return self._compiled

    @cached_property
    def _compiled(self) -> HumanEngine:
        return self._model.with_openers(self._history, self._openers)

    def _checked_openers(self, opener: str | Iterable[str]) -> tuple[str, ...]:
        openers = super()._checked_openers(opener)
        if len(openers) > 1 and self._mode == "hard":
            state_of(Game(self._words, openers, mode="hard")).opener_rows(openers)
        return openers

    def _settings(self) -> dict[str, object]:
        model = self._model
        return {
            "pools": model.digests,
            "habits": model.habits,
            "skills": model.skills.tolist(),
            "mode": self._mode,
            "rows": [(guess, colors.code) for guess, colors in self._history],
        }

    def _told(self, start: Start) -> Player:
        if start.mode in ("normal", self._mode):
            return self._changed(_history=start.history)
        if start.mode != "hard" or self._in_hard_mode is None:
            raise WordleSimError(
                f"the game is in {start.mode} mode, but the human plays {self._mode} mode"
            )
        model = self._in_hard_mode()._model
        return self._changed(_history=start.history, _mode="hard", _model=model)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self._words):,} words, {self._mode} mode>"


class HumanEngine(RobotEngine):
    """The model in the core, with any habits. `favorites` are a pool, or people's shares."""

    opens_with_a_pick = False

    def __init__(
        self,
        words: WordPool,
        traits: NDArray[np.float64],
        fitted: Habits,
        skills: NDArray[np.float64],
        mode: str,
        favorites: WordPool | dict[str, float],
    ) -> None:
        weighted = Encoded(words.array, words.alphabet, habits.appeal(fitted, traits))
        super().__init__(IndexedPool(WordPool(weighted)), ())
        early_words = habits.early_pool(words, fitted, traits)
        if isinstance(favorites, dict):
            favorites = habits.opener_pool(words, early_words, favorites)
        if not len(favorites):
            raise WordleSimError("openers needs at least one word")
        if favorites.word_length() != self.length:
            raise length_mismatch("openers", favorites.word_length(), "words", self.length)
        self.alphabet = widened(words.alphabet, favorites.alphabet)
        letters = recode(favorites.array, favorites.alphabet, self.alphabet)
        if letters.max() == len(self.alphabet):
            raise WordleSimError("the words and the openers use over 255 distinct symbols")
        self.favorites = IndexedPool(WordPool(Encoded(letters, self.alphabet, favorites.weights)))
        self.early_words = IndexedPool(early_words)
        self.hard = mode == "hard"
        self.habits = fitted
        self.skills = skills
        self.told = 0
        self.digests = [
            digest_of_pool(pool) for pool in (WordPool(weighted), favorites, early_words)
        ]

    def with_openers(self, rows: tuple[Row, ...], openers: tuple[str, ...]) -> HumanEngine:
        """It shares the pools and their indexes."""
        other = copy.copy(self)
        other.openers = (*(guess for guess, _ in rows), *openers)
        other.told = len(rows)
        other.alphabet = widened(self.alphabet, "".join(other.openers))
        return other

    @cached_property
    def loop(self) -> _core.RobotLoop:
        samplers = self.pool.sampler, self.favorites.sampler, self.early_words.sampler
        openers = encode(self.openers, self.alphabet, self.length)
        return _human.Person(
            samplers, openers, self.told, self.habits, self.skills.copy(), self.hard
        )

    @property
    def others(self) -> Sequence[str]:
        return [*self.openers, *self.favorites.words, *self.early_words.words]


def human_of(words: WordPool, games: HumanEngine) -> Human:
    """A Human with other habits than the fitted ones."""
    human = Human(words[:1], mode="hard" if games.hard else "normal")
    vars(human).update(_model=games, _words=words)
    return human


def _check_share(name: str, value: float) -> float:
    if check_amount(name, value) > 1:
        raise WordleSimError(f"{name} must be from 0 to 1, not {value}")
    return float(value)


def likeliness(words: WordPool, likely: Words) -> NDArray[np.float64]:
    """That trait of each word: 1 for a likely word of average weight, and 0 for an unlikely one.

    Among the likely words, appeal is in proportion to weight.
    """
    pool = as_pool(likely, words.word_length(), fold_of(words.alphabet))
    if pool.word_length() != words.word_length():
        raise length_mismatch("likely words", pool.word_length(), "words", words.word_length())
    rows = find_rows(pool.array, recode(words.array, words.alphabet, pool.alphabet))
    trait = np.ones(len(pool))
    if (weights := effective_weights(pool)) is not None:
        with np.errstate(divide="ignore"):
            trait += np.log(weights / weights.mean()) / habits.people()["habits"]["likely"]
    found = np.where(rows >= 0, np.maximum(trait[rows], 0), 0)
    if not found.any():
        raise WordleSimError("none of the likely words is among the human's words")
    return found
