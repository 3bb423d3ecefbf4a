import pickle
import random
from functools import partial

import numpy as np
import pytest
from hypothesis import given

import utilities
import word_pool
import wordle_sim
import wordlesim as ws
from tests import plain
from wordlesim import _core


def test_the_wordlesim_interface_runs_as_documented():
    pool = word_pool.SimpleWordPool()
    robot, answer = wordle_sim.Robot(pool), pool.pick()
    result = robot.solve(wordle_sim.Puzzle(answer))
    assert repr(result).startswith("(True, [(")
    assert repr(result).endswith(f"('{answer}', True, GGGGG)])")
    assert pickle.loads(pickle.dumps(result)).solution == answer
    counts = dict(utilities.run_simulation(robot, pool, 10, 100))
    assert len(counts) == 10
    assert all(word in pool and 0 <= count <= 100 for word, count in counts.items())


@given(plain.word_lists(2))
def test_knowledge_keeps_exactly_the_consistent_words(lists):
    words, guesses = lists[0], lists[1][:2]
    knowledge, expected = ws.KnowledgeBase(len(words[0])), words
    for guess in guesses:
        seen = plain.colors(guess, words[-1])
        knowledge.add(guess, seen)
        expected = plain.split(guess, expected)[seen]
    assert list(knowledge.filter(ws.WordPool(words))) == expected
    assert list(filter(knowledge.allows, words)) == expected


def check_games(words, openers, weights, answers):
    """Replay recorded games in plain Python: each pick, score and count must follow the rules."""
    robot = ws.Robot(ws.WordPool(words, weights), opener=openers)
    for chunk in ws.record_games(robot, answers, 2, rng=1, workers=1):
        for _, answer, turn, guess, code, count in zip(*chunk.values(), strict=True):
            if turn == 1:
                candidates = words
            assert guess == openers[turn - 1] if turn <= len(openers) else guess in candidates
            assert (code, count) == (plain.code(guess, answer), len(candidates))
            candidates = plain.split(guess, candidates)[plain.colors(guess, answer)]
        assert (chunk["guess"] == chunk["answer"]).sum() == 2 * len(answers)


@given(plain.word_lists(2))
def test_compiled_games_follow_the_rules(tier, lists):
    words, others = lists
    check_games(words, others[: len(others) % 3], None, words[:5])


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("size", "length"),
    [(511, 9), (1500, 5), (18_000, 9), pytest.param(40_000, 9, marks=pytest.mark.exhaustive)],
)
def test_so_do_games_on_pools_of_many_lines(tier, size, length, weighted):
    rng = random.Random(size)
    words = plain.random_words(rng, size, length, "abcdef")
    weights = [rng.paretovariate(1) for _ in words] if weighted else None
    check_games(words, [], weights, words[-1:])


@pytest.mark.parametrize("most_bytes", [0, 1, 1 << 29])
@given(plain.word_lists(2))
def test_the_index_keeps_exactly_the_words_that_give_a_score(tier, most_bytes, lists):
    words, guess = lists[0], lists[1][0]
    pool = ws.WordPool([*words, guess])
    index = _core.Index(pool.array[: len(words)], most_bytes=most_bytes)
    for seen in {plain.colors(guess, word) for word in lists[1] + words} | {"Y" * len(guess)}:
        slots = index.filter(pool.encode([guess]), [ws.WordScore(seen).code])
        rows = [pool.index(word) for word in plain.split(guess, words).get(seen, [])]
        assert slots.tolist() == sorted(index.slots[rows])


def test_a_pool_too_large_to_index_plays_the_same_games(tier, monkeypatch):
    def games():
        robot = ws.Robot(ws.WordPool("answers"), opener="qajaq")
        (chunk,) = ws.record_games(robot, robot.pool[::23], 3, rng=1)
        return chunk["guess"].tolist(), chunk["candidates"].tolist()

    indexed = games()
    monkeypatch.setattr(_core, "Index", partial(_core.Index, most_bytes=1))
    assert games() == indexed
    assert len(indexed[0]) > 3 * 303


def test_robots_on_one_pool_share_its_index(monkeypatch):
    pool = ws.WordPool("answers")
    ws.simulate(ws.Robot(pool), pool)
    monkeypatch.delattr(_core, "Index")
    assert ws.simulate(ws.Robot(pool, opener="qajaq"), pool).games == len(pool)


def test_openers_come_first_and_may_win():
    robot = ws.Robot("answers", opener=["QQQQÖ", "crane"])
    assert [guess for guess, _, _ in robot.solve(ws.Puzzle("fuzzy"))[1][:2]] == ["qqqqö", "crane"]
    assert [won for _, won, _ in robot.solve(ws.Puzzle("crane"))[1]] == [False, True]


def test_there_is_no_limit_on_guesses():
    words = [f"{letter}x" for letter in "abcdefghijklmnopqrstuvw"]
    assert len(ws.simulate(ws.Robot(words), words, 50, rng=1).histogram) == len(words) + 1


class FirstWordPool(ws.WordPool):
    def pick(self):
        return self[0]


class CountingPool(ws.WordPool):
    filters = 0

    def apply_filter(self, function):
        CountingPool.filters += 1
        return super().apply_filter(function)


class LyingPuzzle(ws.Puzzle):
    def guess(self, word):
        return False, ws.WordScore("BB")


def test_overridden_methods_are_obeyed(monkeypatch):
    words = ["aa", "bb", "cc"]
    turns = ws.Robot(FirstWordPool(words)).solve(ws.Puzzle("cc"))[1]
    assert [guess for guess, _, _ in turns] == words

    monkeypatch.setattr(CountingPool, "filters", 0)
    turns = ws.Robot(CountingPool(words), opener="aa").solve(ws.Puzzle("cc"))[1]
    assert CountingPool.filters == len(turns) - 1

    with pytest.raises(ws.WordleSimError, match="no word is left"):
        ws.Robot(words).solve(LyingPuzzle("cc"))


def test_a_pick_that_never_helps_is_an_error_and_not_a_hang():
    class Stubborn(ws.WordPool):
        def pick(self):
            return "zz"

    with pytest.raises(ws.WordleSimError, match="neither won nor ruled out"):
        ws.Robot(Stubborn(["aa", "bb"])).solve(ws.Puzzle("aa"))


@pytest.mark.parametrize("make", [ws.WordPool, FirstWordPool])
@pytest.mark.parametrize("answer", ["ab", "zz", "abc"])
def test_an_answer_outside_the_pool_is_an_error(make, answer):
    with pytest.raises(ws.WordleSimError, match=f"'{answer}' is not in the robot's pool"):
        ws.Robot(make(["aa", "bb"])).solve(ws.Puzzle(answer))


def test_a_seeded_pool_fixes_the_games_and_a_robot_pickles():
    robot = ws.Robot(ws.SimpleWordPool(rng=np.random.default_rng(5)), opener="crane")
    robot.solve(ws.Puzzle("newer"))
    copy = pickle.loads(pickle.dumps(robot))
    games = [robot.solve(ws.Puzzle("newer")) for _ in range(5)]
    assert games == [copy.solve(ws.Puzzle("newer")) for _ in range(5)]
    assert len(set(map(repr, games))) > 1


def test_picks_are_by_weight_in_a_tail_of_light_words(tier):
    """The opener leaves every word, so the second guess is a pick among all of them."""
    words = ws.WordPool("guesses")[::4].apply_filter(lambda word: "z" not in word)
    weights = np.where(np.arange(len(words)) < 256, 100.0, 1 + np.arange(len(words)) % 2)
    robot = ws.Robot(ws.WordPool(words, weights), opener="zzzzz")
    assert robot._engine().pool.tail == 256
    # An answer that it does not know keeps the pool from being sorted.
    chunks = ws.record_games(robot, ["qqqqq"], 200_000, by="game", max_guesses=2, rng=1)
    picks = np.concatenate([chunk["guesses"][:, 1] for chunk in chunks])
    counts = np.bincount(picks, minlength=len(words))
    expected = len(picks) * weights / weights.sum()
    assert np.mean((counts - expected) ** 2 / expected) == pytest.approx(1, abs=0.1)
    for weight in 1, 2, 100:
        same = weights == weight
        assert counts[same].sum() == pytest.approx(expected[same].sum(), rel=0.03)


@pytest.mark.parametrize("factor", [0.1, 7.3, 1e-200])
def test_scaling_the_weights_changes_no_game(factor):
    words = ws.WordPool("answers")[:300]
    weights = np.arange(1.0, 301)
    results = [
        ws.simulate(ws.Robot(ws.WordPool(words, weights * each)), words, 20, rng=1)
        for each in (1, factor)
    ]
    assert results[0] == results[1]
