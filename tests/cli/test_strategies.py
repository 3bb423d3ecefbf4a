import json
from dataclasses import fields

import pytest

import wordlesim as ws


def test_rank_takes_rows(cli):
    game = ws.Game.wordle().after("salet", "BYBBG")
    document = json.loads(cli("rank", "SALET:bybbg", "--json").out)
    assert document["candidates"] == len(game.candidates)
    assert [guess["word"] for guess in document["guesses"]] == [guess.word for guess in game.rank()]


def test_rank_finds_pairs_in_normal_mode(cli):
    flags = "rank", "salet:BYBBB", "--answers", "answers", "--together", "2"
    best = ws.Game("answers").after("salet", "BYBBB").rank(together=2)[0]
    assert cli(*flags).out.splitlines()[1].startswith(f"{best.word}  {best.value:.3f}")
    refused = cli(*flags, "--mode", "hard")
    assert (refused.status, "together in hard mode" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("rows", "status", "cause"),
    [
        ("salet", 2, "should be GUESS:SCORE"),
        ("salet:GBBBB crony:BBBBB sight:BBBBB", 1, "row 1 (salet:GBBBB) and row 3 (sight:BBBBB)"),
        ("salet:GGGGY", 1, "row 1 (salet:GGGGY) is a score that no word can give"),
        ("qqqqq:GGGGB", 1, "no listed answer fits"),
    ],
)
def test_rows_that_lead_nowhere_are_explained(cli, rows, status, cause):
    outcome = cli("rank", *rows.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert cause in outcome.err


def test_a_strategy_is_saved_drawn_and_verified(cli, tmp_path):
    tree, plot = tmp_path / "tree.txt", tmp_path / "tree.png"
    built = cli("strategy", "--opener", "salet", "--out", tree, "--plot", plot, "--json")
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert cli("verify", tree, "--json").out == built.out
    fault = cli("verify", tree, "--mode", "hard")
    assert (fault.status, "breaks hard mode" in fault.err) == (1, True)


def test_a_review_has_the_fields_of_each_turn(cli):
    turns = json.loads(cli("review", "abbey", "crane", "beads", "abbey", "--json").out)
    assert (turns[0]["candidates"], turns[0]["best"], turns[-1]["left"]) == (3158, "tarse", 1)
    assert list(turns[0]) == [field.name for field in fields(ws.assistant.ReviewedTurn)]
    assert "added" in cli("review", "guanx", "guanx", "--time-limit", 0).err


def assist(cli, *lines, options=()):
    outcome = cli("assist", "--json", *options, stdin="\n".join(lines))
    return outcome, [json.loads(line) for line in outcome.out.splitlines()]


def test_assist_asks_again_undoes_and_ends_with_the_input(cli):
    lines = [
        "undo",
        "sal",
        "sal3t",
        "salet",
        "BYZ",
        "bybbg",
        "undo",
        "crane",
        "undo",
        "salet:01002",
    ]
    outcome, shown = assist(cli, *lines)
    left = len(ws.Game("nyt-likely").after("salet", "BYBBG").candidates)
    assert [turn["candidates"] for turn in shown] == [3158, left, 3158, left]
    assert (outcome.status, outcome.err.count("try again")) == (0, 3)


def test_the_dialog_on_several_boards_has_the_same_commands(cli):
    lines = "undo", "salet BBBBB", "undo", "help", "list", "quit", "salet BBBBB BBBBB"
    status, out, err = cli("assist", "--boards=2", "--top=1", stdin="\n".join(lines))
    assert (status, out.count("Play "), ", or " in out) == (0, 1, False)
    for note in "Nothing to undo.", "'salet' is taken back.", "show the candidates", "board 2: ":
        assert note in err


def test_assist_widens_to_the_guess_list(cli):
    options = ["--answers", "answers", "--guesses", "guesses"]
    outcome, shown = assist(cli, "guava GGGBB", "piano BBGGG", "guano GGGGG", options=options)
    assert "widening to the guess list" in outcome.err
    assert "check the colors" in outcome.err
    assert (shown[-2]["guesses"][0]["word"], shown[-1]) == ("guano", {"answer": "guano"})


def test_assist_names_a_color_that_may_be_a_slip(cli):
    options = ["--answers", "nyt-likely", "--guesses", "nyt-guesses"]
    outcome, _ = assist(cli, "crane BBYBY", "beads YYYBG", options=options)
    assert "at one of: letter 5 of beads." in outcome.err


def test_assist_names_contradicting_rows(cli):
    outcome, _ = assist(cli, "salet GBBBB", "crane GGGGG")
    assert outcome.status == 1
    assert "row 1 (salet:GBBBB) and row 2 (crane:GGGGG) contradict each other" in outcome.err


def test_assist_follows_a_tree_until_the_player_leaves_it(cli, tmp_path):
    tree = ws.Game.wordle().strategy(opener="fuzzy")
    tree.save(tmp_path / "tree.json")
    _, shown = assist(cli, "fuzzy BBBBB", "mamma BBBBB", options=["--tree", tmp_path / "tree.json"])
    assert [turn["tree"] for turn in shown] == [*tree.path("crane")[:2], None]


def test_rows_given_to_assist_act_as_typed_ones(cli, tmp_path):
    lists = ["--answers", "answers", "--guesses", "guesses"]
    outcome, shown = assist(cli, "undo", options=[*lists, "guani:GGGGB"])
    assert ([turn["candidates"] for turn in shown], "widening" in outcome.err) == ([3, 2315], True)
    for start in ([], ["salet:BYBBG"]):
        cli("strategy", *start, "--opener", "courd" if start else "salet", "--out", tmp_path / "t")
        _, shown = assist(cli, options=["--tree", tmp_path / "t", "salet:BYBBG"])
        assert shown[0]["tree"] == "courd"


def test_a_whole_row_may_be_typed_again_and_an_illegal_one_is_remarked(cli):
    squares = ":black_large_square:" * 5
    outcome, shown = assist(
        cli, "salet BYBB", "salet BYBBG", f"courd {squares}", options=["--mode=hard"]
    )
    assert (len(shown), outcome.err.count("try again")) == (3, 1)
    assert "'courd' breaks hard mode" in outcome.err


def test_a_limit_that_leaves_no_row_is_no_fault_of_the_tree(cli, tmp_path):
    tree = tmp_path / "tree.json"
    cli("strategy", "salet:BYBBG", "--out", tree)
    assert cli("verify", tree, "salet:BYBBG").status == 0
    assert cli("verify", tree, "salet:BYBBG", "--max-guesses", 1).status == 2
