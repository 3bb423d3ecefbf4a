import pytest

import wordlesim as ws
from tests import processes

WORDS = ["slate", "pöllö", "crane"]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "words.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return ws.WordPool.from_file(path, **options)

    return read


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "cp1252",
        *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end(read, encoding, end):
    assert list(read(end.join(WORDS).encode(encoding))) == WORDS


@pytest.mark.parametrize(
    "content",
    [
        "SLATE\nPÖLLÖ\nCrane\n",
        "# a comment\n\n  slate  # first\npo\u0308llo\u0308\t\n\ncrane\nslate\n",
        '"slate"\n"pöllö"\n"crane"\n',
        "'slate',\n'pöllö',\n'crane'\n",
        "slate,,\n,,\npöllö,,\ncrane,,\n",
        '```json\n// mine\n["slate", "pöllö", "crane"]\n```\n',
        "word\nslate\npöllö\ncrane\n",
        "Five letter words\nslate\npöllö\ncrane\n",
        "Wordle answers\nList of words\nslate\npöllö\ncrane\n",
        "word,rank\nslate,1\npöllö,2\ncrane,3\n",
        "word;definition\nslate;a rock\npöllö;an owl\ncrane;a bird\n",
        "Words\nslate\npöllö\ncrane\n",
        "My own list\n\nslate\npöllö\ncrane\n",
        "Exported on Monday\nword\nslate\npöllö\ncrane\n",
        "id,word\n1,slate\n2,pöllö\n3,crane\n",
        '["slate", "Pöllö",\n "crane"]',
    ],
)
def test_lists_as_people_save_them(read, content):
    pool = read(content)
    assert (list(pool), pool.weights) == (WORDS, None)


@pytest.mark.parametrize(
    "content",
    [
        "slate,1500\npöllö,0.5\ncrane,2\n",
        "slate;1500\npöllö;0,5\ncrane;2\n",
        "slate\t1.500,0\npöllö\t0,5\ncrane\t2\n",
        "slate   1500\npöllö 0,5\ncrane 2,0\n",
        "slate 1500,0\npöllö 0,5\ncrane 2,0\n",
        "slate;1 500\npöllö;50%\ncrane;2e0\n",
        '"slate","1,500.0"\n"pöllö","0.5"\n"crane","2"\n',
        "sep=;\nsana;määrä\nslate;1000\n;\npöllö;0,5\ncrane;2\nslate;500\n",
        "Daily word counts,\nword,count\nslate,1500\npöllö,.5\ncrane,2\n",
        "rank,Frequency,Word\n1,1500,slate\n2,0.5,pöllö\n3,2,crane\n",
        "Wordle answers\nslate 1500\npöllö 0.5\ncrane 2\n",
        "Words by frequency\nword count\nslate 1500\npöllö 0.5\ncrane 2\n",
        "word,count,rank\nslate,1500,1\npöllö,0.5,3\ncrane,2,2\n",
        '{"slate": 1500, "pöllö": 0.5, "crane": 2}',
        '[["slate", 1500], ["pöllö", 0.5], ["crane", 2]]',
    ],
)
def test_weights_as_people_save_them(read, content):
    pool = read(content)
    assert (list(pool), pool.weights.tolist()) == (WORDS, [1500, 0.5, 2])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_seen(read, encoding):
    assert list(read(("crane\n" * 100_000 + "pöllö").encode(encoding))) == ["crane", "pöllö"]


def test_a_list_that_starts_like_a_binary_format_is_text(read):
    assert list(read("OTTO\nANNA\nÄRRÄ\n")) == ["otto", "anna", "ärrä"]


def test_length_picks_from_mixed_lengths(read):
    pool = read("cat 1\nslate 2\ndog 3\n", length=3)
    assert (list(pool), pool.weights.tolist()) == (["cat", "dog"], [1, 3])


def test_a_word_that_could_head_a_column_is_judged_by_its_place(read):
    assert list(read("guess\nguest\nguide\n")) == ["guess", "guest", "guide"]
    assert list(read("words\naback\nabase\nabate\n")) == ["aback", "abase", "abate"]
    assert list(read("guess,1\ncrane,2\n")) == ["guess", "crane"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("slate\n\ncat\ncrane\n", "line 3: 'cat' has 3 symbols where others have 5"),
        ("cat\ndog\nslate\ncrane\nabout\n", "line 1: 'cat' has 3"),
        ("words\nslate\ncrane\n", "line 1: 'words' may be a heading or a word"),
        ("guess\nabout\ncrane\nslate\n", "line 1: 'guess' may be a heading"),
        ("Guess\ncrane\nslate\n", "line 1: 'Guess' may be a heading"),
        ('slate,1\n"crane,2\n', "line 2: a quote is not closed"),
        ("slate,abc\ncrane,2\n", "line 1: 'abc' is not a weight"),
        ("slate,1\ncrane\nabout,2\n", "line 2: this word has no weight"),
        ("slate,1\ncrane,-2\n", "line 2: '-2' is not a weight"),
        ("slate,1\ncrane,nan\n", "line 2: 'nan' is not a weight"),
        ("slate,1\ncrane,1e999\n", "line 2: '1e999' is not a weight"),
        ("slate;15\ncrane;1,234\n", "line 2: the comma in '1,234' may mark decimals or thousands"),
        ("slate;0.5\ncrane;0,5\n", "line 2: '0,5' has another decimal mark"),
        ("word,weight\nslate,0,5\n", "line 2: .* a decimal comma, put it in quotes"),
        ('["slate",\n crane]', "line 2: bad JSON"),
        ("[" * 100_000, "nested too deep"),
        ("# nothing\n", "has no words"),
        ("word,count\n", "has a header, but no words below it"),
        ("Date;Answer;Notes\n# none yet\n", "has a header, but no words below it"),
        ("word\tfrequency\n\n", "has a header, but no words below it"),
        ("a" * 21, "line 1: .* limit of 20"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\x9d\x81", "spreadsheet"),
        ("pöllö\n".encode() + b"cr\xffne\n", "line 1: '..' is a garbled letter"),
        (b"crane\n\x01\x02\x81\x8d\x03\n", "line 2: these bytes are not text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_line(read, content, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        read(content)


def test_a_missing_or_huge_file_is_refused(tmp_path):
    path = tmp_path / "words.txt"
    with pytest.raises(FileNotFoundError):
        ws.WordPool(path)
    with path.open("wb") as file:
        file.truncate((256 << 20) + 1)
    with pytest.raises(ws.WordleSimError, match="256 MiB"):
        ws.WordPool(path)


@processes.measures_memory
@pytest.mark.parametrize(("row", "count"), [("{0:06x}\r\n", 10**6), ("w{0:06},{1}\n", 500_000)])
def test_reading_takes_at_most_15_times_the_file(tmp_path, row, count):
    path = tmp_path / "words"
    path.write_text("".join(row.format(i, i % 97 * 9) for i in range(count)), newline="")
    (tmp_path / "small").write_text("a,1\nb,5\n")
    code = "import wordlesim as ws, pathlib; ws.WordPool(pathlib.Path({!r}))"
    idle = processes.peak_megabytes(code.format(str(tmp_path / "small")))
    used = processes.peak_megabytes(code.format(str(path)))
    assert used - idle < 15 * path.stat().st_size / 1e6
