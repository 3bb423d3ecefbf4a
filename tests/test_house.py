"""The layers, the names and the stubs hold."""

import difflib
import graphlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import wordlesim
from tests import interface, processes

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "wordlesim"
FILES = [path for suffix in ("py", "pyx", "pxd") for path in sorted(SOURCE.rglob(f"*.{suffix}"))]
GAMES = {"nerdle", "hangman", "waffle", "shares", "boards"}
LAYERS = [
    {"_base"},
    {"_native"},
    {"_core"},
    {"_words"},
    {"_rules"},
    {"_play"},
    {"_solver"},
    {"_simulation"},
    {"optimal"},
    {"_study"},
    GAMES,
    {"assistant", "text"},
    {"gym", "plots", "_cli", "web", "__init__", "__main__"},
]
IMPORT = re.compile(
    r"(?m)^\s*(?:from (wordlesim[\w.]*) c?import (\([^)]*|.*)|c?import (wordlesim\.[\w.]+))"
)


def module_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts)


MODULES = set(map(module_of, FILES))


def imports_in(text):
    """The modules that a file imports or cimports, wherever in it."""
    for package, names, plain in IMPORT.findall(text):
        base = (package or plain).removeprefix("wordlesim").removeprefix(".")
        for name in re.findall(r"(?<!as )\b\w+", names.partition("#")[0]) or [""]:
            inner = f"{base}.{name}".strip(".")
            choices = [inner, f"{inner}.__init__", base, f"{base}.__init__".strip(".")]
            yield next(choice for choice in choices if choice in MODULES)


EDGES = {(module_of(path), used) for path in FILES for used in imports_in(path.read_text("utf-8"))}


@pytest.mark.parametrize(
    "line",
    [
        "from wordlesim._native.cache cimport Key",
        "from wordlesim._native cimport cache",
        "cimport wordlesim._native.cache",
        "    from wordlesim._native import (\n    cache as other,\n)",
    ],
)
def test_every_way_to_import_is_seen(line):
    assert "_native.cache" in imports_in(line)


def test_a_layer_imports_only_from_those_before_it_and_no_game_imports_another():
    depth = {name: number for number, names in enumerate(LAYERS) for name in names}
    edges = {tuple(module.partition(".")[0] for module in edge) for edge in EDGES}
    assert {("optimal", "_solver"), ("_core", "_native")} <= edges
    assert {(user, used) for user, used in edges if depth[used] > depth[user]} == set()
    assert {edge for edge in edges if len(GAMES.intersection(edge)) == 2} == set()


def test_no_modules_import_each_other_in_a_circle():
    graph = graphlib.TopologicalSorter()
    for user, used in EDGES:
        graph.add(user, used)
    order = list(graph.static_order())  # which raises on a circle
    assert order.index("_solver.tree_files") < order.index("_solver.tree")


def test_the_stubs_are_those_of_the_compiled_modules():
    compiled = [f"wordlesim.{module_of(path)}" for path in FILES if path.suffix == ".pyx"]
    if "WORDLESIM_CHECKED" in os.environ:
        pytest.skip("mypy is too slow under the sanitizers")
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy.stubtest", "--mypy-config-file", "pyproject.toml"]
    command += ["--allowlist", "tests/stubtest-allowed.txt"]
    done = subprocess.run([*command, *compiled], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_compiled_function_takes_the_gil_after_every_call():

    assert [path.name for path in FILES if "except * nogil" in path.read_text("utf-8")] == []


def test_importing_the_package_loads_numpy_alone():
    code = "import sys, wordlesim as ws; ws.study(attempts=1); print(*sys.modules)"
    assert {"chardet", "click", "tqdm"}.isdisjoint(processes.python(code).stdout.split())


def test_the_public_interface_is_the_accepted_one():
    accepted = interface.ACCEPTED.read_text("utf-8").splitlines()
    changes = difflib.unified_diff(accepted, list(interface.lines()), n=0, lineterm="")
    report = "\n".join(changes)
    assert not report, f"{report}\nIf you intend this, run: python -m tests.interface"


def test_the_api_reference_lists_every_public_name():
    page = (ROOT / "docs" / "reference" / "api.md").read_text("utf-8")
    listed = re.findall(r"(?m)^   (wordlesim\.\S+)$", page)
    modules = interface.public_modules()
    public = [f"{module.__name__}.{name}" for module in modules for name in module.__all__]
    assert sorted(listed) == sorted(public)


def test_the_citation_and_the_changelog_name_this_release():
    citation = (ROOT / "CITATION.cff").read_text("utf-8")
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert f"version: {wordlesim.__version__}" in citation.splitlines()
    assert f"## {wordlesim.__version__}" in changelog.splitlines()
