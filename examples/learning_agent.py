"""An agent that learns Wordle on 60 words by policy gradient, with NumPy alone.

It starts out knowing nothing, not even that a guess should fit the scores so far.
"""

import numpy as np

import wordlesim as ws

game, rng = ws.Game(ws.WordPool("answers")[::39]), np.random.default_rng(1)
batch, words = ws.Batch(game, 1024, rng=rng), len(game.guesses)
weights = np.zeros((words + 1, words))  # from the words that are left, and a constant, to a guess

for lesson in range(121):
    batch.reset()
    steps = []
    while not batch.done.all():
        seen = np.column_stack([batch.candidate_mask(), np.ones(len(batch))])
        seen /= np.linalg.norm(seen, axis=1, keepdims=True)
        logits = seen @ weights
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        guesses = (chances.cumsum(axis=1)[:, :-1] < rng.random((len(batch), 1))).sum(axis=1)
        steps.append((seen, np.eye(words)[guesses] - chances, ~batch.done))
        batch.step(guesses)
    rewards = -(batch.turns + 2.0 * ~batch.won)
    for seen, slope, playing in steps:
        advantage = (rewards - rewards[playing].mean()) * playing
        weights += 60 * seen.T @ (slope * advantage[:, None]) / len(batch)
    if lesson % 20 == 0:
        print(f"lesson {lesson:3}: {batch.won.mean():4.0%} won, {batch.turns.mean():.2f} guesses")
