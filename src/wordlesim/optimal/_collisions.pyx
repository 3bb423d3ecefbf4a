"""Finding the guesses whose collisions weigh least, as _bounds.pyx finds those of least excess.

Candidates come heaviest first, and one *collides* when an earlier one gives a guess the same code.
docs/developer/search.md argues each shortcut.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, uint8_t, uint16_t
from libc.string cimport memcpy

from wordlesim._core cimport active_kernels
from wordlesim._native.kernels cimport BARRED, COUNTED, MAX_COMPARED, Scan, code_size, whole_blocks
from wordlesim._native.memory cimport Mark
from wordlesim.optimal._bounds cimport Counter
from wordlesim.optimal._nodes cimport make_split, mark, split_by, word_of


cdef enum:
    MOST_UNITS = 0xFFFF - MAX_COMPARED  # in a sum of 16 bits, with room to round each term up


@cython.final
cdef class Collisions:
    """One thread's scans over the guesses of its views. Their results go on the stack."""

    def __cinit__(self, Bounds bounds not None, weights not None):
        self.bounds, self.views, self.stack = bounds, bounds.views, bounds.stack
        self.weights = weights

    cdef int64_t of_split(self, const Node *node, const Split *split) noexcept nogil:
        cdef uint32_t parts = 0
        cdef int64_t collisions = 0
        cdef size_t i
        cdef bint is_first
        for i in range(node.size):
            is_first = split.parts.part_of[i] == parts
            parts += is_first
            collisions += self.weight_of(node, i) * (not is_first)
        return collisions

    cdef int64_t of_guess(self, const Node *node, Split *split, size_t guess) except -1 nogil:
        self.bounds.poll(60 + 5 * node.size)
        split_by(split, word_of(&self.views.lists, node.view, guess))
        return self.of_split(node, split)

    cdef int least(self, Node node, Split *split, bint exact, Move *best) except -1 nogil:
        """Replace a move by the legal guess with the least collisions, if those are fewer."""
        cdef Move move
        cdef size_t i
        self.views.apply_row(&node)
        if self.views.is_scan_faster_in_own_view(&node):
            self.views.shrink_view(&node, self.views.can_reduce(&node))
        cdef MoveList *found = self.find(&node, split, best.collisions, True)
        if not found.count:
            return 0
        move = found.items[found.count - 1]
        cdef int64_t collisions = self.of_guess(&node, split, move.guess) if exact else 0
        if collisions <= move.collisions:
            best[0] = move
            return 0
        found = self.find(&node, split, min(best.collisions, collisions + 1), False)
        for i in range(found.count):
            move = found.items[i]
            if move.collisions < best.collisions:
                move.collisions = self.of_guess(&node, split, move.guess)
                if move.collisions < best.collisions:
                    best[0] = move
        return 0

    cdef int64_t least_weight(self, const Node *node, int64_t cap) except -1 nogil:
        """Of any legal guess's collisions: exact if it is below the cap, and else a lower bound.
        Counting them is quicker than weighing them, where it will do."""
        cdef size_t count = self.count_reaching(node, cap)
        if count == 1 or self.weight_of(node, 0) == self.lightest(node, 1):
            return self.lightest(node, self.bounds.scan(node[0], count + 1, False) - 1)
        cdef Mark before = self.stack.top
        cdef Split split
        make_split(&split, &self.views.lists, node, self.stack)
        cdef Move best = Move(0, min(cap, self.lightest(node, node.size - 1)), 0, 0)
        self.least(node[0], &split, True, &best)
        self.stack.top = before
        return best.collisions

    cdef MoveList *below(self, Node *node, Split *split, int64_t cap, bint exact) except NULL nogil:
        """The legal guesses, the candidates aside, that may be below the cap and that split."""
        cdef size_t i, count = 0, width = whole_blocks(node.view.guesses.size)
        cdef Node others = node[0]
        others.start = <uint8_t *>memcpy(self.stack.take(width), node.start, width)
        mark(others.start, node.members, node.size, BARRED)
        cdef MoveList *found = self.find(&others, split, cap, False)
        cdef int64_t most = self.lightest(node, node.size - 1)
        # Rounding takes at most two units from each weight, so a guess below this does split.
        cdef int64_t splitting = most - 2 * node.size * (most // MOST_UNITS + 1)
        cdef Move move
        for i in range(found.count):
            move = found.items[i]
            if exact or move.collisions >= splitting:
                move.collisions = self.of_guess(node, split, move.guess)
            found.items[count] = move
            count += move.collisions < cap
        found.count = count
        return found

    cdef MoveList *find(self, Node *node, Split *split, int64_t cap, bint lower) except NULL nogil:
        """The legal guesses that may be below the cap, which a guess that splits nothing must
        reach. With `lower`, each one lowers it."""
        cdef size_t guess, count = 0, width = node.view.guesses.size
        cdef size_t too_many = self.count_reaching(node, cap)
        cdef bint can_compare = node.size <= MAX_COMPARED and node.view.columns
        if not cap:
            return make_moves(0, self.stack)
        if can_compare and not self.bounds.is_worth_bounding(node, too_many):
            return self.by_pairs(node, cap, lower)
        cdef const uint8_t *most_parts = self.bounds.bound_parts(node, split)
        cdef uint32_t *contenders = <uint32_t *>self.stack.take(width * sizeof(uint32_t))
        cdef uint8_t least = min(node.size + 1 - too_many, 255U)
        for guess in range(width):
            contenders[count] = guess
            count += (most_parts[guess] >= least) & (node.start[guess] != BARRED)
        if can_compare and count * parts_work(node) > width * node.size * node.size // 400:
            return self.by_pairs(node, cap, lower)
        return self.by_parts(node, split, contenders, count, most_parts, cap, lower)

    cdef MoveList *by_parts(
        self, const Node *node, Split *split, const uint32_t *guesses, size_t count,
        const uint8_t *most_parts, int64_t cap, bint lower,
    ) except NULL nogil:
        """Exactly, a few guesses at a time: all collide but the heaviest of each part. Only
        `lower` reads `most_parts`, which bounds the parts of each guess of the view."""
        cdef MoveList *found = make_moves(count, self.stack)
        cdef uint32_t *weights = <uint32_t *>self.stack.take(node.size * sizeof(uint32_t))
        cdef int64_t collisions, weight = self.lightest(node, node.size)
        cdef bint has_kernel = code_size(self.views.lists.length) == 1 and weight <= UINT32_MAX
        cdef size_t k, taken, i, needed = 0
        cdef const uint8_t *words[COUNTED]
        cdef uint32_t[COUNTED] batch, heaviest
        cdef Counter counter
        self.bounds.make_counter(&counter, split, count)
        for i in range(node.size):
            weights[i] = self.weight_of(node, i)
        i = 0
        while i < count:
            taken = 0
            while taken < COUNTED and i < count:
                batch[taken] = guesses[i]
                taken += not needed or most_parts[guesses[i]] >= needed
                i += 1
            if has_kernel and taken:
                for k in range(<size_t>COUNTED):
                    words[k] = word_of(&self.views.lists, node.view, batch[min(k, taken - 1)])
                active_kernels().weigh_parts(
                    words, &split.candidates, counter.colors, counter.room, weights, heaviest
                )
            for k in range(taken):
                if has_kernel:
                    self.bounds.poll(parts_work(node))
                    collisions = weight - heaviest[k]
                else:
                    collisions = self.of_guess(node, split, batch[k])
                if collisions < cap:
                    add_move(found, node, batch[k], collisions)
                    if lower:
                        cap = collisions
                        needed = min(node.size + 1 - self.count_reaching(node, cap), 255U)
        return found

    cdef MoveList *by_pairs(self, Node *node, int64_t cap, bint lower) except NULL nogil:
        """A vector of guesses at a time, with the weights rounded down to 16 bits.

        The lightest weight is a whole number of units where it can be. It is the likeliest to
        collide, so most guesses that tie with the cap are seen to reach it.
        """
        cdef uint16_t *units = <uint16_t *>self.stack.take(node.size * sizeof(uint16_t))
        cdef uint16_t *sums = <uint16_t *>self.stack.take(node.legal * sizeof(uint16_t))
        cdef uint32_t *guesses = <uint32_t *>self.stack.take(node.legal * sizeof(uint32_t))
        cdef int64_t weight, most = 0
        cdef size_t i, count
        cdef Scan scan
        for i in range(1, node.size):
            most += min(self.weight_of(node, i), cap)
        cdef int64_t whole = max(min(self.lightest(node, 1), cap), most // MOST_UNITS + 1)
        cdef int64_t per_whole = MOST_UNITS * whole // most
        self.bounds.poll(100)
        self.bounds.make_scan(node, self.count_reaching(node, cap), &scan)
        scan.cap = (cap * per_whole - 1) // whole + 1
        for i in range(node.size):
            weight = self.weight_of(node, i)
            units[i] = weight * per_whole // whole if weight < cap else scan.cap
        count = active_kernels().weigh_collisions(&scan, units, lower, guesses, sums)
        cdef MoveList *found = make_moves(count, self.stack)
        for i in range(count):
            add_move(found, node, guesses[i], sums[i] * whole // per_whole)
        return found


cdef inline size_t parts_work(const Node *node) noexcept nogil:
    """For each guess of `by_parts`."""
    return 40 + node.size // 2


cdef inline MoveList *make_moves(size_t room, Stack stack) except NULL nogil:
    """Lists go by pointer, since Cython takes the GIL to see whether a struct is an error."""
    cdef MoveList *moves = <MoveList *>stack.take(sizeof(MoveList) + room * sizeof(Move))
    moves[0] = MoveList(<Move *>(moves + 1), 0)
    return moves


cdef inline void add_move(
    MoveList *moves, const Node *node, uint32_t guess, int64_t collisions
) noexcept nogil:
    moves.items[moves.count] = Move(0, collisions, guess, node.view.ids[guess])
    moves.count += 1
