from libc.stdint cimport int64_t, uint8_t, uint32_t

from wordlesim._native.cache cimport Cache, Key
from wordlesim._native.memory cimport Arena, Stack
from wordlesim._native.parts cimport Parts
from wordlesim.optimal._bounds cimport Bounds
from wordlesim.optimal._families cimport Families
from wordlesim.optimal._nodes cimport SearchWords, Node, Split
from wordlesim.optimal._views cimport Views


cdef enum KeyKind:
    CANDIDATE_KEY
    TOTAL_KEY  # with the guesses left, as the next has
    RANGE_KEY
    ROW_KEY
    LEGAL_KEY
    PRICED_KEY
    LOSS_KEY


cdef struct Slice:
    # Some of a position's guesses: those whose row leaves a remainder, or the first few.
    uint32_t number, count
    size_t tries  # or 0 for all


cdef inline bint is_in(Slice only, uint32_t row) noexcept nogil:
    return only.count == 1 or row % only.count == only.number


cdef int larger_first(const void *a, const void *b) noexcept nogil


cdef class Search:
    cdef Views views
    cdef readonly Bounds bounds
    cdef Families families  # or None
    cdef Search losses  # a LossSearch, or None
    cdef SearchWords lists
    cdef Stack stack
    cdef Cache cache
    cdef bint guesses_are_candidates
    cdef size_t breadth
    cdef Node root
    cdef Arena arena
    cdef KeyKind objective  # which keeps its keys apart from another's in one cache
    cdef Key *candidate_keys
    cdef uint32_t won  # the winning code
    cdef uint32_t choice  # the best guess of the last `expand`
    cdef Slice slice  # for the next `expand` alone

    # What an objective decides.
    cdef int64_t price(self, const Node *node) noexcept nogil
    cdef void set_lower_bound(self, Node *part, int64_t branches) noexcept nogil
    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil
    cdef int scan(self, Node *node, int64_t limit) except -1 nogil
    cdef void recall(self, Node *node) noexcept nogil
    cdef double expected_gain(self, const Node *part, bint searching) noexcept nogil

    cdef int solve(self, Node *node, int64_t limit) except -1 nogil
    cdef int64_t try_guess(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t branches, int64_t limit
    ) except -1 nogil
    cdef bint asks_losses(self, const Node *node, int64_t limit) noexcept nogil
    cdef int64_t add_up(
        self, Node *parts, size_t count, int64_t total, int64_t limit, int64_t *reached
    ) except -1 nogil
    cdef int64_t share_out(
        self, Node *parts, size_t count, int64_t total, int64_t limit, bint searching
    ) except -1 nogil
    cdef Py_ssize_t make_nodes(
        self,
        const Node *node,
        const Parts *split,
        const uint8_t *guess,
        int64_t branches,
        uint32_t least_size,
        Node **result,
    ) except -1 nogil
    cdef size_t list_level(
        self, const Node *node, const uint8_t *excesses, int level, uint32_t *guesses
    ) noexcept nogil
    cdef void look_up(self, Node *node) noexcept nogil
    cdef void make_key(self, Node *node) noexcept nogil
    cdef void remember(self, const Node *node) noexcept nogil

    cdef inline bint is_known_by_candidates(self, const Node *node) noexcept nogil:
        """Whether they are its legal guesses too, so that its key needs no history."""
        return self.guesses_are_candidates and not (node.history.low or node.history.high)

    cdef inline Slice take_slice(self) noexcept nogil:
        cdef Slice only = self.slice
        self.slice = Slice(0, 1, self.breadth)
        return only
