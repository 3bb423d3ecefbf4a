"""How the model of a person chooses its guesses. The loop around that is the robot's."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from wordlesim._core cimport (
    Index, RobotLoop, Sampler, Wave, active_kernels, next_bit, read_word, score_moves,
)
from wordlesim._native.kernels cimport (
    LINE_WORDS, MAX_LENGTH, WAVE, Candidates, Moves, Picks, Range, at_most_kind, here_kind,
    more_than_kind,
)
from wordlesim._native.random cimport random_below, random_fraction
from wordlesim._rules._rows cimport HARD, row_ranges
from wordlesim._simulation.players._draws cimport AliasTable

import numpy as np


cdef enum:
    LAST_PROBE = 4  # the last turns, from 0, in which it may probe, plan or slip
    LAST_PLAN = 4
    LAST_SLIP = 5
    IMAGINED = 16  # candidates that come to mind when it plans, at the most
    PROBE_DRAWS = 20  # words that it thinks of for a probe
    SLIP_DRAWS = 5  # and for a slip
    REPEAT = 255  # stands for a letter that the word has already had; no alphabet has it
    NO_WORD = 255  # is more than any number of letters

MOST_IMAGINED = IMAGINED


cdef struct Mind:
    # What one game's player remembers. Sets of letters and of words are bits, by a hash.
    uint64_t played, tried_letters, absent_letters
    uint32_t level  # of skill


cdef struct Minds:
    Mind of_game[WAVE]
    uint64_t probing  # the games whose every guess since the opener has been a probe
    uint8_t hits[WAVE]  # in the last row, the letters that the answer has
    uint8_t greens[WAVE]


@cython.final
cdef class Imagination:
    """Planning among some words: thinking of a few candidates, and playing the best of those."""

    cdef Sampler sampler
    cdef const uint8_t[::1] is_likely  # by slot
    cdef const uint8_t[:, ::1] distinct_letters  # by slot, with REPEAT for each later copy

    def __init__(self, Sampler sampler not None, is_likely):
        words = sampler.index.words
        letters = words.copy()
        for place in range(1, words.shape[1]):
            letters[(words[:, :place] == words[:, place, None]).any(axis=1), place] = REPEAT
        self.sampler = sampler
        self.is_likely = is_likely
        self.distinct_letters = letters

    cdef void pick(
        self, Wave wave, uint64_t games, uint64_t planning, Wave main, HumanLoop loop
    ) noexcept nogil:
        """Pick a candidate in `games`, and plan in some of them. `main` has their minds."""
        cdef uint32_t imagined[WAVE][IMAGINED]
        cdef Mind *minds = (<Minds *>main.memory).of_game
        cdef uint64_t rest, weighty = wave.sampler.weigh(&wave.sets, games, wave.picks)
        cdef int game, level, count = 0
        while games:
            wave.sampler.pick_weighed(&wave.sets, games, games & weighty, main.streams, wave.picks)
            games &= planning
            rest = games
            count += 1
            while rest:
                game = next_bit(&rest)
                imagined[game][count - 1] = wave.picks.slots[game]
                games ^= <uint64_t>(count == loop.imagined[minds[game].level]) << game
        cdef uint8_t counts[256]
        memset(counts, 0, sizeof(counts))
        while planning:
            game = next_bit(&planning)
            level = minds[game].level
            wave.picks.slots[game] = self.best_of(
                imagined[game], loop.imagined[level], loop.likely_bonus[level], counts
            )

    cdef inline uint32_t best_of(
        self, const uint32_t *slots, int size, double likely_bonus, uint8_t *counts
    ) noexcept nogil:
        """A letter that c of the words have tells c * (size - c) pairs of them apart. The best word
        has the greatest sum of that, with a bonus if it is likely. `counts` is left all zero."""
        cdef const uint8_t *letters
        cdef int i, j, pairs, length = self.distinct_letters.shape[1]
        cdef uint32_t best = 0
        cdef double worth, most = -1, bonus = likely_bonus * size * size / 4
        for i in range(size):
            letters = &self.distinct_letters[slots[i], 0]
            for j in range(length):
                counts[letters[j]] += 1
        counts[REPEAT] = 0
        for i in range(size):
            letters = &self.distinct_letters[slots[i], 0]
            pairs = 0
            for j in range(length):
                pairs += counts[letters[j]] * (size - counts[letters[j]])
            worth = pairs + bonus * self.is_likely[slots[i]]
            best = slots[i] if worth > most else best
            most = max(worth, most)
        for i in range(size):
            letters = &self.distinct_letters[slots[i], 0]
            for j in range(length):
                counts[letters[j]] = 0
        return best


@cython.final
cdef class HumanLoop(RobotLoop):
    """docs/people.md has its rules, and habits.py the tables of chances.

    The numbers of its guesses follow the slots: first its fixed openers, then the rows of
    `favorites` and of `probes`, and then the slots of the early words. A wave's `secondary` holds
    the early words that each game is choosing from.
    """

    cdef Imagination later, early
    cdef Index early_index
    cdef AliasTable favorites, probes
    cdef uint32_t first_favorite, first_probe, first_early
    cdef const uint64_t[::1] probe_letters, early_letters
    cdef const float[::1] elusiveness  # by slot
    cdef const double[:, ::1] probing, slip_by_greens
    cdef const double[::1] probing_again, planning, likely_bonus
    cdef const double[::1] slip_odds, slip_by_turn, slip_by_size
    cdef const int[::1] imagined
    cdef bint hard

    def __init__(
        self,
        Imagination later not None,
        Imagination early not None,
        AliasTable favorites not None,
        AliasTable probes not None,
        openers,
        told,
        chances,
        elusiveness,
        bint hard,
    ):
        RobotLoop.__init__(self, later.sampler, openers, told)
        self.plays_candidates = False
        self.later = later
        self.early = early
        self.early_index = early.sampler.index
        self.favorites = favorites
        self.probes = probes
        self.first_favorite = self.index.line_count * LINE_WORDS + len(openers)
        self.first_probe = self.first_favorite + len(favorites.words)
        self.first_early = self.first_probe + len(probes.words)
        self.probe_letters = letter_sets(probes.words)
        self.early_letters = letter_sets(early.sampler.index.words)
        self.elusiveness = elusiveness
        self.hard = hard
        # Copies are aligned, wherever the arrays came from.
        self.probing = chances.probing.copy()
        self.probing_again = chances.probing_again.copy()
        self.planning = chances.planning.copy()
        self.imagined = chances.imagined.astype(np.intc)
        self.likely_bonus = chances.likely_bonus.copy()
        self.slip_odds = chances.slip_odds.copy()
        self.slip_by_turn = chances.slip_by_turn.copy()
        self.slip_by_greens = chances.slip_by_greens.copy()
        self.slip_by_size = chances.slip_by_size.copy()

    cdef Wave make_wave(self, Sampler sampler, int width):
        cdef Wave wave = Wave(sampler, width)
        wave.secondary = Wave(self.early.sampler, width)
        wave.memory = wave.arena.take(sizeof(Minds))
        return wave

    cdef void choose(self, Wave wave) noexcept nogil:
        cdef Minds *minds = <Minds *>wave.memory
        if wave.turn == self.openers.shape[0]:
            self.begin(wave)
        if wave.turn == 0:
            self.open(wave)
            return
        wave.secondary.start(WAVE)
        read_last_row(wave)
        cdef uint64_t probing = self.who_probes(wave)
        cdef uint64_t planning = self.who_plans(wave, wave.live & ~probing)
        cdef uint64_t early = 0
        if self.hard:  # where a probe must be legal, as a slip is
            early = self.pick_slips(wave, probing)
            probing = 0
        else:
            probing = self.pick_probes(wave, probing)
        minds.probing = probing
        if wave.turn == 1:
            early |= self.pick_second_guesses(wave, wave.live & ~probing & ~early, planning)
        cdef uint64_t fitting = wave.live & ~probing & ~early
        self.later.pick(wave, fitting, fitting & planning, wave, self)
        early |= self.pick_slips(wave, self.who_slips(wave, fitting & ~planning))
        take_picks(wave, probing, &self.probes.words[0, 0], self.first_probe)
        take_picks(wave, early, self.early_index.letters, self.first_early)
        self.index.spell(wave.picks, fitting & ~early, wave.moves)

    cdef void begin(self, Wave wave) noexcept nogil:
        """Draw the skills, and remember the fixed openers and the rows before the start."""
        cdef Minds *minds = <Minds *>wave.memory
        cdef uint64_t games = wave.live
        cdef Mind mind = Mind(0, 0, 0, 0)
        cdef uint32_t turn
        cdef int game, length = self.index.length
        for turn in range(wave.turn):
            mind.played |= bit_of(&self.openers[turn, 0], length)
            mind.tried_letters |= letters_of(&self.openers[turn, 0], length)
        minds.probing = 0
        while games:
            game = next_bit(&games)
            mind.level = random_below(&wave.streams[game], self.planning.shape[0])
            mind.absent_letters = self.absent_from_openers(wave, game) if wave.turn > 1 else 0
            minds.of_game[game] = mind

    cdef uint64_t absent_from_openers(self, Wave wave, int game) noexcept nogil:
        """The letters of the fixed openers that their scores showed to be absent."""
        cdef uint8_t answer[MAX_LENGTH]
        cdef uint64_t absent = 0
        cdef int turn, i, length = self.index.length
        read_word(wave.moves.answers, game, answer, length)
        for turn in range(self.openers.shape[0]):
            for i in range(length):
                if not memchr(answer, self.openers[turn, i], length):
                    absent |= 1ULL << self.openers[turn, i] % 64
        return absent

    cdef void open(self, Wave wave) noexcept nogil:
        cdef uint64_t games = wave.live
        cdef int game
        while games:
            game = next_bit(&games)
            wave.secondary.picks.slots[game] = self.favorites.draw(&wave.streams[game])
        take_picks(wave, wave.live, &self.favorites.words[0, 0], self.first_favorite)

    cdef uint64_t who_probes(self, Wave wave) noexcept nogil:
        """With two candidates or fewer, a probe could gain nothing."""
        cdef Minds *minds = <Minds *>wave.memory
        cdef uint64_t probing = 0, games = wave.live & (~0ULL if wave.turn == 1 else minds.probing)
        cdef double chance
        cdef int game
        games &= ~active_kernels().sized_at_most(&wave.sets, 2)
        while games and wave.turn <= LAST_PROBE:
            game = next_bit(&games)
            if wave.turn == 1:
                chance = self.probing[minds.of_game[game].level, minds.hits[game]]
            else:
                chance = self.probing_again[minds.hits[game]]
            probing |= <uint64_t>(random_fraction(&wave.streams[game]) < chance) << game
        return probing

    cdef uint64_t who_plans(self, Wave wave, uint64_t games) noexcept nogil:
        cdef Mind *minds = (<Minds *>wave.memory).of_game
        cdef uint64_t planning = 0
        cdef double chance
        cdef int game
        games &= ~active_kernels().sized_at_most(&wave.sets, 1)
        while games and wave.turn <= LAST_PLAN:
            game = next_bit(&games)
            chance = self.planning[minds[game].level]
            planning |= <uint64_t>(random_fraction(&wave.streams[game]) < chance) << game
        return planning

    cdef uint64_t who_slips(self, Wave wave, uint64_t games) noexcept nogil:
        """Each of the games has picked a candidate, which may now fail to come to mind."""
        cdef Minds *minds = <Minds *>wave.memory
        cdef uint32_t largest = self.slip_by_size.shape[0] - 1
        cdef uint64_t slipping = 0
        cdef double odds
        cdef int game
        while games and 1 < wave.turn <= LAST_SLIP:
            game = next_bit(&games)
            odds = self.slip_odds[minds.of_game[game].level] * self.slip_by_turn[wave.turn]
            odds *= self.slip_by_greens[wave.moves.greens[0][game] & 1, minds.greens[game]]
            odds *= self.slip_by_size[min(wave.sets.sizes[game], largest)]
            odds *= self.elusiveness[wave.picks.slots[game]]
            slipping |= <uint64_t>(random_fraction(&wave.streams[game]) * (1 + odds) < odds) << game
        return slipping

    cdef uint64_t pick_second_guesses(
        self, Wave wave, uint64_t games, uint64_t planning
    ) noexcept nogil:
        """An early word that fits the first row. Returns the games that have one."""
        cdef Candidates *sets = &wave.secondary.sets
        self.early_index.filter_by_answer(wave.moves, games, sets)
        games &= ~sets.empty
        self.early.pick(wave.secondary, games, games & planning, wave, self)
        return games

    cdef uint64_t pick_probes(self, Wave wave, uint64_t games) noexcept nogil:
        """Of some words, the one with the fewest tried letters. Returns the games that have one."""
        cdef Mind *minds = (<Minds *>wave.memory).of_game
        cdef uint64_t found = 0
        cdef uint32_t row
        cdef int game, tried, fewest
        while games:
            game = next_bit(&games)
            fewest = NO_WORD
            for _ in range(PROBE_DRAWS):
                row = self.probes.draw(&wave.streams[game])
                tried = bit_count(self.probe_letters[row] & minds[game].tried_letters)
                if tried < fewest:
                    fewest = tried
                    wave.secondary.picks.slots[game] = row
                    if not tried:
                        break
            row = wave.secondary.picks.slots[game]
            if not minds[game].played & bit_of(&self.probes.words[row, 0], self.index.length):
                found |= 1ULL << game
        return found

    cdef uint64_t pick_slips(self, Wave wave, uint64_t games) noexcept nogil:
        """Of some early words that hard mode allows after the last row, the new one with the fewest
        letters that are known to be absent. Returns the games that have one."""
        cdef Mind *minds = (<Minds *>wave.memory).of_game
        cdef Candidates *sets = &wave.secondary.sets
        cdef Moves *moves = wave.secondary.moves
        cdef Picks *picks = wave.secondary.picks
        cdef uint32_t best[WAVE]
        cdef uint8_t fewest[WAVE]
        cdef uint64_t rest, weighty, found = 0
        cdef uint32_t slot
        cdef int game, absent, length = self.index.length
        if not games:
            return 0
        score_moves(wave.moves, length, games)
        state_hard_mode(self.early_index, wave.moves, games, moves)
        active_kernels().narrow(&self.early_index.features, moves, games, sets)
        games &= ~sets.empty
        weighty = self.early.sampler.weigh(sets, games, picks)
        memset(fewest, NO_WORD, WAVE)
        for _ in range(SLIP_DRAWS):
            self.early.sampler.pick_weighed(sets, games, games & weighty, wave.streams, picks)
            rest = games
            while rest:
                game = next_bit(&rest)
                slot = picks.slots[game]
                absent = bit_count(self.early_letters[slot] & minds[game].absent_letters)
                if absent >= fewest[game]:
                    continue
                if not minds[game].played & bit_of(self.early_index.word_at(slot), length):
                    fewest[game] = absent
                    best[game] = slot
                    found |= 1ULL << game
                    games ^= <uint64_t>(absent == 0) << game
        rest = found
        while rest:
            game = next_bit(&rest)
            picks.slots[game] = best[game]
        return found


def letter_sets(words):
    bits = np.uint64(1) << (np.asarray(words) % 64).astype(np.uint64)
    return np.bitwise_or.reduce(bits, axis=1)


cdef inline uint64_t letters_of(const uint8_t *word, int length) noexcept nogil:
    cdef uint64_t letters = 0
    cdef int i
    for i in range(length):
        letters |= 1ULL << word[i] % 64
    return letters


cdef inline int bit_count(uint64_t bits) noexcept nogil:
    """This module is compiled for any CPU, so it has no instruction for this."""
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return (bits + (bits >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline uint64_t bit_of(const uint8_t *word, int length) noexcept nogil:
    """By a hash. Two words that share a bit only make it pass one over."""
    cdef uint64_t mixed = 0
    cdef int i
    for i in range(length):
        mixed = mixed * 257 + word[i]
    return 1ULL << (mixed * 0x9E3779B97F4A7C15ULL >> 58)


cdef void read_last_row(Wave wave) noexcept nogil:
    """Have each player remember the last guess, and count its colors."""
    cdef Minds *minds = <Minds *>wave.memory
    cdef Moves *moves = wave.moves
    cdef uint8_t guess[MAX_LENGTH]
    cdef uint64_t letter, games = wave.live
    cdef int i, game, length = wave.index.length
    cdef Mind mind
    memset(minds.hits, 0, WAVE)
    memset(minds.greens, 0, WAVE)
    for i in range(length):
        for game in range(WAVE):
            minds.hits[game] += moves.copies[i][game] > 0
            minds.greens[game] += moves.greens[i][game] & 1
    while games and wave.turn <= LAST_SLIP:
        game = next_bit(&games)
        mind = minds.of_game[game]
        read_word(moves.guesses, game, guess, length)
        for i in range(length):
            letter = 1ULL << guess[i] % 64
            mind.tried_letters |= letter
            mind.absent_letters |= letter * (moves.copies[i][game] == 0)
        mind.played |= bit_of(guess, length)
        minds.of_game[game] = mind


cdef void take_picks(
    Wave wave, uint64_t games, const uint8_t *words, uint32_t first
) noexcept nogil:
    """Play the secondary wave's picks, from words whose guesses are numbered from `first`."""
    cdef uint32_t *rows = wave.secondary.picks.slots
    cdef int game
    active_kernels().spell(wave.index.length, words, rows, games, wave.moves.guesses)
    while games:
        game = next_bit(&games)
        wave.picks.slots[game] = first + rows[game]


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
