"""Scoring, filtering and the robot's solve loop, over words held as rows of bytes.

Python checks shapes and values before it calls in here, and turns the indices and codes that
come back into words and scores.
"""

cimport cython
from libc.math cimport llround, log2
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcmp, memcpy, memset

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


# ---- What long-running kernels share ----

@cython.final
cdef class StopFlag:
    """Set by one thread to make the kernels on other threads return early."""

    def set(self):
        __atomic_store_n(&self.raised, 1, __ATOMIC_RELAXED)

    def is_set(self):
        return stopped(self)

    def __reduce__(self):
        return StopFlag, ()  # another process cannot be reached, so there it stays unset


@cython.final
cdef class Arena:
    """Hands out zeroed, cache-aligned memory, and frees all of it when it is collected."""

    cdef void *take(self, size_t size) except NULL nogil:
        cdef void **blocks
        if self.count == self.capacity:
            blocks = <void **>realloc(self.blocks, (2 * self.count + 16) * sizeof(void *))
            if not blocks:
                with gil:
                    raise MemoryError()
            self.blocks, self.capacity = blocks, 2 * self.count + 16
        cdef void *block = calloc(size + 63, 1)
        if not block:
            with gil:
                raise MemoryError()
        self.blocks[self.count] = block
        self.count += 1
        return <void *>((<uintptr_t>block + 63) & ~<uintptr_t>63)

    def __dealloc__(self):
        for i in range(self.count):
            free(self.blocks[i])
        free(self.blocks)


cdef void fill_logs(int64_t *logs, size_t most) noexcept nogil:
    """Fill zeroed memory with the fixed-point log2 of each number, as the sum over its prime
    factors, so that equal products tie exactly: a part of 4 costs what four parts of 2 do."""
    cdef size_t prime, power, multiple
    cdef int64_t log
    for prime in range(2, most + 1):
        if logs[prime]:
            continue
        log, power = llround(log2(prime) * (1LL << LOG_BITS)), prime
        while power <= most:
            multiple = power
            while multiple <= most:
                logs[multiple] += log
                multiple += power
            power *= prime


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


# ---- Random streams ----

cdef inline uint64_t stream_of(uint64_t key, uint64_t game) noexcept nogil:
    """A game's stream starts at the game-th number of the key's own stream."""
    return random_at(key, game + 1)


cdef inline double random_fraction(uint64_t *stream) noexcept nogil:
    return <int64_t>(next_random(stream) >> 11) * (1.0 / 9007199254740992.0)


# ---- The robot ----

# A line whose heaviest word outweighs its lightest by more than this is summed word by word.
cdef double STEEP = 8


cdef struct Turn:
    int64_t game
    uint32_t number
    uint32_t guess
    uint32_t code
    uint32_t candidates


cdef struct Position:
    const WordSet *candidates
    uint32_t turns
    bint yellow
    bint won


cdef inline uint32_t size_of(const WordSet *members) noexcept nogil:
    return members.before[members.listed]


@cython.final
cdef class Board:
    """One thread's working memory: the answer, the candidates and, if asked for, the turns."""

    cdef Arena arena
    cdef uint32_t answer
    cdef uint8_t answer_copies[256]
    cdef WordSet opened, candidates
    cdef WordSet answer_alone  # only its size of 1 is ever read
    cdef double *line_bounds
    cdef bint recording
    cdef Turn *turns
    cdef size_t turn_count, turn_capacity

    def __cinit__(self, uint32_t line_count, bint recording):
        self.arena = Arena()
        self.recording = recording
        self.line_bounds = <double *>self.arena.take(line_count * sizeof(double))
        make_set(&self.opened, line_count, self.arena)
        make_set(&self.candidates, line_count, self.arena)
        make_set(&self.answer_alone, 0, self.arena)
        self.answer_alone.before[0] = 1

    def __dealloc__(self):
        free(self.turns)

    cdef int record(self, Turn turn) except -1 nogil:
        cdef Turn *turns
        if self.turn_count == self.turn_capacity:
            turns = <Turn *>realloc(self.turns, (2 * self.turn_count + 16) * sizeof(Turn))
            if not turns:
                with gil:
                    raise MemoryError()
            self.turns, self.turn_capacity = turns, 2 * self.turn_count + 16
        self.turns[self.turn_count] = turn
        self.turn_count += 1
        return 0


cdef int make_set(WordSet *members, uint32_t line_count, Arena arena) except -1:
    members.lines = <Line *>arena.take(line_count * sizeof(Line))
    members.live_limbs = (line_count + 63) // 64
    members.live = <uint64_t *>arena.take(members.live_limbs * sizeof(uint64_t))
    members.places = <uint32_t *>arena.take(line_count * sizeof(uint32_t))
    members.before = <uint32_t *>arena.take((line_count + 1) * sizeof(uint32_t))
    return 0


cdef inline size_t choose(bint condition, size_t yes, size_t no) noexcept nogil:
    """`yes if condition else no`, with no branch to mispredict."""
    return no ^ ((yes ^ no) & -<size_t>condition)


cdef inline void add_word(Line *lines, size_t word) noexcept nogil:
    lines[word // LINE_WORDS].limbs[word // 64 % LINE_LIMBS] |= 1ULL << word % 64


TURN = np.dtype(
    [("game", "i8"), ("turn", "u4"), ("guess", "u4"), ("code", "u4"), ("candidates", "u4")]
)


@cython.final
cdef class Player:
    """Plays the robot's games on one pool. It never changes, so threads can share it.

    `words` holds the pool's `size` words and then the openers; guesses and answers are its row
    numbers. `weights`, if given, must descend.

    A word is a set of *features*: "symbol c at position i", and "more than k copies of c". Two
    answers give a guess the same score exactly when they agree on each feature of the guess. So
    with a bitset of words for each feature, and one for "c, but not at i", filtering is about one
    AND a letter. Where the bitsets would take more than `index_bytes`, the candidates are scored
    one by one instead.
    """

    cdef Arena arena
    cdef uint8_t *words
    cdef uint8_t *earlier  # for each letter, its copies earlier in the word
    cdef uint32_t size, opener_count, line_count
    cdef int length, symbols
    cdef size_t cells  # positions times symbols
    cdef WordSet everything
    cdef Line *bitsets
    cdef uint32_t first_copy_feature[256]
    cdef double *weights
    cdef double *running_weights
    cdef double *heaviest  # by line, or -1 for a steep one
    cdef Board idle_board
    cdef Py_ssize_t most_turns

    def __cinit__(
        self,
        const uint8_t[:, ::1] words,
        uint32_t size,
        const double[::1] weights=None,
        size_t index_bytes=1 << 29,
    ):
        self.arena = Arena()
        self.size, self.opener_count = size, words.shape[0] - size
        self.length, self.symbols = words.shape[1], int(np.max(words)) + 1
        self.cells = self.length * self.symbols
        self.line_count = (size + LINE_WORDS - 1) // LINE_WORDS
        # A wrong pick rules out itself, and a symbol at some position.
        self.most_turns = self.opener_count + min(size, self.cells)
        self.words = <uint8_t *>self.arena.take(words.nbytes)
        self.earlier = <uint8_t *>self.arena.take(words.nbytes)
        memcpy(self.words, &words[0, 0], words.nbytes)
        make_set(&self.everything, self.line_count, self.arena)
        with nogil:
            self.fill_everything()
            self.index_features(index_bytes)
        if weights is not None:
            self.keep_weights(weights)

    cdef inline const uint8_t *word(self, size_t row) noexcept nogil:
        return self.words + row * self.length

    cdef inline Line *bitset(self, size_t feature) noexcept nogil:
        return self.bitsets + feature * self.line_count

    cdef void fill_everything(self) noexcept nogil:
        cdef uint32_t row, line
        for row in range(self.size):
            add_word(self.everything.lines, row)
        for line in range(self.line_count):
            self.everything.live[line // 64] |= 1ULL << line % 64
            self.everything.places[line] = line
            self.everything.before[line] = line * LINE_WORDS
        self.everything.before[self.line_count] = self.size
        self.everything.listed = self.line_count

    cdef size_t number_features(self) noexcept nogil:
        """Number the copy features after those for here and elsewhere, and count them all."""
        cdef uint8_t copies[256]
        cdef uint8_t most_copies[256]
        cdef const uint8_t *word
        cdef size_t row, features = 2 * self.cells
        cdef int i, symbol
        memset(copies, 0, 256)
        memset(most_copies, 0, 256)
        for row in range(self.size + self.opener_count):
            word = self.word(row)
            for i in range(self.length):
                self.earlier[row * self.length + i] = copies[word[i]]
                copies[word[i]] += 1
                most_copies[word[i]] = max(most_copies[word[i]], copies[word[i]])
            for i in range(self.length):
                copies[word[i]] = 0
        for symbol in range(self.symbols):
            self.first_copy_feature[symbol] = features
            features += max(1, most_copies[symbol])
        return features

    cdef int index_features(self, size_t index_bytes) except -1 nogil:
        cdef size_t row, needed = self.number_features() * self.line_count * sizeof(Line)
        cdef size_t cell
        cdef int i, symbol, earlier
        if needed > index_bytes:
            return 0
        self.bitsets = <Line *>self.arena.take(needed)
        for row in range(self.size):
            for i in range(self.length):
                symbol, earlier = self.word(row)[i], self.earlier[row * self.length + i]
                add_word(self.bitset(i * self.symbols + symbol), row)
                add_word(self.bitset(self.first_copy_feature[symbol] + earlier), row)
        for cell in range(self.cells):
            self.fill_elsewhere(cell)
        return 0

    cdef void fill_elsewhere(self, size_t cell) noexcept nogil:
        cdef size_t limb, symbol = cell % self.symbols
        cdef const uint64_t *here = <uint64_t *>self.bitset(cell)
        cdef const uint64_t *held = <uint64_t *>self.bitset(self.first_copy_feature[symbol])
        cdef uint64_t *elsewhere = <uint64_t *>self.bitset(self.cells + cell)
        for limb in range(<size_t>self.line_count * LINE_LIMBS):
            elsewhere[limb] = held[limb] & ~here[limb]

    cdef int keep_weights(self, const double[::1] weights) except -1:
        cdef double total = 0
        cdef uint32_t row, line
        self.weights = <double *>self.arena.take(self.size * sizeof(double))
        self.running_weights = <double *>self.arena.take(self.size * sizeof(double))
        for row in range(self.size):
            self.weights[row] = weights[row]
            total += weights[row]
            self.running_weights[row] = total
        self.heaviest = <double *>self.arena.take(self.line_count * sizeof(double))
        for line in range(self.line_count):
            row = line * LINE_WORDS
            is_steep = weights[row] > STEEP * weights[min(row + LINE_WORDS, self.size) - 1]
            self.heaviest[line] = -1 if is_steep else weights[row]
        return 0

    # -- Filtering --

    cdef inline int list_conditions(
        self, Board board, size_t guess, Condition *conditions, bint *yellow
    ) noexcept nogil:
        """Require the answer's side of each feature of the guess, and note any yellow."""
        cdef const uint8_t *letters = self.word(guess)
        cdef const uint8_t *earlier = self.earlier + guess * self.length
        cdef const uint8_t *answer = self.word(board.answer)
        cdef Line *bitsets = self.bitsets
        cdef size_t cell, copy, feature, lines = self.line_count, cells = self.cells
        cdef int i, yellows = 0, length = self.length, count = length
        cdef bint green, colored
        for i in range(length):
            green = answer[i] == letters[i]
            colored = board.answer_copies[letters[i]] > earlier[i]
            # Not this letter's own color, but over the word `colored` counts greens and yellows.
            yellows += colored - green
            cell = i * self.symbols + letters[i]
            copy = self.first_copy_feature[letters[i]]
            # One bitset serves for the position and the first copy: here, elsewhere, or not held.
            feature = choose(board.answer_copies[letters[i]] > 0, cell + (1 - green) * cells, copy)
            conditions[i] = Condition(bitsets + feature * lines, -<uint64_t>(feature == copy))
            # A later copy needs one more. Written anyway, it also pads the list with a true one.
            conditions[count] = Condition(bitsets + (copy + earlier[i]) * lines, colored - 1ULL)
            count += earlier[i] > 0
        yellow[0] |= yellows > 0
        return max(count, length + 1)

    cdef void narrow_by_scoring(
        self, const WordSet *candidates, const uint8_t *guess, uint32_t answer, WordSet *kept
    ) noexcept nogil:
        cdef uint32_t code = score_code(guess, self.word(answer), self.length)
        cdef uint32_t line, limb, row, place
        cdef uint64_t rest
        kernels.narrow(candidates, NULL, 0, kept)  # with no conditions, a copy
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

    # -- Picking --

    cdef inline uint32_t pick(
        self, Board board, const WordSet *candidates, uint64_t *stream
    ) noexcept nogil:
        cdef uint32_t count = size_of(candidates)
        if count == 1:
            return board.answer
        if self.weights:
            return self.pick_by_weight(board, candidates, stream)
        if count == self.size:
            return random_below(stream, count)
        return kernels.select(candidates, random_below(stream, count))

    cdef uint32_t pick_by_weight(
        self, Board board, const WordSet *candidates, uint64_t *stream
    ) noexcept nogil:
        """Rejection sampling, which spares summing the weights of all the candidates.

        A line is drawn by an upper bound on its weight: the exact sum where it is steep, and
        otherwise its size times its heaviest word, which the drawn word's own weight corrects.
        """
        cdef double total = 0, target
        cdef uint32_t line, place, size, row
        if candidates == &self.everything and self.weights[0] > 0:
            target = random_fraction(stream) * self.running_weights[self.size - 1]
            return first_above(self.running_weights, self.size, target)
        for line in range(candidates.listed):
            place = candidates.places[line]
            if self.heaviest[place] < 0:
                total += self.sum_line(&candidates.lines[place], place)
            else:
                size = candidates.before[line + 1] - candidates.before[line]
                total += size * self.heaviest[place]
            board.line_bounds[line] = total
        if total == 0:
            return kernels.select(candidates, random_below(stream, size_of(candidates)))
        while True:
            line = first_above(
                board.line_bounds, candidates.listed, random_fraction(stream) * total
            )
            place = candidates.places[line]
            if self.heaviest[place] < 0:
                target = board.line_bounds[line] - (board.line_bounds[line - 1] if line else 0)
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

    # -- The solve loop --

    cdef inline int take_turn(
        self, Board board, Position *position, uint32_t guess, WordSet *kept, bint stop_at_yellow
    ) except -1 nogil:
        cdef Condition conditions[2 * MAX_LENGTH]
        cdef const uint8_t *letters = self.word(guess)
        cdef int count
        position.turns += 1
        if board.recording:
            board.record(Turn(
                0,
                position.turns,
                guess,
                score_code(letters, self.word(board.answer), self.length),
                size_of(position.candidates),
            ))
        if guess == board.answer:
            position.won = True
            return 0
        count = self.list_conditions(board, guess, conditions, &position.yellow)
        if position.yellow and stop_at_yellow:
            return 0
        if size_of(position.candidates) == 2 and guess < self.size:
            position.candidates = &board.answer_alone
            return 0
        if self.bitsets:
            kernels.narrow(position.candidates, conditions, count, kept)
        else:
            self.narrow_by_scoring(position.candidates, letters, board.answer, kept)
        position.candidates = kept
        return 0

    cdef int open_game(self, Board board, uint32_t answer, Position *position) except -1 nogil:
        """Set the answer and play the openers, which is the same in each game on that answer."""
        cdef const uint8_t *letters = self.word(answer)
        cdef uint32_t opener
        cdef int i
        board.answer = answer
        memset(board.answer_copies, 0, self.symbols)
        for i in range(self.length):
            board.answer_copies[letters[i]] += 1
        position[0] = Position(&self.everything, 0, False, False)
        for opener in range(self.size, self.size + self.opener_count):
            if memcmp(self.word(opener), letters, self.length) == 0:
                return self.take_turn(board, position, answer, &board.opened, False)
            self.take_turn(board, position, opener, &board.opened, False)
        return 0

    cdef inline int finish_game(
        self, Board board, Position *position, uint64_t stream, bint stop_at_yellow
    ) except -1 nogil:
        cdef uint32_t guess
        while not (position.won or stop_at_yellow and position.yellow):
            guess = self.pick(board, position.candidates, &stream)
            self.take_turn(board, position, guess, &board.candidates, stop_at_yellow)
        return 0

    def solve(self, uint32_t answer, uint64_t key):
        """Play one game, and return a (guess, code) pair for each turn."""
        cdef Position position
        cdef size_t i
        # Taking the board away keeps it from a thread that runs while the result is built.
        cdef Board board = self.idle_board
        self.idle_board = None
        if board is None:
            board = Board(self.line_count, True)
        board.turn_count = 0
        self.open_game(board, answer, &position)
        self.finish_game(board, &position, stream_of(key, 0), False)
        turns = [(board.turns[i].guess, board.turns[i].code) for i in range(board.turn_count)]
        self.idle_board = board
        return turns

    def tally(
        self,
        const uint32_t[::1] answers,
        uint64_t attempts,
        uint64_t first,
        uint64_t last,
        uint64_t key,
        bint stop_at_yellow,
        StopFlag stop not None,
    ):
        """Play the games from `first` up to `last`; game g is on answer number g // attempts.

        `answers` starts at the first game's. Returns a histogram of the games' lengths and, for
        each answer, a row of its all-greens games, guesses and squared game lengths.
        """
        cdef int64_t[::1] histogram = np.zeros(self.most_turns + 1, np.int64)
        cdef int64_t[:, ::1] sums = np.zeros((answers.shape[0], 3), np.int64)
        cdef Board board = Board(self.line_count, False)
        cdef Position opened, position
        cdef uint64_t game = first, end
        cdef Py_ssize_t row
        with nogil:
            for row in range(answers.shape[0]):
                if stopped(stop):
                    break
                self.open_game(board, answers[row], &opened)
                end = min(last, (game // attempts + 1) * attempts)
                while game < end and not stopped(stop):
                    position = opened
                    self.finish_game(board, &position, stream_of(key, game), stop_at_yellow)
                    histogram[position.turns] += 1
                    sums[row, 0] += not position.yellow
                    sums[row, 1] += position.turns
                    sums[row, 2] += <int64_t>position.turns * position.turns
                    game += 1
        return np.trim_zeros(np.asarray(histogram), "b"), np.asarray(sums)

    def record(
        self,
        const uint32_t[::1] answers,
        uint64_t attempts,
        uint64_t first,
        uint64_t last,
        uint64_t key,
        StopFlag stop not None,
    ):
        """Play the games that `tally` would, and return every turn in an array of TURN."""
        cdef Board board = Board(self.line_count, True)
        cdef Position position
        cdef uint64_t game
        cdef size_t i
        with nogil:
            for game in range(first, last):
                if stopped(stop):
                    break
                self.open_game(board, answers[game // attempts - first // attempts], &position)
                self.finish_game(board, &position, stream_of(key, game), False)
                for i in range(board.turn_count - position.turns, board.turn_count):
                    board.turns[i].game = game
        return np.frombuffer((<char *>board.turns)[:board.turn_count * sizeof(Turn)], TURN)


cdef inline uint32_t first_above(const double *rising, uint32_t size, double target) noexcept nogil:
    """The first index whose value is above `target`, or else the last."""
    cdef uint32_t index = 0, half
    while size > 1:
        half = size // 2
        index += half * (rising[index + half - 1] <= target)
        size -= half
    return index
