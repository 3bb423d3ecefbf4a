import csv
import json
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import wordlesim as ws
from wordlesim import plots

WEIGHTED = ws.WordPool.named("answers", weighted=True)[::4]
WORDS = ws.WordPool(list(WEIGHTED))
GAME = ws.Game(WORDS, "answers")
OPENERS = ["crane", ("salet", "round"), "fuzzy"]
MAKERS = {
    "robot": lambda **given: ws.Robot(WORDS, **given),
    "human": lambda **given: ws.Human(WEIGHTED, **given),
    "greedy": lambda **given: ws.Greedy(ws.Game(WORDS, "guesses"), **given),
}
# By dynamic programming, for picks by weight less uniform picks, with no limit on guesses.
EXACT = {"mean_guesses": 3.420361550 - 3.457283846, "all_greens_rate": 0.143594376 - 0.140934487}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_row_is_what_simulate_gives(kind):
    found = ws.sweep(
        MAKERS[kind](opener="abbey"), WEIGHTED, OPENERS, 3, max_guesses=4, loss_cost=9, rng=1
    )
    columns = found.columns()
    for opener, name in zip(OPENERS, ["crane", "salet round", "fuzzy"], strict=True):
        result = ws.simulate(MAKERS[kind](opener=opener), WEIGHTED, 3, max_guesses=4, rng=1)
        row, costs = found.names.index(name), result.histograms @ [9, 1, 2, 3, 4] / 3
        assert (found[name], columns["loss_rate"][row]) == (result, result.loss_rate)
        assert columns["mean_cost"][row] == pytest.approx(
            np.average(costs, weights=WEIGHTED.weights)
        )
    assert columns["mean_cost"].tolist() == sorted(columns["mean_cost"])


@pytest.mark.parametrize("kind", MAKERS)
def test_a_sweep_is_the_same_on_any_executor(kind, cluster):
    def run(**given):
        return ws.sweep(MAKERS[kind](), WORDS[::4], WORDS[:130], rng=1, **given)

    reports = []
    alone = run(workers=1, progress=lambda *pair: reports.append(pair))
    with ProcessPoolExecutor(1) as processes:
        assert alone == run(workers=3) == run(executor=cluster) == run(executor=processes)
    assert reports[-1] == (130, 130)
    assert alone[alone.names[99]].games == len(WORDS[::4])
    with pytest.raises(ws.WordleSimError, match="only the best 100 rows"):
        alone[alone.names[100]]


def test_a_sweep_tries_each_of_the_players_guesses_and_ties_are_exact():
    game = ws.Game(["ab", "ba", "ac"], ["zz"])
    found = ws.sweep(ws.Greedy(game), game.answers)
    assert found.names == ("ab", "ba", "ac", "zz")
    assert found.columns()["tied_with_best"].tolist() == [True, True, True, False]
    assert found.difference("zz", "ab") == pytest.approx((1, 1, 1))


@pytest.mark.parametrize("attempts", [1, 3, 20])
def test_a_difference_covers_the_exact_value(attempts):
    players = {"weighted": ws.Robot(WEIGHTED), "uniform": ws.Robot(WORDS)}
    runs = [ws.compare(players, WORDS, attempts, max_guesses=None, rng=seed) for seed in range(150)]
    for statistic, exact in EXACT.items():
        found = np.array([run.difference(*players, statistic) for run in runs])
        assert np.mean((found[:, 1] <= exact) & (exact <= found[:, 2])) >= 0.92
        assert np.mean(found[:, 2] - found[:, 0]) < 1.4 * 1.96 * found[:, 0].std()


def test_pairing_leaves_out_what_makes_an_answer_hard():
    players = {"a": ws.Robot(WORDS, opener="crane"), "b": ws.Robot(WORDS, opener="crate")}
    found = ws.compare(players, WORDS, rng=1)
    gap, _, high = found.difference("a", "b")
    assert high - gap < 0.9 * 1.96 * np.hypot(*found.columns()["standard_error"])


def test_the_truly_best_opener_is_nearly_always_tied_with_the_best():
    player, openers = ws.Robot(WORDS), WORDS[::4]
    best = ws.sweep(player, WORDS, openers, 300, rng=0).names[0]
    tied = []
    for seed in range(1, 13):
        found = ws.sweep(player, WORDS, openers, 2, rng=seed)
        tied.append(set(np.array(found.names)[found.columns()["tied_with_best"]]))
    assert sum(best in names for names in tied) >= 11
    assert max(map(len, tied)) < 0.7 * len(openers)


def test_a_comparison_is_saved_shown_and_drawn(tmp_path):
    players = {"=<b>$x$": ws.Robot(WORDS), "tree": GAME.strategy(), "greedy": ws.Greedy(GAME)}
    found = ws.compare(players, WEIGHTED, rng=1)
    for name in "kept.json", "kept.csv":
        found.save(tmp_path / name)
    assert ws.Comparison.load(tmp_path / "kept.json") == found
    rows = list(csv.DictReader((tmp_path / "kept.csv").read_text().splitlines()))
    assert [(row["name"], row["version"]) for row in rows][1:] == [
        ("greedy", "3"),
        ("'=<b>$x$", "3"),
    ]
    assert "=&lt;b&gt;$x$" in found._repr_html_()
    labels = plots.comparison(found, tmp_path / "kept.png").axes[0].get_yticklabels()
    assert tuple(label.get_text() for label in labels) == found.names


@pytest.mark.parametrize("key", ["columns", "results", "words", "loss_cost", "version"])
@pytest.mark.parametrize("value", [None, [], {}, "x", {"name": []}])
def test_a_damaged_file_is_refused(tmp_path, key, value):
    ws.compare({"a": ws.Robot(["ab"])}, ["ab"]).save(path := tmp_path / "kept.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {key: value}))
    with pytest.raises(ws.WordleSimError, match=r"kept\.json (is damaged|has format)"):
        ws.Comparison.load(path)


@pytest.mark.parametrize(
    ("player", "given", "cause"),
    [
        (
            ws.Greedy(ws.Game.wordle(mode="hard")),
            {"openers": ["crane", ("crane", "spilt")]},
            "hard mode",
        ),
        (ws.Human(WORDS, mode="hard"), {"openers": [("crane", "spilt")]}, "breaks hard mode"),
        (ws.Greedy(GAME), {"openers": ["qqqqq"]}, "not in the guess list"),
        (ws.Robot(WORDS), {"openers": []}, "at least one opener"),
        (ws.Robot(WORDS), {"loss_cost": 7, "max_guesses": None}, "needs max_guesses"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(player, given, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        ws.sweep(player, WORDS, progress=pytest.fail, **given)


@pytest.mark.sanitize
def test_the_commands(cli, tmp_path):
    given = "--answers", "answers", "--guesses", "guesses", "--json"
    rows = json.loads(
        cli(
            "sweep", "--player", "entropy", "--opener", "salet", "--opener", "crane,spilt", *given
        ).out
    )
    assert [(row["name"], row["standard_error"]) for row in rows] == [
        ("salet", 0),
        ("crane spilt", 0),
    ]
    assert rows[0]["mean_cost"] == 7946 / 2315
    shown = cli("simulate", "--player", "entropy", "--opener", "salet", "--json").out
    assert json.loads(shown)["mean_guesses"] == 7946 / 2315
    out = cli("compare", "robot", "human:crane", "worst-case", "--out", tmp_path / "kept.json").out
    assert [line.split()[0] for line in out.splitlines()[1:4]] == [
        "worst-case",
        "human:crane",
        "robot",
    ]
    assert ws.Comparison.load(tmp_path / "kept.json")["robot"].games == 23_150


def test_games_that_happen_to_agree_are_not_called_exact():
    found = ws.compare({"robot": ws.Robot(["aa", "bb"], opener="aa")}, ["bb"], 3)
    assert "exact" not in found._repr_html_()
    assert (found.columns()["cost_low"] < found.columns()["cost_high"]).all()


def test_the_table_shows_each_rows_interval(cli):
    lines = cli("compare", "robot", "entropy:salet", "--attempts", 1, "--seed", 1).out.splitlines()
    robot = ws.Robot("guesses")
    columns = ws.compare({"robot": robot}, "answers", rng=1).columns()
    assert "95% interval" in lines[0]
    assert "exact" in lines[1]
    assert f"{columns['cost_low'][0]:.4f} to {columns['cost_high'][0]:.4f}" in lines[2]
