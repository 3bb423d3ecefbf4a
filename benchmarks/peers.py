"""Other packages, each in an environment of its own, as their needs clash with ours."""

import os
import subprocess
from contextlib import contextmanager

import pytest


@contextmanager
def running(name, program):
    """A function that sends the program a line, and returns the line that it prints."""
    variable = f"WORDLESIM_PEER_{name.upper()}"
    if not (python := os.environ.get(variable)):
        pytest.skip(f"{variable} does not name a Python that has {name}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-c", program], **pipes) as peer:

        def ask(line=""):
            print(line, file=peer.stdin, flush=True)
            return peer.stdout.readline().strip()

        yield ask
