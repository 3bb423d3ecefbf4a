"""What has been released may be added to, but never removed or changed.

The files in released/ are frozen: a release adds lines to them, and nothing rewrites them. If a
test here fails, mend the code. The samples of the JSON formats are in the tests of their readers.
"""

import csv
import dataclasses
import inspect
import json
import pkgutil
import re
import tomllib
from pathlib import Path

import click
import pytest

import wordlesim as ws
from wordlesim import hangman, web
from wordlesim._cli import command_line

RELEASED = Path(__file__).parent / "released"
NAMES = re.findall(r"(?m)^\w.*", (RELEASED / "names.txt").read_text("utf-8"))
COMMANDS = tomllib.loads((RELEASED / "commands.toml").read_text("utf-8"))
OUTPUTS = tomllib.loads((RELEASED / "outputs.toml").read_text("utf-8"))


def lost(released, current):
    """What `current` lacks or has changed. Tables and lists may grow."""
    if isinstance(released, dict):
        return [f"{key} is gone" for key in released if key not in current] + [
            f"{key}: {loss}"
            for key in released
            if key in current
            for loss in lost(released[key], current[key])
        ]
    if isinstance(released, list):
        return [f"{item} is gone" for item in released if item not in current]
    return [] if released == current else [f"{released!r} is now {current!r}"]


def broken_calls(released, current):
    """What is lost of some arguments, and which are required that were not."""
    return lost(released, current) + [
        f"{name} is now required"
        for name, now in current.items()
        if "default" not in now and (name not in released or "default" in released[name])
    ]


def arguments(function):
    found = {}
    for position, (name, given) in enumerate(inspect.signature(function).parameters.items()):
        facts = found[name] = {"kind": given.kind.description}
        if given.kind is not given.KEYWORD_ONLY:
            facts["position"] = position
        is_variadic = given.kind in (given.VAR_POSITIONAL, given.VAR_KEYWORD)
        if is_variadic or given.default is not given.empty:
            facts["default"] = repr(given.default).replace("<factory>", repr(...))
    return found


def has(kind, member):
    """Whether a class has a property or a protocol. Of those of `object`, only its hash counts."""
    value = getattr(kind, member, None)
    if member.startswith("__"):
        inherited = member != "__hash__" and value is getattr(object, member, None)
        return value is not None and not inherited
    return (value is not None and not callable(value)) or member in fields(kind)


def fields(kind):
    return [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []


def faults(thing, claim):
    """How something falls short of what follows its name in names.txt."""
    if claim.startswith("("):
        return broken_calls(arguments(eval(f"lambda {claim[1:-1]}: None")), arguments(thing))
    verb, *words = claim.split()
    holds = {
        "exports": lambda name: name in thing.__all__ and hasattr(thing, name),
        "extends": lambda name: issubclass(thing, pkgutil.resolve_name(name)),
        "is": lambda name: thing is pkgutil.resolve_name(name),
        "equals": lambda number: thing == int(number),
        "has": lambda name: has(thing, name),
        "stores": lambda name: name in fields(thing),
    }[verb]
    return [f"no longer {verb} {word}" for word in words if not holds(word)]


def parameters(command):
    """A command's arguments by position, and its flags by each of their spellings."""
    found, position = {}, 0
    for given in command.params:
        info = given.to_info_dict()
        many = given.multiple or given.nargs != 1
        facts = {"takes": "nothing" if info.get("is_flag") else "many" if many else "one"}
        if not given.required:
            default = bool(info["default"]) if info.get("is_flag") else info["default"]
            facts["default"] = "" if default is None else default
        facts["choices"] = list(info["type"].get("choices", ()))
        if isinstance(given, click.Option):
            found |= dict.fromkeys(given.opts + given.secondary_opts, facts)
        else:
            position += 1
            found[str(position)] = {"name": given.metavar or given.name.upper()} | facts
    return found


def keys(document, path=""):
    if isinstance(document, dict):
        for key, value in document.items():
            yield from keys(value, f"{path}.{key}")
    elif isinstance(document, list):
        for value in document:
            yield from keys(value, f"{path}[]")
    yield path


def cells(path):
    rows = csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())
    return {f"row {number}": row for number, row in enumerate(rows, 1)}


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Run a command among the small inputs. What follows ` < ` is its standard input."""
    monkeypatch.chdir(tmp_path)
    for name, text in OUTPUTS["inputs"].items():
        Path(name).write_text(text, "utf-8")

    def run(line, flags):
        command, _, stdin = line.partition(" < ")
        outcome = cli(*command.split(), *flags.split(), stdin=stdin)
        assert outcome.status == 0, outcome.err
        return outcome.out

    return run


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line.partition("(")[0][:60])
def test_a_name_means_what_it_did(line):
    name, claim = re.fullmatch(r"([\w.]+) ?(.+)", line).groups()
    assert faults(pkgutil.resolve_name(name), claim) == []


def test_instances_keep_their_attributes():
    robot, puzzle = ws.Robot(["ab"]), ws.Puzzle("ab")
    solved = robot.solve(puzzle)
    assert (robot.pool, puzzle.solution, solved.solution) == (ws.WordPool(["ab"]), "ab", "ab")
    assert solved == (True, [("ab", True, ws.WordScore("GG"))])


def test_hangman_candidates_are_a_sequence():
    words = hangman.Solver(["ab", "ac"]).advise("a?").candidates
    assert (len(words), list(words), words[1], "ab" in words) == (2, ["ab", "ac"], "ac", True)


@pytest.mark.parametrize("path", COMMANDS)
def test_a_command_takes_what_it_did(path):
    command = command_line
    for name in path.split()[1:]:
        command = command.get_command(click.Context(command), name)
        assert command, f"{name} is gone"
    assert broken_calls(COMMANDS[path], parameters(command)) == []


@pytest.mark.parametrize(("line", "flags"), OUTPUTS["implied"].items())
def test_a_flag_that_is_left_out_means_what_it_did(run, line, flags):
    assert run(line, "--json") == run(line, f"--json {flags}")


@pytest.mark.parametrize("line", OUTPUTS["json"])
def test_json_keeps_its_keys(run, line):
    documents = map(json.loads, run(line, "--json").splitlines())
    printed = {key for document in documents for key in keys(document)}
    assert lost(OUTPUTS["json"][line].split(), printed) == []


def test_recorded_games_keep_their_columns():
    chunk = next(ws.record_games(ws.Robot(["ab"]), ["ab"]))
    assert lost(OUTPUTS["record_games"], chunk) == []


def test_the_site_keeps_its_routes():
    rules = web.create_app().url_map.iter_rules()
    routes = [f"{method} {rule}" for rule in rules for method in rule.methods]
    assert lost(OUTPUTS["routes"], routes) == []


def test_a_simulations_csv_opens_whole_and_is_still_written(tmp_path):
    pool = ws.WordPool(RELEASED / "simulation.csv")
    assert (list(pool), pool.weights.tolist()) == (["ab", "ba", "=b"], [1, 3, 0.5])
    # The opener tells the words apart, so nothing is left to chance.
    ws.simulate(ws.Robot(pool, opener="ab"), pool, 2).save(tmp_path / "now.csv")
    changes = lost(cells(RELEASED / "simulation.csv"), cells(tmp_path / "now.csv"))
    assert changes == [f"row {row}: version: '1' is now '2'" for row in (1, 2, 3)]


def test_hangmans_csv_is_still_written(run):
    run("hangman --evaluate --words words --by most-words", "--out now.csv")
    assert lost(cells(RELEASED / "hangman.csv"), cells("now.csv")) == []


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (lambda a, b=1, *, c=2: 0, None),
        (lambda a=0, b=1, new=0, *, newer=0, c=2, **more: 0, None),
        (lambda a, *, c=2: 0, "b is gone"),
        (lambda renamed, b=1, *, c=2: 0, "a is gone"),
        (lambda a, b=True, *, c=2: 0, "b: default: '1' is now 'True'"),
        (lambda a, b, *, c=2: 0, "b is now required"),
        (lambda a, new=0, b=1, *, c=2: 0, "b: position: 1 is now 2"),
        (lambda a, *, b=1, c=2: 0, "b: position is gone"),
        (lambda a, /, b=1, *, c=2: 0, "a: kind: 'positional or keyword' is now 'positional-only'"),
        (lambda a, b=1, *, c=2, new: 0, "new is now required"),
    ],
)
def test_a_signature_may_only_grow(now, fault):
    found = faults(now, "(a, b=1, *, c=2)")
    assert fault in found if fault else found == []


@pytest.mark.parametrize(
    ("thing", "claim"),
    [
        (ws, "exports absent"),
        (ws.WordleSimError, "extends builtins.KeyError"),
        (ws.Robot, "is wordlesim.Puzzle"),
        (ws.LetterScore.GREEN, "equals 1"),
        (ws.Robot, "has solve"),
        (ws.Robot, "has __lt__"),
        (list, "has __hash__"),
        (ws.SimulationResult, "stores games"),
    ],
)
def test_a_false_claim_is_a_fault(thing, claim):
    assert faults(thing, claim) == [f"no longer {claim}"]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({"type": click.Choice("abc")}, []),
        ({"type": click.Choice("a")}, ["--by: choices: b is gone"]),
        ({"default": "b"}, ["--by: default: 'a' is now 'b'"]),
        ({"param_decls": ["--with"]}, ["--by is gone"]),
        ({"required": True}, ["--by: default is gone", "--by is now required"]),
    ],
)
def test_a_flag_may_only_grow(change, found):
    flag = {"param_decls": ["--by"], "type": click.Choice("ab"), "default": "a"}
    before, now = (click.Command("", params=[click.Option(**f)]) for f in (flag, flag | change))
    assert broken_calls(parameters(before), parameters(now)) == found
