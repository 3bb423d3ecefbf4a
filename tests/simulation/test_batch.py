import copy
import multiprocessing
import pickle
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given

import wordlesim as ws
import wordlesim.gym
from tests import plain, processes

SMALL = ws.Game(ws.WordPool.named("answers", weighted=True)[::9], mode="hard")


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@given(plain.word_lists(2))
def test_a_batch_goes_as_a_game_does_move_for_move(tier, mode, lists):
    rng = random.Random(len(lists[0]))
    start = ws.Game({word: rng.choice([1, 5]) for word in lists[0]}, lists[1], mode=mode)
    if len(lists[1]) % 2:
        start = start.after(lists[1][0], plain.colors(lists[1][0], lists[0][0]))
    answers = rng.choices(list(start.candidates), k=3)
    batch, games = ws.Batch(start, 66, max_guesses=None, rng=1), [start] * 3
    batch.reset([start.answers.index(word) for word in answers * 22])
    for _ in range(3):
        guesses = [rng.choice(list(game.legal_guesses)) for game in games]
        done = batch.done.copy()
        codes = batch.step([start.guesses.index(word) for word in guesses * 22])
        masks, legal, picks = batch.candidate_mask(), batch.legal_mask(), batch.random_candidates()
        for i, row in enumerate([63, 64, 65]):
            if not done[row]:
                assert codes[row] == plain.code(guesses[i], answers[i])
                games[i] = games[i].after(guesses[i], codes[row])
            assert start.answers[masks[row]] == games[i].candidates
            assert start.guesses[legal[row]] == games[i].legal_guesses
            assert batch.candidate_counts[row] == len(games[i].candidates)
            assert start.guesses[picks[row]] in games[i].candidates
            assert batch.won[row] == (games[i].history[-1][0] == answers[i])
        assert (np.packbits(masks, axis=1) == batch.candidate_mask(packed=True)).all()
        assert (np.packbits(legal, axis=1) == batch.legal_mask(packed=True)).all()


@pytest.mark.sanitize
def test_a_bad_guess_names_its_game_and_changes_none():
    batch = ws.Batch(SMALL, 2, max_guesses=2)
    batch.reset(0)
    batch.step(1)
    illegal = batch.legal_mask()[1].argmin()
    for guess, cause in [(illegal, "breaks hard"), (-1, "out of range"), (2**32, "out of range")]:
        with pytest.raises(ws.WordleSimError, match=f"game 1: .* {cause}"):
            batch.step([0, guess])
    assert batch.guesses.tolist() == [[1, -1]] * 2
    batch.step([0, 1])
    assert (batch.won.tolist(), batch.done.tolist()) == ([True, False], [True, True])
    batch.reset(where=[False, True])
    assert batch.turns.tolist() == [2, 0]
    with pytest.raises(ValueError, match="WRITEABLE"):
        batch.turns.flags.writeable = True


def any_candidate(batch, rng):
    return np.where(
        rng.random(len(batch)) < 0.5, batch.random_candidates(), batch.random_candidates()
    )


def test_the_robots_strategy_as_a_policy_has_its_exact_odds():
    pool = ws.WordPool.named("answers", weighted=True)[::4]
    result = ws.simulate(ws.Policy(ws.Game(pool), any_candidate), pool, 1000, rng=1)
    for statistic, exact in ("all_greens_rate", 0.243978944), ("mean_guesses", 2.708055142):
        low, high = result.interval(statistic, 0.999)
        assert low < exact < high


def test_a_seed_fixes_a_policys_games(cluster):
    def play(**run):
        return ws.simulate(*arguments, max_guesses=3, rng=1, **run)

    arguments = ws.Policy(SMALL, any_candidate), [*SMALL.answers, "zzzzz"], 200
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        result = play(executor=executor)
    assert (
        play(workers=1)
        == play(workers=3)
        == result
        == play(executor=cluster.get_executor(pure=False))
    )
    chunks = list(ws.record_games(*arguments, max_guesses=3, rng=1))
    assert sum(len(chunk["game"]) for chunk in chunks) == result.total_guesses.sum()
    assert sum((c["guess"] == c["answer"]).sum() for c in chunks) == result.histogram[1:].sum()


def test_a_policy_that_makes_no_progress_is_an_error():
    with pytest.raises(ws.WordleSimError, match="neither won nor ruled out"):
        ws.simulate(ws.Policy(SMALL, lambda batch, rng: 0), SMALL.answers)


@processes.measures_memory
def test_a_million_games_fit_in_a_gigabyte():
    code = "import wordlesim as ws; ws.Batch(ws.Game.wordle(), 10**6).step(5000)"
    assert processes.peak_megabytes(code) < 1000


@pytest.mark.sanitize
def test_the_small_things():
    game = SMALL.after("crane", 0)
    assert {game: 1}[SMALL.after("CRANE", "BBBBB")] == 1
    assert game != SMALL
    assert ws.colors([[37]], 5).tolist() == [[[1, 0, 1, 1, 0]]]
    assert list(game.answers[[2, 0]]) == [game.answers[2], game.answers[0]]
    for by in "entropy", "worst-case", len:
        for best in game.rank(by):
            assert game.values(by)[game.guesses.index(best.word)] == pytest.approx(best.value)
    tree = SMALL.strategy(opener=SMALL.answers[5])
    path = max(tree, key=len)
    assert tree.next_guess([(tree.opener, ws.score(path[0], path[-1]))]) == path[1]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_gymnasium_accepts_the_environment(mode):
    check_env(gymnasium.make("wordlesim/Wordle-v0", mode=mode, render_mode="ansi").unwrapped)


def test_the_vector_environment_resets_on_the_next_step():
    game = ws.Game(["ab"], ["ac", "cc"], mode="hard")
    envs = gymnasium.make_vec("wordlesim/Wordle-v0", 3, game=game, render_mode="ansi")
    assert isinstance(envs, wordlesim.gym.WordleVectorEnv)
    envs.reset(seed=1)
    seen, rewards, ended, _, info = envs.step(np.array([2, 0, 0]))
    assert (rewards.tolist(), ended.tolist()) == ([0, -1, -1], [True, False, False])
    assert (seen[1, 0].tolist(), info["action_mask"][1].tolist()) == ([[1, 3], [3, 1]], [1, 0, 1])
    assert envs.render()[1] == "ac 🟩⬛\n"
    seen, rewards, ended, _, _ = envs.step(np.array([1, 1, 2]))
    assert (rewards.tolist(), ended.tolist(), seen[0].any()) == (
        [0, -5, 0],
        [False, True, True],
        False,
    )


@pytest.mark.exhaustive
def test_the_example_agent_learns():
    script = Path(__file__).parents[2] / "examples" / "learning_agent.py"
    lines = subprocess.check_output([sys.executable, script], text=True).splitlines()
    first, *_, last = (int(line.split(":")[1].split("%")[0]) for line in lines)
    assert first < 20 < 90 < last


def test_an_environment_refuses_a_mode_that_its_game_contradicts():
    gym = pytest.importorskip("wordlesim.gym")
    with pytest.raises(ws.WordleSimError, match="the game given, which is in 'normal'"):
        gym.WordleEnv(ws.Game.wordle(), mode="hard")


def test_a_seed_fixes_what_follows_an_illegal_guess():
    def play():
        env = wordlesim.gym.WordleEnv(SMALL)
        env.reset(seed=2)
        return env.step(env.step(1)[4]["action_mask"].argmin())

    (seen, reward, ended, _, info), *others = (play() for _ in range(5))
    assert (reward, ended) == (-5, True)
    assert all(
        (o[0] == seen).all() and (o[4]["action_mask"] == info["action_mask"]).all() for o in others
    )


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_vector_environment_truncates_and_its_masks_are_the_callers(mode):
    game = ws.Game(["ab"], ["cc"], mode=mode)
    envs = gymnasium.make_vec("wordlesim/Wordle-v0", 2, game=game, max_episode_steps=2)
    envs.reset()
    envs.action_masks()[0] = False
    steps = [envs.step([0, 0]) for _ in range(3)]
    assert steps[0][4]["action_mask"].all()
    assert [(s[1][0], s[2][0], s[3][0]) for s in steps] == [(-1, 0, 0), (-1, 0, 1), (0, 0, 0)]
    assert not steps[2][0].any()


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_vector_environments_masks_can_be_sampled_from(mode):
    envs = wordlesim.gym.WordleVectorEnv(3, mode=mode)
    envs.action_space.seed(1)
    masks = envs.reset(seed=1)[1]["action_mask"]
    for _ in range(4):
        _, rewards, _, _, info = envs.step(envs.action_space.sample(tuple(masks)))
        masks = info["action_mask"]
        assert rewards.min() >= -1
        assert (masks == envs.action_masks()).all()
        assert masks[2, envs.single_action_space.sample(masks[2])]
    assert masks.all() == (mode == "normal")


def test_a_step_in_normal_mode_writes_no_mask():
    envs = wordlesim.gym.WordleVectorEnv(64)
    envs.reset()
    masks = envs.step(np.zeros(64, int))[4]["action_mask"]
    assert (masks.shape, masks.strides[0], masks.flags.writeable) == ((64, 12_972), 0, False)


def test_an_environment_names_bad_calls():
    envs = wordlesim.gym.WordleVectorEnv(2, SMALL)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    for actions in 0, [0], [], [[0], [0, 1]], [0, 2**64]:
        with pytest.raises(ws.WordleSimError, match=r"2 games need|flat list|out of range"):
            envs.step(actions)
    with pytest.raises(ws.WordleSimError, match="reset_mask must be a mask of 2 bools"):
        envs.reset(options={"reset_mask": 1})
    with pytest.raises(ws.WordleSimError, match="max_guesses"):
        wordlesim.gym.WordleEnv(max_guesses=2**31)


def test_an_unknown_render_mode_is_refused_only_in_rendering():
    with pytest.warns(UserWarning, match="rgb_array"):  # as Stable-Baselines3 makes it
        env = gymnasium.make("wordlesim/Wordle-v0", render_mode="rgb_array")
    env.reset()
    with pytest.raises(ws.WordleSimError, match="ansi"):
        env.unwrapped.render()


def test_an_option_fixes_the_answers():
    env, envs = wordlesim.gym.WordleEnv(), wordlesim.gym.WordleVectorEnv(2)
    abbey, crate = map(env.game.guesses.index, ["abbey", "crate"])
    env.reset(options={"answer": "ABBEY"})
    assert env.step(abbey)[1:3] == (0, True)
    for answer, won in ("crate", [0, 1]), (np.array(["abbey", "crate"]), [1, 1]):
        envs.reset(options={"answer": answer})
        assert envs.step([abbey, crate])[2].tolist() == won
    envs.reset(options={"answer": "abbey"})
    envs.reset(options={"answer": ["crate"], "reset_mask": np.array([False, True])})
    assert envs.step([abbey, crate])[2].all()
    for options, cause in [
        ({"answer": "aahed"}, "not a candidate"),
        ({"answer": ["abbey"] * 3}, "need as many"),
        ({"word": "abbey"}, "answer"),
    ]:
        for each in env, envs:
            with pytest.raises(ws.WordleSimError, match=cause):
                each.reset(options=options)
    with pytest.raises(TypeError, match="an answer"):
        env.reset(options={"answer": 5})


CLONES = [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]


@pytest.mark.parametrize("clone", CLONES)
@pytest.mark.parametrize("turns", range(3))
def test_a_copy_of_an_environment_goes_on_alike_and_apart(clone, turns):
    def go_on(env):
        seen = []
        for _ in range(12):
            action = env.action_space.sample(env.unwrapped.action_masks().view(np.int8))
            rows, reward, ended, *_ = env.step(action)
            seen.append((rows.tolist(), reward, ended))
            if ended:
                env.reset()
        return seen

    env = gymnasium.make("wordlesim/Wordle-v0", game=SMALL)
    env.reset(seed=2)
    env.action_space.seed(1)
    for _ in range(turns):  # the second is illegal, and ends the game
        env.step(env.unwrapped.action_masks().argmin())
    other = clone(env)
    assert go_on(env) == go_on(other)


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_of_a_batch_has_each_games_turn_and_stream(clone):
    batch = ws.Batch(SMALL, 70, max_guesses=None, rng=1)
    for turn in range(3):
        batch.step(batch.random_candidates())
        batch.reset(where=np.arange(70) % 5 == turn)
    other = clone(batch)
    for each in batch, other:
        each.reset(where=np.arange(70) < 9)
        each.step(each.random_candidates())
    for name in "guesses", "codes", "turns", "won", "done", "candidate_counts":
        assert (getattr(batch, name) == getattr(other, name)).all()
    assert (batch.candidate_mask() == other.candidate_mask()).all()
