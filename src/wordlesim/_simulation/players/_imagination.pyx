"""Thinking of several candidates at once, and choosing the best of them."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordlesim._core cimport Sampler, Wave, active_kernels, first_games, next_bit
from wordlesim._native.kernels cimport WAVE, Picks
from wordlesim._native.random cimport next_random

import numpy as np


cdef enum:
    # Planning has a byte for each of 32 letters, in so many limbs. In a larger alphabet, some
    # letters count as the same.
    LIMBS = 4
    REPEAT = 8 * LIMBS  # stands for a letter that the word has already had

MOST_IMAGINED = IMAGINED

cdef const uint64_t[::1] BYTES_OF_BITS = np.unpackbits(
    np.arange(256, dtype=np.uint8), bitorder="little"
).view(np.uint64)


def letter_sets(words):
    """Each word's letters as bits. In an alphabet of over 64, some share one."""
    bits = np.uint64(1) << (np.asarray(words) % 64).astype(np.uint64)
    return np.bitwise_or.reduce(bits, axis=1)


@cython.final
cdef class Imagination:
    """For the words of a weighted sampler."""

    def __init__(self, Sampler sampler not None, is_likely):
        self.sampler = sampler
        self.index = sampler.index
        self.is_likely = is_likely
        words = self.index.words
        self.letter_sets = letter_sets(words)
        letters = words % REPEAT
        for place in range(1, self.index.length):
            letters[(letters[:, :place] == letters[:, place, None]).any(axis=1), place] = REPEAT
        self.distinct_letters = letters
        cdef uint64_t[::1] bits = np.empty(len(words), np.uint64)
        cdef Py_ssize_t slot
        for slot in range(bits.shape[0]):
            bits[slot] = bit_of(self.index.word_at(slot), self.index.length)
        self.word_bits = bits

    cdef void imagine(
        self,
        Wave wave,
        uint64_t games,
        const uint8_t *counts,
        uint64_t *streams,
        uint32_t (*slots)[IMAGINED],
    ) noexcept nogil:
        """Draw so many candidates in each game, independently and by weight. No game may be whole
        or empty. A round has all the tries that some games still need, which keeps it full."""
        cdef Picks *picks = wave.picks
        cdef uint8_t owners[WAVE + IMAGINED]
        cdef uint8_t drawn[WAVE]
        cdef uint64_t rest, stands, weighty = self.sampler.weigh(&wave.sets, games, picks)
        cdef int game, lane, lanes
        self.draw_evenly(wave, games & ~weighty, counts, streams, slots)
        memset(drawn, 0, WAVE)
        picks.owners = owners
        while weighty:
            lanes = 0
            rest = weighty
            while rest and lanes < WAVE:
                game = next_bit(&rest)
                memset(owners + lanes, game, IMAGINED)
                lanes += counts[game] - drawn[game]
            lanes = min(lanes, <int>WAVE)
            for lane in range(lanes):
                picks.draws[lane] = next_random(&streams[owners[lane]])
            stands = first_games(lanes)
            stands &= ~active_kernels().try_pick(
                &wave.sets, &self.sampler.weights[0], stands, picks
            )
            while stands:
                lane = next_bit(&stands)
                game = owners[lane]
                slots[game][drawn[game]] = picks.slots[lane]
                drawn[game] += 1
                weighty ^= <uint64_t>(drawn[game] == counts[game]) << game
        picks.owners = NULL

    cdef void draw_evenly(
        self,
        Wave wave,
        uint64_t games,
        const uint8_t *counts,
        uint64_t *streams,
        uint32_t (*slots)[IMAGINED],
    ) noexcept nogil:
        """The same in games with one candidate, or whose candidates all weigh nothing."""
        cdef uint64_t rest
        cdef int game, drawn = 0
        while games:
            self.sampler.pick_weighed(&wave.sets, games, 0, streams, wave.picks)
            rest = games
            drawn += 1
            while rest:
                game = next_bit(&rest)
                slots[game][drawn - 1] = wave.picks.slots[game]
                games ^= <uint64_t>(drawn == counts[game]) << game

    cdef uint32_t best_of(
        self, const uint32_t *slots, int size, double likely_bonus
    ) noexcept nogil:
        """A letter that c of the words have tells c * (size - c) pairs of them apart. The best word
        has the greatest sum of that, with a bonus if it is likely."""
        cdef uint64_t counts[LIMBS]
        cdef uint8_t pairs[8 * LIMBS + 1]
        cdef const uint64_t *bytes_of_bits = &BYTES_OF_BITS[0]
        cdef const uint8_t *letters
        cdef uint64_t bits
        cdef uint32_t best = 0
        cdef double worth, most = -1, bonus = likely_bonus * size * size / 4
        cdef int i, j, told_apart, length = self.index.length
        memset(counts, 0, sizeof(counts))
        for i in range(size):
            bits = self.letter_sets[slots[i]]
            bits |= bits >> 32
            for j in range(LIMBS):
                counts[j] += bytes_of_bits[bits >> 8 * j & 255]
        for j in range(8 * LIMBS):
            pairs[j] = (<uint8_t *>counts)[j] * (size - (<uint8_t *>counts)[j])
        pairs[REPEAT] = 0
        for i in range(size):
            letters = &self.distinct_letters[slots[i], 0]
            told_apart = 0
            for j in range(length):
                told_apart += pairs[letters[j]]
            worth = told_apart + bonus * self.is_likely[slots[i]]
            best ^= (best ^ slots[i]) & -<uint32_t>(worth > most)
            most = max(worth, most)
        return best
