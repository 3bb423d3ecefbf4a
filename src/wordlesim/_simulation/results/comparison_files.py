"""The files that hold a comparison, given as its columns and its results."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import check_amount
from wordlesim._base.files import FilePath, write_text
from wordlesim._simulation.results import result_files
from wordlesim._simulation.results.result import SimulationResult

FORMAT = "wordlesim-comparison"
VERSION = 3
_SHARED = "words", "weights", "attempts"  # by all the results
_UNBOUNDED = "standard_error", "cost_high"  # where null stands for infinity
_SINCE_VERSION_2 = "unknown_answers", "unknown_rate", "cost_low", "cost_high"
_LACKED_BY_VERSION = {1: result_files.SINCE_VERSION_3, 2: result_files.SINCE_VERSION_4}


def save(
    path: FilePath,
    loss_cost: float | None,
    columns: dict[str, NDArray[Any]],
    results: Mapping[str, SimulationResult],
) -> None:
    if result_files.check_result_path(path) == ".csv":
        write_text(path, result_files.as_csv(columns, VERSION))
        return
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "loss_cost": loss_cost}
    kept = {name: result_files.keyed(vars(result)) for name, result in results.items()}
    for fields in kept.values():
        document |= {name: fields.pop(name) for name in _SHARED}
    document |= {"columns": json_cells(columns), "results": kept}
    write_text(path, result_files.as_json(document))


def json_cells(columns: dict[str, NDArray[Any]]) -> dict[str, list[Any]]:
    return {
        name: [None if cell == np.inf else cell for cell in column.tolist()]
        for name, column in columns.items()
    }


def load(path: FilePath, kinds: Mapping[str, type]) -> dict[str, Any]:
    return result_files.read(path, FORMAT, VERSION, lambda document: _fields(document, kinds))


def _fields(document: dict[str, Any], kinds: Mapping[str, type]) -> dict[str, Any]:
    cells = document["columns"]
    cost = document["loss_cost"]
    list_of = result_files.list_of
    names = list_of(cells["name"], "name", str)
    shared = {name: document[name] for name in _SHARED}
    for name in filter(cells.__contains__, _UNBOUNDED):
        cells[name] = [np.inf if cell is None else cell for cell in cells[name]]
    columns: dict[str, NDArray[Any]] = {}
    for name, kind in kinds.items():
        if name in cells or name not in _SINCE_VERSION_2:
            columns[name] = np.array(list_of(cells[name], name, kind, int), kind)
    lacked = _LACKED_BY_VERSION.get(document["version"], {})
    results = {
        name: SimulationResult(**result_files.checked_fields(fields | shared | lacked))
        for name, fields in dict(document["results"]).items()
    }
    own_names = {tuple(result._own_statistics) for result in results.values()}
    for name in min(own_names, default=()):
        columns[name] = np.array(list_of(cells[name], name, float, int), float)
    if not (
        {len(set(names)), *map(len, columns.values())} == {len(names)}
        and len(own_names) == 1
        and ("cost_low" in columns) == ("cost_high" in columns)
        and results.keys() == set(names[: max(1, len(results))]) != set()
        and {result.max_guesses is None for result in results.values()} == {cost is None}
    ):
        raise ValueError("its rows do not agree with each other")
    cost = None if cost is None else check_amount("loss_cost", cost)
    return {
        "names": tuple(names),
        "loss_cost": cost,
        "_columns": columns,
        "_results": {name: results[name] for name in names[: len(results)]},
    }
