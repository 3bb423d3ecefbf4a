import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordlesim._base.tasks import EXECUTOR_WINDOW, Runner


def test_an_executor_gets_a_bounded_number_of_tasks_and_the_rest_are_cancelled():
    drawn, ran = itertools.count(), []

    def work(task, stop):
        ran.append(task)
        time.sleep(0.01)

    with ThreadPoolExecutor(1) as executor:
        with Runner(executor=executor).results(work, drawn) as results:
            next(results)
        assert executor.submit(len, ran).result() < EXECUTOR_WINDOW
    assert next(drawn) == EXECUTOR_WINDOW


def test_a_failing_task_stops_the_others():
    def work(task, stop):
        while task and not stop.is_set():
            time.sleep(0.001)
        return 1 / task

    with pytest.raises(ZeroDivisionError), Runner(2).results(work, [1, 0]) as results:
        list(results)
