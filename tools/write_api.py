"""Write docs/reference/api.md from the package itself: `python tools/write_api.py`.

A test holds the page to the code.
"""

import dataclasses
import enum
import functools
import importlib
import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import wordlesim
from wordlesim._cli import command_line

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "api.md"
SUBMODULES = (
    "optimal",
    "assistant",
    "text",
    "boards",
    "nerdle",
    "hangman",
    "waffle",
    "shares",
    "gym",
    "plots",
    "web",
)
ALIASES = ("word_pool", "wordle_sim", "utilities")
INTRODUCTION = """\
# API reference

Every public name, signature and flag. `help()` gives the full docstrings and types, and
`tools/write_api.py` writes this page.

`**run` stands for `workers=None, executor=None, progress=False`, as in
[Simulation](../guides/simulation.md#threads-processes-and-clusters). A bad value raises `WordleSimError`, a
wrong type `TypeError`, and a missing file `OSError`."""


def signature(function: Any) -> str:
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name not in ("self", "cls", "_cls")
    ]
    text = str(inspect.Signature(bare))
    return text.replace("workers=None, executor=None, progress=False", "**run")


def entry(name: str, thing: Any, indent: str = "") -> str:
    summary = " ".join((thing.__doc__ or "").split("\n\n")[0].split())
    return f"{indent}- `{name}`" + (f": {summary}" if summary else "")


def class_lines(name: str, kind: type) -> Iterator[str]:
    is_record = dataclasses.is_dataclass(kind)
    is_made = not (
        is_record
        or issubclass(kind, Exception | enum.Enum)
        or kind in (wordlesim.Tree, wordlesim.Player)
    )
    maker = kind.__new__ if "__new__" in vars(kind) else kind.__init__
    yield entry(name + (signature(maker) if is_made else ""), kind)
    fields = [field.name for field in dataclasses.fields(kind)] if is_record else []
    if issubclass(kind, enum.Enum):
        fields = [f"{member.name} = {member.value}" for member in kind]
    if public := [field for field in fields if not field.startswith("_")]:
        yield "  - " + ", ".join(f"`{field}`" for field in public)
    ours = [base for base in kind.__mro__[::-1] if base.__module__.startswith("wordlesim")]
    members = {member: value for base in ours for member, value in vars(base).items()}
    for member, value in members.items():
        if member.startswith("_") or issubclass(kind, enum.Enum):
            continue
        if isinstance(value, property | functools.cached_property):
            yield entry(member, value, "  ")
        elif isinstance(value, classmethod):
            yield entry(f"{name}.{member}{signature(value.__func__)}", value.__func__, "  ")
        elif inspect.isfunction(value):
            yield entry(member + signature(value), value, "  ")


def module_lines(module_name: str) -> Iterator[str]:
    module = importlib.import_module(module_name)
    yield f"\n## {module_name}\n"
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isclass(thing):
            yield from class_lines(name, thing)
        else:
            yield entry(name + signature(thing), thing)


def command_lines(path: str, command: click.Command) -> Iterator[str]:
    words = [
        "/".join([*given.opts, *given.secondary_opts])
        if isinstance(given, click.Option)
        else given.metavar or given.opts[0].upper()
        for given in command.params
    ]
    if words:
        yield f"| `{path}` | `{' '.join(words)}` |"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_lines(f"{path} {name}", command.get_command(context, name))


def page() -> str:
    lines = [INTRODUCTION, *module_lines("wordlesim")]
    for name in SUBMODULES:
        lines += module_lines(f"wordlesim.{name}")
    lines.append("\n## WordleSim's module names\n")
    for name in ALIASES:
        names = ", ".join(f"`{public}`" for public in importlib.import_module(name).__all__)
        lines.append(f"- `{name}`: {names}")
    lines.append("\n## Commands\n\n| command | arguments and flags |\n| --- | --- |")
    return "\n".join([*lines, *command_lines("wordlesim", command_line)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
