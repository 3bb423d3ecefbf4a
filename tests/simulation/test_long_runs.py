"""Runs that resume, results that add up, and rows of whole games."""

import json
import subprocess
import time
import tracemalloc
from functools import partial

import numpy as np
import pytest

import wordlesim as ws
from tests import processes
from wordlesim._base import checkpoint
from wordlesim._simulation import experiments, finished
from wordlesim._simulation import run as runs

WORDS = ws.WordPool("answers")[::40]
GAME = ws.Game(WORDS, ws.WordPool("answers")[::10])
merge = ws.SimulationResult.merge


def any_candidate(batch, rng):
    return batch.random_candidates()


PLAYERS = {
    "robot": lambda: ws.Robot(WORDS),
    "unlisted opener": lambda: ws.Robot(WORDS, opener="zzzzq"),
    "weighted": lambda: ws.Robot(ws.WordPool(WORDS, range(len(WORDS)))),
    "human": lambda: ws.Human(WORDS, openers=["adieu", "audio"]),
    "greedy": lambda: ws.Greedy(GAME),
    "tree": GAME.strategy,
    "policy": lambda: ws.Policy(GAME, any_candidate),
}


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVE", 0)
    monkeypatch.setattr(runs, "_THREAD_GAMES", 2000)


def in_pieces(call):
    """Interrupt it after each report of progress, until it is done."""
    reports = []

    def interrupt(done, total):
        if done < total and done not in reports:
            reports.append(done)
            raise KeyboardInterrupt

    for number in range(100):
        try:
            return call(progress=interrupt, workers=1 + number % 3), reports
        except KeyboardInterrupt:
            pass
    raise AssertionError("it makes no progress")


@pytest.mark.parametrize("kind", ["robot", "human", "policy"])
@pytest.mark.parametrize("limit", [None, 3])
def test_an_interrupted_simulation_gives_the_same_result(tmp_path, small_steps, kind, limit):
    run = partial(ws.simulate, PLAYERS[kind](), WORDS, 300, max_guesses=limit, rng=1)
    resumed, reports = in_pieces(partial(run, checkpoint=tmp_path / "run"))
    assert (resumed, len(reports) > 2) == (run(), True)
    assert run(checkpoint=tmp_path / "run") == resumed


@pytest.mark.parametrize("long_seconds", [0, 100])
def test_an_interrupted_sweep_gives_the_same_result(
    tmp_path, small_steps, monkeypatch, long_seconds
):
    monkeypatch.setattr(finished, "KEPT_RESULTS", 4)
    run = partial(ws.sweep, ws.Robot(WORDS), WORDS, WORDS[:12], 50, rng=1)
    whole = run()
    monkeypatch.setattr(experiments, "_LONG_SECONDS", long_seconds)
    resumed, reports = in_pieces(partial(run, checkpoint=tmp_path / "run"))
    assert (resumed, len(reports) > 2) == (whole, True)
    best = whole.names[0]
    alone = ws.simulate(ws.Robot(WORDS, opener=best), WORDS, 50, max_guesses=6, rng=2)
    assert merge([resumed[best], alone]).attempts == 100


def test_a_killed_command_goes_on_with_the_saved_seed(tmp_path, cli):
    path, out = tmp_path / "run.json", tmp_path / "out.json"
    arguments = ["simulate", "--answers", "answers", "--attempts", "3000", "--checkpoint", path]
    command = [*processes.COMMAND, *arguments, "--workers", "1", "--out", out]
    with subprocess.Popen(command) as process:
        while not path.exists() or not json.loads(path.read_text())["position"]:
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    saved = json.loads(path.read_text())
    assert not out.exists()
    assert cli(*arguments, "--out", out).status == 0
    result = ws.SimulationResult.load(out)
    assert (result.keys, result.games) == ((saved["key"],), 3000 * 2315)


@pytest.mark.parametrize(
    "change",
    [
        {"player": ws.Robot(WORDS, opener="crane")},
        {"player": ws.Human(WORDS)},
        {"answers": WORDS[1:]},
        {"attempts": 3},
        {"max_guesses": 6},
        {"rng": 2},
    ],
)
def test_another_runs_checkpoint_is_refused_untouched(tmp_path, change):
    path = tmp_path / "run"
    given = {"player": ws.Robot(WORDS), "answers": WORDS, "attempts": 2, "rng": 1}
    ws.simulate(**given, checkpoint=path)
    saved = path.read_bytes()
    with pytest.raises(ws.WordleSimError, match=r"another (run|seed)"):
        ws.simulate(**given | change, checkpoint=path)
    with pytest.raises(ws.WordleSimError, match="another run"):
        ws.sweep(**given, checkpoint=path)
    with pytest.raises(ws.WordleSimError, match="not a wordlesim-checkpoint"):
        ws.optimal.solve(GAME, checkpoint=path)
    assert path.read_bytes() == saved


@pytest.mark.parametrize("limit", [None, 3])
def test_merged_results_add_up_and_narrow_the_interval(tmp_path, limit):
    uneven = np.arange(len(WORDS)) + 100
    parts = [
        ws.simulate(ws.Robot(WORDS), WORDS, attempts, max_guesses=limit, rng=seed)
        for seed, attempts in enumerate([128, uneven, 128, 128])
    ]
    parts[0].save(tmp_path / "part.json")
    merged = merge([ws.SimulationResult.load(tmp_path / "part.json"), merge(parts[1:])])
    for name in "attempts", "all_greens", "squared_guesses", "losses":
        assert (merged.columns()[name] == sum(part.columns()[name] for part in parts)).all()
    assert merged.histogram.sum() == merged.games == sum(part.games for part in parts)
    assert np.ptp(merged.interval()) == pytest.approx(np.ptp(parts[0].interval()) / 2, rel=0.1)
    merged.save(tmp_path / "all.json")
    loaded = ws.SimulationResult.load(tmp_path / "all.json")
    assert (loaded, loaded.release, len(loaded.keys)) == (merged, ws.__version__, 4)
    with pytest.raises(ws.WordleSimError, match="the same games"):
        merge([loaded, parts[2]])


def test_only_the_same_player_weights_and_limit_merge():
    makers = [
        *PLAYERS.values(),
        lambda: ws.Robot("answers"),
        lambda: ws.Human(WORDS),
        lambda: ws.Human(WORDS, mode="hard"),
        lambda: ws.Human(WORDS, skill=0.5),
        lambda: ws.Greedy(GAME, "most-parts"),
        lambda: ws.Greedy(ws.Game(WORDS, GAME.guesses, mode="hard")),
        lambda: GAME.strategy(opener=WORDS[3]),
        lambda: ws.Policy(GAME, any_candidate, name="one"),
        lambda: ws.Policy(GAME, any_candidate, name="other"),
    ]
    results = [ws.simulate(make(), WORDS, max_guesses=6) for make in makers]
    for make, result in zip(makers, results, strict=True):
        player = make()
        player.solve(ws.Puzzle(WORDS[5]))
        assert merge([result, ws.simulate(player, WORDS, max_guesses=6)]).attempts == 2
    assert len({result.player for result in results}) == len(makers)
    robot = ws.Robot(WORDS)
    for other, cause in (
        (results[1], "its player is Robot"),
        (ws.simulate(robot, ws.WordPool(WORDS, range(len(WORDS))), max_guesses=6), "weights"),
        (ws.simulate(robot, WORDS), "max_guesses"),
    ):
        with pytest.raises(ws.WordleSimError, match=cause):
            merge([results[0], other])
    with pytest.raises(ws.WordleSimError, match="no results"):
        merge([])


def test_a_player_has_one_name_in_every_process():
    code = "import wordlesim as ws; print(ws.simulate(ws.Human(), ['crane']).player)"
    assert processes.python(code).stdout.strip() == ws.simulate(ws.Human(), ["crane"]).player


@pytest.mark.parametrize("kind", PLAYERS)
@pytest.mark.parametrize("limit", [None, 2, 9])
def test_rows_of_games_are_the_rows_of_turns(kind, limit):
    player = PLAYERS[kind]()
    record = partial(ws.record_games, player, WORDS, 3, max_guesses=limit, rng=1)
    (games,), (turns,) = record(by="game"), record()
    assert games["guesses"].shape == (3 * len(WORDS), limit or turns["turn"].max())
    made = np.arange(games["guesses"].shape[1]) < games["turns"][:, None]
    assert [player.words[i] for i in games["guesses"][made]] == turns["guess"].tolist()
    assert (games["codes"][made] == turns["code"]).all()
    assert (games["guesses"][~made] == -1).all()
    assert not games["codes"][~made].any()
    for name in "game", "answer":
        assert (games[name].repeat(games["turns"]) == turns[name]).all()
    histogram = ws.simulate(player, WORDS, 3, max_guesses=limit, rng=1).histogram
    lengths = games["turns"] * games["won"]
    assert (np.bincount(lengths, minlength=len(histogram)) == histogram).all()


def test_a_guess_with_no_index_is_refused():
    class Wild(ws.Robot):
        def solve(self, puzzle):
            return True, [(word, *puzzle.guess(word)) for word in ("zzzzz", puzzle.solution)]

    with pytest.raises(ws.WordleSimError, match="not among the player's words"):
        list(ws.record_games(Wild(WORDS), WORDS, by="game"))


@pytest.mark.parametrize("kind", PLAYERS)
def test_a_huge_limit_takes_no_room(tmp_path, kind):
    run = partial(ws.simulate, PLAYERS[kind](), WORDS, 3)
    tracemalloc.start()
    result = run(max_guesses=10**6, rng=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result.histogram.tolist(), peak < 2e7) == (run(rng=1).histogram.tolist(), True)
    merged = merge([result, *(run(max_guesses=10**6, rng=seed) for seed in (2, 3))])
    merged.save(tmp_path / "result.json")
    assert ws.SimulationResult.load(tmp_path / "result.json") == merged
    assert (merged.max_guesses, merged.histograms.sum()) == (10**6, 9 * len(WORDS))
