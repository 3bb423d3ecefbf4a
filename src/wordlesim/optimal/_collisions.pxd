cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t

from wordlesim._native.memory cimport Stack
from wordlesim.optimal._bounds cimport Bounds
from wordlesim.optimal._nodes cimport Node, Split
from wordlesim.optimal._views cimport Views


cdef struct Move:
    int64_t bound  # a lower bound on the guess's total, which the search fills in
    int64_t collisions  # their weight, or a little less
    uint32_t guess
    uint32_t word  # the guess's row in the search's words


cdef struct MoveList:
    Move *items
    size_t count


@cython.final
cdef class Collisions:
    cdef Bounds bounds
    cdef Views views
    cdef Stack stack
    cdef const int64_t[::1] weights

    cdef int64_t of_split(self, const Node *node, const Split *split) noexcept nogil
    cdef int64_t of_guess(self, const Node *node, Split *split, size_t guess) except -1 nogil
    cdef int least(self, Node node, Split *split, bint exact, Move *best) except -1 nogil
    cdef int64_t least_weight(self, const Node *node, int64_t cap) except -1 nogil
    cdef MoveList *below(self, Node *node, Split *split, int64_t cap, bint exact) except NULL nogil
    cdef MoveList *find(self, Node *node, Split *split, int64_t cap, bint lower) except NULL nogil
    cdef MoveList *by_parts(
        self, const Node *node, Split *split, const uint32_t *guesses, size_t count,
        const uint8_t *most_parts, int64_t cap, bint lower,
    ) except NULL nogil
    cdef MoveList *by_pairs(self, Node *node, int64_t cap, bint lower) except NULL nogil

    cdef inline MoveList *of_candidates(self, const Node *node, Split *split) except NULL nogil:
        return self.by_parts(node, split, node.members, node.size, NULL, INT64_MAX, False)

    cdef inline int64_t weight_of(self, const Node *node, size_t member) noexcept nogil:
        return self.weights[node.view.ids[node.members[member]]]

    cdef inline int64_t lightest(self, const Node *node, size_t count) noexcept nogil:
        """The weight of so many of the lightest candidates."""
        cdef int64_t weight = 0
        cdef size_t i
        for i in range(node.size - count, node.size):
            weight += self.weight_of(node, i)
        return weight

    cdef inline size_t count_reaching(self, const Node *node, int64_t weight) noexcept nogil:
        """How many candidates are sure to have that weight, or else all of them."""
        cdef size_t count = 0
        while weight > 0 and count < node.size:
            count += 1
            weight -= self.weight_of(node, node.size - count)
        return count
