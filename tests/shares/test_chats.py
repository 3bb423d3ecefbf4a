"""Headers, repeats and faults in the forms that chats and their exports really have."""

import json
import zipfile
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim import shares
from wordlesim.shares._text import parse_and_count

CASES = Path(__file__).parents[1] / "cases"
GRID = "⬛🟨⬛⬛⬛\n🟩🟩⬛🟨⬛\n🟩🟩🟩🟩🟩"
POST = f"Wordle 1,402 3/6\n\n{GRID}"
ROWS = [ws.WordScore(row) for row in GRID.split()]
SHARE = shares.Share(1402, ROWS, False, True)


@pytest.mark.parametrize(
    ("name", "number", "hard", "skipped"),
    [
        ("other-game", 1402, False, {"from other games": 1}),
        ("bold", 1402, False, {}),
        ("scoredle", None, True, {}),
        ("arabic-digits", 1402, False, {}),
    ],
)
def test_the_cases(name, number, hard, skipped):
    text = (CASES / f"share-{name}.txt").read_text("utf-8")
    assert parse_and_count(text) == ([shares.Share(number, ROWS, hard, True)], skipped)


@pytest.mark.parametrize(
    ("header", "number", "hard"),
    [
        ("*Wordle 1,402 3/6*", 1402, False),
        ("*Wordle 1,402 3/6**", 1402, True),
        ("***Wordle 1,402 3/6***", 1402, False),
        ("**Wordle 1,402 3/6***", 1402, True),
        ("**Wordle 1,402 3/6\\***", 1402, True),
        ("**Ann: Wordle 1,402 3/6**", 1402, False),
        ("**Ann:** Wordle 1,402 3/6*", 1402, True),
        ("**Wordle** 1,402 3/6*", 1402, True),
        ("Wordle 1,402 **3/6**", 1402, False),
        ("* Wordle 1,402 3/6*", 1402, True),
        ("Wordle ۱٬۴۰۲ ۳/۶*", 1402, True),
        ("Wordle １，４０２ 3/6", 1402, False),
        ("Wordle 3/6*", None, True),
        ("[Scoredle](https://scoredle.com) 3/6*\n\n14,855", None, True),
        ("Wordle 1,402 3/6\nScoredle 3/6", 1402, False),
        ("Ann: got it in 3/6", None, False),
    ],
)
def test_headers(header, number, hard):
    assert shares.parse(f"{header}\n\n{GRID}") == [shares.Share(number, ROWS, hard, True)]


@pytest.mark.parametrize(
    "header", ["Ann: Lingo 3/6*", "Termo X/6", "**Wordmaster** 3/6", "Mot 9 3/8"]
)
def test_a_clone_needs_no_number_to_be_skipped(header):
    assert parse_and_count(f"{POST}\n{header}\n\n{GRID}") == ([SHARE], {"from other games": 1})


@pytest.mark.parametrize(
    "repeat",
    [
        f"Bob: Liked “{POST}”",
        f"Bob: Loved “so close\n{POST} “ugh” again”",
        f'Bob: Laughed at "{POST}"',
        f"Bob: Reacted 😂 to “{POST}”",
        f"Bob: „{POST}“ gefällt mir",
        f"Bob: a aimé « {POST} »",
        f"[7/12/2025 3:50 AM] bob\n\n{{Forwarded Message}}\nphew\n{POST}\nOriginally sent: 7/11",
        f"[Forwarded from Ann]\n{POST}",
        f"---- Forwarded message ----\nFrom: Ann\nDate: Monday at 9:01\nTo: Bob\n\n{POST}",
    ],
    ids=range(9),
)
def test_a_quotation_counts_only_if_nobody_posted_it(repeat):
    for messages in [POST, repeat], [repeat, POST], [repeat], [repeat, repeat]:
        assert shares.parse("\n\n".join(messages)) == [SHARE]
        assert shares.parse(json.dumps([{"text": text} for text in messages])) == [SHARE]
    assert shares.parse(f"Ann: {POST}\n{repeat}\nCy: {POST}") == [SHARE] * 2


def test_a_quotation_may_be_cut_short():
    assert shares.parse(f"{POST}\nBob: Liked “{GRID[:11]}…”") == [SHARE]


@pytest.mark.parametrize(
    "between",
    [
        'Bob: I tried "crane" and “slate”\nBob: ',
        "Bob: “unclosed\nBob: ",
        "{Forwarded Message}\nlunch?\n\n[7/12/2025 3:50 AM] bob\n",
        "Forwarded it\nBob: ",
    ],
)
def test_a_quotation_ends_before_the_next_message(between):
    assert shares.parse(f"Ann: {POST}\n{between}{POST}") == [SHARE] * 2


@pytest.mark.parametrize(
    ("entry", "thread"),
    [
        ("May 17, 2022  5:29:42 PM (Read by you after 1 hour)\n{}\n{}\n", "    {}"),
        (
            '<div><p><span class="timestamp"><a>May 17, 2022  5:29:42 PM</a></span>\n'
            '<span class="sender">{}</span></p><div><span class="bubble">{}</span></div></div>',
            '<div class="replies"><div class="reply">{}</div></div>',
        ),
    ],
    ids=["text", "html"],
)
def test_a_reply_that_is_shown_in_its_thread_too_counts_once(entry, thread):
    ann, bob = entry.format("Ann", POST), entry.format("Bob", POST)
    assert shares.parse(ann + thread.format(bob.replace("\n", "\n    ", 2)) + bob) == [SHARE] * 2


@pytest.mark.parametrize(("reply", "count"), [("nice", 1), (POST, 2)])
def test_an_attached_reference_is_a_quotation(reply, count):
    def message(id, text, *attachments):
        body = {"contentType": "html", "content": "<p>" + text.replace("\n", "<br>") + "</p>"}
        return {"id": id, "from": {"user": {"id": id}}, "body": body, "attachments": attachments}

    preview = json.dumps({"messagePreview": POST.replace("\n", " ")}, ensure_ascii=False)
    reference = {"id": "1", "contentType": "messageReference", "content": preview}
    export = {"value": [message("1", POST), message("2", reply, reference)]}
    assert shares.parse(json.dumps(export)) == [SHARE] * count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps([{"text": POST}] * 2)[:-9], "JSON .* line 1"),
        (f"{json.dumps({'text': POST})}\n{{oops}}\n", "JSON .* line 2"),
        (f'<?xml version="1.0"?>\n<log><m>Q&A {POST}</m></log>', "XML .* line 2"),
        (f'<smses>\n<sms body="{POST}"/>', "XML"),
        (f'name,text\nAnn,"{POST}"\nBob,"{POST}', "CSV .* line 11"),
        (f'who;result\nAnn;Lee;"{POST}"\n', "CSV .* line 6: its fields"),
    ],
    ids=range(6),
)
def test_an_export_that_does_not_parse_says_so(cli, tmp_path, text, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        shares.parse(text)
    with zipfile.ZipFile(tmp_path / "chat.zip", "w") as archive:
        archive.writestr("day.txt", text)
    status, out, err = cli("shares", tmp_path / "chat.zip")
    assert (status != 0, out, "day.txt in " in err) == (True, "", True)


@pytest.mark.parametrize(
    "text",
    [
        f"[12/25/26, 9:01] Ann: {POST}",
        f'[1] "{POST}"',
        f"{{Embed}}\n{POST}",
        f"<Ann> <3 {POST} </3",
        f"<b><i>{POST}</i></b> yay",
        f'Everybody, share your text\nAnn said, "hi"\n{POST}',
        f'Ann,"{POST}"\nBob,"hi"\n',
        f"window.posts = {json.dumps([{'text': POST, 'html': POST}])};",
        json.dumps({"text": POST, "html": POST}, indent=1) + '\n\n{"text": "hi"}',
    ],
    ids=range(9),
)
def test_other_text_is_not_taken_for_a_faulty_export(text):
    assert shares.parse(text) == [SHARE]
