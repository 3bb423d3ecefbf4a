"""What the model of people does on real days, in the same form as the data."""

from collections.abc import Iterator

import numpy as np

import wordlesim as ws
from tools.people_data import ROUNDS, WORDS, Days
from wordlesim._base.tasks import StopFlag
from wordlesim._play.robot_engine import IndexedPool
from wordlesim._simulation.simulate import prepare
from wordlesim._words.encoding import find_rows

SOURCES = "later", "opener", "probe", "early"  # the kinds of weights that a guess can come from
_WON = ws.WordScore("GGGGG").code


def results(player: ws.Player, days: Days, attempts: int, seed: int = 1) -> np.ndarray:
    """As `Days.results`."""
    played = ws.simulate(player, days.answers, attempts, max_guesses=ROUNDS, rng=seed, workers=1)
    return played.histograms / attempts


def wrong_guesses(human: ws.Human, days: Days, attempts: int, seed: int) -> Iterator[np.ndarray]:
    """For each day, the number of wrong guesses by source, round and word."""
    _, run = prepare(human, days.answers, attempts, ROUNDS, seed)
    engine = run.engine
    early = IndexedPool.of(engine.vocabulary.early.pool).index.words
    lists = engine.pool.index.words, engine.favorites.array, engine.vocabulary.probes.array, early
    sources = np.repeat(np.arange(len(SOURCES)), [len(words) for words in lists])
    words = find_rows(WORDS.array, np.concatenate([np.asarray(each) for each in lists]))
    shape = len(SOURCES), ROUNDS, len(WORDS)
    for chunk in run._chunks(attempts):  # one for each day
        turns = engine.record(chunk, StopFlag()).turns
        turns = turns[turns["code"] != _WON]
        places = sources[turns["guess"]], turns["turn"] - 1, words[turns["guess"]]
        counts = np.bincount(np.ravel_multi_index(places, shape), minlength=np.prod(shape))
        yield counts.reshape(shape).astype(np.float32)


def overlaps(human: ws.Human, days: Days, attempts: int, seed: int = 1) -> np.ndarray:
    """By day and round: the sum over words of the lesser of the real and the simulated share of
    games that guess it wrongly, divided by the real total."""
    simulated = wrong_guesses(human, days, attempts, seed)
    return np.array(
        [
            np.minimum(counts.sum(axis=0) / attempts, real).sum(axis=1) / real.sum(axis=1)
            for counts, real in zip(simulated, days.wrong, strict=True)
        ]
    )
