import itertools
import math
import random
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordlesim as ws
from tests import plain

METRICS = ["entropy", "expected-size", "worst-case", "most-parts"]


def plain_parts(guesses, answers):
    parts = defaultdict(list)
    for answer in answers:
        parts[tuple(plain.colors(guess, answer) for guess in guesses)].append(answer)
    return dict(parts)


def plain_cost_and_value(by, guesses, weights):
    """A cost that compares exactly, lower being better, and the metric's value."""
    parts = plain_parts(guesses, weights).values()
    masses, total = [sum(map(weights.get, part)) for part in parts], sum(weights.values())
    if by == "entropy":
        bits = -sum(mass / total * math.log2(mass / total) for mass in masses if mass)
        return math.prod(mass**mass for mass in masses), bits
    if by == "expected-size":
        size = Fraction(sum(m * len(part) for m, part in zip(masses, parts, strict=True)), total)
        return size, float(size)
    return (max(map(len, parts)),) * 2 if by == "worst-case" else (-len(parts), len(parts))


def in_tie_order(words, game):
    """The words that could be the answer come first."""
    pool = game.candidates
    possible = {word for i, word in enumerate(pool) if pool.weights is None or pool.weights[i]}
    return sorted(words, key=lambda word: word not in possible)


def pairs_of(game):
    """In the order that breaks ties."""
    return list(itertools.combinations(in_tie_order(game.guesses, game), 2))


def unordered(ranking):
    return [(set(pair.word.split()), pair.value, pair.is_candidate) for pair in ranking]


@pytest.mark.parametrize("by", METRICS)
@settings(max_examples=25)
@given(plain.word_lists(2, max_size=12), st.booleans())
def test_pairs_agree_with_plain_enumeration(tier, by, lists, weighted):
    answers, guesses = lists
    weights = {word: (1 + i * i) % 5 if weighted else 1 for i, word in enumerate(answers)}
    game = ws.Game(ws.WordPool(answers, weights.values() if weighted else None), guesses)
    found = {pair: plain_cost_and_value(by, pair, weights) for pair in pairs_of(game)}
    ranking = game.rank(by, together=2, top=None)
    assert {frozenset(pair.word.split()): pair.value for pair in ranking} == pytest.approx(
        {frozenset(pair): value for pair, (_, value) in found.items()}, abs=1e-8
    )
    if not (weighted and by == "entropy"):  # whose ties are exact only between equal parts
        expected = sorted(found, key=lambda pair: found[pair][0])
        assert [set(pair.word.split()) for pair in ranking] == list(map(set, expected))
    for pair in ranking:
        assert pair.is_candidate == any(map(weights.get, pair.word.split()))
    assert game.rank(by, together=2, top=3) == ranking[:3]


@pytest.mark.parametrize("by", METRICS)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("length", "alphabet"), [(3, 9), (5, 12), (7, 20), (12, 26)])
def test_skipping_hopeless_pairs_never_changes_the_top(tier, by, weighted, length, alphabet):
    rng, letters = random.Random(length), "abcdefghijklmnopqrstuvwxyz"[:alphabet]
    answers = plain.random_words(rng, 900, length, letters)
    weights = [rng.choice([0, 1e-15, 1, rng.paretovariate(1)]) for _ in answers]
    game = ws.Game(ws.WordPool(answers, weights if weighted else None))
    words = answers[:10] + plain.random_words(rng, 14, length, letters[: alphabet // 2])
    words = in_tie_order(dict.fromkeys(words), game)
    everything = unordered(game.rank(by, words=itertools.combinations(words, 2), top=None))
    for top in 1, 10, 100:
        assert unordered(game.rank(by, together=2, words=words, top=top)) == everything[:top]


@pytest.mark.parametrize("by", METRICS)
@pytest.mark.parametrize("rows", [[], [("fuzzy", "BBBBB")], [("salet", "BYBYB")]])
def test_any_workers_find_the_top_of_the_whole_ranking(by, rows):
    game = ws.Game.wordle()
    for row in rows:
        game = game.after(*row)
    words = game.guesses[::100]
    everything = game.rank(by, together=2, words=words, top=None)
    for top, workers in (1, 1), (20, 3):
        assert game.rank(by, together=2, words=words, top=top, workers=workers) == everything[:top]


def test_the_published_pairs_come_out():
    game = ws.Game.wordle()
    ranking = game.rank(together=2, top=4)
    assert [(pair.word, round(pair.value, 4)) for pair in ranking] == [
        ("soare clint", 9.6329),
        ("roast cline", 9.6145),
        ("riant socle", 9.6138),
        ("riant close", 9.6088),
    ]
    assert len(game.split(("soare", "clint"))) == 1104


def test_an_executor_gives_the_same_pairs(cluster):
    game = ws.Game(ws.WordPool.named("answers", weighted=True)[::8])
    with ProcessPoolExecutor(2) as processes:
        for executor in (processes, cluster):
            assert game.rank(together=2, executor=executor) == game.rank(together=2, workers=1)


def test_a_function_of_the_part_sizes_can_rank_pairs():
    game = ws.Game(ws.WordPool.named("answers")[::60])
    for top in 5, None:
        expected = game.rank("worst-case", together=2, top=top)
        assert game.rank(lambda sizes: sizes[0], together=2, top=top) == expected


def test_progress_counts_every_pair():
    game, seen = ws.Game(ws.WordPool.named("answers")[:100]), []
    game.rank(together=2, progress=lambda done, total: seen.append((done, total)))
    assert seen == sorted(seen)
    assert seen[0] < seen[-1] == (4950, 4950)


def test_an_interrupt_ends_the_search():
    def interrupt(done, total):
        raise KeyboardInterrupt

    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        ws.Game.wordle().rank("most-parts", together=2, workers=2, progress=interrupt)
    assert time.process_time() - start < 10


@pytest.mark.parametrize("by", METRICS)
@settings(max_examples=25)
@given(plain.word_lists(2, max_size=20), st.integers(1, 5))
def test_tuples_of_any_length_are_split_and_ranked(by, lists, length):
    answers, guesses = lists
    weights = {word: 1 + i % 3 for i, word in enumerate(answers)}
    game, played = ws.Game(ws.WordPool(weights)), tuple(guesses[:length])
    parts = {tuple(map(str, scores)): list(part) for scores, part in game.split(played).items()}
    assert parts == plain_parts(played, answers)
    ranking = game.rank(by, words=[played, played[0], list(played)])
    assert len(ranking) == len({played, played[:1]})
    for guess in ranking:
        _, value = plain_cost_and_value(by, guess.word.split(), weights)
        assert guess.value == pytest.approx(value, abs=1e-8)


def test_a_sample_gives_estimates_of_pairs():
    game = ws.Game(ws.WordPool.named("answers")[::20])
    assert {pair.exact for pair in game.rank(together=2, sample=50, rng=1)} == {False}


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_guesses_together_need_normal_mode(mode):
    game = ws.Game(["ab", "ba"], mode=mode)
    for call in (
        lambda: game.rank(together=2),
        lambda: game.rank(words=[("ab", "ba")]),
        lambda: game.split(("ab", "ba")),
    ):
        with pytest.raises(ws.WordleSimError, match=f"together in {mode} mode"):
            call()


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"together": 3}, "together"),
        ({"together": 2, "top": None}, "84,129,906 pairs"),
        ({"together": 2, "words": [("crane", "spilt")]}, "words cannot have tuples"),
        ({"words": [()]}, "is empty"),
        ({"words": [("crane", "spilts")]}, "spilts"),
    ],
)
def test_bad_values_name_their_cause(keywords, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        ws.Game.wordle().rank(**keywords)
