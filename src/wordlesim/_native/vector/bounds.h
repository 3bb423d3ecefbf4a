/* Bounding a guess's parts from its letters alone, and counting them where that is not enough.
 *
 * Reveal a score one position at a time. Each of the P parts so far splits by the next color. Set
 * one color aside: each other color, given by c candidates, adds at most min(P, c) parts. */

INLINE Bytes maximum(Bytes a, Bytes b) { return ~minimum(~a, ~b); }

INLINE Bytes add_capped(Bytes a, Bytes b) { return a + minimum(b, ~a); }

typedef struct {
    Bytes middle, rarest; /* the candidates that give a position its two rarer colors */
} Splits;

/* Colorings, laid out for `look_up`. The blacks are inverted, so that most entries are 0. */
typedef struct {
    uint8_t greens[256], yellows[256], blacks[256];
} BySymbol;

INLINE Splits splits_at(int length, int i, const uint8_t *rows, const BySymbol *counts, int symbols) {
    Bytes letters = load(rows + i * BLOCK), greens = look_up(counts->greens, symbols, letters);
    Bytes yellows = look_up(counts->yellows, symbols, letters);
    Bytes blacks = ~look_up(counts->blacks, symbols, letters);
    /* Another copy in the guess may turn yellows black, so then black is the color set aside. */
    UNROLL for (int j = 0; j < length; j++)
        if (j != i) blacks |= (Bytes)(letters == load(rows + j * BLOCK));
    Bytes lower = minimum(greens, yellows), higher = maximum(greens, yellows);
    return (Splits){maximum(lower, minimum(higher, blacks)), minimum(lower, blacks)};
}

INLINE void bound_parts_of(int length, const Table *guesses, const Colorings *colorings,
                           uint8_t *bounds) {
    const Table table = *guesses;
    const int symbols = (table.symbols + 15) / 16 * 16;
    BySymbol counts[MAX_LENGTH];
    for (int i = 0; i < length; i++)
        for (int symbol = 0; symbol < symbols; symbol++) {
            Colorings found = {0, 0, 255};
            if (symbol < table.symbols) found = colorings[i * table.symbols + symbol];
            counts[i].greens[symbol] = found.greens, counts[i].yellows[symbol] = found.yellows;
            counts[i].blacks[symbol] = found.greens || found.yellows ? ~found.blacks : 0;
        }
    for (size_t first = 0; first < whole_blocks(table.size); first += LANES) {
        /* Any order of positions gives a bound. It is tightest with the even splits first. */
        Splits splits[MAX_LENGTH];
        UNROLL for (int i = 0; i < length; i++) {
            Splits next = splits_at(length, i, rows_at(&table, first), &counts[i], symbols);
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

static void fill_colors(const Table *candidates, uint8_t *colors) {
    const Table table = *candidates;
    const size_t stride = whole_blocks(table.size);
    for (int i = 0; i < table.length; i++)
        for (int symbol = 0; symbol < table.symbols; symbol++, colors += stride)
            for (size_t first = 0; first < table.size; first += LANES) {
                const uint8_t *rows = rows_at(&table, first);
                Bytes green = (Bytes)(load(rows + i * BLOCK) == splat(symbol));
                Bytes held = (Bytes)(load(rows + (table.length + symbol) * BLOCK) != splat(0));
                store(colors + first, (green & DIGIT_VALUES[i]) + (held & DIGIT_VALUES[i]));
            }
}

/* Where a guess repeats no letter, its codes are the sum of each letter's colors. */
INLINE void codes_of(int length, const uint8_t *guess, const Table *candidates,
                     const uint8_t *colors, uint8_t *codes) {
    const size_t size = candidates->size, stride = whole_blocks(size);
    const uint8_t *rows[PLANE];
    int repeats = !colors;
    UNROLL for (int i = 0; i < length; i++) {
        UNROLL for (int j = 0; j < i; j++) repeats |= guess[i] == guess[j];
    }
    if (repeats) {
        score_row(guess, candidates, codes);
        return;
    }
    UNROLL for (int i = 0; i < length; i++)
        rows[i] = colors + (i * candidates->symbols + guess[i]) * stride;
    for (size_t first = 0; first < size; first += LANES) {
        Bytes sum = splat(0);
        UNROLL for (int i = 0; i < length; i++) sum += load(rows[i] + first);
        store(codes + first, sum);
    }
}

/* A row of `room` for each of COUNTED guesses. */
INLINE void fill_codes(const uint8_t *const *guesses, const Table *candidates,
                       const uint8_t *colors, uint8_t *room) {
    const size_t size = candidates->size, stride = whole_blocks(size);
    Table padded = *candidates;
    padded.size = (size + LANES - 1) / LANES * LANES;
    for (int k = 0; k < COUNTED; k++) {
        uint8_t *codes = room + k * stride;
        if (padded.length == PLANE)
            codes_of(PLANE, guesses[k], &padded, colors, codes);
        else
            codes_of(padded.length, guesses[k], &padded, colors, codes);
        for (size_t i = size; i % 4; i++) codes[i] = codes[0];
    }
}

/* Marking a code as seen is scalar. The guesses take turns, so that their stores overlap. */
static void count_parts(const uint8_t *const *guesses, const Table *candidates,
                        const uint8_t *colors, uint8_t *room, uint32_t *parts) {
    _Alignas(BLOCK) uint8_t seen[COUNTED][256];
    const size_t size = candidates->size, stride = whole_blocks(size);
    fill_codes(guesses, candidates, colors, room);
    for (int k = 0; k < COUNTED; k++)
        UNROLL for (int i = 0; i < 256; i += LANES) store(seen[k] + i, splat(0));
    for (size_t first = 0; first < size; first += 4) {
        uint32_t packed[COUNTED];
        UNROLL for (int k = 0; k < COUNTED; k++) memcpy(packed + k, room + k * stride + first, 4);
        UNROLL for (int k = 0; k < COUNTED; k++)
            UNROLL for (int i = 0; i < 4; i++) seen[k][packed[k] >> 8 * i & 0xFF] = 1;
    }
    for (int k = 0; k < COUNTED; k++) {
        Bytes sums = splat(0);
        UNROLL for (int i = 0; i < 256; i += LANES) sums += load(seen[k] + i);
        parts[k] = sum_of(sums);
    }
}

/* The candidates are marked from the last, so each code ends with the weight of its first. */
static void weigh_parts(const uint8_t *const *guesses, const Table *candidates,
                        const uint8_t *colors, uint8_t *room, const uint32_t *weights,
                        uint32_t *sums) {
    _Alignas(BLOCK) uint32_t firsts[COUNTED][256];
    const size_t stride = whole_blocks(candidates->size);
    fill_codes(guesses, candidates, colors, room);
    memset(firsts, 0, sizeof firsts);
    for (size_t i = candidates->size; i--;) {
        const uint32_t weight = weights[i];
        UNROLL for (int k = 0; k < COUNTED; k++) firsts[k][room[k * stride + i]] = weight;
    }
    for (int k = 0; k < COUNTED; k++) {
        uint32_t sum = 0;
        for (int code = 0; code < 256; code++) sum += firsts[k][code];
        sums[k] = sum;
    }
}
