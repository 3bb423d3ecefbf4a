"""Gymnasium environments. Importing this module registers "wordlesim/Wordle-v0"."""

from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_choice, check_int, import_extra
from wordlesim._rules.modes import Mode
from wordlesim._simulation.players.batch import as_array, end_games
from wordlesim._simulation.players.episodes import Episodes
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


def _read_options(options: dict[str, Any] | None, *known: str) -> list[Any]:
    """The value of each known one, or None."""
    for name in options or {}:
        check_choice("an option of reset", name, known)
    return [(options or {}).get(name) for name in known]


class WordleEnv(gymnasium.Env[NDArray[np.uint8], np.int64]):
    """A Gymnasium environment that plays one game of Wordle at a time.

    Importing `wordlesim.gym` registers it as "wordlesim/Wordle-v0".

    An action is an index into `game.guesses`. An observation has a row for each guess, a column
    for each letter, and two numbers in each square: the letter's place in the alphabet and its
    color. Both count from 1, and both are 0 where nothing has been played. The reward is -1 for
    each guess that does not win. An illegal guess ends the game, with a reward of -1 for each row
    that was left.

    The environment can be deep-copied and pickled at any turn, with its random state.

    Parameters
    ----------
    game, mode, max_guesses
        As in `wordlesim.text.TextGame`, except that `max_guesses` cannot be None.
    render_mode : {None, "ansi"}
        With "ansi", `render` returns the rows as text. Any other mode raises an error only when
        `render` is called, because Stable-Baselines3 asks every environment for "rgb_array".
    """

    metadata = _METADATA

    def __init__(
        self,
        game: Game | None = None,
        *,
        mode: Mode | None = None,
        max_guesses: int = 6,
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        self._episodes = episodes = Episodes(1, game, mode, max_guesses)
        self.game, self.render_mode = episodes.game, render_mode
        self.observation_space, self.action_space = _spaces(episodes)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start a game. Its answer is ``options["answer"]`` if that is given, and else random."""
        (answer,) = _read_options(options, "answer")
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, answer)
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
        return self._episodes.render(self.render_mode)[0] if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}


class WordleVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many games at once, as a Gymnasium vector environment.

    Actions, observations and rewards are those of `WordleEnv`. When a game has ended, the next
    step ignores that game's action, starts it again and gives it a reward of 0. In normal mode,
    ``info["action_mask"]`` is read-only. `action_masks` returns a mask that you may write to.

    Parameters
    ----------
    num_envs : int, default 1
        The number of games.
    game, mode, max_guesses, render_mode
        As in `WordleEnv`.
    max_episode_steps : int, optional
        Truncate a game after this many steps.
    """

    metadata = _METADATA | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        game: Game | None = None,
        *,
        mode: Mode | None = None,
        max_guesses: int = 6,
        render_mode: Literal["ansi"] | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self._has_reset, self._most_steps = False, np.inf
        if max_episode_steps is not None:
            self._most_steps = check_int("max_episode_steps", max_episode_steps)
        self._episodes = episodes = Episodes(num_envs, game, mode, max_guesses)
        self.game = episodes.game
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space, self.single_action_space = _spaces(episodes)
        batch_space = gymnasium.vector.utils.batch_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start all the games, or only those for which ``options["reset_mask"]`` is true.

        ``options["answer"]`` is one word for all games, or a word for each game. Without it, and
        whenever `step` starts a game again, the answer is random.
        """
        answer, where = _read_options(options, "answer", "reset_mask")
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, answer, where)
        self._has_reset = True
        return self._episodes.observations.copy(), self._info()

    def step(self, actions: Any) -> tuple[NDArray[np.uint8], Any, Any, Any, dict[str, Any]]:
        """Play an index into `game.guesses` in each game."""
        if not self._has_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if self.num_envs > 1 and as_array("actions", actions).ndim == 0:
            raise WordleSimError(
                f"{self.num_envs:,} games need an action each, but a single action was given"
            )
        episodes, ended = self._episodes, self._episodes.batch.done.copy()
        rewards = episodes.step(actions)
        episodes.reset(self.np_random, where=ended)
        seen, done = episodes.observations.copy(), episodes.batch.done.copy()
        truncated = episodes.batch.turns >= self._most_steps
        end_games(episodes.batch, truncated)
        return seen, rewards, done, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, in a new array with a row for each game."""
        return np.require(self._episodes.masks(), requirements=["WRITEABLE", "C_CONTIGUOUS"])

    def render(self) -> Any:
        """Each game's rows so far, or None with no `render_mode`."""
        return self._episodes.render(self.render_mode) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        masks = self._episodes.masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}


gymnasium.register(
    "wordlesim/Wordle-v0",
    "wordlesim.gym:WordleEnv",
    vector_entry_point="wordlesim.gym:WordleVectorEnv",
)
