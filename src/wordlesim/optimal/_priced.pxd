from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from wordlesim.optimal._nodes cimport Node, Split
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._search cimport Search


cdef struct Move:
    int64_t bound  # a lower bound on the guess's total
    int64_t collisions  # their weight, or a little less
    uint32_t guess
    uint32_t word  # the guess's row in the search's words


cdef struct MoveList:
    Move *items
    size_t count
    int64_t least_left_out  # the least bound of any guess that was not worth listing


cdef int more_promising(const void *a, const void *b) noexcept nogil


cdef class PricedSearch(Search):
    cdef const int64_t[::1] weights
    cdef int64_t step, loss

    cdef int64_t weigh(self, const Node *node) noexcept nogil
    cdef int scan_by_count(self, Node *node, int64_t limit) except -1 nogil
    cdef int64_t total_of(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t limit
    ) except -1 nogil
    cdef int64_t collisions_of(self, const Node *node, Split *split, size_t guess) except -1 nogil
    cdef int list_candidates(
        self, const Node *node, Split *split, MoveList *options
    ) except -1 nogil
    cdef int list_others(
        self, Node *node, Split *split, int64_t limit, MoveList *options
    ) except -1 nogil
    cdef uint16_t *round_collisions(
        self, Node *node, int64_t most, int *shift, uint32_t *all_colliding
    ) except? NULL nogil
    cdef int64_t least_bound(
        self, const Node *node, const uint16_t *rounded, int shift
    ) noexcept nogil
    cdef uint32_t first_rounded_at(
        self, const Node *node, int64_t price, int shift, int64_t limit
    ) noexcept nogil

    cdef inline int64_t weight_of(self, const Node *node, size_t member) noexcept nogil:
        return self.weights[node.view.ids[node.members[member]]]

    cdef inline int64_t losing(self, int64_t weight) noexcept nogil:
        return NEVER if weight and self.loss == NEVER else weight * self.loss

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
