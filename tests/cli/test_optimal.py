import json


def test_a_proven_tree_is_saved_and_verifies(cli, tmp_path):
    document = json.loads(cli("optimal", "salet:BYBBB", "--out", tmp_path / "t", "--json").out)
    checked = json.loads(cli("verify", tmp_path / "t", "salet:BYBBB", "--json").out)
    assert document == checked | {
        "value": checked["mean"],
        "wins": checked["answers"],
        "proven": True,
        "lower_bound": checked["total"],
    }


def test_no_strategy_exits_1(cli):
    status, out, err = cli("optimal", "--opener", "salet", "--max-guesses", 4)
    assert (status, out) == (1, "")
    assert "no strategy that opens with 'salet' always wins within 4 guesses" in err


def test_a_table_and_a_note_on_weights(cli, tmp_path):
    (tmp_path / "words").write_text("aa 1\nab 2\nba 3\nca 4\n")
    _, out, err = cli(
        "optimal", "--answers", tmp_path / "words", "--table", "--max-guesses", 2, "--json"
    )
    assert json.loads(out) == {"ab": 7, "ba": None, "aa": None, "ca": None}
    assert "count equally" in err
