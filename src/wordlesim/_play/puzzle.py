"""A puzzle, and what a player knows about its answer."""

from functools import partial
from typing import TypeAlias

from wordlesim import _core
from wordlesim._base.errors import check_int, wrong_type
from wordlesim._rules.scores import SCORES, WordScore, check_score, winning_code
from wordlesim._words.encoding import MAX_LENGTH, check_word, encode, fold_of, normalize
from wordlesim._words.folding import PLAIN, Fold
from wordlesim._words.pool import Pool, WordPool, length_mismatch

Turn: TypeAlias = tuple[str, bool, WordScore]

APPLY_FILTER = WordPool.apply_filter


class Solved(tuple[bool, list[Turn]]):
    """The pair that `solve` returns: True, and a (guess, won, score) for each turn."""

    __slots__ = ()

    @property
    def solution(self) -> str:
        return self[1][-1][0]


def is_stock(method: object, function: object) -> bool:
    """False where a subclass, or a patch on a class or an instance, has replaced a method."""
    return getattr(method, "__func__", None) is function


class Puzzle:
    """One game of Wordle: a hidden word that scores guesses.

    Parameters
    ----------
    solution : str
        The hidden word, of 1 to 20 symbols in any alphabet.

    Examples
    --------
    >>> ws.Puzzle("abbey").guess("crane")
    (False, BBYBY)
    """

    def __init__(self, solution: str) -> None:
        self.solution = check_word(solution, name="solution")

    def guess(self, word: str) -> tuple[bool, WordScore]:
        """Guess a word of the solution's length, and return whether it wins and its score."""
        word = check_word(word, len(self.solution), "guess")
        return reply(word, self.solution, PLAIN)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.solution!r})"


def reply(guess: str, answer: str, fold: Fold) -> tuple[bool, WordScore]:
    """Whether the guess wins, and its score."""
    code = fold.code(guess, answer)
    return code == winning_code(len(answer)), SCORES[len(answer)][code]


class KnowledgeBase:
    """The scores seen so far. It allows exactly the words that would have given all of them.

    `length` is the number of symbols in a word.

    Examples
    --------
    >>> knowledge = ws.KnowledgeBase(5)
    >>> knowledge.add("crane", "GGGBG")
    >>> list(knowledge.filter(ws.WordPool("answers")))
    ['crate', 'crave', 'craze']
    """

    def __init__(self, length: int) -> None:
        self._length = check_int("length", length, 1, MAX_LENGTH)
        self._rows: list[tuple[str, int]] = []

    def add(self, guess: str, score: WordScore | str) -> None:
        """Learn one row: the word played, and its colors."""
        word = check_word(guess, self._length, "guess")
        self._rows.append((word, check_score(score, self._length).code))

    def allows(self, word: str) -> bool:
        """Whether a word could be the answer, given every score seen so far."""
        return self._allows(word, PLAIN)

    def _allows(self, word: str, fold: Fold) -> bool:
        word = normalize(word, fold=fold)
        return len(word) == self._length and all(
            fold.code(guess, word) == code for guess, code in self._rows
        )

    def filter(self, pool: Pool) -> Pool:
        """The allowed words of a pool, as a pool of the same class with the weights kept."""
        if not isinstance(pool, WordPool):
            raise wrong_type("pool", "a WordPool", pool)
        if pool.word_length() != self._length:
            raise length_mismatch("pool's words", pool.word_length(), "guesses", self._length)
        if not is_stock(pool.apply_filter, APPLY_FILTER):
            fold = fold_of(vars(pool).get("_alphabet", ""))
            return pool.apply_filter(partial(self._allows, fold=fold) if fold else self.allows)
        if not len(pool):
            return pool._subset(slice(None))
        guesses = encode([guess for guess, _ in self._rows], pool.alphabet, self._length)
        index = _core.Index(pool.array, most_bytes=0)  # one use would not repay the bitsets
        return pool._subset(index.filter(guesses, [code for _, code in self._rows]))
