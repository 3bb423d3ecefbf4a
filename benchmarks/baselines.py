"""What a capable user would write without wordlesim, in NumPy and in plain Python."""

import random
from functools import cache

import numpy as np

import wordlesim as ws
from tests import plain


def numpy_codes(guess, columns):
    """One guess against answers held as a row of symbols for each position."""
    greens = columns == guess[:, None]
    codes = np.zeros(columns.shape[1], np.min_scalar_type(3 ** len(guess)))
    for symbol in set(guess.tolist()):
        spare = ((columns == symbol) & ~greens).sum(0, np.int8)
        for i in np.flatnonzero(guess == symbol):
            yellow = ~greens[i] & (spare > 0)
            spare -= yellow
            codes += codes.dtype.type(3**i) * (2 * greens[i].view(np.uint8) + yellow)
    return codes


def numpy_rows(guesses, answers):
    columns = np.ascontiguousarray(answers.T)
    return (numpy_codes(guess, columns) for guess in guesses)


def numpy_bits(guesses, answers):
    bits = []
    for codes in numpy_rows(guesses, answers):
        sizes = np.bincount(codes)
        sizes = sizes[sizes > 0]
        bits.append(float(np.log2(len(answers)) - sizes @ np.log2(sizes) / len(answers)))
    return bits


@cache
def ready_matrix():
    """The NumPy robot is given its score matrix for free."""
    return ws.score_matrix("guesses", "guesses")


def numpy_games(games, stop_at_yellow):
    matrix, rng = ready_matrix(), random.Random(1)
    has_yellow = ["Y" in str(ws.WordScore.from_code(code, 5)) for code in range(243)]
    for _ in range(games):
        answer, candidates = rng.randrange(len(matrix)), None
        while (
            guess := rng.choice(range(len(matrix)) if candidates is None else candidates)
        ) != answer:
            codes = matrix[guess]
            if stop_at_yellow and has_yellow[codes[answer]]:
                break
            if candidates is None:
                candidates = np.flatnonzero(codes == codes[answer])
            else:
                candidates = candidates[codes[candidates] == codes[answer]]


def python_games(words, games, stop_at_yellow):
    rng = random.Random(1)
    for _ in range(games):
        answer, candidates = rng.choice(words), words
        while (guess := rng.choice(candidates)) != answer:
            seen = plain.colors(guess, answer)
            if stop_at_yellow and "Y" in seen:
                break
            candidates = [word for word in candidates if plain.colors(guess, word) == seen]
