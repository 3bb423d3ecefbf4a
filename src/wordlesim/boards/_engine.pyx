"""The value of each guess on several boards, and whole games by it.

Every answer takes one guess, so what counts is the guesses that win nothing. A board's *cost* is a
heuristic for how far it is expected to be from a known answer. The best guess leaves the least
cost, less a bonus for its chance of winning a board.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memmove

from wordlesim._core cimport WordTable, active_kernels, score_code
from wordlesim._native.cache cimport Key, key_plus
from wordlesim._native.kernels cimport MAX_PRICED, Scan, Table, code_at, plane_count, whole_blocks
from wordlesim._native.memory cimport Arena, Mark, Stack
from wordlesim._native.stop cimport stop_now, stopped
from wordlesim._native.top cimport insert
from wordlesim._rules._tables cimport score_members, score_span
from wordlesim.boards._lookahead cimport BITS, Board, Lookahead

from operator import itemgetter

import numpy as np


cdef enum:
    SPAN = 1024  # guesses that are priced at a time
    KEPT_BYTES = 64 << 20
    SHORTLIST = 16
    MOST_OUTCOMES = 6000  # of the boards' answers together, for a lookahead
    UNIT = 1 << 12  # of a price

MOST_BOARDS = BITS

# Tuned by simulation on Wordle's lists: the cost of a part of n is log2(n) + CHANCE * (1 - 1/n).
cdef double CHANCE = 5, BONUS = 1, BONUS_PER_BOARD = 3.5
cdef double NEGLIGIBLE = 1e-30


cdef struct Kept:
    Key key
    size_t size
    float *costs


cdef struct GuessCost:
    uint32_t row
    float cost


def prices():
    """What a candidate adds to the cost of its board, by the earlier ones in its part."""
    sizes = np.arange(1, MAX_PRICED + 1)
    part_costs = np.rint(UNIT * (sizes * np.log2(sizes) + CHANCE * (sizes - 1)))
    return np.diff(part_costs, prepend=0).astype(np.uint16)


@cython.final
cdef class BoardsEngine:
    """One thread's values of boards, of which it keeps those that took longest to work out."""

    cdef const uint8_t[:, ::1] words
    cdef const double[::1] weights
    cdef const uint16_t[::1] prices
    cdef bint is_weighted
    cdef const uint32_t[::1] start
    cdef WordTable table, start_table
    cdef Lookahead lookahead
    cdef Arena arena
    cdef Stack stack
    cdef Kept *kept
    cdef size_t width, places
    cdef const uint8_t *stop

    def __cinit__(self, const uint8_t[:, ::1] words, int symbols, weights, start):
        self.start, self.start_table = start, WordTable(np.asarray(words)[start], symbols)
        self.words, self.weights, self.is_weighted = words, weights, weights is not None
        self.table, self.lookahead = WordTable(words, symbols), Lookahead(words, symbols)
        self.prices, self.arena, self.stack = prices(), Arena(), Stack()
        self.width = whole_blocks(words.shape[0])
        self.places = min(1 + KEPT_BYTES // (self.width * sizeof(float)), 4096U)
        self.kept = <Kept *>self.arena.take(self.places * sizeof(Kept))

    def rank(self, list boards not None, size_t top, barred, const uint8_t[::1] stop not None):
        """The costs of the first guesses, by row. Lower is better, but known answers lead."""
        cdef Board[BITS] listed
        cdef const uint32_t[::1] rows
        cdef size_t count = len(boards), wanted = max(top, <size_t>SHORTLIST)
        cdef float[::1] costs = np.empty(self.width, np.float32)
        for i, rows in enumerate(boards):
            listed[i] = Board(&rows[0], rows.shape[0])
        self.stop, self.stack.top = &stop[0], Mark(0, 0)
        with nogil:
            self.fill_costs(listed, count, &costs[0])
        values = np.asarray(costs)[:self.words.shape[0]]
        values[barred] = np.inf
        order = np.argsort(values, kind="stable")[:len(values) - len(barred)][:wanted]
        cdef GuessCost[::1] choices = np.empty(len(order), "u4,f4")
        for i, row in enumerate(order):
            choices[i] = GuessCost(row, costs[row])
        with nogil:
            self.play_out(listed, count, &choices[0], choices.shape[0], False)
        known = [(rows[0], costs[rows[0]]) for rows in boards if rows.shape[0] == 1]
        ranked = sorted(np.asarray(choices).tolist(), key=itemgetter(1))
        return dict([*dict(known + ranked).items()][:top])

    def play(
        self,
        const uint32_t[::1] answers,
        const uint32_t[::1] openers,
        size_t limit,
        const uint8_t[::1] stop not None,
    ):
        """One game's guesses from the `start` candidates, or 0 for a loss."""
        cdef Board[BITS] boards
        cdef uint32_t[BITS] hidden
        cdef size_t i, kept, turn = 0, count = answers.shape[0]
        cdef uint32_t guess
        self.stop, self.stack.top = &stop[0], Mark(0, 0)
        with nogil:
            for i in range(count):
                boards[i], hidden[i] = Board(&self.start[0], self.start.shape[0]), answers[i]
            while count and turn < limit:
                if turn < <size_t>openers.shape[0]:
                    guess = openers[turn]
                else:
                    guess = self.choose(boards, count)
                kept, turn = 0, turn + 1
                for i in range(count):
                    if hidden[i] != guess:
                        boards[kept], hidden[kept] = boards[i], hidden[i]
                        self.narrow(&boards[kept], guess, hidden[kept])
                        kept += 1
                count = kept
        return 0 if count else turn

    cdef int narrow(self, Board *board, uint32_t guess, uint32_t answer) except -1 nogil:
        """The first board is large, and the same in every game, so its table is kept."""
        cdef const uint8_t *word = &self.words[guess, 0]
        cdef int length = self.words.shape[1]
        cdef uint32_t code = score_code(word, &self.words[answer, 0], length)
        cdef uint32_t *rows = <uint32_t *>self.stack.take(board.size * sizeof(uint32_t))
        cdef Mark before = self.stack.top
        cdef void *codes = self.stack.take(board.size * sizeof(uint32_t))
        cdef Table table = self.start_table.table
        cdef size_t i, size = 0
        if stopped(self.stop):
            stop_now()
        score_members(word, table, &self.words[0, 0], board.rows, board.size, codes, self.stack)
        for i in range(board.size):
            rows[size] = board.rows[i]
            size += code_at(codes, i, length) == code
        board[0], self.stack.top = Board(rows, size), before
        return 0

    # ---- One turn ----

    cdef Py_ssize_t choose(self, const Board *boards, size_t count) except -1 nogil:
        """A known answer comes first, as it must be played some time."""
        cdef GuessCost[SHORTLIST] choices
        cdef Mark before = self.stack.top
        cdef size_t i, best = 0
        for i in range(count):
            if boards[i].size == 1:
                return boards[i].rows[0]
        cdef float *costs = <float *>self.stack.take(self.width * sizeof(float))
        self.fill_costs(boards, count, costs)
        cdef size_t listed = cheapest(costs, self.words.shape[0], choices)
        self.play_out(boards, count, choices, listed, True)
        for i in range(listed):
            if choices[i].cost < choices[best].cost:
                best = i
        self.stack.top = before
        return choices[best].row

    cdef int play_out(
        self, const Board *boards, size_t count, GuessCost *choices, size_t listed, bint only_best
    ) except -1 nogil:
        """Near the end, each choice costs the guesses that it wastes."""
        cdef double[BITS] chances
        cdef double outcomes = 1, least = INFINITY
        cdef size_t i, size = 0
        for i in range(count):
            outcomes, size = outcomes * boards[i].size, size + boards[i].size
            if boards[i].size == 1 or size > BITS or outcomes > MOST_OUTCOMES:
                return 0
            self.fill_chances(boards[i], chances + size - boards[i].size)
        for i in range(size):
            chances[i] = max(chances[i], NEGLIGIBLE)
        self.lookahead.load(boards, count, chances)
        cdef double *wastes = <double *>self.stack.take(listed * sizeof(double))
        for i in range(listed):
            wastes[i] = self.lookahead.wasted_by(choices[i].row, least * (1 + 1e-6))
            least = min(least, wastes[i]) if only_best else least
        if not self.lookahead.is_exhausted():
            for i in range(listed):
                choices[i].cost = wastes[i]
        return 0

    cdef void fill_chances(self, Board board, double *chances) noexcept nogil:
        cdef double total = 0
        cdef size_t i
        if self.is_weighted:
            for i in range(board.size):
                total += self.weights[board.rows[i]]
        for i in range(board.size):
            chances[i] = self.weights[board.rows[i]] / total if total else 1.0 / board.size

    # ---- The cost of every guess ----

    cdef int fill_costs(self, const Board *boards, size_t count, float *costs) except -1 nogil:
        cdef double bonus = BONUS + BONUS_PER_BOARD * count
        cdef Mark before = self.stack.top
        cdef const float *board_costs
        cdef double *chances
        cdef size_t board, i
        for i in range(self.width):
            costs[i] = 0
        for board in range(count):
            if boards[board].size > 1:
                board_costs = self.costs_of(boards[board])
                for i in range(self.width):
                    costs[i] += board_costs[i]
            chances = <double *>self.stack.take(boards[board].size * sizeof(double))
            self.fill_chances(boards[board], chances)
            for i in range(boards[board].size):
                costs[boards[board].rows[i]] -= bonus * chances[i]
            self.stack.top = before
        return 0

    cdef const float *costs_of(self, Board board) except NULL nogil:
        cdef Key key = Key(0, 0)
        cdef size_t i
        for i in range(board.size):
            key = key_plus(key, 0, board.rows[i])
        cdef Kept *kept = &self.kept[key.low % self.places]
        if kept.key.low == key.low and kept.key.high == key.high:
            return kept.costs
        if 2 * board.size < kept.size:
            return self.work_out(board, <float *>self.stack.take(self.width * sizeof(float)))
        if not kept.costs:
            kept.costs = <float *>self.arena.take_unset(self.width * sizeof(float))
        kept.key = Key(0, 0)  # in case the work is stopped
        kept[0] = Kept(key, board.size, self.work_out(board, kept.costs))
        return kept.costs

    cdef float *work_out(self, Board board, float *costs) except NULL nogil:
        """Of a large board, an even sample stands for all."""
        cdef size_t i, first = 0, step = (board.size + MAX_PRICED - 1) // MAX_PRICED
        cdef Table guesses = self.table.table
        cdef const uint8_t **columns = <const uint8_t **>self.stack.take(8 * MAX_PRICED)
        cdef Scan scan = Scan(
            columns, (board.size + step - 1) // step, plane_count(guesses.length), NULL, 0, 0, 0
        )
        cdef uint8_t *room = <uint8_t *>self.stack.take(scan.size * SPAN * scan.planes)
        cdef uint8_t *column
        cdef uint32_t sums[SPAN]
        cdef float unit = UNIT * scan.size
        while first < self.width:
            if stopped(self.stop):
                stop_now()
            scan.last = min(<size_t>SPAN, self.width - first)
            for i in range(<size_t>scan.size):
                columns[i] = column = room + i * SPAN * scan.planes
                score_span(&self.words[board.rows[i * step], 0], guesses, first, scan.last, column)
            active_kernels().price_collisions(&scan, &self.prices[0], sums)
            for i in range(scan.last):
                costs[first + i] = <int>sums[i] / unit
            first += SPAN
        return costs


cdef size_t cheapest(const float *costs, size_t count, GuessCost *choices) noexcept nogil:
    """List up to SHORTLIST, with ties to the earlier row."""
    cdef float least[SHORTLIST]
    cdef size_t row, place
    for place in range(<size_t>SHORTLIST):
        least[place] = INFINITY
    for row in range(count):
        if costs[row] < least[SHORTLIST - 1]:
            place = insert(&least[0], SHORTLIST, costs[row])
            memmove(
                choices + place + 1, choices + place, (SHORTLIST - 1 - place) * sizeof(GuessCost)
            )
            choices[place] = GuessCost(row, costs[row])
    return min(count, <size_t>SHORTLIST)
