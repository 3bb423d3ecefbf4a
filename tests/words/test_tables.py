"""Old encodings, sparse and marked tables, totals, and files of past answers."""

import warnings

import pytest

import wordlesim as ws
from tests.test_cases import CASES, read
from wordlesim.assistant._odds import read_past


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "words").write_text(text, "utf-8")
        return tmp_path / "words"

    return file


def past(path):
    with warnings.catch_warnings(action="error"):
        return sorted(read_past(path))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("polish-iso-8859-2.txt", "iso8859-2"), ("spanish-mac-roman.txt", "mac-roman")],
)
def test_iso_and_mac_encodings(name, encoding):
    words = (CASES / name).read_text(encoding).split()
    for length in set(map(len, words)):
        pool, _ = read(CASES / name, length=length)
        assert list(pool) == [word for word in words if len(word) == length]


def test_real_archives():
    assert past(CASES / "past-count-column.csv") == ["check", "deity", "spear"]
    assert past(CASES / "past-marked-rows.txt") == ["check", "deity", "hover", "scrum", "spear"]


@pytest.mark.parametrize("heading", ["", "Date,Guesses,Word\n", "fecha,intentos,palabra\n"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("words_last", [True, False])
def test_a_column_is_chosen_from_the_whole_file(file, heading, delimiter, words_last):
    empty = "2023-01-01,2,\n2023-01-02,X,\n2023-01-03,4,\n" * 200
    full = "2024-01-01,3,deity\n2024-01-02,5,spear\n2024-01-03,5,check\n"
    text = heading + (empty + full if words_last else full + empty)
    path = file(text.replace(",", delimiter))
    assert list(read(path)[0]) == ["deity", "spear", "check"]
    assert past(path) == ["check", "deity", "spear"]


@pytest.mark.parametrize("mark", [" ▲", " *", "*", " (used twice)", " [1]", " ✔️", " †"])
@pytest.mark.parametrize("row", ["{}", "{} 135{n}", "135{n} {}", "2024-01-0{n},{}"])
@pytest.mark.parametrize("marked", [0, 1, 3])
def test_a_marked_answer_counts(file, mark, row, marked):
    words = ["check", "deity", "hover", "scrum"]
    lines = [row.format(word.upper(), n=n) for n, word in enumerate(words, 1)]
    lines[marked] += mark
    assert past(file("\n".join(lines))) == words


def test_a_remark_after_the_number_is_no_part_of_the_word(file):
    assert past(file("check 1\ndeity 2 hard one\nhover 3\n")) == ["check", "deity", "hover"]


@pytest.mark.parametrize(
    "text",
    [
        *("", "# none yet\n", "word\n", "words\n", "Date,Word\n", "index;answer\n;\n"),
        "Date,Guesses,Word\n2024-01-01,3,\n2024-01-02,4,\n",
        *("Past Wordle answers\ndate\tsolution\n", "date word\n", "[]", '{"answers": []}'),
    ],
)
def test_a_past_with_no_answers_is_empty(file, text):
    assert past(file(text)) == []


@pytest.mark.parametrize("text", ["cigar\n", "2021-06-19,cigar\n", "word\ncigar\n"])
def test_a_past_of_one_answer_is_not_empty(file, text):
    assert past(file(text)) == ["cigar"]


@pytest.mark.parametrize("weights", ["12.500 1.200 950", "950 1.200 12", "12.500 1200 950"])
def test_a_point_that_may_mark_thousands_is_an_error(file, weights):
    rows = map(";".join, zip(["about", "crane", "slate"], weights.split(), strict=True))
    with pytest.raises(ws.WordleSimError, match=r"the point in .* may mark decimals or thousands"):
        read(file("\n".join(rows)))


@pytest.mark.parametrize(
    "text", ['{"slate": 1.125, "crane": 2}', "W = {'slate': 1.125, 'crane': 2}"]
)
def test_a_point_in_json_or_a_program_is_a_decimal_mark(file, text):
    assert read(file(text)) == (ws.WordPool({"slate": 1.125, "crane": 2}), [])


def test_weights_with_three_decimals_read_back_from_our_csv(tmp_path):
    pool = ws.WordPool({"slate": 1.125, "crane": 2})
    ws.simulate(ws.Robot(pool), pool).save(tmp_path / "result.csv")
    assert read(tmp_path / "result.csv") == (pool, [])


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize("last", [3, 70, 699, 700, 7000])
def test_total_is_a_word_unless_it_has_the_sum(file, case, last):
    weights = {"slate": 200, "crane": 500} | ({} if last == 700 else {"total": last})
    path = file(case(f"word,count\nslate,200\ncrane,500\ntotal,{last}\n"))
    assert read(path) == (ws.WordPool(weights), [])
    assert past(path) == sorted(weights)


@pytest.mark.parametrize("text", ["1,Cigar\n2,Rebut\n3,Total", "1,cigar,a\n2,rebut,b\n3,total,"])
def test_total_can_be_the_latest_answer(file, text):
    assert past(file(text)) == ["cigar", "rebut", "total"]
