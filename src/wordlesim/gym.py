"""Gymnasium environments. Importing this module registers "wordlesim/Wordle-v0".

An action is an index into `game.guesses`. An observation has a row for each guess, a column for
each letter, and two numbers in each: the letter's place in the alphabet and its color, both from 1,
or zeros where nothing is played yet. Each guess that does not win earns -1. An illegal guess ends
the game, and earns -1 for each row that was left.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief, check_choice, check_int, import_extra
from wordlesim._simulation.batch import as_array, end_games
from wordlesim._simulation.episodes import Episodes
from wordlesim._solver.game import Game

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = import_extra("gymnasium", "gym")

__all__ = ["WordleEnv", "WordleVectorEnv"]

_METADATA = {"render_modes": ["ansi"], "render_fps": 1}


def _spaces(episodes: Episodes) -> tuple[Any, Any]:
    """Of one game's observations and actions."""
    guesses, shape = episodes.game.guesses, episodes.observations.shape[1:]
    highest = np.broadcast_to(np.array([len(guesses.alphabet), 3], np.uint8), shape)
    return gymnasium.spaces.Box(0, highest, dtype=np.uint8), gymnasium.spaces.Discrete(len(guesses))


def _check_render_mode(render_mode: str | None) -> str | None:
    return None if render_mode is None else check_choice("render_mode", render_mode, ["ansi"])


def _check_options(options: dict[str, Any] | None, *known: str) -> None:
    for name in options or {}:
        if name not in known:
            raise WordleSimError(f"reset has no option {brief(name)}")


class WordleEnv(gymnasium.Env[NDArray[np.uint8], np.int64]):
    """One game at a time, as a Gymnasium environment. The module's docstring has its rules.

    Parameters
    ----------
    game, mode, max_guesses
        As in `text.TextGame`, except that there must be a limit.
    render_mode : {None, "ansi"}
        With "ansi", `render` gives the rows as text.
    """

    metadata = _METADATA

    def __init__(
        self,
        game: Game | None = None,
        *,
        mode: str | None = None,
        max_guesses: int = 6,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = episodes = Episodes(1, game, mode, max_guesses)
        self.game, self.render_mode = episodes.game, _check_render_mode(render_mode)
        self.observation_space, self.action_space = _spaces(episodes)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start a game on a random answer. The info has the "action_mask"."""
        _check_options(options)
        super().reset(seed=seed)
        self._episodes.reset(np.ones(1, bool), self.np_random)
        return self._episodes.observations[0].copy(), self._info()

    def step(self, action: Any) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Play an index into `game.guesses`."""
        (reward,), (ended,) = self._episodes.step(action), self._episodes.batch.done
        seen = self._episodes.observations[0].copy()
        return seen, float(reward), bool(ended), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal."""
        return self._episodes.masks().flatten()

    def render(self) -> Any:
        """The rows so far, or None with no `render_mode`."""
        return self._episodes.text(0) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}


class WordleVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many games at once, as a Gymnasium vector environment.

    The step after a game's end ignores its action, and starts it again with a reward of 0. In
    normal mode the info's "action_mask" is read-only; `action_masks` gives one to write to.

    Parameters
    ----------
    num_envs : int, default 1
        The number of games.
    game, mode, max_guesses, render_mode
        As in `WordleEnv`.
    max_episode_steps : int, optional
        Truncate a game after so many steps.
    """

    metadata = _METADATA | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        game: Game | None = None,
        *,
        mode: str | None = None,
        max_guesses: int = 6,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self._has_reset, self._most_steps = False, np.inf
        if max_episode_steps is not None:
            self._most_steps = check_int("max_episode_steps", max_episode_steps)
        self._episodes = episodes = Episodes(num_envs, game, mode, max_guesses)
        self.game = episodes.game
        self.num_envs = num_envs
        self.render_mode = _check_render_mode(render_mode)
        self.single_observation_space, self.single_action_space = _spaces(episodes)
        batch_space = gymnasium.vector.utils.batch_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start the games on random answers: all, or those under the option "reset_mask"."""
        _check_options(options, "reset_mask")
        super().reset(seed=seed)
        where = (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        self._episodes.reset(where, self.np_random)
        self._has_reset = True
        return self._episodes.observations.copy(), self._info()

    def step(self, actions: Any) -> tuple[NDArray[np.uint8], Any, Any, Any, dict[str, Any]]:
        """Play an index into `game.guesses` in each game."""
        if not self._has_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if self.num_envs > 1 and as_array("actions", actions).ndim == 0:
            raise WordleSimError(f"{self.num_envs:,} games need an action each, not one for all")
        episodes, ended = self._episodes, self._episodes.batch.done.copy()
        rewards = episodes.step(actions)
        episodes.reset(ended, self.np_random)
        seen, done = episodes.observations.copy(), episodes.batch.done.copy()
        truncated = episodes.batch.turns >= self._most_steps
        end_games(episodes.batch, truncated)
        return seen, rewards, done, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, in a new array with a row for each game."""
        return np.require(self._episodes.masks(), requirements=["WRITEABLE", "C_CONTIGUOUS"])

    def render(self) -> Any:
        """Each game's rows so far, or None with no `render_mode`."""
        return tuple(map(self._episodes.text, range(self.num_envs))) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        masks = self._episodes.masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}


gymnasium.register(
    "wordlesim/Wordle-v0",
    "wordlesim.gym:WordleEnv",
    vector_entry_point="wordlesim.gym:WordleVectorEnv",
)
