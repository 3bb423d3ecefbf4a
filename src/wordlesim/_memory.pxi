# The memory of an exact search: a stack for what a position needs, and a cache of what is known.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset
from posix.time cimport CLOCK_REALTIME, clock_gettime, timespec

from wordlesim._core cimport BLOCK, StopFlag, random_at, stopped, whole_blocks


cdef extern from "<stdlib.h>" nogil:
    void *aligned_alloc(size_t alignment, size_t size)


cdef enum:
    MAX_CHUNKS = 4096
    CHUNK_BYTES = 1 << 20
    WAYS = 5  # entries in a bucket, which then fills two cache lines
    FIRST_BUCKETS = 1 << 9


class Stopped(Exception):
    """The stop flag was set, or the deadline passed."""


cdef inline int check_time(StopFlag stop, double deadline) except -1 nogil:
    cdef timespec now
    clock_gettime(CLOCK_REALTIME, &now)
    if stopped(stop) or now.tv_sec + 1e-9 * now.tv_nsec > deadline:
        with gil:
            raise Stopped()
    return 0


cdef struct Mark:
    size_t chunk
    size_t used


@cython.final
cdef class Stack:
    """Aligned scratch memory. Setting `top` back to an earlier value frees what came since."""

    cdef Mark top
    cdef char *chunks[MAX_CHUNKS]
    cdef size_t sizes[MAX_CHUNKS]

    cdef inline void *take(self, size_t size) except NULL nogil:
        size = whole_blocks(size + 1)
        if self.top.used + size > self.sizes[self.top.chunk]:
            self.next_chunk(size)
        self.top.used += size
        return self.chunks[self.top.chunk] + self.top.used - size

    cdef int next_chunk(self, size_t size) except -1 nogil:
        cdef size_t chunk = self.top.chunk + 1
        if chunk < MAX_CHUNKS and self.sizes[chunk] < size:
            free(self.chunks[chunk])
            size = max(size, <size_t>CHUNK_BYTES)
            self.chunks[chunk] = <char *>aligned_alloc(BLOCK, size)
            self.sizes[chunk] = size if self.chunks[chunk] else 0
        if chunk == MAX_CHUNKS or not self.chunks[chunk]:
            with gil:
                raise MemoryError()
        self.top = Mark(chunk, 0)
        return 0

    def __dealloc__(self):
        cdef int chunk
        for chunk in range(MAX_CHUNKS):
            free(self.chunks[chunk])


cdef struct Key:
    # The sum of a random 128-bit number for each candidate, and each other fact of a position.
    uint64_t low
    uint64_t high


cdef inline Key key_plus(Key key, uint64_t kind, uint64_t index) noexcept nogil:
    index += kind << 60
    return Key(key.low + random_at(1, index), key.high + random_at(2, index))


cdef enum Knowledge:
    FLOOR  # a lower bound
    SCANNED  # a lower bound that another scan cannot raise
    EXACT


cdef struct Entry:
    Key key
    int32_t total
    uint16_t size  # of the position, which tells what it cost to learn; 0 in an empty entry
    uint8_t knowledge


cdef struct Bucket:
    Entry entries[WAYS]
    uint64_t padding


@cython.final
cdef class Cache:
    """Bounds by key. It doubles until `most_bytes`, and then forgets the smallest positions."""

    cdef Bucket *buckets
    cdef size_t bucket_count, used, most_bytes

    def __cinit__(self, size_t most_bytes):
        self.most_bytes = most_bytes
        self.resize(FIRST_BUCKETS if most_bytes >= FIRST_BUCKETS * sizeof(Bucket) else 1)
        if not self.buckets:
            raise MemoryError()

    def __dealloc__(self):
        free(self.buckets)

    cdef inline Entry *bucket(self, Key key) noexcept nogil:
        return self.buckets[key.low & self.bucket_count - 1].entries

    cdef inline const Entry *find(self, Key key) noexcept nogil:
        cdef const Entry *entries = self.bucket(key)
        cdef int way
        for way in range(WAYS):
            if entries[way].key.high == key.high and entries[way].key.low == key.low:
                return &entries[way]
        return NULL

    cdef void store(self, Entry entry) noexcept nogil:
        # The old table lives until the new one is filled, so both have to fit.
        if 2 * self.used > WAYS * self.bucket_count:
            if 3 * self.bucket_count * sizeof(Bucket) <= self.most_bytes:
                self.resize(2 * self.bucket_count)
        self.place(entry)

    cdef void place(self, Entry entry) noexcept nogil:
        cdef Entry *entries = self.bucket(entry.key)
        cdef Entry *slot = <Entry *>self.find(entry.key)
        cdef int way
        if not slot:
            slot = entries
            for way in range(1, WAYS):
                if entries[way].size < slot.size:
                    slot = &entries[way]
            self.used += slot.size == 0
        slot[0] = entry

    cdef void resize(self, size_t count) noexcept nogil:
        cdef Bucket *old = self.buckets
        cdef Bucket *new = <Bucket *>aligned_alloc(BLOCK, count * sizeof(Bucket))
        cdef size_t bucket, old_count = self.bucket_count
        cdef int way
        if not new:
            self.most_bytes = 0
            return
        memset(new, 0, count * sizeof(Bucket))
        self.buckets, self.bucket_count, self.used = new, count, 0
        for bucket in range(old_count):
            for way in range(WAYS):
                if old[bucket].entries[way].size:
                    self.place(old[bucket].entries[way])
        free(old)
