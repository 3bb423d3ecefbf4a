"""What the cells of a file of games say: words, colors, and marks of a loss or of hard mode."""

import re

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._rules._rows import MODES
from wordlesim._words.pool import WordPool

MODE_NAMES: dict[str, str] = {mode: mode for mode in MODES}
MODE_NAMES |= dict.fromkeys(["easy", "regular", "default"], "normal")
YES = "true", "yes", "y", "1", "1.0", "x", "on", "*", "✓", "✔", "✅"
NO = "false", "no", "n", "0", "0.0", "off", "❌"

_SEPARATORS = ",;|:>→\"'“”‘’[](){}*/.#–—-_?="
_SHARED_RESULT = re.compile(r"(?i)(?<![\w=+*/-])[\dx]/\d\*?(?![\w=+*/-])")  # 4/6, or X/6*
_HARD_MARK = re.compile(r"(?i)(?<![\w=+*/-])[\dx](?:/\d)?\*(?![\w=+*/-])")
_NOT_AVAILABLE = re.compile(r"(?i)#?\bn/a\b|<na>")
_EMPTY = "na", "nan", "null", "none", "nil", r"\n"  # the last is from SQL dumps
_LOST = "x", "l", "lost", "loss", "lose", "fail", "failed", "failure", "missed", "unsolved", "❌"
_NOT_WON = *_LOST, "dnf", "unfinished", "in_progress"
_REMARKS = *_EMPTY, *_NOT_WON, "w", "won", "win", "solved", "wordle", "✅"
_SQUARES = "🟩🟨⬛⬜🟧🟦"
_GREENS = "g", "2", "🟩", "🟧"


class CellReader:
    """Reads cells for a game with these words. A listed word is never taken for anything else."""

    def __init__(self, listed: WordPool) -> None:
        self.listed = listed
        self.length = listed.word_length()
        marks = re.escape("".join(mark for mark in _SEPARATORS if mark not in listed.alphabet))
        self._tokens = re.compile(rf"[^\s{marks}{_SQUARES}\ufe0f]+")
        self._colors = re.compile(
            rf"(?<![\w.-])(?:[bygxw._-]{{{self.length}}}|[012]{{{self.length}}})(?![\w.-])"
            rf"|[{_SQUARES}]{{{self.length}}}",
            re.IGNORECASE,
        )

    def words(self, text: str) -> list[str]:
        """The words, without numbers, colors and marks such as NA."""
        text = _NOT_AVAILABLE.sub(" ", _SHARED_RESULT.sub(" ", text))
        text = self._colors.sub(lambda found: found[0] if found[0] in self.listed else " ", text)
        return [token for token in self._tokens.findall(text) if self._is_word(token)]

    def _is_word(self, token: str) -> bool:
        if token.isdecimal():
            return set(token) <= set(self.listed.alphabet) and len(token) == self.length
        return token.lower() not in _REMARKS or token in self.listed

    def ends_green(self, text: str) -> bool | None:
        """Whether the last colors in the text are a win, or None if it has no colors."""
        found = self._colors.findall(text.replace("\ufe0f", ""))
        rows = [row.lower() for row in found if row not in self.listed and row.strip("-._")]
        rows = [row for row in rows if set(row) != {"x"} or len(rows) > 1]
        return rows[-1] in [green * self.length for green in _GREENS] if rows else None

    def denies_win(self, text: str) -> bool:
        """Whether a mark such as X/6, or the last colors, say that the game was not won."""
        marks = {mark for mark in re.findall(r"\w+|❌", text.lower()) if mark in _NOT_WON}
        return any(mark not in self.listed for mark in marks) or self.ends_green(text) is False


def marked_mode(text: str) -> str:
    """A share marks hard mode with a star, as in 4/6*."""
    return "hard" if _HARD_MARK.search(text) else ""


def named_mode(mode: str, hard: str) -> str:
    """From the cells of a mode column and of a yes-or-no column for hard mode."""
    name = (mode or hard).lower().strip(".").removesuffix(" mode")
    if name in ("", "-", "n/a", *_EMPTY):
        return ""
    if name in MODE_NAMES:
        return MODE_NAMES[name]
    if not mode and name in (*YES, *NO):
        return "hard" if name in YES else "normal"
    raise WordleSimError(f"{brief(name)} is not a mode: {', '.join(MODES)}")
