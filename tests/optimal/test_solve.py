import csv
import json
import math
import random
from contextlib import nullcontext
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import wordlesim as ws
from tests import plain, processes
from wordlesim import optimal
from wordlesim._base.tasks import StopFlag
from wordlesim._native.cache import Cache
from wordlesim.optimal import _fixed, _root, _schedule, _solve
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._opening import Opening
from wordlesim.optimal._root import Limits
from wordlesim.optimal._search import UNSOLVABLE, Search
from wordlesim.optimal._views import Views

MODES = ["normal", "hard", "strict"]


def naive_totals(game, left):
    legal = tuple(filter(game.is_legal, game.guesses))
    return naive_search(game.mode, tuple(game.candidates), legal, left)


@plain.remembered
def naive_search(mode, candidates, legal, left):
    """Each legal opener's least total, by trying every guess everywhere with no bounds."""

    @cache
    def after(guess, candidates, legal, left):
        total = len(candidates) if left > 0 else math.inf
        for seen, part in plain.split(guess, candidates).items():
            if part != [guess] and left > 0:
                allowed = tuple(word for word in legal if plain.allows(mode, guess, seen, word))
                total += best(tuple(part), allowed, left - 1)
        return total

    @cache
    def best(candidates, legal, left):
        useful = [g for g in legal if g in candidates or len(plain.split(g, candidates)) > 1]
        return min(after(guess, candidates, legal, left) for guess in useful)

    return {guess: after(guess, candidates, legal, left) for guess in legal}


def random_game(seed, mode):
    """A small game with families of words that differ in a letter, perhaps mid-game."""
    rng = random.Random(seed)
    length, alphabet = rng.choice([2, 3, 3, 4, 6, 11, 16]), "abcdefg"[: rng.randint(3, 7)]
    stem = rng.choices(alphabet, k=length)

    def word():
        changed = rng.sample(range(length), rng.choice([1, 1, 2, min(3, length)]))
        return "".join(rng.choice(alphabet) if i in changed else c for i, c in enumerate(stem))

    answers = [word() for _ in range(rng.randint(1, 14))]
    game = ws.Game(
        answers, rng.choice([None, [word() for _ in range(rng.choice([8, 8, 40]))]]), mode=mode
    )
    if rng.random() < 0.3 and (guess := word()) != answers[0]:
        game = game.after(guess, ws.score(guess, answers[0]))
    limit = rng.choice([None, None, 1, 2, 3, 3, 4, 4, 5])
    return game, limit and max(limit, len(game.history) + 1)


@pytest.mark.parametrize("mode", MODES)
def test_small_random_games_agree_with_a_naive_search(tier, mode, monkeypatch):
    for seed in range(len(tier) * 1000, len(tier) * 1000 + 120):
        game, limit = random_game(seed, mode)
        # With no room for scores, every scan goes through the bounds on parts.
        monkeypatch.setattr(_root, "_LEAST_MATRIX_BYTES", 0 if seed % 4 == 0 else 1 << 20)
        expected = naive_totals(game, math.inf if limit is None else limit - len(game.history))
        options = {"max_guesses": limit, "cache_mib": seed % 2, "workers": 1 + seed % 3}
        table = optimal.openers(game, **options)
        assert {word: total or math.inf for word, total in table.items()} == expected, seed
        opener = min(expected, key=expected.get)
        if expected[opener] == math.inf:
            with pytest.raises(optimal.Unsolvable):
                optimal.solve(game, **options)
            continue
        solution = optimal.solve(game, **options)
        solution.tree.verify(game, max_guesses=limit)
        assert (solution.total, solution.lower_bound) == (expected[opener],) * 2, seed
        assert solution.proven
        assert solution == optimal.solve(game, opener=opener, **options)
        narrow = optimal.solve(game, breadth=1, **options)
        assert narrow.lower_bound <= solution.total <= (narrow.total or math.inf)
        assert not narrow.proven or narrow.total == solution.total


@pytest.mark.parametrize("mode", MODES)
def test_so_do_games_of_large_families_near_their_limit(mode):
    verdicts = set()
    for seed in range(25):
        rng = random.Random(seed)
        stems = plain.random_words(rng, 2, 3, "abc")
        answers = [
            stem[:place] + letter + stem[place:]
            for stem, place in zip(stems, rng.choices(range(4), k=2), strict=False)
            for letter in rng.sample("abcdefgh", rng.randint(5, 7))
        ]
        game = ws.Game(answers, plain.random_words(rng, 6, 4, "aabbccdefgh"), mode=mode)
        limit = rng.randint(4, 5)
        table = optimal.openers(game, max_guesses=limit, workers=1)
        assert {w: total or math.inf for w, total in table.items()} == naive_totals(game, limit)
        verdicts |= {total is None for total in table.values()}
    assert verdicts == {False, True}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("goal", [{}, {"loss_cost": 9}, {"objective": "wins"}])
@pytest.mark.sanitize
def test_slices_and_stages_change_neither_total_nor_tree(mode, goal, monkeypatch):
    for seed in range(8):
        rng = random.Random(seed)
        words = plain.random_words(rng, 260, 4, "abcdefghi")
        game, limit = ws.Game(words[:150], words, mode=mode), rng.choice([4, 5, 8])
        given = {"opener": words[-1], "max_guesses": limit, **goal}
        with monkeypatch.context() as patch:
            (total,) = optimal.openers(game, words[-1:], max_guesses=limit, **goal).values()
            whole = None if total is None else optimal.solve(game, **given)
            for name in "_SLICED_SIZE", "_SIZE_A_SLICE", "_SMALL_SIZE":
                patch.setattr(_fixed, name, 4)
            for cut in {}, {"time_limit": 3600}:
                with pytest.raises(optimal.Unsolvable) if whole is None else nullcontext():
                    assert optimal.solve(game, **given, **cut) == whole, seed
            assert whole is None or whole.proven


@plain.remembered
def plain_totals(answers, openers):
    """Each opener's least total, where any of the words may be guessed and no game is too long.

    The only bound is that n candidates take at least 2n - 1 guesses.
    """
    colors = {g: {a: plain.colors(g, a) for a in answers} for g in (*answers, *openers)}

    def parts_of(guess, candidates):
        parts = {}
        for word in candidates:
            if word != guess:
                parts.setdefault(colors[guess][word], []).append(word)
        return frozenset(map(tuple, parts.values()))

    def bound(parts):
        return sum(2 * len(part) - 1 for part in parts)

    @cache
    def best(candidates):
        if len(candidates) <= 2:
            return bound([candidates])
        least = math.inf
        for parts in sorted({parts_of(guess, candidates) for guess in colors}, key=bound):
            if bound(parts) >= least:
                break
            if candidates not in parts:
                least = min(least, sum(map(best, parts)))
        return len(candidates) + least

    return {word: len(answers) + sum(map(best, parts_of(word, answers))) for word in openers}


@pytest.mark.parametrize("seed", range(2))
def test_sharing_out_bounds_changes_no_total(tier, seed):
    """Poor openers leave parts that are large enough for each kind of sharing."""
    answers = tuple(random.Random(seed).sample(list(ws.WordPool("answers")), 300))
    openers = ("fuzzy", "mamma", "qajaq", "vivid", "xylyl")
    game, expected = ws.Game(answers, openers), plain_totals(answers, openers)
    assert optimal.openers(game, openers, max_guesses=None, workers=1) == expected
    words = ws.WordPool([*answers, *openers])
    for opener, total in expected.items():
        # Only a search with a limit shares it out. Any bound that is too high passes a tight one.
        for limit in range(total - 12, total + 3):
            views = Views(words.array, len(answers), 27, "normal", False, 1 << 20)
            search = Search(Bounds(views), Cache(1 << 20), 20, 0, None, None)
            opening = Opening(search, (words.index(opener),))
            opening.watch(Limits(StopFlag()))
            assert min(limit, total) <= opening.total(limit) <= total


@pytest.mark.exhaustive
def test_every_allowed_word_can_be_won_within_six():
    solution = optimal.solve(ws.Game("guesses"), opener="lants")
    solution.tree.verify(ws.Game("guesses"), max_guesses=6)
    assert (solution.total, solution.proven) == (52_896, True)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("length", "size"), [(4, 700), (7, 450)])
def test_matrices_and_reduced_views_change_no_total(tier, mode, length, size):
    """With no matrix, or with a breadth that covers all, the search takes other paths."""
    words = plain.random_words(random.Random(1), size, length, "abcdefgh"[: 12 - length])
    letters = ws.WordPool(words).array

    def total(breadth, matrix_bytes):
        views = Views(letters, len(words) // 2, 8, mode, breadth > 0, matrix_bytes)
        search = Search(Bounds(views), Cache(1 << 24), 9, breadth, None, None)
        opening = Opening(search, (0,))
        opening.watch(Limits(StopFlag()))
        return opening.total(UNSOLVABLE)

    assert total(0, 1 << 26) == total(0, 0) == total(10**6, 1 << 26) < UNSOLVABLE


@pytest.mark.parametrize(
    ("answers", "guesses", "mode", "limit", "opener", "total"),
    [
        ("answers", "guesses", "normal", 6, "salet", 7920),
        ("answers", "guesses", "hard", 6, "salet", 8122),
        ("answers", "guesses", "hard", None, "salet", 8116),
        ("answers", None, "strict", None, "slate", 8145),
        ("nyt-answers", "nyt-guesses", "normal", 6, "tarse", 7883),
        ("nyt-answers", "nyt-guesses", "hard", 6, "salet", 8097),
        ("nyt-likely", "nyt-guesses", "normal", 6, "tarse", 11219),
        ("nyt-likely", "nyt-guesses", "hard", 6, "tarse", 11627),
    ],
)
@pytest.mark.parametrize("fixed", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
def test_the_published_totals_come_out(fixed, answers, guesses, mode, limit, opener, total):
    game = ws.Game(answers, guesses, mode=mode)
    solution = optimal.solve(game, opener=opener if fixed else None, max_guesses=limit)
    solution.tree.verify(game, max_guesses=limit)
    assert (solution.tree.path("crane")[0], solution.total, solution.proven) == (
        opener,
        total,
        True,
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("step", [15, pytest.param(1, marks=pytest.mark.exhaustive)])
def test_the_reference_opener_tables_come_out(reference, mode, step):
    with (reference / "optimal" / f"openers-{mode}.tsv").open() as file:
        expected = {
            word: int(total) for word, total in list(csv.reader(file, "excel-tab"))[1::step]
        }
    guesses, limit = (None, None) if mode == "strict" else ("guesses", 6)
    game = ws.Game("answers", guesses, mode=mode)
    assert optimal.openers(game, list(expected), max_guesses=limit) == expected


@pytest.mark.sanitize
def test_the_reference_small_cases_come_out(reference):
    for line in (reference / "optimal" / "small-cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        game = ws.Game(case["answers"].split(), case["guesses"], mode=case["mode"])
        try:
            total = optimal.solve(game, max_guesses=case["max_guesses"]).total
        except optimal.Unsolvable:
            total = None
        assert total == case["total"], case["name"]


def test_a_trap_family_costs_its_triangle():
    words = [word for word in ws.WordPool("guesses") if word.endswith("ills")]
    for mode in ("hard", "strict"):
        solution = optimal.solve(ws.Game(words, mode=mode), max_guesses=None)
        assert solution.total == len(words) * (len(words) + 1) // 2


@pytest.mark.parametrize("breadth", [None, 3])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_total_and_tree_do_not_depend_on_workers_or_cache(cluster, mode, breadth):
    game = ws.Game(list(ws.WordPool("answers"))[::9], "answers", mode=mode)
    alone = optimal.solve(game, breadth=breadth, workers=1)
    assert optimal.solve(game, breadth=breadth, workers=3, cache_mib=0.01) == alone
    assert optimal.solve(game, breadth=breadth, time_limit=3600) == alone
    assert optimal.solve(game, breadth=breadth, executor=cluster.get_executor(pure=False)) == alone


@pytest.mark.sanitize
def test_nor_on_whether_the_scores_fit_in_memory(monkeypatch):
    game = ws.Game(list(ws.WordPool.named("english", length=7))[::25])
    roomy = optimal.solve(game, opener=game.answers[0])
    monkeypatch.setattr(_root, "_LEAST_MATRIX_BYTES", 100_000)
    assert optimal.solve(game, opener=game.answers[0], cache_mib=0.01) == roomy


def test_a_won_game_is_refused():
    with pytest.raises(ws.WordleSimError, match="already won"):
        optimal.solve(ws.Game(["ab", "cd"]).after("ab", "GG"))


@pytest.mark.parametrize("cut", [{"breadth": 2}, {"time_limit": 3600}])
def test_a_cut_search_gives_a_strategy_and_a_true_bound(cut, monkeypatch):
    def out_of_time(*given):
        """The time runs out just after the warm start, on any machine."""
        found = warm_start(*given)
        monkeypatch.setattr(_schedule, "time", SimpleNamespace(time=lambda: math.inf))
        return found

    game, warm_start = ws.Game.wordle(), _solve._Proof._warm_start
    monkeypatch.setattr(_solve._Proof, "_warm_start", out_of_time)
    solution = optimal.solve(game, workers=1, **cut)
    assert not solution.proven
    assert 2 * 2315 < solution.lower_bound <= 7920 <= solution.total < 8100
    solution.tree.verify(game, max_guesses=6)


@pytest.mark.sanitize
def test_a_cut_search_that_finds_nothing_proves_nothing():
    solution = optimal.solve(ws.Game.wordle(), time_limit=0)
    assert (solution.tree, solution.total, solution.proven) == (None, None, False)
    assert optimal.solve(ws.Game.wordle(), max_guesses=3, breadth=1).tree is None


def test_weights_count_unless_they_are_turned_off():
    game = ws.Game({"aa": 1, "bb": 9})
    assert (optimal.solve(game).value, optimal.solve(game, weighted=False).value) == (1.1, 1.5)
    assert optimal.openers(game) == {"bb": 1.1, "aa": 1.9}


def test_max_guesses_counts_the_rows_played_and_is_any_integer():
    game = ws.Game(["aa", "bb"], ["zz"]).after("zz", "BB")
    for call in optimal.solve, optimal.openers, ws.assistant.advise:
        assert call(game, max_guesses=np.int8(3)) == call(game, max_guesses=3)
        with pytest.raises(ws.WordleSimError, match="no row is left of 1"):
            call(game, max_guesses=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opener": "qqqqq"}, "not in the guess list"),
        ({"max_guesses": 0}, "at least 1"),
        ({"breadth": 0}, "at least 1"),
        ({"time_limit": math.nan}, "finite"),
        ({"cache_mib": -1}, "not negative"),
    ],
)
def test_bad_values_name_their_cause(options, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        optimal.solve(ws.Game.wordle(), **options)


@processes.measures_memory
def test_the_strict_proof_needs_little_memory():
    code = (
        "from wordlesim import Game, optimal\n"
        "game = Game('answers', mode='strict')\n"
        "assert optimal.solve(game, max_guesses=None, workers=1).total == 8145"
    )
    assert processes.peak_megabytes(code) < 84
