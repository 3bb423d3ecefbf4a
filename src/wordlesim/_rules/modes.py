"""The names of the modes, which decide what may be guessed, for type checkers."""

from typing import Literal, TypeAlias

Mode: TypeAlias = Literal["normal", "hard", "strict"]
