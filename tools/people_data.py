"""The New York Times's sample of people's games, day by day.

Two folders hold it, and NOTICE names their source. The reference folder has people/sample-days.csv,
with each day's results. The folder of guesses is that source's data/wordle/guesses_by_round, with
a file for each mode and day. Only the days of sample-days.csv are read from it.
"""

import csv
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wordlesim as ws

MODES = "normal", "hard"
ROUNDS = 6
WORDS = ws.WordPool.named("nyt-guesses", weighted=True)
GUESSES = np.array([7, 1, 2, 3, 4, 5, 6])  # for each column of results; a loss counts as seven


class Days(NamedTuple):
    """Some days of one mode, in order."""

    mode: str
    dates: list[str]
    answers: list[str]
    games: np.ndarray
    results: np.ndarray  # by day, the shares of games lost and won in one to six guesses
    wrong: np.ndarray | None = None  # by day, round and word, the share of games that guessed it

    def part(self, days: slice) -> "Days":
        return Days(self.mode, *(field if field is None else field[days] for field in self[1:]))


def read_days(reference: Path, mode: str, name: str = "sample-days.csv") -> Days:
    with open(reference / "people" / name, encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["mode"] == mode]
    rows.sort(key=lambda row: row["date"])
    keys = "fail", "s1", "s2", "s3", "s4", "s5", "s6"
    counts = np.array([[int(row[key]) for key in keys] for row in rows])
    games = counts.sum(axis=1)
    dates = [row["date"] for row in rows]
    answers = [row["answer"] for row in rows]
    return Days(mode, dates, answers, games, counts / games[:, None])


def with_guesses(days: Days, folder: Path) -> Days:
    """The same days with their wrong guesses. The winning ones are left out."""
    columns = {word: column for column, word in enumerate(WORDS)}
    wrong = np.zeros((len(days.dates), ROUNDS, len(WORDS)), np.float32)
    for day, (date, answer) in enumerate(zip(days.dates, days.answers, strict=True)):
        path = folder / days.mode / f"guesses-by-round-{days.mode}-{date}-{answer}.json"
        for turn, counts in enumerate(json.loads(path.read_bytes())[:ROUNDS]):
            known = {columns[word]: count for word, count in counts.items() if word in columns}
            wrong[day, turn, list(known)] = list(known.values())
        wrong[day, :, columns[answer]] = 0
        wrong[day] /= days.games[day]
    return days._replace(wrong=wrong)
