import csv
import json
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import wordlesim as ws
from wordlesim import assistant, nerdle, text
from wordlesim.assistant._games_file import GameLine, games_in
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


@pytest.mark.parametrize(
    ("content", "date", "mode"),
    [
        ("march crane first march", "", ""),
        ("# mine\n\nmarch: crane, first, march  # close\n", "", ""),
        ("#1,234 4/6* march crane → first → march", "", ""),
        ("2025-03-02,march,crane,first,march,,,hard", "2025-03-02", "hard"),
        ("Sunday, March 2, 2025\tmarch\tcrane\tfirst\tmarch", "Sunday, March 2, 2025", ""),
        ("answer,guesses\nmarch,crane,first,march", "", ""),
        ("answer guess 1 guess 2 guess 3\nmarch crane first march", "", ""),
        ("#,Name,Guesses,Word\n1,alice,\"['crane', 'first', 'march']\",march", "", ""),
        ("Guess 3;Guess 1;Guess 2;Guesses;Solution\nmarch;crane;first;3;march", "", ""),
        ("Date,Hard mode?,Answer,Guesses\n2 Mar,TRUE,march,crane first march", "2 Mar", "hard"),
        ("|mode|answer|guesses|\n|-|-|-|\n|Easy|march|crane/first/march|", "", "normal"),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content, date, mode):
    (path := tmp_path / "games.txt").write_text(content, "utf-16", newline="\r\n")
    ((_, line),) = games_in(path, ws.WordPool("guesses"))
    assert line == GameLine(date, mode, "march", ["crane", "first", "march"])


def test_a_title_is_no_game(tmp_path):
    (path := tmp_path / "games.csv").write_text("Daily games,\n\nanswer,guesses\nabbey,abbey")
    title, game = dict(games_in(path, ws.WordPool("guesses"))).values()
    assert (str(title), game.answer) == ("it stands above the heading", "abbey")


def test_equations_keep_their_signs(tmp_path):
    (path := tmp_path / "games.txt").write_text("7 2025-03-02 14-8=6 12/4=3, 14-8=6")
    ((_, line),) = games_in(path, ws.WordPool(["14-8=6", "12/4=3"]))
    assert line == GameLine("2025-03-02", "", "14-8=6", ["12/4=3", "14-8=6"])


def test_the_command_reports_bad_lines_and_goes_on(cli, tmp_path):
    (path := tmp_path / "games.csv").write_text(
        "date,mode,answer,guesses\n=1+1,,ABBEY,crane beads abbey\n,hard,abbey,crane fuzzy abbey\n"
        ',,abbey,cran\n,,abbey,"crane\n,soft,abbey,abbey\n,hard,crate,crane crate\n,,crate,salet\n'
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


def test_answers_that_are_in_the_past_are_noted_once(cli, tmp_path):
    (path := tmp_path / "games.txt").write_text("ABBEY abbey\ncrate crate\ncigar cigar\n")
    (past := tmp_path / "past.txt").write_text("abbey\ncigar\n")
    err = cli("review", "--games", path, "--past", past, "--time-limit", 0.01).err
    assert err.count("--past has the answer of 2 games") == err.count("repeat") == 1
