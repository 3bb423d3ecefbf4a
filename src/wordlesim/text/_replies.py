"""Finding the guess in a model's reply, in time proportional to its length."""

import re
from collections.abc import Callable

_THINK = re.compile(r"(?i)<(/?)think(?:ing)?>")
_MARKED = re.compile(r"(?i)<guess>([^<]*+)</guess>|\[([^\[\]<]*+)\](?!\()")
_NO_WORD = re.compile(r"[GYXB]+|.|\d\d")  # marks, a ticked box or a footnote
_DECORATION = " \t\r\n[]*_`\"'“”‘’.,!?:;"
_LONGEST = 64  # of a guess, with its spaces


def guess_in(reply: str, is_listed: Callable[[str], object]) -> str | None:
    """The last one in tags or in brackets, or else a word that is alone on the last line."""
    text = _outside_thoughts(reply) if "<" in reply else reply
    for tagged, bracketed in reversed(_MARKED.findall(text)):
        if word := _word_in(tagged or bracketed, is_listed):
            return word
    above, _, line = text.strip().strip("`").strip().rpartition("\n")
    word = _word_in(line, is_listed)
    return word if word and (not above or is_listed(word)) else None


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
