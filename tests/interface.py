"""The public interface as text: every name, signature, field and command-line flag.

A test compares this text with interface.txt. To accept a change that you intend, run
`python -m tests.interface` and commit the file.
"""

import dataclasses
import enum
import functools
import importlib
import inspect
import pkgutil
from pathlib import Path

import click

import wordlesim
from wordlesim._cli import command_line
from wordlesim._play.subclasses import WordsUnlessSet

ACCEPTED = Path(__file__).with_suffix(".txt")
WORDLE_SIM_MODULES = ("word_pool", "wordle_sim", "utilities")


def public_modules():
    """The package, and each of its modules whose name has no leading underscore."""
    names = [module.name for module in pkgutil.iter_modules(wordlesim.__path__)]
    public = [f"wordlesim.{name}" for name in sorted(names) if not name.startswith("_")]
    return [wordlesim, *map(importlib.import_module, public)]


def signature(function):
    """The parameters and their defaults, without annotations, whose text varies with Python."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in ("self", "cls", "_cls")
    ]
    return str(inspect.Signature(parameters))


def class_lines(path, kind):
    if issubclass(kind, enum.Enum):
        yield path
        yield from (f"{path}.{member.name} = {member.value}" for member in kind)
        return
    ours = [base for base in reversed(kind.__mro__) if base.__module__.startswith("wordlesim")]
    members = {name: value for base in ours for name, value in vars(base).items()}
    if dataclasses.is_dataclass(kind):
        yield path
        fields = [field.name for field in dataclasses.fields(kind)]
        yield from (f"{path}.{field}" for field in fields if not field.startswith("_"))
    elif "__new__" in vars(kind):
        yield path + signature(kind.__new__)
    elif "__init__" in members:
        yield path + signature(kind.__init__)
    else:
        yield path
    for name in sorted(members):
        value = members[name]
        if name.startswith("_"):
            continue
        if isinstance(value, property | functools.cached_property | WordsUnlessSet):
            yield f"{path}.{name}"
        elif isinstance(value, classmethod | staticmethod) or inspect.isfunction(value):
            yield f"{path}.{name}{signature(getattr(kind, name))}"


def module_lines(module):
    for name in sorted(module.__all__):
        thing = getattr(module, name)
        path = f"{module.__name__}.{name}"
        if inspect.isclass(thing):
            yield from class_lines(path, thing)
        elif inspect.isroutine(thing):
            yield path + signature(thing)
        else:
            yield path


def command_lines(path, command):
    yield path
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            yield f"{path} {'/'.join([*parameter.opts, *parameter.secondary_opts])}"
        else:
            yield f"{path} {parameter.metavar or parameter.opts[0].upper()}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_lines(f"{path} {name}", command.get_command(context, name))


def lines():
    for module in public_modules():
        yield from module_lines(module)
    for name in WORDLE_SIM_MODULES:
        yield from (f"{name}.{public}" for public in importlib.import_module(name).__all__)
    yield from command_lines("wordlesim", command_line)


if __name__ == "__main__":
    ACCEPTED.write_text("".join(f"{line}\n" for line in lines()), "utf-8")
