"""The command as a process: its signals, its streams and its environment."""

import os
import subprocess
import sys

import pytest

from tests import processes

SMALL_RUN = [*processes.COMMAND, "simulate", "--attempts", "1"]
LISTS = b"Playing normal mode with 12,972 answers (guesses) and 12,972 guesses (guesses)."


def test_ctrl_c_exits_130_in_silence():
    assert processes.interrupt("simulate", "--attempts", 10**9) == (130, "")


@processes.posix_only
@pytest.mark.parametrize("module", ["numpy", "click", "wordlesim._core"])
def test_and_so_it_does_during_start_up(tmp_path, module):
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "class Interrupter:\n"
        "    def find_spec(name, *rest):\n"
        f"        if name == {module!r}: signal.raise_signal(signal.SIGINT)\n"
        "sys.meta_path.insert(0, Interrupter)\n"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    done = subprocess.run(SMALL_RUN, env=os.environ | {"PYTHONPATH": path}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_a_closed_pipe_is_silent():
    with subprocess.Popen(SMALL_RUN, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read().strip(), process.wait()) == (LISTS, 141)


@processes.posix_only
@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_a_closed_stream_is_like_the_null_device(tmp_path, descriptor):
    done = subprocess.run(
        [*SMALL_RUN, "--out", tmp_path / "r.json"],
        capture_output=True,
        preexec_fn=lambda: os.close(descriptor),
    )
    assert (done.returncode, (tmp_path / "r.json").exists()) == (0, True)
    assert done.stderr.strip() == (b"" if descriptor == 2 else LISTS)


@pytest.mark.skipif(sys.platform != "linux", reason="this needs /dev/full")
def test_a_full_disk_under_stdout_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run(SMALL_RUN, stdout=full, stderr=subprocess.PIPE, text=True)
    cause = processes.after_the_lists(done.stderr)
    assert (done.returncode, cause.count("\n"), "No space" in cause) == (2, 1, True)


def test_a_bad_vector_tier_is_one_line():
    environment = os.environ | {"WORDLESIM_SIMD": "mmx"}
    done = subprocess.run(SMALL_RUN, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "'mmx'" in done.stderr) == (2, 1, True)


def test_pipes_carry_squares_and_any_alphabet(tmp_path):
    (tmp_path / "words").write_text("кошка\nмышка\nпушка\nлампа\n", "utf-8")
    done = subprocess.run(
        [*processes.COMMAND, "assist", "--answers", tmp_path / "words"],
        input="кошка ⬛⬛⬛⬛🟩\nundo\nмышка ⬛⬛🟩🟩🟩\nlist\n",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0
    assert {"кошка", "пушка"} <= set(done.stdout.splitlines()[-1].replace(",", " ").split())
