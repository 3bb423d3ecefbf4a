import pickle
import random

import numpy as np
import pytest

import wordlesim as ws
from tests import plain
from wordlesim._solver.ranking import METRICS

MODES = ["normal", "hard", "strict"]


def random_game(seed, mode):
    rng = random.Random(seed)
    length, size = rng.choice([2, 3, 5, 7, 12]), rng.choice([8, 60, 400])
    words = plain.random_words(rng, size, length, "abcdefgh"[: rng.randint(3, 8)])
    answers = words[: max(1, rng.choice([len(words), len(words) // 2]))]
    weights = [1, *(rng.choice([0, 1, 3, 1e6]) for _ in answers[1:])] if seed % 3 == 0 else None
    game = ws.Game(ws.WordPool(answers, weights), rng.sample(words, len(words)), mode=mode)
    if seed % 4 == 1 and len(answers) > 1:
        game = game.after(answers[-1], ws.score(answers[-1], answers[0]))
    return game, METRICS[seed % 4] if seed % 11 else (lambda sizes: sizes[0])


@pytest.mark.parametrize("mode", MODES)
def test_each_guess_is_what_rank_puts_first(tier, mode):
    for seed in range(30):
        game, by = random_game(seed, mode)
        if callable(by):
            continue
        expected = ws.Tree.build(game, lambda here, by=by: here.rank(by, top=1)[0].word)
        assert game.strategy(by) == expected, seed


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.sanitize
def test_it_plays_the_games_of_its_tree(mode):
    for seed in range(30):
        game, by = random_game(seed, mode)
        opener = game.candidates[-1] if seed % 2 else None
        player, tree = ws.Greedy(game, by, opener=opener), game.strategy(by, opener=opener)
        limit, answers = seed % 5 or None, game.guesses if seed % 5 else game.candidates
        limit = limit and limit + len(game.history)
        ours, theirs = (ws.simulate(p, answers, 2, max_guesses=limit) for p in (player, tree))
        assert ours == theirs, seed
        ours, theirs = (next(ws.record_games(p, game.candidates)) for p in (player, tree))
        assert all(np.array_equal(ours[name], theirs[name]) for name in theirs), seed
        answer = game.candidates[0]
        assert [turn[0] for turn in player.solve(ws.Puzzle(answer))[1]] == tree.path(answer)


@pytest.mark.sanitize
def test_scores_too_many_to_keep_change_no_guess():
    game = ws.nerdle.game()
    player = pickle.loads(pickle.dumps(ws.Greedy(game, opener="48-32=16")))
    for answer in game.answers[::3000]:
        here = game
        for guess, _, colors in player.solve(ws.Puzzle(answer))[1]:
            assert not here.history or guess == here.rank(top=1)[0].word
            here = here.after(guess, colors)


def test_an_answer_that_it_does_not_know_is_an_error_or_a_loss():
    player = ws.Greedy(ws.Game(["ab", "ba", "aa"]))
    with pytest.raises(ws.WordleSimError, match="'zz' is not in the player's pool"):
        player.solve(ws.Puzzle("zz"))
    assert ws.simulate(player, ["zz"], max_guesses=6).loss_rate == 1


@pytest.mark.parametrize("mode", MODES)
def test_a_batch_has_the_best_guess_of_each_game(tier, mode):
    for seed in range(12):
        game, by = random_game(seed, mode)
        by = "entropy" if callable(by) else by
        batch = ws.Batch(game, 70, max_guesses=None, rng=seed)
        for turn in range(4):
            best = batch.best_guesses(by)
            for i in np.flatnonzero(~batch.done)[::7]:
                here = game
                for guess, code in zip(
                    batch.guesses[i, : batch.turns[i]], batch.codes[i], strict=False
                ):
                    here = here.after(game.guesses[guess], code)
                assert game.guesses[best[i]] == here.rank(by, top=1)[0].word, seed
            batch.step(best if turn % 2 else batch.random_candidates())
            batch.reset(where=np.arange(70) % 9 == turn)


def test_an_answers_index_becomes_a_guesss():
    game = ws.Game(["ab", "zz", "ba"], ["ba", "cd", "ab"])
    assert [game.guesses[row] for row in game.answers_as_guesses] == list(game.answers)


@pytest.mark.parametrize(
    ("meddle", "cause"),
    [(lambda batch: batch.reset(), "cannot reset"), (lambda batch: batch.step(0), "not step")],
)
def test_a_policy_may_not_move_its_batch(meddle, cause):
    player = ws.Policy(ws.Game("answers"), lambda batch, rng: [meddle(batch), 0][1])
    with pytest.raises(ws.WordleSimError, match=cause):
        ws.simulate(player, "answers", max_guesses=6)
