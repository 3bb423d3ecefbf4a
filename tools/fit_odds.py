"""Fit the odds of the New York Times's answers, and judge them on days that the fit has not seen.

    python tools/fit_odds.py fit ANSWERS_CSV      # fits all days, and rewrites the bundled shares
    python tools/fit_odds.py judge ANSWERS_CSV    # follows the advice on held-out days

ANSWERS_CSV has every answer so far, in order, in a column named word; NOTICE names its source.
Only the days since the first repeat are like today's. They are judged in two halves, each with the
shares of the other half and with the answers before each day known.
"""

import argparse
import csv
import json
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

import wordlesim as ws
from wordlesim.assistant import Advice, _odds, advise
from wordlesim.assistant._lists import widened
from wordlesim.assistant._odds import Fit


def fitted(answers: list[str], days: list[int]) -> Fit:
    """Each class's share of these days. Unlisted answers are so rare that all days count."""
    class_of = _odds.classes(set())
    counts = Counter(
        "repeat" if answers[day] in answers[:day] else class_of[answers[day]] for day in days
    )
    shares = {name: counts[name] / len(days) for name in ("original", "other", "repeat")}
    shares["unlisted"] = fmean(class_of[word] == "unlisted" for word in answers)
    return Fit({name: round(share, 4) for name, share in shares.items()}, len(set(answers)))


@cache
def opening(answers: ws.WordPool, mode: str) -> tuple[ws.Game, Advice]:
    game = ws.Game(answers, "nyt-guesses", mode=mode)
    return game, advise(game, top=1)[0]


def follow(game: ws.Game, first: Advice, answer: str) -> tuple[float, int]:
    """The mean that the first turn states, and the guesses that the advice takes."""
    guess = first.word
    while guess != answer:
        game = game.after(guess, ws.score(guess, answer))
        game = game if len(game.candidates) else widened(game)
        guess = advise(game, top=1, max_guesses=max(6, len(game.history) + 1))[0].word
    return first.expected_guesses, len(game.history) + 1


def judge(answers: list[str], days: list[int], mode: str) -> None:
    halves, likely = (days[: len(days) // 2], days[len(days) // 2 :]), ws.WordPool("nyt-likely")
    results: dict[str, list[tuple[float, int]]] = {"equal": [], "no past": [], "past": []}
    for seen, unseen in halves, halves[::-1]:
        fit = fitted(answers, seen)
        for day in unseen:
            pools = {
                "equal": likely,
                "no past": _odds.by_odds(likely, set(), fit),
                "past": _odds.by_odds(likely, set(answers[:day]).intersection(likely), fit),
            }
            for name, pool in pools.items():
                results[name].append(follow(*opening(pool, mode), answers[day]))
    for name, games in results.items():
        stated, taken = zip(*games, strict=True)
        print(
            f"{name}: stated {fmean(stated):.3f}, took {fmean(taken):.3f} with a standard error of "
            f"{stdev(taken) / len(taken) ** 0.5:.3f}, at most {max(taken)}, on {len(taken)} days"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["fit", "judge"])
    parser.add_argument("answers", type=Path)
    parser.add_argument("--mode", default="normal")
    given = parser.parse_args()
    with given.answers.open(encoding="utf-8") as file:
        answers = [row["word"] for row in csv.DictReader(file)]
    first_repeat = next(day for day, word in enumerate(answers) if word in answers[:day])
    days = list(range(first_repeat, len(answers)))
    if given.job == "judge":
        judge(answers, days, given.mode)
    else:
        _odds.FIT_FILE.write_text(json.dumps(fitted(answers, days)._asdict(), indent=1) + "\n")


if __name__ == "__main__":
    main()
