"""Short digests that tell pools apart in any process."""

import hashlib

import numpy as np

from wordlesim._base.checkpoint import digest
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool, derived, effective_weights


def digest_of_words(pool: WordPool) -> str:
    """Of its words in their order, and its fold. Symbols that no word uses do not count."""
    return derived(pool, _of_words)


def digest_of_pool(pool: WordPool) -> str:
    """The same with its weights, of which only the ratios count, to six digits."""
    return derived(pool, _of_pool)


def digest_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _of_words(pool: WordPool) -> str:
    letters = pool.array.tobytes()
    used = sorted(symbol for code, symbol in enumerate(pool.alphabet) if code in letters)
    ranks = bytes(used.index(symbol) if symbol in used else 0 for symbol in pool.alphabet)
    return digest(
        {
            "shape": pool.array.shape,
            "symbols": used,
            "letters": digest_of_bytes(letters.translate(ranks.ljust(256, b"\0"))),
            "fold": fold_of(pool.alphabet).rule or None,
        }
    )


def _of_pool(pool: WordPool) -> str:
    weights = effective_weights(pool)
    if weights is None:
        return digest_of_words(pool)
    with np.errstate(divide="ignore"):
        logs = np.round(np.log(weights / weights.max()), 6) + 0.0  # which turns -0.0 into 0.0
    return digest_of_bytes(digest_of_words(pool).encode() + logs.astype("<f8").tobytes())
