"""The cost of a guess's parts, by each metric.

Costs are integers, and lower is better. A sum of integers does not depend on the order of its
terms, so guesses that tie do so exactly, on every CPU.
"""

cimport cython
from libc.math cimport frexp, ldexp, llrint, log2
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from wordlesim._core cimport active_kernels, fill_table, table_bytes
from wordlesim._native.kernels cimport Code, code_size
from wordlesim._native.logs cimport LOG_BITS, fill_logs
from wordlesim._native.memory cimport Arena, Stack
from wordlesim._native.parts cimport group, make_parts
from wordlesim._native.stop cimport stopped
from wordlesim._native.top cimport insert

import numpy as np


METRICS = ("entropy", "expected-size", "worst-case", "most-parts")
SKIPPED = INT64_MAX

cdef enum:
    MAX_TOP = 64  # past this many wanted guesses, only the caller's limit skips any
    FEW = 16  # candidates, whose codes are quicker to visit again than all bins
    WAYS = 4  # copies of the histogram for byte codes, whose parts are large

cdef double LOG_UNIT = 1LL << LOG_BITS
cdef double WEIGHTED_UNIT = 2.0 ** 56
cdef double SLACK = 1e-6  # in bits, far above any rounding


cdef inline double plogp(double chance) noexcept nogil:
    return chance * log2(chance) if chance > 0 else 0


@cython.final
cdef class Splitter:
    """Some of `words` as the candidates, at first all, ready to be split by any guess. Threads can
    share it until it loads others."""

    def __cinit__(self, const uint8_t[:, ::1] words, int symbols, str metric, weights=None):
        cdef size_t most = words.shape[0], cells = symbols * words.shape[1]
        self.arena, self.words, self.metric = Arena(), words, METRICS.index(metric)
        self.length, self.symbols = words.shape[1], symbols
        self.table.length, self.table.symbols = self.length, symbols
        self.table.rows = <uint8_t *>self.arena.take(table_bytes(most, self.length, symbols))
        if weights is not None and self.metric in (ENTROPY, EXPECTED_SIZE):
            self.given_weights = weights
            self.weight_room = <int64_t *>self.arena.take(most * sizeof(int64_t))
        with nogil:
            self.fill_terms(most)
            self.load(NULL, most)
            if self.metric == ENTROPY:
                self.letter_counts = <int64_t *>self.arena.take(self.letter_count_bytes())
                self.letter_bits = <double *>self.arena.take(8 * self.length * cells)
                self.fill_letter_bits(NULL)

    cdef int fill_terms(self, size_t most) except -1 nogil:
        cdef int64_t size
        self.terms = <int64_t *>self.arena.take((most + 1) * sizeof(int64_t))
        if self.metric == ENTROPY:
            fill_logs(self.terms, most)
        for size in range(1, <int64_t>most + 1):
            if self.metric == ENTROPY:
                self.terms[size] *= size
            elif self.metric == EXPECTED_SIZE:
                self.terms[size] = size * size
            else:
                self.terms[size] = size if self.metric == WORST_CASE else -1
        return 0

    cdef void load(self, const uint32_t *members, size_t size) noexcept nogil:
        """These rows of the words, or the first `size` if NULL. `letter_bits` are left as is."""
        cdef size_t i
        fill_table(&self.table, &self.words[0, 0], members, size)
        self.size, self.total_weight, self.weights, self.perfect = size, size, NULL, 0
        if self.weight_room:
            self.scale_weights(members)
        for i in range(size):
            self.perfect = self.add_part(self.perfect, 1, self.weight_of(i))

    cdef void scale_weights(self, const uint32_t *members) noexcept nogil:
        """By a power of two, which keeps whole numbers in exact proportion, so that their sum times
        their count fits 62 bits. If all are zero, the candidates count equally."""
        cdef double total = 0
        cdef int total_bits, size_bits
        cdef size_t i
        for i in range(self.size):
            total += self.given_weights[members[i] if members else i]
        if total == 0:
            return
        frexp(total, &total_bits)
        frexp(self.size, &size_bits)
        self.weights, self.total_weight = self.weight_room, 0
        for i in range(self.size):
            total = self.given_weights[members[i] if members else i]
            self.weights[i] = llrint(ldexp(total, 61 - size_bits - total_bits))
            self.total_weight += self.weights[i]

    cdef int64_t add_part(self, int64_t cost, uint32_t size, int64_t weight) noexcept nogil:
        if self.metric == WORST_CASE:
            return max(cost, self.terms[size])
        if not self.weights:
            return cost + self.terms[size]
        if self.metric == EXPECTED_SIZE:
            return cost + weight * size
        return cost + <int64_t>(plogp(<double>weight / self.total_weight) * WEIGHTED_UNIT)

    cdef int64_t least_cost(self, size_t parts) noexcept nogil:
        """Of so many parts of candidates that count equally: that of the most even split."""
        cdef size_t size = self.size // parts, larger = self.size % parts
        cdef int64_t large = self.terms[size + (larger > 0)]
        if self.metric == WORST_CASE:
            return large
        return <int64_t>larger * large + <int64_t>(parts - larger) * self.terms[size]

    cdef double bits_of(self, int64_t cost) noexcept nogil:
        if self.weights:
            return -cost / WEIGHTED_UNIT
        return (self.terms[self.size] - cost) / LOG_UNIT / self.size

    cdef double bits_needed(self, int64_t cost) noexcept nogil:
        """A guess whose `most_bits` are fewer is sure to cost more."""
        return 0 if cost == INT64_MAX else self.bits_of(cost) - SLACK

    cdef double cost_of_a_bit(self) noexcept nogil:
        """For each unit of weight."""
        return WEIGHTED_UNIT / self.total_weight if self.weights else LOG_UNIT

    def value(self, int64_t cost):
        """A cost in its metric's own unit."""
        if self.metric == ENTROPY:
            return self.bits_of(cost)
        return <double>cost / self.total_weight if self.metric == EXPECTED_SIZE else abs(cost)

    cdef void count_letters(
        self, const uint32_t *members, size_t size, const int64_t *weights, int64_t *counts
    ) noexcept nogil:
        """The weight of the words with more than k copies of each symbol: of all, and then of
        those that have it at each position."""
        cdef int length = self.length, i, k
        cdef size_t cells = self.symbols * length, row
        cdef uint8_t copies[256]
        cdef const uint8_t *word
        cdef int64_t weight
        memset(copies, 0, 256)
        memset(counts, 0, self.letter_count_bytes())
        for row in range(size):
            word = &self.words[members[row] if members else row, 0]
            weight = weights[row] if weights else 1
            for i in range(length):
                counts[word[i] * length + copies[word[i]]] += weight
                copies[word[i]] += 1
            for i in range(length):
                for k in range(copies[word[i]]):
                    counts[(i + 1) * cells + word[i] * length + k] += weight
            for i in range(length):
                copies[word[i]] = 0

    cdef void fill_letter_bits(self, const uint32_t *members) noexcept nogil:
        """The entropy of each letter's outcomes."""
        cdef double *bits = self.letter_bits
        cdef int64_t outcomes[4]
        cdef int position, symbol, earlier, i
        self.count_letters(members, self.size, self.weights, self.letter_counts)
        for position in range(self.length):
            for symbol in range(self.symbols):
                for earlier in range(self.length):
                    self.letter_outcomes(
                        self.letter_counts, self.total_weight, position, symbol, earlier, outcomes
                    )
                    bits[0] = 0
                    if outcomes[3] < self.total_weight:
                        for i in range(4):
                            bits[0] -= plogp(<double>outcomes[i] / self.total_weight)
                    bits += 1

    def cost_of_parts(self, const int64_t[::1] part_of):
        """Of any split, given as the number of each candidate's part."""
        cdef const int64_t[::1] sizes = np.bincount(part_of)
        cdef int64_t[::1] weights = np.zeros_like(sizes)
        cdef int64_t cost = 0
        cdef Py_ssize_t i
        for i in range(part_of.shape[0]):
            weights[part_of[i]] += self.weight_of(i)
        for i in range(sizes.shape[0]):
            cost = self.add_part(cost, sizes[i], weights[i])
        return cost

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
        cdef double needed = self.bits_needed(limit)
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
                    insert(&best[0], top, costs[i])
                    if best[top - 1] == self.perfect:
                        break
                    if best[top - 1] < limit:
                        needed = self.bits_needed(best[top - 1])
                if stopped(&stop[0]):
                    break
        return np.asarray(costs)


@cython.final
cdef class Histogram:
    """One thread's counts of candidates by code. They are all zero between guesses.

    A ranking needs only the sizes of the parts, and counting straight into a bin for each code is
    faster than `group`.
    """

    def __cinit__(self, Splitter splitter not None):
        cdef size_t most = splitter.words.shape[0]
        self.arena, self.splitter = Arena(), splitter
        self.codes = self.arena.take(most * sizeof(uint32_t) + 8)  # see fetch
        if code_size(splitter.length) < 4:
            self.bins = 3 ** int(splitter.length)
        else:
            self.bins, self.stack = most, Stack()
            make_parts(&self.parts, most, 4, self.stack)
        self.room = max(self.bins, <size_t>WAYS * 256) * sizeof(uint32_t)
        self.counts = <uint32_t *>self.arena.take(self.room)
        if splitter.weight_room:
            self.weights = <int64_t *>self.arena.take((self.bins + most) * sizeof(int64_t))

    cdef int64_t cost(self, const uint8_t *guess) noexcept nogil:
        active_kernels().score_row(guess, &self.splitter.table, self.codes)
        return self.cost_of(self.codes, self.splitter.size, self.splitter.weights)

    cdef int64_t cost_of(
        self, const void *codes, size_t size, const int64_t *weights
    ) noexcept nogil:
        """Of some candidates, by their codes."""
        if self.parts.slots:
            self.parts.candidates = size
            group(&self.parts, codes)
            return cost_by_candidate(self, self.parts.part_of, size, weights)
        if self.splitter.metric == MOST_PARTS and self.bins < 256 and size > FEW:
            return -count_distinct(<uint8_t *>codes, size)
        if weights or 2 * size < self.bins:
            if code_size(self.splitter.length) == 1:
                return cost_by_candidate(self, <uint8_t *>codes, size, weights)
            return cost_by_candidate(self, <uint16_t *>codes, size, weights)
        if code_size(self.splitter.length) == 1:
            count_bytes(<uint8_t *>codes, size, self.counts)
        else:
            count_pairs(<uint16_t *>codes, size, self.counts)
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


cdef int64_t cost_by_candidate(
    Histogram histogram, const Code *bins, size_t size, const int64_t *weights
) noexcept nogil:
    """Visit only the bins that candidates fall in, for when those are few or have weights."""
    cdef const int64_t *terms = histogram.splitter.terms
    cdef uint32_t *counts = histogram.counts
    cdef int64_t cost = 0
    cdef size_t i
    if weights and histogram.splitter.metric == ENTROPY:
        return cost_by_weight(histogram, bins, size, weights)
    for i in range(size):
        counts[bins[i]] += 1
    if weights:
        for i in range(size):
            cost += weights[i] * counts[bins[i]]
        for i in range(size):
            counts[bins[i]] = 0
    elif histogram.splitter.metric == WORST_CASE:
        for i in range(size):
            cost, counts[bins[i]] = max(cost, <int64_t>counts[bins[i]]), 0
    else:
        for i in range(size):
            cost, counts[bins[i]] = cost + terms[counts[bins[i]]], 0
    return cost


cdef int64_t cost_by_weight(
    Histogram histogram, const Code *bins, size_t size, const int64_t *weights
) noexcept nogil:
    """The parts' weights are listed first, so that no branch stands between their logarithms."""
    cdef int64_t *sums = histogram.weights
    cdef int64_t *listed = sums + histogram.bins
    cdef int64_t cost = 0, weight
    cdef size_t i, count = 0
    for i in range(size):
        sums[bins[i]] += weights[i]
    for i in range(size):
        weight, sums[bins[i]] = sums[bins[i]], 0
        listed[count] = weight
        count += weight > 0
    for i in range(count):
        cost = histogram.splitter.add_part(cost, 0, listed[i])
    return cost


cdef int64_t count_distinct(const uint8_t *codes, size_t size) noexcept nogil:
    cdef uint8_t seen[256]
    cdef uint8_t count = 0
    cdef uint64_t packed
    cdef size_t step, i
    memset(seen, 0, 256)
    for step in range(size // 8):
        packed = fetch(codes, step)
        for i in range(8):
            seen[packed >> 8 * i & 0xFF] = 1
    for i in range(size // 8 * 8, size):
        seen[codes[i]] = 1
    for i in range(256):
        count += seen[i]
    return count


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
