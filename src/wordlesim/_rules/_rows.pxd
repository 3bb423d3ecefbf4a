from libc.stdint cimport uint8_t, uint32_t

from wordlesim._native.kernels cimport Range


cdef enum Mode:
    NORMAL
    HARD
    STRICT


cdef Mode mode_named(str name) except *
cdef int row_ranges(
    const uint8_t *guess, uint32_t code, int length, Mode mode, Range *ranges
) noexcept nogil
