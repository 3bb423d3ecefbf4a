/* Filtering in a pool that is sorted by its first score.
 *
 * A game's candidates then stay within the few lines of its part. Reading all of those in every
 * turn is quicker than skipping the empty ones: the games of a wave mostly share their part, so the
 * processor foresees where each loop ends. */

/* Filter the lines from first to last, and count the members in each column of limbs. */
INLINE void narrow_range(int count, const Line *const *bitsets, const Line *source, Line *target,
                         size_t first, size_t last, Line *columns) {
    size_t offset = first * sizeof(Line);
    Piece sizes[PIECES] = {0};
#if LANES == 64 /* two lines at a time */
    typedef uint64_t Pair __attribute__((vector_size(64), may_alias, aligned(32)));
    __m512i both = _mm512_setzero_si512();
    for (; offset < last * sizeof(Line); offset += sizeof(Pair)) {
        Pair kept = *AT(Pair, source, offset);
        UNROLL for (int i = 0; i < count; i++) kept &= *AT(Pair, bitsets[i], offset);
        *AT(Pair, target, offset) = kept;
        both += _mm512_popcnt_epi64((__m512i)kept);
    }
    sizes[0] = (Piece)(_mm512_castsi512_si256(both) + _mm512_extracti64x4_epi64(both, 1));
#endif
    for (; offset <= last * sizeof(Line); offset += sizeof(Line)) {
        OPAQUE(offset); /* one index for all the loads, and not a pointer to step for each */
        UNROLL for (int i = 0; i < PIECES; i++)
            sizes[i] += limb_sizes(
                narrow_piece(count, bitsets, source, target, offset + i * sizeof(Piece)));
    }
    UNROLL for (int i = 0; i < PIECES; i++) ((Piece *)columns)[i] = sizes[i];
}

INLINE void narrow_part_games(int count, const Features *features, const Moves *moves,
                              uint64_t games, Candidates *sets) {
    const Line *const all = features->bitsets;
    const size_t stride = features->stride, line_count = sets->line_count;
    Line *const lines = sets->lines;
    Line *const columns = sets->columns;
    EACH_BIT(game, games) {
        const Line *bitsets[2 * MAX_LENGTH], *source = lines + sets->buffers[game] * line_count;
        Line *target = lines + game * line_count;
        OPAQUE(source);
        OPAQUE(target);
        find_bitsets(count, all, stride, moves, game, bitsets);
        sets->buffers[game] = game;
        narrow_range(count, bitsets, source, target, first_line(sets, game), last_line(sets, game),
                     &columns[game]);
    }
}

static void narrow_some_in_parts(int count, const Features *features, const Moves *moves,
                                 uint64_t games, Candidates *sets) {
    if (games) WITH_LENGTH(narrow_part_games, count, features, moves, games, sets)
}

static void narrow_in_parts(const Features *features, const Moves *moves, uint64_t games,
                            Candidates *sets) {
    narrow_some_in_parts(features->length, features, moves, games & ~moves->needs_more, sets);
    narrow_some_in_parts(moves->condition_count, features, moves, games & moves->needs_more, sets);
    sets->whole &= ~games;
    EACH_BIT(game, games) {
        const uint64_t *columns = sets->columns[game].limbs;
        sets->sizes[game] = columns[0] + columns[1] + columns[2] + columns[3];
    }
}
