"""Memory for kernels: an arena for what lasts, and a stack for what one step of a search needs."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free, malloc, realloc

from wordlesim._native.platform cimport allocate_aligned, free_aligned


cdef enum:
    FIRST_CHUNK_BYTES = 1 << 14
    CHUNK_BYTES = 1 << 20


@cython.final
cdef class Arena:
    """Hands out cache-aligned memory, zeroed unless unset, and frees it when it is collected."""

    cdef void *take(self, size_t size) except NULL nogil:
        return self.keep(calloc(size + 63, 1))

    cdef void *take_unset(self, size_t size) except NULL nogil:
        return self.keep(malloc(size + 63))

    cdef void *keep(self, void *block) except NULL nogil:
        cdef void **blocks
        if block and self.count == self.capacity:
            blocks = <void **>realloc(self.blocks, (2 * self.count + 16) * sizeof(void *))
            if blocks:
                self.blocks, self.capacity = blocks, 2 * self.count + 16
        if not block or self.count == self.capacity:
            free(block)
            with gil:
                raise MemoryError()
        self.blocks[self.count] = block
        self.count += 1
        return <void *>((<uintptr_t>block + 63) & ~<uintptr_t>63)

    def __dealloc__(self):
        for i in range(self.count):
            free(self.blocks[i])
        free(self.blocks)


@cython.final
cdef class Stack:
    """Aligned scratch memory. Setting `top` back to an earlier value frees what came since."""

    cdef int next_chunk(self, size_t size) except -1 nogil:
        cdef size_t chunk = self.top.chunk + 1
        if chunk >= MAX_CHUNKS:
            with gil:
                raise MemoryError()
        if self.sizes[chunk] < size:
            free_aligned(self.chunks[chunk])
            size = max(size, <size_t>(CHUNK_BYTES if chunk > 1 else FIRST_CHUNK_BYTES))
            self.chunks[chunk], self.sizes[chunk] = <char *>allocate_aligned(size), 0
            if not self.chunks[chunk]:
                with gil:
                    raise MemoryError()
            self.sizes[chunk] = size
        self.top = Mark(chunk, 0)
        return 0

    def __dealloc__(self):
        cdef int chunk
        for chunk in range(1, MAX_CHUNKS):
            if self.chunks[chunk]:
                free_aligned(self.chunks[chunk])
