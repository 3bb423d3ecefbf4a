"""wordlesim review --games: the games of a file, their rows and their summary."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

import click

from wordlesim._base.csv_files import table_csv
from wordlesim._base.errors import WordleSimError
from wordlesim._base.files import is_special, write_text
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.tasks import Runner
from wordlesim._cli import games, options, output
from wordlesim._solver.game import Game
from wordlesim._words.files.dates import read_dates, without_serial
from wordlesim.assistant._games.file import GamesFile, check_layout, read_games
from wordlesim.assistant._games.game import GameLine
from wordlesim.assistant._history import Reviewed, cost_by_turn, reviewing, streaks
from wordlesim.assistant._lists import by_past
from wordlesim.assistant._past import Past
from wordlesim.assistant._report import legend, marked
from wordlesim.assistant._review import Review, remarks, replay

Record: TypeAlias = dict[str, Any]

_CSV_VERSION = 1
_COSTLIEST = 5
_MOST_NOTES = 10  # on lines that are left out
_SECONDS_BETWEEN_SAVES = 1.0


class Entry(NamedTuple):
    """A game that is ready to be reviewed."""

    number: int  # of its line or record
    line: GameLine
    day: date | None
    start: Game


@dataclass
class History:
    """A file's games. The first `len(done)` of them have been reviewed."""

    entries: list[Entry]
    left_out: list[int]
    limit: int | None
    done: list[Reviewed] = field(default_factory=list)

    @property
    def reviews(self) -> list[Review]:
        return [found.review for found in self.done]

    @property
    def rows(self) -> list[Record]:
        pairs = zip(self.entries, self.reviews, strict=False)
        return [_row(entry, found, self.limit) for entry, found in pairs]


def read_file(path: str, lists: games.Lists, limit: int | None) -> History:
    listed = lists.guesses or lists.answers
    assert listed is not None
    start = cache(lambda mode: replace(lists, mode=mode).game())
    file = read_games(path, listed.words, limit)
    checked = {number: _checked(line, lists.mode, start) for number, line in file.games.items()}
    file = file._replace(games=checked)
    check_layout(path, file, limit)
    legal = {number: line for number, line in checked.items() if isinstance(line, GameLine)}
    _note_lines(path, file, start)
    days = read_dates([without_serial(line.date) for line in legal.values()])
    entries = [
        Entry(number, line, day, start(line.mode))
        for (number, line), day in zip(legal.items(), days, strict=True)
    ]
    if lists.past is not None:
        entries = _with_pasts(entries, lists.past)
    return History(entries, [number for number in checked if number not in legal], limit)


def _checked(
    line: GameLine | WordleSimError, usual_mode: str, start: Callable[[str], Game]
) -> GameLine | WordleSimError:
    """The game with its mode and its words as they are listed, or why it cannot be reviewed."""
    if isinstance(line, WordleSimError):
        return line
    mode = line.mode or usual_mode
    if mode != usual_mode and options.is_given("--mode"):
        return WordleSimError(f"its mode is {mode}, but --mode is {usual_mode}")
    game = start(mode)
    try:
        states = replay(game, line.answer, line.guesses)
    except WordleSimError as error:
        return error
    played = [guess for guess, _ in states[-1].history]
    for state, guess in zip(states[:-1], played, strict=True):
        if why := state.why_illegal(guess):
            return WordleSimError(f"{guess!r} {why}")
    return line._replace(mode=mode, answer=states[0].encode(line.answer)[0], guesses=played)


def _note_lines(path: str, file: GamesFile, start: Callable[[str], Game]) -> None:
    left_out = 0
    for number, line in file.games.items():
        where = f"note: {path}, {file.unit} {number}"
        if isinstance(line, WordleSimError):
            left_out += 1
            if left_out <= _MOST_NOTES:
                output.note(f"{where} is left out: {line}")
        elif line.answer not in (game := start(line.mode)).answers:
            for remark in remarks(game, line.answer, replay(game, line.answer, line.guesses)):
                output.note(f"{where}: {remark}")
    if left_out > _MOST_NOTES:
        output.note(f"note: {path}: {left_out - _MOST_NOTES:,} more are left out")


def _with_pasts(entries: list[Entry], past: Past) -> list[Entry]:
    """Each game starts from the odds of its own day."""
    weighted = cache(by_past)
    dated = repeats = 0
    result = []
    for entry in entries:
        answer = entry.line.answer
        day = past.day_of(answer, entry.day, entry.line.puzzle)
        earlier = past.before(answer, day)
        dated += day is not None
        repeats += answer in earlier
        result.append(entry._replace(start=weighted(entry.start, earlier)))
    if dated:
        output.note(f"Judging {output.counted(dated, 'game')} by the answers of earlier days.")
    if (undated := len(entries) - dated) and past:
        output.note(
            f"Judging {output.counted(undated, 'game')} by all other past answers, because the "
            "games file or the --past file gives no clear date."
        )
    if repeats:
        output.note(f"note: {output.counted(repeats, 'game')} had an answer that was used before")
    return result


def review_all(
    history: History, seconds: float, runner: Runner, out: str | None, as_json: bool
) -> None:
    """Print and save the rows as they finish, so that an interrupted run leaves them behind."""
    played = [(entry.start, entry.line.answer, entry.line.guesses) for entry in history.entries]
    table = _RowTable(history.entries)
    next_save = time.monotonic()
    try:
        with reviewing(played, history.limit, seconds, runner) as (meter, results):
            for entry, found in zip(history.entries, results, strict=True):
                history.done.append(found)
                if out and not is_special(out) and time.monotonic() >= next_save:
                    write_text(out, _as_csv(history.rows))
                    next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
                if not as_json:
                    with meter.hidden():
                        table.print(_row(entry, found.review, history.limit))
    finally:
        with deferred_interrupt():
            if history.done and out:
                write_text(out, _as_csv(history.rows))
            if history.done and as_json:
                output.print_json(_as_json(history))
    if not as_json:
        _show_summary(_summary(history))


def _row(entry: Entry, found: Review, limit: int | None) -> Record:
    line = entry.line
    is_over = limit is not None and len(line.guesses) >= limit
    return {
        "line": entry.number,
        **{name: getattr(line, name) for name in ("date", "mode", "answer", "guesses")},
        "played": len(line.guesses),
        "result": "won" if found.won else "lost" if is_over else "unfinished",
        "cost": sum(turn.cost for turn in found.turns),
        **{name: getattr(found, name) for name in ("skill", "luck", "exact")},
    }


def _summary(history: History) -> Record:
    rows = history.rows
    reviews = history.reviews
    limit = history.limit
    over = [place for place, row in enumerate(rows) if row["result"] != "unfinished"]
    played = [rows[place]["played"] for place in over]
    best = [history.done[place].best_play for place in over]
    wins = [row["played"] for row in rows if row["result"] == "won"]
    current, longest = streaks([(history.entries[i].day, reviews[i].won) for i in over])
    turns = [
        {"line": row["line"], "answer": row["answer"], "turn": number, **turn}
        for row, found in zip(rows, reviews, strict=True)
        for number, turn in enumerate(turn_records(found), 1)
        if turn["cost"]
    ]
    return {
        "games": len(rows),
        "not_reviewed": len(history.entries) - len(rows),
        "lost": len(over) - len(wins),
        "unfinished": len(rows) - len(over),
        "lines_left_out": history.left_out,
        "mean_guesses": _mean([min(count, limit or count) for count in played]),
        "best_play": _mean([value.guesses for value in best]),
        "best_play_exact": all(value.exact for value in best),
        "distribution": {str(n): wins.count(n) for n in range(1, max([6, *wins]) + 1)},
        "current_streak": current,
        "longest_streak": longest,
        **{name: fmean(row[name] for row in rows) for name in ("skill", "luck")},
        "exact": all(found.exact for found in reviews),
        "cost_by_turn": cost_by_turn(reviews),
        "costliest": sorted(turns, key=lambda turn: -turn["cost"])[:_COSTLIEST],
    }


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def turn_records(found: Review) -> list[Record]:
    return [vars(turn) | {"score": str(turn.score)} for turn in found.turns]


def _as_json(history: History) -> Record:
    pairs = zip(history.rows, history.reviews, strict=True)
    rows = [row | {"turns": turn_records(found)} for row, found in pairs]
    return {"games": rows, "summary": _summary(history)}


def _as_csv(rows: list[Record]) -> str:
    cells = ([*(row | {"guesses": " ".join(row["guesses"])}).values()] for row in rows)
    return table_csv(rows[0], cells, _CSV_VERSION)


class _RowTable:
    """Prints a row at a time, in columns that are wide enough for every game to come."""

    def __init__(self, entries: list[Entry]) -> None:
        lines = [entry.line._asdict() | {"line": entry.number} for entry in entries]
        shown = [name for name in ("date", "mode") if {x[name] for x in lines} - {"", "normal"}]
        self.widths = {
            name: max(len(name), *(len(_cell(line, name)) for line in lines))
            for name in ("line", *shown, "answer", "guesses")
        }
        self.widths |= {"result": len("unfinished"), "cost": 5, "skill": 5, "luck": 4}
        self.has_header = False

    def print(self, row: Record) -> None:
        if not self.has_header:
            self._print_cells({name: name for name in self.widths})
            self.has_header = True
        self._print_cells({name: _cell(row, name) for name in self.widths})

    def _print_cells(self, cells: dict[str, str]) -> None:
        numbers = "line", "cost", "skill", "luck"
        padded = (
            cells[name].rjust(width) if name in numbers else cells[name].ljust(width)
            for name, width in self.widths.items()
        )
        click.echo("  ".join(padded))


def _show_summary(summary: Record) -> None:
    counts = (f"{summary[name]:,} {name}" for name in ("lost", "unfinished") if summary[name])
    fields = {"games": ", ".join([f"{summary['games']:,}", *counts])}
    if left_out := summary["lines_left_out"]:
        fields["left out"] = output.counted(len(left_out), "line")
    if summary["mean_guesses"]:
        best = marked(summary["best_play"], summary["best_play_exact"], 2)
        fields["mean guesses"] = f"{summary['mean_guesses']:.2f}, where best play expects {best}"
        fields["streak"] = f"{summary['current_streak']:,}, longest {summary['longest_streak']:,}"
    click.echo()
    output.print_fields(fields | {name: _cell(summary, name) for name in ("skill", "luck")})
    if any(histogram := [summary["lost"], *summary["distribution"].values()]):
        click.echo()
        output.print_histogram(histogram, "games")
    click.echo()
    _print_records([">turn", ">games", ">mean cost"], summary["cost_by_turn"])
    if costliest := summary["costliest"]:
        click.echo("\nThe costliest guesses:")
        _print_records([">line", "answer", ">turn", "guess", "best", ">cost"], costliest)
    click.echo(legend(summary["exact"] and summary["best_play_exact"]))


def _print_records(heading: list[str], records: list[Record]) -> None:
    names = [name.lstrip(">").replace(" ", "_") for name in heading]
    output.print_table(heading, ([_cell(record, name) for name in names] for record in records))


def _cell(record: Record, name: str) -> str:
    if name in ("cost", "mean_cost", "skill", "luck"):
        return marked(record[name], record["exact"], 2 if "cost" in name else 0)
    return " ".join(record[name] if name == "guesses" else str(record[name]).split())
