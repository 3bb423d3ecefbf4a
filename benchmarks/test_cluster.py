"""Two Dask workers of one thread each, on this machine, beside two threads."""

import numpy as np
import pytest

import wordlesim as ws
from benchmarks.report import baseline, jobs

USUAL, LARGE = "robot games on a cluster", "robot games on a cluster, a million words"


def measure_games(measure, job, **run):
    pool = ws.WordPool("guesses")
    if job == LARGE:
        letters = np.random.default_rng(1).integers(97, 123, (1_050_000, 5), np.uint8)
        pool = ws.WordPool(letters.view("S5")[:, 0].astype(str).tolist())[:1_000_000]
    robot, attempts = ws.Robot(pool), 1 if job == LARGE else 2000

    def work():
        return ws.simulate(robot, pool, attempts, **run)

    measure(work, attempts * len(pool), "games", rounds=3)


@jobs(USUAL, LARGE)
def test_cluster(measure, job):
    distributed = pytest.importorskip("distributed")
    with distributed.Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        measure_games(measure, job, executor=client)


@baseline("two threads", USUAL, LARGE)
def test_threads(measure, job):
    measure_games(measure, job, workers=2)
