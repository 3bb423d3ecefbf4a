import subprocess
import sys

import pytest

from benchmarks import baselines
from wordlesim import nerdle

RANK = "Nerdle's first ranking"


@pytest.mark.parametrize(
    ("contender", "by"), [("wordlesim", "entropy"), ("by expected size", "expected-size")]
)
def test_rank(measure, contender, by):
    game = nerdle.game()
    scores = len(game.guesses) * len(game.answers)
    measure(RANK, contender, lambda: game.rank(by, workers=1), scores, "scores", rounds=3)


def test_rank_numpy(measure):
    guesses, answers = nerdle.guesses().array[::200], nerdle.answers().array
    scores = len(guesses) * len(answers)
    measure(RANK, "NumPy", lambda: baselines.numpy_bits(guesses, answers), scores, "scores")


@pytest.mark.parametrize(
    ("job", "lists"),
    [("generate classic's lists", [(8, False), (8, True)]), ("generate maxi", [(10, False)])],
)
@pytest.mark.parametrize("contender", ["wordlesim", "starting Python with NumPy"])
def test_generate(measure, job, lists, contender):
    def generate():
        nerdle._lists._equations.cache_clear()
        return [nerdle._lists._pool(length, loose) for length, loose in lists]

    def start():
        subprocess.run([sys.executable, "-c", "import numpy"], check=True)

    measure(job, contender, generate if contender == "wordlesim" else start)
