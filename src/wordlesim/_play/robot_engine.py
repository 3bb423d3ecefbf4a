"""A pool and a player in the form that the core plays on.

Both pickle without their compiled parts, which each process builds on first use.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.precision import rounded
from wordlesim._base.tasks import Runner, Scratch, StopFlag, aligned
from wordlesim._play._waves import (
    GameList,
    OpenerGameList,
    Recorder,
    SortedPool,
    Tally,
)
from wordlesim._play.by_opener import Strips, strips_for
from wordlesim._play.engine import Chunk, Counts, Engine, Recorded, Schedule
from wordlesim._rules.scores import SCORES, Scores
from wordlesim._words import encoding
from wordlesim._words.encoding import MAX_SYMBOLS, sorting_workload
from wordlesim._words.pool import WordPool, derived, effective_weights

_NEGLIGIBLE = 1e-280
_USUAL_POOL = 1 << 14  # above this size, a game takes time in proportion to the pool
# The heaviest words get lines of their own, where they leave a weighted pick little to refuse.
_HEAVY_WORDS = 256
_TAIL_SHARE = 0.3  # the most that a tail's bound may be, beside the weight of the words before it
# Sorting the pool by an opener pays after so many games, and one more for each few of its words.
_GAMES_A_SORT = 200
_WORDS_A_GAME = 6
_MOST_SORTED_BYTES = 64 << 20  # on each thread
_LEAST_OPENERS = 256  # with fewer, the mean of games by opener would be too far from normal

AnyDealer = TypeVar("AnyDealer", Tally, Recorder)


class IndexedPool(DropsCaches):
    """A pool's words, heaviest first, with their index and their sampler."""

    def __init__(self, pool: WordPool) -> None:
        self.alphabet = pool.alphabet
        self.letters = pool.array
        self.weights = effective_weights(pool)
        self.rows = np.arange(len(pool.array))  # of the pool
        if self.weights is not None:
            self.rows = encoding.order_of(-self.weights)
            self.letters = self.letters[self.rows]
            ratios = self.weights[self.rows] / self.weights.max()
            # Scaling the weights changes their ratios' last bits, which must not change a game.
            fractions, exponents = np.frexp(ratios)
            ratios = np.ldexp(rounded(fractions), exponents)
            # Arithmetic on subnormal numbers is too coarse to pick by.
            self.weights = np.where(ratios > 0, np.maximum(ratios, _NEGLIGIBLE), 0)

    @staticmethod
    def of(pool: WordPool) -> "IndexedPool":
        """The pool keeps it, so that a new player on that pool costs nothing."""
        return derived(pool, IndexedPool)

    @cached_property
    def tail(self) -> int | None:
        """The row from which most of the words are too light to be worth weighing one by one."""
        weights = self.weights
        row = _HEAVY_WORDS
        while weights is not None and 2 * row <= len(weights):
            if (len(weights) - row) * weights[row] <= _TAIL_SHARE * np.cumsum(weights[:row])[-1]:
                return row
            row *= 2
        return None

    @cached_property
    def index(self) -> _core.Index:
        banded = self.weights is not None and len(self.letters) > 2 * _HEAVY_WORDS
        bands = [_HEAVY_WORDS] if banded else []
        if self.tail is not None and self.tail > _HEAVY_WORDS:
            bands.append(self.tail)
        workload = sorting_workload(len(self.letters))
        return Runner(1).run(lambda _: _core.Index(self.letters, bands), workload)

    @cached_property
    def sampler(self) -> _core.Sampler:
        weights = None if self.weights is None else aligned(self.weights)
        return _core.Sampler(self.index, weights, self.tail)

    @cached_property
    def sorted(self) -> Scratch[SortedPool]:
        return Scratch(partial(SortedPool, self.sampler))

    @cached_property
    def slot_of_row(self) -> NDArray[np.uint32]:
        """By row of the pool as it was given."""
        slots = np.empty_like(self.index.slots)
        slots[self.rows] = self.index.slots
        return slots

    @cached_property
    def words(self) -> list[str]:
        """By slot."""
        return encoding.decode(self.index.words, self.alphabet)

    @cached_property
    def slots(self) -> dict[str, int]:
        return {self.words[slot]: slot for slot in self.index.slots.tolist()}


class RobotEngine(Engine, DropsCaches):
    """The robot in the core. Its numbers for guesses are the pool's slots, and then `others`."""

    def __init__(self, pool: IndexedPool, openers: Sequence[str]) -> None:
        self.pool = pool
        self.openers = openers
        self.length = pool.letters.shape[1]
        self.alphabet = widened(pool.alphabet, "".join(openers))
        self.cost = max(1.0, len(pool.letters) / _USUAL_POOL)

    @cached_property
    def loop(self) -> _core.RobotLoop:
        openers = encoding.encode(self.openers, self.alphabet, self.length)
        return _core.RobotLoop(self.pool.sampler, openers)

    @property
    def others(self) -> Sequence[str]:
        return self.openers

    @cached_property
    def words(self) -> list[str]:
        return [*self.pool.words, *self.others]

    @cached_property
    def scores(self) -> Scores:
        return SCORES[self.length]

    def schedule(self, whole: Chunk) -> Schedule:
        if self._goes_by_opener(whole):
            return Schedule(is_sorted=True, strips=strips_for(len(self.pool.letters)))
        return Schedule(is_sorted=bool(self.openers) and self._repays_sorting(whole, 1))

    def split(self, whole: Chunk, size: int, start: int) -> Iterator[Chunk]:
        if not whole.schedule.strips:
            return super().split(whole, size, start)
        return map(whole.part, self._strips(whole).cells(size, start))

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        tally = Tally(len(chunk.answers), by_answer=chunk.guesses_left is not None)
        return Counts(*self._play(tally, chunk, stop).counts())

    def record(self, chunk: Chunk, stop: StopFlag) -> Recorded:
        return self.tally_and_record(chunk, stop)[1]

    def tally_and_record(
        self, chunk: Chunk, stop: StopFlag, once_an_answer: bool = False
    ) -> tuple[Counts, Recorded]:
        recorder = Recorder(len(chunk.answers), by_answer=chunk.guesses_left is not None)
        self._play(recorder, chunk, stop)
        return Counts(*recorder.counts()), Recorded(*recorder.games(), self._strings)

    def turns(self, chunk: Chunk, stop: StopFlag) -> NDArray[np.void]:
        """Only that part of a record, which spares spelling its words."""
        return self._play(Recorder(len(chunk.answers), by_answer=False), chunk, stop).games()[2]

    @cached_property
    def _strings(self) -> NDArray[np.str_]:
        slots = encoding.as_strings(self.pool.index.words, self.alphabet)
        return np.append(slots, np.array(self.others, str))

    def _play(self, dealer: AnyDealer, chunk: Chunk, stop: StopFlag) -> AnyDealer:
        answers = encoding.recode(chunk.answers, chunk.alphabet, self.alphabet)
        slots = None if chunk.known is None else self.pool.slot_of_row[chunk.known]
        given = chunk, answers, slots
        if chunk.schedule.strips:
            game_list: GameList = OpenerGameList(*given, self._strips(chunk), self.pool.index.slots)
        elif chunk.schedule.is_sorted:
            game_list = GameList(*given)
        else:
            return dealer.play(self.loop, GameList(*given), None, stop)
        with self.pool.sorted.borrow() as pool:
            return dealer.play(self.loop, game_list, pool, stop)

    def _repays_sorting(self, chunk: Chunk, openers: int) -> bool:
        size = len(self.pool.letters)
        return (
            chunk.known is not None
            and chunk.run_games >= openers * (_GAMES_A_SORT + size // _WORDS_A_GAME)
            and 0 < self.pool.index.bitset_bytes <= _MOST_SORTED_BYTES
        )

    def _goes_by_opener(self, chunk: Chunk) -> bool:
        size = len(self.pool.letters)
        is_drawn = not self.openers and size >= _LEAST_OPENERS
        # Most games that stop at a yellow end with their opener, and so would gain nothing.
        return is_drawn and not chunk.stop_at_yellow and self._repays_sorting(chunk, size)

    def _strips(self, chunk: Chunk) -> Strips:
        """Those of the latest run are kept."""
        kept = next(iter(self._latest_strips), None)
        count = chunk.schedule.strips
        is_same = kept is not None and (kept.key, kept.count) == (chunk.key, count)
        if kept is not None and is_same and np.array_equal(kept.ends, chunk.ends):
            return kept
        weights = self.pool.weights
        if weights is None:
            weights = np.ones(len(self.pool.letters))
        strips = Strips(count, chunk.ends, chunk.key, weights)
        self._latest_strips[:] = [strips]
        return strips

    @cached_property
    def _latest_strips(self) -> list[Strips]:
        return []


def widened(alphabet: str, symbols: str) -> str:
    """An alphabet in which the same rows spell the same words, with more symbols after them."""
    fold = encoding.fold_of(alphabet)
    wider = alphabet + "".join(sorted(set(fold.key(symbols)) - set(alphabet)))
    return encoding.alphabet_with(wider[:MAX_SYMBOLS], fold, encoding.spellings_of(alphabet))
