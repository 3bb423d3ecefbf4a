"""The search that advice asks where answers count equally: the fewest losses, then guesses."""

cimport cython
from libc.stdint cimport int64_t, uint8_t

from wordlesim._native.cache cimport EXACT, LOWER
from wordlesim.optimal._nodes cimport Node, Split
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._priced cimport PricedSearch
from wordlesim.optimal._search cimport PRICED_KEY, Search


@cython.final
cdef class SafestSearch(PricedSearch):
    """All weights are 1, and a loss costs more than all guesses.

    `lossless` is the plain search, whose bounds and cache this one shares. It is far faster, and
    its total is ours wherever it can always win.
    """

    cdef Search lossless

    def __init__(self, Search lossless not None, weights, loss):
        PricedSearch.__init__(self, lossless.bounds, lossless.cache, 0, 0, weights, 1, loss)
        self.lossless, self.losses, self.objective = lossless, lossless.losses, PRICED_KEY

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        cdef Node plain = node[0]
        self.lossless.set_lower_bound(&plain, NEVER)
        self.lossless.recall(&plain)
        self.lossless.solve(&plain, limit if limit <= self.loss else NEVER)
        if plain.total < NEVER or limit <= self.loss:
            return max(node.total, min(plain.total, self.loss))
        self.add_losses(node, limit)
        if node.total >= limit:
            return node.total
        limit = min(limit, node.lost + self.loss)
        return PricedSearch.expand(self, node, limit)

    cdef int add_losses(self, Node *node, int64_t limit) except -1 nogil:
        """Find the fewest answers that the node must lose, as far as the limit needs."""
        cdef Node counted = node[0]
        self.losses.set_lower_bound(&counted, NEVER)
        self.losses.recall(&counted)
        self.losses.solve(&counted, self.losses_reaching(limit))
        node.lost = counted.total * self.loss
        node.total = max(node.total, node.lost + 2 * <int64_t>node.size - 1)
        return 0

    cdef inline int64_t losses_reaching(self, int64_t limit) noexcept nogil:
        return (limit - 1) // self.loss + 1

    cdef int scan(self, Node *node, int64_t limit) except -1 nogil:
        cdef Node plain = node[0]
        if node.left <= 2:
            return PricedSearch.scan(self, node, limit)
        if self.loss < limit < NEVER // 2:
            self.add_losses(node, limit)
            if node.lost:
                return 0
        self.lossless.set_lower_bound(&plain, NEVER)
        self.lossless.recall(&plain)
        if plain.kind == LOWER:
            self.lossless.scan(&plain, limit)
        node.total = max(node.total, min(plain.total, self.loss))
        if plain.kind == EXACT and plain.total < NEVER:
            node.kind = EXACT
        return 0

    cdef int64_t total_of(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t limit
    ) except -1 nogil:
        cdef int64_t lost = 0
        if node.left > 1:
            if limit <= self.loss:
                return min(self.lossless.try_guess(node, split, guess, NEVER, limit), self.loss)
            if limit < NEVER:
                lost = self.losses.try_guess(node, split, guess, NEVER, self.losses_reaching(limit))
        if lost * self.loss >= limit:
            return lost * self.loss
        return PricedSearch.total_of(self, node, split, guess, limit)
