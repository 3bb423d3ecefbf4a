import multiprocessing
import pickle
import random
import threading
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import wordlesim as ws
from tests import plain, processes

LEVEL = 0.9999


def covers(result, statistic, value, rounding=0.0):
    low, high = result.interval(statistic, LEVEL)
    return low - rounding <= value <= high + rounding


@pytest.mark.parametrize(
    ("name", "attempts", "guesses", "over_six", "greens"),
    [("guesses", 80, 5.122, 0.157, 0.0976), ("answers", 400, 4.084, 0.018, 0.1235)],
)
def test_the_published_means_come_out(name, attempts, guesses, over_six, greens):
    result = ws.simulate(ws.Robot(name), name, attempts, rng=1)
    assert covers(result, "mean_guesses", guesses, 0.0005)
    assert covers(result, "all_greens_rate", greens, 0.00005)
    assert result.histogram[7:].sum() / result.games == pytest.approx(over_six, abs=0.002)


@pytest.mark.parametrize(("word", "exact"), [("newer", 0.086679658), ("fuzzy", 0.561826058)])
def test_the_exact_all_greens_chances_come_out(word, exact):
    robot = ws.Robot("answers")
    result = ws.simulate(robot, [word], 1_000_000, rng=2)
    assert covers(result, "all_greens_rate", exact)
    assert ws.run_simulation(robot, [word], 1, 1_000_000, rng=2) == [(word, result.all_greens[0])]


@pytest.mark.parametrize(
    ("weighted_picks", "answers", "greens", "guesses"),
    [
        (False, "equal", 0.140934487, 3.457283846),
        (False, "clash", 0.156222427, 3.431802788),
        (True, "equal", 0.143594376, 3.420361550),
        (True, "weighted", 0.243978944, 2.708055142),
        (True, "clash", 0.064774883, 3.296868803),
    ],
)
def test_picks_have_no_bias(request, weighted_picks, answers, greens, guesses):
    """The values are by dynamic programming. A part in a thousand of the mean is 10 or more
    standard errors, and with --exhaustive a part in a thousand of the rate is 5 or more."""
    weighted = ws.WordPool.named("answers", weighted=True)[::4]
    pools = {"equal": ws.WordPool(list(weighted)), "weighted": weighted, "clash": ["clash"]}
    robot = ws.Robot(pools["weighted" if weighted_picks else "equal"])
    games = 10**9 if request.config.getoption("--exhaustive") else 30_000_000
    result = ws.simulate(robot, pools[answers], games // len(pools[answers]), rng=1)
    assert covers(result, "all_greens_rate", greens)
    assert covers(result, "mean_guesses", guesses)
    assert result.mean_guesses == pytest.approx(guesses, rel=0.0005)


def test_the_study_shows_how_weighting_flips_the_result():
    results = ws.study(attempts=30, rng=1)
    rates = {name: result.all_greens_rate for name, result in results.items()}
    assert covers(results["weighted"], "all_greens_rate", 0.165, 0.004)
    assert rates["weighted-equal"] == pytest.approx(0.087, abs=0.004)
    order = ["scrambled", "synthetic", "positional", "weighted-equal", "simple", "common"]
    assert sorted(rates, key=rates.get) == [*order, "weighted"]


class SlowPool(ws.WordPool):
    def pick(self):
        return super().pick()


@pytest.mark.parametrize(("make", "attempts"), [(ws.WordPool, 100_000), (SlowPool, 1500)])
@pytest.mark.parametrize("choices", [[1], [1, 2, 30], [0, 0, 1], [1e-320, 1e200]])
def test_games_have_the_exact_odds(make, attempts, choices):
    rng = random.Random(3)
    weights = {word: rng.choice(choices) for word in plain.random_words(rng, 25, 3, "abcd")}
    answer = min(weights, key=weights.get)
    result = ws.simulate(ws.Robot(make(weights)), [answer], attempts, rng=1)
    greens, guesses = plain.robot_odds(weights, answer)
    assert covers(result, "all_greens_rate", greens, 1e-9)
    assert covers(result, "mean_guesses", guesses, 1e-9)


def test_weighted_picks_are_exact_across_steep_and_flat_lines():
    pool = ws.WordPool.named("guesses")
    weights = 1 / np.random.default_rng(1).permutation(np.arange(20.0, 20 + len(pool)))
    robot = ws.Robot(ws.WordPool(pool, weights), opener="fuzzy")
    chunks = ws.record_games(robot, ["crane"], 200_000, rng=1)
    picks = np.concatenate([chunk["guess"][chunk["turn"] == 2] for chunk in chunks])
    left = plain.split("fuzzy", pool)["BBBBB"]
    expected = weights[[pool.index(word) for word in left]]
    expected *= len(picks) / expected.sum()
    seen = np.bincount(np.searchsorted(left, picks), minlength=len(left))
    chi_squared = ((seen - expected) ** 2 / expected).sum()
    assert abs(chi_squared - len(left)) < 4 * (2 * len(left)) ** 0.5


def play(**run):
    pool = ws.WordPool.named("answers", weighted=True)
    robot = ws.Robot(pool, opener="fuzzy")
    chunks = list(ws.record_games(robot, pool, 9, rng=7, **run))
    return (
        ws.simulate(robot, pool, 41, rng=7, **run),
        ws.run_simulation(ws.Robot("answers"), pool, 3, 30_001, rng=7, **run),
        np.concatenate([chunk["guess"] for chunk in chunks]).tolist(),
    )


@pytest.fixture(scope="module")
def on_one_thread():
    return play(workers=1)


def test_a_seed_fixes_the_result_on_any_tier_and_threads(on_one_thread, tier):
    assert play(workers=3) == on_one_thread


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
@processes.uses_a_process_pool
def test_and_on_a_process_pool_which_stays_open(on_one_thread, method):
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as executor:
        assert play(executor=executor) == on_one_thread
        assert executor.submit(abs, -1).result() == 1


def test_and_on_a_dask_cluster(on_one_thread, cluster):
    for executor in cluster, cluster.get_executor(), cluster.get_executor(pure=False):
        assert play(executor=executor) == on_one_thread


@pytest.mark.parametrize("make", [ws.WordPool, SlowPool])
def test_recorded_games_are_the_simulated_ones(make):
    pool = make(list(ws.WordPool.named("answers"))[::40])
    result = ws.simulate(ws.Robot(pool), pool, 5, rng=1)
    chunks = list(ws.record_games(ws.Robot(pool), pool, 5, rng=1))
    games, codes = (np.concatenate([chunk[name] for chunk in chunks]) for name in ("game", "code"))
    yellows = np.bincount(games, ["Y" in str(ws.WordScore.from_code(code, 5)) for code in codes])
    assert (yellows == 0).reshape(-1, 5).sum(1).tolist() == result.all_greens.tolist()
    assert np.bincount(games // 5).tolist() == result.total_guesses.tolist()
    assert np.bincount(np.bincount(games)).tolist() == result.histogram.tolist()


def test_an_overridden_robot_runs_in_the_calling_thread():
    threads = set()

    class Watched(ws.Robot):
        def solve(self, puzzle):
            threads.add(threading.current_thread())
            return super().solve(puzzle)

    robot = Watched("answers")
    results = [ws.simulate(robot, ["crane"], 600, rng=1, workers=2) for _ in range(2)]
    assert threads == {threading.current_thread()}
    assert results[0] == results[1] == pickle.loads(pickle.dumps(results[0]))


def test_puzzles_are_picked_by_weight_without_repeats_while_there_are_enough():
    pool = ws.WordPool(["aa", "bb", "cc"], [1000, 1, 1])
    robot = ws.Robot(pool)
    assert sorted(word for word, _ in ws.run_simulation(robot, pool, 3, 1)) == list(pool)
    assert [word for word, _ in ws.run_simulation(robot, pool, 100, 1, rng=1)].count("aa") > 95
    assert ws.run_simulation(robot, pool, 0, 5) == []
    assert ws.run_simulation(robot, ["aa"], 1, 0) == [("aa", 0)]


def test_progress_counts_up_to_the_total():
    reports = []
    ws.simulate(ws.Robot("answers"), "answers", 50, progress=lambda *pair: reports.append(pair))
    assert reports == sorted(reports)
    assert reports[0] != reports[-1] == (115_750, 115_750)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"attempts": 0}, "attempts must be at least 1"),
        ({"attempts": 2**60}, r"limit of 2\*\*53"),
        ({"workers": 0}, "workers must be at least 1"),
        ({"workers": 1, "executor": object()}, "not both"),
        ({"answers": ["zz"]}, "'zz' is not in the robot's pool"),
        ({"answers": ["abc"]}, "3 symbols but"),
    ],
)
@pytest.mark.parametrize("function", [ws.simulate, ws.record_games])
def test_bad_values_are_refused_before_any_game(function, arguments, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        function(ws.Robot(["aa", "bb"]), **{"answers": ["aa"], **arguments})


@processes.measures_memory
def test_memory_does_not_grow_with_the_games():
    code = "import wordlesim as ws; ws.simulate(ws.Robot(['ab', 'ba']), ['ab'], 100_000_000)"
    assert processes.peak_megabytes(code) < 100


@pytest.mark.sanitize
def test_a_pool_of_a_million_words_needs_no_matrix():
    pool = ws.WordPool(f"{number:06}" for number in range(1_000_000))
    result = ws.simulate(ws.Robot(pool), pool[::5000], rng=1)
    assert result.games == 200
    assert 4 < result.mean_guesses < 8
