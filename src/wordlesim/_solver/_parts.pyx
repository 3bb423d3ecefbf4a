"""The cost of a guess's parts, by each metric.

Costs are integers, and lower is better. A sum of integers does not depend on the order of its
terms, so guesses that tie do so exactly, on every CPU.
"""

cimport cython
from libc.math cimport llround, log2
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from wordlesim._core cimport active_kernels, fill_table, table_bytes
from wordlesim._native.kernels cimport Code, Table, code_size
from wordlesim._native.logs cimport LOG_BITS, fill_logs
from wordlesim._native.memory cimport Arena, Stack
from wordlesim._native.parts cimport Parts, group, make_parts
from wordlesim._native.stop cimport stopped

import numpy as np


cdef enum MetricNumber:
    ENTROPY
    EXPECTED_SIZE
    WORST_CASE
    MOST_PARTS

METRICS = ("entropy", "expected-size", "worst-case", "most-parts")
SKIPPED = INT64_MAX

cdef enum:
    MAX_TOP = 64  # past this many wanted guesses, only the caller's limit skips any
    WAYS = 4  # copies of the histogram for byte codes, whose parts are large

cdef double LOG_UNIT = 1LL << LOG_BITS
cdef double WEIGHTED_UNIT = 2.0 ** 56
cdef double SLACK = 1e-6  # in bits, far above any rounding


cdef inline double plogp(double chance) noexcept nogil:
    return chance * log2(chance) if chance > 0 else 0


@cython.final
cdef class Splitter:
    """One set of candidates, ready to be split by any guess. Threads can share it.

    `weights`, if given, are integers whose sum times their count fits 62 bits.
    """

    cdef Arena arena
    cdef Table table
    cdef MetricNumber metric
    cdef size_t size
    cdef int length, symbols
    cdef int64_t *weights
    cdef int64_t total_weight
    cdef int64_t *terms  # what a part of each size adds to the cost
    cdef double *letter_bits  # by position, symbol and earlier copies
    cdef int64_t perfect  # the cost of a part for each candidate, which nothing beats

    def __cinit__(
        self,
        const uint8_t[:, ::1] candidates,
        int symbols,
        str metric,
        const int64_t[::1] weights=None,
    ):
        self.arena = Arena()
        self.metric = METRICS.index(metric)
        self.size, self.length, self.symbols = candidates.shape[0], candidates.shape[1], symbols
        self.table.length, self.table.symbols = self.length, symbols
        self.table.rows = <uint8_t *>self.arena.take(table_bytes(self.size, self.length, symbols))
        self.total_weight = self.size
        if weights is not None and self.metric in (ENTROPY, EXPECTED_SIZE):
            self.weights = <int64_t *>self.arena.take(weights.nbytes)
            memcpy(self.weights, &weights[0], weights.nbytes)
            self.total_weight = np.sum(weights)
        with nogil:
            fill_table(&self.table, &candidates[0, 0], NULL, self.size)
            self.fill_terms()
            if self.metric == ENTROPY:
                self.fill_letter_bits(&candidates[0, 0])

    cdef int fill_terms(self) except -1 nogil:
        cdef int64_t size
        self.terms = <int64_t *>self.arena.take((self.size + 1) * sizeof(int64_t))
        if self.metric == ENTROPY:
            fill_logs(self.terms, self.size)
        for size in range(1, <int64_t>self.size + 1):
            if self.metric == ENTROPY:
                self.terms[size] *= size
            elif self.metric == EXPECTED_SIZE:
                self.terms[size] = size * size
            else:
                self.terms[size] = size if self.metric == WORST_CASE else -1
        for size in range(<int64_t>self.size):
            self.perfect = self.add_part(self.perfect, 1, self.weights[size] if self.weights else 1)
        return 0

    cdef inline int64_t add_part(self, int64_t cost, uint32_t size, int64_t weight) noexcept nogil:
        if self.metric == WORST_CASE:
            return max(cost, self.terms[size])
        if not self.weights:
            return cost + self.terms[size]
        if self.metric == EXPECTED_SIZE:
            return cost + weight * size
        return cost + llround(plogp(<double>weight / self.total_weight) * WEIGHTED_UNIT)

    cdef double bits_of(self, int64_t cost) noexcept nogil:
        if self.weights:
            return -cost / WEIGHTED_UNIT
        return (self.terms[self.size] - cost) / LOG_UNIT / self.size

    def value(self, int64_t cost):
        """A cost in its metric's own unit."""
        if self.metric == ENTROPY:
            return self.bits_of(cost)
        return <double>cost / self.total_weight if self.metric == EXPECTED_SIZE else abs(cost)

    cdef int fill_letter_bits(self, const uint8_t *words) except -1 nogil:
        """The entropy of two facts about the answer: whether it has a symbol at a position, and
        whether it has more than k copies of it.

        Those facts, for each letter of a guess with k its earlier copies, fix the score. Entropy
        is subadditive, so the sum over a guess's letters is an upper bound on its own.
        """
        cdef size_t cells = self.symbols * self.length, row, cell
        cdef int64_t *anywhere = <int64_t *>self.arena.take(cells * sizeof(int64_t))
        cdef int64_t *here = <int64_t *>self.arena.take(self.length * cells * sizeof(int64_t))
        cdef uint8_t copies[256]
        cdef const uint8_t *word
        cdef int64_t weight, green, both, many
        cdef double total = self.total_weight
        cdef int i, k
        memset(copies, 0, 256)
        for row in range(self.size):
            word, weight = words + row * self.length, self.weights[row] if self.weights else 1
            for i in range(self.length):
                anywhere[word[i] * self.length + copies[word[i]]] += weight
                copies[word[i]] += 1
            for i in range(self.length):
                for k in range(copies[word[i]]):
                    here[i * cells + word[i] * self.length + k] += weight
            for i in range(self.length):
                copies[word[i]] = 0
        self.letter_bits = <double *>self.arena.take(self.length * cells * sizeof(double))
        for cell in range(self.length * cells):
            green, both = here[cell - cell % self.length], here[cell]
            many = anywhere[cell % cells]
            if green or many:
                self.letter_bits[cell] = -(
                    plogp(both / total)
                    + plogp((green - both) / total)
                    + plogp((many - both) / total)
                    + plogp((self.total_weight - green - many + both) / total)
                )
        return 0

    cdef inline double most_bits(self, const uint8_t *guess) noexcept nogil:
        cdef double bits = 0
        cdef int i, j, earlier
        for i in range(self.length):
            earlier = 0
            for j in range(i):
                earlier += guess[j] == guess[i]
            bits += self.letter_bits[(i * self.symbols + guess[i]) * self.length + earlier]
        return bits

    def costs(
        self,
        const uint8_t[:, ::1] guesses,
        const uint32_t[::1] rows,
        Py_ssize_t top,
        int64_t limit,
        const uint8_t[::1] stop not None,
    ):
        """The cost of each of these rows of `guesses`, where ties go to the earlier one.

        A guess may be given as SKIPPED if it provably costs more than `limit`, or is not among
        the `top` best of these.
        """
        cdef int64_t[::1] costs = np.full(rows.shape[0], SKIPPED, np.int64)
        cdef Histogram histogram = Histogram(self)
        cdef int64_t best[MAX_TOP]
        cdef double needed = self.bits_of(limit) - SLACK if limit != INT64_MAX else 0
        cdef const uint8_t *guess
        cdef Py_ssize_t i
        with nogil:
            for i in range(MAX_TOP):
                best[i] = INT64_MAX
            for i in range(rows.shape[0]):
                guess = &guesses[rows[i], 0]
                if self.letter_bits and self.most_bits(guess) < needed:
                    continue
                costs[i] = histogram.cost(guess)
                if top <= MAX_TOP and costs[i] < best[top - 1]:
                    insert(best, top, costs[i])
                    if best[top - 1] == self.perfect:
                        break
                    if best[top - 1] < limit:
                        needed = self.bits_of(best[top - 1]) - SLACK
                if stopped(&stop[0]):
                    break
        return np.asarray(costs)


cdef inline void insert(int64_t *rising, Py_ssize_t size, int64_t value) noexcept nogil:
    """Put a value in its place, dropping the last."""
    while size > 1 and rising[size - 2] > value:
        rising[size - 1] = rising[size - 2]
        size -= 1
    rising[size - 1] = value


@cython.final
@cython.internal
cdef class Histogram:
    """One thread's counts of candidates by code. They are all zero between guesses.

    A ranking needs only the sizes of the parts, and counting straight into a bin for each code is
    faster than `group`.
    """

    cdef Arena arena
    cdef Splitter splitter
    cdef void *codes
    cdef size_t bins, room
    cdef uint32_t *counts
    cdef int64_t *weights
    cdef Stack stack
    cdef Parts parts  # codes of four bytes are too many for bins, so their parts' numbers serve

    def __cinit__(self, Splitter splitter not None):
        self.arena, self.splitter = Arena(), splitter
        self.codes = self.arena.take(splitter.size * sizeof(uint32_t) + 8)  # see fetch
        if code_size(splitter.length) < 4:
            self.bins = 3 ** int(splitter.length)
        else:
            self.bins, self.stack = splitter.size, Stack()
            make_parts(&self.parts, splitter.size, 4, self.stack)
        self.room = max(self.bins, <size_t>WAYS * 256) * sizeof(uint32_t)
        self.counts = <uint32_t *>self.arena.take(self.room)
        if splitter.weights:
            self.weights = <int64_t *>self.arena.take(self.bins * sizeof(int64_t))

    cdef int64_t cost(self, const uint8_t *guess) noexcept nogil:
        active_kernels().score_row(guess, &self.splitter.table, self.codes)
        if self.parts.slots:
            group(&self.parts, self.codes)
            return cost_by_candidate(self, self.parts.part_of)
        if self.weights or 2 * self.splitter.size < self.bins:
            if code_size(self.splitter.length) == 1:
                return cost_by_candidate(self, <uint8_t *>self.codes)
            return cost_by_candidate(self, <uint16_t *>self.codes)
        if code_size(self.splitter.length) == 1:
            count_bytes(<uint8_t *>self.codes, self.splitter.size, self.counts)
        else:
            count_pairs(<uint16_t *>self.codes, self.splitter.size, self.counts)
        return self.cost_by_bin()

    cdef int64_t cost_by_bin(self) noexcept nogil:
        cdef const int64_t *terms = self.splitter.terms
        cdef const uint32_t *counts = self.counts
        cdef int64_t cost = 0
        cdef size_t code
        if self.splitter.metric == WORST_CASE:
            for code in range(self.bins):
                cost = max(cost, <int64_t>counts[code])
        else:
            for code in range(self.bins):
                cost += terms[counts[code]]
        memset(self.counts, 0, self.room)
        return cost


cdef int64_t cost_by_candidate(Histogram histogram, const Code *bins) noexcept nogil:
    """Visit only the bins that candidates fall in, for when those are few or have weights."""
    cdef uint32_t *counts = histogram.counts
    cdef int64_t *weights = histogram.weights
    cdef size_t i, size = histogram.splitter.size
    cdef int64_t cost = 0
    for i in range(size):
        counts[bins[i]] += 1
        if weights:
            weights[bins[i]] += histogram.splitter.weights[i]
    for i in range(size):
        if not weights:
            cost = histogram.splitter.add_part(cost, counts[bins[i]], 0)
        elif counts[bins[i]]:
            cost = histogram.splitter.add_part(cost, counts[bins[i]], weights[bins[i]])
            weights[bins[i]] = 0
        counts[bins[i]] = 0
    return cost


# Both counters fetch eight bytes of codes at a time, one step ahead. Where speculative store
# bypass is disabled, a fetch would otherwise wait for the address of the increment before it.

cdef inline uint64_t fetch(const void *codes, size_t step) noexcept nogil:
    cdef uint64_t packed
    memcpy(&packed, <const char *>codes + 8 * step, 8)
    return packed


cdef void count_bytes(const uint8_t *codes, size_t size, uint32_t *counts) noexcept nogil:
    """Neighbors often share a code, so they take turns among several histograms."""
    cdef uint64_t packed, ahead = fetch(codes, 0)
    cdef size_t step, i
    for step in range(size // 8):
        packed, ahead = ahead, fetch(codes, step + 1)
        for i in range(8):
            counts[i % WAYS * 256 + (packed >> 8 * i & 0xFF)] += 1
    for i in range(size // 8 * 8, size):
        counts[codes[i]] += 1
    for i in range(256):
        for step in range(1, <size_t>WAYS):
            counts[i] += counts[step * 256 + i]


cdef void count_pairs(const uint16_t *codes, size_t size, uint32_t *counts) noexcept nogil:
    cdef uint64_t packed, ahead = fetch(codes, 0)
    cdef size_t step, i
    for step in range(size // 4):
        packed, ahead = ahead, fetch(codes, step + 1)
        for i in range(4):
            counts[packed >> 16 * i & 0xFFFF] += 1
    for i in range(size // 4 * 4, size):
        counts[codes[i]] += 1
