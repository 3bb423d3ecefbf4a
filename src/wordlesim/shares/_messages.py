"""The messages with a grid in an export's lists and records, whatever its fields are called."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from wordlesim._base.text import MOJIBAKE
from wordlesim._rules.scores import with_squares
from wordlesim.shares._pages import HTML, QUOTE, ROW, Page

HAS_ROW = re.compile("[⬛⬜🟨🟦🟩🟧]|_square:|\\b[BYG]{5}\\b")
_SQUARES = re.compile(r"[⬛⬜🟨🟦🟩🟧]|\b[BYG]{5}\b")
HEADER = re.compile(r"\d[^\w\n/]{1,6}[1-6Xx]/6")
_NUMBER = re.compile(r"(?i)(wordle\W{1,3})?#?(\d[,.\s]\d{3}|\d{1,4})(?(1)\b.*|(\.0)?)")
_ROLES = re.compile(
    rf"""
    (?P<author> (author|user|from|sender|player)([ _.]?(id|name))? )
    | (?P<name> .*(name|nick) )
    | (?P<id> ((message|msg|post|tweet|event).?)?id(_str)? | ts | uri | guid )
    | (?P<puzzle> (puzzle|wordle).?(id|n[ou]\w*|day|index|\#)? )
    | (?P<number> (game|day).?(id|no|num(ber)?|offset|index|\#)? | num(ber)?|no | edition | title )
    | (?P<type> (content.?)?type )
    | (?P<origin> f(orward(ed)?|wd).?from.* | is.*(forwarded|share|retweet|unfurl) | .*new_content )
    | (?P<thread> replies | comments | children | thread )
    | (?P<quote> .*({QUOTE}).* )
    | (?P<text> .*(text|content|body|entit|html|(?<![a-z])(raw|render|block)|preview).*
        | message | tweet | summary | description | embeds )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NO_VALUE = "[deleted]", "anon", "anonymous", "unknown", "false", "none", "0", "", "[]", "{}"
_MARKS = "author", "name", "id", "type", "origin"
_Facts = dict[str | None, tuple[str, ...]]


class Message(NamedTuple):
    """A text, and what the fields beside it say."""

    text: str
    number: int | None = None  # of the puzzle
    authors: tuple[str, ...] = ()  # each name or id of its author
    id: tuple[str, ...] = ()
    is_quoted: bool = False


@lru_cache(maxsize=4096)
def role_of(key: str) -> str | None:
    """What a field or a column of this name holds."""
    match = _ROLES.fullmatch(key[:80])
    return match.lastgroup if match else None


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
    if rows:  # a field for each row
        record = record | dict.fromkeys(rows) | {"rows": "\n".join(rows.values())}
    fields = {key: found for key, value in record.items() if (found := messages_of(value))}
    if not fields:
        return []
    facts = _facts(record)
    authors, origin = facts["author"], facts["origin"]
    is_repeat = origin or any(re.search("(?i)referenc|forward", kind) for kind in facts["type"])
    own, others = defaultdict[str, list[Message]](list), []  # others are quoted, or in a thread
    for key, messages in fields.items():
        is_quote = is_repeat or _is_quote(key, record[key], authors)
        for message in messages:
            if is_quote or message.is_quoted:
                others.append(message._replace(authors=message.authors or origin, is_quoted=True))
            else:
                (others if role_of(key) == "thread" else own[key]).append(message)
    found = [message for field in own.values() for message in field]
    if len(own) > 1 and (authors or "text" in map(role_of, own)):  # and not a field a player
        found = _without_copies(own, authors)
    if len(found) == 1:
        found = [_described(found[0], record, facts)]
    numbers = map(_NUMBER.fullmatch, facts["puzzle"] + facts["number"])
    if not (match := next(filter(None, numbers), None)):
        return found + others
    number = int(re.sub(r"\D", "", match[2]))
    return [m._replace(number=number) if m.number is None else m for m in found + others]


def _facts(record: dict[str, Any]) -> _Facts:
    """The values of its fields, by their role. An author may be a record too."""
    facts: _Facts = defaultdict(tuple)
    for key, value in record.items():
        role = role_of(key)
        if role in ("puzzle", "number") or (role in _MARKS and str(value).lower() not in _NO_VALUE):
            facts[role] += (str(value),)
    return facts


def _is_quote(key: str, value: Any, authors: tuple[str, ...]) -> bool:
    """By its name, or as someone else's message in the midst of this one."""
    inner = _facts(value)["author"] if authors and isinstance(value, dict) else ()
    is_reply = key == "reply" and isinstance(value, dict)
    return role_of(key) == "quote" or is_reply or inner not in ((), authors)


def _without_copies(fields: dict[str, list[Message]], authors: tuple[str, ...]) -> list[Message]:
    """A record may hold its text in many forms, whole or in pieces. So a text is left out if the
    fullest is in another field and has all of its squares, unless it names another author."""
    texts = [
        ("".join(_SQUARES.findall(with_squares(m.text))), key, m.authors or authors, m)
        for key, messages in fields.items()
        for m in messages
    ]
    whole, home, author, _ = max(texts, key=lambda each: (len(each[0]), len(each[3].text)))
    return [m for part, key, by, m in texts if key == home or by != author or part not in whole]


def _described(message: Message, record: dict[str, Any], facts: _Facts) -> Message:
    """A record's only message, with its author, its id, and a header that stands apart."""
    if not HEADER.search(text := message.text):
        title = next((v for v in record.values() if isinstance(v, str) and HEADER.search(v)), "")
        text = text if HAS_ROW.search(title) else f"{title}\n{text}"
    id = facts["id"] and facts["id"] + facts["name"]  # the id may be only the puzzle's
    return Message(text, message.number, message.authors or facts["author"], id + message.id)
