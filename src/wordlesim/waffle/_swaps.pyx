"""The fewest swaps between two arrangements of the same letters.

Draw an edge from each misplaced tile's letter to the letter that belongs there. The fewest swaps
are the edges minus the most cycles that they split into. Some best split has a cycle through any
given edge, so the search picks a tile and tries each way to give it its letter.
"""

cimport cython
from libc.string cimport memcpy

from wordlesim._native.cache cimport LOWER, Cache, Entry, Key, key_plus


cdef enum:
    CACHE_BYTES = 1 << 25


cdef struct Misplaced:
    int count
    uint8_t tiles[MAX_TILES]
    uint8_t has[MAX_TILES]
    uint8_t needs[MAX_TILES]


cdef inline void drop(Misplaced *rest, int i) noexcept nogil:
    rest.count -= 1
    rest.tiles[i], rest.has[i] = rest.tiles[rest.count], rest.has[rest.count]
    rest.needs[i] = rest.needs[rest.count]


@cython.final
cdef class Swapper:
    """One thread's search. Its cache is keyed on the edges alone, so it serves any later board."""

    def __cinit__(self):
        self.cache = Cache(CACHE_BYTES)

    def shortest(self, bytes letters not None, bytes solution not None):
        """A shortest list of swaps, for two arrangements of the same tiles."""
        cdef int size = len(letters), limit = 0
        if sorted(letters) != sorted(solution) or size > MAX_TILES:
            raise ValueError("these are not two arrangements of one board")
        cdef const uint8_t *start = letters
        cdef const uint8_t *goal = solution
        with nogil:
            while not self.can_solve(start, goal, size, limit):
                limit += 1
        return [tuple(sorted([self.moves[i][0], self.moves[i][1]])) for i in range(limit)]

    cdef bint can_solve(
        self, const uint8_t *letters, const uint8_t *solution, int size, int limit
    ) noexcept nogil:
        cdef Misplaced rest
        cdef int tile
        rest.count = 0
        for tile in range(size):
            rest.tiles[rest.count] = tile
            rest.has[rest.count], rest.needs[rest.count] = letters[tile], solution[tile]
            rest.count += letters[tile] != solution[tile]
        return search(self, &rest, 0, limit)


cdef bint search(Swapper swapper, Misplaced *rest, int done, int limit) noexcept nogil:
    cdef Misplaced next
    cdef Key key = Key(0, 0)
    cdef int i, j, earlier
    swapper.nodes += 1
    done = swap_pairs(swapper, rest, done)
    # With no pairs left, every cycle has three edges or more.
    if done + rest.count - rest.count // 3 > limit or rest.count == 0:
        return done <= limit and rest.count == 0
    for i in range(rest.count):
        key = key_plus(key, 0, rest.has[i] << 8 | rest.needs[i])
    cdef const Entry *entry = swapper.cache.find(key)
    if entry and done + entry.total > limit:
        return False
    i = with_rarest_need(rest)
    for j in range(rest.count):
        if rest.has[j] != rest.needs[i]:
            continue
        for earlier in range(j):
            if rest.has[earlier] == rest.has[j] and rest.needs[earlier] == rest.needs[j]:
                break
        else:
            memcpy(&next, rest, sizeof(Misplaced))
            swapper.moves[done][0], swapper.moves[done][1] = rest.tiles[i], rest.tiles[j]
            next.has[j] = rest.has[i]
            drop(&next, i)
            if search(swapper, &next, done + 1, limit):
                return True
    swapper.cache.store(Entry(key, limit - done + 1, rest.count, LOWER))
    return False


cdef int swap_pairs(Swapper swapper, Misplaced *rest, int done) noexcept nogil:
    """Make each swap that fixes two tiles. If a best split had those two edges in other cycles,
    what is left of these would still form a cycle, so nothing is lost."""
    cdef int j, i = rest.count - 1
    while i > 0:
        for j in range(i):
            if (rest.has[i] == rest.needs[j]) & (rest.has[j] == rest.needs[i]):
                swapper.moves[done][0], swapper.moves[done][1] = rest.tiles[i], rest.tiles[j]
                done += 1
                drop(rest, i)
                drop(rest, j)
                break
        i = min(i, rest.count) - 1
    return done


cdef int with_rarest_need(const Misplaced *rest) noexcept nogil:
    cdef int i, j, choices, best = 0, fewest = MAX_TILES
    for i in range(rest.count):
        choices = 0
        for j in range(rest.count):
            choices += rest.has[j] == rest.needs[i]
        if choices < fewest:
            best, fewest = i, choices
        if choices == 1:
            break
    return best
