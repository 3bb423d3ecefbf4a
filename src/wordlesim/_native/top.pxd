# The one way to keep the k least costs.

from libc.stdint cimport int64_t


ctypedef fused Cost:
    int64_t
    float


cdef inline size_t insert(Cost *rising, size_t size, Cost cost) noexcept nogil:
    """Put a cost in its place, after its equals, and drop the last. Return that place."""
    cdef size_t place = size - 1
    while place and rising[place - 1] > cost:
        rising[place] = rising[place - 1]
        place -= 1
    rising[place] = cost
    return place
