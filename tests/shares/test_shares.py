import csv
import io
import json
import random
import warnings
from collections import defaultdict

import numpy as np
import pytest

import wordlesim as ws
from tests import plain
from wordlesim import _core, shares
from wordlesim.shares import Share, _infer, _model, _people, _steps, _tally, _text

ROWS = [ws.WordScore(row) for row in ("BYBBG", "GYBBG", "GGGGG")]
GRID = "\n".join(row.emoji() for row in ROWS)
POST = f"Wordle 1,010 3/6*\n\n{GRID}"
SHARE = Share(1010, ROWS, True, True)
LISTS = {"answers": "answers", "guesses": "guesses"}


def as_csv(*posts):
    text = io.StringIO()
    csv.writer(text).writerows([["id", "text"], *enumerate(posts)])
    return text.getvalue()


def named(green, yellow, black):
    return POST.replace("🟩", green).replace("🟨", yellow).replace("⬛", black)


@pytest.mark.parametrize(
    "text",
    [
        *(
            POST.replace("1,010", number)
            for number in ("1010", "1.010", "1 010", "1\u202f010", "#1010")
        ),
        POST.replace(" 3/6", " 🎉 3/6"),
        named("🟧", "🟦", "⬜\ufe0f"),
        named(":large_green_square:", ":large_yellow_square:", ":white_large_square:"),
        named(":green_square:", ":yellow_square:", ":black_large_square:"),
        POST.replace("\n", "\r\n"),
        POST.replace("\n", " "),
        POST.replace("\n", "\n\n"),
        POST.replace("\n", "<br>"),
        POST.replace("🟩\n", "🟩 ugh, harder than Quordle\n> "),
        f"[12/25/26 9:01] Sam: got it 🟩! #{POST} #wordle\n3/6 again",
        json.dumps([{"text": POST}]).replace("/", "\\/"),
        json.dumps({"text": POST}, ensure_ascii=False),
        as_csv(POST, "no grid"),
        named(":large_orange_square:", ":blue_square:", ":black_large_square:"),
        POST.replace(" 1,010", "&nbsp;1\u2009010"),
        POST.replace("*", "* (yesterday 1,009 5/6)\nStreak 12, 4/6 average"),
    ],
    ids=range(21),
)
def test_a_share_is_found_however_it_is_written(text):
    assert shares.parse(text) == [SHARE]


def test_many_shares_with_and_without_headers():
    lost = "\n".join([ROWS[0].emoji()] * 6)
    bare, loss = Share(None, ROWS, False, True), Share(7, ROWS[:1] * 6, False, False)
    posts = [POST, GRID, GRID, f"Wordle 7 X/6\n{lost}", GRID]
    for text in ("\n".join(posts), as_csv(*posts), json.dumps(posts)):
        assert shares.parse(text) == [SHARE, bare, bare, loss, bare]


@pytest.mark.parametrize(
    "text",
    [
        f"3/25/24, 8:02 AM - Bo: {GRID}",
        f"[12/03/24, 08:01] Al: that was a hurdle\n{GRID}",
        GRID.replace("\n", ' "crane"\n'),
        GRID.replace("\n", "\n\n"),
    ],
    ids=range(4),
)
def test_chat_around_a_bare_grid_leaves_it_whole(text):
    assert set(shares.parse(text)) == {Share(None, ROWS, False, True)}


SIDE_BY_SIDE = "⬜🟨⬜⬜⬜ ⬜⬜🟩⬜⬜\n🟩🟩🟩🟩🟩 🟩⬜🟩⬜⬜\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (f"Wordle (ES) #40 3/6\n\n{GRID}", "from other games"),
        (f"Wordle 🇫🇷 40 3/6\n\n{GRID}", "from other games"),
        (f"Byrdle 31 3/6\n\n{GRID}", "from other games"),
        (f"Le Mot (@WordleFR) #31 3/6\n\n{GRID}", "from other games"),
        ("#Worldle #20 2/6 (100%)\n🟩🟩🟩🟨⬜↗️\n🟩🟩🟩🟩🟩🎉", "from other games"),
        (
            f"Daily Quordle #12\n4️⃣🟥\n5️⃣6️⃣\nquordle.com\n{SIDE_BY_SIDE}\n\n{SIDE_BY_SIDE}",
            "from other games",
        ),
        ("#waffle123 4/5\n\n🟩🟩🟩🟩🟩\n🟩⭐🟩⭐🟩\n🟩🟩🟩🟩🟩", "from other games"),
        ("⬜🟨🟧🟧🟩 = 5", "with rows that are not five of Wordle's squares"),
        ("🎮 🟨 🟩 ⬜ ⬜ ⬜ ⬜", "with rows that are not five of Wordle's squares"),
        (SIDE_BY_SIDE, "with boards side by side"),
        ("🟪⬛🟩⬛🟪🟪⬛⬛\n🟩🟩🟩🟩🟩🟩🟩🟩", "with rows that are not five of Wordle's squares"),
        (f"Wordle 5 4/6\n{GRID}", "whose rows disagree with their header"),
    ],
    ids=range(12),
)
def test_other_grids_are_left_out_and_counted(other, reason):
    found, skipped = _text.parse_and_count(f"{POST}\n\n{other}\n\n{GRID}\n\n{POST}")
    assert (found, skipped) == ([SHARE, Share(None, ROWS, False, True), SHARE], {reason: 1})


@pytest.mark.parametrize(
    "piece",
    ["🟩", "🟩 ", "🟩⭐⭐", "Wordle 1", "1", " ", "\\ud83d", "BBBBB\n", "Wordle 1 1/6 rdle "],
)
def test_long_repetitive_text_does_not_stall_the_parser(piece):
    assert all(len(share.rows) <= 6 for share in shares.parse(piece * 100_000))


@pytest.mark.parametrize("length", [3, 5])
def test_the_tables_agree_with_the_reference(tier, length):
    words = plain.random_words(random.Random(1), 150, length, "abcd")
    letters = ws.WordPool(words).array
    weights = np.random.default_rng(1).integers(0, 9, (len(words), 4)).astype(np.float32)
    expected = np.zeros((7, 256, 4))
    for row, answer in enumerate(words[:7]):
        np.add.at(expected[row], [plain.code(guess, answer) for guess in words], weights)
    assert (_tally.tally(letters[:7], _core.WordTable(letters, 0), weights) == expected).all()
    codes = _tally.codes_against(letters[3], _core.WordTable(letters, 0))
    assert codes.tolist() == [plain.code(guess, words[3]) for guess in words]


@pytest.mark.filterwarnings("ignore:many grids")  # the robot does not play as people do
def test_strict_elimination_keeps_the_possible_words():
    found = shares.parse("🟨🟩🟨🟨🟩\n🟩🟨🟩🟨🟨")
    assert shares.infer(found, strict=True, **LISTS) == [("alien", 1)]
    lie = shares.parse("🟩🟩🟩🟩🟨")
    assert shares.infer(found + lie, strict=True, **LISTS) == []
    assert shares.infer(robot_shares("alien", 400) + lie, **LISTS)[0][0] == "alien"


def test_with_no_shares_the_prior_stands():
    prior = dict(shares.infer([]))
    assert (len(prior), sum(prior.values())) == (14855, pytest.approx(1))
    assert prior["crane"] == pytest.approx(100 * prior["aahed"]) == 5 * prior["guano"]
    own = shares.infer([], answers={"pöllö": 1, "kissa": 3})
    assert own == [("kissa", pytest.approx(0.75)), ("pöllö", pytest.approx(0.25))]


def robot_shares(answer, count):
    robot = ws.Robot(ws.WordPool.named("nyt-guesses", weighted=True, rng=1))
    games = (robot.solve(ws.Puzzle(answer))[1][:6] for _ in range(count))
    return [Share(1, [colors for _, _, colors in turns], True, turns[-1][1]) for turns in games]


def test_an_unlikely_word_can_win_and_finalists_change_nothing(monkeypatch):
    found = robot_shares("aahed", 500)
    ranking = shares.infer(found)
    assert ranking[0] == ("aahed", pytest.approx(1))
    monkeypatch.setattr(_model, "_FIRST_LOOK", 1000)
    assert dict(shares.infer(found)) == pytest.approx(dict(ranking), abs=1e-9)


@pytest.mark.parametrize(
    ("size", "strays", "least", "count"),
    [
        (50, 0, 0.99, 20),
        (160, 40, 0.99, 20),
        pytest.param(20, 0, 0.96, 150, marks=pytest.mark.exhaustive),
        pytest.param(8, 0, 0.5, 150, marks=pytest.mark.exhaustive),
    ],
)
@pytest.mark.filterwarnings("ignore:many grids")
def test_real_shares_give_the_answer_with_honest_odds(reference, size, strays, least, count):
    files = sorted((reference / "shares").iterdir())
    days = [(file.stem.partition("-")[2], shares.parse(file.read_text())) for file in files]
    game, rng = ws.Game.wordle(), random.Random(1)
    for (answer, own), (_, other) in zip(days, days[::-1], strict=True):
        samples = [rng.choices(own, k=size) + rng.sample(other, strays) for _ in range(count)]
        firsts = [
            shares.infer(some, answers=game.answers, guesses=game.guesses)[0] for some in samples
        ]
        assert np.mean([word == answer for word, _ in firsts]) >= least
        assert np.mean([word == answer for word, chance in firsts if chance >= 0.95]) >= 0.9


def test_an_opener_that_friends_share_counts_about_once():
    def sureness(copies):
        return shares.infer([Share(1, [ws.WordScore("GYYGB")], False, False)] * copies)[0][1]

    assert sureness(1) / 1.5 < sureness(8) < 1.5 * sureness(1)


def days_of(reference, chat):
    days = defaultdict(list)
    for answer, *cells in map(str.split, (reference / f"people/{chat}-games.txt").open()):
        rows = [ws.WordScore(cell) for cell in cells if set(cell) <= set("BYG")]
        days[answer].append(Share(None, rows, "hard" in cells, rows[-1] == ROWS[-1]))
    return list(days.items())


def test_a_familys_grids_mostly_give_the_answer(reference):
    days = days_of(reference, "family")[::5]
    chances = [dict(shares.infer(found))[answer] for answer, found in days]
    assert np.mean(np.log(chances)) > -1.4


@pytest.mark.parametrize("chat", ["family", "chat"])
@pytest.mark.exhaustive
@pytest.mark.filterwarnings("ignore:many grids")
def test_a_groups_probabilities_come_true(reference, chat):
    firsts = {answer: shares.infer(found)[0] for answer, found in days_of(reference, chat)}
    right = np.mean([word == answer for answer, (word, _) in firsts.items()])
    assert np.mean([chance for _, chance in firsts.values()]) == pytest.approx(right, abs=0.05)


@pytest.mark.parametrize(("strays", "least", "most"), [(0, 0, 1), (20, 18, 20)])
def test_the_warning_is_for_mixed_days(reference, strays, least, most):
    days = [shares.parse(file.read_text()) for file in sorted((reference / "shares").iterdir())]
    rng = random.Random(1)
    with warnings.catch_warnings(record=True, action="always") as raised:
        for own, other in [days, days[::-1]] * 10:
            shares.infer(rng.sample(own, 40 - strays) + rng.sample(other, strays))
    assert least <= len(raised) <= most


def test_steps_are_counted_by_the_rows_before_them():
    rng = np.random.default_rng(1)
    steps = _steps.Steps(*rng.choice([0, 1, 242, _steps.START], (4, 500)))
    found = _steps.StepCounts.of(steps).within(_steps.ranges_of(*steps[:3]))
    rows = list(zip(*steps[:3], strict=True))
    for place, (earlier, before, code) in enumerate(rows):
        after_one = [row[2] for row in rows if row[1] == before]
        after_two = [row[2] for row in rows if row[:2] == (earlier, before)]
        expected = [[codes.count(code), len(codes)] for codes in (after_one, after_two)]
        assert found[:, :, place].tolist() == expected


FEW_WORDS = ws.WordPool("answers")[::30]


def test_workers_and_kept_games_change_nothing(monkeypatch):
    found = robot_shares(FEW_WORDS[5], 1)
    reports = []
    _infer._place_for_model.cache_clear()
    first = shares.infer(found, answers=FEW_WORDS, workers=1, progress=lambda *r: reports.append(r))
    assert (len(reports) > 2, reports[-1][0]) == (True, reports[-1][1])
    with monkeypatch.context() as patch:
        patch.delattr(_people.SimulatedPeople, "_steps")
        assert shares.infer(found, answers=FEW_WORDS) == first
    _infer._place_for_model.cache_clear()
    monkeypatch.setattr(_people, "_KEPT_BYTES", 200_000)
    assert shares.infer(found, answers=FEW_WORDS, workers=3) == first
    kept = _infer._place_for_model(FEW_WORDS, None)[0].people._kept
    assert 0 < sum(counts.nbytes for counts in kept.values()) <= 200_000


def test_nothing_is_simulated_for_a_certain_answer(monkeypatch):
    found = robot_shares(FEW_WORDS[5], 60)
    monkeypatch.delattr(_people.SimulatedPeople, "counts")
    assert shares.infer(found, answers=FEW_WORDS)[0] == (FEW_WORDS[5], pytest.approx(1))


def test_words_of_another_language_are_read():
    words = [word.translate(str.maketrans("aoe", "äöå")) for word in ws.WordPool("answers")[::8]]
    human = ws.Human(words, rng=1)
    games = [human.solve(ws.Puzzle(words[40]))[1][:6] for _ in range(6)]
    found = [Share(1, [turn[2] for turn in turns], False, turns[-1][1]) for turns in games]
    assert shares.infer(found, answers=words)[0][0] == words[40]


def test_bad_values_name_their_cause():
    with pytest.raises(TypeError, match=r"shares\.parse"):
        shares.infer(POST)
    with pytest.raises(ws.WordleSimError, match="3 colors, not 5"):
        shares.infer([Share(1, [ws.WordScore("BBB")], False, False)])
    with pytest.raises(ws.WordleSimError, match="3 symbols but"):
        shares.infer([], answers=["abc"])


def test_a_games_candidates_may_be_the_answers():
    game, found = ws.Game.wordle().after("salet", "BYBBG"), shares.parse("⬛🟨⬛⬛🟩 🟩🟩🟩🟩🟩")
    assert shares.infer(found, answers=game) == shares.infer(found, answers=list(game.candidates))


def test_strict_gives_probabilities_when_only_words_of_no_weight_are_left():
    answers = ws.WordPool(["crane", "alien"], [1, 0])
    found = ws.shares.parse("🟨🟩🟨🟨🟩 🟩🟨🟩🟨🟨")
    assert ws.shares.infer(found, answers=answers, strict=True) == [("alien", 1.0)]


@pytest.mark.parametrize(
    ("rows", "is_legal"), [("GGGGB BBBBB", False), ("BYYBB BYBBB", False), ("BYBBB BGBBG", True)]
)
def test_a_star_counts_only_on_a_grid_that_keeps_to_hard_mode(rows, is_legal):
    scores = [*map(ws.WordScore, rows.split()), ROWS[-1]]
    answers = ws.WordPool("answers")[::48]
    starred = shares.infer([Share(1, scores, True, True)], answers=answers)
    unstarred = shares.infer([Share(1, scores, False, True)], answers=answers)
    assert (starred != unstarred) == is_legal


def test_shares_that_name_several_puzzles_are_pointed_out():
    with pytest.warns(ws.WordleSimWarning, match="2 different puzzles, from 1010 to 1011"):
        shares.infer([SHARE, Share(1011, ROWS, False, True)], answers=["crane", "abide"])
