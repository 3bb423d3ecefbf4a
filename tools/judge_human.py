"""The figures of docs/methods/people-model.md and docs/guides/people.md.

fit_human.py prints them.
"""

from pathlib import Path

import numpy as np

import wordlesim as ws
from tools import human_games
from tools.people_data import GUESSES, Days, read_days
from wordlesim._simulation.players.people import PeopleFit

ATTEMPTS = 4000
LOSS_BANDS = 0, 0.01, 0.02, 0.04, 0.08, 0.16


def print_accuracy(fit: PeopleFit, sample: list[Days]) -> None:
    """On days that the fit has not seen."""
    for days in sample:
        human = ws.Human(mode=days.mode, _fit=fit)
        played = human_games.results(human, days, ATTEMPTS)
        print(f"{days.mode} mode, {len(days.dates)} days from {days.dates[0]}")
        print_errors(played, days)
        overlaps = human_games.overlaps(human, days, ATTEMPTS).mean(axis=0)
        print("  overlap in rounds 2 to 4:", *overlaps[1:4].round(3))
        print_loss_calibration(played[:, 0], days.results[:, 0])
    print("the robot")
    print_errors(human_games.results(ws.Robot("nyt-guesses"), sample[0], ATTEMPTS), sample[0])


def print_errors(played: np.ndarray, days: Days) -> None:
    errors = (played - days.results) @ GUESSES
    correlation = np.corrcoef(played @ GUESSES, days.results @ GUESSES)[0, 1]
    loss_error = np.abs(played - days.results)[:, 0].mean()
    print(f"  correlation {correlation:.3f}, mean error {np.abs(errors).mean():.3f}")
    print(f"  bias {errors.mean():+.3f}, mean error of the loss rate {loss_error:.2%}")
    for name, shares in ("model", played), ("people", days.results):
        print(f"  {name}, % lost and won in 1 to 6:", *(100 * shares.mean(axis=0)).round(1))
    furthest = np.argsort(-np.abs(errors))[:9]
    print("  furthest:", *(f"{days.answers[day]} {errors[day]:+.2f}" for day in furthest))


def print_loss_calibration(stated: np.ndarray, real: np.ndarray) -> None:
    bands = np.digitize(stated, LOSS_BANDS) - 1
    for band, least in enumerate(LOSS_BANDS):
        if (days := bands == band).any():
            low, high = np.quantile(real[days], [0.1, 0.9])
            print(
                f"  losing from {least:3.0%}: {days.sum():3} days, "
                f"model {stated[days].mean():.1%}, "
                f"people {real[days].mean():.1%}, on 8 days of 10 from {low:.1%} to {high:.1%}"
            )


def print_skills(reference: Path) -> None:
    """The bundled model at each skill, beside the sample and WordleBot's users."""
    days = read_days(reference, "normal")
    users = read_days(reference, "normal", "days.csv")
    print(f"the sample takes {(days.results @ GUESSES).mean():.2f} guesses")
    print(f"WordleBot's users take {(users.results @ GUESSES).mean():.2f}")
    for skill in None, 0, 0.25, 0.5, 0.75, 0.8, 0.85, 0.9, 1:
        for mode in "normal", "hard":
            shares = human_games.results(ws.Human(skill=skill, mode=mode), days, 1000).mean(axis=0)
            print(f"skill {skill}, {mode}: {shares @ GUESSES:.2f} guesses, {shares[0]:.1%} lost")
