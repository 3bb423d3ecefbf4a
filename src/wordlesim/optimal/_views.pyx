"""The guesses worth looking at in a position: the legal ones, less any that are dominated."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr, memset

from wordlesim._core cimport active_kernels
from wordlesim._native.kernels cimport BARRED, BLOCK, MAX_LENGTH, Range, plane_count, whole_blocks
from wordlesim._native.memory cimport Mark
from wordlesim._native.platform cimport lowest_bit
from wordlesim._rules._rows cimport NORMAL, mode_named, row_ranges
from wordlesim.optimal._nodes cimport View, make_table, mark


cdef enum:
    PACKED_LENGTH = 8  # the longest word that `drop_dominated` can hold in 64 bits
    WORTH_REDUCING = 32  # candidates, for `drop_dominated` to pay


@cython.final
cdef class Views:
    """The words of one thread's search, and the stack that their views go on.

    `words` are the legal guesses, starting with the candidates.
    """

    def __cinit__(
        self,
        const uint8_t[:, ::1] words,
        int symbols,
        str mode,
        bint keeps_dominated,
        size_t matrix_bytes,
    ):
        cdef size_t i, width = words.shape[0]
        self.words, self.stack = words, Stack()
        self.lists = Lists(&words[0, 0], words.shape[1], symbols, matrix_bytes)
        self.mode, self.keeps_dominated = mode_named(mode), keeps_dominated
        self.counting = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        for i in range(width):
            self.counting[i] = i

    cdef int prepare(self, Node *node) except -1 nogil:
        """Ready a position for a search, in a view of its own if that leaves far fewer guesses."""
        self.apply_row(node)
        if (
            2 * node.legal < node.view.guesses.size and node.view.guesses.size > BLOCK
            or self.can_reduce(node) and 3 * node.size < node.view.size and node.left > 2
            or self.gains_columns(node)
        ):
            self.shrink_view(node)
        return 0

    cdef bint is_scan_faster_in_own_view(self, const Node *node) noexcept nogil:
        """By a rough count of cycles: comparing pairs in barred lanes, against making the view."""
        cdef size_t size = node.size, width = node.view.guesses.size
        return self.gains_columns(node) or (
            size * size * (width - node.legal) // 256 > (20 + size // 2) * node.legal + 1000
        )

    cdef bint gains_columns(self, const Node *node) noexcept nogil:
        return not node.view.columns and (
            node.size * whole_blocks(node.legal) * plane_count(self.lists.length)
            <= self.lists.matrix_bytes
        )

    cdef bint can_reduce(self, const Node *node) noexcept nogil:
        return (
            self.mode == NORMAL
            and not (self.keeps_dominated or node.in_tree)
            and node.size >= WORTH_REDUCING
            and self.lists.length <= PACKED_LENGTH
        )

    cdef int apply_row(self, Node *node) except -1 nogil:
        cdef Range ranges[2 * MAX_LENGTH]
        cdef const uint8_t *inherited = node.start
        cdef int count
        if self.mode != NORMAL and node.guess:
            count = row_ranges(node.guess, node.code, self.lists.length, self.mode, ranges)
            node.start = <uint8_t *>self.stack.take(whole_blocks(node.view.guesses.size))
            node.legal = active_kernels().bar_guesses(
                &node.view.guesses, ranges, count, inherited, node.start
            )
        node.guess = NULL
        return 0

    cdef int shrink_view(self, Node *node) except -1 nogil:
        cdef uint32_t *ids = <uint32_t *>self.stack.take(node.legal * sizeof(uint32_t))
        cdef size_t width = list_guesses(node.view, node.members, node.size, node.start, ids)
        if self.can_reduce(node):
            width = drop_dominated(&self.lists, ids, node.size, width, self.stack)
        return self.move_to_view(node, ids, width)

    cdef int move_to_view(self, Node *node, uint32_t *ids, size_t width) except -1 nogil:
        node.view = make_view(&self.lists, ids, node.size, width, self.stack)
        node.members, node.start, node.legal = self.counting, node.view.everything, width
        return 0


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
