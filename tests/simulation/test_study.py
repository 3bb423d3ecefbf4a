"""The study's pools on any words, and its players."""

import itertools
import subprocess
import sys
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim._simulation.study_players import robot_to_human

EXAMPLES = Path(__file__).parents[2] / "examples"
LISTS = {
    "one word": ["aaa"],
    "one letter": ["a", "b", "c"],
    "a family": ["bat", "cat", "hat", "mat"],
    "every order": ["".join(word) for word in itertools.permutations("abcdefg")],
    "every string": ["".join(word) for word in itertools.product("01", repeat=10)],
    "long": ["abcdefghijklmnopqrst", "zyxwvutsrqponmlkjihg", "a" * 20],
    "long anagrams": ["a" * i + "b" + "a" * (19 - i) for i in range(20)],
    "cyrillic": ["слово", "книга", "земля", "волос"],
}


@pytest.mark.parametrize("words", LISTS.values(), ids=LISTS)
def test_any_list_gives_as_many_distinct_words_that_keep_what_they_should(words):
    makers = ws.ScrambledWordPool, ws.PositionalWordPool, ws.SyntheticWordPool
    scrambled, positional, synthetic = pools = [make(words, rng=1) for make in makers]
    assert pools == [make(words, rng=1) for make in makers]
    assert {len(set(pool)) for pool in pools} == {len(words)}
    assert [*map(sorted, scrambled)] == [*map(sorted, words)]
    columns = ([*map(sorted, zip(*pool, strict=True))] for pool in (positional, words))
    assert next(columns) == next(columns)
    assert set("".join(synthetic)) <= set("".join(words))
    assert synthetic.word_length() == len(words[0])
    assert {result.games for result in ws.study(words=words, attempts=1).values()} == {len(words)}


def test_two_words_are_shuffled_evenly():
    pools = [frozenset(ws.PositionalWordPool(["ab", "cd"], rng=seed)) for seed in range(400)]
    assert 160 < pools.count(frozenset(["ab", "cd"])) < 240


@pytest.mark.parametrize(("length", "rates"), [(4, [19.0, 17.0, 8.7]), (6, [5.3, 4.0, 1.7])])
def test_other_lengths_give_the_known_rates(length, rates):
    results = ws.study(words=ws.WordPool.named("english", length=length), attempts=10, rng=1)
    found = [100 * results[name].all_greens_rate for name in ("simple", "positional", "scrambled")]
    assert found == pytest.approx(rates, rel=0.06)


def test_the_common_pool_needs_weights_and_the_others_drop_them():
    words = {word: weight for weight, word in enumerate("abcdefghijklm")}
    assert list(ws.CommonWordPool(words)) == ["l", "m"]
    results = ws.study(words=words, attempts=1)
    assert [name for name, result in results.items() if result.weights is not None] == ["weighted"]
    with pytest.raises(ws.WordleSimError, match="needs weights"):
        ws.CommonWordPool(list(words))
    with pytest.raises(ws.WordleSimError, match="not both"):
        ws.study({"a": ["a"]}, words=["a"])


def test_the_scale_of_the_weights_does_not_matter():
    for weight in 5e-324, 1, 1e299:
        results = ws.study(words=ws.WordPool(["ab", "ba"], [weight, 0]), attempts=2)
        assert results["weighted"].attempts.tolist() == [10, 2]


def test_the_step_to_peoples_openers_changes_nothing_else():
    """Given the same opener, that player is the robot."""
    steps = robot_to_human()
    robot, human = steps["vocabulary"][0], steps["openers"][0]
    assert list(human._words) == list(robot.words)
    played = ws.compare(
        {"a": robot.with_opener("adieu"), "b": human.with_opener("adieu")}, "answers", 100, rng=1
    )
    for statistic in "all_greens_rate", "mean_guesses":
        _, low, high = played.difference("a", "b", statistic, level=0.999)
        assert low < 0 < high


@pytest.mark.exhaustive
def test_the_example_reads_the_dictionaries_that_it_finds(tmp_path):
    words = [stem[:length] for stem in ("åtskilli", "kärleken", "Göteborg") for length in range(9)]
    (tmp_path / "swedish").write_text("\n".join(words), "latin-1")
    command = [sys.executable, EXAMPLES / "other_languages.py", "--folder", tmp_path, "--games=1"]
    rows = [row.split()[:3] for row in subprocess.check_output(command, text=True).splitlines()]
    assert rows[6:] == [["Swedish", str(length), "2"] for length in range(4, 9)]
