"""Fast, exact simulation and solving of Wordle and its relatives.

The examples in the docstrings follow `import wordlesim as ws`.
"""

import importlib
import os
import sys

from wordlesim._base import RELEASE
from wordlesim._base.interrupts import deferred_interrupt as _deferred_interrupt

# The core chooses the vector tier. The command loads it later, when it can handle a failure.
if not sys.argv or os.path.basename(sys.argv[0]) not in ("-m", "wordlesim"):
    with _deferred_interrupt():
        from wordlesim import _core  # noqa: F401

# The stub lists the names. Each loads on first use, so a command pays only for what it needs.
with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _IMPORTS = [line.split() for line in _stub if line.startswith("from ")]
_HOMES = {name: module for _, module, _, name, *_ in _IMPORTS if module != "wordlesim"}
_MODULES = {name for _, module, _, name, *_ in _IMPORTS if module == "wordlesim"}
_NEED_EXTRAS = {"gym", "web"}

__version__ = RELEASE
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name in _MODULES:
        with _deferred_interrupt():
            return importlib.import_module(f"wordlesim.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'wordlesim' has no attribute {name!r}")
    with _deferred_interrupt():
        home = importlib.import_module(_HOMES[name])
    value = globals()[name] = getattr(home, name)
    return value


def __dir__() -> list[str]:
    return [*__all__, *(_MODULES - _NEED_EXTRAS), "__version__"]
