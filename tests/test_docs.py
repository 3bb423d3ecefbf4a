"""The examples in the README, docs/ and examples/ run, and print what they show."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return "\n".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8")))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pages_with("console")
def test_command_examples(page, cli):
    for example in re.split(r"(?m)^\$ ", blocks(page, "console"))[1:]:
        line, _, shown = example.partition("\n")
        piped, _, command = line.rpartition(" | ")
        stdin = "\n".join(shlex.split(piped)[2:])  # printf '%s\n' LINE...
        status, out, err = cli(*shlex.split(command)[1:], stdin=stdin)
        assert bool(status) == ("wordlesim: " in shown), f"{line}: {err}"
        # The two streams interleave on a terminal, so the lines of each are matched in turn.
        notes = {note.strip() for note in err.splitlines()}
        data = "\n".join(row for row in shown.splitlines() if row.strip() not in notes)
        assert doctest.OutputChecker().check_output(data.strip(), out.strip(), FLAGS), out + err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_rule_in_numba_plays_as_the_one_in_numpy(capsys):
    pytest.importorskip("numba")
    exec(blocks(ROOT / "docs" / "guides" / "own-strategy.md", "python"), {})
    assert capsys.readouterr().out == "8547\n"


def test_the_large_scale_example_runs():
    script = ROOT / "examples" / "every_opener.py"
    subprocess.run([sys.executable, script, "--step", "2000", "--out", "rows.csv"], check=True)
    assert len(Path("rows.csv").read_text().splitlines()) == 1 + 7


@pytest.mark.exhaustive
def test_the_question_of_the_best_opener_is_answered():
    parquet = pytest.importorskip("pyarrow.parquet")
    command = [sys.executable, ROOT / "examples" / "best_opener.py", "--openers", "12"]
    command += ["--attempts", "6", "--plot", "plot.png", "--games", "games.parquet"]
    assert "Perfect play: tarse" in subprocess.check_output(command, text=True)
    assert max(parquet.read_table("games.parquet")["game"].to_pylist()) == 6 * 3158 - 1
