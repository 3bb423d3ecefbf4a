"""The games of a file. Its layout is decided once, from all of its rows."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from wordlesim._base.errors import FormatError, WordleSimError, brief, warn
from wordlesim._base.text import read_text
from wordlesim._words.files.cells import without_comment_lines
from wordlesim._words.files.dates import DATE, DAY_WITHOUT_YEAR
from wordlesim._words.pool import WordPool
from wordlesim.assistant._games_cells import MODE_NAMES, NO, CellReader, marked_mode, named_mode
from wordlesim.assistant._games_table import (
    GUESS_KINDS,
    Table,
    json_table,
    kind_of,
    text_table,
    turn_of,
)

Row: TypeAlias = defaultdict[str, str]  # the text of a row's cells, by what their columns hold

_FORMS = (
    "Games are read from lines of an answer and its guesses (abbey crane abbey) or of the guesses "
    "alone, from a table whose header names them (answer,guesses or guess 1,guess 2 or "
    'game,answer,guess), or from JSON records with "answer" and "guesses"'
)
_JSON = re.compile(r'\s*(?:\[\s*[\[{"\]]|\{)')
_PUZZLE = re.compile(r"(?i)(?:wordle #?|#|^\s*)(\d[,.]\d{3}|\d{1,4})(?![\d/.-]\d)\b")
_NUMBER_SIGN = re.compile(r'(?<=[\w|][ \t])#(?= ?[,;\t"|])')  # as in the header `Wordle #,Date`
_LABEL = re.compile(r"(?i)\b(?:guess|guesses|tries|words)(?: ?\d)? ?[:=]|^\W*guess \d")
_NUMBERED_GAME = re.compile(r"(?i)\b(?:game|day|puzzle|wordle)[ _#]*\d+")
_TURN = re.compile(r"\b(\d{1,9})(?:\.0)?\b")
_LOSS_IN_WON_COLUMN = *NO, "l", "lost", "loss", "lose"  # there, an x may be a tick
_ROWS = 6  # of a game that has no limit, for telling layouts apart


class GameLine(NamedTuple):
    """The date and the mode are empty if the file has none."""

    date: str
    mode: str
    answer: str
    guesses: list[str]
    puzzle: int | None = None  # a number that may be the NYT's


class NoGame(WordleSimError):
    """A row that is left out, but casts no doubt on the file's layout."""


class GamesFile(NamedTuple):
    unit: str  # what the numbers count: lines, or records of JSON
    games: dict[int, GameLine | WordleSimError]  # each game, or why it cannot be read
    has_answers: bool  # if not, the last guess of each game was taken as its answer


def unreadable(path: str, cause: str) -> FormatError:
    return FormatError(f"{path} cannot be read as games: {cause}. {_FORMS}")


def read_games(path: str, listed: WordPool, limit: int | None = _ROWS) -> GamesFile:
    text = re.sub(r'(?m)^("?)#(?=[\d,;\t"])', r"\1", read_text(path))  # a number, and no comment
    text = without_comment_lines(_NUMBER_SIGN.sub("number", text))
    is_json = bool(_JSON.match(text)) and not re.match(r"\s*\[.*\]\n\s*\[", text)
    table = json_table(text, path) if is_json else text_table(text, path)
    read = _from_columns if table.names else _from_lines
    try:
        readers, has_answers = read(table, CellReader(listed), limit or _ROWS)
    except WordleSimError as error:
        raise unreadable(path, str(error)) from None
    games: dict[int, GameLine | WordleSimError] = {}
    games.update((number, NoGame("it stands above the header")) for number in table.titles)
    for number in sorted(readers):
        try:
            games[number] = readers[number]()
        except WordleSimError as error:
            games[number] = error
    return GamesFile("record" if is_json else "line", games, has_answers)


def check_layout(path: str, file: GamesFile, limit: int | None) -> None:
    """Refuse a file in which most games are unreadable, unfinished or one guess long."""
    games = [game for game in file.games.values() if isinstance(game, GameLine)]
    errors = {n: error for n, error in file.games.items() if isinstance(error, WordleSimError)}
    faults = {n: error for n, error in errors.items() if not isinstance(error, NoGame)}
    if len(faults) > len(games) or not games:
        causes = (f"{file.unit} {n}: {error}" for n, error in (faults or errors).items())
        raise unreadable(path, next(causes, "it has no guesses"))
    if len(games) > 1 or not file.has_answers:
        single = sum(len(game.guesses) == 1 for game in games) if limit != 1 else 0
        unfinished = sum(
            game.answer not in game.guesses and 1 < len(game.guesses) < (limit or _ROWS)
            for game in games
        )
        if 2 * (single + unfinished) > len(games):
            fault = "be one guess long" if single > unfinished else "stop short of their answer"
            raise unreadable(path, f"most of its games would {fault}")
    if not file.has_answers:
        full = sum(len(game.guesses) == limit and game.answer in game.guesses for game in games)
        doubt = f"; games that use every row ({full:,}) count as won" if full else ""
        warn(f"{path} lacks the answers, so each game's last word is taken as its answer{doubt}")


# For each row's number, a call that gives its game. Then whether the file names the answers.
Readers: TypeAlias = tuple[dict[int, Callable[[], GameLine]], bool]


def _from_lines(table: Table, reader: CellReader, limit: int) -> Readers:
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
    named = [n for n, (row, _) in words.items() if row and f"{row[0]}:" in lines[n]]
    if place is None and 2 * len(named) > sum(bool(row) for row, _ in words.values()):
        raise WordleSimError(f"line {named[0]} has a name or a label before its words")

    def game(line: str, played: list[str], mode: str) -> GameLine:
        if not played:
            raise NoGame("it has no guesses")
        if place is None:
            answer, guesses = _ending_in_answer(played, reader.denies_win(line), limit)
        else:
            answer = played[place]
            guesses = played[:-1] if place else played[1:]
        date = DATE.search(line)
        puzzle = _puzzle(DATE.sub("", line).lstrip(",;\t"))
        return GameLine(date[0] if date else "", mode or marked_mode(line), answer, guesses, puzzle)

    kept = [n for n, line in lines.items() if words[n][0] or re.search(r"(?i)\bx/\d", line)]
    return {n: partial(game, lines[n], *words[n]) for n in kept}, place is not None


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
    toward_first = sum(_greens(w[-1], w[0]) > _greens(w[-1], w[-2]) for w in long)
    are_openers = 2 * len({words[0] for words in lines}) <= len(lines)
    if 2 * toward_first > len(long) > 1 and not are_openers:
        raise WordleSimError("its lines seem to start with the answer, and lack the winning guess")
    if len(lines) > 1 and not long and len({words[0] for words in lines}) > 1:
        raise WordleSimError("no line has more than two words")
    return None


def _greens(word: str, other: str) -> int:
    return sum(a == b for a, b in zip(word, other, strict=False))


def _ending_in_answer(words: list[str], is_not_won: bool, limit: int) -> tuple[str, list[str]]:
    """The answer and the guesses. A word after the last row is the answer of a lost game."""
    if len(words) == limit + 1:
        return words[-1], words[:-1]
    if is_not_won:
        raise NoGame("the game was not won, and its answer is not given")
    return words[-1], words


def _puzzle(text: str) -> int | None:
    found = _PUZZLE.search(text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def _from_columns(table: Table, reader: CellReader, limit: int) -> Readers:
    width = len(table.names)
    # Cells beyond the header belong to its last column.
    cells = [[*row[: width - 1], " ".join(row[width - 1 :])] for _, row in table.rows]
    cells = [row + [""] * (width - len(row)) for row in cells]
    kinds = _column_kinds(table.names, cells, reader)
    numbered = [name for name, kind in zip(table.names, kinds, strict=True) if kind == "numbered"]
    if repeated := [name for name, count in Counter(numbered).items() if count > 1]:
        raise WordleSimError(f"several columns are named {brief(repeated[0])}")
    order = sorted(range(width), key=lambda place: turn_of(table.names[place]))
    rows: dict[int, Row] = {}
    for (number, _), row in zip(table.rows, cells, strict=True):
        rows[number] = defaultdict(str)
        for place in order:
            rows[number][kinds[place]] = f"{rows[number][kinds[place]]} {row[place]}".strip()
    rows = {
        n: row for n, row in rows.items() if reader.words(row["answer"]) or _played(row, reader)
    }
    counts = [len(reader.words(f"{row['guess']} {row['guesses']}")) for row in rows.values()]
    if "numbered" not in kinds and max(counts, default=0) == 1:
        names_games = any("game" in name.lower() for name in table.names)
        if not (names_games or {"answer", "turn", "date", "puzzle", "result"}.intersection(kinds)):
            raise WordleSimError("it has a guess in each row, and no column tells its games apart")
        rows = dict(_joined_turns(rows, reader))
    else:
        for game in rows.values():
            game["count"] = game["count"] or game["turn"]  # the turn on which the game ended
            game["turn"] = ""
    # Some people write the answer only when they lose.
    has_answers = 2 * sum(bool(reader.words(row["answer"])) for row in rows.values()) > len(rows)
    readers: dict[int, Callable[[], GameLine]] = {
        number: partial(_game, row, reader, limit, has_answers) for number, row in rows.items()
    }
    return readers, has_answers


def _column_kinds(names: list[str], rows: list[list[str]], reader: CellReader) -> list[str]:
    """What each column holds, by its name and, where that leaves a doubt, by its cells."""
    kinds = [kind_of(name) for name in names]
    for place, kind in enumerate(kinds):
        column = [row[place] for row in rows]
        filled = [cell for cell in column if re.search(r"\d", cell) or reader.words(cell)]
        has_words = 2 * sum(bool(reader.words(cell)) for cell in filled) > len(filled)
        if kind in ("guess", "guesses", "answer") and not has_words:
            kinds[place] = {"guess": "turn", "guesses": "count"}.get(kind, "other")
        elif kind == "date" and not any(map(DATE.search, column)) and kinds.count("date") > 1:
            kinds[place] = "other"
    has_guesses = any(kind in GUESS_KINDS for kind in kinds)
    if "word" in kinds:
        is_guess = not has_guesses and ("answer" in kinds or "turn" in kinds or "game" in kinds)
        meaning = "guess" if is_guess else "other" if "answer" in kinds else "answer"
        kinds[kinds.index("word")] = meaning
    if not any(kind in GUESS_KINDS for kind in kinds):
        raise WordleSimError("no column has the words that were guessed")
    if "answer" not in kinds and (found := _answer_column(kinds, rows, reader)) is not None:
        kinds[found] = "answer"
    answers = [place for place, kind in enumerate(kinds) if kind == "answer"]
    return ["other" if place in answers[1:] else kind for place, kind in enumerate(kinds)]


def _answer_column(kinds: list[str], rows: list[list[str]], reader: CellReader) -> int | None:
    """A column of any name whose word is, in most rows, among those guessed for it."""
    places = [place for place, kind in enumerate(kinds) if kind in GUESS_KINDS]
    played = [reader.words(" ".join(row[place] for place in places).lower()) for row in rows]
    for place in (place for place, kind in enumerate(kinds) if kind in ("other", "puzzle")):
        column = [row[place].lower() for row in rows]
        won = {cell for cell, words in zip(column, played, strict=True) if [cell] == words[-1:]}
        if 2 * len(won) >= len(set(column) - {""}) > 0:
            return place
    return None


def _played(row: Row, reader: CellReader) -> list[str]:
    """The guesses. Those that two columns both give, such as the opener, count once."""
    played: list[str] = []
    for kind in GUESS_KINDS:
        words = reader.words(row[kind])
        shared = min(len(played), len(words))
        is_repeat = " ".join(played[:shared]).lower() == " ".join(words[:shared]).lower()
        played += words[shared:] if is_repeat else words
    return played


class _GameKey(NamedTuple):
    """The cells that tell which game a row belongs to."""

    game: str
    puzzle: str
    answer: str
    day: str

    def lasting(self) -> "_GameKey":
        """Without the day if it has an answer, since a game may go on past midnight."""
        return self._replace(day="") if self.answer else self


def _joined_turns(rows: dict[int, Row], reader: CellReader) -> Iterator[tuple[int, Row]]:
    """From a row for each guess to a row for each game, under the number of its first row."""
    games: list[list[int]] = []
    latest: dict[_GameKey, list[int]] = {}
    key = _GameKey("", "", "", "")
    for number, row in rows.items():
        named = _game_key(row)
        completed = _completed_key(named, key)
        numbers = latest.get((key if completed else named).lasting(), [])
        if numbers and not _starts_game(row, [rows[other] for other in numbers], reader):
            key = completed or named
        else:
            key = named if any(named) else key
            numbers = []
            games.append(numbers)
        numbers.append(number)
        latest[key.lasting()] = latest[named.lasting()] = numbers
    for numbers in games:
        turns = [rows[number] for number in numbers]
        if all(_TURN.fullmatch(turn["turn"]) for turn in turns):
            turns.sort(key=lambda turn: float(turn["turn"]))
        joined = turns[0].copy()
        for turn in turns:
            joined.update({kind: text for kind, text in turn.items() if text})
        joined["guess"] = " ".join(f"{turn['guess']} {turn['guesses']}" for turn in turns)
        joined["guesses"] = ""
        joined["turn"] = " ".join(turn["turn"] for turn in turns if _played(turn, reader))
        yield numbers[0], joined


def _game_key(row: Row) -> _GameKey:
    date = DATE.search(row["date"])
    day = date["day"] if date else row["date"]
    names = row["game"], row["puzzle"], row["answer"], day
    return _GameKey(*(unicodedata.normalize("NFKC", name).lower().strip(".") for name in names))


def _completed_key(key: _GameKey, previous: _GameKey) -> _GameKey | None:
    """The cells of both keys, or None if they are of different games.

    People write a game's date or answer in only one of its rows, and leave the others empty.
    """
    pairs = list(zip(key, previous, strict=True))
    shared = [ours == theirs for ours, theirs in pairs if ours and theirs]
    if all(shared) and (shared or not any(key)):
        return _GameKey(*(ours or theirs for ours, theirs in pairs))
    return None


def _starts_game(row: Row, earlier: list[Row], reader: CellReader) -> bool:
    if row["turn"]:
        return any(row["turn"] == other["turn"] for other in earlier)
    last = earlier[-1]
    answer = last["answer"] or earlier[0]["answer"]
    is_answer = (last["guess"] or last["guesses"]).lower() == answer.lower()
    return is_answer or bool(reader.ends_green(last["result"]))


def _game(row: Row, reader: CellReader, limit: int, needs_answer: bool) -> GameLine:
    marks = " ".join(row[kind] for kind in (*GUESS_KINDS, "count", "result"))
    mode = named_mode(row["mode"], row["hard"]) or marked_mode(marks)
    guesses = _played(row, reader)
    answers = reader.words(row["answer"])
    if not guesses:
        raise NoGame("it has no guesses")
    turns = [int(turn) for turn in _TURN.findall(row["turn"])]
    if turns and (min(turns) > 1 or max(turns) - min(turns) >= len(guesses)):
        raise WordleSimError("a turn of this game is missing")
    if len(answers) > 1 or (needs_answer and not answers):
        raise WordleSimError(f"the answer should be one word, not {brief(row['answer'])}")
    digits = re.match(r"\d{1,2}\b", row["count"] or row["result"])
    count = int(digits[0]) if digits else None
    is_not_won = reader.denies_win(marks) or row["won"].lower() in _LOSS_IN_WON_COLUMN
    if answers:
        answer = answers[0]
        lacks_win = answer.lower() not in map(str.lower, guesses) and not is_not_won
        if lacks_win and count == len(guesses) + 1 <= limit:  # the winning guess goes unsaid
            guesses.append(answer)
    else:
        is_not_won = is_not_won or row["result"].lower() in NO or count == len(guesses) + 1
        answer, guesses = _ending_in_answer(guesses, is_not_won, limit)
    return GameLine(row["date"], mode, answer, guesses, _puzzle(row["puzzle"]))
