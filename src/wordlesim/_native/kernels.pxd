# The vector kernels and their layouts, which vector/kernels.h describes.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr


cdef extern from "kernels.h" nogil:
    enum:
        MAX_LENGTH
        BLOCK
        COUNTED
        WAVE
        LINE_LIMBS
        LINE_WORDS
        BARRED
        MAX_COMPARED
        MAX_PRICED

    ctypedef struct Table:
        uint8_t *rows
        size_t size
        int length
        int symbols

    ctypedef struct Line:
        uint64_t limbs[4]

    ctypedef struct Features:
        Line *bitsets
        uint64_t *summaries
        const Line *everything
        uint32_t stride
        int length
        int symbols
        int most_copies

    ctypedef struct Moves:
        uint8_t guesses[20][64]
        uint8_t answers[20][64]
        uint8_t greens[20][64]
        uint8_t copies[20][64]
        uint32_t conditions[40][64]
        int condition_count
        uint64_t needs_more
        uint64_t won
        uint64_t yellow
        uint32_t codes[64]

    ctypedef struct Group:
        uint64_t listed
        uint32_t size

    ctypedef struct Candidates:
        Line *lines
        int16_t *ends
        Group *groups
        size_t line_count
        size_t group_count
        uint64_t whole
        uint64_t empty
        uint32_t buffers[64]
        uint32_t sizes[64]
        bint in_parts
        uint32_t part_starts[64]
        uint32_t part_stops[64]
        Line *columns

    ctypedef struct Picks:
        uint64_t draws[64]
        uint32_t slots[64]
        uint32_t *lines
        double *bounds
        uint64_t head_lines
        double tail_weight
        const uint8_t *owners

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
        void (*spell)(
            int, const uint8_t *, const uint32_t *, uint64_t, uint8_t (*)[64]
        ) noexcept nogil
        void (*compare)(int, Moves *) noexcept nogil
        void (*score_wave)(int, Moves *) noexcept nogil
        size_t (*weigh_collisions)(
            const Scan *, const uint16_t *, bint, uint32_t *, uint16_t *
        ) noexcept nogil
        void (*price_collisions)(const Scan *, const uint16_t *, uint32_t *) noexcept nogil
        void (*state_conditions)(const Features *, uint64_t, Moves *) noexcept nogil
        void (*narrow)(const Features *, const Moves *, uint64_t, Candidates *) noexcept nogil
        void (*narrow_in_parts)(
            const Features *, const Moves *, uint64_t, Candidates *
        ) noexcept nogil
        uint64_t (*sized_at_most)(const Candidates *, uint32_t) noexcept nogil
        void (*fill_features)(const Features *, const uint8_t *, size_t) noexcept nogil
        void (*pick)(const Candidates *, uint64_t, Picks *) noexcept nogil
        uint64_t (*weigh)(const Candidates *, const double *, uint64_t, Picks *) noexcept nogil
        uint64_t (*try_pick)(const Candidates *, const double *, uint64_t, Picks *) noexcept nogil
        void (*score_column)(const uint8_t *, const Table *, uint8_t *) noexcept nogil
        size_t (*bar_guesses)(
            const Table *, const Range *, int, const uint8_t *, uint8_t *
        ) noexcept nogil
        void (*count_collisions)(const Scan *, uint8_t *) noexcept nogil
        int (*least_collisions)(const Scan *, int) noexcept nogil
        void (*bound_parts)(const Table *, const Colorings *, uint8_t *) noexcept nogil
        void (*fill_colors)(const Table *, uint8_t *) noexcept nogil
        void (*weigh_parts)(
            const uint8_t **, const Table *, const uint8_t *, uint8_t *, const uint32_t *,
            uint32_t *,
        ) noexcept nogil
        void (*count_parts)(
            const uint8_t **, const Table *, const uint8_t *, uint8_t *, uint32_t *
        ) noexcept nogil

    int here_kind(int position)
    int elsewhere_kind(int position)
    int at_most_kind(int length, int k)
    int more_than_kind(int length, int k)
    size_t feature_count(const Features *features)
    Line *lines_of(const Candidates *sets, size_t game)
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


cdef inline uint8_t least_byte(const uint8_t *values, size_t count) noexcept nogil:
    cdef uint8_t least = 255
    cdef size_t i
    for i in range(count):
        least = min(least, values[i])
    return least


cdef inline uint32_t code_at(const void *codes, size_t i, int length) noexcept nogil:
    """Of what `score_row` wrote."""
    if code_size(length) == 1:
        return (<const uint8_t *>codes)[i]
    return (<const uint16_t *>codes)[i] if code_size(length) == 2 else (<const uint32_t *>codes)[i]
