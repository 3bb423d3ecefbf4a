"""The forms of openers that the search takes, and what it says of its result."""

import pickle

import pytest

import wordlesim as ws
from wordlesim import optimal

WORDS = list(ws.WordPool("answers"))[:150]
GAME = ws.Game(WORDS)
TAKERS = {
    "rank": lambda words: [guess.word for guess in GAME.rank(words=words)],
    "sweep": lambda words: list(ws.sweep(ws.Greedy(GAME), GAME, words).names),
    "openers": lambda words: list(optimal.openers(GAME, words)),
}


@pytest.mark.parametrize("names", TAKERS.values(), ids=TAKERS)
def test_every_call_takes_one_word_and_tuples(names):
    first, second = WORDS[:2]
    assert names(first) == names([first]) == names([(first,)]) == [first]
    assert sorted(names([first, (first, second)])) == [first, f"{first} {second}"]
    with pytest.raises(ws.WordleSimError, match="not the name of a bundled list"):
        names("words.txt")


def test_hangman_takes_one_secret():
    solver = ws.hangman.Solver(WORDS)
    assert repr(solver.evaluate(secrets=WORDS[0])) == repr(solver.evaluate(secrets=WORDS[:1]))


@pytest.mark.parametrize("goal", [{}, {"objective": "wins", "max_guesses": 3}])
def test_a_tuple_has_the_value_that_solve_finds_and_the_best_is_first(goal):
    entries = [tuple(WORDS[:2]), WORDS[2], tuple(WORDS[3:5]), WORDS[5]]
    table = optimal.openers(GAME, entries, **goal)
    assert len(table) == len(entries)
    for name, value in table.items():
        solution = optimal.solve(GAME, opener=name.split(), **goal)
        assert value == (solution.wins if goal else solution.total)
    assert list(table.values()) == sorted(table.values(), reverse=bool(goal))


def test_tuples_are_refused_with_a_checkpoint(tmp_path):
    with pytest.raises(ws.WordleSimError, match="only single openers"):
        optimal.openers(GAME, [WORDS[:2]], checkpoint=tmp_path / "work")


@pytest.mark.parametrize("weights", [None, range(1, 151)])
def test_the_bounds_count_what_the_objective_counts(weights):
    game = ws.Game(ws.WordPool(WORDS, weights))
    for goal in ({}, {"objective": "wins", "max_guesses": 2}):
        best = optimal.solve(game, **goal)
        value = best.value if weights else best.wins if goal else best.total
        assert best.lower_bound == best.upper_bound == value
        for cut in ({"breadth": 1}, {"time_limit": 0}):
            found = optimal.solve(game, **goal, **cut)
            assert found.lower_bound <= value
            assert found.upper_bound is None or value <= found.upper_bound


@pytest.mark.parametrize("opener", [["salet"], ["salet", "round"]])
@pytest.mark.sanitize
def test_unsolvable_names_a_score_and_words_that_cannot_all_be_won(opener, tmp_path):
    game = ws.Game.wordle(mode="normal")
    messages = set()
    for _ in range(2):  # the second call finds its proof in the checkpoint
        with pytest.raises(optimal.Unsolvable) as caught:
            optimal.solve(game, opener=opener, max_guesses=4, checkpoint=tmp_path / "work")
        messages.add(str(caught.value))
    error = pickle.loads(pickle.dumps(caught.value))
    assert messages == {str(error)}
    assert [guess for guess, _ in error.rows] == opener
    for guess, colors in error.rows:
        assert f"{guess}:{colors}" in str(error)
        game = game.after(guess, colors)
    assert sorted(error.words) == sorted(game.candidates)
    assert error.words[0] in str(error)
    with pytest.raises(optimal.Unsolvable):
        optimal.solve(game, max_guesses=4)
