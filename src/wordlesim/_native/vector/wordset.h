/* Filtering a WordSet, and picking from it. */

/* The bits of each byte, counted in that byte. Serves integers and vectors of them. */
#define BITS_BY_BYTE(bits)                                                        \
    do {                                                                          \
        bits -= bits >> 1 & 0x5555555555555555u;                                  \
        bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);  \
        bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu;                        \
    } while (0)

#if LANES == 64
INLINE uint32_t line_size(const Limbs *line) {
    __m128i sizes = _mm512_cvtepi64_epi8(_mm512_popcnt_epi64((__m512i)line[0]));
    return _mm_cvtsi128_si32(_mm_sad_epu8(sizes, _mm_setzero_si128()));
}
#elif LANES == 32
INLINE uint32_t line_size(const Limbs *line) {
    /* Look up the bits of each half byte. */
    const __m256i bits_of = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    Bytes counts = splat(0);
    for (int i = 0; i < LINE_VECTORS; i++) {
        counts += (Bytes)_mm256_shuffle_epi8(bits_of, (__m256i)((Bytes)line[i] & 15));
        counts += (Bytes)_mm256_shuffle_epi8(bits_of, (__m256i)((Bytes)line[i] >> 4));
    }
    Limbs sums = (Limbs)_mm256_sad_epu8((__m256i)counts, _mm256_setzero_si256());
    return sums[0] + sums[1] + sums[2] + sums[3];
}
#else
INLINE uint32_t line_size(const Limbs *line) {
    Limbs counts = {0};
    for (int i = 0; i < LINE_VECTORS; i++) {
        Limbs bits = line[i];
        BITS_BY_BYTE(bits);
        counts += bits;
    }
    uint64_t bytes = counts[0] + counts[1];
    uint64_t pairs = (bytes & 0x00ff00ff00ff00ffu) + (bytes >> 8 & 0x00ff00ff00ff00ffu);
    return pairs * 0x0001000100010001u >> 48;
}
#endif

#if LANES > 16
INLINE uint32_t limb_size(uint64_t bits) { return __builtin_popcountll(bits); }

INLINE uint32_t select_in_limb(uint64_t bits, uint32_t rank) {
    return __builtin_ctzll(_pdep_u64((uint64_t)1 << rank, bits));
}
#else
INLINE uint32_t limb_size(uint64_t bits) {
    BITS_BY_BYTE(bits);
    return bits * 0x0101010101010101u >> 56;
}

INLINE uint32_t select_in_limb(uint64_t bits, uint32_t rank) {
    while (rank--) bits &= bits - 1;
    return __builtin_ctzll(bits);
}
#endif

INLINE void narrow_by(int count, const WordSet *set, const Condition *given, WordSet *kept) {
    const WordSet source = *set, target = *kept;
    const Line *bitsets[2 * MAX_LENGTH];
    Limbs flips[2 * MAX_LENGTH];
    UNROLL for (int i = 0; i < count; i++) {
        bitsets[i] = given[i].lines;
        flips[i] = (Limbs){0} + given[i].flip;
    }
    /* No store's address depends on a line's size. Where speculative store bypass is disabled,
     * as in many virtual machines, that would make each line wait for the one before. */
    uint32_t listed = 0, size = 0;
    for (uint32_t limb = 0; limb < source.live_limbs; limb++) {
        uint64_t live = 0;
        for (uint64_t rest = source.live[limb]; rest; rest &= rest - 1) {
            size_t place = limb * 64 + __builtin_ctzll(rest);
            Limbs members[LINE_VECTORS];
            UNROLL for (int part = 0; part < LINE_VECTORS; part++) {
                members[part] = ((const Limbs *)&source.lines[place])[part];
                UNROLL for (int i = 0; i < count; i++)
                    members[part] &= ((const Limbs *)&bitsets[i][place])[part] ^ flips[i];
                ((Limbs *)&target.lines[place])[part] = members[part];
            }
            uint32_t added = line_size(members);
            target.places[listed] = place;
            target.before[listed++] = size;
            live |= (uint64_t)(added != 0) << place % 64;
            size += added;
        }
        target.live[limb] = live;
    }
    target.before[listed] = size;
    kept->listed = listed;
}

static void narrow(const WordSet *set, const Condition *conditions, int count, WordSet *kept) {
    if (count == 6) /* most five-letter words */
        narrow_by(6, set, conditions, kept);
    else if (count == 7)
        narrow_by(7, set, conditions, kept);
    else
        narrow_by(count, set, conditions, kept);
}

static uint32_t select_member(const WordSet *set, uint32_t rank) {
    uint32_t line = 0;
    for (uint32_t span = set->listed; span > 1; span -= span / 2)
        line += set->before[line + span / 2] <= rank ? span / 2 : 0;
    rank -= set->before[line];

    const uint64_t *limbs = set->lines[set->places[line]].limbs;
    uint32_t limb = 0, skipped = 0, seen = 0;
    UNROLL for (int i = 0; i < LINE_LIMBS - 1; i++) {
        uint32_t size = limb_size(limbs[i]);
        seen += size;
        limb += seen <= rank;
        skipped += size & -(uint32_t)(seen <= rank);
    }
    return set->places[line] * LINE_WORDS + limb * 64 + select_in_limb(limbs[limb], rank - skipped);
}
