cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordlesim._native.kernels cimport Table
from wordlesim._native.memory cimport Arena
from wordlesim._native.platform cimport lowest_bit


cdef enum:
    BITS = 64


cdef struct Board:
    const uint32_t *rows  # its candidates, in the guess list
    size_t size


cdef struct Guess:
    uint64_t wins  # the candidates that it is
    uint64_t parts[BITS]  # for each candidate, those of its board that share its score


cdef struct Known:
    uint64_t position
    double waste


cdef struct Outcomes:
    # A guess's parts, board after board, and the expected waste so far.
    uint64_t parts[BITS]  # less any candidate that is won
    double chances[BITS]
    int starts[BITS + 1]
    int boards
    int last_open  # the last board with a part of several
    double waste, limit


@cython.final
cdef class Lookahead:
    cdef const uint8_t[:, ::1] words
    cdef Arena arena
    cdef Table table
    cdef int size, outcomes
    cdef uint32_t rows[BITS]
    cdef double chances[BITS]
    cdef uint64_t boards[BITS]  # for each candidate, all those of its board
    cdef Guess candidates[BITS]
    cdef uint64_t prepared  # of those
    cdef Known *known
    cdef void load(self, const Board *boards, size_t count, const double *chances) noexcept nogil
    cdef double wasted_by(self, uint32_t row, double limit) noexcept nogil
    cdef bint is_exhausted(self) noexcept nogil
    cdef void prepare(self, Guess *guess, uint32_t row) noexcept nogil
    cdef double miss_chance(self, uint64_t wins, uint64_t position) noexcept nogil
    cdef double play(self, const Guess *guess, uint64_t position, double limit) noexcept nogil
    cdef void add_up(
        self, Outcomes *outcomes, int board, uint64_t after, double chance, bint is_open
    ) noexcept nogil
    cdef double waste(self, uint64_t position) noexcept nogil

    cdef inline double weigh(self, uint64_t candidates) noexcept nogil:
        cdef double weight = 0
        while candidates:
            weight += self.chances[lowest_bit(candidates)]
            candidates &= candidates - 1
        return weight
