# The vector kernels and their layouts, which vector/kernels.h describes.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr


cdef extern from "kernels.h" nogil:
    enum:
        MAX_LENGTH
        BLOCK
        LINE_LIMBS
        LINE_WORDS
        BARRED
        MAX_COMPARED

    ctypedef struct Table:
        uint8_t *rows
        size_t size
        int length
        int symbols

    ctypedef struct Line:
        uint64_t limbs[8]

    ctypedef struct WordSet:
        Line *lines
        uint64_t *live
        uint32_t live_limbs
        uint32_t listed
        uint32_t *places
        uint32_t *before

    ctypedef struct Condition:
        const Line *lines
        uint64_t flip

    ctypedef struct Range:
        int row
        uint8_t least
        uint8_t span

    ctypedef struct Scan:
        const uint8_t **columns
        int size
        int planes
        const uint8_t *start
        size_t first
        size_t last
        int cap

    ctypedef struct Colorings:
        uint8_t greens
        uint8_t yellows
        uint8_t blacks

    ctypedef struct Kernels:
        const char *name
        void (*score_row)(const uint8_t *, const Table *, void *) noexcept nogil
        void (*narrow)(const WordSet *, const Condition *, int, WordSet *) noexcept nogil
        uint32_t (*select)(const WordSet *, uint32_t) noexcept nogil
        void (*score_column)(const uint8_t *, const Table *, uint8_t *) noexcept nogil
        size_t (*bar_guesses)(
            const Table *, const Range *, int, const uint8_t *, uint8_t *
        ) noexcept nogil
        void (*count_clashes)(const Scan *, uint8_t *) noexcept nogil
        int (*least_clashes)(const Scan *, int) noexcept nogil
        void (*bound_parts)(const Table *, const Colorings *, uint8_t *) noexcept nogil

    int code_size(int length)
    int plane_count(int length)
    size_t plane_offset(int planes, size_t guess, int plane)
    size_t whole_blocks(size_t size)


ctypedef fused Code:
    uint8_t
    uint16_t
    uint32_t


cdef inline void list_unbarred(
    const uint8_t *marks, size_t width, size_t count, uint32_t *rows
) noexcept nogil:
    """The places of the first `count` zeros in what `bar_guesses` wrote."""
    cdef size_t i, row = 0
    for i in range(count):
        if marks[row]:
            row = <const uint8_t *>memchr(marks + row, 0, width - row) - marks
        rows[i] = row
        row += 1
