"""The package's error, and the argument checks that every layer shares."""

import importlib
import inspect
import math
import numbers
import operator
import warnings
from collections.abc import Collection
from types import ModuleType
from typing import Any, TypeVar, cast

from wordlesim._base.interrupts import deferred_interrupt

MAX_GUESSES = 10**6

Choice = TypeVar("Choice", bound=str)


class WordleSimError(ValueError):
    """Raised for a bad value. The message names the value, the cause and, for a file, the line."""

    __module__ = "wordlesim"


class FormatError(WordleSimError):
    """Some input is not text, or not in the format at all."""


class WordleSimWarning(UserWarning):
    """Warns that something in the input was left out, or is doubtful."""

    __module__ = "wordlesim"


def warn(message: str, kind: type[Warning] = WordleSimWarning) -> None:
    """Warn at the line of the caller's own code."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("wordlesim."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, kind, stacklevel=level)


def brief(value: object) -> str:
    """A value's repr, cut to fit a one-line message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"
    text = repr(value)
    return text if len(text) <= 70 else text[:67] + "..."


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    return value


def check_int(name: str, value: Any, least: int = 1, most: int = 2**62) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "an int", value)
    number = operator.index(value)
    if number < least:
        raise WordleSimError(f"{name} must be at least {least}, not {brief(number)}")
    if number > most:
        raise WordleSimError(f"{name} must be at most {most:,}, not {brief(number)}")
    return number


def check_max_guesses(max_guesses: Any, played: int = 0) -> int | None:
    """The rows of the whole game, the `played` ones included, or None for no limit."""
    if max_guesses is None:
        return None
    rows = check_int("max_guesses", max_guesses, 1, MAX_GUESSES)
    if rows <= played:
        raise WordleSimError(
            f"no row is left of {rows}, because max_guesses includes the {played} already played"
        )
    return rows


def check_amount(name: str, value: object) -> float:
    """A finite number that is not negative."""
    if isinstance(value, bool) or not isinstance(value, (int, float, numbers.Real)):
        raise wrong_type(name, "a number", value)
    if value < 0 or not value < 1e300 or math.isnan(value):
        raise WordleSimError(f"{name} must be finite and not negative, not {brief(value)}")
    return float(value)


def seconds_of(time_limit: float | None) -> float:
    return math.inf if time_limit is None else check_amount("time_limit", time_limit)


def check_choice(name: str, value: object, choices: Collection[Choice]) -> Choice:
    text = check_text(name, value)
    if text not in choices:
        raise WordleSimError(f"{name} must be one of {', '.join(choices)}, not {brief(text)}")
    return cast(Choice, text)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say in one line how to install it."""
    try:
        with deferred_interrupt():
            return importlib.import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise ImportError(
            f'this needs {package}; to install it, run pip install ".[{extra}]" in '
            "your clone of wordlesim",
            name=package,
        ) from None
