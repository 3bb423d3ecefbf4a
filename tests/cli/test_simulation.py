import json

import wordlesim as ws

ARGUMENTS = ["simulate", "--answers", "answers", "--opener", "crane", "--attempts", 3, "--seed", 1]


def test_simulate_prints_and_saves_the_librarys_result(cli, tmp_path):
    expected = ws.simulate(ws.Robot("answers", opener="crane"), "answers", 3, rng=1)
    status, out, err = cli(*ARGUMENTS, "--json", "--out", tmp_path / "result.json")
    assert (status, err.count("\n")) == (0, 1)
    assert json.loads(out)["all_greens_rate"] == expected.all_greens_rate
    assert ws.SimulationResult.load(tmp_path / "result.json") == expected


def test_a_scheduler_gives_the_same_output(cli, cluster):
    assert cli(*ARGUMENTS, "--scheduler", cluster.scheduler.address) == cli(*ARGUMENTS)


def test_a_tree_and_a_human_play(cli, tmp_path):
    cli("strategy", "--opener", "salet", "--out", tmp_path / "tree.txt")
    tree = ws.Tree.load(tmp_path / "tree.txt")
    shown = json.loads(cli("simulate", "--player", tmp_path / "tree.txt", "--json").out)
    assert (shown["mean_guesses"], max(shown["hardest"].values())) == (tree.mean, tree.depth)
    assert "hard mode" in cli("simulate", "--player", tmp_path / "tree.txt", "--mode", "hard").err
    flags = ["--mode", "hard", "--max-guesses", 6, "--attempts", 2, "--plot", tmp_path / "a.svg"]
    assert "   lost  " in cli("simulate", "--player", "human", *flags).out
    assert "lost" in (tmp_path / "a.svg").read_text()
    assert "neither robot, human, a metric" in cli("simulate", "--player", "humane").err


def test_a_kind_of_player_wins_over_a_file_of_its_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("strategy", "--opener", "fuzzy", "--out", "entropy")
    rows = json.loads(cli("compare", "entropy", "./entropy", "--attempts", 1, "--json").out)
    assert [row["name"] for row in rows] == ["entropy", "./entropy"]
    assert rows[0]["mean_guesses"] < rows[1]["mean_guesses"]


def test_the_human_takes_the_answers_of_other_words_to_be_likely(cli, tmp_path):
    words = list(ws.WordPool.named("english", length=4))[::5]
    (tmp_path / "words").write_text("\n".join(words))
    (tmp_path / "answers").write_text("\n".join(words[::9]))
    lists = "--guesses", tmp_path / "words", "--answers", tmp_path / "answers"
    out = cli("simulate", "--player=human", *lists, "--attempts=2", "--seed=1", "--json").out
    expected = ws.simulate(ws.Human(words, likely=words[::9]), words[::9], 2, rng=1)
    assert json.loads(out)["mean_guesses"] == expected.mean_guesses


def test_the_human_is_the_same_with_its_usual_words_named(cli):
    command = "compare", "human", "--answers=nyt-likely", "--attempts=1", "--seed=1"
    assert cli(*command, "--guesses=nyt-guesses") == cli(*command)


def test_simulate_and_compare_count_the_answers_that_a_tree_lacks(cli, tmp_path):
    (tmp_path / "answers").write_text("bat\ncat\nhat\nmat\n")
    ws.Game(["bat", "cat", "hat"]).strategy().save(tree := tmp_path / "tree.json")
    flags = "--answers", tmp_path / "answers", "--max-guesses"
    for command in ["simulate", "--player", tree], ["compare", tree]:
        refused = cli(*command, *flags, "none")
        assert (refused.status, "'mat'" in refused.err) == (2, True)
        assert "lost by play" in cli(*command, *flags, 2).out
        shown = json.loads(cli(*command, *flags, 2, "--json").out)
        row = shown[0] if command[0] == "compare" else shown
        assert (row["unknown_answers"], row["unknown_rate"], row["loss_rate"]) == (1, 0.25, 0.5)
        assert "mat" not in row.get("hardest", ())


def test_weighted_and_plain_figures_are_labelled(cli, tmp_path):
    out = cli("simulate", "--pool", "weighted", "--attempts", 3, "--seed", 1).out
    assert "Counted equally, the mean is 5.0" in out
    (tmp_path / "words.csv").write_text("word,weight\nab,1\nac,3\n")
    out = cli("strategy", "--answers", tmp_path / "words.csv", "--opener", "ac").out
    assert "1.5000  (with the answers counted equally" in out
    assert "weighted mean  1.2500" in out
