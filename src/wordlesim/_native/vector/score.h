/* Scoring many words at once. */

/* Five base-3 digits fill a byte, so codes are built as planes of five positions. */
enum { PLANE = 5, PLANE_BASE = 243, MAX_PLANES = MAX_LENGTH / PLANE };

static const uint8_t DIGIT_VALUES[PLANE] = {1, 3, 9, 27, 81};

INLINE void clear_planes(Bytes *planes) {
    for (int plane = 0; plane < MAX_PLANES; plane++) planes[plane] = splat(0);
}

INLINE void add_color(Bytes *planes, int position, Counts green, Counts spare) {
    Bytes value = splat(DIGIT_VALUES[position % PLANE]);
    planes[position / PLANE] += ((Bytes)green & value) + ((Bytes)(green | spare) & value);
}

INLINE void join_planes(int length, const Bytes *planes, void *codes) {
    const uint8_t *digits = (const uint8_t *)planes;
    if (code_size(length) == 1) {
        memcpy(codes, digits, LANES);
    } else if (code_size(length) == 2) {
        for (int lane = 0; lane < LANES; lane++)
            ((uint16_t *)codes)[lane] = digits[lane] + PLANE_BASE * digits[LANES + lane];
    } else {
        for (int lane = 0; lane < LANES; lane++) {
            uint32_t code = 0;
            for (int plane = MAX_PLANES - 1; plane >= 0; plane--)
                code = code * PLANE_BASE + digits[plane * LANES + lane];
            ((uint32_t *)codes)[lane] = code;
        }
    }
}

/* Write the codes of the words from `first` on, and none past the table's `size`. */
INLINE void store_codes(int length, const Bytes *planes, size_t first, size_t size, void *codes) {
    uint8_t *target = (uint8_t *)codes + first * code_size(length);
    if (first + LANES <= size) {
        join_planes(length, planes, target);
    } else {
        uint32_t tail[LANES];
        join_planes(length, planes, tail);
        memcpy(target, tail, (size - first) * code_size(length));
    }
}

INLINE const uint8_t *rows_at(const Table *table, size_t first) {
    size_t block_bytes = (size_t)(table->length + table->symbols) * BLOCK;
    return table->rows + first / BLOCK * block_bytes + first % BLOCK;
}

/* A letter that is not green is yellow when the answer has more copies of it than are claimed
 * by its earlier copies in the guess, whatever their color, and by its later green ones. */
INLINE void score_row_of(int length, const uint8_t *guess, const Table *answers, void *codes) {
    const Table table = *answers;
    Bytes letters[MAX_LENGTH];
    Counts earlier[MAX_LENGTH];
    uint32_t later[MAX_LENGTH];
    size_t copies_row[MAX_LENGTH];
    UNROLL for (int i = 0; i < length; i++) {
        int before = 0;
        later[i] = 0;
        UNROLL for (int j = 0; j < length; j++) {
            before += j < i && guess[j] == guess[i];
            later[i] |= (uint32_t)(j > i && guess[j] == guess[i]) << j;
        }
        letters[i] = splat(guess[i]);
        earlier[i] = (Counts)splat(before);
        copies_row[i] = (size_t)(length + guess[i]) * BLOCK;
    }
    for (size_t first = 0; first < table.size; first += LANES) {
        const uint8_t *rows = rows_at(&table, first);
        Bytes planes[MAX_PLANES];
        clear_planes(planes);
        UNROLL for (int i = 0; i < length; i++) {
            Counts copies = (Counts)load(rows + copies_row[i]);
            for (uint32_t rest = later[i]; rest; rest &= rest - 1)
                copies += (Counts)(load(rows + __builtin_ctz(rest) * BLOCK) == letters[i]);
            add_color(planes, i, (Counts)(load(rows + i * BLOCK) == letters[i]),
                      (Counts)(copies > earlier[i]));
        }
        store_codes(length, planes, first, table.size, codes);
    }
}

static void score_row(const uint8_t *guess, const Table *answers, void *codes) {
    WITH_LENGTH(score_row_of, answers->length, guess, answers, codes)
}

/* The same rule with the roles swapped: each lane is a guess, so its copies vary by lane. */
INLINE void score_column_of(int length, const uint8_t *answer, const Table *guesses,
                            uint8_t *column) {
    const Table table = *guesses;
    Bytes hidden[MAX_LENGTH];
    UNROLL for (int i = 0; i < length; i++) hidden[i] = splat(answer[i]);
    for (size_t first = 0; first < whole_blocks(table.size); first += LANES) {
        const uint8_t *rows = rows_at(&table, first);
        Bytes letters[MAX_LENGTH], planes[MAX_PLANES];
        Counts green[MAX_LENGTH];
        clear_planes(planes);
        UNROLL for (int i = 0; i < length; i++) {
            letters[i] = load(rows + i * BLOCK);
            green[i] = (Counts)(letters[i] == hidden[i]);
        }
        UNROLL for (int i = 0; i < length; i++) {
            Counts spare = {0};
            UNROLL for (int j = 0; j < length; j++) {
                Counts copy = (Counts)(letters[i] == hidden[j]);
                if (j < i) spare += (Counts)(letters[i] == letters[j]) - copy;
                if (j > i) spare -= copy & ~green[j];
            }
            add_color(planes, i, green[i], (Counts)(spare > 0));
        }
        for (int plane = 0; plane < plane_count(length); plane++)
            *(Bytes *)(column + plane_offset(plane_count(length), first, plane)) = planes[plane];
    }
}

static void score_column(const uint8_t *answer, const Table *guesses, uint8_t *column) {
    WITH_LENGTH(score_column_of, guesses->length, answer, guesses, column)
}
