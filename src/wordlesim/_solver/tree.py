"""A strategy, as the guesses that it plays on each answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.display import html_summary
from wordlesim._base.errors import WordleSimError, brief, check_int, wrong_type
from wordlesim._base.files import FilePath, check_path, write_text
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.text import read_text
from wordlesim._rules.scores import WordScore, check_score
from wordlesim._solver.state import AnyGame, GameBase, Path, RowPath, State, state_of, with_state
from wordlesim._solver.verifying import (
    Written,
    check_legal,
    implied_fold,
    place,
    verify,
    with_finals_apart,
)
from wordlesim._words.encoding import check_word, normalize
from wordlesim._words.folding import FINALS_APART, Fold


@dataclass(slots=True)
class Branch:
    """A position in a tree: its guess, its number of answers, and where each code leads."""

    guess: str
    size: int = 0
    below: dict[int, Branch] = field(default_factory=dict)


class Tree(DropsCaches):
    """A decision tree. `Game.strategy`, `Tree.build`, `Tree.load` and the exact search make one.

    Its figures count every answer equally, and every guess from its first to the winning one.
    Iterating gives the guesses on each answer, the answer last.

    Examples
    --------
    >>> tree = ws.Game(["batch", "hatch", "watch"]).strategy()
    >>> tree.total, tree.path("watch")
    (6, ['batch', 'hatch', 'watch'])
    """

    _paths: tuple[Path, ...]
    _fold: Fold
    _written: Written  # the codes that its file gave, for `verify` to check

    def __init__(self) -> None:
        raise TypeError("make a Tree with Game.strategy, Tree.build or Tree.load")

    @classmethod
    def build(cls, game: AnyGame, choose: Callable[[AnyGame], str]) -> Self:
        """The tree of your own strategy.

        Parameters
        ----------
        game : Game
            The position to start from.
        choose : callable
            From a Game to a guess. It is called once for each position.

        Returns
        -------
        Tree
            A path for each candidate.

        Raises
        ------
        WordleSimError
            If a guess is illegal, or can neither win nor split the candidates.
        """
        state_of(game).playable()
        if not callable(choose):
            raise wrong_type("choose", "a function from a Game to a word", choose)
        paths, start, pending = [], len(state_of(game).history), [state_of(game)]
        while pending:
            state = pending.pop()
            guess = normalize(choose(with_state(game, state)), "the result of choose", state.fold)
            check_legal(state, guess, start)
            games = state.branches(guess)
            for later in games:
                if later.is_won:
                    paths.append(tuple(word for word, _ in later.history[start:]))
                elif len(games) > 1:
                    pending.append(later)
                else:
                    raise WordleSimError(
                        f"the strategy makes no progress {place(state, start)}: "
                        f"{guess!r} can neither win nor split the candidates"
                    )
        return _filled(cls, paths, {}, state_of(game).fold)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read Selby's format, the paths format, Olson's or our JSON, whichever the file holds.

        Parameters
        ----------
        path : str or path
            The file.

        Returns
        -------
        Tree
            The tree as written; `verify` checks it against a game.

        Raises
        ------
        WordleSimError
            If the file is in none of those formats.
        OSError
            If it cannot be read.
        """
        from wordlesim._solver import tree_files

        paths, written, fold = tree_files.read(read_text(path), check_path(path))
        return _filled(cls, paths, written, fold or implied_fold(paths, written))

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Write the tree to a file.

        Parameters
        ----------
        path : str or path
            The file.
        format : {"selby", "paths", "json", "dot"}, optional
            By default as the suffix says: .json, .csv for paths, .dot for Graphviz, and else
            Selby's.

        Raises
        ------
        OSError
            If the file cannot be written.
        """
        from wordlesim._solver import tree_files

        write_text(
            path, tree_files.write(self._paths, self._fold, tree_files.format_of(path, format))
        )

    @property
    def opener(self) -> str:
        """The first guess."""
        return self._paths[0][0]

    def next_guess(self, rows: Iterable[tuple[str, WordScore | str]]) -> str | None:
        """What the tree plays after some rows.

        Parameters
        ----------
        rows : iterable of (str, WordScore or str)
            Each guess and its score.

        Returns
        -------
        str or None
            None if the rows win, or leave the tree.

        Raises
        ------
        WordleSimError
            If a guess or a score has another length.
        """
        branch: Branch | None = self._root
        for guess, colors in rows:
            word = check_word(guess, len(self.opener), "guess", self._fold)
            code = check_score(colors, len(word)).code
            followed = branch and self._fold.key(branch.guess) == self._fold.key(word)
            branch = branch.below.get(code) if branch and followed else None
        return branch.guess if branch else None

    @property
    def total(self) -> int:
        """The guesses summed over all answers."""
        return sum(map(len, self._paths))

    @property
    def mean(self) -> float:
        """With every answer counted equally. `simulate(tree, answers)` uses their weights."""
        return self.total / len(self._paths)

    @property
    def depth(self) -> int:
        """The most guesses that any answer takes."""
        return max(map(len, self._paths))

    @property
    def histogram(self) -> NDArray[np.int64]:
        """`histogram[k]` answers take k guesses."""
        return np.bincount([len(path) for path in self._paths]).astype(np.int64)

    def path(self, answer: str) -> list[str]:
        """The guesses that the strategy plays on one answer.

        Parameters
        ----------
        answer : str
            One of the tree's answers.

        Returns
        -------
        list of str
            The guesses, the answer last.

        Raises
        ------
        WordleSimError
            If the tree has no path to it.
        """
        path = self._by_answer.get(self._fold.key(normalize(answer, "answer", self._fold)))
        if path is None:
            raise WordleSimError(f"the tree has no path to {brief(answer)}")
        return list(path)

    def verify(self, game: GameBase, *, max_guesses: int | None = None) -> None:
        """Replay every candidate of a game.

        Parameters
        ----------
        game : Game
            The position that the tree starts from.
        max_guesses : int, optional
            A limit to hold it to, which counts the rows that the game has already had.

        Raises
        ------
        WordleSimError
            At the first fault: a missing answer, a wrong score, an illegal guess or too many.
        """
        state = state_of(game)
        limit = None if max_guesses is None else check_int("max_guesses", max_guesses)
        if self._fold == FINALS_APART and not state.fold:
            state = with_finals_apart(state, self._paths)
        verify(self._paths, self._written, state, limit)

    @cached_property
    def _by_answer(self) -> dict[str, Path]:
        return {self._fold.key(path[-1]): path for path in self._paths}

    @cached_property
    def _root(self) -> Branch:
        root = Branch(self.opener)
        for path in self._paths:
            branch = root
            for turn, guess in enumerate(path, 1):
                if guess != branch.guess:
                    raise WordleSimError(
                        f"the tree has two guesses for one position: {branch.guess!r} and, "
                        f"on the way to {path[-1]!r}, {guess!r}"
                    )
                branch.size += 1
                if guess == path[-1]:
                    break
                code = self._fold.code(guess, path[-1])
                branch = branch.below.setdefault(code, Branch(path[turn]))
        return root

    def __iter__(self) -> Iterator[Path]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def __eq__(self, other: object) -> bool:
        return self._paths == other._paths if isinstance(other, Tree) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._paths)

    def _repr_html_(self) -> str:
        return tree_html(self, {})

    def __repr__(self) -> str:
        return (
            f"<Tree from {self._paths[0][0]!r}: {len(self):,} answers, "
            f"total {self.total}, depth {self.depth}>"
        )


AnyTree = TypeVar("AnyTree", bound=Tree)


def _filled(kind: type[AnyTree], paths: Iterable[Path], written: Written, fold: Fold) -> AnyTree:
    tree = kind.__new__(kind)
    vars(tree).update(
        _paths=tuple(sorted(paths, key=lambda path: path[-1])), _written=written, _fold=fold
    )
    return tree


def tree_of(state: State, paths: Iterable[RowPath]) -> Tree:
    """The tree of paths that are known to form one."""
    return _filled(Tree, state.spell(paths), {}, state.fold)


def with_fold(tree: Tree, fold: Fold) -> Tree:
    """The tree as a game with that rule plays it. Of its files, only JSON holds the rule."""
    return _filled(Tree, tree, {}, fold) if fold else tree


def fold_in(tree: Tree) -> Fold:
    return tree._fold  # noqa: SLF001


def root_of(tree: Tree) -> Branch:
    return tree._root  # noqa: SLF001


def tree_html(tree: Tree, figures: dict[str, object]) -> str:
    """For a notebook: those figures and its own, and its replies to the commonest scores."""
    figures = figures | {"total": tree.total, "mean": f"{tree.mean:.4f}", "depth": tree.depth}
    for code, branch in sorted(root_of(tree).below.items(), key=lambda item: -item[1].size)[:5]:
        colors = WordScore.from_code(code, len(tree.opener))
        figures[f"after {colors}"] = f"{branch.guess} ({branch.size:,} left)"
    title = f"A tree from {tree.opener} for {len(tree):,} answers"
    return html_summary(title, figures, tree.histogram.tolist(), "answers")
