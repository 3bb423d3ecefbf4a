/* One turn of a wave: from guesses to conditions, and from conditions to candidates. */

INLINE void spell_of(int length, const uint8_t *words, const uint32_t *slots, uint64_t games,
                     uint8_t (*rows)[WAVE]) {
    EACH_BIT(game, games) {
        const uint8_t *word = words + (size_t)slots[game] * length;
        UNROLL for (int i = 0; i < length; i++) rows[i][game] = word[i];
    }
}

static void spell(int length, const uint8_t *words, const uint32_t *slots, uint64_t games,
                  uint8_t (*rows)[WAVE]) {
    WITH_LENGTH(spell_of, length, words, slots, games, rows)
}

INLINE Counts earlier_copies(const Moves *moves, int position, int lane) {
    Bytes letter = load(&moves->guesses[position][lane]);
    Counts earlier = {0};
    UNROLL for (int i = 0; i < position; i++)
        earlier -= (Counts)(letter == load(&moves->guesses[i][lane]));
    return earlier;
}

INLINE void compare_of(int length, Moves *moves) {
    uint64_t won = 0, yellow = 0;
    for (int lane = 0; lane < WAVE; lane += LANES) {
        Counts greens = {0}, colored = {0};
        UNROLL for (int i = 0; i < length; i++) {
            Bytes letter = load(&moves->guesses[i][lane]);
            Counts green = (Counts)(letter == load(&moves->answers[i][lane])), copies = {0};
            UNROLL for (int j = 0; j < length; j++)
                copies -= (Counts)(letter == load(&moves->answers[j][lane]));
            store(&moves->greens[i][lane], (Bytes)green);
            store(&moves->copies[i][lane], (Bytes)copies);
            greens -= green;
            /* Not this letter's own color, but over the word this counts the colored ones. */
            colored -= (Counts)(copies > earlier_copies(moves, i, lane));
        }
        won |= lane_bits((Counts)(greens == (Counts)splat(length))) << lane;
        yellow |= lane_bits((Counts)(colored > greens)) << lane;
    }
    moves->won = won, moves->yellow = yellow;
}

static void compare(int length, Moves *moves) { WITH_LENGTH(compare_of, length, moves) }

/* A letter that is not green is yellow if the answer has more copies of it than are taken: by
 * greens anywhere, and by earlier copies. */
INLINE void score_wave_of(int length, Moves *moves) {
    _Alignas(BLOCK) uint8_t colors[WAVE];
    compare_of(length, moves);
    memset(moves->codes, 0, sizeof moves->codes);
    UNROLL for (int i = length - 1; i >= 0; i--) {
        for (int lane = 0; lane < WAVE; lane += LANES) {
            Bytes letter = load(&moves->guesses[i][lane]), green = load(&moves->greens[i][lane]);
            Counts taken = earlier_copies(moves, i, lane);
            UNROLL for (int j = i + 1; j < length; j++)
                taken -= (Counts)(letter == load(&moves->guesses[j][lane])) &
                         (Counts)load(&moves->greens[j][lane]);
            Bytes yellow = (Bytes)((Counts)load(&moves->copies[i][lane]) > taken);
            store(&colors[lane], blend(green, splat(2), yellow & 1));
        }
        for (int game = 0; game < WAVE; game++)
            moves->codes[game] = 3 * moves->codes[game] + colors[game];
    }
}

static void score_wave(int length, Moves *moves) { WITH_LENGTH(score_wave_of, length, moves) }

/* Two answers give a guess the same score exactly when they agree, for each of its letters, on
 * whether it is green, and on whether they have more copies than stand earlier in the guess.
 * One condition says both for a first copy: here, elsewhere or absent. A later copy needs a second,
 * unless the answer had already run out before the copy before it. */
INLINE void state_conditions_of(int length, const Features *features, uint64_t games,
                                Moves *moves) {
    const uint16_t symbols = features->symbols;
    const int most = features->most_copies;
    _Alignas(BLOCK) uint8_t letters[WAVE], kinds[WAVE], earlier[WAVE], extras[WAVE] = {0};
    int count = length;
    moves->needs_more = 0;
    UNROLL for (int i = 0; i < length; i++) {
        uint64_t needs_more = 0;
        for (int lane = 0; lane < WAVE; lane += LANES) {
            Counts copies = (Counts)load(&moves->copies[i][lane]);
            Counts before = earlier_copies(moves, i, lane);
            Bytes held = (Bytes)(copies > 0);
            Bytes kind = splat(elsewhere_kind(i)) + load(&moves->greens[i][lane]);
            store(&kinds[lane], blend(held, kind, splat(at_most_kind(length, 0))));
            store(&letters[lane], minimum(load(&moves->guesses[i][lane]), splat(symbols - 1)));
            store(&earlier[lane], (Bytes)before);
            needs_more |= lane_bits((Counts)((before > 0) & (copies >= before))) << lane;
        }
        for (int game = 0; game < WAVE; game++)
            moves->conditions[i][game] = (uint16_t)(kinds[game] * symbols + letters[game]);
        moves->needs_more |= needs_more;
        EACH_BIT(game, needs_more & games) {
            int row = length + extras[game]++, k = earlier[game] < most ? earlier[game] : most;
            if (row == count) /* the other games repeat a condition */
                memcpy(moves->conditions[count++], moves->conditions[0], sizeof *moves->conditions);
            int kind = at_most_kind(length, k) + (moves->copies[i][game] > earlier[game]);
            moves->conditions[row][game] = kind * symbols + letters[game];
        }
    }
    moves->condition_count = count;
}

static void state_conditions(const Features *features, uint64_t games, Moves *moves) {
    WITH_LENGTH(state_conditions_of, features->length, features, games, moves)
}

INLINE void find_bitsets(int count, const Line *first, size_t stride, const Moves *moves,
                         size_t game, const Line **bitsets) {
    UNROLL for (int i = 0; i < count; i++) {
        const Line *bitset = AT(Line, first, moves->conditions[i][game] * (stride * sizeof(Line)));
        OPAQUE(bitset); /* or the compiler adds `first` again for each line */
        bitsets[i] = bitset;
    }
}

/* Filter the piece at an offset in bytes, and return what it keeps. */
INLINE Piece narrow_piece(int count, const Line *const *bitsets, const Line *source, Line *target,
                          size_t offset) {
    Piece kept = *AT(Piece, source, offset);
    UNROLL for (int i = 0; i < count; i++) kept &= *AT(Piece, bitsets[i], offset);
    return *AT(Piece, target, offset) = kept;
}

/* Filter one game's listed lines of one group. */
INLINE void narrow_group(int count, const Line *const *bitsets, const Line *source, Line *target,
                         int16_t *ends, Group *group) {
    uint32_t size = 0;
    uint64_t filled = 0;
    EACH_BIT(line, group->listed) {
        UNROLL for (int piece = 0; piece < PIECES; piece++)
            narrow_piece(count, bitsets, source, target, (line * PIECES + piece) * sizeof(Piece));
        uint32_t members = line_size(&target[line]);
        *ends++ = size += members;
        filled |= (uint64_t)(members > 0) << line;
    }
    group->size = size, group->filled = filled;
}

/* A line can only keep members if each of the game's features has some word in it. Those lines are
 * listed for all games first, so that where each game's loop ends is known early. */
INLINE void narrow_games(int count, size_t group_count, const Features *features,
                         const Moves *moves, uint64_t games, Candidates *sets) {
    const Features index = *features;
    const size_t line_count = sets->line_count;
    const uint64_t whole = sets->whole;
    for (size_t number = 0; number < group_count; number++) {
        const uint64_t *summaries = index.summaries + number * feature_count(&index);
        Group *groups = sets->groups + number;
        Line *lines = sets->lines + number * 64;
        int16_t *ends = sets->ends + number * 64;
        const Line *sources[WAVE];
        EACH_BIT(game, games) {
            size_t buffer = sets->buffers[game];
            uint64_t listed = groups[buffer * group_count].filled | -(whole >> game & 1);
            UNROLL for (int i = 0; i < count; i++) listed &= summaries[moves->conditions[i][game]];
            groups[game * group_count].listed = listed;
            sources[game] =
                whole >> game & 1 ? &index.everything[number * 64] : &lines[buffer * line_count];
        }
        EACH_BIT(game, games) {
            const Line *bitsets[2 * MAX_LENGTH];
            Group *group = &groups[game * group_count];
            find_bitsets(count, index.bitsets + number * 64, index.stride, moves, game, bitsets);
            narrow_group(count, bitsets, sources[game], lines + game * line_count,
                         ends + game * line_count, group);
            sets->sizes[game] = (number ? sets->sizes[game] : 0) + group->size;
            if (number == group_count - 1) sets->buffers[game] = game;
        }
    }
}

INLINE void narrow_by(int count, const Features *features, const Moves *moves, uint64_t games,
                      Candidates *sets) {
    if (sets->group_count == 1)
        narrow_games(count, 1, features, moves, games, sets);
    else
        narrow_games(count, sets->group_count, features, moves, games, sets);
}

static void narrow_some(int count, const Features *features, const Moves *moves, uint64_t games,
                        Candidates *sets) {
    if (!games) return;
    if (count == 10) /* two for each letter of Wordle */
        narrow_by(10, features, moves, games, sets);
    else
        WITH_LENGTH(narrow_by, count, features, moves, games, sets)
}

static uint64_t sized_at_most(const Candidates *sets, uint32_t limit) {
    _Alignas(BLOCK) uint8_t holds[WAVE];
    uint64_t games = 0;
    for (int game = 0; game < WAVE; game++) holds[game] = -(sets->sizes[game] <= limit);
    for (int lane = 0; lane < WAVE; lane += LANES)
        games |= lane_bits((Counts)load(holds + lane)) << lane;
    return games;
}

static void narrow(const Features *features, const Moves *moves, uint64_t games, Candidates *sets) {
    narrow_some(features->length, features, moves, games & ~moves->needs_more, sets);
    narrow_some(moves->condition_count, features, moves, games & moves->needs_more, sets);
    sets->whole &= ~games;
    sets->empty = (sets->empty & ~games) | (sized_at_most(sets, 0) & games);
}
