"""Which letters count as the same, and the case and form that words are kept in."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

from wordlesim import _core
from wordlesim._base.errors import WordleSimError, brief, check_choice, wrong_type

FoldName: TypeAlias = Literal["accents", "spanish", "turkish"]
FOLDS: tuple[FoldName, ...] = get_args(FoldName)
_FINAL_FORMS = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))
_LATIN_AND_GREEK = (*range(0xC0, 0x400), *range(0x1E00, 0x2000), ord("ё"))
# Normalizing a run of combining marks takes the square of its length, so text goes in pieces.
_PIECES = re.compile(r"(?s).{1,256}(?:\s|\Z)|.{1,256}")


def _composed(text: str) -> str:
    return "".join([unicodedata.normalize("NFC", piece) for piece in _PIECES.findall(text)])


def _accents() -> dict[str, str]:
    parts = {chr(point): unicodedata.normalize("NFD", chr(point)) for point in _LATIN_AND_GREEK}
    return {letter: whole[0] for letter, whole in parts.items() if letter.islower() and whole[1:]}


class Fold:
    """A checked `fold` argument. A word is shown as `lower` gives it, and compared by its `key`."""

    def __init__(self, rule: str | Mapping[str, str] | None = None) -> None:
        self.rule, letters = rule, {}
        if isinstance(rule, Mapping):
            self.rule = letters = {_letter(key): _letter(value) for key, value in rule.items()}
            for chained in set(letters.values()):
                if letters.get(chained, chained) != chained:
                    raise WordleSimError(
                        f"fold maps a letter to {chained!r} and also maps {chained!r} to "
                        "another letter; map each letter straight to its final form"
                    )
        elif isinstance(rule, str):
            if check_choice("fold", rule, FOLDS) != "turkish":
                letters = {a: b for a, b in _accents().items() if (a, rule) != ("ñ", "spanish")}
        elif rule is not None:
            raise wrong_type("fold", "a str or a dict from letter to letter", rule)
        finals = {
            final: plain for final, plain in _FINAL_FORMS.items() if letters.get(final) != final
        }
        self._table = str.maketrans(
            finals | {key: finals.get(value, value) for key, value in letters.items()}
        )
        self._keeps_ascii = not any(map(str.isascii, letters))

    def lower(self, text: str) -> str:
        """In lower case and NFC, with İ as one symbol."""
        if self.rule == "turkish":
            text = _composed(text).replace("I", "ı")
        lower = text.lower()
        return lower if lower.isascii() else _composed(lower.replace("i\u0307", "i"))

    def key(self, text: str) -> str:
        return text if self._keeps_ascii and text.isascii() else text.translate(self._table)

    def code(self, guess: str, answer: str) -> int:
        return _core.score_words(self.key(guess), self.key(answer))

    def __bool__(self) -> bool:
        return bool(self.rule)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fold) and (self.rule or None) == (other.rule or None)

    def __hash__(self) -> int:
        return len(self._table)


def _letter(value: object) -> str:
    if not isinstance(value, str) or len(letter := PLAIN.lower(value).strip()) != 1:
        raise WordleSimError(f"fold must map one letter to one letter, not {brief(value)}")
    return letter


FoldRule: TypeAlias = FoldName | Mapping[str, str] | Fold | None
PLAIN: Fold = Fold()
FINALS_APART = Fold({final: final for final in _FINAL_FORMS})  # as version 1 of trees may have them


def as_fold(rule: FoldRule) -> Fold:
    return PLAIN if rule is None else rule if isinstance(rule, Fold) else Fold(rule)
