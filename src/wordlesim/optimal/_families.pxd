cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from wordlesim._native.memory cimport Arena, Stack
from wordlesim.optimal._nodes cimport SearchWords, Node


cdef struct Family:
    int32_t name  # its position times the candidates, plus the row of its first word
    uint64_t letters  # a bit for each symbol that a live word has at that position


cdef struct Covers:
    size_t count
    uint64_t *letters


cdef struct CacheEntry:
    Family family
    uint8_t left
    uint8_t is_winnable


@cython.final
cdef class Families:
    cdef SearchWords lists
    cdef size_t size, width
    cdef Arena arena
    cdef const int32_t[:, ::1] names  # by candidate and position; -1 where the family is small
    cdef uint64_t *live  # by name, and zero between calls
    cdef uint64_t *scratch
    cdef Covers *covers  # by name
    cdef CacheEntry *cache
    cdef int steps

    cdef Py_ssize_t list_large(self, const Node *node, Family **found, Stack stack) except -1 nogil
    cdef int is_lost_by(
        self, const uint8_t *guess, Family *families, size_t count, int left
    ) except -1 nogil
    cdef int is_winnable(self, Family family, int left) except -1 nogil
    cdef uint64_t cover(self, int32_t name, const uint8_t *guess) noexcept nogil
    cdef const Covers *covers_of(self, int32_t name) except NULL nogil
