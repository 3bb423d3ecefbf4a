"""Shares in the forms that people really have."""

import json
import re
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim import shares

CASES = Path(__file__).parents[1] / "cases"
GRID = "⬛⬛⬛⬛⬛\n⬛🟨🟨⬛🟩\n🟩🟩🟩🟩🟩"
POST = f"Wordle 1,500 3/6\n\n{GRID}"


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("share-zip.zip", {1500: 3}),
        ("share-twice.json", {1500: 3}),
        ("share-escapes.json", {1500: 2}),
        ("share-records.json", {900: 3, 901: 3}),
        ("share-name.txt", {1500: 1}),
        ("share-slack.json", {1500: 3}),
        ("share-posts.json", {1500: 2}),
        ("share-replies.html", {1500: 2}),
        ("share-embed.json", {1500: 1}),
        ("share-history.yml", {900: 1, 901: 1}),
    ],
)
def test_exports(cli, name, counts):
    reports = json.loads(cli("shares", CASES / name, "--json", "--answers", "answers").out)
    assert {report["number"]: report["shares"] for report in reports} == counts


def entities(text):
    data = text.encode("utf-16-le")
    return "".join(
        f"&#{int.from_bytes(data[i : i + 2], 'little')};" for i in range(0, len(data), 2)
    )


@pytest.mark.parametrize(
    "text",
    [
        f'<?xml version="1.0"?><smses><sms body="{entities(POST)}" /></smses>',
        "<html><div>"
        + POST.replace("\n", "<br>").replace("🟩", '<img alt="🟩">')
        + "</div></html>",
        f'player,puzzle,grid\nP0,1500,"{GRID}"\n',
        json.dumps([{"wordle": 1500, "rows": GRID.split()}]),
        json.dumps({"content": POST, "referenced_message": {"content": POST}}),
        json.dumps([{"text": [{"text": "Wordle"}, POST[6:]], "text_entities": [{"text": GRID}]}]),
        json.dumps([{"num_guesses": 3, "number": 1500.0, "grid": GRID}]),
        json.dumps([{"reply": POST}]),
        json.dumps([{"content": POST, "embeds": [{"description": POST}]}]),
        json.dumps([{"content": "<p><a>#<span>Wordle</span></a>" + POST[6:] + "</p>"}]),
        f'date,content,renderedContent\r\nMonday,"{POST}","{POST}"\r\n',
        f'Your name?,puzzle,grid (pasted)\nP0,1500,"{GRID}"\n',
        f'sep=;\nExported today\nplayer; puzzle; grid\n  \nP0; 1500; "{GRID}"\n',
        f"<rss><item><description><![CDATA[{POST}]]></description></item></rss>",
        f'<log><message content="{POST}"/></log>',
        f"<feed><entry><summary>{POST}</summary><content>{POST}</content></entry></feed>",
        f"<games><game><puzzle>1500</puzzle><grid>{GRID}</grid></game></games>",
        "<p>" + re.sub("([⬛🟨🟩])", r'<img alt="\1">', POST) + "</p>",
        json.dumps({"user": "a", "original": POST, "shown": POST[:-8] + "…"}),
        json.dumps({"text": POST, "card": {"caption": "so close " + POST}}),
        json.dumps({"fields": [{"name": POST[:16], "value": GRID}]}),
        json.dumps({"title": "Wordle #1,500", "description": GRID}),
        json.dumps({"pages": [[{"id": 7, "text": POST}], [{"id": 7, "text": POST}]]}),
        json.dumps([{"sender": "a", "body": POST}, {"sender": "a", "body": f"* {POST}"}]),
        json.dumps([{"from": "a", "text": POST}, {"from": "b", "x": {"from": "a", "text": POST}}]),
        json.dumps([{"text": POST}, {"forwarded_from": "a", "text": POST}]),
        json.dumps([{"text": f"RT @a: {POST}"}] * 2),
        f"{POST}\n\n> " + POST.replace("\n", "\n> ") + "\nnice",
        f"<div>{POST}</div><blockquote><div>{POST}</div></blockquote>",
        f'puzzle,text,is_retweet\n1500,"{GRID}",False\n1500,"{GRID}",True\n',
        "games:\n  - puzzle: 1500\n    rows:\n" + "".join(f"    - {row}\n" for row in GRID.split()),
        json.dumps([{"body": POST}, {"body": f"* so {POST}", "m.new_content": {"body": POST}}]),
        json.dumps([{"text": POST}, {"attachments": [{"is_msg_unfurl": True, "text": POST}]}]),
        json.dumps([{"content": POST}, {"message_snapshots": [{"content": POST}]}]),
        f'<html><meta name="description" content="{POST}"><div>{POST}</div></html>',
    ],
    ids=range(35),
)
def test_each_message_counts_once(text):
    assert shares.parse(text) == shares.parse(POST) != []


@pytest.mark.parametrize(
    "export",
    [
        [{"text": POST}] * 2,
        {"ann": POST, "bob": POST},
        {"id": 5, "user": "me", "messages": [{"text": POST}] * 2},
        [{"id": 1, "user": user, "text": POST} for user in "ab"],
        [{"id": id, "attachments": [{"id": 1, "text": POST}]} for id in "ab"],
        [{"user": "bot", "text": f"{name}: {POST}"} for name in ("Ann", "Bob")],
        {"id": 1, "user": "bot", "text": f"{POST}\n\n{POST}"},
        {"user": "a", "text": POST, "replies": [{"user": "b", "text": POST}]},
        [{"user": "a", "text": POST}, {"user": "b", "text": POST, "quote": {"text": POST}}],
        [{"from": "me", "forwarded_from": name, "text": POST} for name in ("Ann", "Bob")],
        [{"id": 9, "reblog": {"id": id, "content": POST}} for id in "12"],
        [f"<blockquote>{POST}</blockquote>" * 2],
        [f'<div class="comment reply">{POST}</div><div>{POST}</div>'],
        {"date": "Monday", "player1": POST, "player2": POST},
        {"name": "Ann", "text": POST, "replies": [{"name": "Bob", "text": POST}]},
        [{"id": 1500, "name": name, "result": POST} for name in ("Ann", "Bob")],
        [{"id": id, "author": "[deleted]", "body": POST} for id in "ab"],
        [{"user": "bot", "text": f"{POST}\nby {name}"} for name in ("Ann", "Bob")],
    ],
    ids=range(18),
)
def test_two_players_equal_grids_count_as_two(export):
    assert shares.parse(json.dumps(export)) == shares.parse(POST) * 2


@pytest.mark.parametrize("between", ['", "', '",\n  "', '"\n  - "'])
def test_the_rows_of_a_list_are_one_grid(between):
    assert shares.parse('rows = "' + between.join(GRID.split()) + '" # won') == shares.parse(GRID)


def test_an_edition_that_keeps_the_name_is_read_with_its_list(cli):
    edition = CASES / "share-edition.txt"
    assert "2 shares" in cli("shares", edition, "--answers", edition.with_suffix(".words")).out
    assert cli("shares", edition, "--answers", "answers").status == 1


def test_another_languages_game_is_read_with_its_list(cli):
    out = cli(
        "shares", CASES / "share-language.txt", "--answers", CASES / "share-language.words"
    ).out
    assert "2 shares" in out
    assert out.splitlines()[2].startswith("tafel")


def test_mixed_answers_lower_the_confidence(cli):
    _, out, err = cli("shares", CASES / "two-answers.txt")
    assert ("do not fit the top word" in err, ">99.9%" in out) == (True, False)
    human = ws.Human(rng=1)
    games = [human.solve(ws.Puzzle(word))[1][:6] for word in ws.WordPool("answers")[::7]]
    days = [shares.Share(None, [turn[2] for turn in turns], False, True) for turns in games]
    with pytest.warns(ws.WordleSimWarning, match="several days"):
        assert shares.infer(days)[0][1] < 0.7


def test_two_answers_that_alternate_are_seen():
    human = ws.Human(rng=1)
    games = [human.solve(ws.Puzzle(word))[1][:6] for word in ["edify", "lurch"] * 150]
    found = [shares.Share(None, [turn[2] for turn in turns], False, True) for turns in games]
    with pytest.warns(ws.WordleSimWarning, match="two answers"):
        assert {word for word, _ in shares.infer(found)[:2]} == {"edify", "lurch"}
