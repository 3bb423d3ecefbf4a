# Random streams. A stream is one 64-bit number, so any game's can be made from its position.

from libc.stdint cimport int64_t, uint32_t, uint64_t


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


cdef inline uint64_t stream_of(uint64_t key, uint64_t game) noexcept nogil:
    """A game's stream starts at the game-th number of the key's own stream."""
    return random_at(key, game + 1)


cdef inline double random_fraction(uint64_t *stream) noexcept nogil:
    return <int64_t>(next_random(stream) >> 11) * (1.0 / 9007199254740992.0)
