"""The distinct candidate sets among a batch's games. Python checks shapes and types.

The sets themselves are compared, since games with different histories can have the same set.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from wordlesim._core cimport Walk, next_bit, next_slot, start_walk
from wordlesim._native.kernels cimport LINE_LIMBS, WAVE
from wordlesim._simulation.players._batch_state cimport BatchState

import numpy as np

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL  # the multiplier of Fibonacci hashing


cdef inline Walk walk_of(BatchState state, size_t game) noexcept nogil:
    return start_walk(&state.sets[game // WAVE], game % WAVE)


cdef uint64_t hash_of(Walk walk) noexcept nogil:
    """A sum over the limbs of a set. An empty limb adds 0, whether or not its line is listed."""
    cdef uint64_t total = 0
    cdef uint64_t lines, mixed
    cdef size_t group, first, limb
    for group in range(walk.group_count):
        lines = walk.groups[group].listed
        while lines:
            first = (64 * group + next_bit(&lines)) * LINE_LIMBS
            for limb in range(first, first + LINE_LIMBS):
                mixed = walk.limbs[limb]
                mixed = (mixed ^ mixed >> 32) * GOLDEN_RATIO
                total += (mixed ^ mixed >> 29) * (2 * limb + 1)
    return total


cdef bint is_subset(Walk some, Walk others) noexcept nogil:
    """A line that is not listed is empty, whatever its limbs hold."""
    cdef uint64_t extra = 0
    cdef uint64_t lines, listed
    cdef size_t group, line, first, limb
    for group in range(some.group_count):
        lines = some.groups[group].listed
        while lines:
            line = next_bit(&lines)
            listed = others.groups[group].listed >> line & 1
            first = (64 * group + line) * LINE_LIMBS
            for limb in range(first, first + LINE_LIMBS):
                extra |= some.limbs[limb] & ~(others.limbs[limb] if listed else 0)
    return not extra


def group_games(
    BatchState state not None,
    const uint8_t[::1] done,
    const int64_t[::1] counts,
    uint64_t hash_mask=~0ULL,
):
    """Each game's position, and each position's first game. `counts` has the sizes of the sets.

    Tests clear bits of `hash_mask` to make the hashes collide.
    """
    cdef int bits = int(2 * state.size).bit_length()
    cdef size_t last_bucket = (<size_t>1 << bits) - 1
    cdef int64_t[::1] buckets = np.full(last_bucket + 1, -1, np.int64)  # positions, or -1
    cdef int64_t[::1] of_game = np.zeros(state.size, np.int64)
    cdef int64_t[::1] first_games = np.empty(state.size, np.int64)
    cdef uint64_t[::1] hashes = np.empty(state.size, np.uint64)
    cdef int64_t found = 0
    cdef int64_t position, other
    cdef size_t game, bucket
    cdef uint64_t hashed
    cdef bint is_whole
    with nogil:
        for game in range(state.size):
            if done[game]:
                continue
            # A new game has no bitset yet. It equals one whose guesses have ruled out nothing.
            is_whole = counts[game] == <int64_t>state.index.size
            hashed = 0 if is_whole else hash_of(walk_of(state, game)) & hash_mask
            bucket = hashed * GOLDEN_RATIO >> (64 - bits)
            while buckets[bucket] >= 0:
                position = buckets[bucket]
                other = first_games[position]
                if hashes[position] == hashed and counts[other] == counts[game]:
                    if is_whole or is_subset(walk_of(state, game), walk_of(state, other)):
                        break
                bucket = (bucket + 1) & last_bucket
            if buckets[bucket] < 0:
                buckets[bucket] = found
                first_games[found] = game
                hashes[found] = hashed
                found += 1
            of_game[game] = buckets[bucket]
    return np.asarray(of_game), np.asarray(first_games)[:found]


def list_candidates(
    BatchState state not None,
    const int64_t[::1] games,
    const int64_t[::1] starts,
    const int64_t[::1] guess_of_slot,
):
    """The candidates of each of `games` from its start on, in rising order of their guesses."""
    listed = np.empty(starts[games.shape[0]], np.int64)
    cdef int64_t[::1] keys = listed
    cdef int64_t position, at
    cdef uint32_t row, slot
    cdef Walk walk
    # With the position in the high half of each key, one sort puts every list in order.
    with nogil:
        for position in range(games.shape[0]):
            at = starts[position]
            if starts[position + 1] - at == <int64_t>state.index.size:
                for row in range(state.index.size):
                    keys[at + row] = position << 32 | guess_of_slot[state.index.slot_of_row[row]]
                continue
            walk = walk_of(state, games[position])
            while next_slot(&walk, &slot):
                keys[at] = position << 32 | guess_of_slot[slot]
                at += 1
    listed.sort()
    listed &= 0xFFFFFFFF
    return listed
