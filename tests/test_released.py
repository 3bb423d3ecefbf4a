"""What users stored with a release opens whole, and WordleSim's programs run.

A release wrote each file in released/, and nothing rewrites them: if a test here fails, mend the
code. Version 1 of results and of trees has its sample in the tests of its reader.
"""

import csv
import importlib
import json
import shutil
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim import optimal

RELEASED = Path(__file__).parent / "released"
POOL = ws.WordPool(["ab", "ba", "=b", "öb"], [1, 3, 0.5, 2])
WORDLESIM = {
    "word_pool": "CommonWordPool ScrambledWordPool SimpleWordPool SyntheticWordPool "
    "WeightedWordPool WordPool",
    "wordle_sim": "LetterScore Puzzle Robot WordScore",
    "utilities": "run_simulation",
}


def cells(path):
    """By row and heading, less the format's version."""
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return {
        (number, heading): cell
        for number, row in enumerate(rows)
        for heading, cell in row.items()
        if heading != "version"
    }


def has_every_cell(path, released):
    return cells(RELEASED / released).items() <= cells(path).items()


@pytest.mark.parametrize("name", WORDLESIM)
def test_wordlesims_modules_have_their_names(name):
    module = importlib.import_module(name)
    for member in WORDLESIM[name].split():
        assert member in module.__all__
        assert getattr(module, member) is getattr(ws, member)


def test_wordlesims_instances_keep_their_attributes():
    robot, puzzle = ws.Robot(["ab"]), ws.Puzzle("ab")
    solved = robot.solve(puzzle)
    assert (robot.pool, puzzle.solution, solved.solution) == (ws.WordPool(["ab"]), "ab", "ab")
    assert solved == (True, [("ab", True, ws.WordScore("GG"))])


def test_a_results_csv_of_version_1(tmp_path):
    pool = ws.WordPool(RELEASED / "simulation.csv")
    assert pool == POOL[:3]
    # The opener tells the words apart, so nothing is left to chance.
    ws.simulate(ws.Robot(pool, opener="ab"), pool, 2).save(tmp_path / "now.csv")
    assert has_every_cell(tmp_path / "now.csv", "simulation.csv")


def test_a_result_of_version_2(tmp_path):
    result = ws.SimulationResult.load(RELEASED / "simulation-v2.json")
    assert ws.WordPool(result.words, result.weights) == POOL
    assert (result.games, result.max_guesses, result.attempts.tolist()) == (14, 2, [2, 3, 4, 5])
    assert result.histograms.tolist() == [[0, 0, 2], [0, 3, 0], [3, 0, 1], [1, 0, 4]]
    assert (result.mean_guesses, result.loss_rate) == pytest.approx((10 / 6.5, 0.775 / 6.5))
    result.save(tmp_path / "now.csv")
    assert has_every_cell(tmp_path / "now.csv", "simulation-v2.csv")
    assert ws.WordPool(RELEASED / "simulation-v2.csv") == POOL


def test_a_tree_of_version_2():
    tree = ws.Tree.load(RELEASED / "tree-v2.json")
    assert set(tree) == {("limão",), ("limão", "limpo"), ("limão", "lindo")}
    assert tree.path("LIMAO") == ["limão"]
    tree.verify(ws.Game(ws.WordPool(["limão", "limpo", "lindo"], fold="accents")))


def test_a_comparison_of_version_1(tmp_path):
    comparison = ws.Comparison.load(RELEASED / "comparison-v1.json")
    assert (comparison.names, comparison.loss_cost) == (("greedy", "robot"), 4)
    assert comparison["robot"].words == ("bat", "cat", "hat", "mat")
    assert comparison["robot"].losses.tolist() == [0, 1, 1, 0]
    assert comparison["greedy"].interval("mean_guesses") == (2, 2)
    assert comparison.difference("greedy", "robot")[0] == pytest.approx(-0.05)
    comparison.save(tmp_path / "now.csv")
    assert has_every_cell(tmp_path / "now.csv", "comparison-v1.csv")


def test_a_checkpoint_with_parts(tmp_path):
    """A search that starts afresh with no time has a bound of 564, and no tree."""
    assert json.loads((RELEASED / "parts.json").read_bytes())["parts"]
    game = ws.Game(ws.WordPool("answers")[::12], "answers")
    given = {"opener": "fuzzy", "checkpoint": shutil.copy(RELEASED / "parts.json", tmp_path)}
    stored = optimal.solve(game, time_limit=0, **given)
    assert (stored.lower_bound, stored.total, stored.proven) == (565, 640, False)
    finished = optimal.solve(game, **given)
    assert (finished.total, finished.proven) == (632, True)
    finished.tree.verify(game)


def test_a_checkpoint_with_weights(tmp_path):
    """Its totals are in the units of its release, which rounded these weights."""
    game = ws.Game({word: 0.1 * (1 + i % 3) for i, word in enumerate(ws.WordPool("answers")[::60])})
    path = shutil.copy(RELEASED / "weighted-proof.json", tmp_path)
    stored = {"atone": 2.2820512816532807, "aloft": 2.5128205124225116, "aback": 2.6538461534879527}
    assert optimal.openers(game, list(stored), checkpoint=path) == stored
    for _ in range(2):
        finished = optimal.solve(game, checkpoint=path)
        assert (finished.value, finished.proven) == (pytest.approx(optimal.solve(game).value), True)
    with pytest.raises(ws.WordleSimError, match="another problem"):
        optimal.solve(ws.Game(dict.fromkeys(game.answers, 0.1)), checkpoint=path)


def test_hangmans_csv_is_still_written(cli, tmp_path):
    words, out = tmp_path / "words", tmp_path / "now.csv"
    words.write_text("aa\nab\nba\nca\n")
    cli("hangman", "--evaluate", "--words", words, "--by", "most-words", "--out", out)
    assert has_every_cell(out, "hangman.csv")


def test_results_of_version_3_open_and_merge(tmp_path):
    one, other = (ws.SimulationResult.load(RELEASED / f"simulation-v3-{n}.json") for n in (1, 2))
    assert (other.all_greens.tolist(), other.unknown_answers) == ([6, 6, 9, 0], 1)
    assert (other.player, other.release) == ("Robot 0d8add843cb138a0", "0.3.0")
    assert ws.SimulationResult.merge([one, other]).games == 80
    other.save(tmp_path / "now.csv")
    assert has_every_cell(tmp_path / "now.csv", "simulation-v3.csv")


def test_a_comparison_of_version_2(tmp_path):
    comparison = ws.Comparison.load(RELEASED / "comparison-v2.json")
    assert comparison["robot"].total_guesses.tolist() == [29, 23, 24, 17]
    assert comparison.difference("greedy", "robot")[0] == pytest.approx(-0.18)
    comparison.save(tmp_path / "now.csv")
    assert has_every_cell(tmp_path / "now.csv", "comparison-v2.csv")
