"""A file of played games as rows under named columns, whether it is a table or JSON."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple, TypeAlias

from wordlesim._base.csv_files import unguard
from wordlesim._base.errors import FormatError
from wordlesim._words.files.cells import delimiter_of, filled, is_word
from wordlesim._words.files.dates import DATE
from wordlesim._words.files.documents import json_document
from wordlesim._words.files.rows import Cells, delimited, text_lines

Record: TypeAlias = dict[str, str]

_MOST_TITLES = 10  # rows
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"
_NUMBERS = "one", "two", "three", "four", "five", "six"
_GUESS = r"(?:guess|try|attempt|turn|row|round|word|g)"
# What a column holds, by its name in lower case with only letters and digits. The first fit counts.
_KINDS = {
    "answer": r"(?:the|correct|target|secret|hidden|wordle|todays|daily)?"
    r"(?:answer|solution|target|secret)(?:word)?|(?:the|correct|hidden|wordle|todays|daily)word"
    r"|wordoftheday|answerif\w+",
    "word": r"word",
    "opener": r"(?:my)?(?:(?:opener|opening|starter|starting|seed)(?:word|guess)?"
    r"|(?:start|first|initial)(?:word|guess))",
    "final": r"(?:final|last|winning)(?:guess|try|attempt)",
    "numbered": rf"{_GUESS}(?:number|num|no|nr)?(?:\d+|{'|'.join(_NUMBERS)})"
    rf"|\d{{1,2}}(?:st|nd|rd|th)?{_GUESS}?|(?:{'|'.join(_ORDINALS)}){_GUESS}?",
    "guess": r"guess(?:ed)?(?:word)?|try|attempt",
    "guesses": r"(?:my|all)?(?:guesses|tries|attempts|words)(?:made|played|used|guessed)?"
    r"|guess(?:edwords|list|sequence|history)|board(?:state)?|path|rows|moves",
    "turn": rf"turn|row|round|step|{_GUESS}(?:number|num|no|nr|index|order)",
    "count": r"guesscount|(?:n|num|numberof|total)(?:guesses|tries|attempts)",
    "date": r"(?:print|game|puzzle|play)?date(?:played|time)?|day|timestamp|played(?:on|at)",
    "puzzle": r"(?:puzzle|wordle)(?:id|number|num|no|nr)?|dayoffset|dayssincelaunch",
    "game": r"(?:game|player|user|session|episode)(?:id|name|number|num|no)?|name",
    "mode": r"(?:game)?mode|difficulty",
    "hard": r"(?:is)?hard(?:mode)?",
    "won": r"(?:is|has)?(?:won|win|solved|success|correct)|wl|winloss",
    "lost": r"(?:is|has)?(?:lost|loss|failed)",
    "result": r"(?:game)?(?:results?|status|outcome|scores?|colou?rs?|patterns?|feedback|hints?)\d*"
    rf"|{_GUESS}\d+(?:result|score|colou?rs?|pattern|feedback)|grid",
}
GUESS_KINDS = "opener", "guess", "numbered", "guesses"  # in the order of play


class Table(NamedTuple):
    names: list[str]  # none if the file has no header
    rows: list[Cells]
    titles: list[int]  # the lines above the header


def _plain(name: str) -> str:
    """Without punctuation, and without a closing remark as in `Word 1 (opener)`."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w) ?\([^\d()]*\)\W*$", "", name.lower()))


def kind_of(name: str) -> str:
    """What a column of this name holds, or "other"."""
    fitting = (kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, _plain(name)))
    return next(fitting, "other")


def turn_of(name: str) -> int:
    """The turn that a column of guesses is named for, or 0."""
    if digits := re.search(r"\d{1,9}", name):
        return int(digits[0])
    spellings = enumerate(zip(_ORDINALS, _NUMBERS, strict=True), 1)
    return next((turn for turn, words in spellings if re.search("|".join(words), _plain(name))), 0)


def text_table(text: str, source: str) -> Table:
    """Without a header, each row is a whole line, since its words may be separated in any way."""
    lines = [(number, line) for number, line in enumerate(text_lines(text), 1) if line.strip()]
    with_text = ((number, line) for number, line in lines if re.search(r"\w", line))
    titles: list[int] = []
    for number, line in islice(with_text, _MOST_TITLES):
        delimiter = delimiter_of([line])
        names = line.split(delimiter) if delimiter else re.sub(r" (?=\d)", "", line).split()
        if _is_header(names) and (delimiter or not _is_title(names)):
            if delimiter:
                rows = [row for row in delimited(text, delimiter, source) if row[0] >= number]
                names = rows[0][1] if rows else names
            else:
                rows = [(place, row.split()) for place, row in lines if place >= number]
            body = [(place, [*map(unguard, row)]) for place, row in rows[1:] if row != rows[0][1]]
            return Table(*_aligned(names, body), titles)
        titles.append(number)
    return Table([], [(number, [line]) for number, line in lines], [])


def _is_title(words: list[str]) -> bool:
    """`My Wordle guesses` names no columns, and the lines under `date guesses` need no header."""
    kinds = set(map(kind_of, words))
    if len(words) == 1 or "guesses" not in kinds:
        return False
    return "other" in kinds or kinds.isdisjoint(["answer", "word", "game"])


def _aligned(names: list[str], rows: list[Cells]) -> tuple[list[str], list[Cells]]:
    """With one cell for each name in every row."""
    if _have_row_names(names, [row for _, row in rows]):
        rows = [(number, row[1:]) for number, row in rows]
    kinds = list(map(kind_of, names))
    has_list = "guesses" in kinds and "numbered" not in kinds
    guesses = kinds.index("guesses") if has_list else len(names) - 1
    # A header that was merged over several columns leaves the later ones with no name.
    unnamed = len(list(takewhile(lambda name: not name, names[guesses + 1 :])))
    fitted = []
    for number, row in rows:
        row = row + [""] * (len(names) - len(row))
        surplus = max(0, filled(row) - len(names))
        is_list_cut = is_word(row[guesses])  # at the very mark that separates the columns
        row = _joined(row, guesses if is_list_cut else len(names) - 1, surplus)
        fitted.append((number, _joined(row[: len(names)], guesses, unnamed)))
    return names[: guesses + 1] + names[guesses + 1 + unnamed :], fitted


def _joined(row: list[str], place: int, more: int) -> list[str]:
    """With so many more cells added to the one at this place."""
    end = place + 1 + more
    return [*row[:place], " ".join(row[place:end]).strip(), *row[end:]]


def _have_row_names(names: list[str], rows: list[list[str]]) -> bool:
    """R and pandas number the rows in a first column that the header leaves out."""
    is_numbered = all(len(row) > len(names) and row[0].isdecimal() for row in rows)
    return is_numbered and kind_of(names[0]) in ("answer", "word", "date", *GUESS_KINDS)


def _is_header(names: list[str]) -> bool:
    """`guess`, `first` and `words` can be played too, so one such name is not enough."""
    kinds = [kind_of(name) for name in names if not name.strip('" ').isdecimal()]
    known = [kind for kind in kinds if kind != "other"]
    digits = [name.strip('" ') for name in names if name.strip('" ').isdecimal()]
    if known and digits[:3] == ["1", "2", "3"]:
        return True
    if digits or any(DATE.search(name) or ":" in name.strip('": ') for name in names):
        return False
    could_be_played = {len(_plain(name)) for name in names if _plain(name)} == {5}
    if could_be_played and not any(re.search(r"\d", name) for name in names):
        return len(known) == len(names) > 1
    return len(known) > 1 or known == kinds == ["guesses"] or "guesses" in map(_plain, names)


def json_table(text: str, source: str) -> Table:
    """A row for each object that has guesses, and for each list of words, at any depth."""
    try:
        records = list(_records(json_document(text, source), {}))
    except RecursionError:
        raise FormatError(f"{source}: the JSON is nested too deep") from None
    # Beside whole games, single guesses are something else, such as the costliest of a summary.
    records = [record for record in records if "guesses" in map(kind_of, record)] or records
    names = list(dict.fromkeys(name for record in records for name in record))
    if names == ["guesses"]:  # so the answer may be among them
        return Table([], [(n, [record["guesses"]]) for n, record in enumerate(records, 1)], [])
    rows = [[record.get(name, "") for name in names] for record in records]
    return Table(names, list(enumerate(rows, 1)), [])


def _records(value: Any, outer: Record) -> Iterator[Record]:
    """`outer` has the fields of the enclosing objects, such as a date."""
    if isinstance(value, list):
        if value and all(isinstance(item, str) for item in value):
            are_games = all(len(re.findall(r"[^\W\d]{2,}", item)) > 2 for item in value)
            yield from (outer | {"guesses": _cell(x)} for x in (value if are_games else [value]))
        else:
            for item in value:
                yield from _records(item, outer)
    elif isinstance(value, dict):
        fields = outer | _fields(value)
        if columns := _columns(value):
            for row in zip(*columns, strict=False):
                yield from _records(dict(zip(value, row, strict=True)), outer)
        elif any(_has_guesses(name, item) for name, item in value.items()):
            cells = {name: _cell(item) for name, item in value.items()}
            yield _inner_answers(value) | fields | cells
        else:
            for name, item in value.items():
                if DATE.fullmatch(name):
                    inner = item.split() if isinstance(item, str) else item
                    yield from _records(inner, fields | {"date": name})
                elif isinstance(item, list) and item and item[-1] == name:
                    yield from _records(item, fields | {"answer": name})
                else:
                    yield from _records(item, fields)


def _fields(record: dict[str, Any]) -> Record:
    """Its single values, and those of the settings that the NYT keeps beside a game."""
    settings = record.get("settings")
    values = (settings if isinstance(settings, dict) else {}) | record
    return {name: _cell(item) for name, item in values.items() if not isinstance(item, list | dict)}


def _inner_answers(record: dict[str, Any]) -> Record:
    """As in `{"puzzle": {"solution": "abbey"}, "guesses": [...]}`."""
    inner = [_fields(item) for item in record.values() if isinstance(item, dict)]
    return {name: fields[name] for fields in inner for name in fields if kind_of(name) == "answer"}


def _columns(record: dict[str, Any]) -> list[list[Any]]:
    """The columns of a table that was saved by column, as pandas does, or else none."""
    has_answers = "answer" in map(kind_of, record)
    if not has_answers or not all(isinstance(item, list | dict) for item in record.values()):
        return []
    columns = [list(item.values()) if isinstance(item, dict) else item for item in record.values()]
    return columns if len(set(map(len, columns))) == 1 else []  # R puts a single value in a list


def _has_guesses(name: str, value: Any) -> bool:
    is_named = kind_of(name) in GUESS_KINDS and not name.isdecimal()
    return is_named and (
        isinstance(value, list) or (isinstance(value, str) and is_word(value, True))
    )


def _cell(value: Any) -> str:
    if isinstance(value, dict):  # one guess, perhaps with its colors
        words = [item for name, item in value.items() if kind_of(name) in ("guess", "word")]
        colors = [item for name, item in value.items() if kind_of(name) == "result"]
        return _cell(words + [item for item in colors if isinstance(item, str)])
    if isinstance(value, list):
        cells = [_cell(item) for item in value]
        return ("" if set(map(len, cells)) == {1} else " ").join(cells)
    return "" if value is None else str(value).strip()
