"""Depth-first branch and bound. docs/developer/search.md argues each bound and cut.

A function that takes a `limit` returns the exact total if that is below the limit, and otherwise
a lower bound that is not.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memchr

from wordlesim._native.cache cimport EXACT, LOWER, SCANNED, Cache, Entry, Kind, key_plus
from wordlesim._native.kernels cimport BARRED, MAX_LENGTH, Range, least_byte, whole_blocks
from wordlesim._native.memory cimport Arena, Mark
from wordlesim._native.parts cimport Parts, sort_by_part
from wordlesim._rules._rows cimport HARD, NORMAL, STRICT, row_ranges
from wordlesim.optimal._bounds cimport FEW, Bounds
from wordlesim.optimal._families cimport Family
from wordlesim.optimal._nodes cimport Node, Split, View, make_split, split_by, word_of
from wordlesim.optimal._objective cimport NEVER, counting_bound, learn_excess, perfect_total


UNSOLVABLE = NEVER

cdef enum:
    WORTH_CAPPING = 60  # candidates; a scan of fewer costs about the same whatever is asked of it
    WORTH_SHARING = 20  # candidates; a search of fewer seldom adds to a scan's bound


cdef class Search:
    """One thread's search for the least total, with a cache that lasts from call to call. Another
    objective overrides the methods that _search.pxd sets apart.

    Guesses are rows of the views' words. With a `breadth`, totals are those of the narrower
    search and bound nothing else.
    """

    def __init__(
        self,
        Bounds bounds not None,
        Cache cache not None,
        int left,
        size_t breadth,
        families,
        losses,
    ):
        cdef size_t i
        self.views, self.bounds, self.cache = bounds.views, bounds, cache
        self.families, self.losses = families, losses
        self.lists, self.stack, self.root = self.views.lists, self.views.stack, self.views.root
        self.guesses_are_candidates = (
            self.views.mode == STRICT and self.root.legal == self.root.size
        )
        self.root.left, self.breadth, self.won = left, breadth, 3 ** int(self.lists.length) - 1
        self.arena, self.objective, self.slice = Arena(), TOTAL_KEY, Slice(0, 1, breadth)
        self.candidate_keys = <Key *>self.arena.take(self.root.size * sizeof(Key))
        for i in range(self.root.size):
            self.candidate_keys[i] = key_plus(Key(0, 0), CANDIDATE_KEY, i)

    cdef int solve(self, Node *node, int64_t limit) except -1 nogil:
        """Make the node's total exact, or raise it to the limit."""
        cdef Mark before = self.stack.top
        cdef Node prepared = node[0]
        if node.kind == EXACT or node.total >= limit:
            return 0
        self.views.prepare(&prepared)
        node.total = self.expand(&prepared, limit)
        node.kind = EXACT if node.total < limit else SCANNED
        self.remember(node)
        self.stack.top = before
        return 0

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        """Try the guesses in rising order of excess, until none can do better."""
        cdef Slice only = self.take_slice()
        cdef size_t i, count, tries = only.tries, width = node.view.guesses.size
        cdef int64_t total, branches, base, best = NEVER, bound = NEVER
        cdef int64_t perfect = perfect_total(node)
        cdef uint32_t *level_guesses = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef uint8_t *excesses = <uint8_t *>self.stack.take(whole_blocks(width))
        cdef uint32_t choice = 0
        cdef const uint8_t *guess
        cdef Split split
        cdef int level
        cdef Family *families = NULL
        cdef size_t large = 0
        self.views.work += 500 + width
        if self.families is not None:
            large = self.families.list_large(node, &families, self.stack)
        make_split(&split, &self.lists, node, self.stack)
        base = self.bounds.fill_excesses(node, &split, limit - perfect, excesses)
        level = least_byte(excesses, width)
        branches = self.bounds.most_branches(node, base, excesses)
        node.total = max(node.total, counting_bound(node.size, branches, node.left))
        # An excess as large as the position is that of a guess that splits nothing.
        while level < BARRED and base + level < node.size and node.total < limit:
            if perfect + base + level >= limit:
                bound = min(bound, perfect + base + level)
                break
            count = self.list_level(node, excesses, level, level_guesses)
            for i in range(count):
                if not is_in(only, node.view.ids[level_guesses[i]]):
                    continue
                guess, total = word_of(&self.lists, node.view, level_guesses[i]), NEVER
                if not (large and self.families.is_lost_by(guess, families, large, node.left - 1)):
                    total = self.try_guess(node, &split, guess, branches, limit)
                self.views.work += 20 * large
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
        self, const Node *node, Split *split, const uint8_t *guess, int64_t branches, int64_t limit
    ) except -1 nogil:
        cdef Mark before = self.stack.top
        cdef int64_t reached, total = node.size
        cdef Node *parts
        cdef size_t i, count
        if self.asks_losses(node, limit) and self.losses.try_guess(node, split, guess, branches, 1):
            return NEVER
        self.bounds.poll(100 + 6 * node.size)
        split_by(split, guess)
        for i in range(split.parts.count):
            if split.parts.codes[i] != self.won:
                total += counting_bound(split.parts.sizes[i], branches, node.left - 1)
                total = min(total, NEVER)
        if total < limit:
            count = self.make_nodes(node, &split.parts, guess, branches, 3, &parts)
            total = self.add_up(parts, count, total, limit, &reached)
            self.stack.top = before
        return min(total, NEVER)

    cdef bint asks_losses(self, const Node *node, int64_t limit) noexcept nogil:
        """A limit that no tree's total reaches can only refute a guess by a loss."""
        return (
            self.losses is not None
            and self.views.mode != NORMAL
            and limit >= <int64_t>node.size * node.left
        )

    cdef int64_t add_up(
        self, Node *parts, size_t count, int64_t total, int64_t limit, int64_t *reached
    ) except -1 nogil:
        """Raise the parts' bounds, which `total` includes, by the cheapest means first: the cache,
        then a scan of each from the largest, then a search of each from the smallest."""
        cdef int64_t others
        cdef size_t step
        cdef Node *part
        for step in range(3 * count):
            if step == count and limit < NEVER:
                total = self.share_out(parts, count, total, limit, False)
            # In the other modes it is the small parts that cost far more than their bounds.
            elif step == 2 * count and limit < NEVER and self.views.mode == NORMAL:
                total = self.share_out(parts, count, total, limit, True)
            reached[0] = total
            if total >= limit:
                break
            part = &parts[step % count if step < 2 * count else 3 * count - 1 - step]
            others = total - part.total
            if part.kind == EXACT:
                continue
            if step < count:
                self.recall(part)
            elif step >= 2 * count:
                self.solve(part, limit - others if limit < NEVER else NEVER)
            elif part.kind == LOWER:
                self.scan(part, limit - others)
            total = others + part.total
        return total

    cdef int64_t share_out(
        self, Node *parts, size_t count, int64_t total, int64_t limit, bint searching
    ) except -1 nogil:
        """A scan or a search that may stop short of the truth is far quicker. So first ask each of
        the largest parts for only its share of what the total lacks, and the very largest last."""
        cdef double gain, expected = 0, margin = 8 if searching else 1.5
        cdef int64_t share
        cdef size_t asked = 0
        cdef Node *part
        while asked < count and expected < margin * (limit - total):
            expected += self.expected_gain(&parts[asked], searching)
            asked += 1
        while asked and total < limit:
            asked -= 1
            part = &parts[asked]
            gain = self.expected_gain(part, searching)
            if gain == 0:
                continue
            share = limit - total
            if searching or part.size >= WORTH_CAPPING:
                share = min(share, <int64_t>(1.1 * share * gain / max(expected, gain)) + 1)
            expected, total = expected - gain, total - part.total
            if searching:
                self.solve(part, part.total + share)
            else:
                self.scan(part, part.total + share)
            total += part.total
        return total

    cdef double expected_gain(self, const Node *part, bint searching) noexcept nogil:
        """Of a scan or a search, by curves through Wordle's parts. It only orders the work."""
        cdef double size = part.size
        if part.kind == EXACT or (part.size < WORTH_SHARING if searching else part.kind != LOWER):
            return 0
        if searching:
            return size * size / (size + self.won)
        return max(0.0, perfect_total(part) + size * size / (size + 0.4 * self.won) - part.total)

    cdef Py_ssize_t make_nodes(
        self,
        const Node *node,
        const Parts *split,
        const uint8_t *guess,
        int64_t branches,
        uint32_t least_size,
        Node **result,
    ) except -1 nogil:
        """The parts of a split that have at least `least_size` candidates, largest first."""
        cdef uint32_t *members = <uint32_t *>self.stack.take(node.size * sizeof(uint32_t))
        cdef uint32_t **ends = sort_by_part(split, node.members, members, self.stack)
        cdef Node *parts = <Node *>self.stack.take(split.count * sizeof(Node))
        cdef Node *part = parts
        cdef size_t i
        for i in range(split.count):
            if split.sizes[i] >= least_size:
                part[0] = node[0]
                part.members, part.size = ends[i] - split.sizes[i], split.sizes[i]
                part.guess, part.code = guess, split.codes[i]
                part.left, part.in_tree = node.left - 1, False
                self.set_lower_bound(part, branches)
                part += 1
        qsort(parts, part - parts, sizeof(Node), larger_first)
        result[0] = parts
        return part - parts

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

    # ---- What is known without a search ----

    cdef int64_t price(self, const Node *node) noexcept nogil:
        """What one guess adds to the total."""
        return node.size

    cdef void set_lower_bound(self, Node *part, int64_t branches) noexcept nogil:
        part.total = counting_bound(part.size * (part.code != self.won), branches, part.left)
        part.kind = EXACT if part.size <= 2 else LOWER

    cdef int scan(self, Node *node, int64_t limit) except -1 nogil:
        """Bound a position by its least excess, without looking past what the limit needs."""
        cdef int64_t cap = max(2, min(limit - perfect_total(node), <int64_t>node.size))
        if node.left == 2:
            cap = 2
        cdef int64_t excess = self.bounds.scan(node[0], cap, True)
        learn_excess(node, excess)
        if node.kind == LOWER and (excess < cap or cap >= node.size):
            node.kind = SCANNED
        self.remember(node)
        return 0

    cdef void recall(self, Node *node) noexcept nogil:
        """Give the node its key, and take what its own candidates or the cache can tell."""
        cdef int excess
        if node.size <= FEW and node.view.columns and node.left > 1:
            # No other guess has an excess below 1, so a candidate that reaches 1 is the best.
            excess = self.bounds.least_collisions_within(node)
            if excess < 2:
                learn_excess(node, excess)
            if node.kind == EXACT:
                return
        self.look_up(node)

    cdef void look_up(self, Node *node) noexcept nogil:
        self.views.work += 150 + 4 * node.size
        self.make_key(node)
        cdef const Entry *entry = self.cache.find(node.key)
        if entry and entry.size:
            node.total, node.kind = max(node.total, entry.total), <Kind>entry.kind

    cdef void make_key(self, Node *node) noexcept nogil:
        cdef Range ranges[2 * MAX_LENGTH]
        cdef const Key *candidate
        cdef size_t i, count, fact
        if node.guess and self.views.mode == HARD:
            # A legal guess repeats all that earlier rows ask, so its own row asks for all of it.
            node.history = Key(0, 0)
            count = row_ranges(node.guess, node.code, self.lists.length, HARD, ranges)
            for i in range(count):
                fact = ranges[i].row << 8 | ranges[i].least
                node.history = key_plus(node.history, RANGE_KEY, fact)
        elif node.guess and self.views.mode == STRICT and not self.is_known_by_candidates(node):
            i = (node.guess - self.lists.words) // self.lists.length
            node.history = key_plus(node.history, ROW_KEY, <uint64_t>i << 32 | node.code)
        # Each guess worth making leaves fewer candidates, so more guesses than those are no use.
        node.key = key_plus(node.history, self.objective, min(<uint32_t>node.left, node.size))
        for i in range(node.size):
            candidate = &self.candidate_keys[node.view.ids[node.members[i]]]
            node.key.low += candidate.low
            node.key.high += candidate.high

    cdef void remember(self, const Node *node) noexcept nogil:
        self.cache.store(
            Entry(node.key, min(node.total, NEVER), min(node.size, 0xFFFFU), node.kind)
        )


cdef int larger_first(const void *a, const void *b) noexcept nogil:
    cdef const Node *one = <const Node *>a
    cdef const Node *other = <const Node *>b
    if one.size != other.size:
        return -1 if one.size > other.size else 1
    if one.code != other.code:
        return -1 if one.code < other.code else 1
    return -1 if one.members[0] < other.members[0] else 1
