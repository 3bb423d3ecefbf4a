# The positions of the search, and splitting one by a guess.

from libc.stdint cimport int64_t, uint8_t, uint32_t

from wordlesim._core cimport active_kernels, fill_table, table_bytes
from wordlesim._native.cache cimport Key, Kind
from wordlesim._native.kernels cimport Table, code_size
from wordlesim._native.memory cimport Stack
from wordlesim._native.parts cimport Parts, group, make_parts
from wordlesim._rules._tables cimport kept_column


cdef struct SearchWords:
    const uint8_t *words
    int length
    int symbols
    size_t matrix_bytes  # the most that a view's columns may take


cdef struct View:
    # The guesses worth looking at below some position, laid out for the vector kernels.
    # Its first `size` guesses are the position's candidates, so one number names either.
    uint32_t size
    uint32_t *ids  # each guess's row in the search's words
    Table guesses
    uint8_t *everything  # a start row that allows all of them
    uint8_t *columns  # each candidate's codes for all the guesses; NULL if too large to hold
    uint8_t *scored  # which of those columns have been filled
    size_t column_bytes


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
    int64_t total  # a lower bound, or more as `kind` says
    int64_t lost  # the price of the losses that no strategy avoids, as far as that is known
    Kind kind
    bint in_tree  # its choice is kept, so it must see every guess, in an order that no view changes


cdef struct Split:
    # Room to split one position by one guess after another.
    Table candidates
    void *codes
    Parts parts


cdef inline const uint8_t *word_of(
    const SearchWords *lists, const View *view, size_t guess
) noexcept nogil:
    return lists.words + <size_t>view.ids[guess] * lists.length


cdef inline const uint8_t *column_of(
    const SearchWords *lists, View *view, size_t candidate
) noexcept nogil:
    cdef uint8_t *column = view.columns + candidate * view.column_bytes
    cdef const uint8_t *answer = word_of(lists, view, candidate)
    return kept_column(answer, &view.guesses, column, &view.scored[candidate])


cdef inline void mark(
    uint8_t *row, const uint32_t *members, size_t size, uint8_t value
) noexcept nogil:
    cdef size_t i
    for i in range(size):
        row[members[i]] = value


cdef inline int make_table(
    Table *table, const SearchWords *lists, const uint32_t *ids, size_t size, Stack stack
) except -1 nogil:
    table.length, table.symbols = lists.length, lists.symbols
    table.rows = <uint8_t *>stack.take(table_bytes(size, lists.length, lists.symbols))
    fill_table(table, lists.words, ids, size)
    return 0


cdef inline int make_split(
    Split *split, const SearchWords *lists, const Node *node, Stack stack
) except -1 nogil:
    cdef uint32_t *ids = <uint32_t *>stack.take(node.size * sizeof(uint32_t))
    cdef size_t i
    for i in range(node.size):
        ids[i] = node.view.ids[node.members[i]]
    make_table(&split.candidates, lists, ids, node.size, stack)
    split.codes = ids  # which are no longer needed
    return make_parts(&split.parts, node.size, code_size(lists.length), stack)


cdef inline void split_by(Split *split, const uint8_t *guess) noexcept nogil:
    active_kernels().score_row(guess, &split.candidates, split.codes)
    group(&split.parts, split.codes)
