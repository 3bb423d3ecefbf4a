"""doddle needs numpy<2, so it runs in an environment of its own."""

import os
import subprocess
from contextlib import contextmanager

import pytest


@contextmanager
def running(program):
    """A function that sends the program a line, and returns the line that it prints."""
    python = os.environ.get("WORDLESIM_PEER_DODDLE")
    if not python:
        pytest.skip("WORDLESIM_PEER_DODDLE does not name a Python that has doddle")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-c", program], **pipes) as peer:

        def ask(line=""):
            print(line, file=peer.stdin, flush=True)
            return peer.stdout.readline().strip()

        yield ask
