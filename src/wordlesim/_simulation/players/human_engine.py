"""The model of people in the form that the core plays."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.checkpoint import digest
from wordlesim._base.errors import WordleSimError
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.precision import rounded
from wordlesim._play.engine import Chunk, Schedule
from wordlesim._play.robot_engine import IndexedPool, RobotEngine, widened
from wordlesim._rules.scores import Row
from wordlesim._simulation.players._human import HumanLoop, WordDraw
from wordlesim._simulation.players._imagination import Imagination
from wordlesim._simulation.players.habits import Chances, Habits
from wordlesim._simulation.players.people import PeopleFit
from wordlesim._simulation.players.word_weights import (
    KINDS,
    TRAITS,
    Table,
    expectations,
    log_weights,
    traits_of,
    weights_from,
)
from wordlesim._words.digest import digest_of_bytes, digest_of_pool
from wordlesim._words.encoding import encode, recode
from wordlesim._words.pool import (
    Encoded,
    WordPool,
    Words,
    derived,
    effective_weights,
    length_mismatch,
)

_RULES_VERSION = 2  # of _human.pyx; raise it when they change, so that old games are not mixed in
_PROBES_SHARE = 4  # of the shortlist, one part in so many; few words are popular probes


class Shortlist(NamedTuple):
    """Some of a vocabulary's words, with their weights for one kind of guess."""

    pool: WordPool
    rows: NDArray[np.intp]  # in the vocabulary


class Vocabulary(DropsCaches):
    """A person's words, with their weights for each kind of guess."""

    def __init__(self, words: WordPool, likely: Words | None, fit: PeopleFit) -> None:
        expected = None if likely is None else expectations(words, likely)
        traits = traits_of(words, expected)
        self.log_weights = log_weights(fit.weights, words, traits, expected)
        logs = dict(zip(KINDS, self.log_weights, strict=True))
        self.later = WordPool(Encoded(words.array, words.alphabet, weights_from(logs["later"])))
        self.early = _shortlist(words, logs["early"], fit.shortlist)
        self.probes = _shortlist(words, logs["probe"], fit.shortlist // _PROBES_SHARE).pool
        self.openers = {
            "normal": _shortlist(words, logs["opener"], fit.shortlist).pool,
            "hard": _shortlist(words, logs["hard_opener"], fit.shortlist).pool,
        }
        self.is_likely = traits[TRAITS.index("likely")] > 0
        self.elusiveness = _elusiveness(fit.habits, logs["later"], traits, self.is_likely)

    @cached_property
    def digest(self) -> str:
        pools = self.later, self.early.pool, self.probes
        arrays = self.is_likely.tobytes() + self.elusiveness.astype("<f4").tobytes()
        return digest({"pools": list(map(digest_of_pool, pools)), "rest": digest_of_bytes(arrays)})

    @cached_property
    def imaginations(self) -> tuple[Imagination, Imagination]:
        """For later guesses, and for early ones."""
        return (
            _imagination(self.later, self.is_likely),
            _imagination(self.early.pool, self.is_likely[self.early.rows]),
        )


def _shortlist(words: WordPool, logs: NDArray[np.float64], size: int) -> Shortlist:
    weights = weights_from(logs)
    rows = np.argsort(-weights, kind="stable")[:size]
    return Shortlist(WordPool(Encoded(words.array[rows], words.alphabet, weights[rows])), rows)


def _elusiveness(
    habits: Habits, logs: NDArray[np.float64], traits: Table, is_likely: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """The factor on the odds of a slip where this word would come to mind; 1 for a typical one."""
    terms = habits.slip_weight * logs
    terms += habits.slip_pairs * traits[TRAITS.index("pairs")]
    terms += habits.slip_vowel_first * traits[TRAITS.index("vowel_first")]
    return rounded(np.exp(np.round(terms - np.median(terms[is_likely]), 3).clip(-20, 20)))


def _imagination(pool: WordPool, is_likely: NDArray[np.bool_]) -> Imagination:
    return Imagination(IndexedPool.of(pool).sampler, _by_slot(pool, is_likely, np.uint8))


def _by_slot(pool: WordPool, values: NDArray[Any], dtype: type) -> NDArray[Any]:
    indexed = IndexedPool.of(pool)
    by_slot: NDArray[Any] = np.zeros(len(indexed.index.words), dtype)
    by_slot[indexed.slot_of_row] = values
    return by_slot


def _word_draw(pool: WordPool) -> WordDraw:
    weights = effective_weights(pool)
    return WordDraw(pool.array, np.ones(len(pool)) if weights is None else weights)


class HumanEngine(RobotEngine):
    """`favorites` are the words that it opens with. Without `is_elusive`, slips ignore the word."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        favorites: WordPool,
        chances: Chances,
        is_elusive: bool,
        mode: str,
    ) -> None:
        super().__init__(IndexedPool.of(vocabulary.later), ())
        if not len(favorites):
            raise WordleSimError("openers needs at least one word")
        if favorites.word_length() != self.length:
            raise length_mismatch("openers", favorites.word_length(), "words", self.length)
        self.alphabet = widened(self.alphabet, favorites.alphabet)
        letters = recode(favorites.array, favorites.alphabet, self.alphabet)
        if letters.max() == len(self.alphabet):
            raise WordleSimError("the words and the openers use over 255 distinct symbols")
        self.vocabulary = vocabulary
        self.favorites = WordPool(Encoded(letters, self.alphabet, favorites.weights))
        self.chances = chances
        self.is_elusive = is_elusive
        self.mode = mode
        self.told = 0

    def settings(self) -> dict[str, object]:
        chances = b"".join(table.astype("<f8").tobytes() for table in self.chances)
        return {
            "rules": _RULES_VERSION,
            "words": self.vocabulary.digest,
            "favorites": digest_of_pool(self.favorites),
            "chances": digest_of_bytes(chances),
            "is_elusive": self.is_elusive,
            "mode": self.mode,
        }

    def after(self, rows: tuple[Row, ...], openers: tuple[str, ...]) -> HumanEngine:
        """A copy that has had these rows, and goes on with these openers. It shares the indexes."""
        other = copy.copy(self)
        other.openers = (*(guess for guess, _ in rows), *openers)
        other.told = len(rows)
        other.alphabet = widened(self.alphabet, "".join(other.openers))
        return other

    def opening_with(self, favorites: WordPool) -> HumanEngine:
        """A copy that draws its opener from some weighted words over the same alphabet."""
        other = copy.copy(self)
        other.favorites = favorites
        return other

    def schedule(self, whole: Chunk) -> Schedule:
        """A sorted pool would gain little, since the second guess comes from the early words."""
        return Schedule()

    @cached_property
    def loop(self) -> _core.RobotLoop:
        words = self.vocabulary
        factors = words.elusiveness if self.is_elusive else np.ones(len(words.later))
        return HumanLoop(
            *words.imaginations,
            favorites=derived(self.favorites, _word_draw),
            probes=derived(words.probes, _word_draw),
            openers=encode(self.openers, self.alphabet, self.length),
            told=self.told,
            chances=self.chances,
            elusiveness=_by_slot(words.later, factors, np.float32),
            hard=self.mode == "hard",
        )

    @property
    def others(self) -> Sequence[str]:
        early = IndexedPool.of(self.vocabulary.early.pool)
        return [*self.openers, *self.favorites, *self.vocabulary.probes, *early.words]
