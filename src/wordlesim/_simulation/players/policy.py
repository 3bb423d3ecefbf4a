"""A strategy that is written in Python, for a batch of games at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.tasks import StopFlag
from wordlesim._simulation.batch import Batch, deal
from wordlesim._simulation.chunk import Chunk
from wordlesim._simulation.players.played import Played, PlayedGames
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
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


class PolicyGames(PlayedGames):
    """A run is cut into batches at fixed places, so that each gets the same generator."""

    cost = 8.0

    def __init__(self, policy: Policy) -> None:
        self.policy, self._greedy = policy, dict[str, GreedyPlay]()
        self.alignment = max(1, min(_MOST_GAMES, _MASK_CELLS // len(policy.game.answers)))

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        pool, pieces = self.policy.game.guesses, []
        for first in chunk.games[:: self.alignment]:
            games = range(first, min(first + self.alignment, chunk.games.stop))
            batch, counts = self._play_batch(chunk, games, stop)
            guesses, codes = batch.guesses[:, : len(counts)], batch.codes[:, : len(counts)]
            made, details = guesses >= 0, []
            if in_detail:
                words = as_strings(pool.array[guesses[made]], pool.alphabet)
                details = [words, np.transpose(counts)[made]]
            pieces.append(Played(batch.turns, batch.won, codes[made], *details))
        return Played.joined(pieces)

    def _play_batch(self, chunk: Chunk, games: range, stop: StopFlag) -> tuple[Batch, list[Any]]:
        """The finished batch, and its counts of candidates before each turn."""
        game, limit = self.policy.game, chunk.max_guesses
        answers = chunk.answers[chunk.rows(games)]
        batch = Batch(game, len(games), max_guesses=limit and limit + len(game.history), rng=0)
        letters = recode(answers, chunk.alphabet, game.answers.alphabet)
        deal(batch, letters, chunk.key, games.start, self._greedy)
        rng = np.random.default_rng([chunk.key, games.start])
        counts: list[NDArray[np.int64]] = []
        while not batch.done.all():
            if stop.is_set():
                raise KeyboardInterrupt
            counts.append(batch.candidate_counts.copy())
            if limit is None and len(counts) > _MAX_IDLE_GUESSES:
                stuck = (counts[-1] == counts[-_MAX_IDLE_GUESSES - 1]) & ~batch.done
                for answer in decode(answers[stuck][:1], chunk.alphabet):
                    raise WordleSimError(
                        f"on {answer!r} the policy's last {_MAX_IDLE_GUESSES:,} guesses "
                        "neither won nor ruled out a word; give max_guesses to count a loss"
                    )
            turns = batch.turns.sum()
            guesses = self.policy.choose(batch, rng)
            if batch.turns.sum() != turns:
                raise WordleSimError("a policy must return its guesses, and not step its batch")
            batch.step(guesses)
        return batch, counts
