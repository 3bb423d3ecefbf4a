import csv
import json
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import wordlesim as ws
from wordlesim import assistant, nerdle, text
from wordlesim.assistant import _history
from wordlesim.optimal import _values
from wordlesim.optimal._analysis import Analysis

GAMES = [
    ("abbey", ["crane", "beady", "abbey"]),
    ("mummy", ["hello", "funky", "mummy"]),
    ("puppy", ["hello", "funky", "mummy", "puppy"]),
    ("crate", ["crane", "crate"]),
    ("dummy", ["hello", "funky"]),
]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_each_game_gets_the_figures_that_it_gets_alone(mode):
    game, alone = ws.Game.wordle(mode=mode), []
    for played in GAMES:
        _values.STORE.clear()
        alone.append(assistant.review(game, *played, time_limit=0.02))
    assert not all(found.exact for found in alone)
    assistant.review(game, *GAMES[1], time_limit=0.1)
    assert list(assistant.review_games(game, GAMES, time_limit=0.02, workers=3)) == alone
    _values.STORE.clear()
    with ProcessPoolExecutor(2) as executor:
        found = assistant.review_games(game, GAMES[::-1], time_limit=0.02, executor=executor)
        assert list(found) == alone[::-1]


def test_equal_games_share_their_values_and_others_do_not(monkeypatch):
    def regret(words, guesses=("wombs",), **options):
        return text.grade(ws.Game(words, guesses), "hatch", **options).regret

    words = ["batch", "hatch", "match", "watch"]
    assert regret(words) == 0.5
    assert (regret(words, None), regret(words[:3]), regret(words, max_guesses=2)) == (0, 0, 1.5)
    assert regret(dict(zip(words, [1, 9, 1, 1], strict=True))) == 0
    review = assistant.review(ws.Game.wordle(), *GAMES[0])
    monkeypatch.setattr(Analysis, "__init__", None)
    assert (regret(words), assistant.review(ws.Game.wordle(), *GAMES[0])) == (0.5, review)


def test_the_store_is_bounded_and_keeps_what_is_in_use():
    store, asked = _values.Store(20_000), []
    for key in [*(key for other in range(1, 100) for key in (0, other)), 1]:
        store.get(key, 0, lambda key=key: asked.append(key) or (key,))
    assert asked == [*range(100), 1]


@pytest.mark.parametrize(
    "game",
    [
        ws.Game.wordle(mode="hard"),
        ws.Game("nyt-likely"),
        ws.Game("nyt-guesses", "answers"),
        ws.Game(ws.WordPool.named("english", length=7, weighted=True)),
        nerdle.game(6),
    ],
)
def test_a_bundled_game_pickles_small(game):
    env = text.TextGame(game)
    env.reset(answer=game.answers[9])
    step = env.step(game.answers[40])
    for original in game, env.game, env, step:
        assert len(pickle.dumps(original)) < 2000
    copy = pickle.loads(pickle.dumps(env))
    assert (copy.game, copy.game.legal_guesses) == (env.game, env.game.legal_guesses)
    assert copy.game.candidates == env.game.candidates
    assert copy.step(game.answers[9]).reward == 1


@pytest.mark.parametrize("rows", [slice(9), slice(None, None, -1), slice(1, None)])
def test_part_of_a_bundled_list_pickles_as_itself(rows):
    pool = ws.WordPool.named("answers", weighted=True)[rows]
    assert pickle.loads(pickle.dumps(pool)) == pool


def test_a_bad_game_is_named_before_any_work():
    with pytest.raises(ws.WordleSimError, match="game 2: 'cran' has 4"):
        assistant.review_games(ws.Game.wordle(), [GAMES[0], ("abbey", ["cran"])])
    with pytest.raises(TypeError, match="game 1 must be a pair"):
        assistant.review_games(ws.Game.wordle(), GAMES[0])
    with pytest.raises(TypeError, match=r"such as .*, not \['crate', 'crane', 'crate'\]"):
        assistant.review_games(ws.Game.wordle(), [["crate", "crane", "crate"]])


def test_one_unfinished_game_gets_a_note(cli):
    assert "unfinished, since no guess is the answer 'crate'" in cli("review", "crate", "crane").err
    assert "unfinished" not in cli("review", "crate", "crane", "crate").err
    assert "unfinished" not in cli("review", "crate", "crane", "--max-guesses", 1).err


def test_the_command_reports_bad_lines_and_goes_on(cli, tmp_path):
    (path := tmp_path / "games.csv").write_text(
        "date,mode,answer,guesses\n=1+1,,ABBEY,crane beads abbey\n,hard,abbey,crane fuzzy abbey\n"
        ",,abbey,cran\n,,abbey,\n,soft,abbey,abbey\n,hard,crate,crane crate\n,,crate,salet\n"
    )
    out, plot = tmp_path / "out.csv", tmp_path / "out.png"
    status, shown, err = cli("review", "--games", path, "--json", "--out", out, "--plot", plot)
    games, summary = json.loads(shown).values()
    assert (status, summary["lines_left_out"]) == (0, [3, 4, 5, 6])
    assert "line 3 is left out: 'fuzzy' breaks hard mode" in err
    for game in games:
        alone = cli("review", game["answer"], *game["guesses"], "--mode", game["mode"], "--json")
        assert game["turns"] == json.loads(alone.out)
    assert (summary["mean_guesses"], summary["unfinished"]) == (2.5, 1)
    assert [turn["games"] for turn in summary["cost_by_turn"]] == [3, 2, 1]
    assert summary["costliest"][0]["guess"] == "beads"
    assert next(csv.DictReader(out.read_text().splitlines()))["date"] == "'=1+1"
    again = json.loads(cli("review", "--games", out, "--json").out)["games"]
    assert [game | {"line": 0} for game in again] == [game | {"line": 0} for game in games]
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert "2.50, where best play expects 3.6" in cli("review", "--games", path).out
    assert cli("review", "--games", path, "--out", path).status == 2
    path.write_text("nothing here")
    assert cli("review", "--games", path).status == 2


def turns_of(cli, tmp_path, games, past):
    (tmp_path / "games").write_text(games)
    (tmp_path / "past").write_text(past)
    files = "--games", tmp_path / "games", "--past", tmp_path / "past"
    shown = cli("review", *files, "--json", "--time-limit", 0.01).out
    return [game["turns"] for game in json.loads(shown)["games"]]


def turns_knowing(past):
    game = ws.Game(assistant.answer_odds(past), "nyt-guesses")
    found = assistant.review(game, "cigar", CIGAR.split()[1:], time_limit=0.01)
    return [(turn.candidates, pytest.approx(turn.luck)) for turn in found.turns[1:]]


CIGAR = "cigar salet minor cigar"
DATED = "2021-06-18,rebut\n2021-06-19,cigar\n2021-06-20,vicar\n"


@pytest.mark.parametrize(
    ("games", "past", "earlier"),
    [
        (f"2021-06-19 {CIGAR}", DATED, ["rebut"]),
        (f"2021-06-20 {CIGAR}", DATED, ["rebut"]),  # after midnight
        (f"Wordle 0 3/6 {CIGAR}", DATED, ["rebut"]),
        (f"6/19/21 {CIGAR}", '{"2021-06-19": "cigar", "2021-06-20": "vicar"}', []),
        (f"2 Feb 2026 {CIGAR}", DATED, ["rebut", "cigar", "vicar"]),
        (CIGAR, DATED, ["rebut", "vicar"]),
        (f"2021-06-19 {CIGAR}", "cigar\nvicar\nrebut\n", ["rebut", "vicar"]),
        (CIGAR, "cigar\nrebut\ncigar\n", ["rebut", "cigar"]),
    ],
)
def test_a_game_is_judged_by_the_answers_before_it(cli, tmp_path, games, past, earlier):
    (turns,) = turns_of(cli, tmp_path, games, past)
    assert [(turn["candidates"], turn["luck"]) for turn in turns[1:]] == turns_knowing(earlier)


def test_each_game_has_its_own_past(cli, tmp_path):
    first, again = turns_of(cli, tmp_path, f"2021-06-19 {CIGAR}\n2026-02-02 {CIGAR}", DATED)
    assert first[1]["luck"] != again[1]["luck"]
    assert [first] == turns_of(cli, tmp_path, CIGAR, "rebut")


def test_the_summary_has_the_distribution_and_the_streaks(cli, tmp_path):
    won = "crate crane crate"
    lost = "mummy crane hello funky puppy dummy gummy"
    days = {1: won, 2: won, 3: won, 4: lost, 5: won, 7: "abbey crane beads abbey", 8: won}
    lines = [f"3/{day}/2025 {game}" for day, game in days.items()]
    (path := tmp_path / "games").write_text("\n".join(reversed(lines)))
    summary = json.loads(cli("review", "--games", path, "--json").out)["summary"]
    assert summary["distribution"] == {"1": 0, "2": 5, "3": 1, "4": 0, "5": 0, "6": 0}
    assert (summary["lost"], summary["current_streak"], summary["longest_streak"]) == (1, 2, 3)
    assert "2, longest 3" in cli("review", "--games", path).out


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_an_interrupted_run_leaves_its_finished_rows(cli, tmp_path, monkeypatch, flags):
    def review(limit, seconds, game, stop, real=_history._review):
        if game[1] == "joint":
            raise KeyboardInterrupt
        return real(limit, seconds, game, stop)

    monkeypatch.setattr(_history, "_review", review)
    (path := tmp_path / "games").write_text("crate crane crate\n" * 2 + "joint crane joint")
    out = tmp_path / "out.csv"
    status, shown, _ = cli("review", "--games", path, "--out", out, "--workers", 1, *flags)
    assert (status, "crate" in shown, "joint" in shown) == (130, True, False)
    assert [row["line"] for row in csv.DictReader(out.read_text().splitlines())] == ["1", "2"]


def test_the_page_does_not_take_a_reviewed_answer_for_a_repeat():
    web = pytest.importorskip("wordlesim.web")
    pytest.importorskip("flask")
    rows = [[guess, "BBBBB"] for guess in CIGAR.split()[1:]]
    body = {"lists": "odds", "mode": "normal", "rows": rows, "answer": "cigar"}
    before, after = (
        web.create_app(past=past).test_client().post("/_page/wordle/review", json=body).json
        for past in (["rebut"], ["rebut", "cigar"])
    )
    assert before["won"]
    assert "taken to be this game" in after["notes"].pop()
    assert after == before
