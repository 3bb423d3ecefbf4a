"""Laying out a pool's words in lines, so that the words of a line look alike.

A filter skips every line where some feature that it asks for has no word. So the pool is split
again and again by the feature that would let the most filters skip the most words.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr, memcpy

from wordlesim._native.kernels cimport LINE_WORDS

from itertools import pairwise

import numpy as np


cdef enum:
    SAMPLE = 1024  # words enough to judge a split by


def slots_of(const uint8_t[:, ::1] words, int symbols, bands):
    """Each word's slot. The words of a line start at its first slot, and keep their order.
    `bands` are rising rows, and no line has words from both sides of one."""
    cdef Splitting splitting = Splitting(words, symbols)
    cdef int start, size, budget
    for start, stop in pairwise([0, *bands, words.shape[0]]):
        size = stop - start
        # Spare lines leave room for uneven splits, but are not worth a second group of 64.
        budget = lines_for(size) * 7 // 6
        if splitting.lines + lines_for(words.shape[0] - start) <= 64:
            budget = min(budget, 64 - splitting.lines - lines_for(words.shape[0] - stop))
        with nogil:
            splitting.place(start, size, max(budget, lines_for(size)))
    return np.asarray(splitting.slots)


cdef inline int lines_for(int words) noexcept nogil:
    return (words + LINE_WORDS - 1) // LINE_WORDS


@cython.final
cdef class Splitting:
    """A feature here is a symbol at one position or, one past the last position, anywhere."""

    cdef const uint8_t[:, ::1] words
    cdef uint32_t[::1] rows, spare, slots
    cdef double[:, ::1] tested, shares  # of all words, which are the guesses, and of one group
    cdef int lines

    def __cinit__(self, const uint8_t[:, ::1] words, int symbols):
        self.words = words
        self.rows = np.arange(words.shape[0], dtype=np.uint32)
        self.spare, self.slots = np.empty((2, words.shape[0]), np.uint32)
        self.shares = np.empty((words.shape[1] + 1, symbols))
        self.count_shares(0, words.shape[0])
        self.tested = self.shares.copy()

    cdef void place(self, int start, int size, int budget) noexcept nogil:
        """Give slots to `size` rows from `start`, in at most `budget` lines."""
        if size <= LINE_WORDS:
            self.fill_line(start, size)
            return
        cdef int having = self.split(start, size, self.best_feature(start, size, budget))
        cdef int share = <int>(<double>budget * having / size + 0.5)
        if lines_for(having) + lines_for(size - having) <= budget:
            share = min(max(share, lines_for(having)), budget - lines_for(size - having))
        share = min(max(share, 1), budget - 1)
        # Where the sides do not fit their lines, a few words go to the wrong one.
        having = min(max(having, 1), size - 1, share * <int>LINE_WORDS)
        having = size - min(size - having, (budget - share) * <int>LINE_WORDS)
        self.place(start, having, share)
        self.place(start + having, size - having, budget - share)

    cdef void fill_line(self, int start, int size) noexcept nogil:
        cdef int i, j, rank
        cdef const uint32_t *rows = &self.rows[start]
        for i in range(size):
            rank = 0
            for j in range(size):
                rank += rows[j] < rows[i]
            self.slots[rows[i]] = self.lines * LINE_WORDS + rank
        self.lines += 1

    cdef void count_shares(self, int start, int size) noexcept nogil:
        cdef int i, step = (size + SAMPLE - 1) // SAMPLE, counted = (size + step - 1) // step
        cdef int position, length = self.words.shape[1]
        cdef const uint8_t *word
        self.shares[:, :] = 0
        for i in range(counted):
            word = &self.words[self.rows[start + i * step], 0]
            for position in range(length):
                self.shares[position, word[position]] += 1.0 / counted
                if not memchr(word, word[position], position):
                    self.shares[length, word[position]] += 1.0 / counted

    cdef (int, int) best_feature(self, int start, int size, int budget) noexcept nogil:
        """The most tested and evenly split, among those whose sides fit the budget if any do."""
        cdef (int, int) best = (0, 0)
        cdef double share, gain, most = 0
        cdef int having
        cdef int position, symbol
        self.count_shares(start, size)
        for position in range(self.shares.shape[0]):
            for symbol in range(self.shares.shape[1]):
                share = self.shares[position, symbol]
                having = min(<int>(share * size + 0.5), size)
                gain = self.tested[position, symbol] * having * (size - having) / size / size
                gain += gain > 0 and lines_for(having) + lines_for(size - having) <= budget
                if gain > most:
                    best, most = (position, symbol), gain
        return best

    cdef int split(self, int start, int size, (int, int) feature) noexcept nogil:
        """Move the rows that have the feature to the front, and count them."""
        cdef int i, position = feature[0], length = self.words.shape[1]
        cdef int first = position % length, last = position + (position < length)
        cdef int row, seen, having = 0
        cdef bint has
        for seen in range(size):
            row, has = self.rows[start + seen], False
            for i in range(first, last):
                has |= self.words[row, i] == feature[1]
            self.rows[start + having] = self.spare[seen - having] = row
            having += has
        memcpy(&self.rows[start] + having, &self.spare[0], (size - having) * sizeof(uint32_t))
        return having
