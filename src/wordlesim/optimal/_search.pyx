"""Depth-first branch and bound for the least total. docs/optimal.md argues each bound and cut.

A function that takes a `limit` returns the exact total if that is below the limit, and otherwise
a lower bound that is not. A guess's *excess* is the candidates that clash with an earlier one,
plus one if it cannot win; a position of n candidates costs at least 2n - 1 plus the excess.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memchr, memcpy, memset

from wordlesim._core cimport (
    BARRED,
    BLOCK,
    MAX_COMPARED,
    MAX_LENGTH,
    Code,
    Colorings,
    Range,
    Scan,
    StopFlag,
    Table,
    active_kernels,
    code_size,
    fill_table,
    lowest_bit,
    plane_count,
    plane_offset,
    table_bytes,
    whole_blocks,
)


include "../_memory.pxi"
include "views.pxi"
include "parts.pxi"


cdef enum:
    NEVER = 1 << 30  # the total of a position that cannot always be won
    FEW = 6  # up to this many candidates are tried as guesses before the cache is asked
    WORTH_REDUCING = 32  # candidates, for `drop_dominated` to pay
    WORTH_BOUNDING = 40  # and for `least_excess_by_bounds`
    POLLS_PER_CLOCK = 32
    WIDE = 1 << 17  # with so many guesses, one step may be long enough to need the clock

cdef enum Mode:
    NORMAL
    HARD
    STRICT

cdef enum KeyKind:
    CANDIDATE_KEY
    LEFT_KEY
    RANGE_KEY
    ROW_KEY

UNSOLVABLE = NEVER


cdef int64_t floor_total(int64_t size, int64_t branches, int left) noexcept nogil:
    """The total of the fullest tree in which no guess has more parts than `branches`, apart from
    the winning one: one answer at the first guess, `branches` at the second, and so on."""
    cdef int64_t total = 0, room = 1
    while size > 0:
        if left <= 0 or room == 0:
            return NEVER
        total += size
        size -= room
        room *= branches
        left -= 1
    return total


@cython.final
cdef class Search:
    """One thread's search from one position, with a cache that lasts from call to call.

    `words` are the legal guesses, starting with the `size` candidates, and guesses are its row
    numbers. With a `breadth`, totals are those of the narrower search and bound nothing else.
    """

    cdef object words
    cdef Lists lists
    cdef Mode mode
    cdef bint guesses_are_candidates
    cdef size_t breadth
    cdef Stack stack
    cdef Cache cache
    cdef Node root
    cdef Mark root_mark
    cdef uint32_t *counting  # 0, 1, 2, ...
    cdef Key *candidate_keys
    cdef uint32_t won  # the winning code
    cdef uint32_t choice  # the best guess of the last `expand`
    cdef StopFlag stop
    cdef double deadline
    cdef uint64_t poll_mask
    cdef readonly uint64_t nodes  # guesses tried or counted, and positions scanned
    cdef readonly int64_t reached  # a lower bound for the last `play`, even if it was stopped

    def __cinit__(
        self,
        const uint8_t[:, ::1] words,
        uint32_t size,
        int symbols,
        str mode,
        int left,
        size_t breadth,
        size_t cache_bytes,
        size_t matrix_bytes,
    ):
        cdef size_t i, width = words.shape[0]
        self.words = words
        self.lists = Lists(&words[0, 0], words.shape[1], symbols, matrix_bytes)
        self.mode = {"normal": NORMAL, "hard": HARD, "strict": STRICT}[mode]
        self.guesses_are_candidates = self.mode == STRICT and width == size
        self.breadth, self.won = breadth, 3 ** int(words.shape[1]) - 1
        self.poll_mask = POLLS_PER_CLOCK - 1 if width < WIDE else 0
        self.stack, self.cache = Stack(), Cache(cache_bytes)
        self.counting = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        self.candidate_keys = <Key *>self.stack.take(size * sizeof(Key))
        with nogil:
            for i in range(width):
                self.counting[i] = i
            for i in range(size):
                self.candidate_keys[i] = key_plus(Key(0, 0), CANDIDATE_KEY, i)
            self.root.size, self.root.left = size, left
            self.move_to_view(&self.root, self.counting, width)
        self.root_mark = self.stack.top

    def play(
        self, uint32_t opener, int64_t limit, int share, int shares, StopFlag stop, double deadline
    ):
        """The total after an opener, over every `shares`-th of its parts from number `share`."""
        cdef Splitter splitter
        cdef Node *parts
        cdef size_t i, count
        cdef int64_t total
        self.stop, self.deadline, self.reached = stop, deadline, 0
        self.stack.top = self.root_mark
        if self.root.left == 0:
            return NEVER
        with nogil:
            check_time(stop, deadline)
            count = self.opening_parts(&splitter, opener, share, shares, &parts)
            total = 0
            for i in range(count):
                total += parts[i].size + parts[i].total
            total = self.add_up(parts, count, total, limit, &self.reached)
        return min(total, NEVER)

    def paths(self, uint32_t opener, int share, int shares):
        """The guesses for each answer of those parts, once `play` has found their total.

        Each is the first best guess in a fixed order, so the cache has no say in them.
        """
        cdef Splitter splitter
        cdef Node *parts
        self.stack.top = self.root_mark
        cdef size_t i, count = self.opening_parts(&splitter, opener, share, shares, &parts)
        paths = []
        for i in range(count):
            self.collect(parts[i], (opener,), paths)
        return paths

    cdef Py_ssize_t opening_parts(
        self, Splitter *splitter, uint32_t opener, int share, int shares, Node **parts
    ) except -1 nogil:
        cdef const uint8_t *guess = word_of(&self.lists, self.root.view, opener)
        cdef size_t i, kept = 0
        make_splitter(splitter, &self.lists, &self.root, self.stack)
        split(splitter, guess)
        for i in range(<size_t>self.make_parts(&self.root, splitter, guess, NEVER, 1, parts)):
            if i % shares == <size_t>share:
                parts[0][kept] = parts[0][i]
                kept += 1
        return kept

    cdef int collect(self, Node node, tuple path, list paths) except -1:
        cdef Mark before = self.stack.top
        cdef Splitter splitter
        cdef Node *parts
        cdef const uint8_t *guess
        cdef size_t i, count
        if node.code == self.won:
            paths.append(path)
            return 0
        if node.size <= 2:
            for i in range(node.size):
                path += (node.view.ids[node.members[i]],)
                paths.append(path)
            return 0
        with nogil:
            self.recall(&node)
            self.solve(&node, NEVER)
            node.in_tree = True
            self.settle(&node)
            self.expand(&node, node.total + 1)
            guess = word_of(&self.lists, node.view, self.choice)
            make_splitter(&splitter, &self.lists, &node, self.stack)
            split(&splitter, guess)
            count = self.make_parts(&node, &splitter, guess, NEVER, 1, &parts)
        path += (node.view.ids[self.choice],)
        for i in range(count):
            self.collect(parts[i], path, paths)
        self.stack.top = before
        return 0

    cdef inline int poll(self) except -1 nogil:
        self.nodes += 1
        return 0 if self.nodes & self.poll_mask else check_time(self.stop, self.deadline)

    # ---- The search ----

    cdef int solve(self, Node *node, int64_t limit) except -1 nogil:
        """Make the node's total exact, or raise it to the limit."""
        cdef Mark before = self.stack.top
        cdef Node settled = node[0]
        if node.knowledge == EXACT or node.total >= limit:
            return 0
        self.settle(&settled)
        node.total = self.expand(&settled, limit)
        node.knowledge = EXACT if node.total < limit else SCANNED
        self.remember(node)
        self.stack.top = before
        return 0

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        """Try the guesses in rising order of excess, until none can do better."""
        cdef size_t i, count, tries = self.breadth, width = node.view.guesses.size
        cdef int64_t total, branches, base, best = NEVER, bound = NEVER
        cdef int64_t perfect = 2 * <int64_t>node.size - 1
        cdef uint32_t *level_guesses = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef uint8_t *excesses = <uint8_t *>self.stack.take(whole_blocks(width))
        cdef uint32_t choice = 0
        cdef Splitter splitter
        cdef int level
        make_splitter(&splitter, &self.lists, node, self.stack)
        base = self.fill_excesses(node, &splitter, limit - perfect, excesses)
        level = least_byte(excesses, width)
        branches = self.most_branches(node, base, excesses)
        node.total = max(node.total, floor_total(node.size, branches, node.left))
        # An excess as large as the position is that of a guess that splits nothing.
        while level < BARRED and base + level < node.size and node.total < limit:
            if perfect + base + level >= limit:
                bound = min(bound, perfect + base + level)
                break
            count = self.list_level(node, excesses, level, level_guesses)
            for i in range(count):
                total = self.try_guess(node, &splitter, level_guesses[i], branches, limit)
                if total < limit:
                    best, limit, choice = total, total, level_guesses[i]
                bound = min(bound, total)
                tries -= 1
                if tries == 0 or limit <= max(node.total, perfect + base + level):
                    level = BARRED
                    break
            level += 1
        self.choice = choice
        if best < NEVER or node.total >= limit:
            return best if best < NEVER else node.total
        return max(bound, node.total)

    cdef int64_t try_guess(
        self, const Node *node, Splitter *splitter, size_t choice, int64_t branches, int64_t limit
    ) except -1 nogil:
        cdef const uint8_t *guess = word_of(&self.lists, node.view, choice)
        cdef Mark before = self.stack.top
        cdef int64_t reached, total = node.size
        cdef Node *parts
        cdef size_t i, count
        self.poll()
        split(splitter, guess)
        for i in range(splitter.count):
            if splitter.part_codes[i] != self.won:
                total += floor_total(splitter.part_sizes[i], branches, node.left - 1)
        if total < limit:
            count = self.make_parts(node, splitter, guess, branches, 3, &parts)
            total = self.add_up(parts, count, total, limit, &reached)
            self.stack.top = before
        return min(total, NEVER)

    cdef int64_t add_up(
        self, Node *parts, size_t count, int64_t total, int64_t limit, int64_t *reached
    ) except -1 nogil:
        """Raise the parts' bounds, which `total` includes, by the cheapest means first: the cache,
        then a scan of each from the largest, then a search of each from the smallest."""
        cdef int64_t others
        cdef size_t step
        cdef Node *part
        for step in range(3 * count):
            reached[0] = total
            if total >= limit:
                break
            part = &parts[step % count if step < 2 * count else 3 * count - 1 - step]
            others = total - part.total
            if part.knowledge == EXACT:
                continue
            if step < count:
                self.recall(part)
            elif step >= 2 * count:
                self.solve(part, limit - others if limit < NEVER else NEVER)
            elif part.knowledge == FLOOR:
                self.scan(part, limit - others)
            total = others + part.total
        return total

    cdef Py_ssize_t make_parts(
        self,
        const Node *node,
        const Splitter *splitter,
        const uint8_t *guess,
        int64_t branches,
        uint32_t least_size,
        Node **result,
    ) except -1 nogil:
        """The parts of the last split that have at least `least_size` candidates, largest first."""
        cdef uint32_t *members = <uint32_t *>self.stack.take(node.size * sizeof(uint32_t))
        cdef uint32_t **ends = <uint32_t **>self.stack.take(splitter.count * sizeof(uint32_t *))
        cdef Node *parts = <Node *>self.stack.take(splitter.count * sizeof(Node))
        cdef Node *part = parts
        cdef size_t i
        for i in range(splitter.count):
            ends[i] = members
            if splitter.part_sizes[i] >= least_size:
                part[0] = node[0]
                part.members, part.size, part.left = members, splitter.part_sizes[i], node.left - 1
                part.guess, part.code, part.in_tree = guess, splitter.part_codes[i], False
                part.total = floor_total(part.size * (part.code != self.won), branches, part.left)
                part.knowledge = EXACT if part.size <= 2 else FLOOR
                part += 1
            members += splitter.part_sizes[i]
        for i in range(node.size):
            ends[splitter.part_of[i]][0] = node.members[i]
            ends[splitter.part_of[i]] += 1
        qsort(parts, part - parts, sizeof(Node), larger_first)
        result[0] = parts
        return part - parts

    # ---- Bounds ----

    cdef int scan(self, Node *node, int64_t limit) except -1 nogil:
        """Bound a position by its least excess, without looking past what the limit needs."""
        cdef Mark before = self.stack.top
        cdef Node settled = node[0]
        cdef int64_t perfect = 2 * <int64_t>node.size - 1
        cdef int64_t excess, cap = max(2, min(limit - perfect, <int64_t>node.size))
        self.poll()
        if node.left == 2:
            cap = 2
        self.apply_row(&settled)
        if self.is_worth_bounding(&settled, cap):
            excess = self.least_excess_by_bounds(&settled, cap)
        else:
            if self.is_scan_faster_in_own_view(&settled):
                self.shrink_view(&settled)
            excess = self.least_excess(&settled, cap)
        self.learn_excess(node, excess)
        if node.knowledge == FLOOR and (excess < cap or cap >= node.size):
            node.knowledge = SCANNED
        self.remember(node)
        self.stack.top = before
        return 0

    cdef inline void learn_excess(self, Node *node, int64_t excess) noexcept nogil:
        """An excess of 1 leaves only single candidates and perhaps one pair, so it is achieved,
        given a guess to spare for the pair. With two guesses left, no pair may be left."""
        node.total = max(node.total, 2 * <int64_t>node.size - 1 + excess)
        if excess == 0 or excess == 1 and node.left > 2:
            node.knowledge = EXACT
        elif excess > 1 and node.left == 2:
            node.total = NEVER

    cdef int64_t least_excess(self, Node *node, int64_t cap) except -1 nogil:
        cdef size_t width = whole_blocks(node.view.guesses.size)
        cdef Scan scan
        if not node.view.columns:
            return self.least_excess_by_bounds(node, cap)
        self.make_scan(node, cap, &scan)
        mark(node.start, node.members, node.size, 0)
        scan.last = whole_blocks(node.view.size)
        scan.cap = active_kernels().least_clashes(&scan, 0)
        scan.first, scan.last = scan.last, width  # no candidate is among these
        scan.cap = active_kernels().least_clashes(&scan, 1)
        mark(node.start, node.members, node.size, 1)
        return scan.cap

    cdef int64_t least_excess_by_bounds(self, Node *node, int64_t cap) except -1 nogil:
        """Count the parts of just the guesses whose letters allow more than the most so far."""
        cdef size_t i, width = node.view.guesses.size
        cdef uint8_t *bounds = <uint8_t *>self.stack.take(whole_blocks(width))
        cdef int64_t most = node.size + 1 - cap  # parts, with one more for a guess that can win
        cdef Splitter splitter
        make_splitter(&splitter, &self.lists, node, self.stack)
        active_kernels().bound_parts(
            &node.view.guesses, count_colorings(&splitter.candidates, self.stack), bounds
        )
        for i in range(node.size):
            if bounds[node.members[i]] >= min(most, 255):
                most = max(most, self.parts_of(node, &splitter, node.members[i]) + 1)
        for i in range(width):
            if bounds[i] > min(most, 254) and node.start[i] != BARRED:
                most = max(most, self.parts_of(node, &splitter, i))
        return node.size + 1 - most

    cdef inline int64_t parts_of(
        self, const Node *node, Splitter *splitter, size_t guess
    ) except -1 nogil:
        self.poll()
        return count_parts(splitter, word_of(&self.lists, node.view, guess))

    cdef int make_scan(self, Node *node, int64_t cap, Scan *scan) except -1 nogil:
        cdef size_t i
        cdef const uint8_t **columns = <const uint8_t **>self.stack.take(node.size * sizeof(void *))
        for i in range(node.size):
            columns[i] = column_of(&self.lists, node.view, node.members[i])
        scan.columns, scan.size, scan.planes = columns, node.size, plane_count(self.lists.length)
        scan.start, scan.first, scan.last = node.start, 0, whole_blocks(node.view.guesses.size)
        scan.cap = max(1, min(cap, <int64_t>node.size))
        return 0

    cdef int64_t fill_excesses(
        self, Node *node, Splitter *splitter, int64_t cap, uint8_t *excesses
    ) except -1 nogil:
        """Write each guess's excess, less the base that is returned, or BARRED. A value may fall
        short once it has reached `cap`, or the top of its byte."""
        cdef Scan scan
        if node.size > MAX_COMPARED or not node.view.columns:
            return self.fill_excesses_one_by_one(node, splitter, excesses)
        self.make_scan(node, cap, &scan)
        mark(node.start, node.members, node.size, 0)
        active_kernels().count_clashes(&scan, excesses)
        mark(node.start, node.members, node.size, 1)
        return 0

    cdef int64_t fill_excesses_one_by_one(
        self, Node *node, Splitter *splitter, uint8_t *excesses
    ) except -1 nogil:
        cdef size_t i, width = node.view.guesses.size
        cdef uint32_t *counts = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef uint32_t base = node.size
        for i in range(width):
            counts[i] = node.size
            if node.start[i] != BARRED:
                counts[i] += 1 - self.parts_of(node, splitter, i)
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

    cdef size_t list_level(
        self, const Node *node, const uint8_t *excesses, int level, uint32_t *guesses
    ) noexcept nogil:
        """The guesses of one excess. Where their order decides a total or the tree, it is that
        of the search's words, whatever the view."""
        cdef const View *view = node.view
        cdef bint ordered = self.breadth or node.in_tree
        cdef const uint8_t *end = excesses + view.guesses.size
        cdef const uint8_t *found = <const uint8_t *>memchr(excesses, level, end - excesses)
        cdef size_t place, guess, count = 0
        while found:
            place, guess = count, found - excesses
            while ordered and place and view.ids[guesses[place - 1]] > view.ids[guess]:
                guesses[place] = guesses[place - 1]
                place -= 1
            guesses[place] = guess
            count += 1
            found = <const uint8_t *>memchr(found + 1, level, end - found - 1)
        return count

    # ---- What is already known ----

    cdef void recall(self, Node *node) noexcept nogil:
        """Give the node its key, and take what its own candidates or the cache can tell."""
        cdef const Entry *entry
        if node.size <= FEW and node.view.columns and node.left > 1:
            if self.settled_by_a_candidate(node):
                return
        self.make_key(node)
        entry = self.cache.find(node.key)
        if entry and entry.size:
            node.total, node.knowledge = max(node.total, entry.total), <Knowledge>entry.knowledge

    cdef bint settled_by_a_candidate(self, Node *node) noexcept nogil:
        """No other guess has an excess below 1, so a candidate that reaches 1 is the best."""
        cdef const uint8_t *columns[FEW]
        cdef uint32_t codes[FEW]
        cdef int plane, planes = plane_count(self.lists.length), clashes, least = 2
        cdef size_t guess, offset, i, j
        cdef bint clash
        for i in range(node.size):
            columns[i] = column_of(&self.lists, node.view, node.members[i])
        for guess in range(node.size):
            clashes = 0
            for i in range(node.size):
                codes[i], clash = 0, False
                for plane in range(planes):
                    offset = plane_offset(planes, node.members[guess], plane)
                    codes[i] = codes[i] << 8 | columns[i][offset]
                for j in range(i):
                    clash |= codes[i] == codes[j]
                clashes += clash
            least = min(least, clashes)
            if least == 0:
                break
        if least < 2:
            self.learn_excess(node, least)
        return node.knowledge == EXACT

    cdef void make_key(self, Node *node) noexcept nogil:
        cdef Range ranges[2 * MAX_LENGTH]
        cdef const Key *candidate
        cdef size_t i, count, fact
        if self.mode == HARD:
            # A legal guess repeats all that earlier rows ask, so its own row asks for all of it.
            node.history = Key(0, 0)
            count = row_ranges(node.guess, node.code, self.lists.length, False, ranges)
            for i in range(count):
                fact = ranges[i].row << 8 | ranges[i].least
                node.history = key_plus(node.history, RANGE_KEY, fact)
        elif self.mode == STRICT and not self.guesses_are_candidates:
            i = (node.guess - self.lists.words) // self.lists.length
            node.history = key_plus(node.history, ROW_KEY, <uint64_t>i << 32 | node.code)
        # Each guess worth making leaves fewer candidates, so more guesses than those are no use.
        node.key = key_plus(node.history, LEFT_KEY, min(<uint32_t>node.left, node.size))
        for i in range(node.size):
            candidate = &self.candidate_keys[node.view.ids[node.members[i]]]
            node.key.low += candidate.low
            node.key.high += candidate.high

    cdef inline void remember(self, const Node *node) noexcept nogil:
        self.cache.store(
            Entry(node.key, min(node.total, NEVER), min(node.size, 0xFFFFU), node.knowledge)
        )

    # ---- The legal guesses ----

    cdef int settle(self, Node *node) except -1 nogil:
        """Ready a position for a search, in a view of its own if that leaves far fewer guesses."""
        self.apply_row(node)
        if (
            2 * node.legal < node.view.guesses.size and node.view.guesses.size > BLOCK
            or self.can_reduce(node) and 3 * node.size < node.view.size
            or self.gains_columns(node)
        ):
            self.shrink_view(node)
        return 0

    cdef inline bint is_worth_bounding(self, const Node *node, int64_t cap) noexcept nogil:
        """Comparing pairs is quadratic, unless a low cap soon ends it. Longer words have so many
        scores that their bounds rule out little."""
        return node.size > MAX_COMPARED or (
            min(<int64_t>node.size, 2 * cap) >= WORTH_BOUNDING
            and node.legal > 8 * node.size
            and code_size(self.lists.length) == 1
        )

    cdef bint is_scan_faster_in_own_view(self, const Node *node) noexcept nogil:
        """By a rough count of cycles: comparing pairs in barred lanes, against making the view."""
        cdef size_t size = node.size, width = node.view.guesses.size
        return self.gains_columns(node) or (
            size * size * (width - node.legal) // 256 > (20 + size // 2) * node.legal + 1000
        )

    cdef inline bint gains_columns(self, const Node *node) noexcept nogil:
        return not node.view.columns and (
            node.size * whole_blocks(node.legal) * plane_count(self.lists.length)
            <= self.lists.matrix_bytes
        )

    cdef inline bint can_reduce(self, const Node *node) noexcept nogil:
        return (
            self.mode == NORMAL
            and not (self.breadth or node.in_tree)
            and node.size >= WORTH_REDUCING
            and self.lists.length <= PACKED_LENGTH
        )

    cdef int apply_row(self, Node *node) except -1 nogil:
        cdef Range ranges[2 * MAX_LENGTH]
        cdef const uint8_t *inherited = node.start
        cdef bint strict = self.mode == STRICT
        cdef int count
        if self.mode != NORMAL and node.guess:
            count = row_ranges(node.guess, node.code, self.lists.length, strict, ranges)
            node.start = <uint8_t *>self.stack.take(whole_blocks(node.view.guesses.size))
            node.legal = active_kernels().bar_guesses(
                &node.view.guesses, ranges, count, inherited, node.start
            )
        node.guess = NULL
        return 0

    cdef int shrink_view(self, Node *node) except -1 nogil:
        cdef uint32_t *ids = <uint32_t *>self.stack.take(node.legal * sizeof(uint32_t))
        cdef size_t width = list_guesses(node.view, node.members, node.size, node.start, ids)
        if self.can_reduce(node):
            width = drop_dominated(&self.lists, ids, node.size, width, self.stack)
        return self.move_to_view(node, ids, width)

    cdef int move_to_view(self, Node *node, uint32_t *ids, size_t width) except -1 nogil:
        node.view = make_view(&self.lists, ids, node.size, width, self.stack)
        node.members, node.start, node.legal = self.counting, node.view.everything, width
        return 0


cdef inline uint8_t least_byte(const uint8_t *values, size_t count) noexcept nogil:
    cdef uint8_t least = 255
    cdef size_t i
    for i in range(count):
        least = min(least, values[i])
    return least
