"""How the model of a person chooses its guesses. The loop around that is the robot's."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memset

from wordlesim._core cimport (
    Index, RobotLoop, Sampler, Wave, active_kernels, next_bit, read_word,
)
from wordlesim._native.kernels cimport (
    LINE_WORDS, MAX_LENGTH, WAVE, Candidates, Moves, at_most_kind, here_kind,
    more_than_kind,
)
from wordlesim._native.random cimport random_below, random_fraction
from wordlesim._native.alias cimport AliasTable
from wordlesim._simulation.players._imagination cimport IMAGINED, Imagination, bit_of

import numpy as np

from wordlesim._simulation.players import _imagination


cdef enum:
    LAST_PROBE = 4  # the last turns, from 0, in which it may probe, plan or slip
    LAST_PLAN = 4
    LAST_SLIP = 5
    PROBE_DRAWS = 20  # words that it thinks of for a probe
    SLIP_DRAWS = 5  # and for a slip
    NO_WORD = 255  # is more than any number of letters


cdef struct Mind:
    # What one game's player remembers. Sets of letters and of words are bits, by a hash.
    uint64_t played, tried_letters, absent_letters
    uint32_t level  # of skill


cdef struct Minds:
    Moves two_rows  # only the conditions, for filtering by the first two rows at once
    Mind of_game[WAVE]
    uint64_t probing  # the games whose every guess since the opener has been a probe
    uint32_t chosen[WAVE]  # the row of an opener or a probe, or the slot of an early word
    uint8_t hits[WAVE]  # in the last row, the letters that the answer has
    uint8_t greens[WAVE]


@cython.final
cdef class WordDraw:
    """Some words to draw from by weight, whatever the clues."""

    cdef const uint8_t[:, ::1] words
    cdef const uint64_t[::1] letter_sets
    cdef AliasTable table

    def __init__(self, words, weights):
        self.words = words
        self.letter_sets = _imagination.letter_sets(words)
        self.table = AliasTable(weights)


@cython.final
cdef class HumanLoop(RobotLoop):
    """docs/guides/people.md has its rules, and habits.py the tables of chances.

    The numbers of its guesses follow the slots: first its fixed openers, then the rows of
    `favorites` and of `probes`, and then the slots of the early words. A wave's `secondary` holds
    the early words that each game is choosing from.
    """

    cdef Imagination later, early
    cdef WordDraw favorites, probes
    cdef uint32_t first_favorite, first_probe, first_early
    cdef const uint64_t[::1] early_bits  # by slot, for `played`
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
        WordDraw favorites not None,
        WordDraw probes not None,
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
        self.favorites = favorites
        self.probes = probes
        self.first_favorite = self.index.line_count * LINE_WORDS + len(openers)
        self.first_probe = self.first_favorite + len(favorites.words)
        self.first_early = self.first_probe + len(probes.words)
        self.early_bits = early.word_bits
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
        if wave.turn == 1:
            self.filter_early_words(wave)
            wave.end(wave.sets.empty)  # which the loop could not see while filtering was put off
        read_last_row(wave)
        cdef uint64_t probing = self.who_probes(wave)
        cdef uint64_t planning = self.who_plans(wave, wave.live & ~probing)
        cdef uint64_t early = 0
        if self.hard:  # where a probe must be legal, as a slip is
            early = self.pick_slips(wave, probing)
            self.refilter_early_words(wave, probing & ~early)
            probing = 0
        else:
            probing = self.pick_probes(wave, probing)
        minds.probing = probing
        if wave.turn == 1:
            early |= self.pick_second_guesses(wave, wave.live & ~probing & ~early, planning)
        cdef uint64_t fitting = wave.live & ~probing & ~early
        self.pick_fitting(self.later, wave, wave, fitting, fitting & planning)
        early |= self.pick_slips(wave, self.who_slips(wave, fitting & ~planning))
        take_picks(wave, probing, &self.probes.words[0, 0], self.first_probe)
        take_picks(wave, early, self.early.index.letters, self.first_early)
        self.index.spell(wave.picks, fitting & ~early, wave.moves)

    cdef void filter(self, Wave wave, bint is_logged) noexcept nogil:
        """The second guess is nearly always an early word or a probe, so filtering all the words by
        the first row is put off. Two rows together rule out far more lines unread."""
        cdef Moves *two_rows = &(<Minds *>wave.memory).two_rows
        cdef uint64_t waiting = wave.live & wave.sets.whole
        cdef int length = self.index.length
        cdef bint has_room = 4 * length <= 2 * MAX_LENGTH and not self.index.scoring
        if wave.turn == 1 and self.openers.shape[0] <= 1 and has_room and not is_logged:
            active_kernels().state_conditions(&self.index.features, wave.live, wave.moves)
            two_rows.condition_count = 2 * length
            two_rows.needs_more = 0
            add_conditions(two_rows, 0, wave.moves, length)
        elif wave.turn == 2 and waiting:
            active_kernels().state_conditions(&self.index.features, wave.live, wave.moves)
            active_kernels().narrow(
                &self.index.features, wave.moves, wave.live & ~waiting, &wave.sets
            )
            add_conditions(two_rows, length, wave.moves, length)
            narrow_by_two_rows(self.index, two_rows, waiting, &wave.sets)
        else:
            RobotLoop.filter(self, wave, is_logged)

    cdef void filter_early_words(self, Wave wave) noexcept nogil:
        """By the first row. The rules ask only whether a game has more than two candidates, so all
        the words are filtered now only where the early words do not show that."""
        cdef uint64_t games = wave.live & wave.sets.whole
        cdef int game
        self.refilter_early_words(wave, wave.live)
        cdef uint64_t unsure = games & active_kernels().sized_at_most(&wave.secondary.sets, 2)
        while games:
            game = next_bit(&games)
            wave.sets.sizes[game] = self.index.size
        if unsure:
            self.index.filter_by_answer(wave.moves, unsure, &wave.sets)
            wave.end(wave.sets.empty)  # on an answer that it does not know

    cdef void refilter_early_words(self, Wave wave, uint64_t games) noexcept nogil:
        if games:
            wave.secondary.sets.whole |= games
            self.early.index.filter_by_answer(wave.moves, games, &wave.secondary.sets)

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
        cdef uint32_t *chosen = (<Minds *>wave.memory).chosen
        cdef uint64_t games = wave.live
        cdef int game
        while games:
            game = next_bit(&games)
            chosen[game] = self.favorites.table.draw(&wave.streams[game])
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
        games &= ~sets.empty
        self.pick_fitting(self.early, wave.secondary, wave, games, games & planning)
        return games

    cdef uint64_t pick_probes(self, Wave wave, uint64_t games) noexcept nogil:
        """Of some words, the one with the fewest tried letters. Returns the games that have one."""
        cdef Mind *minds = (<Minds *>wave.memory).of_game
        cdef uint32_t *chosen = (<Minds *>wave.memory).chosen
        cdef uint64_t found = 0
        cdef uint32_t row
        cdef int game, tried, fewest
        while games:
            game = next_bit(&games)
            fewest = NO_WORD
            for _ in range(PROBE_DRAWS):
                row = self.probes.table.draw(&wave.streams[game])
                tried = bit_count(self.probes.letter_sets[row] & minds[game].tried_letters)
                if tried < fewest:
                    fewest = tried
                    chosen[game] = row
                    if not tried:
                        break
            row = chosen[game]
            if not minds[game].played & bit_of(&self.probes.words[row, 0], self.index.length):
                found |= 1ULL << game
        return found

    cdef uint64_t pick_slips(self, Wave wave, uint64_t games) noexcept nogil:
        """Of some early words that hard mode allows after the last row, the new one with the fewest
        letters that are known to be absent. Returns the games that have one."""
        cdef Mind *minds = (<Minds *>wave.memory).of_game
        cdef Candidates *sets = &wave.secondary.sets
        cdef Moves *moves = wave.secondary.moves
        cdef uint32_t imagined[WAVE][IMAGINED]
        cdef uint8_t counts[WAVE]
        cdef uint32_t *chosen = (<Minds *>wave.memory).chosen
        cdef uint64_t found = 0
        cdef int game
        if not games:
            return 0
        sets.whole |= games
        state_hard_mode(self.early.index, wave.moves, games, moves)
        active_kernels().narrow(&self.early.index.features, moves, games, sets)
        games &= ~sets.empty
        memset(counts, SLIP_DRAWS, WAVE)
        self.early.imagine(wave.secondary, games, counts, wave.streams, imagined)
        while games:
            game = next_bit(&games)
            found |= <uint64_t>self.best_slip(&minds[game], imagined[game], &chosen[game]) << game
        return found

    cdef inline bint best_slip(self, Mind *mind, uint32_t *slots, uint32_t *best) noexcept nogil:
        cdef int i, absent, least = NO_WORD * IMAGINED
        cdef bint is_played
        for i in range(SLIP_DRAWS):
            absent = bit_count(self.early.letter_sets[slots[i]] & mind.absent_letters)
            is_played = mind.played & self.early_bits[slots[i]] != 0
            least = min(least, (absent | NO_WORD * is_played) * IMAGINED + i)
        best[0] = slots[least % IMAGINED]
        return least < NO_WORD * IMAGINED

    cdef void pick_fitting(
        self, Imagination words, Wave among, Wave wave, uint64_t games, uint64_t planning
    ) noexcept nogil:
        """Pick from the sets of `among` in some of a wave's games, and plan in some of those."""
        cdef Mind *minds = (<Minds *>wave.memory).of_game
        cdef uint32_t imagined[WAVE][IMAGINED]
        cdef uint8_t counts[WAVE]
        cdef uint32_t *picks = wave.picks.slots
        cdef uint64_t rest = planning
        cdef int game
        if among is not wave:
            picks = (<Minds *>wave.memory).chosen
        memset(counts, 1, WAVE)
        while rest:
            game = next_bit(&rest)
            counts[game] = self.imagined[minds[game].level]
        words.imagine(among, games, counts, wave.streams, imagined)
        rest = games & ~planning
        while rest:
            game = next_bit(&rest)
            picks[game] = imagined[game][0]
        while planning:
            game = next_bit(&planning)
            picks[game] = words.best_of(
                imagined[game], counts[game], self.likely_bonus[minds[game].level]
            )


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
    """Play the chosen words, from words whose guesses are numbered from `first`."""
    cdef uint32_t *rows = (<Minds *>wave.memory).chosen
    cdef int game
    active_kernels().spell(wave.index.length, words, rows, games, wave.moves.guesses)
    while games:
        game = next_bit(&games)
        wave.picks.slots[game] = first + rows[game]


cdef void add_conditions(Moves *two_rows, int first, Moves *moves, int length) noexcept nogil:
    """A row's usual conditions go from `first` on, and any further ones to the end."""
    cdef size_t row_bytes = sizeof(moves.conditions[0])
    cdef int further = moves.condition_count - length
    memcpy(two_rows.conditions[first], moves.conditions[0], length * row_bytes)
    memcpy(
        two_rows.conditions[two_rows.condition_count], moves.conditions[length], further * row_bytes
    )
    two_rows.condition_count += further
    two_rows.needs_more |= moves.needs_more


cdef void narrow_by_two_rows(
    Index index, Moves *two_rows, uint64_t games, Candidates *sets
) noexcept nogil:
    cdef uint64_t needs_more = games & two_rows.needs_more
    two_rows.needs_more = games
    active_kernels().narrow(&index.features, two_rows, needs_more, sets)
    two_rows.condition_count = 2 * index.length
    active_kernels().narrow(&index.features, two_rows, games & ~needs_more, sets)


cdef void state_hard_mode(Index index, Moves *played, uint64_t games, Moves *moves) noexcept nogil:
    """Two conditions for each letter of the last guess: that it stays if it was green, and that a
    word has as many copies of it so far as the row showed. Some feature of every word fills up."""
    cdef int length = index.length, symbols = index.features.symbols
    cdef int i, j, game, symbol, earlier, most = index.features.most_copies
    cdef uint32_t stays, is_shown, anything = at_most_kind(length, most) * symbols
    cdef uint32_t here, more
    moves.condition_count = 2 * length
    moves.needs_more = games
    while games:
        game = next_bit(&games)
        for i in range(length):
            earlier = 0
            for j in range(i):
                earlier += played.guesses[j][game] == played.guesses[i][game]
            symbol = min(played.guesses[i][game], symbols - 1)
            here = here_kind(i) * symbols + symbol
            more = more_than_kind(length, min(earlier, most)) * symbols + symbol
            stays = played.greens[i][game] & 1
            is_shown = earlier < played.copies[i][game]
            moves.conditions[i][game] = anything + stays * (here - anything)
            moves.conditions[length + i][game] = anything + is_shown * (more - anything)
