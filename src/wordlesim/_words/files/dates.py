"""The dates in a file's rows, read in the one convention that fits them all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? "
DATE = re.compile(
    rf"(?i)(?<![\w=+*/-])(?:{_WEEKDAY})?"
    r"(?P<day>\d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}|20[2-9]\d[01]\d[0-3]\d"
    rf"|{_DAY}[ -]{_MONTH},?[ -]\d{{2,4}}|{_MONTH} {_DAY},? \d{{4}})"
    r"(?:[ T]\d\d?:[\d:.+-]+(?:Z| ?[ap]m\b)?)?(?![\w=+*/-])"
)
DAY_WITHOUT_YEAR = re.compile(
    rf"(?i)\W*(?:{_WEEKDAY})?(?:{_MONTH} {_DAY}|{_DAY}[ -]{_MONTH}|\d\d?/\d\d?)(?![\w*=])"
)


def read_dates(texts: Sequence[str]) -> list[date | None]:
    """The first date in each text, or None.

    Whether 3/2/2025 has the day or the month first is decided by which order gives more real
    dates, and then more days in a row. If that is a tie, such a date is None.
    """
    found = [DATE.search(text) for text in texts]
    day_first = [_date(match, is_day_first=True) if match else None for match in found]
    month_first = [_date(match, is_day_first=False) if match else None for match in found]
    if _fit(day_first) != _fit(month_first):
        return max(day_first, month_first, key=_fit)
    return [a if a == b else None for a, b in zip(day_first, month_first, strict=True)]


def with_iso_dates(text: str) -> str:
    """`June 19, 2021` becomes 2021-06-19, so that its comma and spaces do not split it."""

    def rewritten(match: re.Match[str]) -> str:
        day = _date(match, is_day_first=True) if re.search("(?i)[a-z]", match["day"]) else None
        return str(day or match[0])

    return DATE.sub(rewritten, text)


def without_serial(cell: str) -> str:
    """A cell of a date column, in which a spreadsheet's number for a day is written as a date."""
    serial = re.fullmatch(r"([45]\d{4})(?:[.,]\d+)?", cell)
    return str(_SPREADSHEET_EPOCH + timedelta(int(serial[1]))) if serial else cell


def _fit(dates: list[date | None]) -> tuple[int, int]:
    days = {day for day in dates if day}
    return len(days), sum(day - timedelta(1) in days for day in days)


def _date(match: re.Match[str], is_day_first: bool) -> date | None:
    text = match["day"].lower()
    parts = [text[:4], text[4:6], text[6:]] if text.isdecimal() else re.findall(r"\d+", text)
    numbers = [int(part) for part in parts]
    if len(numbers) == 2:
        day, year = numbers
        month = next((place for place, name in enumerate(_MONTHS, 1) if name in text), 0)
    elif len(parts[0]) == 4:
        year, month, day = numbers
    elif is_day_first or match["mark"] == ".":
        day, month, year = numbers
    else:
        month, day, year = numbers
    with suppress(ValueError):
        return date(year + 2000 if year < 100 else year, month, day)
    return None
