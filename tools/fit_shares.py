"""Fit how far to trust the reading of shared grids, and judge it on days that it has not seen.

    pip install scipy
    python -m tools.fit_shares REFERENCE docs/images/shares.png

It prints the accuracy, draws the calibration, and rewrites the bundled coefficients, in about five
minutes. REFERENCE has shares/NUMBER-ANSWER.txt for each day of strangers, and people/chat-games.txt
and people/family-games.txt; NOTICE names their sources. No coefficient belongs to one word, letter
or position, so the fit cannot learn an answer.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize

import wordlesim as ws
from wordlesim import plots, shares
from wordlesim._base.tasks import Runner
from wordlesim.shares import Share, _infer, _model
from wordlesim.shares._model import CROWDS, Look, Model, normalized
from wordlesim.shares._table import Grids

ANY_WORD = _infer.any_word()
SIZES = 3, 5, 10, 20, 50  # of the samples of strangers
SAMPLES = 30  # of each size, from each day
CHAT_STEP = 3  # every so many of the chat's days are used
# The words to simulate are chosen with these, which owe nothing to the days that are judged.
UNFITTED_TRUST = {"trusted_rows": 10, "decline": 0.1, "most_power": 1}
UNFITTED = {
    "strangers": {"opener": 100, "later": 100} | UNFITTED_TRUST,
    "group": {"opener": 1, "later": 10} | UNFITTED_TRUST,
}
SOURCE_WEIGHTS = {"strangers": 1, "chat": 2, "family": 1}  # the strangers had only two answers
BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


class SharedDay(NamedTuple):
    source: str
    answer: str
    shares: list[Share]


def read_days(folder: Path) -> list[SharedDay]:
    paths = sorted((folder / "shares").glob("*-*.txt"))
    days = [
        SharedDay("strangers", path.stem[-5:], shares.parse(path.read_text())) for path in paths
    ]
    for source in "chat", "family":
        games = defaultdict(list)
        for answer, *cells in map(str.split, (folder / f"people/{source}-games.txt").open()):
            rows = [ws.WordScore(cell) for cell in cells if len(cell) == 5 and cell.isupper()]
            games[answer].append(Share(None, rows, "hard" in cells, str(rows[-1]) == "GGGGG"))
        days += [SharedDay(source, *game) for game in games.items() if game[0] in ANY_WORD]
    return days


class Case(NamedTuple):
    """What a user would paste, with the games that were simulated for it."""

    day: SharedDay
    half: int  # of the days, which alternate
    grids: Grids
    looks: list[Look]
    at_answer: Look


def cases_of(model: Model, days: list[SharedDay]) -> list[Case]:
    """A chat's whole day, or a sample of strangers."""
    rng = random.Random(1)
    runner = Runner()
    cases = []
    for source in SOURCE_WEIGHTS:
        own = [day for day in days if day.source == source][:: CHAT_STEP if source == "chat" else 1]
        for number, day in enumerate(own):
            sets = [day.shares]
            if source == "strangers":
                sets = [rng.sample(day.shares, size) for size in SIZES * SAMPLES]
            cases += [case_of(model, day._replace(shares=s), number % 2, runner) for s in sets]
    return cases


def case_of(model: Model, day: SharedDay, half: int, runner: Runner) -> Case:
    grids = Grids.of(day.shares)
    with runner.meter(0, "games") as meter:
        looks = [look for look, _, _ in model.looks(grids, model.prior, runner, meter)]
        at_answer = model.played(grids, np.array([ANY_WORD.index(day.answer)]), runner, meter)
    return Case(day, half, grids, looks, at_answer)


def minimize(loss, start: list[float], steps: list[float], bounds: list) -> list[float]:
    simplex = [start, *(start + np.diag(steps))]
    options = {"xatol": 0.02, "fatol": 0.002, "initial_simplex": simplex}
    return optimize.minimize(loss, start, method="Nelder-Mead", bounds=bounds, options=options).x


def fit_independence(model: Model, crowd: str, cases: list[Case]) -> None:
    """That under which these grids are likeliest, given their answers."""

    def loss(logs: np.ndarray) -> float:
        opener, later = np.exp(logs).round(2).tolist()
        model.coefficients[crowd] |= {"opener": opener, "later": later}
        found = (model.evidence(case.grids, crowd, case.at_answer) for case in cases)
        return -np.mean([usual + gains.item() for usual, gains in found])

    loss(minimize(loss, [1, 3], [2, 2], [(-3, 7)] * 2))


def evidence_of(model: Model, case: Case) -> dict:
    evidence = {}
    for look in case.looks:
        model.add_evidence(evidence, case.grids, look)
    return evidence


def posterior(model: Model, case: Case, evidence: dict) -> tuple[np.ndarray, str]:
    logs, crowd = model.log_odds(evidence, case.grids, model.prior)
    return normalized(logs), crowd


def fit_trust(model: Model, cases: list[Case]) -> None:
    """For the best mean log probability of the answer. The two crowds share the number of rows
    that are trusted in full, since the one group in the data always has more. The greatest power
    is fitted last, so that the sets with few rows do not steepen the decline for those with many.
    """
    evidence = [evidence_of(model, case) for case in cases]
    sources = [case.day.source for case in cases]
    weights = [SOURCE_WEIGHTS[source] / sources.count(source) for source in sources]

    def loss() -> float:
        truths = [
            posterior(model, case, found)[0][ANY_WORD.index(case.day.answer)]
            for case, found in zip(cases, evidence, strict=True)
        ]
        return -np.dot(weights, np.log(truths))

    def with_declines(values: np.ndarray) -> float:
        log_rows, *declines = values.round(3).tolist()
        shared = {"trusted_rows": round(2**log_rows, 1), "most_power": 1}
        for crowd, decline in zip(CROWDS, declines, strict=True):
            model.coefficients[crowd] |= shared | {"decline": decline}
        return loss()

    def with_most_power(values: np.ndarray) -> float:
        for crowd in CROWDS:
            model.coefficients[crowd]["most_power"] = values.round(2).item()
        return loss()

    bounds = [(0, 6), (0, 0.6), (0, 0.6)]
    with_declines(minimize(with_declines, [3.3, 0.25, 0.25], [0.7, 0.1, 0.1], bounds))
    with_most_power(minimize(with_most_power, [1.1], [0.2], [(1, 2)]))


def fit(model: Model, cases: list[Case]) -> None:
    for crowd, source in ("group", "family"), ("strangers", "strangers"):
        fit_independence(model, crowd, [case for case in cases if case.day.source == source])
    fit_trust(model, cases)


def judge(model: Model, cases: list[Case]) -> dict[str, np.ndarray]:
    """Every other day is judged by a fit to the rest. Returns a table for each source."""
    results = defaultdict(list)
    for half in 0, 1:
        fit(model, [case for case in cases if case.half != half])
        for case in (case for case in cases if case.half == half):
            source, answer, found = case.day
            chances, crowd = posterior(model, case, evidence_of(model, case))
            chances, is_doubted = _infer.allowing_for_a_mix(model, found, chances, crowd)
            truth = chances[ANY_WORD.index(answer)]
            row = len(found), chances.max(), truth == chances.max(), np.log(truth), is_doubted
            results[source].append(row)
    return {source: np.array(rows).T for source, rows in results.items()}


def report(results: dict[str, np.ndarray], picture: Path) -> None:
    figure, axes = plots._figure(1)
    axes.plot([0, 100], [0, 100], ":", color="gray")
    for source, (sizes, stated, right, logs, doubted) in results.items():
        is_sure = stated >= 0.95
        print(f"{source}, {len(sizes)} sets: stated {stated.mean():.1%}, right {right.mean():.1%}")
        print(f"  log score {logs.mean():.2f}, warned {doubted.mean():.1%}")
        print(f"  wrong at 95% or more: {is_sure @ (1 - right):.0f} of {is_sure.sum()}")
        for size in SIZES if source == "strangers" else ():
            some = sizes == size
            print(f"  {size}: stated {stated[some].mean():.0%}, right {right[some].mean():.0%}")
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
    parser = argparse.ArgumentParser(description="Fit and judge the reading of shared grids.")
    parser.add_argument("reference", type=Path)
    parser.add_argument("picture", type=Path)
    given = parser.parse_args()
    model = _infer.model_for(ANY_WORD, None, Runner())
    model.coefficients = UNFITTED
    cases = cases_of(model, read_days(given.reference))
    report(judge(model, cases), given.picture)
    fit(model, cases)
    text = json.dumps(model.coefficients, indent=2)
    Path(_model.COEFFICIENTS_FILE).write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
