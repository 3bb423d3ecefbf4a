import errno
import json
import math
import os
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import wordlesim as ws
from tests import processes
from wordlesim import optimal
from wordlesim._base.checkpoint import digest
from wordlesim._base.files import write_text
from wordlesim.optimal import _fixed, _schedule
from wordlesim.optimal._steps import Problem

STRICT = ["optimal", "--answers", "answers", "--mode", "strict", "--max-guesses", "none"]
SMALL = ws.Game(["aa", "ab", "ba", "ca"], ["cc"])

VERSION_1 = """{"format": "wordlesim-checkpoint", "version": 1,
"fingerprint": "a7fbc1f65226cd6a57fafad0d85531e1940130cb34c2df50270775ab1add89ed",
"max_guesses": 6, "breadth": null, "opener": null,
"totals": {"ab": 7, "aa": 8}, "bounds": {},
"paths": [["ab", "ca"], ["ab", "aa"], ["ab", "ba"], ["ab"]],
"checksum": "0cad2623a9af4fc41b1fb9d2ea8ed98d28095625996c5e51dbfefec10ae62b6f"}"""


@pytest.fixture
def searched(monkeypatch):
    """The openers that are handed to the search from now on."""
    rows, run = [], Problem.take_steps

    def spy(problem, task, stop):
        rows.extend(step.opener for step in task)
        return run(problem, task, stop)

    monkeypatch.setattr(Problem, "take_steps", spy)
    return rows


def test_a_killed_search_resumes_without_redoing_finished_openers(tmp_path, searched):
    path, game = tmp_path / "proof.json", ws.Game("answers", mode="strict")
    command = [*processes.COMMAND, *STRICT, "--table", "--checkpoint", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while not path.exists() or len(json.loads(path.read_text())["totals"]) < 20:
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    finished = set(json.loads(path.read_text())["totals"])
    solution = optimal.solve(game, max_guesses=None, checkpoint=path)
    assert (solution.total, solution.proven) == (8145, True)
    assert finished & {game.guesses[row] for row in searched} <= {"slate"}  # for its tree
    searched.clear()
    assert optimal.solve(game, max_guesses=None, checkpoint=path) == solution
    assert searched == []


def test_bounds_are_never_taken_for_totals(tmp_path):
    game, path = ws.Game(list(ws.WordPool("answers"))[::12]), tmp_path / "proof.json"
    optimal.solve(game, checkpoint=path)
    assert json.loads(path.read_text())["bounds"]
    assert optimal.openers(game, checkpoint=path) == optimal.openers(game)


def test_ctrl_c_keeps_the_checkpoint(tmp_path):
    path = tmp_path / "proof.json"
    assert processes.interrupt("optimal", "--table", "--checkpoint", path, after=3) == (130, "")
    assert json.loads(path.read_text())["totals"]


def test_version_1_opens_whole(tmp_path, searched):
    path = tmp_path / "proof.json"
    path.write_text(VERSION_1)
    solution = optimal.solve(SMALL, checkpoint=path)
    assert (solution.total, solution.tree.path("ca"), searched) == (7, ["ab", "ca"], [])


@pytest.mark.parametrize(
    ("text", "game", "options", "cause"),
    [
        (VERSION_1, ws.Game(SMALL.answers), {}, "another problem"),
        (VERSION_1, ws.Game(SMALL.answers, SMALL.guesses, mode="hard"), {}, "another problem"),
        (VERSION_1, SMALL.after("zz", "BB"), {}, "another problem"),
        (VERSION_1, SMALL, {"max_guesses": 5}, "another problem"),
        (VERSION_1, SMALL, {"breadth": 1}, "another problem"),
        (VERSION_1, SMALL, {"opener": "ab"}, "another problem"),
        (VERSION_1.replace('"ab": 7', '"ab": 6'), SMALL, {}, "damaged"),
        (VERSION_1.replace('"version": 1', '"version": 2'), SMALL, {}, "format version 2"),
        (VERSION_1[:-40], SMALL, {}, "bad JSON"),
        ("", SMALL, {}, "bad JSON"),
    ],
    ids=range(10),
)
def test_a_foreign_or_damaged_file_is_refused_untouched(tmp_path, text, game, options, cause):
    path = tmp_path / "proof.json"
    path.write_text(text)
    with pytest.raises(ws.WordleSimError, match=cause):
        optimal.solve(game, checkpoint=path, **options)
    assert path.read_text() == text


def test_a_total_that_no_search_could_give_is_damage(tmp_path):
    document = json.loads(VERSION_1) | {"totals": {"ab": 7, "aa": 2**70}}
    del document["checksum"]
    (path := tmp_path / "proof.json").write_text(
        json.dumps(document | {"checksum": digest(document)})
    )
    with pytest.raises(ws.WordleSimError, match="damaged"):
        optimal.solve(SMALL, checkpoint=path)


def test_a_dask_worker_may_die_mid_run(cluster):
    game, reports = ws.Game("answers", mode="strict"), []
    victims = list(cluster.run(os.getpid).values())[:1]

    def progress(done, total):
        reports.append((done, total))
        if done > 100 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    executor = cluster.get_executor(pure=False)
    solution = optimal.solve(game, max_guesses=None, executor=executor, progress=progress)
    assert (solution.total, solution.proven, victims, reports[-1]) == (8145, True, [], (2315, 2315))


def test_a_total_of_no_losses_resumes(tmp_path):
    game, goal = ws.Game(["crane", "slate", "about"]), {"objective": "wins"}
    for _ in range(2):
        assert optimal.solve(game, opener="slate", checkpoint=tmp_path / "a", **goal).wins == 3
        assert optimal.openers(game, ["slate"], checkpoint=tmp_path / "b", **goal) == {"slate": 3}


def test_a_full_disk_loses_no_result(tmp_path, cli, monkeypatch):
    def write_only_the_first(path, text):
        if os.path.exists(path):
            raise OSError(errno.ENOSPC, "No space left on device", path)
        write_text(path, text)

    monkeypatch.setattr("wordlesim._base.checkpoint.write_text", write_only_the_first)
    with pytest.warns(ws.WordleSimWarning, match="not saved: No space"):
        assert optimal.solve(ws.Game.wordle(), opener="salet", checkpoint=tmp_path / "a").proven
    status, out, err = cli("optimal", "--opener", "salet", "--checkpoint", tmp_path / "b")
    assert (status, "7920" in out, err.count("\n"), "No space" in err) == (2, True, 2, True)


def test_the_finished_portions_of_a_release_are_kept(tmp_path, monkeypatch):
    game, path = (
        ws.Game(["aa", "ab", "ba", "ca", "cb", "bc", "dd"], ["cc"]),
        tmp_path / "proof.json",
    )
    path.write_bytes((Path(__file__).parents[1] / "released" / "portions.json").read_bytes())
    parts, take = [], Problem.take_steps
    monkeypatch.setattr(
        Problem,
        "take_steps",
        lambda problem, task, stop: parts.extend(s.part for s in task) or take(problem, task, stop),
    )
    solution = optimal.solve(game, opener="cc", checkpoint=path)
    assert (parts, solution.total, solution.proven) == ([0], 18, True)


def test_a_fixed_opener_is_proven_in_runs_shorter_than_its_slowest_part(tmp_path, monkeypatch):
    """The clock moves only with the search's own steps, six to a run."""
    game, steps = ws.Game(ws.WordPool("answers")[::5], "answers"), 0
    take, truth = Problem.take_steps, optimal.openers(game, ["fuzzy"])["fuzzy"]

    def take_and_count(problem, task, stop):
        nonlocal steps
        steps += len(task)
        return take(problem, task, stop)

    monkeypatch.setattr(Problem, "take_steps", take_and_count)
    monkeypatch.setattr(
        _schedule, "time", SimpleNamespace(time=lambda: math.inf if steps >= 6 else 0)
    )
    monkeypatch.setattr(_fixed, "_TASK_SECONDS", (1e-12, 1e-12))
    given, found = {"opener": "fuzzy", "checkpoint": tmp_path / "proof.json", "workers": 1}, []
    while not (found and found[-1].proven):
        steps = 0
        found.append(optimal.solve(game, time_limit=1000, **given))
        assert len(found) < 60
    bounds, totals = [s.lower_bound for s in found], [s.total for s in found]
    assert (bounds, totals) == (sorted(bounds), sorted(totals, reverse=True))
    assert len(set(bounds)) > 3
    assert totals[-1] == truth
