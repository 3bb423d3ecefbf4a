"""How readily each word comes to people's minds, for each kind of guess.

A word of nyt-guesses has learned weights. Any other word gets them from its general traits.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._base.precision import rounded
from wordlesim._words import bundled
from wordlesim._words.encoding import find_rows, fold_of, recode
from wordlesim._words.pool import WordPool, Words, as_pool, effective_weights, length_mismatch

Table: TypeAlias = NDArray[np.float64]  # with a column for each word

KINDS = "opener", "hard_opener", "probe", "early", "later"
TRAITS = (
    "frequency",
    "likely",
    "repeats",
    "letters",
    "places",
    "pairs",
    "rarest_letter",
    "rarest_pair",
    "doubles",
    "consonants_first",
    "vowel_first",
    "vowel_last",
    "plural",
)
LEARNED_LIST = "nyt-guesses"
LIKELY_LIST = "nyt-likely"
_FREQUENCY = TRAITS.index("frequency")
_LIKELY = TRAITS.index("likely")
_VOWELS = "aeiou"
_WIDEST_RATIO = 1e6  # between the weights of two likely words
# In LEARNED_LIST, by how much a likely word's log frequency exceeds another's on average. It stands
# in for frequencies where a vocabulary has none.
_FREQUENCY_GAP = 4.7


class WordWeights(NamedTuple):
    """Both have a row for each of KINDS."""

    learned: Table  # the log weights of the words of LEARNED_LIST
    coefficients: NDArray[np.float64]  # by which TRAITS predict those


def log_weights(
    fitted: WordWeights, words: WordPool, traits: Table, expected: NDArray[np.float64] | None
) -> Table:
    """A row for each of KINDS. `expected` is from `expectations`, if likely words were given."""
    logs = _weighted_sums(fitted.coefficients, traits)
    if is_learned_language(words):
        is_learned = rows_in(LEARNED_LIST, words) >= 0
        learned = _learned(fitted, words[is_learned], traits[:, is_learned], expected is not None)
        logs += (learned - logs[:, is_learned]).mean(axis=1, keepdims=True)
        logs[:, is_learned] = learned
    if expected is not None:
        logs[[KINDS.index("early"), KINDS.index("later")]] += np.log(expected.clip(min=1))
    return logs


def is_learned_language(words: WordPool) -> bool:
    """Whether most of the words have learned weights. Another language has only a few of those."""
    return bool(2 * (rows_in(LEARNED_LIST, words) >= 0).sum() > len(words))


def _learned(fitted: WordWeights, words: WordPool, traits: Table, has_likely: bool) -> Table:
    """Learned weights already reflect how frequent and how likely a word is. Where the caller gives
    other frequencies or other likely words, they move by the difference, times its coefficient."""
    rows = rows_in(LEARNED_LIST, words)
    changes = np.zeros_like(traits)
    if has_likely:
        changes[_LIKELY] = traits[_LIKELY] - (rows_in(LIKELY_LIST, words) >= 0)
    if effective_weights(words) is None:
        changes[_FREQUENCY] = _FREQUENCY_GAP * changes[_LIKELY]
    else:
        changes[_FREQUENCY] = traits[_FREQUENCY] - np.log(bundled.weights(LEARNED_LIST)[rows])
    return np.asarray(fitted.learned[:, rows] + _weighted_sums(fitted.coefficients, changes))


def weights_from(logs: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rounded, so that the last bits of a CPU's logarithms do not change what a seed gives."""
    return rounded(np.exp(np.round(logs - logs.max(), 3)))


def rows_in(name: str, words: WordPool) -> NDArray[np.intp]:
    """Each word's row in a bundled list of five-letter words, or -1."""
    if words.word_length() != bundled.WORDLE_LENGTH:
        return np.full(len(words), -1)
    return find_rows(bundled.letters(name), recode(words.array, words.alphabet, bundled.ALPHABET))


def expectations(words: WordPool, likely: Words) -> NDArray[np.float64]:
    """How much each word is expected as an answer: 0 if it is not likely, and otherwise its weight
    among the likely words, where the lightest has 1."""
    pool = as_pool(likely, words.word_length(), fold_of(words.alphabet))
    if pool.word_length() != words.word_length():
        raise length_mismatch("likely words", pool.word_length(), "words", words.word_length())
    rows = find_rows(pool.array, recode(words.array, words.alphabet, pool.alphabet))
    weights = effective_weights(pool)
    found = np.where(rows >= 0, 1.0 if weights is None else weights[rows] / weights.max(), 0)
    if not found.any():
        raise WordleSimError("none of the likely words is among the human's words")
    found[found > 0] = found[found > 0].clip(min=found.max() / _WIDEST_RATIO)
    return np.asarray(found / found[found > 0].min())


def traits_of(words: WordPool, expected: NDArray[np.float64] | None) -> Table:
    """A row for each of TRAITS. With nothing `expected`, all words are likely."""
    letters = np.asarray(words.array)
    likely = np.ones(len(words), bool) if expected is None else expected > 0
    places = letters + 256 * np.arange(letters.shape[1])
    letter_logs = _log_counts(letters, likely)
    neighbors = letters[:, :-1].astype(int) * 256 + letters[:, 1:]
    traits = {
        "frequency": _log_frequencies(words, likely),
        "likely": likely,
        "repeats": (np.diff(np.sort(letters, axis=1), axis=1) == 0).sum(axis=1),
        "letters": _mean(letter_logs),
        "places": _mean(_log_counts(places, likely)),
        "pairs": _mean(_log_counts(places[:, :-1] * 256 + letters[:, 1:], likely)),
        "rarest_letter": _least(letter_logs),
        "rarest_pair": _least(_log_counts(neighbors, likely)),
        "doubles": (letters[:, :-1] == letters[:, 1:]).any(axis=1),
        "consonants_first": ~_is_among(words, _VOWELS + "y")[:, :2].any(axis=1),
        "vowel_first": _is_among(words, _VOWELS)[:, 0],
        "vowel_last": _is_among(words, "aiou")[:, -1],
        "plural": _is_among(words, "s")[:, -1] & ~_is_among(words, "su")[:, -2:-1].any(axis=1),
    }
    return np.stack([traits[name] for name in TRAITS], dtype=float)


def _log_frequencies(words: WordPool, likely: NDArray[np.bool_]) -> NDArray[np.float64]:
    """A word of no weight is known, but is half as frequent as the rarest of the others."""
    weights = effective_weights(words)
    if weights is None:
        return np.asarray(_FREQUENCY_GAP * likely)
    return np.asarray(np.log(np.maximum(weights, max(weights[weights > 0].min() / 2, 5e-324))))


def _is_among(words: WordPool, symbols: str) -> NDArray[np.bool_]:
    return np.array([symbol in symbols for symbol in words.alphabet])[np.asarray(words.array)]


def _log_counts(pieces: NDArray[np.integer], likely: NDArray[np.bool_]) -> Table:
    """For each piece of each word, the log of how often it occurs in likely words."""
    counts = np.bincount(pieces[likely].ravel(), minlength=int(pieces.max(initial=0)) + 1)
    return np.asarray(np.log1p(counts)[pieces])


def _mean(logs: Table) -> NDArray[np.float64]:
    """A word of one letter has no pairs."""
    return np.asarray(logs.sum(axis=1) / max(1, logs.shape[1]))


def _least(logs: Table) -> NDArray[np.float64]:
    return np.asarray(logs.min(axis=1, initial=logs.max(initial=0)))


def _weighted_sums(coefficients: NDArray[np.float64], traits: Table) -> Table:
    """A matrix product that adds in the same order on every CPU."""
    sums = np.zeros((len(coefficients), traits.shape[1]))
    for column, trait in zip(coefficients.T, traits, strict=True):
        sums += np.outer(column, trait)
    return sums
