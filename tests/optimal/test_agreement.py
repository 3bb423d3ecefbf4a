"""Every call that claims best play agrees with one naive search."""

import math
import random
from fractions import Fraction
from functools import cache

import pytest

import wordlesim as ws
from tests import plain
from wordlesim import assistant, optimal, text

TRAP = ["bat", "cat", "hat", "mat"]


class Naive:
    """Values are (the weight lost, the guesses by weight), of which the least is the best.

    With a `price`, they compare by their sum instead, in which a loss counts as so many guesses.
    """

    def __init__(self, weights, mode, price=None):
        self.weights = weights
        self.mode = mode
        self.key = (lambda value: price * value[0] + value[1]) if price else None
        self.best = cache(self._best)

    def weigh(self, candidates):
        return sum(map(self.weights.get, candidates))

    def _best(self, candidates, legal, left):
        if not left:
            return self.weigh(candidates), 0
        useful = [w for w in legal if w in candidates or len(plain.split(w, candidates)) > 1]
        return min((self.of(guess, candidates, legal, left) for guess in useful), key=self.key)

    def of(self, guess, candidates, legal, left):
        lost, guesses = 0, self.weigh(candidates)
        for seen, part in plain.split(guess, candidates).items():
            if part != [guess]:
                later = tuple(w for w in legal if plain.allows(self.mode, guess, seen, w))
                more_lost, more_guesses = self.best(tuple(part), later, left - 1)
                lost, guesses = lost + more_lost, guesses + more_guesses
        return lost, guesses

    def means(self, game, limit):
        """The chance of losing and the expected guesses, by legal guess."""
        candidates = tuple(word for word in game.candidates if self.weights[word])
        legal = tuple(
            word
            for word in game.guesses
            if all(plain.allows(self.mode, guess, str(seen), word) for guess, seen in game.history)
        )
        left, weight = (limit or math.inf) - len(game.history), self.weigh(candidates)
        return {
            word: tuple(Fraction(x, weight) for x in self.of(word, candidates, legal, left))
            for word in legal
        }


# The reference adds these up exactly. The game gets them as floats, times one of the factors.
WHOLE = [[1], [1], [1, 2, 50], [0, 0, 1], [0, 1, 7]]
TYING = [[1, 1, 2, 4], [1, 2, 3], [0, 1, 2, 3, 5]]
SKEWED = [[1, 2, 3, 10**9], [1, 2, 10**12, 2 * 10**12], [1, 10**8, 10**16], [0, 1, 3, 10**40]]
FACTORS = [0.1, 1 / 3, 0.7, math.pi, 1e-200, 1e200]


def random_case(rng, mode, scales, factor):
    ending = rng.choice(["", "a", "aa"])
    words = [w + ending for w in plain.random_words(rng, 16, 3 - len(ending), "abcdefghi")]
    answers = words[: rng.choice([2, 3, 6, 12])]
    scale = rng.choice(scales)
    weights = {word: rng.choice(scale) for word in answers} | {answers[0]: 1}
    extra = [*words, *plain.random_words(rng, 6, 3, "abcdefghi"), "zzz"]
    guesses = list(dict.fromkeys(extra)) if rng.random() < 0.6 else None
    scaled = {word: weight * factor for word, weight in weights.items()}
    game = ws.Game(answers if scale == [1] else scaled, guesses, mode=mode)
    return game, weights, rng.choice([None, 2, 3, 4, 6, 9])


def regret(played, best):
    return 0 if played <= best else max(0, played[1] - best[1]) + 3 * (played[0] - best[0])


def check_advice(game, limit, means, guess):
    ranking = assistant.advise(game, max_guesses=limit, top=None, time_limit=None)
    assert [means[a.word] for a in ranking] == sorted(means[a.word] for a in ranking)
    assert means[ranking[0].word] == min(means.values())
    for advice in *ranking, assistant.value(game, guess, max_guesses=limit, time_limit=None):
        assert (1 - advice.win_chance, advice.expected_guesses) == pytest.approx(means[advice.word])
        assert advice.exact


def check_proofs(game, limit, means, weights):
    count = len(game.candidates) if game.answers.weights is None else 1
    assert optimal.openers(game, max_guesses=limit, workers=1) == {
        word: None if lost else pytest.approx(guesses * count)
        for word, (lost, guesses) in means.items()
    }
    lost, guesses = min(means.values())
    options = {"max_guesses": limit, "workers": 1}
    if lost:
        with pytest.raises(optimal.Unsolvable):
            optimal.solve(game, **options)
        options["loss_cost"] = 10_000
        priced = Naive(weights, game.mode, 10_000 - limit)
        guesses = min(map(priced.key, priced.means(game, limit).values()))
    solution = optimal.solve(game, **options)
    solution.tree.verify(game)
    assert (solution.value, solution.proven) == (pytest.approx(guesses), True)
    if not lost:
        assert means[next(iter(solution.tree))[0]] == min(means.values())


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("scales", [WHOLE, TYING, SKEWED], ids=["whole", "tying", "skewed"])
def test_proofs_advice_reviews_and_regret_agree_with_a_naive_search(mode, seed, scales):
    rng = random.Random(seed)
    factor = 1 if scales is WHOLE else FACTORS[seed % len(FACTORS)]
    game, weights, limit = random_case(rng, mode, scales, factor)
    naive, answer = Naive(weights, mode), rng.choice([w for w in weights if weights[w]])
    games, played, costs = [], [], []
    while answer not in played and len(played) < (limit or 5):
        means = naive.means(game, limit)
        wasted = [word for word in [*played, "zzz"] if word in means]
        guess = rng.choice(wasted if wasted and rng.random() < 0.6 else list(means))
        check_advice(game, limit, means, guess)
        check_proofs(game, limit, means, weights)
        costs.append(regret(means[guess], min(means.values())))
        games.append(game)
        played.append(guess)
        game = game.after(guess, ws.score(guess, answer))
    for turn, start in enumerate(games):
        review = assistant.review(start, answer, played[turn:], max_guesses=limit, time_limit=None)
        assert ([t.cost for t in review.turns], review.exact) == (pytest.approx(costs[turn:]), True)
    episode = text.TextGame(games[0], max_guesses=limit or 99)
    episode.reset(answer=answer)
    for guess, cost in zip(played, costs, strict=True):
        assert episode.step(guess).regret == pytest.approx(cost)


def test_strict_mode_bars_guesses_where_they_are_the_candidates():
    found = assistant.value(ws.Game([*TRAP, "chm"], mode="strict"), "bat", max_guesses=3)
    assert (found.win_chance, found.expected_guesses, found.exact) == (0.8, 2.2, True)
    game = ws.Game("answers", mode="strict")
    assert assistant.value(game, "slate", max_guesses=None).expected_guesses == 8145 / 2315
    assert assistant.value(game, "slate").win_chance < 1


def test_wasted_rows_can_lose_a_game_of_few_candidates():
    turns = assistant.review(ws.Game(TRAP[:2], ["zzz"]), "bat", ["zzz"] * 6).turns
    assert [turn.cost for turn in turns] == [1, 1, 1, 1, 2, 1.5]
    assert assistant.review(ws.Game(TRAP[:3], ["zzz"]), "bat", [*["zzz"] * 5, "bat"]).won


def test_a_word_of_weight_zero_is_not_guarded_against_but_is_in_the_tree(tmp_path):
    game = ws.Game(ws.WordPool(TRAP, [1, 1, 0, 0]), ["chm"])
    best = assistant.advise(game, max_guesses=2)[0]
    assert (best.word in TRAP[:2], best.expected_guesses) == (True, 1.5)
    assert not assistant.value(game, "hat").is_candidate
    for _ in range(2):
        solution = optimal.solve(game, max_guesses=2, checkpoint=tmp_path / "proof.json")
        assert (solution.value, len(solution.tree), solution.wins) == (1.5, 4, 2)
    assert optimal.solve(game, max_guesses=2, weighted=False).value == 2
