import json

import wordlesim as ws


def test_a_proven_tree_is_saved_and_verifies(cli, tmp_path):
    document = json.loads(cli("optimal", "salet:BYBBB", "--out", tmp_path / "t", "--json").out)
    checked = json.loads(cli("verify", tmp_path / "t", "salet:BYBBB", "--json").out)
    assert document == checked | {
        "value": checked["mean"],
        "wins": checked["answers"],
        "proven": True,
        "lower_bound": checked["total"],
        "upper_bound": checked["total"],
    }


def test_no_strategy_exits_1(cli):
    status, out, err = cli("optimal", "--opener", "salet", "--max-guesses", 4)
    assert (status, out) == (1, "")
    assert "no strategy that opens with 'salet' always wins within 4 guesses" in err


def test_an_unproven_count_of_wins_is_told_the_most_that_could_be_won(cli):
    flags = "--objective", "wins", "--max-guesses", 3, "--breadth", 1
    assert "no; no strategy wins more than" in cli("optimal", "salet:BYBBB", *flags).out


def test_weights_count_unless_they_are_not_read(cli, tmp_path):
    (tmp_path / "words").write_text("aa 1\nab 2\nba 3\nca 4\n")
    command = "optimal", "--answers", tmp_path / "words", "--table", "--max-guesses", 2, "--json"
    assert json.loads(cli(*command).out) == {"ab": 1.8, "ba": None, "aa": None, "ca": None}
    assert json.loads(cli(*command, "--weight-column", "none").out)["ab"] == 7


def test_a_bundled_list_has_weights_only_when_asked(cli):
    plain, weighted = (
        json.loads(cli("optimal", "salet:BYBBB", "--json", *flag).out)
        for flag in ([], ["--weighted"])
    )
    game = ws.Game(ws.WordPool.named("answers", weighted=True), "guesses").after("salet", "BYBBB")
    assert (plain["weighted_mean"], plain["value"]) == (None, plain["mean"])
    assert weighted["value"] == ws.optimal.solve(game, weighted=True).value < plain["value"]
