"""Test each cause that docs/guides/study.md names, by changing that one thing. Margins are for
95%."""

import argparse
from itertools import pairwise

import numpy as np

import wordlesim as ws

parser = argparse.ArgumentParser(description="What makes games all green?")
parser.add_argument("--attempts", type=int, default=100, help="games on each answer")
ATTEMPTS = parser.parse_args().attempts
DRAWS, STUDENT = 10, 2.262  # Student's t for that many draws
rng = np.random.default_rng(1)
real = ws.SimpleWordPool()
SIZE, LENGTH = real.array.shape
letters = np.array(real.array)


def distinct(draw) -> ws.WordPool:
    """As many distinct strings as there are real words, from repeated draws of an array."""
    words: dict[str, None] = {}
    while len(words) < SIZE:
        words |= dict.fromkeys("".join(real.alphabet[i] for i in row) for row in draw().tolist())
    return ws.WordPool(list(words)[:SIZE])


def with_real_repeats() -> np.ndarray:
    """Letters as common as in English, which repeat within a string as they do within a word."""
    counts = np.bincount(letters.ravel())
    different = np.argsort(rng.exponential(size=(SIZE, len(counts))) / counts)[:, :LENGTH]
    first_place = (letters[:, :, None] == letters[:, None, :]).argmax(axis=2)
    strings = np.take_along_axis(rng.permuted(different, axis=1), first_place, axis=1)
    return rng.permuted(strings, axis=1)


def with_real_neighbors() -> np.ndarray:
    """Each letter follows the one before it as often as it does at that position in real words."""
    strings = letters.copy()
    for place in range(1, LENGTH):
        ours, theirs = (
            np.lexsort([rng.random(SIZE), rows[:, place - 1]]) for rows in (strings, letters)
        )
        strings[ours, place] = letters[theirs, place]
    return rng.permutation(strings)


def show_pool(name: str, draw) -> None:
    """The robot's rate, over several draws of a pool."""
    pools = (draw() for _ in range(DRAWS))
    games = max(1, ATTEMPTS // DRAWS) * SIZE
    rates = [ws.simulate(ws.Robot(p), p, games // len(p), rng=rng).all_greens_rate for p in pools]
    margin = STUDENT * np.std(rates, ddof=1) / DRAWS**0.5
    print(f"  {name:44}{np.mean(rates):7.2%} ± {100 * margin:.2f}")


def show_steps(title: str, players: dict, answers, attempts: int, max_guesses: int | None) -> None:
    """Each player's rate, and its change from the one before on the same answers."""
    played = ws.compare(players, answers, attempts, max_guesses=max_guesses, rng=rng)
    print(title)
    for before, name in pairwise([None, *players]):
        line = f"  {name:44}{played[name].all_greens_rate:7.2%}"
        line += f"  {played[name].mean_guesses:.2f} guesses"
        if before:
            change, _, high = played.difference(name, before, "all_greens_rate")
            line += f"  {100 * change:+.2f} ± {100 * (high - change):.2f}"
        print(line)


print("The structure of words")
show_pool("random letters", lambda: ws.SyntheticWordPool(rng=rng))
show_pool("English letters, anywhere", lambda: distinct(lambda: rng.permuted(letters)))
show_pool("those, repeated as seldom as in words", lambda: distinct(with_real_repeats))
show_pool("real words, scrambled", lambda: ws.ScrambledWordPool(rng=rng))
show_pool("English letters, by position", lambda: ws.PositionalWordPool(rng=rng))
show_pool("those, with real pairs of neighbors", lambda: distinct(with_real_neighbors))

print("The size of the common pool")
show_pool("any 2,000 real words", lambda: ws.WordPool(ws.WordPool(real, rng=rng).pick_n(2000)))

weighted = ws.WeightedWordPool()
picks = {"uniform picks": ws.Robot(real), "weighted picks": ws.Robot(weighted)}
show_steps("Equal answers", picks, real, ATTEMPTS, None)
by_weight = np.ceil(ATTEMPTS * weighted.weights / weighted.weights.mean()).astype(int)
show_steps("Weighted answers", picks, weighted, by_weight, None)

openers = {word: ws.Robot(real, opener=word) for word in ("estar", "tares", "sares", "sasas")}
show_steps("Openers: other places, and then fewer letters", openers, real, ATTEMPTS, None)

modes = {mode: ws.Human(mode=mode, skill=0.5) for mode in ("normal", "hard")}
show_steps("Hard mode's rule, at one skill", modes, "answers", 10 * ATTEMPTS, 6)

skills = {f"skill {skill}": ws.Human(skill=skill) for skill in (0, 0.25, 0.5, 0.75, 1)}
show_steps("The model's skill", skills, "answers", 10 * ATTEMPTS, 6)

candidates_only = ws.Game("answers", mode="strict")
from_slate = {
    "any answer that fits": ws.Robot("answers", opener="slate"),
    "the best that fits": ws.optimal.solve(candidates_only, opener="slate", max_guesses=None).tree,
    "the best of all words": ws.optimal.solve(ws.Game.wordle(), opener="slate").tree,
}
show_steps("Optimal play from slate", from_slate, "answers", ATTEMPTS, None)


def optimal_rate(guesses, opener: str) -> float:
    tree = ws.optimal.solve(ws.Game("answers", guesses), opener=opener).tree
    return ws.simulate(tree, "answers").all_greens_rate


# The order of the guesses decides between equally good trees.
tied = [optimal_rate(rng.permutation(list(real)).tolist(), "salet") for _ in range(DRAWS)]
print("Other optimal trees")
print(f"  {'from salet, with ties broken otherwise':44}{min(tied):7.2%} to {max(tied):.2%}")
print(f"  {'from crane':44}{optimal_rate(real, 'crane'):7.2%}")

result = ws.simulate(ws.Robot(real), real, ATTEMPTS, rng=rng)
different_letters = np.array([len(set(word)) for word in result.words])
print("Real answers")
for count in 5, 4, 3:
    rate = (result.all_greens / result.attempts)[different_letters == count].mean()
    print(f"  {f'with {count} different letters':44}{rate:7.2%}")
