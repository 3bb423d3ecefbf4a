import json
import random
from collections import Counter

import pytest

import wordlesim as ws
from tests import plain, plain_waffle
from tests.plain_waffle import COLORS, LETTERS, SOLUTION, words_of
from wordlesim import waffle


def shuffled(rng, solution, count):
    letters, tiles = list(solution), rng.sample(range(len(solution)), count)
    for tile, other in zip(tiles, rng.sample(tiles, count), strict=True):
        letters[tile] = solution[other]
    return "".join(letters)


def replay(letters, solution):
    board, moves = list(letters), waffle.swaps(letters, solution)
    for i, j in moves:
        assert board[i] != solution[i]
        assert board[j] != solution[j]
        board[i], board[j] = board[j], board[i]
    assert "".join(board) == solution
    return len(moves)


@pytest.mark.parametrize("tiles", [21, 40])
def test_colors_and_swaps_agree_with_the_reference(tiles):
    rng = random.Random(tiles)
    for _ in range(300):
        solution = "".join(rng.choices("aäbcdefghij"[: rng.randint(2, 11)], k=tiles))
        letters = shuffled(rng, solution, rng.randint(0, 19))
        assert waffle.colors(letters, solution) == plain_waffle.colors(letters, solution)
        assert replay(letters, solution) == plain_waffle.fewest_swaps(letters, solution)


def test_a_fully_shuffled_deluxe_is_solved():
    rng = random.Random(1)
    for seed in range(10):
        solution = waffle.generate(7, rng=seed).solution
        letters = shuffled(rng, solution, 40)
        assert replay(letters, solution) < 40
        assert solution in waffle.solve(letters, waffle.colors(letters, solution))


@pytest.mark.parametrize("tiles", [21, 40])
def test_solutions_and_deductions_agree_with_the_reference(tier, tiles):
    rng, counts = random.Random(tiles), Counter()
    for _ in range(25):
        solution = "".join(rng.choices("abc", k=tiles))
        words = words_of(solution) + plain.random_words(rng, 150, 5 if tiles == 21 else 7, "abc")
        letters = shuffled(rng, solution, rng.randint(0, tiles))
        colors = waffle.colors(letters, solution)
        found = plain_waffle.Solver(words).solve(letters, colors)
        assert sorted(waffle.solve(letters, colors, words=words)) == found
        agreed = (
            column[0] if len(set(column)) == 1 else "?" for column in zip(*found, strict=True)
        )
        assert waffle.deduce(letters, colors, words=words) == "".join(agreed)
        counts[len(found) > 1] += 1
    assert counts[False]
    assert counts[True] or tiles == 40


@pytest.mark.parametrize("missing", [["globe"], ["globe", "omega"], words_of(SOLUTION)])
def test_what_is_deduced_without_some_words_is_true(missing):
    words = ["zzzzz", *(word for word in words_of(SOLUTION) if word not in missing)]
    assert waffle.solve(LETTERS, COLORS, words=words) == []
    known = waffle.deduce(LETTERS, COLORS, words=words)
    assert all(letter in ("?", true) for letter, true in zip(known, SOLUTION, strict=True))
    assert known.count("?") == {1: 2, 2: 4, 6: 14}[len(missing)]


def test_the_official_boards_come_out(reference):
    boards = map(json.loads, (reference / "waffle" / "boards.jsonl").read_text().splitlines())
    ranks = Counter()
    for board in boards:
        letters, colors, solution = board["letters"], board["colors"], board["solution"]
        assert waffle.colors(letters, solution) == colors
        assert replay(letters, solution) == {"daily": 10, "deluxe": 20}[board["kind"]]
        found = waffle.solve(letters, colors)
        ranks[board["kind"], min(found.index(solution), 1) if solution in found else None] += 1
        known = waffle.deduce(letters, colors)
        assert all(letter in ("?", true) for letter, true in zip(known, solution, strict=True))
    assert ranks["daily", None] == 0
    assert ranks["daily", 0] >= 0.995 * 914
    assert ranks["deluxe", None] == 2  # each has a word that SCOWL lacks


@pytest.mark.parametrize(
    ("size", "par", "greens", "yellows"), [(5, 10, (5, 8), (5, 7)), (7, 20, (14, 14), (8, 12))]
)
def test_generated_boards_are_like_the_official_ones(size, par, greens, yellows):
    boards = [waffle.generate(size, rng=seed) for seed in range(60)]
    assert len(set(boards)) == 60
    assert boards[0] == waffle.generate(size, rng=0)
    for board in boards:
        colors, words = waffle.colors(board.letters, board.solution), words_of(board.solution)
        assert greens[0] <= colors.count("G") <= greens[1]
        assert yellows[0] <= colors.count("Y") <= yellows[1]
        assert (colors[0] == colors[size - 1] == colors[-1] == "G") == (size == 5)
        assert replay(board.letters, board.solution) == par
        assert waffle.solve(board.letters, colors) == [board.solution]
        assert len(set(words)) == size + 1
    assert {"slave", "bastard"}.isdisjoint(waffle._generate.common_words(size))


@pytest.mark.parametrize(
    ("letters", "colors"),
    [
        ("FBOUE\nG I U\nLSOOM\nG E L\nOEMNA", "gbbgg\nb b b\ngygyy\nb y b\ngyybg"),
        ("fboue/g.i.u/lsoom/g.e.l/oemna", "20022 000 21211 010 21102"),
        (LETTERS, "🟩⬛⬛🟩🟩\n⬛⬜⬛⬜⬛\n🟩🟨🟩🟨🟨\n⬛⬜🟨⬜⬛\n🟩🟨🟨⬛🟩"),
    ],
)
def test_a_board_reads_as_people_type_it(letters, colors):
    assert waffle.solve(letters, colors) == [SOLUTION]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: waffle.solve(LETTERS[1:], COLORS), "has 20 letters"),
        (lambda: waffle.solve("7" + LETTERS[1:], COLORS), "holds '7'"),
        (lambda: waffle.solve(LETTERS, COLORS[1:]), "20 colors for 21 tiles"),
        (lambda: waffle.solve(LETTERS, "Z" * 21), "holds 'z'"),
        (lambda: waffle.solve(LETTERS, COLORS, words=["abc"]), "3 symbols but"),
        (
            lambda: waffle.swaps(LETTERS, "z" + SOLUTION[1:]),
            "only the board has 'f', and only the solution has 'z'",
        ),
        (lambda: waffle.generate(6), "5 for a daily or 7"),
    ],
)
def test_bad_values_name_their_cause(call, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        call()
