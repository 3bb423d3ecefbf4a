"""Hangman on words of one length: filtering, the value of each letter, and whole game trees.

A *spot* is a letter together with all the positions where some word has it. A letter splits the
candidates by its spot, and those with none of its spots are its misses.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from wordlesim._core cimport WordTable, active_kernels
from wordlesim._native.cache cimport EXACT, LOWER, Cache, Entry, Key, Kind, key_plus
from wordlesim._native.kernels cimport Range, list_unbarred, whole_blocks
from wordlesim._native.logs cimport LOG_BITS, fill_logs
from wordlesim._native.memory cimport Arena, Mark, Stack
from wordlesim._native.platform cimport count_bits
from wordlesim._native.random cimport random_at
from wordlesim._native.stop cimport StopCondition, check_stop

import numpy as np

from wordlesim._base.tasks import Stopped


cdef enum StrategyNumber:
    ENTROPY
    HITS_ONLY
    OCCURRENCES
    MOST_WORDS
    OPTIMAL

STRATEGIES = ("entropy", "hits-only", "occurrences", "most-words", "optimal")

cdef enum:
    LONGEST = 64
    BLANK = 255
    CACHE_BYTES = 1 << 28
    NO_LIMIT = 1 << 30

MAX_LENGTH, BLANK_SYMBOL = LONGEST, BLANK


cdef struct Rowset:
    # The candidates, as rows of the index.
    uint32_t *rows
    uint32_t size


cdef struct Effect:
    # What one symbol does to a set of candidates.
    uint32_t hits
    uint32_t spots
    int64_t copies
    int64_t hit_logs  # the sum of n log n over the parts that hit
    double value


@cython.final
cdef class SpotIndex:
    """The words and their spots. It never changes, so threads can share it."""

    cdef Arena arena
    cdef WordTable table
    cdef uint32_t size, spot_count
    cdef int length, symbols
    cdef uint8_t is_letter[256]
    cdef uint32_t *spots  # `length` a word: the spot of each position's symbol
    cdef uint8_t *spot_symbols
    cdef uint8_t *spot_copies
    cdef int64_t *logs

    def __cinit__(self, const uint8_t[:, ::1] words, const uint8_t[::1] is_letter):
        self.arena = Arena()
        self.size, self.length, self.symbols = words.shape[0], words.shape[1], is_letter.shape[0]
        self.table = WordTable(words, self.symbols)
        memcpy(self.is_letter, &is_letter[0], self.symbols)
        self.logs = <int64_t *>self.arena.take((self.size + 1) * sizeof(int64_t))
        self.spots = <uint32_t *>self.arena.take(words.size * sizeof(uint32_t))
        self.spot_symbols = <uint8_t *>self.arena.take(words.size)
        self.spot_copies = <uint8_t *>self.arena.take(words.size)
        cdef Arena scratch = Arena()
        cdef size_t most = min(words.size, self.symbols << int(self.length))
        cdef size_t slots = 2 << int(most).bit_length()
        cdef uint32_t *numbers = <uint32_t *>scratch.take(slots * sizeof(uint32_t))
        cdef uint64_t *positions = <uint64_t *>scratch.take(most * sizeof(uint64_t))
        with nogil:
            fill_logs(self.logs, self.size)
            self.number_spots(&words[0, 0], numbers, slots, positions)

    cdef void number_spots(
        self, const uint8_t *words, uint32_t *numbers, size_t slots, uint64_t *positions
    ) noexcept nogil:
        """`numbers` is an open hash table of spot numbers plus one."""
        cdef uint64_t where[256]
        cdef const uint8_t *word
        cdef size_t row, slot
        cdef uint32_t spot
        cdef int i
        memset(where, 0, sizeof(where))
        for row in range(self.size):
            word = words + row * self.length
            for i in range(self.length):
                where[word[i]] |= 1ULL << i
            for i in range(self.length):
                slot = random_at(where[word[i]], word[i]) & slots - 1
                while numbers[slot]:
                    spot = numbers[slot] - 1
                    if positions[spot] == where[word[i]] and self.spot_symbols[spot] == word[i]:
                        break
                    slot = slot + 1 & slots - 1
                else:
                    spot, self.spot_count = self.spot_count, self.spot_count + 1
                    numbers[slot], positions[spot] = spot + 1, where[word[i]]
                    self.spot_symbols[spot] = word[i]
                    self.spot_copies[spot] = count_bits(where[word[i]])
                self.spots[row * self.length + i] = spot
            for i in range(self.length):
                where[word[i]] = 0

    def matches(self, bytes pattern not None, bytes missed not None):
        """The rows of the words that fit. A symbol that is shown, missed or not a letter has just
        the copies that the pattern shows."""
        cdef Range ranges[LONGEST + 256]
        cdef int i, count = 0
        cdef uint8_t shown[256]
        cdef uint8_t known[256]
        cdef uint8_t symbol
        if len(pattern) != self.length:
            raise ValueError("the pattern has another length")
        memset(shown, 0, 256)
        memset(known, 0, 256)
        for symbol in missed:
            known[symbol] = True
        for i, symbol in enumerate(pattern):
            if symbol != BLANK:
                ranges[count] = Range(i, symbol, 0)
                shown[symbol] += 1
                count += 1
        for i in range(self.symbols):
            if shown[i] or known[i] or not self.is_letter[i]:
                ranges[count] = Range(self.length + i, shown[i], 0)
                count += 1
        cdef Arena scratch = Arena()
        cdef uint8_t *marks = <uint8_t *>scratch.take(whole_blocks(self.size))
        cdef size_t size = active_kernels().bar_guesses(
            &self.table.table, ranges, count, self.table.unbarred, marks
        )
        found = bytearray(size * sizeof(uint32_t))
        list_unbarred(marks, self.size, size, <uint32_t *><char *>found)
        return found


@cython.final
cdef class LetterSearch:
    """One thread's working memory for a SpotIndex, with the cache of the exact search."""

    cdef SpotIndex index
    cdef Arena arena
    cdef Stack stack
    cdef Cache cache
    cdef uint32_t *counts  # by spot; all zero between uses
    cdef uint32_t *touched
    cdef StrategyNumber strategy
    cdef double penalty
    cdef StopCondition stop_condition
    cdef uint64_t steps
    cdef readonly uint64_t nodes  # positions that the cache did not settle

    def __cinit__(self, SpotIndex index not None):
        self.index, self.arena, self.stack = index, Arena(), Stack()
        self.counts = <uint32_t *>self.arena.take((index.spot_count + 1) * sizeof(uint32_t))
        self.touched = <uint32_t *>self.arena.take((index.spot_count + 2) * sizeof(uint32_t))

    cdef Rowset start(self, rows, int strategy, double penalty, StopCondition stop_condition):
        """Begin a call on a bytes-like array of 32-bit rows, which are copied to be reordered."""
        cdef bytes packed = bytes(rows)
        self.strategy, self.penalty = <StrategyNumber>strategy, penalty
        self.stop_condition, self.stack.top = stop_condition, Mark(0, 0)
        if self.strategy == OPTIMAL and self.cache is None:
            self.cache = Cache(CACHE_BYTES)
        cdef void *copy = self.stack.take(len(packed))
        memcpy(copy, <char *>packed, len(packed))
        return Rowset(<uint32_t *>copy, len(packed) // sizeof(uint32_t))

    def rank(self, rows, int strategy, double penalty):
        """(symbol, value) for each symbol, best first, by a strategy that is not a search."""
        cdef Rowset words = self.start(rows, strategy, penalty, StopCondition(NULL, 0))
        cdef Effect letters[256]
        cdef int order[256]
        cdef int i, place
        self.evaluate(words, letters)
        for i in range(self.index.symbols):
            place = i
            while place and self.is_better(words, letters, i, order[place - 1]):
                order[place] = order[place - 1]
                place -= 1
            order[place] = i
        return [(order[i], letters[order[i]].value) for i in range(self.index.symbols)]

    def rank_exactly(self, rows, const uint8_t[::1] stop not None, double deadline):
        """(symbol, total misses, whether it splits) for the best letter, and then for as many
        others as the time allows."""
        cdef Rowset words = self.start(rows, OPTIMAL, 0, StopCondition(&stop[0], deadline))
        cdef Effect letters[256]
        cdef int64_t least, total
        cdef int best, symbol, i
        self.count(words, letters)
        with nogil:
            least = self.least_misses(words, NO_LIMIT)
            best = self.first_optimal(words, letters, least)
        found = []
        by_misses = sorted([(words.size - letters[i].hits, i) for i in range(self.index.symbols)])
        for misses, symbol in by_misses:
            if symbol == best:
                found.append((symbol, least, True))
            elif not splits(words, &letters[symbol]):
                found.append((symbol, least + misses, False))
            else:
                try:
                    with nogil:
                        total = self.misses_after(words, symbol, NO_LIMIT)
                except Stopped:
                    continue
                found.append((symbol, total, True))
        return found

    def play_all(
        self,
        const uint8_t[::1] is_secret,
        int strategy,
        double penalty,
        const uint8_t[::1] stop not None,
        double deadline,
    ):
        """The guesses and misses on each word that is a secret, from one walk of the game tree."""
        cdef uint8_t[:, ::1] played = np.zeros((self.index.size, 2), np.uint8)
        rows = np.arange(self.index.size, dtype=np.uint32)
        cdef Rowset words = self.start(rows, strategy, penalty, StopCondition(&stop[0], deadline))
        with nogil:
            self.walk(words, 0, 0, &is_secret[0], &played[0, 0])
        return np.asarray(played)

    # ---- Splitting ----

    cdef void count(self, Rowset words, Effect *letters) noexcept nogil:
        cdef const uint32_t *spots
        cdef uint32_t *counts = self.counts
        cdef size_t i, j, size, touched = 0, length = self.index.length
        cdef Effect *letter
        memset(letters, 0, self.index.symbols * sizeof(Effect))
        if words.size * length > self.index.spot_count:
            for i in range(words.size):
                spots = self.index.spots + words.rows[i] * length
                for j in range(length):
                    counts[spots[j]] += 1
            for i in range(self.index.spot_count):
                self.touched[touched] = i
                touched += counts[i] > 0
        else:
            for i in range(words.size):
                spots = self.index.spots + words.rows[i] * length
                for j in range(length):
                    self.touched[touched] = spots[j]
                    touched += counts[spots[j]] == 0
                    counts[spots[j]] += 1
        for i in range(touched):
            j = self.touched[i]
            letter = &letters[self.index.spot_symbols[j]]
            size = counts[j] // self.index.spot_copies[j]  # each copy was counted
            letter.hits += size
            letter.spots += 1
            letter.copies += counts[j]
            letter.hit_logs += size * self.index.logs[size]
            counts[j] = 0

    cdef Py_ssize_t split(self, Rowset words, int symbol, Rowset **result) except -1 nogil:
        """The parts of a symbol, on the stack. The first has the misses, and may be empty."""
        cdef uint32_t *spot_of = <uint32_t *>self.stack.take(words.size * sizeof(uint32_t))
        cdef uint32_t *rows = <uint32_t *>self.stack.take(words.size * sizeof(uint32_t))
        cdef uint32_t spot, miss = self.index.spot_count
        cdef const uint32_t *spots
        cdef size_t i, j, count = 1, length = self.index.length
        self.touched[0] = miss
        for i in range(words.size):
            spots, spot = self.index.spots + words.rows[i] * length, miss
            for j in range(length):
                spot = spots[j] if self.index.spot_symbols[spots[j]] == symbol else spot
            spot_of[i], self.touched[count] = spot, spot
            count += (self.counts[spot] == 0) & (spot != miss)
            self.counts[spot] += 1
        cdef Rowset *parts = <Rowset *>self.stack.take(count * sizeof(Rowset))
        for i in range(count):
            parts[i] = Rowset(rows, 0)
            rows += self.counts[self.touched[i]]
            self.counts[self.touched[i]] = i
        for i in range(words.size):
            j = self.counts[spot_of[i]]
            parts[j].rows[parts[j].size] = words.rows[i]
            parts[j].size += 1
        for i in range(count):
            self.counts[self.touched[i]] = 0
        result[0] = parts
        return count

    # ---- Greedy strategies ----

    cdef void evaluate(self, Rowset words, Effect *letters) noexcept nogil:
        cdef double scale = <double>words.size * (1LL << LOG_BITS)
        cdef Effect *letter
        cdef int symbol
        self.count(words, letters)
        for symbol in range(self.index.symbols):
            letter = &letters[symbol]
            if self.strategy == ENTROPY:
                letter.value = (
                    self.information(words, letter)
                    - self.penalty * (words.size - letter.hits) * (1LL << LOG_BITS)
                ) / scale
            elif self.strategy == HITS_ONLY:
                letter.value = (letter.hits * self.index.logs[words.size] - letter.hit_logs) / scale
            else:
                letter.value = letter.copies if self.strategy == OCCURRENCES else letter.hits

    cdef inline int64_t information(self, Rowset words, const Effect *letter) noexcept nogil:
        """The letter's entropy times the candidates, in fixed point so that ties are exact."""
        cdef const int64_t *logs = self.index.logs
        cdef uint32_t misses = words.size - letter.hits
        return words.size * logs[words.size] - letter.hit_logs - misses * logs[misses]

    cdef inline bint is_better(
        self, Rowset words, const Effect *letters, int symbol, int other
    ) noexcept nogil:
        cdef const Effect *ours = &letters[symbol]
        cdef const Effect *theirs = &letters[other]
        if splits(words, ours) != splits(words, theirs):
            return splits(words, ours)
        if ours.value == theirs.value and self.strategy == MOST_WORDS:
            return self.information(words, ours) > self.information(words, theirs)
        return ours.value > theirs.value

    cdef int walk(
        self, Rowset words, int guesses, int misses, const uint8_t *is_secret, uint8_t *played
    ) except -1 nogil:
        cdef Mark before = self.stack.top
        cdef Rowset *parts
        cdef size_t i
        cdef bint wanted = False
        for i in range(words.size):
            wanted |= is_secret[words.rows[i]]
        if not wanted:
            return 0
        if words.size == 1:
            played[2 * <size_t>words.rows[0]] = guesses
            played[2 * <size_t>words.rows[0] + 1] = misses
            return 0
        self.poll(words)
        cdef int symbol = self.choose(words)
        cdef bint costs = self.index.is_letter[symbol]
        for i in range(<size_t>self.split(words, symbol, &parts)):
            self.walk(parts[i], guesses + costs, misses + (costs and i == 0), is_secret, played)
        self.stack.top = before
        return 0

    cdef int choose(self, Rowset words) except -1 nogil:
        """The strategy's letter, or first any other symbol that splits, as those show for free."""
        cdef Effect *letters = <Effect *>self.stack.take(self.index.symbols * sizeof(Effect))
        cdef int symbol, best = 0
        self.evaluate(words, letters)
        for symbol in range(self.index.symbols):
            if not self.index.is_letter[symbol] and splits(words, &letters[symbol]):
                return symbol
            if self.is_better(words, letters, symbol, best):
                best = symbol
        if self.strategy == OPTIMAL:
            return self.first_optimal(words, letters, self.least_misses(words, NO_LIMIT))
        return best

    # ---- The exact search ----
    # Given a limit, these return the exact total if it is below the limit, and otherwise a lower
    # bound that is not.

    cdef int first_optimal(
        self, Rowset words, const Effect *letters, int64_t least
    ) except -1 nogil:
        cdef int symbol
        for symbol in range(self.index.symbols):
            if splits(words, &letters[symbol]) and words.size - letters[symbol].hits <= least:
                if self.misses_after(words, symbol, least + 1) == least:
                    return symbol
        return BLANK

    cdef int64_t least_misses(self, Rowset words, int64_t limit) except -1 nogil:
        if words.size <= 1:
            return 0
        cdef Key key = key_of(words)
        cdef const Entry *entry = self.cache.find(key)
        if entry and (entry.kind == EXACT or entry.total >= limit):
            return entry.total
        cdef int64_t total, misses, known = entry.total if entry else 0, best = NO_LIMIT
        cdef Mark before = self.stack.top
        cdef Effect *letters = <Effect *>self.stack.take(self.index.symbols * sizeof(Effect))
        cdef int symbol
        self.poll(words)
        self.count(words, letters)
        while best > known:
            symbol = take_likeliest(words, letters, self.index.symbols, &misses)
            if misses >= min(best, limit):
                best = min(best, misses)
                break
            total = self.misses_after(words, symbol, min(best, limit))
            best = min(best, total)
            # A letter that cannot miss is free, and knowing more never costs a miss.
            if misses == 0:
                break
        self.stack.top = before
        best = max(best, known)
        cdef Kind kind = EXACT if best < limit else LOWER
        self.cache.store(Entry(key, best, min(words.size, 0xFFFFU), kind))
        return best

    cdef int64_t misses_after(self, Rowset words, int symbol, int64_t limit) except -1 nogil:
        """Bound every part by its likeliest letter, and then search them, the misses last."""
        cdef Mark before = self.stack.top
        cdef Rowset *parts
        cdef Py_ssize_t i, count = self.split(words, symbol, &parts)
        cdef int64_t *bounds = <int64_t *>self.stack.take(count * sizeof(int64_t))
        cdef int64_t total = parts[0].size
        for i in range(count):
            if total < limit:
                bounds[i] = self.least_misses(parts[i], 0)
                total += bounds[i]
        for i in range(count - 1, -1, -1):
            if total < limit:
                total -= bounds[i]
                total += self.least_misses(parts[i], limit - total)
        self.stack.top = before
        return total

    cdef inline int poll(self, Rowset words) except -1 nogil:
        self.nodes += 1
        self.steps += words.size
        if self.steps < 1 << 12:
            return 0
        self.steps = 0
        return check_stop(self.stop_condition)


cdef inline bint splits(Rowset words, const Effect *letter) noexcept nogil:
    return letter.spots + (letter.hits < words.size) > 1


cdef int take_likeliest(Rowset words, Effect *letters, int symbols, int64_t *misses) noexcept nogil:
    """The splitting letter with the fewest misses, which is then struck off."""
    cdef int symbol, best = 0
    misses[0] = NO_LIMIT
    for symbol in range(symbols):
        if splits(words, &letters[symbol]) and words.size - letters[symbol].hits < misses[0]:
            best, misses[0] = symbol, words.size - letters[symbol].hits
    letters[best].spots = 0
    return best


cdef inline Key key_of(Rowset words) noexcept nogil:
    cdef Key key = Key(0, 0)
    cdef size_t i
    for i in range(words.size):
        key = key_plus(key, 0, words.rows[i])
    return key
