import pytest

import wordlesim as ws
from tests import plain_waffle
from wordlesim import waffle

SOLVE = "solve a daily Waffle"


@pytest.fixture(scope="module")
def boards():
    made = [waffle.generate(rng=seed) for seed in range(200)]
    return [(board.letters, waffle.colors(board.letters, board.solution)) for board in made]


@pytest.mark.parametrize("contender", ["wordlesim", "Python"])
def test_solve(measure, boards, contender):
    solve = (
        waffle.solve
        if contender == "wordlesim"
        else plain_waffle.Solver(ws.WordPool("guesses")).solve
    )
    found = measure(SOLVE, contender, lambda: [solve(*board) for board in boards], 200, "boards", 9)
    assert all(len(solutions) == 1 for solutions in found)


@pytest.mark.parametrize(("contender", "size"), [("generating one", 5), ("generating a Deluxe", 7)])
def test_generate(measure, contender, size):
    measure(
        SOLVE, contender, lambda: [waffle.generate(size, rng=n) for n in range(200)], 200, "boards"
    )
