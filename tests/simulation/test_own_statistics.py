"""Statistics of the user's own work wherever the built-in ones do."""

import csv
import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest

import wordlesim as ws
from wordlesim._base.checkpoint import digest
from wordlesim._simulation import run as run_module

ANSWERS = ws.WordPool("answers")
FEW = ANSWERS[::60]
GAME = ws.Game(FEW, FEW)


def is_long(chunk):
    return chunk["turns"] > 3


def signed(chunk):
    return chunk["codes"][:, 0].astype(int) - chunk["guesses"][:, 0] + chunk["game"] % 3


def huge(chunk):
    return np.uint64(2**64 - 1) - chunk["turns"].astype(np.uint64)


def width(chunk):
    return np.full(len(chunk["game"]), chunk["codes"].shape[1])


def turns(chunk):
    return chunk["turns"]


OWN = {"long": is_long, "signed": signed, "huge": huge, "width": width}


class Scripted(ws.Robot):
    def solve(self, puzzle):
        return super().solve(puzzle)


def any_candidate(batch, rng):
    candidates, starts, of_game = batch.positions()
    return candidates[rng.integers(starts[of_game], starts[of_game + 1])]


def totals_by_hand(function, player, answers, attempts, **options):
    totals = dict.fromkeys(answers, 0)
    for chunk in ws.record_games(player, answers, attempts, by="game", **options):
        for answer, value in zip(chunk["answer"].tolist(), function(chunk).tolist(), strict=True):
            totals[answer] += value
    return list(totals.values())


def stop_after(calls):
    seen = []

    def progress(done, total):
        seen.append(done)
        if len(seen) == calls:
            raise KeyboardInterrupt

    return progress


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(run_module, "_RECORDED_GAMES", 64)
    monkeypatch.setattr(run_module, "_THREAD_GAMES", 1024)
    monkeypatch.setattr("wordlesim._base.checkpoint._WORK_PER_SAVE", 0)


@pytest.mark.parametrize("max_guesses", [None, 3, 200])
@pytest.mark.parametrize(
    "make",
    [
        lambda: ws.Robot(ANSWERS),
        lambda: ws.Robot(FEW, opener=FEW[3]),
        lambda: ws.Human(),
        lambda: ws.Greedy(GAME),
        lambda: ws.Policy(GAME, any_candidate),
        lambda: Scripted(FEW),
    ],
)
def test_the_totals_are_those_of_the_recorded_games(make, max_guesses, small_tasks):
    player = make()
    attempts = 1 + np.arange(len(FEW)) % 9
    options = {"max_guesses": max_guesses, "rng": 1}
    result = ws.simulate(player, FEW, attempts, statistics=OWN, **options)
    for name, function in OWN.items():
        expected = totals_by_hand(function, player, FEW, attempts, **options)
        assert result.columns()[f"{name}_total"].tolist() == expected
    assert replace(result, _own_statistics={}) == ws.simulate(player, FEW, attempts, **options)


def test_a_run_that_goes_opener_by_opener_counts_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr("wordlesim._base.checkpoint._WORK_PER_SAVE", 0)
    words = ANSWERS[::9]
    robot = ws.Robot(words)
    own = {"signed": signed, "width": width}
    whole = ws.simulate(robot, words, 260, statistics=own, rng=1, workers=1)
    assert whole.columns()["signed_total"].tolist() == totals_by_hand(
        signed, robot, words, 260, rng=1
    )
    assert replace(whole, _own_statistics={}) == ws.simulate(robot, words, 260, rng=1)
    options = {"statistics": own, "rng": 1, "checkpoint": tmp_path / "run.json"}
    with pytest.raises(KeyboardInterrupt):
        ws.simulate(robot, words, 260, progress=stop_after(2), **options)
    assert json.loads(options["checkpoint"].read_text())["schedule"]["strips"]
    assert ws.simulate(robot, words, 260, workers=3, **options) == whole


def test_means_count_the_answers_by_their_weights():
    weighted = ws.WordPool(dict(zip(FEW, range(1, 100), strict=False)))
    own = {"turns": turns, "lost": lambda chunk: ~chunk["won"]}
    result = ws.simulate(ws.Robot(ANSWERS), weighted, 9, max_guesses=4, statistics=own, rng=1)
    assert result.mean("turns") == result.mean("mean_guesses") == result.mean_guesses
    assert result.mean("lost") == result.loss_rate
    assert result.interval("lost") == result.interval("loss_rate")
    assert "lost" in result._repr_html_()
    with pytest.raises(ws.WordleSimError, match="turns, lost, not 'turn'"):
        result.mean("turn")


def test_a_deterministic_player_takes_no_longer_for_huge_attempts():
    greedy = ws.Greedy(GAME)
    own = {"huge": huge, "long": is_long}
    once = ws.simulate(greedy, FEW, statistics=own)
    often = ws.simulate(greedy, FEW, 10**13, statistics=own)
    expected = [total * 10**13 for total in once.columns()["huge_total"].tolist()]
    assert often.columns()["huge_total"].tolist() == expected
    assert often.interval("long") == (once.mean("long"),) * 2
    with pytest.raises(ws.WordleSimError, match="'signed' differs between games"):
        ws.simulate(greedy, FEW, 10**13, statistics={"signed": signed})


def test_a_function_cannot_change_what_others_see():
    def wipe(chunk):
        for column in chunk.values():
            column[...] = 0
        return chunk.pop("turns")

    robot = ws.Robot(FEW)
    result = ws.simulate(robot, FEW, 5, statistics={"wipe": wipe, "turns": turns}, rng=1)
    assert result.mean("turns") == result.mean_guesses
    assert replace(result, _own_statistics={}) == ws.simulate(robot, FEW, 5, rng=1)
    assert ws.simulate(robot, FEW, 5, statistics={"turns": turns, "wipe": wipe}, rng=1) == result


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda chunk: chunk["turns"] / 2, TypeError),
        (lambda chunk: chunk["answer"], TypeError),
        (lambda chunk: None, TypeError),
        (lambda chunk: [2**70] * len(chunk["game"]), TypeError),
        (3, TypeError),
        (lambda chunk: chunk["codes"], ws.WordleSimError),
        (lambda chunk: chunk["turns"][1:], ws.WordleSimError),
        (lambda chunk: chunk["turns"].sum(), ws.WordleSimError),
        (lambda chunk: [[1], [1, 2]], ws.WordleSimError),
        (lambda chunk: np.ma.masked_equal(chunk["turns"], 2), ws.WordleSimError),
        (lambda chunk: chunk["codes"][:, 50], IndexError),
    ],
)
def test_an_error_names_the_statistic(function, error):
    with pytest.raises(error, match="statistic 'mine'"):
        ws.simulate(ws.Robot(FEW), FEW, statistics={"fine": turns, "mine": function}, rng=1)


def test_no_name_can_replace_a_column():
    robots = {"robot": ws.Robot(FEW)}
    found = ws.compare(robots, ws.WordPool(dict.fromkeys(FEW, 2) | {FEW[0]: 1}), rng=1)
    for name in [*found.columns(), *found["robot"].columns(), "version", "", " a", "\t=1"]:
        with pytest.raises(ws.WordleSimError, match="name"):
            ws.compare(robots, FEW, statistics={name: turns})
    with pytest.raises(ws.WordleSimError, match="both have a column named 'a_total'"):
        ws.compare(robots, FEW, statistics={"a": turns, "a_total": turns})


@pytest.mark.parametrize("attempts", [1, 4, 40])
def test_intervals_cover_for_any_sign_and_size(attempts):
    own = {
        "rare": lambda chunk: chunk["turns"] > 6,
        "turns": turns,
        "debt": lambda chunk: -(10**15) * (chunk["turns"] > 4),
        "offset": lambda chunk: 10**12 + chunk["turns"],
        "tail": lambda chunk: 2 ** chunk["turns"],
    }
    robot = ws.Robot(ANSWERS)
    truth = ws.simulate(robot, FEW, 5000, statistics=own, rng=0)
    runs = [ws.simulate(robot, FEW, attempts, statistics=own, rng=seed) for seed in range(1, 101)]
    for name in own:
        lows, highs = np.array([run.interval(name) for run in runs]).T
        assert np.mean((lows <= truth.mean(name)) & (truth.mean(name) <= highs)) >= 0.91, name
        lows_each, highs_each = np.array([run.intervals(name) for run in runs]).transpose(1, 0, 2)
        means = truth.columns()[name]
        assert np.mean((lows_each <= means) & (means <= highs_each)) >= 0.93, name
        if attempts == 40:
            assert np.median(highs - lows) < 8 * np.std([run.mean(name) for run in runs]), name


def test_differences_are_paired_and_any_opener_may_be_swept():
    own = {"turns": turns, "lost": lambda chunk: ~chunk["won"]}
    own["outside"] = lambda chunk: chunk["guesses"][:, 0] == len(ANSWERS)
    found = ws.sweep(ws.Robot(ANSWERS), FEW, ["salet", "mummy"], 100, statistics=own, rng=1)
    assert found.names == ("salet", "mummy")
    assert found.columns()["outside"].tolist() == [1, 0]
    assert found.difference(*found, "lost") == found.difference(*found, "loss_rate")
    assert found.difference(*found, "turns") == pytest.approx(
        found.difference(*found, "mean_guesses"), abs=0.005
    )
    assert "outside" in found._repr_html_()


def test_a_sweep_has_every_rows_mean_and_resumes(tmp_path, small_tasks):
    arguments = ws.Robot(ANSWERS), FEW, ANSWERS[:110]
    options = {"statistics": {"turns": turns}, "rng": 1}
    whole = ws.sweep(*arguments, **options)
    assert np.array_equal(whole.columns()["turns"], whole.columns()["mean_guesses"])
    options["checkpoint"] = path = tmp_path / "sweep.json"
    with pytest.raises(KeyboardInterrupt):
        ws.sweep(*arguments, progress=stop_after(2), **options)
    with pytest.raises(ws.WordleSimError, match="another statistic named 'turns'"):
        ws.sweep(*arguments, **options | {"statistics": {"turns": is_long}})
    assert ws.sweep(*arguments, **options) == whole == ws.read_checkpoint(path, FEW)


def test_a_checkpoint_resumes_only_with_the_same_statistics(tmp_path, small_tasks):
    robot = ws.Robot(ANSWERS)
    path = tmp_path / "run.json"

    def run(statistics, **options):
        return ws.simulate(robot, FEW, 50, statistics=statistics, rng=1, **options)

    with pytest.raises(KeyboardInterrupt):
        run(OWN, checkpoint=path, progress=stop_after(5))
    before = path.read_bytes()
    whole = run(OWN)
    reached = ws.read_checkpoint(path, FEW, 50).columns()["huge_total"].tolist()
    assert 1 < len(reached) < len(FEW)
    assert reached[:-1] == whole.columns()["huge_total"].tolist()[: len(reached) - 1]
    for other in (None, {"long": is_long}, OWN | {"more": turns}):
        with pytest.raises(ws.WordleSimError, match="its statistics are"):
            run(other, checkpoint=path)
    with pytest.raises(ws.WordleSimError, match="another statistic named 'long'"):
        run(OWN | {"long": lambda chunk: is_long(chunk) ^ (chunk["game"] == 7)}, checkpoint=path)
    assert path.read_bytes() == before
    assert run(dict(reversed(OWN.items())), checkpoint=path, workers=1) == whole


def test_a_checkpoint_of_version_2_has_no_statistics(tmp_path, small_tasks):
    path = tmp_path / "run.json"
    arguments = ws.Robot(ANSWERS), FEW, 50
    with pytest.raises(KeyboardInterrupt):
        ws.simulate(*arguments, rng=1, checkpoint=path, progress=stop_after(2))
    document = json.loads(path.read_text()) | {"version": 2}
    del document["checksum"], document["value_samples"]
    del document["run"]["statistics"], document["counts"][2]
    path.write_text(json.dumps(document | {"checksum": digest(document)}))
    with pytest.raises(ws.WordleSimError, match="its statistics are"):
        ws.simulate(*arguments, statistics=OWN, checkpoint=path)
    assert ws.simulate(*arguments, checkpoint=path) == ws.simulate(*arguments, rng=1)


def test_saved_files_hold_the_statistics(tmp_path):
    own = OWN | {"=1+1": turns}
    found = ws.compare({"robot": ws.Robot(FEW)}, FEW, 3, statistics=own, rng=1)
    for saved in (found, found["robot"]):
        saved.save(tmp_path / "saved.json")
        assert type(saved).load(tmp_path / "saved.json") == saved
        saved.save(tmp_path / "saved.csv")
        first = next(csv.DictReader((tmp_path / "saved.csv").read_text().splitlines()))
        assert float(first["'=1+1"]) == saved.columns()["=1+1"][0]
    document = json.loads((tmp_path / "saved.json").read_text())
    document["own_statistics"]["long"]["sums"][0] = 4
    (tmp_path / "saved.json").write_text(json.dumps(document))
    with pytest.raises(ws.WordleSimError, match="damaged: the totals of 'long'"):
        ws.SimulationResult.load(tmp_path / "saved.json")


def test_merging_adds_the_statistics_on_the_union_of_the_answers():
    robot = ws.Robot(ANSWERS)
    own = {"turns": turns, "huge": huge, "lost": lambda chunk: ~chunk["won"]}

    def run(answers, seed, statistics=own):
        return ws.simulate(robot, answers, 50, max_guesses=4, statistics=statistics, rng=seed)

    first = run(FEW[:25], 1)
    merged = ws.SimulationResult.merge([first, run(FEW[:10:-1], 2), run(FEW[::2], 3)])
    assert first == run(FEW[:25], 1)
    assert merged.columns()["turns_total"].tolist() == merged.total_guesses.tolist()
    assert merged.interval("lost") == merged.interval("loss_rate")
    assert np.array_equal(merged.intervals("lost"), merged.intervals("loss_rate"))
    with pytest.raises(ws.WordleSimError, match=r"its statistics are \[\], not"):
        ws.SimulationResult.merge([first, run(FEW, 2, None)])
    with pytest.raises(ws.WordleSimError, match=r"its turns differs .* player or function"):
        ws.SimulationResult.merge([first, run(FEW, 2, own | {"turns": is_long})])


def test_a_cluster_gives_what_threads_do(cluster):
    arguments = ws.Robot(ANSWERS), FEW, ["crane", "salet"], 1000
    options = {"statistics": {"long": lambda chunk: chunk["turns"] > 3}, "rng": 1}
    assert ws.sweep(*arguments, **options, executor=cluster) == ws.sweep(*arguments, **options)
    result = ws.simulate(*arguments[:2], 1000, **options, executor=cluster)
    assert result == ws.simulate(*arguments[:2], 1000, **options)


def test_processes_give_what_threads_do():
    arguments = ws.Robot(ANSWERS), FEW, 1000
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        result = ws.simulate(*arguments, statistics=OWN, rng=1, executor=executor)
    assert result == ws.simulate(*arguments, statistics=OWN, rng=1, workers=3)
