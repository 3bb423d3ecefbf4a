cimport cython
from libc.stdint cimport uint32_t, uint64_t

from wordlesim._native.random cimport next_random


cdef struct Bucket:
    uint32_t threshold  # below which a draw keeps the bucket's own row
    uint32_t alias


@cython.final
cdef class AliasTable:
    cdef Bucket[::1] buckets

    cdef inline uint32_t draw(self, uint64_t *stream) noexcept nogil:
        """A row, by weight."""
        cdef uint64_t bits = next_random(stream), size = self.buckets.shape[0]
        # A bucket in the upper half, and a place within it in the lower.
        cdef uint64_t scaled = (bits >> 32) * size + ((bits & 0xFFFFFFFFULL) * size >> 32)
        cdef Bucket bucket = self.buckets[scaled >> 32]
        cdef uint32_t is_kept = -<uint32_t>(<uint32_t>scaled < bucket.threshold)
        return scaled >> 32 & is_kept | bucket.alias & ~is_kept
