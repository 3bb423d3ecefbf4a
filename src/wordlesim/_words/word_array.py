"""Arrays of words that say which alphabet they index.

The alphabet is kept in the dtype's metadata, which NumPy may drop at any step. An array without it
is *bare*, and no alphabet is ever assumed for a bare array.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from wordlesim._words.encoding import Letters, alphabet_with, fold_of

_JOINS = (np.concatenate, np.stack, np.vstack, np.hstack)


class WordArray(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array that keeps its alphabet when it is cast, or joined to others of that alphabet."""

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: Iterable[Any],
        kwargs: Mapping[str, Any],
    ) -> Any:
        result = super().__array_function__(func, types, args, kwargs)
        if func not in _JOINS or kwargs.get("out") is not None or result.dtype != np.uint8:
            return result
        parts = next(iter(args), None)
        alphabet = None if parts is None else _shared_alphabet(parts)
        if alphabet is None:
            return result.view(np.uint8, np.ndarray)
        return with_alphabet(result, alphabet).view(WordArray)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """The result of arithmetic holds no words, so it is a bare array or a scalar."""
        bare = array.view(array.dtype.str, np.ndarray)
        return bare if bare.ndim else bare[()]

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        """As `numpy.ndarray.astype`. Only a uint8 result has the alphabet."""
        result = np.asarray(self).astype(*args, **kwargs)
        alphabet = alphabet_of(self)
        if alphabet is None or result.dtype != np.uint8:
            return result
        return with_alphabet(result, alphabet).view(WordArray)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def with_alphabet(letters: Letters, alphabet: str) -> Letters:
    """A plain view whose dtype records the alphabet, as then do its slices and copies."""
    symbols = alphabet_with(str(alphabet), fold_of(alphabet), {})
    return np.asarray(letters).view(np.dtype(np.uint8, metadata={"alphabet": symbols}))


def alphabet_of(letters: Letters) -> str | None:
    """The alphabet that an array records, or None if the array is bare."""
    metadata: Mapping[str, str] = letters.dtype.metadata or {}
    return metadata.get("alphabet")


def _shared_alphabet(parts: Iterable[Any]) -> str | None:
    """The alphabet that all of some arrays record, with one fold, if there is one."""
    first, *others = [alphabet_of(np.asarray(part)) for part in parts]
    if first is None:
        return None
    is_shared = all(other == first and fold_of(other) == fold_of(first) for other in others)
    return first if is_shared else None
