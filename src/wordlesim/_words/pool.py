"""The one word container."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief, check_int, check_text, wrong_type
from wordlesim._base.files import FilePath
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.pickling import DropsCaches, as_call
from wordlesim._words import bundled, encoding
from wordlesim._words.encoding import MAX_LENGTH, Letters
from wordlesim._words.files.cells import TOO_HEAVY, WEIGHT_LIMIT
from wordlesim._words.folding import PLAIN, Fold, FoldRule, as_fold
from wordlesim._words.randomness import Randomness, Rng
from wordlesim._words.word_array import WordArray, with_alphabet

Words: TypeAlias = "WordPool | os.PathLike[str] | str | Iterable[str]"
Weights: TypeAlias = NDArray[np.float64]
Pool = TypeVar("Pool", bound="WordPool")
Derived = TypeVar("Derived")

_ARRAYS = "_array", "_weights"


class Encoded(NamedTuple):
    """A pool's contents. WordPool takes them as they are: distinct, and within the limits."""

    letters: Letters
    alphabet: str
    weights: Weights | None = None


class WordPool(DropsCaches):
    """An immutable sequence of distinct words of one length, with optional weights.

    Words keep their order, and duplicates merge with their weights added.

    Parameters
    ----------
    words : WordPool, path, str or iterable of str
        Another pool, the `pathlib.Path` of a word file, the name of a bundled list, or words. A
        dict's values are the weights.
    weights : iterable of float, optional
        How likely each word is, in any unit.
    fold : str or dict, optional
        Letters that count as the same: "accents", "spanish" (all accents but ñ), "turkish" (I is
        ı), or a dict from letter to letter.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.

    Examples
    --------
    >>> pool = ws.WordPool(["Crane", "slate", "crane"], [1, 2, 3])
    >>> list(pool), pool.weights.tolist()
    (['crane', 'slate'], [4.0, 2.0])
    """

    _first_alphabet = ""  # if a Game widened it; checkpoints of version 1 hold a hash of this one

    def __init__(
        self,
        words: Words | Encoded,
        weights: Iterable[float] | None = None,
        *,
        fold: FoldRule = None,
        rng: Rng = None,
    ) -> None:
        self._array, self._alphabet, self._weights = _contents(words, weights, as_fold(fold))
        self._randomness = Randomness(rng)
        self._freeze()

    def _freeze(self) -> None:
        # Views of read-only arrays cannot be made writable, so the caches stay true.
        if "_array" not in vars(self):  # see _stand_in
            return
        self._array.flags.writeable = False
        self._array = with_alphabet(self._array, self._alphabet)
        if self._weights is not None:
            self._weights.flags.writeable = False
            self._weights = self._weights.view()

    @classmethod
    def named(
        cls, name: str, *, length: int | None = None, weighted: bool | None = None, rng: Rng = None
    ) -> Self:
        """Load one of the bundled word lists.

        Parameters
        ----------
        name : str
            One of answers, guesses, nyt-answers, nyt-guesses, nyt-likely and english.
        length : int, optional
            Keep only the words of this length. The list english requires it.
        weighted : bool, optional
            Whether to weight the words by their frequency in English. By default they have no
            weights, unless the class needs them, as `WeightedWordPool` does.
        rng : int or numpy.random.Generator, optional
            As in `WordPool`.
        """
        contents = _bundled(check_text("name", name), length, cls._reads_weights(weighted))
        return cls._of(contents, rng)

    @classmethod
    def from_file(
        cls,
        path: FilePath,
        *,
        length: int | None = None,
        column: str | int | None = None,
        weight_column: str | int | None = None,
        fold: FoldRule = None,
        rng: Rng = None,
    ) -> Self:
        """Read a word file: a list, a table, JSON or a program's source.

        Anything that is left out gets a WordleSimWarning. `fold` and `rng` are as in `WordPool`.

        Parameters
        ----------
        path : str or path
            The file.
        length : int, optional
            Keep only the words of this length.
        column : str or int, optional
            For a table with several columns of words, the one to read: its header, or its number
            counted from 1.
        weight_column : str or int, optional
            The column of weights, given in the same way, or "none" to read no weights.
        """
        if weight_column is not None:
            cls._reads_weights(weight_column != "none")
        return cls._of(_from_file(path, as_fold(fold), length, column, weight_column), rng)

    @classmethod
    def _reads_weights(cls, asked: bool | None) -> bool:
        """Whether to read weights. A kind of pool that cannot do as it is asked raises."""
        return bool(asked)

    @classmethod
    def _of(cls, contents: Encoded, rng: Rng) -> Self:
        """A subclass's own __init__ may take other arguments, so it is passed by."""
        pool = cls.__new__(cls)
        pool._make_from(WordPool(contents), rng)
        return pool

    def _make_from(self, words: WordPool, rng: Rng) -> None:
        """Initialize this pool as the pool of its kind for some words."""
        WordPool.__init__(self, words, rng=rng)

    @property
    def array(self) -> Letters:
        """The words as read-only rows of indices into `alphabet`."""
        return self._word_array

    @property
    def alphabet(self) -> str:
        """The symbols that `array` indexes."""
        return self._alphabet

    @property
    def weights(self) -> Weights | None:
        """The words' weights, read-only, or None where all count equally."""
        return self._weights

    def size(self) -> int:
        """The number of words."""
        return len(self._array)

    def word_length(self) -> int:
        """The length of the words."""
        return int(self._array.shape[1])

    def pick(self) -> str:
        """One random word, in proportion to the weights."""
        _check_not_empty(self)
        generator = self._randomness.generator()
        running = self._running_weights
        if running is None:
            return self[int(generator.integers(len(self)))]
        return self[int(running[:-1].searchsorted(generator.random() * running[-1], "right"))]

    def pick_n(self, n: int) -> list[str]:
        """Pick `n` random words by weight. Words repeat only if the pool has too few."""
        rows = pick_rows(self, check_int("n", n, 0), self._randomness.generator())
        return encoding.decode(self._array[rows], self._alphabet)

    def apply_filter(self, function: Callable[[str], object]) -> Self:
        """The words that a function accepts, with their weights, in a pool of the same class."""
        if not callable(function):
            raise wrong_type("function", "callable", function)
        return self._subset(np.array([bool(function(word)) for word in self], bool))

    def _subset(self, rows: NDArray[Any] | slice) -> Self:
        """The words at some distinct rows, or under a mask, as a pool of the same class."""
        weights = None if self._weights is None else self._weights[rows].copy()
        letters = np.ascontiguousarray(self._array[rows])
        return self._holding(Encoded(letters, self._alphabet, weights))

    def _holding(self, contents: Encoded) -> Self:
        """A copy with other contents, which shares the generator and a subclass's attributes."""
        state = DropsCaches.__getstate__(self)
        state["_array"], state["_alphabet"], state["_weights"] = contents
        pool = type(self).__new__(type(self))
        WordPool.__setstate__(pool, state)
        return pool

    def index(self, word: str) -> int:
        """The index of a word, ignoring case. Raises WordleSimError if it is not in the pool."""
        row = self._rows.get(self._key(check_text("word", word)))
        if row is None:
            raise WordleSimError(f"{brief(word)} is not in the pool")
        return row

    def _key(self, word: str) -> str:
        fold = encoding.fold_of(self._alphabet)
        return fold.key(fold.lower(word))

    def encode(self, words: Words) -> Letters:
        """Convert words to rows of indices into this pool's alphabet, keeping order and repeats."""
        letters, alphabet = as_rows(words, self.word_length(), encoding.fold_of(self._alphabet))
        if letters.shape[1] != self.word_length():
            raise length_mismatch("words", letters.shape[1], "pool's words", self.word_length())
        encoded = encoding.recode(letters, alphabet, self._alphabet)
        if len(unknown := np.argwhere(encoded == len(self._alphabet))):
            row, column = unknown[0]
            (word,) = encoding.decode(letters[row : row + 1], alphabet)
            raise WordleSimError(
                f"{word!r} has {word[column]!r}, which is not in the pool's alphabet"
            )
        return with_alphabet(encoded.copy(), self._alphabet).view(WordArray)

    def __len__(self) -> int:
        return len(self._array)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._key(word) in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, index: Any) -> str | Self:
        if isinstance(index, slice):
            return self._subset(index)
        if isinstance(index, list | np.ndarray) and np.ndim(index):
            rows = np.arange(len(self))[index]  # a mask, or indices, of which repeats merge
            if rows.ndim != 1:
                raise IndexError("a pool can be indexed only by a mask or indices of one dimension")
            return self._subset(rows[np.sort(np.unique(rows, return_index=True)[1])])
        row = operator.index(index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no word {row} in a pool of {len(self):,}")
        key = "".join([self._alphabet[symbol] for symbol in self._array[row].tolist()])
        return encoding.spelled(key, self._alphabet)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WordPool):
            return NotImplemented
        if encoding.fold_of(self._alphabet) != encoding.fold_of(other._alphabet):
            return False
        ours = encoding.recode(self._array, self._alphabet, other._alphabet)
        return np.array_equal(ours, other._array) and np.array_equal(
            np.asarray(self._weights), np.asarray(other._weights)
        )

    def __hash__(self) -> int:
        return hash((len(self), *map(self._key, self[:3])))

    def __repr__(self) -> str:
        shown = ", ".join(self[:5]) + (", ..." if len(self) > 5 else "")
        weighted = "" if self._weights is None else " weighted"
        return f"<{type(self).__name__} of {len(self):,}{weighted} words: {shown}>"

    def __getstate__(self) -> dict[str, Any]:
        """A bundled list travels as the call that loads it."""
        state = DropsCaches.__getstate__(self)
        return state | {name: as_call(state[name]) for name in _ARRAYS if name in state}

    def __setstate__(self, state: dict[str, Any]) -> None:
        loaded = {name: state[name]() for name in _ARRAYS if callable(state.get(name))}
        DropsCaches.__setstate__(self, state | loaded)
        self._freeze()

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in ("_array", "_alphabet", "_weights", "_randomness"):
                return getattr(self._stand_in, name)
            return object.__getattribute__(self, name)

    @cached_property
    def _stand_in(self) -> WordPool:
        """A subclass whose __init__ passes ours by shows its words to its own `apply_filter`."""
        if type(self).apply_filter is WordPool.apply_filter:
            raise TypeError(
                f"{type(self).__name__} must call super().__init__(words), or define apply_filter"
            )
        words: list[str] = []

        def collect(word: str) -> bool:
            words.append(word)
            return True

        self.apply_filter(collect)
        return WordPool(words or Encoded(np.empty((0, 0), np.uint8), ""))

    @cached_property
    def _word_array(self) -> Letters:
        """One object, by which a run sees at once that its answers are the player's own words."""
        return self._array.view(WordArray)

    @cached_property
    def _words(self) -> list[str]:
        return encoding.decode(self._array, self._alphabet)

    @cached_property
    def _rows(self) -> dict[str, int]:
        keys = map(encoding.fold_of(self._alphabet).key, self._words)
        return {key: row for row, key in enumerate(keys)}

    @cached_property
    def _running_weights(self) -> Weights | None:
        weights = effective_weights(self)
        return None if weights is None else np.cumsum(weights / weights.max())

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}


# What the other layers may use of a pool, beyond its public face.


def over_alphabet(pool: Pool, alphabet: str) -> Pool:
    """The same words in a pool of the same class, over an alphabet that has all their symbols."""
    if alphabet == pool.alphabet:
        return pool
    letters = encoding.recode(pool.array, pool.alphabet, alphabet)
    wider = pool._holding(Encoded(letters, alphabet, pool.weights))
    wider._first_alphabet = pool._first_alphabet or pool.alphabet
    return wider


def extended(pool: WordPool, words: Iterable[str]) -> WordPool:
    """With those of some words that it lacks at its end, weighing nothing."""
    if not (more := [word for word in dict.fromkeys(words) if word not in pool]):
        return pool
    weights = None if pool.weights is None else np.append(pool.weights, [0] * len(more))
    return WordPool([*pool, *more], weights, fold=encoding.fold_of(pool.alphabet))


def derived(pool: WordPool, make: Callable[[WordPool], Derived]) -> Derived:
    """`make(pool)`, which is kept as long as the pool is, but neither copied nor pickled."""
    kept = pool._derived
    if make not in kept:
        kept[make] = make(pool)
    found: Derived = kept[make]
    return found


def effective_weights(pool: WordPool) -> Weights | None:
    """None where words count equally, as they do when only words of weight zero are left."""
    return pool.weights if pool.weights is not None and pool.weights.any() else None


def chances_of(pool: WordPool) -> Weights | None:
    """Each word's chance, as `Generator.choice` takes it."""
    weights = effective_weights(pool)
    return None if weights is None else weights / weights.sum()


def pick_rows(pool: WordPool, count: int, generator: np.random.Generator) -> NDArray[np.intp]:
    if count == 0:
        return np.empty(0, np.intp)
    _check_not_empty(pool)
    encoding.check_size(count)
    chances = chances_of(pool)
    enough = count <= (len(pool) if chances is None else np.count_nonzero(chances))
    return generator.choice(len(pool), count, replace=not enough, p=chances)


def _check_not_empty(pool: WordPool) -> None:
    if not len(pool):
        raise WordleSimError("cannot pick from an empty pool")


def as_pool(words: Words, length: int | None = None, fold: Fold = PLAIN) -> WordPool:
    """An `answers`, `guesses` or `words` argument as a pool. `length` serves for "english",
    and `fold` is that of the pool which these words are to meet."""
    if isinstance(words, str) and words == "english":
        words = WordPool.named(words, length=length)
    if isinstance(words, WordPool) and (not fold or fold == encoding.fold_of(words.alphabet)):
        return words
    pool = WordPool(words, fold=fold)
    if isinstance(words, WordPool):
        pool._randomness = words._randomness
    return pool


def as_rows(words: Words, length: int = 0, fold: Fold = PLAIN) -> tuple[Letters, str]:
    """Such an argument as rows and their alphabet, keeping an iterable's order and repeats.

    `length` serves for "english", and for no words at all.
    """
    if isinstance(words, WordPool | str | os.PathLike):
        pool = as_pool(words, length or None, PLAIN if isinstance(words, WordPool) else fold)
        return pool.array, pool.alphabet
    listed = encoding.normalize_all(words, fold)
    if not listed:
        return np.empty((0, length), np.uint8), ""
    encoding.check_lengths(listed)
    return encoding.encode_joined("".join(listed), len(listed[0]), fold)


def length_mismatch(name: str, length: int, other_name: str, other_length: int) -> WordleSimError:
    return WordleSimError(
        f"the {name} have {length} symbols but the {other_name} have {other_length}"
    )


def _contents(words: Words | Encoded, weights: Iterable[float] | None, fold: Fold) -> Encoded:
    if isinstance(words, Encoded):
        return words
    if isinstance(words, WordPool):
        letters, alphabet, own_weights = words.array, words.alphabet, words.weights
    elif isinstance(words, str):
        letters, alphabet, own_weights = _bundled(words, None, weighted=False)
    elif isinstance(words, os.PathLike):
        letters, alphabet, own_weights = _from_file(words, fold)
    else:
        if weights is not None and isinstance(words, set | frozenset):
            raise WordleSimError("a set has no order to match the weights to; pass a list")
        if isinstance(words, Mapping) and any(value is not None for value in words.values()):
            if weights is not None:
                raise WordleSimError(
                    "a dict's values are its weights, so weights cannot be given too; to use "
                    "other weights, pass list(words)"
                )
            weights = list(words.values())
        return _merge(*as_rows(words, 0, fold), weights)
    if weights is not None:
        own_weights = _check_weights(weights, letters, alphabet)
    if fold and fold != encoding.fold_of(alphabet):
        return _merge(*as_rows(encoding.decode(letters, alphabet), 0, fold), own_weights)
    return Encoded(letters, alphabet, own_weights)


def _merge(letters: Letters, alphabet: str, weights: Iterable[float] | None) -> Encoded:
    if not len(letters):
        raise WordleSimError("a pool needs at least one word")
    checked = None if weights is None else _check_weights(weights, letters, alphabet)
    keys = encoding.as_keys(letters)
    order = encoding.order_of(keys).astype(np.int32)
    keys = keys[order]
    is_first = np.append(True, keys[1:] != keys[:-1])
    if is_first.all():
        return Encoded(letters, alphabet, checked)
    first = order[is_first]
    if checked is not None:
        checked = np.add.reduceat(checked[order], np.flatnonzero(is_first))[np.argsort(first)]
    return Encoded(letters[np.sort(first)], alphabet, checked)


def _check_weights(weights: Iterable[float], letters: Letters, alphabet: str) -> Weights:
    return check_weights(
        weights, len(letters), lambda i: encoding.decode(letters[[i]], alphabet)[0]
    )


def check_weights(weights: Iterable[float], size: int, word_at: Callable[[int], str]) -> Weights:
    if isinstance(weights, str | bytes | dict | set) or not isinstance(weights, Iterable):
        raise wrong_type("weights", "a sequence of numbers", weights)
    try:
        given = np.array(weights if isinstance(weights, np.ndarray) else list(weights))
        if given.dtype.kind not in "biufO":
            raise TypeError
        values = given.astype(np.float64)
    except OverflowError:
        raise WordleSimError("a weight is too large for a float") from None
    except (TypeError, ValueError):
        raise TypeError("weights must be a sequence of numbers") from None
    if values.shape != (size,):
        raise WordleSimError(
            f"{size:,} words need one weight each, not weights of shape {values.shape}"
        )
    is_valid = (values >= 0) & (values < WEIGHT_LIMIT)
    if not is_valid.all():
        row = int(is_valid.argmin())
        if 0 < values[row] < np.inf:
            raise WordleSimError(TOO_HEAVY)
        raise WordleSimError(
            f"the weight of {word_at(row)!r} is {values[row]}, but must be finite and not negative"
        )
    if len(values) and not values.any():
        raise WordleSimError("the weights are all zero")
    return values


def _bundled(name: str, length: int | None, weighted: bool) -> Encoded:
    bundled.check_name(name)
    if length is None:
        if name == "english":
            raise WordleSimError('"english" needs a length: WordPool.named("english", length=5)')
        length = bundled.WORDLE_LENGTH
    length = check_int("length", length, 1, MAX_LENGTH)
    if name != "english" and length != bundled.WORDLE_LENGTH:
        raise WordleSimError(f"{name!r} has only five-letter words, none of length {length}")
    weights = bundled.weights(name, length) if weighted else None
    return Encoded(bundled.letters(name, length), bundled.ALPHABET, weights)


def _from_file(
    path: FilePath,
    fold: Fold,
    length: int | None = None,
    column: str | int | None = None,
    weight_column: str | int | None = None,
) -> Encoded:
    with deferred_interrupt():
        from wordlesim._words.files.rows import ReadOptions
        from wordlesim._words.files.word_file import read_word_file

    if length is not None:
        length = check_int("length", length, 1, MAX_LENGTH)
    file = read_word_file(path, fold, ReadOptions(length, column, weight_column))
    length = length or file.only_length()
    text, weights = file.of_length(length)
    try:
        return _merge(*encoding.encode_joined(text, length, fold), weights)
    except WordleSimError as error:
        raise WordleSimError(f"{file.source}: {error}") from None
