"""A strategy, as the guesses that it plays on each answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, brief, check_int, wrong_type
from wordlesim._base.files import FilePath, check_path, write_text
from wordlesim._base.text import read_text
from wordlesim._rules.scores import SCORES, WordScore, winning_code
from wordlesim._words.encoding import normalize

if TYPE_CHECKING:
    from wordlesim._solver.game import Game

Path = tuple[str, ...]
Written = dict[Path, tuple[int, ...]]


class Tree:
    """A decision tree. `Game.strategy`, `Tree.build`, `Tree.load` and the exact search make one.

    Its figures count every answer equally, and every guess from its first to the winning one.
    """

    _paths: tuple[Path, ...]
    _written: Written  # the codes that its file gave, for `verify` to check

    def __init__(self) -> None:
        raise TypeError("make a Tree with Game.strategy, Tree.build or Tree.load")

    @classmethod
    def _of(cls, paths: Iterable[Path], written: Written | None = None) -> Self:
        tree = cls.__new__(cls)
        tree._paths, tree._written = tuple(sorted(paths, key=lambda path: path[-1])), written or {}
        return tree

    @classmethod
    def build(cls, game: Game, choose: Callable[[Game], str]) -> Self:
        """The tree of your own strategy. `choose` is called once for each position."""
        check_game(game)._playable()
        if not callable(choose):
            raise wrong_type("choose", "a function from a Game to a word", choose)
        paths, start, pending = [], len(game.history), [game]
        while pending:
            position = pending.pop()
            guess = normalize(choose(position), "the result of choose")
            _check_legal(position, guess, start)
            games = position._next_games(guess)
            for later in games:
                if later.history[-1][1].code == winning_code(len(guess)):
                    paths.append(tuple(word for word, _ in later.history[start:]))
                elif len(games) > 1:
                    pending.append(later)
                else:
                    raise WordleSimError(
                        f"the strategy makes no progress {_place(position, start)}: "
                        f"{guess!r} can neither win nor split the candidates"
                    )
        return cls._of(paths)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read Selby's format, the paths format or our JSON, whichever the file holds."""
        from wordlesim._solver import tree_files

        return cls._of(*tree_files.read(read_text(path), check_path(path)))

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Write "selby", "paths", "json", or "dot" for Graphviz; by default as the suffix says."""
        from wordlesim._solver import tree_files

        write_text(path, tree_files.write(self._paths, tree_files.format_of(path, format)))

    @property
    def total(self) -> int:
        return sum(map(len, self._paths))

    @property
    def mean(self) -> float:
        return self.total / len(self._paths)

    @property
    def depth(self) -> int:
        return max(map(len, self._paths))

    @property
    def histogram(self) -> NDArray[np.int64]:
        """`histogram[k]` answers take k guesses."""
        return np.bincount([len(path) for path in self._paths]).astype(np.int64)

    def path(self, answer: str) -> list[str]:
        """The guesses that the strategy plays on this answer, the answer last."""
        path = self._by_answer.get(normalize(answer, "answer"))
        if path is None:
            raise WordleSimError(f"the tree has no path to {brief(answer)}")
        return list(path)

    def verify(self, game: Game, *, max_guesses: int | None = None) -> None:
        """Replay every candidate of the game, and raise WordleSimError at the first fault.

        `max_guesses` counts the guesses that the game has already had.
        """
        check_game(game)
        limit = None if max_guesses is None else check_int("max_guesses", max_guesses)
        self._verify_answers(game)
        self._verify_scores()
        self._verify_positions(game)
        longest = max(self._paths, key=len)
        if limit is not None and (needed := len(game.history) + len(longest)) > limit:
            raise WordleSimError(
                f"too many guesses: {longest[-1]!r} takes {needed}, over the limit of {limit}"
            )

    def _verify_answers(self, game: Game) -> None:
        candidates = game.candidates
        for answer in candidates:
            if answer not in self._by_answer:
                raise WordleSimError(f"missing answer: the tree has no path to {answer!r}")
        for answer in self._by_answer:
            if answer not in candidates:
                raise WordleSimError(f"extra answer: {answer!r} is not a candidate in this game")

    def _verify_scores(self) -> None:
        for path, codes in self._written.items():
            scores = SCORES[len(path[0])]
            for guess, written in zip(path, codes, strict=True):
                if written != (code := _core.score_words(guess, path[-1])):
                    raise WordleSimError(
                        f"wrong score: {guess!r} gets {scores[code]} when the answer is "
                        f"{path[-1]!r}, not {scores[written]}"
                    )

    def _verify_positions(self, game: Game) -> None:
        start = len(game.history)
        pending: list[tuple[Game, Sequence[Path]]] = [(game, self._paths)]
        while pending:
            position, paths = pending.pop()
            turn = len(position.history) - start
            guess, by_code = paths[0][turn], defaultdict(list)
            for path in paths:
                if path[turn] != guess:
                    raise WordleSimError(
                        f"two guesses for one position: {guess!r} and {path[turn]!r} "
                        f"{_place(position, start)}"
                    )
                by_code[_core.score_words(guess, path[-1])].append(path)
            _check_legal(position, guess, start)
            won = by_code.pop(winning_code(len(guess)), [])
            if len(won) > 1:
                raise WordleSimError(f"repeated answer: {guess!r} has more than one path")
            if won and len(won[0]) > turn + 1:
                raise WordleSimError(f"too many guesses: the path to {guess!r} goes on after it")
            for later in position._next_games(guess) if by_code else ():
                if below := by_code.get(later.history[-1][1].code):
                    pending.append((later, below))

    def _next_guess(self, rows: Sequence[tuple[str, WordScore]]) -> str | None:
        """What the tree plays after these rows, or None if they leave it."""
        for path in self._paths:
            if len(path) > len(rows) and all(
                guess == played and _core.score_words(guess, path[-1]) == colors.code
                for guess, (played, colors) in zip(path, rows, strict=False)
            ):
                return path[len(rows)]
        return None

    @cached_property
    def _by_answer(self) -> dict[str, Path]:
        return {path[-1]: path for path in self._paths}

    def __len__(self) -> int:
        return len(self._paths)

    def __eq__(self, other: object) -> bool:
        return self._paths == other._paths if isinstance(other, Tree) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._paths)

    def __repr__(self) -> str:
        return (
            f"<Tree from {self._paths[0][0]!r}: {len(self):,} answers, "
            f"total {self.total}, depth {self.depth}>"
        )


def check_game(game: Game) -> Game:
    from wordlesim._solver.game import Game

    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    return game


def _place(game: Game, start: int) -> str:
    rows = " ".join(f"{guess}:{colors}" for guess, colors in game.history[start:])
    return f"after {rows}" if rows else "at the start"


def _check_legal(game: Game, guess: str, start: int) -> None:
    if not game.is_legal(guess):
        why = game._objection(guess)
        raise WordleSimError(f"illegal guess: {brief(guess)} {_place(game, start)} {why}")
