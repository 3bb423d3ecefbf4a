"""Each answer's intervals, against exact values."""

import math

import numpy as np
import pytest

import wordlesim as ws
from wordlesim._simulation.results import answer_intervals
from wordlesim._simulation.results.intervals import Range, Sample, Scale

FAMILY = ["bat", "cat", "hat", "mat"]  # the robot finds each on any of four turns alike


def drawn(odds, values, games):
    """The exact mean, and a sample of 4,000 answers that all have these odds for the values."""
    odds = np.array(odds) / sum(odds)
    counts = np.random.default_rng(0).multinomial(games, odds, 4000)
    sums = counts @ np.array(values, float)
    squares = counts @ np.square(values, dtype=float)
    return odds @ values, Sample(None, np.full(4000, float(games)), sums, squares)


@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
@pytest.mark.parametrize("games", [1, 2, 5, 30, 400])
def test_every_rate_is_covered_and_not_by_much_more_than_the_level(games, level):
    counts = np.arange(games + 1.0)
    low, high = answer_intervals.for_rates(Sample(None, 0 * counts + games, counts, counts), level)
    # Coverage is least just outside an interval.
    rates = np.append(low[1:] * (1 - 1e-9), high[:-1] * (1 + 1e-9))[:, None]
    ways = np.log([float(math.comb(games, count)) for count in range(games + 1)])
    chances = np.exp(ways + counts * np.log(rates) + (games - counts) * np.log1p(-rates))
    least = (chances * ((low <= rates) & (rates <= high))).sum(axis=1).min()
    assert level - 0.001 <= least <= (1 + level) / 2 + 0.001
    assert (low[0], high[-1]) == (0, 1)


@pytest.mark.parametrize("games", [1, 2, 3, 5, 20, 200])
@pytest.mark.parametrize(
    "odds", [[1] * 8, [4, 5, 7, 14, 25, 44], [1, 65, 5, 8, 14, 5], [1, 7, 1, 3, 4, 84], [99, 1]]
)
def test_a_mean_is_covered(odds, games):
    exact, sample = drawn(odds, range(1, len(odds) + 1), games)
    low, high = answer_intervals.for_guesses(sample, Scale(np.inf, np.inf), 0.95)
    assert np.mean((low <= exact) & (exact <= high)) >= 0.93


@pytest.mark.parametrize(
    ("name", "exact"), [("mean_guesses", 2.25), ("loss_rate", 0.25), ("all_greens_rate", 0.75)]
)
def test_real_games_are_covered_whatever_each_answers_attempts(name, exact):
    robot = ws.Robot(FAMILY)
    runs = [ws.simulate(robot, FAMILY, [1, 3, 20, 500], max_guesses=3, rng=i) for i in range(200)]
    low, high = np.array([run.intervals(name) for run in runs]).transpose(1, 0, 2)
    assert ((low <= exact) & (exact <= high)).mean(axis=0).min() >= 0.92
    assert (high - low)[:, 3].max() < 0.17
    assert runs[0].columns()[f"{name}_high"].tolist() == high[0].tolist()


def test_exact_values_have_no_width():
    result = ws.simulate(ws.Game(FAMILY).strategy(), FAMILY)
    assert np.array_equal(result.intervals(), [result.total_guesses] * 2)
    assert not np.any(ws.simulate(ws.Robot(FAMILY), FAMILY).intervals("loss_rate"))


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["x"], "statistic"), (["loss_rate", 95], "level")]
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        ws.simulate(ws.Robot(FAMILY), FAMILY).intervals(*arguments)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("weights", [None, [4, 0, 2, 1]])
@pytest.mark.parametrize("words", [FAMILY, ["1+1=2", "1+2=3", "2+2=4", "3+2=5"]])
def test_the_csv_is_a_word_file_even_with_infinite_ends(tmp_path, words, weights):
    pool = ws.WordPool(words, weights)
    ws.simulate(ws.Robot(words), pool).save(tmp_path / "result.csv")
    loaded = ws.WordPool.from_file(tmp_path / "result.csv")
    assert list(loaded) == words
    assert np.array_equal(loaded.weights, pool.weights)


@pytest.mark.filterwarnings("error")
def test_a_statistic_is_not_read_as_the_weights(tmp_path):
    statistics = {"turn_count": lambda games: games["turns"], "x": lambda games: games["won"]}
    ws.simulate(ws.Robot(FAMILY), FAMILY, 3, statistics=statistics).save(tmp_path / "result.csv")
    loaded = ws.WordPool.from_file(tmp_path / "result.csv")
    assert (list(loaded), loaded.weights) == (FAMILY, None)


@pytest.mark.parametrize("games", [1, 2, 5, 20, 200])
@pytest.mark.parametrize(
    ("odds", "values"), [([98, 2], [0, 100]), ([1, 2, 1], [-50, 0, 70]), ([9, 1], [3, 4])]
)
def test_the_mean_of_any_integers_is_covered(odds, values, games):
    exact, sample = drawn(odds, values, games)
    seen = Range(min(values), max(values))
    low, high = answer_intervals.for_integers(sample.sums / games, sample, seen, 0.95)
    assert np.mean((low <= exact) & (exact <= high)) >= 0.93
