import json
import random
import string

import pytest

from wordlesim import waffle
from wordlesim.waffle import _typos


def test_under_one_typo_in_a_hundred_gives_a_wrong_grid_with_no_warning(reference):
    boards = [board for board in official(reference) if board["kind"] == "daily"]
    rng, silent = random.Random(1), 0
    for board in rng.choices(boards, k=2000):
        typed = {"letters": list(board["letters"]), "colors": list(board["colors"])}
        name, marks = rng.choice([("letters", string.ascii_lowercase), ("colors", "BYG")])
        tile = rng.randrange(21)
        typed[name][tile] = rng.choice(marks.replace(typed[name][tile], ""))
        letters, colors = map("".join, typed.values())
        for solution in waffle.solve(letters, colors)[:1]:
            silent += (
                solution != board["solution"]
                and not _typos.find_typos(letters, colors, solution).warning
            )
    assert silent < 20


def official(reference):
    return [*map(json.loads, (reference / "waffle/boards.jsonl").read_text().splitlines())]


def report(letters, colors):
    return _typos.find_typos(letters, colors, next(iter(waffle.solve(letters, colors)), None))


@pytest.mark.exhaustive
def test_under_one_correct_board_in_a_hundred_gets_a_warning(reference):
    boards = official(reference)
    assert sum(bool(report(b["letters"], b["colors"]).warning) for b in boards) < len(boards) / 100


def test_an_unusual_word_alone_is_no_sign_of_a_typo():
    assert report("vuemtrreeetgioereovrt", "GBYYGYYBYGGBBBGYGBBYG") == (None, [])


@pytest.mark.parametrize("turned", [["letters"], ["colors"], ["letters", "colors"]])
def test_two_neighbors_in_the_wrong_order_are_mended(reference, turned):
    rng, mended = random.Random(1), 0
    for board in rng.sample(official(reference), 20):
        tile = rng.randrange(20)
        for name in turned:
            text = board[name]
            board[name] = text[:tile] + text[tile + 1] + text[tile] + text[tile + 2 :]
        offered = [
            found.solution for found in report(board["letters"], board["colors"]).corrections
        ]
        mended += [board["solution"]] == (
            offered or waffle.solve(board["letters"], board["colors"])
        )[:1]
    assert mended >= 19


def test_the_neighbors_are_named():
    (found,) = report("vashmeeunoieegnisroor", "GBYBGBYBBYGYBBYBGBYBG").corrections
    assert found.change == "the N in row 3, column 1 and the O after it trade letters"


def test_the_command_offers_the_change(cli):
    _, out, err = cli("waffle", "solve", "siatnoyodhdverhetrmoe", "GYYYGYYBBBGBYBBBGBBBG")
    assert ("S M O O T" in out, "If the " in err) == (False, True)


def test_deluxes_know_other_spellings():
    from wordlesim.waffle._solve import DELUXE, pool_for

    assert all(
        word in pool_for(DELUXE, None) for word in ["theatre", "duelled", "dwelled", "fiancee"]
    )
