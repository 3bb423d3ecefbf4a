"""Telling whether two players, or two lists of answers, are the same in any process."""

from collections.abc import Iterator
from functools import cached_property, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from wordlesim._solver.play.overrides import is_stock_pool
from wordlesim._solver.play.player import Player, with_openers
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool, derived, effective_weights

_PLAIN = type(None), bool, int, float, complex, str, bytes, np.generic
_MOST_ITEMS, _DEEPEST = 1 << 18, 12  # bound the work on what a user's own player holds


def name_of(player: Player) -> str:
    """Its class and a digest of all that it holds, but for its openers."""
    return f"{type(player).__name__} {digest_of(with_openers(player, ()))}"


def digest_of(value: object) -> str:
    import hashlib

    digest = hashlib.sha256()
    for piece in _pieces(value, ()):
        digest.update(piece)
    return digest.hexdigest()[:16]


def _pieces(value: object, within: tuple[int, ...]) -> Iterator[bytes]:
    if isinstance(value, _PLAIN):
        yield f"{value!r},".encode()
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        sample = value.flat[:: 1 + value.size // _MOST_ITEMS] if value.size > _MOST_ITEMS else value
        yield f"{value.dtype.str}{value.shape}".encode() + sample.tobytes()
    elif isinstance(value, WordPool):
        kind = "" if is_stock_pool(value) else type(value).__name__
        yield kind.encode() + derived(value, _contents)
    elif id(value) not in within and len(within) < _DEEPEST:
        yield b"("
        for part in _parts(value):
            yield from _pieces(part, (*within, id(value)))
        yield b")"


def _contents(pool: WordPool) -> bytes:
    import hashlib

    weights = effective_weights(pool)
    digest = hashlib.sha256(
        f"{pool.array.shape}{pool.alphabet}{fold_of(pool.alphabet).rule}".encode()
    )
    digest.update(pool.array.tobytes() + (b"" if weights is None else weights.tobytes()))
    return digest.digest()


def _parts(value: object) -> tuple[object, ...]:
    """Lists, dicts, sets and generators have none: they are a player's memory, which changes."""
    match value:
        case tuple():
            return value
        case FunctionType():
            cells = (cell.cell_contents for cell in value.__closure__ or () if cell != CellType())
            keywords = tuple((value.__kwdefaults__ or {}).items())
            return value.__code__, value.__defaults__, keywords, *cells
        case CodeType():
            return value.co_code, value.co_consts, value.co_names
        case MethodType():
            return value.__func__, value.__self__
        case partial():
            return value.func, value.args, tuple(value.keywords.items())
        case type() | ModuleType():
            return (value.__name__,)
    attributes = sorted(getattr(value, "__dict__", {}).items())
    kept = (a for a in attributes if not isinstance(getattr(type(value), a[0], 0), cached_property))
    return getattr(value, "__name__", type(value).__name__), *kept
