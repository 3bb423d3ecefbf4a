cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from wordlesim._native.kernels cimport Scan
from wordlesim._native.memory cimport Stack
from wordlesim._native.stop cimport StopCondition, check_stop, stop_now
from wordlesim.optimal._nodes cimport SearchWords, Node, Split
from wordlesim.optimal._views cimport Views


cdef enum:
    FEW = 6  # the most candidates that `least_collisions_within` takes


cdef struct Counter:
    # What the kernel `count_parts` takes for one position.
    Split *split
    uint8_t *room
    uint8_t *colors


@cython.final
cdef class Bounds:
    cdef readonly Views views
    cdef SearchWords lists
    cdef Stack stack
    cdef object limits  # which keep the flag of the condition alive
    cdef StopCondition stop_condition
    cdef uint64_t poll_mask, work_limit
    cdef readonly uint64_t nodes  # the guesses tried or counted so far, and the positions scanned
    cdef int watch(self, limits) except -1
    cdef int64_t scan(self, Node node, int64_t cap, bint winning) except -1 nogil
    cdef bint is_worth_bounding(self, const Node *node, int64_t cap) noexcept nogil
    cdef int64_t least_excess(self, Node *node, int64_t cap, bint winning) except -1 nogil
    cdef int64_t least_excess_by_bounds(
        self, Node *node, int64_t cap, bint winning
    ) except -1 nogil
    cdef const uint8_t *bound_parts(self, const Node *node, const Split *split) except NULL nogil
    cdef int64_t most_parts(
        self,
        const Node *node,
        Split *split,
        const uint32_t *guesses,
        size_t count,
        const uint8_t *bounds,
        int64_t most,
    ) except -2 nogil
    cdef int make_counter(self, Counter *counter, Split *split, size_t guesses) except -1 nogil
    cdef int count_parts(
        self, Counter *counter, const uint8_t **words, size_t count, uint32_t *parts
    ) except -1 nogil
    cdef int make_scan(self, Node *node, int64_t cap, Scan *scan) except -1 nogil
    cdef int64_t fill_excesses(
        self, Node *node, Split *split, int64_t cap, uint8_t *excesses
    ) except -1 nogil
    cdef int64_t fill_excesses_one_by_one(
        self, Node *node, Split *split, int64_t cap, uint8_t *excesses
    ) except -1 nogil
    cdef int64_t most_branches(
        self, const Node *node, int64_t base, uint8_t *excesses
    ) except -1 nogil
    cdef int least_collisions_within(self, Node *node) noexcept nogil

    cdef inline int poll(self, uint64_t work) except -1 nogil:
        """Count one node and its work, and see whether to stop. The count is by a formula, so
        that it is the same on every CPU."""
        self.nodes += 1
        self.views.work += work
        if self.views.work > self.work_limit:
            stop_now()
        return 0 if self.nodes & self.poll_mask else check_stop(self.stop_condition)
