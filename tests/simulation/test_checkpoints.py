"""A checkpoint or a merge never mixes the games of two players."""

import argparse
import json
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import wordlesim as ws
from wordlesim._base import checkpoint
from wordlesim._play import by_opener, robot_engine
from wordlesim._simulation import run

RELEASED = Path(__file__).parents[1] / "released"
WORDS = ws.WordPool("answers")[::40]
MANY = ws.WordPool("answers")[::8]
WEIGHTED = ws.WordPool(WORDS, range(1, len(WORDS) + 1))
GAME = ws.Game(WORDS, ws.WordPool("answers")[::10])
MIDGAME = ws.Game(WEIGHTED, "answers", mode="hard").after("fuzzy", "BBBBB")
SMALL = ws.Game(["año", "oso", "sol"], ["más", "luz", "ésa"]).after("xxx", "BBB")
merge = ws.SimulationResult.merge


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVE", 0)
    monkeypatch.setattr(run, "_THREAD_GAMES", 20_000)


def interrupted(call, *arguments, **keywords):
    def stop(done, total):
        if done >= 0.3 * total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        call(*arguments, **keywords, progress=stop, workers=1)


def policy_with(settings, game=GAME):
    def choose(batch, rng):
        return batch.best_guesses() if settings.careful else batch.random_candidates()

    return ws.Policy(game, choose)


def robot_with(settings):
    class Dawdler(ws.Robot):
        def solve(self, puzzle):
            won, turns = super().solve(puzzle)
            is_slow = settings.careful and puzzle.solution == WORDS[9]
            return won, turns[:1] * is_slow + turns

    return Dawdler(WORDS)


def greedy_with(settings):
    return ws.Greedy(GAME, lambda sizes: -len(sizes) if settings.careful else sizes[0])


def pool_with(settings):
    class First(ws.WordPool):
        def pick(self):
            return self[0 if settings.careful else -1]

    return ws.Robot(First(WORDS))


@pytest.mark.parametrize("make", [policy_with, robot_with, greedy_with, pool_with])
@pytest.mark.parametrize("call", [ws.simulate, partial(ws.sweep, openers=WORDS[:3])])
def test_a_changed_setting_is_found_by_replaying_games(tmp_path, make, call):
    settings = argparse.Namespace(careful=False)
    path = tmp_path / "run"
    first = call(make(settings), WORDS, attempts=2, checkpoint=path)
    assert call(make(settings), WORDS, attempts=2, checkpoint=path) == first
    saved = path.read_bytes()
    settings.careful = True
    with pytest.raises(ws.WordleSimError, match=r"came out differently.*read_checkpoint"):
        call(make(settings), WORDS, attempts=2, checkpoint=path)
    assert path.read_bytes() == saved


def test_resuming_replays_only_a_part_of_the_games(tmp_path):
    games = []

    def choose(batch, rng):
        games.append(np.sum(batch.turns == 0))
        return batch.random_candidates()

    play = partial(ws.simulate, ws.Policy(GAME, choose), WORDS, 2000, checkpoint=tmp_path / "run")
    total = play().games
    games.clear()
    play()
    assert total / 8 <= sum(games) < total / 4


def test_players_of_one_name_do_not_merge_if_their_figures_disagree():
    game = ws.Game("answers")
    settings = argparse.Namespace(careful=False)
    casual = [ws.simulate(policy_with(settings, game), game, rng=seed) for seed in (1, 2)]
    assert merge(casual).attempts == 2
    settings.careful = True
    careful = ws.simulate(policy_with(settings, game), game, rng=3)
    assert careful.player == casual[0].player
    with pytest.raises(ws.WordleSimError, match="by far more than chance"):
        merge([casual[0], careful])


def test_a_difference_on_one_answer_is_found_too():
    settings = argparse.Namespace(careful=False)
    before = ws.simulate(robot_with(settings), WORDS[8:11], 150, rng=1)
    settings.careful = True
    with pytest.raises(ws.WordleSimError, match="more than chance"):
        merge([before, ws.simulate(robot_with(settings), WORDS[8:11], 150, rng=2)])


def test_one_players_runs_merge_whatever_their_sizes():
    robot = ws.Robot(WORDS)
    large = ws.simulate(robot, WORDS, 5000, max_guesses=4, rng=0)
    for seed in range(1, 200):
        small = ws.simulate(robot, WORDS, 1 + seed % 3, max_guesses=4, rng=seed)
        assert merge([large, small]).games == large.games + small.games


def test_a_player_is_known_by_its_words_and_not_their_form():
    def name(pool):
        return ws.simulate(ws.Robot(pool), ["aback"]).player

    assert name(WORDS[:3]) == name(list(WORDS[:3])) != name(WORDS[:4])
    assert name(WEIGHTED) == name(ws.WordPool(WORDS, WEIGHTED.weights * 0.1)) != name(WORDS)


@pytest.mark.parametrize(
    ("module", "constant", "value"),
    [(robot_engine, "_GAMES_A_SORT", 10**6), (by_opener, "_STRIPS_AN_OPENER", 4)],
)
@pytest.mark.parametrize("is_changed_first", [False, True])
@pytest.mark.parametrize("opener", [None, "crane"])
def test_a_position_does_not_depend_on_tuning(
    tmp_path, monkeypatch, module, constant, value, is_changed_first, opener
):
    first, second = getattr(module, constant), value
    if is_changed_first:
        first, second = second, first
    play = partial(ws.simulate, ws.Robot(MANY, opener=opener), MANY, 400, rng=1)
    monkeypatch.setattr(module, constant, first)
    whole = play()
    interrupted(play, checkpoint=tmp_path / "run")
    monkeypatch.setattr(module, constant, second)
    assert play(checkpoint=tmp_path / "run") == whole


def test_a_wrong_number_of_games_is_an_error(tmp_path):
    path = tmp_path / "run"
    play = partial(ws.simulate, ws.Robot(WORDS), WORDS, 2000, checkpoint=path)
    interrupted(play)
    document = json.loads(path.read_text())
    del document["checksum"]
    document["position"] -= 7
    path.write_text(json.dumps(document | {"checksum": checkpoint.digest(document)}))
    with pytest.raises(ws.WordleSimError, match="116,007 games in place of 116,000"):
        play()


@pytest.mark.parametrize("seed", [int, np.random.default_rng, np.random.SeedSequence])
@pytest.mark.parametrize("kind", [ws.Robot, ws.Human])
def test_a_players_own_seed_belongs_to_the_run(tmp_path, kind, seed):
    play = partial(ws.simulate, answers=WORDS, attempts=400, checkpoint=tmp_path / "run")
    player = kind(ws.WordPool(WORDS, rng=seed(1)))
    interrupted(play, player)
    with pytest.raises(ws.WordleSimError, match="another seed"):
        play(kind(ws.WordPool(WORDS, rng=seed(2))))
    whole = ws.simulate(kind(ws.WordPool(WORDS, rng=seed(1))), WORDS, 400)
    assert play(player) == whole  # although this call draws the player's second key
    assert play(kind(WORDS)) == whole
    with pytest.raises(ws.WordleSimError, match="another seed"):
        play(kind(ws.WordPool(WORDS, rng=seed(2))))


@pytest.mark.parametrize("seed", [[], ["--seed", 5]])
def test_a_random_pool_resumes_without_a_seed(tmp_path, cli, seed):
    command = ["simulate", "--pool", "scrambled", "--attempts", 1, "--json"]
    first = cli(*command, "--checkpoint", tmp_path / "run", *seed)
    again = cli(*command, "--checkpoint", tmp_path / "run")
    assert (first.status, again.status, again.out) == (0, 0, first.out)


@pytest.mark.parametrize("limit", [None, 3])
def test_finished_games_are_read_without_the_player(tmp_path, limit):
    path = tmp_path / "run"
    play = partial(ws.simulate, ws.Robot(WORDS), WEIGHTED, 1500, max_guesses=limit, rng=1)
    interrupted(play, checkpoint=path)
    part, whole = ws.read_checkpoint(path, WEIGHTED, 1500), play()
    reached = len(part.words)
    assert 1 < reached < len(WORDS)
    assert part.games == json.loads(path.read_text())["position"]
    assert (part.total_guesses[:-1] == whole.total_guesses[: reached - 1]).all()
    assert (part.max_guesses, part.player) == (limit, whole.player)
    assert part.weights.tolist() == whole.weights[:reached].tolist()
    with pytest.raises(ws.WordleSimError, match="its answers differ"):
        ws.read_checkpoint(path, WORDS[::-1], 1500)
    with pytest.raises(ws.WordleSimError, match="its attempts differ"):
        ws.read_checkpoint(path, WORDS)


def test_a_sweeps_finished_openers_are_read(tmp_path):
    path = tmp_path / "run"
    play = partial(ws.sweep, ws.Robot(WORDS), WORDS, attempts=50, max_guesses=3, loss_cost=9, rng=1)
    interrupted(play, WORDS[:12], checkpoint=path)
    part = ws.read_checkpoint(path, WORDS, 50, openers=WORDS[:12])
    whole = play(WORDS[: len(part)])
    assert (part.names, part.loss_cost) == (whole.names, 9)
    assert part.columns()["mean_cost"].tolist() == whole.columns()["mean_cost"].tolist()
    assert ws.read_checkpoint(path, WORDS, 50) == part
    with pytest.raises(ws.WordleSimError, match="its openers differ"):
        ws.read_checkpoint(path, WORDS, 50, openers=WORDS[1:13])


@pytest.mark.parametrize("fold", ["accents", {"á": "a", "é": "e"}])
def test_a_checkpoint_is_read_with_the_arguments_of_its_run(tmp_path, fold):
    answers = ["más", "mas", "sol", "ésa", "luz"]  # they take the player's fold
    player = ws.Greedy(ws.Game(ws.WordPool(answers[:-1], fold=fold)))
    whole = ws.simulate(player, answers, max_guesses=6, checkpoint=tmp_path / "run")
    assert whole.unknown_answers == 1
    assert ws.read_checkpoint(tmp_path / "run", answers) == whole
    openers = ["ESA", ("mas", "sol")]
    swept = ws.sweep(player, answers, openers, checkpoint=tmp_path / "sweep")
    assert ws.read_checkpoint(tmp_path / "sweep", answers, openers=openers) == swept


class Labelled(ws.Robot):
    def __init__(self, pool):
        super().__init__(pool)
        self.label = "first"
        self.tags = ["a", 1]
        self._notes = {"seen": 3}


# Release 0.3 wrote these files, and gave these histograms for the whole runs.
RESUMABLE = {
    "robot": (lambda: ws.Robot(WORDS), WORDS, 300, None, [0, 265, 6795, 8675, 1619, 46]),
    "by-opener": (
        lambda: ws.Robot(MANY),
        MANY,
        400,
        None,
        [0, 410, 19360, 56118, 34503, 5358, 247, 4],
    ),
    "subclass": (
        lambda: Labelled(MANY),
        MANY,
        400,
        None,
        [0, 410, 19360, 56118, 34503, 5358, 247, 4],
    ),
    "greedy": (lambda: ws.Greedy(GAME), WORDS, 1, None, [0, 0, 34, 24]),
    "greedy-midgame": (
        lambda: ws.Greedy(MIDGAME, "most-parts"),
        MIDGAME,
        1,
        6,
        [0, 0, 31, 6, 0, 0, 0],
    ),
    "widened": (lambda: ws.Greedy(SMALL), SMALL, 1, None, [0, 1, 2]),
    "tree": (GAME.strategy, WORDS, 1, None, [0, 0, 34, 24]),
}


def released(name, tmp_path):
    return Path(shutil.copy(RELEASED / f"{name}.json", tmp_path))


@pytest.mark.parametrize("name", RESUMABLE)
def test_a_checkpoint_of_version_1_resumes(tmp_path, monkeypatch, name):
    monkeypatch.setattr(robot_engine, "_GAMES_A_SORT", 10**6)
    make, answers, attempts, limit, histogram = RESUMABLE[name]
    path = released(f"run-{name}", tmp_path)
    for _ in range(2):  # the second time, the file is of the present version
        result = ws.simulate(make(), answers, attempts, max_guesses=limit, checkpoint=path)
        assert result.histogram.tolist() == histogram
        assert set(result.release.split(", ")) == {"0.3.0", ws.__version__}


def test_so_does_one_with_weights_and_an_opener(tmp_path):
    path = released("run-weighted", tmp_path)
    part = ws.read_checkpoint(path, WEIGHTED, 300)
    with pytest.raises(ws.WordleSimError, match="another run"):
        ws.simulate(ws.Robot(WORDS, opener="crane"), WEIGHTED, 300, max_guesses=3, checkpoint=path)
    robot = ws.Robot(WEIGHTED, opener="crane")
    result = ws.simulate(robot, WEIGHTED, 300, max_guesses=3, checkpoint=path)
    assert (result.games, part.games) == (17400, 6000)
    assert (result.histograms[:20] == part.histograms).all()
    assert result.mean_guesses == pytest.approx(2.357, abs=0.02)


def test_a_weighted_greedy_of_version_1_resumes_only_if_it_plays_alike(tmp_path):
    words = ["aae", "abb", "aec", "aed", "bbe", "bdb", "bea", "cad", "ddc", "dde", "ded"]

    def play(weights, **keywords):
        player = ws.Greedy(ws.Game(ws.WordPool(words, weights)), "expected-size")
        return ws.simulate(player, words, **keywords).total_guesses.tolist()

    weights = [0] + [1] * 10
    assert play(weights, checkpoint=released("run-greedy-zero", tmp_path)) == play(weights)
    path = released("run-greedy-tied", tmp_path)
    with pytest.raises(ws.WordleSimError, match=r"broke a tie.*read_checkpoint"):
        play([0.1, 0.4, 0.2, 0.3, 0.4, 0.1, 0.3, 0.4, 0.4, 0.3, 0.1], checkpoint=path)
    assert path.read_bytes() == (RELEASED / path.name).read_bytes()


def test_a_sweep_of_version_1_resumes(tmp_path):
    play = partial(ws.sweep, ws.Robot(WORDS), WORDS, WORDS[:12], 50)
    resumed = play(checkpoint=released("sweep-robot", tmp_path))
    assert resumed == play(rng=1)
    assert repr(resumed).endswith("'atone' leads, at a mean cost of 2.4217>")


@pytest.mark.parametrize(
    ("name", "make", "limit", "games", "mean"),
    [
        ("human", ws.Human, None, 6000, 3.8),
        ("policy", lambda: policy_with(argparse.Namespace(careful=False)), 3, 8192, 2.6),
    ],
)
def test_another_players_is_left_untouched_and_can_be_read(
    tmp_path, name, make, limit, games, mean
):
    path = released(f"run-{name}", tmp_path)
    with pytest.raises(ws.WordleSimError, match=r"release 0\.3\.0.*read_checkpoint"):
        ws.simulate(make(), WORDS, 300, max_guesses=limit, checkpoint=path)
    result = ws.read_checkpoint(path, WORDS, 300)
    assert (result.games, result.max_guesses, result.release) == (games, limit, "0.3.0")
    assert result.mean_guesses == pytest.approx(mean, abs=0.1)
    assert path.read_bytes() == (RELEASED / path.name).read_bytes()
    result.save(tmp_path / "result.json")
    assert ws.SimulationResult.load(tmp_path / "result.json") == result
    for attempts in 1, 299, 320:
        with pytest.raises(ws.WordleSimError, match="other attempts"):
            ws.read_checkpoint(path, WORDS, attempts)


def test_a_sweep_of_version_1_can_be_read():
    found = ws.read_checkpoint(RELEASED / "sweep-human.json", WORDS, 50, openers=WORDS[:12])
    assert (set(found.names), found.loss_cost) == (set(WORDS[:6]), 7)
    assert found[found.names[0]].games == 50 * len(WORDS)


def test_games_by_opener_are_not_read_before_their_end():
    with pytest.raises(ws.WordleSimError, match="not a fair sample"):
        ws.read_checkpoint(RELEASED / "run-by-opener.json", MANY, 400)
