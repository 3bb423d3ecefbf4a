# Dropping the guesses that tell no more than another. docs/developer/search.md has the argument.
#
# A guess's *pattern* is the sum of a key for each of its letters. A letter that can tell nothing
# has the key 0, and one whose place tells nothing has the same key at any such place.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordlesim._native.cache cimport Key, key_plus
from wordlesim._native.memory cimport Mark, Stack
from wordlesim._rules._rows cimport NORMAL, Mode
from wordlesim.optimal._nodes cimport SearchWords


cdef struct Patterns:
    # An open hash table of guesses' patterns.
    Key *keys  # by guess
    uint32_t *slots  # a guess plus one
    size_t mask


cdef inline size_t drop_dominated(
    const SearchWords *lists, uint32_t *ids, uint32_t size, size_t width, Mode mode, Stack stack
) except 0 nogil:
    """Keep the candidates, and of other guesses with one pattern the first. In normal mode, also
    drop those whose pattern is another's less a letter."""
    cdef Mark start = stack.top
    cdef size_t guess, slots = 64, kept = 0
    while slots < 3 * width:
        slots *= 2
    cdef Key *letters = letter_keys(lists, ids, size, mode, stack)
    cdef Patterns seen = Patterns(
        <Key *>stack.take(width * sizeof(Key)), <uint32_t *>stack.take(4 * slots), slots - 1
    )
    cdef uint8_t *dominated = <uint8_t *>memset(stack.take(width + 1), 0, width + 1)
    cdef const uint8_t *word
    cdef uint32_t *slot
    cdef Key pattern, letter, rest
    cdef int i
    memset(seen.slots, 0, 4 * slots)
    for guess in range(width):
        word, pattern = lists.words + <size_t>ids[guess] * lists.length, Key(0, 0)
        for i in range(lists.length):
            letter = letters[i * lists.symbols + word[i]]
            pattern = Key(pattern.low + letter.low, pattern.high + letter.high)
        slot = find_pattern(&seen, pattern)
        if guess < size or not slot[0]:
            seen.keys[kept], ids[kept], slot[0] = pattern, ids[guess], kept + 1
            kept += 1
    for guess in range(kept if mode == NORMAL else 0):
        word, pattern = lists.words + <size_t>ids[guess] * lists.length, seen.keys[guess]
        for i in range(lists.length):
            letter = letters[i * lists.symbols + word[i]]
            if letter.low:
                rest = Key(pattern.low - letter.low, pattern.high - letter.high)
                dominated[find_pattern(&seen, rest)[0]] = True
    width, kept = kept, size
    for guess in range(size, width):
        ids[kept] = ids[guess]
        kept += not dominated[guess + 1]
    stack.top = start
    return kept


cdef inline uint32_t *find_pattern(const Patterns *seen, Key pattern) noexcept nogil:
    """The slot that has the pattern, or else an empty one."""
    cdef size_t slot = pattern.high & seen.mask
    cdef const Key *found
    while seen.slots[slot]:
        found = &seen.keys[seen.slots[slot] - 1]
        if found.low == pattern.low and found.high == pattern.high:
            break
        slot = slot + 1 & seen.mask
    return &seen.slots[slot]


cdef inline Key *letter_keys(
    const SearchWords *lists, const uint32_t *ids, uint32_t size, Mode mode, Stack stack
) except NULL nogil:
    """For each position and symbol. What the candidates all share tells nothing, but in hard mode
    it narrows the legal guesses."""
    cdef size_t cell, candidate, cells = lists.length * lists.symbols
    cdef size_t room = (cells + 2 * lists.symbols) * sizeof(uint64_t)
    cdef Key *keys = <Key *>stack.take(cells * sizeof(Key))
    cdef uint64_t *greens = <uint64_t *>memset(stack.take(room), 0, room)
    cdef uint64_t *copies = greens + cells
    cdef uint64_t *squares = copies + lists.symbols
    cdef const uint8_t *word
    cdef int i, j, symbol
    cdef bint is_known
    cdef Key anywhere
    for candidate in range(size):
        word = lists.words + <size_t>ids[candidate] * lists.length
        for i in range(lists.length):
            greens[i * lists.symbols + word[i]] += 1
            copies[word[i]] += 1
            for j in range(lists.length):
                squares[word[i]] += word[j] == word[i]
    for symbol in range(lists.symbols):
        is_known = copies[symbol] * copies[symbol] == size * squares[symbol]  # no variance
        anywhere = Key(0, 0)
        if copies[symbol] and not (is_known and mode == NORMAL):
            anywhere = key_plus(anywhere, 0, cells + symbol)
        for i in range(lists.length):
            cell = i * lists.symbols + symbol
            keys[cell] = anywhere
            if greens[cell] and (greens[cell] < size or mode != NORMAL):
                keys[cell] = key_plus(Key(0, 0), 0, cell)
    return keys
