"""Archives, headings and damaged exports, as word files."""

import json

import pytest

import wordlesim as ws
from tests.test_cases import CASES, read

WORDS = ["cigar", "rebut", "sissy"]
DAYS = dict(zip(WORDS, ["2021-06-19", "2021-06-20", "2021-06-21"], strict=True))


@pytest.fixture
def saved(tmp_path):
    def saved(text, **options):
        (tmp_path / "words").write_text(text, "utf-8")
        return read(tmp_path / "words", **options)

    return saved


@pytest.mark.parametrize(
    ("name", "words", "note"),
    [
        ("word-to-dates.json", "cigar rebut sissy", None),
        ("heading.csv", "abajo cielo mundo perro", "line 1, 'palabra'"),
        ("turkish.txt", "ışığı çiçek şeker güneş", "Windows-1254"),
    ],
)
def test_real_files(name, words, note):
    pool, notes = read(CASES / name)
    assert list(pool) == words.split()
    assert [note in text for text in notes] == [True] * bool(note)


@pytest.mark.parametrize(
    "entry",
    [
        lambda word, day: (word, day),
        lambda word, day: (word, []),
        lambda word, day: (word, None),
        lambda word, day: (word, [f"{day}T00:00:00Z", "June 19, 2021"]),
        lambda word, day: (word, [int(day[-2:]), 1500]),
        lambda word, day: (word, {"dates": [day, day], "editor": "Tracy"}),
        lambda word, day: (word, [{"date": day, "count": 1}, {"date": day, "count": 2}]),
        lambda word, day: (word, ["noun", "verb"]),
        lambda word, day: (day, word),
        lambda word, day: (day, [word]),
        lambda word, day: (day, {"id": 7, "solution": word, "editor": "Tracy Bennett"}),
        lambda word, day: (day[-2:], {day: word}),
        lambda word, day: (word[0], {word: [day]}),
        lambda word, day: (["May", "June", "July"][WORDS.index(word)], [word]),
    ],
)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda archive: archive,
        lambda archive: {"data": archive},
        lambda archive: {"meta": {"version": 2}, "updated": "2026-01-01", "answers": archive},
        lambda archive: [{key: value} for key, value in archive.items()],
        lambda archive: {"2021": archive},
    ],
)
def test_an_archive_gives_its_words(saved, entry, wrap):
    archive = dict(entry(word, day) for word, day in DAYS.items())
    assert saved(json.dumps(wrap(archive))) == (ws.WordPool(WORDS), [])


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize("heading", ["palabra", "Sanalista", "mot", "単語", "mis palabras"])
def test_a_first_line_unlike_the_others_is_a_noted_heading(saved, heading, length):
    pool, (note,) = saved("\n".join([heading, *WORDS]), length=length)
    assert (list(pool), repr(heading) in note) == (WORDS, True)


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("fecha;palabra", "{day};{word}"),
        ("Lista de 2021\nmot,jour", "{word},{day}"),
        ("#,word", "#{day[9]},{word}"),
        ("Wort\tBedeutung", "{word}\tein {word}"),
    ],
)
def test_a_table_is_headed_in_any_language(saved, heading, row):
    rows = [row.format(word=word, day=day) for word, day in DAYS.items()]
    assert saved("\n".join([heading, *rows])) == (ws.WordPool(WORDS), [])


def test_a_first_word_of_the_length_asked_for_is_no_heading(saved):
    assert saved("cat\nslate\ncrane\n", length=3) == (ws.WordPool(["cat"]), [])


@pytest.mark.parametrize("failure", ["#N/A", "#REF!"])
def test_a_failed_formula_is_no_comment_and_no_word(saved, failure):
    pool, (note,) = saved(f"word,count\ncigar,1\n{failure},5\nrebut,9\n")
    assert (pool, "line 3" in note) == (ws.WordPool({"cigar": 1, "rebut": 9}), True)
    assert list(saved(f"day,word\n1,cigar\n{failure},rebut\n")[0]) == WORDS[:2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"words": ["cigar", "rebut"', "bad JSON"),
        ("[\ncigar,\nrebut\n]", "bad JSON"),
        ("{cigar: 1}", "bad JSON"),
        ("<words>\n<w>cigar</w>\n<w>rebut</w>", "XML"),
        ('cigar,"a smoke\nrebut,"to deny"\nsissy,x\n', "line 1: .*bad CSV"),
    ],
    ids=range(5),
)
def test_a_damaged_export_says_so(saved, text, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        saved(text, length=5)


def test_a_bad_weight_below_a_heading_makes_no_second_heading(saved):
    with pytest.raises(ws.WordleSimError, match="line 2: 'n/a' is not a weight"):
        saved("word,count\ncigar,n/a\nrebut,5\nsissy,9\n")


def test_a_capital_alone_makes_no_heading_but_is_noted(saved):
    pool, (note,) = saved("\n".join(["Crane", *WORDS]))
    assert (list(pool), "'Crane' for a word" in note) == (["crane", *WORDS], True)
