"""No command writes over one of its own files."""

import os
import subprocess
from pathlib import Path

import click
import pytest

import wordlesim as ws
from tests import processes
from wordlesim import _cli
from wordlesim._cli.paths import File, Output

WORDS = "batch\nhatch\nwatch\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "w.csv", "w.lock", "w.svg":
        Path(name).write_text(WORDS)
    ws.Game(WORDS.split()).strategy().save("tree.json")
    os.link("w.csv", "hard.csv")
    os.mkdir("folder")


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "strategy --answers w.csv --out w.csv",
        "strategy --out folder/../w.csv --guesses ./w.csv",
        "strategy --answers w.csv --out hard.csv",
        "strategy --answers w.svg --plot w.svg",
        "strategy --out new.svg --plot ./new.svg",
        "optimal --answers w.csv --checkpoint w.csv",
        "optimal --answers w.lock --checkpoint w",
        "optimal --answers w.csv --checkpoint new.json --out new.json",
        "simulate --player tree.json --out tree.json",
        "simulate --guesses w.csv --out w.csv",
        "sweep --openers w.csv --out w.csv",
        "compare robot tree.json --out tree.json",
        "review --games w.lock --past w.csv --out w.csv",
        "review --games w.csv --out w.csv",
        "hangman --evaluate --secrets w.csv --out w.csv",
        "positions --answers w.csv --out w.csv",
        "study --answers w.svg --plot w.svg",
    ],
)
def test_an_output_is_no_other_file_of_the_command(cli, line):
    before = contents()
    status, out, err = cli(*line.split())
    assert (status, out, err.count("\n"), "would overwrite" in err) == (2, "", 1, True)
    assert contents() == before


@pytest.mark.skipif(os.name == "nt", reason="a symbolic link needs a privilege there")
def test_nor_through_a_symbolic_link_or_standard_input(cli):
    os.symlink("w.csv", "link.csv")
    os.symlink("new.json", "dangling.json")
    assert cli("strategy", "--answers", "link.csv", "--out", "w.csv").status == 2
    assert cli("simulate", "--checkpoint", "new.json", "--out", "dangling.json").status == 2
    with open("w.csv") as words:
        command = [*processes.COMMAND, "strategy", "--answers", "/dev/stdin", "--out", "w.csv"]
        assert subprocess.run(command, stdin=words, capture_output=True).returncode == 2
    assert Path("w.csv").read_text() == WORDS


def test_a_file_may_be_read_twice_and_a_name_is_no_file(cli):
    assert cli("strategy", "--answers", "w.csv", "--guesses", "w.csv", "--out", "a").status == 0
    for _ in range(2):
        assert cli("strategy", "--answers", "answers", "--out", "answers").status == 0


def parameters(command):
    yield from command.params
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from parameters(command.get_command(None, name))


def test_every_parameter_that_names_a_file_is_checked():
    for parameter in parameters(_cli.command_line):
        if parameter.metavar in ("FILE", "LIST", "TREE", "[FILE]..."):
            writes = parameter.opts[0] in ("--out", "--plot", "--checkpoint")
            assert type(parameter.type) is (Output if writes else File), parameter


OUTPUTS = [
    (name, parameter.opts[0])
    for name in _cli.command_line.list_commands(None)
    for parameter in parameters(_cli.command_line.get_command(None, name))
    if isinstance(parameter.type, Output)
]


@processes.posix_only
@pytest.mark.parametrize(("command", "flag"), OUTPUTS)
def test_no_spelling_of_an_input_is_written(cli, command, flag):
    words = "w.svg" if flag == "--plot" else "w.csv"
    os.symlink(f"no/../{words}", f"astray-{words}")
    os.symlink(words, f"link-{words}")
    os.link(words, f"twin-{words}")
    os.symlink("folder", "linked")
    before = contents()
    causes = {
        "no/../": "No such file",
        "astray-": "No such file",
        "tree.json/../": "Not a directory",
        "linked/../": "would overwrite",
        "link-": "would overwrite",
        "twin-": "would overwrite",
    }
    reads = {"hangman": ["--words"], "merge": []}.get(command, ["--answers"])
    for prefix, cause in causes.items():
        status, _, err = cli(command, *reads, words, flag, prefix + words)
        assert status == 2
        assert cause in err
    assert contents() == before


@pytest.mark.parametrize(("command", "flag"), OUTPUTS)
def test_a_dash_is_refused_as_an_output(cli, command, flag):
    status, _, err = cli(command, flag, "-")
    assert status == 2
    assert "does not mean standard output" in err
    assert not os.path.exists("-")


def test_a_file_may_be_named_with_a_dash(cli):
    assert cli("strategy", "--answers", "w.csv", "--out", "./-").status == 0
    assert ws.Tree.load("-") == ws.Tree.load("tree.json")


@processes.posix_only
def test_a_checkpoint_is_not_started_over_a_file_behind_a_missing_folder():
    pool = ws.WordPool(WORDS.split())
    with pytest.raises(FileNotFoundError):
        ws.simulate(ws.Robot(pool), pool, checkpoint="no/../w.csv")
    assert Path("w.csv").read_text() == WORDS
