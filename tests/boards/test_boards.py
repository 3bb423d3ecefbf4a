import json

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain
from wordlesim import _core, boards, nerdle
from wordlesim.boards._clashes import price_clashes


@given(plain.word_lists(max_size=20))
def test_clashes_are_priced_as_in_plain_python(tier, lists):
    pool, prices = ws.WordPool(lists[0]), np.arange(256, dtype=np.uint32) ** 2
    sums = price_clashes(_core.WordTable(pool.array, len(pool.alphabet) + 1), pool.array, prices)
    sizes = [map(len, plain.split(guess, pool).values()) for guess in pool]
    assert sums.tolist() == [sum(prices[:size].sum() for size in parts) for parts in sizes]


def test_quordle_is_won_in_under_seven():
    result = boards.simulate(ws.Game.wordle(), 4, 1000, opener="salet", rng=1)
    assert result.interval()[0] < 6.87
    assert (result.games, result.loss_rate < 0.005) == (1000, True)


def test_a_seed_fixes_the_result(cluster):
    def play(**run):
        return boards.simulate(nerdle.game(6), 3, 120, max_guesses=5, rng=1, **run)

    assert play(workers=1) == play(workers=3) == play(executor=cluster.get_executor(pure=False))
    assert 0 < play().loss_rate < 1


def test_the_advice_solves_every_board():
    answers, position = ["abbey", "crane", "fuzzy"], boards.Boards(ws.Game.wordle(), 3)
    for _ in range(8):
        if position.unsolved:
            guess = position.rank(top=1)[0].word
            position = position.after(
                guess, [ws.score(guess, answers[i]) for i in position.unsolved]
            )
    assert [game.history[-1][0] for game in position.games] == answers


def test_the_dialog_takes_rows_in_pieces_and_undoes(cli):
    typed = "abbey GGGGG BBBBG\nundo\nabbey ggggg\n----g\nfuzzy GGGGG GGGGG GGGGG\nfuzzy GGGGG\n"
    _, out, err = cli("assist", "--boards", 2, stdin=typed)
    assert out.endswith("Solved in 2 guesses: abbey fuzzy\n")
    assert "there are 3 scores" in err
    assert json.loads(cli("boards", 2, "--games", 9, "--json").out)["games"] == 9
    assert "normal mode" in cli("boards", "--mode", "hard").err


@pytest.mark.parametrize("count", [0, 3, 65])
def test_a_bad_count_is_refused(count):
    with pytest.raises(ws.WordleSimError, match=r"count must|need as many"):
        boards.Boards(ws.Game(["ab", "ba"]), count)
