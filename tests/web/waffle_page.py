"""Steps on the Waffle page that several files of browser tests take."""

import base64

from playwright.sync_api import expect

from tests.plain_waffle import LETTERS, SOLUTION
from wordlesim import waffle

LINK_1 = "#1.ZmJvdWVnaXVsc29vbWdlbG9lbW5hIGZ1Z3Vlb2xubG9vc2VpYm1vbWVnYSAx"
PATH = waffle.swaps(LETTERS, SOLUTION)


def open_first_daily(page):
    page.goto(LINK_1)
    expect(page.locator("#name")).to_have_text("5×5 #1")


def tile(page, index):
    return page.locator("#board .tile").nth(index)


def play(page, pairs):
    """All at once, as a screen reader would click, for tests that are about what follows."""
    tile(page, 0).wait_for()
    script = "(tiles, pairs) => pairs.flat().forEach((index) => tiles[index].click())"
    page.locator("#board .tile").evaluate_all(script, [list(pair) for pair in pairs])


def expect_moves(page, count):
    expect(page.locator("#history li")).to_have_count(count)


def type_in(page, letters, colors, allowed="", button="Solve it"):
    if not page.is_visible("#typed"):
        page.click("text=Type in a board")
    for name, value in {"letters": letters, "colors": colors, "allowed": allowed}.items():
        page.fill(f"[name={name}]", value)
    page.click(f"text={button}")


def link_of(text):
    return "#1." + base64.urlsafe_b64encode(text.encode()).decode().strip("=")
