"""The pairs of guesses that cost less than a limit.

A first guess splits the candidates, and a pair's cost comes from what the second does within each
part. The second's letters put a floor under the cost of each large part. Exact costs then replace
the floors, one part at a time, until the pair is out or its cost is known.

Floors and costs are counted as the excess over a perfect split.
"""

cimport cython
from libc.math cimport exp2f, log2
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport qsort
from libc.string cimport memset

from wordlesim._core cimport active_kernels, fill_table, table_bytes
from wordlesim._native.kernels cimport Table, code_size
from wordlesim._native.memory cimport Arena, Mark, Stack
from wordlesim._native.parts cimport Parts, group, make_parts, sort_by_part
from wordlesim._native.stop cimport stopped
from wordlesim._solver._parts cimport (
    ENTROPY, MOST_PARTS, WORST_CASE, Histogram, MetricKind, Splitter,
)

import numpy as np


cdef extern from * nogil:
    """
    typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
    typedef int Ints __attribute__((vector_size(16)));
    static inline Floats positive(Floats x) { return (Floats)((Ints)x & (x > 0)); }
    static inline float sum_of(Floats x) { return (x[0] + x[1]) + (x[2] + x[3]); }
    """
    ctypedef float Floats  # four at a time, since compilers leave these short loops scalar
    Floats positive(Floats x)
    float sum_of(Floats x)


cdef enum:
    BOUNDED = 32  # the largest parts, which get floors
    VECTORS = BOUNDED // 4
    SCORED = 256  # candidates that are scored at a time

cdef double SLACK = 1e-3  # in bits, far above the rounding of floats


cdef struct FirstPart:
    uint32_t size
    const uint32_t *members
    int64_t perfect


cdef int larger_first(const void *a, const void *b) noexcept nogil:
    return <int>(<const FirstPart *>b).size - <int>(<const FirstPart *>a).size


@cython.final
cdef class PairSearch:
    """One thread's search among `guesses`, which come best first by the splitter's metric.

    `costs` are their own, and `places` are where they stand in the order that breaks ties.
    """

    cdef Arena arena
    cdef Stack stack
    cdef Splitter splitter
    cdef Histogram histogram
    cdef MetricKind metric
    cdef const uint8_t[:, ::1] guesses
    cdef const int64_t[::1] costs, places
    cdef object minus_bits  # of the guesses, for entropy
    # The distinct (position, symbol, earlier copies) of the guesses, and which each guess has.
    cdef const int32_t[:, ::1] letters, letters_of
    cdef const uint32_t[::1] rows
    cdef const double[::1] count_logs
    cdef const int64_t[::1] perfect  # what each candidate costs in a part of its own
    cdef int64_t *letter_counts
    cdef int64_t rounding

    # The first guess's parts, and the candidates and their weights in that order.
    cdef Parts grouped
    cdef FirstPart *parts
    cdef Table table
    cdef uint32_t *members
    cdef int64_t *weights

    # For each bounded part: a number to start from, what each letter does to that, and the price
    # of the result. For entropy the letters' gains are subtracted, and otherwise they multiply.
    cdef float starts[BOUNDED]
    cdef float[:, ::1] gains
    cdef float prices[BOUNDED]
    cdef float floors[BOUNDED]

    def __cinit__(self, Splitter splitter not None, guesses, costs, places):
        cdef size_t size = splitter.size, i
        cdef int length = splitter.length, symbols = splitter.symbols, position
        self.arena, self.stack, self.splitter = Arena(), Stack(), splitter
        self.histogram, self.metric = Histogram(splitter), splitter.metric
        self.guesses, self.costs, self.places = guesses, costs, places
        if self.metric == ENTROPY:
            self.minus_bits = -np.array([*map(splitter.value, costs.tolist())])
        cdef int32_t[:, ::1] cells = np.empty(guesses.shape, np.int32)
        for i in range(<size_t>cells.shape[0]):
            for position in range(length):
                cells[i, position] = splitter.cell_of(&self.guesses[i, 0], position)
                cells[i, position] += position * symbols * length
        used, letters_of = np.unique(cells, return_inverse=True)
        self.letters = np.stack(np.unravel_index(used, (length, symbols, length)), 1).astype("i4")
        self.letters_of = letters_of.reshape(guesses.shape).astype(np.int32)
        self.gains = np.zeros((len(used), BOUNDED), np.float32)
        self.rows = np.arange(size, dtype=np.uint32)
        self.count_logs = np.log2(np.arange(size + 1).clip(1))
        self.perfect = np.array(
            [splitter.add_part(0, 1, splitter.weight_of(i)) for i in range(size)], np.int64
        )
        self.letter_counts = <int64_t *>self.arena.take(splitter.letter_count_bytes())
        make_parts(&self.grouped, size, code_size(length), self.stack)
        self.parts = <FirstPart *>self.arena.take(size * sizeof(FirstPart))
        self.table.length, self.table.symbols = length, symbols
        self.table.rows = <uint8_t *>self.arena.take(table_bytes(size, length, symbols))
        self.members = <uint32_t *>self.arena.take(size * sizeof(uint32_t))
        if splitter.weights:
            self.weights = <int64_t *>self.arena.take(size * sizeof(int64_t))
            if splitter.metric == ENTROPY:  # whose terms are rounded, each by a few units
                self.rounding = 64 * size

    def better(self, Py_ssize_t first, int64_t limit, int64_t limit_tie, const uint8_t[::1] stop):
        """A row of (cost, tie, first, second) for each later guess with which `first` comes before
        (limit, limit_tie). A pair's tie is its rank in the order that breaks ties."""
        cdef Py_ssize_t count = self.guesses.shape[0], end = count, second, found = 0
        cdef int64_t[:, ::1] pairs = np.empty((count - first, 4), np.int64)
        cdef int64_t tie, room, excess, place = self.places[first]
        cdef int64_t most = INT64_MAX - self.rounding
        cdef bint is_split = False
        if limit < INT64_MAX:
            most = limit - self.splitter.perfect
        if self.metric == ENTROPY:  # of a pair, which is at most the sum of its guesses'
            needed = self.splitter.bits_needed(limit) + self.minus_bits[first]
            end = self.minus_bits.searchsorted(SLACK - needed, "right")
        with nogil:
            for second in range(first + 1, end):
                tie = min(place, self.places[second]) * count + max(place, self.places[second])
                room = most - (tie > limit_tie)
                if room < 0:
                    continue
                if stopped(&stop[0]):
                    break
                if not is_split:
                    is_split = self.split(first)
                excess = max(0, self.excess(second, room + self.rounding))
                if excess <= room:
                    pairs[found, 0], pairs[found, 1] = self.splitter.perfect + excess, tie
                    pairs[found, 2], pairs[found, 3] = first, second
                    found += 1
        return np.asarray(pairs)[:found]

    cdef bint split(self, Py_ssize_t first) except False nogil:
        """Lay the candidates out by this guess's parts, the largest first."""
        cdef Mark mark = self.stack.top
        cdef size_t size = self.splitter.size, number, i, done = 0
        cdef uint32_t *by_part = <uint32_t *>self.stack.take(size * sizeof(uint32_t))
        cdef FirstPart *part
        active_kernels().score_row(
            &self.guesses[first, 0], &self.splitter.table, self.histogram.codes
        )
        group(&self.grouped, self.histogram.codes)
        cdef uint32_t **ends = sort_by_part(&self.grouped, &self.rows[0], by_part, self.stack)
        for number in range(self.grouped.count):
            i = self.grouped.sizes[number]
            self.parts[number] = FirstPart(i, ends[number] - i, 0)
        qsort(self.parts, self.grouped.count, sizeof(FirstPart), larger_first)
        memset(self.prices, 0, sizeof(self.prices))
        for number in range(self.grouped.count):
            part = &self.parts[number]
            for i in range(part.size):
                self.members[done + i] = part.members[i]
                part.perfect += self.perfect[part.members[i]]
                if self.weights:
                    self.weights[done + i] = self.splitter.weights[part.members[i]]
            if number < BOUNDED and part.size > 1:
                self.fill_gains(number, done)
            done += part.size
        fill_table(&self.table, &self.splitter.words[0, 0], self.members, size)
        self.stack.top = mark
        return True

    cdef inline double times_log(self, int64_t weight) noexcept nogil:
        if not self.weights:
            return weight * self.count_logs[weight]
        return weight * log2(<double>weight) if weight else 0

    cdef void fill_gains(self, size_t number, size_t start) noexcept nogil:
        """A guess gains at most the sum of its letters' entropies, and so leaves some of the
        part's bits. By Jensen's inequality the expected size, and so the worst case, is at least
        two to that power. The parts are at most the product of the letters' outcomes."""
        cdef size_t size = self.parts[number].size, i
        cdef int64_t *weights = self.weights + start if self.weights else NULL
        cdef int64_t outcomes[4]
        cdef int64_t total = 0
        cdef double alone = 0, whole, bits
        for i in range(size):
            total += weights[i] if weights else 1
            alone += self.times_log(weights[i] if weights else 1)
        if not total:
            return
        whole = self.times_log(total)
        bits = (whole - alone) / total - SLACK
        if self.metric == ENTROPY:
            self.starts[number], self.prices[number] = bits, total * self.splitter.cost_of_a_bit()
        else:
            self.starts[number] = 1 if self.metric == MOST_PARTS else exp2f(bits)
            self.prices[number] = 1 if self.metric == WORST_CASE else total
        self.splitter.count_letters(self.members + start, size, weights, self.letter_counts)
        for i in range(<size_t>self.letters.shape[0]):
            self.splitter.letter_outcomes(
                self.letter_counts, total, self.letters[i, 0], self.letters[i, 1],
                self.letters[i, 2], outcomes,
            )
            self.gains[i, number] = self.gain(outcomes, whole, total)

    cdef inline float gain(self, int64_t *outcomes, double whole, int64_t total) noexcept nogil:
        cdef int i, count = 0
        for i in range(4):
            count += outcomes[i] > 0
            whole -= self.times_log(outcomes[i])
        if self.metric == MOST_PARTS:
            return count
        return whole / total if self.metric == ENTROPY else exp2f(-whole / total)

    cdef inline float fill_floors(self, Py_ssize_t second) noexcept nogil:
        """Return the floor of the whole pair."""
        cdef const int32_t *letters = &self.letters_of[second, 0]
        cdef const Floats *prices = <Floats *>self.prices
        cdef const Floats *gains
        cdef Floats left[VECTORS]
        cdef float one = 1, own_parts = -self.costs[second]
        cdef int position, i
        for i in range(VECTORS):
            left[i] = (<Floats *>self.starts)[i]
        if self.metric == ENTROPY:  # outside the loops, so that `left` stays in registers
            for position in range(self.table.length):
                gains = <Floats *>&self.gains[letters[position], 0]
                for i in range(VECTORS):
                    left[i] -= gains[i]
        else:
            for position in range(self.table.length):
                gains = <Floats *>&self.gains[letters[position], 0]
                for i in range(VECTORS):
                    left[i] *= gains[i]
        for i in range(VECTORS):
            if self.metric == ENTROPY:
                left[i] = prices[i] * left[i]
            elif self.metric == MOST_PARTS:  # which are also no more than the guess makes alone
                left[i] = prices[i] - own_parts + positive(own_parts - left[i])
            else:
                left[i] = prices[i] * (left[i] - one)
            left[i] = positive(left[i])
            (<Floats *>self.floors)[i] = left[i]
        if self.metric == WORST_CASE:
            return max(self.floors[0], self.floors[1], self.floors[2], self.floors[3])
        for i in range(1, VECTORS):
            left[0] += left[i]
        return sum_of(left[0])

    cdef int64_t excess(self, Py_ssize_t second, int64_t room) noexcept nogil:
        """Of the first guess with this one. Any number over `room` may stand for another."""
        cdef int width = code_size(self.table.length)
        cdef uint8_t *codes = <uint8_t *>self.histogram.codes
        cdef int64_t *weights = NULL
        cdef int64_t excess = 0, cost
        cdef size_t number, start = 0, scored = 0
        cdef Table rest = self.table
        cdef const FirstPart *part
        if self.fill_floors(second) > room:
            return INT64_MAX
        if self.metric != WORST_CASE:
            for number in range(<size_t>BOUNDED):
                excess += <int64_t>self.floors[number]
        for number in range(self.grouped.count):
            part = &self.parts[number]
            if part.size == 1 or excess > room:
                break
            if scored < start + part.size:
                rest.rows = self.table.rows + table_bytes(scored, rest.length, rest.symbols)
                rest.size = (start + part.size - scored + SCORED - 1) // SCORED * SCORED
                rest.size = min(rest.size, self.table.size - scored)
                active_kernels().score_row(&self.guesses[second, 0], &rest, codes + scored * width)
                scored += rest.size
            if self.weights:
                weights = self.weights + start
            cost = self.histogram.cost_of(codes + start * width, part.size, weights)
            if self.metric == WORST_CASE:
                excess = max(excess, cost - 1)
            else:
                excess += cost - part.perfect
                if number < BOUNDED:
                    excess -= <int64_t>self.floors[number]
            start += part.size
        return excess
