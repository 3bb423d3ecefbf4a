"""The opening book: exact values of openers within six guesses. tools/build_book.py writes it."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from wordlesim._base.formats import check_format
from wordlesim._rules.modes import Mode
from wordlesim._solver.state import State
from wordlesim._words import bundled, encoding
from wordlesim._words.pool import WordPool, derived

FORMAT, VERSION, MAX_GUESSES = "wordlesim-book", 1, 6
FOLDER = Path(__file__).parent / "data"
LISTS = {"original": ("answers", "guesses"), "nyt": ("nyt-likely", "nyt-guesses")}
MODES: tuple[Mode, ...] = ("normal", "hard")


@dataclass
class Book:
    """For one pair of lists and one mode."""

    answers: str  # the digests of the lists
    guesses: str
    best: list[str]  # the proven best openers, in order
    # For each of an opener's parts, by rising code, the guesses that follow. Where answers are
    # lost, a slash and their number come next.
    openers: dict[str, str]

    @classmethod
    def load(cls, path: Path) -> "Book":
        document = check_format(json.loads(path.read_bytes()), FORMAT, VERSION, str(path))
        return cls(*(document[name] for name in ("answers", "guesses", "best", "openers")))

    def part_totals(self, opener: str, loss: int) -> list[int]:
        """With each lost answer at that price."""
        parts = (part.partition("/") for part in self.openers[opener].split())
        return [int(guesses) + loss * int(lost or 0) for guesses, _, lost in parts]


def digest(words: WordPool) -> str:
    """Of the set of words, in any order."""
    if words.word_length() != bundled.WORDLE_LENGTH or encoding.fold_of(words.alphabet):
        return ""
    keys = encoding.as_keys(encoding.recode(words.array, words.alphabet, bundled.ALPHABET))
    return hashlib.sha256(keys[keys.argsort()].astype("<u8").tobytes()).hexdigest()[:16]


def book_for(state: State) -> Book | None:
    """The book of a game's guess list and mode, on its first turn. Its values hold only if the
    answers are the book's too, and count equally."""
    if state.history or state.position.mode not in MODES:
        return None
    books = (Book.load(FOLDER / f"{name}-{state.position.mode}.json") for name in LISTS)
    wanted = derived(state.guesses, digest)
    return next((book for book in books if book.guesses == wanted), None) if wanted else None
