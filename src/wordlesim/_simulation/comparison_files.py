"""The files that hold a comparison, given as its columns and its results."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import check_amount
from wordlesim._base.files import FilePath, write_text
from wordlesim._simulation import result_files
from wordlesim._simulation.result import SimulationResult

FORMAT, VERSION = "wordlesim-comparison", 2
_SHARED = "words", "weights", "attempts"  # by all the results


def save(
    path: FilePath,
    loss_cost: float | None,
    columns: dict[str, NDArray[Any]],
    results: Mapping[str, SimulationResult],
) -> None:
    if result_files.check_result_path(path) == ".csv":
        write_text(path, result_files.as_csv(columns, VERSION))
        return
    cells = {name: column.tolist() for name, column in columns.items()}
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "loss_cost": loss_cost}
    kept = {name: result_files.keyed(vars(result)) for name, result in results.items()}
    for fields in kept.values():
        document |= {name: fields.pop(name) for name in _SHARED}
    cells["standard_error"] = [
        error if error < np.inf else None for error in cells["standard_error"]
    ]
    write_text(path, result_files.as_json(document | {"columns": cells, "results": kept}))


def load(path: FilePath, kinds: Mapping[str, type]) -> dict[str, Any]:
    return result_files.read(path, FORMAT, VERSION, lambda document: _fields(document, kinds))


def _fields(document: dict[str, Any], kinds: Mapping[str, type]) -> dict[str, Any]:
    cells, cost, list_of = document["columns"], document["loss_cost"], result_files.list_of
    names, shared = list_of(cells["name"], "name", str), {name: document[name] for name in _SHARED}
    cells["standard_error"] = [
        np.inf if error is None else error for error in cells["standard_error"]
    ]
    columns: dict[str, NDArray[Any]] = {}
    for name, kind in kinds.items():
        if name in cells or not name.startswith("unknown"):  # which version 1 did not count
            columns[name] = np.array(list_of(cells[name], name, kind, int), kind)
    lacked = result_files.SINCE_VERSION_3 if document["version"] == 1 else {}
    results = {
        name: SimulationResult(**result_files.checked_fields(fields | shared | lacked))
        for name, fields in dict(document["results"]).items()
    }
    if not (
        {len(set(names)), *map(len, columns.values())} == {len(names)}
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
