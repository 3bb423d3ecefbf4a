"""How well the model of people tells green answers from others, on the chat's real games."""

import numpy as np

import wordlesim as ws
from wordlesim._study.real_games import WORDLE_GUESSES, counts, per_game

BANDS = 0, 0.05, 0.1, 0.2  # the least rate of the model in each
ATTEMPTS = 4000

answers = counts()["groups"]["chat"]["answers"]
games, seen = np.array(list(answers.values())).T
result = ws.simulate(ws.Human(), list(answers), ATTEMPTS, max_guesses=WORDLE_GUESSES, rng=1)
rates = result.all_greens / ATTEMPTS
for band, least in enumerate(BANDS, 1):
    inside = np.digitize(rates, BANDS) == band
    model = np.average(rates[inside], weights=games[inside])
    people, low, high = per_game(seen[inside], games[inside])
    print(
        f"from {least:3.0%}: {games[inside].sum():5,} games, model {model:5.1%}, "
        f"people {people:5.1%} ({low:.1%} to {high:.1%})"
    )
