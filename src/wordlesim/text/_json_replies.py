"""The guess in a reply that is JSON or a tool call."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

_OBJECT = re.compile(r"""\{\s*+(?:\\?["']|\w++\s*+:\s*+["'\[])""")
_DECODER = json.JSONDecoder(strict=False)  # models break lines within strings
_CHOSEN = (
    r"(?:(?:my|next|final|best|first|new|chosen|current|suggested|recommended|wordle)[ _-]?){0,2}"
)
# The names of fields that hold the guess, strongest first.
_NAMES = (rf"{_CHOSEN}guess(?:ed)?(?:[ _-]?word)?", rf"{_CHOSEN}answer", rf"{_CHOSEN}word")
_FIELDS = [re.compile(name, re.IGNORECASE) for name in _NAMES]
_LATEST = re.compile(r"(?i)(?:my[ _-]?)?(?:next|final|new)")
_QUOTED_FIELDS = [
    re.compile(rf"""(?i)\b{name}\\?["']?\s*+:\s*+\\?["']([^"'\\\n]{{1,64}})\\?["']""")
    for name in _NAMES
]
# Fields that hold a call, its arguments or a whole reply.
_WRAPPER = re.compile(
    r"(?i)(?:tool|function)[ _]?(?:calls?|use)?|arg(?:ument)?s|param(?:eter)?s|(?:\w+_)?input"
    r"|choices|message|content|parts|text|response|reply|output|result|data|(?:next_?)?move|action"
    r"|value"
)
_FEEDBACK = re.compile(r"(?i)feedback|result|marks|score|pattern|colou?rs")
_MARKS = re.compile(r"(?i)[gyxb012 ⬛⬜🟨🟩]{3,}")
_LISTED_OBJECT = re.compile(r"(?<=[\[,])\s*+\{[^{}]*+\}")  # such as an earlier turn
_CALL = re.compile(
    r"""(?i)guess(?:_word)?\(\s*+(?:\w++\s*+[=:]\s*+)?["']([^"'\n]{1,64})["']\s*+\)"""
    r"""|<(?:parameter(?:=| name=)"?(?:word|guess)"?|arg_value)>([^<]*+)</"""
)

Reader = Callable[[str], str | None]


class Parts(NamedTuple):
    prose: str
    objects: list[Any]
    damaged: str  # starts as an object, but does not parse


def parts_of(text: str) -> Parts:
    """Take the JSON objects out of a reply."""
    prose, objects = list[str](), list[Any]()
    damaged = ""
    end = 0
    while start := _OBJECT.search(text, end):
        prose.append(text[end : start.start()])
        try:
            value, end = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            damaged = text[start.start() :]
            if damaged.count("{") == damaged.count("}"):
                damaged = damaged[: damaged.rindex("}") + 1]
            end = start.start() + len(damaged)
            break
        objects.append(value)
    return Parts("\n".join([*prose, text[end:]]), objects, damaged)


def called_guess(parts: Parts, read: Reader) -> str | None:
    """The last guess in a field or an argument. `read` finds the guess in a string."""
    damaged = _LISTED_OBJECT.sub("", parts.damaged)
    for field in _QUOTED_FIELDS:
        if values := set(field.findall(damaged)):
            return read(values.pop()) if len(values) == 1 else None
    try:
        if word := _guess_within(parts.objects, read):
            return word
    except RecursionError:
        return None
    calls = _CALL.findall(parts.prose)
    return read("".join(calls[-1])) if calls else None


def _guess_within(value: Any, read: Reader) -> str | None:
    if isinstance(value, dict):
        return _guess_in_object(value, read)
    if isinstance(value, str):
        return read(value)
    if not isinstance(value, list):
        return None
    if all(isinstance(item, str) for item in value):  # one word or its letters, but no shortlist
        return read(" ".join(value))
    return next(filter(None, (_guess_within(item, read) for item in reversed(value))), None)


def _guess_in_object(fields: dict[str, Any], read: Reader) -> str | None:
    is_scored = any(_FEEDBACK.fullmatch(name) and _is_score(fields[name]) for name in fields)
    has_turn = False
    for field in _FIELDS:
        # A number or a null is no guess, but may count the turns.
        names = [
            name
            for name, value in fields.items()
            if field.fullmatch(name) and isinstance(value, str | list | dict)
        ]
        if chosen := [name for name in names if _LATEST.match(name)]:
            return _guess_within(fields[chosen[-1]], read)  # `next_guess` outranks `guess`
        if names and not is_scored:
            return _guess_within(fields[names[-1]], read)
        has_turn = has_turn or bool(names)
    # An object that has only an earlier turn, with its colors, wraps no guess.
    return None if has_turn else _wrapped_guess(fields, read)


def _wrapped_guess(fields: dict[str, Any], read: Reader) -> str | None:
    """A bare word may name the tool, so it is tried last, and last of all under `action`."""
    wrappers = [name for name in fields if _WRAPPER.fullmatch(name)]
    wrappers.sort(key=lambda name: (_is_bare_word(fields[name]), name.lower() == "action"))
    found = (
        _guess_within(fields[name], read) for name in wrappers if not _names_tool(fields[name])
    )
    return next(filter(None, found), None)


def _is_score(value: object) -> bool:
    """As in "BBGBG", ["B", "B", "G", "B", "G"] or ["gray", "gray", "green", "gray", "green"]."""
    if isinstance(value, list):
        return len(value) > 2 and all(isinstance(item, str | int) for item in value)
    return isinstance(value, str) and bool(_MARKS.fullmatch(value))


def _is_bare_word(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier()


def _names_tool(value: object) -> bool:
    """As in {"action": "guess", "input": "crane"}."""
    return isinstance(value, str) and value.lower() in ("guess", "play", "submit", "wordle")
