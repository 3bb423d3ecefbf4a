"""A strategy of your own, beside the robot and the model of people."""

import numpy as np

import wordlesim as ws

game = ws.Game.wordle()
has_letter = (game.guesses.array[:, :, None] == np.arange(26)).any(axis=1).astype(np.int32)


def common_letters(batch: ws.Batch, rng: np.random.Generator) -> np.ndarray:
    """Play the candidate whose letters are commonest among the candidates; on a tie, the last."""
    candidates, starts, of_game = batch.positions()
    letters = has_letter[candidates]
    counts = np.add.reduceat(letters, starts[:-1])  # of each letter, in each position
    worth = np.einsum("ij,ij->i", letters, counts.repeat(np.diff(starts), axis=0))
    ranked = worth.astype(np.int64) * len(game.guesses) + candidates
    best = np.maximum.reduceat(ranked, starts[:-1]) % len(game.guesses)
    return best[of_game]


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
