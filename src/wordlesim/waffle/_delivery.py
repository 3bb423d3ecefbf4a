"""Official boards: the daily's file, the archives, and fetching today's."""

import base64
import re
import time
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from wordlesim._base.errors import (
    FormatError,
    WordleSimError,
    brief,
    check_int,
    check_text,
    import_extra,
    warn,
)
from wordlesim._base.files import FilePath, check_path
from wordlesim._base.formats import parse_json
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._base.text import decode, read_text
from wordlesim.waffle._board import DAILY, SHAPES, Waffle, read_pair, shape_of_size

SITE = "https://wafflegame.net/"
MAX_BOARD_BYTES = 1 << 20
TIMEOUT_SECONDS = 10.0


class _Issue(NamedTuple):
    waffle: Waffle
    starts: datetime | None
    ends: datetime | None


def load(path: FilePath, *, number: int | None = None) -> Waffle:
    """Read a daily's file, a board as plain JSON, or the board of this `number` in an archive."""
    return parse(read_text(path), check_path(path), number)


def parse(text: str, source: str, number: int | None = None) -> Waffle:
    if number is not None:
        number = check_int("number", number, 0)
    waffle = _parse(text, source, number).waffle
    if number not in (None, waffle.number):
        raise WordleSimError(f"{source} holds board {waffle.number}, not {number}")
    return waffle


def _parse(text: str, source: str, number: int | None) -> _Issue:
    is_json = text.lstrip().startswith(("{", "["))
    document = parse_json(text if is_json else _from_base64(text, source), source)
    if isinstance(document, dict) and document and all(map(is_number, document)):
        key = _choose(document, source, number)
        source = f"{source}, board {key}"
        document = parse_json(_decompress(document[key], source), source)
    try:
        return _issue(document)
    except (TypeError, WordleSimError) as error:
        raise WordleSimError(f"{source}: {error}") from None


def is_number(key: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", key) is not None


def _choose(archive: dict[str, Any], source: str, number: int | None) -> str:
    keys = {int(key): key for key in archive}
    if number is None and len(keys) == 1:
        (number,) = keys
    if number not in keys:
        wanted = "give the number of one" if number is None else f"none is number {number}"
        raise WordleSimError(
            f"{source} is an archive of boards {min(keys)} to {max(keys)}; {wanted}"
        )
    return keys[number]


def _from_base64(text: object, source: str) -> bytes:
    try:
        return base64.b64decode("".join(check_text("an entry", text).split()), validate=True)
    except (TypeError, ValueError):
        raise FormatError(f"{source} is not a Waffle file: it is neither JSON nor base64") from None


def _decompress(entry: object, source: str) -> bytes:
    brotli = import_extra("brotli", "web")
    decompressor = brotli.Decompressor()
    try:
        data: bytes = decompressor.process(
            _from_base64(entry, source), output_buffer_limit=MAX_BOARD_BYTES
        )
    except brotli.error:
        data = b""
    if not data or len(data) > MAX_BOARD_BYTES or not decompressor.is_finished():
        raise WordleSimError(f"{source} is damaged, or over the limit of 1 MiB for a board")
    return data


def _issue(document: Any) -> _Issue:
    if not isinstance(document, dict) or not {"puzzle", "solution"} <= document.keys():
        raise WordleSimError('a board needs the fields "puzzle" and "solution"')
    letters, solution = read_pair(document["puzzle"], document["solution"])
    spelled, listed = SHAPES[len(letters)].words(solution), document.get("words")
    if listed is not None and (
        not isinstance(listed, list)
        or sorted(str(word).lower() for word in listed) != sorted(spelled)
    ):
        raise WordleSimError(f"its words are {brief(listed)}, but its solution spells {spelled}")
    number = document.get("number")
    waffle = Waffle(letters, solution, None if number is None else check_int("number", number, 0))
    return _Issue(waffle, _moment(document.get("date")), _moment(document.get("nextPuzzle")))


def _moment(text: Any) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def download(size: int = 5, *, url: str | None = None) -> Waffle:
    """Fetch the current official board. The live site is untested.

    `size` is as in `generate`. `url` is that of one file or, ending in a slash, of a site that
    keeps them as the game's does. It warns if a site's board is not dated today, or this week.
    """
    waffle, remark = latest(size, url)
    if remark:
        warn(remark)
    return waffle


def latest(size: int, url: str | None) -> tuple[Waffle, str | None]:
    """The board for `download`, and a remark if a site has no current one."""
    shape, url = shape_of_size(size), SITE if url is None else check_text("url", url)
    if not url.lower().startswith(("http://", "https://")):
        raise WordleSimError(f"the url must start with http:// or https://, unlike {brief(url)}")
    name = "daily" if shape is DAILY else "deluxe"
    addresses = [f"{url}{name}{turn}.txt" for turn in (1, 2)] if url.endswith("/") else [url]
    issues, failures = [], []
    for address in addresses:
        try:
            issues.append(_fetch_issue(address, len(shape.cells)))
        except WordleSimError as error:
            failures.append(error)
    if not issues:
        raise failures[0]
    issue = _current(issues)
    date = issue.starts or issue.ends
    if not date or not url.endswith("/") or _may_be_current(issue, 1 if shape is DAILY else 7):
        return issue.waffle, None
    if failures:  # the lost file may be the current one
        raise failures[0]
    return issue.waffle, f"The site has no current board. This one is dated {date:%Y-%m-%d}."


def _may_be_current(issue: _Issue, days: int) -> bool:
    now = datetime.now(UTC)
    if issue.starts and issue.starts > now:
        return False
    if issue.ends:
        return now < issue.ends
    return not issue.starts or now - issue.starts < timedelta(days)


def _current(issues: list[_Issue]) -> _Issue:
    """The site keeps two boards in turn, so the other is yesterday's or tomorrow's."""
    now = datetime.now(UTC)
    issues = sorted(issues, key=lambda issue: issue.waffle.number or 0)
    started = [issue for issue in issues if not issue.starts or issue.starts <= now] or issues[:1]
    return next((issue for issue in started if issue.ends and issue.ends > now), started[-1])


def _fetch_issue(address: str, tiles: int) -> _Issue:
    data = _fetch(address)
    try:
        issue = _parse(decode(data, address), address, None)
        if len(issue.waffle.letters) != tiles:
            raise WordleSimError(f"{address} has a board of another size")
    except WordleSimError as error:
        raise WordleSimError(f"the site may have changed: {error}") from None
    return issue


def _fetch(address: str) -> bytes:
    with deferred_interrupt():
        from http.client import HTTPException
        from urllib.request import Request, urlopen

    data, deadline = bytearray(), time.monotonic() + TIMEOUT_SECONDS
    try:
        request = Request(address, headers={"User-Agent": "wordlesim"})
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            while len(data) <= MAX_BOARD_BYTES and (piece := response.read1(1 << 16)):
                data += piece
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
    except (OSError, HTTPException, ValueError) as error:
        raise WordleSimError(f"cannot fetch {address}; the site may be down: {error}") from None
    if len(data) > MAX_BOARD_BYTES:
        raise WordleSimError(f"{address} is over the limit of 1 MiB for a board")
    return bytes(data)
