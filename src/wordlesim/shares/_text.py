"""Finding Wordle's grids in text from chats, feeds and their exports."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from wordlesim._base.errors import check_text
from wordlesim._rules.scores import SQUARES, WordScore, with_squares
from wordlesim.shares._exports import messages_in
from wordlesim.shares._messages import Message

WIDTH, MOST_ROWS = 5, 6
WIN = WordScore("G" * WIDTH)

_ESCAPE = re.compile(
    r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u[0-9a-fA-F]{4}|[nr/])|<br ?/?>|&nbsp;"
)
_FIELD_EDGE = re.compile(r'^"|"[,;\]}]|[,;]"')
_BETWEEN_ITEMS = re.compile(r'"(,\s*|\s+- )"')
_QUOTING = re.compile(r" *(>|&gt;)|.*\bRT @")  # the start of a line
_LONGEST_LEAD = 200
_ANY_SQUARE = "".join(SQUARES) + "🟪🟥🟫"
# Each repeat is bounded, or consumes what it scans, which keeps the scan linear in the text.
_NUMBER = r"\d{1,3}(?:[,.'’]|[^\S\n])\d{3}|\d{1,6}"
_ANY_HEADER = re.compile(
    rf"(?<![\w.])([^\W\d_][\w.]{{0,30}}+(?: \(\w+\)| [\U0001F1E6-\U0001F1FF]{{2}})?)"
    rf"[^\w\n]{{0,4}}(?:{_NUMBER})[^\w\n]{{1,6}}[1-6Xx]/6"
)
_TOKEN = rf"""
    (?P<row>[{_ANY_SQUARE}][{_ANY_SQUARE}⭐]{{2,}}[{_ANY_SQUARE}] | \b[BYG]{{{WIDTH}}}\b
        | [{_ANY_SQUARE}](?:\ [{_ANY_SQUARE}](?![{_ANY_SQUARE}])){{{WIDTH - 1},}}+)
    | (?<![^\W_])(?i:GAME)[^\w\n(\U0001F1E6-\U0001F1FF]{{0,4}}
        (?P<number>{_NUMBER})
        [^\w\n]{{1,6}}(?P<result>[1-6Xx])/6(?P<hard>\\?\*)?
    | (?P<other>\d[^\w\n/]{{1,3}}(?:\d{{1,2}}|[Xx])/\d{{1,2}}(?![\d/]))
    | (?P<named>(?i:(?<!\bwo)(?<![hc]u)(?<!gi)rdle|ldle|wdle|globle|\bwordle\ \())
    """


@dataclass(frozen=True)
class Share:
    """One player's grid, with the colors of each guess in `rows`.

    Its header, if it has one, gives the puzzle's `number` and whether the mode was `hard`. It is
    `won` if its last row is all green.
    """

    number: int | None
    rows: list[WordScore]
    hard: bool
    won: bool

    def __hash__(self) -> int:
        return hash((self.number, tuple(self.rows), self.hard, self.won))


class _Found(NamedTuple):
    share: Share
    marks: set[Hashable]
    is_quoted: bool


@dataclass
class _Grid:
    """The rows that follow one header, or none, as they are found."""

    header: re.Match[str] | None = None
    start: int = 0  # in the text
    lines: list[list[str]] = field(default_factory=list)
    is_double_spaced: bool = False

    @property
    def is_ours(self) -> bool:
        return self.header is not None and self.header["number"] is not None

    def promised(self) -> int:
        """The rows that our own header announces, or 0."""
        result = self.header["result"] if self.header else None
        return 0 if result is None else int(result) if result.isdigit() else MOST_ROWS


@cache
def _tokens(game: str) -> re.Pattern[str]:
    return re.compile(_TOKEN.replace("GAME", re.escape(game)), re.VERBOSE)


def parse(text: str, *, game: str = "Wordle") -> list[Share]:
    """The shares in any text, such as a chat or its export in JSON, CSV, XML or HTML.

    Their headers start with the name of the `game`. Other games' grids are left out.

    Examples
    --------
    >>> ws.shares.parse("Wordle 259 2/6 ⬛🟨⬛⬛⬛ 🟩🟩🟩🟩🟩")
    [Share(number=259, rows=[BYBBB, GGGGG], hard=False, won=True)]
    """
    return parse_and_count(text, check_text("game", game))[0]


def parse_and_count(text: str, game: str = "Wordle") -> tuple[list[Share], Counter[str]]:
    """The shares, and how many other grids were skipped for each reason."""
    found, skipped = list[_Found](), Counter[str]()
    for message in messages_in(check_text("text", text)):
        plain, copies = _plain(message.text), Counter[Share]()
        words = " ".join(re.findall(r"\w+", plain))
        for share, lead in _shares_in(plain, game, skipped):
            share = share if share.number is not None else replace(share, number=message.number)
            source = Message(plain, is_quoted=True) if _QUOTING.match(lead) else message
            if marks := set(_marks(source, share, words)):
                copies[share] += 1
                marks = {(mark, share, copies[share]) for mark in marks}
            found.append(_Found(share, marks, source.is_quoted))
    return list(_each_once(found)), skipped


def _marks(message: Message, share: Share, words: str) -> Iterator[Hashable]:
    """What tells a repeat of a share from another player's equal grid: the same message, or the
    same author, puzzle and words, since a bot may post for many."""
    if message.id:
        yield "id", message.authors, message.id
    elif message.is_quoted:
        yield "quote", message.authors, words
    if message.authors and share.number is not None:
        yield "author", message.authors, words


def _each_once(found: list[_Found]) -> Iterator[Share]:
    """Of shares with a mark in common, the first. A quoted one counts if nobody posted it."""
    posted, seen = defaultdict[object, set[int | None]](set), set[Hashable]()
    has_quotes = any(each.is_quoted for each in found)
    for share, _, is_quoted in found:
        if has_quotes and not is_quoted:
            posted[tuple(share.rows)] |= {share.number, None}
    for share, marks, is_quoted in found:
        if not (is_quoted and share.number in posted[tuple(share.rows)]):
            if seen.isdisjoint(marks):
                yield share
            seen |= marks


def other_game(text: str) -> str:
    """The game of five squares a row, but for Wordle, that has the most shares in a text."""
    plain = "\n".join(_plain(message.text) for message in messages_in(text))
    names = Counter(name for name in _ANY_HEADER.findall(plain) if name.lower() != "wordle")
    sizes = {
        name: sum(share.number is not None for share, _ in _shares_in(plain, name, Counter()))
        for name, _ in names.most_common(3)
    }
    return max(sizes, key=sizes.__getitem__) if any(sizes.values()) else "Wordle"


def _shares_in(text: str, game: str, skipped: Counter[str]) -> Iterator[tuple[Share, str]]:
    """Each with what stands before it on its first line."""
    for grid in _grids(text, game):
        rows = [row for line in grid.lines for row in line]
        lead = text[max(0, grid.start - _LONGEST_LEAD) : grid.start].rpartition("\n")[2]
        if reason := _why_skipped(grid, rows):
            skipped[reason] += 1
        elif grid.header is None:
            yield from ((share, lead) for share in _without_headers(list(map(_score, rows))))
        else:
            number, scores = re.sub(r"\D", "", grid.header["number"]), list(map(_score, rows))
            yield Share(int(number), scores, bool(grid.header["hard"]), scores[-1] == WIN), lead


def _plain(text: str) -> str:
    """Undo JSON's escapes wherever they stand, and spell squares as themselves."""
    text = with_squares(_ESCAPE.sub(lambda match: _unescape(match[0]), text))
    return text.replace("\ufe0f", "").replace("\r\n", "\n").replace("\r", "\n")


def _unescape(escape: str) -> str:
    if not escape.startswith("\\u"):
        return {"\\/": "/", "\\r": "", "&nbsp;": " "}.get(escape, "\n")
    try:
        return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be")
    except ValueError:
        return escape


def _grids(text: str, game: str) -> Iterator[_Grid]:
    grid, rows, end = _Grid(), 0, 0
    line_ends = counted = 0
    for token in _tokens(game).finditer(text):
        if counted <= end:
            line_ends, counted = 0, end
        line_ends += text.count("\n", counted, token.start())
        counted, gap = token.start(), token.start() - end
        if not token["row"]:
            # Talk of other games means nothing between our header and its last row.
            if (
                grid.is_ours
                and rows < grid.promised()
                and (token["named"] or (token["other"] and line_ends < 2))
            ):
                continue
            if rows:
                yield grid
            grid, rows, end = _Grid(token, token.start()), 0, token.end()
            continue
        if rows and not grid.is_ours and _ends_field(text[end : token.start()]):
            line_ends += 3
        if _ends_before(grid, rows, line_ends, gap, text, token.end()):
            if rows:
                yield grid
            grid, rows = _Grid(), 0
        if not (rows or grid.header):
            grid.start = token.start()
        grid.is_double_spaced = bool(rows) and line_ends == 2
        if line_ends or not rows:
            grid.lines.append([])
        grid.lines[-1].append(token["row"].replace(" ", ""))
        rows, end = rows + 1, token.end()
    if rows:
        yield grid


def _ends_field(gap: str) -> bool:
    """Whether a field of an export ends between two rows, and they are not just items of a list."""
    return bool(_FIELD_EDGE.search(gap)) and not _BETWEEN_ITEMS.fullmatch(gap)


def _ends_before(grid: _Grid, rows: int, line_ends: int, gap: int, text: str, end: int) -> bool:
    """Whether a row that ends at `end`, so far after the last token, starts a grid of its own."""
    if not rows:
        return line_ends > 8 or gap > 400  # too far for the header to be this row's
    if grid.is_ours:
        return rows >= grid.promised() or line_ends > 2 or _is_win(grid.lines[-1][-1])
    if line_ends <= 1:
        return False
    may_go_on = (rows == 1 or grid.is_double_spaced) and not _why_skipped(
        _Grid(grid.header), grid.lines[-1]
    )
    if line_ends == 2 and may_go_on and not _is_win(grid.lines[-1][-1]):
        return False
    # Quordle shows four boards, as two pairs with a blank line between.
    beside = text[end : end + 2]
    return not (len(grid.lines[-1]) == 2 and beside[:1] == " " and beside[1:] in set(_ANY_SQUARE))


def _why_skipped(grid: _Grid, rows: list[str]) -> str | None:
    if grid.header is not None and not grid.is_ours:
        return "from other games"
    if any(len(row) != WIDTH or row.strip("BYG" + "".join(SQUARES)) for row in rows):
        return "with rows that are not five of Wordle's squares"
    if any(len({square in "🟧🟦" for square in row if square in "🟩🟨🟧🟦"}) > 1 for row in rows):
        return "from other games"  # Wordle never mixes its two palettes
    if grid.header is not None:
        lost = not grid.header["result"].isdigit()
        if len(rows) != grid.promised() or _is_win(rows[-1]) == lost:
            return "whose rows disagree with their header"
    elif len(grid.lines) > 1 and any(
        len(line) == 2 and not _is_win(line[1]) for line in grid.lines
    ):
        return "with boards side by side"
    return None


@cache
def _score(row: str) -> WordScore:
    return WordScore(row)


def _is_win(row: str) -> bool:
    return not row.strip("G🟩🟧")


def _without_headers(rows: list[WordScore]) -> Iterator[Share]:
    start = 0
    for end, row in enumerate(rows, 1):
        if row == WIN or end - start == MOST_ROWS or end == len(rows):
            yield Share(None, rows[start:end], False, row == WIN)
            start = end
