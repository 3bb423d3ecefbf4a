"""Finding Wordle's grids in plain text, among talk and the grids of other games."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from wordlesim._rules.scores import WordScore

WIDTH, MOST_ROWS = 5, 6
NUMBER = r"\d{1,3}[^\w\n/]\d{3}|\d{1,6}"

_SQUARES = "⬛⬜🟨🟩🟦🟧🟪🟥🟫"
_SQUARE = f"[{_SQUARES}]"
_OUR_ROW = re.compile("[BYG]{5}|[⬛⬜🟨🟩]{5}|[⬛⬜🟦🟧]{5}")  # Wordle never mixes its palettes
_OPEN_BOLD = re.compile(r"(?<![\w*])(\*+)[\w#][^*\n]*\Z")
_score = cache(WordScore)
_REACH, _MOST_BREAKS = 400, 8  # characters and line ends, from a header or a row to the next row
# A row, our header, another game's score, or another game's name. Each repeat is bounded, or
# consumes what it scans, which keeps the scan linear in the text.
_TOKEN = rf"""
    (?P<row>{_SQUARE}(?:[{_SQUARES}⭐]{{2,}}{_SQUARE} | (?:\ {_SQUARE}(?!{_SQUARE})){{4,}}+)
        | [BYG](?<!\w.)[BYG]{{4}}\b) (?=(?P<beside>\ {_SQUARE})|)
    | (?<![^\W_])(?i:GAME) (?:\]\(\S{{1,80}}\))? [^\w\n(\U0001F1E6-\U0001F1FF]{{0,4}}
        (?:(?P<number>{NUMBER})[^\w\n]{{1,6}})?
        (?P<result>[1-6Xx])/6(?!/?\d)(?P<stars>(?:\\?\*)*)
    | \d[^\w\n/]{{1,3}}(?:\d{{1,2}}|[Xx])/\d{{1,2}}(?![\d/])
    | \ [\dXx]/\d(?<=[\w*]{{4}}....)(?![\d/])(?=.{{0,30}}\s{{1,4}}{_SQUARE})
    | [RLWGrlwg](?P<named>(?i:(?<=[rlw])dle(?<!\bwordle)(?<![hc]urdle)(?<!girdle)
        | loble(?<=globle) | ordle\ \((?<=\bwordle..)))
    """


@dataclass(frozen=True)
class Share:
    """One player's grid of colored squares.

    Attributes
    ----------
    number : int or None
        The puzzle's number, or None if the grid has no header that gives it.
    rows : list of WordScore
        The colors of each guess, in the order of play.
    hard : bool
        Whether the header says that the game was played in hard mode.
    won : bool
        Whether the last row is all green.
    """

    number: int | None
    rows: list[WordScore]
    hard: bool
    won: bool

    def __hash__(self) -> int:
        return hash((self.number, tuple(self.rows), self.hard, self.won))


@dataclass
class _Grid:
    """The rows that follow one header, or none, as they are found."""

    start: int
    end: int
    header: re.Match[str] | None = None
    promised: int = 0  # the rows that the header announces, if it is ours
    lines: list[list[str]] = field(default_factory=list)
    spacing: int = 0  # the line ends before the last row

    @property
    def rows(self) -> list[str]:
        return [row for line in self.lines for row in line]

    def takes(self, row: re.Match[str], breaks: int) -> bool:
        """Whether a row, so many line ends further on, is this grid's."""
        if not self.lines:
            return self.header is not None and breaks <= _MOST_BREAKS
        last = self.lines[-1]
        if self.promised:
            has_room = sum(map(len, self.lines)) < self.promised
            return has_room and breaks <= 2 and not _is_win(last[-1])
        if breaks != 2:
            return breaks < 2
        if len(last) == 2:  # Quordle has two pairs of boards, with a blank line between
            return bool(row["beside"])
        is_double_spaced = len(self.lines) == len(last) == 1 or self.spacing == 2
        may_go_on = not self.header and _OUR_ROW.fullmatch(last[-1]) and not _is_win(last[-1])
        return is_double_spaced and bool(may_go_on)

    def fault(self) -> str | None:
        """Why it is skipped."""
        rows, pairs = self.rows, [line for line in self.lines if len(line) == 2]
        if self.header and not self.promised:
            return "from other games"
        if not all(map(_OUR_ROW.fullmatch, rows)):
            return "with rows that are not five of Wordle's squares"
        if self.header:
            ending = self.promised, self.header["result"].isdigit()
            if (len(rows), _is_win(rows[-1])) != ending:
                return "whose rows disagree with their header"
        elif len(self.lines) > 1 and not all(_is_win(right) for _, right in pairs):
            return "with boards side by side"
        return None

    def shares(self) -> Iterator[Share]:
        """One, if there is a header. Without, each win or sixth row ends a game."""
        number = re.sub(r"\D", "", self.header["number"] or "") if self.header else ""
        hard, rows, start = bool(self.header and _is_hard(self.header)), self.rows, 0
        for end, row in enumerate(rows, 1):
            if _is_win(row) or end - start == MOST_ROWS or end == len(rows):
                scores, start = list(map(_score, rows[start:end])), end
                yield Share(int(number) if number else None, scores, hard, _is_win(row))


def shares_in(text: str, game: str, skipped: Counter[str]) -> Iterator[tuple[Share, int, int]]:
    """Each with where its grid starts and ends. Other grids are counted in `skipped`."""
    for grid in _grids(text, game):
        if reason := grid.fault():
            skipped[reason] += 1
        else:
            yield from ((share, grid.start, grid.end) for share in grid.shares())


def _grids(text: str, game: str) -> list[_Grid]:
    grids = [grid := _Grid(0, 0)]
    for token in _tokens(game).finditer(text):
        is_near = token.start() - grid.end <= _REACH
        breaks = text.count("\n", grid.end, token.start()) if is_near else _MOST_BREAKS + 1
        if token["row"]:
            if not grid.takes(token, breaks):
                grids.append(grid := _Grid(*token.span()))
            if breaks or not grid.lines:
                grid.lines.append([])
            grid.lines[-1].append(token["row"].replace(" ", ""))
            grid.end, grid.spacing = token.end(), breaks
            continue
        is_talk = token["named"] or (breaks < 2 and not token["number"])
        if not (is_talk and grid.promised and len(grid.rows) < grid.promised):
            promised = int((token["result"] or "0").upper().replace("X", str(MOST_ROWS)))
            grids.append(grid := _Grid(*token.span(), token, promised))
    return [grid for grid in grids if grid.lines]


@cache
def _tokens(game: str) -> re.Pattern[str]:
    """Scoredle is no game: it writes out a game of Wordle with the words left after each row."""
    names = "Wordle|Scoredle" if game.lower() == "wordle" else re.escape(game)
    return re.compile(_TOKEN.replace("GAME", names), re.VERBOSE)


def _is_hard(header: re.Match[str]) -> bool:
    """Whether stars follow the result that do not just close bold or italics."""
    stars, start = header["stars"].count("*"), max(0, header.start() - 80)
    bold = stars and _OPEN_BOLD.search(header.string, start, header.end("result"))
    return stars != (len(bold[1]) if bold else 0)


def _is_win(row: str) -> bool:
    return not row.strip("G🟩🟧")
