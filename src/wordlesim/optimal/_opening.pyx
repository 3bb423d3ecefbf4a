"""The positions that some openers lead to: their totals, and the trees that reach those."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport qsort

from wordlesim._native.cache cimport EXACT
from wordlesim._native.memory cimport Mark
from wordlesim.optimal._nodes cimport Node, Split, make_split, split_by, word_of
from wordlesim.optimal._objective cimport NEVER
from wordlesim.optimal._search cimport Search, Slice, larger_first


@cython.final
cdef class Opening:
    """It lives on the search's stack, so it serves until the search has another opening.

    Parts are numbered from the largest, and their totals count the openers too. As in the search,
    a total is exact if it is below the limit, and else a lower bound.
    """

    cdef Search search
    cdef readonly tuple openers
    cdef Node *parts
    cdef size_t count
    cdef Mark top
    cdef readonly int64_t reached  # a lower bound for the last `total`, even if it was stopped

    def __cinit__(self, Search search not None, tuple openers not None):
        self.search, self.openers, search.stack.top = search, openers, search.views.root_mark
        self.parts = <Node *>search.stack.take(search.root.size * sizeof(Node))
        self.count = self.open_with(&search.root, openers, self.parts) - self.parts
        qsort(self.parts, self.count, sizeof(Node), larger_first)
        self.top = search.stack.top

    cdef Node *open_with(self, Node *node, tuple openers, Node *leaves) except NULL:
        """List the positions that some openers lead to, and return the end of the list."""
        cdef Node *parts
        cdef size_t i, count = self.split(node, openers[0], &parts)
        for i in range(count):
            if len(openers) == 1 or parts[i].code == self.search.won:
                leaves[0] = parts[i]
                leaves += 1
            else:
                self.search.make_key(&parts[i])
                self.search.views.apply_row(&parts[i])
                leaves = self.open_with(&parts[i], openers[1:], leaves)
        return leaves

    cdef Py_ssize_t split(self, const Node *node, size_t guess, Node **parts) except -1 nogil:
        cdef const uint8_t *word = word_of(&self.search.lists, node.view, guess)
        cdef Split split
        make_split(&split, &self.search.lists, node, self.search.stack)
        split_by(&split, word)
        return self.search.make_nodes(node, &split.parts, word, NEVER, 1, parts)

    def watch(self, limits):
        """Call this first, and again after a question was stopped."""
        self.search.stack.top, self.reached = self.top, 0
        self.search.take_slice()
        self.search.bounds.watch(limits)

    cdef inline int64_t spent_on(self, const Node *part) noexcept nogil:
        """On the openers."""
        return (self.search.root.left - part.left) * self.search.price(part)

    def total(self, int64_t limit):
        cdef int64_t total = 0
        cdef size_t i
        with nogil:
            for i in range(self.count):
                total = min(total + self.spent_on(&self.parts[i]) + self.parts[i].total, NEVER)
            total = self.search.add_up(self.parts, self.count, total, limit, &self.reached)
        return min(total, NEVER)

    def describe(self):
        """For each part, its candidates and a lower bound."""
        return [
            (
                [self.parts[i].members[k] for k in range(self.parts[i].size)],
                min(self.spent_on(&self.parts[i]) + self.parts[i].total, NEVER),
            )
            for i in range(self.count)
        ]

    def part_total(self, size_t part, int64_t limit, uint32_t number, uint32_t count, size_t tries):
        """With slice `number` of `count` of the next guesses, or with only the first `tries`."""
        cdef Node node = self.parts[part]
        cdef int64_t spent = self.spent_on(&node)
        cdef int64_t rest = limit - spent if limit < NEVER else NEVER
        with nogil:
            if node.kind != EXACT:
                self.search.recall(&node)
                if count == 1 and not tries:
                    self.search.solve(&node, rest)
                elif node.kind != EXACT and node.total < rest:
                    self.search.views.prepare(&node)
                    self.search.slice = Slice(number, count, tries)
                    node.total = self.search.expand(&node, rest)
        self.search.stack.top = self.top
        return min(spent + node.total, NEVER)

    def paths(self):
        """The guesses for each answer, once `total` has found theirs."""
        return [path for part in range(self.count) for path in self.part_paths(part, NEVER)]

    def part_paths(self, size_t part, int64_t total):
        """The first tree, in a fixed order, that reaches a total which is known to be reached; or
        given UNSOLVABLE, the least total. So the cache has no say in it."""
        cdef Node *node = &self.parts[part]
        paths, played = [], self.openers[:self.search.root.left - node.left]
        total -= self.spent_on(node) if total < NEVER else 0
        self.collect(node[0], total, played, paths)
        return paths

    cdef int collect(self, Node node, int64_t total, tuple path, list paths) except -1:
        cdef Mark before = self.search.stack.top
        cdef Node *parts
        cdef size_t i, count, guess
        if node.code == self.search.won:
            paths.append(path)
            return 0
        if node.size <= 2:
            for i in range(node.size):
                path += (node.view.ids[node.members[i]],)
                paths.append(path)
            return 0
        with nogil:
            guess = self.choose(&node, total)
            count = self.split(&node, guess, &parts)
        for i in range(count):
            self.collect(parts[i], NEVER, path + (node.view.ids[guess],), paths)
        self.search.stack.top = before
        return 0

    cdef Py_ssize_t choose(self, Node *node, int64_t total) except -1 nogil:
        """With one guess left or none, the heaviest candidate."""
        if node.left <= 1:
            return node.members[0]
        self.search.recall(node)
        if total == NEVER:
            self.search.solve(node, NEVER)
        else:
            node.total = total
        node.in_tree = True
        self.search.views.prepare(node)
        self.search.expand(node, node.total + 1)
        return self.search.choice
