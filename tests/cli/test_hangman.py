import csv
import json

import pytest

from tests import processes


def test_hangstops_arguments_and_output_carry_over(cli, reference):
    words = ["--words", reference / "hangman" / "wordnik.txt"]
    status, out, err = cli("hangman", "?la???g", "-i", "es", *words)
    lists = f"Playing with the words of {words[1]}.\n"
    assert (status, err) == (0, f"{lists}Best letters to guess:\n16 possible words remaining\n")
    assert out.startswith("b: 0.896 bits\nf: 0.896 bits\nc: 0.868 bits\np: 0.811 bits\n")
    assert len(out.splitlines()) == 26 - 5
    solved = ["hangman", "bla???g", "--incorrect", "esdmrw", *words]
    assert cli(*solved) == (0, "The mystery word must be 'blazing'.\n", lists)
    assert cli(*solved, "-l") == (0, "blazing\n", f"{lists}1 possible words remaining\n")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("qq???", 1, "no word matches"),
        ("???? --by optimal --time-limit 0.05", 1, "too large"),
        ("a?? -i a", 2, "both revealed and missed"),
        ("a?? --length 3", 2, "only with --evaluate"),
        ("", 2, "give a pattern"),
    ],
)
def test_failures_have_a_status_and_a_cause(cli, arguments, status, cause):
    outcome = cli("hangman", *arguments.split())
    assert (outcome.status, outcome.out, cause in outcome.err) == (status, "", True)


def test_an_evaluation_is_a_table_a_csv_and_a_plot(cli, tmp_path):
    arguments = [
        "hangman",
        "--evaluate",
        "--length=14",
        "--length=15",
        "--by=optimal",
        "--by=entropy",
    ]
    out = cli(*arguments, "--out", tmp_path / "e.csv", "--plot", tmp_path / "e.png").out
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text().splitlines()))
    assert [row["length"] for row in rows] == ["14", "14", "15", "15", "all", "all"]
    assert int(rows[-2]["total_misses"]) < int(rows[-1]["total_misses"])
    assert len(out.splitlines()) == 7
    assert (tmp_path / "e.png").stat().st_size


def test_the_secrets_are_read_as_the_flags_say(cli, tmp_path):
    (tmp_path / "secrets.csv").write_text("first,second\njazz,rhythm\nquiz,banana\n")
    flags = "--secrets", tmp_path / "secrets.csv", "--column=second", "--by=entropy", "--json"
    rows = json.loads(cli("hangman", "--evaluate", *flags).out)
    assert [(row["length"], row["games"]) for row in rows] == [(6, 2), ("all", 2)]


def test_ctrl_c_stops_the_exact_search():
    outcome = processes.interrupt("hangman", "????", "--by=optimal", "--time-limit=9999")
    assert outcome == (130, "")
