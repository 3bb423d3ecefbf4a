cimport cython
from libc.stdint cimport uint8_t

from wordlesim._native.cache cimport Cache


cdef enum:
    MAX_TILES = 40


@cython.final
cdef class Swapper:
    cdef Cache cache
    cdef readonly size_t nodes
    cdef int moves[MAX_TILES][2]
    cdef bint can_solve(
        self, const uint8_t *letters, const uint8_t *solution, int size, int limit
    ) noexcept nogil
