"""How the model of a person chooses its guesses. The loop around that is the robot's."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from wordlesim._core cimport (
    Index, Player, Sampler, Wave, active_kernels, next_bit, read_word, score_moves,
)
from wordlesim._native.kernels cimport (
    LINE_WORDS, MAX_LENGTH, WAVE, Moves, Range, at_most_kind, here_kind, more_than_kind,
)
from wordlesim._native.random cimport random_fraction
from wordlesim._rules._rows cimport HARD, row_ranges

import numpy as np


@cython.final
cdef class Person(Player):
    """Opens with a pick of `favorites`. Its second guess looks for common letters, so it is a pick
    of `early`: one that fits the score or, by chance, a probe that need not. A probe may follow a
    probe, and then it plays candidates. The numbers of its guesses follow the slots in that order.

    `chances` has the chance to probe after each turn. A wave's `secondary` holds the games that
    still probe, and the early words that are left to each.
    """

    cdef Sampler favorites, early
    cdef const double[::1] chances
    cdef bint hard

    def __init__(self, Sampler words, Sampler favorites, Sampler early, chances, bint hard):
        Player.__init__(self, words, np.empty((0, words.index.length), np.uint8))
        self.favorites, self.early, self.chances, self.hard = favorites, early, chances, hard
        self.most_turns += 1 + len(chances)

    cdef Wave make_wave(self, int width, Wave partner):
        cdef Wave wave = Wave(self.sampler, width, partner)
        wave.secondary = Wave(self.early, width, None)
        return wave

    cdef void choose(self, Wave wave) noexcept nogil:
        cdef uint32_t first = self.index.line_count * LINE_WORDS
        if wave.turn == 0:
            wave.secondary.start(WAVE)
            self.favorites.pick_any(wave.live, wave.streams, wave.secondary.picks)
            take_picks(wave, wave.live, self.favorites.index, first)
            return
        cdef uint64_t probing = self.who_probes(wave)
        cdef uint64_t exploring = wave.live if wave.turn == 1 else probing
        if exploring:
            self.narrow_early(wave, exploring & ~probing, probing)
            exploring &= ~wave.secondary.sets.empty
            self.early.pick(&wave.secondary.sets, exploring, wave.streams, wave.secondary.picks)
            first += self.favorites.index.line_count * LINE_WORDS
            take_picks(wave, exploring, self.early.index, first)
        wave.secondary.live = exploring & probing
        self.sampler.pick(&wave.sets, wave.live & ~exploring, wave.streams, wave.picks)
        self.index.spell(wave.picks, wave.live & ~exploring, wave.moves)

    cdef uint64_t who_probes(self, Wave wave) noexcept nogil:
        """With two candidates or fewer, a probe could gain nothing."""
        cdef uint64_t games = wave.live & wave.secondary.live, probing = 0
        cdef int game
        while games and wave.turn <= self.chances.shape[0]:
            game = next_bit(&games)
            if random_fraction(&wave.streams[game]) < self.chances[wave.turn - 1]:
                probing |= <uint64_t>(wave.sets.sizes[game] > 2) << game
        return probing

    cdef void narrow_early(self, Wave wave, uint64_t fitting, uint64_t probing) noexcept nogil:
        """A probe is any word that hard mode allows or, in normal mode, one of new letters."""
        cdef Moves *moves = wave.secondary.moves
        self.early.index.filter_by_answer(wave.moves, fitting, &wave.secondary.sets)
        if self.hard:
            score_moves(wave.moves, self.index.length, probing)
            state_hard_mode(self.early.index, wave.moves, probing, moves)
            active_kernels().narrow(
                &self.early.index.features, moves, probing, &wave.secondary.sets
            )
        else:  # as if the last guess had been all black, which is the score that `moves` holds
            memcpy(moves.guesses, wave.moves.guesses, self.index.length * WAVE)
            self.early.index.filter_by_score(moves, probing, &wave.secondary.sets)


cdef void take_picks(Wave wave, uint64_t games, Index index, uint32_t first) noexcept nogil:
    """Play the secondary wave's picks, from an index whose guesses are numbered from `first`."""
    cdef int game
    index.spell(wave.secondary.picks, games, wave.moves)
    while games:
        game = next_bit(&games)
        wave.picks.slots[game] = first + wave.secondary.picks.slots[game]


cdef void state_hard_mode(Index index, Moves *played, uint64_t games, Moves *moves) noexcept nogil:
    """Turn hard mode's ranges into conditions, which some feature of every word fills up."""
    cdef unsigned char guess[MAX_LENGTH]
    cdef Range ranges[2 * MAX_LENGTH]
    cdef int length = index.length, symbols = index.features.symbols
    cdef int i, game, count, kind, symbol, most = index.features.most_copies
    moves.condition_count, moves.needs_more = 2 * length, games
    while games:
        game = next_bit(&games)
        read_word(played.guesses, game, guess, length)
        count = row_ranges(guess, played.codes[game], length, HARD, ranges)
        for i in range(2 * length):
            if i >= count:
                kind, symbol = at_most_kind(length, most), 0
            elif ranges[i].row < length:
                kind, symbol = here_kind(ranges[i].row), ranges[i].least
            else:
                kind = more_than_kind(length, min(ranges[i].least - 1, most))
                symbol = ranges[i].row - length
            moves.conditions[i][game] = kind * symbols + min(symbol, symbols - 1)
