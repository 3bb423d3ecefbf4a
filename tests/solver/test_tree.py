import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlesim as ws
from tests import plain
from tests.test_cases import CASES

GAME = ws.Game(["aa", "ab", "ba", "ca"], ["cc"])
FILES = {
    "selby": "ab GB1 aa GG2\n   GG1\n   YB1 ca GG2\n   YY1 ba GG2\n",
    "paths": "ab,aa\nab\nab,ba\nab,ca\n",
    "json": '{"format": "wordlesim-tree", "version": 1, "paths": [\n'
    '["ab", "aa"],\n["ab"],\n["ab", "ba"],\n["ab", "ca"]\n]}\n',
}


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "tree").write_bytes(text.encode(encoding))
        return ws.Tree.load(tmp_path / "tree")

    return load


@given(
    plain.word_lists(2, max_size=25),
    st.sampled_from(["normal", "hard", "strict"]),
    st.sampled_from(["entropy", "expected-size", "worst-case", "most-parts"]),
    st.booleans(),
)
def test_a_greedy_tree_plays_the_top_rank_and_survives_every_file(tmp_path, lists, mode, by, heavy):
    answers, guesses = lists
    weights = [(i + 1) % 3 for i in range(len(answers))] if heavy else None
    game = ws.Game(ws.WordPool(answers, weights), guesses, mode=mode)
    tree = game.strategy(by)
    assert tree == ws.Tree.build(game, lambda position: position.rank(by, top=1)[0].word)
    for format in FILES:
        tree.save(tmp_path / "tree", format)
        loaded = ws.Tree.load(tmp_path / "tree")
        loaded.verify(game, max_guesses=tree.depth)
        assert loaded == tree


def test_figures_count_from_the_trees_own_start():
    game = ws.Game.wordle(mode="hard").after("salet", "BBBBB")
    tree = game.strategy(opener="courd")
    paths = [tree.path(answer) for answer in game.candidates]
    assert {path[0] for path in paths} == {"courd"}
    assert (tree.total, tree.mean) == (sum(map(len, paths)), sum(map(len, paths)) / 221)
    assert tree.histogram.tolist() == [
        list(map(len, paths)).count(k) for k in range(tree.depth + 1)
    ]
    tree.verify(game, max_guesses=tree.depth + 1)
    with pytest.raises(ws.WordleSimError, match="too many guesses"):
        tree.verify(game, max_guesses=tree.depth)


@pytest.mark.sanitize
def test_a_perverse_metric_still_makes_progress():
    tree = GAME.strategy(lambda sizes: -sizes[0])
    tree.verify(GAME)
    assert tree.total > GAME.strategy().total


def test_a_users_strategy_is_asked_once_a_position_and_must_progress():
    asked = []
    tree = ws.Tree.build(GAME, lambda game: asked.append(game.history) or game.candidates[0])
    assert len(asked) == len(set(asked)) == len(tree)
    with pytest.raises(ws.WordleSimError, match=r"no progress after cc:\w\w: 'cc'"):
        ws.Tree.build(GAME, lambda game: "cc")
    with pytest.raises(ws.WordleSimError, match="illegal guess: 'zz' at the start"):
        ws.Tree.build(GAME, lambda game: "zz")


@pytest.mark.parametrize("format", FILES)
def test_each_format_is_read_and_written_to_the_letter(load, tmp_path, format):
    tree = load(FILES[format].replace("\n", "\r\n"), "utf-16")
    assert tree == GAME.strategy(opener="ab")
    path = tmp_path / {"selby": "t.txt", "paths": "t.csv", "json": "t.json"}[format]
    tree.save(path)
    assert path.read_text() == FILES[format]


def test_paths_are_read_as_a_spreadsheet_saves_them(load):
    assert load('sep=;\n# mine\nAB;AA;\nab;;\n\n"ab";"ba"\n;;\nab; ca\n') == load(FILES["paths"])


def test_graphviz_has_a_node_for_each_position(tmp_path):
    GAME.strategy(opener="ab").save(tmp_path / "tree.dot")
    text = (tmp_path / "tree.dot").read_text()
    assert '0 [label="ab (4)", style=filled];' in text
    assert text.count("0 -> ") == 3


@pytest.mark.parametrize(
    ("text", "mode", "fault"),
    [
        ("ab,aa\nab\nab,ba", "normal", "missing answer: .* 'ca'"),
        (FILES["paths"] + "ab,cc", "normal", "extra answer: 'cc'"),
        (FILES["paths"] + "ab", "normal", "repeated answer: 'ab'"),
        (FILES["selby"].replace("YB1", "BY1"), "normal", "wrong score: 'ab' gets YB .* not BY"),
        ("ab,aa\nab\nab,ba\nab,zz,ca", "normal", "illegal guess: 'zz' after ab:YB is not in"),
        ("ab,aa\nab\nab,ba\nab,cc,ca", "hard", "illegal guess: 'cc' after ab:YB breaks hard"),
        ("aa\naa,ab\naa,ba\naa,ca", "normal", "two guesses for one position: 'ba' and 'ca'"),
        ("ab,aa\nab,ab\nab,ba\nab,ca", "normal", "too many guesses: the path to 'ab' goes on"),
        ("ab,aa\nab\nab,ba\nab,cc,ca", "normal", "too many guesses: 'ca' takes 3"),
    ],
)
def test_verify_names_the_fault(load, text, mode, fault):
    tree = load(text)
    with pytest.raises(ws.WordleSimError, match=fault):
        tree.verify(ws.Game(GAME.answers, GAME.guesses, mode=mode), max_guesses=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no paths"),
        ("ab,aa\nab,abc", "line 2: 'abc' has 3 symbols"),
        ("ab GB1 aa GG3", "line 1: GG3 should have the guess number 2"),
        ("ab GG1\n  GG3", "line 2: the line is indented past"),
        ("ab GB1 aa GG2\n YB1", "line 2: the line ends before"),
        ("ab GB1 aa GG2\n \xa0\n YB", "line 3: 'YB' is not a score"),
        ("ab GB1 aa", "line 1: 'ab' is not a score"),
        (FILES["json"].replace("1", "4"), "format version 4"),
        (FILES["json"].replace("1,", '3, "rows": 2,'), '"rows" must be a list'),
        (FILES["json"].replace("1,", '3, "rows": ["ab"],'), "row 1: a row must be a guess and"),
        (FILES["json"].replace("1,", '3, "rows": [["a", "B"]],'), "row 1: "),
        (FILES["json"].replace("1,", '3, "rows": [[1, null]],'), "row 1: "),
        (FILES["json"].replace('"ba"', "7"), "path 3"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(load, text, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        load(text)


@pytest.mark.parametrize(("mode", "total"), [("normal", 7920), ("hard", 8122)])
def test_selbys_trees_verify_and_are_written_back_alike(reference, tmp_path, mode, total):
    published = reference / "optimal" / f"tree-{mode}.txt"
    tree = ws.Tree.load(published)
    tree.verify(ws.Game.wordle(mode=mode), max_guesses=6)
    assert tree.total == total
    tree.save(tmp_path / "tree.txt")
    assert (tmp_path / "tree.txt").read_text() == published.read_text()


@pytest.mark.parametrize(
    "text",
    [
        "My best tree\n" + FILES["paths"],
        "guess 1,guess 2,notes\nab,aa,easy\nab,,lucky\nab,ba,ok\nab,ca,\n",
        "ab,aa,a close call\nab\nab,ba\nab,ca\n",
        "ab,aa,2\nab,1\nab,ba,2\nab,ca,2\n",
        FILES["paths"].replace(",", "\xa0,\xa0"),
        "My best tree\n\n" + FILES["selby"],
        FILES["selby"].replace("\n", "\tas planned\n"),
        FILES["selby"].replace(" ", "\xa0"),
    ],
)
def test_titles_remarks_and_no_break_spaces_change_nothing(load, text):
    assert load(text) == load(FILES["paths"])


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "tree-nested.json").read_text(),
        (CASES / "tree-indented.txt").read_text(),
        '{"guess": "ab", "map": {"20": {"guess": "aa", "children": [{"guess": "ac"}]}}}',
        '{"guess": "ab", "20": "aa"}',
        '[["ab", "aa"], ["ab"]]',
        "<tree><guess>ab</guess></tree>",
        "crane\n  moist\n  crate\n",
        "crane,BBBBB,moist\ncrane,GGGBG,crate\n",
        "a,aa\nab\nab,ba\nab,ca\n",
        "ab,aa\nab\nab,ba\nab,cc,c\n",
        "ab,aa\nab\nab,ba\nab,cc ca\n",
        "ab,aa\nab\nab,ba\nab,ba,not sure\n",
    ],
)
def test_a_tree_is_never_read_in_part(load, text):
    with pytest.raises(ws.WordleSimError, match=r"Selby's .* paths .* JSON"):
        load(text)


@pytest.mark.parametrize(
    "make",
    [
        lambda game: game.strategy(),
        lambda game: ws.Tree.build(game, lambda position: position.candidates[0]),
        lambda game: ws.optimal.solve(game, max_guesses=None).tree,
    ],
)
def test_a_mid_game_tree_loses_as_often_after_it_is_saved(tmp_path, make):
    words = ["batch", "catch", "hatch", "latch", "match", "patch"]
    game = ws.Game(words).after("sound", "BBBBB").after("fiery", "BBBBB")
    tree = make(game)
    tree.save(tmp_path / "tree.json")
    loaded = ws.Tree.load(tmp_path / "tree.json")
    assert loaded._history == tuple(game.history)
    too_long = sum(len(path) > 4 for path in tree)
    assert too_long
    for player in tree, loaded:
        assert ws.simulate(player, words, max_guesses=6).loss_rate == pytest.approx(too_long / 6)


@pytest.mark.parametrize(
    ("words", "fold", "guess"),
    [(["limão", "limpo", "lindo"], "accents", "LAÇAS"), (["λογος", "λοφος"], None, "ΛΑΜΑΣ")],
)
@pytest.mark.sanitize
def test_the_rows_before_a_tree_keep_their_spelling(tmp_path, words, fold, guess):
    start = ws.Game(ws.WordPool(words, fold=fold))
    game = start.after(guess, "GBBBB" if fold else "GBBBG")
    game.strategy().save(tmp_path / "tree.json")
    assert '"version": 3' in (tmp_path / "tree.json").read_text(encoding="utf-8")
    assert ws.Tree.load(tmp_path / "tree.json")._history == tuple(game.history)
