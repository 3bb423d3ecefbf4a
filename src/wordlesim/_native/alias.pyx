"""Drawing by weight in constant time."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

import numpy as np

BUCKET = np.dtype([("threshold", "u4"), ("alias", "u4")])


@cython.final
cdef class AliasTable:
    """Walker's alias method. Each row has a bucket of equal size, and a light row shares its bucket
    with one heavy row, its alias. A chance is exact to within 2**-32 of a bucket."""

    def __cinit__(self, weights):
        ratios = weights / weights.max()
        sizes = ratios * (len(ratios) / np.cumsum(ratios)[len(ratios) - 1])
        buckets = np.zeros(len(sizes), BUCKET)
        buckets["alias"] = np.arange(len(sizes))
        self.buckets = buckets
        cdef double[::1] left = sizes  # of each row's weight, in buckets
        # The light rows are first. A heavy row joins them once it has given enough away.
        cdef const Py_ssize_t[::1] order = np.argsort(sizes >= 1, kind="stable")
        cdef Py_ssize_t row, alias, light = 0, heavy = np.count_nonzero(sizes < 1)
        while light < heavy < order.shape[0]:
            row = order[light]
            alias = order[heavy]
            self.buckets[row] = Bucket(<uint32_t>(left[row] * 2.0**32), alias)
            left[alias] = max(left[alias] - (1 - left[row]), 0)
            light += 1
            heavy += left[alias] < 1

    def rows(self, Py_ssize_t count, uint64_t stream):
        """So many draws."""
        return np.array([self.draw(&stream) for _ in range(count)], np.intp)
