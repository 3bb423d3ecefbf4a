"""The lists of equations, and the games on them."""

import numpy as np

from wordlesim._base.errors import WordleSimError, check_int
from wordlesim._base.pickling import constant
from wordlesim._base.tasks import Runner, Workload
from wordlesim._rules.modes import Mode
from wordlesim._solver.game import Game
from wordlesim._words.encoding import Letters
from wordlesim._words.pool import Encoded, WordPool
from wordlesim.nerdle import _equation
from wordlesim.nerdle._generate import SYMBOL_BITS, Generator

_LENGTHS = (5, 6, 7, 8, 10)
CLASSIC, MAXI = 8, 10


def answers(length: int = 8) -> WordPool:
    """Every possible answer, sorted. `length` is 5 (micro), 6, 7, 8 (classic) or 10 (maxi).

    Examples
    --------
    >>> len(ws.nerdle.answers(6))
    206
    """
    return _pool(length, loose=False)


def guesses(length: int = 8) -> WordPool:
    """Every equation of the guess list, sorted. `length` is as in `answers`.

    The list has the answers, and also true equations that cannot be answers, such as those with
    leading zeros or negative numbers. For maxi Nerdle it has only the answers.
    """
    return _pool(length, loose=length != MAXI)


def game(length: int = 8, *, mode: Mode = "normal") -> Game:
    """A game of Nerdle, on the `answers` and `guesses` of this length. `mode` is as in `Game`.

    Examples
    --------
    >>> ws.nerdle.game(6).rank()[0].word
    '4*7=28'
    """
    return Game(answers(length), None if length == MAXI else guesses(length), mode=mode)


def is_valid(equation: str) -> bool:
    """Whether this is a true equation with a number on the right. It need not be in the lists."""
    try:
        _equation.check(equation)
    except WordleSimError:
        return False
    return True


def commutes(a: str, b: str) -> bool:
    """Whether two valid equations differ at most in the order of their terms or factors."""
    return _equation.check(a) == _equation.check(b)


def _pool(length: int, loose: bool) -> WordPool:
    length = check_int("length", length)
    if length not in _LENGTHS:
        raise WordleSimError(f"Nerdle's lengths are 5, 6, 7, 8 and 10, not {length}")
    alphabet = _equation.MAXI_ALPHABET if length == MAXI else _equation.CLASSIC_ALPHABET
    return WordPool(Encoded(_equations(length, alphabet, loose), alphabet))


@constant
def _equations(length: int, alphabet: str, loose: bool) -> Letters:
    with Runner().results(
        lambda left, stop: Generator(length, left, alphabet, loose, stop).run(),
        range(length - 2, 0, -1),
        Workload() if length == MAXI else Workload(seconds=0),
    ) as results:
        packed = np.sort(np.concatenate([found for _, found in results]))
    letters = np.empty((len(packed), length), np.uint8)
    for place in range(length):
        letters[:, place] = packed >> np.uint64(SYMBOL_BITS * (length - 1 - place))
    letters &= (1 << SYMBOL_BITS) - 1
    return letters
