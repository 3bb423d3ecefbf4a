"""Reading an equation as a player types it, and saying what is wrong with it."""

import re
from fractions import Fraction
from typing import NamedTuple

from wordlesim._base.errors import WordleSimError, brief, check_text
from wordlesim._words.encoding import MAX_LENGTH

CLASSIC_ALPHABET = "*+-/0123456789="
MAXI_ALPHABET = "()*+-/0123456789=²³"
_POWERS = {"²": 2, "³": 3}
_TYPED = str.maketrans("×x÷−–sc", "**/--²³")


class Expression(NamedTuple):
    value: Fraction
    form: str  # the same for expressions that differ only in the order of terms or factors


def spell(typed: str) -> str:
    """An equation in the lists' own symbols."""
    bare = "".join(check_text("equation", typed).split()).lower()
    return bare.translate(_TYPED).replace("^2", "²").replace("^3", "³")


def check(typed: str, length: int | None = None, alphabet: str = MAXI_ALPHABET) -> str:
    """The reordering-proof form of a true equation. Anything else is an error that says why."""
    text = spell(typed)
    try:
        return _check(text, length, alphabet)
    except WordleSimError as error:
        raise WordleSimError(f"{brief(text)} {error}") from None


def _check(text: str, length: int | None, alphabet: str) -> str:
    for symbol in text:
        if symbol not in alphabet:
            raise WordleSimError(f"has the stray symbol {symbol!r}")
    if len(text) > MAX_LENGTH or length not in (None, len(text)):
        wanted = length or f"at most {MAX_LENGTH}"
        raise WordleSimError(f"has the wrong length: {len(text)} symbols, not {wanted}")
    if text.count("=") != 1:
        raise WordleSimError("needs exactly one equals sign")
    left, right = text.split("=")
    if not re.fullmatch(r"[-+]*\d+", right):
        raise WordleSimError("needs just a number after the equals sign")
    ours, theirs = _Parser(left).whole(), _Parser(right).whole()
    if ours.value != theirs.value:
        raise WordleSimError(f"is unbalanced: the left side is {ours.value}, not {theirs.value}")
    return f"{ours.form}={right}"


class _Parser:
    """Recursive descent, evaluating as it goes."""

    def __init__(self, text: str) -> None:
        self._tokens: list[str] = re.findall(r"[0-9]+|.", text)[::-1]

    def whole(self) -> Expression:
        expression = self._sum()
        if self._take(")"):
            raise WordleSimError("has unbalanced brackets")
        if self._tokens:
            raise WordleSimError(f"needs an operator before {self._tokens[-1]!r}")
        return expression

    def _take(self, symbols: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in symbols else None

    def _sum(self) -> Expression:
        value, forms = Fraction(0), []
        sign: str | None = "+"
        while sign:
            term = self._product()
            value += term.value if sign == "+" else -term.value
            forms.append(f"{sign}[{term.form}]")
            sign = self._take("+-")
        return Expression(value, "".join(sorted(forms)))

    def _product(self) -> Expression:
        value, forms = Fraction(1), []
        operator: str | None = "*"
        while operator:
            factor = self._factor()
            if operator == "/" and not factor.value:
                raise WordleSimError("has a division by zero")
            value = value * factor.value if operator == "*" else value / factor.value
            forms.append(operator + factor.form)
            operator = self._take("*/")
        return Expression(value, "".join(sorted(forms)))

    def _factor(self) -> Expression:
        if sign := self._take("+-"):
            value, form = self._factor()
            return Expression(value if sign == "+" else -value, sign + form)
        value, form = self._atom()
        if power := self._take("²³"):
            return Expression(value ** _POWERS[power], form + power)
        return Expression(value, form)

    def _atom(self) -> Expression:
        if self._take("("):
            value, form = self._sum()
            if not self._take(")"):
                raise WordleSimError(
                    f"needs an operator before {self._tokens[-1]!r}"
                    if self._tokens
                    else "has unbalanced brackets"
                )
            return Expression(value, f"({form})")
        token = self._tokens.pop() if self._tokens else "="
        if not token.isdecimal():
            raise WordleSimError(f"needs a number before {token!r}")
        return Expression(Fraction(int(token)), token)
