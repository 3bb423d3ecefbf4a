"""Adding up the results of separate runs, on the union of their answers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._play.totals import Totals
from wordlesim._simulation.results.agreement import disagree, log_choices
from wordlesim._simulation.results.intervals import Sample
from wordlesim._simulation.results.merged_weights import RunWeights, reconciled, refusal

Part: TypeAlias = Any  # a SimulationResult, whose module imports this one
Rows: TypeAlias = NDArray[np.intp]


def merge(named: Iterable[tuple[str, Part]], kind: type[Part]) -> Part:
    """Each result comes with what an error calls it. Only one is held at a time."""
    union = None
    for name, result in named:
        if not isinstance(result, kind):
            raise wrong_type("each of results", "a SimulationResult", result)
        if result.player is None:
            raise refusal(name, "it is from a file too old to record which player played")
        if union is None:
            union = _Union(name, result)
        else:
            union.add(name, result)
    if union is None:
        raise WordleSimError("there are no results to merge")
    return union.result()


class _Union:
    """The results so far. Their weights wait for the end, since a later one may relate them."""

    def __init__(self, name: str, first: Part) -> None:
        self._total = first
        self._rows: dict[str, int] = {}
        self._weights: dict[tuple[bytes, bytes], RunWeights] = {}
        self._has_plain_attempts = True
        self._log_choices = 0.0
        self._list(name, first)

    def add(self, name: str, result: Part) -> None:
        rows = self._list(name, result)
        if why := _why_apart(self._total, result) or self._why_unlike(result, rows):
            raise refusal(name, why)
        self._total = _sum(self._total, result, rows, tuple(self._rows))

    def result(self) -> Part:
        total = self._total
        weights = reconciled(list(self._weights.values()), total.words)
        are_zero = weights is not None and not weights.any()
        attempts = total.attempts
        if self._has_plain_attempts and np.ptp(attempts) == 0:
            attempts = int(np.max(attempts))
        return replace(
            total, attempts=attempts, weights=None if are_zero else weights, _zero_weights=are_zero
        )

    def _list(self, name: str, result: Part) -> Rows:
        """Note its answers and their weights, and return their rows in the union."""
        listed = self._rows
        rows = np.array([listed.setdefault(word, len(listed)) for word in result.words], np.intp)
        weights = np.zeros(len(rows)) if result._zero_weights else result.weights
        content = rows.tobytes(), b"" if weights is None else weights.tobytes()
        self._weights.setdefault(content, RunWeights(name, rows, weights))
        self._has_plain_attempts &= isinstance(result.attempts, int)
        return rows

    def _why_unlike(self, result: Part, rows: Rows) -> str | None:
        """Whether its games on the shared answers show another player."""
        earlier = self._total
        theirs = np.flatnonzero(rows < len(earlier.words))
        if not len(theirs):
            return None
        ours = rows[theirs]
        self._log_choices += max(
            log_choices(ours, len(earlier.words)), log_choices(theirs, len(rows))
        )
        answers = len(self._rows)
        is_exact = earlier._exact and result._exact
        for name in (*result._statistics, *result._own()):
            origin = earlier._sums(name).origin
            before = _sample(earlier, name, ours, origin)
            after = _sample(result, name, theirs, origin)
            if disagree(
                before, after, _span(name, earlier, result), is_exact, answers, self._log_choices
            ):
                maker = "player or function" if name in result._own() else "player"
                return (
                    f"its {name} differs from the earlier results' by far more than chance allows "
                    f"({origin + _mean(after):.4g} and {origin + _mean(before):.4g} "
                    f"over the shared answers), so another {maker} made it"
                )
        return None


def _why_apart(earlier: Part, result: Part) -> str | None:
    if result.player != earlier.player:
        return (
            f"its player is {result.player}, not {earlier.player}; "
            "every run needs the same player, with the same words"
        )
    if (result.max_guesses, result.rows_played) != (earlier.max_guesses, earlier.rows_played):
        return "its max_guesses or its rows already played differ"
    if result._own().keys() != earlier._own().keys():
        return f"its statistics are {sorted(result._own())}, not {sorted(earlier._own())}"
    if (earlier._exact and result._exact) or set(result.keys).isdisjoint(earlier.keys):
        return None
    if result.words == earlier.words:
        return "it has the seed of an earlier one, so it repeats the same games"
    # A game's stream comes from the key and the game's number, whatever its answer is.
    return (
        "it has the seed of an earlier one, so their games drew the same random numbers and are "
        "not independent, even on different answers; give each run a seed of its own"
    )


def _sample(result: Part, statistic: str, rows: Rows, origin: int) -> Sample:
    sample = result._sums(statistic)._replace(origin=origin).sample()
    return Sample(*(column[rows] for column in sample))


def _mean(sample: Sample) -> float:
    return float(np.mean(sample.sums / sample.games))


def _span(statistic: str, one: Part, other: Part) -> float:
    """The most by which two of their games differ."""
    if statistic == "mean_guesses":
        return max(len(one.histogram), len(other.histogram))
    if statistic in one._own():
        pair = one._own()[statistic], other._own()[statistic]
        return float(max(each.greatest for each in pair) - min(each.least for each in pair))
    return 1


def _sum(one: Part, other: Part, rows: Rows, words: tuple[str, ...]) -> Part:
    """Without weights. `words` start with those of `one`, and `other` has these rows of them."""

    def added(ours: NDArray[Any], theirs: NDArray[Any]) -> NDArray[Any]:
        shape = len(words), *map(max, ours.shape[1:], theirs.shape[1:])
        total = np.zeros(shape, ours.dtype)
        total[tuple(map(slice, ours.shape))] = ours
        if theirs.ndim == 1:
            total[rows] += theirs
        else:
            total[rows, : theirs.shape[1]] += theirs
        return total

    fields: dict[str, Any] = {}
    for name in "all_greens", "total_guesses", "_squared_guesses", "histograms", "unknown":
        pair = getattr(one, name), getattr(other, name)
        fields[name] = None if pair[0] is None or pair[1] is None else added(*pair)
    narrow, wide = sorted((one.histogram, other.histogram), key=len)
    releases = sorted({*str(one.release).split(", "), *str(other.release).split(", ")})
    return replace(
        one,
        words=words,
        weights=None,
        attempts=added(_attempts(one), _attempts(other)),
        histogram=wide + np.pad(narrow, (0, len(wide) - len(narrow))),
        keys=tuple(dict.fromkeys(one.keys + other.keys)),
        release=", ".join(releases),
        _exact=one._exact and other._exact,
        _own_statistics={
            name: _added_totals(totals, other._own()[name], rows, len(words))
            for name, totals in one._own().items()
        },
        **fields,
    )


def _added_totals(ours: Totals, theirs: Totals, rows: Rows, answers: int) -> Totals:
    total = ours.blank(answers)
    total.add(slice(len(ours.sums)), ours)
    total.add(rows, theirs)
    return total


def _attempts(result: Part) -> NDArray[np.int64]:
    return np.full(len(result.words), result.attempts, np.int64)
