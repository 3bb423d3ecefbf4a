"""wordlesim study."""

import json

import numpy as np
import pytest

import wordlesim as ws

POOLS = ["simple", "positional", "scrambled", "synthetic"]
WEIGHTED = ["common", "weighted", "weighted-equal"]
STEPS = ["vocabulary", "openers", "familiar", "letters", "rare-words", "probes", "planning"]
PLAYERS = ["robot", *STEPS, "human", "human-hard", "optimal"]


def test_it_has_a_row_for_each_pool_and_player_and_draws_them(cli, tmp_path):
    out = cli("study", "--attempts", 1, "--plot", tmp_path / "study.svg").out
    tables = out.split("\n\n")
    pools, players, real, rounds = ([row.split()[0] for row in t.splitlines()] for t in tables)
    assert (pools[1:], players[2:]) == (POOLS + WEIGHTED, PLAYERS)
    assert real[2:] == ["chat", "family"]
    assert rounds[2:] == ["normal", "normal", "hard", "hard"]
    picture = (tmp_path / "study.svg").read_text()
    assert all(name in picture for name in [*pools[1:], *PLAYERS, "change from the row above"])


@pytest.mark.exhaustive
def test_the_model_lies_between_the_two_robots(cli):
    rows = json.loads(cli("study", "--attempts", 20, "--seed", 1, "--json").out)
    for name, rate in {"robot": 0.073, "vocabulary": 0.112, "human": 0.091}.items():
        assert rows[name]["all_greens_rate"] == pytest.approx(rate, abs=0.005)
    assert rows["vocabulary"]["change_interval"][0] > 0.03
    later = PLAYERS[2 : PLAYERS.index("human") + 1]
    assert sum(rows[name]["change"] for name in later) == pytest.approx(-0.021, abs=0.006)
    low, high = rows["weighted"]["all_greens_rate_interval"]
    assert low - 0.001 < 0.1622 < high + 0.001
    assert high - low < 1.2 * np.ptp(rows["simple"]["all_greens_rate_interval"])


def test_a_file_gives_the_weighted_rows_only_with_weights(cli, tmp_path):
    words, path = ["ξύλινο", "δρόμος", "κόσμος", "σοφός", "θάλαμο"], tmp_path / "words.csv"
    flags = "--answers", path, "--length", 6, "--attempts", 3, "--json"
    path.write_text("\n".join(words), "utf-8")
    rows = json.loads(cli("study", *flags, "--plot", tmp_path / "a.png").out)
    assert (list(rows), rows["simple"]["games"]) == (POOLS, 4 * 3)
    path.write_text("\n".join(f"{word},{90 - i * i}" for i, word in enumerate(words)), "utf-8")
    assert list(json.loads(cli("study", *flags).out)) == POOLS + WEIGHTED
    assert list(json.loads(cli("study", *flags, "--weight-column", "none").out)) == POOLS
    assert "only with --answers" in cli("study", "--length", 6).err


@pytest.mark.exhaustive
def test_a_drawn_pools_interval_covers_the_mean_of_all_draws(cli, tmp_path):
    words, path = list(ws.WordPool("answers")[::120]), tmp_path / "words.txt"
    path.write_text("\n".join(words))
    pools = (ws.ScrambledWordPool(words, rng=seed) for seed in range(1000))
    truth = np.mean([ws.simulate(ws.Robot(p), p, 20, workers=1).all_greens_rate for p in pools])
    covered = 0
    for seed in range(20):
        out = cli("study", "--answers", path, "--seed", seed, "--workers", 1, "--json").out
        low, high = json.loads(out)["scrambled"]["all_greens_rate_interval"]
        covered += low < truth < high
    assert covered >= 16
