"""Dealing a chunk's games to the waves of a compiled player, and counting or recording them."""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from wordlesim._core cimport (
    Index, Log, RobotLoop, Sampler, TurnRecord, Wave, active_kernels, fill_table, table_bytes,
)
from wordlesim._native.kernels cimport MAX_LENGTH, WAVE, Candidates, Code, Table, code_size
from wordlesim._native.memory cimport Mark, Stack
from wordlesim._native.parts cimport Parts, group, make_parts, sort_by_part
from wordlesim._native.platform cimport prefetch
from wordlesim._native.random cimport random_at, stream_of
from wordlesim._native.stop cimport stopped

import numpy as np

from wordlesim import _core
from wordlesim._base.tasks import aligned


cdef enum:
    LISTED = 1 << 14  # games at a time
    AHEAD = 4  # cells, whose strips are fetched early
    PREFETCHED = 20  # strips of each

cdef extern from *:
    const uint64_t ON_CIRCLE "((1ULL << 63) - 1)"  # a mask


@cython.final
cdef class SortedPool:
    """One thread's second index of a pool, with the words sorted by the score that they give an
    opener. Each part then fills a few lines, and its games read only those."""

    cdef Index original
    cdef Sampler sampler
    cdef const double[::1] weights  # by original slot, or None
    cdef uint32_t[::1] slots  # the original ones, in the order that the words of a part keep
    cdef uint32_t[::1] places  # in that order, by original slot
    cdef uint32_t[::1] starts, counts  # by part: its first slot, and room to count games
    cdef uint8_t opener[MAX_LENGTH]
    cdef Stack stack
    cdef Table table
    cdef Parts parts
    cdef void *codes

    def __cinit__(self, Sampler sampler not None):
        cdef Index index = sampler.index
        self.original = index
        self.stack = Stack()
        # Weights must descend, and else it is best that alike words stay together.
        slots = index.slots if sampler.weighted else np.sort(index.slots)
        self.slots = slots
        places = np.zeros(len(index.words), np.uint32)
        places[slots] = np.arange(index.size)
        self.places = places
        self.starts = np.zeros(index.size + 1, np.uint32)
        self.counts = np.zeros(index.size + 1, np.uint32)
        self.weights = sampler.weights if sampler.weighted else None
        weights = np.ones(index.size) if sampler.weighted else None  # until it is sorted
        self.sampler = Sampler(Index(index.words[slots], None), weights)
        self.sampler.running_weights = np.zeros(index.size)
        self.sampler.origins = np.zeros(len(self.sampler.index.words), np.uint32)
        self.table = Table(NULL, index.size, index.length, index.features.symbols)
        self.table.rows = <uint8_t *>self.stack.take(
            table_bytes(index.size, index.length, index.features.symbols)
        )
        fill_table(&self.table, index.letters, &self.slots[0], index.size)
        self.codes = self.stack.take(index.size * sizeof(uint32_t))
        make_parts(&self.parts, index.size, code_size(index.length), self.stack)

    cdef int sort_by(self, const uint8_t *opener) except -1 nogil:
        cdef uint8_t known[MAX_LENGTH]
        cdef uint32_t *origins = &self.sampler.origins[0]
        cdef uint32_t length = self.original.length
        cdef uint32_t i
        cdef Mark before = self.stack.top
        if self.parts.count and not memcmp(opener, self.opener, length):
            return 0
        memcpy(self.opener, opener, length)
        for i in range(min(length, <uint32_t>MAX_LENGTH)):
            known[i] = min(opener[i], self.table.symbols - 1)
        active_kernels().score_row(known, &self.table, self.codes)
        group(&self.parts, self.codes)
        sort_by_part(&self.parts, &self.slots[0], origins, self.stack)
        self.stack.top = before
        for i in range(self.parts.count):
            self.starts[i + 1] = self.starts[i] + self.parts.sizes[i]
        if self.weights is not None:
            self.move_weights()
        self.sampler.index.fill(self.original.letters, origins)
        return 0

    cdef void move_weights(self) noexcept nogil:
        cdef uint32_t part, slot
        cdef double total
        for part in range(self.parts.count):
            total = 0
            for slot in range(self.starts[part], self.starts[part + 1]):
                self.sampler.weights[slot] = self.weights[self.sampler.origins[slot]]
                total += self.sampler.weights[slot]
                self.sampler.running_weights[slot] = total


cdef struct ListedGame:
    int64_t number
    uint32_t row  # of its answer
    uint32_t part


cdef struct Strip:
    uint64_t place
    int64_t first_game
    uint32_t first_row, last_row


cdef class GameList:
    """A chunk's games in the order of their numbers, which go answer by answer."""

    cdef const uint8_t[:, ::1] answers
    cdef const int64_t[::1] ends  # the number after each answer's last game
    cdef const uint32_t[::1] slots  # of the answers, or None if the player lacks some
    cdef int64_t next, last
    cdef uint64_t key
    cdef uint32_t row, limit
    cdef bint stop_at_yellow
    cdef int64_t opener  # the slot of the one that the listed games have drawn, or -1

    def __init__(self, chunk, answers not None, slots):
        self.answers = answers
        self.slots = slots
        self.key = chunk.key
        self.ends = aligned(chunk.ends)
        self.next = chunk.games.start
        self.last = chunk.games.stop
        self.opener = -1
        self.limit = chunk.guesses_left or UINT32_MAX
        self.stop_at_yellow = chunk.stop_at_yellow

    cdef size_t list_games(self, ListedGame *games) noexcept nogil:
        """Up to LISTED more of them, which may be none."""
        cdef size_t count = min(self.last - self.next, <int64_t>LISTED)
        cdef size_t i
        cdef const int64_t *ends = &self.ends[0]
        cdef int64_t first = self.next
        cdef uint32_t row = self.row
        for i in range(count):
            row += first + <int64_t>i == ends[row]
            games[i] = ListedGame(first + i, row, 0)
        self.next = first + count
        self.row = row
        return count


@cython.final
cdef class OpenerGameList(GameList):
    """A chunk's games opener by opener. by_opener.py explains the strips, and numbers the cells
    that `next` counts here."""

    cdef const Strip[::1] strips
    cdef const uint32_t[::1] guide, openers
    cdef const uint64_t[::1] bounds
    cdef int64_t games, strip_length
    cdef size_t seen  # strips, in the present cell

    def __init__(self, chunk, answers, slots, strips, openers not None):
        GameList.__init__(self, chunk, answers, slots)
        self.strips = strips.by_place
        self.guide = strips.guide
        self.bounds = strips.bounds
        self.games = chunk.run_games
        self.strip_length = strips.length
        self.openers = openers

    cdef size_t list_games(self, ListedGame *games) noexcept nogil:
        cdef int64_t opener = self.next // self.strip_length
        cdef int64_t first = opener * self.strip_length
        cdef uint64_t width = self.bounds[opener + 1] - self.bounds[opener]
        cdef uint64_t start
        cdef size_t count = 0
        cdef size_t ahead
        cdef int64_t offset
        self.opener = self.openers[opener]
        while self.next < min(self.last, first + self.strip_length) and count < LISTED:
            offset = self.next - first
            prefetch(&self.guide[self.arc_of(self.start_of(opener, offset + 2 * AHEAD))], 1)
            ahead = self.guide[self.arc_of(self.start_of(opener, offset + AHEAD))]
            prefetch(&self.strips[0] + ahead, PREFETCHED * sizeof(Strip))
            start = self.start_of(opener, offset)
            count += self.list_cell(offset, start, width, games + count, LISTED - count)
        return count

    cdef inline uint64_t start_of(self, size_t opener, int64_t offset) noexcept nogil:
        """The place from which strips reach the opener's arc, with the shift of this offset."""
        return self.bounds[opener] - random_at(~self.key, offset) & ON_CIRCLE

    cdef inline size_t arc_of(self, uint64_t place) noexcept nogil:
        return (place >> 31) * self.strips.shape[0] >> 32

    cdef inline size_t list_cell(
        self, int64_t offset, uint64_t start, uint64_t width, ListedGame *games, size_t room
    ) noexcept nogil:
        """The game at this offset in each strip whose place is in an arc of the circle."""
        cdef const Strip *strips = &self.strips[0]
        cdef const Strip *strip
        cdef int64_t last = self.games
        cdef int64_t number
        cdef size_t count = 0
        cdef size_t size = self.strips.shape[0]
        cdef size_t seen
        cdef size_t first = self.guide[self.arc_of(start)]
        while first < size and strips[first].place < start:
            first += 1
        for seen in range(self.seen, size):
            strip = &strips[first + seen & size - 1]
            if strip.place - start & ON_CIRCLE >= width:
                break
            if count == room:
                self.seen = seen
                return count
            number = strip.first_game + offset
            games[count] = ListedGame(number, self.row_of(strip, number), 0)
            count += number < last
        self.next = self.next + 1
        self.seen = 0
        return count

    cdef inline uint32_t row_of(self, const Strip *strip, int64_t game) noexcept nogil:
        cdef uint32_t low = strip.first_row
        cdef uint32_t high = strip.last_row
        cdef uint32_t middle
        while low < high:
            middle = (low + high) // 2
            if game < self.ends[middle]:
                high = middle
            else:
                low = middle + 1
        return low


cdef class Dealer:
    """Plays listed games, in the parts of a sorted pool or not. A subclass takes the results."""

    cdef RobotLoop loop
    cdef GameList game_list
    cdef SortedPool pool
    cdef Wave wave
    cdef Log log

    cdef int take(self, const ListedGame *games, size_t count) except -1 nogil:
        return 0

    def play(
        self,
        RobotLoop loop not None,
        GameList game_list not None,
        SortedPool pool,
        const uint8_t[::1] stop not None,
    ):
        self.loop = loop
        self.game_list = game_list
        self.pool = pool
        self.wave = loop.make_wave(loop.sampler if pool is None else pool.sampler, WAVE)
        self.wave.knows_answers = game_list.slots is not None
        cdef size_t room = 2 * LISTED * sizeof(ListedGame)
        cdef ListedGame *listed = <ListedGame *>self.wave.arena.take_unset(room)
        cdef ListedGame *games = listed if pool is None else listed + LISTED
        cdef size_t first, count
        with nogil:
            while game_list.next < game_list.last and not stopped(&stop[0]):
                first = 0
                count = game_list.list_games(listed)
                if count and self.pool is not None:
                    self.sort_games(listed, count, games)
                while first < count and not stopped(&stop[0]):
                    first += self.play_wave(games + first, count - first)
        return self

    cdef int sort_games(self, ListedGame *games, size_t count, ListedGame *result) except -1 nogil:
        """Games of one part read the same lines, and take about as long."""
        cdef int64_t drawn = self.game_list.opener
        cdef uint32_t *ends = &self.pool.counts[0]
        cdef const uint32_t *slots = &self.game_list.slots[0]
        cdef const uint32_t *places = &self.pool.places[0]
        cdef uint32_t start = 0
        cdef uint32_t i, size
        self.wave.drawn = drawn
        self.pool.sort_by(
            &self.loop.openers[0, 0] if drawn < 0 else self.loop.index.word_at(drawn)
        )
        memset(ends, 0, self.pool.parts.count * sizeof(uint32_t))
        for i in range(count):
            games[i].part = self.pool.parts.part_of[places[slots[games[i].row]]]
        for i in range(count):
            ends[games[i].part] += 1
        for i in range(self.pool.parts.count):
            size = ends[i]
            ends[i] = start
            start += size
        for i in range(count):
            result[ends[games[i].part]] = games[i]
            ends[games[i].part] += 1
        return 0

    cdef Py_ssize_t play_wave(self, const ListedGame *games, size_t count) except -1 nogil:
        """Returns how many of the games it had room for."""
        cdef uint32_t rows[WAVE]
        cdef uint64_t key = self.game_list.key
        cdef uint64_t *streams = self.wave.streams
        cdef const uint32_t *starts = NULL if self.pool is None else &self.pool.starts[0]
        cdef Candidates *sets = &self.wave.sets
        cdef size_t i
        count = min(count, <size_t>self.wave.width)
        self.wave.start(count)
        for i in range(count):
            rows[i] = games[i].row
            streams[i] = stream_of(key, games[i].number)
        for i in range(count if self.pool is not None else 0):
            sets.part_starts[i] = starts[games[i].part]
            sets.part_stops[i] = starts[games[i].part + 1]
        active_kernels().spell(
            self.loop.index.length,
            &self.game_list.answers[0, 0],
            rows,
            self.wave.live,
            self.wave.moves.answers,
        )
        self.loop.play(self.wave, self.game_list.limit, self.game_list.stop_at_yellow, self.log)
        self.take(games, count)
        return count


cdef class Tally(Dealer):
    """For each answer, its all-greens games, its guesses and its squared game lengths. And games
    by their lengths, with losses first: in one row, or in one for each answer."""

    cdef int64_t[:, ::1] sums, histograms

    def __init__(self, Py_ssize_t answers, bint by_answer):
        self.sums = np.zeros((answers, 3), np.int64)
        self.histograms = np.zeros((answers if by_answer else 1, 1), np.int64)

    def counts(self):
        return np.asarray(self.histograms), np.asarray(self.sums)

    cdef int take(self, const ListedGame *games, size_t count) except -1 nogil:
        cdef uint64_t longest = min(self.wave.turn + 1, self.game_list.limit)
        if longest >= <uint64_t>self.histograms.shape[1]:
            self.widen(min(longest + 8, self.game_list.limit) + 1)
        cdef int64_t *sums = &self.sums[0, 0]
        cdef int64_t *histograms = &self.histograms[0, 0]
        cdef size_t step = self.histograms.shape[1] * (self.histograms.shape[0] > 1)
        cdef size_t game, row
        cdef uint64_t won = self.wave.won
        cdef uint64_t greens = won & ~self.wave.yellow
        cdef uint64_t length
        cdef const uint32_t *lengths = self.wave.lengths
        for game in range(count):
            row = games[game].row
            length = lengths[game]
            histograms[row * step + length * (won >> game & 1)] += 1
            sums[3 * row] += greens >> game & 1
            sums[3 * row + 1] += length
            sums[3 * row + 2] += length * length
        return 0

    cdef int widen(self, size_t width) except -1 with gil:
        wider = np.zeros((self.histograms.shape[0], width), np.int64)
        wider[:, :self.histograms.shape[1]] = self.histograms
        self.histograms = wider
        return 0


@cython.final
@cython.internal
cdef class LoggedTurns:
    """A finished log's turns as a read-only buffer, which saves copying them."""

    cdef Log log

    def __cinit__(self, Log log not None):
        self.log = log

    def __getbuffer__(self, Py_buffer *view, int flags):
        cdef size_t size = self.log.count * sizeof(TurnRecord)
        PyBuffer_FillInfo(view, self, self.log.turns, size, True, flags)


@cython.final
cdef class Recorder(Tally):
    """A Tally that keeps every turn of its games too."""

    cdef int64_t[::1] numbers
    cdef uint32_t[::1] rows

    def __cinit__(self):
        self.log = Log()
        self.numbers = np.empty(LISTED, np.int64)
        self.rows = np.empty(LISTED, np.uint32)

    def games(self):
        """Their numbers, the rows of their answers, and their turns as an array of TURN."""
        cdef size_t count = self.log.games
        turns = np.frombuffer(LoggedTurns(self.log), _core.TURN)
        self.log = Log()  # since adding to the old one could move its turns
        return np.asarray(self.numbers[:count]), np.asarray(self.rows[:count]), turns

    cdef int take(self, const ListedGame *games, size_t count) except -1 nogil:
        cdef size_t first = self.log.games
        cdef size_t i
        if first + count > <size_t>self.rows.shape[0]:
            with gil:
                self.numbers = np.tile(self.numbers, 2)
                self.rows = np.tile(self.rows, 2)
        for i in range(count):
            self.numbers[first + i] = games[i].number
            self.rows[first + i] = games[i].row
        self.log.games += count
        return Tally.take(self, games, count)


def tabulate(
    const TurnRecord[::1] turns,
    const int32_t[::1] indices,
    int32_t[:, ::1] guesses,
    Code[:, ::1] codes,
):
    """Fill a row for each game, with each guess's entry of `indices`. Returns their lengths."""
    cdef int64_t[::1] lengths = np.zeros(guesses.shape[0], np.int64)
    cdef TurnRecord record
    cdef Py_ssize_t i
    with nogil:
        for i in range(turns.shape[0]):
            record = turns[i]
            guesses[record.game, record.turn - 1] = indices[record.guess]
            codes[record.game, record.turn - 1] = <Code>record.code
            lengths[record.game] = record.turn
    return np.asarray(lengths)
