"""Dask: what is checked before work is sent, and how often it is sent."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

import pytest

import wordlesim as ws
from tests import processes
from wordlesim._base.tasks import Runner

QUICK = {"player": ws.Robot("answers"), "answers": "answers", "rng": 1}


@pytest.fixture
def start(tmp_path):
    """Start a scheduler or a worker on loopback, with a stand-in for wordlesim if given."""
    distributed, file = pytest.importorskip("distributed"), tmp_path / "scheduler.json"

    def start(role, package=None):
        folder = tmp_path / os.urandom(4).hex()
        folder.mkdir()
        if package is not None:
            (folder / "wordlesim.py").write_text(package)
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--scheduler-file", file]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command += ["--port", "0"] if role == "scheduler" else ["--no-nanny", "--nthreads", "1"]
        process = stack.enter_context(
            subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
        )
        stack.callback(process.kill)
        return process

    start.client = lambda: distributed.Client(scheduler_file=file, set_as_default=False)
    with ExitStack() as stack:
        yield start


FAULTS = {
    "raise ImportError('none here')": "cannot import wordlesim .none here",
    "__version__ = '0.0.1'": "has wordlesim 0.0.1",
}


@pytest.mark.parametrize("package", FAULTS)
def test_a_scheduler_without_this_release_is_named(start, package):
    start("scheduler", package)
    with start.client() as client, pytest.raises(ws.WordleSimError, match=FAULTS[package]):
        ws.simulate(**QUICK, executor=client)


@pytest.mark.parametrize("package", FAULTS)
def test_so_is_a_worker_which_lives_on_and_can_be_avoided(start, package):
    start("scheduler"), start("worker")
    with start.client() as client:
        client.wait_for_workers(1)
        (good,) = client.nthreads()
        start("worker", package)
        client.wait_for_workers(2)
        with pytest.raises(ws.WordleSimError, match=f"worker at tcp.*{FAULTS[package]}"):
            ws.simulate(**QUICK, executor=client)
        executor = client.get_executor(workers=[good])
        assert ws.simulate(**QUICK, executor=executor) == ws.simulate(**QUICK)
        assert len(client.nthreads()) == 2


def test_a_run_says_that_it_waits_for_a_worker(start):
    start("scheduler")
    with start.client() as client:
        threading.Timer(1, start, ["worker"]).start()
        with pytest.warns(ws.WordleSimWarning, match="no workers"):
            assert ws.simulate(**QUICK, executor=client) == ws.simulate(**QUICK)


@pytest.mark.parametrize("has_worker", [False, True])
def test_a_lost_scheduler_is_one_line(start, has_worker):
    scheduler = start("scheduler")
    with start.client() as client:
        address = client.scheduler.address
        if has_worker:
            start("worker")
            client.wait_for_workers(1)
        command = [*processes.COMMAND, "simulate", "--attempts", "999999", "--scheduler", address]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            assert process.stderr.readline().startswith("Playing ")
            if not has_worker:
                assert "no workers" in process.stderr.readline()
            while has_worker and sum(map(len, client.processing().values())) < 2:
                assert process.poll() is None
            client.close()
            scheduler.kill()
            told = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, told) == (2, f"wordlesim: lost the Dask scheduler at {address}\n")


class Counting:
    def __init__(self):
        self.calls = self.pickles = 0

    def __call__(self, task, stop):
        self.calls += 1
        return os.getpid(), self.calls

    def __getstate__(self):
        self.pickles += 1
        return {"calls": 0, "pickles": 0}


def calls_are_kept(executor, function):
    with Runner(executor=executor).results(function, range(60)) as results:
        return len({result for _, result in results}) == 60


def test_a_worker_gets_a_function_once_and_keeps_what_it_builds(cluster):
    function = Counting()
    assert calls_are_kept(cluster, function)
    assert function.pickles < 5


@processes.uses_a_process_pool
def test_so_does_a_process_pool_keep_it():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert calls_are_kept(executor, Counting())
