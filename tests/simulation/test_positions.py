import pickle
import random
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain
from wordlesim import _core
from wordlesim._simulation.players._positions import group_games

WORDLE = ws.Game.wordle()


def plain_candidates(batch, row):
    game = batch.game
    words = list(game.candidates)
    for turn in range(batch.turns[row]):
        guess = game.guesses[batch.guesses[row, turn]]
        words = [word for word in words if plain.code(guess, word) == batch.codes[row, turn]]
    return tuple(sorted(game.guesses.index(word) for word in words))


def assert_positions_are_plain(batch):
    numbers = {}
    expected = [0] * len(batch)
    for row in np.flatnonzero(~batch.done):
        expected[row] = numbers.setdefault(plain_candidates(batch, row), len(numbers))
    candidates, starts, of_game = batch.positions()
    assert [tuple(candidates[start:stop]) for start, stop in pairwise(starts)] == list(numbers)
    assert (starts[0], starts[-1]) == (0, len(candidates))
    assert (np.diff(starts) > 0).all()
    assert of_game.tolist() == expected


def step_at_random(batch, rng):
    batch.step([rng.choice(np.flatnonzero(legal)) for legal in batch.legal_mask()])


def play_and_check(game, size, turns):
    """Games restart as others go on, so the batch holds games of every age."""
    rng = np.random.default_rng(1)
    batch = ws.Batch(game, size, max_guesses=len(game.history) + 3, rng=1)
    assert_positions_are_plain(batch)
    for _ in range(turns):
        step_at_random(batch, rng)
        batch.reset(where=rng.random(size) < 0.2)
        assert_positions_are_plain(batch)
    assert_positions_are_plain(pickle.loads(pickle.dumps(batch)))


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@given(plain.word_lists(2))
def test_positions_are_the_distinct_candidate_sets(mode, lists):
    answers, guesses = lists
    rng = random.Random(len(answers))
    game = ws.Game({word: rng.choice([1, 5]) for word in answers}, guesses, mode=mode)
    if len(guesses) % 2 and guesses[0] != answers[0]:
        game = game.after(guesses[0], plain.colors(guesses[0], answers[0]))
    play_and_check(game, 6, turns=4)


@pytest.mark.parametrize("most_bytes", [1, 1 << 29], ids=["scored", "bitsets"])
def test_positions_span_the_lines_of_a_weighted_pool(tier, monkeypatch, most_bytes):
    monkeypatch.setattr(_core, "Index", partial(_core.Index, most_bytes=most_bytes))
    words = list(WORDLE.answers[::4])
    game = ws.Game({word: 1 + i % 7 for i, word in enumerate(words)}, ["qajaq", "fuzzy"])
    play_and_check(game, 70, turns=3)


@pytest.mark.sanitize
def test_positions_of_a_large_pool_agree_with_its_masks():
    letters = np.random.default_rng(1).integers(97, 105, (40_000, 6), np.uint8)
    game = ws.Game(letters.view("S6")[:, 0].astype(str).tolist())
    batch = ws.Batch(game, 130, rng=1)
    batch.step(0)
    candidates, starts, of_game = batch.positions()
    masks = batch.candidate_mask()
    assert len(starts) - 1 == len({mask.tobytes() for mask in masks})
    for mask, position in zip(masks, of_game, strict=True):
        listed = candidates[starts[position] : starts[position + 1]]
        assert listed.tolist() == sorted(game.answers_as_guesses[mask])


def test_guesses_in_another_order_lead_to_the_same_position():
    batch = ws.Batch(WORDLE, 2)
    batch.reset(WORDLE.answers.index("abbey"))
    guesses = [WORDLE.guesses.index("crane"), WORDLE.guesses.index("moist")]
    batch.step(guesses)
    assert batch.positions().of_game.tolist() == [0, 1]
    batch.step(guesses[::-1])
    assert batch.positions().of_game.tolist() == [0, 0]


def test_a_guess_that_rules_out_nothing_leaves_the_position_of_a_new_game():
    batch = ws.Batch(ws.Game(["crate", "crave", "craze"], ["jumbo"]), 2)
    batch.step(batch.game.guesses.index("jumbo"))
    batch.reset(where=[False, True])
    assert batch.positions().starts.tolist() == [0, 3]


@pytest.mark.sanitize
def test_sets_with_equal_hashes_are_still_told_apart():
    batch = ws.Batch(WORDLE, 500, rng=1)
    for _ in range(3):
        batch.step(batch.random_candidates())
        of_game, _ = group_games(batch._state, batch.done, batch.candidate_counts, hash_mask=0)
        assert of_game.tolist() == batch.positions().of_game.tolist()


def test_a_finished_batch_has_no_positions():
    batch = ws.Batch(WORDLE, 3, max_guesses=1)
    batch.step(0)
    assert [array.tolist() for array in batch.positions()] == [[], [0], [0, 0, 0]]


def test_a_game_whose_candidates_run_out_has_no_position():
    game = ws.Game(WORDLE.answers[::20])
    ran_out = []

    def first_candidate(batch, rng):
        assert_positions_are_plain(batch)
        ran_out.append((batch.candidate_counts == 0).any())
        candidates, starts, of_game = batch.positions()
        return candidates[starts[of_game]]

    player = ws.Policy(game, first_candidate)
    result = ws.simulate(player, WORDLE.answers[:800:10], max_guesses=6, workers=1)
    assert any(ran_out)
    assert result.loss_rate == 0.5
