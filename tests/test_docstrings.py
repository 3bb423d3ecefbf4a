"""Each public name has a docstring, and its examples run."""

import doctest
import inspect

import pytest

import wordlesim as ws
from tests import interface


def public_names():
    for module in interface.public_modules():
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{module.__name__}.{name}", thing
            for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                if member[0] != "_" and isinstance(
                    value, property | classmethod | type(public_names)
                ):
                    yield f"{module.__name__}.{name}.{member}", getattr(thing, member)


PUBLIC = dict(public_names())


def test_every_public_name_has_a_docstring():
    assert [name for name, thing in PUBLIC.items() if not thing.__doc__] == []


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in (PUBLIC[name].__doc__ or "")])
@pytest.mark.sanitize
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, {"ws": ws}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed == 0


def test_no_summary_of_a_property_has_a_colon():
    """Sphinx would show the text before the colon as the property's type."""
    properties = {name: thing for name, thing in PUBLIC.items() if isinstance(thing, property)}
    assert [name for name, thing in properties.items() if ":" in thing.__doc__.split("\n")[0]] == []
