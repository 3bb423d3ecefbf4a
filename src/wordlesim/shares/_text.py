"""The shares in a chat, a feed or an export, with each game once."""

import json
import re
from bisect import bisect
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from wordlesim._base.errors import check_text
from wordlesim._rules.scores import with_squares
from wordlesim.shares._exports import messages_in
from wordlesim.shares._grids import NUMBER, Share, shares_in
from wordlesim.shares._messages import HAS_ROW, Message

_ESCAPES = re.compile(r"\\(?:u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*|r\\n|[nr/])")
# Each kind starts with one fixed character, which lets the search skip the rest.
_QUOTATION = re.compile(
    rf"""
    \n\ *>(?!!).*(?:\n\ *>.*)*+ | RT(?<!\wRT)\ @.* | "(?<=\w\ ")[^"]{{0,600}}+" | «[^«»]{{0,600}}+»
    | “(?:[^“”]|“[^“”]{{0,80}}”){{0,600}}+” | „[^„“”]{{0,600}}+[“”] | 「[^「」]{{0,600}}+」
    # From a label to the first row, unless another message's time or name comes between.
    | \n[^\w\n]{{0,12}}+(?i:(?:begin\ )?forwarded).*+
        (?:\n(?:(?:From|Date|Sent|Subject|To|Cc):|(?!.*\d:\d\d|\w+:\ )).*?){{1,10}}?
        (?:{HAS_ROW.pattern})
    """,
    re.VERBOSE,
)
_TO_LAST_TIME = re.compile(r"(?s).*:\d\d:\d\d")
_ANY_HEADER = re.compile(
    rf"(?<![\w.])([^\W\d_][\w.]{{0,30}}+(?: \(\w+\)| [\U0001F1E6-\U0001F1FF]{{2}})?)"
    rf"[^\w\n]{{0,4}}(?:{NUMBER})[^\w\n]{{1,6}}[1-6Xx]/6"
)

# A share, the marks that tell its repeats from equal grids of others, and whether it is quoted.
_Post = tuple[Share, set[Hashable], bool]


def parse(text: str, *, game: str = "Wordle") -> list[Share]:
    """Find the results that people shared as grids of colored squares, in any text.

    Parameters
    ----------
    text : str
        A conversation, or a chat program's export in JSON, CSV, XML or HTML. An export that does
        not parse raises `WordleSimError`.
    game : str, default "Wordle"
        The name with which the grids' headers start. The grids of other games are left out.

    Returns
    -------
    list of Share

    Examples
    --------
    >>> ws.shares.parse("Wordle 259 2/6 ⬛🟨⬛⬛⬛ 🟩🟩🟩🟩🟩")
    [Share(number=259, rows=[BYBBB, GGGGG], hard=False, won=True)]
    """
    return parse_and_count(check_text("text", text), check_text("game", game))[0]


def parse_and_count(text: str, game: str = "Wordle") -> tuple[list[Share], Counter[str]]:
    """The shares, and how many other grids were skipped for each reason."""
    skipped = Counter[str]()
    found = [each for message in messages_in(text) for each in _posts(message, game, skipped)]
    return list(_each_once(found)), skipped


def other_game(text: str) -> str:
    """The game of five squares a row, but for Wordle, that has the most shares in a text."""
    plain = "\n".join(_plain(message.text) for message in messages_in(text))
    names = Counter(name for name in _ANY_HEADER.findall(plain) if name.lower() != "wordle")
    sizes = {
        name: sum(share.number is not None for share, *_ in shares_in(plain, name, Counter()))
        for name, _ in names.most_common(3)
    }
    return max(sizes, key=sizes.__getitem__) if any(sizes.values()) else "Wordle"


def _plain(text: str) -> str:
    """With no escapes, and with squares, digits and line ends each spelled one way."""
    text = with_squares(_ESCAPES.sub(lambda match: json.loads(f'"{match[0]}"'), text))
    text = re.sub(r"[^\x00-\x7f\D]", lambda digit: str(int(digit[0])), text)
    text = text.replace("\ufe0f", "").replace("&nbsp;", " ").replace("&gt;", ">")
    return re.sub(r"\r\n?|<br ?/?>", "\n", text)


def _posts(message: Message, game: str, skipped: Counter[str]) -> Iterator[_Post]:
    """A message's shares. Plain text is one message, whose quotations and times mark its parts."""
    text, copies, last = "\n" + _plain(message.text), dict[Share, int](), 0
    words = _letters(text) if message.authors or message.is_quoted else ""
    quotes = list(_QUOTATION.finditer(text))
    for share, start, end in shares_in(text, game, skipped):
        if share.number is None and message.number is not None:
            share = replace(share, number=message.number)
        marks, lead, last = set[Hashable](), text[last:start], end
        place = bisect(quotes, start, key=re.Match.end)
        if place < len(quotes) and (depth := start - quotes[place].start()) >= 0:
            yield share, {_letters(lead[max(0, len(lead) - depth) :])}, True
            continue
        if message.id or message.is_quoted:
            marks.add((message.authors, message.id or words))
        if message.authors and share.number is not None:
            marks.add((message.authors, words))  # the words too, as a bot may post for many
        if marks:
            copies[share] = copy = copies.get(share, 0) + 1  # one text may hold two equal grids
            marks = {(mark, copy) for mark in marks}
        elif time := _TO_LAST_TIME.match(lead):
            marks.add(_letters(lead[lead.rfind("\n", 0, time.end()) + 1 :]))
        yield share, marks, message.is_quoted


def _letters(text: str) -> str:
    return "".join(re.findall(r"\w+", text))


def _each_once(posts: list[_Post]) -> Iterator[Share]:
    """Of equal shares with a mark in common, the first. A quoted one, which may be cut short,
    counts only if nobody posted it."""
    seen, has_quotes = set[Hashable](), any(is_quoted for *_, is_quoted in posts)
    posted = {
        (number, *share.rows[: size + 1])
        for share in {share for share, _, is_quoted in posts if has_quotes and not is_quoted}
        for size in range(len(share.rows))
        for number in (share.number, None)
    }
    for share, marks, is_quoted in posts:
        keys = {(mark, share) for mark in marks}
        if seen.isdisjoint(keys) and not (is_quoted and (share.number, *share.rows) in posted):
            yield share
        seen |= keys
