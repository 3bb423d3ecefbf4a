"""Telling whether two players, or two lists of answers, are the same in any process."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from wordlesim._play.player import Player
from wordlesim._play.subclasses import is_stock_pool
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool, derived, effective_weights

_PLAIN = type(None), bool, int, float, complex, str, range, np.generic
_DATA = *_PLAIN, bytes, tuple, list, dict, set, frozenset, partial, np.ndarray, WordPool
_MOST_CELLS, _MOST_ITEMS, _DEEPEST = 1 << 18, 1 << 12, 12  # bound the work on a user's own player


def name_of(player: Player) -> str:
    """Its class and a digest of all that it holds, but for its openers."""
    return f"{type(player).__name__} {digest_of(player._with_openers(()))}"


def digest_of(value: object) -> str:
    import hashlib

    digest = hashlib.sha256()
    for piece in _pieces(value, ()):
        digest.update(piece)
    return digest.hexdigest()[:16]


def _pieces(value: object, within: tuple[int, ...]) -> Iterator[bytes]:
    if isinstance(value, bytes):
        yield b"%d:" % len(value) + value
    elif isinstance(value, _PLAIN):
        yield f"{value!r},".encode()
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        sample = value.flat[:: 1 + value.size // _MOST_CELLS] if value.size > _MOST_CELLS else value
        yield f"{value.dtype.str}{value.shape}".encode() + sample.tobytes()
    elif isinstance(value, WordPool):
        kind = "" if is_stock_pool(value) else type(value).__name__
        yield (kind + derived(value, _contents)).encode()
    elif id(value) not in within and len(within) < _DEEPEST:
        yield b"("
        for part in _parts(value):
            yield from _pieces(part, (*within, id(value)))
        yield b")"


def _contents(pool: WordPool) -> str:
    weights = effective_weights(pool)
    spelling = pool.array.shape, pool.alphabet, str(fold_of(pool.alphabet).rule)
    return digest_of((spelling, pool.array.tobytes(), weights is None or weights.tobytes()))


def _parts(value: object) -> Iterable[object]:
    match value:
        case tuple():
            return value
        case list() | dict():
            items = list(value.items() if isinstance(value, dict) else value)
            return len(items), *items[:: 1 + len(items) // _MOST_ITEMS]
        case set() | frozenset():
            return sorted(map(digest_of, value))
        case FunctionType():
            return value.__code__, value.__defaults__, value.__kwdefaults__, *_settings(value)
        case CodeType():
            return value.co_code, value.co_consts, value.co_names
        case MethodType():
            return value.__func__, value.__self__
        case partial():
            return value.func, value.args, value.keywords
        case type() | ModuleType():
            return (value.__name__,)
    return getattr(value, "__name__", type(value).__name__), *_settings(value)


def _settings(owner: object) -> Iterator[tuple[str, object]]:
    """Its attributes, or the variables that a function reads from outside. Caches are left out,
    and so are private lists, dicts and sets: they are a player's memory, which changes."""
    named = getattr(owner, "__dict__", {})
    if isinstance(owner, FunctionType):
        cells = zip(owner.__code__.co_freevars, owner.__closure__ or (), strict=True)
        named = {name: cell.cell_contents for name, cell in cells if cell != CellType()}
        for name in _names_in(owner.__code__) & owner.__globals__.keys():
            value = owner.__globals__[name]
            if isinstance(value, _DATA) or getattr(value, "__module__", 0) == owner.__module__:
                named[name] = value
    for name, value in sorted(named.items()):
        is_memory = name.startswith("_") and isinstance(value, list | dict | set)
        if not is_memory and not isinstance(getattr(type(owner), name, 0), cached_property):
            yield name, value


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
