from collections import defaultdict

import numpy as np
import pytest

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


@pytest.mark.parametrize("opener", [None, "crane"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_human_whose_first_row_rules_out_all_its_words_stops_there(mode, opener):
    human = ws.Human(WORDS[:20], mode=mode, opener=opener)
    answers = list(ws.WordPool("answers"))[1::7]
    games = games_of(human, answers, 1, max_guesses=6)
    lengths = {answer: len(turns) for answer, turns in games}
    result = ws.simulate(human, answers, max_guesses=6, rng=1)
    assert 1 in result.total_guesses[result.losses > 0]
    assert result.total_guesses.tolist() == [lengths[answer] for answer in answers]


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
        (lambda: ws.Human(probing=1, opener=["crane", "spilt"]), "opener already fixes"),
        (lambda: ws.Human(probing=1).with_opener(["crane", "spilt"]), "opener already fixes"),
        (
            lambda: ws.simulate(
                ws.Human(openers="crony"), ws.Game.wordle().after("salet", "BYBBB")
            ),
            "games start after salet:BYBBB",
        ),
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
