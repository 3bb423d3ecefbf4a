"""The position at the top of an analysis, made ready for the search."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.tasks import Runner
from wordlesim._native.cache import Cache
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.ranking import Ranker
from wordlesim._solver.state import State
from wordlesim._words.pool import derived
from wordlesim._words.suitable import commonest_first, suitable
from wordlesim.optimal._book import Book
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._families import families_for
from wordlesim.optimal._losses import LossSearch
from wordlesim.optimal._prices import whole_weights
from wordlesim.optimal._queries import QuerySearch
from wordlesim.optimal._search import UNSOLVABLE, Search
from wordlesim.optimal._views import Views

_CACHE_BYTES, _MATRIX_BYTES = 256 << 20, 256 << 20
_ORDERED_SIZE, _ORDERING_SCORES = 100, 1 << 20


class Value(NamedTuple):
    """How a game goes on. Lower is better. Unless `exact`, it is how some tree does."""

    loss_chance: float
    guesses: float  # to come; a lost game counts those that it makes
    exact: bool


class Root:
    """Its weights and its price of a loss as whole numbers, and the search that uses them.

    The search's words are the candidates, heaviest first, and then the other legal guesses.
    """

    def __init__(self, state: State, left: int, any_word: bool) -> None:
        self.state, position = state, state.position
        size, self._left, self._any_word = len(position.candidates), left, any_word
        # Each wrong candidate rules out itself, and a symbol at some position.
        may_lose = left <= 1 + min(size, position.symbols * position.words.shape[1])
        self.weights = whole_weights(position, (58 - left.bit_length()) // 2 if may_lose else 32)
        self.is_uniform = np.ptp(self.weights[position.candidates]) == 0
        if self.is_uniform:
            self.weights = whole_weights(position, 0)
        # All the guesses of all games cost less than one loss of the least weight.
        self.loss = self.weigh(position) * left + 1 if may_lose else UNSOLVABLE

    def weigh(self, position: Position) -> int:
        return int(self.weights[position.candidates].sum())

    def value(self, total: int, weight: int, exact: bool) -> Value:
        lost, guesses = divmod(total, self.loss)
        return Value(lost / weight, guesses / weight, exact)

    def book_total(self, book: Book, opener: str) -> int:
        return len(self.state.position.candidates) + sum(book.part_totals(opener, self.loss))

    @cached_property
    def rows(self) -> Rows:
        """Of the guess list, for each of the search's words."""
        position, common = self.state.position, derived(self.state.guesses, commonest_first)
        roles = np.zeros(len(position.words), np.uint8)
        roles[position.legal], roles[position.candidates] = 1, 2
        candidates, others = common[roles[common] == 2], common[roles[common] == 1]
        candidates = candidates[np.argsort(-self.weights[candidates], kind="stable")]
        if len(candidates) > _ORDERED_SIZE and len(others):  # good guesses first, so scans end soon
            step = 1 + len(candidates) // max(16, _ORDERING_SCORES // len(others))
            ranker = Ranker(position, "most-parts", position.candidates[::step])
            costs = ranker.costs(position.words[others], len(others), Runner(1))
            others = others[np.argsort(costs, kind="stable")]
        return np.concatenate([candidates, others])

    @cached_property
    def places(self) -> Rows:
        """Among the search's words, for each row of the guess list."""
        places = np.zeros(len(self.state.guesses), np.uint32)
        places[self.rows] = np.arange(len(self.rows))
        return places

    def members(self, position: Position) -> Rows:
        return np.sort(self.places[position.candidates])

    def ties(self, position: Position) -> NDArray[np.int64]:
        """For each of the search's words, its order among equals, or -1 if it is not advised."""
        ties, members = self._ties.copy(), self.members(position)
        ties[members] = members
        return ties

    @cached_property
    def _ties(self) -> NDArray[np.int64]:
        guesses = self.state.guesses
        ties = np.empty(len(guesses), np.int64)
        ties[derived(guesses, commonest_first)] = len(guesses) + np.arange(len(guesses))
        return np.where(self._any_word | derived(guesses, suitable), ties, -1)[self.rows]

    @cached_property
    def search(self) -> QuerySearch:
        position = self.state.position
        words, size = position.words[self.rows], len(position.candidates)
        views = Views(words, size, position.symbols, position.mode, False, _MATRIX_BYTES)
        bounds, cache, lossless = Bounds(views), Cache(_CACHE_BYTES), None
        if self.is_uniform:
            families = families_for(words, size, self._left)
            lossless = Search(bounds, cache, 0, 0, families, LossSearch(bounds, cache))
        return QuerySearch(bounds, cache, self.weights[self.rows[:size]], self.loss, lossless)
