"""The games of a Batch, wave by wave on the robot's index. Python checks shapes and types."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from wordlesim._core cimport (
    Sampler, Walk, WordTable, active_kernels, next_bit, next_slot, start_walk,
)
from wordlesim._native.kernels cimport (
    BARRED, MAX_LENGTH, WAVE, Candidates, Code, Moves, Range, Table, whole_blocks,
)
from wordlesim._native.memory cimport Arena
from wordlesim._native.random cimport stream_of
from wordlesim._rules._rows cimport HARD, NORMAL, Mode, is_within, mode_named, row_ranges

import numpy as np


@cython.final
cdef class BatchState:
    """Each game's candidates and random stream. Its history is in the caller's arrays.

    `guesses`, and `answers` with a row for each game, are over the index's alphabet.
    """

    def __cinit__(self, Sampler sampler not None, guesses not None, answers not None):
        cdef size_t wave
        self.arena = Arena()
        self.sampler = sampler
        self.index = sampler.index
        self.guesses = guesses
        self.answers = answers
        self.size = len(answers)
        self.waves = (self.size + WAVE - 1) // WAVE
        self.streams = np.zeros(self.waves * WAVE, np.uint64)
        self.moves = <Moves *>self.arena.take(sizeof(Moves))
        self.picks = sampler.make_picks(self.width(0), self.arena)
        self.sets = <Candidates *>self.arena.take(self.waves * sizeof(Candidates))
        for wave in range(self.waves):
            self.index.make_sets(&self.sets[wave], self.width(wave), self.arena)

    cdef inline int width(self, size_t wave) noexcept nogil:
        return min(self.size - wave * WAVE, <size_t>WAVE)

    cdef inline uint64_t games_without(self, const uint8_t *flags, size_t wave) noexcept nogil:
        cdef uint64_t games = 0
        cdef int offset
        for offset in range(self.width(wave)):
            games |= <uint64_t>(not flags[wave * WAVE + offset]) << offset
        return games

    def seed(self, uint64_t key, uint64_t first_game):
        cdef size_t game
        for game in range(self.size):
            self.streams[game] = stream_of(key, first_game + game)

    def restart(self, const int64_t[::1] games):
        cdef Py_ssize_t i
        for i in range(games.shape[0]):
            self.sets[games[i] // WAVE].whole |= 1ULL << games[i] % WAVE
            self.sets[games[i] // WAVE].empty &= ~(1ULL << games[i] % WAVE)

    def check(self, const int64_t[:] given, const uint8_t[::1] done, uint32_t[::1] chosen):
        """Copy the guesses, with 0 for games that are done. Returns the first game whose guess is
        out of range, or None."""
        cdef size_t game
        cdef uint64_t size = self.guesses.shape[0]
        cdef uint64_t guess
        for game in range(self.size):
            guess = given[game] * (not done[game])
            if guess >= size:
                return game
            chosen[game] = guess

    def step(
        self,
        const uint32_t[::1] chosen,
        int64_t limit,
        uint8_t[:, ::1] won_and_done,
        int32_t[:, ::1] guesses,
        Code[:, ::1] codes,
        Code[::1] last_codes,
        int64_t[::1] turns,
        int64_t[::1] counts,
    ):
        """Play a guess in each game that is not done, and add it to the game's history."""
        cdef uint32_t places[WAVE]
        cdef int length = self.index.length
        cdef int offset
        cdef uint8_t *won = &won_and_done[0, 0]
        cdef uint8_t *done = &won_and_done[1, 0]
        cdef size_t wave, game, first
        cdef uint64_t live
        for offset in range(WAVE):
            places[offset] = offset
        with nogil:
            for wave in range(self.waves):
                first = wave * WAVE
                live = self.games_without(done, wave)
                if not live:
                    continue
                active_kernels().spell(
                    length, &self.guesses[0, 0], &chosen[first], live, self.moves.guesses
                )
                active_kernels().spell(
                    length, &self.answers[first, 0], places, live, self.moves.answers
                )
                active_kernels().score_wave(length, self.moves)
                self.index.filter_by_score(self.moves, live, &self.sets[wave])
                while live:
                    offset = next_bit(&live)
                    game = first + offset
                    guesses[game, turns[game]] = chosen[game]
                    codes[game, turns[game]] = last_codes[game] = self.moves.codes[offset]
                    turns[game] += 1
                    counts[game] = self.sets[wave].sizes[offset]
                    won[game] = self.moves.won >> offset & 1
                    done[game] = won[game] | (not counts[game]) | (turns[game] == limit)

    def pick(
        self,
        const int64_t[::1] guess_of_slot,
        const uint8_t[::1] won,
        const int32_t[:, ::1] guesses,
        const int64_t[::1] turns,
    ):
        """A random candidate of each game that has any. In a won game that is its last guess."""
        cdef int64_t[::1] picked = np.empty(self.size, np.int64)
        cdef size_t wave, game
        cdef uint64_t games
        with nogil:
            for game in range(self.size):
                picked[game] = guesses[game, turns[game] - 1] if won[game] else 0
            for wave in range(self.waves):
                games = self.games_without(&won[0], wave) & ~self.sets[wave].empty
                if not games:
                    continue
                self.sampler.pick(&self.sets[wave], games, &self.streams[wave * WAVE], self.picks)
                while games:
                    game = next_bit(&games)
                    picked[wave * WAVE + game] = guess_of_slot[self.picks.slots[game]]
        return np.asarray(picked)

    def mark(
        self, const uint32_t[::1] places, const uint8_t[::1] whole, uint8_t[:, ::1] out, bint packed
    ):
        """Write each game's mask: `whole` at the start, and later a mark at each slot's place."""
        cdef size_t game
        cdef uint32_t slot
        cdef Walk walk
        with nogil:
            for game in range(self.size):
                if self.sets[game // WAVE].whole >> game % WAVE & 1:
                    memcpy(&out[game, 0], &whole[0], out.shape[1])
                    continue
                memset(&out[game, 0], 0, out.shape[1])
                walk = start_walk(&self.sets[game // WAVE], game % WAVE)
                while next_slot(&walk, &slot):
                    if packed:
                        out[game, places[slot] // 8] |= 128 >> places[slot] % 8
                    else:
                        out[game, places[slot]] = True


@cython.final
cdef class LegalMask:
    """What a mode allows after each game's history. `legal` marks what it allows at the start."""

    cdef Arena arena
    cdef WordTable table
    cdef const uint8_t[:, ::1] words
    cdef uint8_t *start
    cdef uint8_t *marks
    cdef Mode mode

    def __cinit__(
        self, const uint8_t[:, ::1] words, int symbols, str mode, const uint8_t[::1] legal
    ):
        cdef size_t width = whole_blocks(words.shape[0])
        cdef size_t row
        self.arena = Arena()
        self.words = words
        self.mode = mode_named(mode)
        self.table = WordTable(words, symbols)
        self.start = <uint8_t *>self.arena.take(width)
        self.marks = <uint8_t *>self.arena.take(width)
        for row in range(width):
            self.start[row] = 1 if row < <size_t>words.shape[0] and legal[row] else BARRED

    cdef inline int64_t first_binding(self, int64_t turns) noexcept nogil:
        """In hard mode a legal guess repeats what earlier rows ask, so the last row asks it all."""
        return turns if self.mode == NORMAL else max(turns - 1, 0) if self.mode == HARD else 0

    def allows(
        self,
        const uint32_t[::1] chosen,
        const int32_t[:, ::1] guesses,
        const Code[:, ::1] codes,
        const int64_t[::1] turns,
    ):
        cdef uint8_t[::1] legal = np.empty(chosen.shape[0], np.uint8)
        cdef Range ranges[2 * MAX_LENGTH]
        cdef int length = self.words.shape[1]
        cdef int i
        cdef Py_ssize_t game, turn
        cdef const uint8_t *guess
        with nogil:
            for game in range(chosen.shape[0]):
                legal[game] = self.start[chosen[game]] != BARRED
                for turn in range(self.first_binding(turns[game]), turns[game]):
                    guess = &self.words[guesses[game, turn], 0]
                    for i in range(row_ranges(guess, codes[game, turn], length, self.mode, ranges)):
                        legal[game] &= is_within(&self.words[chosen[game], 0], length, ranges[i])
        return np.asarray(legal).view(bool)

    def mark(
        self,
        const int32_t[:, ::1] guesses,
        const Code[:, ::1] codes,
        const int64_t[::1] turns,
        uint8_t[:, ::1] out,
        bint packed,
    ):
        cdef Range ranges[2 * MAX_LENGTH]
        cdef Py_ssize_t game, turn
        cdef const uint8_t *marks
        cdef const uint8_t *guess
        cdef const Table *table = &self.table.table
        cdef int length = self.words.shape[1]
        cdef int count
        with nogil:
            for game in range(out.shape[0]):
                marks = self.start
                for turn in range(self.first_binding(turns[game]), turns[game]):
                    guess = &self.words[guesses[game, turn], 0]
                    count = row_ranges(guess, codes[game, turn], length, self.mode, ranges)
                    active_kernels().bar_guesses(table, ranges, count, marks, self.marks)
                    marks = self.marks
                write_mask(marks, &out[game, 0], out.shape[1], packed)


cdef inline void write_mask(
    const uint8_t *marks, uint8_t *out, size_t size, bint packed
) noexcept nogil:
    cdef uint64_t eight
    cdef size_t i
    if not packed:
        for i in range(size):
            out[i] = marks[i] != BARRED
        return
    for i in range(size):
        memcpy(&eight, marks + 8 * i, 8)
        # Only BARRED has its top bit set. The product gathers the eight, the first highest.
        out[i] = (~eight >> 7 & 0x0101010101010101ULL) * 0x8040201008040201ULL >> 56
