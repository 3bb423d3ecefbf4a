import csv
import json

import pytest

import wordlesim as ws
from tests import plain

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


@pytest.mark.parametrize(("attempts", "most"), [(200, 0.98), (5, 1), (1, 1)])
def test_intervals_cover_the_exact_weighted_values_as_often_as_they_say(attempts, most):
    words = WEIGHTS if attempts > 1 else dict.fromkeys(list(ws.WordPool("answers"))[:40], 1)
    pool, total = ws.WordPool(words, words.values()), sum(words.values())
    results = [ws.simulate(ws.Robot(pool), pool, attempts, rng=seed) for seed in range(400)]
    for column, statistic in enumerate(["all_greens_rate", "mean_guesses"]):
        exact = sum(w * plain.robot_odds(words, word)[column] for word, w in words.items()) / total
        intervals = [result.interval(statistic) for result in results]
        assert 0.92 <= sum(low <= exact <= high for low, high in intervals) / 400 <= most


def test_a_sure_thing_still_has_an_interval():
    result = ws.simulate(ws.Robot(["aa"]), ["aa"], 10)
    assert result.interval("all_greens_rate") == pytest.approx((0.7225, 1), abs=1e-4)
    with pytest.raises(ws.WordleSimError, match="between 0 and 1"):
        result.interval("mean_guesses", 95)


def test_version_1_opens_whole(tmp_path):
    path = tmp_path / "result.json"
    path.write_text(json.dumps(VERSION_1))
    result = ws.SimulationResult.load(path)
    assert (result.games, result.mean_guesses, result.all_greens_rate) == (4, 1.875, 0.125)
    result.save(path)
    assert json.loads(path.read_text()) == VERSION_1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "format version 2"),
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
