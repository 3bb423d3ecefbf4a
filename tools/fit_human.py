"""Fit the habits of `Human` to people's results, and measure it on days that it has not seen.

    python tools/fit_human.py fit FOLDER        # rewrites the bundled habits, in a few minutes
    python tools/fit_human.py measure FOLDER

FOLDER has people/days.csv, people/openers.csv, people/chat-games.txt and shares/; docs/people.md
names their sources. The fit leaves out every fourth day, and never sees the chat's games.
"""

import argparse
import csv
import json
from datetime import date
from pathlib import Path

import numpy as np

import wordlesim as ws
from wordlesim._simulation.players import habits, human
from wordlesim._simulation.players.habits import Habits

HELD_OUT = 4
FAVORITES = 100
START = Habits(0.3, 3, -0.5, -0.5, 0, 1.5, 4, -1.5, 2, 0, 0)
NUDGES = np.array([0.08, 0.6, 0.3, 0.5, 0.3, 0.4, 0.6, 0.5, 0.8])
GUESSES = np.array([7, 1, 2, 3, 4, 5, 6])  # a loss counts as seven
WORDS = ws.WordPool.named("nyt-guesses", weighted=True)
TRAITS = habits.traits(WORDS, human.likely_words())


def read_days(folder: Path, mode: str, fitted: bool) -> tuple[list[str], np.ndarray]:
    """The answers, and each one's shares of games lost and won in one to six."""
    with open(folder / "people/days.csv") as file:
        days = {
            day["answer"]: [int(day[key]) for key in ("fail", "s1", "s2", "s3", "s4", "s5", "s6")]
            for day in csv.DictReader(file)
            if day["mode"] == mode
            and bool(date.fromisoformat(day["date"]).toordinal() % HELD_OUT) == fitted
        }
    counts = np.array(list(days.values()))
    return list(days), counts / counts.sum(axis=1, keepdims=True)


def read_favorites(folder: Path, mode: str) -> dict[str, float]:
    with open(folder / "people/openers.csv") as file:
        counts = {row["word"]: int(row[mode]) for row in csv.DictReader(file)}
    total, favorites = sum(counts.values()), sorted(counts, key=counts.get, reverse=True)
    return {word: round(counts[word] / total, 4) for word in favorites[:FAVORITES]}


def read_grids(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines()]


def is_all_greens(rows: list[str]) -> bool:
    return rows[-1] == "GGGGG" and not any("Y" in row for row in rows)


def play(player: ws.Human | ws.Robot, answers: list[str], attempts: int) -> np.ndarray:
    return ws.simulate(player, answers, attempts, max_guesses=6, rng=1).histograms / attempts


def probing_of(games: list[list[str]]) -> tuple[float, float]:
    """How often the second row, and then the third, gives up a green of the first."""

    def gives_up(rows: list[str], turn: int) -> bool:
        return any(first == "G" != later for first, later in zip(rows[0], rows[turn], strict=True))

    green = [rows for rows in games if "G" in rows[0] and len(rows) > 1]
    probes = [rows for rows in green if gives_up(rows, 1) and len(rows) > 2]
    return len(probes) / len(green), sum(gives_up(rows, 2) for rows in probes) / len(probes)


def fit(folder: Path, mode: str, probing: tuple[float, float]) -> Habits:
    """Damped Gauss-Newton, on each day's mean and shares, and on the shares of all days."""
    answers, seen = read_days(folder, mode, fitted=True)

    def misfit(values: np.ndarray) -> np.ndarray:
        player = ws.Human(mode=mode)
        vars(player)["_games"] = human.HumanGames(WORDS, TRAITS, Habits(*values, *probing), mode)
        errors = play(player, answers, 1500) - seen
        overall = errors.mean(axis=0) * len(answers) ** 0.5
        return np.concatenate(
            [errors @ GUESSES, errors.ravel(), 6 * overall, [3 * overall @ GUESSES]]
        )

    values = np.array(START[:-2], float)
    for step in range(8):
        errors = misfit(values)
        print(mode, f"{errors @ errors:.2f}", values.round(2))
        slopes = np.array([misfit(values + nudge) - errors for nudge in np.diag(NUDGES)]).T
        damping = np.eye(len(values)) * (0.05 + 0.03 * step)
        steps = np.linalg.solve(slopes.T @ slopes + damping, slopes.T @ errors)
        values -= NUDGES * steps.clip(-2, 2)
    return Habits(*np.round([*values, *probing], 2).tolist())


def write(folder: Path) -> None:
    document = habits.people()  # the cached one, which the fit's players read
    grids = {
        path.stem.split("-")[1]: read_grids(path) for path in (folder / "shares").glob("*.txt")
    }
    probing = probing_of([rows for games in grids.values() for rows in games])
    for mode, chances in ("normal", probing), ("hard", (0, 0)):  # no grid shows a hard-mode probe
        document[mode] = {"habits": START._asdict(), "openers": read_favorites(folder, mode)}
        document[mode]["habits"] = fit(folder, mode, chances)._asdict()
    grids["chat"] = [rows[1:] for rows in read_grids(folder / "people/chat-games.txt")]
    document["all_greens"] = {
        name: {"games": len(games), "rate": round(np.mean([*map(is_all_greens, games)]), 4)}
        for name, games in sorted(grids.items())
    }
    Path(habits.PEOPLE).write_text(json.dumps(document, indent=1) + "\n")


def measure(folder: Path) -> None:
    for name, mode in ("human", "normal"), ("human", "hard"), ("robot", "normal"):
        player = ws.Human(mode=mode) if name == "human" else ws.Robot("nyt-guesses")
        answers, seen = read_days(folder, mode, fitted=False)
        played = play(player, answers, 10_000)
        ours, theirs = played @ GUESSES, seen @ GUESSES
        errors, correlation = ours - theirs, np.corrcoef(ours, theirs)[0, 1]
        print(f"{name}, {mode}, {len(answers)} days: correlation {correlation:.3f}")
        print(f"  mean error {abs(errors).mean():.3f}, bias {errors.mean():+.3f}")
        print("  % lost, and won in 1 to 6:", *((100 * x.mean(0)).round(1) for x in (played, seen)))
        print(
            "  furthest:", *(f"{answers[i]} {errors[i]:+.1f}" for i in np.argsort(-abs(errors))[:9])
        )
    chat = [rows[0] for rows in read_grids(folder / "people/chat-games.txt")]
    for name, seen in habits.people()["all_greens"].items():
        words = chat if name == "chat" else [name]
        answers = ws.WordPool(words, np.ones(len(words)))
        result = ws.simulate(ws.Human(), answers, 10**6 // len(answers), max_guesses=6, rng=1)
        print(f"all greens on {name}: {result.all_greens_rate:.1%}, and people {seen['rate']:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit or measure the model of people.")
    parser.add_argument("action", choices=["fit", "measure"])
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "fit":
        write(arguments.folder)
    measure(arguments.folder)
