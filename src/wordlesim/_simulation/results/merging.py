"""Adding up the results of separate runs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._simulation.results.agreement import disagree

# A SimulationResult, whose module imports this one.
Part: TypeAlias = Any


def merge(results: Iterable[Part], kind: type[Part]) -> Part:
    merged = None
    for number, result in enumerate(results, 1):
        if not isinstance(result, kind):
            raise wrong_type("each of results", "a SimulationResult", result)
        if why := _why_apart(merged, result):
            raise WordleSimError(f"result {number} cannot be merged: {why}")
        merged = result if merged is None else _sum(merged, result)
    if merged is None:
        raise WordleSimError("there are no results to merge")
    return merged


def _sum(one: Part, other: Part) -> Part:
    names = ["attempts", "all_greens", "total_guesses", "_squared_guesses", "keys"]
    sums = {name: getattr(one, name) + getattr(other, name) for name in names}
    for name in ["histogram"] if one.histograms is None else ["histogram", "histograms"]:
        narrow, wide = sorted((getattr(one, name), getattr(other, name)), key=np.size)
        sums[name] = wide.copy()
        sums[name][..., : narrow.shape[-1]] += narrow
    releases = sorted({*str(one.release).split(", "), *str(other.release).split(", ")})
    return replace(one, release=", ".join(releases), **sums)


def _why_apart(earlier: Part | None, result: Part) -> str | None:
    if result.player is None:
        return "it is from a file too old to say who played"
    if earlier is None:
        return None
    if result.player != earlier.player:
        return f"its player is {result.player}, not {earlier.player}"
    if result.words != earlier.words or not np.array_equal(result.weights, earlier.weights):
        return "its answers, their order or their weights differ"
    if (result.max_guesses, result.rows_played) != (earlier.max_guesses, earlier.rows_played):
        return "its max_guesses or its rows already played differ"
    if not set(result.keys).isdisjoint(earlier.keys):
        return "it has the seed of an earlier one, and so the same games"
    for name in result._statistics:
        span = max(map(len, (earlier.histogram, result.histogram))) if name == "mean_guesses" else 1
        pair = earlier._sums(name).sample(), result._sums(name).sample()
        if disagree(*pair, span, is_exact=result._exact):
            return (
                f"its {name} differs from the earlier results' by far more than chance allows "
                f"({getattr(result, name):.4g} and {getattr(earlier, name):.4g} over all answers), "
                "so another player made it"
            )
    return None
