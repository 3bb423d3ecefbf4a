"""What every guess leaves undecided on one board."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from wordlesim._core cimport WordTable, active_kernels
from wordlesim._native.kernels cimport BLOCK, plane_count, whole_blocks
from wordlesim._native.memory cimport Arena

import numpy as np


def price_collisions(
    WordTable guesses not None, const uint8_t[:, ::1] candidates, const uint32_t[::1] prices
):
    """For each guess, the sum of prices[k] over the candidates, where k earlier ones share a
    candidate's code. There are at most 256 candidates."""
    cdef size_t width = whole_blocks(guesses.table.size), size = candidates.shape[0], i, j, block
    cdef int planes = plane_count(candidates.shape[1]), plane, lane, at
    cdef size_t column = width * planes
    cdef Arena arena = Arena()
    cdef uint8_t *columns = <uint8_t *>arena.take(size * column)
    cdef uint32_t[::1] sums = np.zeros(width, np.uint32)
    cdef uint8_t earlier[BLOCK]
    cdef uint8_t differing[BLOCK]
    cdef const uint8_t *one
    cdef const uint8_t *other
    with nogil:
        for i in range(size):
            active_kernels().score_column(&candidates[i, 0], &guesses.table, columns + i * column)
        for block in range(width // BLOCK):
            for i in range(1, size):
                one = columns + i * column + block * planes * BLOCK
                memset(earlier, 0, BLOCK)
                for j in range(i):
                    other = one - (i - j) * column
                    for lane in range(BLOCK):
                        differing[lane] = one[lane] ^ other[lane]
                    for plane in range(1, planes):
                        at = plane * BLOCK
                        for lane in range(BLOCK):
                            differing[lane] |= one[at + lane] ^ other[at + lane]
                    for lane in range(BLOCK):
                        earlier[lane] += differing[lane] == 0
                for lane in range(BLOCK):
                    sums[block * BLOCK + lane] += prices[earlier[lane]]
    return np.asarray(sums[:guesses.table.size])
