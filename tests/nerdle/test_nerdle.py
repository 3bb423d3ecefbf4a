import itertools
import re

import pytest

import wordlesim as ws
from tests.plain import digest
from wordlesim import nerdle, optimal
from wordlesim.nerdle import _advice, _equation


@pytest.mark.parametrize(
    ("length", "size", "expected", "best", "bits", "classes"),
    [
        (5, 127, "7ae12a0de09997bf", "4-1=3", 4.3022, 101),
        (6, 206, "47dff957f569383a", "4*7=28", 5.8203, 160),
        (7, 6661, "d82721174e9ff00f", "6+18=24", 8.2851, 4089),
        (8, 17723, "8789ee0df8627951", "48-32=16", 9.7752, 10757),
    ],
)
def test_the_published_figures_come_out(length, size, expected, best, bits, classes):
    answers = nerdle.answers(length)
    assert (len(answers), digest(answers)) == (size, expected)
    ranking = {guess.word: guess.value for guess in ws.Game(answers).rank()}
    assert ranking[best] == max(ranking.values()) == pytest.approx(bits, abs=5e-5)
    assert len(set(map(_equation.check, answers))) == classes
    assert nerdle.game(length).guesses == nerdle.guesses(length)


@pytest.mark.sanitize
def test_the_classic_guesses_and_the_maxi_answers_are_whole():
    assert (len(nerdle.guesses()), digest(nerdle.guesses())) == (140_823, "8085fae4209938de")
    maxi = nerdle.answers(10)
    assert (len(maxi), digest(maxi)) == (2_197_321, "cce0190f326d763f")
    assert nerdle.guesses(10) == maxi
    assert all(map(nerdle.is_valid, [*maxi[::499], *nerdle.guesses()[::29]]))


@pytest.mark.parametrize("length", [5, 6])
def test_the_generator_agrees_with_the_parser_on_every_string(length):
    lefts = (
        "".join(symbols)
        for size in range(1, length - 1)
        for symbols in itertools.product("0123456789+-*/", repeat=size)
    )
    true = set()
    for left in filter(re.compile(r"\d+([-+*/]-?\d+)*").fullmatch, lefts):
        try:
            value = _equation._Parser(left).whole().value
        except ws.WordleSimError:
            continue
        room, digits = length - 1 - len(left), str(abs(value))
        rights = (digits.zfill(room), "-" + digits.zfill(room - 1))
        true |= {f"{left}={right}" for right in rights if len(right) == room}
    true = sorted(filter(nerdle.is_valid, true))
    assert list(nerdle.guesses(length)) == true
    answer = re.compile(r"[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)")
    assert list(nerdle.answers(length)) == list(filter(answer.fullmatch, true))


@pytest.mark.parametrize(
    "typed",
    [
        "7/2*8=28",
        "--1+-1=0",
        "6 × 7 = 42",
        "6X7=42",
        "8÷2=04",
        "0=-0",
        "-3s=-9",
        "(1+1)^3=8",
        "2c=8",
    ],
)
def test_any_true_equation_is_valid_as_people_type_it(typed):
    assert nerdle.is_valid(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1+2=4", "unbalanced: the left side is 3, not 4"),
        ("7/2=3", "the left side is 7/2"),
        ("1/0=0", "division by zero"),
        ("(1+2=3", "unbalanced brackets"),
        ("1+2)=3", "unbalanced brackets"),
        ("2**3=8", "needs a number before '\\*'"),
        ("1+=1", "needs a number before '='"),
        ("2²²=16", "needs an operator before '²'"),
        ("2(3)=6", "needs an operator before '\\('"),
        ("3=1+2", "just a number after"),
        ("1=1=1", "exactly one equals sign"),
        ("", "exactly one equals sign"),
        ("1+a=2", "stray symbol 'a'"),
        ("٣=3", "stray symbol"),
        ("(" * 5000, "wrong length"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_equation_is_told_why(typed, cause):
    assert not nerdle.is_valid(typed)
    with pytest.raises(ws.WordleSimError, match=cause):
        nerdle.commutes(typed, "1+1=2")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("1+2*7=15", "7*2+1=15", True),
        ("9-3-2=4", "9-2-3=4", True),
        ("6*2/3=4", "2/3*6=4", True),
        ("(1+2)*4=12", "4*(2+1)=12", True),
        ("12+3=15", "13+2=15", False),
        ("2+2=4", "2*2=4", False),
    ],
)
def test_only_reorderings_commute(a, b, expected):
    assert nerdle.commutes(a, b) is expected


@pytest.mark.parametrize(("length", "total"), [(5, 374), (6, 544)])
def test_micro_and_mini_are_solved(length, total):
    assert optimal.solve(ws.Game(nerdle.answers(length))).total == total


def test_too_large_a_ranking_is_a_seeded_estimate_until_it_shrinks(monkeypatch):
    monkeypatch.setattr(_advice, "EXACT_SCORES", 10**7)
    game = nerdle.game(7)
    first = _advice.rank(game, "entropy", 3, 1)
    assert first == _advice.rank(game, "entropy", 3, 1)
    assert not any(guess.exact for guess in first)
    game = game.after("6+18=24", ws.score("6+18=24", "5*13=65"))
    assert _advice.rank(game, "entropy", 3, 1) == game.rank(top=3)


def test_other_lengths_are_refused():
    with pytest.raises(ws.WordleSimError, match="5, 6, 7, 8 and 10, not 9"):
        nerdle.game(9)
