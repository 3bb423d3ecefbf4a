"""The figures that the guides quote from scripts are those that the scripts print."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NUMBER = r"\d(?:[\d,.]*\d)?"
LANGUAGES = 9


def output_of(script):
    return subprocess.check_output([sys.executable, ROOT / script], encoding="utf-8")


def numbers_in(text):
    return [float(number.replace(",", "")) for number in re.findall(NUMBER, text)]


def numbers_after(label, output):
    """On the last line that has this label."""
    return numbers_in(re.findall(rf"{re.escape(label)}(.*)", output)[-1])


def guide(name):
    return " ".join((ROOT / "docs" / "guides" / name).read_text("utf-8").split())


def assert_quotes(page, phrase, *values):
    """The page has the phrase, with each value in place of a #, rounded to any number of digits."""
    found = re.search(f"({NUMBER})".join(map(re.escape, phrase.split("#"))), page)
    assert found, f"the page lacks {phrase!r}"
    for quoted, value in zip(found.groups(), values, strict=True):
        half_unit = 0.5 * 10 ** -len(quoted.partition(".")[2])
        assert abs(numbers_in(quoted)[0] - value) <= half_unit + 1e-9, f"{found[0]}: {values}"


def test_a_quoted_figure_may_be_rounded_but_not_wrong():
    assert_quotes("It has 14.0% of 1,195.", "has #% of #", 13.98, 1195)
    with pytest.raises(AssertionError):
        assert_quotes("It has 14.1%.", "has #%", 14.03)
    with pytest.raises(AssertionError, match="lacks"):
        assert_quotes("It had 14.0%.", "has #%", 14.03)


@pytest.mark.exhaustive
def test_the_causes_of_all_greens():
    output = output_of("examples/why_all_greens.py")
    page = guide("study.md")

    def rate(label):
        return numbers_after(label, output)[0]

    skills = (rate(f"skill {skill} ") for skill in (0, 0.25, 0.5, 0.75, 1))
    assert_quotes(page, "| all greens | #% | #% | #% | #% | #% |", *skills)
    assert_quotes(page, "hard mode adds # points", numbers_after("  hard ", output)[2])
    assert_quotes(page, "few guesses have #% to #%", *numbers_after("broken otherwise", output))
    assert_quotes(page, "from `crane` has #%", rate("from crane"))
    assert_quotes(page, "knows the answers has #%", rate("any answer that fits"))
    assert_quotes(page, "could still win has #%", rate("the best that fits"))
    assert_quotes(page, "may play any word has #%", rate("the best of all words"))
    assert_quotes(page, "of the words give #% (± #)", *numbers_after("2,000 real words", output))
    loss, gain = (numbers_in(line)[2] for line in output.splitlines() if "weighted picks" in line)
    assert_quotes(page, "frequency adds # points", gain)
    assert_quotes(page, "frequency takes # points away", loss)
    assert_quotes(page, "the same at every position | #%", rate("anywhere"))
    assert_quotes(page, "only as often as in words | #%", rate("as seldom as in words"))
    assert_quotes(page, "as frequent as in words | #%", rate("pairs of neighbors"))
    assert_quotes(
        page,
        "#% of games are all greens with five distinct letters, #% with four and #% with three",
        *(rate(f"with {count} different letters") for count in (5, 4, 3)),
    )
    assert_quotes(page, "usual places, gives #%", rate("tares"))
    for opener in "estar", "sares", "sasas":
        assert_quotes(page, f"`{opener}` gives #%", rate(opener))


@pytest.mark.exhaustive
def test_the_greenest_openers():
    *rows, summary = output_of("examples/every_opener.py").splitlines()
    page = guide("study.md")
    for four in rows[:4], rows[-4:][::-1]:
        words = ", ".join(f"`{row.split()[0]}`" for row in four)
        rates = [numbers_in(row)[0] for row in four]
        assert_quotes(page, f"| {words} | #% to #% |", min(rates), max(rates))
    median, correlation = numbers_in(summary)
    assert_quotes(page, "| the median opener | #% |", median)
    assert_quotes(page, "with a correlation of #", correlation)


@pytest.mark.exhaustive
def test_other_languages():
    _, *lines = output_of("examples/other_languages.py").splitlines()
    if len({line.split()[0] for line in lines}) < LANGUAGES:
        pytest.skip("needs the dictionaries that the example names")
    page = guide("study.md")
    over_scrambled = []
    over_random = []
    german_and_french = []
    made_up = {}
    for line in lines:
        length, _, real, positional, scrambled, synthetic = numbers_in(line)
        over_scrambled.append(real / scrambled)
        over_random.append(real / synthetic)
        if line.startswith(("German", "French")):
            german_and_french.append(real / synthetic)
        made_up.setdefault(length, []).append(100 * (positional - scrambled) / (real - scrambled))
    assert_quotes(page, "at least #% of the gap", min(made_up[4]))
    for phrase, values in (
        ("about # to # times as green", over_scrambled),
        ("At eight letters it makes up #% to #%", made_up[8]),
        ("# to # over all nine languages", over_random),
        ("# to # in German and French", german_and_french),
    ):
        assert_quotes(page, phrase, min(values), max(values))


@pytest.mark.exhaustive
def test_real_games_by_the_rate_of_their_answer():
    lines = output_of("tools/judge_greens.py").splitlines()
    bands = "under 5%", "5% to 10%", "10% to 20%", "over 20%"
    for band, line in zip(bands, lines, strict=True):
        row = f"| {band} | # | #% | #% | #% to #% |"
        assert_quotes(guide("study.md"), row, *numbers_after(":", line))


@pytest.mark.exhaustive
def test_the_best_opener_for_people():
    quoted = " ".join(output_of("examples/best_opener.py").split())
    assert f"```text {quoted} ```" in guide("experiments.md")
