"""The text that a page of HTML shows."""

import re
from html.parser import HTMLParser

HTML = re.compile(r"(?i)<(html|div|p|br|span|img|td|li|blockquote)\b")
ROW = re.compile("[⬛⬜🟨🟦🟩🟧BYG\ufe0f]{5,10}")
QUOTE = re.compile(
    r"(?i)quote|reply.|replied|referenc|retweet|repost|reblog|forward|snapshot|^root$"
)
_INLINE = "img", "span", "a", "b", "i", "em", "strong"
_EMPTY = "img", "br", "hr", "input", "meta", "link"


class Page(HTMLParser):
    """HTML, which shows emoji as images, or faulty XML, which may keep messages in `bodies`.
    What it marks as quoted is in `quotes`, and the rest in `text`."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.bodies: list[str] = []
        self._pieces: tuple[list[str], list[str]] = [], []  # plain and quoted
        self._open: list[str] = []  # the tag of a quote, once for each level of it
        self.feed(markup)
        self.close()
        self.text, self.quotes = map("".join, self._pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        body = named.get("body") or named.get("text") or named.get("content")
        if body and tag != "meta":
            self.bodies.append(body)
        names = [tag, *(named.get("class") or "").split()]
        is_quote = tag not in _EMPTY and any(map(QUOTE.search, names))
        if tag == self._open[0] if self._open else is_quote:
            self._open.append(tag)
        self._pieces[bool(self._open)].append(named.get("alt") or "\n" * (tag not in _INLINE))

    def handle_endtag(self, tag: str) -> None:
        if self._open[:1] == [tag]:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        """A line's end between tags is only layout, unless it ends a row of images."""
        pieces, is_layout = self._pieces[bool(self._open)], data.isspace() and "\n" in data
        ends_row = is_layout and all(pieces[-5:]) and ROW.fullmatch("".join(pieces[-5:]))
        pieces.append("" if is_layout and not ends_row else data)
