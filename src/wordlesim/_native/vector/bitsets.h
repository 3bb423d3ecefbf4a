/* Filling the bitsets of an index. It is quick enough to do again for each opener of a run. */

typedef uint64_t LineBits __attribute__((vector_size(sizeof(Line)), may_alias));

INLINE void put_line(const Features *features, int kind, int symbol, size_t line,
                     const LineBits *members) {
    size_t feature = kind * features->symbols + symbol;
    uint64_t any = (*members)[0] | (*members)[1] | (*members)[2] | (*members)[3];
    *(LineBits *)&features->bitsets[feature * features->stride + line] = *members;
    features->summaries[line / 64 * feature_count(features) + feature] |= (uint64_t)(any != 0)
                                                                          << line % 64;
}

INLINE uint64_t *limbs_here(const Features *features, int position, int symbol) {
    size_t feature = here_kind(position) * features->symbols + symbol;
    return features->bitsets[feature * features->stride].limbs;
}

/* Where a symbol stands gives all its other features. */
INLINE void derive_line(int length, const Features *features, int symbol, size_t line) {
    const LineBits everything = *(const LineBits *)&features->everything[line], none = {0};
    LineBits here[MAX_LENGTH], more_than[MAX_LENGTH + 1];
    UNROLL for (int k = 0; k <= length; k++) more_than[k] = none;
    UNROLL for (int i = 0; i < length; i++) {
        here[i] = ((const LineBits *)limbs_here(features, i, symbol))[line] & everything;
        UNROLL for (int k = i; k > 0; k--) more_than[k] |= more_than[k - 1] & here[i];
        more_than[0] |= here[i];
    }
    UNROLL for (int i = 0; i < length; i++) {
        LineBits elsewhere = more_than[0] & ~here[i];
        put_line(features, here_kind(i), symbol, line, &here[i]);
        put_line(features, elsewhere_kind(i), symbol, line, &elsewhere);
    }
    for (int k = 0; k <= features->most_copies; k++) {
        LineBits at_most = everything & ~more_than[k];
        put_line(features, more_than_kind(length, k), symbol, line, &more_than[k]);
        put_line(features, at_most_kind(length, k), symbol, line, &at_most);
    }
}

INLINE void fill_features_of(int length, const Features *features, const uint8_t *blocks,
                             size_t line_count) {
    for (int symbol = 0; symbol < features->symbols; symbol++) {
        for (int i = 0; i < length; i++) {
            uint64_t *limbs = limbs_here(features, i, symbol);
            for (size_t limb = 0; limb < line_count * LINE_LIMBS; limb++) {
                const uint8_t *row = blocks + (limb * length + i) * BLOCK;
                uint64_t bits = 0;
                UNROLL for (int lane = 0; lane < BLOCK; lane += LANES)
                    bits |= lane_bits((Counts)(load(row + lane) == splat(symbol))) << lane;
                limbs[limb] = bits;
            }
        }
        for (size_t line = 0; line < line_count; line++) derive_line(length, features, symbol, line);
    }
}

static void fill_features(const Features *features, const uint8_t *blocks, size_t line_count) {
    const Features index = *features;
    memset(index.summaries, 0, (line_count + 63) / 64 * feature_count(&index) * sizeof(uint64_t));
    WITH_LENGTH(fill_features_of, index.length, &index, blocks, line_count)
}
