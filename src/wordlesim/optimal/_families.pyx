"""Families such as _ills: candidates that differ in one position, and so outlast the guesses left.

A guess *covers* the letters of a family that can change its score. The words with other letters
stay in one part, so a family can be won only if all guesses but the last cover all letters but one.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from wordlesim._native.memory cimport Arena, Stack
from wordlesim._native.platform cimport count_bits
from wordlesim._native.random cimport random_at

import numpy as np

from wordlesim._words.encoding import as_keys


cdef enum:
    LEAST_WORDS = 5  # a smaller family is refuted as fast by the search itself
    CACHE_ENTRIES = 1 << 16
    MOST_STEPS = 1 << 20  # for one guess; past them a family counts as winnable, which is safe


def families_for(words, size, left):
    """None where so many guesses are left that no family matters, or it would take too long."""
    return Families(words, size) if left <= 8 and len(words) <= 1 << 16 else None


cdef inline uint64_t bit_of(uint8_t symbol) noexcept nogil:
    """Words with a later symbol are left out of their family, which is safe too."""
    return 1ULL << symbol if symbol < 64 else 0


@cython.final
cdef class Families:
    """`words` are the guesses, starting with the `size` candidates, and must outlive this."""

    def __cinit__(self, const uint8_t[:, ::1] words, size_t size):
        self.lists.words, self.lists.length = &words[0, 0], words.shape[1]
        self.size, self.width, self.arena = size, words.shape[0], Arena()
        names = np.empty((size, words.shape[1]), np.int32)
        for position in range(words.shape[1]):
            keys = as_keys(np.delete(words[:size], position, 1))
            _, first, which, sizes = np.unique(keys, True, True, True)
            names[:, position] = np.where(sizes < LEAST_WORDS, -1, position * size + first)[which]
        self.names = names
        self.live = <uint64_t *>self.arena.take(names.size * sizeof(uint64_t))
        self.covers = <Covers *>self.arena.take(names.size * sizeof(Covers))
        self.scratch = <uint64_t *>self.arena.take(self.width * sizeof(uint64_t))
        self.cache = <CacheEntry *>self.arena.take(CACHE_ENTRIES * sizeof(CacheEntry))

    cdef Py_ssize_t list_large(self, const Node *node, Family **found, Stack stack) except -1 nogil:
        """The families of a position that cannot simply be guessed word by word."""
        cdef size_t i, row, count = 0, kept = 0, length = self.lists.length
        cdef Family *families = <Family *>stack.take(node.size * length * sizeof(Family))
        cdef size_t position
        cdef uint64_t letter
        cdef int32_t name
        for i in range(node.size):
            row = node.view.ids[node.members[i]]
            for position in range(length):
                name = self.names[row, position]
                letter = bit_of(self.lists.words[row * length + position])
                if name >= 0 and letter:
                    families[count].name = name
                    count += not self.live[name]
                    self.live[name] |= letter
        for i in range(count):
            name = families[i].name
            families[kept] = Family(name, self.live[name])
            kept += count_bits(self.live[name]) > node.left
            self.live[name] = 0
        found[0] = families
        return kept

    cdef int is_lost_by(
        self, const uint8_t *guess, Family *families, size_t count, int left
    ) except -1 nogil:
        """Whether a family is sure to outlast the guesses `left` after this one. That family moves
        to the front, as it is likely to refute the next guess too."""
        cdef Family rest
        cdef size_t i
        self.steps = 0
        for i in range(count):
            rest = families[i]
            rest.letters &= ~self.cover(rest.name, guess)
            if not self.is_winnable(rest, left):
                families[0], families[i] = families[i], families[0]
                return True
        return False

    cdef int is_winnable(self, Family family, int left) except -1 nogil:
        cdef int size = count_bits(family.letters)
        if size <= left or left <= 1 or self.steps > MOST_STEPS:
            return size <= left or left > 1
        cdef uint64_t place = random_at(family.letters, family.name * 8ULL + left)
        cdef CacheEntry *known = &self.cache[place % CACHE_ENTRIES]
        if (
            known.family.letters == family.letters
            and known.family.name == family.name
            and known.left == left
        ):
            return known.is_winnable
        cdef const Covers *covers = self.covers_of(family.name)
        cdef uint64_t rest
        cdef bint is_winnable = False
        cdef size_t i
        self.steps += covers.count
        for i in range(covers.count):
            # The guesses' order does not matter, so the first may be one that does its share.
            rest = family.letters & ~covers.letters[i]
            if (size - count_bits(rest)) * (left - 1) >= size - 1:
                is_winnable = self.is_winnable(Family(family.name, rest), left - 1)
                if is_winnable:
                    break
        known[0] = CacheEntry(family, left, is_winnable)
        return is_winnable

    cdef uint64_t cover(self, int32_t name, const uint8_t *guess) noexcept nogil:
        """The letter in the open position, and any that the guess has more often elsewhere than
        the family's fixed letters do."""
        cdef int i, k, spare, length = self.lists.length, position = name // self.size
        cdef const uint8_t *fixed = self.lists.words + name % self.size * length
        cdef uint64_t letters = bit_of(guess[position])
        for i in range(length):
            spare = 0
            for k in range(length):
                spare += (k != position) * ((guess[k] == guess[i]) - (fixed[k] == guess[i]))
            if spare > 0:
                letters |= bit_of(guess[i])
        return letters

    cdef const Covers *covers_of(self, int32_t name) except NULL nogil:
        """What the guesses cover of a whole family, less each cover that lies within another."""
        cdef Covers *covers = &self.covers[name]
        cdef size_t row, i, kept, count = 0
        cdef size_t length = self.lists.length, position = name // self.size
        cdef uint64_t letters, whole = 0
        if covers.letters:
            return covers
        for row in range(self.size):
            if self.names[row, position] == name:
                whole |= bit_of(self.lists.words[row * length + position])
        for row in range(self.width):
            letters, kept = whole & self.cover(name, self.lists.words + row * length), 0
            for i in range(count):
                if not letters & ~self.scratch[i]:
                    break
                self.scratch[kept] = self.scratch[i]
                kept += self.scratch[i] & ~letters != 0
            else:
                self.scratch[kept], count = letters, kept + 1
        covers.letters, covers.count = <uint64_t *>self.arena.take(count * sizeof(uint64_t)), count
        for i in range(count):
            covers.letters[i] = self.scratch[i]
        return covers
