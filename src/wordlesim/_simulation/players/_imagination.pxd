cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordlesim._core cimport Index, Sampler, Wave


cdef enum:
    IMAGINED = 16  # room for the words that come to mind at once


@cython.final
cdef class Imagination:
    cdef Sampler sampler
    cdef Index index
    # These are by slot.
    cdef const uint8_t[::1] is_likely
    cdef const uint64_t[::1] letter_sets, word_bits
    cdef const uint8_t[:, ::1] distinct_letters

    cdef void imagine(
        self,
        Wave wave,
        uint64_t games,
        const uint8_t *counts,
        uint64_t *streams,
        uint32_t (*slots)[IMAGINED],
    ) noexcept nogil
    cdef void draw_evenly(
        self,
        Wave wave,
        uint64_t games,
        const uint8_t *counts,
        uint64_t *streams,
        uint32_t (*slots)[IMAGINED],
    ) noexcept nogil
    cdef uint32_t best_of(self, const uint32_t *slots, int size, double likely_bonus) noexcept nogil


cdef inline uint64_t bit_of(const uint8_t *word, int length) noexcept nogil:
    """By a hash. Two words that share a bit only make it pass one over."""
    cdef uint64_t mixed = 0
    cdef int i
    for i in range(length):
        mixed = mixed * 257 + word[i]
    return 1ULL << (mixed * 0x9E3779B97F4A7C15ULL >> 58)
