"""Games that are played within the parts of a sorted pool, and opener by opener."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain
from tests.simulation.test_long_runs import in_pieces
from wordlesim import _core
from wordlesim._base import checkpoint
from wordlesim._play import robot_engine
from wordlesim._simulation import run as runs

WORDS = ws.WordPool.named("answers", weighted=True)[::4]
EQUAL = ws.WordPool(list(WORDS))


@pytest.fixture
def always_sorted(monkeypatch):
    for name, value in ("_GAMES_A_SORT", 0), ("_WORDS_A_GAME", 10**9), ("_LEAST_OPENERS", 1):
        monkeypatch.setattr(robot_engine, name, value)


def check_games(words, openers, weights, answers, attempts=2):
    """Replay the games in plain Python, and count them as `simulate` does."""
    pool = ws.WordPool(words, weights)
    run = ws.Robot(pool, opener=openers), answers, attempts
    numbers, lengths = [], []
    for chunk in ws.record_games(*run, rng=1, workers=1):
        for game, answer, turn, guess, code, count in zip(*chunk.values(), strict=True):
            if turn == 1:
                candidates = words
            assert guess == openers[turn - 1] if turn <= len(openers) else guess in candidates
            assert (code, count) == (plain.code(guess, answer), len(candidates))
            if weights and turn > len(openers) and not weights[pool.index(guess)]:
                assert not any(weights[pool.index(word)] for word in candidates)
            candidates = plain.split(guess, candidates)[plain.colors(guess, answer)]
            if guess == answer == answers[game // attempts]:
                numbers.append(game)
                lengths.append(turn)
    assert sorted(numbers) == list(range(attempts * len(answers)))
    assert ws.simulate(*run, rng=1).histogram.tolist() == np.bincount(lengths).tolist()


@given(plain.word_lists(2))
def test_games_in_parts_follow_the_rules(tier, always_sorted, lists):
    words, others = lists
    weights = [1] + [len(word + others[0]) * i % 3 for i, word in enumerate(words[1:])]
    check_games(words, others[: len(others) % 3], weights if len(words) % 2 else None, words[:5])


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("size", "length"), [(1500, 5), (20_000, 9)])
def test_so_do_games_in_parts_of_many_lines(tier, always_sorted, size, length, weighted):
    rng = random.Random(size)
    words = plain.random_words(rng, size, length, "abcdef")
    weights = [rng.paretovariate(1) for _ in words] if weighted else None
    check_games(words, ["z" * length if size > 10_000 else "aazzz"], weights, words[-1:])


@pytest.mark.parametrize(
    ("pool", "answers", "greens", "mean", "over_six"),
    [
        (EQUAL, EQUAL, 0.140934487, 3.457283846, 0.000343000),
        (EQUAL, ["clash"], 0.156222427, 3.431802788, 0.000084585),
        (WORDS, EQUAL, 0.143594376, 3.420361550, 0.000296446),
        (WORDS, WORDS, 0.243978944, 2.708055142, 0.000009460),
        (WORDS, ["clash"], 0.064774883, 3.296868803, 0.000003492),
    ],
)
@pytest.mark.sanitize
def test_a_long_run_finds_the_exact_values(pool, answers, greens, mean, over_six):
    run = partial(ws.simulate, ws.Robot(pool), answers, 1_000_000 // len(answers), rng=1)
    result = run()
    for found, name, exact in (
        (result, "all_greens_rate", greens),
        (result, "mean_guesses", mean),
        (run(max_guesses=6), "loss_rate", over_six),
    ):
        low, high = found.interval(name, 0.999)
        assert low < exact < high


@pytest.mark.parametrize(("pool", "exact"), [(EQUAL, 3.431802788), (WORDS, 3.296868803)])
def test_its_standard_error_is_that_of_independent_games(pool, exact):
    results = [ws.simulate(ws.Robot(pool), ["clash"], 175_000, rng=seed) for seed in range(100)]
    errors = [(r.mean_guesses - exact) / np.ptp(r.interval()) * 2 * 1.96 for r in results]
    assert (np.mean(errors), np.std(errors)) == pytest.approx((0, 1), abs=0.25)


def test_uneven_attempts_are_each_played_once_and_openers_go_by_weight():
    attempts = np.arange(len(WORDS)) % 7 * 200 + 1
    chunks = list(ws.record_games(ws.Robot(WORDS), WORDS, attempts, by="game", rng=1))
    games, answers = (np.concatenate([c[name] for c in chunks]) for name in ("game", "answer"))
    assert (np.diff(games) < 0).any()
    assert (np.sort(games) == np.arange(attempts.sum())).all()
    assert (answers == np.repeat(list(WORDS), attempts)[games]).all()
    openers = sum(np.bincount(c["guesses"][:, 0], minlength=len(WORDS)) for c in chunks)
    expected = WORDS.weights / WORDS.weights.sum() * len(games)
    assert (abs(openers - expected) < 6 * np.sqrt(expected) + 3).all()


def test_a_seed_gives_one_result_on_any_tier_workers_and_executor(tmp_path, monkeypatch):
    run = partial(ws.simulate, ws.Robot(WORDS), EQUAL, 400, max_guesses=4, rng=1)
    result = run(workers=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert run(executor=executor) == result
    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVE", 0)
    monkeypatch.setattr(runs, "_THREAD_GAMES", 30_000)
    assert in_pieces(partial(run, checkpoint=tmp_path / "run"))[0] == result


@pytest.mark.parametrize("attempts", [20, 400])
@pytest.mark.parametrize("pool", [EQUAL, WORDS], ids=["equal", "weighted"])
@pytest.mark.sanitize
def test_every_tier_picks_alike_with_pdep_or_without(pool, attempts):
    results, before = [], _core.tier()
    for name in _core.tiers():
        _core.use_tier(name)
        results.append(ws.simulate(ws.Robot(pool), pool, attempts, rng=1))
    _core.use_tier(before)
    assert ("avx2" in _core.tiers()) == ("avx2-no-pdep" in _core.tiers())
    assert all(result == results[0] for result in results)
