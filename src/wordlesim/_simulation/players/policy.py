"""A strategy that is written in Python, for a batch of games at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.tasks import StopFlag
from wordlesim._rules.codes import colors
from wordlesim._simulation.batch import Batch, deal
from wordlesim._simulation.chunk import Chunk, Columns, Counts
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.encoding import as_strings, decode, recode

_MOST_GAMES, _MASK_CELLS = 4096, 1 << 26
_MAX_IDLE_GUESSES = 1000


@dataclass(frozen=True)
class Policy:
    """A player of `game`. `choose(batch, rng)` gives a guess for each game of a Batch.

    It may be called from several threads at once, each with its own batch. With randomness from
    `rng` and `batch.random_candidates()` alone, a seed gives one result whatever the workers.
    """

    game: Game
    choose: Callable[[Batch, np.random.Generator], ArrayLike]

    def __post_init__(self) -> None:
        state_of(self.game).playable()
        if not callable(self.choose):
            raise wrong_type("choose", "a function of (batch, rng)", self.choose)


class PolicyGames:
    """A run is cut into batches at fixed places, so that each gets the same generator."""

    cost, is_local = 8.0, False

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.alignment = max(1, min(_MOST_GAMES, _MASK_CELLS // len(policy.game.answers)))

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        games, length = [], chunk.answers.shape[1]
        for _, batch, _ in self._batches(chunk, stop):
            played = batch.codes[:, : batch.turns.max()]
            yellow = np.zeros(len(batch), bool)
            yellow[np.flatnonzero(colors(played, length) == 1) // (played.shape[1] * length)] = True
            games.append((batch.turns, batch.won, yellow))
        return chunk.count(chunk.rows(chunk.games), *np.concatenate(games, axis=1))

    def record(self, chunk: Chunk, stop: StopFlag) -> Columns:
        pool, parts = self.policy.game.guesses, []
        for first, batch, counts in self._batches(chunk, stop):
            game, turn = place = np.nonzero(batch.guesses >= 0)
            words = as_strings(pool.array[batch.guesses[place]], pool.alphabet)
            parts.append(
                (first + game, turn + 1, words, batch.codes[place], np.array(counts)[turn, game])
            )
        return chunk.columns(*map(np.concatenate, zip(*parts, strict=True)))

    def _batches(self, chunk: Chunk, stop: StopFlag) -> Iterator[tuple[int, Batch, list[Any]]]:
        """Each batch's first game, the finished batch, and its candidates before each turn."""
        game, limit = self.policy.game, chunk.max_guesses
        answers = recode(chunk.answers, chunk.alphabet, game.answers.alphabet)
        for first in chunk.games[:: self.alignment]:
            rows = chunk.rows(np.arange(first, min(first + self.alignment, chunk.games.stop)))
            batch = Batch(game, len(rows), max_guesses=limit and limit + len(game.history), rng=0)
            deal(batch, answers[rows], chunk.key, first)
            rng = np.random.default_rng([chunk.key, first])
            counts: list[NDArray[np.int64]] = []
            while not batch.done.all():
                if stop.is_set():
                    raise KeyboardInterrupt
                counts.append(batch.candidate_counts.copy())
                if limit is None and len(counts) > _MAX_IDLE_GUESSES:
                    stuck = (counts[-1] == counts[-_MAX_IDLE_GUESSES - 1]) & ~batch.done
                    for answer in decode(chunk.answers[rows[stuck][:1]], chunk.alphabet):
                        raise WordleSimError(
                            f"on {answer!r} the policy's last {_MAX_IDLE_GUESSES:,} guesses "
                            "neither won nor ruled out a word; give max_guesses to count a loss"
                        )
                batch.step(self.policy.choose(batch, rng))
            yield first, batch, counts
