import random
import subprocess
import sys

import pytest

from benchmarks.report import baseline, jobs, yardstick
from wordlesim import hangman

ADVISE, COMMAND = "Hangman advice", "the hangman command"


@pytest.fixture(scope="module")
def peer_game():
    """The peer, its own English words, and positions after 0 to 9 common letters."""
    peer = pytest.importorskip("hangman_solver")
    words = [
        word
        for size in range(1, 40)
        for word in peer.read_words_with_length(peer.Language.En, size)
    ]
    rng, positions = random.Random(1), []
    for secret in rng.sample([word for word in words if word.isalpha()], 1000):
        guessed = rng.sample("esiarntolcdu", rng.randrange(10))
        pattern = "".join(letter if letter in guessed else "_" for letter in secret)
        positions.append((pattern, "".join(letter for letter in guessed if letter not in secret)))
    return peer, words, positions


@jobs(ADVISE)
def test_advise(measure, peer_game):
    _, words, positions = peer_game
    solver = hangman.Solver(words)

    def work():
        return [len(solver.advise(*position).candidates) for position in positions]

    assert all(measure(work, len(positions), "positions", rounds=11))


@baseline("hangman-solver-rs", ADVISE)
def test_advise_peer(measure, peer_game):
    peer, _, positions = peer_game

    def work():
        return [
            peer.solve(*position, peer.Language.En, 0).letter_frequency for position in positions
        ]

    measure(work, len(positions), "positions", rounds=11)


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


@jobs(COMMAND)
def test_command(measure):
    measure(lambda: python("-m", "wordlesim", "hangman", "?la???g", "-i", "es"), rounds=21)


@yardstick("starting Python with NumPy", COMMAND)
def test_start(measure):
    measure(lambda: python("-c", "import numpy"), rounds=21)


@jobs("Hangman on all of english")
def test_evaluate(measure):
    measure(lambda: hangman.Solver().evaluate(workers=1))
