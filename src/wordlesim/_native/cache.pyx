"""What an exact search has learned of its positions."""

cimport cython
from libc.string cimport memset

from wordlesim._native.platform cimport allocate_aligned, free_aligned


cdef enum:
    FIRST_BUCKETS = 1 << 9


@cython.final
cdef class Cache:
    """Bounds by key. It doubles until `most_bytes`, and then forgets the smallest positions."""

    def __cinit__(self, size_t most_bytes):
        self.most_bytes = most_bytes
        self.resize(FIRST_BUCKETS if most_bytes >= FIRST_BUCKETS * sizeof(Bucket) else 1)
        if not self.buckets:
            raise MemoryError()

    def __dealloc__(self):
        free_aligned(self.buckets)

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
        cdef Bucket *new = <Bucket *>allocate_aligned(count * sizeof(Bucket))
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
        free_aligned(old)
