"""Whole processes on one thread, beside Alex Selby's solver if WORDLESIM_PEER_SELBY names it."""

import os
import random
import subprocess
import sys
from typing import NamedTuple

import pytest

import wordlesim as ws
from benchmarks.report import baseline, jobs, yardstick

ANSWERS, GUESSES = list(ws.WordPool("answers")), list(ws.WordPool("guesses"))
LISTS = {
    "all": GUESSES,
    "hidden": ANSWERS,
    "likely": list(ws.WordPool("nyt-likely")),
    "nyt": list(ws.WordPool("nyt-guesses")),
    "sample": GUESSES[::200],
    "er": [word for word in ANSWERS if word.endswith("er")],
    "ills": [word for word in GUESSES if word.endswith(("ills", "ests"))],
}

# No public call takes a total to beat, so this drives the search as `solve` does.
REFUTE = """
from wordlesim import Game
from wordlesim.optimal import _solve as optimal
from wordlesim._base.tasks import Runner
proof = optimal._Proof(Game.wordle(), 6, ("total", False, None), [], 1024, Runner(1), float("inf"))
results = optimal.Results()
plan = optimal.BestOpenerPlan(range(0, 12972, 200), results, proof._bounds, optimal.Best(7920, 0))
optimal.carry_out(plan, proof.problem(0), results, Runner(1))
print("refuted", not results.paths)
"""


class Job(NamedTuple):
    ours: str
    selby: str
    shows: str
    selby_rounds: int = 1


STRICT = "--mode strict --max-guesses none"
JOBS = {
    "prove salet": Job("--opener salet", "-a all -h hidden -w salet", "7920", 5),
    "prove salet, hard": Job(
        "--opener salet --mode hard", "-H -a all -h hidden -w salet", "8122", 5
    ),
    "prove audio on the NYT lists": Job(
        "--opener audio --answers likely --guesses nyt", "-a nyt -h likely -w audio", "11822"
    ),
    "best strict opener": Job(
        f"--answers answers {STRICT}", "-U -g 20 -a hidden -h hidden", "8145"
    ),
    "refute 65 openers": Job("", "-a all -h hidden -t sample -b 7920", "refuted True"),
    "141 words in -er, hard": Job(
        "--answers er --guesses guesses --mode hard", "-H -a all -h er", "451"
    ),
    "34 in -ills or -ests, strict": Job(
        f"--answers ills {STRICT}", "-U -g 40 -a ills -h ills", "278"
    ),
    "the same 34, with all guesses": Job(
        f"--answers ills --guesses guesses {STRICT}", "-U -g 40 -a all -h ills", "125"
    ),
}
PEER_SECONDS = 240


@pytest.fixture
def run(tmp_path):
    for name, words in LISTS.items():
        (tmp_path / name).write_text("".join(f"{word}\n" for word in words))

    def run(*command, timeout=None):
        options = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": timeout}
        return subprocess.run(command, check=True, **options).stdout

    return run


@jobs(*JOBS)
def test_ours(measure, run, job):
    proof = JOBS[job]
    ours = ["-m", "wordlesim", "optimal", "--workers", "1", *proof.ours.split()]
    arguments = ours if proof.ours else ["-c", REFUTE]
    assert proof.shows in measure(lambda: run(sys.executable, *arguments), rounds=3)


@baseline("Selby", *JOBS)
def test_selby(measure, run, job):
    executable, proof = os.environ.get("WORDLESIM_PEER_SELBY"), JOBS[job]
    if not executable:
        pytest.skip("WORDLESIM_PEER_SELBY does not name Selby's solver")

    def work():
        return run(executable, *proof.selby.split(), timeout=PEER_SECONDS)

    try:
        printed = measure(work, rounds=proof.selby_rounds)
    except subprocess.TimeoutExpired:
        pytest.skip(f"Selby's solver had not finished {job!r} after {PEER_SECONDS} s")
    assert not proof.ours or proof.shows in printed


FIXED = {
    "prove fuzzy, on all cores": (lambda: ws.Game("nyt-likely", "nyt-guesses"), "fuzzy", 12_893),
    "prove qajaq, on all cores": (lambda: ws.Game("nyt-likely", "nyt-guesses"), "qajaq", 13_365),
    "prove railes, on all cores": (
        lambda: ws.Game(ws.WordPool.named("english", length=6)),
        "railes",
        71_308,
    ),
    "prove Nerdle's 48-32=16, on all cores": (ws.nerdle.game, "48-32=16", 53_476),
}


@jobs(*FIXED)
def test_fixed_opener(measure, job):
    make, opener, total = FIXED[job]
    found = measure(lambda: ws.optimal.solve(make(), opener=opener), rounds=1)
    assert (found.total, found.proven) == (total, True)


def in_three_classes():
    """Odds as late in the game's life, when about 1,700 of `answers` have had their day."""
    used = set(random.Random(0).sample(ANSWERS, 1700))
    unused = set(ANSWERS) - used
    likely = set(LISTS["likely"])
    shares = [(0.81, likely & unused), (0.09, likely - used - unused), (0.1, likely & used)]
    odds = {word: share / len(words) for share, words in shares for word in words}
    return [odds[word] for word in LISTS["likely"]]


WEIGHTS = {
    "tarse with equal weights": lambda: [1] * len(LISTS["likely"]),
    "tarse with weights in three classes": in_three_classes,
}


@jobs(*WEIGHTS)
def test_weights(measure, job):
    game = ws.Game(ws.WordPool(LISTS["likely"], WEIGHTS[job]()), "nyt-guesses")
    assert measure(lambda: ws.optimal.solve(game, opener="tarse", workers=1)).proven


@yardstick("tarse with no weights", *WEIGHTS)
def test_no_weights(measure, job):
    game = ws.Game("nyt-likely", "nyt-guesses")
    assert measure(lambda: ws.optimal.solve(game, opener="tarse", workers=1)).total == 11_219
