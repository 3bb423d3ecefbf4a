"""Fit the model of how people play to real shares, and measure its accuracy.

    pip install scipy
    python tools/fit_shares.py fit FOLDER        # rewrites the bundled coefficients
    python tools/fit_shares.py measure FOLDER docs/shares.png

FOLDER has a file for each day, named NUMBER-ANSWER.txt. The fit maximizes the likelihood of the
rows given the day's answer. No coefficient belongs to one word, letter or position, so it
cannot learn an answer.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import wordlesim as ws
from wordlesim import plots, shares
from wordlesim.shares import Share, _play
from wordlesim.shares._model import Model, codes_of
from wordlesim.shares._play import CODES, STAGE_AFTER, STAGES, START, Coefficients

Days = dict[str, list[Share]]

GAME = ws.Game.wordle()
SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50)
SAMPLES = 1000
SHRINKAGE = 1.0


def fit(days: Days) -> Coefficients:
    words = _play.word_features(GAME.guesses)
    groups = dict.fromkeys(STAGES, tuple(words)) | {"rows": tuple(_play.row_features())}
    steps = {answer: count_steps(found) for answer, found in days.items()}
    codes = {answer: ws.score_matrix(GAME.guesses, [answer])[:, 0] for answer in days}

    def unpack(vector: np.ndarray) -> Coefficients:
        values = iter(vector.tolist())
        return {group: {name: next(values) for name in names} for group, names in groups.items()}

    def loss(vector: np.ndarray) -> float:
        coefficients, total = unpack(vector), SHRINKAGE * vector @ vector
        weights = _play.guess_weights(words, coefficients)
        favor = _play.transitions(coefficients, hard=False)
        for answer in days:
            by_stage = np.stack([np.bincount(codes[answer], kind, CODES) for kind in weights.T])
            chances = (by_stage + _play.FLOOR)[STAGE_AFTER] * favor
            total -= (steps[answer] * np.log(chances / chances.sum(1, keepdims=True))).sum()
        return float(total / sum(counts.sum() for counts in steps.values()))

    start = np.zeros(sum(map(len, groups.values())))
    return unpack(minimize(loss, start, method="BFGS", tol=1e-5).x.round(3))


def count_steps(found: list[Share]) -> np.ndarray:
    """How often each row followed each other. A day counts by the root of its shares, so that a
    large one does not drown the rest."""
    codes, counts = codes_of(found), np.zeros((CODES + 1, CODES))
    before = np.column_stack([np.full(len(codes), START), codes[:, :-1]])
    np.add.at(counts, (before[codes >= 0], codes[codes >= 0]), 1)
    return counts * (1000 / len(found)) ** 0.5


def trials(
    model: Model, answer: str, own: list[Share], size: int, other: list[Share]
) -> np.ndarray:
    """For random samples, a fifth from `other` if any: is the first word right, and how sure."""
    rng, strays, results = random.Random(size), size // 5 if other else 0, []
    for _ in range(SAMPLES):
        draw = rng.sample if size - strays <= len(own) else lambda items, k: rng.choices(items, k=k)
        chances = model.posterior(draw(own, k=size - strays) + rng.sample(other, strays))
        results.append((GAME.answers[chances.argmax()] == answer, chances.max()))
    return np.array(results)


def measure(days: Days, picture: Path) -> None:
    figure, axes = plots._figure(1)
    for color, (answer, own) in enumerate(days.items()):
        others = {word: found for word, found in days.items() if word != answer}
        strays = [share for found in others.values() for share in found]
        fits = {"bundled": (_play.fitted(), "-"), "fitted without this day": (fit(others), "--")}
        for name, (coefficients, line) in fits.items():
            model = Model(GAME, np.ones(len(GAME.answers)), coefficients)
            results = {size: trials(model, answer, own, size, []) for size in SIZES}
            right = {size: found[:, 0].mean() for size, found in results.items()}
            mixed = trials(model, answer, own, 200, strays)[:, 0].mean()
            pooled = np.concatenate(list(results.values()))
            sure = pooled[pooled[:, 1] >= 0.95, 0].mean()
            figures = ", ".join(f"{right[size]:.1%} from {size}" for size in (10, 20, 50))
            print(f"{answer}, {name}: {figures}, {mixed:.1%} from 200 mixed, {sure:.1%} when sure")
            percents = [100 * share for share in right.values()]
            axes.plot(SIZES, percents, f"C{color}.{line}", label=f"{answer}, {name}")
    axes.set(xlabel="shares", ylabel="% of samples", title="How often the first word is right")
    axes.legend(frameon=False)
    plots._finish(figure, picture)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit or measure the model of shared grids.")
    parser.add_argument("job", choices=["fit", "measure"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("picture", type=Path, nargs="?", default=Path("shares.png"))
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("*-*.txt"))
    days = {file.stem.partition("-")[2]: shares.parse(file.read_text()) for file in files}
    if arguments.job == "fit":
        Path(_play.COEFFICIENTS_FILE).write_text(json.dumps(fit(days), indent=2) + "\n")
    else:
        measure(days, arguments.picture)


if __name__ == "__main__":
    main()
