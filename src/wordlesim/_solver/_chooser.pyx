"""The best-ranked guess of any position below a root, for trees, players and batches alike.

It is the guess that `Game.rank` puts first: ties go to a candidate, and then to list order.
A word of weight zero counts as a candidate there only if all that are left weigh zero.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from wordlesim._core cimport WordTable, active_kernels
from wordlesim._native.cache cimport EXACT, Cache, Entry, Key, key_plus
from wordlesim._native.kernels cimport (
    BARRED, BLOCK, MAX_COMPARED, MAX_LENGTH, Range, Scan, least_byte, plane_count, whole_blocks,
)
from wordlesim._native.memory cimport Arena, Mark, Stack
from wordlesim._native.stop cimport stop_now, stopped
from wordlesim._rules._rows cimport NORMAL, mode_named, row_ranges
from wordlesim._rules._tables cimport kept_column, score_span
from wordlesim._solver._parts cimport Histogram, Splitter

import numpy as np

from wordlesim._solver.proportions import for_ranking


cdef enum:
    SPAN = 2048  # guesses that are compared at a time, between which the bar may rise
    WORTH_BOUNDING = 72  # candidates, from which bounding by letters beats comparing pairs
    MATRIX_BYTES = 64 << 20
    CACHE_BYTES = 64 << 20


@cython.final
cdef class Chooser:
    """One thread's work from a Position on, with its scores and the positions that it has seen.

    `by` is a metric's name, or a function from a Position's candidates and legal guesses to a row.
    """

    def __cinit__(self, root, by):
        self.words, self.candidate_rows, self.legal_rows = root.words, root.candidates, root.legal
        self.candidates, self.length = root.words[root.candidates], root.words.shape[1]
        self.guesses = WordTable(root.words[root.legal], root.symbols)
        self.mode, self.function = mode_named(root.mode), by if callable(by) else None
        weights = None if root.weights is None else for_ranking(root.weights)[root.candidates]
        self.has_weight = np.isin(root.candidates, root.possible).view(np.uint8)
        metric = "most-parts" if callable(by) else by
        self.splitter = Splitter(self.candidates, root.symbols, metric, weights)
        self.histogram, self.cache = Histogram(self.splitter), Cache(CACHE_BYTES)
        self.arena, self.stack = Arena(), Stack()
        self.column_bytes = whole_blocks(len(root.legal)) * plane_count(self.length)
        if len(root.candidates) * self.column_bytes <= MATRIX_BYTES:
            self.matrix = <uint8_t *>self.arena.take(len(root.candidates) * self.column_bytes)
            self.is_scored = <uint8_t *>self.arena.take(len(root.candidates))
        if self.splitter.letter_bits:
            self.fill_cells()

    cdef int fill_cells(self) except -1:
        cdef size_t guess, size = self.guesses.table.size
        cdef int position
        self.cells = <uint16_t *>self.arena.take(size * self.length * sizeof(uint16_t))
        for guess in range(size):
            for position in range(self.length):
                self.cells[guess * self.length + position] = self.splitter.cell_of(
                    &self.words[self.legal_rows[guess], 0], position
                )
        return 0

    cdef void watch(self, const uint8_t *stop) noexcept nogil:
        self.stop, self.stack.top = stop, Mark(0, 0)

    cdef int64_t best(self, const ChooserNode *node) except -1 nogil:
        """The guess's row in the guess list. Of two candidates or fewer, none beats the first
        that could be the answer."""
        if node.size == 2 and self.has_weight[node.members[1]] > self.has_weight[node.members[0]]:
            return self.candidate_rows[node.members[1]]
        if node.size <= 2:
            return self.candidate_rows[node.members[0]]
        cdef Key key = self.key_of(node)
        cdef const Entry *entry = self.cache.find(key)
        if entry:
            return entry.total
        cdef Mark before = self.stack.top
        cdef int64_t row = self.search(node) if self.function is None else self.ask(node)
        self.stack.top = before
        self.cache.store(Entry(key, row, min(node.size, 0xFFFFU), EXACT))
        return row

    cdef bint any_has_weight(self, const ChooserNode *node) noexcept nogil:
        cdef size_t i
        for i in range(node.size):
            if self.has_weight[node.members[i]]:
                return True
        return False

    cdef Key key_of(self, const ChooserNode *node) noexcept nogil:
        cdef Key key = Key(0, 0)
        cdef const LinkedRow *row = node.row if self.mode != NORMAL else NULL
        cdef size_t i
        for i in range(node.size):
            key = key_plus(key, 0, node.members[i])
        while row:
            key, row = key_plus(key, 1, <uint64_t>row.guess << 32 | row.code), row.before
        return key

    cdef int64_t ask(self, const ChooserNode *node) except -1 with gil:
        cdef size_t legal
        cdef uint8_t *start = self.legal_guesses(node, &legal)
        members = np.array(<uint32_t[:node.size]><uint32_t *>node.members)
        is_legal = np.array(<uint8_t[:self.legal_rows.shape[0]]>start) != BARRED
        return self.function(
            np.asarray(self.candidate_rows)[members], np.asarray(self.legal_rows)[is_legal]
        )

    cdef uint8_t *legal_guesses(self, const ChooserNode *node, size_t *count) except NULL nogil:
        """A start row over the root's legal guesses: 0 for those that still are, or else BARRED."""
        cdef const LinkedRow *row = node.row if self.mode != NORMAL else NULL
        cdef uint8_t *start = self.guesses.unbarred
        cdef uint8_t *room = <uint8_t *>self.stack.take(whole_blocks(self.guesses.table.size))
        cdef Range ranges[2 * MAX_LENGTH]
        cdef int facts
        count[0] = self.guesses.table.size
        while row:
            facts = row_ranges(&self.words[row.guess, 0], row.code, self.length, self.mode, ranges)
            count[0] = active_kernels().bar_guesses(&self.guesses.table, ranges, facts, start, room)
            start, row = room, row.before
        return start

    # ---- One position ----

    cdef int64_t search(self, const ChooserNode *node) except -1 nogil:
        cdef bint is_large = node.size >= WORTH_BOUNDING or self.splitter.weight_room != NULL
        cdef size_t i, legal, size = node.size
        cdef bint any_has_weight = self.any_has_weight(node)
        cdef const uint8_t *word
        self.splitter.load(node.members, size)
        self.is_bounded = is_large and self.splitter.letter_bits != NULL
        if self.is_bounded:
            self.splitter.fill_letter_bits(node.members)
        self.least, self.bits_needed = INT64_MAX, 0
        for i in range(size):
            if any_has_weight and not self.has_weight[node.members[i]]:
                continue  # it takes its turn among the other guesses
            word = &self.candidates[node.members[i], 0]
            if not self.is_bounded or self.splitter.most_bits(word) >= self.bits_needed:
                self.try_guess(self.candidate_rows[node.members[i]])
            if self.least == self.splitter.perfect:
                return self.choice
        cdef const uint8_t *start = self.legal_guesses(node, &legal)
        if (
            self.is_bounded
            or self.splitter.weights
            or size > MAX_COMPARED
            or 128 * legal * (60 + 6 * size) < self.column_bytes * size * size
        ):
            self.try_one_by_one(start)
        else:
            self.try_by_collisions(node, start)
        return self.choice

    cdef int try_guess(self, uint32_t row) except -1 nogil:
        if stopped(self.stop):
            stop_now()
        cdef int64_t cost = self.histogram.cost(&self.words[row, 0])
        if cost < self.least:
            self.least, self.choice = cost, row
            self.bits_needed = self.splitter.bits_needed(cost)
        return 0

    cdef int try_one_by_one(self, const uint8_t *start) except -1 nogil:
        cdef size_t guess
        for guess in range(self.guesses.table.size):
            if start[guess] == BARRED:
                continue
            if self.is_bounded and self.most_bits(guess) < self.bits_needed:
                continue
            self.try_guess(self.legal_rows[guess])
            if self.least == self.splitter.perfect:
                break
        return 0

    cdef int try_by_collisions(self, const ChooserNode *node, const uint8_t *start) except -1 nogil:
        """Count the parts of a vector of guesses at once, and try those that have enough."""
        cdef size_t block, guess, first = 0, width = whole_blocks(self.guesses.table.size)
        cdef uint8_t *counts = <uint8_t *>self.stack.take(SPAN)
        cdef const uint8_t **columns = <const uint8_t **>self.stack.take(node.size * sizeof(void *))
        cdef Scan scan = Scan(columns, node.size, plane_count(self.length), NULL, 0, 0, node.size)
        cdef Mark before = self.stack.top
        self.lower_cap(&scan)
        while first < width and scan.cap:
            scan.start, scan.last = start + first, min(<size_t>SPAN, width - first)
            for guess in range(node.size):
                columns[guess] = self.column_of(node.members[guess], first, scan.last)
            active_kernels().count_collisions(&scan, counts)
            for block in range(scan.last // BLOCK):
                if least_byte(counts + block * BLOCK, BLOCK) >= scan.cap:
                    continue
                for guess in range(block * BLOCK, (block + 1) * BLOCK):
                    if counts[guess] < scan.cap:
                        self.try_guess(self.legal_rows[first + guess])
                        self.lower_cap(&scan)
            first, self.stack.top = first + SPAN, before
        return 0

    cdef void lower_cap(self, Scan *scan) noexcept nogil:
        """To the fewest collisions with which no guess can beat the best so far."""
        while scan.cap and self.splitter.least_cost(scan.size - scan.cap + 1) >= self.least:
            scan.cap -= 1

    cdef const uint8_t *column_of(
        self, size_t candidate, size_t first, size_t count
    ) except NULL nogil:
        """A candidate's codes for `count` guesses from the `first`."""
        cdef const uint8_t *word = &self.candidates[candidate, 0]
        cdef uint8_t *column
        if self.matrix:
            column = self.matrix + candidate * self.column_bytes
            kept_column(word, &self.guesses.table, column, &self.is_scored[candidate])
            return column + first * plane_count(self.length)
        column = <uint8_t *>self.stack.take(count * plane_count(self.length))
        score_span(word, self.guesses.table, first, count, column)
        return column
