# What the other compiled modules may use of the core.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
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


cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(uint64_t bits)
    int __atomic_load_n(const int *value, int order)
    void __atomic_store_n(int *value, int new, int order)
    int __ATOMIC_RELAXED


cdef enum:
    LOG_BITS = 34  # after the point; n log n stays below 2**28 for ten million words


ctypedef fused Code:
    uint8_t
    uint16_t
    uint32_t


@cython.final
cdef class StopFlag:
    cdef int raised


cdef inline bint stopped(StopFlag stop) noexcept nogil:
    return __atomic_load_n(&stop.raised, __ATOMIC_RELAXED)


@cython.final
cdef class Arena:
    cdef void **blocks
    cdef size_t count, capacity
    cdef void *take(self, size_t size) except NULL nogil


@cython.final
cdef class WordTable:
    cdef Arena arena
    cdef uint8_t *unbarred  # a start row for `bar_guesses`, of zeros but for the padding
    cdef Table table


cdef inline uint64_t random_at(uint64_t key, uint64_t index) noexcept nogil:
    """A number of the SplitMix64 stream (Steele, Lea and Flood) that starts at `key`."""
    cdef uint64_t bits = key + index * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline uint64_t next_random(uint64_t *stream) noexcept nogil:
    stream[0] += 0x9E3779B97F4A7C15ULL
    return random_at(stream[0], 0)


cdef inline uint32_t random_below(uint64_t *stream, uint32_t limit) noexcept nogil:
    """The top of a 64-by-32-bit product, so the bias is under limit / 2**64."""
    cdef uint64_t bits = next_random(stream)
    return ((bits >> 32) * limit + ((bits & 0xFFFFFFFFULL) * limit >> 32)) >> 32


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


cdef const Kernels *active_kernels() noexcept nogil
cdef void fill_logs(int64_t *logs, size_t most) noexcept nogil
cdef uint32_t score_code(const uint8_t *guess, const uint8_t *answer, int length) noexcept nogil
cdef size_t table_bytes(size_t size, int length, int symbols) noexcept nogil
cdef void fill_table(
    Table *table, const uint8_t *words, const uint32_t *members, size_t size
) noexcept nogil
