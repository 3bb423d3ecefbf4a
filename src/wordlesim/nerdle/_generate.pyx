"""Every true equation of a length, by backtracking over the left side in exact fractions."""

cimport cython
from libc.math cimport ceil
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, realloc

from wordlesim._native.stop cimport stopped

import numpy as np


cdef extern from * nogil:
    bint overflows "__builtin_mul_overflow"(int64_t a, int64_t b, int64_t *product)


cdef enum:
    LONGEST = 10
    BITS = 5  # of a symbol in a packed equation
    SQUARE = 0xB2
    CUBE = 0xB3

SYMBOL_BITS = BITS

# Far above the rounding of any value that a left side of eight symbols can bring back into range.
cdef double SLACK = 1e-4


cdef struct Fraction:
    int64_t top
    int64_t bottom  # 0 marks a dead end: a division by zero, or an overflow


cdef struct Nesting:
    # What is known at one depth of brackets: sum + term * next, or sum + term / next.
    Fraction sum
    Fraction term
    bint divides
    const Nesting *outer


cdef inline Fraction times(Fraction a, Fraction b) noexcept nogil:
    """Overflow takes seven symbols to reach, which leaves too few to get back into range."""
    cdef Fraction product
    if overflows(a.top, b.top, &product.top) or overflows(a.bottom, b.bottom, &product.bottom):
        return Fraction(0, 0)
    return product


cdef inline Fraction plus(Fraction a, Fraction b) noexcept nogil:
    cdef Fraction left = times(a, Fraction(b.bottom, b.bottom))
    cdef Fraction right = times(b, Fraction(a.bottom, a.bottom))
    return Fraction(left.top + right.top, left.bottom if right.bottom else 0)


cdef inline Fraction raised(Fraction base, int power) noexcept nogil:
    cdef Fraction result = base
    for _ in range(power - 1):
        result = times(result, base)
    return result


cdef inline Fraction term_with(const Nesting *level, Fraction factor) noexcept nogil:
    if level.divides and factor.bottom:
        factor = Fraction(factor.bottom, factor.top)
    return times(level.term, factor)


cdef inline int64_t power_of_ten(int exponent) noexcept nogil:
    cdef int64_t power = 1
    for _ in range(exponent):
        power *= 10
    return power


@cython.final
cdef class Generator:
    """The equations with `left` symbols before the equals sign.

    `loose` is for the guess list: stray zeros, signs after operators, and any right side. Brackets
    and powers are used if the alphabet has them.
    """

    cdef unsigned char text[LONGEST]
    cdef uint64_t indices[256]
    cdef int length, left
    cdef bint loose, maxi
    cdef int64_t least, most  # the values that fit the right side
    cdef const uint8_t[::1] stop
    cdef uint64_t *found
    cdef size_t count, capacity

    def __cinit__(
        self, int length, int left, str alphabet, bint loose, const uint8_t[::1] stop not None
    ):
        cdef int room = length - left - 1
        if not 0 < left < length - 1 < LONGEST:
            raise ValueError("the sides do not fit the length")
        self.length, self.left, self.loose, self.stop = length, left, loose, stop
        self.maxi = "(" in alphabet
        for index, symbol in enumerate(alphabet):
            self.indices[ord(symbol) & 0xFF] = index
        self.most = power_of_ten(room) - 1
        if loose:
            self.least = 1 - power_of_ten(room - 1)
        elif room > 1:
            self.least = power_of_ten(room - 1)

    def __dealloc__(self):
        free(self.found)

    def run(self):
        """The equations in no order, each packed into an integer, first symbol highest."""
        cdef Nesting start = Nesting(Fraction(0, 1), Fraction(1, 1), False, NULL)
        self.text[self.left] = b"="
        with nogil:
            self.operand(0, &start)
        return np.frombuffer((<char *>self.found)[:self.count * sizeof(uint64_t)], np.uint64)

    cdef int signed_operand(self, int at, const Nesting *level, bint may_negate) except -1 nogil:
        cdef Nesting negated = level[0]
        self.operand(at, level)
        if may_negate and at < self.left:
            self.text[at], negated.term.top = b"-", -negated.term.top
            self.operand(at + 1, &negated)
        return 0

    cdef int operand(self, int at, const Nesting *level) except -1 nogil:
        """Go on with each number, or an opening bracket."""
        cdef Nesting inner = Nesting(Fraction(0, 1), Fraction(1, 1), False, level)
        cdef int64_t number, first, last
        cdef int digits, spare, room = self.left - at - depth_of(level)
        if stopped(&self.stop[0]):
            return 0
        for digits in range(1, room + 1):
            first = 0 if self.loose else power_of_ten(digits - 1)
            last, spare = power_of_ten(digits) - 1, room - digits
            if level.outer or spare > 1:
                for number in range(first, last + 1):
                    self.write_number(at, digits, number)
                    self.after(at + digits, level, Fraction(number, 1), self.maxi)
            elif spare == 0 and (at or self.loose):
                self.last_number(at, digits, 1, level, first, last)
            elif spare == 1 and self.maxi:
                self.last_number(at, digits, 2, level, first, last)
                self.last_number(at, digits, 3, level, first, last)
        if self.maxi and room >= 3:
            self.text[at] = b"("
            self.signed_operand(at + 1, &inner, True)
        return 0

    cdef int after(
        self, int at, const Nesting *level, Fraction factor, bint may_raise
    ) except -1 nogil:
        """Go on from a factor with a power, a closing bracket, an operator or the right side."""
        cdef Fraction term = term_with(level, factor), total = plus(level.sum, term)
        cdef int power, room = self.left - at - depth_of(level)
        cdef Nesting next
        if not total.bottom:
            return 0
        if at == self.left:
            return self.finish(total)
        for power in range(2, 4 if may_raise and room > 0 else 2):
            self.text[at] = SQUARE if power == 2 else CUBE
            self.after(at + 1, level, raised(factor, power), False)
        if level.outer:
            self.text[at] = b")"
            self.after(at + 1, level.outer, total, True)
        if room >= 2:
            self.text[at], next = b"*", Nesting(level.sum, term, False, level.outer)
            self.signed_operand(at + 1, &next, self.loose)
            self.text[at], next.divides = b"/", True
            self.signed_operand(at + 1, &next, self.loose)
            self.text[at], next = b"+", Nesting(total, Fraction(1, 1), False, level.outer)
            self.signed_operand(at + 1, &next, self.loose)
            self.text[at], next.term.top = b"-", -1
            self.signed_operand(at + 1, &next, self.loose)
        return 0

    cdef int last_number(
        self, int at, int digits, int power, const Nesting *level, int64_t first, int64_t last
    ) except -1 nogil:
        """End the left side with each number of a range. The value is monotonic in the number, so
        a range is dropped if no fitting integer lies between its ends' values, and else halved."""
        cdef double one, other
        cdef int64_t middle
        if first == last:
            self.write_number(at, digits, first)
            if power > 1:
                self.text[at + digits] = SQUARE if power == 2 else CUBE
            return self.finish(plus(level.sum, term_with(level, raised(Fraction(first, 1), power))))
        first += level.divides and first == 0
        one, other = estimate(level, first, power), estimate(level, last, power)
        if max(ceil(min(one, other) - SLACK), self.least) > min(max(one, other) + SLACK, self.most):
            return 0
        middle = (first + last) // 2
        self.last_number(at, digits, power, level, first, middle)
        return self.last_number(at, digits, power, level, middle + 1, last) if middle < last else 0

    cdef int finish(self, Fraction total) except -1 nogil:
        cdef int at = self.left + 1, room = self.length - at
        if not total.bottom or total.top % total.bottom:
            return 0
        cdef int64_t value = total.top // total.bottom
        if not self.least <= value <= self.most:
            return 0
        if value >= 0:
            self.write_number(at, room, value)
            self.emit()
        if value <= 0 and self.loose and room > 1:
            self.text[at] = b"-"
            self.write_number(at + 1, room - 1, -value)
            self.emit()
        return 0

    cdef inline void write_number(self, int at, int digits, uint64_t number) noexcept nogil:
        for at in range(at + digits - 1, at - 1, -1):
            self.text[at], number = ord("0") + number % 10, number // 10

    cdef int emit(self) except -1 nogil:
        cdef uint64_t packed = 0
        cdef uint64_t *grown
        cdef int i
        if self.count == self.capacity:
            grown = <uint64_t *>realloc(self.found, (2 * self.count + 64) * sizeof(uint64_t))
            if not grown:
                with gil:
                    raise MemoryError()
            self.found, self.capacity = grown, 2 * self.count + 64
        for i in range(self.length):
            packed = packed << BITS | self.indices[self.text[i]]
        self.found[self.count] = packed
        self.count += 1
        return 0


cdef inline int depth_of(const Nesting *level) noexcept nogil:
    return depth_of(level.outer) + 1 if level.outer else 0


cdef inline double estimate(const Nesting *level, double number, int power) noexcept nogil:
    cdef double factor = number * (number if power > 1 else 1) * (number if power > 2 else 1)
    cdef double term = <double>level.term.top / level.term.bottom
    term = term / factor if level.divides else term * factor
    return <double>level.sum.top / level.sum.bottom + term
