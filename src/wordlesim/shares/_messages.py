"""The messages with a grid in an export's lists and records, whatever its fields are called."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from wordlesim._base.text import MOJIBAKE
from wordlesim._rules.scores import with_squares
from wordlesim.shares._pages import HTML, QUOTE, ROW, Page

HAS_ROW = re.compile("[⬛⬜🟨🟦🟩🟧]|_square:|\\b[BYG]{5}\\b")
_SQUARES = re.compile(r"[⬛⬜🟨🟦🟩🟧]|\b[BYG]{5}\b")
_HEADER = re.compile(r"\d[^\w\n/]{1,6}[1-6Xx]/6")
_TITLE = re.compile(r"(?i)wordle\W{1,3}(\d,?\d{0,3})\b")
_TEXT_KEY = re.compile(
    r"(?i)text|content|body|entit|html|(?<![a-z])(raw|render|block)|preview"
    r"|^(message|tweet|summary|description|embeds)$"
)
_AUTHOR_KEY = re.compile(r"(?i)(author|user|from|sender|player)([ _.]?(id|name))?")
_NAME_KEY = re.compile(r"(?i).*(name|nick)")
_THREAD_KEY = re.compile(r"(?i)replies|comments|children|thread")
_ID_KEY = re.compile(r"(?i)((message|msg|post|tweet|event).?)?id(_str)?|ts|uri|guid")
_REPEAT_KEY = re.compile(
    r"(?i)forward(ed)?.?from.*|fwd.from|is.*(forwarded|share|retweet|unfurl)|.*new_content"
)
_NUMBER_KEYS = (
    re.compile(r"(?i)(puzzle|wordle).?(id|n[ou]\w*|day|index|#)?"),
    re.compile(r"(?i)(game|day).?(id|no|num(ber)?|offset|index|#)?|num(ber)?|no|edition"),
)
_NOBODY = "[deleted]", "anon", "anonymous", "unknown"
_MOST_FORMS = 50  # of one text, in one record


class Message(NamedTuple):
    """A text, and what the fields beside it say."""

    text: str
    number: int | None = None  # of the puzzle
    authors: tuple[str, ...] = ()  # each name or id of its author
    id: tuple[str, ...] = ()
    is_quoted: bool = False


def is_heading(name: str) -> bool:
    """Whether a column of this name would hold a text or a puzzle's number."""
    return bool(_TEXT_KEY.search(name)) or any(key.fullmatch(name) for key in _NUMBER_KEYS)


def messages_of(value: Any) -> list[Message]:
    """`value` is as JSON holds it."""
    if isinstance(value, str):
        return _in_string(value)
    if isinstance(value, list):
        return _in_list(value)
    return _in_record(value) if isinstance(value, dict) else []


def _in_string(text: str) -> list[Message]:
    if MOJIBAKE.search(text):  # Messenger writes the bytes of UTF-8 as if they were letters
        with suppress(UnicodeError):
            text = text.encode("latin-1").decode()
    found = [Message(text)]
    if HTML.search(text):
        page = Page(text)
        found = [Message(page.text), Message(page.quotes, is_quoted=True)]
    return [message for message in found if HAS_ROW.search(message.text)]


def _in_list(items: list[Any]) -> list[Message]:
    if any(isinstance(item, str) for item in items):
        pieces = [item.get("text") if isinstance(item, dict) else item for item in items]
        texts = [piece for piece in pieces if isinstance(piece, str)]
        if all(map(ROW.fullmatch, texts)):
            return _in_string("\n".join(texts))
        if texts != items and texts == pieces:  # Telegram cuts a text at each change of style
            return _in_string("".join(texts))
    return [message for item in items for message in messages_of(item)]


def _in_record(record: dict[str, Any]) -> list[Message]:
    rows = {key: row for key, row in record.items() if isinstance(row, str) and ROW.fullmatch(row)}
    fields = {key: messages_of(value) for key, value in record.items() if key not in rows}
    fields[""] = fields.get("", []) + _in_string("\n".join(rows.values()))
    if not (fields := {key: found for key, found in fields.items() if found}):
        return []
    authors = _values(record, _AUTHOR_KEY)
    origin = tuple(v for v in _values(record, _REPEAT_KEY) if v.lower() not in ("0", "false"))
    quotes = [
        message._replace(authors=message.authors or origin, is_quoted=True)
        for key in list(fields)
        if origin or _is_quote(key, record.get(key), authors)
        for message in fields.pop(key)
    ]
    thread = [m for key in list(fields) if _THREAD_KEY.fullmatch(key) for m in fields.pop(key)]
    found = [message for field in fields.values() for message in field]
    if len(fields) > 1 and (authors or any(map(_TEXT_KEY.search, fields))):  # not a field a player
        found = _without_copies(list(fields.values()), authors)
    if len(found) == 1 and not found[0].is_quoted:
        found = [_described(found[0], record, authors)]
    number = _number_in(record)
    return [m._replace(number=number) if m.number is None else m for m in found + thread + quotes]


def _values(record: dict[str, Any], keys: re.Pattern[str]) -> tuple[str, ...]:
    """Of the fields with these keys. An author may be a record too."""
    values = [str(value) for key, value in record.items() if value and keys.fullmatch(key)]
    return tuple(value for value in values if value.lower() not in _NOBODY)


def _is_quote(key: str, value: Any, authors: tuple[str, ...]) -> bool:
    """By its name, or as someone else's message in the midst of this one."""
    if not isinstance(value, dict):
        return bool(QUOTE.search(key))
    inner = _values(value, _AUTHOR_KEY)
    return bool(QUOTE.search(key) or key == "reply" or (authors and inner and inner != authors))


def _without_copies(fields: list[list[Message]], authors: tuple[str, ...]) -> list[Message]:
    """A record may hold its text in many forms, whole or in pieces. So a text is left out if
    another field has all of its squares, unless it names another author."""
    texts = [
        (place, message, "".join(_SQUARES.findall(with_squares(message.text))))
        for place, field in enumerate(fields)
        for message in field
    ]
    wholes = sorted(texts, key=lambda text: (-len(text[2]), -len(text[1].text)))[:_MOST_FORMS]

    def is_copy(place: int, message: Message, squares: str) -> bool:
        author = message.authors or authors
        holders = (
            at for at, m, all_ in wholes if squares in all_ and author == (m.authors or authors)
        )
        return next(holders, place) != place

    return [text[1] for text in texts if not is_copy(*text)]


def _described(message: Message, record: dict[str, Any], authors: tuple[str, ...]) -> Message:
    """A record's only message, with its author, its id, and a header that stands apart."""
    if not _HEADER.search(message.text):
        titles = (
            text for text in record.values() if isinstance(text, str) and _HEADER.search(text)
        )
        if (title := next(titles, "")) and not HAS_ROW.search(title):
            message = message._replace(text=f"{title}\n{message.text}")
    if id := _values(record, _ID_KEY):
        id += _values(record, _NAME_KEY)  # as the id may be only the puzzle's, or the day's
    return message._replace(authors=message.authors or authors, id=id + message.id)


def _number_in(record: dict[str, Any]) -> int | None:
    plain = {key: str(value) for key, value in record.items() if type(value) in (int, float, str)}
    for keys in _NUMBER_KEYS:
        for key, value in plain.items():
            if keys.fullmatch(key) and re.fullmatch(r"#?\d([,.\s]\d{3}|\d{0,3})(\.0)?", value):
                return int(re.sub(r"\.0$|\D", "", value))
    title = _TITLE.match(plain.get("title", ""))
    return int(title[1].replace(",", "")) if title else None
