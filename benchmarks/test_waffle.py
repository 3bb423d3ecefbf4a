import pytest

import wordlesim as ws
from benchmarks.report import baseline, jobs
from tests import plain_waffle
from wordlesim import waffle

SOLVE = "solve a daily Waffle"
SIZES = {"generate a daily Waffle": 5, "generate a Deluxe Waffle": 7}


@pytest.fixture(scope="module")
def boards():
    made = [waffle.generate(rng=seed) for seed in range(200)]
    return [(board.letters, waffle.colors(board.letters, board.solution)) for board in made]


def measure_solver(measure, solve, boards):
    found = measure(lambda: [solve(*board) for board in boards], 200, "boards", rounds=9)
    assert all(len(solutions) == 1 for solutions in found)


@jobs(SOLVE)
def test_solve(measure, boards):
    measure_solver(measure, waffle.solve, boards)


@baseline("Python", SOLVE)
def test_solve_python(measure, boards):
    measure_solver(measure, plain_waffle.Solver(ws.WordPool("guesses")).solve, boards)


@jobs(*SIZES)
def test_generate(measure, job):
    measure(lambda: [waffle.generate(SIZES[job], rng=n) for n in range(200)], 200, "boards")
