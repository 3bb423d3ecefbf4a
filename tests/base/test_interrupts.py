"""Ctrl-C is heard even if it comes during a lazy import."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from tests import processes
from wordlesim._base.interrupts import deferred_interrupt

# Presses Ctrl-C on entering the first Python function of a name, once a module has begun to load.
PRESS = """
import signal, sys
import numpy
import wordlesim as ws
from wordlesim import _cli

def press(frame, event, argument):
    if frame.f_code.co_name == {function!r} and {module!r} in sys.modules:
        sys.settrace(None)
        print("pressed")
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
{before}
sys.settrace(press)
try:
    print({call})
except KeyboardInterrupt:
    print("heard")
"""
POOL = "pool = ws.WordPool(['ab', 'cd']); robot = ws.Robot(pool); ws.simulate"


@pytest.mark.parametrize(
    ("before", "call", "module", "function", "outcome"),
    [
        ("", "ws.WordPool", "wordlesim._words.pool", "cb", "heard"),
        ("", "ws.Game", "wordlesim._solver.state", "__set_name__", "heard"),
        ("", "ws.hangman", "wordlesim.hangman", "cb", "heard"),
        (POOL, "ws.simulate(robot, pool)", "numpy.random._generator", "register", "heard"),
        (POOL, "ws.WordPool(['ab'], rng=[1])", "numpy.random._generator", "register", "heard"),
        ("", "_cli.run(['rank', '--help'])", "wordlesim._cli.strategies", "cb", "130"),
    ],
)
def test_ctrl_c_survives_a_first_call(before, call, module, function, outcome):
    if module.startswith("numpy") and int(np.__version__.split(".")[0]) < 2:
        pytest.skip("this NumPy loads numpy.random at once")
    code = PRESS.format(before=before, call=call, module=module, function=function)
    done = processes.python(code)
    assert (done.stdout.split(), done.stderr) == (["pressed", outcome], "")


@pytest.fixture
def heard():
    """The signals that reach the caller's own handler."""
    numbers = []
    before = signal.signal(signal.SIGINT, lambda number, _: numbers.append(number))
    yield numbers
    signal.signal(signal.SIGINT, before)


def test_the_callers_handler_is_called_at_the_end_and_put_back(heard):
    handler = signal.getsignal(signal.SIGINT)
    with suppress(ImportError), deferred_interrupt():
        with deferred_interrupt():
            signal.raise_signal(signal.SIGINT)
        assert heard == []
        raise ImportError
    assert heard == [signal.SIGINT]
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_second_ctrl_c_does_not_wait(heard):
    with deferred_interrupt():
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        assert heard == [signal.SIGINT]


def test_an_ignored_signal_stays_ignored_and_a_new_handler_is_kept(heard):
    with deferred_interrupt():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    with deferred_interrupt():
        assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN


def test_another_thread_leaves_the_handler_alone(heard):
    def handler_within():
        with deferred_interrupt():
            return signal.getsignal(signal.SIGINT)

    with ThreadPoolExecutor(1) as executor:
        assert executor.submit(handler_within).result() is signal.getsignal(signal.SIGINT)
