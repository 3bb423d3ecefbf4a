"""The least weight of answers lost, where guesses cost nothing.

Nearly any guess will do in most positions, so this search is far quicker than one for a total. The
others ask it first where a game may be lost. docs/developer/search.md argues its bounds.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from wordlesim._core cimport active_kernels
from wordlesim._native.cache cimport EXACT, LOWER
from wordlesim._native.kernels cimport BARRED, MAX_COMPARED, Scan, least_byte, whole_blocks
from wordlesim._native.memory cimport Mark
from wordlesim._rules._rows cimport STRICT
from wordlesim.optimal._collisions cimport Collisions
from wordlesim.optimal._nodes cimport Node, Split, make_split, split_by, word_of
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._search cimport LOSS_KEY, Search


cdef enum:
    WORTH_CACHING = 512  # guesses in a view; a scan of fewer is quicker than the cache
    WORTH_REDUCING = 128  # legal guesses
    WORTH_A_SUBSET = 12  # candidates
    MOST_ALIKE = 2048  # candidates that are compared in pairs to find one


cdef struct Trial:
    # What one guess loses, and its parts that may lose any.
    const uint8_t *guess
    int64_t lost
    Node *parts
    size_t count


@cython.final
cdef class LossSearch(Search):
    """It shares the bounds and the cache of the search that asks."""

    cdef Collisions collisions

    def __init__(self, Collisions collisions not None, cache):
        Search.__init__(self, collisions.bounds, cache, 0, 0, None, None)
        self.collisions, self.objective = collisions, LOSS_KEY

    cdef inline int64_t least_lost(self, const Node *node, int64_t branches) noexcept nogil:
        return self.collisions.lightest(node, node.size - most_won(node.size, branches, node.left))

    cdef void set_lower_bound(self, Node *part, int64_t branches) noexcept nogil:
        part.total = self.least_lost(part, branches)
        part.kind = EXACT if part.left <= 1 or part.size <= <uint32_t>part.left else LOWER

    cdef void recall(self, Node *node) noexcept nogil:
        if node.kind != EXACT and is_cached(node):
            self.look_up(node)

    cdef int solve(self, Node *node, int64_t limit) except -1 nogil:
        if node.left > 2 or node.kind == EXACT or node.total >= limit:
            return Search.solve(self, node, limit)
        node.total = self.collisions.least_weight(node, limit)  # each collision is lost
        node.kind = EXACT if node.total < limit else LOWER
        if is_cached(node):
            self.remember(node)
        return 0

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        """Where the first guess does not settle it, all must be tried, so it pays to drop some."""
        cdef int64_t best = self.try_guesses(node, limit, 1)
        if WORTH_A_SUBSET <= node.size <= MOST_ALIKE and min(best, limit) > node.total:
            node.total = max(node.total, self.lost_in_subset(node[0], min(best, limit)))
        if min(best, limit) <= node.total:
            return node.total
        if node.legal >= WORTH_REDUCING:
            self.views.shrink_view(node, True)
        return min(best, self.try_guesses(node, min(best, limit), node.legal))

    cdef int64_t lost_in_subset(self, Node subset, int64_t limit) except -1 nogil:
        """A lower bound. It is worth a search only if it may reach the limit."""
        cdef Node tried
        if self.is_known_by_candidates(&subset):
            subset.history = subset.key  # as it keeps the legal guesses of the whole position
        self.keep_most_alike(&subset)
        self.set_lower_bound(&subset, NEVER)
        self.recall(&subset)
        tried = subset
        if subset.kind != EXACT and subset.total < limit:
            if self.try_guesses(&tried, limit, 2) >= limit:
                self.solve(&subset, limit)
        return subset.total

    cdef int keep_most_alike(self, Node *node) except -1 nogil:
        """Keep the three quarters of the candidates that share the most positions with others."""
        cdef uint32_t *kept = <uint32_t *>self.stack.take(node.size * sizeof(uint32_t))
        cdef int64_t *likeness = <int64_t *>self.stack.take(node.size * sizeof(int64_t))
        cdef const uint8_t *one
        cdef const uint8_t *other
        cdef size_t i, j, above, count = 0
        cdef int position, shared
        self.views.work += 6 * node.size * node.size
        for i in range(node.size):
            one, likeness[i] = word_of(&self.lists, node.view, node.members[i]), MOST_ALIKE - 1 - i
            for j in range(i):
                other, shared = word_of(&self.lists, node.view, node.members[j]), 0
                for position in range(self.lists.length):
                    shared += one[position] == other[position]
                likeness[i] += <int64_t>MOST_ALIKE << 2 * shared
                likeness[j] += <int64_t>MOST_ALIKE << 2 * shared
        for i in range(node.size):
            above = 0
            for j in range(node.size):
                above += likeness[j] > likeness[i]
            kept[count] = node.members[i]
            count += above < 3 * node.size // 4
        node.members, node.size = kept, count
        return 0

    cdef int64_t try_guesses(self, Node *node, int64_t limit, size_t tries) except -1 nogil:
        """The least of so many guesses, by rising excess. This may raise the node's own bound."""
        cdef size_t i, width = node.view.guesses.size
        cdef uint32_t *guesses = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef uint8_t *excesses = <uint8_t *>self.stack.take(whole_blocks(width))
        cdef int64_t level, least = self.collisions.lightest(node, node.size)
        cdef Trial trial
        cdef Split split
        self.views.work += 500 + width
        make_split(&split, &self.lists, node, self.stack)
        cdef int64_t base = self.bounds.fill_excesses(node, &split, node.size, excesses)
        cdef int64_t branches = self.bounds.most_branches(node, base, excesses)
        cdef Mark before = self.stack.top
        node.total = max(node.total, self.least_lost(node, branches))
        for level in range(least_byte(excesses, width), min(<int64_t>BARRED, node.size - base)):
            for i in range(self.list_level(node, excesses, level, guesses)):
                if limit <= node.total:
                    return node.total
                if excesses[guesses[i]] == BARRED:
                    continue
                trial = Trial(word_of(&self.lists, node.view, guesses[i]), 0, NULL, 0)
                self.run_trial(node, &split, &trial, branches, limit)
                least, limit, tries = min(least, trial.lost), min(limit, trial.lost), tries - 1
                if not tries:
                    return max(least, node.total)
                if limit > node.total and self.bar_coarser(node, &trial, limit, excesses):
                    least = limit
                self.stack.top = before
        return max(least, node.total)

    cdef int bar_coarser(
        self, const Node *node, Trial *trial, int64_t limit, uint8_t *excesses
    ) except -1 nogil:
        """Bar the guesses that leave whole, and are legal in, parts that lose as many as the limit.
        Returns whether it has looked for any."""
        cdef size_t i, guess, width = whole_blocks(node.view.guesses.size)
        if self.views.mode == STRICT or not node.view.columns:
            return False
        cdef uint8_t *counts = <uint8_t *>self.stack.take(width)
        cdef uint8_t *sums = <uint8_t *>memset(self.stack.take(width), 0, width)
        cdef int64_t scale = min(limit, <int64_t>MAX_COMPARED), all_shares = 0, all_lost = 0
        cdef uint8_t size, share
        cdef Scan scan
        for i in range(trial.count):
            # What the part loses, rounded down to a byte in which `scale` stands for the limit.
            size, share = trial.parts[i].size, min(trial.parts[i].total, limit) * scale // limit
            if share and trial.parts[i].size <= MAX_COMPARED:
                all_shares, all_lost = all_shares + share, all_lost + trial.parts[i].total
                self.views.apply_row(&trial.parts[i])
                self.bounds.make_scan(&trial.parts[i], size, &scan)
                active_kernels().count_collisions(&scan, counts)
                for guess in range(width):
                    sums[guess] += share * (counts[guess] == size)
        cdef uint8_t enough = min(scale, all_shares) if all_lost >= limit else scale
        for guess in range(width if trial.count else 0):
            excesses[guess] |= BARRED * (sums[guess] >= enough)
        return trial.count > 0

    cdef int64_t try_guess(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t branches, int64_t limit
    ) except -1 nogil:
        cdef Mark before = self.stack.top
        cdef Trial trial = Trial(guess, 0, NULL, 0)
        self.run_trial(node, split, &trial, branches, limit)
        self.stack.top = before
        return trial.lost

    cdef int run_trial(
        self, const Node *node, Split *split, Trial *trial, int64_t branches, int64_t limit
    ) except -1 nogil:
        """The largest part is the likeliest to refute a guess, so it is searched first."""
        cdef int64_t others, room = max(1, most_won(node.size, branches, node.left - 1))
        cdef Node *part
        cdef size_t step
        self.bounds.poll(100 + 6 * node.size)
        split_by(split, trial.guess)
        for step in range(split.parts.count):
            trial.lost += max(0, split.parts.sizes[step] - room)
        trial.lost = self.collisions.lightest(node, trial.lost)
        if trial.lost >= limit or node.left <= 1:
            return 0
        trial.count = self.make_nodes(
            node, &split.parts, trial.guess, branches, node.left, &trial.parts
        )
        trial.lost = 0
        for step in range(trial.count):
            trial.lost += trial.parts[step].total
        for step in range(2 * trial.count):
            if trial.lost >= limit:
                break
            part = &trial.parts[step % trial.count]
            others = trial.lost - part.total
            if step < trial.count:
                self.recall(part)
            else:
                self.solve(part, limit - others)
            trial.lost = others + part.total
        return 0


cdef inline bint is_cached(const Node *node) noexcept nogil:
    return node.left > 2 or node.view.guesses.size > WORTH_CACHING


cdef inline int64_t most_won(int64_t size, int64_t branches, int left) noexcept nogil:
    """What the fullest tree has room for, as in `counting_bound`."""
    cdef int64_t won = 0, room = 1
    while won < size and left > 0:
        won += room
        room *= min(branches, size)
        left -= 1
    return min(won, size)
