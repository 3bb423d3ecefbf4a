"""Ranking guesses by the parts that they split the candidates into."""

import math
import numbers
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, check_choice, wrong_type
from wordlesim._base.pickling import DropsCaches
from wordlesim._base.tasks import Runner, StopFlag, Workload, aligned
from wordlesim._rules.codes import code_type
from wordlesim._solver._parts import METRICS, SKIPPED, Splitter
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.proportions import for_ranking
from wordlesim._words.encoding import Letters

MetricName: TypeAlias = Literal["entropy", "expected-size", "worst-case", "most-parts"]
Metric: TypeAlias = MetricName | Callable[[NDArray[np.int64]], float]

SCORES_A_SECOND = 1e9
_TASK_SCORES = 1 << 24, 1 << 28
_PYTHON_SCORES = 1 << 21  # of a task, by a metric in Python
_SCORES_PER_GUESS = 64  # what a guess costs before its first score


@dataclass(frozen=True)
class RankedGuess:
    """One result of `Game.rank`: a guess and its value by the metric, such as bits of entropy.

    Attributes
    ----------
    word : str
        The guess. Guesses that are played together are joined by spaces.
    value : float
        Its value by the metric that it was ranked by.
    is_candidate : bool
        Whether the guess, or any of the guesses that are played together, could be the answer.
    exact : bool
        False if the value is an estimate, as it is from a sample or on several boards.
    """

    word: str
    value: float
    is_candidate: bool
    exact: bool


class _Sample(NamedTuple):
    """A task: every n-th guess, so that each is a fair sample and soon raises the bar."""

    places: slice
    guesses: Letters
    top: int
    limit: int


def check_metric(by: Metric) -> None:
    if not callable(by):
        check_choice("by", by, METRICS)


class Ranker(DropsCaches):
    """Costs guesses against one set of candidates. It pickles, for executors.

    Guesses that are played together count as one, and lie along a middle axis of the letters.
    """

    def __init__(self, position: Position, by: Metric, candidates: Rows | None = None) -> None:
        rows = position.candidates if candidates is None else candidates
        self._letters, self._symbols, self._by = position.words[rows], position.symbols, by
        self._weights = None if position.weights is None else for_ranking(position.weights)[rows]
        self.is_compiled, self.scores_a_guess = not callable(by), len(rows) + _SCORES_PER_GUESS

    @cached_property
    def splitter(self) -> Splitter:
        weights = None if self._weights is None else aligned(self._weights)
        return Splitter(self._letters, self._symbols, str(self._by), weights)

    def first(self, position: Position, runner: Runner) -> int:
        """The best guess's row, leaving out those that would make no progress."""
        rows = position.in_tie_order()
        if self.is_compiled:  # by our metrics, a candidate beats any such guess
            return int(rows[self.top(position.words[rows], 1, runner)[0][0]])
        values = (
            (self._user_value(sizes), place)
            for place, sizes in enumerate(self._sizes(position.words[rows]))
            if len(sizes) > 1
        )
        return int(rows[min(values, default=(0, 0))[1]])

    def top(self, guesses: Letters, top: int, runner: Runner) -> list[tuple[int, float]]:
        """The place and value of the best guesses, which come in the order that breaks ties."""
        top = min(top, len(guesses))
        costs = self.costs(guesses, top, runner)
        contenders = np.flatnonzero(costs <= np.partition(costs, top - 1)[top - 1])
        places = contenders[np.argsort(costs[contenders], kind="stable")[:top]]
        return [(place, self.value(costs[place].item())) for place in places.tolist()]

    def top_together(
        self, guesses: Letters, tuples: list[tuple[int, ...]], top: int, runner: Runner
    ) -> list[tuple[tuple[int, ...], float]]:
        """The same for tuples of places. Repeating a guess fills one up, and changes no part."""
        width = max(2, *map(len, tuples))
        filled = np.array([places + places[:1] * (width - len(places)) for places in tuples])
        return [(tuples[i], value) for i, value in self.top(guesses[filled], top, runner)]

    def value(self, cost: Any) -> float:
        return self.splitter.value(cost) if self.is_compiled else float(cost)

    def costs(self, guesses: Letters, top: int, runner: Runner) -> NDArray[Any]:
        """A cost for each guess, lower being better, or SKIPPED for some outside the `top`."""
        compiled = self.is_compiled and guesses.ndim == 2
        costs = np.empty(len(guesses), np.int64 if self.is_compiled else np.float64)
        leaders = np.full(top, SKIPPED)
        scores = len(guesses) * self.scores_a_guess
        per_task = runner.task_size(*_TASK_SCORES) if compiled else _PYTHON_SCORES
        count = min(len(guesses), 1 + scores // per_task)

        def samples() -> Iterator[_Sample]:
            for first in range(count):
                places = slice(first, None, count)
                yield _Sample(places, np.ascontiguousarray(guesses[places]), top, int(leaders[-1]))

        workload = Workload(scores / SCORES_A_SECOND, count, holds_gil=not compiled)
        with (
            runner.meter(len(guesses), "guesses") as meter,
            runner.results(self._sample_costs, samples(), workload) as results,
        ):
            for sample, found in results:
                costs[sample.places] = found
                if compiled and top < len(found):
                    leaders = np.sort(np.concatenate([leaders, found]))[:top]
                meter.advance(len(found))
        return costs

    def all_costs(self, guesses: Letters) -> NDArray[Any]:
        """One by one, in Python."""
        if self.is_compiled:
            return np.array([*map(self.splitter.cost_of_parts, self._codes(guesses))])
        return np.array([*map(self._user_value, self._sizes(guesses))])

    def _sample_costs(self, sample: _Sample, stop: StopFlag) -> NDArray[Any]:
        if not self.is_compiled or sample.guesses.ndim > 2:
            return self.all_costs(sample.guesses)
        rows = np.arange(len(sample.guesses), dtype=np.uint32)
        return self.splitter.costs(sample.guesses, rows, sample.top, sample.limit, stop)

    def _codes(self, guesses: Letters) -> Iterator[NDArray[Any]]:
        """Each candidate's code or, for guesses together, the number of its part."""
        table, length = _core.WordTable(self._letters, self._symbols), guesses.shape[-1]
        codes = np.empty((guesses[0].size // length, len(self._letters)), code_type(length))
        for guess in guesses:
            table.score(guess.reshape(-1, length), codes)
            joint = codes[0]
            for later in codes[1:]:
                joint = np.unique(joint.astype(np.int64) << 32 | later, return_inverse=True)[1]
            yield joint

    def _sizes(self, guesses: Letters) -> Iterator[NDArray[np.int64]]:
        count = _core.part_sizes if guesses.ndim == 2 else np.bincount
        return (-np.sort(-count(codes)) for codes in self._codes(guesses))

    def _user_value(self, sizes: NDArray[np.int64]) -> float:
        assert callable(self._by)
        value = self._by(sizes)
        if not isinstance(value, numbers.Real):
            raise wrong_type("the result of `by`", "a number", value)
        if math.isnan(value):
            raise WordleSimError(
                f"the function given as `by` returned NaN for the part sizes {sizes[:8].tolist()}"
            )
        return float(value)
