"""Fit the habits of `Human` to people's results, and judge the fit on days that it has not seen.

    python tools/fit_human.py judge FOLDER      # fits the first two thirds, and measures the rest
    python tools/fit_human.py fit FOLDER        # fits all days, and rewrites the bundled habits
    python tools/fit_human.py greens FOLDER     # the bundled model's all-greens rates, and people's

FOLDER has shares/ and, in people/, days.csv, openers.csv, chat-games.txt and family-games.txt;
NOTICE names their sources. No fit sees the chats' games, or any all-greens rate.
"""

import argparse
import csv
import json
from operator import itemgetter
from pathlib import Path

import numpy as np

import wordlesim as ws
from wordlesim._simulation.players import habits, human
from wordlesim._simulation.players.habits import Habits

FAVORITES = 100
ATTEMPTS = 1500
BANDS = 0.05, 0.1, 0.2  # of the model's all-greens rate
HALF_LIFE = 300  # days; people have been getting better
# Where each fitted habit starts, and the step by which its effect is measured.
START_AND_NUDGE = {
    "frequency": (0.3, 0.08),
    "likely": (4.5, 0.6),
    "repeats": (-0.5, 0.3),
    "letters": (-1.5, 0.5),
    "places": (0.6, 0.3),
    "pairs": (0.8, 0.4),
    "rarest_letter": (0.2, 0.2),
    "rarest_pair": (0, 0.15),
    "doubles": (0, 0.3),
    "consonants_first": (0.8, 0.3),
    "vowel_last": (-0.3, 0.3),
    "early_likely": (5, 0.6),
    "early_repeats": (-1.8, 0.5),
    "early_letters": (5, 0.8),
    "planning": (0.8, 0.25),
    "slipping": (0.2, 0.1),
}
START, NUDGES = np.array(list(START_AND_NUDGE.values()), float).T
CHANCES = np.isin(list(START_AND_NUDGE), ["planning", "slipping"])
GUESSES = np.array([7, 1, 2, 3, 4, 5, 6])  # a loss counts as seven
WORDS = ws.WordPool.named("nyt-guesses", weighted=True)
TRAITS = habits.traits(WORDS, human.likeliness(WORDS, "nyt-likely"))


def read_days(folder: Path, mode: str, thirds: range) -> tuple[list[str], np.ndarray]:
    """The answers by date, and each one's shares of games lost and won in one to six."""
    with open(folder / "people/days.csv") as file:
        days = [day for day in csv.DictReader(file) if day["mode"] == mode]
    days.sort(key=itemgetter("date"))
    days = days[thirds.start * len(days) // 3 : thirds.stop * len(days) // 3]
    keys = "fail", "s1", "s2", "s3", "s4", "s5", "s6"
    counts = {day["answer"]: [int(day[key]) for key in keys] for day in days}
    table = np.array(list(counts.values()))
    return list(counts), table / table.sum(axis=1, keepdims=True)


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


def model(fitted: Habits, mode: str, skill: float) -> ws.Human:
    skills = habits.skill_levels(skill)
    games = human.HumanEngine(WORDS, TRAITS, fitted, skills, mode, habits.people()[mode]["openers"])
    return human.human_of(WORDS, games)


def fit_habits(folder: Path, probing: tuple[float, float], thirds: range) -> Habits:
    """Damped Gauss-Newton, on each day's mean and shares, and on the shares of all days."""
    answers, seen = read_days(folder, "normal", thirds)
    recency = recency_of(answers)

    def misfit(values: np.ndarray) -> np.ndarray:
        errors = play(model(Habits(*values, *probing), "normal", 0.5), answers, ATTEMPTS) - seen
        overall = recency @ errors / len(answers) ** 0.5
        errors *= recency[:, None] ** 0.5
        return np.concatenate(
            [errors @ GUESSES, errors.ravel(), 2 * overall, [3 * overall @ GUESSES]]
        )

    values = START
    for step in range(6):
        errors = misfit(values)
        print(f"{errors @ errors:.2f}", *values.round(2))
        slopes = np.array([misfit(values + nudge) - errors for nudge in np.diag(NUDGES)]).T
        damping = np.eye(len(values)) * (0.05 + 0.03 * step)
        steps = np.linalg.solve(slopes.T @ slopes + damping, slopes.T @ errors)
        values = values - NUDGES * steps.clip(-2, 2)
        values = np.where(CHANCES, values.clip(0, 1), values)
    return Habits(*np.round([*values, *probing], 2).tolist())


def fit_hard_skill(folder: Path, fitted: Habits, thirds: range) -> float:
    """The mean skill at which the model takes as many guesses as people in hard mode."""
    answers, seen = read_days(folder, "hard", thirds)

    def bias(skill: float) -> float:
        errors = (play(model(fitted, "hard", skill), answers, 500) - seen) @ GUESSES
        return abs(errors @ recency_of(answers))

    return min((step / 20 for step in range(10, 21)), key=bias)


def recency_of(days: list[str]) -> np.ndarray:
    weights = 0.5 ** (np.arange(len(days))[::-1] / HALF_LIFE)
    return weights / weights.mean()


def fit(folder: Path, thirds: range) -> None:
    """Put the habits in the cached document, which every new Human reads."""
    document = habits.people()
    grids = {
        path.stem.split("-")[1]: read_grids(path) for path in (folder / "shares").glob("*.txt")
    }
    for mode in human.HUMAN_MODES:
        document[mode] = {"skill": 0.5, "openers": read_favorites(folder, mode)}
    probing = probing_of([rows for games in grids.values() for rows in games])
    fitted = fit_habits(folder, probing, thirds)
    document["habits"] = fitted._asdict()
    document["hard"]["skill"] = fit_hard_skill(folder, fitted, thirds)
    grids["chat"] = [rows[1:] for rows in read_grids(folder / "people/chat-games.txt")]
    document["all_greens"] = {
        name: {"games": len(games), "rate": round(np.mean([*map(is_all_greens, games)]), 4)}
        for name, games in sorted(grids.items())
    }


def measure(folder: Path) -> None:
    for name, mode in ("human", "normal"), ("human", "hard"), ("robot", "normal"):
        player = ws.Human(mode=mode) if name == "human" else ws.Robot("nyt-guesses")
        answers, seen = read_days(folder, mode, range(2, 3))
        played = play(player, answers, 10_000)
        ours, theirs = played @ GUESSES, seen @ GUESSES
        errors, correlation = ours - theirs, np.corrcoef(ours, theirs)[0, 1]
        print(f"{name}, {mode}, {len(answers)} days: correlation {correlation:.3f}")
        print(f"  mean error {abs(errors).mean():.3f}, bias {errors.mean():+.3f}")
        print("  % lost, and won in 1 to 6:", *((100 * x.mean(0)).round(1) for x in (played, seen)))
        print(
            "  furthest:", *(f"{answers[i]} {errors[i]:+.1f}" for i in np.argsort(-abs(errors))[:9])
        )


def measure_greens(folder: Path) -> None:
    """How far people's all-greens rate on one answer lies from the model's."""
    for chat in "chat", "family":
        games = read_grids(folder / f"people/{chat}-games.txt")
        answers, rows = np.unique([game[0] for game in games], return_inverse=True)
        result = ws.simulate(ws.Human(), answers.tolist(), 4000, max_guesses=6, rng=1)
        expected = (result.all_greens / result.attempts)[rows]
        seen = np.array([is_all_greens(game[1:]) for game in games])
        print(f"{chat}, {len(answers):,} answers: {expected.mean():.1%}, people {seen.mean():.1%}")
        bands = np.digitize(expected, BANDS)
        for band, least in enumerate([0, *BANDS]):
            part = bands == band
            low, high = people_interval(rows[part], seen[part])
            error, most = model_error(rows[part], (seen - expected)[part])
            print(
                f"  from {least:3.0%}: {part.sum():5,} games, model {expected[part].mean():5.1%}, "
                f"people {seen[part].mean():5.1%} ({low:.1%} to {high:.1%}), "
                f"error on one answer {error:.1%} (at most {most:.1%})"
            )
        error, most = model_error(rows, seen - expected)
        print(f"  in all: error on one answer {error:.1%} (at most {most:.1%})")


def resampled_ratios(sums: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """A bootstrap over answers, since one answer's games are not independent."""
    sums, counts = sums[counts > 0], counts[counts > 0]
    picks = np.random.default_rng(1).integers(len(sums), size=(4000, len(sums)))
    return sums[picks].sum(axis=1) / counts[picks].sum(axis=1)


def people_interval(answers: np.ndarray, seen: np.ndarray) -> np.ndarray:
    ratios = resampled_ratios(np.bincount(answers, seen), np.bincount(answers))
    return np.quantile(ratios, [0.025, 0.975])


def model_error(answers: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """The root mean square of the model's error on an answer, and its 95% interval's upper end.

    Two games on one answer share that error but not their luck, so the product of their residuals
    estimates its square.
    """
    games = np.bincount(answers)
    products = np.bincount(answers, residuals) ** 2 - np.bincount(answers, residuals**2)
    pairs = games * (games - 1)
    squares = products.sum() / pairs.sum(), np.quantile(resampled_ratios(products, pairs), 0.975)
    return np.sqrt(np.maximum(squares, 0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit or judge the model of people.")
    parser.add_argument("action", choices=["fit", "judge", "greens"])
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "fit":
        fit(arguments.folder, range(3))
        Path(habits.PEOPLE).write_text(json.dumps(habits.people(), indent=1) + "\n")
    elif arguments.action == "greens":
        measure_greens(arguments.folder)
    else:
        fit(arguments.folder, range(2))
        measure(arguments.folder)
