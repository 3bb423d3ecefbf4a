/* Vectors of LANES bytes, in the vector extensions of GCC and Clang.
 * A comparison gives -1 in the lanes where it holds and 0 elsewhere. */

#define INLINE static inline __attribute__((always_inline))
/* Hide where a value comes from, so that the compiler does not rewrite what is done with it. */
#define OPAQUE(value) __asm__("" : "+r"(value))
#define AT(Type, start, bytes) ((Type *)((char *)(start) + (bytes)))
#define UNROLL _Pragma("GCC unroll 10")

typedef uint8_t Bytes __attribute__((vector_size(LANES), may_alias));
typedef int8_t Counts __attribute__((vector_size(LANES), may_alias));
typedef uint64_t Limbs __attribute__((vector_size(LANES), may_alias));

INLINE Bytes splat(uint8_t value) { return (Bytes){0} + value; }

INLINE Bytes load(const uint8_t *aligned) { return *(const Bytes *)aligned; }

INLINE void store(uint8_t *aligned, Bytes lanes) { *(Bytes *)aligned = lanes; }

INLINE Bytes blend(Bytes mask, Bytes yes, Bytes no) { return (yes & mask) | (no & ~mask); }

/* Three things that the vector extensions lack: the smaller of each pair of lanes, how many
 * lanes are below a limit, and a comparison as a bit for each lane. */
#if LANES == 64
INLINE Bytes minimum(Bytes a, Bytes b) { return (Bytes)_mm512_min_epu8((__m512i)a, (__m512i)b); }
INLINE int count_below(Bytes a, Bytes limit) {
    return __builtin_popcountll(_mm512_cmplt_epu8_mask((__m512i)a, (__m512i)limit));
}
INLINE uint64_t lane_bits(Counts holds) { return _mm512_movepi8_mask((__m512i)holds); }
#elif LANES == 32
INLINE Bytes minimum(Bytes a, Bytes b) { return (Bytes)_mm256_min_epu8((__m256i)a, (__m256i)b); }
INLINE int count_below(Bytes a, Bytes limit) {
    return __builtin_popcount(_mm256_movemask_epi8((__m256i)(a < limit)));
}
INLINE uint64_t lane_bits(Counts holds) { return (uint32_t)_mm256_movemask_epi8((__m256i)holds); }
#else
INLINE Bytes minimum(Bytes a, Bytes b) {
#if defined __x86_64__
    return (Bytes)_mm_min_epu8((__m128i)a, (__m128i)b);
#elif defined __aarch64__
    return (Bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
#else
    return b ^ ((a ^ b) & (Bytes)(a < b));
#endif
}
INLINE int count_below(Bytes a, Bytes limit) {
    Limbs ones = (Limbs)((a < limit) & 1);
    return (ones[0] + ones[1]) * 0x0101010101010101u >> 56;
}
INLINE uint64_t lane_bits(Counts holds) {
#if defined __x86_64__
    return _mm_movemask_epi8((__m128i)holds);
#else
    Limbs bits = ((Limbs)holds & 0x8040201008040201u) * 0x0101010101010101u >> 56;
    return bits[0] | bits[1] << 8;
#endif
}
#endif

/* Of lanes whose sum fits a byte. */
INLINE uint8_t sum_of(Bytes lanes) {
    uint64_t sum = 0;
    UNROLL for (int i = 0; i < LANES / 8; i++) sum += ((Limbs)lanes)[i];
    return sum * 0x0101010101010101u >> 56;
}

/* Each lane's entry of a table, which has room for a multiple of 16 entries. */
INLINE Bytes look_up(const uint8_t *table, int entries, Bytes indices) {
    Bytes found = splat(0);
#if LANES > 16
    for (int first = 0; first < entries; first += 16) {
        __m128i piece = _mm_loadu_si128((const __m128i *)(table + first));
        /* A shuffle gives 0 where an index has its top bit, as all but these 16 now do. */
        Bytes near = minimum(indices - (uint8_t)first, splat(16)) + 0x70;
#if LANES == 64
        found |= (Bytes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(piece), (__m512i)near);
#else
        found |= (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(piece), (__m256i)near);
#endif
    }
#else
    for (int entry = 0; entry < entries; entry++)
        if (table[entry]) found |= (Bytes)(indices == splat(entry)) & table[entry];
#endif
    return found;
}

INLINE int any_below(Bytes a, Bytes limit) { return count_below(a, limit) != 0; }

/* Call with the length as a constant where it is a common one, so that loops over positions
 * unroll and their vectors stay in registers. */
#define WITH_LENGTH(function, length, ...)        \
    switch (length) {                             \
    case 5: function(5, __VA_ARGS__); break;      \
    case 6: function(6, __VA_ARGS__); break;      \
    case 7: function(7, __VA_ARGS__); break;      \
    case 8: function(8, __VA_ARGS__); break;      \
    default: function(length, __VA_ARGS__);       \
    }
