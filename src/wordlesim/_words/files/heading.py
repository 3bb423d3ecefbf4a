"""Telling the titles and the heading of a list or a table from its first words."""

import re

from wordlesim._base.errors import WordleSimError
from wordlesim._words.files.cells import is_number, is_word
from wordlesim._words.files.rows import Cells, ReadOptions

WORD_HEADING = re.compile(
    r"(?i)(word|answer|guess|solution|secret|equation|term|opener|wordlist)(e?s)?:?"
)
TITLE = re.compile(r"(?i).*(:$|\b(words|phrases|answers|word ?list|dictionary|hangman)\b)")


def is_heading(top: Cells, below: list[list[str]], options: ReadOptions) -> bool:
    """Whether a row names the columns, or is unlike all the full rows below it."""
    (number, row), width = top, len(below[-1])
    text, columns = " ".join(row), [*zip(*below, strict=True)]
    lengths = {len(cell) for cell in below[-1] if is_word(cell)}
    if text.isdecimal() or row == [*map(str, range(width))]:  # a count, or pandas' heading
        return bool(lengths)
    if len(row) >= width and any(map(is_number, row)):  # `crane 12`, or `Top 100 words`
        return len(row) > width and not (is_number(row[0]) or row[0].islower())
    if any(cell in (options.column, options.weight_column) for cell in row):
        return True
    if width == 1 and WORD_HEADING.fullmatch(text):
        return _is_no_word(number, text, [*columns[0]])
    if len(row) > 1 and any(map(WORD_HEADING.fullmatch, row)):
        return True
    if width == 1 and options.phrases:
        return bool(TITLE.match(text))
    if len(row) != width or (width == 1 and " " in text):
        is_entry = len(row[0]) in lengths if len(row) > 1 else row[0].islower()
        return bool(TITLE.match(text)) or not (is_entry and is_word(row[0]) and len(row) < 3)
    if len(below) < 2 or (width == 1 and not is_word(text)):
        return False
    if width > 1 and any(map(_is_text_above_numbers, row, columns)):
        return True
    unlike = [
        len(cell) not in (len(column[0]), options.length)
        for cell, column in zip(row, columns, strict=True)
        if len(set(map(len, column))) == 1 and " " not in column[0]
    ]
    return bool(unlike) and all(unlike)


def is_heading_alone(row: list[str], spaced: bool, length: int | None) -> bool:
    """Whether a row is a title or a heading, in a file that has no entries to compare it with."""
    row = [cell for cell in row if cell]
    names_words = any(map(WORD_HEADING.fullmatch, row))
    if any(len(cell) == length and cell.isalpha() and cell.lower() != "words" for cell in row):
        are_names = len(set(map(len, row))) > 1 and not re.search(r"\d", "".join(row))
        return names_words and are_names and not spaced  # as in `index,word`
    return names_words or bool(TITLE.match(" ".join(row)))


def _is_text_above_numbers(cell: str, column: tuple[str, ...]) -> bool:
    return not re.search(r"\d", cell) and all(re.search(r"\d", other) for other in column)


def _is_no_word(number: int, name: str, words: list[str]) -> bool:
    """`words` and `guess` are five-letter words too, so their place must tell."""
    if {len(word) for word in words[len(words) // 2 :]} != {len(name)}:
        return True
    if [name, *words] == sorted([name, *words]) and name.islower() == words[0].islower():
        return False
    if name.lower() == "words" and (name.istitle() or words == sorted(words)):
        return True
    raise WordleSimError(
        f"line {number}: {name!r} may be a heading or a word; if it is a heading, put # before "
        "it, and if it is a word, move it further down"
    )


def possible_word(row: list[str], place: int, width: int, length: int, options: ReadOptions) -> str:
    """What a row that was taken for a heading holds, if that could have been one of the words."""
    text = " ".join(row if width == 1 else row[place : place + 1]).strip()
    is_sentence = len(text.split()) > 2 and not text.islower()
    if options.column or is_sentence or not is_word(text, phrases=True):
        return ""
    fits = len(text) == (options.length or length)
    is_name = WORD_HEADING.fullmatch(text) or TITLE.match(text)
    is_possible = (options.phrases or fits or not is_name) if width == 1 else fits and not is_name
    return text if is_possible else ""
