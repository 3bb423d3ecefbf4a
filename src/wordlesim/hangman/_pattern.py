"""A position as people type it."""

import re
import unicodedata
from collections.abc import Iterable

from wordlesim._base.errors import WordleSimError, brief, check_text, wrong_type
from wordlesim._words.encoding import NOT_A_SYMBOL, fold_of
from wordlesim.hangman._letters import MAX_LENGTH

BLANK = "?"
_BLANKS = str.maketrans({"_": BLANK, ".": BLANK, "…": 3 * BLANK})
_SEPARATORS = str.maketrans("", "", ",; \t\n")


def is_letter(symbol: str) -> bool:
    """Vowel signs and other marks count, since some alphabets spell with them."""
    return unicodedata.category(symbol)[0] in "LM"


def parse(pattern: str, incorrect: str | Iterable[str], alphabet: str) -> tuple[str, str]:
    """The pattern with BLANK for each blank, and the missed letters."""
    fold = fold_of(alphabet)
    shown = fold.key(fold.lower(check_text("pattern", pattern))).translate(_BLANKS).strip()
    if all(len(piece) == 1 for piece in shown.split()):  # spaced out, with wider gaps between words
        narrowest = min(map(len, re.findall(r"\s+", shown)), default=0)
        shown = re.sub(r"\s+", lambda gap: " " if len(gap[0]) > narrowest else "", shown)
    shown = " ".join(shown.split())
    if " " in shown and " " not in alphabet:
        raise WordleSimError(
            f"the pattern {brief(pattern)} has several words, but the list has no phrases; "
            "ask word by word"
        )
    if not isinstance(incorrect, Iterable):
        raise wrong_type("incorrect", "a str of letters", incorrect)
    missed = fold.key(fold.lower("".join(incorrect))).translate(_SEPARATORS)
    if not shown:
        raise WordleSimError("the pattern is empty; write ? or _ for each blank")
    if len(shown) > MAX_LENGTH:
        raise WordleSimError(
            f"the pattern has {len(shown)} symbols, over the limit of {MAX_LENGTH}"
        )
    if not shown.replace(BLANK, "a").isalpha():
        for symbol in shown:
            if symbol not in alphabet and (symbol.isnumeric() or NOT_A_SYMBOL.match(symbol)):
                kind = "the digit " if symbol.isnumeric() else ""
                raise WordleSimError(f"the pattern {brief(pattern)} holds {kind}{symbol!r}")
    for symbol in missed:
        if not symbol.isalpha() and not is_letter(symbol):
            kind = "a digit" if symbol.isnumeric() else "not a letter"
            raise WordleSimError(f"the misses hold {symbol!r}, which is {kind}")
        if symbol in shown:
            raise WordleSimError(f"{symbol!r} is both revealed and missed")
    return shown, missed
