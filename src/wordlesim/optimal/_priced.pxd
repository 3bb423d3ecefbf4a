from libc.stdint cimport int64_t, uint8_t

from wordlesim.optimal._collisions cimport Collisions, Move, MoveList
from wordlesim.optimal._nodes cimport Node, Split
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._search cimport Search


cdef int more_promising(const void *a, const void *b) noexcept nogil


cdef class PricedSearch(Search):
    cdef Collisions collisions
    cdef int64_t step, loss

    cdef int scan_moves(self, Node *node, int64_t limit) except -1 nogil
    cdef bint achieves(self, const Node *node, Split *split, Move move) except -1 nogil
    cdef int64_t total_of(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t branches, int64_t limit
    ) except -1 nogil
    cdef int add_losses(self, Node *node, int64_t limit) except -1 nogil
    cdef int64_t bound_of_split(self, const Node *node, const Split *split) noexcept nogil
    cdef int64_t cap_for(self, const Node *node, int64_t price, int64_t limit) noexcept nogil
    cdef int best_candidate(self, const Node *node, Split *split, Move *best) except -1 nogil
    cdef MoveList *list_moves(
        self, Node *node, Split *split, bint candidates, int64_t limit
    ) except NULL nogil

    cdef inline int64_t weigh(self, const Node *node) noexcept nogil:
        return self.collisions.lightest(node, node.size)

    cdef inline int64_t weight_of(self, const Node *node, size_t member) noexcept nogil:
        return self.collisions.weight_of(node, member)

    cdef inline int64_t losing(self, int64_t weight) noexcept nogil:
        return NEVER if weight and self.loss == NEVER else weight * self.loss

    cdef inline int64_t losses_reaching(self, int64_t limit) noexcept nogil:
        return (limit - 1) // self.loss + 1

    cdef inline int64_t bound_of(
        self, const Node *node, int64_t price, int64_t won, int64_t collisions
    ) noexcept nogil:
        """All but the winner take a second guess, and the collisions a third, or are lost."""
        if node.left == 1:
            return min(price + self.losing(self.weigh(node) - won), NEVER)
        collisions = (
            self.losing(collisions) if node.left == 2 else self.step * collisions + node.lost
        )
        return min(2 * price - self.step * won + collisions, NEVER)
