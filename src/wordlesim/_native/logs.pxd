# Logarithms in fixed point, so that entropies compare alike on every CPU.

from libc.math cimport llround, log2
from libc.stdint cimport int64_t


cdef enum:
    LOG_BITS = 34  # after the point; n log n stays below 2**28 for ten million words


cdef inline void fill_logs(int64_t *logs, size_t most) noexcept nogil:
    """Fill zeroed memory with the fixed-point log2 of each number, as the sum over its prime
    factors, so that equal products tie exactly: a part of 4 costs what four parts of 2 do."""
    cdef size_t prime, power, multiple
    cdef int64_t log
    for prime in range(2, most + 1):
        if logs[prime]:
            continue
        log, power = llround(log2(prime) * (1LL << LOG_BITS)), prime
        while power <= most:
            multiple = power
            while multiple <= most:
                logs[multiple] += log
                multiple += power
            power *= prime
