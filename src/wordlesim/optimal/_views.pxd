cimport cython
from libc.stdint cimport uint32_t, uint64_t

from wordlesim._native.memory cimport Mark, Stack
from wordlesim._rules._rows cimport Mode
from wordlesim.optimal._nodes cimport SearchWords, Node


@cython.final
cdef class Views:
    cdef object words
    cdef SearchWords lists
    cdef Mode mode
    cdef bint keeps_dominated
    cdef Stack stack
    cdef uint32_t *counting  # 0, 1, 2, ...
    cdef Node root  # every candidate and every guess
    cdef Mark root_mark
    cdef readonly uint64_t work  # so far, in about the nanoseconds that an ordinary core takes
    cdef int prepare(self, Node *node) except -1 nogil
    cdef bint is_scan_faster_in_own_view(self, const Node *node) noexcept nogil
    cdef bint gains_columns(self, const Node *node) noexcept nogil
    cdef bint can_reduce(self, const Node *node) noexcept nogil
    cdef int apply_row(self, Node *node) except -1 nogil
    cdef int shrink_view(self, Node *node, bint reducing) except -1 nogil
    cdef int move_to_view(self, Node *node, uint32_t *ids, size_t width) except -1 nogil
