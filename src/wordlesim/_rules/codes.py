"""Many scores at a time, as arrays of codes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._base.tasks import Runner, Workload, aligned, spans
from wordlesim._words import encoding
from wordlesim._words.encoding import MAX_LENGTH, Letters
from wordlesim._words.folding import Fold
from wordlesim._words.pool import WordPool, Words, as_rows, length_mismatch
from wordlesim._words.word_array import alphabet_of

Codes: TypeAlias = NDArray[np.unsignedinteger[Any]]

MAX_MATRIX_BYTES = 8 << 30
_TILE_ANSWERS = 1 << 15  # so that the answers' table stays small, and in cache
_TASK_SCORES, _SCORES_A_SECOND = 1 << 23, 5e9
_PAIRS_BETWEEN_SIGNALS = 1 << 20


def code_type(length: int) -> np.dtype[np.unsignedinteger[Any]]:
    return np.dtype(np.uint8 if length <= 5 else np.uint16 if length <= 10 else np.uint32)


def check_bytes(size: int, what: str) -> None:
    if size > MAX_MATRIX_BYTES:
        gibibytes = size / 2**30
        raise WordleSimError(
            f"{what} take {gibibytes:.1f} GiB, over the limit of 8 GiB for one array"
        )


def colors(codes: ArrayLike, length: int) -> NDArray[np.uint8]:
    """Unpack an array of score codes into the color of each letter.

    Parameters
    ----------
    codes : array_like of int
        Scores as integers, such as those from `score_matrix` or `record_games`.
    length : int
        The number of letters in a word.

    Returns
    -------
    ndarray of uint8
        An array with the shape of `codes` and one more axis, which has an entry for each letter.
        An entry is 0 for black, 1 for yellow or 2 for green.

    Examples
    --------
    >>> ws.colors([219], 5).tolist()
    [[0, 1, 0, 2, 2]]
    """
    length, array = check_int("length", length, 1, MAX_LENGTH), np.asarray(codes)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"codes must be whole numbers, not {array.dtype}")
    if array.size and not 0 <= array.min() <= array.max() < 3**length:
        raise WordleSimError(
            f"the code of a score with {length} colors must be from 0 to {3**length - 1:,}"
        )
    rest, digits = array.astype(code_type(length)), np.empty((*array.shape, length), np.uint8)
    for place in range(length):
        lower, rest = rest, rest // 3
        digits[..., place] = lower - 3 * rest
    return digits


def score_rows(guesses: Letters, answers: Letters) -> Codes:
    """Score row against row, where a side with one row meets every row of the other."""
    size = len(answers) if len(guesses) == 1 else len(guesses)
    codes = np.empty(size, code_type(answers.shape[1]))
    _core.score_pairs(guesses, answers, codes)
    return codes


def split_by_code(
    codes: Codes, members: NDArray[np.uint32]
) -> list[tuple[int, NDArray[np.uint32]]]:
    """Each code that occurs, rising, with the members that have it, in their own order."""
    ordered, parts = _core.split(codes, aligned(members))
    return [(code, ordered[start:stop]) for code, start, stop in sorted(parts)]


def score_matrix(
    guesses: Words | Letters,
    answers: Words | Letters,
    *,
    same_alphabet: bool = False,
    workers: int | None = None,
) -> Codes:
    """Score every guess against every answer.

    Parameters
    ----------
    guesses, answers : WordPool, path, list name, iterable of str or uint8 array
        The words. Their order and any repeats are kept. An array from `WordPool.array` or
        `WordPool.encode` records its alphabet. An array that does not, such as one from
        `numpy.load`, needs `same_alphabet`.
    same_alphabet : bool, default False
        Pass True to declare that a number stands for the same letter in both arrays, as it does
        in the arrays of one pool or of one Game.
    workers : int, optional
        The number of threads. The default is the number of CPUs that the process may use.

    Returns
    -------
    ndarray
        The scores as integer codes, with a row for each guess and a column for each answer.
        `colors` unpacks them.

    Examples
    --------
    >>> ws.score_matrix(["crane", "abbey"], ["abbey", "crate"]).tolist()
    [[90, 188], [242, 28]]
    """
    runner = Runner(workers)
    rows, columns = _over_one_alphabet(guesses, answers, same_alphabet)
    dtype = code_type(columns.shape[1])
    size = len(rows) * len(columns) * dtype.itemsize
    check_bytes(size, f"{len(rows):,} guesses by {len(columns):,} answers")
    matrix = np.empty((len(rows), len(columns)), dtype)
    symbols = int(rows.max(initial=0)) + 1

    def tiles() -> Iterator[tuple[_core.WordTable, Letters, Codes]]:
        for across in spans(len(columns), _TILE_ANSWERS):
            table = _core.WordTable(columns[across.start : across.stop], symbols)
            for down in spans(len(rows), _TASK_SCORES // max(len(across), 64)):
                codes = matrix[down.start : down.stop, across.start : across.stop]
                yield table, rows[down.start : down.stop], codes

    workload = Workload(matrix.size / _SCORES_A_SECOND, 1 + matrix.size // _TASK_SCORES)
    with runner.results(lambda tile, _: tile[0].score(*tile[1:]), tiles(), workload) as results:
        for _ in results:
            pass
    return matrix


def score_pairs(
    guesses: Words | Letters,
    answers: Words | Letters,
    *,
    same_alphabet: bool = False,
    out: Codes | None = None,
) -> Codes:
    """Score each guess against the answer that has the same index.

    Parameters
    ----------
    guesses, answers, same_alphabet
        As in `score_matrix`. There must be as many guesses as answers.
    out : ndarray, optional
        An array to write the result to. It must have the result's shape and type.

    Returns
    -------
    ndarray
        The integer code of each pair's score.

    Examples
    --------
    >>> ws.score_pairs(["speed", "geese"], ["erase", "those"]).tolist()
    [37, 216]
    """
    rows, columns = _over_one_alphabet(guesses, answers, same_alphabet)
    if len(rows) != len(columns):
        raise WordleSimError(f"{len(rows):,} guesses do not pair up with {len(columns):,} answers")
    dtype = code_type(columns.shape[1])
    if out is None:
        out = np.empty(len(rows), dtype)
    elif not isinstance(out, np.ndarray):
        raise wrong_type("out", "a numpy array", out)
    elif out.shape != (len(rows),) or out.dtype != dtype or not out.flags.writeable:
        raise WordleSimError(f"out must be a writable {dtype} array of shape ({len(rows)},)")
    for span in spans(len(rows), _PAIRS_BETWEEN_SIGNALS):
        part = slice(span.start, span.stop)
        out[part] = score_rows(rows[part], columns[part])
    return out


def _over_one_alphabet(
    guesses: Words | Letters, answers: Words | Letters, same_alphabet: bool
) -> tuple[Letters, Letters]:
    if same_alphabet:
        rows, columns = _as_numbered(guesses, answers)
    else:
        guess_alphabet = _own_alphabet(guesses)
        alphabet = _own_alphabet(answers)
        fold = encoding.fold_of(alphabet or "") or encoding.fold_of(guess_alphabet or "")
        rows, guess_alphabet = _as_rows("guesses", guesses, 0, fold)
        columns, alphabet = _as_rows("answers", answers, rows.shape[1], fold)
        if fold != encoding.fold_of(alphabet):
            columns, alphabet = as_rows(encoding.decode(columns, alphabet), rows.shape[1], fold)
        if not len(rows):
            return np.empty((0, columns.shape[1]), np.uint8), columns
        rows = encoding.recode(rows, guess_alphabet, alphabet)
    if rows.shape[1] != columns.shape[1]:
        raise length_mismatch("guesses", rows.shape[1], "answers", columns.shape[1])
    return rows, columns


def _as_numbered(guesses: Words | Letters, answers: Words | Letters) -> tuple[Letters, Letters]:
    """Both sides' numbers as they are, unless what is known shows that their alphabets differ."""
    known = {_own_alphabet(guesses), _own_alphabet(answers)} - {None}
    if len(known) > 1:
        raise WordleSimError(
            "the guesses and the answers have different alphabets; leave out same_alphabet"
        )
    alphabet = next(iter(known), None)
    return _numbers("guesses", guesses, alphabet), _numbers("answers", answers, alphabet)


def _numbers(name: str, words: Words | Letters, alphabet: str | None) -> Letters:
    given = words.array if isinstance(words, WordPool) else words
    if not _is_encoded(given):
        raise WordleSimError(
            f"same_alphabet is for arrays and pools, but the {name} are neither; "
            "WordPool.encode turns words into an array"
        )
    letters = _check_array(name, given)
    if alphabet is not None:
        _check_symbols(name, letters, alphabet)
    return letters


def _is_encoded(words: object) -> TypeGuard[Letters]:
    return isinstance(words, np.ndarray) and words.dtype.kind not in "UOT"


def _own_alphabet(words: Words | Letters) -> str | None:
    if isinstance(words, WordPool):
        return words.alphabet
    return alphabet_of(words) if _is_encoded(words) else None


def _as_rows(name: str, words: Words | Letters, length: int, fold: Fold) -> tuple[Letters, str]:
    if not _is_encoded(words):
        return as_rows(words, length, fold)
    letters = _check_array(name, words)
    alphabet = alphabet_of(words)
    if alphabet is None:
        raise WordleSimError(
            f"the array of {name} does not say which alphabet it indexes; pass same_alphabet=True "
            "if both sides number their letters alike, as those of one pool or one Game do, "
            "or else pass array.view(pool.array.dtype) with the pool that it came from"
        )
    _check_symbols(name, letters, alphabet)
    return letters, alphabet


def _check_symbols(name: str, letters: Letters, alphabet: str) -> None:
    if letters.size and letters.max() >= len(alphabet):
        raise WordleSimError(f"the array of {name} has a symbol outside its pool's alphabet")


def _check_array(name: str, words: Letters) -> Letters:
    if words.dtype != np.uint8:
        raise TypeError(
            f"{name} must be a uint8 array, not {words.dtype}; WordPool.encode makes one"
        )
    if words.ndim != 2 or not 1 <= words.shape[1] <= MAX_LENGTH:
        raise WordleSimError(
            f"{name} must have a row of 1 to {MAX_LENGTH} symbols for each word, not shape "
            f"{words.shape}"
        )
    return np.ascontiguousarray(words)
