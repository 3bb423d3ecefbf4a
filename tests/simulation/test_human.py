"""The model of people keeps its rules, heeds its settings, and plays as people did."""

import csv
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain
from tests.plain_human import PlainHuman
from tests.simulation.test_players import WORDS, games_of
from tools import human_games, people_data
from wordlesim._native.alias import AliasTable
from wordlesim._simulation.players.people import WEIGHTS_FILE

MODES = ["normal", "hard"]
FAMILIES = [word for word in ws.WordPool("guesses") if word[1:3] == "at"][::2]


def misfits_by_turn(words, mode, answers, attempts=3, **settings):
    """Check that its games keep the rules. Returns how many guesses did not fit the rows."""
    misfits, player = Counter(), ws.Human(words, mode=mode, **settings)
    for answer, turns in games_of(player, answers, attempts):
        rows, candidates = [], list(words)
        for guess, count in turns:
            assert count == len(candidates)
            assert all(plain.allows(mode, *row, guess) for row in rows)
            if rows and guess not in candidates:
                misfits[len(rows) + 1] += 1
                assert len(rows) < 6
                assert count > 2 or plain.allows("hard", *rows[-1], guess)
            rows.append((guess, plain.colors(guess, answer)))
            candidates = plain.split(guess, candidates)[rows[-1][1]]
        assert (turns[-1][0], len(dict(turns))) == (answer, len(turns))
    return misfits


@pytest.mark.parametrize("mode", MODES)
@given(plain.word_lists())
def test_it_follows_the_rules_on_any_list(tier, mode, lists):
    weights = {word: random.Random(word).choice([0, 1, 1e9]) for word in lists[0]}
    weights[lists[0][0]] = 1
    misfits_by_turn(weights, mode, lists[0][:5], probing=1, planning=0.5, slipping=1)
    misfits_by_turn(weights, mode, lists[0][:5], probing=0, skill=1, opener=lists[0][-1])


@pytest.mark.parametrize(
    "settings", [{}, {"skill": 1}, {"mode": "hard", "probing": 0.5, "slipping": 0.6}]
)
def test_it_makes_the_guesses_of_a_plain_reference(settings):
    human = ws.Human(FAMILIES, likely=FAMILIES[::2], **settings)
    answer, games = min(FAMILIES, key=PlainHuman(human, 1).later.get), 3000
    reference = PlainHuman(human, 1)
    slow = Counter(cell for _ in range(games) for cell in enumerate(reference.play(answer)))
    (chunk,) = ws.record_games(human, [answer], 5 * games, rng=1)
    fast = Counter(zip((chunk["turn"] - 1).tolist(), chunk["guess"].tolist(), strict=True))
    cells = [cell for cell in fast if fast[cell] >= 50]
    expected = np.array([fast[cell] / 5 for cell in cells])
    deviations = (np.array([slow[cell] for cell in cells]) - expected) / np.sqrt(1.2 * expected)
    assert len(cells) > 40
    assert np.abs(deviations).max() < 4.5
    assert np.mean(deviations**2) < 1.4


@pytest.mark.parametrize("weights", [[1], [0, 0, 5], [1, 2, 3, 94], [1e-300, 1e299, 5e298, 0]])
@pytest.mark.sanitize
def test_an_alias_table_draws_by_weight(weights):
    table = AliasTable(np.array(weights, float))
    shares = np.bincount(table.rows(40_000, 1), minlength=len(weights)) / 40_000
    assert shares == pytest.approx(np.divide(weights, sum(weights)), abs=0.008)
    assert not shares[np.equal(weights, 0)].any()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("setting", "turn"), [("probing", 2), ("slipping", 3)])
def test_it_probes_and_slips_as_often_as_asked(mode, setting, turn):
    others = {"probing": 0, "planning": 0, "slipping": 0}
    never, half, always = (
        misfits_by_turn(FAMILIES, mode, FAMILIES, 10, **others | {setting: chance})
        for chance in (0, 0.5, 1)
    )
    assert not never
    assert 0.35 * always[turn] < half[turn] < 0.65 * always[turn]


def test_planning_helps():
    players = {str(chance): ws.Human(planning=chance, slipping=0) for chance in (0, 1)}
    assert ws.compare(players, WORDS, 100, rng=1).difference("1", "0")[2] < -0.1


@pytest.mark.parametrize("name", ["skill", "probing", "planning", "slipping"])
def test_a_chance_is_from_0_to_1(name):
    with pytest.raises(ws.WordleSimError, match=f"{name} must be from 0 to 1"):
        ws.Human(**{name: 1.5})


def test_skill_spans_half_a_guess_and_at_one_skill_hard_mode_is_only_a_rule():
    players = {str(skill): ws.Human(skill=skill) for skill in (0, 0.25, 0.5, 0.75, 1)}
    found = ws.compare(players, WORDS, 100, rng=1)
    assert found.names == tuple(players)[::-1]
    assert found.difference("1", "0")[2] < -0.5
    firsts = (games_of(ws.Human(mode=mode, skill=0), WORDS, 1) for mode in MODES)
    assert all(a[1][0] == b[1][0] for a, b in zip(*firsts, strict=True))


def test_a_human_opens_by_the_weights_of_its_openers():
    games = games_of(ws.Human(openers={"crane": 3, "ööööö": 1}), ["abbey"], 4000)
    assert np.mean([turns[0][0] == "crane" for _, turns in games]) == pytest.approx(0.75, abs=0.03)
    assert {turns[0][0] for _, turns in games} == {"crane", "ööööö"}


@pytest.mark.parametrize("opener", [["crane"], ["crane", "ööööö"]])
def test_a_human_plays_its_fixed_openers_and_tallies_the_games_it_records(opener):
    player = ws.Human(opener=opener)
    games = games_of(player, WORDS[:90], 20)
    assert {tuple(g for g, _ in turns[: len(opener)]) for _, turns in games} <= {
        tuple(opener),
        ("crane",),
    }
    recorded = sum(len(chunk["turn"]) for chunk in ws.record_games(player, WORDS[:90], 20, rng=1))
    assert recorded == ws.simulate(player, WORDS[:90], 20, rng=1).total_guesses.sum()


def test_likely_words_make_any_vocabulary_play_as_the_default_does():
    given = ws.Human(ws.Human().words, likely="nyt-likely")
    assert ws.simulate(given, WORDS, 5, rng=1) == ws.simulate(ws.Human(), WORDS, 5, rng=1)
    words = ws.WordPool.named("english", length=6)
    players = {"told": ws.Human(words, likely=words[::10]), "untold": ws.Human(words)}
    assert ws.compare(players, words[::10], rng=1).difference("told", "untold")[2] < -0.2


def test_a_human_solves_a_puzzle_that_dodges():
    class Dodging(ws.Puzzle):
        def guess(self, word):
            self.left = max(plain.split(word, self.left).values(), key=len)
            return [word] == self.left, ws.score(word, self.left[0])

    puzzle = Dodging("crane")
    puzzle.left = WORDS
    human = ws.Human(rng=1)
    copy = pickle.loads(pickle.dumps(human))
    solved = human.solve(puzzle)
    assert solved == copy.solve(ws.Puzzle(puzzle.left[0]))


def test_a_seed_fixes_a_humans_games(tier, cluster):
    def play(**run):
        return ws.simulate(ws.Human(), WORDS, 400, max_guesses=6, rng=1, **run)

    assert play(workers=1) == play(workers=3) == play(executor=cluster.get_executor(pure=False))


def share_of_second_guesses(word, words, **settings):
    human = ws.Human(words, opener="zzzzz", probing=0, planning=0, **settings)
    (chunk,) = ws.record_games(human, [word], 10_000, max_guesses=2, by="game", rng=1)
    return chunk["won"].mean()


def test_words_with_no_learned_weight_get_one_from_their_traits():
    frequent = share_of_second_guesses("ölkää", {"ölkää": 1000, "älköö": 1})
    assert frequent > 0.7
    english = dict.fromkeys(WORDS[:9], 1e6)
    assert 0.005 < share_of_second_guesses("flurb", english | {"flurb": 1e6}) < 0.3


def test_likely_words_are_expected_in_proportion_to_their_weights():
    words = ["ölkää", "älköö"]
    even, skewed = (
        share_of_second_guesses(words[0], words, likely=dict(zip(words, weights, strict=True)))
        for weights in ([1, 1], [1, 9])
    )
    assert even / (1 - even) / (skewed / (1 - skewed)) == pytest.approx(9, rel=0.15)


def test_the_learned_weights_are_in_the_order_of_their_list():
    with open(WEIGHTS_FILE, encoding="utf-8") as file:
        assert [row["word"] for row in csv.DictReader(file)] == list(ws.WordPool("nyt-guesses"))


@pytest.mark.parametrize("mode", MODES)
def test_the_bundled_fit_gives_the_days_that_it_was_fitted_to(reference, mode):
    days = people_data.read_days(reference, mode).part(slice(None, None, 3))
    played = human_games.results(ws.Human(mode=mode), days, 1500)
    ours, theirs = played @ people_data.GUESSES, days.results @ people_data.GUESSES
    assert np.corrcoef(ours, theirs)[0, 1] > 0.97
    assert np.abs(ours - theirs).mean() < 0.09
    assert np.abs(played - days.results)[:, 0].mean() < 0.015


@pytest.mark.parametrize("mode", MODES)
def test_it_gives_the_wrong_guesses_of_those_days(reference, mode):
    with open(reference / "people/sample-guesses.csv", encoding="utf-8") as file:
        rows = {row["word"]: row for row in csv.DictReader(file)}
    real = np.array([[int(rows[w][f"{mode}{n}"]) for w in people_data.WORDS] for n in (1, 2, 3, 4)])
    days = people_data.read_days(reference, mode)
    simulated = sum(human_games.wrong_guesses(ws.Human(mode=mode), days, 500, 1)).sum(axis=0)[:4]
    shares = (counts / counts.sum(axis=1, keepdims=True) for counts in (real, simulated))
    assert np.minimum(*shares).sum(axis=1).min() > 0.8


def test_the_manuals_skill_plays_like_wordlebots_users(reference):
    days = people_data.read_days(reference, "normal", "days.csv")
    errors = human_games.results(ws.Human(skill=0.75), days, 200) - days.results
    assert abs((errors @ people_data.GUESSES).mean()) < 0.03


@pytest.mark.parametrize("mode", MODES)
def test_it_counts_the_games_that_it_records_on_answers_that_it_lacks(mode):
    play = {"player": ws.Human(WORDS, mode=mode), "answers": FAMILIES, "attempts": 20, "rng": 1}
    (chunk,) = ws.record_games(**play, max_guesses=6, by="game")
    counted = ws.simulate(**play, max_guesses=6).total_guesses
    assert counted.tolist() == chunk["turns"].reshape(-1, 20).sum(axis=1).tolist()


def test_it_keeps_to_hard_mode_after_a_row_that_broke_it():
    game = ws.Game.wordle(mode="hard").after("crane", "BBBBG").after("moist", "BBBBB")
    human = ws.Human(slipping=1, planning=0)
    (games,) = ws.record_games(human, game, 5, rng=1)
    assert {guess[-1] for guess in games["guess"]} == {"e"}
