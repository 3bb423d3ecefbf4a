import os
import subprocess

import pytest

import wordlesim as ws
from benchmarks import baselines

RANK, TREE = "Wordle's first ranking", "the whole entropy tree"

# doddle needs numpy<2, so it runs in its own environment, and ranks once for each line it is sent.
DODDLE = """
import sys
from doddle.enums import SolverType
from doddle.factory import create_models

for line in sys.stdin:
    dictionary, _, _, solver, _ = create_models(5, solver_type=SolverType.ENTROPY)
    print(solver.get_best_guess(dictionary.all_words, dictionary.common_words).word, flush=True)
"""


@pytest.mark.parametrize(
    ("contender", "by", "best"),
    [("wordlesim", "entropy", "soare"), ("by expected size", "expected-size", "roate")],
)
def test_rank(measure, contender, by, best):
    ranking = measure(RANK, contender, lambda: ws.Game.wordle().rank(by, workers=1), rounds=21)
    assert ranking[0].word == best


def test_tree(measure):
    measure(TREE, "wordlesim", lambda: ws.Game.wordle().strategy(workers=1), rounds=11)


@pytest.mark.parametrize(("job", "contender"), [(RANK, "NumPy"), (TREE, "NumPy's first ranking")])
def test_rank_numpy(measure, job, contender):
    game = ws.Game.wordle()
    bits = measure(
        job, contender, lambda: baselines.numpy_bits(game.guesses.array, game.answers.array)
    )
    assert game.guesses[bits.index(max(bits))] == "soare"


def test_rank_wordle_boss(measure):
    peer, game = pytest.importorskip("wordle_boss"), ws.Game.wordle()
    answers, guesses = ([word.upper() for word in pool] for pool in (game.answers, game.guesses))
    measure(RANK, "wordle-boss", lambda: peer.Solver(answers, guesses).best_guess(), rounds=3)


def test_rank_doddle(measure):
    python = os.environ.get("WORDLESIM_PEER_DODDLE")
    if not python:
        pytest.skip("WORDLESIM_PEER_DODDLE does not name a Python that has doddle")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-c", DODDLE], **pipes) as peer:

        def rank():
            print(file=peer.stdin, flush=True)
            return peer.stdout.readline().strip()

        assert rank() == "SOARE"  # which also lets it compile its kernels
        measure(RANK, "doddle", rank, rounds=1)
