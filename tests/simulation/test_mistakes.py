"""The mistakes of a first program get errors that say what to do."""

import pytest

import wordlesim as ws

WORDS = ["bat", "cat", "hat"]
GAME = ws.Game(WORDS)


def by_position(batch, rng):
    candidates, starts, _ = batch.positions()
    return candidates[starts[:-1]]


@pytest.mark.parametrize(
    ("player", "advice"),
    [(ws.Robot, r"call Robot\(\.\.\.\)"), (by_position, r"call Policy\(game, function\)")],
)
def test_a_class_or_a_function_is_not_yet_a_player(player, advice):
    with pytest.raises(TypeError, match=advice):
        ws.simulate(player, WORDS)


@pytest.mark.parametrize("choose", [by_position, lambda batch, rng: None, lambda batch, rng: "cat"])
def test_a_policy_is_told_what_to_return(choose):
    with pytest.raises((TypeError, ws.WordleSimError)) as caught:
        ws.simulate(ws.Policy(GAME, choose), WORDS)
    assert "choices[of_game]" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    "returned", [None, [("cat", True, "GGG")], (True, 1), (True, ["cat"]), (True, ["crane"])]
)
def test_solve_is_told_what_to_return(returned):
    class Mistaken(ws.Player):
        def solve(self, puzzle):
            return returned

    with pytest.raises(TypeError, match=r"solve must return \(won, turns\)"):
        ws.simulate(Mistaken(), ["cat"])


def test_a_statistic_of_floats_is_told_how_to_count_them():
    statistics = {"half": lambda chunk: chunk["turns"] / 2}
    with pytest.raises(TypeError, match="not float64; count in a smaller unit"):
        ws.simulate(ws.Robot(WORDS), WORDS, statistics=statistics)


def test_a_comparison_lists_its_names():
    comparison = ws.compare({"first": ws.Robot(WORDS)}, WORDS)
    with pytest.raises(ws.WordleSimError, match=r"the names are .*'first'"):
        comparison.difference("first", "second")


@pytest.mark.parametrize("plot", ["simulation", "comparison", "tree"])
def test_a_plot_names_what_it_draws(plot):
    with pytest.raises(TypeError, match=f"(?i)must be a {plot}.*, not str"):
        getattr(ws.plots, plot)("robot.json")
