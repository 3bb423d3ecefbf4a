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


cdef inline bint is_within(const uint8_t *word, int length, Range bounds) noexcept nogil:
    """What `bar_guesses` tests, for a word that is not in a Table."""
    cdef uint8_t value = 0
    cdef int i
    if bounds.row < length:
        value = word[bounds.row]
    else:
        for i in range(length):
            value += word[i] == bounds.row - length
    return <uint8_t>(value - bounds.least) <= bounds.span
