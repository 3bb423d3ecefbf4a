import base64
import json
import time

import brotli
import pytest

import wordlesim as ws
from tests.plain_waffle import LETTERS, SOLUTION, daily_file
from wordlesim import waffle
from wordlesim.waffle import _delivery

FIRST = waffle.Waffle(LETTERS, SOLUTION, 1)


def archive(**entries):
    packed = {
        key[1:]: base64.b64encode(brotli.compress(data, quality=1)).decode()
        for key, data in entries.items()
    }
    return json.dumps(packed).encode()


BOARD = base64.b64decode(daily_file(encoding="utf-8"))


@pytest.fixture
def load(tmp_path):
    def load(data, **options):
        (tmp_path / "board").write_bytes(data)
        return waffle.load(tmp_path / "board", **options)

    return load


def test_the_real_files_load(reference):
    folder = reference / "waffle"
    assert waffle.load(folder / "daily1-reencoded.txt") == FIRST
    assert waffle.load(folder / "archive-daily.json", number=1) == FIRST
    assert waffle.load(folder / "archive-deluxe.json", number=5).solution.startswith("unicorn")


def test_each_form_loads(load):
    assert load(daily_file()) == load(daily_file(encoding="utf-16") + b"\r\n") == FIRST
    assert (
        load(BOARD) == load(archive(n1=BOARD)) == load(archive(n1=BOARD, n2=b""), number=1) == FIRST
    )


@pytest.mark.parametrize(
    ("data", "number", "cause"),
    [
        (b"<html>", None, "neither JSON nor base64"),
        (b"[]", None, 'needs the fields "puzzle"'),
        (daily_file(solution="z" * 21), None, "different tiles"),
        (daily_file(words=["FUGUE"]), None, "its solution spells"),
        (daily_file(number="<b>"), None, "number must be an int"),
        (daily_file(), 2, "holds board 1, not 2"),
        (archive(n1=BOARD, n5=BOARD), None, "boards 1 to 5; give the number"),
        (archive(n1=BOARD), 3, "none is number 3"),
        (b'{"1": "AAAA"}', 1, "damaged"),
        (archive(n1=b" " * 50_000_000), 1, "limit of 1 MiB"),
    ],
    ids=range(10),
)
def test_what_is_read_is_checked(load, data, number, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        load(data, number=number)


@pytest.mark.parametrize(
    ("second_starts", "number"), [("2020-01-02T00:00:00.000Z", 2), ("9999-01-01", 1)]
)
def test_download_takes_the_board_that_has_started(site, second_starts, number):
    site.files["/daily2.txt"] = daily_file(date="2020-01-01T00:00:00.000Z")
    site.files["/daily1.txt"] = daily_file(number=2, date=second_starts)
    with pytest.warns(UserWarning, match=f"no current board. This one is dated 2020-01-0{number}"):
        assert waffle.download(url=site.url).number == number
    assert waffle.download(url=site.url + "daily2.txt") == FIRST


@pytest.mark.parametrize(
    ("body", "size", "cause"),
    [
        (None, 5, "may be down: HTTP Error 404"),
        (lambda: time.sleep(2), 5, "may be down: .*timed out"),
        (b"<html>", 5, "may have changed"),
        (daily_file(), 7, "another size"),
        (b"A" * 2_000_000, 5, "limit of 1 MiB"),
    ],
    ids=range(5),
)
def test_a_failed_download_says_why(site, monkeypatch, body, size, cause):
    if callable(body):
        monkeypatch.setattr(_delivery, "TIMEOUT_SECONDS", 0.1)
    site.files["/board"] = body
    with pytest.raises(ws.WordleSimError, match=cause):
        waffle.download(size, url=site.url + "board")


def test_only_web_addresses_are_fetched(tmp_path):
    with pytest.raises(ws.WordleSimError, match="must start with http"):
        waffle.download(url=(tmp_path / "board").as_uri())
