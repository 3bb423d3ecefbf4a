# The one way to split candidates by their codes.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from wordlesim._native.memory cimport Stack


cdef struct Parts:
    # Room to split the same candidates again and again. Parts are numbered by first candidate.
    uint32_t count
    uint32_t *codes
    uint32_t *sizes
    uint32_t *part_of  # for each candidate
    size_t candidates
    int code_bytes
    uint32_t *slots  # an open hash table from code to part number plus one; empty between splits
    uint32_t mask
    uint32_t *used_slots


cdef inline int make_parts(
    Parts *parts, size_t candidates, int code_bytes, Stack stack
) except -1 nogil:
    cdef size_t numbers = candidates * sizeof(uint32_t), slots = 256
    while code_bytes > 1 and slots < 4 * candidates:
        slots *= 2
    parts.candidates, parts.code_bytes, parts.mask = candidates, code_bytes, slots - 1
    parts.slots = <uint32_t *>stack.take(slots * sizeof(uint32_t))
    memset(parts.slots, 0, slots * sizeof(uint32_t))
    parts.codes = <uint32_t *>stack.take(numbers)
    parts.sizes = <uint32_t *>stack.take(numbers)
    parts.part_of = <uint32_t *>stack.take(numbers)
    parts.used_slots = <uint32_t *>stack.take(numbers)
    return 0


cdef inline void group(Parts *parts, const void *codes) noexcept nogil:
    """Split by a code for each candidate."""
    if parts.code_bytes == 1:
        group_by_width(parts, codes, 1)
    elif parts.code_bytes == 2:
        group_by_width(parts, codes, 2)
    else:
        group_by_width(parts, codes, 4)


cdef inline void group_by_width(Parts *parts, const void *codes, int width) noexcept nogil:
    """Inlined with each width as a constant. A code of one byte is its own slot."""
    cdef uint32_t *slots = parts.slots
    cdef uint32_t code, slot, count = 0
    cdef size_t i
    for i in range(parts.candidates):
        if width == 1:
            slot = code = (<const uint8_t *>codes)[i]
        else:
            code = (<const uint16_t *>codes)[i] if width == 2 else (<const uint32_t *>codes)[i]
            slot = code * 0x9E3779B97F4A7C15ULL >> 32 & parts.mask
            while slots[slot] and parts.codes[slots[slot] - 1] != code:
                slot = slot + 1 & parts.mask
        if not slots[slot]:
            parts.codes[count], parts.sizes[count], parts.used_slots[count] = code, 0, slot
            count += 1
            slots[slot] = count
        parts.part_of[i] = slots[slot] - 1
        parts.sizes[slots[slot] - 1] += 1
    for i in range(count):
        slots[parts.used_slots[i]] = 0
    parts.count = count


cdef inline uint32_t **sort_by_part(
    const Parts *parts, const uint32_t *members, uint32_t *result, Stack stack
) except NULL nogil:
    """Copy the candidates to `result`, part after part, and return where each part ends."""
    cdef uint32_t **ends = <uint32_t **>stack.take(parts.count * sizeof(uint32_t *))
    cdef size_t i
    for i in range(parts.count):
        ends[i] = result
        result += parts.sizes[i]
    for i in range(parts.candidates):
        ends[parts.part_of[i]][0] = members[i]
        ends[parts.part_of[i]] += 1
    return ends
