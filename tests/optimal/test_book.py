import csv
import json
import math
import random
import sys

import pytest

import wordlesim as ws
from tools import build_book
from wordlesim import assistant, optimal
from wordlesim._solver.state import state_of
from wordlesim.optimal import _book
from wordlesim.optimal._analysis import Analysis

each_book = pytest.mark.parametrize("name", build_book.NAMES)


def load(name):
    return _book.Book.load(_book.FOLDER / f"{name}.json"), build_book.game_of(name)


@each_book
def test_a_book_is_of_the_bundled_lists(name):
    book, game = load(name)
    assert (book.answers, book.guesses) == (_book.digest(game.answers), _book.digest(game.guesses))
    assert (len(book.best), len(book.openers) >= 300) == (10, True)
    totals = {word: sum(book.part_totals(word, 10**6)) for word in book.openers}
    assert [totals[word] for word in book.best] == sorted(totals.values())[:10]


@each_book
def test_a_sample_is_proven_again(name):
    book, game = load(name)
    state, opener = state_of(game), book.best[3]
    assert assistant.value(game, opener).expected_guesses == optimal.solve(game, opener=opener).mean
    analysis = Analysis(state, 6, use_book=False, any_word=True)
    for opener in random.Random(1).sample(sorted(book.openers), 8):
        totals = book.part_totals(opener, analysis.prices.loss)
        for after, total in zip(state.branches(opener), totals, strict=True):
            if 3 <= (size := len(after.position.candidates)) <= 40:
                ((_, best),) = analysis.rank(after, 1, math.inf)
                assert best == analysis.value(total, size, True)


@pytest.mark.parametrize("mode", _book.MODES)
def test_the_book_agrees_with_the_published_table(reference, mode):
    book, game = load(f"original-{mode}")
    with (reference / "optimal" / f"openers-{mode}.tsv").open() as file:
        published = {word: int(total) for word, total in list(csv.reader(file, "excel-tab"))[1:]}
    ours = {word: len(game.answers) + sum(book.part_totals(word, 10**6)) for word in book.openers}
    shared = ours.keys() & published
    assert len(shared) > 30
    assert {word: ours[word] for word in shared} == {word: published[word] for word in shared}
    assert [ours[word] for word in book.best] == sorted(published.values())[:10]


@pytest.mark.parametrize(
    ("mode", "totals"),
    [
        ("normal", {"tarse": 11219, "salet": 11235, "crane": 11309, "audio": 11822}),
        ("hard", {"tarse": 11627, "plast": 11653}),
    ],
)
def test_the_first_turn_needs_no_search(mode, totals):
    game = ws.Game("nyt-likely", "nyt-guesses", mode=mode)
    ranking = assistant.advise(game, time_limit=0)
    assert (ranking[0].word, {advice.exact for advice in ranking}) == ("tarse", {True})
    for word, total in totals.items():
        advice = assistant.value(game, word, time_limit=0)
        assert advice == assistant.Advice(word, 1, total / 3158, word in game.answers, True)


def test_an_opener_that_can_lose_says_so():
    advice = assistant.value(ws.Game("nyt-likely", "nyt-guesses", mode="hard"), "raise")
    assert (advice.win_chance, advice.exact) == (1 - 4 / 3158, True)


def test_other_answers_or_limits_get_no_values_from_the_book():
    fewer = ws.Game(ws.WordPool("answers")[1:], "guesses")
    weighted = ws.Game(ws.WordPool.named("answers", weighted=True), "guesses")
    for game, limit in (fewer, 6), (weighted, 6), (ws.Game.wordle(), 5):
        ranking = assistant.advise(game, max_guesses=limit, top=3, time_limit=0)
        assert not any(advice.exact for advice in ranking)
        assert {advice.word for advice in ranking} <= set(load("original-normal")[0].best)


def test_the_tool_resumes_and_refuses_a_book_of_other_lists(tmp_path, monkeypatch):
    path, document = tmp_path / "original-hard.json", _book.FOLDER / "original-hard.json"
    whole = json.loads(document.read_text())
    rest = {word: line for word, line in whole["openers"].items() if word != "slate"}
    path.write_text(json.dumps(whole | {"openers": rest}))
    (tmp_path / "uses.csv").write_text("word,normal,hard\nslate,2,1\ncrane,1,1\n")
    arguments = [tmp_path / "uses.csv", "original-hard", "--folder", tmp_path]
    monkeypatch.setattr(sys, "argv", ["build_book.py", *map(str, arguments)])
    build_book.main()
    assert json.loads(path.read_text()) == whole
    path.write_text(json.dumps(whole | {"answers": "0"}))
    with pytest.raises(SystemExit, match="for other lists"):
        build_book.main()
