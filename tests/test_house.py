"""The layers and the public interface hold."""

import pkgutil
import re
from pathlib import Path

import wordlesim
from tools import write_api

SOURCE = Path(__file__).parents[1] / "src" / "wordlesim"
GAMES = {"nerdle", "hangman", "waffle", "shares"}
LAYERS = [
    {"_base"},
    {"_native", "_memory"},
    {"_core"},
    {"_words"},
    {"_rules"},
    {"_solver"},
    {"_simulation"},
    {"optimal"},
    GAMES,
    {"assistant"},
    {"plots", "_cli", "web", "__init__", "__main__"},
]
IMPORT = re.compile(r"(?m)^\s*(?:from|c?import) wordlesim(?:\.(\w+)| import ([\w, ]+))")


def test_a_layer_imports_only_from_those_above_it_and_no_game_imports_another():
    depth = {name: number for number, names in enumerate(LAYERS) for name in names}
    edges = {
        (path.relative_to(SOURCE).parts[0].partition(".")[0], name.split()[0])
        for path in SOURCE.rglob("*.p[yx]*")
        if path.suffix != ".pyc"
        for module, names in IMPORT.findall(path.read_text("utf-8"))
        for name in (module or names).split(",")
    }
    assert ("optimal", "_solver") in edges
    assert {(user, used) for user, used in edges if depth[used] > depth[user]} == set()
    assert {edge for edge in edges if len(GAMES.intersection(edge)) == 2} == set()


def test_the_public_interface_is_the_one_in_the_reference():
    """After an intended addition, run tools/write_api.py."""
    assert write_api.page() == write_api.PAGE.read_text("utf-8")
    modules = {module.name for module in pkgutil.iter_modules(wordlesim.__path__)}
    assert {name for name in modules if not name.startswith("_")} == set(write_api.SUBMODULES)
