"""Between words and rows of bytes that index an alphabet."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief, check_text, wrong_type
from wordlesim._base.tasks import Runner, Workload, spans
from wordlesim._words.folding import PLAIN, Fold

Letters = NDArray[np.uint8]

MAX_LENGTH = 20
MAX_SYMBOLS = 255
MAX_WORDS = 10_000_000
_MANY_WORDS = 1 << 19  # that one call may handle without keeping Ctrl-C waiting

# White space, control characters, halves of surrogate pairs, and what bad decoding leaves.
NOT_A_SYMBOL = re.compile("[\\s\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffd]")


class Alphabet(str):
    """The symbols of a pool that folds some letters. Encoding over it folds words, and decoding
    gives back their spelling, so all that lies between sees only rows."""

    fold: Fold
    spellings: Mapping[str, str]  # by key, where they differ from it


def fold_of(alphabet: str) -> Fold:
    return getattr(alphabet, "fold", PLAIN)


def spellings_of(alphabet: str) -> Mapping[str, str]:
    return getattr(alphabet, "spellings", {})


def alphabet_with(symbols: str, fold: Fold, spellings: Mapping[str, str]) -> str:
    if not fold and not spellings:
        return symbols
    alphabet = Alphabet(symbols)
    alphabet.fold, alphabet.spellings = fold, spellings
    return alphabet


def spelled(word: str, alphabet: str) -> str:
    """A normalized word as the alphabet's pool spells it, if that differs from its key."""
    return spellings_of(alphabet).get(fold_of(alphabet).key(word), word)


def normalize(word: object, name: str = "a word", fold: Fold = PLAIN, phrase: bool = False) -> str:
    """A `phrase` may have spaces within it."""
    lower = fold.lower(check_text(name, word).strip())
    if not lower:
        raise WordleSimError(f"{name} cannot be empty")
    pieces = lower.split() if phrase else [lower]
    if stray := NOT_A_SYMBOL.search("".join(pieces)):
        raise WordleSimError(f"{brief(word)} holds {stray[0]!r}, which cannot be part of a word")
    return " ".join(pieces)


def check_word(
    word: object, length: int | None = None, name: str = "a word", fold: Fold = PLAIN
) -> str:
    """Normalize a word that is to be scored, against words of `length` if that is given."""
    lower = normalize(word, name, fold)
    if length is not None and len(lower) != length:
        raise WordleSimError(f"{brief(lower)} has {len(lower)} symbols, not {length}")
    if len(lower) > MAX_LENGTH:
        raise WordleSimError(
            f"{brief(lower)} has {len(lower)} symbols, over the limit of {MAX_LENGTH} for a word"
        )
    return lower


def openers_in_order(opener: str | Iterable[str]) -> list[str]:
    """An `opener` argument: one guess, or several to play in order."""
    if isinstance(opener, str):
        return [opener]
    if isinstance(opener, bytes | bytearray) or not isinstance(opener, Iterable):
        raise wrong_type("opener", "a word or a list of words", opener)
    words = list(opener)
    is_weighted = isinstance(opener, Mapping) or getattr(opener, "weights", None) is not None
    if is_weighted or (isinstance(opener, Set) and len(words) > 1):
        raise WordleSimError(
            "opener is a word or a list of words to play in order, so it takes no weights and no "
            "set; to draw the first guess by weight, use Human(openers=...)"
        )
    return words


def check_size(size: int) -> None:
    if size > MAX_WORDS:
        raise WordleSimError(f"the words are over the limit of {MAX_WORDS:,} for one pool")


def normalize_all(words: Iterable[str], fold: Fold = PLAIN, phrases: bool = False) -> list[str]:
    """Normalize words of any lengths, keeping order and repeats. A set is sorted."""
    if isinstance(words, bytes | bytearray) or not isinstance(words, Iterable):
        raise wrong_type("words", "an iterable of str", words)
    given = list(islice(words, MAX_WORDS + 1))
    check_size(len(given))
    if set(map(type, given)) <= {str} and all(given) and not NOT_A_SYMBOL.search("".join(given)):
        texts = ("\n".join(given[s.start : s.stop]) for s in spans(len(given), _MANY_WORDS))
        folded = list(chain.from_iterable(fold.lower(text).split() for text in texts))
    else:
        folded = [normalize(word, "a word", fold, phrases) for word in given]
    return sorted(folded) if isinstance(words, set | frozenset) else folded


def check_lengths(words: Sequence[str]) -> None:
    length = len(check_word(words[0]))
    if len(set(map(len, words))) > 1:
        other = next(word for word in words if len(word) != length)
        raise WordleSimError(
            f"words must have one length, but {words[0]!r} has {length} symbols "
            f"and {brief(other)} has {len(other)}"
        )


def _code_points(text: str) -> NDArray[np.unsignedinteger]:
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8)
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def make_alphabet(symbols: Iterable[str]) -> str:
    alphabet = "".join(sorted(set(symbols)))
    if len(alphabet) > MAX_SYMBOLS:
        raise WordleSimError(
            f"the words use {len(alphabet):,} distinct symbols, over the limit of "
            f"{MAX_SYMBOLS} for one pool"
        )
    return alphabet


def encode(words: Sequence[str], alphabet: str, length: int) -> Letters:
    """Encode normalized words, perhaps run together. Other symbols all become len(alphabet)."""
    points, known = _code_points(fold_of(alphabet).key("".join(words))), _code_points(alphabet)
    top = max(int(points.max(initial=0)), int(known.max(initial=0)))
    indices = np.full(top + 1, len(alphabet), np.uint8)
    indices[known] = np.arange(len(alphabet))
    letters: Letters = indices[points].reshape(-1 if length else len(words), length)
    return letters


def alphabet_for(text: str, words: Iterable[str], fold: Fold) -> str:
    """The alphabet of some normalized words, which `text` holds run together. Of words with one
    key, the first gives the spelling."""
    keys, spellings = fold.key(text), dict[str, str]()
    if keys != text:
        for word in words:
            spellings.setdefault(fold.key(word), word)
    differing = {key: word for key, word in spellings.items() if key != word}
    return alphabet_with(make_alphabet(keys), fold, differing)


def encode_joined(text: str, length: int, fold: Fold) -> tuple[Letters, str]:
    """Encode normalized words of one length, run together, over the alphabet that they use."""
    words = (text[start : start + length] for start in range(0, len(text), length))
    alphabet = alphabet_for(text, words, fold)
    return encode([text], alphabet, length), alphabet


def recode(letters: Letters, source: str, target: str) -> Letters:
    """Move rows to another alphabet. Symbols outside it all become len(target)."""
    if source == target:
        return letters
    moved: Letters = encode([source], target, len(source))[0][letters]
    return moved


def as_strings(letters: Letters, alphabet: str) -> NDArray[np.str_]:
    points = _code_points(alphabet).astype(np.uint32)[letters]
    keys = points.view(f"U{letters.shape[1]}").reshape(len(letters))
    if spellings := spellings_of(alphabet):
        keys[:] = [spellings.get(key, key) for key in keys.tolist()]
    return keys


def decode(letters: Letters, alphabet: str) -> list[str]:
    words: list[str] = []
    for first in range(0, len(letters), _MANY_WORDS):
        words += as_strings(letters[first : first + _MANY_WORDS], alphabet).tolist()
    return words


def as_keys(letters: Letters, top: int | None = None) -> NDArray[np.generic]:
    """One value a row, equal where rows are equal. Two arrays' keys agree if `top` does, which
    is at least their largest symbol."""
    size, length = letters.shape
    if length <= 8:
        padded = np.zeros((size, 8), np.uint8)
        padded[:, :length] = letters
        return padded.view(">u8").reshape(size).astype(np.uint64)
    bits = (int(letters.max(initial=0)) if top is None else top).bit_length()
    if bits * length > 64:  # these sort many times slower than integers
        return np.ascontiguousarray(letters).view(f"V{length}").reshape(size)
    keys = np.zeros(size, np.uint64)
    for column in letters.T:
        keys <<= np.uint64(bits)
        keys |= column
    return keys


def sorting_workload(size: int) -> Workload:
    """Of a call that sorts or indexes so many words, and cannot be stopped."""
    return Workload(size / 1e6, watches_stop=False)


def order_of(keys: NDArray[np.generic]) -> NDArray[np.intp]:
    """Equal keys keep their order."""
    return Runner(1).run(lambda _: np.argsort(keys, kind="stable"), sorting_workload(len(keys)))


def find_rows(letters: Letters, wanted: Letters) -> NDArray[np.intp]:
    """Where each wanted row stands in `letters`, whose rows are distinct, or -1."""
    if not len(letters):
        return np.full(len(wanted), -1)
    top = int(max(letters.max(), wanted.max(initial=0)))
    keys, wanted_keys = as_keys(letters, top), as_keys(wanted, top)
    order = order_of(keys)
    found = order[np.searchsorted(keys[order], wanted_keys).clip(max=len(keys) - 1)]
    return np.where(keys[found] == wanted_keys, found, -1)
