import csv
import pickle
import random
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain


class SlowPool(ws.WordPool):
    def pick(self):
        return super().pick()


class Wrapped(ws.Robot):
    def solve(self, puzzle):
        return super().solve(puzzle)


class WrappedHuman(ws.Human):
    def solve(self, puzzle):
        return super().solve(puzzle)


WORDS = list(ws.WordPool("answers"))[::20]
PLAYERS = {
    "robot": ws.Robot(WORDS),
    "openers": ws.Robot(WORDS, opener=["qajaq", "fuzzy"]),
    "slow pool": ws.Robot(SlowPool(WORDS)),
    "subclass": Wrapped(WORDS),
    "human": ws.Human(WORDS, probing=0.5),
    "hard human": ws.Human(WORDS, mode="hard", probing=0.5),
    "human subclass": WrappedHuman(WORDS),
    "tree": ws.Game(WORDS).strategy(),
}


def games_of(*arguments, **keywords):
    games = defaultdict(list)
    for chunk in ws.record_games(*arguments, rng=1, **keywords):
        for game, answer, _, guess, code, count in zip(*chunk.values(), strict=True):
            assert code == plain.code(guess, answer)
            games[game, str(answer)].append((str(guess), count))
    return [(answer, turns) for (_, answer), turns in games.items()]


@pytest.mark.parametrize("limit", [1, 3, 9])
@pytest.mark.parametrize("name", PLAYERS)
def test_any_player_loses_at_the_limit_and_on_words_that_it_lacks(name, limit):
    answers, attempts = [*WORDS[:9], "zzzzö", "abbey"], [3, 1, 2] * 3 + [4, 4]
    result = ws.simulate(PLAYERS[name], answers, attempts, max_guesses=limit, rng=1)
    histograms, sums = np.zeros((11, limit + 1), int), np.zeros((2, 11), int)
    for answer, turns in games_of(PLAYERS[name], answers, attempts, max_guesses=limit):
        won = turns[-1][0] == answer
        greens = won and not any("Y" in plain.colors(guess, answer) for guess, _ in turns)
        histograms[answers.index(answer), len(turns) * won] += 1
        sums[:, answers.index(answer)] += greens, len(turns)
    assert result.histograms.tolist() == histograms.tolist()
    assert [result.all_greens.tolist(), result.total_guesses.tolist()] == sums.tolist()
    assert result.losses[-2:].tolist() == [4, 4]
    assert result.loss_rate == pytest.approx(np.mean(histograms[:, 0] / attempts))
    with pytest.raises(ws.WordleSimError, match=r"'zzzzö' is not in the .* max_guesses"):
        ws.simulate(PLAYERS[name], answers)


def test_the_exact_share_over_six_is_lost():
    words = ws.WordPool("answers")[::4]
    result = ws.simulate(ws.Robot(words), words, 5000, max_guesses=6, rng=1)
    low, high = result.interval("loss_rate", 0.999)
    assert low < 0.000343 < high < 0.0004


def test_a_tree_plays_its_paths_exactly():
    tree = PLAYERS["tree"]
    result = ws.simulate(tree, WORDS, 10**9)
    assert result.histogram.tolist() == (tree.histogram * 10**9).tolist()
    assert result.interval("mean_guesses") == (tree.mean, tree.mean)
    for answer, turns in games_of(tree, WORDS):
        assert [guess for guess, _ in turns] == tree.path(answer)
        assert turns[0][1] == len(WORDS)
    assert ws.study({"best": (tree, WORDS)}, max_guesses=9)["best"].mean_guesses == tree.mean


def test_a_tree_that_peeks_at_the_answer_is_refused(tmp_path):
    (tmp_path / "tree.csv").write_text("aa,bb\naa,cc\n")
    with pytest.raises(ws.WordleSimError, match="two guesses for one position"):
        ws.simulate(ws.Tree.load(tmp_path / "tree.csv"), ["bb"])


def check_human(words, mode, probing, answers, **more):
    """A guess that does not fit is a probe, or a slip that fits the last row. Returns the probes
    among second guesses."""
    probes, player = 0, ws.Human(words, mode=mode, probing=probing, **more)
    for answer, turns in games_of(player, answers, 3):
        rows, candidates = [], list(words)
        for guess, count in turns:
            assert count == len(candidates)
            assert all(plain.allows(mode, *row, guess) for row in rows)
            if rows and guess not in candidates:
                probes += len(rows) == 1
                assert len(rows) < 5
                assert count > 2 or plain.colors(rows[-1][0], guess) == rows[-1][1]
            rows.append((guess, plain.colors(guess, answer)))
            candidates = plain.split(guess, candidates)[rows[-1][1]]
        assert (turns[-1][0], len(dict(turns))) == (answer, len(turns))
    return probes


@pytest.mark.parametrize("mode", ["normal", "hard"])
@given(plain.word_lists())
def test_a_human_follows_the_rules_on_any_list(tier, mode, lists):
    weights = {word: random.Random(word).choice([0, 1, 1e9]) for word in lists[0]}
    check_human(weights | {lists[0][0]: 1}, mode, 1, lists[0][:5])
    check_human(weights | {lists[0][0]: 1}, mode, 0, lists[0][:5], opener=lists[0][-1])


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.slow
def test_a_human_probes_as_often_as_asked(mode):
    words = ws.WordPool.named("answers", weighted=True)
    never, half, always = (check_human(words, mode, p, WORDS[::2]) for p in (0, 0.5, 1))
    assert never == 0
    assert 0.3 * always < half < 0.7 * always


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


def test_skill_helps_and_at_one_skill_hard_mode_is_only_a_rule():
    players = {
        f"{mode} {skill}": ws.Human(mode=mode, skill=skill)
        for mode in ("normal", "hard")
        for skill in (0, 1)
    }
    found = ws.compare(players, WORDS, 200, rng=1)
    assert found.difference("normal 1", "normal 0")[2] < -0.05
    assert found.difference("hard 1", "normal 1")[1] > 0
    firsts = (games_of(players[name], WORDS, 1) for name in ("normal 0", "hard 0"))
    assert all(a[1][0] == b[1][0] for a, b in zip(*firsts, strict=True))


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


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_human_plays_as_people_did(reference, mode):
    with open(reference / "people/days.csv") as file:
        days = {
            day["answer"]: [int(day[key]) for key in ("fail", "s1", "s2", "s3", "s4", "s5", "s6")]
            for day in csv.DictReader(file)
            if day["mode"] == mode and day["date"] > "2024-06"
        }
    seen = np.array([np.divide(counts, sum(counts)) for counts in days.values()])
    result = ws.simulate(ws.Human(mode=mode), list(days), 3000, max_guesses=6, rng=1)
    played = result.histograms / 3000
    ours, theirs = (shares @ [7, 1, 2, 3, 4, 5, 6] for shares in (played, seen))
    assert np.corrcoef(ours, theirs)[0, 1] >= 0.85
    assert np.abs(ours - theirs).mean() <= 0.19
    assert np.abs(played.mean(0) - seen.mean(0)).max() <= 0.035


def test_a_human_has_the_all_greens_rate_of_a_chat(reference):
    words = [line[:5] for line in (reference / "people/chat-games.txt").read_text().splitlines()]
    result = ws.simulate(ws.Human(), ws.WordPool(words, [1] * len(words)), 200, max_guesses=6)
    assert result.all_greens_rate == pytest.approx(0.098, abs=0.015)


class OwnPool(ws.WordPool):
    """As a script for WordleSim has it."""

    def __init__(self, words):
        self.words = list(words)

    def pick(self):
        return self.words[-1]

    def size(self):
        return len(self.words)

    def word_length(self):
        return 5

    def apply_filter(self, function):
        return OwnPool(filter(function, self.words))


class OwnRobot(ws.Robot):
    def __init__(self, guesses):
        self.guesses = guesses

    def solve(self, puzzle):
        turns = []
        for guess in self.guesses:
            turns.append((guess, *puzzle.guess(guess)))
            if turns[-1][1]:
                break
        return turns[-1][1], turns


def test_a_pool_with_its_own_init_works_and_picks_the_answers():
    pool = OwnPool(WORDS)
    robot = ws.Robot(pool)
    assert robot.solve(ws.Puzzle(WORDS[0])).solution == WORDS[0]
    assert ws.run_simulation(robot, pool, 2, 5) == [(WORDS[-1], 5)] * 2
    assert ws.simulate(robot, pool).games == len(games_of(robot, pool)) == len(WORDS)


def test_a_robot_with_its_own_init_works_and_may_give_up():
    robot = OwnRobot(["aa", "bb"])
    assert ws.run_simulation(robot, ["bb"], 1, 3) == [("bb", 3)]
    result = ws.simulate(robot, ["bb", "cc"], 2, max_guesses=6)
    assert (result.losses.tolist(), result.total_guesses.tolist()) == ([0, 2], [4, 4])
    assert games_of(robot, ["bb"]) == [("bb", [("aa", -1), ("bb", -1)])]
    with pytest.raises(ws.WordleSimError, match="gave up on 'cc'"):
        ws.simulate(robot, ["cc"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ws.Human(mode="strict"), "one of normal, hard"),
        (lambda: ws.Human(probing=1, opener=["crane", "spilt"]), "these openers fix"),
        (lambda: ws.Human(probing=1.5), "from 0 to 1"),
        (lambda: ws.Human(openers=["ab"]), "openers have 2 symbols"),
        (lambda: ws.simulate(PLAYERS["robot"], WORDS, [1, 2]), "as many attempts, not 2"),
        (lambda: ws.simulate(PLAYERS["robot"], WORDS[:2], [1, 0]), "at least 1"),
        (lambda: ws.simulate(PLAYERS["robot"], WORDS, max_guesses=0), "at least 1"),
    ],
)
def test_bad_values_are_refused(call, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        call()
