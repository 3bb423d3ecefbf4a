"""`help()` is enough to use each public name, and its examples run."""

import doctest
import importlib
import inspect
import re

import pytest

import wordlesim as ws
from tools import write_api


def public_names():
    for module in [
        ws,
        *map(importlib.import_module, map("wordlesim.{}".format, write_api.SUBMODULES)),
    ]:
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{module.__name__}.{name}", thing
            for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                if member[0] != "_" and isinstance(
                    value, property | classmethod | type(public_names)
                ):
                    yield f"{module.__name__}.{name}.{member}", getattr(thing, member)


PUBLIC = dict(public_names())


def section(doc, title):
    found = re.search(rf"(?ms)^{title}\n-+\n(.*?)(?:\n\n|\Z)", doc)
    return found[1] if found else ""


def test_every_argument_and_result_is_explained():
    faults = []
    for name, thing in PUBLIC.items():
        doc, wanted = inspect.cleandoc(thing.__doc__ or ""), []
        listed = section(doc, "Parameters") or section(doc, "Attributes")
        if callable(thing) and not (inspect.isclass(thing) and issubclass(thing, Exception | int)):
            wanted = list(inspect.signature(thing).parameters)
        wanted = [argument for argument in wanted if argument != "self" and argument[0] != "_"]
        returns = inspect.isroutine(thing) and thing.__annotations__["return"] not in (None, "None")
        if not doc or re.findall(r"(?m)^(\w+) : ", listed) != wanted:
            faults.append(name)
        elif returns and not section(doc, "Returns"):
            faults.append(f"{name}'s result")
    assert faults == []


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in (PUBLIC[name].__doc__ or "")])
def test_the_examples_run(name):
    test = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, {"ws": ws}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed == 0
