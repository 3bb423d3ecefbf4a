/* Picking a candidate in each game of a wave. */

/* Define a search for the first of some rising values that is above a target, which one must be.
 * It compares a block at a time, and so reads up to a block past that value. */
#define DEFINE_SEARCH(name, Value)                                                             \
    INLINE uint32_t name(const Value *values, Value target) {                                  \
        typedef Value Values __attribute__((vector_size(LANES), may_alias, aligned(1)));       \
        for (const Value *block = values;; block += BLOCK / sizeof(Value)) {                   \
            uint64_t above = 0;                                                                \
            for (int i = 0; i < BLOCK / LANES; i++)                                            \
                above |= lane_bits((Counts)(((const Values *)block)[i] > target)) << i * LANES; \
            if (above) return block - values + __builtin_ctzll(above) / sizeof(Value);         \
        }                                                                                      \
    }

DEFINE_SEARCH(first_end_above, int16_t)
DEFINE_SEARCH(first_bound_above, double)

/* The top of a 64-by-32-bit product, so the bias is under limit / 2^64. */
INLINE uint32_t scale_draw(uint64_t draw, uint32_t limit) {
    return (unsigned __int128)draw * limit >> 64;
}

/* Two short loops, since the processor overlaps more games of each than it would of one. */
INLINE void pick_with(int has_pdep, const Candidates *sets, uint64_t games, Picks *picks) {
    const size_t line_count = sets->line_count, group_count = sets->group_count;
    uint32_t ranks[WAVE], lines[WAVE];
    EACH_BIT(game, games) {
        const Group *group = &sets->groups[sets->buffers[game] * group_count];
        uint32_t rank = scale_draw(picks->draws[game], sets->sizes[game]), start = 0;
        for (; rank >= group->size; start += 64) rank -= group++->size;
        const int16_t *ends = sets->ends + sets->buffers[game] * line_count + start;
        uint32_t number = first_end_above(ends, rank);
        lines[game] = start + select_in_limb(has_pdep, group->listed, number);
        ranks[game] = ends[number] - 1 - rank;
    }
    EACH_BIT(game, games) {
        const Line *line = &lines_of(sets, game)[lines[game]];
        picks->slots[game] = lines[game] * LINE_WORDS + select_in_line(has_pdep, line, ranks[game]);
    }
}

/* Add some members to a total. If all of them stand before a rank, count them as passed. */
INLINE void pass(uint64_t members, uint64_t rank, uint64_t *total, uint64_t *before, size_t *passed) {
    uint64_t is_passed = -(uint64_t)((*total += members) <= rank);
    OPAQUE(is_passed); /* or the compiler makes a branch, which cannot be foreseen */
    *before += members & is_passed;
    *passed -= is_passed;
}

/* Members are ranked column by column. Each of these games has been filtered, and so has the buffer
 * of its own number. */
INLINE void pick_in_parts(int has_pdep, const Candidates *sets, uint64_t games, Picks *picks) {
    const size_t line_count = sets->line_count;
    EACH_BIT(game, games) {
        const uint64_t *limbs = sets->lines[game * line_count].limbs;
        const uint64_t *columns = sets->columns[game].limbs;
        uint64_t rank = scale_draw(picks->draws[game], sets->sizes[game]), total = 0, before = 0;
        size_t column = 0, passed = 0;
        UNROLL for (int i = 0; i < LINE_LIMBS - 1; i++) pass(columns[i], rank, &total, &before, &column);
        size_t limb = first_line(sets, game) * LINE_LIMBS + column;
        total = before;
        for (size_t at = limb, end = last_line(sets, game) * LINE_LIMBS; at < end; at += LINE_LIMBS)
            pass(limb_size(limbs[at]), rank, &total, &before, &passed);
        limb += passed * LINE_LIMBS;
        picks->slots[game] = limb * 64 + select_in_limb(has_pdep, limbs[limb], rank - before);
    }
}

/* Summing the candidates' weights would cost more than filtering them. So each member of a limb
 * gets a span as wide as the weight of the limb's first member, which is its heaviest. A draw falls
 * in some member's span, and stands if it falls within that member's own weight. That picks exactly
 * by weight, and at least one draw in 64 stands.
 *
 * This gives where each limb's spans begin, and at starts[LINE_LIMBS] where the last ends. */
INLINE void lay_spans(const Line *members, const double *weights, double *starts) {
    starts[0] = 0;
    UNROLL for (int limb = 0; limb < LINE_LIMBS; limb++) {
        uint64_t bits = members->limbs[limb];
        double width = (int)limb_size(bits) * (weights + limb * 64)[first_in_limb(bits)];
        starts[limb + 1] = limb ? starts[limb] + width : width;
    }
}

INLINE double bound_line(const Line *lines, const double *weights, size_t line) {
    double starts[LINE_LIMBS + 1];
    lay_spans(&lines[line], weights + line * LINE_WORDS, starts);
    return starts[LINE_LIMBS];
}

/* Where weights fall steeply, most lines hold only light words. As long as that costs few refusals,
 * all members of this tail get spans of one width, so that its lines need not be read. */
static const uint32_t TAIL = UINT32_MAX / LINE_LIMBS; /* stands for a line */

/* The candidates that come before the tail, in a set of one group. */
INLINE uint32_t head_size(const Candidates *sets, const Picks *picks, size_t game) {
    const size_t buffer = sets->buffers[game];
    const uint32_t listed = limb_size(sets->groups[buffer].listed & picks->head_lines);
    return listed ? sets->ends[buffer * sets->line_count + listed - 1] : 0;
}

static uint64_t weigh(const Candidates *sets, const double *weights, uint64_t games, Picks *picks) {
    const size_t line_count = sets->line_count, group_count = sets->group_count;
    uint64_t weighty = 0;
    EACH_BIT(game, games & ~sized_at_most(sets, 1)) {
        const Line *lines = lines_of(sets, game);
        double total = 0, *bounds = picks->bounds + game * line_count;
        uint32_t *weighed = picks->lines + game * line_count;
        if (sets->in_parts) {
            for (size_t line = first_line(sets, game); line <= last_line(sets, game); line++)
                *bounds++ = total += bound_line(lines, weights, *weighed++ = line);
        } else if (~picks->head_lines) {
            const uint64_t filled = sets->groups[sets->buffers[game]].filled;
            const uint32_t tail_size = sets->sizes[game] - head_size(sets, picks, game);
            const double tail = (int)tail_size * picks->tail_weight;
            EACH_BIT(line, filled & picks->head_lines)
                *bounds++ = total += bound_line(lines, weights, *weighed++ = line);
            if (tail < total)
                *bounds = total += tail, *weighed = TAIL;
            else
                EACH_BIT(line, filled & ~picks->head_lines)
                    *bounds++ = total += bound_line(lines, weights, *weighed++ = line);
        } else {
            for (size_t group = 0; group < group_count; group++)
                EACH_BIT(bit, sets->groups[sets->buffers[game] * group_count + group].filled)
                    *bounds++ = total += bound_line(lines, weights, *weighed++ = group * 64 + bit);
        }
        picks->totals[game] = total;
        weighty |= (uint64_t)(total > 0) << game;
    }
    return weighty;
}

/* The word at some distance into the tail, if that stands, or else REFUSED. */
static const uint32_t REFUSED = UINT32_MAX;

INLINE uint32_t try_tail(int has_pdep, const Candidates *sets, const double *weights, size_t game,
                         double distance, const Picks *picks) {
    const double passed = distance / picks->tail_weight;
    const uint32_t rank = head_size(sets, picks, game) + (uint32_t)passed;
    if (rank >= sets->sizes[game]) return REFUSED; /* only by rounding */
    const size_t buffer = sets->buffers[game];
    const int16_t *ends = sets->ends + buffer * sets->line_count;
    const uint32_t number = first_end_above(ends, rank);
    const uint32_t line = select_in_limb(has_pdep, sets->groups[buffer].listed, number);
    const Line *members = &lines_of(sets, game)[line];
    const uint32_t slot = line * LINE_WORDS + select_in_line(has_pdep, members, ends[number] - 1 - rank);
    return (passed - (uint32_t)passed) * picks->tail_weight < weights[slot] ? slot : REFUSED;
}

/* Each lane is one try: in the game of its own number, or in that of its owner. */
INLINE uint64_t try_pick_with(int has_pdep, const uint8_t *owners, const Candidates *sets,
                              const double *weights, uint64_t lanes, Picks *picks) {
    const size_t line_count = sets->line_count;
    double targets[WAVE];
    uint32_t limbs[WAVE];
    uint64_t refused = 0, in_tail = 0;
    EACH_BIT(lane, lanes) {
        const size_t game = owners ? owners[lane] : lane;
        const double *bounds = picks->bounds + game * line_count;
        double target = (int64_t)(picks->draws[lane] >> 11) * 0x1p-53 * picks->totals[game];
        uint32_t number = first_bound_above(bounds, target);
        limbs[lane] = picks->lines[game * line_count + number] * LINE_LIMBS;
        targets[lane] = bounds[number] - target; /* as uniform as its distance from the start */
        in_tail |= (uint64_t)(limbs[lane] == TAIL * LINE_LIMBS) << lane;
    }
    EACH_BIT(lane, in_tail) {
        const size_t game = owners ? owners[lane] : lane;
        picks->slots[lane] = try_tail(has_pdep, sets, weights, game, targets[lane], picks);
        refused |= (uint64_t)(picks->slots[lane] == REFUSED) << lane;
    }
    lanes &= ~in_tail;
    EACH_BIT(lane, lanes) {
        const size_t game = owners ? owners[lane] : lane;
        double starts[LINE_LIMBS + 1];
        uint32_t limb = 0, line = limbs[lane] / LINE_LIMBS;
        lay_spans(&lines_of(sets, game)[line], weights + line * LINE_WORDS, starts);
        UNROLL for (int i = 1; i < LINE_LIMBS; i++) limb += starts[i] <= targets[lane];
        limbs[lane] += limb, targets[lane] -= starts[limb];
    }
    EACH_BIT(lane, lanes) {
        const size_t game = owners ? owners[lane] : lane;
        uint64_t bits = ((const uint64_t *)lines_of(sets, game))[limbs[lane]];
        uint32_t start = limbs[lane] * 64;
        double width = weights[start + first_in_limb(bits)], passed = targets[lane] / width;
        if (!(passed < (int)limb_size(bits))) { /* only by rounding */
            refused |= (uint64_t)1 << lane;
            continue;
        }
        int rank = passed;
        picks->slots[lane] = start + select_in_limb(has_pdep, bits, rank);
        refused |= (uint64_t)((passed - rank) * width >= weights[picks->slots[lane]]) << lane;
    }
    return refused;
}

#define DEFINE_PICKS(pick, try_pick, has_pdep)                                             \
    static void pick(const Candidates *sets, uint64_t games, Picks *picks) {               \
        if (sets->in_parts) pick_in_parts(has_pdep, sets, games, picks);                   \
        else pick_with(has_pdep, sets, games, picks);                                      \
    }                                                                                      \
    static uint64_t try_pick(const Candidates *sets, const double *weights, uint64_t games, \
                             Picks *picks) {                                               \
        const uint8_t *owners = picks->owners;                                             \
        if (owners) return try_pick_with(has_pdep, owners, sets, weights, games, picks);   \
        return try_pick_with(has_pdep, NULL, sets, weights, games, picks);                 \
    }

DEFINE_PICKS(pick, try_pick, 1)
DEFINE_PICKS(pick_without_pdep, try_pick_without_pdep, 0)
