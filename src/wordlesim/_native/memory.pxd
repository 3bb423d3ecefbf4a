cimport cython

from wordlesim._native.kernels cimport whole_blocks


cdef enum:
    MAX_CHUNKS = 4096


cdef struct Mark:
    size_t chunk
    size_t used


@cython.final
cdef class Arena:
    cdef void **blocks
    cdef size_t count, capacity
    cdef void *take(self, size_t size) except NULL nogil
    cdef void *take_unset(self, size_t size) except NULL nogil
    cdef void *keep(self, void *block) except NULL nogil


@cython.final
cdef class Stack:
    cdef Mark top
    cdef char *chunks[MAX_CHUNKS]
    cdef size_t sizes[MAX_CHUNKS]
    cdef int next_chunk(self, size_t size) except -1 nogil

    cdef inline void *take(self, size_t size) except NULL nogil:
        size = whole_blocks(size + 1)
        if self.top.used + size > self.sizes[self.top.chunk]:
            self.next_chunk(size)
        self.top.used += size
        return self.chunks[self.top.chunk] + self.top.used - size
