"""For each answer, the summed weights of the guesses that give each score."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from wordlesim._core cimport WordTable, active_kernels
from wordlesim._native.kernels cimport whole_blocks
from wordlesim._native.memory cimport Arena

import numpy as np


cdef enum:
    KINDS = 4  # of weight, which the compiler adds as one vector
    CODES = 256
    WAYS = 2  # copies of the sums, since neighboring guesses often share a code


cdef struct Masses:
    float kinds[KINDS]


def tally(const uint8_t[:, ::1] answers, WordTable guesses not None, const float[:, ::1] weights):
    """An array by answer, code and kind of weight, for words of up to five symbols."""
    cdef size_t size = guesses.table.size, answer, step, i
    if <size_t>weights.shape[0] != size or weights.shape[1] != KINDS or guesses.table.length > 5:
        raise ValueError("the weights or the words have the wrong shape")
    cdef float[:, :, ::1] result = np.empty((answers.shape[0], CODES, KINDS), np.float32)
    cdef Arena arena = Arena()
    cdef uint8_t *codes = <uint8_t *>arena.take(whole_blocks(size))
    cdef Masses *padded = <Masses *>arena.take(whole_blocks(size) * sizeof(Masses))
    cdef Masses *sums = <Masses *>arena.take(WAYS * CODES * sizeof(Masses))
    cdef Masses *total
    cdef Masses zero = Masses([0, 0, 0, 0])
    cdef uint64_t packed
    memcpy(padded, &weights[0, 0], weights.nbytes)
    with nogil:
        for answer in range(<size_t>answers.shape[0]):
            active_kernels().score_column(&answers[answer, 0], &guesses.table, codes)
            for step in range(whole_blocks(size) // 8):
                memcpy(&packed, codes + 8 * step, 8)
                for i in range(8):
                    add(&sums[i % WAYS * CODES + (packed >> 8 * i & 0xFF)], padded[8 * step + i])
            total = <Masses *>&result[answer, 0, 0]
            for i in range(<size_t>CODES):
                total[i] = sums[i]
                add(&total[i], sums[CODES + i])
                sums[i] = sums[CODES + i] = zero
    return np.asarray(result)


def codes_against(const uint8_t[::1] answer, WordTable guesses not None):
    """The code of each guess against one answer of up to five symbols."""
    if not answer.shape[0] == guesses.table.length <= 5:
        raise ValueError("the words have the wrong length")
    cdef Arena arena = Arena()
    cdef uint8_t *codes = <uint8_t *>arena.take(whole_blocks(guesses.table.size))
    active_kernels().score_column(&answer[0], &guesses.table, codes)
    return np.frombuffer(codes[:guesses.table.size], np.uint8)


cdef inline void add(Masses *total, Masses more) noexcept nogil:
    cdef int kind
    for kind in range(KINDS):
        total.kinds[kind] += more.kinds[kind]
