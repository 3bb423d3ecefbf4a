"""The search's other objectives: answers have weights, and a guess and a loss each have a price.

A candidate *collides* when a heavier one gives a guess the same code. docs/developer/search.md
argues the bounds that follow from the weight of the collisions.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy

from wordlesim._core cimport active_kernels
from wordlesim._native.cache cimport EXACT, LOWER, SCANNED
from wordlesim._native.kernels cimport BARRED, MAX_COMPARED, Scan, whole_blocks
from wordlesim._native.memory cimport Mark
from wordlesim.optimal._nodes cimport Node, Split, make_split, mark, split_by, word_of
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._search cimport Search, Slice, is_in


cdef enum:
    WORTH_COUNTING = 8  # candidates, for `scan_by_count` to pay


cdef class PricedSearch(Search):
    """A total is `step` for each guess and `loss` for each lost answer, times the answer's weight.

    The candidates come heaviest first. A `loss` of UNSOLVABLE forbids losing.
    """

    def __init__(self, bounds, cache, left, breadth, weights not None, step, loss):
        Search.__init__(self, bounds, cache, left, breadth, None, None)
        self.weights, self.step, self.loss = weights, step, loss

    cdef int64_t weigh(self, const Node *node) noexcept nogil:
        cdef int64_t weight = 0
        cdef size_t i
        for i in range(node.size):
            weight += self.weight_of(node, i)
        return weight

    cdef int64_t price(self, const Node *node) noexcept nogil:
        return self.step * self.weigh(node)

    cdef void set_lower_bound(self, Node *part, int64_t branches) noexcept nogil:
        """At best the heaviest answer is won at once, and the rest next."""
        cdef int64_t weight = self.weigh(part), rest = weight - self.weight_of(part, 0)
        part.kind = EXACT if part.size <= 2 or part.left <= 1 else LOWER
        part.lost = 0
        if part.code == self.won:
            part.total = 0
        elif part.left <= 0:
            part.total = self.losing(weight)
        else:
            rest = self.losing(rest) if part.left == 1 else self.step * rest
            part.total = min(self.step * weight + rest, NEVER)

    cdef double expected_gain(self, const Node *part, bint searching) noexcept nogil:
        return 0

    cdef void recall(self, Node *node) noexcept nogil:
        self.look_up(node)

    cdef int scan(self, Node *node, int64_t limit) except -1 nogil:
        """Bound a position by the least bound of any guess."""
        cdef Mark before = self.stack.top
        cdef Node prepared = node[0]
        cdef MoveList options
        cdef Split split
        if node.left == 2 and node.size >= WORTH_COUNTING:
            return self.scan_by_count(node, limit)
        if node.left == 2:  # where a bound is the total, but for rounding
            return self.solve(node, limit)
        make_split(&split, &self.lists, node, self.stack)
        self.list_candidates(node, &split, &options)
        cdef int64_t bound = options.items[0].bound
        if not options.items[0].collisions and bound <= 2 * self.price(node):
            node.kind = EXACT
        else:
            node.kind = SCANNED
            if bound > 2 * self.price(node):
                self.views.apply_row(&prepared)
                self.list_others(&prepared, &split, 0, &options)
                bound = min(bound, options.least_left_out)
        node.total = max(node.total, bound)
        self.remember(node)
        self.stack.top = before
        return 0

    cdef int scan_by_count(self, Node *node, int64_t limit) except -1 nogil:
        """All but one of the least excess are collisions, at best of the lightest. The count
        stops at as many as the limit needs."""
        cdef int64_t price = self.price(node), won = self.weight_of(node, 0)
        cdef int64_t i, cap = 1, collisions = 0
        while cap < node.size and self.bound_of(node, price, won, collisions) < limit:
            collisions += self.weight_of(node, node.size - cap)
            cap += 1
        cdef int64_t excess = self.bounds.scan(node[0], cap, True)
        for i in range(max(excess, 1), cap):
            collisions -= self.weight_of(node, node.size - i)
        node.total = max(node.total, self.bound_of(node, price, won, collisions))
        if excess < cap or cap == node.size:
            node.kind = SCANNED
        self.remember(node)
        return 0

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        """Try the candidates, and then any other guesses that could do better, by rising bound."""
        cdef Slice only = self.take_slice()
        cdef int64_t total, best = NEVER, bound = NEVER
        cdef size_t i, tries, stage, choice = 0
        cdef const uint8_t *guess
        cdef MoveList options
        cdef Split split
        make_split(&split, &self.lists, node, self.stack)
        for stage in range(2):
            if stage == 0:
                self.list_candidates(node, &split, &options)
            elif max(node.total, 2 * self.price(node)) < limit:
                self.list_others(node, &split, limit, &options)
            else:
                options = MoveList(NULL, 0, max(node.total, 2 * self.price(node)))
            bound = min(bound, options.least_left_out)
            tries = min(options.count, only.tries or options.count)
            for i in range(tries):
                if max(node.total, options.items[i].bound) >= limit:
                    bound = min(bound, options.items[i].bound)
                    break
                if not is_in(only, options.items[i].word):
                    continue
                guess = word_of(&self.lists, node.view, options.items[i].guess)
                total = self.total_of(node, &split, guess, limit)
                if total < limit:
                    best, limit, choice = total, total, options.items[i].guess
                bound = min(bound, total)
        self.choice = choice
        return best if best < NEVER else max(bound, node.total)

    cdef int64_t total_of(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t limit
    ) except -1 nogil:
        cdef Mark before = self.stack.top
        cdef int64_t reached, total = self.price(node)
        cdef Node *parts
        cdef size_t i, count
        self.bounds.poll(200 + 30 * node.size)
        split_by(split, guess)
        count = self.make_nodes(node, &split.parts, guess, NEVER, 1, &parts)
        for i in range(count):
            total = min(total + parts[i].total, NEVER)
        total = self.add_up(parts, count, total, limit, &reached)
        self.stack.top = before
        return min(total, NEVER)

    # ---- Lower bounds ----

    cdef int64_t collisions_of(self, const Node *node, Split *split, size_t guess) except -1 nogil:
        cdef uint32_t parts = 0
        cdef int64_t collisions = 0
        cdef size_t i
        cdef bint is_first
        self.bounds.poll(60 + 5 * node.size)
        split_by(split, word_of(&self.lists, node.view, guess))
        for i in range(node.size):
            is_first = split.parts.part_of[i] == parts
            parts += is_first
            collisions += self.weight_of(node, i) * (not is_first)
        return collisions

    cdef int list_candidates(
        self, const Node *node, Split *split, MoveList *options
    ) except -1 nogil:
        cdef Move *items = <Move *>self.stack.take(node.size * sizeof(Move))
        cdef int64_t collisions, bound, price = self.price(node)
        cdef size_t i
        for i in range(node.size):
            collisions = self.collisions_of(node, split, node.members[i])
            bound = self.bound_of(node, price, self.weight_of(node, i), collisions)
            items[i] = Move(bound, collisions, node.members[i], node.view.ids[node.members[i]])
        qsort(items, node.size, sizeof(Move), more_promising)
        options[0] = MoveList(items, node.size, NEVER)
        return 0

    cdef int list_others(
        self, Node *node, Split *split, int64_t limit, MoveList *options
    ) except -1 nogil:
        """The legal guesses that only split, with a bound below `limit`. With 0 it lists none."""
        cdef size_t guess, count = 0, width = node.view.guesses.size
        cdef Move *items = <Move *>self.stack.take(node.legal * sizeof(Move))
        cdef int64_t collisions, bound, price = self.price(node), least = NEVER
        cdef int64_t most = self.weigh(node) - self.weight_of(node, 0)
        cdef int shift = 0
        cdef uint32_t useless = 0, cutoff = 0xFFFF
        cdef uint16_t *rounded = self.round_collisions(node, most, &shift, &useless)
        if rounded:  # so that a comparison of two small numbers leaves out nearly all guesses
            if not limit:
                options[0] = MoveList(items, 0, self.least_bound(node, rounded, shift))
                return 0
            cutoff = self.first_rounded_at(node, price, shift, limit)
            least = self.bound_of(node, price, 0, <int64_t>cutoff << shift)
        cdef uint8_t *start = <uint8_t *>memcpy(self.stack.take(width), node.start, width)
        mark(start, node.members, node.size, BARRED)
        for guess in range(width):
            if rounded and rounded[guess] >= cutoff or start[guess] == BARRED:
                continue
            if rounded and rounded[guess] < useless and not (node.in_tree or self.breadth):
                collisions = <int64_t>rounded[guess] << shift
            else:
                collisions = self.collisions_of(node, split, guess)
            bound = self.bound_of(node, price, 0, collisions)
            if bound >= limit:
                least = min(least, bound)
            elif collisions < most:
                items[count] = Move(bound, collisions, guess, node.view.ids[guess])
                count += 1
        self.views.work += 150 * count
        qsort(items, count, sizeof(Move), more_promising)
        options[0] = MoveList(items, count, max(least, limit))
        return 0

    cdef uint16_t *round_collisions(
        self, Node *node, int64_t most, int *shift, uint32_t *all_colliding
    ) except? NULL nogil:
        """Each guess's collisions, with weights rounded down to units of 2**shift; or NULL."""
        if node.size > MAX_COMPARED or not node.view.columns:
            return NULL
        cdef uint16_t *units = <uint16_t *>self.stack.take(2 * node.size)
        cdef uint16_t *sums = <uint16_t *>self.stack.take(2 * whole_blocks(node.view.guesses.size))
        cdef Scan scan
        cdef size_t i
        while most >> shift[0] >= 0xFFFF:
            shift[0] += 1
        units[0] = 0
        for i in range(1, node.size):
            units[i] = self.weight_of(node, i) >> shift[0]
            all_colliding[0] += units[i]
        self.bounds.poll((2 + node.size // 4) * node.view.guesses.size)
        self.bounds.make_scan(node, node.size, &scan)
        active_kernels().weigh_collisions(&scan, units, sums)
        return sums

    cdef int64_t least_bound(
        self, const Node *node, const uint16_t *rounded, int shift
    ) noexcept nogil:
        cdef uint16_t least = 0xFFFF
        cdef size_t guess
        for guess in range(node.view.guesses.size):
            least = min(least, rounded[guess])
        return self.bound_of(node, self.price(node), 0, <int64_t>least << shift)

    cdef uint32_t first_rounded_at(
        self, const Node *node, int64_t price, int shift, int64_t limit
    ) noexcept nogil:
        """The least rounded collisions whose bound reaches the limit, or else 0xFFFF."""
        cdef int64_t middle, low = 0, high = 0xFFFF
        while low < high:
            middle = (low + high) // 2
            if self.bound_of(node, price, 0, middle << shift) >= limit:
                high = middle
            else:
                low = middle + 1
        return low


cdef int more_promising(const void *a, const void *b) noexcept nogil:
    cdef const Move *one = <const Move *>a
    cdef const Move *other = <const Move *>b
    if one.bound != other.bound:
        return -1 if one.bound < other.bound else 1
    if one.collisions != other.collisions:
        return -1 if one.collisions < other.collisions else 1
    return -1 if one.word < other.word else 1
