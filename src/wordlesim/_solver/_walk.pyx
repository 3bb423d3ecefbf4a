"""Playing a Chooser's guesses on many answers at once, so that each position is met once."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from wordlesim._core cimport WordTable
from wordlesim._native.kernels cimport Table, code_size
from wordlesim._native.memory cimport Mark
from wordlesim._native.parts cimport Parts, group, make_parts, sort_by_part
from wordlesim._native.stop cimport stop_now, stopped
from wordlesim._rules._tables cimport score_members
from wordlesim._solver._chooser cimport Chooser, ChooserNode, LinkedRow

import numpy as np


cdef struct TreeTurn:
    uint32_t game, guess, code, candidates


def play(
    Chooser chooser not None, answers, openers, size_t limit, const uint8_t[::1] stop not None
):
    """Each game's turns in order, as rows of (game, guess, code, candidates before).

    `answers` are any words over the guess list's alphabet. A game ends with its win, at `limit`
    guesses unless that is 0, or when no candidate is left.
    """
    cdef TreeWalk walk = TreeWalk(chooser, answers, np.array(openers, np.uint32), limit)
    cdef const uint32_t[::1] members = np.arange(len(walk.words), dtype=np.uint32)
    chooser.watch(&stop[0])
    with nogil:
        walk.visit(ChooserNode(&members[0], walk.size, NULL), members.shape[0], 0)
    turns = np.asarray(walk.turns)[:walk.count]
    return turns[np.argsort(turns[:, 0], kind="stable")]


def best_after(Chooser chooser not None, histories, const uint8_t[::1] stop not None):
    """The best guess after each row of (guess, code) pairs, whose guesses end at a negative one.

    It is -1 where no candidate is left. Equal beginnings should stand together.
    """
    cdef const int64_t[:, :, ::1] rows = histories
    cdef int64_t[::1] found = np.full(len(histories), -1, np.int64)
    cdef TreeWalk walk = TreeWalk(chooser, np.asarray(chooser.words)[:0], np.empty(0, np.uint32), 0)
    cdef const uint32_t[::1] members = np.arange(walk.size, dtype=np.uint32)
    chooser.watch(&stop[0])
    with nogil:
        walk.follow(ChooserNode(&members[0], walk.size, NULL), rows, 0, rows.shape[0], 0, found)
    return np.asarray(found)


@cython.final
@cython.internal
cdef class TreeWalk:
    """`words` are the root's candidates and then the answers, which are split together. So the
    members of a position rise from its candidates to its games."""

    cdef Chooser chooser
    cdef const uint8_t[:, ::1] words
    cdef WordTable everything
    cdef const uint32_t[::1] openers
    cdef size_t size, limit, count
    cdef uint32_t won
    cdef uint32_t[:, ::1] turns

    def __cinit__(self, Chooser chooser, answers, openers, size_t limit):
        self.chooser, self.openers, self.limit = chooser, openers, limit
        self.words, self.size = np.vstack([chooser.candidates, answers]), len(chooser.candidates)
        self.everything = WordTable(self.words, chooser.splitter.symbols)
        self.turns = np.empty((5 * len(answers) + 1, 4), np.uint32)
        self.won = 3 ** int(chooser.length) - 1

    cdef int visit(self, ChooserNode node, size_t members, size_t turn) except -1 nogil:
        cdef Mark before = self.chooser.stack.top
        cdef LinkedRow row = LinkedRow(0, 0, node.row)
        cdef ChooserNode part = ChooserNode(NULL, 0, &row)
        cdef Parts parts
        cdef size_t i, j
        if stopped(self.chooser.stop):
            stop_now()
        if turn < <size_t>self.openers.shape[0]:
            row.guess = self.openers[turn]
        else:
            row.guess = self.chooser.best(&node)
        cdef uint32_t **ends = self.split(node.members, members, row.guess, &parts)
        for i in range(parts.count):
            part.members, part.size, row.code = ends[i] - parts.sizes[i], 0, parts.codes[i]
            for j in range(parts.sizes[i]):
                if part.members[j] < self.size:
                    part.size += 1
                else:
                    self.add(TreeTurn(part.members[j] - self.size, row.guess, row.code, node.size))
            if 0 < part.size < parts.sizes[i] and row.code != self.won and turn + 1 != self.limit:
                self.visit(part, parts.sizes[i], turn + 1)
        self.chooser.stack.top = before
        return 0

    cdef int follow(
        self,
        ChooserNode node,
        const int64_t[:, :, ::1] rows,
        size_t first,
        size_t last,
        size_t turn,
        int64_t[::1] found,
    ) except -1 nogil:
        """For some games whose first `turn` rows lead to this position."""
        cdef Mark before = self.chooser.stack.top
        cdef LinkedRow row = LinkedRow(-1, 0, node.row)
        cdef uint32_t **ends = NULL
        cdef size_t i, end
        cdef ChooserNode part
        cdef Parts parts
        while first < last:
            end = first + 1
            if turn == <size_t>rows.shape[1] or rows[first, turn, 0] < 0:
                found[first], first = self.chooser.best(&node), end
                continue
            if row.guess != rows[first, turn, 0]:
                row.guess, self.chooser.stack.top = rows[first, turn, 0], before
                ends = self.split(node.members, node.size, row.guess, &parts)
            row.code = rows[first, turn, 1]
            while end < last and rows[end, turn, 0] == row.guess and rows[end, turn, 1] == row.code:
                end += 1
            for i in range(parts.count):
                if parts.codes[i] == row.code:
                    part = ChooserNode(ends[i] - parts.sizes[i], parts.sizes[i], &row)
                    self.follow(part, rows, first, end, turn + 1, found)
            first = end
        self.chooser.stack.top = before
        return 0

    cdef uint32_t **split(
        self, const uint32_t *members, size_t size, uint32_t guess, Parts *parts
    ) except NULL nogil:
        """Where each part's members end."""
        cdef Table table = self.everything.table
        cdef const uint8_t *word = &self.chooser.words[guess, 0]
        cdef uint32_t *room = <uint32_t *>self.chooser.stack.take(size * sizeof(uint32_t))
        make_parts(parts, size, code_size(table.length), self.chooser.stack)
        score_members(word, table, &self.words[0, 0], members, size, room, self.chooser.stack)
        group(parts, room)
        return sort_by_part(parts, members, room, self.chooser.stack)

    cdef inline int add(self, TreeTurn turn) except -1 nogil:
        if self.count == <size_t>self.turns.shape[0]:
            with gil:
                self.turns = np.vstack([self.turns, self.turns])
        memcpy(&self.turns[self.count, 0], &turn, sizeof(TreeTurn))
        self.count += 1
        return 0
