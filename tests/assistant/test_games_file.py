import json
from datetime import date
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim._base.csv_files import to_csv
from wordlesim._words.files.dates import read_dates
from wordlesim.assistant._games.file import check_layout, read_games
from wordlesim.assistant._games.game import GameLine

CASES = Path(__file__).parents[1] / "cases"
LISTED = ws.WordPool("nyt-guesses")
JOINT = "joint", "crane moist joint"
FLOAT = "float", "crane bloat float"
SWELL = "swell", "crane sheep spell swell"
SIX = "crane hello funky puppy dummy gummy"


def games_of(tmp_path, content):
    (path := tmp_path / "games").write_text(content)
    games = [x for x in read_games(path, LISTED).games.values() if isinstance(x, GameLine)]
    return [(game.answer.lower(), " ".join(game.guesses).lower()) for game in games]


@pytest.mark.parametrize(
    ("name", "games", "mean"),
    [
        ("history-guesses-only.txt", [JOINT, FLOAT, SWELL], 10 / 3),
        ("history-no-answer-column.csv", [JOINT, FLOAT], 3),
        ("history-opener-twice.csv", [JOINT, FLOAT], 3),
        ("history-row-per-guess.csv", [JOINT, FLOAT], 3),
        ("history-na.csv", [JOINT, SWELL], 3.5),
        ("history-cell-of-two-lines.csv", [JOINT, FLOAT], 3),
        ("history.json", [JOINT, FLOAT], 3),
    ],
)
def test_real_forms_give_their_games_and_so_does_our_json(cli, tmp_path, name, games, mean):
    shown = cli("review", "--games", CASES / name, "--json").out
    found, summary = json.loads(shown).values()
    assert [(game["answer"], " ".join(game["guesses"])) for game in found] == games
    assert (summary["mean_guesses"], summary["lines_left_out"]) == (pytest.approx(mean), [])
    assert games_of(tmp_path, shown) == games


@pytest.mark.parametrize(
    "content",
    [
        "crane moist joint joint\ncrane bloat float float",
        "Wordle 1,352 3/6 crane BBBGB moist BGGBG joint GGGGG\n"
        "crane ⬛⬛🟨⬛⬛ bloat float 🟩🟩🟩🟩🟩",
        "1,CRANE,MOIST,JOINT,-,NA,FALSE\n2,CRANE,BLOAT,FLOAT,,,TRUE",
        "March 2: crane moist joint\nMon, March 3: crane bloat float",
        "crane -> moist -> joint = joint\ncrane -> bloat -> float = float",
        "Wordle #,Word,Guesses,Hard?\n1,joint,crane moist joint,Y\n2,float,crane bloat float,N",
        '["crane moist joint", "crane bloat float"]',
        "Crane moist joint\nCrane, bloat, float",
        "Crane,Moist,Joint\nCrane,Bloat,Float",
        "Guesses\ncrane moist joint\ncrane bloat float",
        "Date,1,2,3,4\n2025-03-02,crane,moist,joint\n2025-03-03,crane,bloat,float",
        "Word,Opener,Guess 2,Guess 3\njoint,crane,moist,joint\nfloat,crane,bloat,float",
        "Starter,Word,Guesses\ncrane,joint,crane moist joint\ncrane,float,crane bloat float",
        "answer,first,g1,g2,g3\njoint,crane,crane,moist,joint\nfloat,crane,crane,bloat,float",
        "Answer,My opener,Guess 2,Guess 3\njoint,crane,moist,joint\nfloat,crane,bloat,float",
        "Word 1 (opener),Word 2,Word 3\ncrane,moist,joint\ncrane,bloat,float",
        "Seed,Guess No. 1,Guess No. 2,Guess No. 3\n805,crane,moist,joint\n910,crane,bloat,float",
        "Guess 1,Guess 2,Final guess\ncrane,moist,joint\ncrane,bloat,float",
        "g1,g2,g3,last guess\ncrane,moist,joint,joint\ncrane,bloat,float,float",
        "answer,guess,guess.1,guess.2\njoint,crane,moist,joint\nfloat,crane,bloat,float",
        "My Wordle guesses\nanswer,guesses\njoint,crane moist joint\nfloat,crane bloat float",
        "Answer,Guesses,,,Note\n,1,2,3,\njoint,crane,moist,joint,easy\nfloat,crane,bloat,float,",
        "guesses,notes\ncrane moist joint,quick,lucky\ncrane bloat float,tough",
        "answer,tries,g1,g2\njoint,3,crane,moist,joint\nfloat,3,crane,bloat,float",
        "answer,guesses,score\njoint,crane,moist,joint,3\nfloat,crane,bloat,float,3",
        '"answer"\t"guesses"\n"1"\t"joint"\t"crane moist joint"\n"2"\t"float"\t"crane bloat float"',
        "  answer guesses\n0 joint crane moist joint\n1 float crane bloat float",
        'answer,guesses\njoint,"{crane,moist,joint}"\nfloat,"{crane,bloat,float}"',
        "user_id,puzzle_id,guess_order,guess\n7,1,1,crane\n7,1,2,moist\n7,1,3,joint\n"
        "7,2,1,crane\n7,2,2,bloat\n7,2,3,float",
        json.dumps([{"answer": [a], "guesses": b.split()} for a, b in (JOINT, FLOAT)]),
        "answer,tries,guess1,guess2\njoint,3,crane,moist\nfloat,3,crane,bloat",
        "word,g1,colors1,g2,g3\njoint,crane,BBBGB,moist,joint\nfloat,crane,,bloat,float",
        'answer,guesses\njoint,"crane\nmoist\njoint"\nfloat,"crane\nbloat\nfloat"',
        "answer,guess\njoint,crane\n,moist\n,joint\nfloat,crane\n,bloat\n,float",
        "game,answer,guess\n1,joint,crane\n1,,moist\n1,,joint\n2,float,crane\n2,,bloat\n2,,float",
        "game,guess,answer\n1,crane,\n1,moist,\n1,joint,joint\n2,crane,\n2,bloat,\n2,float,float",
        "user,guess,answer\na,crane,\na,moist,\na,joint,joint\na,crane,\na,bloat,\na,float,float",
        "day,user,guess\nMon,a,crane\n,a,moist\n,a,joint\nTue,a,crane\n,a,bloat\n,a,float",
        "session,turn,guess\na,1,crane\nb,1,crane\na,2,moist\na,3,joint\nb,2,bloat\nb,3,float",
        "game,turn,guess\n1,2.0,moist\n1,1.0,crane\n1,3.0,joint\n2,1,crane\n2,2,bloat\n2,3,float",
        "answer,g1,g2,g3,g4\njoint,crane,moist,joint,\\N\nfloat,crane,bloat,float,\\N",
        "day,answer,guess\n1,joint,crane\n1,,moist\n1,,joint\n2,float,crane\n2,,bloat\n2,,float",
        "day,answer,guess\n1,joint,crane\n2,joint,moist\n2,,joint\n2,float,crane\n,,bloat\n,,float",
        "game,row,word\n1,1,crane\n2,1,crane\n1,3,joint\n1,2,moist\n2,2,bloat\n2,3,float",
        "guess,score\ncrane,BBBGB\nmoist,BGGBG\njoint,GGGGG\ncrane,\nbloat,\nfloat,GGGGG",
        '[["crane", "moist", "joint"], ["crane", "bloat", "float"]]',
        '{"2025-03-02": ["crane", "moist", "joint"], "2025-03-03": ["crane", "bloat", "float"]}',
        '{"joint": ["crane", "moist", "joint"], "float": ["crane", "bloat", "float"]}',
        '{"answer": ["joint", "float"], "guesses": ["crane moist joint", "crane bloat float"]}',
        '{"word": "joint", "guesses": [{"word": "crane"}, {"word": "moist"}, {"word": "joint"}]}\n'
        '{"word": "float", "guesses": "crane,bloat,float"}',
    ],
)
def test_other_layouts_give_the_same_games(tmp_path, content):
    assert games_of(tmp_path, content) == [JOINT, FLOAT]


@pytest.mark.parametrize(
    "content",
    [
        f"crane moist joint\n{SIX} mummy",
        f"joint crane moist joint\nmummy {SIX}",
        json.dumps([{"puzzle": {"solution": a}, "guesses": b} for a, b in (JOINT, ("mummy", SIX))]),
        f"Lösung,Guesses\njoint,crane moist joint\nmummy,{SIX}",
    ],
)
def test_a_lost_game_keeps_its_answer(tmp_path, content):
    assert games_of(tmp_path, content) == [JOINT, ("mummy", SIX)]


@pytest.mark.parametrize(
    "content",
    [
        f"crane moist joint\n{SIX} X/6",
        f"crane moist joint\n{SIX} BGGGG",
        f"answer,guesses\njoint,crane moist joint\nfloat,\n,{SIX}",
        f"guesses,won\ncrane moist joint,yes\n{SIX},no",
        f"guesses,result\ncrane moist joint,Win\n{SIX},Lose",
        f"guesses,result\ncrane moist joint,True\n{SIX},False",
        f"guesses,score\ncrane moist joint,3\n{SIX},0",
        f"guesses,score\ncrane moist joint,3\n{SIX},7",
    ],
)
def test_a_lost_game_with_no_answer_is_never_a_win(tmp_path, content):
    assert games_of(tmp_path, content) == [JOINT]


@pytest.mark.parametrize(
    "state",
    [
        {"boardState": ["crane", "moist", "joint", ""], "solution": "joint", "hardMode": True},
        {
            "game": {"boardState": ["crane", "moist", "joint", ""], "status": "WIN"},
            "settings": {"hardMode": True},
            "stats": {"guesses": {"1": 0, "fail": 2}},
        },
    ],
)
def test_the_saved_state_of_the_nyt(tmp_path, state):
    assert games_of(tmp_path, json.dumps(state)) == [JOINT]
    assert read_games(tmp_path / "games", LISTED).games[1].mode == "hard"


def test_recorded_games_come_back(tmp_path):
    pool = ws.WordPool("answers")[:20]
    (columns,) = ws.record_games(ws.Robot(pool), pool, 3, rng=1)
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    games = games_of(tmp_path, to_csv([list(columns), *rows]))
    assert len(games) == len(set(columns["game"]))
    assert " ".join(guesses for _, guesses in games).split() == columns["guess"].tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((CASES / "history-blocks.txt").read_text(), "one guess long"),
        ((CASES / "history-labelled.txt").read_text(), "has labels"),
        ("joint crane moist\nfloat crane bloat", "lack the winning guess"),
        ("answer,guesses\njoint,crane moist\nfloat,crane bloat", "stop short"),
        ("answer,opener\njoint,crane\nfloat,crane", "one guess long"),
        ("date,answer,guesses\n2025-03-02,joint,3", "no column has the words"),
        ("2025-03-02,joint,crane\n2025-03-03,float,crane", "two words"),
        ("user,guess\nann,crane\nann,joint\nann,crane\nann,float", "tells its games apart"),
        ("answer,turn,guess\njoint,1,crane\njoint,3,joint", "a turn of this game is missing"),
        ("Sally: crane moist joint\nPeter: crane bloat float", "a name or a label"),
        ("Sally,crane,moist,joint\nPeter,crane,bloat,float", "'Sally', which may be a name"),
        ("Sally\tcrane\tjoint\tjoint\nPeter\tcrane\tfloat\tfloat", "may be a name"),
        ("sally,crane moist joint\npeter,crane bloat float", "may be a name"),
        (
            "peter crane moist joint\nalice crane bloat float\nsarah crane bloat float\n"
            "james crane moist joint",
            "line 2 starts with 'alice'",
        ),
        ("crane,moist,joint,sally\ncrane,bloat,float,peter", "end in a name"),
        ("game,guess\n2,float\n2,bloat\n2,crane\n1,joint\n1,moist\n1,crane", "newest guess first"),
        ("joint moist crane\nfloat bloat slate", "newest guess first"),
        ("joint,crane,crane,moist,joint\nfloat,crane,crane,float", "first guess twice"),
        ("crane,crane,moist,joint\nslate,slate,bloat,float", "first guess twice"),
        ("Answer,Lucky word,Guess 2,Guess 3\njoint,crane,moist,joint", "named for guess 1"),
        ("answer=joint guesses=crane,joint", "has labels"),
        ("2025-03-02,2025-03-03,2025-03-04\ncrane,slate,adieu", "a column for each game"),
        ("Game 1,Game 2,Game 3\ncrane,slate,adieu\njoint,float,swell", "a column for each game"),
        ("answer,g1,g2,g1,g2\njoint,crane,moist,slate,joint", "several columns are named 'g1'"),
        ('{"played": 12}', "no guesses"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_error(cli, tmp_path, content, cause):
    (path := tmp_path / "games").write_text(content)
    status, shown, err = cli("review", "--games", path)
    (error,) = [line for line in err.splitlines() if not line.startswith("Playing")]
    assert (status, shown) == (2, "")
    assert cause in error
    assert "JSON records" in error


@pytest.mark.parametrize("title", ["My Wordle guesses", "Wordle guesses", "date guesses"])
@pytest.mark.parametrize("answers", [("", ""), ("joint", "float")])
def test_a_title_takes_no_word_from_the_games(cli, tmp_path, title, answers):
    lines = [f"{answer} {game[1]}" for answer, game in zip(answers, (JOINT, FLOAT), strict=True)]
    (path := tmp_path / "games").write_text("\n".join([title, *lines]))
    found = json.loads(cli("review", "--games", path, "--json").out)["games"]
    assert [(game["answer"], " ".join(game["guesses"])) for game in found] == [JOINT, FLOAT]


@pytest.mark.parametrize(
    ("name", "won", "lost"),
    [
        ("W/L", "W", "L"),
        ("Solved in", "3", "X"),
        ("Lost", "FALSE", "TRUE"),
        ("Correct", "TRUE", "FALSE"),
        ("Result", "", "mummy"),
        ("Result", "joint", "mummy"),
        ("Answer if missed", "", "mummy"),
    ],
)
def test_a_loss_that_any_column_marks_is_no_win(tmp_path, name, won, lost):
    rows = [f"Guesses,{name}", f"{JOINT[1]},{won}", f"{JOINT[1]},{won}", f"{SIX},{lost}"]
    assert games_of(tmp_path, "\n".join(rows)) in ([JOINT] * 2, [JOINT, JOINT, ("mummy", SIX)])


def test_a_remark_is_not_taken_for_the_answer(cli, tmp_path):
    (path := tmp_path / "games").write_text("crane moist joint\ncrane bloat float (lucky)")
    _, shown, err = cli("review", "--games", path, "--json")
    assert [game["answer"] for game in json.loads(shown)["games"]] == ["joint"]
    assert "line 2 is left out: 'lucky' may be a remark or the answer" in err


@pytest.mark.parametrize("player", [ws.Human(skill=0), ws.Human(opener=["crane", "sloth"])])
def test_games_of_the_model_are_read_forward_and_refused_backward(tmp_path, player):
    games = {}
    for chunk in ws.record_games(player, ws.WordPool("answers")[::20], rng=1, max_guesses=6):
        for game, guess in zip(chunk["game"], chunk["guess"], strict=True):
            games.setdefault(game, []).append(guess)
    path = tmp_path / "games"
    path.write_text("\n".join(" ".join(guesses) for guesses in games.values()))
    with pytest.warns(ws.WordleSimWarning, match="lacks the answers"):
        check_layout(path, read_games(path, LISTED), 6)
    path.write_text("\n".join(" ".join(guesses[::-1]) for guesses in games.values()))
    with pytest.raises(ws.WordleSimError, match="newest guess first"):
        check_layout(path, read_games(path, LISTED), 6)


def test_the_csv_of_version_1_opens(tmp_path):
    header = "line,date,mode,answer,guesses,played,result,cost,skill,luck,exact,version"
    row = "1,2025-03-02,hard,joint,crane moist joint,3,won,0.1,90.0,50.0,True,1"
    assert games_of(tmp_path, f"{header}\n{row}\n") == [JOINT]


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["3/2/2025", "3/3/2025"], [2, 3]),
        (["2/3/25", "13/3/25"], [2, 13]),
        (["02.03.2025", "Mar 4, 2025", "5th March 2025", "20250306"], [2, 4, 5, 6]),
        (["3/2/2025", "2025-02-30", "soon"], [None] * 3),
    ],
)
def test_dates_are_read_in_the_order_that_fits_them_all(texts, days):
    assert read_dates(texts) == [day and date(2025, 3, day) for day in days]


@pytest.mark.parametrize(
    ("content", "date", "mode"),
    [
        ("march crane first march", "", ""),
        ("# mine\n\nmarch: crane, first, march  # close\n", "", ""),
        ("#1,234 4/6* march crane → first → march", "", "hard"),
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
    (line,) = read_games(path, LISTED).games.values()
    assert line[:4] == (date, mode, "march", ["crane", "first", "march"])


@pytest.mark.parametrize("days", [("2025-03-12", "2025-03-14"), ("45728", "45730.5")])
def test_a_missed_day_ends_a_streak_however_the_days_are_written(cli, tmp_path, days):
    rows = [f"{day},joint,crane moist joint" for day in days]
    (path := tmp_path / "games").write_text("\n".join(["date,answer,guesses", *rows]))
    summary = json.loads(cli("review", "--games", path, "--json").out)["summary"]
    assert summary["longest_streak"] == 1


def test_a_title_is_no_game(tmp_path):
    (path := tmp_path / "games.csv").write_text("Daily games,\n\nanswer,guesses\nabbey,abbey")
    title, game = read_games(path, LISTED).games.values()
    assert (str(title), game.answer) == ("it stands above the header", "abbey")


def test_equations_keep_their_signs(tmp_path):
    (path := tmp_path / "games.txt").write_text("7 2025-03-02 14-8=6 12/4=3, 14-8=6")
    (line,) = read_games(path, ws.WordPool(["14-8=6", "12/4=3"])).games.values()
    assert line[:4] == ("2025-03-02", "", "14-8=6", ["12/4=3", "14-8=6"])
