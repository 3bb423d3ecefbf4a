# Positions, and splitting one into the positions that a guess leads to.

cdef struct Node:
    View *view
    const uint32_t *members  # the candidates, as guesses of the view
    uint32_t size
    int left  # guesses
    Key history  # what the key holds for the legal guesses
    Key key
    # The start row: 1 for each legal guess of the view, and else BARRED. Until `guess` is NULL it
    # is still the parent's, and that guess and its code have yet to be applied.
    uint8_t *start
    const uint8_t *guess
    uint32_t code
    size_t legal  # guesses in the start row
    int64_t total  # a lower bound, or more as `knowledge` says
    Knowledge knowledge
    bint in_tree  # its choice is kept, so it must see every guess, in an order that no view changes


cdef struct Splitter:
    # Room to split one position by one guess after another.
    Table candidates
    void *codes
    uint32_t *slots  # an open hash table from code to part number plus one
    uint32_t mask
    uint32_t count  # of parts
    uint32_t *part_of  # for each candidate
    uint32_t *part_codes
    uint32_t *part_sizes
    uint32_t *part_slots


cdef int make_splitter(
    Splitter *splitter, const Lists *lists, const Node *node, Stack stack
) except -1 nogil:
    cdef size_t i, numbers = node.size * sizeof(uint32_t), slots = 256
    while code_size(lists.length) > 1 and slots < 4 * <size_t>node.size:
        slots *= 2
    splitter.mask = slots - 1
    splitter.slots = <uint32_t *>stack.take(slots * sizeof(uint32_t))
    memset(splitter.slots, 0, slots * sizeof(uint32_t))
    splitter.codes = stack.take(numbers)
    splitter.part_of = <uint32_t *>stack.take(numbers)
    splitter.part_codes = <uint32_t *>stack.take(numbers)
    splitter.part_sizes = <uint32_t *>stack.take(numbers)
    splitter.part_slots = <uint32_t *>stack.take(numbers)
    for i in range(node.size):
        splitter.part_of[i] = node.view.ids[node.members[i]]
    make_table(&splitter.candidates, lists, splitter.part_of, node.size, stack)
    return 0


cdef void split(Splitter *splitter, const uint8_t *guess) noexcept nogil:
    """Number the guess's parts in the order of their first candidates, and size them."""
    active_kernels().score_row(guess, &splitter.candidates, splitter.codes)
    if code_size(splitter.candidates.length) == 1:
        group_codes(splitter, <uint8_t *>splitter.codes)
    elif code_size(splitter.candidates.length) == 2:
        group_codes(splitter, <uint16_t *>splitter.codes)
    else:
        group_codes(splitter, <uint32_t *>splitter.codes)


cdef void group_codes(Splitter *splitter, const Code *codes) noexcept nogil:
    cdef uint32_t *slots = splitter.slots
    cdef uint32_t slot, count = 0
    cdef size_t i
    for i in range(splitter.candidates.size):
        slot = codes[i] & splitter.mask
        if Code is not uint8_t:
            while slots[slot] and splitter.part_codes[slots[slot] - 1] != codes[i]:
                slot = slot + 1 & splitter.mask
        if not slots[slot]:
            splitter.part_codes[count], splitter.part_slots[count] = codes[i], slot
            splitter.part_sizes[count] = 0
            count += 1
            slots[slot] = count
        splitter.part_of[i] = slots[slot] - 1
        splitter.part_sizes[slots[slot] - 1] += 1
    for i in range(count):
        slots[splitter.part_slots[i]] = 0
    splitter.count = count


cdef uint32_t count_parts(Splitter *splitter, const uint8_t *guess) noexcept nogil:
    """What `split` would count, found faster for codes of one byte."""
    cdef uint8_t seen[256]
    cdef const uint8_t *codes = <uint8_t *>splitter.codes
    cdef size_t step, i, size = splitter.candidates.size
    cdef uint64_t packed
    cdef uint8_t count = 0
    if code_size(splitter.candidates.length) > 1:
        split(splitter, guess)
        return splitter.count
    active_kernels().score_row(guess, &splitter.candidates, splitter.codes)
    memset(seen, 0, 256)
    for step in range(size // 8):
        memcpy(&packed, codes + 8 * step, 8)
        for i in range(8):
            seen[packed >> 8 * i & 0xFF] = 1
    for i in range(size // 8 * 8, size):
        seen[codes[i]] = 1
    for i in range(256):
        count += seen[i]
    return count


cdef Colorings *count_colorings(const Table *table, Stack stack) except NULL nogil:
    """For each position and symbol, how the table's candidates would color it."""
    cdef size_t cells = table.length * table.symbols
    cdef Colorings *colorings = <Colorings *>stack.take(cells * sizeof(Colorings))
    cdef uint32_t *counts = <uint32_t *>stack.take((cells + table.symbols) * sizeof(uint32_t))
    cdef uint32_t *holders = counts + cells
    cdef const uint8_t *rows
    cdef size_t block, lane, cell
    cdef uint32_t greens, held
    cdef int i
    memset(counts, 0, (cells + table.symbols) * sizeof(uint32_t))
    for block in range(whole_blocks(table.size) // BLOCK):
        rows = table.rows + table_bytes(block * BLOCK, table.length, table.symbols)
        for i in range(table.length):
            for lane in range(min(<size_t>BLOCK, table.size - block * BLOCK)):
                counts[i * table.symbols + rows[i * BLOCK + lane]] += 1
        for i in range(table.symbols):
            held = 0
            for lane in range(<size_t>BLOCK):
                held += rows[(table.length + i) * BLOCK + lane] > 0
            holders[i] += held
    for cell in range(cells):
        greens, held = counts[cell], holders[cell % table.symbols]
        colorings[cell] = Colorings(
            min(greens, 255U), min(held - greens, 255U), min(table.size - held, 255U)
        )
    return colorings


cdef int larger_first(const void *a, const void *b) noexcept nogil:
    cdef const Node *one = <const Node *>a
    cdef const Node *other = <const Node *>b
    if one.size != other.size:
        return -1 if one.size > other.size else 1
    return -1 if one.code < other.code else 1


cdef int row_ranges(
    const uint8_t *guess, uint32_t code, int length, bint strict, Range *ranges
) noexcept nogil:
    """What a row asks of later guesses, as ranges on the rows of their table. In hard mode, a
    range stands for each green, and for each colored letter's number of copies."""
    cdef uint8_t colors[MAX_LENGTH]
    cdef int i, j, colored, count = 0
    cdef bint first, black
    for i in range(length):
        colors[i], code = code % 3, code // 3
    for i in range(length):
        if colors[i] == 2 or strict:
            # 255 values from the next symbol on are all but this one.
            ranges[count] = Range(i, guess[i], 0) if colors[i] == 2 else Range(i, guess[i] + 1, 254)
            count += 1
        colored, first, black = 0, True, False
        for j in range(length):
            if guess[j] == guess[i]:
                first &= j >= i
                colored += colors[j] > 0
                black |= colors[j] == 0
        if first and (colored or strict):
            ranges[count] = Range(length + guess[i], colored, 0 if strict and black else MAX_LENGTH)
            count += 1
    return count
