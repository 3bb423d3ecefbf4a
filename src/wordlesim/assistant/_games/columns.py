"""The games of a history with named columns, which has a row for each game or each guess."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._words.files.dates import DATE
from wordlesim.assistant._games.cells import NO, YES, CellReader, marked_mode, named_mode
from wordlesim.assistant._games.game import GameLine, NoGame, Readers, ending_in_answer, puzzle_in
from wordlesim.assistant._games.table import GUESS_KINDS, Table, kind_of, turn_of

Row: TypeAlias = defaultdict[str, str]  # the text of a row's cells, by what their columns hold

_TURN = re.compile(r"\b(\d{1,9})(?:\.0)?\b")
_LOSS_IN_WON_COLUMN = *NO, "l", "lost", "loss", "lose"  # there, an x may be a tick


def from_columns(table: Table, reader: CellReader, limit: int) -> Readers:
    width = len(table.names)
    cells = [row for _, row in table.rows]
    kinds = _column_kinds(table.names, cells, reader)
    _check_numbered(table.names, kinds)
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


def _check_numbered(names: list[str], kinds: list[str]) -> None:
    """A guess in a column whose name is not known must not go missing in silence."""
    numbered = [name for name, kind in zip(names, kinds, strict=True) if kind == "numbered"]
    if repeated := [name for name, times in Counter(numbered).items() if times > 1]:
        raise WordleSimError(f"several columns are named {brief(repeated[0])}")
    turns = set(map(turn_of, numbered))
    if "opener" in kinds or "guess" in kinds:
        turns.add(1)
    missing = min(set(range(1, len(turns) + 2)) - turns)
    if missing < max(turns, default=0) and "guesses" not in kinds:
        raise WordleSimError(f"no column is named for guess {missing}")


def _column_kinds(names: list[str], rows: list[list[str]], reader: CellReader) -> list[str]:
    """What each column holds, by its name and, where that leaves a doubt, by its cells."""
    kinds = [kind_of(name) for name in names]
    for place, kind in enumerate(kinds):
        column = [row[place] for row in rows]
        filled = [cell for cell in column if re.search(r"\d", cell) or reader.words(cell)]
        has_words = 2 * sum(bool(reader.words(cell)) for cell in filled) > len(filled)
        if kind in ("guess", "guesses", "answer", "opener", "final") and not has_words:
            kinds[place] = {"guess": "turn", "guesses": "count"}.get(kind, "other")
        elif (kind == "date" and not any(map(DATE.search, column)) and kinds.count("date") > 1) or (
            kind == "numbered" and _is_copy(place, names, kinds, rows)
        ):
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


def _is_copy(place: int, names: list[str], kinds: list[str], rows: list[list[str]]) -> bool:
    """Whether an earlier column has the same turn's guesses, as `first` has those of `guess 1`."""
    turn = turn_of(names[place])
    return any(
        all(row[earlier] == row[place] for row in rows)
        for earlier in range(place)
        if kinds[earlier] == "numbered" and turn_of(names[earlier]) == turn
    )


def _answer_column(kinds: list[str], rows: list[list[str]], reader: CellReader) -> int | None:
    """A column of any name whose word is, in most rows, among those guessed for it."""
    places = [place for place, kind in enumerate(kinds) if kind in GUESS_KINDS]
    played = [reader.words(" ".join(row[place] for place in places).lower()) for row in rows]
    possible = [place for place, kind in enumerate(kinds) if kind in ("other", "puzzle", "result")]
    for place in possible:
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
    final = reader.words(row["final"])
    is_listed_already = " ".join(played[-1:]).lower() == " ".join(final).lower()
    return played if is_listed_already else played + final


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
    is_not_won = is_not_won or row["lost"].lower() in YES
    if answers:
        answer = answers[0]
        lacks_win = answer.lower() not in map(str.lower, guesses) and not is_not_won
        if lacks_win and count == len(guesses) + 1 <= limit:  # the winning guess goes unsaid
            guesses.append(answer)
    else:
        is_not_won = is_not_won or row["result"].lower() in NO or count == len(guesses) + 1
        is_not_won = is_not_won or (len(guesses) == limit and _hints_at_loss(row, guesses, reader))
        answer, guesses = ending_in_answer(guesses, is_not_won, limit)
    return GameLine(row["date"], mode, answer, guesses, puzzle_in(row["puzzle"]))


def _hints_at_loss(row: Row, guesses: list[str], reader: CellReader) -> bool:
    """Whether a column of any name has a mark such as X, or the result is another word."""
    results = {word.lower() for word in reader.words(row["result"]) if word in reader.listed}
    return reader.denies_win(row["other"]) or bool(results - {guesses[-1].lower()})
