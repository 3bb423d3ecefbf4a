"""The files that hold a simulation's result, given as its fields and its columns."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.csv_files import table_csv
from wordlesim._base.errors import WordleSimError, brief, check_int, check_max_guesses, check_text
from wordlesim._base.files import FilePath, check_path, suffix_of, write_text
from wordlesim._base.formats import check_format, parse_json
from wordlesim._base.text import read_text
from wordlesim._play.totals import Totals
from wordlesim._simulation.results.names import check_names
from wordlesim._words.pool import check_weights

FORMAT = "wordlesim-simulation"
VERSION = 4
SINCE_VERSION_4: dict[str, Any] = {"own_statistics": {}}
SINCE_VERSION_3: dict[str, Any] = {
    **SINCE_VERSION_4,
    "rows_played": 0,
    "unknown": None,
    "player": None,
    "keys": [],
    "release": None,
}
_LACKED_BY_VERSION = {
    1: {"histograms": None, "exact": False, **SINCE_VERSION_3},
    2: SINCE_VERSION_3,
    3: SINCE_VERSION_4,
}


def check_result_path(path: FilePath) -> str:
    suffix = suffix_of(path)
    if suffix not in (".csv", ".json"):
        raise WordleSimError(f"{brief(check_path(path))} must end in .csv or .json")
    return suffix


def save(
    path: FilePath, fields: dict[str, Any], columns: Callable[[], dict[str, NDArray[Any]]]
) -> None:
    if check_result_path(path) == ".json":
        text = as_json({"format": FORMAT, "version": VERSION} | keyed(fields))
    else:
        text = as_csv(columns(), VERSION)
    write_text(path, text)


def keyed(fields: dict[str, Any]) -> dict[str, Any]:
    return {name.lstrip("_"): value for name, value in fields.items()}


def as_csv(columns: dict[str, NDArray[Any]], version: int) -> str:
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return table_csv(columns, rows, version)


def as_json(document: dict[str, Any]) -> str:
    return json.dumps(document, ensure_ascii=False, default=_plain) + "\n"


def _plain(value: NDArray[Any] | Totals) -> Any:
    return value.as_document() if isinstance(value, Totals) else value.tolist()


def load(path: FilePath) -> dict[str, Any]:
    def fields(document: dict[str, Any]) -> dict[str, Any]:
        return checked_fields(document | _LACKED_BY_VERSION.get(document["version"], {}))

    return read(path, FORMAT, VERSION, fields)


def read(
    path: FilePath, name: str, version: int, fields: Callable[[dict[str, Any]], dict[str, Any]]
) -> dict[str, Any]:
    source = check_path(path)
    if suffix_of(path) == ".csv":
        raise WordleSimError(
            f"{source}: a CSV lacks the histogram, so only JSON loads as a result; save the "
            "result to a .json file"
        )
    document = check_format(parse_json(read_text(path), source), name, version, source)
    try:
        return fields(document)
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise WordleSimError(f"{source} is damaged: {cause}") from None


def checked_fields(document: dict[str, Any]) -> dict[str, Any]:
    words = list_of(document["words"], "words", str)
    attempts = document["attempts"]
    weights = document["weights"]
    histograms = document["histograms"]
    if weights is not None:
        weights = check_weights(weights, len(words), words.__getitem__)
    greens, totals, squares, histogram = (
        _counts(document[name], name)
        for name in ("all_greens", "total_guesses", "squared_guesses", "histogram")
    )
    if type(attempts) is not int:
        attempts = _counts(attempts, "attempts")
    if histograms is not None:
        rows = list_of(histograms, "histograms", list)
        histograms = np.array([_counts(row, "a histogram") for row in rows])
    limit = document.get("max_guesses", len(histogram) - 1)  # comparisons of version 1 lack it
    limit = None if histograms is None else check_max_guesses(limit)
    if (unknown := document["unknown"]) is not None:
        unknown = np.array(list_of(unknown, "unknown", bool), bool)
    games = np.full(len(words), attempts)
    won_guesses = np.arange(len(histogram)) @ histogram
    if not (
        len(words) == len(set(words)) == len(greens) == len(totals) == len(squares)
        and (unknown is None or len(unknown) == len(words))
        and games.sum() == histogram.sum() > 0
        and 0 <= totals.sum() - won_guesses <= histogram[0] * (limit or 0)
        and ((greens <= games) & (games > 0)).all()
        and (
            histogram[0] == 0
            if histograms is None
            else len(histogram) <= (limit or 0) + 1
            and np.array_equal(histograms.sum(0), histogram)
            and np.array_equal(histograms.sum(1), games)
        )
    ):
        raise ValueError("its counts do not agree with each other")
    own = dict(document["own_statistics"])
    check_names(own)
    return {
        "words": tuple(words),
        "weights": weights,
        "attempts": attempts,
        "all_greens": greens,
        "total_guesses": totals,
        "histogram": histogram,
        "histograms": histograms,
        "max_guesses": limit,
        "rows_played": check_int("rows_played", document["rows_played"], 0),
        "unknown": unknown,
        "player": document["player"] and check_text("player", document["player"]),
        "keys": tuple(list_of(document["keys"], "keys", int)),
        "release": document["release"] and check_text("release", document["release"]),
        "_squared_guesses": squares,
        "_zero_weights": weights is None and document.get("zero_weights") is True,
        "_own_statistics": {name: _totals(own[name], name, games) for name in own},
        "_exact": document["exact"] is True,
    }


def _totals(document: dict[str, Any], name: str, games: NDArray[np.int64]) -> Totals:
    for key in ("sums", "squares"):
        list_of(document[key], f"the {key} of {brief(name)}", int)
    totals = Totals.from_document(document)
    least, greatest = list_of([totals.least, totals.greatest], f"the range of {brief(name)}", int)
    counts = games.astype(object)
    if not (
        len(totals.sums) == len(totals.squares) == len(counts)
        and type(totals.is_bool) is bool
        and (
            0 <= least <= greatest <= 1 if totals.is_bool else -(2**63) <= least <= greatest < 2**64
        )
        and (least * counts <= totals.sums).all()
        and (totals.sums <= greatest * counts).all()
        and (totals.sums**2 <= totals.squares * counts).all()
        and (totals.squares <= max(least**2, greatest**2) * counts).all()
    ):
        raise ValueError(f"the totals of {brief(name)} do not agree with each other")
    return totals


def list_of(values: object, name: str, *kinds: type) -> list[Any]:
    if not isinstance(values, list) or not set(map(type, values)) <= set(kinds):
        raise TypeError(f"{name} must be a list of {kinds[0].__name__}")
    return values


def _counts(values: object, name: str) -> NDArray[np.int64]:
    counts = np.array(list_of(values, name, int), np.int64)
    if (counts < 0).any():
        raise ValueError(f"{name} cannot be negative")
    return counts
