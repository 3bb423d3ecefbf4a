"""The word lists that ship with the package. tools/build_lists.py writes and checks them."""

import os
from functools import cache

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.pickling import constant
from wordlesim._words.encoding import Letters, find_rows

NAMES = ("answers", "guesses", "nyt-answers", "nyt-guesses", "nyt-likely", "english")
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
WORDLE_LENGTH = 5
_DATA = os.path.join(os.path.dirname(__file__), "data")


def check_name(name: str) -> None:
    if name not in NAMES:
        raise WordleSimError(
            f"{brief(name)} is not a bundled list ({', '.join(NAMES)}); "
            "pass Path(...) for a file, or [...] for words"
        )


def english_lengths() -> list[int]:
    return sorted(int(name.partition(".")[0]) for name in os.listdir(f"{_DATA}/english"))


def _rows(file: str) -> NDArray[np.uint8]:
    with open(f"{_DATA}/{file}.txt", "rb") as stream:
        data = stream.read()
    return np.frombuffer(data, np.uint8).reshape(-1, data.index(b"\n") + 1)[:, :-1]


def _numbers(file: str, length: int) -> NDArray[np.float64]:
    """The right-aligned number after each word."""
    digits = np.maximum(_rows(file)[:, length:], ord("0")) - ord("0")
    place_values = 10 ** np.arange(digits.shape[1], dtype=np.int64)[::-1]
    numbers: NDArray[np.float64] = (digits * place_values).sum(axis=1).astype(np.float64)
    return numbers


@constant
def letters(name: str, length: int = WORDLE_LENGTH) -> Letters:
    """A list's sorted words of one length, over ALPHABET."""
    rows = _rows(f"english/{length}" if name == "english" else name)
    return rows[:, :length] - np.uint8(ord("a"))


def english_levels(length: int) -> NDArray[np.float64]:
    """SCOWL's level for each word, from 10 for the most common to 80 for the most obscure."""
    return _numbers(f"english/{length}", length)


def _by_level(levels: NDArray[np.float64]) -> NDArray[np.float64]:
    """A rough stand-in for counts: half the weight every five levels."""
    return np.ldexp(1.0, ((80 - levels) // 5).astype(np.int32))


def deluxe_extras() -> tuple[Letters, NDArray[np.float64]]:
    """SCOWL's seven-letter words that english lacks, and their weights."""
    return letters("deluxe-extras", 7), _by_level(_numbers("deluxe-extras", 7))


@constant
def weights(name: str, length: int = WORDLE_LENGTH) -> NDArray[np.float64]:
    if name == "english":
        return _by_level(english_levels(length))
    return _numbers("counts", length)[find_rows(letters("counts"), letters(name))]


@cache
def unsuitable() -> frozenset[str]:
    with open(f"{_DATA}/unsuitable.txt", encoding="utf-8") as file:
        return frozenset(line.strip() for line in file if not line.startswith("#"))
