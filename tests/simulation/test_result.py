import csv
import json

import numpy as np
import pytest

import wordlesim as ws
from tests import plain
from wordlesim._simulation.results import intervals

WEIGHTS = {"abc": 9, "abd": 1, "bca": 1, "ddd": 3, "cab": 1, "abb": 1}

VERSION_1 = {
    "format": "wordlesim-simulation",
    "version": 1,
    "attempts": 2,
    "games": 4,
    "mean_guesses": 1.875,
    "all_greens_rate": 0.125,
    "histogram": [0, 1, 3],
    "words": ["ab", "ba"],
    "weights": [1.0, 3.0],
    "all_greens": [1, 0],
    "total_guesses": [3, 4],
    "squared_guesses": [5, 8],
}
VERSION_3 = VERSION_1 | {
    "version": 3,
    "rows_played": 0,
    "unknown": None,
    "player": None,
    "keys": [],
    "release": None,
    "max_guesses": None,
    "loss_rate": 0,
    "histograms": None,
    "exact": False,
}

ANSWERS = ws.WordPool.named("answers", weighted=True)[::4]
CASES = {  # the robot's pool, the answers, and the exact all-greens rate and mean
    "weighted": (ANSWERS, ANSWERS, 0.243978944, 2.708055142),
    "equal": (ws.WordPool(list(ANSWERS)), ws.WordPool(list(ANSWERS)), 0.140934487, 3.457283846),
    "one answer": (ANSWERS, ["clash"], 0.064774883, 3.296868803),
    "tiny": (
        ws.WordPool(WEIGHTS),
        ws.WordPool(WEIGHTS),
        *np.average([plain.robot_odds(WEIGHTS, word) for word in WEIGHTS], 0, [*WEIGHTS.values()]),
    ),
}


def check_coverage(results, statistic, exact, tight):
    lows, highs = np.array([result.interval(statistic) for result in results]).T
    assert np.mean((lows <= exact) & (exact <= highs)) >= 0.93
    spread = np.std([getattr(result, statistic) for result in results])
    spread *= 1 + 2 / np.sqrt(2 * len(results))  # it is itself an estimate: two standard errors
    assert not tight or np.mean(highs - lows) <= 1.5 * 2 * 1.96 * spread


@pytest.mark.parametrize("attempts", [1, 2, 5, pytest.param(30, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_the_exact_values_and_are_not_much_too_wide(case, attempts):
    pool, answers, greens, guesses = CASES[case]
    results = [ws.simulate(ws.Robot(pool), answers, attempts, rng=seed) for seed in range(800)]
    check_coverage(results, "all_greens_rate", greens, attempts >= 5)
    check_coverage(results, "mean_guesses", guesses, attempts >= 5)


def test_so_do_those_of_losses_and_of_unequal_attempts():
    words = ["ax", "bx", "cx", "dx"]  # each is found on any of four turns alike
    pool = ws.WordPool(words, [9, 3, 1, 1])
    results = [
        ws.simulate(ws.Robot(words), pool, [30, 9, 2, 1], max_guesses=3, rng=seed)
        for seed in range(800)
    ]
    check_coverage(results, "loss_rate", 0.25, True)
    check_coverage(results, "mean_guesses", 2.25, True)


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (9, 2.262), (1e9, 1.960)])
def test_students_t_is_the_tables(freedom, t):
    assert intervals.student(0.95, freedom) == pytest.approx(t, abs=0.001)


def test_a_sure_thing_still_has_an_interval():
    result = ws.simulate(ws.Robot(["aa"]), ["aa"], 10)
    assert result.interval("all_greens_rate") == pytest.approx((0.72, 1), abs=0.01)
    with pytest.raises(ws.WordleSimError, match="between 0 and 1"):
        result.interval("mean_guesses", 95)


def test_version_1_opens_whole(tmp_path):
    path = tmp_path / "result.json"
    path.write_text(json.dumps(VERSION_1))
    result = ws.SimulationResult.load(path)
    assert (result.games, result.mean_guesses, result.all_greens_rate) == (4, 1.875, 0.125)
    result.save(path)
    assert json.loads(path.read_text()) == VERSION_3 | {
        "version": 4,
        "own_statistics": {},
        "zero_weights": False,
    }
    assert (result.max_guesses, result.histograms, result.losses.tolist()) == (None, None, [0, 0])


@pytest.mark.parametrize("player", [ws.Robot(["ab", "ba", "bb"]), ws.Game(["ab", "bb"]).strategy()])
def test_losses_and_unequal_attempts_are_saved(tmp_path, player):
    result = ws.simulate(player, {"ab": 1, "ba": 2, "cc": 3}, [4, 5, 6], max_guesses=2, rng=1)
    result.save(tmp_path / "result.json")
    assert ws.SimulationResult.load(tmp_path / "result.json") == result
    result.save(tmp_path / "result.csv")
    *_, row = csv.DictReader((tmp_path / "result.csv").read_text("utf-8-sig").splitlines())
    assert [row[key] for key in ("attempts", "losses", "won_in_2", "version")] == list("6604")
    assert ws.WordPool(tmp_path / "result.csv").weights.tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 5}, "format version 5"),
        ({"version": 2}, "lacks 'histograms'"),
        ({"format": "other"}, "not a wordlesim-simulation file"),
        ({"all_greens": [3, 0]}, "do not agree"),
        ({"words": "answers"}, "words must be a list"),
    ],
)
def test_other_files_are_refused(tmp_path, change, cause):
    path = tmp_path / "result.json"
    path.write_text(json.dumps(VERSION_1 | change))
    with pytest.raises(ws.WordleSimError, match=cause):
        ws.SimulationResult.load(path)


def test_a_csv_keeps_words_text_and_reads_back_as_a_word_file(tmp_path):
    pool = ws.WordPool(["-1+2=1", "=sum()", "001234", "pöllöt", "'=abcd"], [1, 2, 3, 4, 5])
    result, path = ws.simulate(ws.Robot(pool), pool, 3), tmp_path / "result.csv"
    result.save(path)
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["word"] for row in rows] == ["'-1+2=1", "'=sum()", "'001234", "pöllöt", "''=abcd"]
    assert [int(row["total_guesses"]) for row in rows] == result.total_guesses.tolist()
    assert ws.WordPool(path) == pool
