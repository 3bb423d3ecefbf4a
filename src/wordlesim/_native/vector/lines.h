/* Counting and finding the members of a Line. */

/* Loop over the places of the set bits of a mask. */
#define EACH_BIT(place, mask)                                             \
    for (uint64_t rest_ = (mask), place; rest_ && (place = __builtin_ctzll(rest_), 1); \
         rest_ &= rest_ - 1)

enum { PIECE_BYTES = LANES < sizeof(Line) ? LANES : sizeof(Line) };
enum { PIECES = sizeof(Line) / PIECE_BYTES };

/* As much of a Line as one vector holds. */
typedef uint64_t Piece __attribute__((vector_size(PIECE_BYTES), may_alias));

#if LANES > 16
INLINE uint32_t limb_size(uint64_t bits) { return __builtin_popcountll(bits); }

/* The lowest member, or 64 if there is none. */
INLINE size_t first_in_limb(uint64_t bits) { return _tzcnt_u64(bits); }

INLINE uint32_t select_in_limb(uint64_t bits, uint32_t rank) {
    return __builtin_ctzll(_pdep_u64((uint64_t)1 << rank, bits));
}
#else
static const uint64_t EACH_BYTE = 0x0101010101010101u;

/* The bits of each byte, counted in that byte. Serves integers and vectors of them. */
#define BITS_BY_BYTE(bits)                                                        \
    do {                                                                          \
        bits -= bits >> 1 & 0x5555555555555555u;                                  \
        bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);  \
        bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu;                        \
    } while (0)

INLINE uint32_t limb_size(uint64_t bits) {
    BITS_BY_BYTE(bits);
    return bits * EACH_BYTE >> 56;
}

INLINE size_t first_in_limb(uint64_t bits) { return __builtin_ctzll(bits | (uint64_t)1 << 63); }

INLINE uint32_t select_in_limb(uint64_t bits, uint32_t rank) {
    while (rank--) bits &= bits - 1;
    return __builtin_ctzll(bits);
}
#endif

#if LANES == 64
INLINE uint32_t line_size(const Line *line) {
    __m128i sizes = _mm256_cvtepi64_epi16(_mm256_popcnt_epi64(*(const __m256i *)line));
    return _mm_cvtsi128_si32(_mm_sad_epu8(sizes, _mm_setzero_si128()));
}
#elif LANES == 32
INLINE uint32_t line_size(const Line *line) {
    /* Look up the bits of each half byte. */
    const __m256i bits_of = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Bytes bytes = *(const Bytes *)line;
    Bytes counts = (Bytes)_mm256_shuffle_epi8(bits_of, (__m256i)(bytes & 15)) +
                   (Bytes)_mm256_shuffle_epi8(bits_of, (__m256i)(bytes >> 4));
    __m128i halves = _mm_add_epi8(_mm256_castsi256_si128((__m256i)counts),
                                  _mm256_extracti128_si256((__m256i)counts, 1));
    halves = _mm_add_epi8(halves, _mm_unpackhi_epi64(halves, halves));
    return _mm_cvtsi128_si32(_mm_sad_epu8(halves, _mm_setzero_si128()));
}
#else
INLINE uint32_t line_size(const Line *line) {
    Piece low = ((const Piece *)line)[0], high = ((const Piece *)line)[1];
    BITS_BY_BYTE(low);
    BITS_BY_BYTE(high);
    low += high;
    return (low[0] * EACH_BYTE >> 56) + (low[1] * EACH_BYTE >> 56);
}
#endif

/* The member that has `rank` members before it. */
INLINE uint32_t select_in_line(const Line *line, uint32_t rank) {
    const uint64_t *limbs = line->limbs;
    uint32_t half = limb_size(limbs[0]) + limb_size(limbs[1]), upper = -(rank >= half);
    uint32_t limb = 2 & upper;
    rank -= half & upper;
    uint32_t quarter = limb_size(limbs[limb]), odd = -(rank >= quarter);
    limb -= odd;
    return limb * 64 + select_in_limb(limbs[limb], rank - (quarter & odd));
}
