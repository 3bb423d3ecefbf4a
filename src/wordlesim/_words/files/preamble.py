"""Telling the titles and the heading above a list or a table from its first words.

Each rule says whether a row is such a preamble, or None if it cannot tell. The first that can
tell decides.
"""

import re
from typing import NamedTuple

from wordlesim._base.errors import WordleSimError
from wordlesim._words.files.cells import is_number, is_word

WORD_HEADING = re.compile(
    r"(?i)(word|answer|guess|solution|secret|equation|term|opener|wordlist)(e?s)?:?"
)
WEIGHT_HEADING = re.compile(
    r"(?i)weight|(?<!ac)(?<!dis)count(?![ry])|fr[eé][qck]|prob(?!lem)|prior|occurr|määrä|anzahl"
    r"|häufig|antal|частот|^n$"
)
TITLE = re.compile(r"(?i):$|\b(word|list|answer|dictionar)\w* | (word|list|answer|dictionar)")
_PHRASE_TITLE = re.compile(r"(?i):$|\b(words|phrases|word ?list|hangman)\b")


class ReadOptions(NamedTuple):
    length: int | None = None
    column: str | int | None = None
    weight_column: str | int | None = None
    phrases: bool = False  # as Hangman takes them, with words of any lengths


class TopRow:
    """A row near the top of a file, and the full rows below it."""

    def __init__(
        self, number: int, cells: list[str], below: list[list[str]], options: ReadOptions
    ) -> None:
        self.number, self.cells, self.text = number, cells, " ".join(cells)
        self.below, self.options = below, options
        later = (cell for row in below[len(below) // 2 :] for cell in row)
        self.word_lengths = {len(cell) for cell in later if is_word(cell)}


def is_preamble(row: TopRow, width: int, follows_heading: bool) -> bool:
    if _is_numbering(row):
        return bool(row.word_lengths)
    verdicts = (
        (rule(row, width, follows_heading) for rule in _TABLE_RULES)
        if width > 1
        else (rule(row) for rule in _LIST_RULES)
    )
    return next((found for found in verdicts if found is not None), False)


def _is_numbering(row: TopRow) -> bool:
    """`0,1`, as pandas heads unnamed columns, or `2315`, a count of the words."""
    pieces = row.text.split()
    return pieces == [*map(str, range(len(pieces)))] or row.text.isdecimal()


def _full_row_with_a_number(row: TopRow, width: int, follows_heading: bool) -> bool | None:
    """`crane 12` is data, but `Top 100 words` is a title."""
    if len(row.cells) < width or not any(map(is_number, row.cells)):
        return None
    return len(row.cells) > width and bool(TITLE.search(row.text))


def _names_the_words(row: TopRow, width: int, follows_heading: bool) -> bool | None:
    """`word,count`, or a column that the caller named. Below a heading, a lone `guess` is data."""
    asked = row.options.column, row.options.weight_column
    if not any(WORD_HEADING.fullmatch(cell) or cell in asked for cell in row.cells):
        return None
    return len(row.cells) > 1 or not follows_heading


def _names_the_weights(row: TopRow, width: int, follows_heading: bool) -> bool | None:
    """`lemma,frequency`."""
    return False if follows_heading else bool(WEIGHT_HEADING.search(row.cells[-1])) or None


def _stands_above_numbers(row: TopRow, width: int, follows_heading: bool) -> bool:
    """`Spring 2024 picks` or `Lemma,Hits`, above rows with a number and words of other lengths."""
    lengths = row.word_lengths
    is_unlike = lengths != {len(row.cells[0])} or len(row.cells) > width
    may_be_word = len(lengths) != 1 and row.text.islower() and re.fullmatch(r"[^\W\d]+", row.text)
    return is_unlike and not may_be_word and any(map(is_number, row.below[-1]))


def _heading_of_one_column(row: TopRow) -> bool | None:
    """`word`. But `words` and `guess` are five-letter words too, so their place must tell."""
    name, words = row.text, [cells[0] for cells in row.below]
    if name != row.options.column and not WORD_HEADING.fullmatch(name):
        return None
    if name == row.options.column or row.word_lengths != {len(name)}:
        return True
    if [name, *words] == sorted([name, *words]) and name.islower() == words[0].islower():
        return False
    if name.lower() == "words" and (name.istitle() or words == sorted(words)):
        return True
    raise WordleSimError(
        f"line {row.number}: {name!r} may be a heading or a word; "
        "put # before a heading, or move a word further down"
    )


def _title_among_phrases(row: TopRow) -> bool | None:
    """`Hangman phrases`, where `answering machine` is an entry."""
    if not row.options.phrases:
        return None
    has_phrases = any(" " in cells[0] for cells in row.below)
    return bool((_PHRASE_TITLE if has_phrases else TITLE).search(row.text))


def _speaks_of_a_list(row: TopRow) -> bool | None:
    """`my word list`, or `Animals:`."""
    return bool(TITLE.search(row.text)) or None


def _capitalized_sentence(row: TopRow) -> bool | None:
    """`Updated last week`. `Crane slate` is only a stray line."""
    if " " not in row.text:
        return None
    is_unlike = len(row.cells[0]) not in row.word_lengths or len(row.text.split()) > 2
    return row.text[0].isupper() and is_unlike


def _long_word_in_another_case(row: TopRow) -> bool:
    """`Vocabulary`, above `crane` and `slate`."""
    is_long = len(row.word_lengths) == 1 and len(row.text) > max(row.word_lengths) + 1
    return is_long and row.text.istitle() != row.below[-1][0].istitle()


_TABLE_RULES = _full_row_with_a_number, _names_the_words, _names_the_weights, _stands_above_numbers
_LIST_RULES = (
    _heading_of_one_column,
    _title_among_phrases,
    _speaks_of_a_list,
    _capitalized_sentence,
    _long_word_in_another_case,
)
