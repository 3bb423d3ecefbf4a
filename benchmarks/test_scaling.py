"""Each job at its usual size and at ten times that: time and peak memory."""

import subprocess
import sys

import pytest

# A process of its own gives the job's peak memory. It works once for each line that it is sent.
PROGRAM = """
import sys, numpy as np, wordlesim as ws
from wordlesim import hangman, optimal, shares, waffle
times = {times}
def words(count):
    rng = np.random.default_rng(1)
    letters = ws.WordPool("guesses").array
    drawn = np.concatenate([rng.permuted(letters, axis=0) for _ in range(count // 6000 + 1)])
    return ws.WordPool((drawn + 97).view("S5")[:, 0].astype(str).tolist())[:count]
pool = ws.SimpleWordPool(rng=1)
{before}
print("ready", flush=True)
for line in sys.stdin:
    {work}
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
"""
# What is made beforehand, and the timed work, which grows tenfold.
JOBS = {
    "score matrix": ("rows = words(2315 * times)", "ws.score_matrix(rows, pool, workers=1)"),
    "more games": ("", "ws.simulate(ws.Robot(pool), pool, 50 * times, workers=1)"),
    "a larger pool": (
        "big = words(12972 * times)",
        "ws.simulate(ws.Robot(big), big[:2000], 100, workers=1)",
    ),
    "ranking by expected size": (
        "game = ws.Game(words(2315 * times), pool)",
        "game.rank('expected-size', words=pool, workers=1)",
    ),
    "greedy tree": ("game = ws.Game(words(2315 * times), pool)", "game.strategy(workers=1)"),
    "opener table": (
        "game = ws.Game.wordle(); best = [g.word for g in game.rank(top=30)]",
        "optimal.openers(game, best[: 3 * times], workers=1)",
    ),
    "Hangman evaluation": ("big = words(30000 * times)", "hangman.Solver(big).evaluate(workers=1)"),
    "Waffle boards": ("waffle.generate()", "[waffle.generate(rng=n) for n in range(300 * times)]"),
    "shares": (
        "found = shares.parse('BYBBG GYBBG GGGGG\\n' * 5000 * times); shares.infer([])",
        "shares.infer(found)",
    ),
}


@pytest.mark.parametrize("times", [1, 10])
@pytest.mark.parametrize("job", JOBS)
def test_scaling(measure_scaling, job, times):
    before, work = JOBS[job]
    code = PROGRAM.format(times=times, before=before, work=work)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:

        def work_once():
            print(file=process.stdin, flush=True)
            return int(process.stdout.readline()) / 1000

        assert process.stdout.readline() == "ready\n"
        measure_scaling(work_once)
