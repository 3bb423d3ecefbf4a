"""Small files in the forms that people really have."""

import warnings
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim import hangman

CASES = Path(__file__).parent / "cases"


def read(path, **options):
    with warnings.catch_warnings(record=True, action="always") as notes:
        return ws.WordPool.from_file(path, **options), [str(note.message) for note in notes]


@pytest.mark.parametrize(
    ("name", "size", "first", "weight", "note"),
    [
        ("source-array.js", 5, "maple", None, None),
        ("hunspell.dic", 5, "apple", None, None),
        ("count-first.txt", 12, "about", None, None),
        ("stray-entry.txt", 6, "barco", None, "line 3: 'em si'"),
        ("digit-count.txt", 4, "house", 9120, None),
        ("json-records.json", 4, "lemon", None, None),
        ("dated-answers.txt", 3, "lemon", None, None),
        ("rank-word.txt", 12, "about", None, None),
        ("rank-column.csv", 12, "about", None, None),
        ("weight-heading.csv", 4, "about", 0.9, None),
        ("count-columns.tsv", 12, "about", None, "'FREQcount', 'CDcount'"),
        ("pandas-heading.csv", 3, "lemon", 5100, None),
        ("apostrophe.txt", 5, "batlh", None, None),
        ("turkish-case.txt", 5, "kitap", None, None),
    ],
)
def test_word_files(name, size, first, weight, note):
    pool, notes = read(CASES / name, length=5)
    assert (len(pool), pool[0]) == (size, first)
    assert (None if pool.weights is None else pool.weights[0]) == weight
    assert [note in text for text in notes] == [True] * bool(note)


@pytest.mark.parametrize(
    ("text", "weights", "note"),
    [
        (
            "import x from 'lodash'\nexport const W: string[] = [\n 'slate', // a\n 'crane',\n]",
            None,
            None,
        ),
        ('WORDS = ("slate",\n  "crane")', None, None),
        ("slate, crane, slate", None, None),
        ('{"word": "slate", "count": 2}\n{"word": "crane", "count": 5}\n', [2, 5], None),
        ('{"2031-01-01": "slate", "2031-01-02": "crane"}', None, None),
        ('{"data": {"words": ["slate", "crane"]}}', None, None),
        (",0,1\n0,slate,2\n1,crane,5\n", [2, 5], None),
        ("| word | count |\n| --- | --- |\n| slate | 2 |\n| crane | 5 |", [2, 5], None),
        ('word,meaning\nslate,"a\nrock"\ncrane,bird\n', None, None),
        ("word,count\nslate,2\ncrane,5\ntotal,7\n", [2, 5], None),
        ("word,count\nslate,2\ncrane,5\nTotal,70\n", [2, 5], "line 4"),
        ("  90 slate\n  7 crane\n", None, "weight_column="),
        ("word,score\nslate,20\ncrane,5\n", None, "'score'"),
        ('["slate", 5, "crane"]', None, None),
        ('slate\n"about\ncrane\n', None, "line 2"),
        ("em si\nslate\ncrane\n", None, "line 1"),
        ('{"s": ["slate"], "c": ["crane"]}', None, None),
        ('{"solutions": ["slate", "crane"], "herrings": ["aahed"]}', None, "'herrings'"),
        ('const WORDS = ["slate", "crane"];\nconst MORE = ["aahed"];', None, "'MORE'"),
        ('{"words": [{"word": "slate"}, {"word": "crane"}], "tags": ["en"]}', None, None),
        ('FREQ = {"slate": 2, "crane": 5}', [2, 5], None),
        ('let w = [\n { word: "slate", freq: 2 },\n { word: "crane", freq: 5 },\n];', [2, 5], None),
        ('w = [{"word": "slate", "count": 2}, {"word": "crane", "count": 5}]', [2, 5], None),
        ('<?php $words = ["slate", "crane"];', None, None),
        ('const WORDS: &[&str] = &["slate", "crane"];', None, None),
        ("word,wordle_frequency\nslate,2\ncrane,5\n", [2, 5], None),
        ("word,count_per_day\nslate,2\ncrane,5\n", [2, 5], None),
        ("word,letter_count,cumulative frequency\nslate,5,2\ncrane,5,7\n", None, None),
        ("problem,answer\n1,slate\n2,crane\n", None, None),
        ("Wordle #200 SLATE\nWordle #201 CRANE\n", None, None),
        ("slate: 2\ncrane: 5\n", [2, 5], None),
        ("slate;1.500\ncrane;5.0\n", [1.5, 5], None),
        ("slate (2)\ncrane (5)\n", [2, 5], None),
        ("slate/SM\ncrane\nlat/s\n", None, None),
    ],
)
def test_other_files_of_those_kinds(tmp_path, text, weights, note):
    (tmp_path / "words").write_text(text)
    pool, notes = read(tmp_path / "words", length=5)
    assert pool == ws.WordPool(["slate", "crane"], weights)
    assert [note in text for text in notes] == [True] * bool(note)


def test_shuffled_ranks_are_no_weights(tmp_path):
    words = ws.WordPool("answers")
    rows = (f"{word},{place * 7 % len(words)}\n" for place, word in enumerate(words))
    (tmp_path / "words").write_text("".join(rows))
    pool, (note,) = read(tmp_path / "words")
    assert (pool, "weight_column=" in note) == (words, True)


def test_a_first_word_with_no_weight_is_no_title(tmp_path):
    (tmp_path / "words").write_text("zebra\ncrane,90\nslate,5\nabout,70\ncat,4\n")
    with pytest.raises(ws.WordleSimError, match="line 1: this word has no weight"):
        read(tmp_path / "words", length=5)


def test_a_last_word_total_reads_back_from_our_csv(tmp_path):
    pool = ws.WordPool(["crane", "slate", "total"], [1, 1, 2])
    ws.simulate(ws.Robot(pool), pool).save(tmp_path / "result.csv")
    assert read(tmp_path / "result.csv") == (pool, [])


@pytest.mark.parametrize(
    ("pattern", "found"),
    [("????? 22", "catch 22"), ("?????? ????", "bucket list"), ("c  _  _", "cat")],
)
def test_a_phrase_keeps_its_number(tmp_path, pattern, found):
    (tmp_path / "words").write_text("Bucket List\ncat\nCatch 22\nRoute 66\nArea 51\nhot dog\n")
    assert list(hangman.Solver(tmp_path / "words").advise(pattern).candidates) == [found]


def test_columns_settle_what_is_ambiguous(tmp_path, cli):
    path = tmp_path / "words.csv"
    path.write_text("form,lemma,a,b\nslate,rocks,1,7\ncrane,birds,9,3\n")
    with pytest.raises(ws.WordleSimError, match=r"column= .* 'form', 'lemma'"):
        ws.WordPool(path)
    assert read(path, column="Lemma", weight_column=4) == (
        ws.WordPool({"rocks": 7, "birds": 3}),
        [],
    )
    status, out, err = cli("rank", "--answers", path, "--column", "form")
    assert (status, "slate" in out, err.count("note: ")) == (0, True, 1)


@pytest.mark.parametrize("words", [["a;b|", "c;d|", "e;f|"], ["true", "'ab'", "may5", 'a"b,']])
def test_our_csvs_read_back(tmp_path, words):
    ws.simulate(ws.Robot(words), words).save(tmp_path / "result.csv")
    assert read(tmp_path / "result.csv") == (ws.WordPool(words), [])
    assert "\ntrue" not in (tmp_path / "result.csv").read_text()
    (tree := ws.Game(words).strategy()).save(tmp_path / "tree.csv")
    assert ws.Tree.load(tmp_path / "tree.csv") == tree


def test_final_forms_are_the_same_letter(cli):
    assert (str(ws.score("ΣΚΥΛΑ", "ΤΟΠΟΣ")), str(ws.score("ילדים", "מחברת"))) == ("YBBBB", "BBBBY")
    assert "τοπος" in cli("rank", "ΣΚΥΛΑ:YBBBB", "--answers", CASES / "greek.txt").out
    assert cli("hangman", "?????", "-i", "Σ", "--words", CASES / "greek.txt").status == 1


@pytest.mark.parametrize("suffix", ["json", "txt", "csv"])
def test_a_fold_holds_in_games_trees_and_simulations(tmp_path, cli, suffix):
    flags = ["--answers", CASES / "accent.txt", "--fold", "accents"]
    assert "limão" in cli("rank", "limao:GGGGG", *flags).out
    pool = ws.WordPool.from_file(CASES / "accent.txt", fold="accents")
    game = ws.Game(pool, ["ações"])
    game.strategy(opener="acoes").save(tmp_path / f"tree.{suffix}")
    tree = ws.Tree.load(tmp_path / f"tree.{suffix}")
    tree.verify(game)
    assert tree.opener == "ações"
    for player in tree, ws.Robot(pool, opener="ações"), ws.Human(pool, openers=["ações"]):
        chunk = next(ws.record_games(player, pool[:1]))
        assert (chunk["code"][0], chunk["guess"][-1]) == (ws.score("acoes", "limao").code, "limão")


def test_each_fold():
    assert "NIÑOS" not in ws.WordPool(["ninos"], fold="spanish")
    assert "NIÑÓS" in ws.WordPool(["ninos"], fold="accents")
    assert list(ws.WordPool(["IRMAK", "İNCİR"], fold="turkish")) == ["ırmak", "incir"]
    assert ws.WordPool({"jam": 1, "iam": 2}, fold={"j": "i"}).weights.tolist() == [3]
    assert hangman.Solver(["café"], fold="accents").advise("???e").candidates == ["café"]


@pytest.mark.parametrize(
    ("name", "pattern", "words"),
    [
        ("first-word.txt", "?????", ["paris"]),
        ("hangman-phrase.txt", "??? ???", ["hot dog", "ice tea"]),
        ("hangman-phrase.txt", "_ _ _   _ _ _", ["hot dog", "ice tea"]),
        ("hangman-phrase.txt", "_ a _ a _ a", ["banana"]),
        ("hangman-digit.txt", "??3", ["mp3"]),
    ],
)
def test_hangman(cli, name, pattern, words):
    _, out, err = cli("hangman", pattern, "-l", "--words", CASES / name)
    assert out.splitlines() == words
    assert err.splitlines()[1:] == [f"{len(words)} possible words remaining"]


def test_a_phrase_is_not_run_together(cli):
    assert "word by word" in cli("hangman", "ic? cr???").err


def test_olsons_trees_load():
    tree = ws.Tree.load(CASES / "nested-tree.js")
    tree.verify(ws.Game(CASES / "nested-tree.words"))
    assert tree.total == 5


def test_blanks_cannot_stand_for_a_huge_tree(tmp_path):
    deep = " ".join(f"ab BB{turn}" for turn in range(1, 3000))
    (tmp_path / "tree").write_text(f"{deep} cd GG3000\n" + "cd GG3000\n" * 3000)
    with pytest.raises(ws.WordleSimError, match="far more guesses"):
        ws.Tree.load(tmp_path / "tree")


@pytest.mark.parametrize(
    "text",
    [
        '{"format": "wordlesim-tree", "version": 1, "paths": '
        '[["λογος", "αλογο"], ["λογος"], ["λογος", "λογοσ"]]}',
        "λογος,αλογο\nλογος\nλογος,λογοσ\n",
        "λογος GGGGB1 λογοσ GGGGG2\n      GGGGG1\n      YYYYB1 αλογο GGGGG2\n",
    ],
    ids=["json", "paths", "selby"],
)
def test_a_tree_with_final_letters_apart_opens_whole(tmp_path, text):
    (tmp_path / "old").write_text(text, "utf-8")
    tree, words = ws.Tree.load(tmp_path / "old"), ["λογος", "λογοσ", "αλογο"]
    tree.verify(ws.Game(words))
    assert (tree.path("λογοσ"), tree.next_guess([("λογος", "GGGGB")])) == (words[:2], "λογοσ")
    apart = ws.WordPool(words, fold={"ς": "ς"})
    assert ws.simulate(tree, apart).mean_guesses == tree.mean == 5 / 3
    assert ws.simulate(tree, words).loss_rate == 0
    with pytest.raises(ws.WordleSimError, match="missing answer"):
        tree.verify(ws.Game([*words, "γαλοσ"]))
    for name in "new.json", "new.txt":
        tree.save(tmp_path / name)
        assert ws.Tree.load(tmp_path / name).path("λογοσ") == words[:2]


def test_a_first_word_that_is_taken_for_a_heading_is_noted(cli):
    _, out, err = cli("hangman", "??????", "--list", "--words", CASES / "heading-word.txt")
    assert ("took line 1, 'answer', for a heading" in err, "rhythm" in out) == (True, True)
    assert "'answer'" in read(CASES / "heading-word.txt", length=6)[1][0]
    assert read(CASES / "heading-word.txt", length=4)[1] == []


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("слово книга город", "cp1251"),
        ("слово книга город", "koi8-r"),
        ("λογος αλογο κοσμο", "cp1253"),
        ("שולחן מחברת ספרים", "cp1255"),
        ("ışığı çiçek şeker güneş", "cp1254"),
        pytest.param("żółty łącze świat będąc dzień " * 99, "cp1250", id="Polish"),
        pytest.param("güneş çiçek şeker ışıma doğru " * 99, "cp1254", id="Turkish"),
    ],
)
def test_a_list_in_another_encoding_is_read_and_noted(tmp_path, words, encoding):
    (tmp_path / "words.txt").write_text(words.replace(" ", "\n"), encoding)
    pool, (note,) = read(tmp_path / "words.txt")
    assert (pool, "was read as" in note) == (ws.WordPool(words.split()), True)


def test_a_cyrillic_list_is_read():
    words = (CASES / "cyrillic.txt").read_text("cp1251").split()
    assert read(CASES / "cyrillic.txt")[0] == ws.WordPool(words)


@pytest.mark.parametrize("words", ["crane slate about señor", "ÉCOLE ÉLÈVE FORÊT", "SEÑOR NIÑOS"])
def test_a_short_western_list_is_read(tmp_path, words):
    (tmp_path / "words.txt").write_text(words.replace(" ", "\n"), "cp1252")
    assert list(read(tmp_path / "words.txt")[0]) == words.lower().split()


def test_weights_too_large_to_add_up_say_so(tmp_path):
    (tmp_path / "words.txt").write_text("slate 1e308\ncrane 1e308\n")
    for words in tmp_path / "words.txt", {"slate": 1e308, "crane": 1e308}:
        with pytest.raises(ws.WordleSimError, match="their sum could overflow"):
            ws.WordPool(words)


def test_too_long_a_name_is_refused_before_the_work(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(ws.Game, "strategy", None)
    status, _, err = cli("strategy", "--out", tmp_path / ("a" * 300))
    assert (status, "too long" in err) == (2, True)
