cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from wordlesim._core cimport WordTable
from wordlesim._native.cache cimport Cache, Key
from wordlesim._native.kernels cimport Scan
from wordlesim._native.memory cimport Arena, Stack
from wordlesim._rules._rows cimport Mode
from wordlesim._solver._parts cimport Histogram, Splitter


cdef struct LinkedRow:
    uint32_t guess  # in the guess list
    uint32_t code
    const LinkedRow *before


cdef struct ChooserNode:
    const uint32_t *members  # among the root's candidates, rising
    uint32_t size
    const LinkedRow *row  # the last one since the root, or NULL


@cython.final
cdef class Chooser:
    cdef const uint8_t[:, ::1] words, candidates
    cdef const uint32_t[::1] candidate_rows, legal_rows
    cdef const uint8_t[::1] has_weight  # for each of the root's candidates
    cdef int length
    cdef Mode mode
    cdef object function
    cdef WordTable guesses
    cdef Splitter splitter
    cdef Histogram histogram
    cdef Cache cache
    cdef Arena arena
    cdef Stack stack
    cdef uint8_t *matrix  # a column of codes for each candidate; NULL if too large to hold
    cdef uint8_t *is_scored
    cdef size_t column_bytes
    cdef uint16_t *cells  # for each letter of each legal guess, the splitter's `cell_of`
    cdef const uint8_t *stop
    # The search of one position.
    cdef int64_t least
    cdef uint32_t choice
    cdef bint is_bounded
    cdef double bits_needed

    cdef int fill_cells(self) except -1
    cdef void watch(self, const uint8_t *stop) noexcept nogil
    cdef int64_t best(self, const ChooserNode *node) except -1 nogil
    cdef bint any_has_weight(self, const ChooserNode *node) noexcept nogil
    cdef Key key_of(self, const ChooserNode *node) noexcept nogil
    cdef int64_t ask(self, const ChooserNode *node) except -1 with gil
    cdef uint8_t *legal_guesses(self, const ChooserNode *node, size_t *count) except NULL nogil
    cdef int64_t search(self, const ChooserNode *node) except -1 nogil
    cdef int try_guess(self, uint32_t row) except -1 nogil
    cdef int try_one_by_one(self, const uint8_t *start) except -1 nogil
    cdef int try_by_collisions(self, const ChooserNode *node, const uint8_t *start) except -1 nogil
    cdef void lower_cap(self, Scan *scan) noexcept nogil
    cdef const uint8_t *column_of(
        self, size_t candidate, size_t first, size_t count
    ) except NULL nogil

    cdef inline double most_bits(self, size_t guess) noexcept nogil:
        cdef const uint16_t *cells = self.cells + guess * self.length
        cdef double bits = 0
        cdef int position
        for position in range(self.length):
            bits += self.splitter.bits_at(position, cells[position])
        return bits
