"""The guesses worth looking at in a position: the legal ones, less any that are dominated."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memchr, memset

from wordlesim._core cimport active_kernels
from wordlesim._native.kernels cimport BARRED, BLOCK, MAX_LENGTH, Range, plane_count, whole_blocks
from wordlesim._rules._rows cimport NORMAL, STRICT, mode_named, row_ranges
from wordlesim.optimal._dominance cimport drop_dominated
from wordlesim.optimal._nodes cimport View, make_table, mark


cdef enum:
    WORTH_REDUCING = 60  # candidates, for `drop_dominated` to pay


@cython.final
cdef class Views:
    """The words of one thread's search, and the stack that their views go on.

    `words` are the legal guesses, starting with the `size` candidates.
    """

    def __cinit__(
        self,
        const uint8_t[:, ::1] words,
        uint32_t size,
        int symbols,
        str mode,
        bint keeps_dominated,
        size_t matrix_bytes,
    ):
        cdef size_t i, width = words.shape[0]
        self.words, self.stack = words, Stack()
        self.lists = SearchWords(&words[0, 0], words.shape[1], symbols, matrix_bytes)
        self.mode, self.keeps_dominated = mode_named(mode), keeps_dominated
        self.counting = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        with nogil:
            for i in range(width):
                self.counting[i] = i
            self.root.size = size
            self.move_to_view(&self.root, self.counting, width)
        self.root_mark = self.stack.top

    cdef int prepare(self, Node *node) except -1 nogil:
        """Ready a position for a search, in a view of its own if that leaves far fewer guesses."""
        self.apply_row(node)
        if (
            2 * node.legal < node.view.guesses.size and node.view.guesses.size > BLOCK
            or self.can_reduce(node) and 3 * node.size < node.view.size and node.left > 2
            or self.gains_columns(node)
        ):
            self.shrink_view(node, self.can_reduce(node))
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
            self.mode != STRICT
            and not (self.keeps_dominated or node.in_tree)
            and node.size >= WORTH_REDUCING
        )

    cdef int apply_row(self, Node *node) except -1 nogil:
        cdef Range ranges[2 * MAX_LENGTH]
        cdef const uint8_t *inherited = node.start
        cdef int count
        if self.mode != NORMAL and node.guess:
            count = row_ranges(node.guess, node.code, self.lists.length, self.mode, ranges)
            node.start = <uint8_t *>self.stack.take(whole_blocks(node.view.guesses.size))
            self.work += 100 + count * node.view.guesses.size // 32
            node.legal = active_kernels().bar_guesses(
                &node.view.guesses, ranges, count, inherited, node.start
            )
        node.guess = NULL
        return 0

    cdef int shrink_view(self, Node *node, bint reducing) except -1 nogil:
        cdef uint32_t *ids = <uint32_t *>self.stack.take(node.legal * sizeof(uint32_t))
        cdef size_t width = list_guesses(node.view, node.members, node.size, node.start, ids)
        if reducing and self.mode != STRICT:
            self.work += 500 + 15 * width
            width = drop_dominated(&self.lists, ids, node.size, width, self.mode, self.stack)
        return self.move_to_view(node, ids, width)

    cdef int move_to_view(self, Node *node, uint32_t *ids, size_t width) except -1 nogil:
        self.work += 200 + (10 + node.size // 4) * width  # with the columns that it may score
        node.view = make_view(&self.lists, ids, node.size, width, self.stack)
        node.members, node.start, node.legal = self.counting, node.view.everything, width
        return 0


cdef View *make_view(
    const SearchWords *lists, uint32_t *ids, uint32_t size, size_t width, Stack stack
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
