import json
import random
from itertools import chain, product
from math import prod

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain
from wordlesim import boards, nerdle
from wordlesim._base.tasks import StopFlag
from wordlesim._solver.state import state_of
from wordlesim._words import bundled
from wordlesim.boards._boards import engine_for
from wordlesim.boards._engine import BoardsEngine, prices
from wordlesim.boards._lookahead import Lookahead

PRICES = prices()


def plain_costs(pool, board, bonus):
    sizes = [map(len, plain.split(guess, board).values()) for guess in pool]
    sums = np.array([sum(sum(PRICES[:size].tolist()) for size in parts) for parts in sizes])
    return sums / (4096 * len(board)) - [bonus * (word in board) / len(board) for word in pool]


def engine_costs(pool, boards):
    engine = BoardsEngine(pool.array, len(pool.alphabet) + 1, None, np.zeros(1, np.uint32))
    rows = [np.array([*map(pool.index, board)], np.uint32) for board in boards]
    found = engine.rank(rows, len(pool), np.empty(0, int), StopFlag())
    return [found[row] for row in range(len(pool))]


@given(plain.word_lists(max_size=20))
def test_costs_are_those_of_plain_python(tier, lists):
    """With a known answer on one board, nothing is played out."""
    pool, both = ws.WordPool(lists[0]), [lists[0], lists[0][:1]]
    expected = sum(plain_costs(pool, board, 8) for board in both)
    assert engine_costs(pool, both) == pytest.approx(expected, abs=1e-5)


def test_so_are_those_of_the_largest_parts(tier):
    board = [f"{chr(0x4E00 + i // 16)}{chr(0x4E20 + i % 16)}" for i in range(256)]
    pool = ws.WordPool([*board, "zz"])
    assert engine_costs(pool, [board]) == pytest.approx(plain_costs(pool, board, 4.5), abs=1e-5)


def test_a_simulation_plays_what_rank_advises(tier):
    game = ws.Game(ws.WordPool.named("answers", weighted=True)[::8], ws.WordPool("answers")[::3])
    start, rng = state_of(game).position, random.Random(1)
    engine = engine_for(start)
    for _ in range(15):
        answers, position, turns = rng.sample(list(game.answers), 3), boards.Boards(game, 3), 0
        while position.unsolved:
            here = [state_of(position.games[i]).position.candidates for i in position.unsolved]
            (row,) = engine.rank(here, 1, np.empty(0, int), StopFlag())
            scores = [ws.score(game.guesses[row], answers[i]) for i in position.unsolved]
            position, turns = position.after(game.guesses[row], scores), turns + 1
        rows = np.array([*map(game.guesses.index, answers)], np.uint32)
        assert engine.play(rows, rows[:0], 99, StopFlag()) == turns


def wasted_guesses(pool, position, chances):
    rows = [np.array([*map(pool.index, board)], np.uint32) for board in position]
    lookahead = Lookahead(pool.array, len(pool.alphabet) + 1)
    return lookahead.wasted_guesses(rows, np.array(chances, float), range(min(12, len(pool))))


def plain_waste(guess, position, weights):
    """Every tuple of answers in turn, with the rule that Lookahead.waste states."""
    total = 0
    for answers in product(*position):
        after = [
            [word for word in board if plain.code(guess, word) == plain.code(guess, answer)]
            for board, answer in zip(position, answers, strict=True)
            if answer != guess
        ]
        known = [board for board in after if len(board) == 1]
        choices = chain(*(known[:1] or after))
        least = min((plain_waste(word, after, weights) for word in choices), default=0)
        later = least if known else min(least, (1 + least) / 2)
        chance = prod(
            weights[answer] / sum(map(weights.get, board))
            for board, answer in zip(position, answers, strict=True)
        )
        total += chance * ((guess not in answers) + later)
    return total


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.sanitize
def test_wasted_guesses_are_those_of_plain_python(seed):
    rng = random.Random(seed)
    pool = ws.WordPool(plain.random_words(rng, 12, rng.choice([2, 3, 7]), "abcde"))
    weights = {word: rng.uniform(1, 9) for word in pool}
    position = [rng.sample(list(pool), rng.randint(1, 3)) for _ in range(rng.randint(1, 3))]
    found = wasted_guesses(pool, position, [weights[word] for word in chain(*position)])
    assert found == pytest.approx([plain_waste(guess, position, weights) for guess in pool])


@pytest.mark.sanitize
def test_the_most_candidates_that_are_played_out():
    pool = ws.WordPool([chr(0x4E00 + i) for i in range(64)])
    assert wasted_guesses(pool, [[word] for word in pool], [1] * 64).tolist() == [0] * 12
    assert wasted_guesses(pool, [pool], [1] * 64) is None


def test_quordle_is_won_in_under_seven():
    result = boards.simulate(ws.Game.wordle(), 4, 1000, opener="salet", rng=1)
    assert result.interval()[0] < 6.87
    assert (result.games, result.loss_rate < 0.005) == (1000, True)


@pytest.mark.sanitize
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


def test_an_unsuitable_word_is_advised_only_if_it_could_win():
    position = boards.Boards(ws.Game("nyt-likely", "nyt-guesses"), 2)
    position = position.after("salet", "GYBBB GYGBG").after("splat", "GBBYB GGGGG")
    ranking = position.rank(top=20_000)
    assert len(ranking) > 14_000
    assert not {guess.word for guess in ranking if not guess.is_candidate} & bundled.unsuitable()


def test_the_dialog_widens_a_board_that_no_answer_fits(cli):
    rows = "salet:BGBGB/BBBBB", "corny:BBBBB:BGBGB", "ahead:GYYYG:BBBBG"
    status, out, err = cli("assist", "--boards", 2, *rows)
    assert (status, "1 candidate: aahed" in out, "board 1, so widening" in err) == (0, True, True)


def test_the_dialog_refuses_an_impossible_win(cli):
    status, _, err = cli("assist", "--boards", 2, "salet:BBBBB:BBBBB", "salet:GGGGG:BBBBB")
    assert (status, "board 1: row 1" in err, "contradict" in err) == (2, True, True)


def test_the_dialog_takes_a_division(cli, tmp_path):
    (tmp_path / "mini").write_text("\n".join(nerdle.answers(6)))
    row = f"28/7=4:GGGGGG/{ws.score('28/7=4', '14-8=6')}"
    assert "14-8=6" in cli("assist", "--boards", 2, "--answers", tmp_path / "mini", row).out
