# What the other compiled modules may use of the core.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from wordlesim._native.alias cimport AliasTable
from wordlesim._native.kernels cimport (
    LINE_LIMBS, Candidates, Features, Group, Kernels, Line, Moves, Picks, Table, lines_of,
)
from wordlesim._native.memory cimport Arena
from wordlesim._native.platform cimport lowest_bit


cdef const Kernels *active_kernels() noexcept nogil
cdef uint32_t score_code(const uint8_t *guess, const uint8_t *answer, int length) noexcept nogil
cdef size_t table_bytes(size_t size, int length, int symbols) noexcept nogil
cdef void fill_table(
    Table *table, const uint8_t *words, const uint32_t *members, size_t size
) noexcept nogil
cdef void score_moves(Moves *moves, int length, uint64_t games) noexcept nogil


cdef inline uint64_t first_games(size_t count) noexcept nogil:
    return (1ULL << count) - 1 if count < 64 else ~0ULL


cdef inline int next_bit(uint64_t *mask) noexcept nogil:
    """Take the lowest bit out of a mask, and return its place."""
    cdef int place = lowest_bit(mask[0])
    mask[0] &= mask[0] - 1
    return place


cdef struct Walk:
    # A pass over the candidates of one game that is not whole, by rising slot.
    const Group *groups
    uint64_t *limbs
    uint32_t group, group_count, limb
    uint64_t lines, members


cdef inline Walk start_walk(const Candidates *sets, size_t game) noexcept nogil:
    cdef const Group *groups = &sets.groups[sets.buffers[game] * sets.group_count]
    cdef uint64_t *limbs = <uint64_t *>lines_of(sets, game)
    return Walk(groups, limbs, 0, sets.group_count, LINE_LIMBS - 1, groups.listed, 0)


cdef inline bint next_slot(Walk *walk, uint32_t *slot) noexcept nogil:
    while not walk.members:
        walk.limb += 1
        if walk.limb % LINE_LIMBS == 0:
            while not walk.lines:
                walk.group += 1
                if walk.group == walk.group_count:
                    return False
                walk.lines = walk.groups[walk.group].listed
            walk.limb = (64 * walk.group + next_bit(&walk.lines)) * LINE_LIMBS
        walk.members = walk.limbs[walk.limb]
    slot[0] = 64 * walk.limb + next_bit(&walk.members)
    return True


cdef inline void write_word(
    uint8_t (*rows)[64], int game, const uint8_t *word, int length
) noexcept nogil:
    cdef int i
    for i in range(length):
        rows[i][game] = word[i]


cdef inline void read_word(uint8_t (*rows)[64], int game, uint8_t *word, int length) noexcept nogil:
    cdef int i
    for i in range(length):
        word[i] = rows[i][game]


cdef struct TurnRecord:
    uint32_t game  # among those of one Log
    uint32_t turn
    uint32_t guess
    uint32_t code
    int32_t candidates


@cython.final
cdef class WordTable:
    cdef Arena arena
    cdef uint8_t *unbarred  # a start row for `bar_guesses`, of zeros but for the padding
    cdef Table table


@cython.final
cdef class Index:
    cdef Arena arena
    cdef Features features
    cdef uint32_t size, line_count, group_count
    cdef int length
    cdef bint scoring
    cdef readonly object slots, words
    cdef const uint32_t *slot_of_row
    cdef const uint8_t *letters
    cdef Line *everything
    cdef uint8_t (*blocks)[64]  # room for the letters, as `fill_features` takes them
    cdef int find_most_copies(self) noexcept nogil
    cdef void fill(self, const uint8_t *letters, const uint32_t *rows) noexcept nogil
    cdef int make_sets(self, Candidates *sets, size_t games, Arena arena) except -1
    cdef void filter_by_answer(self, Moves *moves, uint64_t games, Candidates *sets) noexcept nogil
    cdef bint read_score(self, Moves *moves, int game, uint32_t code) noexcept nogil
    cdef void filter_by_score(self, Moves *moves, uint64_t games, Candidates *sets) noexcept nogil
    cdef void filter_by_scoring(self, Moves *moves, uint64_t games, Candidates *sets) noexcept nogil
    cdef void spell(self, const Picks *picks, uint64_t games, Moves *moves) noexcept nogil

    cdef inline const uint8_t *word_at(self, size_t slot) noexcept nogil:
        return self.letters + slot * self.length

    cdef inline uint32_t count(self, const Candidates *sets, int game) noexcept nogil:
        return self.size if sets.whole >> game & 1 and not sets.in_parts else sets.sizes[game]


@cython.final
cdef class Sampler:
    cdef Index index
    cdef double[::1] weights
    cdef AliasTable any_row
    cdef double[::1] running_weights  # in a sorted pool, within each part
    cdef uint64_t head_lines
    cdef double tail_weight
    cdef uint32_t[::1] origins  # in a sorted pool, each slot's original one; else None
    cdef bint weighted
    cdef Picks *make_picks(self, size_t games, Arena arena) except NULL
    cdef void pick(
        self, const Candidates *sets, uint64_t games, uint64_t *streams, Picks *picks
    ) noexcept nogil
    cdef uint64_t weigh(self, const Candidates *sets, uint64_t games, Picks *picks) noexcept nogil
    cdef void pick_weighed(
        self,
        const Candidates *sets,
        uint64_t games,
        uint64_t pending,
        uint64_t *streams,
        Picks *picks,
    ) noexcept nogil
    cdef void pick_any(self, uint64_t games, uint64_t *streams, Picks *picks) noexcept nogil
    cdef void pick_in_parts(
        self, const Candidates *sets, uint64_t games, uint64_t *streams, Picks *picks
    ) noexcept nogil


@cython.final
cdef class Wave:
    cdef Arena arena
    cdef Sampler sampler
    cdef Index index
    cdef int width
    cdef bint knows_answers  # each is among the words
    cdef int64_t drawn  # the slot of an opener that all its games have drawn, or -1
    cdef Moves *moves
    cdef Picks *picks
    # For a player that keeps more for each game: a second set of words, and a struct of its own.
    cdef Wave secondary
    cdef void *memory
    cdef Candidates sets
    cdef uint64_t streams[64]
    cdef uint32_t lengths[64]
    cdef uint32_t turn
    cdef uint32_t told  # of the turns, those that only repeat rows played before the start
    cdef uint64_t live, won, yellow
    cdef void start(self, int games) noexcept nogil
    cdef void play_everywhere(self, const uint8_t *guess, uint32_t number) noexcept nogil
    cdef void enter_parts(self) noexcept nogil
    cdef void win_next(self, uint64_t games) noexcept nogil
    cdef void end(self, uint64_t games) noexcept nogil


@cython.final
cdef class Log:
    cdef TurnRecord *turns
    cdef size_t count, capacity
    cdef uint32_t games  # those of earlier waves
    cdef int add(self, Wave wave) except -1 nogil


cdef class RobotLoop:
    cdef Index index
    cdef Sampler sampler
    cdef const uint8_t[:, ::1] openers
    cdef uint32_t told  # of the openers, those that were played before the start
    cdef list idle
    cdef bint plays_candidates  # and nothing else, after its openers
    cdef Wave make_wave(self, Sampler sampler, int width)
    cdef void choose(self, Wave wave) noexcept nogil
    cdef void filter(self, Wave wave, bint is_logged) noexcept nogil
    cdef int play(
        self, Wave wave, uint32_t last_turn, bint stop_at_yellow, Log log
    ) except -1 nogil
