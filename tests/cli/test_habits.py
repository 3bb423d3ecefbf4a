"""What every subcommand has in common."""

import json
import shlex
import sys

import click
import pytest

from tests import processes
from wordlesim import _cli


def command_paths(command=_cli.command_line, path=()):
    yield path
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from command_paths(command.get_command(None, name), (*path, name))


@pytest.mark.parametrize("path", list(command_paths()), ids=" ".join)
def test_every_help_has_an_example_that_runs(cli, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("werkzeug.serving.BaseWSGIServer.serve_forever", lambda server: None)
    lines = [line.strip() for line in cli(*path, "--help").out.split("Example")[1].splitlines()]
    examples = [line for line in lines if line.startswith(("wordlesim ", "echo "))]
    assert examples
    for example in examples:
        piped, _, command = example.rpartition(" | ")
        stdin = " ".join(shlex.split(piped)[1:])
        command, _, file = command.partition(" > ")
        outcome = cli(*shlex.split(command)[1:], stdin=stdin)
        assert outcome.status == (130 if path[-1:] == ("serve",) else 0), outcome.err
        if file:
            (tmp_path / file).write_text(outcome.out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nonsense", "No such command"),
        ("simulate --attempts x", "not a valid integer"),
        ("simulate --attempts 0", "not in the range"),
        ("simulate --answers nowhere", "neither a file nor a bundled list"),
        ("simulate --answers english", "needs --length"),
        ("simulate --attempts 999999999 --out nowhere/r.csv", "nowhere/r.csv: No such file"),
        ("simulate --attempts 999999999 --out r.xlsx", "must end in .csv or .json"),
        ("study --attempts 999999999 --plot r.doc", "must end in .png"),
        ("study --workers 1 --scheduler tcp://127.0.0.1:1", "not both"),
    ],
)
def test_bad_input_exits_2_with_one_line(cli, arguments, cause):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "arguments",
    [
        "rank --column 2",
        "find --weight-column none",
        "simulate --fold accents",
        "simulate --length 5",
        "simulate --pool common --guesses answers",
        "optimal --table --breadth 2",
        "assist --workers 2",
        "assist --by entropy --time-limit 2",
        "assist --by entropy --max-guesses 6",
        "assist --boards 2 --time-limit 2",
        "assist --boards 2 --workers 1",
        "nerdle --seed 1",
        "nerdle list --top 3",
        "nerdle list --answers answers",
        "hangman a?? --time-limit 5",
        "hangman a?? --workers 1",
        "hangman a?? --list --by optimal",
        "hangman a?? --by most-words --miss-penalty 0",
        "hangman --evaluate --incorrect e",
        "shares --fold accents",
        "waffle import board.json --size 7",
        "waffle import --number 3",
    ],
)
def test_a_flag_that_would_be_ignored_is_an_error(cli, arguments):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"wordlesim: {arguments.split()[-2]} ")


ORIGINAL = "2,315 answers (answers) and 12,972 guesses (guesses)."


@pytest.mark.parametrize(
    ("arguments", "lists"),
    [
        ("rank salet:BYBBG", ORIGINAL),
        ("strategy salet:BYBBG", ORIGINAL),
        ("optimal salet:BYBBG", ORIGINAL),
        ("positions --count 0", ORIGINAL),
        ("boards 2 --games 1 --opener salet", ORIGINAL),
        ("sweep --opener salet --attempts 1", ORIGINAL),
        ("rank --answers answers --mode hard", "hard mode with 2,315 answers (answers) and 2,315"),
        ("simulate --pool weighted --attempts 1", "weighted answers (the weighted pool)"),
        ("compare robot human --attempts 1", "(guesses) for robot; 14,855 guesses (nyt-guesses)"),
        ("assist --by entropy --exclude answers", "answers (nyt-likely, less 2,3"),
        ("find cra?e", "14,855 words (nyt-guesses)"),
        ("nerdle --length 5", "127 answers (generated) and 306 guesses"),
        ("hangman ?la???g", "english"),
        ("shares", "14,855 guesses (nyt-guesses)"),
        ("waffle generate", "answers"),
    ],
)
def test_a_command_first_says_which_lists_it_plays(cli, arguments, lists):
    assert lists in cli(*arguments.split()).err.splitlines()[0]


@pytest.mark.parametrize(
    "command",
    ["strategy", "optimal", "simulate --attempts 1 --seed 1", "boards 2 --games 20 --seed 1"],
)
def test_several_openers_may_be_joined_by_commas_or_repeated(cli, command):
    def output(*openers):
        flags = [f"--opener={opener}" for opener in openers]
        status, out, err = cli(*command.split(), "--answers", "answers", *flags)
        assert status == 0, err
        return out

    both = output("parse,cling")
    assert both == output("parse", "cling")
    assert both not in (output("parse"), output("cling"))


def test_max_guesses_takes_none_and_counts_the_rows_played(cli):
    boards = "boards", 2, "--games=20", "--opener=fuzzy", "--seed=1", "--json", "--max-guesses"
    assert [json.loads(cli(*boards, limit).out)["loss_rate"] for limit in (2, "none")] == [1, 0]
    for command in ["optimal"], ["positions", "--count=1"]:
        assert cli(*command, "salet:BYBBG", "--max-guesses=none").status == 0
        assert "no row is left" in cli(*command, "salet:BYBBG", "--max-guesses=1").err


@pytest.mark.parametrize(
    ("command", "has_default"), [("rank", True), ("assist", False), ("nerdle", False)]
)
def test_help_calls_entropy_the_default_only_where_it_is(cli, command, has_default):
    assert ("[default: entropy]" in " ".join(cli(command, "--help").out.split())) == has_default


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert cli("study", "--plot", "study.png") == (
        2,
        "",
        'wordlesim: this needs matplotlib; to install it, run pip install ".[plot]" '
        "in your clone of wordlesim\n",
    )


@pytest.mark.parametrize("group", [[], ["waffle"]])
def test_a_bare_group_prints_its_help(cli, group):
    assert cli(*group) == (0, cli(*group, "--help").out, "")


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("s", "plain,simulate plain,study plain,sweep plain,strategy plain,shares plain,serve"),
        ("simulate --out r.xlsx --answers nyt-a", "plain,nyt-answers"),
        ("simulate --answers my", "file,my"),
        ("shares my", "file,my"),
        ("verify my", "file,my"),
        ("assist --tree my", "file,my"),
        ("optimal --checkpoint my", "file,my"),
        ("waffle import my", "file,my"),
    ],
)
def test_the_shell_completes_commands_lists_and_files(cli, monkeypatch, typed, offers):
    monkeypatch.setenv("_WORDLESIM_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"wordlesim {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli().out.split() == offers.split()


def test_the_shell_offers_files_beside_the_lists_that_start_alike(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers.csv").touch()
    (tmp_path / "other.csv").touch()
    monkeypatch.setenv("_WORDLESIM_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "wordlesim simulate --answers ans")
    monkeypatch.setenv("COMP_CWORD", "3")
    assert cli().out.split() == ["plain,answers", "plain,answers.csv"]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("simluate", "Did you mean 'simulate'?"),
        ("waffle slove", "Did you mean 'solve'?"),
        ("xyzzy", "See 'wordlesim --help'."),
    ],
)
def test_a_mistyped_command_gets_a_suggestion(cli, typed, hint):
    words = typed.split()
    assert cli(*words) == (2, "", f"wordlesim: No such command {words[-1]!r}. {hint}\n")


def test_importing_loads_numpy_alone():
    heavy = {"click", "tqdm", "matplotlib", "flask", "dask"}
    code = f"""if True:
        import sys, numpy
        had_random = 'numpy.random' in sys.modules
        import wordlesim
        wordlesim.SimpleWordPool(rng=1)
        print({heavy} & set(sys.modules), ('numpy.random' in sys.modules) == had_random)"""
    assert processes.python(code).stdout == "set() True\n"


def test_a_bad_hint_in_nerdle_is_told_that_games_letters(cli):
    assert "use g, p and b" in cli("nerdle", "4*7=28:bbbgpz").err
