"""Finding the guess in a model's reply, in time proportional to its length."""

import re
from collections.abc import Callable
from functools import partial

from wordlesim.text._json_replies import called_guess, parts_of

_THINK = re.compile(
    r"(?is)(?=[<\[])(?:(</|\[/)think(?:ing)?[>\]]|<think(?:ing)?>"
    # Since "think" is a word, in brackets it opens a block only if that ends, or as Mistral's
    # models write it: first, and in capitals.
    r"|\[(?:think\](?=(?:(?!\[/?think\]).)*+\[/think\])|(?<!..)(?-i:THINK)\](?=\s*+\S)))"
)
_TAGS = (
    re.compile(r"(?i)<guess>([^<]*+)</guess>"),
    re.compile(r"(?i)<answer>([^<\\]*+)</answer>|\\boxed\{(?:\\\w++\{){0,3}+([^{}]*+)\}"),
)
_BRACKETS = re.compile(r"\[([^\[\]<]*+)\](?!\()")
_BRACKETS_OR_LABEL = re.compile(
    _BRACKETS.pattern
    + r"|\b(?i:guess|answer)(?: is| #?\d++)?[*_]*+:(?=\s*+([^:\n]{1,64}?)(?:[.!<\n]|$| [(—–]))"
)
_NO_WORD = re.compile(r"[GYXB]+|.|\d\d")  # marks, a ticked box or a footnote
_DECORATION = " \t\r\n[]*_`\"'“”‘’.,!?:;"
_LONGEST = 64  # of a guess, with its spaces


def guess_in(reply: str, is_listed: Callable[[str], object]) -> str | None:
    """The last one in the strongest form that the reply uses. docs/guides/text.md lists them."""
    text = _outside_thoughts(reply.lstrip()) if "think" in reply.lower() else reply
    if "{" not in text and "(" not in text and "</" not in text:
        return _untagged(text, is_listed)
    if "{" not in text and (word := _tagged(text, is_listed)):
        return word
    parts = parts_of(text)
    return (
        _tagged(parts.prose, is_listed)
        or called_guess(parts, partial(guess_in, is_listed=is_listed))
        or _tagged(text, is_listed)
        or _untagged(parts.prose, is_listed)
    )


def _tagged(text: str, is_listed: Callable[[str], object]) -> str | None:
    for tags in _TAGS:
        if word := _last_word(tags.findall(text), is_listed):
            return word
    return None


def _untagged(text: str, is_listed: Callable[[str], object]) -> str | None:
    if ":" not in text and "[" in text and (word := _last_word(_BRACKETS.findall(text), is_listed)):
        return word
    above, _, line = text.strip().strip("`").strip().rpartition("\n")
    alone = _word_in(line, is_listed)
    if alone and above and not is_listed(alone):
        alone = None
    marks = _BRACKETS if alone else _BRACKETS_OR_LABEL  # a label above it recalls an earlier turn
    return (_last_word(marks.findall(text), is_listed) if ":" in text else None) or alone


def _last_word(
    marked: list[str | tuple[str, ...]], is_listed: Callable[[str], object]
) -> str | None:
    for found in reversed(marked):
        if word := _word_in(found if isinstance(found, str) else "".join(found), is_listed):
            return word
    return None


def _outside_thoughts(reply: str) -> str:
    """A block may have been opened by the chat's template, or be cut off before its end."""
    first, *rest = _THINK.split(reply)
    kept, is_thinking = [first], False
    for slash, text in zip(rest[::2], rest[1::2], strict=True):
        if slash and not is_thinking:
            kept.clear()
        is_thinking = not slash
        if not is_thinking:
            kept.append(text)
    return "\n".join(kept)


def _word_in(text: str, is_listed: Callable[[str], object]) -> str | None:
    """`A P P L E` is a word, but `G Y X X X`, `see above`, `1` and `<guess>` are not."""
    if len(text := text.strip()) > _LONGEST:
        return None
    if is_listed(text):
        return text
    pieces = text.strip(_DECORATION).split()
    word = "".join(pieces)
    is_like_one = (word.isalnum() or "=" in word) and not _NO_WORD.fullmatch(word)
    is_spelled = len(pieces) == len(word) or not word.isalpha()
    return word if (is_spelled and is_listed(word)) or (len(pieces) == 1 and is_like_one) else None
