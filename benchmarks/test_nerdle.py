import subprocess
import sys

from benchmarks import baselines
from benchmarks.report import baseline, jobs, yardstick
from wordlesim import nerdle

RANK = "Nerdle's first ranking"
METRICS = {RANK: "entropy", f"{RANK}, by expected size": "expected-size"}
LISTS = {"generate classic's lists": [(8, False), (8, True)], "generate maxi": [(10, False)]}


@jobs(*METRICS)
def test_rank(measure, job):
    game = nerdle.game()
    scores = len(game.guesses) * len(game.answers)
    measure(lambda: game.rank(METRICS[job], workers=1), scores, "scores", rounds=3)


@baseline("NumPy", RANK)
def test_rank_numpy(measure):
    guesses, answers = nerdle.guesses().array[::200], nerdle.answers().array
    scores = len(guesses) * len(answers)
    measure(lambda: baselines.numpy_bits(guesses, answers), scores, "scores")


@jobs(*LISTS)
def test_generate(measure, job):
    def generate():
        nerdle._lists._equations.cache_clear()
        return [nerdle._lists._pool(length, loose) for length, loose in LISTS[job]]

    measure(generate)


@yardstick("starting Python with NumPy", *LISTS)
def test_start(measure):
    measure(lambda: subprocess.run([sys.executable, "-c", "import numpy"], check=True))
