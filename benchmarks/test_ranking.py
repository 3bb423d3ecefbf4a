import math

import numpy as np
import pytest

import wordlesim as ws
from benchmarks import baselines, peers
from benchmarks.report import baseline, jobs, yardstick

RANK, TREE = "Wordle's first ranking", "the whole entropy tree"
SWEEP, PAIRS = "a sweep of entropy", "the best pair of openers"
BEST = {RANK: ("entropy", "soare"), f"{RANK}, by expected size": ("expected-size", "roate")}

DODDLE = """
import sys
from doddle.enums import SolverType
from doddle.factory import create_models

for line in sys.stdin:
    dictionary, _, _, solver, _ = create_models(5, solver_type=SolverType.ENTROPY)
    print(solver.get_best_guess(dictionary.all_words, dictionary.common_words).word, flush=True)
"""


@jobs(*BEST)
def test_rank(measure, job):
    by, best = BEST[job]
    ranking = measure(lambda: ws.Game.wordle().rank(by, workers=1), rounds=21)
    assert ranking[0].word == best


@jobs(TREE)
def test_tree(measure):
    measure(lambda: ws.Game.wordle().strategy(workers=1), rounds=11)


def numpy_opener():
    game = ws.Game.wordle()
    bits = baselines.numpy_bits(game.guesses.array, game.answers.array)
    return game.guesses[bits.index(max(bits))]


@baseline("NumPy", RANK)
def test_rank_numpy(measure):
    assert measure(numpy_opener) == "soare"


@yardstick("NumPy's first ranking", TREE)
def test_tree_numpy(measure):
    measure(numpy_opener)


@baseline("wordle-boss", RANK)
def test_rank_wordle_boss(measure):
    peer, game = pytest.importorskip("wordle_boss"), ws.Game.wordle()
    answers, guesses = ([word.upper() for word in pool] for pool in (game.answers, game.guesses))
    measure(lambda: peer.Solver(answers, guesses).best_guess(), rounds=3)


@baseline("doddle", RANK)
def test_rank_doddle(measure):
    with peers.running("doddle", DODDLE) as rank:
        assert rank() == "SOARE"  # which also lets it compile its kernels
        measure(rank, rounds=1)


@jobs(PAIRS)
def test_pairs(measure):
    count = math.comb(len(ws.Game.wordle().guesses), 2)
    ranking = measure(lambda: ws.Game.wordle().rank(together=2, workers=1), count, "pairs", 3)
    assert ranking[0].word == "soare clint"


@baseline("NumPy", PAIRS)
def test_pairs_numpy(measure):
    """On a sample of the pairs, with the scores ready."""
    game = ws.Game.wordle()
    scores = ws.score_matrix(game.guesses[::40], game.answers).astype(np.uint16)

    def work():
        for first in scores[::4] * np.uint16(243):
            ordered = np.sort(first + scores, axis=1, kind="stable")
            is_new = np.ones(ordered.shape, bool)
            is_new[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
            starts = np.flatnonzero(is_new)
            sizes = np.diff(starts, append=ordered.size)
            np.bincount(starts // ordered.shape[1], sizes * np.log2(sizes))

    measure(work, len(scores[::4]) * len(scores), "pairs", 3)


@jobs(SWEEP)
def test_sweep(measure):
    def sweep():
        game = ws.Game.wordle()
        return ws.sweep(ws.Greedy(game), game.answers, game.guesses[::65], workers=1)

    measure(sweep, 200, "openers", rounds=3)


@baseline("a loop over Game.strategy", SWEEP)
def test_sweep_by_trees(measure):
    game = ws.Game.wordle()
    measure(
        lambda: [game.strategy(opener=w, workers=1) for w in game.guesses[::650]], 20, "openers"
    )
