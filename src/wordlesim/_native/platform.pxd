# What comes from the operating system and the compiler.

from libc.stdint cimport uint64_t


cdef extern from "platform.h" nogil:
    void *allocate_aligned(size_t size)
    void free_aligned(void *memory)
    void prefetch(const void *memory, size_t bytes)
    double wall_seconds()


cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(uint64_t bits)
    int count_bits "__builtin_popcountll"(uint64_t bits)
