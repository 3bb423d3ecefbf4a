"""What a row says of the answer, and what it allows of later guesses in each mode."""

from wordlesim._native.clues cimport Clue, read_row
from wordlesim._native.kernels cimport MAX_LENGTH

import numpy as np

MODES = ("normal", "hard", "strict")


cdef Mode mode_named(str name) except *:
    return <Mode><int>MODES.index(name)


cdef int row_ranges(
    const uint8_t *guess, uint32_t code, int length, Mode mode, Range *ranges
) noexcept nogil:
    """The modes' rules, as at most two ranges a letter on the rows of a Table. Returns their count.

    Hard mode keeps each green in place, and each letter as often as it was shown. Strict mode asks
    for every clue.
    """
    cdef Clue clues[MAX_LENGTH]
    cdef bint strict = mode == STRICT, in_order = read_row(guess, code, length, clues)
    cdef int i, span, count = 0
    if strict and not in_order:
        ranges[0] = Range(length + guess[0], MAX_LENGTH + 1, 0)  # no word has so many copies
        return 1
    for i in range(0 if mode == NORMAL else length):
        if clues[i].green or strict:
            # 255 values from the next symbol on are all but this one.
            ranges[count] = Range(i, guess[i], 0) if clues[i].green else Range(i, guess[i] + 1, 254)
            count += 1
        if not clues[i].earlier and (clues[i].shown or strict):
            span = 0 if strict and clues[i].capped else MAX_LENGTH
            ranges[count] = Range(length + guess[i], clues[i].shown, span)
            count += 1
    return count


def allowed(
    str mode,
    const uint8_t[::1] guess,
    uint32_t code,
    const uint8_t[:, ::1] words,
    const uint32_t[::1] rows,
):
    """Which of these rows of `words` the mode allows after a guess and its code."""
    cdef uint8_t[::1] legal = np.ones(rows.shape[0], np.uint8)
    cdef Range ranges[2 * MAX_LENGTH]
    cdef int i, length = guess.shape[0]
    cdef int count = row_ranges(&guess[0], code, length, mode_named(mode), ranges)
    cdef Py_ssize_t row
    with nogil:
        for row in range(rows.shape[0]):
            for i in range(count):
                if not is_within(&words[rows[row], 0], length, ranges[i]):
                    legal[row] = False
                    break
    return np.asarray(legal).view(bool)


def clues_of(str guess not None, uint32_t code):
    """A (green, shown, capped) for each letter, or None if the yellows are out of order."""
    cdef Clue clues[MAX_LENGTH]
    if len(guess) > MAX_LENGTH:
        raise ValueError("the guess is over the limit")
    cdef bytes symbols = bytes(map(guess.index, guess))
    if not read_row(symbols, code, len(guess), clues):
        return None
    return [(clues[i].green, clues[i].shown, clues[i].capped) for i in range(len(guess))]
