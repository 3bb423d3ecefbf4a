"""wordlesim review --games: the games of a file, their rows and their summary."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

import click

from wordlesim._base.csv_files import table_csv
from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import Runner
from wordlesim._cli import games, options, output
from wordlesim._solver.game import Game
from wordlesim.assistant._advice import advise
from wordlesim.assistant._games_file import GameLine, games_in
from wordlesim.assistant._history import cost_by_turn, reviews_of
from wordlesim.assistant._report import legend, marked
from wordlesim.assistant._review import Review, remarks, replay

Record: TypeAlias = dict[str, Any]

_CSV_VERSION, _COSTLIEST = 1, 5


class History(NamedTuple):
    rows: list[Record]
    reviews: list[Review]
    summary: Record


def review_file(
    path: str, lists: games.Lists, limit: int | None, seconds: float, runner: Runner
) -> History:
    start = cache(lambda mode: replace(lists, mode=mode).game())
    legal, left_out = _read(path, lists, start)
    if not legal:
        raise WordleSimError(f"{path} has no game to review: a line is an answer and its guesses")
    if repeats := sum(line.answer in (lists.past or ()) for line in legal.values()):
        output.note(
            f"note: --past has the answer of {output.counted(repeats, 'game')}, and each is "
            "reviewed as a repeat; give it only the answers from before the first game"
        )
    played = [(start(line.mode), line.answer, line.guesses) for line in legal.values()]
    reviews = list(reviews_of(played, limit, seconds, runner))
    rows = [_row(*game, found, limit) for game, found in zip(legal.items(), reviews, strict=True)]
    best = cache(lambda mode: advise(start(mode), max_guesses=limit, top=1, time_limit=seconds)[0])
    over = [row for row in rows if row["result"] != "unfinished"]
    turns = [
        {"line": row["line"], "answer": row["answer"], "turn": number, **turn}
        for row, found in zip(rows, reviews, strict=True)
        for number, turn in enumerate(turn_records(found), 1)
        if turn["cost"]
    ]
    summary = {
        "games": len(rows),
        "lost": sum(row["result"] == "lost" for row in rows),
        "unfinished": len(rows) - len(over),
        "lines_left_out": left_out,
        "mean_guesses": _mean([min(row["played"], limit or row["played"]) for row in over]),
        "best_play": _mean([best(row["mode"]).expected_guesses for row in over]),
        "best_play_exact": all(best(row["mode"]).exact for row in over),
        **{name: fmean(row[name] for row in rows) for name in ("skill", "luck")},
        "exact": all(found.exact for found in reviews),
        "cost_by_turn": cost_by_turn(reviews),
        "costliest": sorted(turns, key=lambda turn: -turn["cost"])[:_COSTLIEST],
    }
    return History(rows, reviews, summary)


def _mean(values: list[float]) -> float | None:
    return fmean(values) if values else None


def _read(
    path: str, lists: games.Lists, start: Callable[[str], Game]
) -> tuple[dict[int, GameLine], list[int]]:
    """The games by their lines' numbers, and the lines that are left out, each with a note."""
    listed, legal, left_out = lists.guesses or lists.answers, {}, []
    assert listed is not None
    for number, line in games_in(path, listed.words):
        where = f"note: {path}, line {number}"
        try:
            if isinstance(line, WordleSimError):
                raise line
            if (mode := line.mode or lists.mode) != lists.mode and options.is_given("--mode"):
                raise WordleSimError(f"its mode is {mode}, but --mode is {lists.mode}")
            states = replay(start(mode), line.answer, line.guesses)
            played = [guess for guess, _ in states[-1].history]
            for state, guess in zip(states[:-1], played, strict=True):
                if why := state.why_illegal(guess):
                    raise WordleSimError(f"{guess!r} {why}")
        except WordleSimError as error:
            output.note(f"{where} is left out: {error}")
            left_out.append(number)
        else:
            for remark in remarks(start(mode), line.answer, states):
                output.note(f"{where}: {remark}")
            legal[number] = GameLine(line.date, mode, states[0].encode(line.answer)[0], played)
    return legal, left_out


def _row(number: int, line: GameLine, found: Review, limit: int | None) -> Record:
    is_over = limit is not None and len(line.guesses) >= limit
    return {
        "line": number,
        **line._asdict(),
        "played": len(line.guesses),
        "result": "won" if found.won else "lost" if is_over else "unfinished",
        "cost": sum(turn.cost for turn in found.turns),
        **{name: getattr(found, name) for name in ("skill", "luck", "exact")},
    }


def turn_records(found: Review) -> list[Record]:
    return [vars(turn) | {"score": str(turn.score)} for turn in found.turns]


def as_json(history: History) -> Record:
    pairs = zip(history.rows, history.reviews, strict=True)
    rows = [row | {"turns": turn_records(found)} for row, found in pairs]
    return {"games": rows, "summary": history.summary}


def as_csv(rows: list[Record]) -> str:
    cells = ([*(row | {"guesses": " ".join(row["guesses"])}).values()] for row in rows)
    return table_csv(rows[0], cells, _CSV_VERSION)


def show(history: History) -> None:
    rows, _, summary = history
    names = [name for name in ("date", "mode") if {row[name] for row in rows} - {"", "normal"}]
    _print_records(
        [">line", *names, "answer", "guesses", "result", ">cost", ">skill", ">luck"], rows
    )
    counts = (f"{summary[name]:,} {name}" for name in ("lost", "unfinished") if summary[name])
    fields = {"games": ", ".join([f"{summary['games']:,}", *counts])}
    if left_out := summary["lines_left_out"]:
        fields["left out"] = output.counted(len(left_out), "line")
    if summary["mean_guesses"]:
        best = marked(summary["best_play"], summary["best_play_exact"], 2)
        fields["mean guesses"] = f"{summary['mean_guesses']:.2f}, where best play expects {best}"
    click.echo()
    output.print_fields(fields | {name: _cell(summary, name) for name in ("skill", "luck")})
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
    return " ".join(record[name]) if name == "guesses" else str(record[name])
