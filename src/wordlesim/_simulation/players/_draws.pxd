cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from wordlesim._native.random cimport next_random


cdef struct Bucket:
    uint32_t threshold  # below which a draw keeps the bucket's own word
    uint32_t alias


@cython.final
cdef class AliasTable:
    cdef const uint8_t[:, ::1] words
    cdef Bucket[::1] buckets

    cdef inline uint32_t draw(self, uint64_t *stream) noexcept nogil:
        """The row of a word, by weight."""
        cdef uint64_t bits = next_random(stream)
        cdef uint32_t row = (bits >> 32) * self.buckets.shape[0] >> 32
        cdef Bucket bucket = self.buckets[row]
        return row if <uint32_t>bits < bucket.threshold else bucket.alias
