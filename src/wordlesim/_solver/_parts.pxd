cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from wordlesim._native.kernels cimport Table
from wordlesim._native.memory cimport Arena, Stack
from wordlesim._native.parts cimport Parts


cdef enum MetricKind:
    ENTROPY
    EXPECTED_SIZE
    WORST_CASE
    MOST_PARTS


@cython.final
cdef class Splitter:
    cdef Arena arena
    cdef const uint8_t[:, ::1] words
    cdef const double[::1] given_weights
    cdef Table table
    cdef MetricKind metric
    cdef size_t size
    cdef int length, symbols
    cdef int64_t *weights  # of the candidates, or NULL where they count equally
    cdef int64_t *weight_room
    cdef int64_t total_weight
    cdef int64_t *terms  # what a part of each size adds to the cost
    cdef int64_t *letter_counts
    cdef double *letter_bits
    cdef int64_t perfect  # the cost of a part for each candidate, which nothing beats
    cdef int fill_terms(self, size_t most) except -1 nogil
    cdef void load(self, const uint32_t *members, size_t size) noexcept nogil
    cdef void scale_weights(self, const uint32_t *members) noexcept nogil
    cdef int64_t add_part(self, int64_t cost, uint32_t size, int64_t weight) noexcept nogil
    cdef int64_t least_cost(self, size_t parts) noexcept nogil
    cdef double bits_of(self, int64_t cost) noexcept nogil
    cdef double bits_needed(self, int64_t cost) noexcept nogil
    cdef double cost_of_a_bit(self) noexcept nogil
    cdef void count_letters(
        self, const uint32_t *members, size_t size, const int64_t *weights, int64_t *counts
    ) noexcept nogil
    cdef void fill_letter_bits(self, const uint32_t *members) noexcept nogil

    cdef inline int64_t weight_of(self, size_t candidate) noexcept nogil:
        return self.weights[candidate] if self.weights else 1

    cdef inline size_t letter_count_bytes(self) noexcept nogil:
        return (self.length + 1) * self.symbols * self.length * sizeof(int64_t)

    cdef inline void letter_outcomes(
        self,
        const int64_t *counts,
        int64_t total,
        int position,
        int symbol,
        int earlier,
        int64_t *outcomes,
    ) noexcept nogil:
        """The weight of the four outcomes of two facts about the answer: whether it has a symbol
        at a position, and whether it has more than `earlier` copies of it.

        Those facts, for each letter of a guess with its earlier copies, fix the score. Entropy is
        subadditive, so the sum over a guess's letters is an upper bound on its own.
        """
        cdef const int64_t *here = counts + ((position + 1) * self.symbols + symbol) * self.length
        cdef int64_t many = counts[symbol * self.length + earlier]
        outcomes[0], outcomes[1] = here[earlier], here[0] - here[earlier]
        outcomes[2], outcomes[3] = many - here[earlier], total - many - outcomes[1]

    cdef inline uint16_t cell_of(self, const uint8_t *guess, int position) noexcept nogil:
        """Within a position's `letter_bits`: by symbol and earlier copies."""
        cdef int i, earlier = 0
        for i in range(position):
            earlier += guess[i] == guess[position]
        return guess[position] * self.length + earlier

    cdef inline double bits_at(self, int position, uint16_t cell) noexcept nogil:
        return self.letter_bits[position * self.symbols * self.length + cell]

    cdef inline double most_bits(self, const uint8_t *guess) noexcept nogil:
        cdef double bits = 0
        cdef int position
        for position in range(self.length):
            bits += self.bits_at(position, self.cell_of(guess, position))
        return bits


@cython.final
cdef class Histogram:
    cdef Arena arena
    cdef Splitter splitter
    cdef void *codes
    cdef size_t bins, room
    cdef uint32_t *counts
    cdef int64_t *weights
    cdef Stack stack
    cdef Parts parts  # codes of four bytes are too many for bins, so their parts' numbers serve
    cdef int64_t cost(self, const uint8_t *guess) noexcept nogil
    cdef int64_t cost_of(
        self, const void *codes, size_t size, const int64_t *weights
    ) noexcept nogil
    cdef int64_t cost_by_bin(self) noexcept nogil
