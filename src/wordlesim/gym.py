"""Gymnasium environments. Importing this module registers "wordlesim/Wordle-v0".

An action is an index into `game.guesses`. An observation has a row for each guess, a column for
each letter, and two numbers in each: the letter's place in the alphabet and its color, both from 1,
or zeros where nothing is played yet. Each guess that does not win earns -1. An illegal guess ends
the game, and earns -1 for each row that was left.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_choice, check_int, import_extra
from wordlesim._rules.codes import colors
from wordlesim._rules.scores import SCORES
from wordlesim._simulation.batch import Batch, legal_in
from wordlesim._solver.game import Game

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = import_extra("gymnasium", "gym")

__all__ = ["WordleEnv", "WordleVectorEnv"]

_METADATA = {"render_modes": ["ansi"], "render_fps": 1}


class _Episodes:
    """What both environments are made of."""

    def __init__(
        self, size: int, game: Game | None, mode: str, max_guesses: int, render_mode: str | None
    ) -> None:
        if render_mode is not None:
            check_choice("render_mode", render_mode, ["ansi"])
        if isinstance(game, Game) and mode not in ("normal", game.mode):
            raise WordleSimError(f"mode={mode!r} is for Wordle; the game given is {game.mode!r}")
        self.game = Game.wordle(mode=mode) if game is None else game
        self.batch = Batch(self.game, size, max_guesses=check_int("max_guesses", max_guesses))
        shape = (*self.batch.guesses.shape, self.game.answers.word_length(), 2)
        self.seen, self.over = np.zeros(shape, np.uint8), np.zeros(size, bool)
        highest = np.broadcast_to(
            np.array([len(self.game.guesses.alphabet), 3], np.uint8), shape[1:]
        )
        self.observation_space = gymnasium.spaces.Box(0, highest, dtype=np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(self.game.guesses))
        self.answers = np.array([*map(self.game.answers.index, self.game.candidates)])
        weights = self.game.candidates.weights
        self.chances = weights / weights.sum() if weights is not None and weights.any() else None

    def reset(self, where: NDArray[np.bool_], rng: np.random.Generator) -> None:
        self.batch.reset(rng.choice(self.answers, where.sum(), p=self.chances), where=where)
        self.seen[where], self.over[where] = 0, False

    def step(self, actions: Any) -> NDArray[np.float64]:
        """Play in the games that are not over, and return the rewards."""
        turns, playing = self.batch.turns.copy(), ~self.over
        actions = np.where(playing, actions, 0)
        legal = legal_in(self.batch, actions)
        # The batch must be given something, though a game that is over is never looked at again.
        codes = self.batch.step(
            actions if legal.all() else np.where(legal, actions, self.batch.random_candidates())
        )
        games = np.flatnonzero(playing & legal)
        self.seen[games, turns[games], :, 0] = self.game.guesses.array[actions[games]] + 1
        self.seen[games, turns[games], :, 1] = colors(codes[games], self.seen.shape[2]) + 1
        self.over |= self.batch.done | ~legal
        rewards = np.where(legal, self.batch.won - 1.0, turns - self.seen.shape[1])
        return np.where(playing, rewards, 0.0)

    def masks(self) -> NDArray[np.bool_]:
        if self.game.mode == "normal":
            return np.broadcast_to(True, (len(self.batch), len(self.game.guesses)))
        return self.batch.legal_mask()

    def text(self, game: int) -> str:
        words, scores = self.game.guesses, SCORES[self.seen.shape[2]]
        played = int(self.seen[game, :, 0, 0].astype(bool).sum())
        rows = zip(self.batch.guesses[game, :played], self.batch.codes[game].tolist(), strict=False)
        return "".join(f"{words[guess]} {scores[code].emoji()}\n" for guess, code in rows)


class WordleEnv(gymnasium.Env[NDArray[np.uint8], np.int64]):
    """One game at a time: `game`, or else Wordle in `mode`."""

    metadata = _METADATA

    def __init__(
        self,
        game: Game | None = None,
        *,
        mode: str = "normal",
        max_guesses: int = 6,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = episodes = _Episodes(1, game, mode, max_guesses, render_mode)
        self.game, self.render_mode = episodes.game, render_mode
        self.observation_space, self.action_space = (
            episodes.observation_space,
            episodes.action_space,
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.reset(np.ones(1, bool), self.np_random)
        return self._episodes.seen[0].copy(), self._info()

    def step(self, action: Any) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        reward, episodes = self._episodes.step(action), self._episodes
        return (
            episodes.seen[0].copy(),
            float(reward[0]),
            bool(episodes.over[0]),
            False,
            self._info(),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._episodes.masks()[0])

    def render(self) -> Any:
        return self._episodes.text(0) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}


class WordleVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """`num_envs` games on one Batch. The step after a game's end ignores its action, and starts it
    again with a reward of 0."""

    metadata = _METADATA | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        game: Game | None = None,
        *,
        mode: str = "normal",
        max_guesses: int = 6,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = episodes = _Episodes(num_envs, game, mode, max_guesses, render_mode)
        self.game, self.num_envs, self.render_mode = episodes.game, num_envs, render_mode
        self.single_observation_space = episodes.observation_space
        self.single_action_space = episodes.action_space
        batch_space = gymnasium.vector.utils.batch_space
        self.observation_space = batch_space(episodes.observation_space, num_envs)
        self.action_space = batch_space(episodes.action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        where = (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        self._episodes.reset(np.asarray(where), self.np_random)
        return self._episodes.seen.copy(), self._info()

    def step(self, actions: Any) -> tuple[NDArray[np.uint8], Any, Any, Any, dict[str, Any]]:
        episodes, ended = self._episodes, self._episodes.over.copy()
        rewards = episodes.step(actions)
        episodes.reset(ended, self.np_random)
        return (
            episodes.seen.copy(),
            rewards,
            episodes.over.copy(),
            np.zeros_like(ended),
            self._info(),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episodes.masks()

    def render(self) -> Any:
        return tuple(map(self._episodes.text, range(self.num_envs))) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        masks = self.action_masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}


gymnasium.register(
    "wordlesim/Wordle-v0",
    "wordlesim.gym:WordleEnv",
    vector_entry_point="wordlesim.gym:WordleVectorEnv",
)
