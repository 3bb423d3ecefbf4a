"""Scoring, filtering and the robot's solve loop, over words held as rows of bytes.

Python checks shapes and values before it calls in here, and turns the indices and codes that
come back into words and scores.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcmp, memcpy, memset

from wordlesim._native.clues cimport Clue, read_row
from wordlesim._native.kernels cimport (
    BARRED,
    BLOCK,
    LINE_LIMBS,
    LINE_WORDS,
    MAX_LENGTH,
    Code,
    whole_blocks,
)
from wordlesim._native.memory cimport Stack
from wordlesim._native.parts cimport Parts, group, make_parts, sort_by_part
from wordlesim._native.platform cimport lowest_bit
from wordlesim._native.random cimport random_below, random_fraction, stream_of
from wordlesim._native.stop cimport stopped

import os

import numpy as np


cdef extern from "kernels.h":
    const Kernels *avx512_kernels()
    const Kernels *avx2_kernels()
    const Kernels *portable_kernels()


# ---- The vector tier ----

cdef const Kernels *kernels
cdef const Kernels *known_tiers[3]
known_tiers[:] = [avx512_kernels(), avx2_kernels(), portable_kernels()]


cdef const Kernels *active_kernels() noexcept nogil:
    return kernels


def tiers():
    """The vector tiers that this CPU can run, fastest first."""
    return [known_tiers[i].name.decode() for i in range(3) if known_tiers[i] != NULL]


def tier():
    return kernels.name.decode()


def use_tier(str name):
    global kernels
    for i in range(3):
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
    cdef int i, length = len(answer)
    if not len(guess) == len(answer) <= MAX_LENGTH:
        raise ValueError("the words must have one length, within the limit")
    for i in range(length):
        guess_symbols[i] = answer.find(guess[i:i + 1]) + 1
        answer_symbols[i] = answer.find(answer[i:i + 1]) + 1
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
        self.table.length, self.table.symbols = words.shape[1], symbols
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

cdef inline uint32_t size_of(const WordSet *members) noexcept nogil:
    return members.before[members.listed]


cdef inline size_t choose(bint condition, size_t yes, size_t no) noexcept nogil:
    """`yes if condition else no`, with no branch to mispredict."""
    return no ^ ((yes ^ no) & -<size_t>condition)


cdef inline void add_word(Line *lines, size_t word) noexcept nogil:
    lines[word // LINE_WORDS].limbs[word // 64 % LINE_LIMBS] |= 1ULL << word % 64


cdef inline void count_earlier(const uint8_t *word, int length, uint8_t *earlier) noexcept nogil:
    cdef int i, j
    for i in range(length):
        earlier[i] = 0
        for j in range(i):
            earlier[i] += word[j] == word[i]


@cython.final
cdef class Index:
    """Filters sets of one pool's words. It never changes, so threads can share it.

    A word is a set of *features*: "symbol c at position i", and "more than k copies of c". Two
    answers give a guess the same score exactly when they agree on each feature of the guess. So
    with a bitset of words for each feature, and one for "c, but not at i", filtering is about one
    AND a letter. Where the bitsets would take more than `most_bytes`, the candidates are scored
    one by one instead. A guess may be any word whose symbols are below `symbols`.
    """

    def __cinit__(self, const uint8_t[:, ::1] words, int symbols, size_t most_bytes=1 << 29):
        cdef uint32_t row, line
        self.arena = Arena()
        self.size, self.length, self.symbols = words.shape[0], words.shape[1], symbols
        self.line_count = (self.size + LINE_WORDS - 1) // LINE_WORDS
        self.words = <uint8_t *>self.arena.take(words.nbytes)
        memcpy(self.words, &words[0, 0], words.nbytes)
        self.make_set(&self.everything, self.arena)
        for row in range(self.size):
            add_word(self.everything.lines, row)
        for line in range(self.line_count):
            self.everything.live[line // 64] |= 1ULL << line % 64
            self.everything.places[line] = line
            self.everything.before[line] = line * LINE_WORDS
        self.everything.before[self.line_count] = self.size
        self.everything.listed = self.line_count
        cdef size_t needed = self.number_features() * self.line_count * sizeof(Line)
        if needed <= most_bytes:
            self.bitsets = <Line *>self.arena.take(needed)
            with nogil:
                self.fill_bitsets()

    cdef size_t number_features(self) noexcept nogil:
        """Number the copy features after those for here and elsewhere, and count them all. Each
        symbol's last has more copies than any word, and serves for any greater number."""
        cdef uint8_t most_copies[256]
        cdef uint8_t earlier[MAX_LENGTH]
        cdef size_t row, features = 2 * self.length * self.symbols
        cdef int i, symbol
        memset(most_copies, 0, 256)
        for row in range(self.size):
            count_earlier(self.word(row), self.length, earlier)
            for i in range(self.length):
                symbol = self.word(row)[i]
                most_copies[symbol] = max(most_copies[symbol], earlier[i] + 1)
        for symbol in range(self.symbols):
            self.first_copy_feature[symbol] = features
            features += most_copies[symbol] + 1
        self.first_copy_feature[self.symbols] = features
        return features

    cdef void fill_bitsets(self) noexcept nogil:
        cdef uint8_t earlier[MAX_LENGTH]
        cdef size_t row, cell, limb, cells = self.length * self.symbols
        cdef const uint64_t *here
        cdef const uint64_t *held
        cdef int i, symbol
        for row in range(self.size):
            count_earlier(self.word(row), self.length, earlier)
            for i in range(self.length):
                symbol = self.word(row)[i]
                add_word(self.bitset(i * self.symbols + symbol), row)
                add_word(self.bitset(self.first_copy_feature[symbol] + earlier[i]), row)
        for cell in range(cells):
            here = <uint64_t *>self.bitset(cell)
            held = <uint64_t *>self.bitset(self.first_copy_feature[cell % self.symbols])
            for limb in range(<size_t>self.line_count * LINE_LIMBS):
                (<uint64_t *>self.bitset(cells + cell))[limb] = held[limb] & ~here[limb]

    cdef int make_set(self, WordSet *members, Arena arena) except -1:
        members.lines = <Line *>arena.take(self.line_count * sizeof(Line))
        members.live_limbs = (self.line_count + 63) // 64
        members.live = <uint64_t *>arena.take(members.live_limbs * sizeof(uint64_t))
        members.places = <uint32_t *>arena.take(self.line_count * sizeof(uint32_t))
        members.before = <uint32_t *>arena.take((self.line_count + 1) * sizeof(uint32_t))
        return 0

    cdef void filter_by_answer(
        self, const WordSet *members, const uint8_t *guess, const uint8_t *answer, WordSet *kept
    ) noexcept nogil:
        self.filter_by_score(members, guess, score_code(guess, answer, self.length), kept)

    cdef void filter_by_score(
        self, const WordSet *members, const uint8_t *guess, uint32_t code, WordSet *kept
    ) noexcept nogil:
        """Keep the members that give the guess this code. `kept` may be `members` itself."""
        cdef Condition conditions[2 * MAX_LENGTH]
        cdef Clue clues[MAX_LENGTH]
        cdef Clue clue
        cdef int i, count = self.length
        if not read_row(guess, code, self.length, clues) or not self.bitsets:
            self.filter_by_scoring(members, guess, code, kept)
            return
        for i in range(self.length):
            clue = clues[i]
            count = require(
                self, i, guess[i], clue.earlier, clue.green, clue.shown, conditions, count
            )
        kernels.narrow(members, conditions, count, kept)

    cdef void filter_by_scoring(
        self, const WordSet *members, const uint8_t *guess, uint32_t code, WordSet *kept
    ) noexcept nogil:
        cdef uint32_t line, limb, row, place
        cdef uint64_t rest
        kernels.narrow(members, NULL, 0, kept)  # with no conditions, a copy
        for line in range(kept.listed):
            place = kept.places[line]
            for limb in range(<uint32_t>LINE_LIMBS):
                rest = kept.lines[place].limbs[limb]
                while rest:
                    row = place * LINE_WORDS + limb * 64 + lowest_bit(rest)
                    if score_code(guess, self.word(row), self.length) != code:
                        kept.lines[place].limbs[limb] ^= 1ULL << row % 64
                    rest &= rest - 1
        kernels.narrow(kept, NULL, 0, kept)  # and a recount

    def filter(self, const uint8_t[:, ::1] guesses, codes):
        """The rising rows of the words that give each guess its code."""
        cdef Arena arena = Arena()
        cdef WordSet kept
        cdef uint32_t rank
        self.make_set(&kept, arena)
        kernels.narrow(&self.everything, NULL, 0, &kept)
        cdef Py_ssize_t turn
        for turn, code in enumerate(codes):
            self.filter_by_score(&kept, &guesses[turn, 0], code, &kept)
        cdef uint32_t[::1] rows = np.empty(size_of(&kept), np.uint32)
        for rank in range(size_of(&kept)):
            rows[rank] = kernels.select(&kept, rank)
        return np.asarray(rows)


cdef inline int require(
    Index index,
    int position,
    int symbol,
    int earlier,
    bint green,
    int copies,
    Condition *conditions,
    int count,
) noexcept nogil:
    """Write what one letter of a guess asks, given the answer's `copies` of it, and count on."""
    cdef size_t cell = position * index.symbols + symbol, first = index.first_copy_feature[symbol]
    cdef size_t later = min(first + earlier, index.first_copy_feature[symbol + 1] - 1U)
    # One bitset serves for the position and the first copy: here, elsewhere, or not held.
    cdef size_t feature = choose(
        copies > 0, cell + (1 - green) * index.length * index.symbols, first
    )
    conditions[position] = Condition(index.bitset(feature), -<uint64_t>(feature == first))
    # A later copy needs one more. Written anyway, it also pads the list with a true one.
    conditions[count] = Condition(index.bitset(later), (copies > earlier) - 1ULL)
    return count + (earlier > 0)


# ---- Picking ----

# A line whose heaviest word outweighs its lightest by more than this is summed word by word.
cdef double STEEP = 8


@cython.final
cdef class Sampler:
    """Picks a member of a set, uniformly or by `weights`, which must descend."""

    cdef Arena arena
    cdef Index index
    cdef double *weights
    cdef double *running_weights
    cdef double *heaviest  # by line, or -1 for a steep one

    def __cinit__(self, Index index not None, const double[::1] weights=None):
        self.arena, self.index = Arena(), index
        if weights is not None:
            self.keep_weights(weights)

    cdef int keep_weights(self, const double[::1] weights) except -1:
        cdef double total = 0
        cdef uint32_t row, line
        self.weights = <double *>self.arena.take(self.index.size * sizeof(double))
        self.running_weights = <double *>self.arena.take(self.index.size * sizeof(double))
        for row in range(self.index.size):
            self.weights[row] = weights[row]
            total += weights[row]
            self.running_weights[row] = total
        self.heaviest = <double *>self.arena.take(self.index.line_count * sizeof(double))
        for line in range(self.index.line_count):
            row = line * LINE_WORDS
            is_steep = weights[row] > STEEP * weights[min(row + LINE_WORDS, self.index.size) - 1]
            self.heaviest[line] = -1 if is_steep else weights[row]
        return 0

    cdef inline uint32_t pick(
        self, double *line_bounds, const WordSet *candidates, uint64_t *stream
    ) noexcept nogil:
        cdef uint32_t count = size_of(candidates)
        if self.weights:
            return self.pick_by_weight(line_bounds, candidates, stream)
        if count == self.index.size:
            return random_below(stream, count)
        return kernels.select(candidates, random_below(stream, count))

    cdef uint32_t pick_by_weight(
        self, double *line_bounds, const WordSet *candidates, uint64_t *stream
    ) noexcept nogil:
        """Rejection sampling, which spares summing the weights of all the candidates.

        A line is drawn by an upper bound on its weight: the exact sum where it is steep, and
        otherwise its size times its heaviest word, which the drawn word's own weight corrects.
        """
        cdef double total = 0, target
        cdef uint32_t line, place, size, row
        if candidates == &self.index.everything and self.weights[0] > 0:
            target = random_fraction(stream) * self.running_weights[self.index.size - 1]
            return first_above(self.running_weights, self.index.size, target)
        for line in range(candidates.listed):
            place = candidates.places[line]
            if self.heaviest[place] < 0:
                total += self.sum_line(&candidates.lines[place], place)
            else:
                size = candidates.before[line + 1] - candidates.before[line]
                total += size * self.heaviest[place]
            line_bounds[line] = total
        if total == 0:
            return kernels.select(candidates, random_below(stream, size_of(candidates)))
        while True:
            line = first_above(
                line_bounds, candidates.listed, random_fraction(stream) * total
            )
            place = candidates.places[line]
            if self.heaviest[place] < 0:
                target = line_bounds[line] - (line_bounds[line - 1] if line else 0)
                return self.walk_line(
                    &candidates.lines[place], place, random_fraction(stream) * target
                )
            size = candidates.before[line + 1] - candidates.before[line]
            row = kernels.select(candidates, candidates.before[line] + random_below(stream, size))
            if random_fraction(stream) * self.heaviest[place] <= self.weights[row]:
                return row

    cdef inline double sum_line(self, const Line *members, uint32_t place) noexcept nogil:
        cdef double total = 0
        cdef uint64_t rest
        cdef uint32_t limb
        for limb in range(<uint32_t>LINE_LIMBS):
            rest = members.limbs[limb]
            while rest:
                total += self.weights[place * LINE_WORDS + limb * 64 + lowest_bit(rest)]
                rest &= rest - 1
        return total

    cdef inline uint32_t walk_line(
        self, const Line *members, uint32_t place, double target
    ) noexcept nogil:
        """The member at which the weights add up to more than `target`, or else the last."""
        cdef uint64_t rest
        cdef uint32_t limb, row = 0
        for limb in range(<uint32_t>LINE_LIMBS):
            rest = members.limbs[limb]
            while rest:
                row = place * LINE_WORDS + limb * 64 + lowest_bit(rest)
                target -= self.weights[row]
                if target < 0:
                    return row
                rest &= rest - 1
        return row


cdef inline uint32_t first_above(const double *rising, uint32_t size, double target) noexcept nogil:
    """The first index whose value is above `target`, or else the last."""
    cdef uint32_t index = 0, half
    while size > 1:
        half = size // 2
        index += half * (rising[index + half - 1] <= target)
        size -= half
    return index


# ---- The solve loop ----

cdef struct TurnRecord:
    int64_t game
    uint32_t number
    uint32_t guess
    uint32_t code
    uint32_t candidates


cdef struct Standing:
    const WordSet *candidates
    uint32_t turns
    bint yellow
    bint won


TURN = np.dtype(
    [("game", "i8"), ("turn", "u4"), ("guess", "u4"), ("code", "u4"), ("candidates", "u4")]
)


@cython.final
cdef class Scratch:
    """One thread's working memory: the answer, the candidates and, if asked for, the turns."""

    cdef Arena arena
    cdef uint32_t answer
    cdef uint8_t answer_copies[256]
    cdef WordSet opened, candidates
    cdef double *line_bounds
    cdef bint recording
    cdef TurnRecord *turns
    cdef size_t turn_count, turn_capacity

    def __cinit__(self, Index index not None, bint recording):
        self.arena = Arena()
        self.recording = recording
        self.line_bounds = <double *>self.arena.take(index.line_count * sizeof(double))
        index.make_set(&self.opened, self.arena)
        index.make_set(&self.candidates, self.arena)

    def __dealloc__(self):
        free(self.turns)

    cdef int record(self, TurnRecord turn) except -1 nogil:
        cdef TurnRecord *turns
        if self.turn_count == self.turn_capacity:
            turns = <TurnRecord *>realloc(
                self.turns, (2 * self.turn_count + 16) * sizeof(TurnRecord)
            )
            if not turns:
                with gil:
                    raise MemoryError()
            self.turns, self.turn_capacity = turns, 2 * self.turn_count + 16
        self.turns[self.turn_count] = turn
        self.turn_count += 1
        return 0


@cython.final
cdef class Tally:
    """A histogram of game lengths, and by answer: all-greens games, guesses, squared lengths."""

    cdef int64_t[::1] histogram
    cdef int64_t[:, ::1] sums

    def __cinit__(self, Py_ssize_t answers, Py_ssize_t most_turns):
        self.histogram = np.zeros(most_turns + 1, np.int64)
        self.sums = np.zeros((answers, 3), np.int64)

    cdef inline void add(self, Py_ssize_t row, Standing game) noexcept nogil:
        self.histogram[game.turns] += 1
        self.sums[row, 0] += not game.yellow
        self.sums[row, 1] += game.turns
        self.sums[row, 2] += <int64_t>game.turns * game.turns


@cython.final
cdef class Player:
    """Plays the robot's games. It never changes, so threads can share it.

    Guesses and answers are rows of the index, and the openers' rows follow those.
    """

    cdef Index index
    cdef Sampler sampler
    cdef const uint8_t[:, ::1] words
    cdef uint8_t[:, ::1] earlier  # for each letter, its copies earlier in the word
    cdef Scratch idle_scratch
    cdef Py_ssize_t most_turns
    cdef uint32_t one
    cdef WordSet answer_alone  # only its size of 1 is ever read

    def __cinit__(self, Sampler sampler not None, const uint8_t[:, ::1] openers):
        cdef Index index = sampler.index
        self.index, self.sampler = index, sampler
        self.words = np.vstack([<uint8_t[:index.size, :index.length]>index.words, openers])
        self.earlier = np.empty_like(self.words)
        for row in range(self.words.shape[0]):
            count_earlier(&self.words[row, 0], index.length, &self.earlier[row, 0])
        # A wrong pick rules out itself, and a symbol at some position.
        self.most_turns = min(index.size, <uint32_t>(index.length * index.symbols))
        self.most_turns += openers.shape[0]
        self.one, self.answer_alone.before = 1, &self.one

    cdef inline int take_turn(
        self,
        Scratch scratch,
        Standing *standing,
        uint32_t guess,
        WordSet *kept,
        bint stop_at_yellow,
    ) except -1 nogil:
        cdef Condition conditions[2 * MAX_LENGTH]
        cdef const uint8_t *letters = &self.words[guess, 0]
        cdef const uint8_t *earlier = &self.earlier[guess, 0]
        cdef const uint8_t *answer = self.index.word(scratch.answer)
        cdef int i, copies, yellows = 0, length = self.index.length, count = length
        cdef bint green
        standing.turns += 1
        if scratch.recording:
            scratch.record(TurnRecord(
                0,
                standing.turns,
                guess,
                score_code(letters, answer, length),
                size_of(standing.candidates),
            ))
        if guess == scratch.answer:
            standing.won = True
            return 0
        for i in range(length):
            green, copies = answer[i] == letters[i], scratch.answer_copies[letters[i]]
            # Not this letter's own color, but over the word this counts the yellows.
            yellows += (copies > earlier[i]) - green
            count = require(self.index, i, letters[i], earlier[i], green, copies, conditions, count)
        standing.yellow |= yellows > 0
        if standing.yellow and stop_at_yellow:
            return 0
        if size_of(standing.candidates) == 2 and guess < self.index.size:
            standing.candidates = &self.answer_alone
            return 0
        if self.index.bitsets:
            kernels.narrow(standing.candidates, conditions, max(count, length + 1), kept)
        else:
            self.index.filter_by_answer(standing.candidates, letters, answer, kept)
        standing.candidates = kept
        return 0

    cdef int open_game(self, Scratch scratch, uint32_t answer, Standing *standing) except -1 nogil:
        """Set the answer and play the openers, which is the same in each game on that answer."""
        cdef const uint8_t *letters = self.index.word(answer)
        cdef uint32_t opener
        cdef int i
        scratch.answer = answer
        memset(scratch.answer_copies, 0, self.index.symbols)
        for i in range(self.index.length):
            scratch.answer_copies[letters[i]] += 1
        standing[0] = Standing(&self.index.everything, 0, False, False)
        for opener in range(self.index.size, self.words.shape[0]):
            if memcmp(&self.words[opener, 0], letters, self.index.length) == 0:
                return self.take_turn(scratch, standing, answer, &scratch.opened, False)
            self.take_turn(scratch, standing, opener, &scratch.opened, False)
        return 0

    cdef inline int finish_game(
        self, Scratch scratch, Standing *standing, uint64_t stream, bint stop_at_yellow
    ) except -1 nogil:
        cdef uint32_t guess
        while not (standing.won or stop_at_yellow and standing.yellow):
            guess = scratch.answer
            if size_of(standing.candidates) > 1:
                guess = self.sampler.pick(scratch.line_bounds, standing.candidates, &stream)
            self.take_turn(scratch, standing, guess, &scratch.candidates, stop_at_yellow)
        return 0

    def solve(self, uint32_t answer, uint64_t key):
        """Play one game, and return a (guess, code) pair for each turn."""
        cdef Standing standing
        cdef size_t i
        # Taking the scratch away keeps it from a thread that runs while the result is built.
        cdef Scratch scratch = self.idle_scratch
        self.idle_scratch = None
        if scratch is None:
            scratch = Scratch(self.index, True)
        scratch.turn_count = 0
        self.open_game(scratch, answer, &standing)
        self.finish_game(scratch, &standing, stream_of(key, 0), False)
        turns = [(scratch.turns[i].guess, scratch.turns[i].code) for i in range(scratch.turn_count)]
        self.idle_scratch = scratch
        return turns

    def tally(
        self,
        const uint32_t[::1] answers,
        uint64_t attempts,
        uint64_t first,
        uint64_t last,
        uint64_t key,
        bint stop_at_yellow,
        const uint8_t[::1] stop not None,
    ):
        """Play the games from `first` up to `last`; game g is on answer number g // attempts.

        `answers` starts at the first game's. Returns a histogram of the games' lengths and, for
        each answer, a row of its all-greens games, guesses and squared game lengths.
        """
        cdef Tally tally = Tally(answers.shape[0], self.most_turns)
        cdef Scratch scratch = Scratch(self.index, False)
        cdef Standing opened, standing
        cdef uint64_t game = first, end
        cdef Py_ssize_t row
        with nogil:
            for row in range(answers.shape[0]):
                if stopped(&stop[0]):
                    break
                self.open_game(scratch, answers[row], &opened)
                end = min(last, (game // attempts + 1) * attempts)
                while game < end and not stopped(&stop[0]):
                    standing = opened
                    self.finish_game(scratch, &standing, stream_of(key, game), stop_at_yellow)
                    tally.add(row, standing)
                    game += 1
        return np.trim_zeros(np.asarray(tally.histogram), "b"), np.asarray(tally.sums)

    def record(
        self,
        const uint32_t[::1] answers,
        uint64_t attempts,
        uint64_t first,
        uint64_t last,
        uint64_t key,
        const uint8_t[::1] stop not None,
    ):
        """Play the games that `tally` would, and return every turn in an array of TURN."""
        cdef Scratch scratch = Scratch(self.index, True)
        cdef Standing standing
        cdef uint64_t game
        cdef size_t i
        with nogil:
            for game in range(first, last):
                if stopped(&stop[0]):
                    break
                self.open_game(scratch, answers[game // attempts - first // attempts], &standing)
                self.finish_game(scratch, &standing, stream_of(key, game), False)
                for i in range(scratch.turn_count - standing.turns, scratch.turn_count):
                    scratch.turns[i].game = game
        cdef size_t size = scratch.turn_count * sizeof(TurnRecord)
        return np.frombuffer((<char *>scratch.turns)[:size], TURN)
