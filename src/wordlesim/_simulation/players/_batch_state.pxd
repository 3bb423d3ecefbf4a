cimport cython
from libc.stdint cimport uint8_t, uint64_t

from wordlesim._core cimport Index, Sampler
from wordlesim._native.kernels cimport Candidates, Moves, Picks
from wordlesim._native.memory cimport Arena


@cython.final
cdef class BatchState:
    cdef Arena arena
    cdef Sampler sampler
    cdef Index index
    cdef Candidates *sets
    cdef Moves *moves
    cdef Picks *picks
    cdef const uint8_t[:, ::1] guesses, answers
    cdef readonly uint64_t[::1] streams
    cdef size_t size, waves
    cdef inline int width(self, size_t wave) noexcept nogil
    cdef inline uint64_t games_without(self, const uint8_t *flags, size_t wave) noexcept nogil
