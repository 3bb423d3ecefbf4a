"""The text that a page of HTML shows."""

import re
from functools import lru_cache
from html.parser import HTMLParser

HTML = re.compile(r"(?i)<(html|div|p|br|span|img|td|li|blockquote|b|i|pre|strong|em)\b")
ROW = re.compile("[⬛⬜🟨🟦🟩🟧BYG\ufe0f]{5,10}")
QUOTE = "quote|reply.|replied|referenc|retweet|repost|reblog|forward|snapshot|^root$"
_names_a_quote = lru_cache(re.compile(QUOTE, re.IGNORECASE).search)
_INLINE = "img", "span", "a", "b", "i", "em", "strong"
_EMPTY = "img", "br", "hr", "input", "meta", "link"


class Page(HTMLParser):
    """What HTML marks as quoted is in `quotes`, and the rest in `text`. Emoji may be images."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self._pieces: tuple[list[str], list[str]] = [], []  # plain and quoted
        self._quote_tag, self._depth = "", 0  # of the outermost quote, and how often it is open
        self.feed(markup)
        self.close()
        self.text, self.quotes = map("".join, self._pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        names = [tag, *(named.get("class") or "").split()]
        if not self._depth and tag not in _EMPTY and any(map(_names_a_quote, names)):
            self._quote_tag, self._depth = tag, 1
        elif self._depth and tag == self._quote_tag:
            self._depth += 1
        gap = "" if tag in _INLINE else "\n"
        self._pieces[self._depth > 0].append(named.get("alt") or gap)

    def handle_endtag(self, tag: str) -> None:
        if self._depth and tag == self._quote_tag:
            self._depth -= 1

    def handle_data(self, data: str) -> None:
        """A line's end between tags is only layout, unless it ends a row of images."""
        pieces, is_layout = self._pieces[self._depth > 0], data.isspace() and "\n" in data
        ends_row = is_layout and all(pieces[-5:]) and ROW.fullmatch("".join(pieces[-5:]))
        pieces.append("" if is_layout and not ends_row else data)
