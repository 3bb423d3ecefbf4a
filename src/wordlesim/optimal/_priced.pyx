"""The search's other objectives: answers have weights, and a guess and a loss each have a price.

docs/developer/search.md argues the bounds that follow from the weight of a guess's collisions.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport qsort

from wordlesim._native.cache cimport EXACT, LOWER, SCANNED
from wordlesim._native.memory cimport Mark
from wordlesim.optimal._collisions cimport Collisions, Move, MoveList
from wordlesim.optimal._families cimport Family
from wordlesim.optimal._nodes cimport Node, Split, make_split, split_by, word_of
from wordlesim.optimal._objective cimport NEVER, perfect_total
from wordlesim.optimal._search cimport Search, Slice, is_in


cdef enum:
    WORTH_BRANCHING = 64  # candidates, for a scan for the most parts of any guess to pay
    WORTH_BATCHING = 11  # candidates; of fewer, one of the first usually has no collisions


cdef class PricedSearch(Search):
    """A total is `step` for each guess and `loss` for each lost answer, times the answer's weight.

    The candidates come heaviest first. A `loss` of UNSOLVABLE forbids losing.
    """

    def __init__(
        self, Collisions collisions not None, cache, left, breadth, families, losses, step, loss
    ):
        Search.__init__(self, collisions.bounds, cache, left, breadth, families, losses)
        self.collisions, self.step, self.loss = collisions, step, loss

    cdef int64_t price(self, const Node *node) noexcept nogil:
        return self.step * self.weigh(node)

    cdef void set_lower_bound(self, Node *part, int64_t branches) noexcept nogil:
        """As `counting_bound`, with the heaviest answers won first."""
        cdef int64_t room = 1, size = part.size * (part.code != self.won)
        cdef int left = part.left
        part.kind = EXACT if part.size <= 2 or part.left <= 1 else LOWER
        part.total = part.lost = 0
        while size > 0 and left > 0:
            part.total += self.step * self.collisions.lightest(part, size)
            size, left = size - room, left - 1
            room *= min(branches, size)
        if size > 0:
            part.total = min(part.total + self.losing(self.collisions.lightest(part, size)), NEVER)

    cdef double expected_gain(self, const Node *part, bint searching) noexcept nogil:
        """As for equal weights. It is the lighter candidates that collide."""
        cdef Node counted = part[0]
        cdef double unit = self.step * self.weight_of(part, 2 * part.size // 3)
        if part.kind == EXACT or unit == 0:
            return 0
        counted.total = perfect_total(part) + <int64_t>(
            (part.total - self.bound_of(part, self.price(part), self.weight_of(part, 0), 0)) / unit
        )
        return unit * Search.expected_gain(self, &counted, searching)

    cdef void recall(self, Node *node) noexcept nogil:
        self.look_up(node)

    cdef int scan(self, Node *node, int64_t limit) except -1 nogil:
        """Bound a position by the least bound of any guess, without looking past the limit."""
        if self.asks_losses(node, limit) and self.loss < limit < NEVER // 2:
            self.add_losses(node, limit)
            if node.lost:
                return 0
        if node.left == 2 and not self.step:  # where only the collisions cost anything
            node.total = self.losing(
                self.collisions.least_weight(node, self.losses_reaching(limit))
            )
            node.kind = EXACT if node.total < limit else LOWER
        else:
            self.scan_moves(node, limit)
        self.remember(node)
        return 0

    cdef int scan_moves(self, Node *node, int64_t limit) except -1 nogil:
        cdef Mark before = self.stack.top
        cdef int64_t cap, price = self.price(node)
        cdef Split split
        make_split(&split, &self.lists, node, self.stack)
        cdef Move other, best
        self.best_candidate(node, &split, &best)
        cdef bint is_found = True
        if best.bound > 2 * price:
            cap = self.cap_for(node, price, min(best.bound, limit))
            other = Move(0, cap, 0, 0)
            self.collisions.least(node[0], &split, node.left == 2, &other)
            other.bound = self.bound_of(node, price, 0, other.collisions)
            if other.bound < best.bound:
                best, is_found = other, other.collisions < cap
        node.total = max(node.total, best.bound)
        if is_found:
            node.kind = EXACT if self.achieves(node, &split, best) else SCANNED
        self.stack.top = before
        return 0

    cdef bint achieves(self, const Node *node, Split *split, Move move) except -1 nogil:
        """A guess costs just its bound if it leaves no more than pairs, or only one guess. A
        narrow search might try another of that bound instead, so there it must leave no pair."""
        cdef size_t i
        if node.left == 2:
            return move.bound < NEVER
        self.bounds.poll(60 + 5 * node.size)
        split_by(split, self.lists.words + <size_t>move.word * self.lists.length)
        for i in range(split.parts.count):
            if split.parts.sizes[i] > (1 if self.breadth else 2):
                return False
        return self.bound_of_split(node, split) == move.bound

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        """Try the candidates, and then any other guesses that could do better, by rising bound."""
        cdef Slice only = self.take_slice()
        cdef int64_t total, best = NEVER, bound = NEVER, branches = NEVER
        cdef size_t i, tries, stage, choice = 0
        cdef const uint8_t *guess
        cdef MoveList *options
        cdef Split split
        cdef Family *families = NULL
        cdef size_t large = 0
        cdef int64_t one_loss = self.losing(self.collisions.lightest(node, 1))
        if self.asks_losses(node, limit):
            self.add_losses(node, limit)
            if node.total >= limit:
                return node.total
            if only.count == 1 and not only.tries:  # then some guess loses no more
                limit = min(limit, node.lost + node.left * self.price(node) + 1)
        if self.families is not None:
            large = self.families.list_large(node, &families, self.stack)
        if node.size >= WORTH_BRANCHING and node.left > 2 and self.step:
            branches = node.size + 1 - self.bounds.scan(node[0], node.size, False)
        make_split(&split, &self.lists, node, self.stack)
        for stage in range(2):
            if stage == 1:
                bound = min(bound, max(limit, 2 * self.price(node)))  # of those that are not listed
                if max(node.total, 2 * self.price(node)) >= limit:
                    break
            options = self.list_moves(node, &split, stage == 0, limit)
            tries = min(options.count, only.tries or options.count)
            for i in range(tries):
                if max(node.total, options.items[i].bound) >= limit:
                    bound = min(bound, options.items[i].bound)
                    break
                if not is_in(only, options.items[i].word):
                    continue
                guess = word_of(&self.lists, node.view, options.items[i].guess)
                total = one_loss
                if not (
                    large and limit <= one_loss
                    and self.families.is_lost_by(guess, families, large, node.left - 1)
                ):
                    total = self.total_of(node, &split, guess, branches, limit)
                self.views.work += 20 * large
                if total < limit:
                    best, limit, choice = total, total, options.items[i].guess
                bound = min(bound, total)
        self.choice = choice
        return best if best < NEVER else max(bound, node.total)

    cdef int64_t total_of(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t branches, int64_t limit
    ) except -1 nogil:
        cdef Mark before = self.stack.top
        cdef int64_t reached, total
        cdef Node *parts
        cdef size_t i, count
        if self.asks_losses(node, limit) and limit <= self.losing(self.weigh(node)):
            total = self.losses.try_guess(node, split, guess, NEVER, self.losses_reaching(limit))
            if self.losing(total) >= limit:
                return self.losing(total)
        self.bounds.poll(100 + 10 * node.size)
        split_by(split, guess)
        total = self.bound_of_split(node, split)
        if total < limit and node.left > 2:
            count = self.make_nodes(node, &split.parts, guess, NEVER, 3, &parts)
            for i in range(count):
                if parts[i].size - 1 > branches:
                    total -= parts[i].total
                    self.set_lower_bound(&parts[i], branches)
                    total = min(total + parts[i].total, NEVER)
                    if total >= limit:
                        break
            total = self.add_up(parts, count, total, limit, &reached)
            self.stack.top = before
        return min(total, NEVER)

    # ---- Lower bounds ----

    cdef bint asks_losses(self, const Node *node, int64_t limit) noexcept nogil:
        return self.losses is not None and node.left > 2 and limit > node.left * self.price(node)

    cdef int add_losses(self, Node *node, int64_t limit) except -1 nogil:
        """Find the least weight that the node must lose, as far as the limit needs."""
        cdef Node counted = node[0]
        counted.in_tree = False
        self.losses.set_lower_bound(&counted, NEVER)
        self.losses.recall(&counted)
        self.losses.solve(&counted, self.losses_reaching(limit))
        node.lost = self.losing(counted.total)
        node.total = max(
            node.total, self.bound_of(node, self.price(node), self.weight_of(node, 0), 0)
        )
        return 0

    cdef int64_t bound_of_split(self, const Node *node, const Split *split) noexcept nogil:
        """The price of the guess, and what `set_lower_bound` gives for its parts."""
        cdef int64_t won = 0, collisions = self.collisions.of_split(node, split)
        cdef Node bare = node[0]
        cdef size_t i
        for i in range(node.size):
            if split.parts.codes[split.parts.part_of[i]] == self.won:
                won = self.weight_of(node, i)
        bare.lost = 0
        return self.bound_of(&bare, self.price(node), won, collisions)

    cdef int64_t cap_for(self, const Node *node, int64_t price, int64_t limit) noexcept nogil:
        """The least collisions at which a guess that cannot win reaches the limit, or else those
        of a guess that splits nothing."""
        cdef int64_t lacking = limit - self.bound_of(node, price, 0, 0)
        cdef int64_t each = self.loss if node.left == 2 else self.step
        cdef int64_t most = self.weigh(node) - self.weight_of(node, 0)
        if lacking <= 0:
            return 0
        return min(most, (lacking - 1) // each + 1) if each and node.left > 1 else most

    cdef int best_candidate(self, const Node *node, Split *split, Move *best) except -1 nogil:
        cdef int64_t price = self.price(node)
        cdef Move move
        cdef Move *moves = NULL
        cdef size_t i
        if node.size >= WORTH_BATCHING:
            moves = self.collisions.of_candidates(node, split).items
        for i in range(node.size):
            move.guess, move.word = node.members[i], node.view.ids[node.members[i]]
            move.collisions = (
                moves[i].collisions if moves else self.collisions.of_guess(node, split, move.guess)
            )
            move.bound = self.bound_of(node, price, self.weight_of(node, i), move.collisions)
            if i == 0 or more_promising(&move, best) < 0:
                best[0] = move
            if not move.collisions:  # and the rest are no heavier
                break
        return 0

    cdef MoveList *list_moves(
        self, Node *node, Split *split, bint candidates, int64_t limit
    ) except NULL nogil:
        """The candidates, or else the legal guesses that only split and may be below `limit`."""
        cdef int64_t won, cap, price = self.price(node)
        cdef MoveList *moves
        cdef size_t i
        if candidates:
            moves = self.collisions.of_candidates(node, split)
        else:
            cap = self.cap_for(node, price, limit)
            moves = self.collisions.below(node, split, cap, node.in_tree or self.breadth)
        for i in range(moves.count):
            won = self.weight_of(node, i) if candidates else 0
            moves.items[i].bound = self.bound_of(node, price, won, moves.items[i].collisions)
        self.views.work += 100 * moves.count
        qsort(moves.items, moves.count, sizeof(Move), more_promising)
        return moves


cdef int more_promising(const void *a, const void *b) noexcept nogil:
    cdef const Move *one = <const Move *>a
    cdef const Move *other = <const Move *>b
    if one.bound != other.bound:
        return -1 if one.bound < other.bound else 1
    if one.collisions != other.collisions:
        return -1 if one.collisions < other.collisions else 1
    return -1 if one.word < other.word else 1
