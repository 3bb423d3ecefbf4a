import math
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import pytest

import wordlesim as ws
from tests import plain, processes
from wordlesim import hangman

GREEDY = ["entropy", "hits-only", "occurrences", "most-words"]


def parts_of(letter, words):
    parts = defaultdict(list)
    for word in words:
        parts[tuple(i for i, symbol in enumerate(word) if symbol == letter)].append(word)
    return {places: tuple(part) for places, part in parts.items()}


@cache
def least_misses(words):
    letters = [letter for letter in set("".join(words)) if len(parts_of(letter, words)) > 1]
    return min((misses_after(letter, words) for letter in letters), default=0)


def misses_after(letter, words):
    parts = parts_of(letter, words)
    return len(parts.get((), ())) + sum(map(least_misses, parts.values()))


def plain_ranking(words, letters, by, penalty=0):
    def evaluate(letter):
        parts = parts_of(letter, words)
        shares = {places: len(part) / len(words) for places, part in parts.items()}
        bits = {places: -share * math.log2(share) for places, share in shares.items()}
        value = {
            "entropy": lambda: sum(bits.values()) - penalty * shares.get((), 0),
            "hits-only": lambda: sum(bits.values()) - bits.get((), 0),
            "occurrences": lambda: "".join(words).count(letter),
            "most-words": lambda: sum(letter in word for word in words),
            "optimal": lambda: misses_after(letter, words) / len(words),
        }[by]()
        order = round(value if by == "optimal" else -value, 9)
        tie = round(-sum(bits.values()), 9) if by == "most-words" else 0
        return (len(parts) == 1, order, tie, letter), (letter, pytest.approx(value, abs=1e-8))

    return [ranked for _, ranked in sorted(map(evaluate, letters))]


def plain_game(words, secret, by, penalty):
    words = tuple(word for word in words if len(word) == len(secret))
    words = next(part for part in parts_of("-", words).values() if secret in part)
    guesses = misses = 0
    while len(words) > 1:
        letter = plain_ranking(words, sorted(set("".join(words))), by, penalty)[0][0]
        words = next(part for part in parts_of(letter, words).values() if secret in part)
        guesses, misses = guesses + 1, misses + (letter not in secret)
    return guesses, misses


def random_dictionary(rng):
    alphabet = rng.choice(["abc", "abcdefgh", "aäöb-"])
    lengths = rng.sample([1, 2, 3, 4, 7, 64], 2)
    return [word for length in lengths for word in plain.random_words(rng, 20, length, alphabet)]


@pytest.mark.parametrize(
    ("by", "penalty"), [*((by, 0) for by in [*GREEDY, "optimal"]), ("entropy", 2)]
)
def test_advice_and_games_agree_with_the_reference(tier, by, penalty):
    rng = random.Random(tier)
    for _ in range(25):
        words = random_dictionary(rng)
        solver, secret = hangman.Solver(words), rng.choice(words)
        letters = sorted(set("".join(words)) - {"-"})
        guessed = {*rng.sample(letters, rng.randint(0, 2)), "-"}

        def shown(word, guessed=guessed):
            return "".join(symbol if symbol in guessed else "?" for symbol in word)

        missed = guessed - set(secret) - {"-"}
        advice = solver.advise(shown(secret), missed, by=by, miss_penalty=penalty)
        fits = tuple(word for word in words if shown(word) == shown(secret))
        assert advice.candidates == fits
        assert advice.letters == plain_ranking(fits, set(letters) - guessed, by, penalty)

        secrets = rng.sample(words, 3)
        games = [plain_game(words, word, by, penalty) for word in secrets]
        result = solver.evaluate(by, secrets=secrets, miss_penalty=penalty)
        assert (result.total_guesses, result.total_misses) == tuple(
            map(sum, zip(*games, strict=True))
        )


@pytest.fixture(scope="module")
def wordnik(reference):
    return hangman.Solver(reference / "hangman" / "wordnik.txt")


@pytest.mark.parametrize(
    ("by", "penalty", "guesses", "misses"),
    [
        ("entropy", 0, 5.645, 2.297),
        ("entropy", 1, 5.689, 2.166),
        ("entropy", 2, 5.757, 2.132),
        ("entropy", 3, 5.809, 2.112),
        ("hits-only", 0, 5.676, 2.230),
        ("occurrences", 0, 5.965, 2.150),
        ("most-words", 0, 5.968, 2.119),
    ],
)
def test_the_reference_table_comes_out(wordnik, reference, by, penalty, guesses, misses):
    secrets = reference / "hangman" / "secrets-1985.txt"
    result = wordnik.evaluate(by, secrets=secrets, miss_penalty=penalty)
    assert (result.mean_guesses, result.mean_misses) == pytest.approx((guesses, misses), abs=0.001)


def test_the_reference_fewest_misses_come_out(wordnik, reference):
    words = (reference / "hangman" / "wordnik.txt").read_text().split()
    result = wordnik.evaluate("optimal", secrets=[word for word in words if 10 <= len(word) <= 15])
    totals = [part.total_misses for part in result.by_length.values()]
    assert totals == [23181, 12023, 6070, 3082, 1493, 682]


@processes.uses_a_process_pool
def test_six_misses_lose_and_an_executor_agrees():
    solver = hangman.Solver([*"abcdefgh", "ab"])
    result = solver.evaluate()
    assert (result.games, result.wins, result.by_length[1].win_rate) == (9, 7, 6 / 8)
    with ProcessPoolExecutor(1) as executor:
        assert solver.evaluate(executor=executor) == result


@pytest.mark.parametrize(
    ("pattern", "missed"),
    [("?LA???G", "ES"), ("_ l a _ _ _ g", "e, s"), (".la...g", ["e", "s"]), ("?la…g", "esß")],
)
def test_a_position_reads_as_people_type_it(pattern, missed):
    solver = hangman.Solver()
    advice = solver.advise(pattern, missed)
    assert advice == solver.advise("?la???g", "es")
    assert list(advice.candidates).index("playing") < list(advice.candidates).index("blahing")


def test_signs_show_from_the_start():
    solver = hangman.Solver({"wi-fi": 1, "hi-fi": 5, "sifts": 1, "don't": 1})
    assert solver.advise("??-??").candidates == ["hi-fi", "wi-fi"]
    assert solver.advise("?????").candidates == ["sifts"]
    assert solver.advise("???’?").candidates == ["don't"]
    assert hangman.Solver(["don’t"]).advise("???'?").candidates == ["don’t"]
    assert solver.advise("ö????") == solver.advise("??") == hangman.Advice([], [])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda solver: solver.advise(" "), "pattern is empty"),
        (lambda solver: solver.advise("a?", "a"), "'a' is both revealed and missed"),
        (lambda solver: solver.advise("a1"), "the digit '1'"),
        (lambda solver: solver.advise("a?", "7"), "a digit"),
        (lambda solver: solver.advise("?" * 65), "limit of 64"),
        (
            lambda solver: solver.advise("??", by="most-words", miss_penalty=1),
            "only with the strategy entropy",
        ),
        (lambda solver: solver.advise("??", time_limit=5), "only with the strategy optimal"),
        (
            lambda solver: solver.evaluate("most-words", time_limit=5),
            "only with the strategy optimal",
        ),
        (lambda solver: solver.advise("????", by="optimal", time_limit=0.05), "too large"),
        (lambda solver: solver.evaluate("optimal", time_limit=0.05), "too large"),
        (lambda solver: solver.evaluate(secrets=["qzx"]), "'qzx' is not among"),
        (lambda solver: solver.evaluate(secrets=["a" * 60]), "is not among"),
        (lambda solver: hangman.Solver(["a" * 65]), "limit of 64"),
        (lambda solver: hangman.Solver([]), "no words"),
    ],
)
@pytest.mark.sanitize
def test_bad_values_name_their_cause(call, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        call(hangman.Solver())


def test_a_dict_with_only_some_weights_is_refused():
    with pytest.raises(ws.WordleSimError, match="the weight of 'cat'"):
        hangman.Solver({"bat": 2, "cat": None})
