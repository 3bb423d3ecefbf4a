"""How the model of a person chooses its guesses. The loop around that is the robot's."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from wordlesim._core cimport (
    Index, RobotLoop, Sampler, Wave, active_kernels, next_bit, read_word, score_moves,
)
from wordlesim._native.kernels cimport (
    LINE_WORDS, MAX_LENGTH, WAVE, Candidates, Moves, Picks, Range, at_most_kind, here_kind,
    more_than_kind,
)
from wordlesim._native.random cimport random_below, random_fraction
from wordlesim._rules._rows cimport HARD, row_ranges

import numpy as np


cdef enum:
    LAST_ROW = 5  # from which on it plays only candidates
    IMAGINED = 7  # candidates that come to mind when it plans
    PROBES = 96  # other words that it then thinks of


@cython.final
cdef class Person(RobotLoop):
    """docs/people.md has its rules. It opens with a pick of `favorites`, and takes its second guess
    and its probes from `early`. The numbers of its guesses follow the slots: first its fixed
    openers, and then the slots of those two.

    A wave's `secondary` holds the games that still probe, and the early words left to each.
    """

    cdef Sampler favorites, early
    cdef const double[::1] skills
    cdef uint64_t[::1] early_letters
    cdef double probing, probing_again, planning, slipping
    cdef bint hard

    def __init__(self, samplers, openers, told, habits, skills, bint hard):
        RobotLoop.__init__(self, samplers[0], openers, told)
        _, self.favorites, self.early = samplers
        self.skills = skills
        self.hard = hard
        self.probing = habits.probing
        self.probing_again = habits.probing_again
        self.planning = habits.planning
        self.slipping = habits.slipping
        self.plays_candidates = False
        self.early_letters = np.empty(self.early.index.size, np.uint64)
        cdef size_t row
        for row in range(self.early.index.size):
            self.early_letters[row] = letters_of(
                self.early.index.word_at(self.early.index.slot_of_row[row]), self.index.length
            )

    cdef Wave make_wave(self, Sampler sampler, int width):
        cdef Wave wave = Wave(sampler, width)
        wave.secondary = Wave(self.early, width)
        return wave

    cdef void choose(self, Wave wave) noexcept nogil:
        cdef uint32_t first = self.index.line_count * LINE_WORDS + self.openers.shape[0]
        if wave.turn == self.openers.shape[0]:
            self.begin(wave)
        if wave.turn == 0:
            self.favorites.pick_any(wave.live, wave.streams, wave.secondary.picks)
            take_picks(wave, wave.live, self.favorites.index, first)
            return
        remember_guesses(wave)
        cdef uint64_t probing = self.who_probes(wave)
        cdef uint64_t planning = self.who_plans(wave, wave.live & ~probing)
        cdef uint64_t fitting = wave.live & ~probing & ~planning
        if wave.turn > 1:
            fitting = self.who_slips(wave, fitting)
        cdef uint64_t early = self.pick_early(wave, fitting, probing)
        wave.sampler.pick(&wave.sets, wave.live & ~early & ~planning, wave.streams, wave.picks)
        wave.secondary.live = early & probing
        early |= self.plan(wave, planning)
        first += self.favorites.index.line_count * LINE_WORDS
        take_picks(wave, early, self.early.index, first)
        self.index.spell(wave.picks, wave.live & ~early, wave.moves)

    cdef void begin(self, Wave wave) noexcept nogil:
        """Draw the skills."""
        cdef uint64_t games = wave.live
        cdef uint32_t turn
        cdef int game, length = self.index.length
        wave.secondary.start(WAVE if wave.turn <= 1 else 0)
        while games:
            game = next_bit(&games)
            wave.skills[game] = self.skills[random_below(&wave.streams[game], self.skills.shape[0])]
            wave.memories[game] = 0
            for turn in range(wave.turn):
                wave.memories[game] |= bit_of(&self.openers[turn, 0], length)

    cdef uint64_t who_probes(self, Wave wave) noexcept nogil:
        """With two candidates or fewer, a probe could gain nothing."""
        cdef uint64_t games = wave.live & wave.secondary.live, probing = 0
        cdef double chance = self.probing if wave.turn == 1 else self.probing_again
        cdef int game
        while games and wave.turn < LAST_ROW:
            game = next_bit(&games)
            if random_fraction(&wave.streams[game]) < chance:
                probing |= <uint64_t>(wave.sets.sizes[game] > 2) << game
        return probing

    cdef uint64_t who_plans(self, Wave wave, uint64_t games) noexcept nogil:
        cdef uint64_t planning = 0
        cdef int game
        while games and 1 < wave.turn < LAST_ROW:
            game = next_bit(&games)
            if random_fraction(&wave.streams[game]) < self.planning * wave.skills[game]:
                planning |= <uint64_t>(wave.sets.sizes[game] > 2) << game
        return planning

    cdef uint64_t who_slips(self, Wave wave, uint64_t games) noexcept nogil:
        cdef uint64_t slipping = 0
        cdef double chance
        cdef int game
        while games and wave.turn < LAST_ROW:
            game = next_bit(&games)
            chance = self.slipping * (1 - wave.skills[game])
            slipping |= <uint64_t>(random_fraction(&wave.streams[game]) < chance) << game
        return slipping

    cdef uint64_t pick_early(self, Wave wave, uint64_t fitting, uint64_t probing) noexcept nogil:
        """An early word that fits the last row, or a probe. Returns the games that have found one
        which they have not played yet."""
        cdef Candidates *sets = &wave.secondary.sets
        cdef Picks *picks = wave.secondary.picks
        cdef uint64_t games, found = 0
        cdef int game
        if not fitting | probing:
            return 0
        sets.whole |= fitting
        sets.empty &= ~fitting
        self.narrow_early(wave, fitting, probing)
        games = (fitting | probing) & ~sets.empty
        self.early.pick(sets, games, wave.streams, picks)
        while games:
            game = next_bit(&games)
            found |= <uint64_t>(
                not wave.memories[game] & bit_of(
                    self.early.index.word_at(picks.slots[game]), self.index.length
                )
            ) << game
        return found

    cdef uint64_t plan(self, Wave wave, uint64_t games) noexcept nogil:
        """Think of a few candidates, and pick the word that tells most of them apart. Returns the
        games in which that is an early word."""
        cdef uint32_t imagined[WAVE][IMAGINED]
        cdef uint64_t rest, probing = 0, weighty = wave.sampler.weigh(&wave.sets, games, wave.picks)
        cdef int i, game
        for i in range(IMAGINED if games else 0):
            wave.sampler.pick_weighed(&wave.sets, games, weighty, wave.streams, wave.picks)
            rest = games
            while rest:
                game = next_bit(&rest)
                imagined[game][i] = wave.picks.slots[game]
        while games:
            game = next_bit(&games)
            probing |= <uint64_t>self.pick_splitter(wave, game, imagined[game]) << game
        return probing

    cdef bint pick_splitter(self, Wave wave, int game, const uint32_t *imagined) noexcept nogil:
        """The best of the candidates, unless a probe makes more parts. Of some early words, the
        probe is the one with the most letters that only some of the candidates have."""
        cdef uint64_t letters[IMAGINED]
        cdef uint64_t rest, in_any = 0, in_all = ~0ULL
        cdef uint32_t row, first, probe = 0, size = self.early.index.size
        cdef int i, count, parts = 0, most = 0
        for i in range(IMAGINED):
            letters[i] = letters_of(self.index.word_at(imagined[i]), self.index.length)
            in_any = in_any | letters[i]
            in_all = in_all & letters[i]
        cdef int distinct = parts_by_letters(in_any, letters)
        for i in range(IMAGINED):
            count = parts_by_letters(letters[i], letters)
            if count > parts:
                parts = count
                wave.picks.slots[game] = imagined[i]
            if parts == distinct:
                return False
        # It looks for a probe only if there may be too few rows to try them all.
        if self.hard or distinct + wave.turn <= LAST_ROW:
            return False
        first = random_below(&wave.streams[game], size - min(size, <uint32_t>PROBES) + 1)
        for row in range(first, min(size, first + PROBES)):
            rest = self.early_letters[row] & in_any & ~in_all
            for _ in range(most):
                rest &= rest - 1
            while rest:
                most = most + 1
                probe = row
                rest = rest & rest - 1
        wave.secondary.picks.slots[game] = self.early.index.slot_of_row[probe]
        return parts_by_letters(self.early_letters[probe], letters) > parts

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


cdef inline uint64_t letters_of(const uint8_t *word, int length) noexcept nogil:
    cdef uint64_t letters = 0
    cdef int i
    for i in range(length):
        letters |= 1ULL << word[i] % 64
    return letters


cdef inline int parts_by_letters(uint64_t guess, const uint64_t *answers) noexcept nogil:
    """As people reckon it: by which of the guess's letters each answer has."""
    cdef int i, j, parts = 0
    cdef bint is_new
    for i in range(IMAGINED):
        is_new = True
        for j in range(i):
            is_new &= (answers[i] ^ answers[j]) & guess != 0
        parts += is_new
    return parts


cdef inline uint64_t bit_of(const uint8_t *word, int length) noexcept nogil:
    """By a hash. Two words that share a bit only make it pass one over."""
    cdef uint64_t mixed = 0
    cdef int i
    for i in range(length):
        mixed = (mixed + word[i] + 1) * 0x9E3779B97F4A7C15ULL
    return 1ULL << (mixed >> 58)


cdef void remember_guesses(Wave wave) noexcept nogil:
    cdef uint8_t guess[MAX_LENGTH]
    cdef uint64_t games = wave.live
    cdef int game
    while games and wave.turn < LAST_ROW:
        game = next_bit(&games)
        read_word(wave.moves.guesses, game, guess, wave.index.length)
        wave.memories[game] |= bit_of(guess, wave.index.length)


cdef void take_picks(Wave wave, uint64_t games, Index index, uint32_t first) noexcept nogil:
    """Play the secondary wave's picks, from an index whose guesses are numbered from `first`."""
    cdef int game
    index.spell(wave.secondary.picks, games, wave.moves)
    while games:
        game = next_bit(&games)
        wave.picks.slots[game] = first + wave.secondary.picks.slots[game]


cdef void state_hard_mode(Index index, Moves *played, uint64_t games, Moves *moves) noexcept nogil:
    """Turn hard mode's ranges into conditions, which some feature of every word fills up."""
    cdef uint8_t guess[MAX_LENGTH]
    cdef Range ranges[2 * MAX_LENGTH]
    cdef int length = index.length, symbols = index.features.symbols
    cdef int i, game, count, kind, symbol, most = index.features.most_copies
    moves.condition_count = 2 * length
    moves.needs_more = games
    while games:
        game = next_bit(&games)
        read_word(played.guesses, game, guess, length)
        count = row_ranges(guess, played.codes[game], length, HARD, ranges)
        for i in range(2 * length):
            if i >= count:
                kind = at_most_kind(length, most)
                symbol = 0
            elif ranges[i].row < length:
                kind = here_kind(ranges[i].row)
                symbol = ranges[i].least
            else:
                kind = more_than_kind(length, min(ranges[i].least - 1, most))
                symbol = ranges[i].row - length
            moves.conditions[i][game] = kind * symbols + min(symbol, symbols - 1)
