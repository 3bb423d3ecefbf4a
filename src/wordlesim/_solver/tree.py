"""A strategy, as the guesses that it plays on each answer."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.checkpoint import digest
from wordlesim._base.display import html_summary
from wordlesim._base.errors import WordleSimError, brief, check_max_guesses, wrong_type
from wordlesim._base.files import FilePath, check_path, suffix_of, write_text
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.text import read_text
from wordlesim._play.player import Player, Start
from wordlesim._play.puzzle import Turn
from wordlesim._rules.scores import Row, WordScore, check_score
from wordlesim._solver.branches import Branch, TreeEngine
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
from wordlesim._words.pool import WordPool, extended

TreeFormat: TypeAlias = Literal["selby", "paths", "json", "dot"]


class Tree(Player):
    """A decision tree, which says what to guess in every position that a strategy can reach.

    Make one with `Game.strategy`, `Tree.build`, `Tree.load` or `wordlesim.optimal.solve`. A tree
    is also a player, so it can be simulated.

    Its figures count every answer equally. They count the guesses from the tree's first guess to
    the winning one. Iterating over a tree gives a tuple of guesses for each answer, which ends
    with that answer.

    Examples
    --------
    >>> tree = ws.Game(["batch", "hatch", "watch"]).strategy()
    >>> tree.total, tree.path("watch")
    (6, ['batch', 'hatch', 'watch'])
    """

    _noun = "tree"
    _paths: tuple[Path, ...]
    _history: tuple[Row, ...]  # the rows before its start
    _fold: Fold
    _written: Written  # the codes that its file gave, for `verify` to check

    def __init__(self) -> None:
        raise TypeError("make a Tree with Game.strategy, Tree.build or Tree.load")

    @classmethod
    def build(cls, game: AnyGame, choose: Callable[[AnyGame], str]) -> Self:
        """Build the decision tree of your own strategy.

        Parameters
        ----------
        game : Game
            The position to start from.
        choose : callable
            A function that takes a position as a Game, and returns the word to guess. It is called
            once for each position. It is an error if the word is illegal, or if it can neither win
            nor split the candidates.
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
        return _filled(cls, paths, {}, state_of(game).fold, state_of(game).history)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a tree from a file, whose format is recognized from its content.

        The file may be in any format that `save` writes except "dot", or be one of Jonathan
        Olson's nested trees. Use `verify` to check the tree against a game.
        """
        with deferred_interrupt():
            from wordlesim._solver import tree_files

        paths, written, fold, history = tree_files.read(read_text(path), check_path(path))
        return _filled(cls, paths, written, fold or implied_fold(paths, written), history)

    def save(self, path: FilePath, format: TreeFormat | None = None) -> None:
        """Write the tree to a file.

        Parameters
        ----------
        path : str or path
            The file to write.
        format : {"json", "paths", "dot", "selby"}, optional
            By default the file's suffix decides: "json" for .json, "paths" for .csv, "dot" (a
            Graphviz drawing) for .dot or .gv, and Alex Selby's text format for any other. Only
            JSON records accent folding, and the earlier rows of a tree that starts in mid-game.
        """
        with deferred_interrupt():
            from wordlesim._solver import tree_files

        chosen = tree_files.SUFFIXES.get(suffix_of(path), "selby") if format is None else format
        write_text(path, tree_files.write(self._paths, self._fold, chosen, self._history))

    @cached_property
    def words(self) -> WordPool:
        """The tree's answers, followed by the other words that it guesses."""
        return extended(self._answers, (guess for path in self._paths for guess in path))

    def _known(self) -> WordPool:
        return self._answers

    @cached_property
    def _answers(self) -> WordPool:
        return WordPool((path[-1] for path in self._paths), fold=self._fold)

    @property
    def opener(self) -> str:
        """The first guess."""
        return self._paths[0][0]

    def next_guess(self, rows: Iterable[tuple[str, WordScore | str]]) -> str | None:
        """Return the guess to play after `rows`, which are (guess, score) pairs.

        The rows begin with the tree's first guess. The result is None if they have won the game,
        or if the tree has no such position.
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
        """The total number of guesses, summed over all answers."""
        return sum(map(len, self._paths))

    @property
    def mean(self) -> float:
        """The mean number of guesses per answer. For a weighted mean, use `simulate`."""
        return self.total / len(self._paths)

    @property
    def depth(self) -> int:
        """The most guesses that any answer takes."""
        return max(map(len, self._paths))

    @property
    def histogram(self) -> NDArray[np.int64]:
        """An array in which `histogram[k]` is the number of answers that take k guesses."""
        return np.bincount([len(path) for path in self._paths]).astype(np.int64)

    def path(self, answer: str) -> list[str]:
        """List the guesses that the tree plays on one of its answers, ending with that answer."""
        path = self._by_answer.get(self._fold.key(normalize(answer, "answer", self._fold)))
        if path is None:
            raise WordleSimError(f"the tree has no path to {brief(answer)}")
        return list(path)

    def verify(self, game: GameBase, *, max_guesses: int | None = None) -> None:
        """Replay every candidate of a game, and raise WordleSimError at the first fault.

        A fault is a missing answer, a wrong score, an illegal guess, or a game longer than
        `max_guesses`, which counts the rows that `game` has already had.
        """
        state = state_of(game)
        limit = check_max_guesses(max_guesses, len(state.history))
        if self._fold == FINALS_APART and not state.fold:
            state = with_finals_apart(state, self._paths)
        verify(self._paths, self._written, state, limit)

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        branch: Branch | None = self._root
        while branch:
            yield branch.guess
            branch = branch.below.get(turns[-1][2].code)

    def _fast_engine(self) -> TreeEngine:
        return TreeEngine(self._root, self._fold)

    def _usual_openers(self) -> WordPool:
        raise WordleSimError("a tree has its own opener, so it cannot be given another")

    def _settings(self) -> dict[str, object]:
        return {"paths": self._digest}

    def _told(self, start: Start) -> Player:
        """Most files do not hold a tree's rows, so it starts after any that its answers fit."""
        if len(start.fitting(self._answers)) < len(self):
            raise WordleSimError(
                f"the tree has answers that are not possible {start}, so it does not start there; "
                "make the tree from that game"
            )
        if start.mode != "normal":
            verify(self._paths, {}, State.at(start, self._answers, self.words), None)
        return self

    @cached_property
    def _digest(self) -> str:
        return digest({"paths": self._paths, "fold": self._fold.rule or None})

    def _folded(self, fold: Fold) -> Self:
        """Of a tree's files, only JSON holds the rule."""
        return _filled(type(self), self, {}, fold, self._history) if fold else self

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


def _filled(
    kind: type[AnyTree],
    paths: Iterable[Path],
    written: Written,
    fold: Fold,
    history: tuple[Row, ...],
) -> AnyTree:
    tree = kind.__new__(kind)
    in_order = tuple(sorted(paths, key=lambda path: path[-1]))
    vars(tree).update(_paths=in_order, _written=written, _fold=fold, _history=history)
    return tree


def tree_of(state: State, paths: Iterable[RowPath]) -> Tree:
    """The tree of paths that are known to form one."""
    return _filled(Tree, state.spell(paths), {}, state.fold, state.history)


def tree_html(tree: Tree, figures: dict[str, object]) -> str:
    """For a notebook: those figures and its own, and its replies to the commonest scores."""
    figures = figures | {"total": tree.total, "mean": f"{tree.mean:.4f}", "depth": tree.depth}
    replies = tree._root.below.items()
    for code, branch in sorted(replies, key=lambda item: -item[1].size)[:5]:
        colors = WordScore.from_code(code, len(tree.opener))
        figures[f"after {colors}"] = f"{branch.guess} ({branch.size:,} left)"
    title = f"A tree from {tree.opener} for {len(tree):,} answers"
    return html_summary(title, figures, tree.histogram.tolist(), "answers")
