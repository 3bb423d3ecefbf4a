"""One weight for each answer, from runs that each have weights for some of the answers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError
from wordlesim._words.files.cells import WEIGHT_LIMIT

_TOLERANCE = 1e-6  # relative, as for a player's weights
_ADVICE = "take each run's answers from one weighted list"


class RunWeights(NamedTuple):
    """A run's name, its answers as rows of the merged result, and their weights."""

    name: str
    rows: NDArray[np.intp]
    weights: NDArray[np.float64] | None


def refusal(name: str, why: str) -> WordleSimError:
    return WordleSimError(f"{name} cannot be merged: {why}")


def reconciled(runs: list[RunWeights], words: tuple[str, ...]) -> NDArray[np.float64] | None:
    """Weights that are in proportion to those of every run, or None if no run has any.

    Weights that agree wherever runs share an answer are taken as they are, since they are parts of
    one list. Otherwise the runs are on several scales, and only shared answers can relate those.
    """
    weighted = [run for run in runs if run.weights is not None]
    if not weighted:
        return None
    merged = np.full(len(words), np.nan)
    if any(_fill(merged, run.rows, _given(run)) is not None for run in weighted):
        merged = _rescaled(weighted, words)
    for run in runs:
        if run.weights is None and not _are_close(merged[run.rows], merged[run.rows[0]]).all():
            why = "its answers have no weights, and the other results do not weigh them all equally"
            raise refusal(run.name, f"{why}; {_ADVICE}")
    return merged


def _given(run: RunWeights) -> NDArray[np.float64]:
    assert run.weights is not None
    return run.weights


def _are_close(one: NDArray[np.float64], other: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.isclose(one, other, rtol=_TOLERANCE, atol=0)


def _fill(
    merged: NDArray[np.float64], rows: NDArray[np.intp], weights: NDArray[np.float64]
) -> int | None:
    """Set the weights that are still NaN, or return a row that has another weight already."""
    known = merged[rows]
    is_new = np.isnan(known)
    differs = ~is_new & ~_are_close(known, weights)
    if differs.any():
        return int(rows[differs.argmax()])
    merged[rows[is_new]] = weights[is_new]
    return None


def _rescaled(runs: list[RunWeights], words: tuple[str, ...]) -> NDArray[np.float64]:
    """On the scale of the first run that has one."""
    merged = np.full(len(words), np.nan)
    while runs:
        unrelated = []
        for run in runs:
            weights = _on_scale_of(merged, run)
            if weights is None:
                unrelated.append(run)
            elif (row := _fill(merged, run.rows, weights)) is not None:
                why = f"its weights are out of proportion to the other results', at {words[row]!r}"
                raise refusal(run.name, f"{why}; {_ADVICE}")
        if len(unrelated) == len(runs):
            why = (
                "the results' weights are on several scales, and this one has no shared "
                "answer by which to match its scale to the others"
            )
            raise refusal(runs[0].name, f"{why}; {_ADVICE}")
        runs = unrelated
    return merged


def _on_scale_of(merged: NDArray[np.float64], run: RunWeights) -> NDArray[np.float64] | None:
    """None if the run shares no answer that would tell the scale."""
    weights = _given(run)
    if not (weights.any() and (merged > 0).any()):
        return weights
    known = merged[run.rows]
    shared = np.flatnonzero((known > 0) & (weights > 0))
    if not len(shared):
        is_in_conflict = (known > 0).any() or weights[known == 0].any()
        return weights if is_in_conflict else None
    with np.errstate(over="ignore", under="ignore"):
        scaled: NDArray[np.float64] = weights / weights[shared[0]] * known[shared[0]]
    if scaled.max() >= WEIGHT_LIMIT:
        raise refusal(run.name, "its weights are too large on the scale of the other results")
    return scaled
