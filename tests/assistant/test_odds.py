import csv
import json
import runpy
from datetime import date
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim import assistant, web
from wordlesim.assistant import _odds
from wordlesim.assistant._lists import with_answer
from wordlesim.assistant._odds import read_past

LIKELY = ws.WordPool("nyt-likely")
ORIGINAL = [word for word in ws.WordPool("answers") if word in LIKELY]
OTHER = sorted(set(LIKELY) - set(ORIGINAL))
CIGAR_DAY = "salet:BYBBB", "minor:BGBBG"
TOOL = Path(__file__).parents[2] / "tools" / "fit_odds.py"


def chances(past=()):
    odds = assistant.answer_odds(past)
    return dict(zip(odds, odds.weights.tolist(), strict=True))


def test_each_class_has_its_share_spread_evenly():
    odds = chances(ORIGINAL[:1900])
    for words, share in (ORIGINAL[1900:], 71 / 88), (OTHER, 8 / 88), (ORIGINAL[:1900], 9 / 88):
        (each,) = {odds[word] for word in words}
        assert each * len(words) == pytest.approx(share, abs=0.001)


@pytest.mark.parametrize("count", [1, 10, 300, 1772, 2290, len(ORIGINAL) - 1, len(ORIGINAL)])
def test_past_answers_become_less_likely_and_no_word_is_sure(count):
    past = ORIGINAL[:count] + OTHER[: count // 50]
    before, after = chances(), chances(past)
    assert (list(after), sum(after.values())) == (list(LIKELY), pytest.approx(1))
    assert all(after[word] < before[word] for word in past[: count + (count < 2000) * 50])
    assert 0 < min(after.values()) <= max(after.values()) < 0.05


def test_words_are_equal_once_all_are_used():
    assert list(set(chances("nyt-likely").values())) == [pytest.approx(1 / len(LIKELY))]


@pytest.mark.parametrize(
    "text",
    [
        "CIGAR\nrebut\ncigar\nsissy\n",
        "number,date,word\n0,2021-06-19,cigar\n1,2021-06-20,rebut\n2,2021-06-21,sissy\n",
        "word,count\ncigar,2\nrebut,0\nsissy,\n",
        '{"cigar": ["2021-06-19", "2026-02-02"], "rebut": ["2021-06-20"], "sissy": []}',
        "2021-06-19 CIGAR\n2021-06-20 REBUT\n2021-06-21 SISSY\n",
    ],
)
@pytest.mark.filterwarnings("error")
def test_any_word_file_holds_past_answers(text, tmp_path):
    (path := tmp_path / "past").write_text(text)
    assert chances(path) == chances(["cigar", "rebut", "sissy"]) != chances()


def test_an_empty_file_is_no_past(tmp_path):
    (path := tmp_path / "past").write_text("\n")
    assert chances(path) == chances([]) == chances()


def test_unknown_words_are_noted_and_skipped(tmp_path):
    (path := tmp_path / "past").write_text("cigar\nkefir\nrebut\nzzzzz\ncigars\nkefir\n")
    for past in path, path.read_text().split():
        with pytest.warns(ws.WordleSimWarning, match="skipped 3 .*: 'kefir', 'zzzzz', 'cigars'$"):
            assert chances(past) == chances(["cigar", "rebut"])


def test_a_past_answer_may_come_again(cli, tmp_path):
    (path := tmp_path / "past").write_text("cigar\nrebut\n")
    status, out, err = cli("assist", *CIGAR_DAY, "--past", path)
    assert (status, out.splitlines()[0]) == (0, "2 candidates: vicar cigar")
    assert "(nyt-likely, 2 past answers)" in err
    review = "review", "cigar", "cigar", "--past", path, "--time-limit", 0
    assert "once, which is taken to be this game" in cli(*review).err
    path.write_text("cigar\nrebut\ncigar\n")
    assert "as a repeat" in cli(*review).err
    assert "--past" in cli("assist", "--help").out.partition("--exclude")[2]
    assert cli("assist", "--answers", "answers", "--past", path).status == 2


def test_weighted_means_the_editors_odds_on_the_nyt_lists(cli):
    game = ws.Game(assistant.answer_odds(), "nyt-guesses").after("salet", "BYBBG")
    shown = json.loads(cli("assist", "salet:BYBBG", "--weighted", "--json").out)["guesses"]
    assert shown == [vars(advice) for advice in assistant.advise(game)]


def test_certainty_is_qualified_once(cli):
    rows = "salet BYBBG\nabout GBBBG\n"
    assert cli("assist", "--top", 1, stdin=rows).err.count("the answer is on the list") == 1
    assert "is listed" not in cli("assist", "--answers", "answers", "salet:BYBBG").err


def test_an_unlisted_answer_is_as_likely_as_the_least_likely():
    odds = assistant.answer_odds(["cigar"])
    answers = with_answer(ws.Game(odds, "nyt-guesses"), "kefir").answers
    assert (answers[:-1], answers[-1], answers.weights[-1]) == (odds, "kefir", odds.weights.min())


def test_the_site_plays_the_odds():
    client = web.create_app(past=["vicar", "rebut"]).test_client()
    game = {"lists": "odds", "mode": "hard", "rows": [row.split(":") for row in CIGAR_DAY]}
    best = client.post("/_page/wordle/advice", json=game).json["guesses"][0]
    assert (best["word"], best["guesses"][:3]) == ("cigar", "1.1")
    assert client.post("/_page/wordle/past").json == {"count": 2}


def test_the_bundled_shares_are_those_of_the_real_answers(reference):
    with (reference / "people" / "answers.csv").open() as file:
        answers = [row["word"] for row in csv.DictReader(file)]
    fit = runpy.run_path(str(TOOL))["fitted"](answers, list(range(len(answers)))[-88:])
    assert fit._asdict() == json.loads(_odds.FIT_FILE.read_bytes())


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_first_turn_is_sure_and_states_its_true_mean(mode):
    game = ws.Game(assistant.answer_odds(ORIGINAL[::4] + ORIGINAL[1::2]), "nyt-guesses", mode=mode)
    best = assistant.advise(game, top=1)[0]
    exact = assistant.value(game, best.word, time_limit=None)
    assert (best.win_chance, best.expected_guesses) == (1, exact.expected_guesses)


@pytest.mark.parametrize("header", ["date,wordle", "number,date,puzzle"])
def test_an_archive_with_only_an_unknown_header_is_empty(tmp_path, header):
    (path := tmp_path / "past.csv").write_text(f"{header}\n")
    assert ws.assistant.answer_odds(path) == ws.assistant.answer_odds([])


@pytest.mark.parametrize(
    "text",
    [
        "#0 CIGAR 06/19/21\n#1 REBUT 06/20/21",
        "June 19, 2021 - CIGAR\nJune 20, 2021 - REBUT",
        "Wordle #0 (June 19, 2021): CIGAR\nWordle #1 (June 20, 2021): REBUT",
        "updated,date,word\n2025-01-01,2021-06-19,cigar\n2025-01-01,2021-06-20,rebut",
        "date,word\n44366,cigar\n44367,rebut",
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_archives_answers_keep_their_own_days(tmp_path, text):
    (path := tmp_path / "past").write_text(text)
    assert read_past(path).entries == [("cigar", date(2021, 6, 19)), ("rebut", date(2021, 6, 20))]
