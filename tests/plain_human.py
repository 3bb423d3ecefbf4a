"""The rules of the model of people, in plain Python, with the tables of a Human."""

import random
from collections import Counter

from tests import plain


class PlainHuman:
    def __init__(self, human, seed):
        engine = human._model
        self.random = random.Random(seed)
        self.chances = engine.chances
        self.is_hard = engine.mode == "hard"
        words = engine.vocabulary
        self.later = weights_of(words.later)
        self.early = weights_of(words.early.pool)
        self.probes = weights_of(words.probes)
        self.openers = weights_of(engine.favorites)
        self.is_likely = dict(zip(words.later, words.is_likely.tolist(), strict=True))
        factors = words.elusiveness.tolist() if engine.is_elusive else [1] * len(words.later)
        self.elusiveness = dict(zip(words.later, factors, strict=True))

    def play(self, answer):
        self.level = self.random.randrange(len(self.chances.planning))
        self.is_probing = True
        self.guesses = self.draw(self.openers, self.openers)
        candidates = list(self.later)
        while (last := self.guesses[-1]) != answer:
            self.colors = plain.colors(last, answer)
            self.hits = sum(letter in answer for letter in last)
            self.absent = set("".join(self.guesses)) - set(answer)
            candidates = [word for word in candidates if plain.colors(last, word) == self.colors]
            self.guesses.append(self.choose(candidates))
        return self.guesses

    def choose(self, candidates):
        turn, chances = len(self.guesses), self.chances
        chance = chances.probing[self.level] if turn == 1 else chances.probing_again
        may_probe = self.is_probing and len(candidates) > 2 and turn < 5
        wants_probe = may_probe and self.random.random() < chance[self.hits]
        probe = wants_probe and (self.slip() if self.is_hard else self.probe())
        self.is_probing = bool(probe) and not self.is_hard
        if probe:
            return probe
        may_plan = not wants_probe and len(candidates) > 1 and turn < 5
        plans = may_plan and self.random.random() < chances.planning[self.level]
        early = [word for word in candidates if word in self.early] if turn == 1 else []
        among = (early, self.early) if early else (candidates, self.later)
        if plans:
            return self.best_of(self.draw(*among, int(chances.imagined[self.level])))
        (word,) = self.draw(*among)
        if 1 < turn < 6:
            odds = chances.slip_odds[self.level] * chances.slip_by_turn[turn]
            odds *= chances.slip_by_greens[int(self.colors[0] == "G"), self.colors.count("G")]
            odds *= chances.slip_by_size[min(len(candidates), 255)] * self.elusiveness[word]
            if self.random.random() < odds / (1 + odds):
                return self.slip() or word
        return word

    def draw(self, words, weights, count=1):
        return self.random.choices(list(words), [weights[word] for word in words], k=count)

    def probe(self):
        tried = set("".join(self.guesses))
        word = min(self.draw(self.probes, self.probes, 20), key=lambda word: len(tried & set(word)))
        return None if word in self.guesses else word

    def slip(self):
        row = self.guesses[-1], self.colors
        legal = [word for word in self.early if plain.allows("hard", *row, word)]
        new = [
            word for word in legal and self.draw(legal, self.early, 5) if word not in self.guesses
        ]
        return min(new, key=lambda word: len(self.absent & set(word)), default=None)

    def best_of(self, words):
        counts = Counter(letter for word in words for letter in set(word))
        bonus = self.chances.likely_bonus[self.level] * len(words) ** 2 / 4

        def worth(word):
            pairs = sum(counts[letter] * (len(words) - counts[letter]) for letter in set(word))
            return pairs + bonus * self.is_likely[word]

        return max(words, key=worth)


def weights_of(pool):
    return dict(zip(pool, pool.weights.tolist(), strict=True))
