"""Finding how many parts the guesses of a position have, as each guess's excess.

That is all that the objective needs for its bounds. docs/developer/search.md argues each shortcut.
"""

cimport cython
from libc.string cimport memset

from wordlesim._core cimport active_kernels, table_bytes
from wordlesim._native.kernels cimport (
    BARRED, BLOCK, COUNTED, MAX_COMPARED, Colorings, Table, code_size, least_byte, plane_count,
    plane_offset, whole_blocks,
)
from wordlesim._native.memory cimport Mark
from wordlesim.optimal._nodes cimport column_of, make_split, mark, split_by, word_of


cdef enum:
    WORTH_BOUNDING = 40  # candidates, for `least_excess_by_bounds` to pay
    COLORS_BYTES = 1 << 19  # which must stay in the processor's cache to pay
    POLLS_PER_CLOCK = 32
    WIDE = 1 << 17  # with so many guesses, one step may be long enough to need the clock


@cython.final
cdef class Bounds:
    """One thread's scans over the guesses of its views."""

    def __cinit__(self, Views views not None):
        self.views, self.lists, self.stack = views, views.lists, views.stack
        self.poll_mask = POLLS_PER_CLOCK - 1 if len(views.words) < WIDE else 0

    cdef int watch(self, limits) except -1:
        """Stop the search at these Limits. Call it before each question."""
        cdef const uint8_t[::1] flag = limits.stop
        self.limits, self.stop_condition = limits, StopCondition(&flag[0], limits.deadline)
        self.work_limit = self.views.work + limits.work
        return check_stop(self.stop_condition)

    cdef int64_t scan(self, Node node, int64_t cap, bint winning) except -1 nogil:
        """The least excess of any legal guess, or `cap` if that is less. Without `winning`, a
        candidate counts as any other guess does."""
        cdef Mark before = self.stack.top
        cdef int64_t excess
        self.poll(100)
        self.views.apply_row(&node)
        if self.is_worth_bounding(&node, cap):
            excess = self.least_excess_by_bounds(&node, cap, winning)
        else:
            if self.views.is_scan_faster_in_own_view(&node):
                self.views.shrink_view(&node, self.views.can_reduce(&node))
            excess = self.least_excess(&node, cap, winning)
        self.stack.top = before
        return excess

    cdef bint is_worth_bounding(self, const Node *node, int64_t cap) noexcept nogil:
        """Comparing pairs is quadratic, unless a low cap soon ends it. Longer words have so many
        scores that their bounds rule out little."""
        return node.size > MAX_COMPARED or (
            min(<int64_t>node.size, 2 * cap) >= WORTH_BOUNDING
            and node.legal > 8 * node.size
            and code_size(self.lists.length) == 1
        )

    cdef int64_t least_excess(self, Node *node, int64_t cap, bint winning) except -1 nogil:
        cdef size_t width = whole_blocks(node.view.guesses.size)
        cdef Scan scan
        if not node.view.columns:
            return self.least_excess_by_bounds(node, cap, winning)
        self.make_scan(node, cap, &scan)
        mark(node.start, node.members, node.size, not winning)
        scan.last = whole_blocks(node.view.size)
        scan.cap = active_kernels().least_collisions(&scan, not winning)
        scan.first, scan.last = scan.last, width  # no candidate is among these
        scan.cap = active_kernels().least_collisions(&scan, 1)
        mark(node.start, node.members, node.size, 1)
        return scan.cap

    cdef int64_t least_excess_by_bounds(
        self, Node *node, int64_t cap, bint winning
    ) except -1 nogil:
        """Count the parts of just the guesses whose letters allow more than the most so far."""
        cdef size_t i, block, count = 0, width = node.view.guesses.size
        cdef uint32_t *contenders = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef int64_t most = node.size + 1 - cap  # parts, with one more for a guess that can win
        cdef Split split
        make_split(&split, &self.lists, node, self.stack)
        cdef const uint8_t *bounds = self.bound_parts(node, &split)
        for i in range(node.size):
            contenders[count] = node.members[i]
            count += bounds[node.members[i]] >= min(most, 255)
        most = self.most_parts(node, &split, contenders, count, bounds, most - winning) + winning
        count = 0
        for block in range(whole_blocks(width) // BLOCK):
            if greatest_byte(bounds + block * BLOCK, BLOCK) > min(most, 254):
                for i in range(block * BLOCK, min(width, (block + 1) * BLOCK)):
                    contenders[count] = i
                    count += (bounds[i] > min(most, 254)) & (node.start[i] != BARRED)
        return node.size + 1 - self.most_parts(node, &split, contenders, count, bounds, most)

    cdef const uint8_t *bound_parts(self, const Node *node, const Split *split) except NULL nogil:
        """For each guess of the view, where 255 stands for any number."""
        cdef uint8_t *bounds = <uint8_t *>self.stack.take(whole_blocks(node.view.guesses.size))
        self.views.work += 2000 + node.view.guesses.size
        active_kernels().bound_parts(
            &node.view.guesses, count_colorings(&split.candidates, self.stack), bounds
        )
        return bounds

    cdef int64_t most_parts(
        self,
        const Node *node,
        Split *split,
        const uint32_t *guesses,
        size_t count,
        const uint8_t *bounds,
        int64_t most,
    ) except -2 nogil:
        """The most parts of any of some guesses, or `most` if that is more."""
        cdef Counter counter
        self.make_counter(&counter, split, count)
        cdef const uint8_t *words[COUNTED]
        cdef uint32_t parts[COUNTED]
        cdef size_t k, taken, i = 0
        while i < count:
            taken = 0
            while taken < COUNTED and i < count:
                words[taken] = word_of(&self.lists, node.view, guesses[i])
                taken += bounds[guesses[i]] > min(most, 254)
                i += 1
            self.count_parts(&counter, words, taken, parts)
            for k in range(taken):
                most = max(most, <int64_t>parts[k])
        return most

    cdef int make_counter(self, Counter *counter, Split *split, size_t guesses) except -1 nogil:
        cdef size_t row = whole_blocks(split.candidates.size)
        cdef size_t cells = self.lists.length * self.lists.symbols
        counter[0] = Counter(split, <uint8_t *>self.stack.take(COUNTED * row), NULL)
        if code_size(self.lists.length) == 1 and guesses > cells and cells * row <= COLORS_BYTES:
            counter.colors = <uint8_t *>self.stack.take(cells * row)
            active_kernels().fill_colors(&split.candidates, counter.colors)
        return 0

    cdef int count_parts(
        self, Counter *counter, const uint8_t **words, size_t count, uint32_t *parts
    ) except -1 nogil:
        """The parts of up to COUNTED guesses."""
        cdef bint has_kernel = code_size(self.lists.length) == 1
        cdef Split *split = counter.split
        cdef size_t i
        for i in range(count):
            self.poll(30 + split.candidates.size * (2 if has_kernel else 20) // 4)
            if not has_kernel:
                split_by(split, words[i])
                parts[i] = split.parts.count
        if has_kernel and count:
            for i in range(count, <size_t>COUNTED):
                words[i] = words[0]
            active_kernels().count_parts(
                words, &split.candidates, counter.colors, counter.room, parts
            )
        return 0

    cdef int make_scan(self, Node *node, int64_t cap, Scan *scan) except -1 nogil:
        cdef size_t i
        cdef const uint8_t **columns = <const uint8_t **>self.stack.take(node.size * sizeof(void *))
        for i in range(node.size):
            columns[i] = column_of(&self.lists, node.view, node.members[i])
        scan.columns, scan.size, scan.planes = columns, node.size, plane_count(self.lists.length)
        scan.start, scan.first, scan.last = node.start, 0, whole_blocks(node.view.guesses.size)
        scan.cap = max(1, min(cap, <int64_t>node.size))
        cdef size_t compared = min(<size_t>node.size, <size_t>(3 * scan.cap + 8))
        self.views.work += compared * (compared + 8) * scan.planes * scan.last // 256
        return 0

    cdef int64_t fill_excesses(
        self, Node *node, Split *split, int64_t cap, uint8_t *excesses
    ) except -1 nogil:
        """Write each guess's excess, less the base that is returned, or BARRED. A value may fall
        short once it has reached `cap`, or the top of its byte."""
        cdef Scan scan
        cdef bint is_capped = cap < node.size and self.is_worth_bounding(node, cap)
        if is_capped or node.size > MAX_COMPARED or not node.view.columns:
            return self.fill_excesses_one_by_one(node, split, cap, excesses)
        self.make_scan(node, cap, &scan)
        mark(node.start, node.members, node.size, 0)
        active_kernels().count_collisions(&scan, excesses)
        mark(node.start, node.members, node.size, 1)
        return 0

    cdef int64_t fill_excesses_one_by_one(
        self, Node *node, Split *split, int64_t cap, uint8_t *excesses
    ) except -1 nogil:
        cdef size_t i, k, taken, width = node.view.guesses.size
        cdef uint32_t *counts = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef Counter counter
        self.make_counter(&counter, split, node.legal)
        cdef const uint8_t *words[COUNTED]
        cdef uint32_t[COUNTED] guesses, parts
        cdef uint32_t base = node.size
        cdef const uint8_t *bounds = self.bound_parts(node, split)
        i = 0
        while i < width:
            taken = 0
            while taken < COUNTED and i < width:
                counts[i], guesses[taken] = node.size, i
                words[taken] = word_of(&self.lists, node.view, i)
                if node.start[i] != BARRED:
                    if bounds[i] < 255 and <int64_t>node.size - bounds[i] >= cap:
                        counts[i] += 1 - bounds[i]
                    else:
                        taken += 1
                i += 1
            self.count_parts(&counter, words, taken, parts)
            for k in range(taken):
                counts[guesses[k]] += 1 - parts[k]
        for i in range(node.size):
            counts[node.members[i]] -= 1
        for i in range(width):
            base = min(base, counts[i])
        for i in range(width):
            excesses[i] = min(counts[i] - base, BARRED - 1U) if counts[i] < node.size else BARRED
        return base

    cdef int64_t most_branches(
        self, const Node *node, int64_t base, uint8_t *excesses
    ) except -1 nogil:
        """The most parts, the winning one aside, of any guess here and so on any subset."""
        cdef uint8_t *kept = <uint8_t *>self.stack.take(node.size)
        cdef int64_t inside, outside
        cdef size_t i
        for i in range(node.size):
            kept[i], excesses[node.members[i]] = excesses[node.members[i]], BARRED
        inside, outside = least_byte(kept, node.size), least_byte(excesses, node.view.guesses.size)
        for i in range(node.size):
            excesses[node.members[i]] = kept[i]
        return max(1, node.size - base - inside - 1, node.size - base - outside + 1)

    cdef int least_collisions_within(self, Node *node) noexcept nogil:
        """The least excess of a candidate, or 2 if it is more than 1."""
        cdef const uint8_t *columns[FEW]
        cdef uint32_t codes[FEW]
        cdef int plane, planes = plane_count(self.lists.length), collisions, least = 2
        cdef size_t guess, offset, i, j
        cdef bint collision
        for i in range(node.size):
            columns[i] = column_of(&self.lists, node.view, node.members[i])
        for guess in range(node.size):
            collisions = 0
            for i in range(node.size):
                codes[i], collision = 0, False
                for plane in range(planes):
                    offset = plane_offset(planes, node.members[guess], plane)
                    codes[i] = codes[i] << 8 | columns[i][offset]
                for j in range(i):
                    collision |= codes[i] == codes[j]
                collisions += collision
            least = min(least, collisions)
            if least == 0:
                break
        return least


cdef inline uint8_t greatest_byte(const uint8_t *values, size_t count) noexcept nogil:
    cdef uint8_t greatest = 0
    cdef size_t i
    for i in range(count):
        greatest = max(greatest, values[i])
    return greatest


cdef Colorings *count_colorings(const Table *table, Stack stack) except NULL nogil:
    """For each position and symbol, how the table's candidates would color it."""
    cdef size_t cells = table.length * table.symbols
    cdef Colorings *colorings = <Colorings *>stack.take(cells * sizeof(Colorings))
    cdef uint32_t *counts = <uint32_t *>stack.take((cells + table.symbols) * sizeof(uint32_t))
    cdef uint32_t *holders = counts + cells
    cdef const uint8_t *rows
    cdef size_t block, lane, cell
    cdef uint32_t greens, held
    cdef int i
    memset(counts, 0, (cells + table.symbols) * sizeof(uint32_t))
    for block in range(whole_blocks(table.size) // BLOCK):
        rows = table.rows + table_bytes(block * BLOCK, table.length, table.symbols)
        for i in range(table.length):
            for lane in range(min(<size_t>BLOCK, table.size - block * BLOCK)):
                counts[i * table.symbols + rows[i * BLOCK + lane]] += 1
        for i in range(table.symbols):
            held = 0
            for lane in range(<size_t>BLOCK):
                held += rows[(table.length + i) * BLOCK + lane] > 0
            holders[i] += held
    for cell in range(cells):
        greens, held = counts[cell], holders[cell % table.symbols]
        colorings[cell] = Colorings(
            min(greens, 255U), min(held - greens, 255U), min(table.size - held, 255U)
        )
    return colorings
