"""A strategy that is written in Python, for a batch of games at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import StopFlag
from wordlesim._simulation.batch import Batch, Tables, dealt, steps_of
from wordlesim._solver.play.chunk import Chunk
from wordlesim._solver.play.played import Played, PlayedGames
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.encoding import as_strings, decode, recode

_MOST_GAMES, _MASK_CELLS = 4096, 1 << 26
_MAX_IDLE_GUESSES = 1000


@dataclass(frozen=True)
class Policy:
    """A player that you write, for a batch of games at a time.

    With randomness from `rng` and `batch.random_candidates()` alone, a seed gives one result
    whatever the workers.

    Parameters
    ----------
    game : Game
        The position that it plays from.
    choose : callable
        `choose(batch, rng)` gives an index into `game.guesses` for each game of a Batch. It may be
        called from several threads at once, each with its own batch.

    Raises
    ------
    WordleSimError
        If the game has no candidate.

    Examples
    --------
    >>> player = ws.Policy(ws.Game("answers"), lambda batch, rng: batch.random_candidates())
    >>> round(ws.simulate(player, "answers", 10, rng=1).mean_guesses, 1)
    4.1
    """

    game: Game
    choose: Callable[[Batch, np.random.Generator], ArrayLike]

    def __post_init__(self) -> None:
        state_of(self.game).playable()
        if not callable(self.choose):
            raise wrong_type("choose", "a function of (batch, rng)", self.choose)


class PolicyGames(PlayedGames, DropsCaches):
    """A run is cut into batches at fixed places, so that each gets the same generator."""

    cost = 8.0

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.alignment = max(1, min(_MOST_GAMES, _MASK_CELLS // len(policy.game.answers)))

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self.policy.game)

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        game, limit, pieces = self.policy.game, chunk.max_guesses, []
        answers = recode(chunk.answers, chunk.alphabet, game.answers.alphabet)
        rows, limit = chunk.game_rows(), limit and limit + len(game.history)
        for first in chunk.games[:: self.alignment]:
            some = rows[first - chunk.games.start :][: self.alignment]
            batch = dealt(self._tables, answers.take(some, axis=0), limit, chunk.key, first)
            rng = np.random.default_rng([chunk.key, first])
            counts = self._play_out(batch, rng, limit is None, stop)
            for row in some[_stuck(batch, counts)][:1]:
                (answer,) = decode(chunk.answers[[row]], chunk.alphabet)
                raise WordleSimError(
                    f"on {answer!r} the policy's last {_MAX_IDLE_GUESSES:,} guesses "
                    "neither won nor ruled out a word; give max_guesses to count a loss"
                )
            made, details = batch.guesses >= 0, []
            if in_detail:
                words = as_strings(game.guesses.array[batch.guesses[made]], game.guesses.alphabet)
                details = [words, np.transpose(counts)[made[:, : len(counts)]]]
            pieces.append(Played(batch.turns, batch.won, batch.codes[made], *details))
        return Played.joined(pieces)

    def _play_out(
        self, batch: Batch, rng: np.random.Generator, is_endless: bool, stop: StopFlag
    ) -> list[NDArray[np.int64]]:
        """Until all games are done, or one is stuck. Returns the candidates before each turn."""
        counts, done, left = list[NDArray[np.int64]](), batch.done, batch.candidate_counts
        while not done.all() and not (is_endless and len(_stuck(batch, counts))):
            if stop.is_set():
                raise KeyboardInterrupt
            guesses = self.policy.choose(batch, rng)
            if steps_of(batch) != len(counts):
                raise WordleSimError("a policy must return its guesses, and not step its batch")
            counts.append(left.copy())
            batch.step(guesses)
        return counts


def _stuck(batch: Batch, counts: list[NDArray[np.int64]]) -> NDArray[np.intp]:
    if len(counts) < _MAX_IDLE_GUESSES:
        return np.empty(0, np.intp)
    return np.flatnonzero((counts[-_MAX_IDLE_GUESSES] == batch.candidate_counts) & ~batch.done)
