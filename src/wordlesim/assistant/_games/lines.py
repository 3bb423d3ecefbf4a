"""The games of a history that has no header, and so a game on each line."""

import re
from functools import partial
from itertools import pairwise

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._words.files.dates import DATE, DAY_WITHOUT_YEAR
from wordlesim.assistant._games.cells import MODE_NAMES, CellReader, marked_mode
from wordlesim.assistant._games.game import (
    GameLine,
    NoGame,
    Readers,
    ending_in_answer,
    likeness,
    puzzle_in,
)
from wordlesim.assistant._games.table import Table

_LABEL = re.compile(r"(?i)\b(?:guess|guesses|tries|words)(?: ?\d)? ?[:=]|^\W*guess \d")
_END_OF_CELL = re.compile(r'"?(?:[,;]\S|\t| ?\|)')  # but not the comma of a typed sentence
_NUMBERED_GAME = re.compile(r"(?i)\b(?:game|day|puzzle|wordle)[ _#]*\d+")


def from_lines(table: Table, reader: CellReader, limit: int) -> Readers:
    lines = {number: line for number, (line,) in table.rows}
    if labelled := [number for number, line in lines.items() if _LABEL.search(line)]:
        raise WordleSimError(f"line {labelled[0]} has labels among its words")
    if lines and _heads_games(next(iter(lines.values())), reader):
        raise WordleSimError("it has a column for each game, where a row is needed")
    # `false` can be played, but not in a file where most lines say true or false.
    flag = re.compile(r"(?i)\b(?:true|false)\b")
    if 2 * sum(bool(flag.search(line)) for line in lines.values()) > len(lines) > 1:
        lines = {number: flag.sub("", line) for number, line in lines.items()}
    days = {number: DAY_WITHOUT_YEAR.match(line) for number, line in lines.items()}
    days = {number: day for number, day in days.items() if not DATE.search(lines[number])}
    # So can `march`, but not where most lines start with a month and a day.
    if 2 * sum(map(bool, days.values())) > len(lines):
        lines |= {number: lines[number][day.end() :] for number, day in days.items() if day}
    words = {number: _line_words(line, reader) for number, line in lines.items()}
    place = _answer_place([[word.lower() for word in row] for row, _ in words.values()], limit)
    filled = {number: row for number, (row, _) in words.items() if row}
    if place != 0:
        _refuse_names(lines, filled, reader)
    if 2 * sum(map(_has_opener_twice, filled.values())) > len(filled) > 1:
        raise WordleSimError("most of its lines have their first guess twice")

    def game(line: str, played: list[str], mode: str) -> GameLine:
        if not played:
            raise NoGame("it has no guesses")
        if place is None:
            if f"({played[-1]})" in line and len(played) <= limit:
                raise WordleSimError(f"{brief(played[-1])} may be a remark or the answer")
            answer, guesses = ending_in_answer(played, reader.denies_win(line), limit)
        else:
            answer = played[place]
            guesses = played[:-1] if place else played[1:]
        date = DATE.search(line)
        puzzle = puzzle_in(DATE.sub("", line).lstrip(",;\t"))
        return GameLine(date[0] if date else "", mode or marked_mode(line), answer, guesses, puzzle)

    kept = [n for n, line in lines.items() if words[n][0] or re.search(r"(?i)\bx/\d", line)]
    return {n: partial(game, lines[n], *words[n]) for n in kept}, place is not None


def _refuse_names(lines: dict[int, str], words: dict[int, list[str]], reader: CellReader) -> None:
    """Names such as Peter and Sally can be played too, and would be taken for openers."""
    set_apart = [number for number, row in words.items() if _is_set_apart(row, lines[number])]
    unlisted = [
        number
        for number, (first, *others) in words.items()
        if first not in reader.listed and others and all(word in reader.listed for word in others)
    ]
    if 2 * len(set_apart) > len(words):
        number = set_apart[0]
    elif len(unlisted) > 1 and 4 * len(unlisted) >= len(words):
        number = unlisted[0]
    else:
        return
    raise WordleSimError(
        f"line {number} starts with {brief(words[number][0])}, which may be a name or a label; "
        "add a header that names the columns"
    )


def _is_set_apart(words: list[str], line: str) -> bool:
    """Whether the first word is written as a label, or as a cell that is unlike the others."""
    first, *others = words
    after = line.partition(first)[2]
    if after.startswith(":"):
        return True
    if not others or not _END_OF_CELL.match(after):
        return False
    has_lone_capital = first.istitle() and not any(map(str.istitle, others))
    others_share_a_cell = len(others) > 1 and " ".join(others) in after
    return has_lone_capital or others_share_a_cell


def _has_opener_twice(words: list[str]) -> bool:
    """At the start, or after the answer. A winning guess beside its answer is no such pair."""
    return any(first == second for first, second in pairwise(words[:-1][:3]))


def _heads_games(line: str, reader: CellReader) -> bool:
    """Whether the line is several dates or numbered games, and nothing else."""
    rest, dates = DATE.subn(" ", line)
    rest, games = _NUMBERED_GAME.subn(" ", rest)
    return max(dates, games) > 1 and not reader.words(rest)


def _line_words(line: str, reader: CellReader) -> tuple[list[str], str]:
    """The words and the mode. A mode that is as long as the words needs a header."""
    words = reader.words(re.sub(r"(?i)(?<=hard) mode\b", "", DATE.sub(" ", line)))
    modes = [word for word in words if word.lower() in MODE_NAMES and len(word) != reader.length]
    if not modes:
        return words, ""
    words.remove(modes[0])
    return words, MODE_NAMES[modes[0].lower()]


def _answer_place(lines: list[list[str]], limit: int) -> int | None:
    """0 or -1 if the answer stands before or after the guesses, and None if there are only guesses.

    A game that was won has its answer twice, unless the line has only the guesses.
    """
    lines = [words for words in lines if len(words) > 1]
    first = sum(words[0] in words[1:] for words in lines)
    last = sum(words[-1] == words[-2] for words in lines)
    neither = sum(len(set(words)) == len(words) <= limit for words in lines)
    if lines and 4 * max(first, last) >= neither:
        return 0 if first >= last else -1
    # Guesses close in on the answer. If they close in on the first word, that is the answer.
    long = [words for words in lines if len(words) > 2]
    toward_first = sum(likeness(w[-1], w[0]) > likeness(w[-1], w[-2]) for w in long)
    are_openers = 2 * len({words[0] for words in lines}) <= len(lines)
    if 2 * toward_first > len(long) > 1 and not are_openers:
        raise WordleSimError(
            "its lines seem to start with the answer, so they lack the winning guess or are "
            "listed newest guess first"
        )
    if len(lines) > 1 and not long and len({words[0] for words in lines}) > 1:
        raise WordleSimError("no line has more than two words")
    return None
