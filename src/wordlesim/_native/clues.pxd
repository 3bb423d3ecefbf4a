# The one place that reads a row. The filter, the modes and the test for contradictions all
# start from its clues.

from libc.stdint cimport uint8_t, uint32_t

from wordlesim._native.kernels cimport MAX_LENGTH


cdef struct Clue:
    # What a row says of the letter at one position of its guess.
    bint green  # the answer has it here, or else has not
    int earlier  # its copies earlier in the guess
    int shown  # its green and yellow copies: the answer has at least so many
    bint capped  # a copy is black, so the answer has no more than that


cdef inline bint read_row(
    const uint8_t *guess, uint32_t code, int length, Clue *clues
) noexcept nogil:
    """A word gives the guess this code exactly when it fits every clue, unless this returns False:
    yellows are handed out from the left, so no word gives one after a black copy."""
    cdef uint8_t colors[MAX_LENGTH]
    cdef bint in_order = True
    cdef Clue *clue
    cdef int i, j
    for i in range(length):
        colors[i], code = code % 3, code // 3
    for i in range(length):
        clue = &clues[i]
        clue.green, clue.earlier, clue.shown, clue.capped = colors[i] == 2, 0, 0, False
        for j in range(length):
            if guess[j] == guess[i]:
                clue.earlier += j < i
                clue.shown += colors[j] > 0
                clue.capped |= colors[j] == 0
                in_order &= not (j < i and colors[j] == 0 and colors[i] == 1)
    return in_order
