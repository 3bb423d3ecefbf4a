"""A file of played games: a line each, as bare words or under a heading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wordlesim._base.csv_files import unguard
from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.text import read_text
from wordlesim._rules._rows import MODES
from wordlesim._words.files.cells import delimiter_of, split_csv, without_comment_lines
from wordlesim._words.pool import WordPool

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    r"(?i)(?<![\w=+*/-])(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|{_DAY}[ -]{_MONTH}[ -]\d{{2,4}}"
    rf"|{_MONTH} {_DAY},? \d{{4}})"
    r"(?:[ T]\d\d?:[\d:.+-]+(?:Z| ?[ap]m\b)?)?(?![\w=+*/-])"
)
_RESULT = re.compile(r"(?i)(?<![\w=+*/-])[\dx]/\d\*?(?![\w=+*/-])")  # as a share has it: 4/6
_SEPARATORS = ",;|:>→\"'“”‘’[]()*/.#–-"
_MOST_TITLES = 10  # lines
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"
_HEADINGS = {
    "answer": r"(?:the|correct|target|secret|hidden|wordle)?(?:answer|solution|target|secret|word)"
    r"(?:word|oftheday)?",
    "guesses": r"(?:my)?(?:guess(?:es)?|tries|try|attempts?|words|opener|start(?:er|ingword))"
    r"|(?:guess|try|attempt|turn|row|word|g)\d+|\d+(?:st|nd|rd|th)?(?:guess|try|word)?"
    rf"|(?:{'|'.join(_ORDINALS)})(?:guess|try|word)?",
    "date": r"date(?:played|time)?|day|timestamp",
    "mode": r"(?:game)?mode|difficulty",
    "hard": r"(?:is)?hard(?:mode)?",
}
_MODES = {mode: mode for mode in MODES} | dict.fromkeys(["easy", "regular", "default"], "normal")
_IS_HARD = dict.fromkeys(["true", "yes", "y", "1", "x", "on"], "hard")
_IS_HARD |= dict.fromkeys(["false", "no", "n", "0", "off"], "normal")


class GameLine(NamedTuple):
    """The date and the mode are empty if the line has none."""

    date: str
    mode: str
    answer: str
    guesses: list[str]


class Heading(NamedTuple):
    delimiter: str | None
    width: int
    columns: dict[str, list[int]]  # by what they hold

    def cells(self, line: str) -> dict[str, str]:
        """Cells beyond the heading belong to its last column."""
        cells = _split(line, self.delimiter)
        cells[self.width - 1 :] = [" ".join(cells[self.width - 1 :])]
        cells += [""] * (self.width - len(cells))
        return {
            kind: " ".join(unguard(cells[place].strip()) for place in places).strip()
            for kind, places in self.columns.items()
        }


def games_in(path: str, listed: WordPool) -> Iterator[tuple[int, GameLine | WordleSimError]]:
    """Each game, or why it cannot be read, after the number of its line."""
    text = re.sub(r'(?m)^("?)#(?=[\d,;\t"])', r"\1", read_text(path))  # a number, and no comment
    lines, heading = without_comment_lines(text).split("\n"), None
    titles = next((place for place, line in enumerate(lines[:_MOST_TITLES]) if _heading(line)), 0)
    for number, line in enumerate(lines, 1):
        try:
            if found := _heading(line):
                heading = found
            elif re.search(r"\w", line):
                if number <= titles:
                    raise WordleSimError("it stands above the heading")
                yield number, _row(heading.cells(line), listed) if heading else _bare(line, listed)
        except WordleSimError as error:
            yield number, error


def _split(line: str, delimiter: str | None) -> list[str]:
    return split_csv(line, delimiter) if delimiter else line.split()


def _heading(line: str) -> Heading | None:
    delimiter = delimiter_of([line])
    if line.count('"') % 2:
        return None
    cells = _split(line if delimiter else re.sub(r" (?=\d)", "", line), delimiter)
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    columns = {
        kind: [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]
        for kind, pattern in _HEADINGS.items()
    }
    if not (columns["answer"] and columns["guesses"]):
        return None
    columns["guesses"].sort(key=lambda place: _turn_in(names[place]))
    return Heading(delimiter, len(cells), columns)


def _turn_in(name: str) -> int:
    """The turn that a column of guesses is headed with, or 0."""
    if digits := re.search(r"\d{1,9}", name):
        return int(digits[0])
    return next((turn for turn, word in enumerate(_ORDINALS, 1) if name.startswith(word)), 0)


def _row(cells: dict[str, str], listed: WordPool) -> GameLine:
    mode = (cells["mode"] or cells["hard"]).lower().strip(".").removesuffix(" mode")
    modes = _MODES if cells["mode"] else _MODES | _IS_HARD
    if mode and mode not in modes:
        raise WordleSimError(f"{brief(mode)} is not a mode: {', '.join(MODES)}")
    if len(answers := _words(cells["answer"], listed)) != 1:
        raise WordleSimError(f"the answer should be one word, not {brief(cells['answer'])}")
    guesses = _words(cells["guesses"], listed)
    return GameLine(cells["date"], modes.get(mode, ""), answers[0], guesses)


def _bare(line: str, listed: WordPool) -> GameLine:
    """A mode that is as long as the words could be a guess, so it needs a heading."""
    line = re.sub(r"\s# .*", "", line)
    date, words = _DATE.search(line), _words(_DATE.sub(" ", line), listed)
    modes = [word for word in words if word.lower() in _MODES and len(word) != listed.word_length()]
    if modes:
        words.remove(modes[0])
    if not words:
        raise WordleSimError("there is no answer")
    mode = _MODES[modes[0].lower()] if modes else ""
    return GameLine(date[0] if date else "", mode, words[0], words[1:])


def _words(text: str, listed: WordPool) -> list[str]:
    """Less any numbers, such as the puzzle's or a count of guesses."""
    marks = re.escape("".join(mark for mark in _SEPARATORS if mark not in listed.alphabet))
    words = re.findall(rf"[^\s{marks}]+", _RESULT.sub(" ", text))
    return [word for word in words if not word.isdecimal() or set(word) <= set(listed.alphabet)]
