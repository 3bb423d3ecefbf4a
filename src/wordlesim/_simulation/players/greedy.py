"""The player that always takes the best-ranked guess."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from wordlesim._base.tasks import StopFlag
from wordlesim._play.engine import Chunk, Played, PlayedEngine
from wordlesim._play.player import Player
from wordlesim._play.puzzle import Turn
from wordlesim._play.subclasses import name_of
from wordlesim._rules.scores import winning_code
from wordlesim._simulation.players.game_player import GamePlayer
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.ranking import Metric, check_metric
from wordlesim._solver.state import GameBase, state_of
from wordlesim._words.encoding import recode

_LEAST_COST = 15  # of a game
_COST_A_SECOND = 500  # of a game, for each second that a whole tree takes


class Greedy(GamePlayer):
    """A player that always plays the best-ranked guess by a metric, such as entropy.

    It plays as the tree from `Game.strategy` does, but works out only the positions that it meets.

    Parameters
    ----------
    game : Game
        The position that it plays from, with its lists, weights and mode.
    by, opener
        As in `Game.strategy`.

    Examples
    --------
    >>> player = ws.Greedy(ws.Game.wordle(), opener="salet")
    >>> int(ws.simulate(player, "answers").total_guesses.sum())
    7946
    """

    def __init__(
        self, game: Game, by: Metric = "entropy", *, opener: str | Iterable[str] | None = None
    ) -> None:
        check_metric(by)
        self._game = game
        self._greedy = GreedyPlay(state_of(game).playable(), by)
        if opener is not None:
            self._openers = self._checked_openers(opener)

    @property
    def game(self) -> Game:  # type: ignore[override]
        """The position that it plays from."""
        return self._game

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        yield from self._openers
        words = self.game.guesses
        while True:
            rows = [(words.index(guess), colors.code) for guess, _, colors in turns]
            best = self._greedy.best_after(np.array(rows, np.int64).reshape(1, -1, 2)).item()
            if best < 0:
                return
            yield words[best]

    def _fast_engine(self) -> "GreedyEngine":
        openers = [self.game.guesses.index(word) for word in self._openers]
        return GreedyEngine(self.game, self._greedy, openers)

    def _name(self) -> str:
        by = self._greedy.by
        return f"{super()._name()} by {name_of(by)}" if callable(by) else super()._name()

    def _settings(self) -> dict[str, object]:
        by = self._greedy.by
        return super()._settings() | {"by": None if callable(by) else by}

    def _moved_to(self, game: GameBase) -> Player:
        greedy = GreedyPlay(state_of(game).position, self._greedy.by)
        return self._changed(_game=game, _greedy=greedy)

    def __repr__(self) -> str:
        by = getattr(self._greedy.by, "__name__", self._greedy.by)
        return f"<{type(self).__name__} by {by}, on {repr(self.game)[1:-1]}>"


@dataclass
class GreedyEngine(PlayedEngine):
    game: Game
    greedy: GreedyPlay
    openers: list[int]
    is_deterministic = True

    def __post_init__(self) -> None:
        self.guess_list = self.game.guesses
        self.runs_user_code = callable(self.greedy.by)
        self.cost = max(_LEAST_COST, _COST_A_SECOND * self.greedy.seconds)

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        pool = self.game.guesses
        answers = recode(chunk.answers, chunk.alphabet, pool.alphabet)
        turns = self.greedy.play(answers, self.openers, chunk.guesses_left, stop)
        games, guesses, codes, candidates = turns.T
        lengths = np.bincount(games)
        won = codes[np.cumsum(lengths) - 1] == winning_code(pool.word_length())
        return Played(lengths, won, codes, guesses, candidates)
