"""Wordle as a TextArena environment, which downloads nothing and gives each turn's regret.

pip install textarena torch transformers
python examples/textarena_wordle.py HuggingFaceTB/SmolLM2-135M-Instruct
"""

import argparse

import textarena as ta
from textarena.envs.registration import register

from wordlesim.text import TextGame


class WordleEnv(ta.Env):
    """It takes the arguments of TextGame."""

    def __init__(self, game=None, **options):
        self.text = TextGame(game, **options)

    def reset(self, num_players=1, seed=None):
        prompt = self.text.reset(seed=seed)
        self.state = ta.SinglePlayerState(num_players=num_players)
        self.state.reset(game_state={}, player_prompt_function=lambda **_: prompt)

    def step(self, action):
        step = self.text.step(action)
        self.state.add_observation(action, ta.ObservationType.PLAYER_ACTION, from_id=0)
        self.state.add_observation(step.observation, ta.ObservationType.GAME_MESSAGE)
        self.state.step_info = {"regret": step.regret, "exact": step.exact, "error": step.error}
        if step.done:
            self.state.set_outcome(reward=step.reward, reason=step.observation)
        return self.state.step()


class Transcript(ta.wrappers.LLMObservationWrapper):
    """TextArena's own wrapper would show the last game, and its answer, after `reset`."""

    def reset(self, num_players=1, seed=None):
        self.full_observations.clear()
        return super().reset(num_players=num_players, seed=seed)


register("Wordlesim-v0", WordleEnv, default_wrappers=[Transcript])


def play(env, reply, seed):
    done = False
    env.reset(num_players=1, seed=seed)
    while not done:
        action = reply([{"role": "user", "content": env.get_observation()[1]}])
        done, info = env.step(action)
        print(repr(action), info)
    return env.close()[0][0]


if __name__ == "__main__":
    from score_model import chat_model

    parser = argparse.ArgumentParser(description="Let a chat model play in TextArena.")
    parser.add_argument("model", help="a name on Hugging Face, or a folder")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--tokens", type=int, default=256, help="the most in a reply")
    given = parser.parse_args()
    reply = chat_model(given.model, given.tokens)
    env = ta.make("Wordlesim-v0")
    for seed in range(given.games):
        print("reward", play(env, reply, seed))
