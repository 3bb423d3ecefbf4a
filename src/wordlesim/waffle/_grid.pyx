"""Waffle's colors, filling its grid with words, and scrambling a full one.

Boards are bytes, a tile each, in reading order with the holes skipped.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy, memset

from wordlesim._core cimport WordTable, active_kernels, score_code
from wordlesim._native.kernels cimport Range, list_unbarred, whole_blocks
from wordlesim._native.memory cimport Mark, Stack
from wordlesim._native.random cimport random_below
from wordlesim.waffle._swaps cimport MAX_TILES, Swapper


cdef enum:
    MAX_SIZE = 7
    MAX_LINES = MAX_SIZE + 1
    EMPTY = 255
    BLACK = 0
    YELLOW = 1
    GREEN = 2
    STEPS_BETWEEN_SIGNALS = 1 << 20

UNKNOWN = EMPTY


class TooOpen(Exception):
    """The search passed its limit on steps or on solutions."""


cdef struct GridLayout:
    int size, tiles, lines
    uint8_t line_tiles[MAX_LINES][MAX_SIZE]  # rows, then columns


cdef GridLayout layout_of(int size) except *:
    cdef GridLayout layout
    cdef int row, column, across = (size + 1) // 2
    if size not in (5, 7):
        raise ValueError("a board is 5 or 7 tiles wide")
    layout.size, layout.tiles, layout.lines = size, 0, 2 * across
    for row in range(size):
        for column in range(0, size, 1 + row % 2):
            if row % 2 == 0:
                layout.line_tiles[row // 2][column] = layout.tiles
            if column % 2 == 0:
                layout.line_tiles[across + column // 2][row] = layout.tiles
            layout.tiles += 1
    return layout


cdef GridLayout layout_for(bytes one, bytes other) except *:
    if len(one) != len(other) or len(one) not in (21, 40):
        raise ValueError("a board has 21 or 40 tiles")
    return layout_of(5 if len(one) == 21 else 7)


cdef inline void read_line(
    const GridLayout *layout, int line, const uint8_t *board, uint8_t *word
) noexcept nogil:
    cdef int i
    for i in range(layout.size):
        word[i] = board[layout.line_tiles[line][i]]


cdef void paint(
    const GridLayout *layout, const uint8_t *letters, const uint8_t *solution, uint8_t *colors
) noexcept nogil:
    """Each line is scored on its own, and a crossing takes the better of its two colors."""
    cdef uint8_t guess[MAX_SIZE]
    cdef uint8_t answer[MAX_SIZE]
    cdef uint32_t code
    cdef int line, i, tile
    memset(colors, BLACK, layout.tiles)
    for line in range(layout.lines):
        read_line(layout, line, letters, guess)
        read_line(layout, line, solution, answer)
        code = score_code(guess, answer, layout.size)
        for i in range(layout.size):
            tile = layout.line_tiles[line][i]
            colors[tile], code = max(colors[tile], code % 3), code // 3


def lines(int size):
    """The tiles of each row word, and then of each column word."""
    cdef GridLayout layout = layout_of(size)
    return [[layout.line_tiles[line][i] for i in range(size)] for line in range(layout.lines)]


def colors(bytes letters not None, bytes solution not None):
    cdef GridLayout layout = layout_for(letters, solution)
    cdef uint8_t painted[MAX_TILES]
    paint(&layout, letters, solution, painted)
    return painted[:layout.tiles]


cdef struct Options:
    # The words that each line may still take.
    uint32_t *rows[MAX_LINES]
    uint32_t counts[MAX_LINES]


cdef enum Goal:
    LIST_ALL
    FIND_AGREEMENT
    PICK_ONE


@cython.final
cdef class Filler:
    """One thread's search over a word list. It fills the line with the fewest words left first,
    and after each word strikes out those that no longer fit the other lines."""

    cdef object array
    cdef const uint8_t *words
    cdef WordTable table
    cdef Stack stack
    cdef GridLayout layout
    cdef Goal goal
    cdef uint8_t letters[MAX_TILES]
    cdef uint8_t colors[MAX_TILES]
    cdef uint8_t grid[MAX_TILES]
    cdef uint8_t agreed[MAX_TILES]
    cdef int spare[256]  # the tiles not yet placed, by letter
    cdef list solutions
    cdef readonly int64_t steps  # words tested and placed in the last search
    cdef int64_t found, most_found, most_steps, next_check
    cdef uint64_t stream

    def __cinit__(self, const uint8_t[:, ::1] words, WordTable table not None):
        self.array, self.table, self.stack = words, table, Stack()
        self.words = &words[0, 0] if words.shape[0] else NULL
        self.layout = layout_of(words.shape[1])

    def solve(self, bytes letters, bytes colors, int64_t most_found, int64_t most_steps):
        """Every grid of listed words that has these tiles and gives them these colors."""
        self.solutions = []
        self.search_board(letters, colors, LIST_ALL, 0, most_found, most_steps)
        return self.solutions

    def agreement(self, bytes letters, bytes colors, int unlisted, int64_t most_steps):
        """The letters common to all such grids if `unlisted` lines may be anything, with UNKNOWN
        elsewhere; or None if there is no such grid."""
        self.search_board(letters, colors, FIND_AGREEMENT, unlisted, most_steps, most_steps)
        return self.agreed[:self.layout.tiles] if self.found else None

    def pick(self, uint64_t key):
        """A random grid of distinct words, or None if the list has none."""
        cdef Options options
        cdef int line
        self.begin(PICK_ONE, 1, 1LL << 62)
        self.stream = key
        for line in range(256):
            self.spare[line] = MAX_TILES
        with nogil:
            for line in range(self.layout.lines):
                self.list_with_greens(line, &options)
            self.fill(&options, (1 << self.layout.lines) - 1, 0)
        return self.agreed[:self.layout.tiles] if self.found else None

    cdef void begin(self, Goal goal, int64_t most_found, int64_t most_steps) noexcept:
        self.goal, self.most_found, self.most_steps = goal, most_found, most_steps
        self.found, self.steps, self.next_check, self.stack.top = 0, 0, 0, Mark(0, 0)
        memset(self.grid, EMPTY, MAX_TILES)
        memset(self.spare, 0, sizeof(self.spare))

    cdef int search_board(
        self,
        bytes letters,
        bytes colors,
        Goal goal,
        int unlisted,
        int64_t most_found,
        int64_t most_steps,
    ) except -1:
        cdef Options options
        cdef int tile, line
        if layout_for(letters, colors).size != self.layout.size:
            raise ValueError("the board is not as wide as the words")
        self.begin(goal, most_found, most_steps)
        memcpy(self.letters, <char *>letters, self.layout.tiles)
        memcpy(self.colors, <char *>colors, self.layout.tiles)
        with nogil:
            for tile in range(self.layout.tiles):
                if self.colors[tile] == GREEN:
                    self.grid[tile] = self.letters[tile]
                else:
                    self.spare[self.letters[tile]] += 1
            for line in range(self.layout.lines):
                self.list_with_greens(line, &options)
                self.keep_by_colors(line, &options)
            self.fill(&options, (1 << self.layout.lines) - 1, unlisted)
        return 0

    cdef inline const uint8_t *word(self, size_t row) noexcept nogil:
        return self.words + row * self.layout.size

    cdef int list_with_greens(self, int line, Options *options) except -1 nogil:
        cdef Range ranges[MAX_SIZE]
        cdef int i, count = 0
        cdef size_t width = self.table.table.size
        cdef uint8_t *marks = <uint8_t *>self.stack.take(whole_blocks(width))
        for i in range(self.layout.size):
            ranges[count] = Range(i, self.grid[self.layout.line_tiles[line][i]], 0)
            count += ranges[count].least != EMPTY
        options.counts[line] = active_kernels().bar_guesses(
            &self.table.table, ranges, count, self.table.unbarred, marks
        )
        options.rows[line] = <uint32_t *>self.stack.take(options.counts[line] * sizeof(uint32_t))
        list_unbarred(marks, width, options.counts[line], options.rows[line])
        return 0

    cdef void keep_by_colors(self, int line, Options *options) noexcept nogil:
        """A yellow crossing may owe its color to its other line, so here it may also be black."""
        cdef uint8_t guess[MAX_SIZE]
        cdef uint32_t *rows = options.rows[line]
        cdef uint32_t code, kept = 0
        cdef size_t option
        cdef int i, color, seen
        read_line(&self.layout, line, self.letters, guess)
        for option in range(self.keep_fitting(line, rows, options.counts[line], rows)):
            code = score_code(guess, self.word(rows[option]), self.layout.size)
            for i in range(self.layout.size):
                color = self.colors[self.layout.line_tiles[line][i]]
                seen, code = code % 3, code // 3
                if seen != color and not (i % 2 == 0 and color == YELLOW and seen == BLACK):
                    break
            else:
                rows[kept] = rows[option]
                kept += 1
        options.counts[line] = kept

    cdef uint32_t keep_fitting(
        self, int line, const uint32_t *rows, uint32_t count, uint32_t *kept
    ) noexcept nogil:
        """The words that agree with the grid so far, and whose other letters are to be had."""
        cdef uint8_t placed[MAX_SIZE]
        cdef const uint8_t *word
        cdef uint32_t option, row, size = 0
        cdef int i
        cdef bint fits
        read_line(&self.layout, line, self.grid, placed)
        for option in range(count):
            row, fits = rows[option], True
            word = self.word(row)
            for i in range(self.layout.size):
                fits &= self.spare[word[i]] > 0 if placed[i] == EMPTY else word[i] == placed[i]
            if fits:
                kept[size] = row
                size += 1
        self.steps += count
        return size

    cdef int fill(self, Options *options, int open_lines, int unlisted) except -1 nogil:
        """Go through every way to fill the open lines. Returns 1 once the goal is met."""
        cdef Mark before = self.stack.top
        cdef uint8_t replaced[MAX_SIZE]
        cdef Options narrowed
        cdef uint32_t option, other
        cdef int i, line = -1
        if not open_lines:
            return self.fill_loose_tiles(0)
        for i in range(self.layout.lines):
            if open_lines >> i & 1 and (line < 0 or options.counts[i] < options.counts[line]):
                line = i
        open_lines ^= 1 << line
        cdef uint32_t *rows = options.rows[line]
        read_line(&self.layout, line, self.grid, replaced)
        for option in range(options.counts[line]):
            self.count_step()
            if self.goal == PICK_ONE:
                other = option + random_below(&self.stream, options.counts[line] - option)
                rows[option], rows[other] = rows[other], rows[option]
            if self.write_line(line, self.word(rows[option])):
                if self.narrow(options, open_lines, unlisted, &narrowed):
                    if self.fill(&narrowed, open_lines, unlisted):
                        return 1
            self.write_line(line, replaced)
            self.stack.top = before
        return self.fill(options, open_lines, unlisted - 1) if unlisted else 0

    cdef bint write_line(self, int line, const uint8_t *word) noexcept nogil:
        """Put a word or blanks in a line, and tell whether there were tiles enough."""
        cdef int i, tile
        cdef bint enough = True
        for i in range(self.layout.size):
            tile = self.layout.line_tiles[line][i]
            self.spare[self.grid[tile]] += 1
            self.spare[word[i]] -= 1
            self.grid[tile] = word[i]
            enough &= self.spare[word[i]] >= 0
        return enough

    cdef int narrow(
        self, const Options *options, int open_lines, int unlisted, Options *narrowed
    ) except -1 nogil:
        """Tell whether few enough lines are left with no word."""
        cdef int line
        cdef uint32_t count
        for line in range(self.layout.lines):
            if open_lines >> line & 1:
                count = options.counts[line]
                narrowed.rows[line] = <uint32_t *>self.stack.take(count * sizeof(uint32_t))
                count = self.keep_fitting(line, options.rows[line], count, narrowed.rows[line])
                narrowed.counts[line] = count
                unlisted -= count == 0
                if unlisted < 0:
                    return False
        return True

    cdef int fill_loose_tiles(self, int tile) except -1 nogil:
        """Deal the last letters, in every way, to the tiles that only unlisted lines cover."""
        cdef int other, letter
        while tile < self.layout.tiles and self.grid[tile] != EMPTY:
            tile += 1
        if tile == self.layout.tiles:
            return self.accept()
        for other in range(self.layout.tiles):
            letter = self.letters[other]
            if self.spare[letter] <= 0 or letter == self.letters[tile]:
                continue
            if <const uint8_t *>memchr(self.letters, letter, other + 1) == &self.letters[other]:
                self.steps += self.layout.tiles
                self.count_step()
                self.grid[tile], self.spare[letter] = letter, self.spare[letter] - 1
                self.fill_loose_tiles(tile + 1)
                self.grid[tile], self.spare[letter] = EMPTY, self.spare[letter] + 1
        return 0

    cdef int accept(self) except -1 nogil:
        cdef uint8_t painted[MAX_TILES]
        cdef int tile
        if self.goal == PICK_ONE:
            if repeats_a_word(&self.layout, self.grid):
                return 0
        else:
            paint(&self.layout, self.letters, self.grid, painted)
            if memcmp(painted, self.colors, self.layout.tiles):
                return 0
        for tile in range(self.layout.tiles):
            if not self.found:
                self.agreed[tile] = self.grid[tile]
            elif self.agreed[tile] != self.grid[tile]:
                self.agreed[tile] = EMPTY
        self.found += 1
        if self.goal == LIST_ALL:
            with gil:
                if self.found > self.most_found:
                    raise TooOpen()
                self.solutions.append(self.grid[:self.layout.tiles])
        return self.goal == PICK_ONE

    cdef inline int count_step(self) except -1 nogil:
        self.steps += 1
        if self.steps > min(self.most_steps, self.next_check + STEPS_BETWEEN_SIGNALS):
            self.next_check = self.steps
            with gil:
                PyErr_CheckSignals()
                if self.steps > self.most_steps:
                    raise TooOpen()
        return 0


cdef bint repeats_a_word(const GridLayout *layout, const uint8_t *grid) noexcept nogil:
    cdef uint8_t words[MAX_LINES][MAX_SIZE]
    cdef int line, other
    for line in range(layout.lines):
        read_line(layout, line, grid, words[line])
        for other in range(line):
            if memcmp(words[line], words[other], layout.size) == 0:
                return True
    return False


def scramble(
    bytes solution not None,
    bytes movable not None,
    int par,
    tuple yellows,
    Swapper swapper not None,
    uint64_t stream,
    int tries,
):
    """A random board with just the `movable` tiles misplaced, a count of yellows in a range, and
    exactly `par` swaps from solved; or None if so many tries found none."""
    cdef GridLayout layout = layout_for(solution, solution)
    cdef const uint8_t *goal = solution
    cdef uint8_t order[MAX_TILES]
    cdef uint8_t letters[MAX_TILES]
    cdef uint8_t painted[MAX_TILES]
    cdef int tile, count = len(movable), least = yellows[0], most = yellows[1], yellow
    if not par < count <= min(2 * par, layout.tiles) or max(movable) >= layout.tiles:
        raise ValueError("these tiles cannot be par swaps from solved")
    memcpy(order, <char *>movable, count)
    for _ in range(tries):
        memcpy(letters, goal, layout.tiles)
        if not rotate_cycles(letters, order, count, count - par, &stream):
            continue
        paint(&layout, letters, goal, painted)
        yellow = 0
        for tile in range(layout.tiles):
            yellow += painted[tile] == YELLOW
        # The cycles take par swaps, but equal letters may allow fewer.
        if least <= yellow <= most and not swapper.can_solve(letters, goal, layout.tiles, par - 1):
            return letters[:layout.tiles]
    return None


cdef bint rotate_cycles(
    uint8_t *letters, uint8_t *order, int count, int cycles, uint64_t *stream
) noexcept:
    """Deal the tiles into random cycles and turn each. A cycle never has a letter twice, as it
    would then be two shorter ones. Fails if the last tiles allow none."""
    cdef int sizes[MAX_TILES]
    cdef int cycle, i, j, start = 0
    cdef uint8_t first
    for cycle in range(cycles):
        sizes[cycle] = 2
    for _ in range(count - 2 * cycles):
        sizes[random_below(stream, cycles)] += 1
    for cycle in range(cycles):
        for i in range(start, start + sizes[cycle]):
            for _ in range(4):
                j = i + random_below(stream, count - i)
                order[i], order[j] = order[j], order[i]
                if not has_letter(letters, order + start, i - start, letters[order[i]]):
                    break
            else:
                return False
        first = letters[order[start]]
        for i in range(start, start + sizes[cycle] - 1):
            letters[order[i]] = letters[order[i + 1]]
        start += sizes[cycle]
        letters[order[start - 1]] = first
    return True


cdef inline bint has_letter(
    const uint8_t *letters, const uint8_t *tiles, int count, uint8_t letter
) noexcept:
    cdef int i
    for i in range(count):
        if letters[tiles[i]] == letter:
            return True
    return False
