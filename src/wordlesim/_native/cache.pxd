cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from wordlesim._native.random cimport random_at


cdef enum:
    WAYS = 4  # entries in a bucket, which then fills two cache lines


cdef struct Key:
    # The sum of a random 128-bit number for each candidate, and each other fact of a position.
    uint64_t low
    uint64_t high


cdef inline Key key_plus(Key key, uint64_t kind, uint64_t index) noexcept nogil:
    index += kind << 60
    key.low += random_at(1, index)
    key.high += random_at(2, index)
    return key


cdef enum Kind:
    LOWER  # a lower bound
    SCANNED  # a lower bound that another scan cannot raise
    EXACT


cdef struct Entry:
    Key key
    int64_t total
    uint16_t size  # of the position, which tells what it cost to learn; 0 in an empty entry
    uint8_t kind


cdef struct Bucket:
    Entry entries[WAYS]


@cython.final
cdef class Cache:
    cdef Bucket *buckets
    cdef size_t bucket_count, used, most_bytes
    cdef void store(self, Entry entry) noexcept nogil
    cdef void place(self, Entry entry) noexcept nogil
    cdef void resize(self, size_t count) noexcept nogil

    cdef inline Entry *bucket(self, Key key) noexcept nogil:
        return self.buckets[key.low & self.bucket_count - 1].entries

    cdef inline const Entry *find(self, Key key) noexcept nogil:
        cdef const Entry *entries = self.bucket(key)
        cdef int way
        for way in range(WAYS):
            if entries[way].key.high == key.high and entries[way].key.low == key.low:
                return &entries[way]
        return NULL
