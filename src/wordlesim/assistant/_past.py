"""The answers that the New York Times has used, and which of them came before a given game."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Self

_FIRST_DAY = date(2021, 6, 19)  # of puzzle 0


class Past(frozenset[str]):
    """The words of an archive. `entries` has each listing of a word, with its day if known."""

    entries: list[tuple[str, date | None]]

    @classmethod
    def of(cls, entries: Iterable[tuple[str, date | None]]) -> Self:
        listed = list(entries)
        past = cls(word for word, _ in listed)
        past.entries = listed
        return past

    @property
    def has_dates(self) -> bool:
        return 2 * sum(day is not None for _, day in self.entries) > len(self.entries)

    def day_of(self, answer: str, day: date | None, puzzle: int | None) -> date | None:
        """A game's day in the archive, by its puzzle number or its date, or None if unknown."""
        if not self.has_dates:
            return None
        own = [when for word, when in self.entries if word == answer and when]
        if puzzle is not None and (numbered := _FIRST_DAY + timedelta(puzzle)) in own:
            return numbered
        # A time zone, or a game finished after midnight, moves a date by a day.
        return next((when for when in own if day and abs((when - day).days) <= 1), day)

    def remark(self, answer: str) -> str:
        """How a game with no day is judged, if the archive lists its answer."""
        if answer in self.before(answer):
            return f"{answer!r} is among the past answers twice, so it is reviewed as a repeat"
        if answer in self:
            return (
                f"{answer!r} is among the past answers once, which is taken to be this game; "
                "if that was an earlier day, list the word again"
            )
        return ""

    def before(self, answer: str, day: date | None = None) -> frozenset[str]:
        """The past of a game. With no day, one listing of its answer is that very game."""
        own = [when for word, when in self.entries if word == answer]
        if day is None:
            listings = len(set(own)) if all(own) else len(own)
            return frozenset(self) if listings > 1 else self - {answer}
        earlier = {word for word, when in self.entries if when and when < day}
        undated = {word for word, when in self.entries if not when}
        return frozenset(earlier | (undated - {answer}))
