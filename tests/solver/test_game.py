import itertools
import math
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlesim as ws
from tests import plain
from wordlesim._rules.contradiction import contradiction

METRICS = ["entropy", "expected-size", "worst-case", "most-parts"]


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("entropy", {"soare": 5.88596, "roate": 5.88278, "raise": 5.87791}),
        ("expected-size", {"roate": 60.42462}),
        ("worst-case", dict.fromkeys(["arise", "raise", "aesir", "reais", "serai"], 168)),
        ("most-parts", {"trace": 150}),
    ],
)
def test_the_published_rankings_come_out(tier, by, expected):
    ranking = ws.Game.wordle().rank(by, top=len(expected))
    assert [guess.word for guess in ranking] == list(expected)
    assert [guess.value for guess in ranking] == pytest.approx(list(expected.values()), abs=1e-5)


def test_a_trap_family_is_split_from_outside():
    family = ["drill", "frill", "grill", "krill", "prill"]
    game = ws.Game(family, "guesses")
    (best,) = game.rank(top=1)
    assert not best.is_candidate
    assert len(game.split(best.word)) == 4


def exact_cost_and_value(by, guess, weights):
    """A cost that compares exactly, lower being better, and the metric's value."""
    parts = plain.split(guess, weights).values()
    masses, total = [sum(weights[word] for word in part) for part in parts], sum(weights.values())
    if by == "entropy":
        value = -sum(mass / total * math.log2(mass / total) for mass in masses)
        return math.prod(mass**mass for mass in masses), value
    if by == "expected-size":
        value = Fraction(sum(m * len(part) for m, part in zip(masses, parts, strict=True)), total)
        return value, float(value)
    return (max(map(len, parts)),) * 2 if by == "worst-case" else (-len(parts), len(parts))


@pytest.mark.parametrize("by", METRICS)
@given(plain.word_lists(2, max_size=30), st.booleans())
def test_rankings_agree_with_the_reference(tier, by, lists, weighted):
    answers, guesses = lists
    weights = {word: 1 + weighted * (i * i % 7) for i, word in enumerate(answers)}
    game = ws.Game(ws.WordPool(answers, weights.values() if weighted else None), guesses)
    assert list(game.guesses) == list(dict.fromkeys(guesses + answers))
    found = {word: exact_cost_and_value(by, word, weights) for word in game.guesses}
    ranking = game.rank(by, top=None)
    assert {guess.word: guess.value for guess in ranking} == pytest.approx(
        {word: value for word, (_, value) in found.items()}, abs=1e-8
    )
    if not (weighted and by == "entropy"):  # whose ties are exact only between equal parts
        expected = sorted(found, key=lambda word: (found[word][0], word not in answers))
        assert [guess.word for guess in ranking] == expected
    assert [guess.is_candidate for guess in ranking] == [guess.word in answers for guess in ranking]
    assert game.rank(by, top=3) == ranking[:3]


@pytest.mark.parametrize("by", METRICS)
@pytest.mark.parametrize("length", [4, 6, 12])
def test_large_sets_agree_too(tier, by, length):
    words = plain.random_words(random.Random(1), 1203, length, "abcdefgh")
    for guess in ws.Game(words).rank(by, words=words[:4]):
        _, value = exact_cost_and_value(by, guess.word, dict.fromkeys(words, 1))
        assert guess.value == pytest.approx(value)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("rows", [[], [("fuzzy", "BBBBB")], [("salet", "BYBYB")]])
def test_skipping_hopeless_guesses_never_changes_the_top(weighted, rows):
    game = ws.Game(ws.WordPool.named("answers", weighted=weighted), "guesses")
    for row in rows:
        game = game.after(*row)
    everything = game.rank(top=None, workers=1)
    assert len(everything) == 12972
    for top, workers in itertools.product([1, 10, 64, 65], [1, 3]):
        assert game.rank(top=top, workers=workers) == everything[:top]


def test_a_function_of_the_part_sizes_can_rank():
    game, seen = ws.Game.wordle().after("salet", "BYBBB"), []
    ranking = game.rank(lambda sizes: seen.append(sizes) or sizes[0])
    assert ranking == game.rank("worst-case")
    assert all(s.dtype == "int64" and s[-1] > 0 and (s[:-1] >= s[1:]).all() for s in seen)


def test_any_words_can_be_ranked_and_samples_are_marked():
    game = ws.Game.wordle()
    assert [(g.word, g.value > 0) for g in game.rank(words=["ÖÖÖÖÖ", "qqqqö", "qqqqö"])] == [
        ("qqqqö", True),
        ("ööööö", False),
    ]
    (estimate,) = game.rank("expected-size", words=["roate"], sample=1000, rng=1)
    assert (estimate.exact, estimate.value) == (False, pytest.approx(60.4, rel=0.15))
    assert game.rank(sample=100, rng=1) == game.rank(sample=100, rng=1)
    assert game.rank(sample=2315) == game.rank()


def test_an_executor_gives_the_same_ranking_and_tree(cluster):
    game = pickle.loads(pickle.dumps(ws.Game.wordle(mode="hard").after("fuzzy", "BBBBB")))
    with ProcessPoolExecutor(2) as processes:
        for executor in (processes, cluster.get_executor(pure=False)):
            assert game.rank(executor=executor) == game.rank()
            assert game.strategy(executor=executor) == game.strategy(workers=1)


def test_the_modes_differ_as_the_rules_say():
    assert not ws.Game.wordle(mode="hard").after("cecum", "GBYBB").is_legal("candy")
    assert ws.Game.wordle(mode="hard").after("tarse", "BGBBY").is_legal("pagle")
    assert not ws.Game.wordle(mode="strict").after("tarse", "BGBBY").is_legal("pagle")
    assert not ws.Game.wordle().is_legal("qqqqq")


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@given(plain.word_lists(3, max_size=30))
def test_positions_agree_with_the_reference(mode, lists):
    answers, guesses, played = lists
    game = ws.Game(answers, guesses, mode=mode)
    legal, answer = list(game.guesses), answers[-1]
    for guess in played[:2]:
        parts, seen = plain.split(guess, answers), plain.colors(guess, answer)
        assert {str(colors): list(part) for colors, part in game.split(guess).items()} == parts
        game, answers = game.after(guess, seen), parts[seen]
        legal = [word for word in legal if plain.allows(mode, guess, seen, word)]
        assert list(game.candidates) == answers
        assert list(filter(game.is_legal, game.guesses)) == legal
        assert {guess.word for guess in game.rank(top=None)} == set(legal)


@pytest.mark.sanitize
def test_a_game_may_run_out_of_candidates():
    game = ws.Game.wordle().after("ÖÖÖÖÖ", "gbbbb")
    assert game.history == (("ööööö", ws.WordScore("GBBBB")),)
    assert (len(game.candidates), game.split("crane")) == (0, {})
    with pytest.raises(ws.WordleSimError, match="no candidate is left"):
        game.rank()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: ws.Game("answers", mode="easy"), "one of normal, hard, strict"),
        (lambda game: ws.Game("answers", ["ab"]), "2 symbols but"),
        (lambda game: game.after("abc", "BBB"), "3 symbols, not 5"),
        (lambda game: game.after("crane", "BBB"), "3 colors, not 5"),
        (lambda game: game.rank("luck"), "one of entropy"),
        (lambda game: game.rank(lambda sizes: math.nan), "NaN"),
        (lambda game: game.rank(top=-1), "at least 0"),
        (lambda game: game.rank(sample=0), "at least 1"),
        (lambda game: game.strategy(opener="qqqqq"), "not in the guess list"),
    ],
)
def test_bad_values_name_their_cause(call, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        call(ws.Game.wordle())


@pytest.mark.sanitize
def test_rows_contradict_exactly_when_no_string_fits():
    rng, strings = random.Random(1), ["".join(word) for word in itertools.product("abcz", repeat=4)]

    def fits(rows):
        return any(all(ws.score(guess, word) == seen for guess, seen in rows) for word in strings)

    for _ in range(300):
        guesses = plain.random_words(rng, 3, 4, "abc")
        answers = rng.sample(strings, 2)
        rows = [(guess, ws.score(guess, rng.choice(answers))) for guess in guesses]
        if rng.random() < 0.3:
            rows = [(guesses[0], ws.WordScore.from_code(rng.randrange(81), 4))]
        named = [rows[index] for index in contradiction(rows)]
        assert fits(rows) == (not named)
        assert not named or not fits(named)
        assert all(fits(named[:i] + named[i + 1 :]) for i in range(len(named)))


def test_a_seed_with_no_sample_is_refused():
    with pytest.raises(ws.WordleSimError, match="needs sample"):
        ws.Game(["ab", "ba"]).rank(rng=1)
