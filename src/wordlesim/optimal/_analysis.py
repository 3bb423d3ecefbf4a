"""Many questions about one game, answered from one search within a count of work."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import check_max_guesses
from wordlesim._base.tasks import Runner, StopFlag, Workload
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.ranking import Ranker
from wordlesim._solver.state import State
from wordlesim._words.encoding import Letters
from wordlesim._words.pool import WordPool, derived
from wordlesim._words.suitable import commonest_first, suitable
from wordlesim.optimal import _book
from wordlesim.optimal._book import Book
from wordlesim.optimal._prices import Prices, guesses_left
from wordlesim.optimal._queries import Queries
from wordlesim.optimal._root import NO_WORK_LIMIT, Limits, Root, order_moves
from wordlesim.optimal._search import UNSOLVABLE

Answer = TypeVar("Answer")
Totals: TypeAlias = dict[int, int]  # by row of the guess list

WORK_A_SECOND = 1.25e9
_SEARCHED_SIZE = 1000  # the most candidates worth ranking for a second; it grows with its root
_FEWEST_VALUED = 3  # guesses, in a position too large to rank
_BRIEF_SIZE = 30  # candidates, whose search ends too soon to keep Ctrl-C waiting
_ROLLOUT_SHARE = 0.2  # of a limit, on top of it
_ROLLOUT_WORK = 12  # for each candidate and each guess of the breadth
_ORDERED_SIZE, _ORDERING_SCORES = 100, 1 << 20  # fewer candidates are not worth a move order
_CACHE_BYTES = 256 << 20


class Value(NamedTuple):
    """How a game goes on. Lower is better. Unless `exact`, it is how some tree does."""

    loss_chance: float
    guesses: float  # to come; a lost game counts those that it makes
    exact: bool


class PartTotal(NamedTuple):
    code: int
    weight: int
    total: int
    exact: bool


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
        position = start.unfinished()
        self._max_guesses = check_max_guesses(max_guesses, len(start.history))
        self._start, self._use_book, self._any_word = start, use_book, any_word
        self.prices = Prices.safest(position, self._left(start))
        self.stop = StopFlag()  # makes a question raise Stopped

    @property
    def seconds(self) -> float:
        """The work so far."""
        return self._queries.views.work / WORK_A_SECOND if "_queries" in vars(self) else 0.0

    def forget(self) -> None:
        """Start the next question from an empty search, and count its work from zero."""
        vars(self).pop("_queries", None)

    def interruptibly(self, ask: Callable[[], Answer]) -> Answer:
        """Ask questions in a way that Ctrl-C can stop."""

        def run(stop: StopFlag) -> Answer:
            self.stop = stop
            return ask()

        position = self._start.position
        is_brief = len(position.candidates) <= _BRIEF_SIZE and position.mode == "normal"
        try:
            return Runner(1).run(run, Workload(0 if is_brief else math.inf))
        finally:
            self.stop = StopFlag()

    def rank(self, state: State, top: int, seconds: float) -> list[tuple[int, Value]]:
        """The best guesses, as rows of the guess list. One is exact if its place is proven too."""
        position = self.prices.possible(state.position)
        (known, proven), ties = self._book_totals(state, top), self._ties(position)
        if self._left(state) == 1:  # the likeliest candidates, each of which is then exact
            likeliest = position.candidates[np.argsort(ties[position.candidates])[:top]]
            known, proven = self._totals(state, likeliest.tolist(), 0), top
        elif top > proven and len(position.candidates) <= _SEARCHED_SIZE * math.sqrt(seconds):
            known, is_done = self._search(state, top, known, ties, seconds)
            if is_done:
                proven = top
            else:
                rows = self._shortlist(state, top, known, ties)
                known |= self._totals(state, rows, seconds * _ROLLOUT_SHARE)
        elif not (proven or state.history) and self._book:
            rows = self._shortlist(state, max(top, len(self._book.best)), known, ties)
            known = self._totals_in_turn(state, rows, max(top, _FEWEST_VALUED), seconds)
        elif top > proven:
            known |= self._totals(state, self._shortlist(state, top, known, ties), seconds)
        order = sorted(known, key=lambda row: (known[row], ties[row]))[:top]
        weight = self.prices.weigh(position)
        return [
            (row, self.value(known[row], weight, place < proven)) for place, row in enumerate(order)
        ]

    def best(self, state: State, seconds: float) -> tuple[list[int], Value]:
        """Every guess that ties for the best, and their value. If that is not exact, then neither
        is the list."""
        ((row, value),) = self.rank(state, 1, seconds)
        position, weights = self.prices.possible(state.position), self.prices.weights
        candidates = position.candidates
        if self._left(state) == 1 or len(candidates) == 1:
            return candidates[weights[candidates] == weights[row]].tolist(), value
        if not value.exact:
            return [row], value
        known, ties = self._totals(state, [row], math.inf), self._ties(position)
        found, is_done = self._rank_below(state, len(ties), known, ties, known[row] + 1, seconds)
        return list(found), value._replace(exact=is_done)

    def evaluate(self, state: State, guess: str, seconds: float) -> tuple[Value, list[PartTotal]]:
        """The value of any guess, legal or not, and the totals of its parts."""
        parts, weight = self.part_totals(state, guess, seconds), self.prices.weigh(state.position)
        total = weight + sum(part.total for part in parts)
        return self.value(total, weight, all(part.exact for part in parts)), parts

    def value(self, total: int, weight: int, exact: bool) -> Value:
        lost, guesses = divmod(total, self.prices.loss)
        # Rounding may have broken a tie between two losses, which the guesses should have decided.
        exact = exact and (not lost or self.prices.whole.keeps_order_near(lost))
        mean = self.prices.mean
        return Value(mean(lost, weight), mean(guesses, weight), exact)

    def part_totals(self, state: State, guess: str, seconds: float) -> list[PartTotal]:
        """By rising code."""
        word, letters = state.encode(guess)
        if (book := self.valid_book(state)) and word in book.openers:
            totals = book.part_totals(word, self.prices.loss)
            parts = zip(state.position.parts(letters), totals, strict=True)
            return [PartTotal(code, len(part), total, True) for (code, part), total in parts]
        return sorted(self._parts(state, letters, seconds, seconds * _ROLLOUT_SHARE))

    # ---- The opening book ----

    def valid_book(self, state: State) -> Book | None:
        """The opening book, where its values hold."""
        if state.history or not self._book or self._max_guesses != _book.MAX_GUESSES:
            return None
        is_equal = self.prices.weigh(state.position) == len(state.answers)
        is_same = self._book.answers == derived(state.answers, _book.digest)
        return self._book if is_same and is_equal and not self.prices.weighted else None

    @cached_property
    def _book(self) -> Book | None:
        return _book.book_for(self._start) if self._use_book else None

    def _book_totals(self, state: State, top: int) -> tuple[Totals, int]:
        """With how many of them are proven to be the best."""
        if not (book := self.valid_book(state)):
            return {}, 0
        size, loss = len(state.answers), self.prices.loss
        words = book.best if top <= len(book.best) else book.openers
        totals = {state.guesses.index(w): size + sum(book.part_totals(w, loss)) for w in words}
        return totals, len(book.best)

    # ---- The search ----

    @cached_property
    def _root(self) -> Root:
        position = self.prices.possible(self._start.position)
        if len(position.candidates) > _ORDERED_SIZE:
            order = order_moves(position, _ORDERING_SCORES, Runner(1)).order
        else:
            common = derived(self._start.guesses, commonest_first)
            is_all = len(position.legal) == len(common)
            order = common if is_all else common[np.isin(common, position.legal, kind="table")]
        return Root.of(position, self.prices, order)

    @cached_property
    def _queries(self) -> Queries:
        return Queries(self._root.new_search(self._root.mode, 0, _CACHE_BYTES))

    def _left(self, state: State) -> int:
        return guesses_left(self._max_guesses, len(state.history))

    def _limits(self, seconds: float) -> Limits:
        return Limits(self.stop, work=_as_work(seconds))

    def _in_search(self, state: State) -> tuple[Rows, Rows | None, int]:
        """A position as `Queries` takes it."""
        position, root = self.prices.possible(state.position), self._root
        legal = None if len(position.legal) == len(root.rows) else root.places[position.legal]
        return np.sort(root.places[position.candidates]), legal, self._left(state)

    def _ties(self, position: Position) -> NDArray[np.int64]:
        """By row of the guess list, its order among equals, or -1 if it is not advised. Candidates
        come first, by weight, then a suitable word does, and then the commoner one."""
        ties = derived(self._start.guesses, _ties_of_others).copy()
        candidates = position.candidates[np.argsort(ties[position.candidates])]
        if not self._any_word:
            is_unsuitable = ~derived(self._start.guesses, suitable)
            candidates = candidates[np.argsort(is_unsuitable[candidates], kind="stable")]
            ties[is_unsuitable] = -1
        ties[self.prices.heaviest_first(candidates)] = np.arange(len(candidates))
        return ties

    def _search(
        self, state: State, top: int, known: Totals, ties: NDArray[np.int64], seconds: float
    ) -> tuple[Totals, bool]:
        """First among the guesses that cannot lose, which are far easier to value."""
        end = self.seconds + seconds
        for limit in sorted({self.prices.loss, UNSOLVABLE}):
            known, is_done = self._rank_below(state, top, known, ties, limit, end - self.seconds)
            if len(known) == top or not is_done:
                break
        return known, is_done

    def _rank_below(
        self,
        state: State,
        top: int,
        known: Totals,
        ties: NDArray[np.int64],
        limit: int,
        seconds: float,
    ) -> tuple[Totals, bool]:
        rows, places = self._root.rows, self._root.places
        totals = {places.item(row): total for row, total in known.items()}
        best, is_done = self._queries.rank(
            self._in_search(state), self._limits(seconds), top, ties[rows], totals, limit
        )
        return {rows.item(guess): total for total, _, guess in best}, is_done

    def _parts(
        self, state: State, guess: Letters, search_seconds: float, rollout_seconds: float
    ) -> list[PartTotal]:
        position = self._in_search(state)
        breadth = max(1, _as_work(rollout_seconds) // (_ROLLOUT_WORK * len(position[0])))
        parts = self._queries.evaluate(position, self._limits(search_seconds), guess, breadth)
        return [PartTotal(*part) for part in parts]

    def _totals(self, state: State, rows: list[int], seconds: float) -> Totals:
        """The totals of some trees, with the time shared out between searching and rollouts."""
        share, words = seconds / max(1, len(rows)) / 2, state.position.words
        weight = self.prices.weigh(state.position)
        return {
            row: weight + sum(part.total for part in self._parts(state, words[row], share, share))
            for row in rows
        }

    def _totals_in_turn(self, state: State, rows: list[int], count: int, seconds: float) -> Totals:
        """Rough totals, of which the safest and the `count` shortest are searched one at a time.
        Even shares of the work would finish none, and rank them by the stray losses of rollouts."""
        totals = self._totals(state, rows, seconds * _ROLLOUT_SHARE)
        end, weight = self.seconds + seconds, self.prices.weigh(state.position)
        shortest = sorted(rows, key=lambda row: totals[row] % self.prices.loss)
        safest = min(rows, key=totals.__getitem__)  # the quickest to make sure of, in hard mode
        for row in dict.fromkeys([safest, *shortest[:count]]):
            if self.seconds < end:
                parts = self._parts(state, state.position.words[row], end - self.seconds, 0)
                totals[row] = min(totals[row], weight + sum(part.total for part in parts))
        return totals

    def _shortlist(
        self, state: State, top: int, known: Totals, ties: NDArray[np.int64]
    ) -> list[int]:
        """Guesses to value beside the `known`: the book's best, and those of most entropy."""
        position, book = self.prices.possible(state.position), None if state.history else self._book
        chosen = [state.guesses.index(word) for word in book.best] if book else []
        if len(chosen) < top:
            rows = position.legal[ties[position.legal] >= 0]
            rows = rows[np.argsort(ties[rows])]
            step = 1 + math.isqrt(len(rows) * len(position.candidates) >> 26)
            rows, ranker = rows[::step], Ranker(position, "entropy", position.candidates[::step])
            ranked = ranker.top(position.words[rows], 2 * top, Runner(1))
            chosen += [rows.item(place) for place, bits in ranked if bits > 0 or not place]
        return [row for row in dict.fromkeys(chosen) if row not in known][
            : max(top, _FEWEST_VALUED)
        ]


def _ties_of_others(guesses: WordPool) -> NDArray[np.int64]:
    return len(guesses) + np.argsort(derived(guesses, commonest_first))


def _as_work(seconds: float) -> int:
    return int(min(max(0.0, seconds) * WORK_A_SECOND, NO_WORK_LIMIT))
