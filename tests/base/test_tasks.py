import itertools
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import processes
from wordlesim._base.tasks import EXECUTOR_WINDOW, Runner, Workload


def unstoppable(call):
    return Runner(1).run(lambda _: call(), Workload(watches_stop=False))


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


@processes.posix_only
def test_ctrl_c_does_not_wait_for_a_long_call():
    release, finished = threading.Event(), []

    def call():
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        finished.append(release.wait(60))

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        unstoppable(call)
    signal.signal(signal.SIGINT, before)
    assert not finished
    release.set()


def test_a_long_call_gives_its_result_or_its_error():
    assert unstoppable(threading.current_thread).daemon
    with pytest.raises(ZeroDivisionError):
        unstoppable(lambda: 1 / 0)
