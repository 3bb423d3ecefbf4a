"""Playing out every outcome of a guess on several boards that have few candidates left.

A position is a bit for each candidate, board after board. Boards are taken to be independent.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memset

from wordlesim._core cimport active_kernels, fill_table, table_bytes
from wordlesim._native.kernels cimport code_at
from wordlesim._native.platform cimport lowest_bit

import numpy as np


cdef enum:
    PLACE_BITS = 12
    MOST_OUTCOMES = 1 << 21  # which words that split little, such as _ills, can pass


cdef inline bint has_several(uint64_t candidates) noexcept nogil:
    return candidates & candidates - 1 != 0


@cython.final
cdef class Lookahead:
    """The guesses that are expected to win nothing, from some guess on to the game's end."""

    def __cinit__(self, const uint8_t[:, ::1] words, int symbols):
        self.words, self.arena = words, Arena()
        self.table.length, self.table.symbols = words.shape[1], symbols
        self.table.rows = <uint8_t *>self.arena.take(table_bytes(BITS, words.shape[1], symbols))
        self.known = <Known *>self.arena.take(sizeof(Known) << PLACE_BITS)

    def wasted_guesses(self, list boards not None, const double[::1] chances, guesses):
        """For each guess's row, or None if that takes too long. The tests' way in."""
        cdef Board[BITS] listed
        cdef const uint32_t[::1] rows
        for i, rows in enumerate(boards):
            listed[i] = Board(&rows[0], rows.shape[0])
        self.load(listed, len(boards), &chances[0])
        wastes = np.array([self.wasted_by(row, INFINITY) for row in guesses])
        return None if self.is_exhausted() else wastes

    cdef void load(self, const Board *boards, size_t count, const double *chances) noexcept nogil:
        """Up to BITS candidates, none of which has a chance of zero."""
        cdef size_t board, i
        self.size = self.outcomes = self.prepared = 0
        for board in range(count):
            for i in range(boards[board].size):
                self.rows[self.size] = boards[board].rows[i]
                self.chances[self.size] = chances[self.size]
                self.boards[self.size] = ~0ULL >> BITS - boards[board].size << self.size - i
                self.size += 1
        fill_table(&self.table, &self.words[0, 0], self.rows, self.size)
        memset(self.known, 0, sizeof(Known) << PLACE_BITS)

    cdef double wasted_by(self, uint32_t row, double limit) noexcept nogil:
        """Or, if that is above the limit, any figure that is."""
        cdef Guess guess
        self.prepare(&guess, row)
        return self.play(&guess, ~0ULL >> BITS - self.size, limit)

    cdef bint is_exhausted(self) noexcept nogil:
        return self.outcomes > MOST_OUTCOMES

    cdef void prepare(self, Guess *guess, uint32_t row) noexcept nogil:
        cdef uint32_t[BITS] written, codes
        cdef int i, k
        cdef uint64_t part, rest = ~0ULL >> BITS - self.size, others
        active_kernels().score_row(&self.words[row, 0], &self.table, written)
        guess.wins = 0
        for i in range(self.size):
            guess.wins |= <uint64_t>(self.rows[i] == row) << i
            codes[i] = code_at(written, i, self.table.length)
        while rest:
            i, part = lowest_bit(rest), 0
            others = rest & self.boards[i]
            while others:
                k, others = lowest_bit(others), others & others - 1
                part |= <uint64_t>(codes[k] == codes[i]) << k
            rest, others = rest ^ part, part
            while others:
                guess.parts[lowest_bit(others)], others = part, others & others - 1

    cdef double miss_chance(self, uint64_t wins, uint64_t position) noexcept nogil:
        """That a guess wins no board, which is the least that it wastes."""
        cdef uint64_t board
        cdef double chance = 1
        wins &= position
        while wins:
            board = position & self.boards[lowest_bit(wins)]
            chance *= self.weigh(board & ~wins) / self.weigh(board) if board & ~wins else 0
            wins &= ~board
        return chance

    cdef double play(self, const Guess *guess, uint64_t position, double limit) noexcept nogil:
        """A board that the guess does not split has one outcome, and nothing is wasted once every
        answer is known."""
        cdef Outcomes outcomes
        cdef uint64_t board, part, unsplit = 0
        cdef double scale
        cdef bint is_open = False
        cdef int count = 0
        outcomes.waste = self.miss_chance(guess.wins, position)
        if outcomes.waste > limit:
            return outcomes.waste
        outcomes.boards, outcomes.last_open, outcomes.limit = 0, -1, limit
        while position:
            board = position & self.boards[lowest_bit(position)]
            position ^= board
            if not board & ~guess.parts[lowest_bit(board)]:
                unsplit, is_open = unsplit | board & ~guess.wins, is_open | has_several(board)
                continue
            scale, outcomes.starts[outcomes.boards] = 1 / self.weigh(board), count
            while board:
                part = board & guess.parts[lowest_bit(board)]
                outcomes.parts[count] = part & ~guess.wins
                outcomes.chances[count] = self.weigh(part) * scale
                outcomes.last_open = outcomes.boards if has_several(part) else outcomes.last_open
                board, count = board ^ part, count + 1
            outcomes.boards += 1
        outcomes.starts[outcomes.boards] = count
        self.add_up(&outcomes, 0, unsplit, 1, is_open)
        return outcomes.waste

    cdef void add_up(
        self, Outcomes *outcomes, int board, uint64_t after, double chance, bint is_open
    ) noexcept nogil:
        """Over the scores from this board on."""
        cdef int i
        if outcomes.waste > outcomes.limit or not is_open and board > outcomes.last_open:
            return
        if board == outcomes.boards:
            self.outcomes += 1
            outcomes.waste += chance * self.waste(after)
            return
        for i in range(outcomes.starts[board], outcomes.starts[board + 1]):
            if self.outcomes <= MOST_OUTCOMES:
                self.add_up(
                    outcomes,
                    board + 1,
                    after | outcomes.parts[i],
                    chance * outcomes.chances[i],
                    is_open | has_several(outcomes.parts[i]),
                )

    cdef double waste(self, uint64_t position) noexcept nogil:
        """With a known answer played at once, and else the best candidate. Where that wastes over
        one guess, some other word is taken to save half of the excess."""
        cdef Known *known = &self.known[position * 0x9E3779B97F4A7C15ULL >> BITS - PLACE_BITS]
        cdef uint64_t board, choices = position, rest = position
        cdef double least = BITS
        cdef int i
        if known.position == position:
            return known.waste
        while rest:
            board = rest & self.boards[lowest_bit(rest)]
            rest ^= board
            if not has_several(board):
                choices = board
                break
        cdef bint is_forced = choices != position
        while choices:
            i, choices = lowest_bit(choices), choices & choices - 1
            if not self.prepared >> i & 1:
                self.prepare(&self.candidates[i], self.rows[i])
                self.prepared |= 1ULL << i
            least = min(least, self.play(&self.candidates[i], position, least))
        known[0] = Known(position, least if is_forced else min(least, (1 + least) / 2))
        return known.waste
