"""The search that is asked many questions gives what `optimal` proves, one question at a time."""

import math
import random

import pytest

import wordlesim as ws
from tests import plain
from tests.optimal.test_objectives import naive
from wordlesim import optimal
from wordlesim._solver.state import state_of
from wordlesim.optimal._analysis import Analysis

ANSWERS = list(ws.WordPool("answers"))
LOSS_COST = 10_000
pytestmark = pytest.mark.parametrize("mode", ["normal", "hard", "strict"])


def trap_game(rng, mode, weighted):
    ending = rng.choice(["l", "er", "ch", "y", "e"])
    alike = [word for word in ANSWERS if word.endswith(ending)]
    answers = rng.sample(alike, rng.randint(3, 36))
    weights = [rng.choice([1, 2, 7, 50]) for _ in answers] if weighted else None
    guesses = sorted({*rng.sample(alike, 30), *rng.sample(ANSWERS, rng.choice([0, 20, 140]))})
    return ws.Game(ws.WordPool(answers, weights), guesses, mode=mode)


def proven_means(game, limit):
    weighted = game.answers.weights is not None
    table = optimal.openers(
        game, weighted=weighted, loss_cost=LOSS_COST, max_guesses=limit, workers=1
    )
    return {
        word: found / (1 if weighted else len(game.candidates)) for word, found in table.items()
    }


def mean_of(value, limit):
    return value.guesses + value.loss_chance * (LOSS_COST - limit)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.sanitize
def test_one_analysis_agrees_with_a_new_search_at_each_turn(mode, weighted):
    for seed in range(20):
        rng = random.Random(seed)
        game, limit = trap_game(rng, mode, weighted), rng.choice([2, 3, 3, 4, 4, 6])
        analysis, answer = Analysis(state_of(game), limit, any_word=True), rng.choice(game.answers)
        while len(game.history) < limit and not state_of(game).is_won:
            state, means = state_of(game), proven_means(game, limit)
            ranking = analysis.rank(state, 3, math.inf)
            found = [mean_of(value, limit) for _, value in ranking]
            assert found == pytest.approx([means[game.guesses[row]] for row, _ in ranking]), seed
            assert found[0] == pytest.approx(min(means.values())), seed
            assert all(value.exact for _, value in ranking)
            guess = rng.choice(list(means))
            value, _ = analysis.evaluate(state, guess, math.inf)
            assert (mean_of(value, limit), value.exact) == (pytest.approx(means[guess]), True), seed
            game = game.after(guess, ws.score(guess, answer))


def test_the_fewest_losses_agree_with_a_naive_search(tier, mode):
    losing = 0
    for seed in range(10):
        rng = random.Random(seed)
        words = [word + "a" for word in plain.random_words(rng, 40, 2, "abcdefghij")]
        answers, limit = dict.fromkeys(words[:24], 1), rng.choice([3, 3, 4])
        state = state_of(ws.Game(list(answers), words, mode=mode))
        ((_, best),) = Analysis(state, limit).rank(state, 1, math.inf)
        lost, guesses = divmod(naive(answers, words, mode, limit, 1, LOSS_COST), LOSS_COST)
        assert best[:2] == pytest.approx((lost / len(answers), guesses / len(answers))), seed
        losing += lost > 1
    assert losing > 2


def test_a_value_past_the_limit_is_a_true_bound_and_repeats(tier, mode):
    state = state_of(ws.Game.wordle(mode=mode).after("audio", "BBBBB"))
    ((_, best),) = Analysis(state, 6).rank(state, 1, math.inf)
    for seconds in (0, 1e-4, 1e-3):
        ranking = Analysis(state, 6).rank(state, 3, seconds)
        assert ranking == Analysis(state, 6).rank(state, 3, seconds)
        for row, value in ranking:
            truth, _ = Analysis(state, 6).evaluate(state, state.guesses[row], math.inf)
            assert not value.exact
            assert best[:2] <= truth[:2] <= value[:2]
