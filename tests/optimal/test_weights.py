"""Weights, on games that are large enough for each of the priced search's bounds to be used."""

import math
import random
from functools import cache

import pytest

import wordlesim as ws
from tests import plain
from wordlesim import assistant, optimal

ANSWERS, GUESSES = list(ws.WordPool("answers")), list(ws.WordPool("guesses"))
MODES = ["normal", "hard", "strict"]
WEIGHTS = {
    "equal": lambda rng: 3,
    "nearly equal": lambda rng: rng.randint(100, 105),
    "classes": lambda rng: rng.choice([23, 2, 1, 1]),
    "far apart": lambda rng: int(2 ** rng.uniform(0, 17)),
}


@cache
def scores(guess, answers):
    return [plain.colors(guess, answer) for answer in answers]


@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize("size", [20, 90, 270])
def test_two_guesses_win_the_heaviest_of_each_part(tier, kind, size):
    """A first row that tells nothing leaves the whole position to one scan."""
    rng = random.Random(size)
    words = rng.sample([word for word in ANSWERS if "q" not in word], 1000)
    answers = tuple(words[:size])
    weights = {word: WEIGHTS[kind](rng) for word in answers}

    def won_by(guess):
        pairs = sorted(zip(weights.values(), scores(guess, answers), strict=True))
        return sum({seen: weight for weight, seen in pairs}.values())

    game, won = ws.Game(weights, [*words, "qqqqq"]), {word: won_by(word) for word in words}
    options, whole = {"opener": "qqqqq", "max_guesses": 3, "workers": 1}, sum(weights.values())
    assert optimal.solve(game, objective="wins", **options).value == max(won.values()) / whole
    least = min(3 * whole - weights.get(word, 0) + 2 * (whole - won[word]) for word in words)
    assert optimal.solve(game, loss_cost=5, **options).value == least / whole


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sanitize
def test_equal_weights_give_the_plain_total(mode, seed):
    rng = random.Random(seed)
    answers = rng.sample(ANSWERS, 700)
    weighted = ws.Game(dict.fromkeys(answers, 0.7), ANSWERS, mode=mode)
    options = {"opener": "fuzzy", "max_guesses": 7, "workers": 1}
    total = optimal.solve(weighted, weighted=False, **options).total
    assert optimal.solve(weighted, **options).total == total


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", WEIGHTS)
def test_advice_among_families_agrees_with_a_naive_search(mode, kind):
    rng = random.Random(kind)
    answers = rng.sample([word for word in GUESSES if word.endswith(("ills", "ells", "alls"))], 16)
    weights = {word: WEIGHTS[kind](rng) for word in answers}
    words = tuple(dict.fromkeys(answers + rng.sample(ANSWERS, 25)))

    @cache
    def best(candidates, legal, left):
        weight = sum(map(weights.get, candidates))
        if not left:
            return weight, 0
        least = math.inf, 0
        for guess in legal if left > 1 else candidates:
            lost, guesses = 0, weight
            for seen, part in split(guess, candidates):
                more = best(part, narrow(legal, guess, seen), left - 1)
                lost, guesses = lost + more[0], guesses + more[1]
            least = min(least, (lost, guesses))
        return least

    @cache
    def split(guess, candidates):
        parts = plain.split(guess, candidates).items()
        return [(seen, tuple(part)) for seen, part in parts if part != [guess]]

    allows = cache(plain.allows)

    def narrow(legal, guess, seen):
        return tuple(word for word in legal if allows(mode, guess, seen, word))

    lost, guesses = (x / sum(weights.values()) for x in best(tuple(answers), words, 4))
    game = ws.Game(weights, words, mode=mode)
    advice = assistant.advise(game, max_guesses=4, time_limit=None)[0]
    assert (1 - advice.win_chance, advice.expected_guesses) == pytest.approx((lost, guesses))
    assert advice.exact


@pytest.mark.parametrize(("ending", "heavy", "seed"), [("er", 1, 14), ("ht", 5, 1), ("ht", 5, 4)])
@pytest.mark.sanitize
def test_a_subset_with_more_guesses_is_not_taken_for_a_position(ending, heavy, seed):
    rng, pool = random.Random(seed), [word for word in GUESSES if word.endswith(ending)]
    words = rng.sample(pool, min(len(pool), 40))
    game = ws.Game({word: rng.choice([1, heavy]) for word in words}, mode="strict")
    for advice in assistant.advise(game, top=None, time_limit=None):
        alone = assistant.value(game, advice.word, time_limit=None)
        assert advice.win_chance == alone.win_chance
        assert advice.expected_guesses == alone.expected_guesses


CANDY = ["candy", "caddy", "cabby", "catty"]


@pytest.mark.parametrize("factor", [1, 0.1, 1 / 3, 0.7, 1e-300, 1e290])
def test_a_tie_in_the_chance_of_winning_goes_to_fewer_guesses(factor):
    game = ws.Game(ws.WordPool(CANDY, [factor * weight for weight in (1, 1, 2, 4)]))
    best = assistant.advise(game, max_guesses=2)[0]
    assert best == assistant.Advice("catty", 0.75, 1.5, True, True)
    (turn,) = assistant.review(game, "candy", ["candy"], max_guesses=2).turns
    assert (turn.best, turn.cost, turn.risk) == ("catty", 0.375, 0)


@pytest.mark.parametrize("other", [math.e / 10, math.pi / 11, math.sqrt(0.02), math.log(1.2)])
def test_the_tie_holds_beside_weights_in_no_whole_proportion(other):
    weights = dict(zip(CANDY, [0.1, 0.1, 0.2, 0.4], strict=True))
    game = ws.Game(weights | {"cynic": other, "yacht": other / math.sqrt(2)})
    catty, candy = (assistant.value(game, word, max_guesses=2) for word in ("catty", "candy"))
    assert catty.win_chance == candy.win_chance < 1
    assert (catty.exact, candy.exact) == (True, True)


def test_a_loss_is_exact_among_many_answers_of_a_few_rounded_weights():
    weights = {word: [1, math.pi, math.sqrt(2)][i % 3] for i, word in enumerate(ANSWERS[::20])}
    best = assistant.advise(ws.Game(weights), max_guesses=2)[0]
    won = {
        scores(best.word, (word,))[0]: weights[word] for word in sorted(weights, key=weights.get)
    }
    assert best.win_chance == pytest.approx(sum(won.values()) / sum(weights.values()))
    assert best.exact


def test_a_loss_is_not_exact_where_rounding_may_have_decided_it():
    rng = random.Random(0)
    game = ws.Game({word: 2 ** rng.uniform(0, 60) for word in ANSWERS if word.endswith("ight")})
    assert not assistant.advise(game, max_guesses=2, time_limit=None)[0].exact
    assert assistant.advise(game, max_guesses=None, time_limit=None)[0].exact


@pytest.mark.parametrize("kind", [*WEIGHTS, "any", "levels"])
@pytest.mark.parametrize("factor", [0.1, 1 / 7, 1e-100])
@pytest.mark.sanitize
def test_scaling_the_weights_changes_no_proof_or_advice(kind, factor):
    rng = random.Random(kind)
    draws = {"any": random.Random.random, "levels": lambda rng: rng.choice([1, 3, 1e20, 2e20])}
    words = rng.sample([word for word in ANSWERS if word.endswith("er")], 24)
    weights = [(WEIGHTS | draws)[kind](rng) for _ in words]

    def results(factor):
        game = ws.Game(ws.WordPool(words, [factor * weight for weight in weights]))
        return (
            optimal.solve(game, max_guesses=None),
            optimal.solve(game, objective="wins", max_guesses=3),
            optimal.openers(game, loss_cost=4.5, max_guesses=3),
            assistant.advise(game, max_guesses=3, top=None),
            assistant.review(game, words[0], words[2::-1], max_guesses=3),
        )

    assert results(factor) == results(1)
