/* Bounding a guess's parts from its letters alone, and counting them where that is not enough.
 *
 * Reveal a score one position at a time. Each of the P parts so far splits by the next color. Set
 * one color aside: each other color, given by c candidates, adds at most min(P, c) parts. */

INLINE Bytes maximum(Bytes a, Bytes b) { return ~minimum(~a, ~b); }

INLINE Bytes add_capped(Bytes a, Bytes b) { return a + minimum(b, ~a); }

typedef struct {
    Bytes middle, rarest; /* the candidates that give a position its two rarer colors */
} Splits;

INLINE Splits splits_at(int length, int i, const uint8_t *rows, const Colorings *by_symbol,
                        const uint8_t *present, int present_count) {
    Bytes letters = load(rows + i * BLOCK), greens = splat(0), yellows = splat(0);
    Bytes blacks = splat(255);
    for (int k = 0; k < present_count; k++) {
        Bytes here = (Bytes)(letters == splat(present[k]));
        greens = blend(here, splat(by_symbol[present[k]].greens), greens);
        yellows = blend(here, splat(by_symbol[present[k]].yellows), yellows);
        blacks = blend(here, splat(by_symbol[present[k]].blacks), blacks);
    }
    /* Another copy in the guess may turn yellows black, so then black is the color set aside. */
    UNROLL for (int j = 0; j < length; j++)
        if (j != i) blacks |= (Bytes)(letters == load(rows + j * BLOCK));
    Bytes lower = minimum(greens, yellows), higher = maximum(greens, yellows);
    return (Splits){maximum(lower, minimum(higher, blacks)), minimum(lower, blacks)};
}

INLINE void bound_parts_of(int length, const Table *guesses, const Colorings *colorings,
                           uint8_t *bounds) {
    const Table table = *guesses;
    uint8_t present[256];
    int present_count = 0;
    for (int symbol = 0; symbol < table.symbols; symbol++)
        if (colorings[symbol].greens || colorings[symbol].yellows) present[present_count++] = symbol;
    for (size_t first = 0; first < whole_blocks(table.size); first += LANES) {
        /* Any order of positions gives a bound. It is tightest with the even splits first. */
        Splits splits[MAX_LENGTH];
        UNROLL for (int i = 0; i < length; i++) {
            Splits next = splits_at(length, i, rows_at(&table, first), colorings + i * table.symbols,
                                    present, present_count);
            UNROLL for (int j = 0; j < i; j++) {
                Splits kept = splits[j];
                Bytes swap = (Bytes)(next.middle > kept.middle);
                splits[j] = (Splits){blend(swap, next.middle, kept.middle),
                                     blend(swap, next.rarest, kept.rarest)};
                next = (Splits){blend(swap, kept.middle, next.middle),
                                blend(swap, kept.rarest, next.rarest)};
            }
            splits[i] = next;
        }
        Bytes parts = splat(1);
        UNROLL for (int i = 0; i < length; i++)
            parts = add_capped(add_capped(parts, minimum(parts, splits[i].middle)),
                               minimum(parts, splits[i].rarest));
        *(Bytes *)(bounds + first) = parts;
    }
}

static void bound_parts(const Table *guesses, const Colorings *colorings, uint8_t *bounds) {
    WITH_LENGTH(bound_parts_of, guesses->length, guesses, colorings, bounds)
}

/* Marking a code as seen is scalar. The guesses take turns, so that their stores overlap. */
static void count_parts(const uint8_t *const *guesses, const Table *candidates, uint8_t *room,
                        uint32_t *parts) {
    _Alignas(BLOCK) uint8_t seen[COUNTED][256] = {{0}};
    const size_t size = candidates->size, stride = whole_blocks(size);
    Table padded = *candidates;
    padded.size = (size + LANES - 1) / LANES * LANES;
    for (int k = 0; k < COUNTED; k++) {
        uint8_t *codes = room + k * stride;
        if (padded.length == 5)
            score_row_of(5, guesses[k], &padded, codes);
        else
            score_row(guesses[k], &padded, codes);
        for (size_t i = size; i % 4; i++) codes[i] = codes[0];
    }
    for (size_t first = 0; first < size; first += 4) {
        uint32_t packed[COUNTED];
        UNROLL for (int k = 0; k < COUNTED; k++) memcpy(packed + k, room + k * stride + first, 4);
        UNROLL for (int k = 0; k < COUNTED; k++)
            UNROLL for (int i = 0; i < 4; i++) seen[k][packed[k] >> 8 * i & 0xFF] = 1;
    }
    for (int k = 0; k < COUNTED; k++) {
        parts[k] = 256;
        for (int i = 0; i < 256; i += LANES) parts[k] -= count_below(load(seen[k] + i), splat(1));
    }
}
