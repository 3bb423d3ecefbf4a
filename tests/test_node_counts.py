"""The work that each exact search does on a fixed problem.

A lost pruning rule still gives the right totals, but it shows here. A refactoring leaves these
counts as they are. A change to a search updates them, and its commit says why they moved.
"""

import math
import random
from concurrent.futures import Future

import pytest

import wordlesim as ws
from wordlesim import nerdle, optimal, waffle
from wordlesim._base.tasks import StopFlag
from wordlesim.hangman._dictionary import Dictionary
from wordlesim.hangman._letters import LetterSearch
from wordlesim.optimal._root import Root
from wordlesim.waffle._board import read_colors
from wordlesim.waffle._solve import Lexicon, default_pool
from wordlesim.waffle._swaps import Swapper

ANSWERS = list(ws.WordPool("answers"))
TRAP = [word for word in ANSWERS if word.endswith(("ight", "atch", "ound", "ower"))]
GAMES = {
    "normal": (ws.Game.wordle, {"opener": "salet"}),
    "hard": (lambda: ws.Game.wordle(mode="hard"), {"opener": "salet"}),
    "strict": (lambda: ws.Game("answers", mode="strict"), {"opener": "slate", "max_guesses": None}),
    "every opener": (lambda: ws.Game(ANSWERS[::8], ANSWERS), {}),
    "a trap": (lambda: ws.Game(TRAP, ANSWERS, mode="hard"), {}),
    "families": (lambda: ws.Game("guesses").after("lants", "YBBBG"), {"opener": "prief"}),
    "narrow": (ws.Game.wordle, {"opener": "crane", "breadth": 3}),
    "wins": (ws.Game.wordle, {"opener": "raced", "objective": "wins", "max_guesses": 4}),
    "weighted": (
        lambda: ws.Game(ws.WordPool.named("answers", weighted=True), "guesses"),
        {"opener": "trace", "weighted": True},
    ),
    "long words": (lambda: nerdle.game(7), {"opener": "6+18=24"}),
}
TOTALS_AND_NODES = {
    "normal": (7920, 40_379),
    "hard": (8122, 26_289),
    "strict": (8145, 3272),
    "every opener": (804, 213),
    "a trap": (86, 496),
    "families": (1235, 15_339),
    "narrow": (7937, 75_154),
    "wins": (8248, 353_920),
    "weighted": (8559, 48_628),
    "long words": (20_477, 896),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_search_for_the_least_total(tier, monkeypatch, name):
    class Inline:
        """An executor with no threads, so that each task starts from what the last one found."""

        def submit(self, function, *arguments):
            future = Future()
            future.set_result(function(*arguments))
            return future

    searches, make = [], Root.new_search
    monkeypatch.setattr(
        Root, "new_search", lambda *given: searches.append(make(*given)) or searches[-1]
    )
    monkeypatch.setattr("wordlesim._base.tasks.EXECUTOR_WINDOW", 1)
    game, options = GAMES[name]
    total = optimal.solve(game(), executor=Inline(), **options).total
    assert (total, sum(search.bounds.nodes for search in searches)) == TOTALS_AND_NODES[name]


@pytest.mark.sanitize
def test_the_search_for_the_fewest_misses():
    group = Dictionary("english").of_length(14)
    search = LetterSearch(group.index)
    found = search.rank_exactly(group.matches("?" * 14, ""), StopFlag(), math.inf)
    assert (min(total for _, total, _ in found), search.nodes) == (2381, 88_063)


@pytest.mark.sanitize
def test_the_search_for_the_fewest_swaps():
    rng, swapper, swaps = random.Random(1), Swapper(), 0
    for _ in range(50):
        solution = bytes(rng.choices(range(14), k=40))
        swaps += len(swapper.shortest(bytes(rng.sample(solution, 40)), solution))
    assert (swaps, swapper.nodes) == (1222, 2628)


@pytest.mark.sanitize
def test_the_search_for_a_waffles_words():
    lexicon, steps = Lexicon(default_pool("english", 7)), 0
    for seed in range(10):
        board = waffle.generate(7, rng=seed)
        colors = read_colors(waffle.colors(board.letters, board.solution), 40)
        with lexicon.fillers.borrow() as filler:
            assert len(filler.solve(lexicon.encode(board.letters)[0], colors, 10, 2**62)) == 1
            steps += filler.steps
    assert steps == 7812
