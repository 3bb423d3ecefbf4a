import json
from statistics import fmean

import pytest

import wordlesim as ws
from tests import plain
from tests.optimal.test_objectives import naive
from wordlesim import assistant, optimal

TRAP = ["salet:BBBBB", "round:BGGGG", "found:BGGGG", "bound:BGGGG", "pound:BGGGG"]


def followed(game):
    return ws.Tree.build(
        game,
        lambda here: (
            assistant.advise(here, top=1, time_limit=None)[0].word if here.history else "salet"
        ),
    )


@pytest.mark.parametrize(("mode", "total"), [("normal", 7920), ("hard", 8122)])
def test_following_the_advice_is_optimal(mode, total):
    tree = followed(ws.Game.wordle(mode=mode))
    assert (tree.total, tree.depth <= 6) == (total, True)


@pytest.mark.parametrize("limit", [2, 3])
def test_advice_agrees_with_a_naive_search(limit):
    weights = {f"{letter}x": 1 + 7 * (i % 3) for i, letter in enumerate("abcdefgh")}
    words, mass = [*weights, "ab", "cd", "ef", "zz"], sum(weights.values())
    ranking = assistant.advise(ws.Game(weights, words), max_guesses=limit, top=20)
    totals = [naive(weights, words, "normal", limit, 1, 10**4, [a.word]) for a in ranking]
    assert (totals, len(totals)) == (sorted(totals), len(words) - 1)
    for advice, total in zip(ranking, totals, strict=True):
        assert 1 - advice.win_chance == pytest.approx(total // 10**4 / mass)
        assert advice.expected_guesses == pytest.approx(total % 10**4 / mass)


def test_the_last_guess_is_a_candidate_and_the_commonest(cli):
    guesses = json.loads(cli("assist", *TRAP, "--json").out)["guesses"]
    assert [guess["word"] for guess in guesses] == ["wound", "mound", "hound"]
    assert (guesses[0]["win_chance"], guesses[0]["exact"]) == (pytest.approx(1 / 3), True)


def test_the_first_turn_is_an_estimate_and_unsuitable_words_are_only_answers():
    assert not assistant.advise(ws.Game.wordle())[0].exact
    game = ws.Game(["batch", "hatch", "watch", "patch"], ["whore", "bitch"])
    assert len(assistant.advise(game)) == 4


def test_best_play_has_full_skill_and_luck_averages_50():
    game = ws.Game(ws.WordPool("answers")[::12], [*ws.WordPool("answers")[::3], "salet"])
    reviews = [assistant.review(game, path[-1], path) for path in followed(game)]
    assert {review.skill for review in reviews} == {100}
    assert fmean(review.luck for review in reviews) == pytest.approx(50, abs=0.1)


def test_a_review_blames_a_last_guess_that_cannot_win():
    played = [row[:5] for row in TRAP] + ["abmho"]
    last = assistant.review(ws.Game.wordle(), "wound", played).turns[-1]
    assert (last.best, last.skill) == ("wound", pytest.approx(0, abs=0.01))


def test_list_and_dashes_in_the_dialog(cli):
    out = cli("assist", "--top", 1, stdin="salet -----\nround .GGGG\nlist\n").out
    assert out.endswith("found bound wound pound mound hound\n")


def test_finding_words(cli):
    found = assistant.find("answers", "s?a??", ["???e?"], "lt")
    assert set(found) == {w for w in ws.WordPool("answers") if plain.colors("slate", w) == "GBGBG"}
    assert cli("find", "ab??y", "-y", "bb").out.split()[0] == "abbey"
    assert assistant.find(["geese", "these"], "????e", "ee", "e") == ["these"]


def test_the_first_turns_estimate_is_near_the_proven_best():
    game = ws.Game.wordle()
    (first,) = assistant.advise(game, top=1)
    assert not first.exact
    assert optimal.solve(game, opener=first.word).total <= 7930  # the best is 7920
    assert first.expected_guesses == pytest.approx(7920 / 2315, abs=0.02)


def test_a_search_that_runs_out_of_time_gives_estimates(monkeypatch):
    monkeypatch.undo()  # the time limit as users have it
    ranking = assistant.advise(ws.Game.wordle().after("salet", "BBBBB"), time_limit=0)
    assert [advice.exact for advice in ranking] == [False] * 10
