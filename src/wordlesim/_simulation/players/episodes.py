"""Games as reinforcement learning plays them: with observations, rewards and illegal actions."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, brief, check_choice, check_text
from wordlesim._rules._rows import MODES
from wordlesim._rules.codes import check_bytes, colors
from wordlesim._rules.modes import Mode
from wordlesim._rules.scores import SCORES
from wordlesim._simulation.players.batch import Batch, as_mask, checked, end_games
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.pool import chances_of


def game_or_wordle(game: Game | None, mode: Mode | None) -> Game:
    """What an environment plays."""
    if mode is not None:
        check_choice("mode", mode, MODES)
    if game is None:
        return _wordle(mode or "normal")
    if mode not in (None, state_of(game).position.mode):
        raise WordleSimError(
            f"mode={mode!r} disagrees with the game given, which is in {game.mode!r} mode; "
            "leave out mode"
        )
    return game


@cache
def _wordle(mode: Mode) -> Game:
    return Game.wordle(mode=mode)


class Episodes:
    """`size` episodes of `game`, or else of Wordle in `mode`. wordlesim.gym has the rules."""

    def __init__(
        self, size: int, game: Game | None, mode: Mode | None, max_guesses: int | None
    ) -> None:
        self.game = game_or_wordle(game, mode)
        if max_guesses is None:
            raise WordleSimError(
                "max_guesses cannot be None: an observation has a row for each guess"
            )
        self.batch = Batch(self.game, size, max_guesses=max_guesses)
        self._length = self.game.answers.word_length()
        check_bytes(2 * self._length * self.batch.guesses.size, "the observations")
        self.observations = np.zeros((*self.batch.guesses.shape, self._length, 2), np.uint8)
        self._answers = np.array([*map(self.game.answers.index, self.game.candidates)])
        self._chances = chances_of(self.game.candidates)

    def reset(self, rng: np.random.Generator, answer: Any = None, where: Any = None) -> None:
        """`answer` is a word, or words as `Batch.reset` takes indices."""
        where = as_mask("reset_mask", where, len(self.batch))
        answers: ArrayLike
        if answer is None:
            answers = rng.choice(self._answers, where.sum(), p=self._chances)
        elif isinstance(answer, str) or not np.iterable(answer):
            answers = self._index_of(answer)
        else:
            answers = [*map(self._index_of, answer)]
        self.batch.reset(answers, where=where)
        self.observations[where] = 0

    def _index_of(self, answer: str) -> int:
        if check_text("an answer", answer) not in self.game.candidates:
            raise WordleSimError(f"the answer {brief(answer)} is not a candidate in this game")
        return self.game.answers.index(answer)

    def step(self, actions: Any) -> NDArray[np.float64]:
        """Play in the games that are not done, and return the rewards."""
        turns = self.batch.turns.copy()
        playing = ~self.batch.done
        actions, legal = checked(self.batch, actions)
        end_games(self.batch, ~legal)
        codes = self.batch.step(actions)
        games = np.flatnonzero(playing & legal)
        self.observations[games, turns[games], :, 0] = self.game.guesses.array[actions[games]] + 1
        self.observations[games, turns[games], :, 1] = colors(codes[games], self._length) + 1
        rewards = np.where(legal, self.batch.won - 1.0, turns - self.observations.shape[1])
        return np.where(playing, rewards, 0.0)

    def masks(self) -> NDArray[np.bool_]:
        """The legal actions. In normal mode, every game has a read-only view of one row."""
        if self.game.mode == "normal":
            row = np.ones(len(self.game.guesses), bool)
            return np.broadcast_to(row, (len(self.batch), len(row)))
        return self.batch.legal_mask()

    def render(self, mode: str) -> tuple[str, ...]:
        check_choice("render_mode", mode, ["ansi"])
        return tuple(map(self._text, range(len(self.batch))))

    def _text(self, game: int) -> str:
        words = self.game.guesses
        scores = SCORES[self._length]
        guesses = self.batch.guesses[game, : self.batch.turns[game]]
        rows = zip(guesses, self.batch.codes[game].tolist(), strict=False)
        return "".join(f"{words[guess]} {scores[code].emoji()}\n" for guess, code in rows)
