"""Every player is a Player, and each argument has one meaning."""

import pickle

import numpy as np
import pytest

import wordlesim as ws
from wordlesim import boards, optimal, text

WORDS = ["bat", "cat", "hat", "mat", "pat"]
START = ws.Game(WORDS, ["chm", "zzz"])
MIDDLE = START.after("zzz", "BBB").after("zzz", "BBB")


def first_candidate(batch, rng):
    return batch.game.answers_as_guesses[batch.candidate_mask().argmax(axis=1)]


def players_of(game):
    return {
        "robot": ws.Robot(game.candidates),
        "human": ws.Human(game.candidates),
        "greedy": ws.Greedy(game),
        "policy": ws.Policy(game, first_candidate),
        "tree": game.strategy(),
    }


KINDS = list(players_of(START))


@pytest.mark.parametrize("kind", KINDS)
def test_every_player_has_words_and_solves(kind):
    player = pickle.loads(pickle.dumps(players_of(START)[kind]))
    assert isinstance(player, ws.Player)
    assert set(player.words) >= set(WORDS)
    for answer in WORDS:
        _, turns = player.solve(ws.Puzzle(answer))
        assert turns == [(g, g == answer, ws.score(g, answer)) for g, _, _ in turns]
        assert turns[-1][0] == answer
    with pytest.raises(ws.WordleSimError, match=r"'rat' is not in the .* pool"):
        player.solve(ws.Puzzle("rat"))


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_an_opener_goes_to_a_copy_and_can_be_swept(kind):
    player = players_of(START)[kind]
    other = player.with_opener(["zzz", "chm"])
    assert [turn[0] for turn in other.solve(ws.Puzzle("pat"))[1][:2]] == ["zzz", "chm"]
    assert player.solve(ws.Puzzle("pat"))[1][0][0] != "zzz"
    found = ws.sweep(player, START, ["mat", ("zzz", "chm")], 3, rng=1)
    assert found["zzz chm"] == ws.simulate(other, START, 3, max_guesses=6, rng=1)


def test_a_tree_takes_no_opener():
    for call in (lambda tree: tree.with_opener("bat"), lambda tree: ws.sweep(tree, START)):
        with pytest.raises(ws.WordleSimError, match="its own opener"):
            call(START.strategy())


def test_a_policy_solves_as_it_simulates():
    policy = ws.Policy(START, first_candidate)
    assert [turn[0] for turn in policy.solve(ws.Puzzle("mat"))[1]] == WORDS[:4]
    with pytest.raises(ws.WordleSimError, match="neither won nor ruled out"):
        ws.Policy(START, lambda batch, rng: 0).solve(ws.Puzzle("mat"))


def test_a_robots_subclass_may_have_words_of_its_own():
    class Own(ws.Robot):
        def __init__(self):
            super().__init__(WORDS)
            self.words = "mine"

    assert ws.simulate(Own(), WORDS).games == 5


# A human plays otherwise in a later row, and has its own test in test_start.py.
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "human"])
def test_the_rows_already_played_count_for_every_player(kind):
    early = ws.simulate(players_of(START)[kind], START, 9, max_guesses=2, rng=1)
    player = players_of(MIDDLE)[kind]
    late = ws.simulate(player=player, answers=MIDDLE, attempts=9, max_guesses=np.int8(4), rng=1)
    assert (late.max_guesses, late.rows_played) == (4, 2)
    assert late.histogram.tolist() == [*early.histogram, 0, 0]
    assert late.mean_guesses == early.mean_guesses
    assert next(ws.record_games(player, MIDDLE, 9, max_guesses=4))["turn"].max() == 2
    with pytest.raises(ws.WordleSimError, match="no row is left of 2"):
        ws.simulate(player, MIDDLE, max_guesses=2)


@pytest.mark.parametrize("answers", [MIDDLE, MIDDLE.candidates])
def test_nothing_beats_the_optimal_tree_from_mid_game(answers, tmp_path):
    best = optimal.solve(MIDDLE, max_guesses=4, loss_cost=5).tree
    found = ws.compare({"best": best} | players_of(MIDDLE), answers, 200, max_guesses=4, rng=1)
    assert found.names[0] == "best"
    assert found.columns()["mean_cost"][0] == pytest.approx((4 * 2 + 3) / 5)
    assert found["best"].loss_rate == found["greedy"].loss_rate == 0.2
    assert found["policy"].loss_rate == 0.6
    found.save(tmp_path / "kept.json")
    assert ws.Comparison.load(tmp_path / "kept.json") == found


@pytest.mark.sanitize
def test_several_boards_count_rows_alike():
    def play(game, limit):
        return boards.simulate(game, 2, 50, opener="bat", max_guesses=limit, rng=1)

    early, late, endless = play(START, 3), play(MIDDLE, np.int64(5)), play(MIDDLE, None)
    assert (late.loss_rate, late.mean_guesses) == (early.loss_rate, early.mean_guesses)
    assert late.loss_rate > endless.loss_rate == 0
    assert (endless.max_guesses, boards.simulate(START, 2, 1).max_guesses) == (None, 7)
    assert len(boards.Boards(START, 2).rank(top=None)) >= len(WORDS)


def test_a_text_game_may_have_no_limit():
    env = text.TextGame(START, max_guesses=None)
    assert "as many guesses as you need" in env.reset(answer="pat")
    steps = [env.step("zzz") for _ in range(30)]
    assert (steps[-1].done, steps[-1].regret, env.step("pat").reward) == (False, 1, 1)
    assert len(list(text.positions(START, 2, max_guesses=None, rng=1))) == 2


@pytest.mark.sanitize
def test_unknown_answers_are_counted_apart(tmp_path):
    players, answers = players_of(START), [*WORDS, "rat", "sat", "vat"]
    found = ws.compare(players, answers, 4, rng=1)
    assert found.columns()["unknown_answers"].tolist() == [3] * 5
    assert found.columns()["unknown_rate"].tolist() == [3 / 8] * 5
    assert "<td>0.00%</td><td>3 (37.50%)</td>" in found._repr_html_()
    for name, player in players.items():
        assert found[name] == ws.simulate(player, answers, 4, max_guesses=6, rng=1)
        assert "3 unknown answers" in repr(found[name])
        with pytest.raises(ws.WordleSimError, match="'rat' is not in the"):
            ws.compare({name: player}, answers, max_guesses=None)
    found.save(tmp_path / "kept.json")
    assert ws.Comparison.load(tmp_path / "kept.json") == found


def test_a_loss_costs_no_less_than_a_win():
    with pytest.raises(ws.WordleSimError, match="at least max_guesses"):
        ws.compare(players_of(START), START, loss_cost=5.9)


def test_a_named_vocabulary_has_its_frequencies_and_the_likely_words():
    answers = ws.WordPool("answers")[::40]
    named, usual = (
        ws.simulate(p, answers, 5, rng=1) for p in (ws.Human("nyt-guesses"), ws.Human())
    )
    assert named == usual


def test_a_human_expects_likely_words_by_their_weights():
    human = ws.Human(WORDS, likely={"bat": 1, "cat": 1000}, opener="zzz", probing=0)
    games = next(ws.record_games(human, ["pat"], 200, rng=1))
    assert np.mean(games["guess"][games["turn"] == 2] == "cat") > 0.9


def test_a_mode_beside_a_game_must_be_its_own():
    hard = ws.Game(WORDS, mode="hard")
    assert text.TextGame(hard).game.mode == text.TextGame(hard, mode="hard").game.mode == "hard"
    with pytest.raises(ws.WordleSimError, match="the game given, which is in 'hard'"):
        text.TextGame(hard, mode="normal")


def test_an_environment_refuses_what_it_would_ignore():
    gym = pytest.importorskip("wordlesim.gym")
    with pytest.raises(ws.WordleSimError, match="the game given, which is in 'hard'"):
        gym.WordleEnv(ws.Game(WORDS, mode="hard"), mode="normal")
    with pytest.raises(ws.WordleSimError, match="an option of reset"):
        gym.WordleEnv(START).reset(options={"word": "bat"})


def test_a_game_takes_the_candidates_of_another_as_its_answers():
    before = ws.Game(ws.WordPool(["bat", "cat", "dog"], [1, 2, 3])).after("hat", "BGG")
    assert ws.Game(before, ["chm"]) == ws.Game(ws.WordPool(["bat", "cat"], [1, 2]), ["chm"])


def test_policies_with_other_openers_differ():
    policy = ws.Policy(ws.Game(["bat", "cat"]), lambda batch, rng: batch.random_candidates())
    assert policy != policy.with_opener("cat") == policy.with_opener(["cat"])


def test_boards_count_answers_equally_once_only_weights_of_zero_are_left():
    words = ["bat", "cat", "hat", "mat"]
    results = [
        boards.simulate(ws.Game(pool).after("bat", "BGG"), 2, 50, rng=1).histogram.tolist()
        for pool in (ws.WordPool(words, [1, 0, 0, 0]), words)
    ]
    assert results[0] == results[1]


def test_boards_refuse_openers_that_no_row_is_left_for():
    game = ws.Game(["bat", "cat", "hat"], ["zzz"]).after("zzz", "BBB")
    with pytest.raises(ws.WordleSimError, match="3 openers are more than the 2 guesses left"):
        boards.simulate(game, 2, 5, opener=["bat", "cat", "hat"], max_guesses=3)


def test_no_ranking_says_that_a_word_of_weight_zero_could_win():
    game = ws.Game(ws.WordPool(["bat", "cat", "hat", "mat"], [1, 1, 0, 0]), ["chm"])
    only_zeros = game.after("bat", "BGG").after("cat", "BGG")
    for here, possible in (game, {"bat", "cat"}), (only_zeros, {"hat", "mat"}):
        rankings = here.rank(), here.rank(words=game.guesses), boards.Boards(here, 2).rank()
        for ranking in *rankings, ws.assistant.advise(here):
            assert {guess.word for guess in ranking if guess.is_candidate} == possible
    assert [text.grade(game.after("bat", "BGG"), word).reward for word in ("cat", "hat")] == [1, 0]


def test_a_comparison_of_one_player_has_one_row(cli):
    assert "1 row." in "".join(cli("compare", "robot", "--attempts", 1)[1:])
