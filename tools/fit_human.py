"""Fit the model of people to their real guesses, and judge it on days that it has not seen.

    python -m tools.fit_human judge REFERENCE GUESSES  # fits two thirds, and measures the rest
    python -m tools.fit_human fit REFERENCE GUESSES    # fits all days, and rewrites the bundled fit

people_data.py describes the two folders. Each action takes a few minutes.
"""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import wordlesim as ws
from tools import human_games, judge_human
from tools.human_games import SOURCES
from tools.people_data import GUESSES, MODES, ROUNDS, WORDS, Days, read_days, with_guesses
from wordlesim._simulation.players import people, word_weights
from wordlesim._simulation.players.habits import Habits
from wordlesim._simulation.players.people import PeopleFit
from wordlesim._simulation.players.word_weights import KINDS, TRAITS, WordWeights

# Where each fitted habit starts, and the step by which its effect is measured.
START_AND_NUDGE = {
    "probe": (-1.5, 0.35),
    "probe_again": (-2.4, 0.6),
    "probe_hits": (-0.7, 0.25),
    "slip": (-0.5, 0.35),
    "slip_row": (-0.7, 0.25),
    "slip_greens": (-0.6, 0.25),
    "slip_first_green": (-0.9, 0.5),
    "slip_size": (-0.3, 0.2),
    "slip_weight": (-0.15, 0.12),
    "slip_pairs": (-0.4, 0.25),
    "slip_vowel_first": (0.3, 0.35),
    "hard_skill": (0.6, 0.05),
}
# A day's totals hardly tell a wide range of skill from a narrow one. These fix the range so that it
# covers regular players.
SKILL_SCALE = {"fewest_imagined": 2, "most_imagined": 11, "likely_bonus": 3.0, "normal_skill": 0.4}
# The steps of the passes over the word weights. The habits take a step after every third pass.
STEPS = [1.0] * 3 + [0.7] * 6 + [0.5] * 6 + [0.25] * 3
SMOOTHING = 4  # guesses that are added to both the real and the simulated count of a word
SHRINKAGE = 0.05  # of a later weight toward what its traits predict, in a whole step
LEARNING_ATTEMPTS = 1200
HABIT_ATTEMPTS = 200
DAMPING = 0.1
LEAST_OPENER_SHARE = 1e-8

WORD_TRAITS = word_weights.traits_of(WORDS, word_weights.expectations(WORDS, "nyt-likely"))
LEARNED_KINDS = "later", "probe", "early"
THREADS = ThreadPoolExecutor(os.cpu_count())


def human(fit: PeopleFit, days: Days) -> ws.Human:
    return ws.Human(mode=days.mode, _fit=fit)


def regression(logs: np.ndarray, predictors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients that predict log weights, and their predictions. Heavy words count more,
    since theirs are better known."""
    shares = np.exp(logs) / np.exp(logs).sum()
    scale = np.sqrt(np.minimum(shares * len(logs), 1) + 0.001)
    design = np.vstack([predictors, np.ones(len(logs))]).T
    coefficients = np.linalg.lstsq(design * scale[:, None], logs * scale, rcond=None)[0]
    return coefficients[:-1], design @ coefficients


def weights_of(logs: dict[str, np.ndarray]) -> WordWeights:
    learned = np.array([logs[kind] - logs[kind].max() for kind in KINDS]).round(2)
    coefficients = [regression(row, WORD_TRAITS)[0] for row in learned]
    return WordWeights(learned, np.round(coefficients, 3))


def first_fit(sample: list[Days]) -> PeopleFit:
    """Openers are counted, and the other weights start from what traits make of the counts."""
    normal, hard = sample

    def trend(wrong: np.ndarray) -> np.ndarray:
        return regression(np.log(wrong.mean(axis=0) + 1e-8), WORD_TRAITS)[1]

    def openers(days: Days) -> np.ndarray:
        """Some open with yesterday's answer, which the median over days ignores."""
        return np.log(np.median(days.wrong[:, 0], axis=0) + LEAST_OPENER_SHARE)

    logs = {
        "opener": openers(normal),
        "hard_opener": openers(hard),
        "probe": trend(normal.wrong[:, 1]),
        "early": trend(hard.wrong[:, 1]),
        "later": trend(hard.wrong[:, 3]),
    }
    habits = Habits(**{name: start for name, (start, _) in START_AND_NUDGE.items()}, **SKILL_SCALE)
    # While a word's weight is learned it must stay in play, so the shortlists hold every word.
    return PeopleFit(habits, weights_of(logs), shortlist=len(WORDS) ** 2)


class GuessCounter:
    """Counts each word's real and simulated wrong guesses in one mode, by source.

    The data does not say whether a guess was a probe, a slip or a try to win. So on each day and in
    each round, a word's count is shared out as it is in a simulation. The simulated counts are
    shared out by a second simulation, since sharing by their own luck would bias them.
    """

    def __init__(self, days: Days) -> None:
        self.days = days
        # The shares for a word that the simulation has not played on that day. They come from the
        # last pass, from the days on which it was played just once.
        self.rare_shares = np.full((len(SOURCES), ROUNDS, len(WORDS)), 1 / 3, np.float32)

    def count(self, fit: PeopleFit, seed: int) -> np.ndarray:
        player = human(fit, self.days)
        runs = [
            human_games.wrong_guesses(player, self.days, LEARNING_ATTEMPTS, 2 * seed + run)
            for run in range(2)
        ]
        real_and_simulated = np.zeros((2, *self.rare_shares.shape), np.float32)
        once = np.zeros_like(self.rare_shares)
        for wrong, first, second in zip(self.days.wrong, *runs, strict=True):
            totals = first.sum(axis=0), second.sum(axis=0)
            simulated = (totals[0] + totals[1]) / 2
            real = wrong * (simulated.sum(axis=1) / wrong.sum(axis=1))[:, None]
            for counts, total, other in (first, *totals), (second, *totals[::-1]):
                shares = (counts + self.rare_shares) / (2 * total + 2)
                real_and_simulated[0] += shares * real
                real_and_simulated[1] += shares * other
            once += (first + second) * (simulated == 0.5)
        once += once.sum(axis=2, keepdims=True) / once.sum(axis=(0, 2), keepdims=True)
        self.rare_shares = once / once.sum(axis=0)
        return real_and_simulated[:, :, 1:].sum(axis=2)


def learn_weights(
    fit: PeopleFit, counters: list[GuessCounter], step: float, seed: int
) -> PeopleFit:
    """Move each log weight by the log ratio of its word's real and simulated wrong guesses."""
    real, simulated = sum(THREADS.map(lambda counter: counter.count(fit, seed), counters))
    logs = dict(zip(KINDS, fit.weights.learned, strict=True))
    for kind in LEARNED_KINDS:
        source = SOURCES.index(kind)
        ratios = (real[source] + SMOOTHING) / (simulated[source] + SMOOTHING)
        logs[kind] = logs[kind] + step * np.log(ratios)
    _, predicted = regression(logs["later"], np.vstack([WORD_TRAITS, logs["early"]]))
    logs["later"] += step * SHRINKAGE * (predicted - logs["later"])
    return fit._replace(weights=weights_of(logs))


def misfit(fit: PeopleFit, sample: list[Days]) -> np.ndarray:
    """The terms whose squares the habits minimize: errors in each day's mean, shares and losses,
    in the shares over all days, and in the overlap of wrong guesses."""
    terms = []
    for days, weight in zip(sample, (1, 0.7), strict=True):
        player = human(fit, days)
        errors = human_games.results(player, days, HABIT_ATTEMPTS) - days.results
        # Far more people win at once than luck allows. They count as winning with the second guess.
        errors[:, 2] += errors[:, 1]
        errors[:, 1] = 0
        some_days = days.part(slice(None, None, 6))
        overlaps = human_games.overlaps(player, some_days, 2 * HABIT_ATTEMPTS)[:, 1:5]
        terms += [
            weight * errors @ GUESSES,
            weight * 1.5 * errors.ravel(),
            weight * 2 * errors[:, 0],
            weight * 2 * errors.sum(axis=0) / np.sqrt(len(errors)),
            weight * 0.55 * np.sqrt(1 - overlaps).ravel(),
        ]
    return np.concatenate(terms)


def learn_habits(fit: PeopleFit, sample: list[Days]) -> PeopleFit:
    """One damped Gauss-Newton step."""
    names = list(START_AND_NUDGE)
    nudges = np.array([nudge for _, nudge in START_AND_NUDGE.values()])
    values = np.array([getattr(fit.habits, name) for name in names])

    def moved(change: np.ndarray) -> PeopleFit:
        changed = dict(zip(names, (values + change).round(2).tolist(), strict=True))
        return fit._replace(habits=fit.habits._replace(**changed))

    changes = [*np.diag(nudges), *np.diag(-nudges)]
    misfits = np.array(list(THREADS.map(lambda change: misfit(moved(change), sample), changes)))
    slopes = (misfits[: len(names)] - misfits[len(names) :]) / 2
    curvature = slopes @ slopes.T + DAMPING * np.eye(len(names))
    steps = np.linalg.solve(curvature, slopes @ misfits.mean(axis=0))
    return moved(-nudges * steps.clip(-1.5, 1.5))


def fit_to(sample: list[Days]) -> PeopleFit:
    fit = first_fit(sample)
    counters = [GuessCounter(days) for days in sample]
    for number, step in enumerate(STEPS, 1):
        fit = learn_weights(fit, counters, step, number)
        if number % 3 == 0 and number < len(STEPS):
            fit = learn_habits(fit, sample)
            print(f"pass {number} of {len(STEPS)}:", *fit.habits, flush=True)
    return PeopleFit(fit.habits, fit.weights)


def write(fit: PeopleFit) -> None:
    document = {"habits": fit.habits._asdict()}
    for kind, row in zip(KINDS, fit.weights.coefficients.tolist(), strict=True):
        document[kind] = dict(zip(TRAITS, row, strict=True))
    Path(people.HABITS_FILE).write_text(json.dumps(document, indent=1) + "\n", "utf-8")
    lines = [",".join(["word", *KINDS])]
    for word, logs in zip(WORDS, fit.weights.learned.T, strict=True):
        lines.append(",".join([word, *(f"{log + 0:g}" for log in logs)]))
    Path(people.WEIGHTS_FILE).write_text("\n".join(lines) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit or judge the model of people.")
    parser.add_argument("action", choices=["fit", "judge"])
    parser.add_argument("reference", type=Path)
    parser.add_argument("guesses", type=Path)
    given = parser.parse_args()
    sample = [with_guesses(read_days(given.reference, mode), given.guesses) for mode in MODES]
    if given.action == "fit":
        write(fit_to(sample))
        judge_human.print_skills(given.reference)
        return
    split = 2 * len(sample[0].dates) // 3
    fit = fit_to([days.part(slice(split)) for days in sample])
    judge_human.print_accuracy(fit, [days.part(slice(split, None)) for days in sample])


if __name__ == "__main__":
    main()
