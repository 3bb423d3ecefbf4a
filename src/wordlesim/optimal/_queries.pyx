"""A search that values and ranks guesses in any position below its root, from one cache.

A loss costs more than all guesses, so one total ranks by the chance of losing and then by guesses.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordlesim._native.cache cimport EXACT, LOWER, Key, key_plus
from wordlesim._native.kernels cimport BARRED, whole_blocks
from wordlesim._native.memory cimport Mark
from wordlesim._native.stop cimport StopCondition
from wordlesim._rules._rows cimport NORMAL
from wordlesim.optimal._nodes cimport Node, Split, make_split, mark, split_by, word_of
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._priced cimport Move, MoveList, PricedSearch, more_promising
from wordlesim.optimal._search cimport LEGAL_KEY, PRICED_KEY, Search

from bisect import insort

from wordlesim._base.tasks import Stopped


cdef enum:
    FEW_CANDIDATES = 24  # of which the best is usually the best guess
    CANDIDATES_ONLY = 64  # a rollout narrower than this looks at no other guess


@cython.final
@cython.internal
cdef class Ranking:
    """The best guesses so far, and the total that another must beat."""

    cdef Py_ssize_t top
    cdef list best
    cdef int64_t[::1] ties
    cdef int64_t worst, worst_tie

    def __cinit__(self, top, ties, known, limit):
        self.top, self.best, self.ties, self.worst = top, [], ties.copy(), limit
        for guess, total in known.items():
            self.add(guess, total)

    cdef inline int64_t limit_for(self, size_t guess) noexcept nogil:
        return 0 if self.ties[guess] < 0 else self.worst + (self.ties[guess] < self.worst_tie)

    cdef int add(self, size_t guess, int64_t total) except -1 with gil:
        insort(self.best, (total, self.ties[guess], guess))
        del self.best[self.top:]
        self.ties[guess] = -1
        if len(self.best) == self.top:
            self.worst, self.worst_tie, _ = self.best[self.top - 1]
        return 0


@cython.final
cdef class QuerySearch(PricedSearch):
    """`visit` sets the position that the other methods speak of.

    Where all weights are 1, `lossless` is the plain search on the same bounds and cache. It is far
    faster, and its total is ours wherever it can always win.
    """

    cdef Search lossless
    cdef Node here
    cdef object stop

    def __init__(self, bounds, cache, weights, loss, Search lossless):
        PricedSearch.__init__(self, bounds, cache, 0, 0, weights, 1, loss)
        self.lossless, self.objective = lossless, PRICED_KEY
        self.losses = None if lossless is None else lossless.losses

    def visit(
        self,
        const uint32_t[::1] candidates,
        const uint32_t[::1] legal,
        int left,
        const uint8_t[::1] stop not None,
    ):
        """`candidates` rise. `legal` is None where every guess is."""
        cdef size_t i, width = whole_blocks(self.root.legal)
        cdef uint32_t *members
        self.stop, self.stack.top = stop, self.views.root_mark
        self.bounds.stop_condition = StopCondition(&stop[0], INFINITY)
        self.here = self.root
        self.here.size, self.here.left = candidates.shape[0], left
        self.here.members = members = <uint32_t *>self.stack.take(4 * candidates.shape[0])
        for i in range(self.here.size):
            members[i] = candidates[i]
        if legal is not None:
            self.here.legal, self.here.start = legal.shape[0], <uint8_t *>self.stack.take(width)
            memset(self.here.start, BARRED, width)
            mark(self.here.start, &legal[0], legal.shape[0], 1)
            self.key_by_legal_guesses(&self.here)
        self.views.work += 50_000 + 4 * width

    cdef int key_by_legal_guesses(self, Node *node) except -1 nogil:
        """A key from the last row would assume that its guess was legal."""
        cdef size_t guess
        if self.views.mode == NORMAL or self.guesses_are_candidates:
            node.guess = NULL
            return 0
        self.views.apply_row(node)
        self.views.work += node.view.guesses.size + 4 * node.legal
        node.history = Key(0, 0)
        for guess in range(node.view.guesses.size):
            if node.start[guess] != BARRED:
                node.history = key_plus(node.history, LEGAL_KEY, node.view.ids[guess])
        return 0

    # ---- Trying first to lose nothing ----

    cdef int64_t expand(self, Node *node, int64_t limit) except -1 nogil:
        cdef Node plain = node[0]
        if self.lossless is not None:
            self.lossless.set_lower_bound(&plain, NEVER)
            self.lossless.recall(&plain)
            self.lossless.solve(&plain, limit if limit <= self.loss else NEVER)
            if plain.total < NEVER or limit <= self.loss:
                return max(node.total, min(plain.total, self.loss))
            self.add_losses(node, limit)
            if node.total >= limit:
                return node.total
            limit = min(limit, node.lost + self.loss)
        return PricedSearch.expand(self, node, limit)

    cdef int add_losses(self, Node *node, int64_t limit) except -1 nogil:
        """Find the fewest answers that the node must lose, as far as the limit needs."""
        cdef Node counted = node[0]
        self.losses.set_lower_bound(&counted, NEVER)
        self.losses.recall(&counted)
        self.losses.solve(&counted, self.losses_reaching(limit))
        node.lost = counted.total * self.loss
        node.total = max(node.total, node.lost + 2 * <int64_t>node.size - 1)
        return 0

    cdef inline int64_t losses_reaching(self, int64_t limit) noexcept nogil:
        return (limit - 1) // self.loss + 1

    cdef int scan(self, Node *node, int64_t limit) except -1 nogil:
        cdef Node plain = node[0]
        if self.lossless is None or node.left <= 2:
            return PricedSearch.scan(self, node, limit)
        if self.loss < limit < NEVER // 2:
            self.add_losses(node, limit)
            if node.lost:
                return 0
        self.lossless.set_lower_bound(&plain, NEVER)
        self.lossless.recall(&plain)
        if plain.kind == LOWER:
            self.lossless.scan(&plain, limit)
        node.total = max(node.total, min(plain.total, self.loss))
        if plain.kind == EXACT and plain.total < NEVER:
            node.kind = EXACT
        return 0

    cdef int64_t total_of(
        self, const Node *node, Split *split, const uint8_t *guess, int64_t limit
    ) except -1 nogil:
        cdef int64_t lost = 0
        if self.lossless is not None and node.left > 1:
            if limit <= self.loss:
                return min(self.lossless.try_guess(node, split, guess, NEVER, limit), self.loss)
            if limit < NEVER:
                lost = self.losses.try_guess(node, split, guess, NEVER, self.losses_reaching(limit))
        if lost * self.loss >= limit:
            return lost * self.loss
        return PricedSearch.total_of(self, node, split, guess, limit)

    # ---- Questions ----

    def rank(self, Py_ssize_t top, ties, known, int64_t limit, uint64_t work):
        """The best (total, tie, guess) below `limit`, and whether the work sufficed to prove them.

        A lower tie wins among equal totals, and a guess with a negative one is left out, as is one
        that neither wins nor splits. The guesses of `known`, a dict, already have their totals.
        """
        cdef Node whole = self.here, reduced
        cdef MoveList candidates, others = MoveList(NULL, 0, 0)
        cdef Split split
        cdef Ranking ranking = Ranking(top, ties, known, limit)
        self.bounds.work_limit = self.views.work + work
        try:
            with nogil:
                whole.in_tree = True  # so that its view keeps the dominated guesses
                self.views.prepare(&whole)
                whole.in_tree = False
                reduced = whole
                if self.views.can_reduce(&reduced) and reduced.left > 2:
                    self.views.shrink_view(&reduced, True)
                make_split(&split, &self.lists, &whole, self.stack)
                self.list_candidates(&whole, &split, &candidates)
                if whole.size <= FEW_CANDIDATES:
                    self.try_in_order(&reduced, &split, &candidates, &others, ranking)
                self.list_others(&whole, &split, min(ranking.worst + 1, NEVER), &others)
                self.try_in_order(&reduced, &split, &candidates, &others, ranking)
        except Stopped:
            return ranking.best, False
        return ranking.best, True

    cdef int try_in_order(
        self, const Node *node, Split *split, MoveList *one, MoveList *other, Ranking ranking
    ) except -1 nogil:
        cdef int64_t total, limit
        cdef Move move
        while one.count or other.count:
            move = take_first(one, other)
            limit = ranking.limit_for(move.word)
            if move.bound < limit:
                total = self.total_of(node, split, self.word_at(move.word), limit)
                if total < limit:
                    ranking.add(move.word, total)
        return 0

    cdef inline const uint8_t *word_at(self, size_t row) noexcept nogil:
        return self.lists.words + row * self.lists.length

    def evaluate(self, const uint8_t[::1] guess, uint64_t work, size_t breadth):
        """(code, weight, total, whether that is exact) for each part of any guess.

        The parts are searched from the smallest up. Once the work is spent, the rest get the total
        of a rollout of that `breadth`.
        """
        cdef Node *parts
        cdef Node *part
        cdef Split split
        cdef size_t i, count
        cdef int64_t total
        cdef Mark before = self.stack.top
        cdef uint64_t work_limit = self.views.work + work
        with nogil:
            make_split(&split, &self.lists, &self.here, self.stack)
            split_by(&split, &guess[0])
            count = self.make_nodes(&self.here, &split.parts, &guess[0], NEVER, 1, &parts)
        found = []
        for i in reversed(range(count)):
            part = &parts[i]
            total = part.total
            if part.kind != EXACT:
                total = self.total_within(part, work_limit, breadth)
            found.append((part.code, self.weigh(part), total, total == part.total))
        self.stack.top = before
        return found

    cdef int64_t total_within(self, Node *part, uint64_t work_limit, size_t breadth) except -1:
        """The part's own total ends as the exact one, or as a lower bound."""
        cdef Mark before = self.stack.top
        cdef Node keyed = part[0]
        cdef int64_t total = NEVER
        if self.views.work < work_limit:
            self.bounds.work_limit = work_limit
            try:
                with nogil:
                    self.key_by_legal_guesses(&keyed)
                    self.recall(&keyed)
                    self.solve(&keyed, NEVER)
                total = part.total = keyed.total
            except Stopped:
                pass
        self.stack.top, self.bounds.work_limit = before, UINT64_MAX
        if total == NEVER:
            with nogil:
                total = self.roll_out(part[0], breadth)
        return total

    # ---- Rollouts ----

    cdef int64_t roll_out(self, Node node, size_t breadth) except -1 nogil:
        """The total of the tree that always plays the guess with the least lower bound, of at most
        `breadth` guesses."""
        if node.kind == EXACT:
            return node.total
        cdef Mark before = self.stack.top
        cdef int64_t total = self.price(&node)
        cdef Split split
        cdef Node *parts
        cdef size_t i
        if breadth >= CANDIDATES_ONLY and self.views.mode != NORMAL:
            self.views.prepare(&node)
        make_split(&split, &self.lists, &node, self.stack)
        cdef const uint8_t *guess = self.most_promising(&node, &split, breadth)
        split_by(&split, guess)
        for i in range(<size_t>self.make_nodes(&node, &split.parts, guess, NEVER, 1, &parts)):
            total = min(total + self.roll_out(parts[i], breadth), NEVER)
        self.stack.top = before
        return total

    cdef const uint8_t *most_promising(
        self, const Node *node, Split *split, size_t breadth
    ) except NULL nogil:
        """Of an even sample of the candidates, and then of the view's first legal guesses."""
        cdef size_t i, guess, best = 0, count = min(<size_t>node.size, breadth)
        cdef int64_t bound, least = NEVER + 1, price = self.price(node)
        for i in range(count):
            guess = i * node.size // count
            bound = self.bound_of(
                node,
                price,
                self.weight_of(node, guess),
                self.collisions_of(node, split, node.members[guess]),
            )
            if bound < least:
                least, best = bound, node.members[guess]
        for guess in range(node.view.guesses.size if breadth >= CANDIDATES_ONLY else 0):
            if count == breadth or least <= 2 * price:
                break
            i = (node.view.size + guess) % node.view.guesses.size
            if node.start[i] != BARRED:
                count += 1
                bound = self.bound_of(node, price, 0, self.collisions_of(node, split, i))
                if bound < least:
                    least, best = bound, i
        return word_of(&self.lists, node.view, best)


cdef Move take_first(MoveList *one, MoveList *other) noexcept nogil:
    if not one.count or other.count and more_promising(other.items, one.items) < 0:
        one = other
    one.items += 1
    one.count -= 1
    return (one.items - 1)[0]
