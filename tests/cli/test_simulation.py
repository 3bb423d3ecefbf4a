import json

import wordlesim as ws

ARGUMENTS = ["simulate", "--answers", "answers", "--opener", "crane", "--attempts", 3, "--seed", 1]


def test_simulate_prints_and_saves_the_librarys_result(cli, tmp_path):
    expected = ws.simulate(ws.Robot("answers", opener="crane"), "answers", 3, rng=1)
    status, out, err = cli(*ARGUMENTS, "--json", "--out", tmp_path / "result.json")
    assert (status, err) == (0, "")
    assert json.loads(out)["all_greens_rate"] == expected.all_greens_rate
    assert ws.SimulationResult.load(tmp_path / "result.json") == expected


def test_a_scheduler_gives_the_same_output(cli, cluster):
    assert cli(*ARGUMENTS, "--scheduler", cluster.scheduler.address) == cli(*ARGUMENTS)


def test_study_has_a_row_for_each_pool_and_draws_them(cli, tmp_path):
    out = cli("study", "--attempts", 1, "--plot", tmp_path / "study.svg").out
    names = [line.split()[0] for line in out.splitlines()[1:]]
    assert names == ["simple", "scrambled", "synthetic", "common", "weighted", "weighted-equal"]
    assert all(name in (tmp_path / "study.svg").read_text() for name in names)
