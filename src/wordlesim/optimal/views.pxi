# Views: the guesses worth looking at below some position, laid out for the vector kernels.

cdef enum:
    PACKED_LENGTH = 8  # the longest word that `drop_dominated` can hold in 64 bits


cdef struct View:
    # Its first `size` guesses are the position's candidates, so one number names either.
    uint32_t size
    uint32_t *ids  # each guess's row in the search's words
    Table guesses
    uint8_t *everything  # a start row that allows all of them
    uint8_t *columns  # each candidate's codes for all the guesses; NULL if too large to hold
    uint8_t *scored  # which of those columns have been filled
    size_t column_bytes


cdef struct Lists:
    const uint8_t *words
    int length
    int symbols
    size_t matrix_bytes  # the most that a view's columns may take


cdef inline const uint8_t *word_of(
    const Lists *lists, const View *view, size_t guess
) noexcept nogil:
    return lists.words + <size_t>view.ids[guess] * lists.length


cdef View *make_view(
    const Lists *lists, uint32_t *ids, uint32_t size, size_t width, Stack stack
) except NULL nogil:
    cdef View *view = <View *>stack.take(sizeof(View))
    view.size, view.ids = size, ids
    make_table(&view.guesses, lists, ids, width, stack)
    view.everything = <uint8_t *>stack.take(whole_blocks(width))
    memset(view.everything, BARRED, whole_blocks(width))
    memset(view.everything, 1, width)
    view.column_bytes = whole_blocks(width) * plane_count(lists.length)
    view.columns = NULL
    if size * view.column_bytes <= lists.matrix_bytes:
        view.columns = <uint8_t *>stack.take(size * view.column_bytes)
        view.scored = <uint8_t *>stack.take(size)
        memset(view.scored, 0, size)
    return view


cdef int make_table(
    Table *table, const Lists *lists, const uint32_t *ids, size_t size, Stack stack
) except -1 nogil:
    table.length, table.symbols = lists.length, lists.symbols
    table.rows = <uint8_t *>stack.take(table_bytes(size, lists.length, lists.symbols))
    fill_table(table, lists.words, ids, size)
    return 0


cdef inline const uint8_t *column_of(
    const Lists *lists, View *view, size_t candidate
) noexcept nogil:
    cdef uint8_t *column = view.columns + candidate * view.column_bytes
    if not view.scored[candidate]:
        active_kernels().score_column(word_of(lists, view, candidate), &view.guesses, column)
        view.scored[candidate] = True
    return column


cdef size_t list_guesses(
    const View *view, const uint32_t *members, uint32_t size, uint8_t *start, uint32_t *ids
) noexcept nogil:
    """The ids of these candidates and then of the other guesses that `start` allows."""
    cdef size_t i, count = size
    cdef const uint8_t *found = start
    cdef const uint8_t *end = start + view.guesses.size
    for i in range(size):
        ids[i] = view.ids[members[i]]
    mark(start, members, size, 0)
    while found < end:
        if found[0] != 1:
            found = <const uint8_t *>memchr(found, 1, end - found)
            if not found:
                break
        ids[count] = view.ids[found - start]
        count += 1
        found += 1
    mark(start, members, size, 1)
    return count


cdef inline void mark(
    uint8_t *row, const uint32_t *members, size_t size, uint8_t value
) noexcept nogil:
    cdef size_t i
    for i in range(size):
        row[members[i]] = value


cdef size_t drop_dominated(
    const Lists *lists, uint32_t *ids, uint32_t size, size_t width, Stack stack
) except 0 nogil:
    """Drop non-candidates that tell no more than some other guess. Sound in normal mode only.

    A guess's *pattern* is its letters, with those that can tell nothing here blanked. If one
    pattern is contained in another, the second splits every subset of the candidates at least as
    finely. Of equal patterns the first is kept, which is a candidate if any is.
    """
    cdef Mark start = stack.top
    cdef size_t slots = 64, guess, slot, kept = 0
    while slots < 3 * width:
        slots *= 2
    cdef uint64_t *letters = informative_letters(lists, ids, size, stack)
    cdef uint64_t *patterns = <uint64_t *>stack.take(slots * sizeof(uint64_t))
    cdef uint8_t *dominated = <uint8_t *>stack.take(slots)
    cdef uint32_t *slot_of = <uint32_t *>stack.take(width * sizeof(uint32_t))
    cdef uint64_t pattern, blanked
    cdef const uint8_t *word
    cdef int i
    memset(patterns, 0, slots * sizeof(uint64_t))
    memset(dominated, 0, slots)
    for guess in range(width):
        word, pattern = lists.words + <size_t>ids[guess] * lists.length, 0
        for i in range(lists.length):
            pattern |= letters[i * lists.symbols + word[i]]
        slot = find_pattern(patterns, slots, pattern)
        if guess < size or patterns[slot] != pattern:
            patterns[slot], slot_of[kept], ids[kept] = pattern, slot, ids[guess]
            kept += 1
    width, kept = kept, size
    for guess in range(width):
        pattern = patterns[slot_of[guess]]
        for i in range(lists.length):
            blanked = pattern & ~(0xFFULL << 8 * i)
            if blanked != pattern:
                dominated[find_pattern(patterns, slots, blanked)] = True
    for guess in range(size, width):
        ids[kept] = ids[guess]
        kept += not dominated[slot_of[guess]]
    stack.top = start
    return kept


cdef inline size_t find_pattern(
    const uint64_t *patterns, size_t slots, uint64_t pattern
) noexcept nogil:
    """The slot that has the pattern, or else an empty one. All blanks match any empty slot."""
    cdef size_t slot = pattern * 0x9E3779B97F4A7C15ULL >> 64 - lowest_bit(slots)
    while (patterns[slot] != 0) & (patterns[slot] != pattern):
        slot = slot + 1 & slots - 1
    return slot


cdef uint64_t *informative_letters(
    const Lists *lists, const uint32_t *ids, uint32_t size, Stack stack
) except NULL nogil:
    """For each position and symbol, its byte of a pattern, or 0 if it can tell nothing: when the
    candidates have equally many copies of it, and all or none of them have it there."""
    cdef size_t cells = lists.length * lists.symbols, candidate
    cdef uint64_t *letters = <uint64_t *>stack.take(cells * sizeof(uint64_t))
    cdef uint64_t copies[256]
    cdef uint64_t squares[256]
    cdef const uint8_t *word
    cdef int i, j, symbol
    cdef bint constant
    memset(letters, 0, cells * sizeof(uint64_t))
    memset(copies, 0, sizeof(copies))
    memset(squares, 0, sizeof(squares))
    for candidate in range(size):
        word = lists.words + <size_t>ids[candidate] * lists.length
        for i in range(lists.length):
            letters[i * lists.symbols + word[i]] += 1
            copies[word[i]] += 1
            for j in range(lists.length):
                squares[word[i]] += word[j] == word[i]
    for symbol in range(lists.symbols):
        constant = copies[symbol] * copies[symbol] == size * squares[symbol]  # no variance
        for i in range(lists.length):
            if constant and letters[i * lists.symbols + symbol] % size == 0:
                letters[i * lists.symbols + symbol] = 0
            else:
                letters[i * lists.symbols + symbol] = <uint64_t>(symbol + 1) << 8 * i
    return letters
