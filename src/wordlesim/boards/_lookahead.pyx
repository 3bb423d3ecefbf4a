"""Playing out every outcome of a guess on several boards that have few candidates left.

A position is a bit for each candidate, board after board. Boards are taken to be independent.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from wordlesim._core cimport score_code
from wordlesim._native.memory cimport Arena
from wordlesim._native.platform cimport lowest_bit
from wordlesim._native.random cimport random_at

import numpy as np


cdef enum:
    BITS = 64
    PLACES = 1 << 11
    MOST_OUTCOMES = 1 << 21  # which words that split little, such as _ills, can pass

MOST_CANDIDATES = BITS


cdef struct Guess:
    uint64_t wins  # the candidates that it is
    uint64_t parts[BITS]  # for each candidate, those of its board that share its score


cdef struct Known:
    uint64_t position
    double waste


def wasted_guesses(
    const uint8_t[:, ::1] guesses,
    const uint8_t[:, ::1] candidates,
    const double[::1] weights,
    list sizes not None,
):
    """For each guess, the expected guesses that win nothing, from that one to the game's end.
    The boards have `sizes` of the candidates, and no weight is zero. None if that takes too long.
    """
    cdef Lookahead lookahead = Lookahead(candidates, weights, sizes)
    cdef double[::1] wastes = np.empty(guesses.shape[0])
    cdef Guess guess
    cdef Py_ssize_t row
    with nogil:
        for row in range(guesses.shape[0]):
            lookahead.prepare(&guess, &guesses[row, 0])
            wastes[row] = lookahead.play(&guess, ~0ULL >> BITS - candidates.shape[0])
    return np.asarray(wastes) if lookahead.outcomes <= MOST_OUTCOMES else None


@cython.final
@cython.internal
cdef class Lookahead:
    cdef const uint8_t[:, ::1] words
    cdef const double[::1] weights
    cdef Arena arena
    cdef uint64_t boards[BITS]  # for each candidate, all those of its board
    cdef Guess *candidates
    cdef Known *known
    cdef int outcomes

    def __cinit__(self, const uint8_t[:, ::1] words, const double[::1] weights, list sizes):
        self.words, self.weights, self.arena = words, weights, Arena()
        self.candidates = <Guess *>self.arena.take(words.shape[0] * sizeof(Guess))
        self.known = <Known *>self.arena.take(PLACES * sizeof(Known))
        cdef int i, size, first = 0
        for size in sizes:
            for i in range(first, first + size):
                self.boards[i] = ~0ULL >> BITS - size << first
            first += size
        for i in range(words.shape[0]):
            self.prepare(&self.candidates[i], &words[i, 0])

    cdef void prepare(self, Guess *guess, const uint8_t *word) noexcept nogil:
        cdef int i, k, length = self.words.shape[1]
        cdef uint64_t codes[BITS]
        cdef uint64_t won = score_code(word, word, length)
        guess.wins = 0
        for i in range(self.words.shape[0]):
            codes[i], guess.parts[i] = score_code(word, &self.words[i, 0], length), 0
            guess.wins |= <uint64_t>(codes[i] == won) << i
            for k in range(lowest_bit(self.boards[i]), i + 1):
                guess.parts[i] |= <uint64_t>(codes[k] == codes[i]) << k
                guess.parts[k] |= <uint64_t>(codes[k] == codes[i]) << i

    cdef double weigh(self, uint64_t candidates) noexcept nogil:
        cdef double weight = 0
        while candidates:
            weight += self.weights[lowest_bit(candidates)]
            candidates &= candidates - 1
        return weight

    cdef double play(self, const Guess *guess, uint64_t position) noexcept nogil:
        return self.average(guess, position, 0, True)

    cdef double average(
        self, const Guess *guess, uint64_t waiting, uint64_t after, bint is_wasted
    ) noexcept nogil:
        """Over the scores on the `waiting` boards, where the others have left `after`."""
        if not waiting:
            self.outcomes += 1
            return is_wasted + self.waste(after)
        if self.outcomes > MOST_OUTCOMES:
            return 0
        cdef uint64_t part, board = waiting & self.boards[lowest_bit(waiting)], rest = board
        cdef double total = 0
        while rest:
            part = rest & guess.parts[lowest_bit(rest)]
            rest ^= part
            total += self.weigh(part) * self.average(
                guess,
                waiting ^ board,
                after | part & ~guess.wins,
                is_wasted and not part & guess.wins,
            )
        return total / self.weigh(board)

    cdef double waste(self, uint64_t position) noexcept nogil:
        """With a known answer played at once, and else the best candidate. Where that wastes over
        one guess, some other word is taken to save half of the excess."""
        cdef Known *known = &self.known[random_at(position, 0) % PLACES]
        cdef uint64_t board, choices = position, rest = position
        cdef double least = BITS
        if known.position == position or not position:
            return known.waste if position else 0
        while rest:
            board = rest & self.boards[lowest_bit(rest)]
            rest ^= board
            if not board & board - 1:
                choices = board
                break
        cdef bint is_forced = choices != position
        while choices:
            least = min(least, self.play(&self.candidates[lowest_bit(choices)], position))
            choices &= choices - 1
        known[0] = Known(position, least if is_forced else min(least, (1 + least) / 2))
        return known.waste
