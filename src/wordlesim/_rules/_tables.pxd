# Scoring some of a table's words. It needs the core, so it cannot stand beside parts.pxd.

from libc.stdint cimport uint8_t, uint32_t

from wordlesim._core cimport active_kernels, fill_table, table_bytes
from wordlesim._native.kernels cimport Table
from wordlesim._native.memory cimport Mark, Stack


cdef inline int score_members(
    const uint8_t *guess,
    Table table,
    const uint8_t *words,
    const uint32_t *members,
    size_t size,
    void *codes,
    Stack stack,
) except -1 nogil:
    """The codes of some rows of `words`. Where they are all that `table` holds, it serves."""
    cdef Mark before = stack.top
    if size < table.size:
        table.rows = <uint8_t *>stack.take(table_bytes(size, table.length, table.symbols))
        fill_table(&table, words, members, size)
    active_kernels().score_row(guess, &table, codes)
    stack.top = before
    return 0


cdef inline void score_span(
    const uint8_t *answer, Table guesses, size_t first, size_t count, uint8_t *column
) noexcept nogil:
    """An answer's codes for `count` guesses from the `first`, which starts a block."""
    guesses.rows += table_bytes(first, guesses.length, guesses.symbols)
    guesses.size = count
    active_kernels().score_column(answer, &guesses, column)


cdef inline uint8_t *kept_column(
    const uint8_t *answer, const Table *guesses, uint8_t *column, uint8_t *is_scored
) noexcept nogil:
    """An answer's codes for every guess, which are scored on first use."""
    if not is_scored[0]:
        active_kernels().score_column(answer, guesses, column)
        is_scored[0] = True
    return column
