# The objective, the least total: what a position costs at best, and when that is achieved.
#
# A guess's *excess* is the candidates that collide with an earlier one, plus one if it cannot win.

from libc.stdint cimport int64_t

from wordlesim._native.cache cimport EXACT
from wordlesim.optimal._nodes cimport Node


cdef extern from *:
    # The total of a position that cannot always be won. A sum is cut back to it at each step.
    const int64_t NEVER "(1LL << 60)"


cdef inline int64_t perfect_total(const Node *node) noexcept nogil:
    """One answer is won at once and the rest next. A guess costs at least this plus its excess."""
    return 2 * <int64_t>node.size - 1


cdef inline int64_t counting_bound(int64_t size, int64_t branches, int left) noexcept nogil:
    """The total of the fullest tree in which no guess has more parts than `branches`, apart from
    the winning one: one answer at the first guess, `branches` at the second, and so on."""
    cdef int64_t total = 0, room = 1
    while size > 0:
        if left <= 0 or room == 0:
            return NEVER
        total += size
        size -= room
        room *= min(branches, size)
        left -= 1
    return total


cdef inline void learn_excess(Node *node, int64_t excess) noexcept nogil:
    """An excess of 1 leaves only single candidates and perhaps one pair, so it is achieved,
    given a guess to spare for the pair. With two guesses left, no pair may be left."""
    node.total = max(node.total, perfect_total(node) + excess)
    if excess == 0 or excess == 1 and node.left > 2:
        node.kind = EXACT
    elif excess > 1 and node.left == 2:
        node.total = NEVER
