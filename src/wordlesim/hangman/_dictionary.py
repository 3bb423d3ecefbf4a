"""Words of any lengths, made ready one length at a time."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Scratch
from wordlesim._words import bundled, encoding
from wordlesim._words.encoding import Letters
from wordlesim._words.folding import PLAIN, Fold
from wordlesim._words.pool import WordPool, Words, as_pool, check_weights
from wordlesim.hangman._letters import BLANK_SYMBOL, MAX_LENGTH, LetterSearch, SpotIndex
from wordlesim.hangman._pattern import BLANK, is_letter


class LengthGroup(DropsCaches):
    """The distinct words of one length, common ones first. It pickles without its index."""

    def __init__(self, letters: Letters, alphabet: str) -> None:
        self.letters, self.alphabet = letters, alphabet
        self._known = frozenset(alphabet + BLANK)
        self._codes = {ord(symbol): code for code, symbol in enumerate(alphabet)}
        for typed, listed in ("’'", "'’"):  # phones and keyboards differ
            if typed not in alphabet and listed in alphabet:
                self._known |= {typed}
                self._codes[ord(typed)] = alphabet.index(listed)
        self._codes[ord(BLANK)] = BLANK_SYMBOL

    @cached_property
    def searches(self) -> Scratch[LetterSearch]:
        return Scratch(partial(LetterSearch, self.index))

    @cached_property
    def index(self) -> SpotIndex:
        return SpotIndex(self.letters, np.array([is_letter(s) for s in self.alphabet], np.uint8))

    def matches(self, shown: str, missed: str) -> bytearray:
        if not self._known.issuperset(shown):
            return bytearray()
        codes = self._codes
        return self.index.matches(
            shown.translate(codes).encode("latin-1"),
            bytes([codes[point] for point in map(ord, missed) if point in codes]),
        )


class CandidateWords(Sequence[str]):
    """Words that are spelled out only when they are asked for. It compares equal to a list."""

    def __init__(self, group: LengthGroup, rows: bytearray) -> None:
        self._group, self._rows = group, rows

    @cached_property
    def _words(self) -> list[str]:
        rows = np.frombuffer(self._rows, np.uint32)
        return encoding.decode(self._group.letters[rows], self._group.alphabet)

    def __len__(self) -> int:
        return len(self._rows) // 4

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        return self._words[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CandidateWords | list | tuple):
            return NotImplemented
        return self._words == list(other)

    def __repr__(self) -> str:
        return repr(self._words)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._words,)


class Dictionary:
    """A `words` argument as a group for each length, all over one alphabet."""

    def __init__(self, words: Words, fold: Fold = PLAIN, **columns: Any) -> None:
        self._groups: dict[int, LengthGroup] = {}
        self._load: Callable[[int], tuple[Letters, NDArray[np.float64] | None]]
        if isinstance(words, str) and words == "english":
            self.alphabet = encoding.alphabet_with(bundled.ALPHABET, fold, {})
            self.lengths = bundled.english_lengths()
            self._load = _english
        elif isinstance(words, str | WordPool):
            pool = WordPool.named(words, weighted=True) if isinstance(words, str) else words
            pool = as_pool(pool, fold=fold)
            self.alphabet, self.lengths = pool.alphabet, [pool.word_length()] if len(pool) else []
            self._load = partial(_pooled, pool)
        else:
            listed, weights = _listed(words, fold, columns)
            sizes = np.fromiter(map(len, listed), np.intp, len(listed))
            self.alphabet = encoding.alphabet_for("".join(listed), listed, fold)
            self.lengths = np.flatnonzero(np.bincount(sizes)).tolist()
            self._load = partial(_of_length, listed, weights, sizes, self.alphabet)
            if self.lengths and self.lengths[-1] > MAX_LENGTH:
                raise WordleSimError(
                    f"{brief(max(listed, key=len))} has {self.lengths[-1]} symbols, "
                    f"over Hangman's limit of {MAX_LENGTH}"
                )
        if not self.lengths:
            raise WordleSimError("there are no words")
        self.letters = frozenset(filter(is_letter, self.alphabet))

    def of_length(self, length: int) -> LengthGroup | None:
        group = self._groups.get(length)
        if group is None and length in self.lengths:
            letters, weights = self._load(length)
            if weights is not None:
                letters = letters[np.argsort(-weights, kind="stable")]
            group = self._groups[length] = LengthGroup(letters, self.alphabet)
        return group


def _english(length: int) -> tuple[Letters, NDArray[np.float64]]:
    return bundled.letters("english", length), bundled.weights("english", length)


def _pooled(pool: WordPool, length: int) -> tuple[Letters, NDArray[np.float64] | None]:
    return pool.array, pool.weights


def _listed(
    words: Any, fold: Fold, columns: dict[str, Any]
) -> tuple[list[str], Sequence[float] | None]:
    if isinstance(words, os.PathLike):
        with deferred_interrupt():
            from wordlesim._words.files.rows import ReadOptions
            from wordlesim._words.files.word_file import read_word_file

        file = read_word_file(words, fold, ReadOptions(phrases=True, **columns))
        return list(file.words()), None if file.weights is None else file.weights.tolist()
    listed = encoding.normalize_all(words, fold, phrases=True)
    if isinstance(words, Mapping) and any(value is not None for value in words.values()):
        return listed, check_weights(words.values(), len(listed), listed.__getitem__).tolist()
    return listed, None


def _of_length(
    words: list[str],
    weights: Sequence[float] | None,
    sizes: NDArray[np.intp],
    alphabet: str,
    length: int,
) -> tuple[Letters, NDArray[np.float64] | None]:
    merged: defaultdict[str, float] = defaultdict(float)
    key = encoding.fold_of(alphabet).key
    for place in np.flatnonzero(sizes == length).tolist():
        merged[key(words[place])] += weights[place] if weights else 0
    letters = encoding.encode(list(merged), alphabet, length)
    return letters, np.array(list(merged.values())) if weights else None
