"""Ranking and valuing guesses in any position below a search's root, from its one cache."""

cimport cython
from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from wordlesim._native.cache cimport EXACT, Key, key_plus
from wordlesim._native.kernels cimport BARRED, whole_blocks
from wordlesim._native.memory cimport Mark, Stack
from wordlesim._native.stop cimport check_stop
from wordlesim._rules._rows cimport NORMAL
from wordlesim.optimal._collisions cimport Move, MoveList
from wordlesim.optimal._nodes cimport Node, Split, make_split, mark, split_by, word_of
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._priced cimport PricedSearch, more_promising
from wordlesim.optimal._search cimport LEGAL_KEY
from wordlesim.optimal._views cimport Views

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
cdef class Queries:
    """Guesses are rows of the search's words. A `position` is its rising candidates, its legal
    guesses or None for all, and the guesses left."""

    cdef PricedSearch search
    cdef readonly Views views
    cdef Stack stack

    def __cinit__(self, PricedSearch search not None):
        self.search, self.views, self.stack = search, search.views, search.stack

    cdef int make_node(self, Node *node, tuple position) except -1:
        cdef const uint32_t[::1] candidates = position[0], legal = position[1]
        cdef size_t width = whole_blocks(self.views.root.legal)
        self.stack.top, node[0] = self.views.root_mark, self.views.root
        node.members, node.size, node.left = &candidates[0], candidates.shape[0], position[2]
        if legal is not None:
            node.legal, node.start = legal.shape[0], <uint8_t *>self.stack.take(width)
            memset(node.start, BARRED, width)
            mark(node.start, &legal[0], legal.shape[0], 1)
            self.key_by_legal_guesses(node)
        return 0

    cdef int key_by_legal_guesses(self, Node *node) except -1 nogil:
        """A key from the last row would assume that its guess was legal."""
        cdef size_t guess
        self.views.apply_row(node)
        if self.views.mode == NORMAL or self.search.guesses_are_candidates:
            return 0
        self.views.work += node.view.guesses.size + 4 * node.legal
        node.history = Key(0, 0)
        for guess in range(node.view.guesses.size):
            if node.start[guess] != BARRED:
                node.history = key_plus(node.history, LEGAL_KEY, node.view.ids[guess])
        return 0

    def rank(self, position, limits, Py_ssize_t top, ties, known, int64_t limit):
        """The best (total, tie, guess) below `limit`, and whether the work sufficed to prove them.

        A lower tie wins among equal totals, and a guess with a negative one is left out, as is one
        that neither wins nor splits. The guesses of `known`, a dict, already have their totals.
        """
        cdef Node whole, reduced
        cdef MoveList candidates, others = MoveList(NULL, 0)
        cdef Split split
        cdef Ranking ranking = Ranking(top, ties, known, limit)
        self.make_node(&whole, position)
        self.search.bounds.watch(limits)
        try:
            with nogil:
                whole.in_tree = True  # so that its view keeps the dominated guesses
                self.views.prepare(&whole)
                whole.in_tree = False
                reduced = whole
                if self.views.can_reduce(&reduced) and reduced.left > 2:
                    self.views.shrink_view(&reduced, True)
                make_split(&split, &self.views.lists, &whole, self.stack)
                candidates = self.search.list_moves(&whole, &split, True, NEVER)[0]
                if whole.size <= FEW_CANDIDATES:
                    self.try_in_order(&reduced, &split, &candidates, &others, ranking)
                others = self.search.list_moves(
                    &whole, &split, False, min(ranking.worst + 1, NEVER)
                )[0]
                self.try_in_order(&reduced, &split, &candidates, &others, ranking)
        except Stopped:
            check_stop(self.search.bounds.stop_condition)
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
                total = self.search.total_of(node, split, self.word_at(move.word), NEVER, limit)
                if total < limit:
                    ranking.add(move.word, total)
        return 0

    cdef inline const uint8_t *word_at(self, size_t row) noexcept nogil:
        return self.views.lists.words + row * self.views.lists.length

    def evaluate(self, position, limits, const uint8_t[::1] guess, size_t breadth):
        """(code, weight, total, whether that is exact) for each part of any guess.

        The parts are searched from the smallest up. Once the work is spent, the rest get the total
        of a rollout of that `breadth`.
        """
        cdef Node node
        cdef Node *parts
        cdef Node *part
        cdef Split split
        cdef size_t i, count
        cdef int64_t total
        self.make_node(&node, position)
        self.search.bounds.watch(limits)
        cdef uint64_t work_limit = self.search.bounds.work_limit
        with nogil:
            make_split(&split, &self.views.lists, &node, self.stack)
            split_by(&split, &guess[0])
            count = self.search.make_nodes(&node, &split.parts, &guess[0], NEVER, 1, &parts)
        found = []
        for i in reversed(range(count)):
            part = &parts[i]
            total = part.total
            if part.kind != EXACT:
                total = self.total_within(part, work_limit, breadth)
            found.append((part.code, self.search.weigh(part), total, total == part.total))
        return found

    cdef int64_t total_within(self, Node *part, uint64_t work_limit, size_t breadth) except -1:
        """The part's own total ends as the exact one, or as a lower bound."""
        cdef Mark before = self.stack.top
        cdef Node keyed = part[0]
        cdef int64_t total = NEVER
        if self.views.work < work_limit:
            self.search.bounds.work_limit = work_limit
            try:
                with nogil:
                    self.key_by_legal_guesses(&keyed)
                    self.search.recall(&keyed)
                    self.search.solve(&keyed, NEVER)
                total = part.total = keyed.total
            except Stopped:
                check_stop(self.search.bounds.stop_condition)
        self.stack.top, self.search.bounds.work_limit = before, UINT64_MAX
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
        cdef int64_t total = self.search.price(&node)
        cdef Split split
        cdef Node *parts
        cdef size_t i
        if breadth >= CANDIDATES_ONLY and self.views.mode != NORMAL:
            self.views.prepare(&node)
        make_split(&split, &self.views.lists, &node, self.stack)
        cdef const uint8_t *guess = self.most_promising(&node, &split, breadth)
        split_by(&split, guess)
        cdef size_t count = self.search.make_nodes(&node, &split.parts, guess, NEVER, 1, &parts)
        for i in range(count):
            total = min(total + self.roll_out(parts[i], breadth), NEVER)
        self.stack.top = before
        return total

    cdef const uint8_t *most_promising(
        self, const Node *node, Split *split, size_t breadth
    ) except NULL nogil:
        """Of an even sample of the candidates, and then of the view's first legal guesses."""
        cdef size_t i, guess, best = 0, count = min(<size_t>node.size, breadth)
        cdef int64_t bound, collisions, won, least = NEVER + 1, price = self.search.price(node)
        for i in range(count):
            guess = i * node.size // count
            collisions = self.search.collisions.of_guess(node, split, node.members[guess])
            won = self.search.weight_of(node, guess)
            bound = self.search.bound_of(node, price, won, collisions)
            if bound < least:
                least, best = bound, node.members[guess]
        for guess in range(node.view.guesses.size if breadth >= CANDIDATES_ONLY else 0):
            if count == breadth or least <= 2 * price:
                break
            i = (node.view.size + guess) % node.view.guesses.size
            if node.start[i] != BARRED:
                count += 1
                collisions = self.search.collisions.of_guess(node, split, i)
                bound = self.search.bound_of(node, price, 0, collisions)
                if bound < least:
                    least, best = bound, i
        return word_of(&self.views.lists, node.view, best)


cdef Move take_first(MoveList *one, MoveList *other) noexcept nogil:
    if not one.count or other.count and more_promising(other.items, one.items) < 0:
        one = other
    one.items += 1
    one.count -= 1
    return (one.items - 1)[0]
