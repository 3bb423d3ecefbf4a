"""Scoring, filtering and the robot's solve loop, over words held as rows of bytes.

Python checks shapes and values before it calls in here, and turns the indices and codes that
come back into words and scores.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int16_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from wordlesim._native.clues cimport Clue, read_row
from wordlesim._native.kernels cimport (
    BARRED, BLOCK, LINE_LIMBS, LINE_WORDS, MAX_LENGTH, WAVE, Code, Group, feature_count,
    whole_blocks,
)
from wordlesim._native.memory cimport Stack
from wordlesim._native.parts cimport Parts, group, make_parts, sort_by_part
from wordlesim._native.platform cimport lowest_bit
from wordlesim._native.random cimport next_random, random_below, random_fraction, stream_of

import os

import numpy as np

from wordlesim._native.clusters import slots_of


cdef extern from "kernels.h":
    const Kernels *avx512_kernels()
    const Kernels *avx2_kernels(int number)
    const Kernels *portable_kernels()


# ---- The vector tier ----

cdef const Kernels *kernels
cdef const Kernels *known_tiers[4]
known_tiers[:] = [avx512_kernels(), avx2_kernels(0), avx2_kernels(1), portable_kernels()]


cdef const Kernels *active_kernels() noexcept nogil:
    return kernels


def tiers():
    """The vector tiers that this CPU can run, fastest first."""
    return [known_tiers[i].name.decode() for i in range(4) if known_tiers[i] != NULL]


def tier():
    return kernels.name.decode()


def use_tier(str name):
    global kernels
    for i in range(4):
        if known_tiers[i] != NULL and known_tiers[i].name.decode() == name:
            kernels = known_tiers[i]
            return
    raise ImportError(
        f"WORDLESIM_SIMD={name!r} is not a vector tier that this CPU can run; "
        f"choose from {', '.join(tiers())}"
    )


use_tier(os.environ.get("WORDLESIM_SIMD", "").lower() or tiers()[0])


# ---- Scoring ----

cdef uint32_t score_code(const uint8_t *guess, const uint8_t *answer, int length) noexcept nogil:
    cdef uint8_t spare[256]  # unmatched copies in the answer; only the guess's symbols are read
    cdef uint32_t code = 0, digit = 1
    cdef int i, green, yellow
    for i in range(length):
        spare[guess[i]] = 0
        spare[answer[i]] = 0
    for i in range(length):
        spare[answer[i]] += guess[i] != answer[i]
    for i in range(length):
        green = guess[i] == answer[i]
        yellow = (spare[guess[i]] > 0) & (1 - green)
        spare[guess[i]] -= yellow
        code += digit * (2 * green + yellow)
        digit *= 3
    return code


def score_words(str guess not None, str answer not None):
    """The code for two words of one length, with each symbol named by its place in the answer."""
    cdef uint8_t guess_symbols[MAX_LENGTH]
    cdef uint8_t answer_symbols[MAX_LENGTH]
    cdef int i, place, length = len(answer)
    if not len(guess) == len(answer) <= MAX_LENGTH:
        raise ValueError("the words must have one length, within the limit")
    for i in range(length):
        guess_symbols[i] = answer_symbols[i] = 0
        for place in range(length):
            if answer[place] == guess[i]:
                guess_symbols[i] = place + 1
            if answer[place] == answer[i]:
                answer_symbols[i] = place + 1
    return score_code(guess_symbols, answer_symbols, length)


def score_pairs(const uint8_t[:, ::1] guesses, const uint8_t[:, ::1] answers, Code[::1] codes):
    """Score row against row. A side with a single row is paired with all of the other's."""
    cdef Py_ssize_t pair
    cdef Py_ssize_t guess_step = guesses.shape[0] > 1, answer_step = answers.shape[0] > 1
    with nogil:
        for pair in range(codes.shape[0]):
            codes[pair] = <Code>score_code(
                &guesses[pair * guess_step, 0], &answers[pair * answer_step, 0], guesses.shape[1]
            )


cdef size_t table_bytes(size_t size, int length, int symbols) noexcept nogil:
    return whole_blocks(size) * (length + symbols)


cdef void fill_table(
    Table *table, const uint8_t *words, const uint32_t *members, size_t size
) noexcept nogil:
    """Lay out the given rows of `words`, or the first `size` where `members` is NULL."""
    cdef int i, length = table.length, symbols = table.symbols
    cdef size_t column, block_bytes = table_bytes(BLOCK, length, symbols)
    cdef const uint8_t *word
    cdef uint8_t *rows
    table.size = size
    memset(table.rows, 0, table_bytes(size, length, symbols))
    for column in range(size):
        word = words + (members[column] if members else column) * length
        rows = table.rows + column // BLOCK * block_bytes + column % BLOCK
        for i in range(length):
            rows[i * BLOCK] = word[i]
            if word[i] < symbols:
                rows[(length + word[i]) * BLOCK] += 1


@cython.final
cdef class WordTable:
    """Answers laid out for the vector kernels, for guesses whose symbols are below `symbols`."""

    def __cinit__(self, const uint8_t[:, ::1] words, int symbols):
        cdef size_t size = words.shape[0]
        self.arena = Arena()
        self.table.length = words.shape[1]
        self.table.symbols = symbols
        self.table.rows = <uint8_t *>self.arena.take(table_bytes(size, words.shape[1], symbols))
        self.unbarred = <uint8_t *>self.arena.take(whole_blocks(size))
        memset(self.unbarred + size, BARRED, whole_blocks(size) - size)
        if size:
            with nogil:
                fill_table(&self.table, &words[0, 0], NULL, size)

    def score(self, const uint8_t[:, ::1] guesses, Code[:, :] codes):
        """Fill a row of `codes` for each guess. Each row must be contiguous."""
        cdef Py_ssize_t row
        with nogil:
            for row in range(guesses.shape[0]):
                kernels.score_row(&guesses[row, 0], &self.table, &codes[row, 0])


# ---- Splitting ----

def split(const Code[::1] codes, const uint32_t[::1] members):
    """The members part after part, and the (code, start, stop) of each part."""
    cdef uint32_t[::1] ordered = np.empty(codes.shape[0], np.uint32)
    cdef Stack stack = Stack()
    cdef Parts parts
    if not codes.shape[0]:
        return np.asarray(ordered), []
    make_parts(&parts, codes.shape[0], sizeof(Code), stack)
    group(&parts, &codes[0])
    cdef uint32_t **ends = sort_by_part(&parts, &members[0], &ordered[0], stack)
    return np.asarray(ordered), [
        (parts.codes[i], ends[i] - &ordered[0] - parts.sizes[i], ends[i] - &ordered[0])
        for i in range(parts.count)
    ]


def part_sizes(const Code[::1] codes):
    cdef Stack stack = Stack()
    cdef Parts parts
    make_parts(&parts, codes.shape[0], sizeof(Code), stack)
    group(&parts, &codes[0])
    return np.array(<uint32_t[:parts.count]>parts.sizes, np.int64)


# ---- Filtering ----

cdef void score_moves(Moves *moves, int length, uint64_t games) noexcept nogil:
    cdef uint8_t guess[MAX_LENGTH]
    cdef uint8_t answer[MAX_LENGTH]
    cdef int game
    while games:
        game = next_bit(&games)
        read_word(moves.guesses, game, guess, length)
        read_word(moves.answers, game, answer, length)
        moves.codes[game] = score_code(guess, answer, length)


cdef inline void add_word(Line *line, size_t slot) noexcept nogil:
    line.limbs[slot // 64 % LINE_LIMBS] |= 1ULL << slot % 64


@cython.final
cdef class Index:
    """Filters the candidates of a wave of games. It never changes, so threads can share it.

    A score says which *features* the answer has, such as "c at position i" or "at most k copies
    of c". With a bitset of words for each feature, filtering is about one AND a letter. Words that
    look alike share a line, so most lines lack some feature, and are skipped unread.

    Where the bitsets would take more than `most_bytes`, candidates are scored one by one instead.
    Guesses and answers may be any words. `slots` has the slot of each given word, and `words` the
    word in each slot. With `bands` of None, the words keep their order.
    """

    def __cinit__(self, const uint8_t[:, ::1] words, bands=(), size_t most_bytes=1 << 29):
        cdef const uint32_t[::1] slots
        cdef const uint8_t[:, ::1] letters
        cdef Features *features = &self.features
        cdef uint32_t row, line
        self.arena = Arena()
        self.size = words.shape[0]
        self.length = words.shape[1]
        features.length = self.length
        features.symbols = int(np.max(words)) + 2
        if most_bytes and bands is not None:
            self.slots = slots = slots_of(words, features.symbols, bands)
        else:
            self.slots = slots = np.arange(self.size, dtype=np.uint32)
        self.line_count = np.max(slots) // LINE_WORDS + 1
        self.group_count = (self.line_count + 63) // 64
        self.words = letters = np.zeros((self.line_count * LINE_WORDS, self.length), np.uint8)
        self.slot_of_row, self.letters = &slots[0], &letters[0, 0]
        self.everything = <Line *>self.arena.take(self.line_count * sizeof(Line))
        for row in range(self.size):
            memcpy(<uint8_t *>&letters[slots[row], 0], &words[row, 0], self.length)
            add_word(&self.everything[slots[row] // LINE_WORDS], slots[row])

        # An odd number of cache lines apart, the bitsets do not compete for places in the cache.
        features.stride = ((self.line_count + 1) // 2 | 1) * 2
        features.everything = self.everything
        features.most_copies = self.find_most_copies() if most_bytes else self.length
        cdef size_t count = feature_count(features)
        self.scoring = count * features.stride * sizeof(Line) > most_bytes
        if self.scoring:  # with one feature, which every word has
            features[0] = Features(self.everything, NULL, self.everything, 0, 1, 1, 0)
            features.summaries = <uint64_t *>self.arena.take(
                8 * feature_count(features) * self.group_count
            )
            for line in range(self.line_count):
                features.summaries[line // 64 * feature_count(features)] |= 1ULL << line % 64
            return
        features.bitsets = <Line *>self.arena.take_unset(count * features.stride * sizeof(Line))
        features.summaries = <uint64_t *>self.arena.take(8 * count * self.group_count)
        self.blocks = <uint8_t (*)[64]>self.arena.take_unset(letters.size)
        slots = np.arange(letters.shape[0], dtype=np.uint32)
        with nogil:
            self.fill(self.letters, &slots[0])

    @property
    def bitset_bytes(self):
        """0 where the candidates are scored."""
        return feature_count(&self.features) * self.features.stride * sizeof(Line)

    cdef int find_most_copies(self) noexcept nogil:
        cdef uint8_t copies[256]
        cdef const uint8_t *word
        cdef size_t row
        cdef int i, most = 0
        for row in range(self.size):
            word = self.letters + <size_t>self.slot_of_row[row] * self.length
            for i in range(self.length):
                copies[word[i]] = 0
            for i in range(self.length):
                copies[word[i]] += 1
                most = max(most, copies[word[i]])
        return most

    cdef void fill(self, const uint8_t *letters, const uint32_t *rows) noexcept nogil:
        """Index the given row of `letters` in each slot."""
        cdef size_t block
        for block in range(self.line_count * <size_t>LINE_LIMBS):
            kernels.spell(
                self.length, letters, rows + block * BLOCK, ~0ULL, self.blocks + block * self.length
            )
        kernels.fill_features(&self.features, <const uint8_t *>self.blocks, self.line_count)

    cdef int make_sets(self, Candidates *sets, size_t games, Arena arena) except -1:
        sets.line_count = self.line_count
        sets.group_count = self.group_count
        sets.lines = <Line *>arena.take_unset(games * self.line_count * sizeof(Line))
        sets.ends = <int16_t *>arena.take(games * self.line_count * sizeof(int16_t) + BLOCK)
        sets.groups = <Group *>arena.take(games * self.group_count * sizeof(Group))
        sets.whole = first_games(games)
        return 0

    cdef void filter_by_answer(self, Moves *moves, uint64_t games, Candidates *sets) noexcept nogil:
        """After `compare`: keep the candidates that score the guess as the answer does."""
        if self.scoring:
            score_moves(moves, self.length, games)
        self.filter_by_score(moves, games, sets)

    cdef bint read_score(self, Moves *moves, int game, uint32_t code) noexcept nogil:
        """Give a game's guess a score. False means that no word could have given it."""
        cdef uint8_t guess[MAX_LENGTH]
        cdef Clue clues[MAX_LENGTH]
        cdef int i
        read_word(moves.guesses, game, guess, self.length)
        moves.codes[game] = code
        cdef bint possible = read_row(guess, code, self.length, clues)
        for i in range(self.length):
            moves.greens[i][game] = 255 * clues[i].green
            moves.copies[i][game] = clues[i].shown
        return possible

    cdef void filter_by_score(self, Moves *moves, uint64_t games, Candidates *sets) noexcept nogil:
        """The same by the scores in `moves`."""
        if self.scoring:
            self.filter_by_scoring(moves, games, sets)
        else:
            kernels.state_conditions(&self.features, games, moves)
            if sets.in_parts:
                kernels.narrow_in_parts(&self.features, moves, games, sets)
            else:
                kernels.narrow(&self.features, moves, games, sets)

    cdef void filter_by_scoring(
        self, Moves *moves, uint64_t games, Candidates *sets
    ) noexcept nogil:
        """The one feature drops no word, so `narrow` only lists the candidates, or counts them."""
        cdef uint8_t guess[MAX_LENGTH]
        cdef uint64_t rest = games
        cdef uint32_t slot, code
        cdef Walk walk
        cdef int game
        kernels.narrow(&self.features, moves, games, sets)
        while rest:
            game = next_bit(&rest)
            read_word(moves.guesses, game, guess, self.length)
            walk = start_walk(sets, game)
            while next_slot(&walk, &slot):
                code = score_code(guess, self.word_at(slot), self.length)
                walk.limbs[slot // 64] ^= <uint64_t>(code != moves.codes[game]) << slot % 64
        kernels.narrow(&self.features, moves, games, sets)

    cdef void spell(self, const Picks *picks, uint64_t games, Moves *moves) noexcept nogil:
        """Make the picked words the guesses."""
        kernels.spell(self.length, self.letters, picks.slots, games, moves.guesses)

    def filter(self, const uint8_t[:, ::1] guesses, codes):
        """The slots of the words that give each guess its code."""
        cdef Arena arena = Arena()
        cdef Moves *moves = <Moves *>arena.take(sizeof(Moves))
        cdef Candidates *sets = <Candidates *>arena.take(sizeof(Candidates))
        cdef Py_ssize_t turn
        self.make_sets(sets, 1, arena)
        for turn, code in enumerate(codes):
            write_word(moves.guesses, 0, &guesses[turn, 0], self.length)
            if not self.read_score(moves, 0, code):
                return np.empty(0, np.uint32)
            self.filter_by_score(moves, 1, sets)
        if sets.whole:
            return self.slots
        cdef uint32_t[::1] slots = np.empty(sets.sizes[0], np.uint32)
        cdef Walk walk = start_walk(sets, 0)
        for turn in range(slots.shape[0]):
            next_slot(&walk, &slots[turn])
        return np.asarray(slots)


# ---- Picking ----

@cython.final
cdef class Sampler:
    """Picks a candidate in each game, uniformly or by `weights`, which must descend from 1.
    Candidates that all weigh nothing count equally. Given `origins`, it picks among those.

    A `tail` is the first row of the index's last band, if the words from there on weigh little.
    """

    def __cinit__(self, Index index not None, weights=None, tail=None):
        self.index = index
        self.weighted = weights is not None
        self.origins = None
        self.head_lines = ~0ULL
        if self.weighted:
            by_slot = np.zeros(len(index.words) + 1)
            by_slot[index.slots] = weights
            self.weights = by_slot
            self.any_row = AliasTable(weights)
            if tail is not None and index.group_count == 1:
                self.head_lines = first_games(np.min(index.slots[tail:]) // LINE_WORDS)
                self.tail_weight = weights[tail]

    cdef Picks *make_picks(self, size_t games, Arena arena) except NULL:
        cdef Picks *picks = <Picks *>arena.take(sizeof(Picks))
        cdef size_t lines = self.weighted * games * self.index.line_count
        picks.lines = <uint32_t *>arena.take(lines * sizeof(uint32_t))
        picks.bounds = <double *>arena.take(lines * sizeof(double) + BLOCK)
        picks.head_lines = self.head_lines
        picks.tail_weight = self.tail_weight
        return picks

    cdef void pick(
        self, const Candidates *sets, uint64_t games, uint64_t *streams, Picks *picks
    ) noexcept nogil:
        """Each of the games must have a candidate, and draws only on its own stream."""
        if games & sets.whole:
            if sets.in_parts:
                self.pick_in_parts(sets, games & sets.whole, streams, picks)
            else:
                self.pick_any(games & sets.whole, streams, picks)
        games &= ~sets.whole
        self.pick_weighed(sets, games, self.weigh(sets, games, picks), streams, picks)

    cdef uint64_t weigh(self, const Candidates *sets, uint64_t games, Picks *picks) noexcept nogil:
        """Ready games that are not whole for any number of picks. Returns the weighty ones."""
        return kernels.weigh(sets, &self.weights[0], games, picks) if self.weighted else 0

    cdef void pick_weighed(
        self,
        const Candidates *sets,
        uint64_t games,
        uint64_t pending,
        uint64_t *streams,
        Picks *picks,
    ) noexcept nogil:
        if games != pending:
            draw(games & ~pending, streams, picks)
            kernels.pick(sets, games & ~pending, picks)
        while pending:
            draw(pending, streams, picks)
            pending = kernels.try_pick(sets, &self.weights[0], pending, picks)
        if sets.in_parts:
            look_up(&self.origins[0], games, picks.slots)

    cdef void pick_any(self, uint64_t games, uint64_t *streams, Picks *picks) noexcept nogil:
        """Pick among all the words."""
        cdef uint32_t game, size = self.index.size
        cdef uint64_t rest = games
        while rest:
            game = next_bit(&rest)
            if self.weighted:
                picks.slots[game] = self.any_row.draw(&streams[game])
            else:
                picks.slots[game] = random_below(&streams[game], size)
        look_up(self.index.slot_of_row, games, picks.slots)

    cdef void pick_in_parts(
        self, const Candidates *sets, uint64_t games, uint64_t *streams, Picks *picks
    ) noexcept nogil:
        """Pick in whole parts, in each of which the running weights start anew."""
        cdef uint64_t alike = 0, rest = games
        cdef uint32_t game, start, size
        cdef bint weighted = self.weighted
        while rest:
            game = next_bit(&rest)
            start = sets.part_starts[game]
            size = sets.sizes[game]
            if not (weighted and self.weights[start]):
                picks.slots[game] = start + random_below(&streams[game], size)
                continue
            picks.slots[game], alike = start, alike | 1ULL << game
            if not rest or sets.part_starts[lowest_bit(rest)] != start:
                pick_rows(&self.running_weights[0], size, alike, streams, picks.slots)
                alike = 0
        look_up(&self.origins[0], games, picks.slots)


cdef inline void look_up(const uint32_t *table, uint64_t games, uint32_t *indices) noexcept nogil:
    cdef int game
    while games:
        game = next_bit(&games)
        indices[game] = table[indices[game]]


cdef inline void draw(uint64_t games, uint64_t *streams, Picks *picks) noexcept nogil:
    cdef int game
    while games:
        game = next_bit(&games)
        picks.draws[game] = next_random(&streams[game])


cdef inline void pick_rows(
    const double *running, uint32_t size, uint64_t games, uint64_t *streams, uint32_t *rows
) noexcept nogil:
    """Binary searches of the `size` running weights from each game's row on. They go side by side,
    so that their loads overlap."""
    cdef double targets[WAVE]
    cdef uint64_t rest = games
    cdef uint32_t game, half
    while rest:
        game = next_bit(&rest)
        targets[game] = random_fraction(&streams[game]) * running[rows[game] + size - 1]
    while size > 1:
        half = size // 2
        rest = games
        while rest:
            game = next_bit(&rest)
            rows[game] += half * (running[rows[game] + half - 1] <= targets[game])
        size -= half


# ---- The solve loop ----

cdef enum:
    MOST_LINES = 1 << 14  # in a wave, so that on a large pool it has fewer games

TURN = np.dtype(
    [("game", "u4"), ("turn", "u4"), ("guess", "u4"), ("code", "u4"), ("candidates", "i4")]
)


@cython.final
cdef class Wave:
    """One thread's games in play. They take each turn together, one short loop after another, so
    that the processor can overlap them and has few branches to predict."""

    def __cinit__(self, Sampler sampler not None, int width):
        self.arena = Arena()
        self.sampler = sampler
        self.index = sampler.index
        self.drawn = -1
        self.width = max(1, min(width, <int>(MOST_LINES // self.index.line_count)))
        self.moves = <Moves *>self.arena.take(sizeof(Moves))
        self.picks = sampler.make_picks(self.width, self.arena)
        if sampler.origins is None:
            self.index.make_sets(&self.sets, self.width, self.arena)
            return
        self.index.make_sets(&self.sets, 2 * self.width, self.arena)  # half of them for parts
        self.sets.columns = <Line *>self.arena.take(WAVE * sizeof(Line))

    cdef void start(self, int games) noexcept nogil:
        """Begin games whose answers and streams are then to be filled in."""
        self.live = self.sets.whole = first_games(games)
        self.turn = self.won = self.yellow = self.sets.empty = self.sets.in_parts = 0

    cdef void play_everywhere(self, const uint8_t *guess, uint32_t number) noexcept nogil:
        cdef int i
        for i in range(self.index.length):
            memset(self.moves.guesses[i], guess[i], WAVE)
        for i in range(WAVE):
            self.picks.slots[i] = number

    cdef void enter_parts(self) noexcept nogil:
        """In a sorted pool, the first turn leaves each game its part. Neighbors share a buffer."""
        cdef uint32_t game, start = UINT32_MAX, buffer = self.width - 1
        cdef Candidates *sets = &self.sets
        cdef uint64_t games = self.live
        while games:
            game = next_bit(&games)
            if sets.part_starts[game] != start:
                start = sets.part_starts[game]
                buffer = buffer + 1
                hold_slots(sets.lines + buffer * sets.line_count, start, sets.part_stops[game])
            sets.buffers[game] = buffer
            sets.sizes[game] = sets.part_stops[game] - start
        sets.in_parts = True

    cdef void win_next(self, uint64_t games) noexcept nogil:
        games &= self.live
        self.live = self.live ^ games
        self.won = self.won | games
        while games:
            self.lengths[next_bit(&games)] = self.turn + 1 - self.told

    cdef void end(self, uint64_t games) noexcept nogil:
        games &= self.live
        self.live ^= games
        while games:
            self.lengths[next_bit(&games)] = self.turn - self.told


cdef inline void hold_slots(Line *lines, int start, int stop) noexcept nogil:
    """Make a range of slots the only members of the lines that it touches."""
    cdef uint64_t *limbs = <uint64_t *>lines
    cdef int limb, first = start // LINE_WORDS, last = (stop - 1) // LINE_WORDS
    for limb in range(first * LINE_LIMBS, (last + 1) * LINE_LIMBS):
        limbs[limb] = first_games(max(stop - 64 * limb, 0))
        limbs[limb] &= ~first_games(max(start - 64 * limb, 0))


@cython.final
cdef class Log:
    """Every turn that is played, wave after wave and turn after turn."""

    def __dealloc__(self):
        free(self.turns)

    cdef int add(self, Wave wave) except -1 nogil:
        cdef TurnRecord *turns
        cdef uint64_t games = wave.live
        cdef int game
        if self.count + WAVE > self.capacity:
            turns = <TurnRecord *>realloc(self.turns, 2 * (self.count + WAVE) * sizeof(TurnRecord))
            if not turns:
                with gil:
                    raise MemoryError()
            self.turns = turns
            self.capacity = 2 * (self.count + WAVE)
        kernels.score_wave(wave.index.length, wave.moves)
        while games:
            game = next_bit(&games)
            self.turns[self.count] = TurnRecord(
                self.games + game,
                wave.turn - wave.told,
                wave.picks.slots[game],
                wave.moves.codes[game],
                wave.index.count(&wave.sets, game),
            )
            self.count += 1
        return 0


cdef class RobotLoop:
    """The robot, and the loop that it shares with any player that overrides `choose`. It never
    changes, so threads can share it.

    A guess is known by its slot, and the openers' numbers follow the slots. The first `told`
    openers are rows played before the start. They filter the candidates, but are not counted.
    """

    def __init__(
        self, Sampler sampler not None, const uint8_t[:, ::1] openers not None, uint32_t told=0
    ):
        self.told = told
        self.index = sampler.index
        self.sampler = sampler
        self.openers = openers
        self.idle = []
        self.plays_candidates = True

    cdef Wave make_wave(self, Sampler sampler, int width):
        return Wave(sampler, width)

    cdef void choose(self, Wave wave) noexcept nogil:
        """Fill in the picks and the guesses of the live games."""
        wave.sampler.pick(&wave.sets, wave.live, wave.streams, wave.picks)
        self.index.spell(wave.picks, wave.live, wave.moves)

    cdef void filter(self, Wave wave, bint is_logged) noexcept nogil:
        """Keep the candidates that fit the last row. A log will ask how many they are."""
        wave.index.filter_by_answer(wave.moves, wave.live, &wave.sets)

    cdef int play(
        self, Wave wave, uint32_t last_turn, bint stop_at_yellow, Log log
    ) except -1 nogil:
        """A game that is left with no candidate, or has no turn left, is lost."""
        cdef Moves *moves = wave.moves
        cdef uint32_t first_opener = self.index.line_count * LINE_WORDS
        # With one candidate, or after a miss between two, the next guess is sure to win.
        cdef bint foresees = self.plays_candidates and wave.knows_answers and log is None
        cdef uint64_t pairs = 0
        wave.told = self.told
        while wave.live:
            if wave.turn < self.openers.shape[0]:
                wave.play_everywhere(&self.openers[wave.turn, 0], first_opener + wave.turn)
            elif wave.turn == 0 and wave.drawn >= 0:
                wave.play_everywhere(self.index.word_at(wave.drawn), wave.drawn)
            else:
                wave.end(wave.sets.empty)
                if foresees and wave.turn:
                    wave.win_next(kernels.sized_at_most(&wave.sets, 1))
                    pairs = kernels.sized_at_most(&wave.sets, 2)
                if not wave.live:
                    break
                self.choose(wave)
            wave.turn += 1
            if log is not None and wave.turn > self.told:
                log.add(wave)
            kernels.compare(self.index.length, moves)
            if wave.turn > self.told:
                wave.won |= moves.won & wave.live
                wave.yellow |= moves.yellow & wave.live
            wave.end(wave.won | (wave.yellow if stop_at_yellow else 0))
            if wave.turn == <uint64_t>self.told + last_turn:
                wave.end(wave.live)
            wave.win_next(pairs)
            if wave.turn == 1 and wave.sampler.origins is not None:
                wave.enter_parts()
            elif wave.live:
                self.filter(wave, log is not None)
        return 0

    def solve(self, size_t slot, uint64_t key, list words not None, scores):
        """Play on the word in a slot. Each turn is (words[guess], won, scores[code])."""
        cdef Wave wave
        cdef Log log = Log()
        cdef int length = self.index.length
        cdef size_t i
        try:
            wave = self.idle.pop()
        except IndexError:
            wave = self.make_wave(self.sampler, 1)
        wave.start(1)
        wave.streams[0] = stream_of(key, 0)
        write_word(wave.moves.answers, 0, self.index.word_at(slot), length)
        self.play(wave, UINT32_MAX, False, log)
        self.idle.append(wave)
        return [
            (words[log.turns[i].guess], i == log.count - 1, scores[log.turns[i].code])
            for i in range(log.count)
        ]
