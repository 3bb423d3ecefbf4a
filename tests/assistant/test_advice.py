import json
from statistics import fmean

import pytest

import wordlesim as ws
from tests import plain
from tests.optimal.test_objectives import naive
from wordlesim import assistant
from wordlesim.assistant import _report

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


def test_unsuitable_words_are_advised_only_as_answers():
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
    found = assistant.find("answers", "s?a??", ["???e?"], ["l", "t"])
    assert set(found) == {w for w in ws.WordPool("answers") if plain.colors("slate", w) == "GBGBG"}
    assert cli("find", "ab??y", "-y", "bb").out.split()[0] == "abbey"
    assert assistant.find(["geese", "these"], "????e", "ee", "e") == ["these"]


def test_advice_past_its_limit_shows_bounds(cli):
    arguments = "assist", "salet:BBBBB", "--top", 2, "--time-limit", 0
    guesses = json.loads(cli(*arguments, "--json").out)["guesses"]
    assert [guess["exact"] for guess in guesses] == [False, False]
    assert cli(*arguments).out.count("≥") == 2


@pytest.mark.parametrize(
    ("chance", "exact", "shown"),
    [
        (1, False, ("100.0%", "≤3.001")),
        (0.9999, True, ("99.9%", "3.000")),
        (0.9989, False, ("≥99.8%", "~3.000")),
    ],
)
def test_only_a_tree_that_always_wins_shows_as_certain(chance, exact, shown):
    advice = assistant.Advice("crane", chance, 3.0004, True, exact)
    assert (_report.wins_text(advice), _report.guesses_text(advice)) == shown


def test_any_legal_guess_has_a_value():
    game = ws.Game.wordle(mode="hard").after("salet", "BYBBG")
    for advice in assistant.advise(game):
        assert assistant.value(game, advice.word.upper()) == advice
    for guess, cause in ("crane", "breaks hard mode"), ("aaaat", "not in the guess list"):
        with pytest.raises(ws.WordleSimError, match=cause):
            assistant.value(game, guess)


def test_a_lost_game_is_explained(cli):
    played = "slate", "crony", "power", "boxer", "hover", "mover"
    review = assistant.review(ws.Game("nyt-likely", "nyt-guesses"), "joker", played)
    assert (review.won, review.exact, review.turns[4].risk) == (False, True, 0.25)
    assert [turn.skill for turn in review.turns] == [100 * max(0, 1 - t.cost) for t in review.turns]
    assert min(turn.cost for turn in review.turns) > 0
    assert "The game was lost, above all at guess 5" in cli("review", "joker", *played).out


def test_a_review_past_its_limit_marks_its_estimates(cli):
    out = cli("review", "mommy", "fuzzy", "story", "mommy", "--time-limit", 0).out
    assert out.splitlines()[1].count("~") == 3
    assert "Skill ~" in out


def test_guesses_after_the_limit_are_reviewed_too():
    review = assistant.review(ws.Game.wordle(), "abbey", ["crane", "beads", "abbey"], max_guesses=2)
    assert ([turn.left for turn in review.turns], review.won) == ([46, 2, 1], False)


def test_an_answer_outside_the_list_joins_a_review(cli):
    status, out, err = cli(
        "review", "kefir", "crane", "tiger", "kefir", "--json", "--time-limit", 0
    )
    assert (status, [turn["candidates"] for turn in json.loads(out)]) == (0, [3159, 188, 1])
    assert ("nyt-likely" in err, "it is added" in err) == (True, True)


def test_common_words_are_preferred_on_request(cli):
    def best(*flags):
        shown = cli("assist", "crane:BYBBY", "tiger:XYXYG", "--json", *flags).out
        return json.loads(shown)["guesses"][0]["word"]

    assert (best(), best("--weighted")) == ("sevir", "kefir")


def test_past_answers_are_left_out_but_may_be_guessed(cli, tmp_path):
    (past := tmp_path / "past.txt").write_text("FOUND\nbound\nzzzzz\n")
    status, out, err = cli("assist", *TRAP[:2], "--exclude", past, stdin="help\n")
    assert (status, out.splitlines()[0]) == (0, "4 candidates: wound pound mound hound")
    assert ("less 2 excluded" in err, "undo  take the last row back" in err) == (True, True)
    shown = cli("review", "found", "bound", "found", "--exclude", past, "--json", "--time-limit", 0)
    assert (json.loads(shown.out)[0]["candidates"], "guess list" in shown.err) == (3157, False)


def test_find_and_nerdle_take_rows(cli):
    assert cli("find", *TRAP[:4], "--gray", "m", "--gray", "h").out.split()[:2] == [
        "wound",
        "pound",
    ]
    assert cli("find", "w????", *TRAP[:2]).out.split() == ["wound"]
    assert cli("nerdle", "4*7=28:pbbpbp").out.endswith("The answer is 14-8=6\n")


@pytest.mark.sanitize
def test_a_guess_costs_nothing_beside_itself_though_both_are_bounds():
    game = ws.Game("nyt-likely", "nyt-guesses")
    (turn,) = assistant.review(game, "joker", ["tarse"], max_guesses=4, time_limit=0.5).turns
    assert (turn.best, turn.cost, turn.risk, turn.exact) == ("tarse", 0, 0, False)
