"""Whatever a parser is given, it returns a result or raises our own error.

`pytest --exhaustive tests/test_fuzz.py` runs each for minutes.
"""

import base64
import json
import random
import time
from contextlib import suppress

import brotli
import pytest

import wordlesim as ws
from tests.plain_waffle import COLORS, LETTERS, SOLUTION, daily_file
from wordlesim import hangman, nerdle, optimal, shares, waffle
from wordlesim._base.checkpoint import digest
from wordlesim._solver import tree_files
from wordlesim._words.folding import Fold

pytestmark = pytest.mark.sanitize

GAME = ws.Game(["aa", "ab", "ba", "ca"], ["cc"])
SOLVER = hangman.Solver(["wi-fi", "pöllö", "don't", "a", "crane", "crate"])
PIECES = [
    *"\0\t\n\r ,;:|\"'#[]{}()-+=.?_*/\\%^",
    *"²³İßﬁ\u0308\u2028\x85\xa0\ufeff\ud800٣①ⅷ🟩🟨⬛\ufe0fGYBgx019",
    *[
        "null",
        "true",
        "NaN",
        "1e999",
        "-1",
        "[]",
        "{}",
        '""',
        "word",
        "weight",
        "sep=;",
        "```",
        "1,5",
    ],
    *["9" * 30, "9" * 5000, "a" * 300, "\\ud83d", "\\uZZZZ", "Wordle 5 X/6", "GG1", "\n\n", "...."],
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2**70,
    1.5,
    float("nan"),
    "",
    "aa",
    "\ud800",
    [],
    [[]],
    ["aa"],
    {},
    {"aa": 1},
]


def mutate_text(rng, text):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice([0, 0, 1, 1, 3, 20]))
        echo = text[rng.randint(0, len(text)) :][: rng.randint(1, 20)]
        text = text[:start] + rng.choice(["", echo, *rng.choices(PIECES, k=3)]) + text[end:]
    return text


def mutate_json(rng, value):
    """Change one value somewhere inside, which keeps the syntax whole."""
    if isinstance(value, dict | list) and value and rng.random() < 0.8:
        value = value.copy()
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mutate_json(rng, value[key])
        if rng.random() < 0.1:
            del value[key]
        return value
    return (
        mutate_text(rng, value)
        if isinstance(value, str) and rng.random() < 0.5
        else rng.choice(VALUES)
    )


def mutate_file(rng, text):
    if text.startswith(("{", "[")) and rng.random() < 0.6:
        document = mutate_json(rng, json.loads(text))
        if isinstance(document, dict) and document.pop("checksum", None):
            document["checksum"] = digest(document)
        text = json.dumps(document)
    else:
        text = mutate_text(rng, text)
    data = bytearray(
        text.encode(rng.choice(["utf-8"] * 8 + ["utf-16", "utf-16-be"]), "surrogatepass")
    )
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return data


def saved(path, save):
    path.unlink(missing_ok=True)
    save(path)
    return path.read_text()


def read_tree(path):
    tree = ws.Tree.load(path)
    for format in ("selby", "paths", "json", "dot"):
        tree_files.write(list(tree), Fold(), format).encode()
    tree.verify(GAME)


def resume(path):
    solution = optimal.solve(GAME, checkpoint=path, workers=1)
    assert solution.lower_bound > 0


def read_result(path):
    result = ws.SimulationResult.load(path)
    return result.interval("mean_guesses"), result.interval("all_greens_rate"), repr(result)


def word_files(path):
    return [
        "# mine\nslate\npöllö\ncrane\n",
        'My list\nword;count\n"slate";1,5\ncrane;2\n',
        "slate 1 500\ncrane 2%\n",
        "id,word,weight\n1,slate,2\n",
        '{"words": ["ab", "cd"], "weights": [1, 2]}',
        '[["ab", 1], ["cd", 2]]',
    ]


def waffle_files(path):
    board = base64.b64decode(daily_file(encoding="utf-8", date="2022-02-13", words=None))
    entry = base64.b64encode(brotli.compress(board)).decode()
    return [daily_file().decode(), board.decode(), json.dumps({"1": entry})]


FILE_READERS = {
    "word files": (word_files, lambda path: (ws.WordPool(path).pick(), hangman.Solver(path))),
    "trees": (
        lambda path: [
            saved(path, lambda p, f=f: GAME.strategy().save(p, f))
            for f in ("selby", "paths", "json")
        ],
        read_tree,
    ),
    "checkpoints": (lambda path: [saved(path, resume)], resume),
    "results": (
        lambda path: [
            saved(path, ws.simulate(ws.Robot(GAME.answers), {"aa": 1, "ab": 2}, 3, rng=1).save)
        ],
        read_result,
    ),
    "waffle files": (waffle_files, waffle.load),
}
TEXT_READERS = {
    "scores": (["bybgg", ":green_square:⬛\ufe0f"], ws.WordScore),
    "equations": (
        ["(1+2)²*3=27", "--1+-1=0", "7 ÷ 2x8=28"],
        lambda text: nerdle.commutes(text, "1=1"),
    ),
    "patterns": (
        ["cra?e,xz", "??-??,", "_ ö _ _ ö,a"],
        lambda text: SOLVER.advise(*text.split(",", 1)),
    ),
    "boards": (
        [f"{LETTERS}!{COLORS}"],
        lambda text: [
            find(*text.partition("!")[::2], words=["fugue", "loose"])
            for find in (waffle.solve, waffle.deduce)
        ],
    ),
    "swaps": ([f"{LETTERS}!{SOLUTION}"], lambda text: waffle.swaps(*text.partition("!")[::2])),
    "shares": (
        [
            'hi Wordle 1,010 2/6*\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩",',
            "Quordle\n⬛🟨⬛⬛🟩 🟩🟩🟩🟩🟩\\n\\ud83d\\udfe9",
        ],
        lambda text: shares.infer(
            shares.parse(text), answers=["crane", "slate"], guesses=["about"]
        ),
    ),
}
LENGTHS = pytest.mark.parametrize("seconds", [0, pytest.param(120, marks=pytest.mark.exhaustive)])


def fuzz(seconds, make_input, read):
    """At least 400 seeded inputs. Some must be read, or the seeds are amiss."""
    rng, deadline, tried, accepted = random.Random(seconds), time.monotonic() + seconds, 0, 0
    while tried < 400 or time.monotonic() < deadline:
        given, tried = make_input(rng), tried + 1
        try:
            with suppress(ws.WordleSimError):
                read(given)
                accepted += 1
        except Exception as fault:
            fault.add_note(f"on the input {given!r:.600}")
            raise
    assert accepted > 0


@LENGTHS
@pytest.mark.filterwarnings("error", "ignore::wordlesim.WordleSimWarning")
@pytest.mark.parametrize("name", FILE_READERS)
def test_file_readers(tmp_path, name, seconds):
    path, (make_seeds, read) = tmp_path / "input.json", FILE_READERS[name]
    seeds = make_seeds(path)

    def write_and_read(data):
        path.write_bytes(data)
        read(path)

    fuzz(seconds, lambda rng: mutate_file(rng, rng.choice(seeds)), write_and_read)


@LENGTHS
@pytest.mark.parametrize("name", TEXT_READERS)
def test_text_readers(name, seconds):
    seeds, read = TEXT_READERS[name]
    fuzz(seconds, lambda rng: mutate_text(rng, rng.choice(seeds)), read)
