"""A strategy that is written in Python, for a batch of games at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, check_text, wrong_type
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import StopFlag
from wordlesim._play.engine import Chunk, Played, PlayedEngine
from wordlesim._play.player import MAX_IDLE_GUESSES
from wordlesim._play.puzzle import Turn
from wordlesim._play.subclasses import name_of
from wordlesim._rules.codes import Codes
from wordlesim._simulation.players.batch import Batch, Tables, dealt
from wordlesim._simulation.players.game_player import GamePlayer
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.encoding import decode, recode

_MOST_GAMES = 4096
_MASK_CELLS = 1 << 26
_WHAT_TO_RETURN = (
    "A policy must return the index in game.guesses of a legal guess for each game. If it chooses "
    "a guess for each position, return choices[of_game], with of_game from batch.positions()."
)


@dataclass(frozen=True)
class Policy(GamePlayer):
    """A player made from your own function, which chooses guesses for many games at once.

    If the function takes its randomness only from `rng` and `batch.random_candidates()`, a seed
    gives the same result on any number of workers.

    Parameters
    ----------
    game : Game
        The position that it plays from, with its word lists and its mode.
    choose : callable
        A function `choose(batch, rng)` that takes a Batch and a NumPy generator, and returns an
        index into `game.guesses` for each game of the batch. It may be called from several threads
        at once, each with its own batch.
    name : str, optional
        The player's name in results and checkpoints, by default the function's name. Results merge
        only if their names are equal, so put any setting that `choose` reads into the name.

    Examples
    --------
    >>> player = ws.Policy(ws.Game("answers"), lambda batch, rng: batch.random_candidates())
    >>> round(ws.simulate(player, "answers", 10, rng=1).mean_guesses, 1)
    4.1
    """

    _noun = "policy"
    game: Game
    choose: Callable[[Batch, np.random.Generator], ArrayLike]
    name: str | None = field(default=None, kw_only=True)
    _openers: tuple[str, ...] = field(default=(), init=False, repr=False)

    def __post_init__(self) -> None:
        state_of(self.game).playable()
        if not callable(self.choose):
            raise wrong_type("choose", "a function of (batch, rng)", self.choose)
        if self.name is not None:
            check_text("name", self.name)

    def _name(self) -> str:
        return f"Policy {name_of(self.choose) if self.name is None else self.name}"

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        # A batch needs an answer. Any that fits will do, until the puzzle scores otherwise.
        games = self._fast_engine()
        here = self.game
        words = self.game.guesses
        randomness = self._known()._randomness
        while len(here.candidates):
            batch = dealt(games.tables, here.candidates.array[:1], None, randomness.key(), 0)
            for guess, _, _ in turns:
                batch.step(words.index(guess))
            while True:
                (code,) = games.step(batch, randomness.generator())
                yield words[batch.guesses[0, len(turns)]]
                here = here.after(turns[-1][0], turns[-1][2])
                if turns[-1][2].code != code:
                    break

    def _fast_engine(self) -> PolicyEngine:
        return PolicyEngine(self, [self.game.guesses.index(word) for word in self._openers])


class PolicyEngine(PlayedEngine, DropsCaches):
    """A run is cut into batches at fixed places, so that each gets the same generator."""

    cost = 8.0
    runs_user_code = True

    def __init__(self, policy: Policy, openers: list[int]) -> None:
        self.policy = policy
        self.openers = openers
        self.guess_list = policy.game.guesses
        self.alignment = max(1, min(_MOST_GAMES, _MASK_CELLS // len(policy.game.answers)))

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.policy.game)

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        game = self.policy.game
        limit = chunk.guesses_left
        pieces = []
        answers = recode(chunk.answers, chunk.alphabet, game.answers.alphabet)
        rows = chunk.game_rows()
        for first in chunk.games[:: self.alignment]:
            some = rows[first - chunk.games.start :][: self.alignment]
            batch = dealt(self.tables, answers.take(some, axis=0), limit, chunk.key, first)
            rng = np.random.default_rng([chunk.key, first])
            counts = self._play_out(batch, rng, limit is None, stop)
            if limit is None and len(stuck := _stuck(batch, counts)):
                answer = decode(chunk.answers[some[stuck]], chunk.alphabet)[0]
                raise WordleSimError(
                    f"on {answer!r} the policy's last {MAX_IDLE_GUESSES:,} guesses "
                    "neither won nor ruled out a word; give max_guesses to count a loss"
                )
            made = batch.guesses >= 0
            details = []
            if in_detail:
                details = [batch.guesses[made], np.transpose(counts)[made[:, : len(counts)]]]
            pieces.append(Played(batch.turns, batch.won, batch.codes[made], *details))
        return Played.joined(pieces)

    def _play_out(
        self, batch: Batch, rng: np.random.Generator, is_endless: bool, stop: StopFlag
    ) -> list[NDArray[np.int64]]:
        """Until all games are done, or one is stuck. Returns the candidates before each turn."""
        counts = list[NDArray[np.int64]]()
        done = batch.done
        left = batch.candidate_counts
        while not done.all() and not (is_endless and len(_stuck(batch, counts))):
            if stop.is_set():
                raise KeyboardInterrupt
            counts.append(left.copy())
            self.step(batch, rng)
        return counts

    def step(self, batch: Batch, rng: np.random.Generator) -> Codes:
        turn = batch._steps
        guesses = self.openers[turn] if turn < len(self.openers) else self.policy.choose(batch, rng)
        if batch._steps != turn:
            raise WordleSimError(
                "a policy must return its guesses, and must not step its batch itself"
            )
        try:
            return batch.step(guesses)
        except (TypeError, WordleSimError) as error:
            error.add_note(_WHAT_TO_RETURN)
            raise


def _stuck(batch: Batch, counts: list[NDArray[np.int64]]) -> NDArray[np.intp]:
    if len(counts) < MAX_IDLE_GUESSES:
        return np.empty(0, np.intp)
    return np.flatnonzero((counts[-MAX_IDLE_GUESSES] == batch.candidate_counts) & ~batch.done)
