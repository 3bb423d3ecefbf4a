"""Drawing words by weight in constant time."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

import numpy as np

BUCKET = np.dtype([("threshold", "u4"), ("alias", "u4")])


@cython.final
cdef class AliasTable:
    """Walker's alias method. Each word has a bucket of equal size, and a light word shares its
    bucket with one heavy word, its alias. Chances are exact to about one part in 2**32."""

    def __cinit__(self, const uint8_t[:, ::1] words not None, weights):
        cdef double[::1] shares = weights / weights.max()
        np.multiply(shares, len(shares) / np.sum(shares), out=np.asarray(shares))
        cdef list light = np.flatnonzero(np.asarray(shares) < 1).tolist()
        cdef list heavy = np.flatnonzero(np.asarray(shares) >= 1).tolist()
        cdef uint32_t row, alias
        buckets = np.zeros(len(shares), BUCKET)
        buckets["alias"] = np.arange(len(shares))
        self.words = words
        self.buckets = buckets
        while light and heavy:
            row = light.pop()
            alias = heavy.pop()
            self.buckets[row] = Bucket(<uint32_t>(shares[row] * 2.0**32), alias)
            shares[alias] = max(shares[alias] - (1 - shares[row]), 0)
            (light if shares[alias] < 1 else heavy).append(alias)

    def rows(self, Py_ssize_t count, uint64_t stream):
        """So many draws."""
        return np.array([self.draw(&stream) for _ in range(count)], np.intp)
