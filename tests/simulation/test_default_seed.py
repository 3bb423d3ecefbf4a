"""With rng=None, a run draws its seed from the pool that the player was made from."""

import pytest

import wordlesim as ws

WORDS = list(ws.WordPool("answers"))[:200]


class Picker(ws.Player):
    def __init__(self, words):
        self.words = words

    def solve(self, puzzle):
        turns = []
        left = self.words
        while not turns or not turns[-1][1]:
            guess = left.pick()
            won, score = puzzle.guess(guess)
            turns.append((guess, won, score))
            knowledge = ws.KnowledgeBase(5)
            knowledge.add(guess, score)
            left = knowledge.filter(left)
        return True, turns


def policy(game):
    return ws.Policy(game, lambda batch, rng: batch.random_candidates())


PLAYERS = {
    "robot": ws.Robot,
    "human": ws.Human,
    "subclass": Picker,
    "policy": lambda pool: policy(ws.Game(pool)),
    "policy with more letters": lambda pool: policy(ws.Game(pool, ["ñandú"])),
    "policy with a fold": lambda pool: policy(ws.Game(pool, ws.WordPool(WORDS, fold="accents"))),
}
CALLS = {
    "batch": lambda game: ws.Batch(game, 50).random_candidates().tolist(),
    "boards": lambda game: ws.boards.simulate(game, 2, 2000).histogram.tolist(),
    "positions": lambda game: [found["rows"] for found in ws.text.positions(game, 3)],
}


def pool(seed):
    return ws.WordPool(WORDS, rng=seed)


def played(player):
    return ws.simulate(player, WORDS).total_guesses.tolist()


@pytest.mark.parametrize("make", PLAYERS.values(), ids=PLAYERS)
def test_the_pools_seed_repeats_a_program_whose_calls_differ(make):
    player = make(pool(1))
    first = played(player)
    assert first == played(make(pool(1)))
    assert first != played(player)
    assert played(make(pool(None))) != played(make(pool(None)))


@pytest.mark.parametrize("make", PLAYERS.values(), ids=PLAYERS)
def test_each_compared_player_uses_its_own_pools_seed(make):
    found = ws.compare({"unseeded": ws.Robot(WORDS), "seeded": make(pool(1))}, WORDS)
    assert found["seeded"] == ws.simulate(make(pool(1)), WORDS, max_guesses=6)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_call_on_a_game_uses_the_seed_of_its_answers(call):
    assert call(ws.Game(pool(1))) == call(ws.Game(pool(1))) != call(ws.Game(pool(2)))


def test_a_subclass_without_solve_is_told_to_define_it():
    with pytest.raises(TypeError, match=r"must define solve\(puzzle\)"):
        ws.simulate(type("Empty", (ws.Player,), {})(), WORDS)
