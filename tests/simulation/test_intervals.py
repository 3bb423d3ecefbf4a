"""Intervals against exact values, on the games that a wide search found hardest to cover."""

import json
from functools import cache

import numpy as np
import pytest

import wordlesim as ws
from wordlesim import plots
from wordlesim._simulation.results import intervals

FAMILY = ["bat", "cat", "hat", "mat"]  # the robot finds each on any of four turns alike
SKEWED = ws.WordPool(FAMILY, [100, 1, 1, 1])
UNLIMITED = intervals.Scale(np.inf, np.inf)


def coverage(ends, exact):
    lows, highs = np.array(ends).T[-2:]
    return np.mean((lows <= exact) & (exact <= highs))


def samples(odds, weights, attempts, values, seed=0):
    """The exact mean, and 1,000 samples with theirs. An answer has a row of odds for the values."""
    odds, values = np.array(odds, float), np.array(values, float)
    odds /= odds.sum(axis=1, keepdims=True)
    shares, games = np.array(weights) / sum(weights), np.full(len(odds), attempts)
    counts = np.random.default_rng(seed).multinomial(games, odds, (1000, len(odds)))
    drawn = [intervals.Sample(shares, 1.0 * games, c @ values, c @ values**2) for c in counts]
    return shares @ odds @ values, [(shares @ (each.sums / games), each) for each in drawn]


@pytest.mark.parametrize("attempts", [1, 2, 3, 5, [2, 30, 1, 5]])
def test_one_heavy_answer_is_covered(attempts):
    players = {"robot": ws.Robot(FAMILY), "exact": ws.Game(FAMILY).strategy()}
    runs = [ws.compare(players, SKEWED, attempts, max_guesses=None, rng=i) for i in range(200)]
    rows = [(run.columns(), run.names.index("robot")) for run in runs]
    ends = [(columns["cost_low"][row], columns["cost_high"][row]) for columns, row in rows]
    assert ends == [run["robot"].interval() for run in runs]
    assert coverage(ends, 2.5) >= 0.93
    gap = 2.5 - runs[0]["exact"].mean_guesses
    assert coverage([run.difference("robot", "exact") for run in runs], gap) >= 0.93


@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
@pytest.mark.parametrize(
    ("odds", "weights", "attempts"),
    [
        ([[1] * 8] * 4, [100, 1, 1, 1], 2),
        ([[4, 5, 7, 14, 25, 44]], [1], 5),
        ([[1, 65, 5, 8, 14, 5]], [1], 5),
        ([[1, 7, 1, 3, 4, 84]], [1], 12),
        ([[1] * 5] + [[0, 1, 0, 0, 0]] * 3, [1] * 4, 4),
        ([[1] * 8] * 20 + [[0, 0, 0, 1, 0, 0, 0, 0]] * 200, [100] * 20 + [1] * 200, 1),
    ],
    ids=[
        "flat",
        "skewed",
        "two peaks",
        "rarely short",
        "one answer varies",
        "the heavy answers vary",
    ],
)
def test_a_mean_is_covered(odds, weights, attempts, level):
    exact, drawn = samples(odds, weights, attempts, range(1, len(odds[0]) + 1))
    ends = [UNLIMITED.interval(mean, intervals.noise_of(each), level) for mean, each in drawn]
    assert coverage(ends, exact) >= 1 - 1.4 * (1 - level)


@pytest.mark.parametrize("losses", [1, 2.5, 4.5, 97.5])
def test_a_costly_loss_is_covered_when_it_is_rare_or_nearly_sure(losses):
    exact, drawn = samples([[50 - losses / 2] * 2 + [losses]], [1], 100, [2, 3, 106])
    scale = intervals.Scale(6, 106)
    ends = [scale.interval(mean, intervals.noise_of(each), 0.95) for mean, each in drawn]
    assert coverage(ends, exact) >= 0.93


@pytest.mark.parametrize(
    ("rates", "weights", "attempts"),
    [
        ([0.56, 1], [1, 1], 3),
        ([0.5] * 30 + [0] * 200, [30] * 30 + [20] * 200, [1] * 30 + [9] * 200),
    ],
)
def test_a_rate_is_covered(rates, weights, attempts):
    exact, drawn = samples([[1 - rate, rate] for rate in rates], weights, attempts, [0, 1])
    assert coverage([intervals.for_rate(*each, 0.95) for each in drawn], exact) >= 0.93


def test_equal_rows_are_tied_though_they_keep_no_result(monkeypatch):
    monkeypatch.setattr("wordlesim._simulation.finished.KEPT_RESULTS", 1)
    openers = ["xyz", "zyx"]
    runs = [ws.sweep(ws.Robot(FAMILY), SKEWED, openers, 2, rng=seed) for seed in range(200)]
    assert np.mean([run.columns()["tied_with_best"].all() for run in runs]) >= 0.95
    for name, low, high in zip(
        *map(runs[0].columns().get, ["name", "cost_low", "cost_high"]), strict=True
    ):
        alone = ws.compare({name: ws.Robot(FAMILY, opener=name)}, SKEWED, 2, rng=0).columns()
        assert (low, high) == (alone["cost_low"][0], alone["cost_high"][0])


@cache
def three_players():
    players = {name: ws.Robot(FAMILY, opener=name) for name in FAMILY[1:]}
    return ws.compare(players, SKEWED, 2, rng=1)


def bars(comparison):
    lines = plots.comparison(comparison).axes[0].collections[-1]
    return [tuple(segment[:, 0]) for segment in lines.get_segments()]


def test_the_plot_draws_the_intervals_and_names_the_points():
    found = three_players()
    assert bars(found) == list(
        zip(*map(found.columns().get, ["cost_low", "cost_high"]), strict=True)
    )
    assert {label.get_text() for label in plots.comparison(found).axes[1].texts} == {*found.names}


def test_a_file_with_no_intervals_is_drawn_from_the_results_that_it_keeps(tmp_path):
    found = three_players()
    found.save(path := tmp_path / "kept.json")
    document = json.loads(path.read_text()) | {"version": 1}
    del document["columns"]["cost_low"], document["columns"]["cost_high"]
    del document["results"][found.names[-1]]
    path.write_text(json.dumps(document))
    assert bars(ws.Comparison.load(path)) == bars(found)[:2]


def test_one_game_with_no_limit_has_no_upper_end(tmp_path):
    found = ws.compare({"robot": ws.Robot(FAMILY)}, ["bat"], max_guesses=None, rng=1)
    found.save(path := tmp_path / "kept.json")
    assert json.loads(path.read_text())["columns"]["cost_high"] == [None]
    assert ws.Comparison.load(path) == found
    assert (bars(found), plots.comparison(found).get_suptitle()) == ([], "1 row.")
