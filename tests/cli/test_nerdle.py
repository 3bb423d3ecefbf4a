import json

import wordlesim as ws
from wordlesim import nerdle


def test_nerdle_bots_figures_come_out_on_its_lists(cli, reference):
    lists = [
        f"--{name}={reference}/nerdle/nerdle-bot-{name}.txt" for name in ("answers", "guesses")
    ]
    status, out, err = cli(
        "nerdle", *lists, "--by=entropy", stdin="48-32=16\npppbppbb\n8 × 74 = 592 gbbgpppg\n"
    )
    lines = [line.split() for line in out.splitlines()]
    assert (status, "17,171 answers" in err, "135,975 guesses" in err) == (0, True, True)
    assert lines[2][:2] == ["48-32=16", "9.779"]
    assert (lines[12], lines[14][1]) == (["22", "candidates"], "4.369")
    assert out.endswith("The answer is 8-54/9=2\n")


def test_mistakes_are_explained_and_reorderings_end_the_game(cli):
    rows = ["4*7=29", "1/0=10", "1+1=2", "(4)=04", "4*7=28"]
    rows += [str(ws.score("4*7=28", "3*9=27")), f"7*7=49:{ws.score('7*7=49', '3*9=27')}"]
    _, out, err = cli("nerdle", "--length", 6, stdin="\n".join(rows))
    for cause in ("unbalanced", "division by zero", "wrong length", "stray symbol '('"):
        assert cause in err
    assert out.endswith("3*9=27, or a reordering of it, which wins as well: 9*3=27\n")
    out = cli("nerdle", "--length", 6, "--no-commutative", stdin="\n".join(rows)).out
    assert "2 candidates: 3*9=27 9*3=27" in out


def test_maxi_starts_with_estimates_and_goes_on_exactly(cli):
    guess = "2*45-13=77"
    row = f"{guess} {ws.score(guess, '8*(7-5)=16')}"
    turns = [
        json.loads(line)
        for line in cli(
            "nerdle", "--length=10", "--by=entropy", "--json", stdin=row
        ).out.splitlines()
    ]
    assert [turn["guesses"][0]["exact"] for turn in turns] == [False, True]


def test_hints_may_be_digits_on_the_same_line(cli):
    typed = [
        cli("nerdle", "--length=6", stdin=f"4 * 7 = 28 {hints}") for hints in ("100101", "pbbpbp")
    ]
    assert typed[0] == typed[1]
    assert typed[0].out.endswith("The answer is 14-8=6\n")


def test_more_time_proves_the_advice(cli):
    shown = [cli("nerdle", "--length=6", "--top=1", "--time-limit", limit) for limit in (0, 5)]
    assert ["see --time-limit" in outcome.err for outcome in shown] == [True, False]


def test_list_prints_the_equations(cli):
    assert cli("nerdle", "list", "--length", 5).out.split() == list(nerdle.answers(5))
    assert cli("nerdle", "--length", 5, "list", "guesses").out.split() == list(nerdle.guesses(5))
