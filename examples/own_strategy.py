"""A strategy of your own, beside the robot and the model of people, over a million games each."""

import numpy as np

import wordlesim as ws

game = ws.Game.wordle()
has_letter = (game.guesses.array[:, :, None] == np.arange(26)).any(axis=1)
commonness = has_letter @ has_letter.mean(axis=0)


def common_letters(batch: ws.Batch, rng: np.random.Generator) -> np.ndarray:
    """Of eight random candidates, play the one with the commonest letters, give or take."""
    options = np.array([batch.random_candidates() for _ in range(8)])
    values = commonness[options] + rng.normal(0, 0.05, options.shape)
    return options[values.argmax(axis=0), np.arange(len(batch))]


players = {
    "mine": ws.Policy(game, common_letters),
    "robot": ws.Robot("answers"),
    "human": ws.Human(),
}
for name, player in players.items():
    result = ws.simulate(player, game.answers, 432, max_guesses=6, rng=1)
    guesses = "{:.3f} to {:.3f}".format(*result.interval("mean_guesses"))
    greens = "{:.2%} to {:.2%}".format(*result.interval("all_greens_rate"))
    print(f"{name:6}{guesses} guesses, {greens} all greens, {result.loss_rate:.2%} lost")
