"""Score a chat model on Wordle, beside the model of people and a greedy player.

pip install torch transformers
python examples/score_model.py HuggingFaceTB/SmolLM2-135M-Instruct --games 10
"""

import argparse
from statistics import fmean

import wordlesim as ws
from wordlesim.text import TextGame

GAME = ws.Game.wordle()


def chat_model(name, most_tokens):
    """A function from the messages so far to the next reply."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype="float32")

    def reply(messages):
        given = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_dict=True, return_tensors="pt"
        )
        tokens = model.generate(**given, max_new_tokens=most_tokens, do_sample=False)
        return tokenizer.decode(tokens[0, given["input_ids"].shape[1] :], skip_special_tokens=True)

    return reply


def replies_of(player, answer):
    """The same, for one of wordlesim's players."""
    guesses = iter([turn[0] for turn in player.solve(ws.Puzzle(answer))[1]])
    return lambda messages: next(guesses)


def play(env, answer, reply):
    """The steps of one game."""
    messages, steps = [{"role": "user", "content": env.reset(answer=answer)}], []
    while not (steps and steps[-1].done):
        messages.append({"role": "assistant", "content": reply(messages)})
        steps.append(env.step(messages[-1]["content"]))
        messages.append({"role": "user", "content": steps[-1].observation})
    return steps


def report(name, reply, games, seed=1):
    """Print a line for this player, and for each of the other two on the same answers."""
    env, answers = TextGame(GAME), ws.WordPool(GAME.answers, rng=seed).pick_n(games)
    human, greedy = ws.Human(rng=seed), ws.Greedy(GAME)
    players = {
        name: lambda answer: reply,
        "Human": lambda answer: replies_of(human, answer),
        "Greedy": lambda answer: replies_of(greedy, answer),
    }
    width = max(map(len, players))
    print(f"{'player':{width}}  legal  wins  regret")
    for label, for_answer in players.items():
        played = [play(env, answer, for_answer(answer)) for answer in answers]
        steps = [step for game in played for step in game]
        legal = fmean(step.error is None for step in steps)
        wins = fmean(game[-1].reward for game in played)
        mark = " " if all(step.exact for step in steps) else "~"
        regret = fmean(step.regret for step in steps)
        print(f"{label:{width}}  {legal:5.0%}  {wins:4.0%}  {mark}{regret:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Score a chat model on Wordle.")
    parser.add_argument("model", help="a name on Hugging Face, or a folder")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--tokens", type=int, default=256, help="the most in a reply")
    given = parser.parse_args()
    report(given.model, chat_model(given.model, given.tokens), given.games)
