"""Fit the model of how people play to real shares, and judge it on days that it has not seen.

    pip install scipy
    python tools/fit_shares.py fit FOLDER        # rewrites the bundled coefficients
    python tools/fit_shares.py judge FOLDER docs/shares.png

FOLDER has shares/NUMBER-ANSWER.txt for each day of strangers, and people/chat-games.txt and
people/family-games.txt; docs/shares.md names their sources. No coefficient belongs to one word,
letter or position, so the fit cannot learn an answer.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

import wordlesim as ws
from wordlesim import plots, shares
from wordlesim.shares import Share, _infer, _play
from wordlesim.shares._model import CROWDS, Grids, Model, tempered
from wordlesim.shares._play import AGREED, CODES, STAGE_AFTER, STAGES, START

GUESSES, ANY_WORD = ws.WordPool("nyt-guesses"), _infer.any_word()
SIZES, SAMPLES = (3, 5, 10, 20, 50), 60  # of strangers, from each day
SHARES = {"strangers": 3, "chat": 0.5, "family": 0.5}  # in the fit, as each chat is only 8 people
SHRINKAGE = 1e-4
BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


class Day(NamedTuple):
    source: str
    answer: str
    shares: list[Share]


def read_days(folder: Path) -> list[Day]:
    paths = sorted((folder / "shares").glob("*-*.txt"))
    days = [Day("strangers", path.stem[-5:], shares.parse(path.read_text())) for path in paths]
    for source in "chat", "family":
        games = defaultdict(list)
        for answer, *cells in map(str.split, (folder / f"people/{source}-games.txt").open()):
            rows = [ws.WordScore(cell) for cell in cells if len(cell) == 5 and cell.isupper()]
            games[answer].append(Share(None, rows, "hard" in cells, str(rows[-1]) == "GGGGG"))
        days += [Day(source, *game) for game in games.items() if game[0] in GUESSES]
    return days


def as_sets(days: list[Day], samples: int = SAMPLES) -> list[Day]:
    """What a user would paste: a chat's whole day, or a sample of strangers."""
    rng, sets = random.Random(1), [day for day in days if day.source != "strangers"]
    for day in days:
        for size in SIZES * samples * (day.source == "strangers"):
            sets.append(day._replace(shares=rng.sample(day.shares, size)))
    return sets


def steps_of(days: list[Day]) -> np.ndarray:
    """Rows of (day, stage, before, code, weight). A family's equal beginnings count once,
    and a day of strangers by the root of its size."""
    steps = defaultdict(list)
    for number, (source, _, found) in enumerate(days):
        codes, before, _, _, matched = Grids.of(found)
        kept = (codes >= 0) & ((matched == 0) | (source != "family"))
        stages = np.where((before == START) & (source == "family"), AGREED, STAGE_AFTER[before])
        weight = len(found) ** -0.5 if source == "strangers" else 1
        columns = np.broadcast_arrays(number, stages[kept], before[kept], codes[kept], weight)
        steps[source].append(np.column_stack(columns).astype(float))
    tables = {source: np.vstack(some) for source, some in steps.items()}
    for source, table in tables.items():
        table[:, 4] *= SHARES[source] / table[:, 4].sum()
    return np.vstack(list(tables.values()))


def fit_play(days: list[Day]) -> dict:
    """Maximum likelihood of the rows given the day's answer, with the gradient worked out."""
    words, rows = _play.word_features(GUESSES), _play.row_features()
    by_word = np.column_stack(list(words.values())).astype(float)
    by_step = np.pad(np.stack(list(rows.values()), -1).astype(float), [(0, 1), (0, 0), (0, 0)])
    steps, which = np.unique((table := steps_of(days))[:, :4], axis=0, return_inverse=True)
    (day, stage, before, code), weight = steps.T.astype(int), np.bincount(which, table[:, 4])
    cells = ws.score_matrix(GUESSES, [d.answer for d in days]) + CODES * np.arange(len(days))
    starts = np.arange(len(GUESSES) + 1) * len(days)
    gives = sparse.csr_array((np.ones(cells.size), cells.ravel(), starts))  # by guess, (day, code)
    split, each = len(STAGES) * len(words), np.arange(len(day))

    def loss(vector: np.ndarray) -> tuple[float, np.ndarray]:
        shares_of = special.softmax(by_word @ vector[:split].reshape(len(STAGES), -1).T, axis=0)
        chances = (1 - _play.RANDOM_GUESSES) * shares_of + _play.RANDOM_GUESSES / len(GUESSES)
        mass = (gives.T @ chances).reshape(len(days), CODES, -1)[day, :, stage] + _play.FLOOR
        fitted = mass * np.exp(by_step @ vector[split:])[before]
        fitted /= fitted.sum(axis=1, keepdims=True)
        errors = weight[:, None] * fitted
        errors[each, code] -= weight
        by_before, by_cell = np.zeros((CODES + 1, CODES)), np.zeros((len(days), len(STAGES), CODES))
        np.add.at(by_before, before, errors)
        np.add.at(by_cell, (day, stage), errors / mass)
        pull = gives @ by_cell.transpose(0, 2, 1).reshape(-1, len(STAGES))
        pull = (1 - _play.RANDOM_GUESSES) * shares_of * (pull - (pull * shares_of).sum(axis=0))
        slope = np.append(pull.T @ by_word, np.tensordot(by_before, by_step))
        value = -weight @ np.log(fitted[each, code]) + SHRINKAGE * vector @ vector
        return value, slope + 2 * SHRINKAGE * vector

    found = optimize.minimize(
        loss, np.zeros(split + len(rows)), jac=True, method="L-BFGS-B", tol=1e-6
    )
    values, groups = iter(found.x.round(3).tolist()), dict.fromkeys(STAGES, words) | {"rows": rows}
    return {group: {name: next(values) for name in names} for group, names in groups.items()}


def fit_crowd(model: Model, crowd: str, sets: list[Day]) -> dict:
    """The independences under which these sets are likeliest, given their answers."""
    pairs = [(Grids.of(day.shares), np.array([ANY_WORD.index(day.answer)])) for day in sets]

    def loss(logs: np.ndarray) -> float:
        model.coefficients[crowd] = dict(
            zip(("opener", "later"), np.exp(logs).round(2).tolist(), strict=True)
        )
        return -sum(model.evidence(grids, crowd, column).item() for grids, column in pairs)

    options = {"xatol": 0.05, "fatol": 0.05, "initial_simplex": [[1, 3], [3, 3], [1, 5]]}
    loss(
        optimize.minimize(
            loss, [1, 3], method="Nelder-Mead", bounds=[(-3, 7)] * 2, options=options
        ).x
    )
    return model.coefficients[crowd]


def fit_trust(model: Model, sets: list[Day]) -> dict:
    """For the best mean log probability of the answer. The strangers weigh as both chats."""
    truths, sizes = [ANY_WORD.index(d.answer) for d in sets], [[len(d.shares)] for d in sets]
    grids, sources = [Grids.of(day.shares) for day in sets], [day.source for day in sets]
    evidence = np.array([[model.evidence(g, crowd, None) for g in grids] for crowd in CROWDS])
    evidence = (evidence - evidence.max(axis=(0, 2), keepdims=True)).astype(np.float32)
    weights = np.array(
        [(1 + (source == "strangers")) / sources.count(source) for source in sources]
    )

    def loss(values: np.ndarray) -> float:
        logs = np.log(model.prior) + tempered(evidence, np.array(sizes), as_trust(values))
        return weights @ (special.logsumexp(logs, axis=1) - logs[np.arange(len(sets)), truths])

    def as_trust(values: np.ndarray) -> dict:
        return dict(zip(("one share", "decline"), values.round(3).tolist(), strict=True))

    options = {
        "xatol": 0.01,
        "fatol": 0.001,
        "initial_simplex": [[0.95, 0.05], [0.8, 0.05], [0.95, 0.1]],
    }
    bounds = [(0.3, 1), (0, 0.5)]
    return as_trust(
        optimize.minimize(loss, [1, 0.1], method="Nelder-Mead", bounds=bounds, options=options).x
    )


def fit(days: list[Day]) -> Model:
    model = Model(ws.Game(ANY_WORD, GUESSES), ANY_WORD.weights, fit_play(days))
    sets = as_sets(days, 30)
    fit_crowd(model, "group", [day for day in sets if day.source == "family"])
    fit_crowd(model, "strangers", [day for day in sets if day.source == "strangers"])
    chat = [day for day in sets if day.source == "chat"]
    model.coefficients["trust"] = fit_trust(
        model, [d for d in sets if d.source != "chat"] + chat[::5]
    )
    return model


def judge(days: list[Day], picture: Path) -> None:
    """Every other day is judged by a fit to the rest."""
    results = defaultdict(list)
    for half in 0, 1:
        model = fit(days[half::2])
        for source, answer, found in as_sets(days[1 - half :: 2]):
            chances, is_doubted = _infer.probabilities_of(model, found)
            truth = chances[ANY_WORD.index(answer)]
            row = len(found), chances.max(), truth == chances.max(), np.log(truth), is_doubted
            results[source].append(row)
    figure, axes = plots._figure(1)
    axes.plot([0, 100], [0, 100], ":", color="gray")
    for source, rows in results.items():
        sizes, stated, right, logs, doubted = np.array(rows).T
        print(
            f"{source}, {len(rows)} sets: stated {stated.mean():.1%}, right {right.mean():.1%},",
            end=" ",
        )
        print(f"log score {logs.mean():.2f}, warned {doubted.mean():.1%},", end=" ")
        print(f"wrong at 95% or more {(stated >= 0.95) @ (1 - right):.0f} of {sum(stated >= 0.95)}")
        if source == "strangers":
            print(*(f"  {right[sizes == size].mean():.0%} from {size}" for size in SIZES))
        bins = np.digitize(stated, BINS)
        filled = [bins == number for number in np.unique(bins) if sum(bins == number) >= 10]
        x, y, count = np.array([(stated[b].mean(), right[b].mean(), b.sum()) for b in filled]).T
        errors = 196 * np.sqrt(x * (1 - x) / count)
        axes.errorbar(100 * x, 100 * y, errors, fmt="o-", capsize=2, linewidth=1, label=source)
    axes.set(xlabel="stated probability of the first word, %", ylabel="% of sets where it is right")
    axes.set(xlim=(0, 101), ylim=(0, 101))
    axes.legend(frameon=False)
    plots._finish(figure, picture)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit or judge the model of shared grids.")
    parser.add_argument("job", choices=["fit", "judge"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("picture", type=Path, nargs="?", default=Path("shares.png"))
    arguments = parser.parse_args()
    days = read_days(arguments.folder)
    if arguments.job == "fit":
        text = json.dumps(fit(days).coefficients, indent=2)
        Path(_play.COEFFICIENTS_FILE).write_text(text + "\n")
    else:
        judge(days, arguments.picture)


if __name__ == "__main__":
    main()
