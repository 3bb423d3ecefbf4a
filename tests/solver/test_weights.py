"""Rankings count by the proportions of the weights, and a word of weight zero wins no tie."""

import math
import random

import pytest

import wordlesim as ws
from tests import plain

METRICS = ["entropy", "expected-size", "worst-case", "most-parts"]


@pytest.mark.parametrize("by", ["entropy", "expected-size"])
@pytest.mark.parametrize("scale", [[1, 2, 3], [0, 1, 2, 5], [1, 2, 3, 10**30]])
def test_scaling_the_weights_changes_no_ranking(by, scale):
    for seed in range(12):
        rng = random.Random(seed)
        words = plain.random_words(rng, 25, 3, "abcdef")
        weights = [1, *rng.choices(scale, k=len(words) - 1)]
        found = []
        for factor in 1, 0.1, 0.7, 1e-100:
            game = ws.Game(ws.WordPool(words, [factor * weight for weight in weights]))
            found.append((game.rank(by, top=None), game.rank(by, together=2), game.strategy(by)))
        assert found[1:] == found[:-1], seed


@pytest.mark.parametrize("by", ["entropy", "expected-size"])
def test_decimal_weights_tie_among_weights_of_no_proportion(by):
    for seed in range(30):
        rng = random.Random(seed)
        words = plain.random_words(rng, 14, 3, "abcde")
        tenths = rng.choices([1, 2, 3, 4], k=len(words))
        others = {"xxx": math.pi, "xxy": math.e, "xyy": math.sqrt(2)}
        whole = dict(zip(words, tenths, strict=True))
        mixed = {word: weight / 10 for word, weight in whole.items()} | others
        found = []
        for weights in whole | dict.fromkeys(others, 1), mixed:
            game = ws.Game(weights).after("xxx", "BBB")
            found.append(([guess.word for guess in game.rank(by, top=None)], game.strategy(by)))
        assert found[0] == found[1], seed


@pytest.mark.parametrize("by", [*METRICS, len])
@pytest.mark.sanitize
def test_a_word_of_weight_zero_wins_no_tie(by):
    game = ws.Game({"aa": 0, "bb": 1, "cc": 0}, ["aa", "cc", "bb"]).after("cc", "BB")
    assert game.rank(by, words=["aa", "bb"])[0].word == "bb"
    if by in METRICS:
        assert [guess.word for guess in game.rank(by, top=2)] == ["bb", "aa"]
    assert game.strategy(by).path("bb") == ["bb"]
    assert game.rank(by, words=[("aa", "cc"), ("cc", "bb")])[0].word == "cc bb"
    assert "bb" in game.rank(by, together=2)[0].word.split()


@pytest.mark.parametrize("by", METRICS)
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_nor_in_a_strategy(tier, by, mode):
    for seed in range(10):
        rng = random.Random(seed)
        words = plain.random_words(rng, 60, 3, "abcdefg")
        weights = [1, *rng.choices([0, 0, 1], k=39)]
        game = ws.Game(ws.WordPool(words[-40:], weights), words, mode=mode)
        ranked = ws.Tree.build(game, lambda here: here.rank(by, top=1)[0].word)
        assert game.strategy(by) == ranked, seed
