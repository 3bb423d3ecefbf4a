"""Many questions about one game, answered from one search within a count of work."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from wordlesim._base.tasks import Runner, StopFlag, Workload
from wordlesim._solver.ranking import Ranker
from wordlesim._solver.state import State
from wordlesim._words.encoding import Letters
from wordlesim._words.pool import derived
from wordlesim.optimal import _book
from wordlesim.optimal._book import Book
from wordlesim.optimal._problem import NO_LIMIT
from wordlesim.optimal._queries import QuerySearch
from wordlesim.optimal._root import Root, Value
from wordlesim.optimal._search import UNSOLVABLE

Answer = TypeVar("Answer")

WORK_A_SECOND = 1.25e9
_SEARCHED_SIZE = 1000  # the most candidates worth ranking for a second; it grows with its root
_BRIEF_SIZE = 30  # candidates, whose search ends too soon to keep Ctrl-C waiting
_ROLLOUT_SHARE = 0.2  # of a limit, on top of it
_ROLLOUT_WORK = 12  # for each candidate and each guess of the breadth
_LEAST_WEIGHT = 1 << 20  # of a position, or its weights are too coarsely rounded
_LOSS_GUESSES = 3  # what regret takes a loss to cost, beyond the rows played


class Part(NamedTuple):
    chance: float
    value: Value  # after the guess


class PartTotal(NamedTuple):
    code: int
    weight: int
    total: int
    exact: bool


def regret(played: Value, best: Value) -> float:
    """The guesses added, if any, and three for each added loss: so a gamble never gains."""
    if played[:2] <= best[:2]:
        return 0.0
    added = max(0.0, played.guesses - best.guesses)
    return added + _LOSS_GUESSES * (played.loss_chance - best.loss_chance)


class Analysis:
    """Values and ranks guesses in any position that follows from `start`, on one thread.

    Limits are in seconds of work on an ordinary core, so an answer is the same on every machine.
    Without `any_word`, an unsuitable word is ranked only if it is a candidate.
    """

    def __init__(
        self,
        start: State,
        max_guesses: int | None,
        *,
        use_book: bool = True,
        any_word: bool = False,
    ) -> None:
        self._max_guesses, self._any_word = max_guesses, any_word
        self.root = self._rare = Root(start, self._left(start), any_word)
        self.stop = StopFlag()  # makes a question raise Stopped
        self._use_book, self._work = use_book, 0

    @property
    def seconds(self) -> float:
        """The work so far."""
        return self._work / WORK_A_SECOND

    def interruptibly(self, state: State, ask: Callable[[], Answer]) -> Answer:
        """Ask questions about a position, or those below it, in a way that Ctrl-C can stop."""

        def run(stop: StopFlag) -> Answer:
            self.stop = stop
            return ask()

        is_brief = len(state.position.candidates) <= _BRIEF_SIZE and state.position.mode == "normal"
        try:
            return Runner(1).run(run, Workload(0 if is_brief else math.inf))
        finally:
            self.stop = StopFlag()

    def rank(self, state: State, top: int, seconds: float) -> list[tuple[int, Value]]:
        """The best guesses, as rows of the guess list. One is exact if its place is proven too."""
        position, root = state.position, self._root_for(state)
        known, proven = self._book_totals(state, top)
        if self._left(state) == 1:  # the likeliest candidates, each of which is then exact
            likeliest = root.rows[root.members(position)[:top]].tolist()
            known, proven = self._totals(state, likeliest, 0), top
        elif top > proven and len(position.candidates) <= _SEARCHED_SIZE * math.sqrt(seconds):
            known, is_done = self._search(state, top, known, seconds)
            proven, seconds = top if is_done else proven, seconds * _ROLLOUT_SHARE
        if top > proven:
            known |= self._totals(state, self._shortlist(state, top, known), seconds)
        ties, weight = root.ties(position), root.weigh(position)
        order = sorted(known, key=lambda row: (known[row], ties[root.places[row]]))[:top]
        return [
            (row, root.value(known[row], weight, place < proven)) for place, row in enumerate(order)
        ]

    def best(self, state: State, seconds: float) -> tuple[list[int], Value]:
        """Every guess that ties for the best, and their value. If that is not exact, then neither
        is the list."""
        ((row, value),) = self.rank(state, 1, seconds)
        root, candidates = self._root_for(state), state.position.candidates
        if self._left(state) == 1 or len(candidates) == 1:
            return candidates[root.weights[candidates] == root.weights[row]].tolist(), value
        if not value.exact:
            return [row], value
        (total,) = self._totals(state, [row], math.inf).values()
        _, search = self._visit(state)
        known, ties = {root.places.item(row): total}, root.ties(state.position)
        found, is_done = search.rank(len(root.rows), ties, known, total + 1, _as_work(seconds))
        return [root.rows.item(guess) for _, _, guess in found], value._replace(exact=is_done)

    def evaluate(self, state: State, guess: str, seconds: float) -> tuple[Value, dict[int, Part]]:
        """The value of any guess, legal or not, and of each of its parts by code."""
        root, parts = self._root_for(state), self.part_totals(state, guess, seconds)
        weight = root.weigh(state.position)
        total = weight + sum(part.total for part in parts)
        return root.value(total, weight, all(part.exact for part in parts)), {
            code: Part(share / weight, root.value(total, share, exact))
            for code, share, total, exact in parts
        }

    def part_totals(self, state: State, guess: str, seconds: float) -> list[PartTotal]:
        """By rising code."""
        word, letters = state.encode(guess)
        if (book := self.valid_book(state)) and word in book.openers:
            totals = book.part_totals(word, self.root.loss)
            parts = zip(state.position.parts(letters), totals, strict=True)
            return [PartTotal(code, len(part), total, True) for (code, part), total in parts]
        return sorted(self._parts(state, letters, seconds, seconds * _ROLLOUT_SHARE))

    def valid_book(self, state: State) -> Book | None:
        """The opening book, where its values hold."""
        if state.history or not self._book or self._max_guesses != _book.MAX_GUESSES:
            return None
        is_same = self._book.answers == derived(state.answers, _book.digest)
        return self._book if is_same and self.root.is_uniform else None

    @cached_property
    def _book(self) -> Book | None:
        return _book.book_for(self.root.state) if self._use_book else None

    def _book_totals(self, state: State, top: int) -> tuple[dict[int, int], int]:
        """By row of the guess list, and how many of them are proven to be the best."""
        if not (book := self.valid_book(state)):
            return {}, 0
        words = book.best if top <= len(book.best) else book.openers
        totals = {state.guesses.index(word): self.root.book_total(book, word) for word in words}
        return totals, len(book.best)

    def _root_for(self, state: State) -> Root:
        """A position of very rare words gets weights of its own, and so a search of its own."""
        if self.root.is_uniform or self.root.weigh(state.position) >= _LEAST_WEIGHT:
            return self.root
        if self._rare.state is not state:
            self._rare = Root(state, self._left(state), self._any_word)
        return self._rare

    def _left(self, state: State) -> int:
        limit = self._max_guesses
        return NO_LIMIT if limit is None else min(NO_LIMIT, limit - len(state.history))

    def _visit(self, state: State) -> tuple[Root, QuerySearch]:
        root, position = self._root_for(state), state.position
        legal = None if len(position.legal) == len(root.rows) else root.places[position.legal]
        root.search.visit(root.members(position), legal, self._left(state), self.stop)
        return root, root.search

    def _search(
        self, state: State, top: int, known: dict[int, int], seconds: float
    ) -> tuple[dict[int, int], bool]:
        """First among the guesses that cannot lose, which are far easier to value."""
        root, search = self._visit(state)
        ties, start = root.ties(state.position), search.bounds.views.work
        found = {root.places.item(row): total for row, total in known.items()}
        for limit in sorted({root.loss, UNSOLVABLE}):
            work = _as_work(seconds) - (search.bounds.views.work - start)
            best, is_done = search.rank(top, ties, found, limit, max(0, work))
            found = {guess: total for total, _, guess in best}
            if len(found) == top or not is_done:
                break
        self._work += search.bounds.views.work - start
        return {root.rows.item(guess): total for guess, total in found.items()}, is_done

    def _parts(
        self, state: State, guess: Letters, search_seconds: float, rollout_seconds: float
    ) -> list[PartTotal]:
        _, search = self._visit(state)
        start, size = search.bounds.views.work, len(state.position.candidates)
        breadth = max(1, _as_work(rollout_seconds) // (_ROLLOUT_WORK * size))
        parts = search.evaluate(guess, _as_work(search_seconds), breadth)
        self._work += search.bounds.views.work - start
        return [PartTotal(*part) for part in parts]

    def _totals(self, state: State, rows: list[int], seconds: float) -> dict[int, int]:
        """The totals of some trees, with the time shared out between searching and rollouts."""
        share, words = seconds / max(1, len(rows)) / 2, state.position.words
        weight = self._root_for(state).weigh(state.position)
        return {
            row: weight + sum(part.total for part in self._parts(state, words[row], share, share))
            for row in rows
        }

    def _shortlist(self, state: State, top: int, known: dict[int, int]) -> list[int]:
        """Guesses to value beside the `known`: the book's best, and those of most entropy."""
        position, root = state.position, self._root_for(state)
        book = None if state.history else self._book
        chosen = [state.guesses.index(word) for word in book.best] if book else []
        if len(chosen) < top:
            ties = root.ties(position)[root.places[position.legal]]
            rows = position.legal[np.argsort(ties)[np.count_nonzero(ties < 0) :]]
            step = 1 + math.isqrt(len(rows) * len(position.candidates) >> 26)
            rows, sample = rows[::step], replace(position, candidates=position.candidates[::step])
            ranked = Ranker(sample, "entropy").top(position.words[rows], 2 * top, Runner(1))
            chosen += [rows.item(place) for place, bits in ranked if bits > 0 or not place]
        return [row for row in dict.fromkeys(chosen) if row not in known][: max(top, 3)]


def _as_work(seconds: float) -> int:
    return int(min(seconds * WORK_A_SECOND, 2**62))
