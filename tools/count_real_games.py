"""Count the real games that the study shows beside the model of people.

    python -m tools.count_real_games REFERENCE GUESSES

REFERENCE has people/chat-games.txt, family-games.txt and sample-days.csv. GUESSES has each day's
counts of guesses, as people_data.py describes. NOTICE names their sources.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import wordlesim as ws
from tools import people_data
from wordlesim._study.real_games import COUNTS

YELLOW = 1


def read_games(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text("utf-8").splitlines()]


def count_group(mode: str, games: list[tuple[str, list[str]]]) -> dict:
    """For each answer, its games and how many of them were won with no yellow."""
    answers: dict[str, list[int]] = {}
    for answer, scores in sorted(games):
        counts = answers.setdefault(answer, [0, 0])
        counts[0] += 1
        counts[1] += scores[-1] == "GGGGG" and "Y" not in "".join(scores)
    return {"mode": mode, "answers": answers}


def count_groups(reference: Path) -> dict[str, dict]:
    """The chat's games do not record their mode, and count as normal. The family plays hard mode,
    and its few other games are left out."""
    chat = read_games(reference / "people/chat-games.txt")
    family = read_games(reference / "people/family-games.txt")
    in_chat = [(answer, scores) for answer, *scores in chat]
    in_family = [(answer, scores) for answer, _, mode, *scores in family if mode == "hard"]
    return {"chat": count_group("normal", in_chat), "family": count_group("hard", in_family)}


def count_no_yellow(days: people_data.Days) -> list[float]:
    """By round, the share of wrong guesses with no yellow. All days count equally."""
    codes = ws.score_matrix(people_data.WORDS, days.answers).T
    no_yellow = (ws.colors(codes, 5) != YELLOW).all(axis=-1)
    counted = np.einsum("drw,dw->r", days.wrong, no_yellow, dtype=float)
    return (counted / days.wrong.sum(axis=(0, 2), dtype=float)).round(4).tolist()


def count_sample(reference: Path, guesses: Path) -> dict:
    days = {mode: people_data.read_days(reference, mode) for mode in people_data.MODES}
    assert days["normal"].answers == days["hard"].answers
    no_yellow = {
        mode: count_no_yellow(people_data.with_guesses(days[mode], guesses)) for mode in days
    }
    return {"answers": sorted(days["normal"].answers), "no_yellow": no_yellow}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("reference", type=Path)
    parser.add_argument("guesses", type=Path)
    given = parser.parse_args()
    document = {
        "groups": count_groups(given.reference),
        "sample": count_sample(given.reference, given.guesses),
    }
    Path(COUNTS).write_text(json.dumps(document) + "\n", "utf-8")
