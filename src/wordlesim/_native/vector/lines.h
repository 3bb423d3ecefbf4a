/* Counting and finding the members of a Line. */

/* Loop over the places of the set bits of a mask. */
#define EACH_BIT(place, mask)                                             \
    for (uint64_t rest_ = (mask), place; rest_ && (place = __builtin_ctzll(rest_), 1); \
         rest_ &= rest_ - 1)

enum { PIECE_BYTES = LANES < sizeof(Line) ? LANES : sizeof(Line) };
enum { PIECES = sizeof(Line) / PIECE_BYTES };

/* As much of a Line as one vector holds. */
typedef uint64_t Piece __attribute__((vector_size(PIECE_BYTES), may_alias));

static const uint64_t EACH_BYTE = 0x0101010101010101u, TOP_BITS = 0x8080808080808080u;

/* The bits of each byte, counted in that byte. Serves integers and vectors of them. */
#define BITS_BY_BYTE(bits)                                                        \
    do {                                                                          \
        bits -= bits >> 1 & 0x5555555555555555u;                                  \
        bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);  \
        bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu;                        \
    } while (0)

#if LANES > 16
INLINE uint32_t limb_size(uint64_t bits) { return __builtin_popcountll(bits); }

/* The lowest member, or 64 if there is none. */
INLINE size_t first_in_limb(uint64_t bits) { return _tzcnt_u64(bits); }
#else
INLINE uint32_t limb_size(uint64_t bits) {
    BITS_BY_BYTE(bits);
    return bits * EACH_BYTE >> 56;
}

INLINE size_t first_in_limb(uint64_t bits) { return __builtin_ctzll(bits | (uint64_t)1 << 63); }
#endif

/* The first of eight rising counts, each a byte, that is above a rank. */
INLINE uint32_t first_byte_above(uint64_t counts, uint32_t rank) {
    return __builtin_ctzll((counts + (127 - rank) * EACH_BYTE) & TOP_BITS) / 8;
}

/* The member that has `rank` members before it. Without pdep, running counts find its byte, and
 * then its bit. */
INLINE uint32_t select_in_limb(int has_pdep, uint64_t bits, uint32_t rank) {
#if LANES > 16
    if (has_pdep) return __builtin_ctzll(_pdep_u64((uint64_t)1 << rank, bits));
#endif
    uint64_t counts = bits;
    BITS_BY_BYTE(counts);
    counts *= EACH_BYTE;
    uint32_t start = 8 * first_byte_above(counts, rank);
    uint64_t spread = (bits >> start & 255) * EACH_BYTE & 0x8040201008040201u;
    spread = ((spread + ~TOP_BITS) & TOP_BITS) >> 7;
    return start + first_byte_above(spread * EACH_BYTE, rank - (counts << 8 >> start & 255));
}

/* The members of each limb of a piece. */
#if LANES == 64
INLINE Piece limb_sizes(Piece bits) { return (Piece)_mm256_popcnt_epi64((__m256i)bits); }

INLINE uint32_t line_size(const Line *line) {
    __m128i sizes = _mm256_cvtepi64_epi16((__m256i)limb_sizes(*(const Piece *)line));
    return _mm_cvtsi128_si32(_mm_sad_epu8(sizes, _mm_setzero_si128()));
}
#elif LANES == 32
INLINE __m256i byte_sizes(Bytes bytes) {
    const __m256i of_half = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return _mm256_add_epi8(_mm256_shuffle_epi8(of_half, (__m256i)(bytes & 15)),
                           _mm256_shuffle_epi8(of_half, (__m256i)(bytes >> 4)));
}

INLINE Piece limb_sizes(Piece bits) {
    return (Piece)_mm256_sad_epu8(byte_sizes((Bytes)bits), _mm256_setzero_si256());
}

INLINE uint32_t line_size(const Line *line) {
    __m256i sizes = byte_sizes(*(const Bytes *)line);
    __m128i halves = _mm_add_epi8(_mm256_castsi256_si128(sizes), _mm256_extracti128_si256(sizes, 1));
    halves = _mm_add_epi8(halves, _mm_unpackhi_epi64(halves, halves));
    return _mm_cvtsi128_si32(_mm_sad_epu8(halves, _mm_setzero_si128()));
}
#else
INLINE Piece limb_sizes(Piece bits) {
    BITS_BY_BYTE(bits);
    bits += bits >> 8, bits += bits >> 16, bits += bits >> 32;
    return bits & 127;
}

INLINE uint32_t line_size(const Line *line) {
    Piece low = ((const Piece *)line)[0], high = ((const Piece *)line)[1];
    BITS_BY_BYTE(low);
    BITS_BY_BYTE(high);
    low += high;
    return (low[0] * EACH_BYTE >> 56) + (low[1] * EACH_BYTE >> 56);
}
#endif

INLINE uint32_t select_in_line(int has_pdep, const Line *line, uint32_t rank) {
    const uint64_t *limbs = line->limbs;
    uint32_t half = limb_size(limbs[0]) + limb_size(limbs[1]), upper = -(rank >= half);
    uint32_t limb = 2 & upper;
    rank -= half & upper;
    uint32_t quarter = limb_size(limbs[limb]), odd = -(rank >= quarter);
    limb -= odd;
    return limb * 64 + select_in_limb(has_pdep, limbs[limb], rank - (quarter & odd));
}
