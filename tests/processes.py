"""Running wordlesim in a process of its own."""

import os
import re
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "wordlesim"]

measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or "WORDLESIM_CHECKED" in os.environ,
    reason="peak memory is read from /proc, and means nothing under the sanitizers",
)


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def peak_megabytes(code):
    done = python(code + "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])")
    assert done.returncode == 0, done.stderr
    return int(done.stdout.split()[-1]) / 1000


def after_the_lists(stderr):
    """What a command printed besides the line that names its lists."""
    return re.sub(r"\APlaying .*\n", "", stderr)


def interrupt(*arguments, after=1.5):
    """Press Ctrl-C in a command that would run for hours, and return its status and stderr."""
    if os.name == "nt":
        pytest.skip("Windows sends Ctrl-C only to a whole console")
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(after * (4 if "WORDLESIM_CHECKED" in os.environ else 1))
            process.send_signal(signal.SIGINT)
            return process.wait(20), after_the_lists(process.stderr.read())
        finally:
            process.kill()


posix_only = pytest.mark.skipif(os.name != "posix", reason="this needs POSIX files or signals")
uses_a_process_pool = pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ, reason="Python's process pool hangs under Wine"
)
