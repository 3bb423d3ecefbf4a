# What the other compiled modules may use of the core.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from wordlesim._native.kernels cimport Condition, Kernels, Line, Table, WordSet
from wordlesim._native.memory cimport Arena


cdef const Kernels *active_kernels() noexcept nogil
cdef uint32_t score_code(const uint8_t *guess, const uint8_t *answer, int length) noexcept nogil
cdef size_t table_bytes(size_t size, int length, int symbols) noexcept nogil
cdef void fill_table(
    Table *table, const uint8_t *words, const uint32_t *members, size_t size
) noexcept nogil


@cython.final
cdef class WordTable:
    cdef Arena arena
    cdef uint8_t *unbarred  # a start row for `bar_guesses`, of zeros but for the padding
    cdef Table table


@cython.final
cdef class Index:
    cdef Arena arena
    cdef uint8_t *words
    cdef uint32_t size, line_count
    cdef int length, symbols
    cdef WordSet everything
    cdef Line *bitsets
    cdef uint32_t first_copy_feature[257]
    cdef size_t number_features(self) noexcept nogil
    cdef void fill_bitsets(self) noexcept nogil
    cdef int make_set(self, WordSet *members, Arena arena) except -1
    cdef void filter_by_answer(
        self, const WordSet *members, const uint8_t *guess, const uint8_t *answer, WordSet *kept
    ) noexcept nogil
    cdef void filter_by_score(
        self, const WordSet *members, const uint8_t *guess, uint32_t code, WordSet *kept
    ) noexcept nogil
    cdef void filter_by_scoring(
        self, const WordSet *members, const uint8_t *guess, uint32_t code, WordSet *kept
    ) noexcept nogil

    cdef inline const uint8_t *word(self, size_t row) noexcept nogil:
        return self.words + row * self.length

    cdef inline Line *bitset(self, size_t feature) noexcept nogil:
        return self.bitsets + feature * self.line_count
