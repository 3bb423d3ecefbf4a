"""Each reader on its usual input and on ten times that, with the inputs that once stalled it."""

from contextlib import suppress

import wordlesim as ws
from benchmarks.report import jobs
from wordlesim import shares

POST = "Wordle 5 2/6\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"
READERS = {
    "word lines": (ws.WordPool, lambda n: "".join(f"w{i:07}\r\n" for i in range(20 * n))),
    "word,count rows": (
        ws.WordPool,
        lambda n: "".join(f"w{i:07},{i % 97 * 9}\n" for i in range(5 * n)),
    ),
    "combining marks": (ws.WordPool, lambda n: "a" + "\u0301\u0316" * n),
    "an apostrophe and digits": (ws.WordPool, lambda n: "'" + "1" * n + "x,1"),
    "a blanked tree": (
        ws.Tree.load,
        lambda n: " ".join(f"ab BB{i}" for i in range(1, n)) + f" cd GG{n}\n" * n,
    ),
    "double-spaced rows": (lambda path: shares.parse(path.read_text()), lambda n: "BYBBG\n\n" * n),
    "talk of other games": (
        lambda path: shares.parse(path.read_text()),
        lambda n: "Wordle 5 2/6\n" + "Nerdle!\n" * n + POST,
    ),
}


@jobs(*(f"read {name}, times {times}" for name in READERS for times in (1, 10)))
def test_reader(measure, job, tmp_path):
    name, times = job.removeprefix("read ").split(", times ")
    read, make = READERS[name]
    (tmp_path / "input").write_text(make(10_000 * int(times)), newline="")

    def work():
        with suppress(ws.WordleSimError):
            read(tmp_path / "input")

    measure(work, rounds=3)
