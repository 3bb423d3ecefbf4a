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

    def __init__(self, Search lossless not None, collisions, loss):
        PricedSearch.__init__(
            self, collisions, lossless.cache, 0, 0, None, lossless.losses, 1, loss
        )
        self.lossless, self.objective = lossless, PRICED_KEY

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        cdef Node plain = node[0]
        self.lossless.set_lower_bound(&plain, NEVER)
        self.lossless.recall(&plain)
        self.lossless.solve(&plain, limit if limit <= self.loss else NEVER)
        if plain.total < NEVER or limit <= self.loss:
            return max(node.total, min(plain.total, self.loss))
        return PricedSearch.expand(self, node, limit)

    cdef double expected_gain(self, const Node *part, bint searching) noexcept nogil:
        return 0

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
        self, const Node *node, Split *split, const uint8_t *guess, int64_t branches, int64_t limit
    ) except -1 nogil:
        if node.left > 1 and limit <= self.loss:
            return min(self.lossless.try_guess(node, split, guess, NEVER, limit), self.loss)
        return PricedSearch.total_of(self, node, split, guess, branches, limit)
