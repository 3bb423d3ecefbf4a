"""Always playing the best-ranked guess."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Runner, Scratch, StopFlag, Workload, aligned
from wordlesim._solver import _walk
from wordlesim._solver._chooser import Chooser
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.ranking import SCORES_A_SECOND, Metric, Ranker
from wordlesim._solver.state import RowPath
from wordlesim._words.encoding import Letters

_TASK_SECONDS = 0.02


@dataclass
class GreedyPlay(DropsCaches):
    """From one position on. Threads can share it, and each keeps the positions that it has seen."""

    root: Position
    by: Metric

    @property
    def seconds(self) -> float:
        """Roughly, for a whole tree."""
        return len(self.root.candidates) * len(self.root.legal) / SCORES_A_SECOND

    def play(
        self, answers: Letters, openers: Sequence[int], limit: int | None, stop: StopFlag
    ) -> NDArray[np.uint32]:
        """The turns of a game on each answer, as rows of (game, guess, code, candidates)."""
        with self._choosers.borrow() as chooser:
            return _walk.play(chooser, answers, openers, limit or 0, stop)

    def best_after(self, histories: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each game's (guess, code) pairs, filled up with -1. It is -1 if no word fits."""
        columns = histories.reshape(len(histories), 2 * histories.shape[1]).T
        order = np.lexsort([np.arange(len(histories)), *columns[::-1]])

        def find(stop: StopFlag) -> NDArray[np.int64]:
            with self._choosers.borrow() as chooser:
                return _walk.best_after(chooser, histories[order], stop)

        found = np.empty(len(histories), np.int64)
        found[order] = Runner(1).run(find, self._workload(self.seconds * len(histories)))
        return found

    def paths(self, openers: Sequence[int], runner: Runner) -> list[RowPath]:
        """Each candidate's guesses, as rows of the guess list. Tasks are the opener's parts."""
        parts = [part for _, part in self.root.parts(self.root.words[openers[0]])]
        parts.sort(key=lambda part: -len(part))
        count = min(len(parts), 1 + int(self.seconds / _TASK_SECONDS))
        tasks = [np.concatenate(parts[first::count]) for first in range(count)]
        play, paths = partial(self._paths_of, openers), list[RowPath]()
        with (
            runner.meter(len(self.root.candidates), "answers") as meter,
            runner.results(play, tasks, self._workload(self.seconds, min(2, count))) as results,
        ):
            for _, found in results:
                paths += found
                meter.advance(len(found))
        return paths

    def _paths_of(self, openers: Sequence[int], answers: Rows, stop: StopFlag) -> list[RowPath]:
        games, guesses, _, _ = self.play(self.root.words[answers], openers, None, stop).T
        rows, ends = guesses.tolist(), np.cumsum(np.bincount(games)).tolist()
        return [tuple(rows[start:end]) for start, end in pairwise([0, *ends])]

    def _workload(self, seconds: float, tasks: int = 1) -> Workload:
        return Workload(seconds, tasks, holds_gil=callable(self.by))

    @cached_property
    def _choosers(self) -> Scratch[Chooser]:
        root, by = self.root, self.by
        root = replace(root, candidates=aligned(root.candidates), legal=aligned(root.legal))
        choice = partial(_best_by_function, root, by) if callable(by) else by
        return Scratch(lambda: Chooser(root, choice))


def _best_by_function(root: Position, by: Metric, candidates: Rows, legal: Rows) -> int:
    position = replace(root, candidates=candidates, legal=legal)
    return Ranker(position, by).first(position, Runner(1))
