"""Train a chat model on Wordle with TRL's GRPO, rewarded for wins and for low regret.

pip install torch trl
python examples/trl_wordle.py HuggingFaceTB/SmolLM2-135M-Instruct --lessons 1000 --steps 1
"""

import argparse
import json
import re

from wordlesim import Game
from wordlesim.text import TextGame, positions

TURNS = 6
NO_WIN_COST = 3
UNPLAYED_TURN_COST = 1
JUNK_COST = 1.5


def for_tools(text):
    """TRL plays only tool calls, so the game must not ask for tags."""
    return re.sub("End your reply.*", "Use the tool `guess`.", text)


class Wordle:
    """For `environment_factory`. TRL offers each public method but two to the model as a tool."""

    def __init__(self):
        self._env = TextGame(max_guesses=TURNS)
        self._steps = []

    def reset(self, seed: int | None = None, answer: str | None = None, **columns) -> str:
        """The rollouts of a group share a row of the data set, and so a seed and an answer."""
        self._steps = []
        return for_tools(self._env.reset(seed=seed, answer=answer))

    def guess(self, word: str) -> str:
        """Play a guess, and see its marks.

        Args:
            word: A word of five letters.
        """
        if self._is_over():
            return "The game is over."
        self._steps.append(self._env.step(word))
        return for_tools(self._steps[-1].observation)

    def get_reward(self) -> float:
        """A guess costs its regret, but never more than an unplayed turn. Junk costs more."""
        played, cost = set(), 0
        for step in self._steps:
            if step.error or step.guess in played:
                cost += JUNK_COST
            else:
                cost += min(step.regret, UNPLAYED_TURN_COST)
                played.add(step.guess)
        if any(step.reward for step in self._steps):
            return 1 - cost
        return -NO_WIN_COST - UNPLAYED_TURN_COST * (TURNS - len(self._steps)) - cost

    def _is_over(self) -> bool:
        return bool(self._steps) and self._steps[-1].done


def lessons(count):
    """Positions as the rollouts that reach them, each ending in a call with its best guess."""
    start, env = Game.wordle(), Wordle()
    for position in positions(start, count, rng=1):
        game = start
        for row in position["rows"]:
            game = game.after(*row)
        messages = [{"role": "user", "content": env.reset(answer=game.candidates[0])}]
        for word, _ in position["rows"]:
            messages += [call(word), {"role": "tool", "name": "guess", "content": env.guess(word)}]
        yield [*messages, call(position["best"][0])]


def call(word):
    tool = {"type": "function", "function": {"name": "guess", "arguments": {"word": word}}}
    return {"role": "assistant", "content": "", "tool_calls": [tool]}


def teach(name, tokenizer, count, folder):
    """Fine-tune on lessons, so that a small model makes legal calls for GRPO to improve on."""
    import torch
    from datasets import Dataset
    from transformers.utils import get_json_schema
    from trl import SFTConfig, SFTTrainer

    tools = json.dumps([get_json_schema(Wordle().guess)])
    rows = [{"messages": messages, "tools": tools} for messages in lessons(count)]
    trainer = SFTTrainer(
        name,
        args=SFTConfig(folder, bf16=torch.cuda.is_available()),
        train_dataset=Dataset.from_list(rows, on_mixed_types="use_json"),
        processing_class=tokenizer,
    )
    trainer.train()
    trainer.save_model(folder)
    return folder


def train(name, lesson_count, steps, most_tokens, folder):
    import torch
    from datasets import Dataset
    from transformers import AutoTokenizer
    from trl import GRPOConfig, GRPOTrainer, chat_template_utils

    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    if not chat_template_utils.supports_tool_calling(tokenizer):  # as is so for SmolLM2
        tokenizer.chat_template = chat_template_utils.qwen3_chat_template
    if lesson_count:
        name = teach(name, tokenizer, lesson_count, f"{folder}/taught")
    rows = [{"prompt": [{"role": "user", "content": ""}], "seed": seed} for seed in range(10_000)]
    config = GRPOConfig(
        folder,
        max_steps=steps,
        num_generations=4,
        per_device_train_batch_size=4,
        max_completion_length=most_tokens,
        bf16=torch.cuda.is_available(),
        logging_steps=1,
    )
    GRPOTrainer(
        name,
        args=config,
        train_dataset=Dataset.from_list(rows),
        processing_class=tokenizer,
        environment_factory=Wordle,
    ).train()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a chat model on Wordle.")
    parser.add_argument("model", help="a name on Hugging Face, or a folder")
    parser.add_argument("--lessons", type=int, default=0, help="positions to fine-tune on first")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--tokens", type=int, default=512, help="the most in a game")
    parser.add_argument("--out", default="wordle-model", help="the folder to save it in")
    given = parser.parse_args()
    train(given.model, given.lessons, given.steps, given.tokens, given.out)
