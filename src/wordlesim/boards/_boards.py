"""A position on several boards."""

import copy
from collections.abc import Iterable
from functools import partial
from typing import Self, TypeVar

import numpy as np

from wordlesim._base.errors import WordleSimError, check_int
from wordlesim._base.tasks import Runner, Workload, aligned
from wordlesim._rules.scores import WordScore
from wordlesim._solver.game import Game
from wordlesim._solver.position import Position
from wordlesim._solver.ranking import SCORES_A_SECOND, RankedGuess
from wordlesim._solver.state import state_of
from wordlesim._words.pool import derived
from wordlesim._words.suitable import suitable
from wordlesim.boards._engine import MOST_BOARDS, BoardsEngine

AnyBoards = TypeVar("AnyBoards", bound="Boards")


def check_boards(game: Game, count: int) -> int:
    size = len(state_of(game).playable().candidates)
    if game.mode != "normal":
        raise WordleSimError(f"several boards can be played only in normal mode, not {game.mode}")
    if check_int("count", count, 1, MOST_BOARDS) > size:
        raise WordleSimError(f"{count} boards need as many answers, but there are {size}")
    return int(count)


class Boards:
    """An immutable position on several boards with distinct answers.

    Parameters
    ----------
    game : Game
        What each board starts from, in normal mode.
    count : int
        The number of boards, up to 64.

    Examples
    --------
    >>> ws.boards.Boards(ws.Game.wordle(), 2).after("salet", ["BYBBG", "GGGGG"])
    <Boards with candidates: 20, solved>
    """

    def __init__(self, game: Game, count: int) -> None:
        self._games = (game,) * check_boards(game, count)

    @property
    def games(self) -> tuple[Game, ...]:
        """Each board's own game. That of a solved board ends with its winning row."""
        return self._games

    @property
    def unsolved(self) -> list[int]:
        """The indices in `games` of the boards that are not solved."""
        return [place for place, game in enumerate(self._games) if not state_of(game).is_won]

    def after(self, guess: str, scores: Iterable[WordScore | str | int | None]) -> Self:
        """The position after a guess, given a score for each unsolved board or for every board."""
        given = list(scores.split() if isinstance(scores, str) else scores)
        places, games = self.unsolved, list(self._games)
        if len(given) == len(games):
            given = [given[place] for place in places]
        if len(given) != len(places) or not places:
            raise WordleSimError(
                f"{len(places)} boards are unsolved, but there are {len(given)} scores"
            )
        for place, colors in zip(places, given, strict=True):
            games[place] = games[place].after(guess, colors)  # type: ignore[arg-type]
        if sum(state_of(games[place]).is_won for place in places) > 1:
            raise WordleSimError(f"{guess!r} cannot win two boards, since their answers differ")
        return with_games(self, games)

    def rank(self, *, top: int | None = 10) -> list[RankedGuess]:
        """Return the best `top` guesses, or all of them if `top` is None.

        If the answer of some board is known, it comes first. Each value is an estimate, and a
        higher value is better. A word on the bundled list of offensive and grim words is left out
        unless it could win.
        """
        positions = [state_of(self._games[place]).playable() for place in self.unsolved]
        if not positions:
            raise WordleSimError("every board is solved")
        boards = [aligned(position.candidates) for position in positions]
        words, candidates = self._games[0].guesses, set(np.concatenate(boards).tolist())
        barred = np.setdiff1d(np.flatnonzero(~derived(words, suitable)), [*candidates])
        count = len(words) if top is None else check_int("top", top, 0)
        rank = partial(engine_for(positions[0]).rank, boards, count, barred)
        best = Runner(1).run(rank, Workload(len(words) * len(candidates) / SCORES_A_SECOND))
        possible = {row for position in positions for row in position.possible.tolist()}
        return [
            RankedGuess(words[row], 0.0 - cost, row in possible, False)
            for row, cost in best.items()
        ]

    def __eq__(self, other: object) -> bool:
        return self._games == other._games if isinstance(other, Boards) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._games)

    def __repr__(self) -> str:
        sizes = (
            "solved" if state_of(game).is_won else f"{len(game.candidates):,}"
            for game in self._games
        )
        return f"<Boards with candidates: {', '.join(sizes)}>"


def engine_for(position: Position) -> BoardsEngine:
    weights = None if position.weights is None else aligned(position.weights)
    return BoardsEngine(position.words, position.symbols, weights, aligned(position.candidates))


def with_games(boards: AnyBoards, games: Iterable[Game]) -> AnyBoards:
    """The games must all have the same guess list."""
    moved = copy.copy(boards)
    vars(moved)["_games"] = tuple(games)
    return moved
