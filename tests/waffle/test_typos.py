import json
import random
import string

from wordlesim import waffle
from wordlesim.waffle import _typos


def test_under_one_typo_in_a_hundred_gives_a_wrong_grid_with_no_warning(reference):
    lines = (reference / "waffle/boards.jsonl").read_text().splitlines()
    boards = [board for board in map(json.loads, lines) if board["kind"] == "daily"]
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


def test_the_command_offers_the_change(cli):
    _, out, err = cli("waffle", "solve", "siatnoyodhdverhetrmoe", "GYYYGYYBBBGBYBBBGBBBG")
    assert ("S M O O T" in out, "If the " in err) == (False, True)


def test_deluxes_know_other_spellings():
    from wordlesim.waffle._solve import DELUXE, pool_for

    assert all(
        word in pool_for(DELUXE, None) for word in ["theatre", "duelled", "dwelled", "fiancee"]
    )
