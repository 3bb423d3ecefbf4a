import pickle
from statistics import fmean

import wordlesim as ws
from benchmarks import peers
from benchmarks.report import baseline, jobs
from wordlesim import text
from wordlesim.optimal._values import STORE

STEPS, EPISODES = "steps of a game in text", 5000
REPLIES = [f"I guess [{word}]" for word in ["about", "river", "stone", "cloud", "apple", "month"]]
# TextArena downloads its word lists when it is imported, so it is given ours in their place.
TEXTARENA = f"""
import sys
from unittest.mock import MagicMock

sys.modules["nltk"] = sys.modules["nltk.corpus"] = MagicMock()
from textarena.envs.Wordle.env import WordleEnv

env = WordleEnv.__new__(WordleEnv)
env.word_length, env.num_guesses, env.word_list = 5, 6, input().split()
env._check_word = set(env.word_list).__contains__
print(flush=True)
for line in sys.stdin:
    for _ in range({EPISODES}):
        env.reset(num_players=1)
        for reply in {REPLIES}:
            env.get_observation()
            if env.step(reply)[0]:
                break
    print(flush=True)
"""


@jobs(STEPS)
def test_steps(measure):
    env = text.TextGame()

    def work():
        for _ in range(EPISODES):
            env.reset()
            for reply in REPLIES:
                if env.step(reply).done:
                    break

    measure(work, EPISODES * len(REPLIES), "steps", rounds=11)


@baseline("TextArena", STEPS)
def test_steps_textarena(measure):
    with peers.running("textarena", TEXTARENA) as play:
        play(" ".join(ws.WordPool("answers")))
        measure(play, EPISODES * len(REPLIES), "steps", rounds=11)


@jobs("regret after two of Human's guesses")
def test_regret(measure, benchmark):
    game, human, turns = ws.Game.wordle(), ws.Human(rng=1), []
    for answer in game.answers[::10]:
        if len(played := human.solve(ws.Puzzle(answer))[1]) > 2:
            here = game.after(*played[0][::2]).after(*played[1][::2])
            turns.append((here, played[2][0]))

    def work():
        STORE.clear()
        return [text.grade(*turn).exact for turn in turns]

    exact = measure(work, len(turns), "positions")
    benchmark.extra_info["exact_turns"] = fmean(exact)


@jobs("an opener's regret again, in a pickled copy")
def test_regret_in_a_copy(measure):
    env = text.TextGame()
    env.reset()
    pickled = pickle.dumps(env)
    regret = env.step("hello").regret
    assert measure(lambda: pickle.loads(pickled).step("hello").regret, rounds=51) == regret


@jobs("a new TextGame")
def test_new_game(measure):
    text.TextGame()
    measure(lambda: text.TextGame().reset(), rounds=1001)
