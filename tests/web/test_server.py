import mimetypes
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import pytest

from tests.plain_waffle import COLORS, LETTERS, SOLUTION, daily_file
from wordlesim import Game, web


@pytest.fixture
def client(site):
    return web.create_app(daily_url=site.url).test_client()


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("new", {"json": {"size": 6}}, 400, "5 for a daily"),
        ("new", {"json": {"size": "5"}}, 400, "needs 'size'"),
        ("new", {"json": []}, 400, "needs 'size'"),
        ("new", {"data": "size=5"}, 400, "must be JSON"),
        ("new", {"data": "[" * 99999, "content_type": "application/json"}, 400, "nested too deep"),
        ("position", {"json": {"letters": LETTERS, "solution": "x"}}, 400, "has 1 letters"),
        ("solve", {"json": {"letters": LETTERS, "colors": "\ud800"}}, 400, "use G, Y and B"),
        ("upload", {"data": b"\xff\xfe\x00"}, 400, "not a Waffle board's file"),
        ("upload?number=x", {"data": daily_file()}, 400, "whole number"),
        ("upload", {"data": b"A" * (17 << 20)}, 413, "exceeds"),
        ("daily", {"json": {"size": 5}}, 502, "may be away"),
        ("nothing", {}, 404, "not found"),
    ],
    ids=range(12),
)
def test_a_bad_request_gets_a_status_and_a_cause(client, route, body, status, cause):
    response = client.post(f"/_page/{route}", **body)
    assert response.status_code == status
    assert cause in response.json["error"]


def test_a_request_cannot_name_the_address_to_fetch(client, site):
    site.files["/daily1.txt"], site.files["/other"] = daily_file(), daily_file(number=2)
    response = client.post("/_page/daily", json={"size": 5, "url": site.url + "other"})
    assert response.json == {"letters": LETTERS, "solution": SOLUTION, "number": 1}


def test_the_page_may_load_from_its_own_host_alone(client):
    with client.get("/") as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    position = client.post("/_page/position", json={"letters": LETTERS, "solution": SOLUTION}).json
    assert (position["colors"], position["allowed"]) == (COLORS, 15)


def test_a_chunked_upload_over_the_limit_is_refused(client):
    chunked = {
        "wsgi.input_terminated": True,
        "CONTENT_LENGTH": "",
        "HTTP_TRANSFER_ENCODING": "chunked",
    }
    data = daily_file() + b" " * (17 << 20)
    assert client.post("/_page/upload", data=data, environ_overrides=chunked).status_code == 413


def test_yesterdays_board_is_not_todays(client, site):
    site.files["/daily1.txt"] = daily_file(date="2020-01-01T00:00:00.000Z")
    assert client.post("/_page/daily", json={"size": 5}).status_code == 502


def test_the_types_of_files_do_not_depend_on_the_machine(monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda name: ("text/plain", None))
    client = web.create_app().test_client()
    assert client.get("/").mimetype == "text/html"
    for path in Path(client.application.static_folder).glob("*.js"):
        assert client.get(f"/static/{path.name}").mimetype == "text/javascript"


def test_a_wrong_method_is_told_the_right_one():
    response = web.create_app().test_client().get("/_page/new")
    assert (response.status_code, "POST" in response.allow, response.is_json) == (405, True, True)


GAME = {"lists": "nyt", "mode": "normal", "rows": [["crane", "BYBBG"]], "answer": ""}


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("position", {"lists": "english"}, "'english'"),
        ("position", {"mode": []}, "needs 'mode'"),
        ("position", {"rows": [["crane", "BYBBG"]] * 7}, "at most 6 rows"),
        ("position", {"rows": [["crane", 5]]}, "a guess and its colors"),
        ("position", {"rows": [["<img>", "BBBBB"]]}, "not five letters"),
        ("position", {"rows": [["crane", "BYB"]]}, "3 colors"),
        ("position", {"more": "x" * 2000}, "limit of 2,000 bytes"),
        ("advice", {"rows": [["crane", "GGGGG"]]}, "already won"),
        ("advice", {"rows": [["crane", "GGGGY"]]}, "candidate is left"),
        ("review", {}, "not five letters"),
        ("review", {"rows": []}, "at least one guess"),
        ("review", {"answer": "ab\ud800de"}, "not five letters"),
    ],
    ids=range(12),
)
def test_a_bad_game_gets_a_cause(client, route, fields, cause):
    response = client.post(f"/_page/wordle/{route}", json=GAME | fields)
    assert (response.status_code, cause in response.json["error"]) == (400, True)


@pytest.mark.filterwarnings("error")
def test_a_review_tells_the_page_what_was_odd(client):
    rows = [["crane", "BBBBB"], ["zzzzz", "BBBBB"], ["qajaq", "BBBBB"]]
    found = client.post("/_page/wordle/review", json=GAME | {"rows": rows, "answer": "qajaq"}).json
    assert ["is added" in found["notes"][0], "'zzzzz' is not" in found["notes"][1]] == [True, True]
    assert [sum(turn["split"]) for turn in found["turns"]] == [
        t["candidates"] for t in found["turns"]
    ]


@pytest.mark.parametrize("guess", ["crane", "trone", "crnae"])
def test_a_guess_that_the_mode_forbids_has_no_skill(client, guess):
    rows = [[word, "BBBBB"] for word in ("might", guess, "fight")]
    game = GAME | {"rows": rows, "mode": "hard", "answer": "fight"}
    found = client.post("/_page/wordle/review", json=game).json
    assert (found["turns"][1]["skill"].lstrip("~"), "forbids guess 2" in found["verdict"]) == (
        "0",
        True,
    )


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_tiles_marked_as_slips_are_those_whose_change_leaves_an_answer(client, mode):
    start, rows = Game("nyt-likely", "nyt-guesses"), [["crane", "BBYBY"], ["beads", "YYYBG"]]
    expected = set()
    for row, place, color in product(range(2), range(5), "BYG"):
        game = start
        for index, (guess, colors) in enumerate(rows):
            changed = colors[:place] + color + colors[place + 1 :]
            game = game.after(guess, changed if index == row else colors)
        if len(game.candidates):
            expected.add((row, place))
    found = client.post("/_page/wordle/position", json=GAME | {"rows": rows, "mode": mode}).json
    assert set(map(tuple, found["slips"])) == expected >= {(1, 4)}


def test_unsuitable_words_come_last_in_a_widened_list(client):
    game = GAME | {"rows": [["peniq", "GGGGB"]]}
    words = client.post("/_page/wordle/position", json=game).json["words"]
    advised = client.post("/_page/wordle/advice", json=game).json["guesses"]
    assert (len(words), words[0], advised[0]["word"]) == (2, "penie", "penie")


def test_the_page_is_found_with_a_slash_at_the_end(client):
    assert b"<h1>Wordle" in client.get("/wordle/", follow_redirects=True).data


def test_many_tabs_at_once_get_their_own_answers():
    def advice(colors):
        game = GAME | {"rows": [["crane", colors]]}
        return app.test_client().post("/_page/wordle/advice", json=game).json["guesses"]

    app, scores = web.create_app(), ["BYBBG", "GBBBB", "BBGGB", "YYBBB", "BGGBB", "BBBYG"]
    with ThreadPoolExecutor(6) as tabs:
        assert list(tabs.map(advice, scores)) == list(map(advice, scores))
